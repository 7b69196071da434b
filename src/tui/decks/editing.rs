//! Adding, counting, removing and moving the selected deck's cards.

use super::DeckTab;
use crate::deck::Zone;
use crate::documents::decks::Seen;
use crate::review::editing::Target;
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, Picker};

const ON_SECTIONS: &str = "Manalink has no sideboard. A computer player adds a section such as vRed against that kind of opponent.";

pub fn go_to(tab: &mut DeckTab<'_>, line: &Target) {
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
    tab.decks.change_count(tab.selected()?, &line, count, &tab.ui.workspace.settings)?;
    go_to(tab, &line);
    Ok(())
}

pub fn ask_for_tags(tab: &DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab.line()?;
    let lines = tab.pane.subject(tab.decks).map(|deck| deck.lines).unwrap_or_default();
    let used = Vec::from_iter(
        lines.iter().flat_map(|line| &line.entry.tags).collect::<std::collections::BTreeSet<_>>(),
    );
    let used = if used.is_empty() {
        String::new()
    } else {
        format!(" This deck has {}.", some_of(&used, 12))
    };
    let seen = tab.decks.seen(at);
    let own = line.tags(tab.decks.source(at)?, tab.decks.decisions_on(&tab.decks[at]));
    let picker = Picker::new("Tags", format!("With commas between them.{used}"))
        .starting_with(&own.join(", "));
    tab.ui.open(picker.or_typed(move |typed| DeckAnswer::Tags(seen.clone(), line.clone(), typed)));
    Ok(())
}

pub fn ask_for_zone(tab: &DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab.line()?;
    let choice = |zone: Zone| {
        let detail = if zone == Zone::DEFAULT_SECTION { "shuffled into your own deck" } else { "" };
        Choice::new(
            zone.title(),
            detail,
            DeckAnswer::Move { deck: tab.decks.seen(at), line: line.clone(), zone },
        )
    };
    let zones = tab.decks.zones_for(at, &line, &tab.ui.workspace.settings)?;
    if zones.is_empty() {
        return Err(Diagnostic::note(
            "This file can hold no other zone. s saves the deck in another format.",
        ));
    }
    let is_the_games = tab.decks.source(at)?.format.dialect().is_loaded_by_the_game;
    let picker = Picker::new("Move the line to", if is_the_games { ON_SECTIONS } else { "" });
    tab.ui.open(picker.among(zones.into_iter().map(choice).collect()));
    Ok(())
}

pub fn move_line(tab: &mut DeckTab<'_>, seen: &Seen, line: &Target, zone: Zone) -> Outcome<()> {
    let moved =
        tab.decks.move_line(tab.decks.place_of(seen)?, line, zone, &tab.ui.workspace.settings)?;
    go_to(tab, &moved);
    Ok(())
}

pub fn repair(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let marked = tab
        .pane
        .subject(tab.decks)
        .and_then(|deck| deck.violation(tab.pane.diff.block(&deck)?).cloned());
    let done = tab.decks.repair(tab.selected()?, marked.as_ref(), &tab.ui.workspace.settings)?;
    tab.ui.say(format!("That {done}. u undoes it."));
    Ok(())
}
