//! What the pickers of the Decks tab offer.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::card::Numbering;

use crate::catalog::{CardKey, Catalog, Identity};
use crate::documents::decks::OpenDecks;
use crate::text::Outcome;
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, MOST_MATCHES, Picker, best};
use crate::tui::widgets::clipped;
use crate::workspace::scan::is_scratch;
use crate::workspace::{Workspace, files};
use std::sync::Arc;

/// Weighing how well a name follows the typed letters is slow, so only the likeliest names are weighed.
const MOST_WEIGHED: usize = 1500;

/// The cards that match what is typed, and have an id in `numbering` if there is one.
fn cards(
    typed: &str,
    catalog: &Catalog,
    numbering: Option<Numbering>,
    fits: &impl Fn(CardKey) -> bool,
) -> Outcome<Vec<CardKey>> {
    let usable = |key: &CardKey| {
        numbering.is_none_or(|numbering| catalog[*key].identity(numbering, None).is_some())
            && fits(*key)
    };
    let query = catalog.query(typed, &[]);
    if let Ok(query) = &query
        && !query.is_plain()
        && catalog.find(typed).is_none()
    {
        return Ok(catalog.search(query).filter(usable).take(MOST_MATCHES).collect());
    }
    let near: Vec<CardKey> = catalog.named_like(typed).collect();
    let name_of = |key: &CardKey| (*key, &catalog[*key].card.name);
    let named = near.iter().filter(|key| usable(key)).take(MOST_WEIGHED).map(name_of);
    let keys: Vec<CardKey> =
        best(typed, named, |(_, name)| name).into_iter().map(|(key, _)| key).collect();
    // A name such as "Circle of Protection: Red" is no query.
    if !keys.is_empty() {
        return Ok(keys);
    }
    query?;
    if let Some(numbering) = numbering
        && let Some((_, name)) = near.first().filter(|key| fits(**key)).map(name_of)
    {
        let cause = format!(
            "This deck needs a card's {} id, and the catalog has none for {name}.",
            numbering.word()
        );
        return Err(crate::text::Diagnostic::note(cause));
    }
    // A typing mistake should not hide the card.
    Ok(catalog.near().within_slips(typed).into_iter().map(|(_, key)| key).filter(usable).collect())
}

/// Searches the catalog, and offers `first` until something is typed.
pub fn card_picker(
    title: String,
    decks: &OpenDecks,
    numbering: Option<Numbering>,
    first: Vec<Choice>,
    answer: impl Fn(String) -> DeckAnswer + 'static,
) -> Picker {
    picker_among(title, decks, numbering, first, |_| true, answer)
}

/// The same, among the cards that fit.
pub fn picker_among(
    title: String,
    decks: &OpenDecks,
    numbering: Option<Numbering>,
    first: Vec<Choice>,
    fits: impl Fn(CardKey) -> bool + 'static,
    answer: impl Fn(String) -> DeckAnswer + 'static,
) -> Picker {
    let catalog = Arc::clone(&decks.rules.catalog);
    Picker::new(title, "Type a name, or a search such as t:dragon c:r mv<=5.")
        .of_cards(&catalog)
        .searching(move |typed| {
            if typed.is_empty() {
                return Ok(first.clone());
            }
            Ok(cards(typed, &catalog, numbering, &fits)?
                .into_iter()
                .map(|key| card_choice(key, &catalog, numbering, &answer))
                .collect())
        })
}

pub fn card_choice(
    key: CardKey,
    catalog: &Catalog,
    numbering: Option<Numbering>,
    answer: &impl Fn(String) -> DeckAnswer,
) -> Choice {
    let name = &catalog[key].card.name;
    Choice::new(name, card_detail(key, catalog, numbering), answer(name.clone()))
}

/// A card's type, and its id where the deck needs one.
fn card_detail(key: CardKey, catalog: &Catalog, numbering: Option<Numbering>) -> String {
    let mut detail = clipped(&catalog[key].card.front().type_line, 18);
    if let Some(Identity { id, uncoded, .. }) =
        numbering.and_then(|numbering| catalog[key].identity(numbering, None))
    {
        detail += &format!(" .{id}{}", if *uncoded { " uncoded" } else { "" });
    }
    detail
}

/// The kept catalogs, those used before, and the files of the folder that is typed or opened.
pub fn catalogs(typed: &str, workspace: &Workspace, earlier: &BTreeSet<PathBuf>) -> Vec<Choice> {
    let (folder, name) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let of_file = |path: &PathBuf| DeckAnswer::Catalog(path.to_string_lossy().into_owned());
    let mut known = Vec::new();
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
    let place = match (folder.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(['/', '\\'])),
        _ if workspace.folder.join(folder).is_dir() => workspace.folder.join(folder),
        // From where the program was started.
        _ => folder.into(),
    };
    let mut on_disk = Vec::new();
    let mut folders = Vec::new();
    for path in files::entries(&place).into_iter().filter(|path| !is_scratch(path)) {
        if path.is_dir() {
            folders.push(files::name_of(&path));
        } else if may_be_a_catalog(&path) {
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
    let mut choices = best(name, known.into_iter(), |choice| &choice.label);
    choices.extend(best(name, on_disk.into_iter(), |choice| &choice.label[folder.len()..]));
    choices
}

/// Most text files are decks, which would read as a list of names.
fn may_be_a_catalog(path: &std::path::Path) -> bool {
    match files::suffix_of(path).as_str() {
        "csv" | "dat" | "json" | "jsonl" | "gz" | "xml" | "tsv" => true,
        "txt" => {
            files::stem_of(path).to_lowercase().contains("map")
                || crate::workspace::deck_file::is_spoiler(path)
        }
        _ => false,
    }
}
