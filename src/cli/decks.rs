//! This module goes through the decks that a command was given.

use std::path::Path;

use super::console;
use crate::jobs;
use crate::review::deck::Rules;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Workspace;
use crate::workspace::deck_file::{DeckFile, Found};

/// Returns the files that may be decks and the problems with the folders, which it also prints.
pub fn find(workspace: &Workspace) -> (Vec<Found>, Vec<Diagnostic>) {
    let (found, problems) = workspace.scan();
    console::tell_all(&problems);
    (found, problems)
}

pub fn each_deck<T: Send>(
    workspace: &Workspace,
    rules: &Rules,
    visit: impl Fn(&DeckFile) -> T + Sync,
) -> Outcome<(Vec<T>, Vec<Diagnostic>)> {
    let (found, problems) = find(workspace);
    let results = jobs::decks::each_deck(&found, workspace, rules, &console::progress(), |file| {
        visit(&file)
    })?;
    Ok((results, problems))
}

/// Says whether the command was given just one file. If that file cannot be read, the whole run fails.
pub fn is_single_file(workspace: &Workspace) -> bool {
    matches!(workspace.paths.as_slice(), [path] if !path.is_dir())
}

/// Returns a deck's path below the opened folder, with the same slashes on every system.
pub fn shown_path(file: &DeckFile) -> String {
    file.relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn read_deck(path: &Path, rules: &Rules, workspace: &Workspace) -> DeckFile {
    DeckFile::read(
        path,
        Path::new(path.file_name().unwrap_or_default()),
        &rules.catalog,
        &workspace.settings,
    )
}
