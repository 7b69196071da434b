//! These commands choose another card for a line, and use that card for the same name in every deck.

use super::{DeckCommand, DeckTab, Decks, NO_LINE, card_picker, editing, needs, tuning};
use crate::deck::EntryId;
use crate::documents::Documents;
use crate::documents::decks::OpenDecks;
use crate::likeness::Comparison;
use crate::review::deck::editing::EditedLine;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::dialog::picker::Choice;
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "choose",
        "e",
        &[Context::Diff],
        "Choose another card for this line, or another to cut for an offer",
        ask,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog, a_line_of_the_file])
    .with_real_cards()
    .footer(4, "choose another")
    .suits(|pane, open| pane.fix(&open.decks).is_some() || pane.is_on_a_missing_card(&open.decks))
    .step(choosing_as_a_step)
    .aliases("swap replace change"),
    DeckCommand::new(
        "remember",
        "m",
        &[Context::Diff],
        "Use this card for the same name in every deck, and remember a misspelling or a stand-in",
        remember,
    )
    .needs(&[needs::a_readable_deck, a_renaming_fix]),
];

/// No card has an empty name, so this can be the answer that drops the line.
const NO_CARD: &str = "";

/// A guess may be a wrong card, so the footer never leads with accepting one.
fn choosing_as_a_step(pane: &Decks, Documents { decks, .. }: &Documents) -> Option<NextStep> {
    let is_needed = pane.is_on_a_guess(decks) || pane.is_on_a_missing_card(decks);
    is_needed.then(|| (Stage::AtTheCursor, "choose the card".to_owned()))
}

fn a_line_of_the_file(pane: &Decks, open: &Documents) -> Readiness {
    require(
        pane.entry(&open.decks).is_some() || tuning::marked_swap(pane, &open.decks).is_some(),
        NO_LINE,
    )
}

fn a_renaming_fix(pane: &Decks, open: &Documents) -> Readiness {
    require(
        names(pane, &open.decks).is_some(),
        "Move to the fix of a name that the catalog lacks first.",
    )
}

/// Returns the name that the fix under the cursor replaces, and the one that it puts in.
fn names(pane: &Decks, decks: &OpenDecks) -> Option<[String; 2]> {
    decks.names_of(pane.list.selected()?, pane.fix(decks)?)
}

pub fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if let Some(swap) = tuning::marked_swap(tab.pane, &tab.open.decks) {
        return tuning::ask_for_another_cut(tab, swap);
    }
    let decks = &tab.open.decks;
    let at = tab.selected()?;
    let entry = tab.pane.entry(decks).ok_or_else(|| Diagnostic::note(NO_LINE))?;
    let source = decks.source(at)?;
    let line = &source.entries[entry];
    let numbering = source.format.dialect().labelled_ids();
    let mut first = Vec::new();
    for card in decks.candidates(at, entry, tab.pane.fix(decks))? {
        let choice = first.push_mut(card_picker::choice(card, &decks.rules.catalog, numbering));
        if decks[at].stand_in_at(entry).is_some() {
            let Comparison { grade, reason } = decks.rules.comparison(&line.name, card);
            choice.detail = format!("{}: {reason}", grade.word());
        }
    }
    // Enter takes the first row, so that is never the one that removes the line.
    if decks.lacks_card(at, entry) && !first.is_empty() {
        first.push(Choice::new("Remove the line", "", NO_CARD.to_owned()));
    }
    let seen = decks.seen(at);
    let picker = card_picker::among(
        format!("Card for {}", line.shown_name()),
        decks,
        numbering,
        first,
        |_| true,
    );
    tab.ask(picker, move |tab, name| {
        choose(tab, tab.open.decks.place_of(&seen)?, EntryId(entry), &name)
    })
}

fn choose(tab: &mut DeckTab<'_>, at: usize, entry: EntryId, name: &str) -> Outcome<()> {
    if name == NO_CARD {
        return editing::change_count(tab, EditedLine::Source(entry), |_| 0);
    }
    let Some(key) = tab.open.decks.choose_card(at, entry, name, &tab.ui.workspace.home)? else {
        tab.ui.say(format!("That id is {name} in every binary deck, until e chooses another."));
        return Ok(());
    };
    tab.move_diff(|pane, deck| pane.go_to(&key, deck));
    let more = names(tab.pane, &tab.open.decks)
        .map_or("", |_| " Press m to use it for this name in every deck.");
    tab.ui.say(format!("Chose {name}.{more}"));
    Ok(())
}

fn remember(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if let Some((fix, names)) =
        tab.pane.fix(&tab.open.decks).cloned().zip(names(tab.pane, &tab.open.decks))
    {
        tab.ui.say(tab.open.decks.remember(&fix, names, &tab.ui.workspace.home)?);
    }
    Ok(())
}
