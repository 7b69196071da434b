//! Why a command of the Decks tab cannot work on what is selected.

use super::{Decks, NO_DECK, NO_LINE, choosing};
use crate::documents::decks::OpenDecks;
use crate::review::history::Travel;
use crate::review::repair::Repair;
use crate::tui::keys::Action as A;
use crate::tui::pane::{Pane, Part};

pub fn of(pane: &Decks, action: A, decks: &OpenDecks) -> Option<&'static str> {
    let unless = |holds: bool, why: &'static str| (!holds).then_some(why);
    let has_catalog = || {
        unless(
            !decks.rules.catalog.is_empty(),
            "Cards are picked from a catalog. Type :download for every real card, or press c to choose a file.",
        )
    };
    let tally = decks.tally();
    let at = match (action, pane.list.selected()) {
        _ if pane.typed_line().is_some() => return None,
        (A::Change(_) | A::Open, _) if pane.context() == crate::tui::keys::Context::Figures => {
            return None;
        }
        (A::NewDeck | A::UseAsCollection, _) => return has_catalog(),
        (A::Travel(Travel::Undo), _) => {
            return unless(decks.can_travel(Travel::Undo), "Nothing to undo.");
        }
        (A::Travel(Travel::Redo), _) => {
            return unless(decks.can_travel(Travel::Redo), "Nothing to redo.");
        }
        (A::Back, _) => {
            return unless(
                pane.part == Part::Main || !pane.list.filter.text().is_empty(),
                "This is the top. q quits.",
            );
        }
        (A::PasteDeck | A::Catalog | A::Restore | A::Move(_), _) => return None,
        (A::Filter | A::Write | A::AcceptSure, None) => {
            return unless(decks.scan.is_running || !decks.is_empty(), NO_DECK);
        }
        (_, None) => return Some(NO_DECK),
        (_, Some(at)) => at,
    };
    let deck = &decks[at];
    match action {
        A::Open | A::EditOutside | A::NextDeck(_) | A::Filter | A::Write => None,
        A::AcceptSure => {
            unless(tally.sure > 0 || decks.scan.is_running, "No sure fix is left to accept.")
        }
        A::RejectGuesses => unless(tally.guesses > 0, "No guess is left to reject."),
        A::MissingCards => unless(tally.lacking > 0, "No deck has a card that the game lacks."),
        A::WriteInPlace if decks.scan.is_running => {
            Some("Decks are still being read. Press W again in a moment.")
        }
        A::WriteInPlace => {
            unless(tally.accepted > 0, "No deck has an accepted fix or an edit to write.")
        }
        A::SetField => unless(
            choosing::playdecks(pane, decks).next().is_some(),
            "Only Manalink's decks have a header.",
        ),
        A::Decide(_) => unless(
            tally.open > 0
                || pane.fix(decks).is_some()
                || decks.needs_the_user(deck)
                || tally.lacking > 0,
            "Every fix is decided.",
        ),
        _ if deck.file.deck.is_err() => {
            Some("This file cannot be read as a deck. E opens it in your editor.")
        }
        A::Save => {
            unless(decks.has_accepted_fixes(deck), "This deck has no accepted fix or edit to save.")
        }
        A::Toggle => unless(pane.fix(decks).is_some(), "Move to a fix first."),
        A::DecideRest(_) => {
            unless(decks.undecided(deck).next().is_some(), "Every fix of this deck is decided.")
        }
        A::NextFix(_) => unless(
            pane.subject(decks).is_some_and(|deck| deck.fixes > 0) || decks.needs_the_user(deck),
            "This deck has no fixes.",
        ),
        A::Add | A::Statistics | A::SampleHand | A::Odds | A::SplitLands => has_catalog(),
        A::Choose => has_catalog().or(unless(pane.entry(decks).is_some(), NO_LINE)),
        A::Change(_) | A::Delete | A::MoveLine | A::Tag => {
            unless(pane.target(decks).is_some(), NO_LINE)
        }
        A::Remember => unless(
            pane.fix(decks).and_then(|fix| decks.names_of(at, fix)).is_some(),
            "Move to the fix of a name that the catalog lacks first.",
        ),
        A::Repair => unless(
            deck.review.violations.iter().any(|violation| Repair::of(violation).is_some()),
            "Nothing here has a repair.",
        ),
        A::Compare => {
            unless(decks.iter().nth(1).is_some(), "There is no other deck to compare it with.")
        }
        A::Turn => unless(
            pane.card(decks).is_some_and(|card| card.sides().len() > 1),
            "This card has one side.",
        ),
        _ => None,
    }
}
