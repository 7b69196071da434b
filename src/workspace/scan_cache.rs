//! This module keeps real cards' pictures in the user's cache folder.

use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use super::files;
use crate::text::{Outcome, fingerprint};

/// This is enough for about 3,000 cards.
const MOST_BYTES: u64 = 500 << 20;

pub struct ScanCache(pub PathBuf);

impl ScanCache {
    pub fn find() -> Self {
        Self(super::cache_folder().join("scans"))
    }

    /// A picture's address changes when the picture does.
    fn path(&self, address: &str) -> PathBuf {
        self.0.join(format!("{:016x}", fingerprint(address.as_bytes())))
    }

    /// Says whether the cache has the picture, which then counts as just used.
    pub fn touch(&self, address: &str) -> bool {
        let path = self.path(address);
        _ = File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        path.is_file()
    }

    pub fn read(&self, address: &str) -> Option<Vec<u8>> {
        files::read(&self.path(address), crate::text::limits::PICTURE_FILE).ok()
    }

    pub fn keep(&self, address: &str, picture: &[u8]) -> Outcome<()> {
        files::write(&self.path(address), picture)
    }

    /// Removes the pictures that were used longest ago, until the rest are within the limit.
    pub fn trim(&self) {
        self.trim_to(MOST_BYTES);
    }

    fn trim_to(&self, most_bytes: u64) {
        let about = |path: PathBuf| {
            let about = path.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), path))
        };
        let mut pictures: Vec<_> = files::entries(&self.0).into_iter().filter_map(about).collect();
        pictures.sort();
        let mut total = 0;
        for (_, length, path) in pictures.into_iter().rev() {
            total += length;
            if total > most_bytes {
                _ = std::fs::remove_file(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_that_was_used_longest_ago_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = ScanCache(folder.path().to_owned());
        for (age, address) in [(3, "first"), (2, "second"), (1, "third")] {
            cache.keep(address, &[0; 10]).unwrap();
            let file = File::options().write(true).open(cache.path(address)).unwrap();
            file.set_modified(SystemTime::now() - std::time::Duration::from_secs(age * 100))
                .unwrap();
        }
        cache.touch("first");
        cache.trim_to(25);
        assert_eq!(
            ["first", "second", "third"].map(|address| cache.touch(address)),
            [true, false, true]
        );
    }
}
