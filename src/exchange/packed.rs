//! This module reads zips within limits, and writes them. Names in a zip are only looked up, and never become paths.

use std::io::{Cursor, Read};

use std::sync::atomic::{AtomicI64, Ordering};

use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::parallel;
use crate::text::{Diagnostic, Outcome, limits};

const MOST_ENTRIES: usize = 20_000;
/// A zip may unpack to this many times its packed size, or to [`SMALL`] if that is more.
const HIGHEST_RATIO: u64 = 200;
const SMALL: u64 = 8 << 20;
/// The limit is checked each time this many bytes have been unpacked.
const STEP: u64 = 1 << 20;

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04")
}

fn broken(cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("it is a zip that cannot be read: {cause}"))
}

/// Returns the files of a zip by their names, which are put in lower case and given forward slashes.
pub fn unpack(bytes: &[u8]) -> Outcome<FxHashMap<String, Vec<u8>>> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(Diagnostic::error("it holds over 20,000 files, the limit"));
    }
    let left = AtomicI64::new(
        (bytes.len() as u64 * HIGHEST_RATIO).clamp(SMALL, limits::PACKAGE.bytes) as i64,
    );
    let file = |at: usize| {
        let mut own = archive.clone();
        let mut entry = own.by_index(at).map_err(|error| broken(&error))?;
        let mut contents = Vec::with_capacity(entry.size().min(STEP) as usize);
        // The size that an entry states may be a lie.
        while let read @ 1.. =
            (&mut entry).take(STEP).read_to_end(&mut contents).map_err(|error| broken(&error))?
        {
            if left.fetch_sub(read as i64, Ordering::Relaxed) < read as i64 {
                return Err(Diagnostic::error(
                    "it unpacks to over 400 MB or 200 times its size, the limit",
                ));
            }
        }
        contents.shrink_to_fit();
        Ok((key(&String::from_utf8_lossy(entry.name_raw())), contents))
    };
    Ok(parallel::try_map(0..archive.len(), file)?.into_iter().collect())
}

pub fn key(name: &str) -> String {
    name.replace('\\', "/").to_lowercase()
}

/// Packs files into a zip. The same files always give the same bytes.
pub fn pack(files: &[(String, Vec<u8>)]) -> Outcome<Vec<u8>> {
    let written = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            archive.start_file(name, zip::write::SimpleFileOptions::default())?;
            std::io::Write::write_all(&mut archive, bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    written().map_err(|error| Diagnostic::error(format!("cannot make the zip: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zip_that_unpacks_to_far_more_than_its_size_is_refused() {
        assert_eq!(
            unpack(&pack(&[("A\\b".into(), vec![7; 99])]).unwrap()).unwrap()["a/b"],
            [7; 99]
        );
        assert!(
            unpack(&pack(&[("set".into(), vec![0; 9 << 20])]).unwrap())
                .unwrap_err()
                .message
                .contains("200 times")
        );
    }
}
