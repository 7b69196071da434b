//! Goes through the decks that a command was given.

use std::path::{Path, PathBuf};

use super::console;
use crate::jobs;
use crate::review::Rules;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, limits};
use crate::workspace::deck_file::{self, DeckFile, Found};
use crate::workspace::{Workspace, files};

/// The files that may be decks, and what was wrong with the folders, having told it.
pub fn find(workspace: &Workspace) -> (Vec<Found>, Vec<Diagnostic>) {
    let (found, problems) = workspace.scan();
    console::tell_all(&problems);
    (found, problems)
}

/// What `visit` makes of each deck, and what was wrong with the folders.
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

/// Whether the one path given is a file, so that its being unreadable is the failure of the whole run.
pub fn is_single_file(workspace: &Workspace) -> bool {
    matches!(workspace.paths.as_slice(), [path] if !path.is_dir())
}

/// A deck's path below the opened folder, with the same slashes on every system.
pub fn shown_path(file: &DeckFile) -> String {
    file.relative
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Whether it stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A deck from a file, or for `-` from standard input.
pub fn read_deck(path: &Path, rules: &Rules, workspace: &Workspace) -> DeckFile {
    if !is_standard(path) {
        return DeckFile::read(
            path,
            Path::new(path.file_name().unwrap_or_default()),
            &rules.catalog,
            &workspace.settings,
        );
    }
    let path = PathBuf::from("standard input");
    let bytes: Outcome<Vec<u8>> =
        files::read_from(std::io::stdin(), 0, limits::DECK).map_err(|error| error.in_file(&path));
    let deck = bytes
        .and_then(|bytes| deck_file::parse(&bytes, &path, &rules.catalog, &workspace.settings));
    let own_name = deck.as_ref().ok().and_then(|deck| deck.name.as_deref());
    let name = own_name.map_or("Deck".to_owned(), |name| file_stem(name).replace('_', " "));
    DeckFile {
        path,
        relative: name.into(),
        fingerprint: 0,
        deck,
    }
}
