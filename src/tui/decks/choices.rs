//! What the pickers of the Decks tab offer.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::card::Numbering;
use crate::catalog::{CardKey, Catalog, Identity};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, best};
use crate::tui::widgets::clipped;
use crate::workspace::scan::is_scratch;
use crate::workspace::{Workspace, files};

/// The cards that match what is typed, and have an id in `numbering` if there is one.
pub fn cards(typed: &str, catalog: &Catalog, numbering: Option<Numbering>) -> Vec<CardKey> {
    let usable = |key: &CardKey| -> bool {
        numbering.is_none_or(|numbering| catalog[*key].identity(numbering, None).is_some())
    };
    let named = catalog
        .iter()
        .map(|(key, known)| (key, known.card.name.as_str()))
        .filter(|(key, _)| usable(key));
    let keys: Vec<CardKey> = best(typed, named, |(_, name)| name)
        .into_iter()
        .map(|(key, _)| key)
        .collect();
    if !keys.is_empty() {
        return keys;
    }
    // A typing mistake should not hide the card.
    catalog
        .near()
        .within_slips(typed)
        .into_iter()
        .map(|(_, key)| key)
        .filter(usable)
        .collect()
}

/// A card's type, and its id where the deck needs one.
pub fn card_detail(key: CardKey, catalog: &Catalog, numbering: Option<Numbering>) -> String {
    let mut detail: String = clipped(&catalog[key].card.front().type_line, 18);
    if let Some(Identity { id, uncoded, .. }) =
        numbering.and_then(|numbering| catalog[key].identity(numbering, None))
    {
        detail += &format!(" .{id}{}", if *uncoded { " uncoded" } else { "" });
    }
    detail
}

/// The kept catalogs, those used before, and the files of the folder that is typed or opened.
pub fn catalogs(typed: &str, workspace: &Workspace, earlier: &BTreeSet<PathBuf>) -> Vec<Choice> {
    let (folder, name): (&str, &str) =
        typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let of_file =
        |path: &PathBuf| -> DeckAnswer { DeckAnswer::Catalog(path.to_string_lossy().into_owned()) };
    let mut known: Vec<Choice> = Vec::new();
    if folder.is_empty() {
        known.extend(
            workspace
                .home
                .kept_catalogs()
                .into_iter()
                .map(|(name, _)| Choice::new(name.clone(), "kept", DeckAnswer::Catalog(name))),
        );
    }
    if typed.is_empty() {
        known.extend(
            earlier
                .iter()
                .map(|path| Choice::new(files::name_of(path), "used before", of_file(path))),
        );
    }
    let place: PathBuf = match (folder.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(['/', '\\'])),
        _ if workspace.folder.join(folder).is_dir() => workspace.folder.join(folder),
        // From where the program was started.
        _ => folder.into(),
    };
    let (mut on_disk, mut folders): (Vec<Choice>, Vec<String>) = (Vec::new(), Vec::new());
    for path in files::entries(&place)
        .into_iter()
        .filter(|path| !is_scratch(path))
    {
        if path.is_dir() {
            folders.push(files::name_of(&path));
        } else if matches!(
            files::suffix_of(&path).as_str(),
            "csv" | "dat" | "json" | "jsonl" | "gz" | "xml" | "tsv" | "txt"
        ) {
            on_disk.push(Choice::new(
                format!("{folder}{}", files::name_of(&path)),
                "",
                of_file(&path),
            ));
        }
    }
    folders.push("..".to_owned());
    on_disk.extend(folders.iter().map(|name| Choice {
        label: format!("{folder}{name}/"),
        detail: String::new(),
        answer: None,
    }));
    let mut choices: Vec<Choice> = best(name, known.into_iter(), |choice| &choice.label);
    choices.extend(best(name, on_disk.into_iter(), |choice| {
        &choice.label[folder.len()..]
    }));
    choices
}
