//! This command asks for a new deck's name, its format of play, and its commander or first card.

use std::sync::Arc;

use super::{DeckCommand, DeckTab, adding, card_picker, needs};
use crate::catalog::CardKey;
use crate::review::deck::play::PlayFormat;
use crate::text::Outcome;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] =
    &[DeckCommand::new("new", "N", &[Context::Decks], "Start a new deck", ask_for_name)
        .needs(&[needs::a_catalog])
        .with_real_cards()
        .footer(40, "new deck")
        .aliases("create build")];

/// These formats are offered first, because most people play them.
const FIRST_FORMATS: [&str; 5] = ["commander", "standard", "modern", "pioneer", "pauper"];

fn ask_for_name(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let advice = format!(
        "Type its name. It becomes a {} file in this folder.",
        tab.open.decks.new_format().name()
    );
    tab.ask(Picker::of_text("New deck", advice), ask_for_format)
}

fn ask_for_format(tab: &mut DeckTab<'_>, name: String) -> Outcome<()> {
    let mut formats: Vec<Option<&str>> =
        PlayFormat::all().map(|format| Some(format.name)).collect();
    formats.sort_by_cached_key(|&name| {
        FIRST_FORMATS.iter().position(|&first| Some(first) == name).unwrap_or(usize::MAX)
    });
    let is_the_games = tab.open.decks.has_a_game();
    formats.insert(if is_the_games { 0 } else { FIRST_FORMATS.len() }, None);
    let name = if name.is_empty() { "New deck".to_owned() } else { name };
    let choices =
        formats.into_iter().map(|format| Choice::new(format.unwrap_or("casual"), "", format));
    let picker = Picker::new("Its format of play", "F changes that later.").among(choices);
    tab.ask(picker, move |tab, format| ask_for_card(tab, name.clone(), format))
}

/// A file cannot hold a deck without cards, so a new deck starts with its first card.
fn ask_for_card(tab: &DeckTab<'_>, name: String, format: Option<&'static str>) -> Outcome<()> {
    let rules = Arc::clone(&tab.open.decks.rules);
    let led = format.and_then(PlayFormat::named).filter(|format| format.rules.has_leaders());
    let fits = move |card: CardKey| {
        led.is_none_or(|format| {
            format.rules.may_lead_alone(&rules.catalog[card]) && rules.allows(format, card, true)
        })
    };
    let title = if led.is_some() { "Its commander" } else { "Its first card" };
    let numbering = tab.open.decks.new_format().dialect().numbering();
    tab.ask(
        card_picker::among(title, &tab.open.decks, numbering, Vec::new(), fits),
        move |tab, card| ask_for_partner(tab, name.clone(), format, card),
    )
}

/// Starts the deck, after asking for a partner if the commander can have one.
fn ask_for_partner(
    tab: &mut DeckTab<'_>,
    name: String,
    format: Option<&'static str>,
    first: String,
) -> Outcome<()> {
    let rules = Arc::clone(&tab.open.decks.rules);
    let led = format.and_then(PlayFormat::named).filter(|format| format.rules.has_leaders());
    let commander =
        rules.catalog.find(&first).filter(|&card| rules.catalog[card].card.may_have_a_partner());
    let start = move |tab: &mut DeckTab<'_>, partner: String| {
        let cards: Vec<&str> = [&first, &partner]
            .into_iter()
            .map(String::as_str)
            .filter(|card| !card.is_empty())
            .collect();
        let path = tab.open.decks.start(tab.ui.workspace, &name, &cards, led.is_some())?;
        tab.once_listed(path, move |tab, at| open(tab, at, format))
    };
    let Some((led, commander)) = led.zip(commander) else { return start(tab, String::new()) };
    let fits = move |card: CardKey| {
        let pair = [commander, card].map(|card| &rules.catalog[card].card);
        card != commander
            && led.rules.fault_of_leaders(&pair).is_none()
            && rules.allows(led, card, true)
    };
    let none = vec![Choice::new("No second commander", "", String::new())];
    tab.ask(card_picker::among("Its partner", &tab.open.decks, None, none, fits), start)
}

fn open(tab: &mut DeckTab<'_>, at: usize, format: Option<&str>) -> Outcome<()> {
    if tab.open.decks[at].review.format.map(|format| format.name) != format {
        tab.open.decks.set_play_format(at, format);
    }
    tab.ui.say(format!("Started {}. Type a name to add a card.", tab.open.decks[at].key));
    adding::open(tab, "")
}
