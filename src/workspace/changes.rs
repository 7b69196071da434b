//! This module answers questions about a batch of files that have changed on disk.

use std::path::{Path, PathBuf};

use super::files;
use super::pictures::is_picture;

pub struct Changes<'a>(pub &'a [PathBuf]);

impl Changes<'_> {
    pub fn any(&self, test: impl Fn(&Path) -> bool) -> bool {
        self.0.iter().any(|path| test(path))
    }

    pub fn names(&self, name: &str) -> bool {
        self.any(|path| files::name_of(path).eq_ignore_ascii_case(name))
    }

    /// A folder that is new, moved or removed may hold anything.
    pub fn has_a_folder(&self) -> bool {
        self.any(|path| path.is_dir() || path.extension().is_none())
    }

    pub fn may_hold_pictures(&self) -> bool {
        self.has_a_folder()
            || self.any(|path| is_picture(path) || super::files::suffix_of(path) == "svg")
    }
}
