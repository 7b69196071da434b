//! This picker asks for one card of the catalog, by its name or by a search.

use std::sync::Arc;

use crate::card::Numbering;
use crate::catalog::{CardKey, Catalog, Identity};
use crate::documents::decks::OpenDecks;
use crate::text::Outcome;
use crate::tui::card_search::price_tag;
use crate::tui::dialog::picker::{Choice, MOST_MATCHES, Picker, best};
use crate::tui::widgets::clipped;

/// Scoring how well a name matches the typed letters is slow, so only this many of the likeliest names are scored.
const MOST_WEIGHED: usize = 1500;

/// Returns the cards that match what is typed. If `numbering` is given, they must have an id in it.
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
        let mut found: Vec<CardKey> = catalog.search(query).filter(usable).collect();
        if !query.sorts() {
            found.sort_by_cached_key(|&key| catalog[key].rank());
        }
        found.truncate(MOST_MATCHES);
        return Ok(found);
    }
    let near: Vec<CardKey> = catalog.named_like(typed).collect();
    let name_of = |key: &CardKey| (*key, &catalog[*key].card.name);
    let mut others: Vec<CardKey> = near.iter().copied().filter(usable).collect();
    let likeliest = catalog.take_likeliest(typed, &mut others);
    let others = best(typed, others.iter().take(MOST_WEIGHED).map(name_of), |(_, name)| name);
    let keys: Vec<CardKey> = likeliest
        .into_iter()
        .chain(others.into_iter().map(|(key, _)| key))
        .take(MOST_MATCHES)
        .collect();
    // Names come before the query's error, since a name such as "Circle of Protection: Red" is not a valid query.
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

/// Makes a picker that searches the cards that fit and answers with a name. It offers `first` until something is typed.
pub fn among(
    title: impl Into<String>,
    decks: &OpenDecks,
    numbering: Option<Numbering>,
    first: Vec<Choice<String>>,
    fits: impl Fn(CardKey) -> bool + 'static,
) -> Picker<String> {
    let catalog = Arc::clone(&decks.rules.catalog);
    let picker = Picker::new(title, "Type a name, or a search such as t:dragon c:r mv<=5.");
    picker.of_cards(&catalog).searching(move |typed| {
        if typed.is_empty() {
            return Ok(first.clone());
        }
        let found = cards(typed, &catalog, numbering, &fits)?;
        Ok(found.into_iter().map(|key| choice(key, &catalog, numbering)).collect())
    })
}

pub fn choice(key: CardKey, catalog: &Catalog, numbering: Option<Numbering>) -> Choice<String> {
    let name = &catalog[key].card.name;
    Choice::new(name, card_detail(key, catalog, numbering), name.clone())
}

fn card_detail(key: CardKey, catalog: &Catalog, numbering: Option<Numbering>) -> String {
    let mut detail = clipped(&catalog[key].card.front().type_line, 18);
    if let Some(Identity { id, uncoded, .. }) =
        numbering.and_then(|numbering| catalog[key].identity(numbering, None))
    {
        detail += &format!(" .{id}{}", if *uncoded { " uncoded" } else { "" });
    }
    detail + &price_tag(key, catalog)
}
