//! Reads within limits, and writes whole files or none.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::text::encoding::decode;
use crate::text::limits::SizeLimit;
use crate::text::{Diagnostic, Outcome};

pub const TEMPORARY_PREFIX: &str = ".cardwright-tmp-";

/// Opens a regular file, and gives its length. Opening a named pipe would wait for ever.
pub fn open(path: &Path) -> Outcome<(File, u64)> {
    let failure = |error: io::Error| Diagnostic::io("read", path, &error);
    let about = fs::metadata(path).map_err(failure)?;
    if !about.is_file() {
        return Err(Diagnostic::error(if about.is_dir() {
            "it is a folder, not a file"
        } else {
            "it is not a regular file"
        })
        .in_file(path));
    }
    Ok((File::open(path).map_err(failure)?, about.len()))
}

pub fn read(path: &Path, limit: SizeLimit) -> Outcome<Vec<u8>> {
    let (file, length) = open(path)?;
    limit
        .check(length)
        .and_then(|()| read_from(file, length, limit))
        .map_err(|error| error.in_file(path))
}

/// Reads a stream that is expected to be `length` bytes long.
pub fn read_from(source: impl Read, length: u64, limit: SizeLimit) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize + 1);
    source
        .take(limit.bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::error(format!("cannot read it: {error}")))?;
    limit.check(bytes.len() as u64).map(|()| bytes)
}

pub fn read_text(path: &Path, limit: SizeLimit) -> Outcome<String> {
    Ok(decode(&read(path, limit)?)
        .map_err(|error| error.in_file(path))?
        .0)
}

/// The start of a file as text, for telling what it is.
pub fn head(path: &Path) -> Outcome<String> {
    let mut bytes = Vec::new();
    open(path)?
        .0
        .take(8 << 10)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    Ok(crate::text::encoding::decode_head(&bytes))
}

/// Writes a file that can be made again.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(path, false, |out| out.write_all(bytes))
}

/// Writes a user's own work: through a link to where it points, and to the disk before it takes the old file's place.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(
        &resolved(path).unwrap_or_else(|_| path.to_owned()),
        true,
        |out| out.write_all(bytes),
    )
}

/// Has `fill` write a temporary file, and renames that into place.
pub fn replace<T>(
    path: &Path,
    durably: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Outcome<T> {
    let attempt = || {
        let folder = folder_of(path);
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other(
                "something that is not a regular file has that name",
            ));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let create = || {
            tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(folder, |path| File::create_new(path))
        };
        let temporary = create()
            .or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
            .map_err(|error| io::Error::from(error.kind()))?;
        let mut out = BufWriter::new(temporary.as_file());
        let result = fill(&mut out)?;
        let file = out.into_inner()?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        if durably {
            file.sync_all()?;
        }
        let mut temporary = temporary.into_temp_path();
        rename_patiently(&temporary, path)?;
        temporary.disable_cleanup(true);
        Ok(result)
    };
    attempt().map_err(|error| Diagnostic::io("write", path, &error))
}

/// Removes the temporary files that a killed run left in a folder.
pub fn sweep(folder: &Path, older_than: std::time::Duration) {
    let ours = entries(folder)
        .into_iter()
        .filter(|path| name_of(path).starts_with(TEMPORARY_PREFIX));
    let is_old = |path: &PathBuf| {
        fs::metadata(path)
            .and_then(|about| about.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age >= older_than))
    };
    ours.filter(is_old)
        .for_each(|path| _ = fs::remove_file(path));
}

/// The path with `mark` after its stem, and a number too if that is taken.
pub fn unused(path: &Path, mark: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 {
            mark.to_owned()
        } else {
            format!("{mark}-{number}")
        });
        if let Some(suffix) = path.extension() {
            name.push(".");
            name.push(suffix);
        }
        path.with_file_name(name)
    };
    (1..)
        .map(numbered)
        .find(|path| fs::symlink_metadata(path).is_err())
        .unwrap_or_else(|| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// In lower case.
pub fn suffix_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The absolute path without links. On Windows it has the ordinary form, which editors understand.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

pub fn same_file(first: &Path, second: &Path) -> bool {
    resolved(first).is_ok_and(|first| resolved(second).is_ok_and(|second| first == second))
}

/// What a folder holds, in order. A folder that cannot be read holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// Files come from Windows, where `LISTS` is `Lists`.
pub fn child_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let spellings =
        [name.to_owned(), name.to_lowercase(), name.to_uppercase()].map(|name| folder.join(name));
    let listed = || {
        fs::read_dir(folder)
            .ok()?
            .flatten()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
            .map(|entry| entry.path())
    };
    spellings
        .into_iter()
        .find(|path| path.exists())
        .or_else(listed)
}

/// Copies a file that is about to be replaced, and says so. The file itself stays, in case its successor fails.
pub fn keep_as_backup(path: &Path, what: &str) -> Outcome<Diagnostic> {
    let mut aside = path.as_os_str().to_owned();
    aside.push(".bak");
    let aside = unused(Path::new(&aside), "");
    let (mut old, _) = open(path)?;
    replace(&aside, true, |out| io::copy(&mut old, out))?;
    Ok(Diagnostic::note(format!("{what} is kept as {}", name_of(&aside))).in_file(path))
}

/// On Windows a virus scanner or an indexer may hold the old file open for a moment.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    for wait in [5, 20, 75, 400] {
        match fs::rename(from, to) {
            Err(_) if cfg!(windows) => std::thread::sleep(std::time::Duration::from_millis(wait)),
            done => return done,
        }
    }
    fs::rename(from, to)
}
