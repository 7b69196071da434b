//! Finds a deck's format of play, and the rules of it that the deck breaks.

use std::ops::Range;

use super::highlander::{self, Held};
use super::{AUTO, PlayFormat, SUBJECT, USUAL, companion};
use crate::card::Card;
use crate::catalog::{Catalog, Detail};
use crate::deck::{Deck, Entry, Zone};
use crate::review::{Decisions, Pass, Rules, Violation, ViolationKind, editing};
use crate::text::lines::{Line, lines};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Severity, pattern};

/// No deck is this large, so a list that is must be a cube or a collection.
const COLLECTION: usize = 150;

fn cards_in<'a>(entries: impl Iterator<Item = &'a Entry>, zone: impl Fn(Zone) -> bool) -> usize {
    entries
        .filter(|entry| zone(entry.zone))
        .map(|entry| entry.count as usize)
        .sum()
}

/// The user's choice for this deck, or else for all.
fn chosen<'a>(rules: &'a Rules, decisions: &'a Decisions) -> Option<&'a str> {
    let name = decisions
        .choice(SUBJECT)
        .or(rules.options.format.as_deref());
    name.filter(|name| !name.eq_ignore_ascii_case(USUAL))
}

/// None leaves only the usual checks.
pub fn format_of(deck: &Deck, rules: &Rules, decisions: &Decisions) -> Option<PlayFormat> {
    let names_a_commander = || {
        deck.entries
            .iter()
            .any(|entry| entry.zone == Zone::Commander || highlander::is_marker(&entry.name))
            || editing::has_a_commander(decisions)
            || (!deck.comments.is_empty() && !lines_under_commander_comment(deck.text()).is_empty())
    };
    PlayFormat::named(match chosen(rules, decisions) {
        Some(name) if name.eq_ignore_ascii_case(AUTO) => guess(deck, &rules.catalog)?,
        Some(name) => name,
        None if !names_a_commander() => return None,
        None => guess(deck, &rules.catalog)
            .filter(|name| *name == "oathbreaker")
            .unwrap_or("commander"),
    })
}

fn guess(deck: &Deck, catalog: &Catalog) -> Option<&'static str> {
    let size = cards_in(deck.entries.iter(), Zone::is_played);
    let side = cards_in(deck.entries.iter(), |zone| zone == Zone::Side);
    let leaders = || {
        deck.entries
            .iter()
            .filter(|entry| entry.zone == Zone::Commander)
    };
    let is_spell = |entry: &Entry| {
        catalog
            .find_or_front(&entry.name)
            .is_some_and(|card| catalog[card].card.front().is_spell())
    };
    let is_singleton = deck.entries.len() * 3 > size * 2;
    match (leaders().count(), size) {
        _ if deck
            .entries
            .iter()
            .any(|entry| highlander::is_marker(&entry.name)) =>
        {
            Some("commander")
        }
        _ if deck.format.dialect().is_loaded_by_the_game => None,
        (_, COLLECTION..) => Some("none"),
        (2.., ..80) if leaders().any(is_spell) => Some("oathbreaker"),
        (1.., ..80) => Some("standardbrawl"),
        (1.., _) => Some("commander"),
        // Several programs keep a commander in the sideboard, and some lists do not mark it at all.
        (0, 95..=101) if is_singleton && side <= 2 => Some("commander"),
        (0, 90..) if is_singleton => Some("none"),
        (0, 50..) => Some("constructed"),
        (0, 35..) => Some("limited"),
        (0, _) => Some("none"),
    }
}

/// The deck's lines with its commanders in their zone, wherever the file keeps them.
pub fn held(pass: &Pass<'_>) -> Vec<Held> {
    let lines = pass
        .copy
        .lines
        .iter()
        .map(|line| (line.row.entry.clone(), line.card));
    with_leaders(
        lines.collect(),
        pass.deck,
        pass.review.format,
        &pass.rules.catalog,
    )
}

pub fn with_leaders(
    mut lines: Vec<Held>,
    deck: &Deck,
    format: Option<PlayFormat>,
    catalog: &Catalog,
) -> Vec<Held> {
    highlander::unfold(&mut lines, catalog);
    if let Some(format) = format.filter(|format| format.rules.has_leaders()) {
        let most = if format.rules.signature.is_some() {
            4
        } else {
            2
        };
        set_companion_apart(&mut lines);
        let under_comment = lines_under_commander_comment(deck.text());
        let companions: Vec<String> = lines
            .iter()
            .filter(|(entry, _)| entry.zone == Zone::Companion)
            .map(|(entry, _)| entry.name.clone())
            .collect();
        let is_in_sideboard =
            |entry: &Entry| entry.zone == Zone::Side && !companions.contains(&entry.name);
        let is_under_comment = |entry: &Entry| under_comment.contains(&entry.line);
        for is_leader in [
            &is_under_comment as &dyn Fn(&Entry) -> bool,
            &is_in_sideboard,
        ] {
            let entries = || lines.iter().map(|(entry, _)| entry);
            if entries().all(|entry| entry.zone != Zone::Commander)
                && cards_in(entries().filter(|entry| is_leader(entry)), |_| true) <= most
            {
                for (entry, _) in lines.iter_mut().filter(|(entry, _)| is_leader(entry)) {
                    entry.zone = Zone::Commander;
                }
            }
        }
    }
    lines
}

/// Where a sideboard holds only commanders, a companion among them is none, unless there is no other.
fn set_companion_apart(lines: &mut [Held]) {
    let in_zones = |zones: &[Zone]| {
        cards_in(lines.iter().map(|(entry, _)| entry), |zone| {
            zones.contains(&zone)
        })
    };
    if in_zones(&[Zone::Companion]) == 0
        && in_zones(&[Zone::Side]) <= 3
        && in_zones(&[Zone::Side, Zone::Commander]) > 1
    {
        let mut entries = lines.iter_mut().map(|(entry, _)| entry);
        if let Some(entry) =
            entries.rfind(|entry| entry.zone == Zone::Side && companion::is_one(&entry.name))
        {
            entry.zone = Zone::Companion;
        }
    }
}

/// The numbers of the lines between `// Commander` and the next comment or gap. Programs read them into the main deck.
fn lines_under_commander_comment(text: &str) -> Range<usize> {
    let is_heading = |line: &Line<'_>| {
        pattern!(r"(?i-u)^(?://|#)\s*commanders?[\s:()0-9]*$").is_match(line.trimmed())
    };
    let mut rest = lines(text).skip_while(|line| !is_heading(line));
    let first = rest.next().map_or(0, |heading| heading.number + 1);
    let cards = rest.take_while(|line| !line.is_blank() && !line.trimmed().starts_with(['/', '#']));
    first..first + cards.count()
}

/// Gives one or two cards under `// Commander` their zone, which a conversion would otherwise lose with the comment.
/// Among other comments it is one category of the main deck, as the programs that write such lists mean it.
pub fn lead_by_comment(deck: &Deck, lines: &mut [Held]) {
    if deck.comments.len() > 1 {
        return;
    }
    let under = lines_under_commander_comment(deck.text());
    let is_leader = |entry: &Entry| entry.zone == Zone::Main && under.contains(&entry.line);
    if cards_in(
        lines
            .iter()
            .map(|(entry, _)| entry)
            .filter(|entry| is_leader(entry)),
        |_| true,
    ) <= 2
    {
        for (entry, _) in lines.iter_mut().filter(|(entry, _)| is_leader(entry)) {
            entry.zone = Zone::Commander;
        }
    }
}

/// All except the limits on copies, which are checked with those of the lists.
pub fn check(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let (name, entries) = (format.name, || lines.iter().map(|(entry, _)| entry));
    let size = cards_in(entries(), Zone::is_played);
    let copies_in = |zone: Zone, name: &str| {
        cards_in(entries().filter(|entry| entry.name == name), |own| {
            own == zone
        })
    };
    let companion = entries().find(|entry| entry.zone == Zone::Companion);
    // A companion is one card of the sideboard, whether or not it is listed there too. It needs none in Commander.
    let side = match (
        companion.map(|entry| copies_in(Zone::Side, &entry.name)),
        format.rules.sideboard,
    ) {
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
                format!(
                    "The deck has {}; {name} takes exactly {most}.",
                    counted(size, "card")
                ),
            )
            .counting(size, most),
        );
    }
    if let Some(most) = format.rules.sideboard.filter(|&most| side > most) {
        violations.push(
            Violation::new(
                ViolationKind::SideboardSize,
                format!(
                    "The sideboard has {}; the most in {name} is {most}.",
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
        pass.review
            .notes
            .push(warning.with_hint("join an MTGJSON or Scryfall file"));
    }
    // What cannot be checked is a fault of the run only where it was asked for.
    if chosen(pass.rules, pass.decisions).is_none() {
        for note in &mut pass.review.notes[notes..] {
            note.severity = Severity::Note;
        }
    }
}

pub fn check_companion(pass: &mut Pass<'_>, lines: &[Held]) {
    let least = match pass.review.format {
        Some(format) if format.rules.least == 0 => return,
        Some(format) => format.rules.least,
        None => pass.rules.options.min_size as usize,
    };
    pass.review
        .violations
        .extend(companion::faults(lines, least, &pass.rules.catalog));
}

fn check_leaders(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let catalog = &pass.rules.catalog;
    let card_of = |(_, card): &Held| {
        card.map(|card| &catalog[card])
            .filter(|known| known.detail > Detail::NameOnly)
            .map(|known| &known.card)
    };
    let zone = lines
        .iter()
        .filter(|(entry, _)| entry.zone == Zone::Commander);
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
        pass.review
            .violations
            .push(Violation::new(ViolationKind::Commander, message));
    }
    let pool = pass
        .rules
        .pool_of(format)
        .filter(|_| format.rules.restricted_cannot_lead);
    for (entry, card) in lines
        .iter()
        .filter(|(entry, _)| entry.zone == Zone::Commander)
    {
        if card.is_some_and(|card| !format.rules.has_rarity_to_lead(&catalog[card])) {
            let message = format!(
                "{} was never an uncommon, so it cannot be the commander.",
                entry.name
            );
            pass.review
                .violations
                .push(Violation::new(ViolationKind::Commander, message).of(entry));
        }
        if let Some((ViolationKind::Restricted, _)) =
            pool.and_then(|pool| pool.limit(*card, &entry.name, catalog))
        {
            let message = format!(
                "{} is banned as a commander in {}.",
                entry.name, format.name
            );
            pass.review
                .violations
                .push(Violation::new(ViolationKind::Commander, message).of(entry));
        }
    }
    let judged = lines.iter().filter(|(entry, _)| entry.zone.is_judged());
    let cards: Vec<(&Entry, &Card)> = judged
        .filter_map(|line| Some((&line.0, card_of(line)?)))
        .collect();
    pass.review
        .violations
        .extend(format.rules.foreign_cards(&leaders, &cards));
}
