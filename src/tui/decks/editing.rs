//! Adding, counting, removing and moving the selected deck's cards.

use super::{DeckTab, choices};
use crate::deck::Zone;
use crate::documents::decks::Seen;
use crate::review::editing::Target;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, Picker};

const ON_SECTIONS: &str = "Manalink has no sideboard. A computer player adds a section such as vRed against that kind of opponent.";

fn go_to(tab: &mut DeckTab<'_>, line: &Target) {
    tab.move_diff(|pane, deck| {
        pane.go_to_block(deck, |block| deck.target(block).as_ref() == Some(line))
    });
}

/// `count` is given the line's count.
pub fn change_count(
    tab: &mut DeckTab<'_>,
    line: Target,
    count: impl FnOnce(u32) -> u32,
) -> Outcome<()> {
    tab.decks
        .change_count(tab.selected()?, &line, count, &tab.ui.workspace.settings)?;
    go_to(tab, &line);
    Ok(())
}

pub fn ask_to_add(tab: &DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let (source, seen) = (tab.decks.source(at)?, tab.decks.seen(at));
    let zone = tab.line().map_or(Zone::Main, |line| {
        line.zone(source, tab.decks.decisions_on(&tab.decks[at]))
    });
    let answer = move |name| DeckAnswer::Add {
        deck: seen.clone(),
        zone,
        name,
    };
    let title = format!("Add to the {}", zone.in_a_sentence());
    tab.ui.open(choices::card_picker(
        title,
        tab.decks,
        source.format.dialect().numbering(),
        Vec::new(),
        answer,
    ));
    Ok(())
}

pub fn add_card(tab: &mut DeckTab<'_>, seen: &Seen, zone: Zone, name: &str) -> Outcome<()> {
    let line = tab.decks.add_card(
        tab.decks.place_of(seen)?,
        name,
        zone,
        &tab.ui.workspace.settings,
    )?;
    go_to(tab, &line);
    tab.ui
        .say(format!("Added {name}. + and - change the count."));
    Ok(())
}

pub fn ask_for_zone(tab: &DeckTab<'_>) -> Outcome<()> {
    let (at, line) = (tab.selected()?, tab.line()?);
    let choice = |zone: Zone| {
        let detail = if zone == Zone::DEFAULT_SECTION {
            "shuffled into your own deck"
        } else {
            ""
        };
        Choice::new(
            zone.title(),
            detail,
            DeckAnswer::Move {
                deck: tab.decks.seen(at),
                line: line.clone(),
                zone,
            },
        )
    };
    let zones = tab.decks.zones_for(at, &line, &tab.ui.workspace.settings)?;
    if zones.is_empty() {
        return Err(Diagnostic::note(
            "This file can hold no other zone. s saves the deck in another format.",
        ));
    }
    let is_the_games = tab.decks.source(at)?.format.dialect().is_loaded_by_the_game;
    let picker = Picker::new(
        "Move the line to",
        if is_the_games { ON_SECTIONS } else { "" },
    );
    tab.ui
        .open(picker.among(zones.into_iter().map(choice).collect()));
    Ok(())
}

pub fn move_line(tab: &mut DeckTab<'_>, seen: &Seen, line: &Target, zone: Zone) -> Outcome<()> {
    let moved = tab.decks.move_line(
        tab.decks.place_of(seen)?,
        line,
        zone,
        &tab.ui.workspace.settings,
    )?;
    go_to(tab, &moved);
    Ok(())
}

pub fn repair(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let marked = tab
        .pane
        .subject(tab.decks)
        .and_then(|deck| deck.violation(tab.pane.diff.block(&deck)?).cloned());
    let done = tab
        .decks
        .repair(tab.selected()?, marked.as_ref(), &tab.ui.workspace.settings)?;
    tab.ui.say(format!("That {done}. u undoes it."));
    Ok(())
}
