//! Accepting and rejecting, and going on to what is left.

use super::{DeckCommand, DeckTab, Decks, needs, other_card};
use crate::deck::EntryId;
use crate::documents::Documents;
use crate::documents::decks::{OpenDecks, Tally};
use crate::review::deck::key::FixKey;
use crate::review::proposals::history::Travel;
use crate::review::proposals::{Confidence, Verdict};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Readiness, require};
use crate::tui::diff::Subject;
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "accept",
        "y",
        &[Context::Diff],
        "Accept, then go on to the next fix and the next deck",
        |tab| decide_and_go_on(tab, Verdict::Accepted),
    )
    .needs(&[something_to_decide])
    .suits(is_undecided)
    .rank(2),
    DeckCommand::new("reject", "n", &[Context::Diff], "Reject, then go on", |tab| {
        decide_and_go_on(tab, Verdict::Rejected)
    })
    .needs(&[something_to_decide])
    .suits(is_undecided)
    .rank(3),
    DeckCommand::new(
        "accept rest",
        "A",
        &[Context::Diff],
        "Accept the rest of this deck, except poor stand-ins",
        |tab| decide_rest(tab, Verdict::Accepted),
    )
    .needs(&[needs::a_readable_deck, an_open_fix])
    .rank(7),
    DeckCommand::new("reject rest", "R", &[Context::Diff], "Reject the rest of this deck", |tab| {
        decide_rest(tab, Verdict::Rejected)
    })
    .needs(&[needs::a_readable_deck, an_open_fix]),
    DeckCommand::new(
        "switch",
        "Space",
        &[Context::Diff],
        "Switch between accepted and rejected",
        toggle,
    )
    .needs(&[needs::a_readable_deck, a_fix])
    .rank(27),
    ACCEPT_SURE.rank(4),
    ACCEPT_SURE.elsewhere("S", &[Context::Diff]),
    DeckCommand::new(
        "reject guesses",
        "X",
        &[Context::Decks],
        "Reject every guess in every deck",
        reject_guesses,
    )
    .needs(&[a_guess]),
    DeckCommand::new("undo", "u", &[Context::Decks], "Undo a decision", |tab| {
        travel(tab, Travel::Undo)
    })
    .needs(&[|_, open| require(open.decks.can_travel(Travel::Undo), "Nothing to undo.")])
    .rank(15),
    DeckCommand::new("redo", "Ctrl-R", &[Context::Decks], "Redo", |tab| travel(tab, Travel::Redo))
        .needs(&[|_, open| require(open.decks.can_travel(Travel::Redo), "Nothing to redo.")]),
];

const ACCEPT_SURE: DeckCommand = DeckCommand::new(
    "accept sure",
    "S",
    &[Context::DeckList],
    "Accept every sure fix in every deck",
    accept_sure,
)
.needs(&[needs::any_decks])
.suits(|_, open| has_sure_fixes(&open.decks));

fn is_undecided(pane: &Decks, Documents { decks, .. }: &Documents) -> bool {
    pane.fix(decks).is_some()
        || pane.list.selected().is_some_and(|at| decks.needs_the_user(&decks[at]))
}

fn something_to_decide(pane: &Decks, open: &Documents) -> Readiness {
    let tally = open.decks.tally();
    require(
        tally.open > 0 || tally.lacking > 0 || is_undecided(pane, open),
        "Every fix is decided.",
    )
}

fn a_fix(pane: &Decks, open: &Documents) -> Readiness {
    require(pane.fix(&open.decks).is_some(), "Move to a fix first.")
}

fn an_open_fix(pane: &Decks, Documents { decks, .. }: &Documents) -> Readiness {
    let first = pane.list.selected().and_then(|at| decks.undecided(&decks[at]).next());
    require(first.is_some(), "Every fix of this deck is decided.")
}

fn has_sure_fixes(decks: &OpenDecks) -> bool {
    decks.tally().sure > 0 || decks.scan.is_running
}

fn a_guess(_: &Decks, open: &Documents) -> Readiness {
    require(open.decks.tally().guesses > 0, "No guess is left to reject.")
}

fn give(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    if let Some(key) = tab.pane.fix(&tab.open.decks).map(|fix| fix.key.clone()) {
        tab.open.decks.give(tab.selected()?, &key, verdict);
        tab.move_diff(|pane, deck| pane.go_to(&key, deck));
    }
    Ok(())
}

fn decide_and_go_on(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    let is_open =
        |entry: &usize| tab.pane.subject(&tab.open.decks).is_some_and(|deck| deck.is_open(*entry));
    match (tab.pane.entry(&tab.open.decks).filter(is_open), verdict) {
        (Some(_), Verdict::Accepted) => return other_card::ask(tab),
        (Some(entry), Verdict::Rejected) => {
            tab.open.decks.give(tab.selected()?, &FixKey::NoCard(EntryId(entry)), verdict)
        }
        (None, _) => give(tab, verdict)?,
    }
    go_to_undecided(tab);
    Ok(())
}

fn toggle(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let decisions = tab.open.decks.decisions_on(&tab.open.decks[tab.selected()?]);
    let verdict = tab.pane.fix(&tab.open.decks).and_then(|fix| decisions.verdict(fix));
    give(tab, Verdict::from(verdict != Some(Verdict::Accepted)))
}

/// Moves on to the next fix without a verdict, in this deck and then in those after it.
fn go_to_undecided(tab: &mut DeckTab<'_>) {
    let mut stays = true;
    tab.move_diff(|pane, deck| stays = pane.go_to_open(deck));
    if stays || tab.being_converted().is_some() {
        return;
    }
    let list = &mut tab.pane.list;
    let mut others = (list.cursor.at..list.shown.len()).chain(0..list.cursor.at);
    match others.find(|&row| tab.open.decks.needs_the_user(&tab.open.decks[list.shown[row]])) {
        Some(row) => {
            list.cursor.at = row;
            tab.show_first_fix();
        }
        None => tab.ui.say(format!("Every fix is decided. {}", standing(tab.open.decks.tally()))),
    }
}

/// What is still broken, and what to do next.
pub fn standing(Tally { open, lacking, broken, .. }: Tally) -> String {
    let kinds = [(lacking, "with missing cards (M lists them)"), (broken, "marked ! or ✗")];
    let kinds: Vec<_> = kinds
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, how)| format!("{} {how}", counted(*count, "deck")))
        .collect();
    // The reviews take likely fixes as made, and writing does not.
    if open > 0 {
        format!("{} left to review; S accepts the sure ones.", counted(open, "fix"))
    } else if kinds.is_empty() {
        "Every deck is playable. w writes copies, W in place.".to_owned()
    } else {
        format!("Still broken: {}. w writes copies, W in place.", kinds.join(", and "))
    }
}

fn reject_guesses(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let guesses = counted(tab.open.decks.tally().guesses, "guess");
    let decks = counted(tab.open.decks.reject_guesses(), "deck");
    tab.ui.say(format!("Rejected {guesses} in {decks}. {}", standing(tab.open.decks.tally())));
    Ok(())
}

fn decide_rest(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    let at = tab.selected()?;
    let all = || tab.open.decks.undecided(&tab.open.decks[at]);
    let open = || all().filter(|fix| verdict == Verdict::Rejected || !fix.needs_a_look());
    let left = match all().count() - open().count() {
        0 => String::new(),
        poor => format!(" Left for a look: {}.", counted(poor, "poor stand-in")),
    };
    let guesses = open().filter(|fix| fix.confidence == Confidence::Guess).count();
    let what = format!("{} in {}", counted(open().count(), "fix"), tab.open.decks[at].label());
    tab.open.decks.decide_rest(at, verdict);
    go_to_undecided(tab);
    tab.ui.tell(match (verdict, guesses) {
        (Verdict::Rejected, _) => Diagnostic::note(format!("Rejected {what}.")),
        (Verdict::Accepted, 0) => Diagnostic::note(format!("Accepted {what}.{left}")),
        (Verdict::Accepted, _) => Diagnostic::warning(format!(
            "Accepted {what}, {guesses} of them only a guess at the card or a stand-in. u undoes.{left}"
        )),
    });
    Ok(())
}

fn accept_sure(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if !has_sure_fixes(&tab.open.decks) {
        let next = standing(tab.open.decks.tally());
        return Err(Diagnostic::note(format!("No sure fix is left to accept. {next}")));
    }
    let Tally { open, sure, .. } = tab.open.decks.tally();
    let decks = counted(tab.open.decks.accept_sure(), "deck");
    if open > sure {
        go_to_undecided(tab);
    }
    let next = match tab.open.decks.tally() {
        _ if tab.open.decks.scan.is_running => {
            " Decks are still being read; press S again for those.".to_owned()
        }
        tally if open == sure => format!(" {}", standing(tally)),
        Tally { stand_ins: 1.., lacking: 1.., .. } => " M lists the missing cards.".to_owned(),
        _ => String::new(),
    };
    tab.ui.say(format!(
        "Accepted {} in {decks}. {} left to review.{next}",
        counted(sure, "sure fix"),
        counted(open - sure, "fix")
    ));
    Ok(())
}

pub fn travel(tab: &mut DeckTab<'_>, travel: Travel) -> Outcome<()> {
    let decks = tab.open.decks.travel(travel, &tab.ui.workspace.home)?;
    if let [(deck, fix)] = decks.as_slice() {
        tab.select(deck);
        if let Some(key) = fix {
            tab.move_diff(|pane, deck| pane.go_to(key, deck));
        }
    }
    let done = if travel == Travel::Undo { "Undone" } else { "Redone" };
    tab.ui.say(format!("{done} in {}.", counted(decks.len(), "deck")));
    Ok(())
}
