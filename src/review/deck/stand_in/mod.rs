//! Offers a card that can be played in place of each that the game lacks, or that a deck's rules forbid.

mod gaps;
mod leaders;
mod ranking;
mod room;

use self::gaps::Gap;
use self::leaders::Leaders;
use self::room::Room;
use super::fix::Edit;
use super::key::{Aspect, Topic};
use super::{Decisions, Fix, FixKind, Pass, Rules, merging, naming};
use crate::card::Numbering;
use crate::catalog::{CardKey, Known};
use crate::deck::{Deck, Row};
use crate::likeness::{Comparison, Grade};
use crate::review::proposals::Confidence;

pub use self::ranking::{Rankings, Supply};

/// This says what a review does about stand-ins, besides applying those that the user has accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StandIns {
    #[default]
    Off,
    Offered,
    Applied,
}

pub fn is_for_the_game(deck: &Deck, decisions: &Decisions) -> bool {
    deck.format.dialect().labelled_ids().is_some() || decisions.choice(&Topic::ForTheGame).is_some()
}

impl Pass<'_> {
    pub(super) fn is_for_the_game(&self) -> bool {
        is_for_the_game(self.deck, self.decisions)
    }
}

impl Supply {
    fn has(self, known: &Known) -> bool {
        self == Self::Any || known.is_coded()
    }
}

impl Rules {
    /// Says whether the catalog has the game's cards, and some catalog describes the card of this name.
    pub fn has_stand_ins_for(&self, name: &str) -> bool {
        self.catalog.has_ids(Numbering::Manalink) && self.fullest(name).is_some()
    }

    fn kept_stand_in(&self, name: &str) -> Option<CardKey> {
        self.catalog.find(self.kept_stand_ins.correction(name)?)
    }

    /// Says how well a card stands in for a missing one, among the game's cards if it is one, or else among all.
    pub fn comparison(&self, missing: &str, card: CardKey) -> Comparison {
        let supply = if self.catalog[card].is_coded() { Supply::Coded } else { Supply::Any };
        self.explained(self.ranking(missing, supply, None).as_deref(), missing, card)
    }

    fn explained(
        &self,
        ranking: Option<&ranking::Ranking>,
        missing: &str,
        card: CardKey,
    ) -> Comparison {
        match ranking.and_then(|ranking| ranking.comparison(card, self)) {
            Some(Comparison { grade, reason }) if self.kept_stand_in(missing) == Some(card) => {
                Comparison {
                    grade: grade.max(Grade::Fair),
                    reason: format!("You kept it for this card. {reason}"),
                }
            }
            Some(comparison) => comparison,
            None => Comparison { grade: Grade::Fair, reason: "You chose it.".to_owned() },
        }
    }
}

pub(super) fn offer(pass: &mut Pass<'_>) {
    let is_off = pass.rules.options.stand_ins == StandIns::Off;
    if is_off
        && !pass
            .decisions
            .verdicts
            .keys()
            .any(|key| matches!(key.topic(), Some(Topic::Line(_, Aspect::StandIn))))
    {
        return;
    }
    let leaders = Leaders::of(pass);
    let catalog = &pass.rules.catalog;
    let gaps = gaps::find(pass, &leaders);
    if gaps.is_empty() {
        return;
    }
    let mut room = Room::of(pass, &gaps, leaders);
    let accepted = |gap: &Gap| {
        let card =
            catalog.find(pass.decisions.accepted(&Topic::Line(gap.row.id, Aspect::StandIn))?)?;
        gap.supply.has(&catalog[card]).then_some(card)
    };
    let settled: Vec<Option<CardKey>> = gaps.iter().map(accepted).collect();
    // Accepted stand-ins must stay, so they take their room in the deck first.
    for (gap, card) in gaps.iter().zip(&settled) {
        card.inspect(|&card| room.fill(pass, gap, card));
    }
    let mut fixed = Vec::new();
    for (gap, settled) in gaps.iter().zip(settled) {
        if settled.is_none() && (is_off || gap.ranking.is_none()) {
            continue;
        }
        let mut cards = room.candidates(pass, gap);
        let Some(card) = settled.or(cards.first().copied()) else {
            continue;
        };
        cards.retain(|&other| other != card);
        if settled.is_none() {
            room.fill(pass, gap, card);
        }
        if pass.propose(fix(pass, gap, card, cards)) {
            pass.review.cards[gap.row.id.0] = Some(card);
            fixed.push((gap.row.id, pass.review.fixes.len() - 1));
        }
    }
    if !fixed.is_empty() {
        merging::merge(pass, &fixed);
    }
}

fn fix(pass: &Pass<'_>, gap: &Gap, card: CardKey, others: Vec<CardKey>) -> Fix {
    let catalog = &pass.rules.catalog;
    let name = &catalog[card].card.name;
    let entry = naming::entry_for(card, &gap.row.entry, pass.deck, catalog);
    let texts =
        [&gap.row, &Row { entry: entry.clone(), ..gap.row }].map(|row| pass.deck.row_text(row));
    let comparison = pass.rules.explained(gap.ranking.as_deref(), &gap.name, card);
    let reason = format!("{}. {}", gap.cause, comparison.sentences(name));
    let key = pass.decisions.key_of_card(&Topic::Line(gap.row.id, Aspect::StandIn), card, catalog);
    Fix {
        confidence: Confidence::Guess,
        grade: Some(comparison.grade),
        card: Some(name.clone()),
        alternatives: pass.rules.alternatives(others),
        place: Some(gap.row.id.0),
        ..Fix::new(FixKind::StandIn, key, gap.row.entry.line, texts, reason).making(Edit::Replace(
            gap.row.id,
            Box::new(entry),
            card,
        ))
    }
}
