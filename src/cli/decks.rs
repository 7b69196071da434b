//! Goes through the decks that a command was given.

use rayon::prelude::*;

use super::console::{self};
use crate::review::Rules;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Workspace;
use crate::workspace::deck_file::Found;
use crate::workspace::deck_file::{Content, DeckFile};

/// Reads every deck of a workspace in parallel, and keeps only what `visit` makes of each.
/// Also returns what was wrong with the folders, having told it.
pub fn each_deck<T: Send>(
    workspace: &Workspace,
    rules: &Rules,
    visit: impl Fn(&DeckFile) -> T + Sync,
) -> Outcome<(Vec<T>, Vec<Diagnostic>)> {
    let (found, problems) = workspace.scan();
    problems.iter().for_each(console::tell);
    let progress = console::progress();
    progress.begin(found.len());
    let read = |found: &Found| {
        let result = match found.read(&rules.catalog, &workspace.settings) {
            Content::Deck(file) => Some(visit(&file)),
            Content::Spoiler if found.claimed => Some(visit(&DeckFile {
                path: found.path.clone(),
                relative: found.relative.clone(),
                fingerprint: 0,
                deck: Err(
                    Diagnostic::error("it is a spoiler list, not a deck").in_file(&found.path)
                ),
            })),
            _ => None,
        };
        progress.step();
        result
    };
    let results: Vec<T> = found.par_iter().filter_map(read).collect();
    if results.is_empty() {
        return Err(Diagnostic::error("there are no decks here")
            .in_file(&workspace.folder)
            .with_hint("decks end in .dck, .dec, .dek, .cod, .mwDeck, .txt or .csv"));
    }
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
