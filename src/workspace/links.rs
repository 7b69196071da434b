//! This module finds the links among a folder's files, since a watch on the folder misses changes to their targets.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files;
use super::scan::{is_output_name, is_scratch};

pub struct Link {
    pub path: PathBuf,
    /// For a file with other hard links, this is the same as `path`.
    pub target: PathBuf,
}

impl Link {
    /// Returns the path to watch. That is a folder, since a watch on a file ends when the file is saved by a rename. A
    /// hard link is watched itself, since a rename does not change the file that it shares.
    pub fn watched(&self) -> &Path {
        if self.target == self.path || self.target.is_dir() {
            &self.target
        } else {
            files::folder_of(&self.target)
        }
    }

    /// Returns the path under which a changed file is seen through this link.
    pub fn seen_as(&self, changed: &Path) -> Option<PathBuf> {
        let below = changed.strip_prefix(&self.target).ok()?;
        Some(if below.as_os_str().is_empty() { self.path.clone() } else { self.path.join(below) })
    }
}

#[cfg(unix)]
fn has_other_names(entry: &walkdir::DirEntry) -> bool {
    entry.file_type().is_file()
        && std::fs::metadata(entry.path())
            .is_ok_and(|about| std::os::unix::fs::MetadataExt::nlink(&about) > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &walkdir::DirEntry) -> bool {
    false
}

pub fn within(folder: &Path, depth: usize) -> impl Iterator<Item = Link> {
    let matters = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !(is_scratch(entry.path()) || is_output_name(&entry.file_name().to_string_lossy()))
    };
    let entries = WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(matters).flatten();
    entries.filter(|entry| entry.path_is_symlink() || has_other_names(entry)).filter_map(|entry| {
        Some(Link { target: files::resolved(entry.path()).ok()?, path: entry.into_path() })
    })
}
