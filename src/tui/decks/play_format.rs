//! This command sets the format of play that a deck is judged by.

use super::{DeckCommand, DeckTab, needs};
use crate::review::deck::play;
use crate::text::Outcome;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "format",
    "F",
    &[Context::Decks],
    "Set this deck's format of play, such as Commander",
    ask,
)
.needs(&[needs::a_readable_deck])
.footer(37, "format")
.aliases("ban banned legal legality restricted edh modern standard rules")];

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let seen = tab.open.decks.seen(tab.selected()?);
    let names = [play::AUTO]
        .into_iter()
        .chain(tab.open.decks.rules.formats.iter().map(|format| format.name));
    let choices = names.map(|name| Choice::new(name, "", Some(name)));
    let picker = Picker::new(
        "Judge this deck as",
        "With auto, the cards of the deck decide. Choose none for a cube or a collection.",
    );
    tab.ask(
        picker.among(choices.chain([Choice::new("as the options say", "", None)])),
        move |tab, name| {
            tab.open.decks.set_play_format(tab.open.decks.place_of(&seen)?, name);
            Ok(())
        },
    )
}
