//! This module finds a deck's commanders, which its stand-ins must suit.

use crate::card::Card;
use crate::card::identity::ColorSet;
use crate::catalog::Detail;
use crate::deck::{EntryId, Zone};
use crate::review::deck::Pass;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::play::{self, PlayFormat};
use crate::review::deck::working_copy::WorkingLine;

/// This pairs each commander's line with its card. The card is None if no catalog describes it.
#[derive(Default)]
pub struct Leaders<'a>(Vec<(EntryId, Option<&'a Card>)>);

impl<'a> Leaders<'a> {
    pub fn of(pass: &Pass<'a>) -> Self {
        if pass.review.format.is_none_or(|format| !format.rules.has_leaders()) {
            return Self::default();
        }
        let held = play::rules::held(pass);
        let is_held = |line: &WorkingLine| {
            let mut leading = held.iter().filter(|(entry, _)| entry.zone == Zone::Commander);
            leading.any(|(entry, _)| {
                (entry.line, &entry.name) == (line.row.entry.line, &line.row.entry.name)
            })
        };
        let leads = |line: &&WorkingLine| match EditedLine::Source(line.row.id)
            .zone(pass.deck, pass.decisions)
        {
            moved_to
                if pass.deck.entry(line.row.id).is_some() && moved_to != line.row.entry.zone =>
            {
                moved_to == Zone::Commander
            }
            _ => is_held(line),
        };
        let rules = pass.rules;
        let card = |line: &WorkingLine| {
            let name =
                line.card.map_or(&line.row.entry.name, |card| &rules.catalog[card].card.name);
            (line.row.id, rules.fullest(name).map(|known| &known.card))
        };
        Self(pass.copy.lines.iter().filter(leads).map(card).collect())
    }

    pub fn cards(&self) -> Option<Vec<&'a Card>> {
        self.0.iter().map(|(_, card)| *card).collect()
    }

    pub fn colors(&self) -> Option<ColorSet> {
        self.cards()?.iter().map(|card| card.color_identity()).reduce(ColorSet::with)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, line: EntryId) -> bool {
        self.0.iter().any(|(own, _)| *own == line)
    }

    pub fn replace(&mut self, line: EntryId, card: &'a Card) {
        self.0.iter_mut().filter(|(own, _)| *own == line).for_each(|(_, own)| *own = Some(card));
    }

    /// Says whether the commanders could still lead, and cover their colours, with another card on one line.
    pub fn allow(&self, line: EntryId, card: &'a Card, format: PlayFormat) -> bool {
        let mut new = Self(self.0.clone());
        new.replace(line, card);
        let covers = self.colors().zip(new.colors()).is_some_and(|(old, new)| old.is_within(new));
        covers && new.cards().is_some_and(|cards| format.rules.fault_of_leaders(&cards).is_none())
    }

    /// Returns the numbers of the lines whose cards are outside the commanders' colours.
    pub fn foreign_lines(&self, pass: &Pass<'_>) -> Vec<usize> {
        let Some((format, leaders)) =
            pass.review.format.zip(self.cards().filter(|cards| !cards.is_empty()))
        else {
            return Vec::new();
        };
        let known = pass
            .copy
            .lines
            .iter()
            .filter_map(|line| Some((&line.row.entry, &pass.rules.catalog[line.card?])));
        let cards: Vec<_> = known
            .filter(|(entry, known)| entry.zone.is_judged() && known.detail > Detail::NameOnly)
            .map(|(entry, known)| (entry, &known.card))
            .collect();
        format
            .rules
            .foreign_cards(&leaders, &cards)
            .iter()
            .filter_map(|violation| violation.line)
            .collect()
    }
}
