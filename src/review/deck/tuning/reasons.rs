//! This module says why a card is to come or to go, in facts that a player can check.

use super::spells::QUOTAS;
use super::{Rated, Tuner};
use crate::analysis::contents::{CountedLine, copies};
use crate::likeness::jobs::CardJob;
use crate::text::wording::{counted, grouped};

/// So many cards of a type or a role are no accident.
const A_THEME: usize = 5;

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{}{ending}", grouped(number))
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" })
}

impl Tuner<'_> {
    fn spells(&self, test: impl Fn(&CountedLine<'_>) -> bool) -> usize {
        copies(self.original.played().filter(|line| line.is_a_spell() && test(line)))
    }

    /// A type is a theme only if some card cares about it. Many decks have ten Humans by chance.
    fn of_the_tribe(&self, card: &Rated<'_>) -> Option<String> {
        let is_one = |line: &CountedLine<'_>, kind: &str| {
            line.card.front().subtypes().any(|own| own == kind)
        };
        let counted = |kind: &'_ str| self.spells(|line| is_one(line, kind));
        let is_a_theme = |kind: &&str| counted(kind) >= A_THEME;
        let face = self.rules.catalog[card.key].card.front();
        if let Some(kind) =
            card.traits.named.words().filter(is_a_theme).max_by_key(|kind| counted(kind))
        {
            return Some(format!("works with your {} {kind} cards", counted(kind)));
        }
        let is_named =
            |kind: &&str| self.spells(|line| line.card.front().nameless_rules().contains(kind)) > 0;
        let kind =
            face.subtypes().filter(is_a_theme).filter(is_named).max_by_key(|kind| counted(kind))?;
        Some(format!("is {}, as {} of your cards are", with_article(kind), counted(kind)))
    }

    fn of_the_role(&self, card: &Rated<'_>) -> Option<String> {
        let jobs = self.rules.catalog.jobs(card.key);
        let others = |job: &CardJob| self.spells(|line| line.jobs.has(&job.name));
        let is_short = |job: &&CardJob| {
            QUOTAS.iter().any(|quota| {
                quota.role == job.name && quota.share_in(&self.original) < 0.7 * quota.usual
            })
        };
        let job = jobs.iter().find(is_short).or(jobs.main())?;
        Some(match others(job) {
            0 => format!("can {}, which none of your spells can", job.does),
            few if few < A_THEME || is_short(&job) => {
                format!("can {}, which only {few} of your spells can", job.does)
            }
            many => format!("can {}, as {many} of your spells can", job.does),
        })
    }

    /// Says how often a card is played, and what it would cost the user.
    pub(super) fn standing(&self, card: &Rated<'_>) -> String {
        let owned = self.rules.catalog.vocabulary().owned.as_ref();
        let price = match card.traits.usd {
            _ if owned.is_some_and(|owned| owned.contains_key(self.name_of(card))) => {
                ", and you own it".to_owned()
            }
            Some(usd) => format!(", and costs ${usd:.2}"),
            None => String::new(),
        };
        match card.traits.rank.unwrap_or(0) {
            1 => format!("is the most played card in Commander{price}"),
            rank => {
                format!("is the {} most played card in Commander{price}", ordinal(rank as usize))
            }
        }
    }

    pub(super) fn reason_to_add(&self, card: &Rated<'_>) -> String {
        let name = self.name_of(card);
        match self.of_the_tribe(card).or_else(|| self.of_the_role(card)) {
            Some(fit) => format!("{name} {fit}. It {}.", self.standing(card)),
            None => format!("{name} {}.", self.standing(card)),
        }
    }

    pub(super) fn reason_to_cut(&self, card: &Rated<'_>) -> String {
        let catalog = &*self.rules.catalog;
        if let Some(format) = self.limits.ruling_out(card.key) {
            return format!("{} is not legal in {format}.", self.name_of(card));
        }
        let jobs = catalog.jobs(card.key);
        let peers = |role: Option<&str>| {
            let lines = self
                .original
                .main()
                .filter(|line| line.is_a_spell() && role.is_none_or(|role| line.jobs.has(role)));
            let mut ranks: Vec<u32> = lines
                .filter_map(|line| Some(catalog[catalog.find(&line.card.name)?].rank()))
                .collect();
            ranks.sort_unstable();
            (
                ranks
                    .iter()
                    .filter(|&&rank| Some(rank) > card.traits.rank && rank < u32::MAX)
                    .count()
                    + 1,
                ranks.len(),
            )
        };
        let role = QUOTAS
            .iter()
            .map(|quota| quota.role)
            .find(|role| jobs.has(role) && peers(Some(role)).1 >= A_THEME);
        let (place, all) = peers(role);
        let place = if place == 1 { String::new() } else { ordinal(place) + " " };
        let different = if self.original.has_leaders() { "" } else { "different " };
        let group = counted(
            all,
            &role.map_or(format!("{different}spell"), |role| format!("{different}{role} card")),
        );
        format!("{} is the {place}least played of your {group}.", self.name_of(card))
    }
}
