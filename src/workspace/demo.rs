//! This module unpacks the sample workspace that is built into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::files;
use crate::text::Outcome;

static DEMO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demo");

/// Writes the files that are not there yet, so that whatever the user has changed stays.
pub fn unpack(folder: &Path) -> Outcome<()> {
    unpack_dir(&DEMO, folder)
}

fn unpack_dir(dir: &Dir<'_>, folder: &Path) -> Outcome<()> {
    let missing = dir
        .files()
        .filter(|file| !files::name_of(file.path()).starts_with('.'))
        .map(|file| (folder.join(file.path()), file))
        .filter(|(path, _)| !path.exists());
    missing.into_iter().try_for_each(|(path, file)| files::write(&path, file.contents()))?;
    dir.dirs().try_for_each(|dir| unpack_dir(dir, folder))
}
