//! This module keeps a pasted list as a file. With a game's catalog it also makes a Manalink deck of the list.

use std::path::Path;

use super::{DeckCommand, DeckTab, converting};
use crate::deck::Format;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::dialog::paste::Paste;
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::Effect;
use crate::tui::keys::Context;
use crate::tui::pane::Part;
use crate::workspace::deck_file;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "paste",
    "",
    &[Context::Decks],
    "Paste a deck list, in a terminal where pasting straight in does not work",
    |tab| tab.ask(Paste::default(), |tab, text| offer(tab, &text)),
)
.aliases("import")];

pub fn offer(tab: &DeckTab<'_>, text: &str) -> Outcome<()> {
    let deck = deck_file::parse(
        text.as_bytes(),
        Path::new("the pasted text"),
        &tab.open.decks.rules.catalog,
        &tab.ui.workspace.settings,
    )?;
    let in_use = deck.entries.iter().filter(|entry| entry.zone.is_judged());
    let cards = counted(in_use.map(|entry| entry.count as usize).sum(), "card");
    let fate = match tab.open.decks.new_format() {
        Format::Manalink => "The list is kept here, and a Manalink deck is made of it.",
        _ => "The list is kept in this folder, as it is.",
    };
    let picker = Picker::of_text("Name the pasted deck", format!("{cards}. {fate}"));
    let text = text.to_owned();
    tab.ask(picker.starting_with(deck.name.as_deref().unwrap_or("")), move |tab, name| {
        let path = tab.open.decks.keep_pasted(&tab.ui.workspace.folder, &name, &text)?;
        tab.once_listed(path, open)
    })
}

fn open(tab: &mut DeckTab<'_>, at: usize) -> Outcome<()> {
    if tab.open.decks.has_a_game() {
        return converting::start(tab, Format::Manalink);
    }
    tab.ui.say(format!("The list is kept as {}.", tab.open.decks[at].key));
    tab.pane.part = Part::Main;
    if tab.open.decks.rules.catalog.is_empty() { tab.ui.want(Effect::NeedCards) } else { Ok(()) }
}
