//! These commands accept and reject fixes, and go on to what is left.

use super::{DeckCommand, DeckTab, Decks, needs, other_card};
use crate::deck::EntryId;
use crate::documents::Documents;
use crate::documents::decks::OpenDecks;
use crate::review::deck::key::FixKey;
use crate::review::deck::{Fix, FixKind};
use crate::review::proposals::Verdict;
use crate::review::proposals::history::Travel;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::diff::Subject;
use crate::tui::keys::Context;
use crate::tui::pane::Part;
use crate::worker::scan::Reviewed;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "accept",
        "y",
        &[Context::Diff],
        "Accept this fix, and go on to the next",
        |tab| decide_and_go_on(tab, Verdict::Accepted),
    )
    .needs(&[something_to_decide])
    .suits(is_undecided)
    .footer(2, "accept")
    .step(accepting_as_a_step),
    DeckCommand::new(
        "reject",
        "n",
        &[Context::Diff],
        "Reject this fix, and go on to the next",
        |tab| decide_and_go_on(tab, Verdict::Rejected),
    )
    .needs(&[something_to_decide])
    .suits(is_undecided)
    .footer(3, "reject"),
    DeckCommand::new(
        "accept rest",
        "A",
        &[Context::Diff],
        "Accept the rest of this deck's fixes, except guesses and poor stand-ins",
        |tab| decide_rest(tab, Verdict::Accepted),
    )
    .needs(&[needs::a_readable_deck, an_open_fix])
    .footer(13, "accept the rest"),
    DeckCommand::new("reject rest", "", &[Context::Diff], "Reject the rest of this deck", |tab| {
        decide_rest(tab, Verdict::Rejected)
    })
    .needs(&[needs::a_readable_deck, an_open_fix]),
    DeckCommand::new(
        "accept sure",
        "S",
        &[Context::Decks],
        "Accept every sure fix in every deck",
        accept_sure,
    )
    .needs(&[needs::any_decks])
    .suits(|_, open| open.decks.tally().sure > 0)
    .footer(6, "accept all sure")
    .step(sure_fixes_as_a_step),
    DeckCommand::new(
        "next",
        "Tab",
        &[Context::Decks],
        "Go to the next thing to decide or repair, in this deck or a later one",
        go_to_next,
    )
    .needs(&[needs::a_deck])
    .step(next_as_a_step),
    DeckCommand::new(
        "reject guesses",
        "",
        &[Context::Decks],
        "Reject every guess in every deck",
        reject_guesses,
    )
    .needs(&[a_guess]),
    DeckCommand::new(
        "undo",
        "u",
        &[Context::Decks, Context::Missing],
        "Take back the last decision or edit",
        |tab| travel(tab, Travel::Undo),
    )
    .needs(&[|_, open| require(open.decks.can_travel(Travel::Undo), "Nothing to undo.")])
    .footer(8, "undo"),
    DeckCommand::new(
        "redo",
        "Ctrl-Y",
        &[Context::Decks, Context::Missing],
        "Do again what was taken back",
        |tab| travel(tab, Travel::Redo),
    )
    .needs(&[|_, open| require(open.decks.can_travel(Travel::Redo), "Nothing to redo.")]),
];

fn is_undecided(pane: &Decks, Documents { decks, .. }: &Documents) -> bool {
    pane.list.selected().is_some_and(|at| decks.undecided(&decks[at]).next().is_some())
        && !pane.is_on_a_missing_card(decks)
}

fn something_to_decide(pane: &Decks, open: &Documents) -> Readiness {
    let tally = open.decks.tally();
    require(
        tally.open > 0 || tally.lacking > 0 || pane.fix(&open.decks).is_some(),
        "Every fix is decided.",
    )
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

/// Moves on to the next fix without a verdict. Stand-ins wait until last, unless the user has just decided one.
fn go_to_undecided(tab: &mut DeckTab<'_>) {
    let is_at_a_stand_in =
        tab.pane.fix(&tab.open.decks).is_some_and(|fix| fix.kind == FixKind::StandIn);
    let is_converting = tab.being_converted().is_some();
    let is_for_the_table =
        tab.open.decks.tally().lacking > 1 && !is_at_a_stand_in && !is_converting;
    if is_for_the_table && go_to_other_fix(tab, false) {
        return;
    }
    let mut stays = true;
    tab.move_diff(|pane, deck| stays = pane.go_to_open(deck));
    if !stays && !is_converting {
        go_to_deck(tab, OpenDecks::needs_the_user);
    }
}

/// Selects the next deck that passes a test, wrapping round to the top. Returns whether there is one.
fn go_to_deck(tab: &mut DeckTab<'_>, test: fn(&OpenDecks, &Reviewed) -> bool) -> bool {
    let decks = &tab.open.decks;
    let list = &mut tab.pane.list;
    let after = (list.cursor.at + 1).min(list.shown.len());
    let Some(row) =
        (after..list.shown.len()).chain(0..after).find(|&row| test(decks, &decks[list.shown[row]]))
    else {
        return false;
    };
    list.cursor.at = row;
    tab.pane.cards.filter.clear();
    tab.show_first_fix();
    true
}

/// Stand-ins are left to the table of missing cards, which settles each for all decks at once.
fn has_other_fixes(decks: &OpenDecks, deck: &Reviewed) -> bool {
    decks.undecided(deck).any(|fix| fix.kind != FixKind::StandIn)
}

/// Moves down to the next open fix that is not a stand-in, in this deck or a later one. Returns whether there is one.
fn go_to_other_fix(tab: &mut DeckTab<'_>, from_the_top: bool) -> bool {
    let go_down = |tab: &mut DeckTab<'_>, from_the_top: bool| {
        let mut is_found = false;
        tab.move_diff(|pane, deck| {
            is_found = pane.go_down_to(deck, from_the_top, |fix| fix.kind != FixKind::StandIn)
        });
        is_found
    };
    go_down(tab, from_the_top) || (go_to_deck(tab, has_other_fixes) && go_down(tab, true))
}

fn go_to_next(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let was_open = std::mem::replace(&mut tab.pane.part, Part::Main) == Part::Main;
    tab.pane.cards.filter.clear();
    if go_to_other_fix(tab, !was_open) {
        return Ok(());
    }
    let mut stays = false;
    tab.move_diff(|pane, deck| {
        stays = if was_open { pane.go_to_next_open(deck) } else { pane.go_to_open(deck) }
    });
    if stays
        || go_to_deck(tab, OpenDecks::needs_the_user)
        || go_to_deck(tab, OpenDecks::is_repairable)
    {
        return Ok(());
    }
    if tab.pane.list.filter.text().is_empty() {
        if !go_to_deck(tab, |_, deck| {
            deck.review.violations.iter().any(|fault| !fault.is_of_a_missing_card())
        }) {
            return Err(Diagnostic::note("Nothing is left to decide or repair."));
        }
        // A deck's violations stand at its top.
        tab.pane.diff = Default::default();
        tab.ui.say("Every fix is decided, but this deck still breaks a rule. That takes an edit of your own.");
        return Ok(());
    }
    // The filter may hide the decks that are left.
    tab.pane.list.filter.clear();
    tab.pane.list.refresh(&tab.open.decks, tab.pane.list.selected());
    go_to_next(tab)
}

fn accepting_as_a_step(pane: &Decks, Documents { decks, .. }: &Documents) -> Option<NextStep> {
    let fix = pane.fix(decks)?;
    let is_open = decks.decisions_on(&decks[pane.list.selected()?]).verdict(fix).is_none();
    // A stand-in is left to the table of missing cards, unless this is the only deck that lacks cards.
    let is_for_the_table = fix.kind == FixKind::StandIn && decks.tally().lacking > 1;
    (is_open && !is_for_the_table && !pane.is_on_a_guess(decks))
        .then(|| (Stage::AtTheCursor, "accept".to_owned()))
}

fn sure_fixes_as_a_step(_: &Decks, open: &Documents) -> Option<NextStep> {
    let sure = open.decks.tally().sure;
    (sure > 0).then(|| (Stage::SureFixes, format!("accept {}", counted(sure, "sure fix"))))
}

fn next_as_a_step(_: &Decks, open: &Documents) -> Option<NextStep> {
    let tally = open.decks.tally();
    match tally.open - tally.stand_ins {
        left @ 1.. => {
            let kind = if left == tally.offers { "offer" } else { "fix" };
            Some((Stage::OtherFixes, format!("review {}", counted(left, kind))))
        }
        _ if tally.stand_ins + tally.open_gaps > 0 => {
            Some((Stage::BrokenRules, "go to the next missing card".to_owned()))
        }
        _ => (tally.repairable > 0).then(|| {
            (Stage::BrokenRules, format!("go to {} to repair", counted(tally.repairable, "deck")))
        }),
    }
}

fn reject_guesses(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let guesses = counted(tab.open.decks.tally().guesses, "guess");
    let decks = counted(tab.open.decks.reject_guesses(), "deck");
    tab.ui.say(format!("Rejected {guesses} in {decks}."));
    Ok(())
}

fn decide_rest(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    let at = tab.selected()?;
    let decks = &mut tab.open.decks;
    let (taken, left): (Vec<&Fix>, Vec<&Fix>) = decks
        .undecided(&decks[at])
        .partition(|fix| verdict == Verdict::Rejected || fix.is_safe_unseen());
    let done = if verdict == Verdict::Accepted { "Accepted" } else { "Rejected" };
    let are_offers = !taken.is_empty() && taken.iter().all(|fix| fix.kind == FixKind::Tuning);
    let mut message = format!(
        "{done} {} in {}.",
        counted(taken.len(), if are_offers { "offer" } else { "fix" }),
        decks[at].label()
    );
    if !left.is_empty() {
        message += &format!(" Please look at the {} left.", left.len());
    }
    decks.decide_rest(at, verdict);
    go_to_undecided(tab);
    tab.ui.say(message);
    Ok(())
}

fn accept_sure(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if !has_sure_fixes(&tab.open.decks) {
        return Err(Diagnostic::note("No sure fix is left to accept."));
    }
    let fixes = counted(tab.open.decks.tally().sure, "sure fix");
    let decks = counted(tab.open.decks.accept_sure(), "deck");
    go_to_undecided(tab);
    let more = if tab.open.decks.scan.is_running { " More decks are being read." } else { "" };
    tab.ui.say(format!("Accepted {fixes} in {decks}.{more}"));
    Ok(())
}

pub fn travel(tab: &mut DeckTab<'_>, travel: Travel) -> Outcome<()> {
    let decks = tab.open.decks.travel(travel, &tab.ui.workspace.home)?;
    if let [(deck, fix)] = decks.as_slice() {
        if tab.selected().ok() != tab.open.decks.position(deck) {
            tab.select(deck);
        }
        if let Some(key) = fix {
            tab.move_diff(|pane, deck| pane.go_to(key, deck));
        }
    }
    let done = if travel == Travel::Undo { "Undone" } else { "Redone" };
    tab.ui.say(format!("{done} in {}.", counted(decks.len(), "deck")));
    Ok(())
}
