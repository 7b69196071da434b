//! Trades cards by the substitution lists, in order.

use super::copy_limit::{copies, most_copies};
use super::lists::{CardList, Trade};
use super::{Fix, FixKind, Line, Pass, naming};
use crate::deck::Row;
use crate::deck::{Entry, Zone};

pub fn trade(pass: &mut Pass<'_>) {
    let rules = pass.rules;
    for list in rules
        .lists
        .iter()
        .filter(|list| list.active && rules.options.substitute)
    {
        for trade in &list.trades {
            let mut zones: Vec<Zone> = pass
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
        }
    }
}

/// A card that the catalog lacks can be traded out by its name, which is how a deck is rid of it.
fn goes_out(line: &Line, trade: &Trade) -> bool {
    match (line.card, trade.outgoing) {
        (Some(card), outgoing) => Some(card) == outgoing,
        (None, None) => {
            crate::text::fold(&line.row.entry.name) == crate::text::fold(&trade.outgoing_name)
        }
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
    let (deck, known) = (pass.deck, &pass.rules.catalog[trade.incoming]);
    let identity = match deck.format.dialect().numbering() {
        Some(numbering) => Some(known.identity(numbering, None)?),
        None => None,
    };
    let in_zone = |line: &Line| line.row.entry.zone == zone;
    let is_incoming = |line: &Line| line.card == Some(trade.incoming);
    // Copies in another of Manalink's sections are never in play beside these.
    let beside = |line: &&Line| {
        is_incoming(line)
            && (zone == Zone::Main
                || in_zone(line)
                || !matches!(line.row.entry.zone, Zone::Section(_)))
    };
    let limit = most_copies(&known.card.name, Some(&known.card));
    let room = limit.map_or(u32::MAX, |limit| {
        limit.saturating_sub(copies(
            pass.lines.iter().filter(beside).map(|line| &line.row.entry),
        ))
    });
    let outgoing = |line: &Line| in_zone(line) && goes_out(line, trade);
    let held = copies(
        pass.lines
            .iter()
            .filter(|line| outgoing(line))
            .map(|line| &line.row.entry),
    );
    let count = wanted.min(room).min(held);
    let first = pass.lines.iter().position(outgoing).filter(|_| count > 0)?;

    let (mut lines, mut left) = (pass.lines.clone(), count);
    for line in lines.iter_mut().filter(|line| outgoing(line)) {
        let taken = left.min(line.row.entry.count);
        (line.row.entry.count, left) = (line.row.entry.count - taken, left - taken);
    }
    let Row {
        place,
        entry:
            Entry {
                line: number,
                name: outgoing_name,
                ..
            },
        ..
    } = lines[first].row.clone();
    match lines
        .iter_mut()
        .find(|line| in_zone(line) && is_incoming(line))
    {
        Some(line) => line.row.entry.count = line.row.entry.count.saturating_add(count),
        None => {
            let name: String = naming::name_with(known, identity, deck.format);
            let entry = Entry {
                zone,
                count,
                name: deck.writable(&name),
                id: identity.map(|identity| identity.id),
                line: number,
                ..Entry::default()
            };
            lines.insert(
                first + 1,
                Line {
                    row: Row {
                        place,
                        origin: None,
                        entry,
                    },
                    card: Some(trade.incoming),
                },
            );
        }
    }
    lines.retain(|line| line.row.entry.count > 0 || !outgoing(line));

    let texts = [&pass.lines, &lines].map(|lines| {
        pass.text_of(
            lines
                .iter()
                .filter(|line| outgoing(line) || (in_zone(line) && is_incoming(line))),
        )
    });
    let stop = limit
        .filter(|_| count < wanted.min(held))
        .map(|limit| format!(", and stops at {limit} copies"))
        .unwrap_or_default();
    let reason = format!(
        "{} trades {count} {outgoing_name} for {}{stop}.",
        list.name, known.card.name
    );
    let key = super::fix::trade_key(zone.key(), &trade.outgoing_name, &known.card.name);
    pass.propose(Fix {
        entry: Some(place),
        ..Fix::new(FixKind::Substitution, key, number, texts, reason)
    })
    .then(|| {
        pass.lines = lines;
        count
    })
}
