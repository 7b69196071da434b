//! Offers a card that the game can play in place of each that it lacks or has not coded.

mod likeness;
pub mod ranking;
mod role;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::ranking::Ranking;
use super::copy_limit::most_copies;
use super::fix::Edit;
use super::proposal::Alternative;
use super::{Confidence, Fix, FixKind, Pass, Rules, merging, naming};
use crate::card::identity::ColorSet;
use crate::card::{Color, Numbering};
use crate::catalog::CardKey;
use crate::deck::{EntryId, Row};

const MOST_ALTERNATIVES: usize = 5;

/// What a review does about stand-ins besides those that the user has accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StandIns {
    #[default]
    Off,
    Offered,
    Applied,
}

/// What the choice of a line's stand-in is filed under.
pub fn subject(EntryId(id): EntryId) -> String {
    format!("stand-in:{id}")
}

impl Rules {
    /// The stand-ins for a name, if it is a real card's and there is a game to play it in.
    pub fn ranking(&self, name: &str) -> Option<Arc<Ranking>> {
        self.catalog
            .has_ids(Numbering::Manalink)
            .then(|| self.rankings.of(name, &self.catalog, &self.shelf))?
    }
}

/// The deck as a stand-in must fit into it.
struct Room {
    colors: ColorSet,
    copies: FxHashMap<CardKey, u32>,
}

/// A line that needs a stand-in, under the name of the card that it means.
struct Gap {
    row: Row,
    name: String,
    is_uncoded: bool,
    ranking: Option<Arc<Ranking>>,
}

pub(super) fn offer(pass: &mut Pass<'_>) {
    if pass.rules.options.stand_ins == StandIns::Off && pass.decisions.is_empty() {
        return;
    }
    let gaps = gaps(pass);
    if gaps.is_empty() {
        return;
    }
    let mut room = room(pass, &gaps);
    let settled: Vec<Option<CardKey>> = gaps
        .iter()
        .map(|gap| {
            pass.decisions
                .accepted(&subject(gap.row.id))
                .and_then(|name| pass.rules.catalog.find(name))
        })
        .collect();
    // What the user has accepted stays, so it takes its room first.
    for (gap, card) in gaps.iter().zip(&settled) {
        if let Some(card) = card {
            *room.copies.entry(*card).or_default() += gap.row.entry.count;
        }
    }
    let mut fixed = Vec::new();
    for (gap, settled) in gaps.iter().zip(settled) {
        let settled = settled.filter(|&card| pass.rules.catalog[card].is_coded());
        if settled.is_none()
            && (pass.rules.options.stand_ins == StandIns::Off || gap.ranking.is_none())
        {
            continue;
        }
        let mut cards = candidates(pass, gap, &room);
        let Some(card) = settled.or(cards.first().copied()) else {
            continue;
        };
        cards.retain(|&other| other != card);
        if settled.is_none() {
            *room.copies.entry(card).or_default() += gap.row.entry.count;
        }
        if pass.propose(fix(pass, gap, card, &cards)) {
            pass.review.cards[gap.row.id.0] = Some(card);
            fixed.push((gap.row.id, pass.review.fixes.len() - 1));
        }
    }
    if !fixed.is_empty() {
        merging::merge(pass, &fixed);
    }
}

fn gaps(pass: &Pass<'_>) -> Vec<Gap> {
    let catalog = &pass.rules.catalog;
    let mut gaps = Vec::new();
    for line in
        pass.copy.lines.iter().filter(|line| {
            line.row.entry.zone.is_judged() && pass.deck.entry(line.row.id).is_some()
        })
    {
        let is_uncoded = pass.deck.format.dialect().labelled_ids().is_some()
            && line.card.is_some_and(|card| {
                catalog[card]
                    .identity(Numbering::Manalink, None)
                    .is_some_and(|identity| identity.uncoded)
            });
        let is_only_misspelt = || {
            pass.review.fixes.iter().any(|fix| {
                fix.kind == FixKind::Card
                    && fix.place == Some(line.row.id.0)
                    && fix.confidence > Confidence::Guess
            })
        };
        if is_uncoded || (line.card.is_none() && !is_only_misspelt()) {
            let name = line.card.map_or_else(
                || line.row.entry.name.clone(),
                |card| catalog[card].card.name.clone(),
            );
            gaps.push(Gap {
                row: line.row.clone(),
                ranking: pass.rules.ranking(&name),
                name,
                is_uncoded,
            });
        }
    }
    gaps
}

fn room(pass: &Pass<'_>, gaps: &[Gap]) -> Room {
    let mut room = Room {
        colors: ColorSet::default(),
        copies: FxHashMap::default(),
    };
    let mut lands = ColorSet::default();
    for line in pass
        .copy
        .lines
        .iter()
        .filter(|line| line.row.entry.zone.is_judged())
    {
        // A fix that is still open will bring its card in.
        let Some(card) = line.card.or_else(|| *pass.review.cards.get(line.row.id.0)?) else {
            continue;
        };
        *room.copies.entry(card).or_default() += line.row.entry.count;
        let card = &pass.rules.catalog[card].card;
        if line.card.is_some() && card.front().is_land() {
            lands = lands.with(card.color_identity());
        } else if line.card.is_some() {
            room.colors = room.colors.with(card.color_identity());
        }
    }
    for card in gaps
        .iter()
        .filter_map(|gap| gap.ranking.as_ref())
        .map(|ranking| &ranking.card)
    {
        let colors = if card.front().is_land() {
            &mut lands
        } else {
            &mut room.colors
        };
        *colors = colors.with(card.color_identity());
    }
    // A hybrid cost or an ability may name a colour that the lands cannot make.
    let castable: ColorSet = room
        .colors
        .iter()
        .filter(|&color| lands.iter().any(|made| made == color))
        .collect();
    room.colors = match (castable.len(), room.colors.len()) {
        (0, 0) => lands,
        (0, _) => room.colors,
        _ => castable,
    };
    room
}

/// The best cards that fit, and last a basic land.
fn candidates(pass: &Pass<'_>, gap: &Gap, room: &Room) -> Vec<CardKey> {
    let (rules, catalog) = (pass.rules, &pass.rules.catalog);
    let fits = |card: &CardKey| {
        let (known, total) = (
            &catalog[*card],
            room.copies.get(card).copied().unwrap_or(0) + gap.row.entry.count,
        );
        let by_lists = pass
            .lists()
            .filter_map(|list| list.limit(Some(*card), &known.card.name, catalog))
            .map(|(_, limit)| limit);
        known.is_coded()
            && by_lists
                .chain(most_copies(
                    &known.card.name,
                    Some(&known.card),
                    pass.usual_copies(),
                ))
                .all(|limit| total <= limit)
    };
    let mut cards: Vec<CardKey> = rules
        .kept_stand_ins
        .correction(&gap.name)
        .and_then(|name| catalog.find(name))
        .filter(fits)
        .into_iter()
        .collect();
    if let Some(ranking) = &gap.ranking {
        let in_colors = rules
            .rankings
            .ranked(ranking)
            .filter(|(_, identity)| identity.is_within(room.colors))
            .map(|(card, _)| card);
        let best: Vec<CardKey> = in_colors
            .filter(|card| !cards.contains(card) && fits(card))
            .take(MOST_ALTERNATIVES)
            .collect();
        cards.extend(best);
    }
    let basics = Color::ALL
        .into_iter()
        .filter(|&color| room.colors.len() == 0 || room.colors.iter().any(|own| own == color))
        .filter_map(|color| catalog.find(color.basic_land()));
    cards.extend(
        basics
            .filter(fits)
            .max_by_key(|card| room.copies.get(card))
            .filter(|card| !cards.contains(card)),
    );
    cards
}

/// Why a card is offered for a missing one.
pub fn reason(rules: &Rules, missing: &str, card: CardKey) -> String {
    let comparison = rules
        .ranking(missing)
        .and_then(|ranking| rules.rankings.comparison(&ranking, card));
    let is_kept = rules
        .kept_stand_ins
        .correction(missing)
        .and_then(|name| rules.catalog.find(name))
        == Some(card);
    match comparison {
        Some(comparison) if is_kept => format!("you kept this choice; {comparison}"),
        Some(comparison) => comparison,
        None => "your choice".to_owned(),
    }
}

fn fix(pass: &Pass<'_>, gap: &Gap, card: CardKey, others: &[CardKey]) -> Fix {
    let catalog = &pass.rules.catalog;
    let name = &catalog[card].card.name;
    let entry = naming::entry_for(card, &gap.row.entry, pass.deck, catalog);
    let texts = [
        pass.deck.row_text(&gap.row),
        pass.deck.row_text(&Row {
            entry: entry.clone(),
            ..gap.row
        }),
    ];
    let reason = format!(
        "The game {} {}. {name} stands in: {}.",
        if gap.is_uncoded {
            "has not coded"
        } else {
            "lacks"
        },
        gap.name,
        reason(pass.rules, &gap.name, card)
    );
    let alternative = |&card: &CardKey| Alternative {
        name: catalog[card].card.name.clone(),
        id: catalog[card]
            .identity(Numbering::Manalink, None)
            .map(|identity| identity.id),
    };
    Fix {
        confidence: Confidence::Guess,
        card: Some(name.clone()),
        alternatives: others.iter().map(alternative).collect(),
        place: Some(gap.row.id.0),
        ..Fix::new(
            FixKind::StandIn,
            pass.decisions
                .key_of_card(&subject(gap.row.id), card, catalog),
            gap.row.entry.line,
            texts,
            reason,
        )
        .making(Edit::Replace(gap.row.id, Box::new(entry), card))
    }
}
