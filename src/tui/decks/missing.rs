//! Opens the table of missing cards, and carries out what is chosen there.

use std::sync::Arc;

use super::{DeckCommand, DeckTab, card_picker, verdicts};
use crate::card::Numbering;
use crate::documents::decks::missing::Settlement;
use crate::review::proposals::history::Travel;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::require;
use crate::tui::dialog::missing::{MissingTable, Wish};
use crate::tui::effect::Effect;
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[SHOW.rank(5), SHOW.elsewhere("M", &[Context::Diff])];

const SHOW: DeckCommand = DeckCommand::new(
    "missing",
    "M",
    &[Context::DeckList],
    "List the cards that the game lacks, with stand-ins for all decks",
    |tab| show(tab, 0),
)
.needs(&[|_, open| require(open.decks.tally().lacking > 0, NONE_MISSING)]);

const NONE_MISSING: &str = "No deck has a card that the game lacks.";

/// `row` is where the cursor starts.
pub fn show(tab: &DeckTab<'_>, row: usize) -> Outcome<()> {
    let rows = tab.open.decks.missing(tab.being_converted());
    if rows.is_empty() {
        return Err(Diagnostic::note(NONE_MISSING));
    }
    tab.ask(MissingTable::new(rows, row, Arc::clone(&tab.open.decks.rules)), |tab, (wish, row)| {
        match wish {
            Wish::Settle(card, how) => settle(tab, card.as_deref(), &how, row),
            Wish::Choose(card) => ask_for_stand_in(tab, card, row),
            Wish::Undo => verdicts::travel(tab, Travel::Undo).and_then(|()| show(tab, row)),
            Wish::Download => tab.ui.want(Effect::AskToDownload),
        }
    })
}

fn ask_for_stand_in(tab: &DeckTab<'_>, card: String, row: usize) -> Outcome<()> {
    let title = format!("Stand-in for {card} in every deck");
    let picker =
        card_picker::among(title, &tab.open.decks, Some(Numbering::Manalink), Vec::new(), |_| true);
    tab.ask(picker, move |tab, name| settle(tab, Some(&card), &Settlement::Chosen(name), row))
}

fn settle(tab: &mut DeckTab<'_>, card: Option<&str>, how: &Settlement, row: usize) -> Outcome<()> {
    tab.ui.say(tab.open.decks.settle(tab.being_converted(), card, how, &tab.ui.workspace.home)?);
    if show(tab, row).is_err() {
        tab.ui
            .say(format!("No card is missing now. {}", verdicts::standing(tab.open.decks.tally())));
    }
    Ok(())
}
