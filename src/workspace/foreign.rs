//! This module recognises and reads other programs' sets on disk.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::{files, pipes};
use crate::exchange::sheet::columns::Mapping;
use crate::exchange::{Imported, mse, packed, sheet};
use crate::text::{Diagnostic, Outcome, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// A Magic Set Editor set is a zip, a folder or a bare `set` file.
    Mse,
    Workbook,
    Table,
}

fn starts_as_a_zip(path: &Path) -> bool {
    let mut head: [u8; 4] = [0; 4];
    files::open(path).is_ok_and(|(mut file, _)| file.read_exact(&mut head).is_ok())
        && packed::is_zip(&head)
}

/// A pipe has no suffix, but the zip of a workbook starts with the list of its parts or with its type.
fn is_a_workbook(path: &Path) -> bool {
    let names_its_parts = |head: String| {
        crate::text::pattern!(r"\[Content_Types\]|_rels/|xl/|docProps/|mimetypeapplication")
            .is_match(&head)
    };
    ["xlsx", "xlsm", "ods"].contains(&files::suffix_of(path).as_str())
        || (pipes::is_pipe(path) && files::head(path).is_ok_and(names_its_parts))
}

/// Reads a file below a set's folder. Neither its name nor a link can lead out of that folder.
fn within(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let step = |folder: PathBuf, part: Component<'_>| {
        let Component::Normal(name) = part else {
            return None;
        };
        Some(folder.join(name))
            .filter(|exact| exact.exists())
            .or_else(|| files::child_any_case(&folder, name.to_str()?))
    };
    let path = files::resolved(
        &Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), step)?,
    )
    .ok()?;
    files::read(&path, limits::PICTURE_FILE)
        .ok()
        .filter(|_| files::resolved(folder).is_ok_and(|folder| path.starts_with(folder)))
}

fn read_mse(path: &Path) -> Outcome<Imported> {
    if !path.is_dir() && starts_as_a_zip(path) {
        let entries = packed::unpack(&files::read(path, limits::PACKAGE)?)?;
        // Whoever zips the folder by hand puts it inside the zip.
        let set = entries
            .keys()
            .filter(|name| *name == "set" || name.ends_with("/set"))
            .min_by_key(|name| (name.len(), *name))
            .ok_or_else(|| {
                Diagnostic::error("this zip holds no MSE set")
                    .with_hint("a spreadsheet's name must end in .xlsx or .ods")
            })?;
        let folder = &set[..set.len() - "set".len()];
        return mse::read(&entries[set], &|name| {
            entries.get(&format!("{folder}{}", packed::key(name))).cloned()
        });
    }
    let set = if path.is_dir() { path.join("set") } else { path.to_owned() };
    mse::read(&files::read(&set, limits::SPOILER)?, &|name| within(files::folder_of(&set), name))
}

impl Foreign {
    pub fn of(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return files::head(&path.join("set"))
                .is_ok_and(|head| mse::recognises(&head))
                .then_some(Self::Mse);
        }
        if starts_as_a_zip(path) {
            return Some(if is_a_workbook(path) { Self::Workbook } else { Self::Mse });
        }
        let head = files::head(path).ok()?;
        match files::suffix_of(path).as_str() {
            _ if mse::recognises(&head) => Some(Self::Mse),
            "csv" | "tsv" | "txt" | "tab" | ""
                if !crate::spoiler::recognises(&head) && sheet::recognises(&head) =>
            {
                Some(Self::Table)
            }
            _ => None,
        }
    }

    pub fn read(self, path: &Path, mapping: &Mapping) -> Outcome<Imported> {
        let read = match self {
            Self::Mse => read_mse(path),
            Self::Workbook => files::read(path, limits::PACKAGE)
                .and_then(|bytes| sheet::read_workbook(&bytes, mapping)),
            Self::Table => files::read_text(path, limits::TABLE)
                .and_then(|text| sheet::read_text(&text, mapping)),
        };
        read.map_err(|error| error.in_file(path))
    }
}
