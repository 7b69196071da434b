//! Finds a deck's format of play, and the rules of it that the deck breaks.

use std::ops::Range;

use super::highlander::{self, Held};
use super::{AUTO, PlayFormat, SUBJECT};
use crate::card::Card;
use crate::card::identity::ColorSet;
use crate::catalog::{Catalog, Detail};
use crate::deck::{Deck, Entry, Zone};
use crate::review::{Decisions, Pass, Rules, Violation, ViolationKind};
use crate::text::lines::{Line, lines};
use crate::text::wording::counted;
use crate::text::{Diagnostic, pattern};

/// No deck is this large, so a list that is must be a cube or a collection.
const COLLECTION: usize = 150;

fn cards_in<'a>(entries: impl Iterator<Item = &'a Entry>, zone: impl Fn(Zone) -> bool) -> usize {
    entries
        .filter(|entry| zone(entry.zone))
        .map(|entry| entry.count as usize)
        .sum()
}

/// The user's choice for this deck, or else for all. None leaves only the usual checks.
pub fn format_of(deck: &Deck, rules: &Rules, decisions: &Decisions) -> Option<PlayFormat> {
    let name: &str = decisions
        .choice(SUBJECT)
        .or(rules.options.format.as_deref())?;
    PlayFormat::named(if name.eq_ignore_ascii_case(AUTO) {
        guess(deck, &rules.catalog)?
    } else {
        name
    })
}

fn guess(deck: &Deck, catalog: &Catalog) -> Option<&'static str> {
    let size: usize = cards_in(deck.entries.iter(), Zone::is_played);
    let side: usize = cards_in(deck.entries.iter(), |zone| zone == Zone::Side);
    let leaders = || {
        deck.entries
            .iter()
            .filter(|entry| entry.zone == Zone::Commander)
    };
    let is_spell = |entry: &Entry| -> bool {
        catalog
            .find_or_front(&entry.name)
            .is_some_and(|card| catalog[card].card.front().is_spell())
    };
    let is_singleton: bool = deck.entries.len() * 3 > size * 2;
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
    let catalog: &Catalog = &pass.rules.catalog;
    let mut lines: Vec<Held> = pass
        .copy
        .lines
        .iter()
        .map(|line| (line.row.entry.clone(), line.card))
        .collect();
    highlander::unfold(&mut lines, catalog);

    if let Some(format) = pass
        .review
        .format
        .filter(|format| format.rules.leader.is_some())
    {
        let most: usize = if format.rules.signature.is_some() {
            4
        } else {
            2
        };
        let under_comment: Range<usize> = lines_under_commander_comment(pass.deck.text());
        let is_in_sideboard = |entry: &Entry| -> bool { entry.zone == Zone::Side };
        let is_under_comment = |entry: &Entry| -> bool { under_comment.contains(&entry.line) };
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

/// The numbers of the lines between `// Commander` and the next comment or gap. Programs read them into the main deck.
fn lines_under_commander_comment(text: &str) -> Range<usize> {
    let is_heading = |line: &Line<'_>| -> bool {
        pattern!(r"(?i-u)^(?://|#)\s*commanders?[\s:()0-9]*$").is_match(line.trimmed())
    };
    let mut rest = lines(text).skip_while(|line| !is_heading(line));
    let first: usize = rest.next().map_or(0, |heading| heading.number + 1);
    let cards = rest.take_while(|line| !line.is_blank() && !line.trimmed().starts_with(['/', '#']));
    first..first + cards.count()
}

/// All except the limits on copies, which are checked with those of the lists.
pub fn check(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let (name, entries) = (format.name, || lines.iter().map(|(entry, _)| entry));
    let size: usize = cards_in(entries(), Zone::is_played);
    let is_companion = |entry: &Entry| -> bool {
        entries().any(|other| other.zone == Zone::Companion && other.name == entry.name)
    };
    // Where there is no sideboard, programs still list the companion in it.
    let side: usize = cards_in(
        entries().filter(|entry| format.rules.sideboard != Some(0) || !is_companion(entry)),
        |zone| zone == Zone::Side,
    );
    let violations: &mut Vec<Violation> = &mut pass.review.violations;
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
        let warning: Diagnostic = Diagnostic::warning(format!(
            "the catalog does not say which cards are legal in {name}, so that is not checked"
        ));
        pass.review
            .notes
            .push(warning.with_hint("join an MTGJSON or Scryfall file"));
    }
}

fn check_leaders(pass: &mut Pass<'_>, format: PlayFormat, lines: &[Held]) {
    let catalog: &Catalog = &pass.rules.catalog;
    let card_of = |(_, card): &Held| -> Option<&Card> {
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
    // A signature spell adds no colours to its commander's.
    let Some(allowed) = leaders
        .iter()
        .filter(|card| !format.rules.is_signature(card))
        .map(|card| card.color_identity())
        .reduce(ColorSet::with)
    else {
        return;
    };
    for line in lines.iter().filter(|(entry, _)| entry.zone.is_judged()) {
        let Some(card) = card_of(line).filter(|card| !card.color_identity().is_within(allowed))
        else {
            continue;
        };
        let foreign: Vec<String> = card
            .color_identity()
            .iter()
            .filter(|color| !allowed.iter().any(|own| own == *color))
            .map(|color| color.word().to_lowercase())
            .collect();
        let message: String = format!(
            "{} has {} in its colour identity, and the commander has not.",
            card.name,
            foreign.join(" and ")
        );
        pass.review.violations.push(
            Violation::new(ViolationKind::ColorIdentity, message)
                .of(&line.0)
                .counting(line.0.count as usize, 0),
        );
    }
}
