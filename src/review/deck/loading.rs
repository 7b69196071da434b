//! Makes sure that Manalink loads a deck as the cards that were shown.

use super::fix::Edit;
use super::key::FixKey;
use super::{Fix, FixKind, Pass, Violation, ViolationKind};
use crate::deck::Zone;
use crate::deck::format::game_loader::{self, FEWEST_CARDS, MOST_CARDS, MOST_LINES};
use crate::deck::format::manalink::{mended_line, section_lines};
use crate::deck::revision::{Mending, Revision};
use crate::text::Diagnostic;
use crate::text::encoding::decode;
use crate::text::lines::lines;
use crate::text::wording::counted;

/// A deck of this size is complete without the section `.vNone`, so the cards there were meant as a sideboard.
const WHOLE_DECK: usize = 60;

pub(super) fn mend(pass: &mut Pass<'_>) {
    let deck = pass.deck;
    if !deck.format.dialect().is_loaded_by_the_game {
        return;
    }
    if let Some(line) = lines(deck.text()).find(|line| !line.has_usual_ending()) {
        let texts = [
            format!(
                "lines end in {}",
                line.ending.replace('\r', "CR ").replace('\n', "LF").trim_end()
            ),
            "lines end in CR LF".to_owned(),
        ];
        let reason = "The game ends a line only at LF or CR LF.".to_owned();
        pass.propose(
            Fix::new(
                FixKind::Layout,
                FixKey::Named("line-ends".into()),
                line.number,
                texts,
                reason,
            )
            .making(Edit::Mend(Mending::LineEnds)),
        );
    }
    let misread: Vec<(usize, &str, String)> = lines(deck.text())
        .filter_map(|line| Some((line.number, line.text, mended_line(&line)?)))
        .collect();
    if let Some(&(first, ..)) = misread.first() {
        let before: Vec<&str> = misread.iter().map(|(_, old, _)| *old).collect();
        let after: Vec<&str> = misread.iter().map(|(.., new)| new.as_str()).collect();
        let reason = format!(
            "The game would misread {}. It needs the dot first, a small v, and blanks between id and count.",
            counted(misread.len(), "line")
        );
        let fix = Fix::new(
            FixKind::Layout,
            FixKey::Named("misread".into()),
            first,
            [before.join("\n"), after.join("\n")],
            reason,
        );
        pass.propose(fix.making(Edit::Mend(Mending::MisreadLines)));
    }
}

/// Finds what would stop the game from playing the deck as the applied fixes leave it.
pub(super) fn check(pass: &mut Pass<'_>) {
    if !pass.deck.format.dialect().is_loaded_by_the_game {
        return;
    }
    if let Some(message) = fault(pass) {
        pass.review.violations.push(Violation::new(ViolationKind::Unloadable, message));
    }
    let entries = || pass.copy.lines.iter().map(|line| &line.row.entry);
    let cards_in = |zone: Zone| {
        entries()
            .filter(|entry| entry.zone == zone)
            .map(|entry| entry.count as usize)
            .sum::<usize>()
    };
    let cards: usize = entries().map(|entry| entry.count as usize).sum();
    let lines = pass.copy.lines.len() + section_lines(pass.deck.text());
    let mut breach = |kind: ViolationKind, count: usize, limit: usize, what: &str| {
        let message = format!(
            "The deck has {} in all its sections; the game takes at most {limit}.",
            counted(count, what)
        );
        if count > limit {
            pass.review.violations.push(Violation::new(kind, message).counting(count, limit));
        }
    };
    breach(ViolationKind::TooManyEntries, lines, MOST_LINES, "line");
    breach(ViolationKind::TooManyCards, cards, MOST_CARDS, "card");
    pass.review.is_too_small_to_load = cards < FEWEST_CARDS;

    let hidden = cards_in(Zone::DEFAULT_SECTION);
    if pass.deck.header.is_some() && hidden > 0 && cards_in(Zone::Main) >= WHOLE_DECK {
        pass.review.notes.push(Diagnostic::note(format!(
            "the section .vNone is no sideboard: the game shuffles its {} into your deck",
            counted(hidden, "card")
        )));
    }
}

fn fault(pass: &Pass<'_>) -> Option<String> {
    let deck = pass.deck;
    let revision = &pass.copy.revision;
    if deck.encoding().is_some_and(|encoding| encoding.is_utf16())
        && !revision.has(Mending::UseGameEncoding)
    {
        return Some("The game cannot read UTF-16.".to_owned());
    }
    // Rows are always rewritten in a form that loads. So if the source loads, there is no need to write the deck.
    if revision.fields.is_empty() && game_loader::fault(deck.text(), deck.entries.iter()).is_none()
    {
        return None;
    }
    let rows = pass.copy.lines.iter().map(|line| line.row.clone()).collect();
    let bytes = deck.revised(&Revision { rows, ..revision.clone() }).ok()?;
    game_loader::fault(&decode(&bytes).ok()?.0, pass.copy.lines.iter().map(|line| &line.row.entry))
}
