//! This module reads files within size limits, and writes a file either whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::pipes;
use crate::text::encoding::decode;
use crate::text::limits::SizeLimit;
use crate::text::{Diagnostic, Outcome};

pub const TEMPORARY_PREFIX: &str = ".cardwright-tmp-";

/// Opens a regular file or a pipe that the command line names, and gives its length, which for a pipe is 0.
pub fn open(path: &Path) -> Outcome<(Box<dyn Read>, u64)> {
    let failure = |error: io::Error| Diagnostic::io("read", path, &error);
    if let Some(pipe) = pipes::open(path) {
        return Ok((Box::new(pipe.map_err(failure)?), 0));
    }
    let about = fs::metadata(path).map_err(failure)?;
    if !about.is_file() {
        return Err(Diagnostic::error(if about.is_dir() {
            "it is a folder, not a file"
        } else {
            "it is not a regular file"
        })
        .in_file(path));
    }
    Ok((Box::new(File::open(path).map_err(failure)?), about.len()))
}

/// Says whether [`open`] accepts the path.
pub fn is_input(path: &Path) -> bool {
    path.is_file() || pipes::is_pipe(path)
}

pub fn read(path: &Path, limit: SizeLimit) -> Outcome<Vec<u8>> {
    let (file, length) = open(path)?;
    limit
        .check(length)
        .and_then(|()| read_from(file, length, limit))
        .map_err(|error| error.in_file(path))
}

/// Reads a stream that is expected to be `length` bytes long.
fn read_from(source: impl Read, length: u64, limit: SizeLimit) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize + 1);
    source
        .take(limit.bytes + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::error(format!("cannot read it: {error}")))?;
    limit.check(bytes.len() as u64).map(|()| bytes)
}

pub fn read_text(path: &Path, limit: SizeLimit) -> Outcome<String> {
    Ok(decode(&read(path, limit)?).map_err(|error| error.in_file(path))?.0)
}

/// Reads the start of a file as text, which is enough to tell its kind.
pub fn head(path: &Path) -> Outcome<String> {
    let mut bytes = Vec::new();
    open(path)?
        .0
        .take(8 << 10)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    Ok(crate::text::encoding::decode_head(&bytes))
}

pub fn create_folder(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, &error))
}

/// Returns the size and the date of the running program's file, which tell builds of one version apart.
pub fn of_this_program() -> Option<(u64, std::time::SystemTime)> {
    let about = std::env::current_exe().and_then(fs::metadata).ok()?;
    Some((about.len(), about.modified().ok()?))
}

/// Writes a file that can be made again. Jobs write theirs through the ledger.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(path, Care::CanBeMadeAgain, |out| out.write_all(bytes))
}

/// Writes a user's own work. It follows a link, and the new bytes reach the disk before they replace the old ones. The
/// file keeps its owner and its other hard links.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(&resolved(path).unwrap_or_else(|_| path.to_owned()), Care::UsersFile, |out| {
        out.write_all(bytes)
    })
}

/// Works like [`write_copy`], and makes sure that the copy is on the disk, since the original is about to be replaced.
pub fn keep_original(path: &Path, bytes: &[u8], original: &Path) -> Outcome<()> {
    write_copy(path, bytes, original)?;
    // A copy of a read-only file cannot be opened for writing on every system.
    let file = File::options().write(true).open(path).or_else(|_| File::open(path));
    file.and_then(|file| file.sync_all()).map_err(|error| Diagnostic::io("write", path, &error))
}

/// Writes a copy of the user's work, which only those who can read `original` may read.
pub fn write_copy(path: &Path, bytes: &[u8], original: &Path) -> Outcome<()> {
    replace(path, Care::CopyOf(original), |out| out.write_all(bytes))
}

/// This says how carefully a file is written. All kinds but the first reach the disk before they count as done.
#[derive(Clone, Copy)]
pub enum Care<'a> {
    CanBeMadeAgain,
    UsersFile,
    CopyOf(&'a Path),
    /// Only the file's owner may read it.
    Private,
}

#[cfg(unix)]
fn create_new(path: &Path, private: bool) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options()
        .read(true)
        .write(true)
        .create_new(true)
        .mode(if private { 0o600 } else { 0o666 })
        .open(path)
}

#[cfg(not(unix))]
fn create_new(path: &Path, _: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Gives the new file the old one's owner. Returns false if a rename would still lose the owner or a hard link.
#[cfg(unix)]
fn can_succeed(new: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let is_the_same =
        new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1
        && (is_the_same || std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn can_succeed(_: &File, _: &fs::Metadata) -> bool {
    true
}

/// Copies a finished file over another's contents. If that fails halfway, the finished file is kept and named.
fn overwrite(mut finished: tempfile::TempPath, path: &Path) -> io::Result<()> {
    let mut target = File::options().write(true).open(path)?;
    let copied = File::open(&finished).and_then(|mut source| io::copy(&mut source, &mut target));
    copied.and_then(|length| target.set_len(length)).and_then(|()| target.sync_all()).map_err(
        |error| {
            finished.disable_cleanup(true);
            let whole = unused(path, ".saved");
            let whole = fs::rename(&finished, &whole).map_or(finished.to_path_buf(), |()| whole);
            io::Error::other(format!("{}; the whole text is in {}", error.kind(), name_of(&whole)))
        },
    )
}

/// Has `fill` write a temporary file, and renames that into place.
pub(super) fn replace<T>(
    path: &Path,
    care: Care<'_>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Outcome<T> {
    let attempt = || {
        if pipes::is_pipe(path) {
            return Err(io::Error::other("this can be written only to a file"));
        }
        let folder = folder_of(path);
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("something that is not a regular file has that name"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let permissions = match care {
            Care::Private => None,
            Care::CopyOf(original) => fs::metadata(original).ok().map(|about| about.permissions()),
            Care::CanBeMadeAgain | Care::UsersFile => old.as_ref().map(fs::Metadata::permissions),
        };
        let starts_private =
            permissions.is_some() || matches!(care, Care::Private | Care::CopyOf(_));
        let create = || {
            tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(folder, |path| create_new(path, starts_private))
        };
        let temporary = create()
            .or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))
            .map_err(|error| io::Error::from(error.kind()))?;
        let mut out = BufWriter::new(temporary.as_file());
        let result = fill(&mut out)?;
        let file = out.into_inner()?;
        let in_place =
            matches!(care, Care::UsersFile) && old.is_some_and(|old| !can_succeed(file, &old));
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        if !matches!(care, Care::CanBeMadeAgain) {
            file.sync_all()?;
        }
        let mut temporary = temporary.into_temp_path();
        if in_place {
            return overwrite(temporary, path).map(|()| result);
        }
        rename_patiently(&temporary, path)?;
        temporary.disable_cleanup(true);
        Ok(result)
    };
    attempt().map_err(|error| Diagnostic::io("write", path, &error))
}

/// Removes the temporary files that a killed run left in a folder.
pub fn sweep(folder: &Path, older_than: std::time::Duration) {
    let ours =
        entries(folder).into_iter().filter(|path| name_of(path).starts_with(TEMPORARY_PREFIX));
    let is_old = |path: &PathBuf| {
        fs::metadata(path)
            .and_then(|about| about.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age >= older_than))
    };
    for path in ours.filter(is_old) {
        _ = fs::remove_file(path);
    }
}

/// Removes a folder of the cache with all that is in it. What cannot be removed stays.
pub fn clear(folder: &Path) {
    _ = fs::remove_dir_all(folder);
}

/// Yields the path with `mark` after its stem, and then the same with each number from 2 added.
pub fn numbered<'a>(path: &'a Path, mark: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
    (1_u32..).map(move |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { mark.to_owned() } else { format!("{mark}-{number}") });
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    })
}

/// Returns the first path from [`numbered`] that is not taken.
pub fn unused(path: &Path, mark: &str) -> PathBuf {
    let free = numbered(path, mark).find(|path| fs::symlink_metadata(path).is_err());
    free.unwrap_or_else(|| path.to_owned())
}

/// What comes through a pipe counts as lying in the current folder.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty() && !pipes::is_pipe(path))
        .unwrap_or(Path::new("."))
}

/// Returns the name that a copy of a text file takes in another folder.
pub fn name_of_copy(path: &Path) -> PathBuf {
    if pipes::is_pipe(path) {
        "Piped.txt".into()
    } else {
        path.file_name().unwrap_or_default().into()
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn time_stamp() -> String {
    jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S").to_string()
}

pub fn stem_of(path: &Path) -> String {
    if pipes::is_pipe(path) {
        return "Piped".to_owned();
    }
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns a file's suffix in lower case.
pub fn suffix_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns the absolute path without links. On Windows it has the ordinary form, which editors understand.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Says whether a file is in or below a folder, once links are followed.
pub fn lies_under(path: &Path, folder: &Path) -> bool {
    resolved(path).is_ok_and(|path| resolved(folder).is_ok_and(|folder| path.starts_with(folder)))
}

/// Returns the path from a folder to a file, which must both be absolute. Across drives, it is the file's own path.
pub fn way_from(folder: &Path, file: &Path) -> PathBuf {
    let way = |(steps, above): (usize, &Path)| {
        let up = std::iter::repeat_n(std::path::Component::ParentDir, steps);
        Some(up.chain(file.strip_prefix(above).ok()?.components()).collect())
    };
    folder.ancestors().enumerate().find_map(way).unwrap_or_else(|| file.to_owned())
}

pub fn same_file(first: &Path, second: &Path) -> bool {
    resolved(first).is_ok_and(|first| resolved(second).is_ok_and(|second| first == second))
}

/// Returns a folder's entries in sorted order. A folder that cannot be read counts as empty.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Finds a folder's entry in any letter case, because files may come from Windows, where `LISTS` is `Lists`.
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
    spellings.into_iter().find(|path| path.exists()).or_else(listed)
}

/// Renames a file, but never replaces another.
pub fn rename(from: &Path, to: &Path) -> Outcome<()> {
    // On a disk that ignores letter case, a new name that differs only in case finds the file itself.
    let is_itself = !from.is_symlink() && same_file(from, to);
    if fs::symlink_metadata(to).is_ok() && !is_itself {
        return Err(Diagnostic::error("a file has that name already").in_file(to));
    }
    rename_patiently(from, to).map_err(|error| Diagnostic::io("rename", from, &error))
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

/// Reads a path that was typed or dropped on a terminal. It may be in quotes, have escaped spaces, or start with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let text = if cfg!(windows) { text.to_owned() } else { text.replace("\\ ", " ") };
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below),
        _ => text.into(),
    }
}
