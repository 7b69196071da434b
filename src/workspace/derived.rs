//! This module keeps what is worked out from a large kept catalog, in the cache folder.

use std::path::{Path, PathBuf};

use super::{cache_folder, files};
use crate::catalog::derived::Store;
use crate::catalog::stored::{Heading, checksum};
use crate::text::{fingerprint, limits};

/// For fewer cards than this, working things out again is as quick as reading them.
const FEWEST_CARDS: usize = 2000;

#[derive(Clone, Debug)]
pub struct DerivedFiles {
    /// Each file's name starts with this, so a catalog's new files replace its old ones.
    stem: PathBuf,
    /// This tells the cards and the build of the program. No other version of the format is needed.
    stamp: u64,
}

impl DerivedFiles {
    /// `others` are the checksums of any files that are joined to the cards of the heading.
    pub fn of(catalog: &Path, heading: &Heading, others: &[u32]) -> Option<Self> {
        let program = std::env::current_exe()
            .ok()
            .filter(|_| heading.cards >= FEWEST_CARDS)?
            .metadata()
            .ok()?;
        let origin = format!(
            "{} {others:?} {} {:?}",
            heading.checksum,
            program.len(),
            program.modified().ok()?
        );
        let name = format!("{:016x}", fingerprint(catalog.as_os_str().as_encoded_bytes()));
        Some(Self {
            stem: cache_folder().join("derived").join(name),
            stamp: fingerprint(origin.as_bytes()),
        })
    }

    /// A file ends with a seal, which is wrong if the file is stale or damaged.
    fn seal(&self, bytes: &[u8]) -> [u8; 8] {
        (self.stamp ^ u64::from(checksum(bytes))).to_le_bytes()
    }
}

impl Store for DerivedFiles {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = files::read(&self.stem.with_extension(name), limits::SAVED_STATE).ok()?;
        let seal = bytes.split_off(bytes.len().checked_sub(8)?);
        (seal == self.seal(&bytes)).then_some(bytes)
    }

    fn keep(&self, name: &str, mut bytes: Vec<u8>) {
        bytes.extend(self.seal(&bytes));
        _ = files::write(&self.stem.with_extension(name), &bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_or_damaged_file_is_not_used() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] =
            [1, 2].map(|stamp| DerivedFiles { stem: folder.path().join("cards"), stamp });
        old.keep("index", b"some bytes".to_vec());
        assert_eq!((old.read("index"), new.read("index")), (Some(b"some bytes".to_vec()), None));
        let path = folder.path().join("cards.index");
        std::fs::write(&path, &std::fs::read(&path).unwrap()[1..]).unwrap();
        assert_eq!(old.read("index"), None);
    }
}
