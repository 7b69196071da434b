//! A new deck: its name, its format of play, and its commander or first card.

use std::sync::Arc;

use super::{DeckTab, adding, choices, files};
use crate::catalog::CardKey;
use crate::deck::Format;
use crate::review::naming::name_for;
use crate::review::play::PlayFormat;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, Picker};

/// Those that most people play come first.
const FIRST_FORMATS: [&str; 5] = ["commander", "standard", "modern", "pioneer", "pauper"];

#[derive(Clone, Debug)]
pub struct NewDeck {
    name: String,
    /// The name of its format of play.
    format: Option<&'static str>,
}

impl NewDeck {
    /// Its format, if that has commanders.
    fn led_format(&self) -> Option<PlayFormat> {
        PlayFormat::named(self.format?).filter(|format| format.rules.has_leaders())
    }
}

pub fn ask_for_name(tab: &DeckTab<'_>) {
    let advice = format!(
        "Its name, which becomes a file in this folder, in the format {}.",
        tab.decks.new_format().name()
    );
    tab.ui.open(Picker::new("New deck", advice).or_typed(DeckAnswer::NameDeck));
}

pub fn ask_for_format(tab: &DeckTab<'_>, name: &str) {
    let mut formats: Vec<Option<&str>> =
        PlayFormat::all().map(|format| Some(format.name)).collect();
    formats.sort_by_key(|&name| {
        FIRST_FORMATS.iter().position(|&first| Some(first) == name).unwrap_or(usize::MAX)
    });
    let is_the_games = tab.decks.new_format() == Format::Manalink;
    formats.insert(if is_the_games { 0 } else { FIRST_FORMATS.len() }, None);
    let name = if name.is_empty() { "New deck" } else { name };
    let choice = |format: Option<&'static str>| {
        Choice::new(
            format.unwrap_or("casual"),
            "",
            DeckAnswer::FormatOfNew(NewDeck { name: name.to_owned(), format }),
        )
    };
    tab.ui.open(
        Picker::new("Its format of play", "F changes that later.")
            .among(formats.into_iter().map(choice).collect()),
    );
}

/// No file holds a deck without cards, so a new one starts with its first.
pub fn ask_for_card(tab: &DeckTab<'_>, deck: NewDeck) {
    let rules = Arc::clone(&tab.decks.rules);
    let led = deck.led_format();
    let fits = move |card: CardKey| {
        led.is_none_or(|format| {
            format.rules.may_lead_alone(&rules.catalog[card]) && rules.allows(format, card, true)
        })
    };
    let title = if led.is_some() { "Its commander" } else { "Its first card" };
    let numbering = tab.decks.new_format().dialect().numbering();
    let answer = move |card| DeckAnswer::NewDeck(deck.clone(), card);
    tab.ui.open(choices::picker_among(
        title.to_owned(),
        tab.decks,
        numbering,
        Vec::new(),
        fits,
        answer,
    ));
}

pub fn start(tab: &mut DeckTab<'_>, deck: &NewDeck, card: &str) -> Outcome<()> {
    let format = tab.decks.new_format();
    let catalog = &tab.decks.rules.catalog;
    let card = catalog
        .find(card)
        .ok_or_else(|| Diagnostic::error(format!("the catalog no longer has {card}")))?;
    let heading = if deck.led_format().is_some() { "Commander\n" } else { "" };
    let list = format!("{heading}1 {}\n", name_for(&catalog[card], Format::Text));
    let bytes = |stem: &str| match format {
        Format::Text => Ok(list.into_bytes()),
        _ => files::converter(tab, format).of_list(&list, stem, tab.ui.workspace),
    };
    let path = tab.decks.create(&tab.ui.workspace.folder, &deck.name, format, bytes)?;
    tab.pane.waiting.started = Some((files::await_deck(tab, path), deck.format));
    Ok(())
}

/// Opens a new deck for adding cards, once it has been read.
pub fn on_read(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let Ok(at) = tab.selected() else {
        return Ok(());
    };
    let Some((key, format)) =
        tab.pane.waiting.started.take_if(|(key, _)| *key == tab.decks[at].key)
    else {
        return Ok(());
    };
    if tab.decks[at].review.format.map(|format| format.name) != format {
        tab.decks.set_play_format(at, format);
    }
    tab.ui.say(format!("Started {key}. Esc and Ctrl-S save the cards that you add."));
    adding::open(tab, "")
}
