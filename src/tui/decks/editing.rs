//! These commands change the counts, zones and tags of the selected deck's lines, and repair broken rules.

use itertools::Itertools;

use super::{DeckCommand, DeckTab, Decks, NO_DECK, needs, saving};
use crate::deck::Field;
use crate::deck::Zone;
use crate::documents::Documents;
use crate::documents::decks::Seen;
use crate::review::deck::Violation;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::repair::Repair;
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

const ON_SECTIONS: &str = "Manalink has no sideboard. A computer player adds a section such as vRed against that kind of opponent.";

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "repair",
        "f",
        &[Context::Diff],
        "Repair a broken rule: take out the extra copies, or fill up with basic lands",
        repair,
    )
    .needs(&[needs::a_readable_deck, something_to_repair])
    .footer(24, "repair")
    .step(repair_as_a_step)
    .aliases("fix legal"),
    DeckCommand::new("more", "+ =", &[Context::Diff], "Add one copy", |tab| {
        change_count(tab, tab.line()?, |count| count + 1)
    })
    .needs(&[needs::a_line])
    .footer(22, "one more"),
    DeckCommand::new("less", "-", &[Context::Diff], "Take out one copy", |tab| {
        change_count(tab, tab.line()?, |count| count.saturating_sub(1))
    })
    .needs(&[needs::a_line])
    .footer(23, "one less"),
    DeckCommand::new(
        "zone",
        "z",
        &[Context::Diff],
        "Move the line to another zone, such as the sideboard",
        ask_for_zone,
    )
    .needs(&[needs::a_line])
    .footer(34, "move")
    .aliases("sideboard maybeboard commander move"),
    DeckCommand::new("remove", "d Delete", &[Context::Diff], "Remove the line", |tab| {
        change_count(tab, tab.line()?, |_| 0)
    })
    .needs(&[needs::a_line])
    .footer(33, "remove")
    .aliases("delete cut drop"),
    DeckCommand::new("tags", "#", &[Context::Diff], "Change the line's tags", ask_for_tags)
        .needs(&[needs::a_line])
        .aliases("category label"),
];

fn repair_as_a_step(pane: &Decks, Documents { decks, .. }: &Documents) -> Option<NextStep> {
    let deck = Some(&decks[pane.list.selected()?]).filter(|deck| decks.is_repairable(deck))?;
    let marked = pane.violation(decks);
    let words =
        Repair::among(&deck.review, marked.as_ref()).map(|repair| repair.words(&deck.review));
    Some((Stage::AtTheCursor, words.unwrap_or_else(|| "shorten the name".to_owned())))
}

fn something_to_repair(pane: &Decks, open: &Documents) -> Readiness {
    let at = pane.list.selected().ok_or(NO_DECK)?;
    let mut violations = open.decks[at].review.violations.iter();
    require(violations.any(Violation::can_be_repaired), "Nothing here has a repair.")
}

pub fn go_to(tab: &mut DeckTab<'_>, line: &EditedLine) {
    tab.move_diff(|pane, deck| {
        pane.go_to_block(deck, |block| deck.target(block).as_ref() == Some(line))
    });
}

/// Changes a line's count. `count` turns the old count into the new one.
pub fn change_count(
    tab: &mut DeckTab<'_>,
    line: EditedLine,
    count: impl FnOnce(u32) -> u32,
) -> Outcome<()> {
    tab.open.decks.change_count(tab.selected()?, &line, count, &tab.ui.workspace.settings)?;
    go_to(tab, &line);
    Ok(())
}

fn ask_for_tags(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab.line()?;
    let lines = tab.pane.subject(&tab.open.decks).map(|deck| deck.lines).unwrap_or_default();
    let used =
        Vec::from_iter(lines.iter().flat_map(|line| &line.entry.tags).sorted_unstable().dedup());
    let used = if used.is_empty() {
        String::new()
    } else {
        format!(" This deck has {}.", some_of(&used, 12))
    };
    let seen = tab.open.decks.seen(at);
    let own =
        line.tags(tab.open.decks.source(at)?, tab.open.decks.decisions_on(&tab.open.decks[at]));
    let picker = Picker::of_text("Tags", format!("Type them with commas between.{used}"))
        .starting_with(&own.join(", "));
    tab.ask(picker, move |tab, typed| {
        tab.open.decks.set_tags(
            tab.open.decks.place_of(&seen)?,
            &line,
            &typed,
            &tab.ui.workspace.settings,
        )?;
        go_to(tab, &line);
        Ok(())
    })
}

fn ask_for_zone(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab.line()?;
    let choice = |zone: Zone| {
        let detail = if zone == Zone::DEFAULT_SECTION { "shuffled into your own deck" } else { "" };
        Choice::new(zone.title(), detail, zone)
    };
    let zones = tab.open.decks.zones_for(at, &line, &tab.ui.workspace.settings)?;
    if zones.is_empty() {
        return Err(Diagnostic::note(
            "This file can hold no other zone. x saves the deck in another format.",
        ));
    }
    let is_the_games = tab.open.decks.source(at)?.format.dialect().is_loaded_by_the_game;
    let picker = Picker::new("Move the line to", if is_the_games { ON_SECTIONS } else { "" });
    let seen = tab.open.decks.seen(at);
    tab.ask(picker.among(zones.into_iter().map(choice)), move |tab, zone| {
        move_line(tab, &seen, &line, zone)
    })
}

fn move_line(tab: &mut DeckTab<'_>, seen: &Seen, line: &EditedLine, zone: Zone) -> Outcome<()> {
    let moved = tab.open.decks.move_line(
        tab.open.decks.place_of(seen)?,
        line,
        zone,
        &tab.ui.workspace.settings,
    )?;
    go_to(tab, &moved);
    Ok(())
}

fn repair(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let marked = tab.pane.violation(&tab.open.decks);
    if Repair::among(&tab.open.decks[tab.selected()?].review, None).is_none() {
        return saving::ask_for_name(tab, Field::Name.longest());
    }
    let done =
        tab.open.decks.repair(tab.selected()?, marked.as_ref(), &tab.ui.workspace.settings)?;
    tab.ui.say(format!("Repaired: {done}."));
    Ok(())
}
