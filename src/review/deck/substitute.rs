//! Trades cards by the substitution lists, in order.

use rustc_hash::FxHashSet;

use super::copy_limit::{copies, most_copies};
use super::fix::Edit;
use super::key::FixKey;
use super::lists::{CardList, Trade};
use super::{Fix, FixKind, Pass, WorkingLine, naming};
use crate::catalog::CardKey;
use crate::deck::{Entry, EntryId, Row, Zone};

pub fn trade(pass: &mut Pass<'_>) {
    let rules = pass.rules;
    for list in rules.lists.iter().filter(|list| list.active && rules.options.substitute) {
        let mut held = Held::of(&pass.copy.lines);
        for trade in &list.trades {
            if !held.has(trade) {
                continue;
            }
            let mut zones: Vec<Zone> = pass
                .copy
                .lines
                .iter()
                .filter(|line| goes_out(line, trade))
                .map(|line| line.row.entry.zone)
                .collect();
            zones.sort();
            zones.dedup();
            let mut left = trade.count;
            for zone in zones.into_iter().filter(|zone| {
                zone.is_judged() && !matches!(zone, Zone::Commander | Zone::Companion)
            }) {
                left -= trade_in_zone(pass, list, trade, zone, left).unwrap_or(0);
            }
            held = Held::of(&pass.copy.lines);
        }
    }
}

/// This indexes a deck's cards, so that the many trades about other cards can be skipped quickly.
struct Held {
    cards: FxHashSet<CardKey>,
    /// These are the folded names of the lines that have no known card.
    unknown: FxHashSet<String>,
}

impl Held {
    fn of(lines: &[WorkingLine]) -> Self {
        Self {
            cards: lines.iter().filter_map(|line| line.card).collect(),
            unknown: lines
                .iter()
                .filter(|line| line.card.is_none())
                .map(|line| crate::text::fold(&line.row.entry.name))
                .collect(),
        }
    }

    fn has(&self, trade: &Trade) -> bool {
        trade.outgoing.map_or_else(
            || self.unknown.contains(&trade.folded_name),
            |card| self.cards.contains(&card),
        )
    }
}

/// A card that the catalog lacks can be traded out by its name, which is how a deck is rid of it.
fn goes_out(line: &WorkingLine, trade: &Trade) -> bool {
    match (line.card, trade.outgoing) {
        (Some(card), outgoing) => Some(card) == outgoing,
        (None, None) => crate::text::fold(&line.row.entry.name) == trade.folded_name,
        (None, Some(_)) => false,
    }
}

/// Returns how many copies were traded.
fn trade_in_zone(
    pass: &mut Pass<'_>,
    list: &CardList,
    trade: &Trade,
    zone: Zone,
    wanted: u32,
) -> Option<u32> {
    let deck = pass.deck;
    let known = &pass.rules.catalog[trade.incoming];
    let identity = match deck.format.dialect().numbering() {
        Some(numbering) => Some(known.identity(numbering, None)?),
        None => None,
    };
    let in_zone = |line: &WorkingLine| line.row.entry.zone == zone;
    let is_incoming = |line: &WorkingLine| line.card == Some(trade.incoming);
    // Copies in another of Manalink's sections are never in play beside these.
    let beside = |line: &&WorkingLine| {
        is_incoming(line)
            && (zone == Zone::Main
                || in_zone(line)
                || !matches!(line.row.entry.zone, Zone::Section(_)))
    };
    let limit = most_copies(&known.card.name, Some(&known.card), pass.usual_copies());
    let room = limit.map_or(u32::MAX, |limit| {
        limit.saturating_sub(copies(
            pass.copy.lines.iter().filter(beside).map(|line| &line.row.entry),
        ))
    });
    let outgoing = |line: &WorkingLine| in_zone(line) && goes_out(line, trade);
    let held =
        copies(pass.copy.lines.iter().filter(|line| outgoing(line)).map(|line| &line.row.entry));
    let count = wanted.min(room).min(held);
    let first = pass.copy.lines.iter().position(outgoing).filter(|_| count > 0)?;

    let place = pass.copy.lines[first].row.place;
    let first = &pass.copy.lines[first].row;
    let number = first.entry.line;
    let outgoing_name = first.entry.name.clone();
    let mut edits = Vec::new();
    let mut after = Vec::new();
    let merged_into = pass
        .copy
        .lines
        .iter()
        .find(|line| in_zone(line) && is_incoming(line))
        .map(|line| line.row.id);
    let touched = || {
        pass.copy.lines.iter().filter(|line| outgoing(line) || (in_zone(line) && is_incoming(line)))
    };
    let mut left = count;
    for line in touched() {
        let mut row = line.row.clone();
        if outgoing(line) {
            let taken = left.min(row.entry.count);
            row.entry.count -= taken;
            left -= taken;
        }
        if merged_into == Some(row.id) {
            row.entry.count = row.entry.count.saturating_add(count);
        }
        let id = row.id;
        let remaining = row.entry.count;
        after.extend(Some(row).filter(|_| remaining > 0));
        if merged_into.is_none() && id == first.id {
            let name = deck.writable(&naming::name_with(known, identity, deck.format));
            let entry = Entry {
                zone,
                count,
                name,
                id: identity.map(|identity| identity.id),
                line: number,
                ..Entry::default()
            };
            after.push(Row { id: EntryId(deck.entries.len()), place, entry: entry.clone() });
            edits.push(Edit::Add {
                entry: Box::new(entry),
                card: Some(trade.incoming),
                after: Some(id),
            });
        }
        edits.push(Edit::Count(id, remaining));
    }
    let after: Vec<String> = after.iter().map(|row| deck.row_text(row)).collect();
    let texts = [pass.text_of(touched()), after.join("\n")];
    let stop = limit
        .filter(|_| count < wanted.min(held))
        .map(|limit| format!(", and stops at {limit} copies"))
        .unwrap_or_default();
    let reason =
        format!("{} trades {count} {outgoing_name} for {}{stop}.", list.name, known.card.name);
    let key = FixKey::trade(zone.key(), &trade.outgoing_name, &known.card.name);
    pass.propose(Fix {
        place: Some(place),
        edits,
        ..Fix::new(FixKind::Substitution, key, number, texts, reason)
    })
    .then_some(count)
}
