//! This module finds the rules of its format of play that a deck breaks.

use super::highlander::Held;
use super::lineup::chosen;
use super::{PlayFormat, companion};
use crate::card::Card;
use crate::catalog::Detail;
use crate::deck::{Entry, Zone};
use crate::review::deck::{Pass, Violation, ViolationKind};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Severity, fold};

fn cards_in<'a>(entries: impl Iterator<Item = &'a Entry>, zone: impl Fn(Zone) -> bool) -> usize {
    entries.filter(|entry| zone(entry.zone)).map(|entry| entry.count as usize).sum()
}

/// Returns the deck's lines with its commanders in their zone, wherever the file keeps them.
pub fn held(pass: &Pass<'_>) -> Vec<Held> {
    let lines = pass.copy.lines.iter().map(|line| (line.row.entry.clone(), line.card));
    pass.review.lineup.applied_to(lines.collect(), &pass.rules.catalog)
}

/// Checks all of the format's rules except the limits on copies, which are checked with the lists' limits.
pub fn check(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let name = format.name;
    let entries = || lines.iter().map(|(entry, _)| entry);
    let size = cards_in(entries(), Zone::is_played);
    pass.review.judged_size = size;
    let copies_in = |zone: Zone, name: &str| {
        cards_in(entries().filter(|entry| entry.name == name), |own| own == zone)
    };
    let companion = entries().find(|entry| entry.zone == Zone::Companion);
    // A companion counts as one sideboard card, listed there or not. In Commander it needs no sideboard.
    let side =
        match (companion.map(|entry| copies_in(Zone::Side, &entry.name)), format.rules.sideboard) {
            (Some(1..), Some(0)) => cards_in(entries(), |zone| zone == Zone::Side) - 1,
            (Some(0), Some(1..)) => cards_in(entries(), |zone| zone == Zone::Side) + 1,
            _ => cards_in(entries(), |zone| zone == Zone::Side),
        };
    let notes = pass.review.notes.len();
    let violations = &mut pass.review.violations;
    if let Some(most) = format.rules.most.filter(|&most| size > most) {
        violations.push(
            Violation::new(
                ViolationKind::TooLarge,
                format!("The deck has {}; {name} takes exactly {most}.", counted(size, "card")),
            )
            .counting(size, most),
        );
    }
    if let Some(most) = format.rules.sideboard.filter(|&most| side > most) {
        violations.push(
            Violation::new(
                ViolationKind::SideboardSize,
                format!(
                    "The sideboard has {}, and may have {most} in {name}.",
                    counted(side, "card")
                ),
            )
            .counting(side, most),
        );
    }
    if format.rules.leader.is_some() {
        check_leaders(pass, format, lines);
    }
    if !format.rules.any_card && pass.rules.pool_of(format).is_none() {
        let warning = Diagnostic::warning(format!(
            "the catalog does not say which cards are legal in {name}, so that is not checked"
        ));
        pass.review.notes.push(warning.with_hint("join an MTGJSON or Scryfall file"));
    }
    // A check that cannot be made is a warning only if the user asked for the format. Otherwise it is a note.
    if chosen(pass.rules, pass.decisions).is_none() {
        for note in &mut pass.review.notes[notes..] {
            note.severity = Severity::Note;
        }
    }
}

pub fn check_companion(pass: &mut Pass<'_>, lines: &[Held]) {
    if let Some(format) = pass.review.format {
        let is_banned = |entry: &&Entry| {
            entry.zone == Zone::Companion
                && format.rules.banned_companions.iter().any(|name| fold(name) == fold(&entry.name))
        };
        let fault = |entry: &Entry| {
            let message = format!(
                "{} is banned as a companion in {}. It may be in the deck.",
                entry.name, format.name
            );
            Violation {
                line: Some(entry.line),
                ..Violation::new(ViolationKind::Companion, message)
            }
        };
        pass.review
            .violations
            .extend(lines.iter().map(|(entry, _)| entry).filter(is_banned).map(fault));
    }
    let least = match pass.review.format {
        Some(format) if format.rules.least == 0 => return,
        Some(format) => format.rules.least,
        None => pass.rules.options.min_size as usize,
    };
    pass.review.violations.extend(companion::faults(lines, least, &pass.rules.catalog));
}

fn check_leaders(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let catalog = &pass.rules.catalog;
    let card_of = |(_, card): &Held| {
        card.map(|card| &catalog[card])
            .filter(|known| known.detail > Detail::NameOnly)
            .map(|known| &known.card)
    };
    let zone = lines.iter().filter(|(entry, _)| entry.zone == Zone::Commander);
    let Some(leaders) = zone
        .flat_map(|line| std::iter::repeat_n(card_of(line), line.0.count.min(9) as usize))
        .collect::<Option<Vec<&Card>>>()
    else {
        pass.review.notes.push(Diagnostic::warning(
            "the catalog lacks the commander's text, so who may lead and the deck's colours are not checked",
        ));
        return;
    };
    if let Some(message) = format.rules.fault_of_leaders(&leaders) {
        pass.review.violations.push(Violation::new(ViolationKind::Commander, message));
    }
    let pool = pass.rules.pool_of(format).filter(|_| format.rules.restricted_cannot_lead);
    for (entry, card) in lines.iter().filter(|(entry, _)| entry.zone == Zone::Commander) {
        if card.is_some_and(|card| !format.rules.has_rarity_to_lead(&catalog[card])) {
            let message =
                format!("{} was never an uncommon, so it cannot be the commander.", entry.name);
            pass.review
                .violations
                .push(Violation::new(ViolationKind::Commander, message).of(entry));
        }
        if let Some((ViolationKind::Restricted, _)) =
            pool.and_then(|pool| pool.limit(*card, &entry.name, catalog))
        {
            let message = format!("{} is banned as a commander in {}.", entry.name, format.name);
            pass.review
                .violations
                .push(Violation::new(ViolationKind::Commander, message).of(entry));
        }
    }
    let judged = lines.iter().filter(|(entry, _)| entry.zone.is_judged());
    let cards: Vec<(&Entry, &Card)> =
        judged.filter_map(|line| Some((&line.0, card_of(line)?))).collect();
    pass.review.violations.extend(format.rules.foreign_cards(&leaders, &cards));
}
