//! This command sets a field of the header that Manalink's decks have.

use super::{DeckCommand, DeckTab, Decks, needs};
use crate::deck::Field;
use crate::documents::Documents;
use crate::documents::decks::OpenDecks;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::command::{Readiness, require};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "header",
    "",
    &[Context::Decks],
    "Set a header field in the decks that are listed",
    ask_for_field,
)
.needs(&[needs::a_deck, a_header])];

fn a_header(pane: &Decks, open: &Documents) -> Readiness {
    require(playdecks(pane, &open.decks).next().is_some(), "Only Manalink's decks have a header.")
}

fn playdecks(pane: &Decks, decks: &OpenDecks) -> impl Iterator<Item = usize> {
    pane.list
        .shown
        .iter()
        .copied()
        .filter(|&at| decks[at].file.deck.as_ref().is_ok_and(|deck| deck.header.is_some()))
}

fn ask_for_field(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let open =
        Field::ALL.into_iter().filter(|field| !matches!(field, Field::Name | Field::Edition));
    let picker = Picker::new(
        "Set a header field",
        "It is set in every deck that the list shows. Filter the list first to set it in fewer.",
    );
    tab.ask(picker.among(open.map(|field| Choice::new(field.key(), "", field))), ask_for_value)
}

fn ask_for_value(tab: &mut DeckTab<'_>, field: Field) -> Outcome<()> {
    let decks = counted(playdecks(tab.pane, &tab.open.decks).count(), "Manalink deck");
    let advice = format!(
        "It is set in the {decks} that the list shows, and can have {} characters.",
        field.longest()
    );
    tab.ask(Picker::of_text(format!("Set the {}", field.key()), advice), move |tab, value| {
        set_field(tab, field, &value)
    })
}

fn set_field(tab: &mut DeckTab<'_>, field: Field, value: &str) -> Outcome<()> {
    let listed: Vec<_> = playdecks(tab.pane, &tab.open.decks).collect();
    let decks = counted(tab.open.decks.set_field(&listed, field, value)?, "deck");
    tab.ui.say(format!("Set the {} in {decks}.", field.key()));
    Ok(())
}
