//! An offer waits among a deck's decisions, so that it stays as the user saw it. Once accepted, it becomes the user's edits.

use serde::{Deserialize, Serialize};

use super::Wishes;
use crate::card::is_basic_land;
use crate::catalog::Catalog;
use crate::deck::{Deck, Zone};
use crate::review::deck::key::{FixKey, Topic};
use crate::review::deck::{Decisions, Fix, FixKind, Pass, Review, editing};
use crate::review::proposals::{Confidence, Verdict};

/// Each pair is a card's name and a number of copies.
pub type Counts = Vec<(String, u32)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub cut: Counts,
    pub add: Counts,
    pub reason: String,
    #[serde(skip_serializing_if = "std::ops::Not::not", default)]
    pub is_of_lands: bool,
}

/// The offers are numbered with gaps of this size, so that those which replace one can take its place in the order.
const GAP: u32 = 16;

/// Returns the offers that wait, with their numbers.
pub fn all(decisions: &Decisions) -> impl Iterator<Item = (u32, Offer)> {
    decisions.choices.iter().filter_map(|(topic, value)| match topic {
        Topic::Offer(number) => Some((*number, serde_json::from_str(value).ok()?)),
        _ => None,
    })
}

pub fn number_of(key: &FixKey) -> Option<u32> {
    match key.topic()? {
        Topic::Offer(number) => Some(*number),
        _ => None,
    }
}

fn stored(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn wishes(decisions: &Decisions) -> Wishes {
    decisions
        .choice(&Topic::Wishes)
        .and_then(|value| serde_json::from_str(value).ok())
        .unwrap_or_default()
}

/// Puts a plan in place of all offers that wait.
pub fn start(plan: &[Offer], wishes: Wishes, decisions: &mut Decisions) {
    decisions.choices.retain(|topic, _| !matches!(topic, Topic::Offer(_)));
    decisions.choices.insert(Topic::Wishes, stored(&wishes));
    decisions
        .choices
        .extend((0..).zip(plan).map(|(at, offer)| (Topic::Offer(at * GAP), stored(offer))));
}

/// Files offers under a number, or the next that are free.
pub fn put(number: u32, offers: &[Offer], decisions: &mut Decisions) {
    decisions.forget(&Topic::Offer(number));
    let free: Vec<Topic> = (number..)
        .map(Topic::Offer)
        .filter(|topic| decisions.choice(topic).is_none())
        .take(offers.len())
        .collect();
    decisions.choices.extend(free.into_iter().zip(offers.iter().map(stored)));
}

impl Offer {
    /// Notes that neither of its cards is to be offered again.
    pub fn decline(&self, decisions: &mut Decisions) {
        decisions.choices.extend(
            self.cut
                .iter()
                .chain(&self.add)
                .map(|(name, _)| (Topic::Declined(name.clone()), String::new())),
        );
    }

    fn make(&self, deck: (&Deck, &Review), catalog: &Catalog, decisions: &mut Decisions) {
        let known = |(name, count): &(String, u32)| Some((catalog.find(name)?, *count));
        for (card, count) in self.cut.iter().filter_map(known) {
            editing::take_out(count, card, deck, catalog, decisions);
        }
        for (card, count) in self.add.iter().filter_map(known) {
            editing::add(count, card, Zone::Main, deck, catalog, decisions);
        }
    }

    pub fn lines(&self) -> [String; 2] {
        [&self.cut, &self.add]
            .map(|cards| cards.iter().map(|(name, count)| format!("{count} {name}\n")).collect())
    }
}

pub(in crate::review::deck) fn propose(pass: &mut Pass<'_>) {
    for (number, offer) in all(pass.decisions) {
        let held = |name: &str| -> u32 {
            let card = pass.rules.catalog.find(name);
            let lines = pass.copy.lines.iter().filter(|line| {
                card.is_some()
                    && line.card == card
                    && pass.review.lineup.zone_of(&line.row.entry) == Zone::Main
            });
            lines.map(|line| line.row.entry.count).sum()
        };
        // The deck may have changed since the offer was made.
        let is_new = |(name, _): &(String, u32)| is_basic_land(name) || held(name) == 0;
        if offer.cut.iter().all(|(name, count)| held(name) >= *count)
            && offer.add.iter().all(is_new)
        {
            let topic = Topic::Offer(number);
            let key = topic.with(pass.decisions.choice(&topic).unwrap_or(""));
            let card = offer.add.first().map(|(name, _)| name.clone());
            pass.propose(Fix {
                confidence: Confidence::Likely,
                card,
                ..Fix::new(FixKind::Tuning, key, 0, offer.lines(), offer.reason)
            });
        }
    }
}

/// Ends each offer that has a verdict, with its edits if that is a yes.
pub fn carry_out(deck: (&Deck, &Review), catalog: &Catalog, decisions: &mut Decisions) {
    for (number, offer) in Vec::from_iter(all(decisions)) {
        let topic = Topic::Offer(number);
        match decisions.verdicts.get(&topic.with(decisions.choice(&topic).unwrap_or(""))) {
            None => continue,
            Some(Verdict::Accepted) => offer.make(deck, catalog, decisions),
            Some(Verdict::Rejected) => {}
        }
        decisions.forget(&topic);
    }
}
