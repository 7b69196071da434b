//! This module proposes the split of basic lands that serves a deck best. Once it is accepted, it becomes the user's own
//! edits. Unlike an offer of tuning, it names the copies to end with, and so still holds after the user has changed some.

use super::editing::{self, EditedLine};
use super::key::Topic;
use super::{Decisions, Fix, FixKind, Pass, Review};
use crate::analysis::contents::Contents;
use crate::analysis::mana_base;
use crate::card::BasicLands;
use crate::catalog::Catalog;
use crate::deck::{Deck, EntryId, Zone};
use crate::review::proposals::{Confidence, Verdict};
use crate::text::{Diagnostic, Outcome};

pub(super) const REASON: &str =
    "With these basic lands, you will most often have the colours for your spells.";

/// Returns the best split of basic lands, as the value to store under [`Topic::Basics`].
pub fn best(deck: &Contents<'_>) -> Outcome<String> {
    match mana_base::best_basics(deck) {
        None => Err(Diagnostic::note(
            "This needs a deck with coloured spells, and basic lands or room for some.",
        )),
        Some(split) if split == deck.basics() => {
            Err(Diagnostic::note("No other split of the basic lands serves this deck better."))
        }
        Some(split) => Ok(split.map(|copies| copies.to_string()).join(" ")),
    }
}

fn split(value: &str, lands: BasicLands) -> impl Iterator<Item = (&'static str, u32)> {
    lands.0.into_iter().zip(value.split(' ').map_while(|copies| copies.parse().ok()))
}

pub(super) fn propose(pass: &mut Pass<'_>) {
    let Some(value) = pass.decisions.choice(&Topic::Basics) else {
        return;
    };
    let mut texts = [String::new(), String::new()];
    for (land, wanted) in split(value, pass.basic_lands()) {
        let card = pass.rules.catalog.find(land);
        let lines = pass.copy.lines.iter().filter(|line| {
            card.is_some() && line.card == card && line.row.entry.zone == Zone::Main
        });
        let held: u32 = lines.map(|line| line.row.entry.count).sum();
        for (text, copies) in
            texts.iter_mut().zip([held, wanted]).filter(|&(_, copies)| copies > 0 && held != wanted)
        {
            *text += &format!("{copies} {land}\n");
        }
    }

    pass.propose(Fix {
        confidence: Confidence::Likely,
        ..Fix::new(FixKind::Basics, Topic::Basics.with(value), 0, texts, REASON.to_owned())
    });
}

/// Closes the proposal once it has a verdict. If it was accepted, its changes become the user's own edits.
pub fn carry_out((deck, review): (&Deck, &Review), catalog: &Catalog, decisions: &mut Decisions) {
    let Some(value) = decisions.choice(&Topic::Basics).map(str::to_owned) else {
        return;
    };
    let Some(&verdict) = decisions.verdicts.get(&Topic::Basics.with(&value)) else {
        return;
    };
    decisions.forget(&Topic::Basics);
    for (land, wanted) in
        split(&value, review.basic_lands(catalog)).filter(|_| verdict == Verdict::Accepted)
    {
        let Some(card) = catalog.find(land) else {
            continue;
        };
        let in_source =
            (0..deck.entries.len()).filter(|&at| review.cards.get(at) == Some(&Some(card)));
        let lines: Vec<EditedLine> = in_source
            .map(|at| EditedLine::Source(EntryId(at)))
            .chain([EditedLine::Added(Zone::Main, land.to_owned())])
            .collect();
        let mut left = wanted;
        for line in lines {
            if line.zone(deck, decisions) == Zone::Main {
                let kept = line.count(deck, decisions).min(left);
                line.set_count(kept, deck, decisions);
                left -= kept;
            }
        }
        editing::add(left, card, Zone::Main, (deck, review), catalog, decisions);
    }
}
