//! Accepting and rejecting, and going on to what is left.

use super::{DeckTab, choosing, converting};
use crate::documents::decks::{Tally, key_of_no_card};
use crate::review::history::Travel;
use crate::review::{Confidence, Verdict};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::diff::Subject;

fn give(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    if let Some(key) = tab.pane.fix(tab.decks).map(|fix| fix.key.clone()) {
        tab.decks.give(tab.selected()?, &key, verdict);
        tab.move_diff(|pane, deck| pane.go_to(&key, deck));
    }
    Ok(())
}

pub fn decide_and_go_on(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    let is_open =
        |entry: &usize| tab.pane.subject(tab.decks).is_some_and(|deck| deck.is_open(*entry));
    match (tab.pane.entry(tab.decks).filter(is_open), verdict) {
        (Some(_), Verdict::Accepted) => return choosing::ask_for_card(tab),
        (Some(entry), Verdict::Rejected) => {
            tab.decks.give(tab.selected()?, &key_of_no_card(entry), verdict)
        }
        (None, _) => give(tab, verdict)?,
    }
    go_to_undecided(tab);
    Ok(())
}

pub fn toggle(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let decisions = tab.decks.decisions_on(&tab.decks[tab.selected()?]);
    let verdict = tab.pane.fix(tab.decks).and_then(|fix| decisions.verdict(fix));
    give(tab, Verdict::from(verdict != Some(Verdict::Accepted)))
}

/// Moves on to the next fix without a verdict, in this deck and then in those after it.
fn go_to_undecided(tab: &mut DeckTab<'_>) {
    let mut stays = true;
    tab.move_diff(|pane, deck| stays = pane.go_to_open(deck));
    if stays || converting::selected(tab).is_some() {
        return;
    }
    let list = &mut tab.pane.list;
    let mut others = (list.cursor.at..list.shown.len()).chain(0..list.cursor.at);
    match others.find(|&row| tab.decks.needs_the_user(&tab.decks[list.shown[row]])) {
        Some(row) => {
            list.cursor.at = row;
            tab.show_first_fix();
        }
        None => tab.ui.say(format!("Every fix is decided. {}", standing(tab.decks.tally()))),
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

pub fn reject_guesses(tab: &mut DeckTab<'_>) {
    let guesses = counted(tab.decks.tally().guesses, "guess");
    let decks = counted(tab.decks.reject_guesses(), "deck");
    tab.ui.say(format!("Rejected {guesses} in {decks}. {}", standing(tab.decks.tally())));
}

pub fn decide_rest(tab: &mut DeckTab<'_>, verdict: Verdict) -> Outcome<()> {
    let at = tab.selected()?;
    let all = || tab.decks.undecided(&tab.decks[at]);
    let open = || all().filter(|fix| verdict == Verdict::Rejected || !fix.needs_a_look());
    let left = match all().count() - open().count() {
        0 => String::new(),
        poor => format!(" Left for a look: {}.", counted(poor, "poor stand-in")),
    };
    let guesses = open().filter(|fix| fix.confidence == Confidence::Guess).count();
    let what = format!("{} in {}", counted(open().count(), "fix"), tab.decks[at].label());
    tab.decks.decide_rest(at, verdict);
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

pub fn accept_sure(tab: &mut DeckTab<'_>) {
    let Tally { open, sure, .. } = tab.decks.tally();
    let decks = counted(tab.decks.accept_sure(), "deck");
    if open > sure {
        go_to_undecided(tab);
    }
    let next = match tab.decks.tally() {
        _ if tab.decks.scan.is_running => {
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
}

pub fn travel(tab: &mut DeckTab<'_>, travel: Travel) -> Outcome<()> {
    let decks = tab.decks.travel(travel, &tab.ui.workspace.home)?;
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
