//! Proposes a fix for each line that does not name its card rightly, and merges lines that come to agree.

use super::doubt::{self, LineReading};
use super::fix::Edit;
use super::key::{Aspect, Topic};
use super::matching::{Evidence, Match, Matcher};
use super::merging::merge;
use super::stand_in::StandIns;
use super::{Fix, FixKind, Pass, naming};
use crate::catalog::{CardKey, Catalog, Identity};
use crate::deck::{Deck, Entry, EntryId, Row};
use crate::review::proposals::{Alternative, Confidence};

pub fn correct(pass: &mut Pass<'_>) {
    let deck = pass.deck;
    let catalog = &*pass.rules.catalog;
    let numbering = deck.format.dialect().numbering();
    let must_have = deck.format.dialect().labelled_ids();
    let matcher = Matcher { catalog, spelling: &pass.rules.spelling, must_have };
    let standing: Vec<Option<CardKey>> =
        deck.entries.iter().map(|entry| as_it_stands(entry, deck, catalog)).collect();
    let read = |(entry, standing): (&Entry, &Option<CardKey>)| match standing {
        Some(_) => LineReading::Exact,
        None if !deck.format.dialect().has_names() => LineReading::Unknown,
        None => matcher
            .find(&entry.name, numbering.zip(entry.id))
            .map_or(LineReading::Unknown, LineReading::Found),
    };
    let mut readings: Vec<LineReading> = deck.entries.iter().zip(&standing).map(read).collect();
    doubt::weigh(deck, pass.rules, &mut readings);

    let mut fixed = Vec::new();
    for (at, (entry, reading)) in deck.entries.iter().zip(readings).enumerate() {
        pass.copy.lines[at].card = standing[at];
        let chosen = if pass.decisions.choices.is_empty() {
            None
        } else {
            let name = pass.decisions.choice(&Topic::Line(EntryId(at), Aspect::Card));
            name.and_then(|name| catalog.find(name)).filter(|&card| matcher.can_hold(card))
        };
        let found = match (chosen, reading) {
            (Some(card), _) => Some(Match {
                card,
                confidence: Confidence::Sure,
                evidence: Evidence::Chosen,
                alternatives: Vec::new(),
                doubt: String::new(),
            }),
            (None, LineReading::Found(found)) => {
                Some(found).filter(|found| !gives_way_to_a_stand_in(pass, EntryId(at), found))
            }
            (None, LineReading::Exact | LineReading::Unknown) => None,
        };
        pass.review.cards.push(found.as_ref().map(|found| found.card).or(standing[at]));
        let Some(found) = found else { continue };
        let new = naming_card(entry, &found, deck, catalog);
        let keeps_its_id = new.id == entry.id;
        if new == *entry {
            pass.copy.lines[at].card = Some(found.card);
        } else if pass.propose(fix(pass, &pass.copy.lines[at].row, new, &found)) {
            fixed.push((EntryId(at), pass.review.fixes.len() - 1));
        } else if keeps_its_id && is_only_misspelt(entry, &found, deck, catalog) {
            pass.copy.lines[at].card = Some(found.card);
        }
    }
    if !fixed.is_empty() {
        merge(pass, &fixed);
    }
}

/// Says whether to drop a guessed name in favour of a stand-in, since a guess at a real card's name gives a wrong card.
/// A guess that the user has accepted is kept.
fn gives_way_to_a_stand_in(pass: &Pass<'_>, id: EntryId, found: &Match) -> bool {
    if found.confidence > Confidence::Guess
        || pass.decisions.accepted(&Topic::Line(id, Aspect::Card)).is_some()
    {
        return false;
    }
    let is_offered = || {
        pass.rules.options.stand_ins != StandIns::Off
            && pass.rules.has_stand_ins_for(&pass.deck.entries[id.0].name)
    };
    pass.decisions.accepted(&Topic::Line(id, Aspect::StandIn)).is_some() || is_offered()
}

fn card_with_its_id<'a>(
    entry: &Entry,
    deck: &Deck,
    catalog: &'a Catalog,
) -> Option<(CardKey, &'a Identity)> {
    catalog.with_id(deck.format.dialect().numbering()?, entry.id?)
}

/// Says whether the right card is played even if the line stays as it is.
fn is_only_misspelt(entry: &Entry, found: &Match, deck: &Deck, catalog: &Catalog) -> bool {
    let by_id = card_with_its_id(entry, deck, catalog);
    found.evidence != Evidence::Chosen
        && found.confidence > Confidence::Guess
        && (found.evidence == Evidence::Name || by_id.is_some_and(|(card, _)| card == found.card))
}

/// Returns the line's card if the line needs no fix.
fn as_it_stands(entry: &Entry, deck: &Deck, catalog: &Catalog) -> Option<CardKey> {
    let by_id = card_with_its_id(entry, deck, catalog);
    if !deck.format.dialect().has_names() {
        return by_id.map(|(card, _)| card);
    }
    if let Some(numbering) = deck.format.dialect().labelled_ids() {
        let (card, identity) = by_id?;
        let written = entry.name.trim_end_matches(['*', ' ']);
        let spelling = catalog[card].spelling(identity);
        let has_coded_twin = identity.uncoded
            && catalog[card].identity(numbering, None).is_some_and(|best| !best.uncoded);
        return ((written == spelling || written == deck.writable(spelling)) && !has_coded_twin)
            .then_some(card);
    }
    let card = catalog.find_or_front(&entry.name)?;
    (naming::is_accepted(&entry.name, &catalog[card], deck.format)
        && by_id.is_none_or(|(other, _)| other == card))
    .then_some(card)
}

/// Returns a copy of the entry with the id and name of the card that was found.
fn naming_card(entry: &Entry, found: &Match, deck: &Deck, catalog: &Catalog) -> Entry {
    let known = &catalog[found.card];
    let numbering = deck.format.dialect().numbering();
    let by_id = card_with_its_id(entry, deck, catalog);
    let own = by_id
        .filter(|(card, identity)| *card == found.card && !identity.uncoded)
        .map(|(_, identity)| identity);
    // A catalog lacks many of MTGO's printings, so an id that it does not know is no evidence against the line.
    let keeps_unknown_id = deck.format.dialect().trusts_unknown_ids()
        && by_id.is_none()
        && found.evidence != Evidence::Chosen;
    let identity = own.or_else(|| known.identity(numbering.filter(|_| !keeps_unknown_id)?, None));
    let name = naming::name_with(known, identity, deck.format);
    let same_except_for_a_star = deck.format.dialect().labelled_ids().is_some()
        && entry.name.trim_end_matches(['*', ' ']) == name
        && identity.map(|identity| identity.id) == entry.id;
    Entry {
        id: identity.map(|identity| identity.id).or(entry.id),
        name: if same_except_for_a_star { entry.name.clone() } else { deck.writable(&name) },
        // When the user chooses a card, the line keeps its set and number only if that card has such a printing.
        printing: entry.printing.clone().filter(|printing| {
            found.evidence != Evidence::Chosen
                || known.editions.iter().any(|own| own.printing.answers(printing))
        }),
        ..entry.clone()
    }
}

fn fix(pass: &Pass<'_>, old: &Row, entry: Entry, found: &Match) -> Fix {
    let deck = pass.deck;
    let catalog = &*pass.rules.catalog;
    let new = Row { entry, ..*old };
    let numbering = deck.format.dialect().numbering();
    let name = &new.entry.name;
    let mut reason = vec![found.evidence.sentence(&old.entry.name, name), found.doubt.clone()];
    if let (Some(numbering), Some(old_id), Some(new_id)) = (numbering, old.entry.id, new.entry.id) {
        let moved =
            if reason[0].is_empty() { format!("{name} has id {new_id}. ") } else { String::new() };
        reason.push(match catalog.with_id(numbering, old_id) {
            None if old_id == new_id && found.evidence == Evidence::Chosen => {
                format!("The catalog has no id for it, so MTGO will still read {old_id}.")
            }
            _ if old_id == new_id => String::new(),
            Some((card, _)) if card == found.card => {
                format!("Id {old_id} is the copy of {name} that the game cannot play; {new_id} is the one it can.")
            }
            Some((card, identity)) => format!(
                "{moved}Id {old_id} is {}.",
                catalog[card].spelling(identity)
            ),
            None => format!("{moved}Id {old_id} is no card."),
        });
    }
    reason.retain(|sentence| !sentence.is_empty());
    let alternative = |&card: &CardKey| Alternative::of(&catalog[card], numbering);
    let texts = [old, &new].map(|row| deck.row_text(row));
    Fix {
        confidence: found.confidence,
        alternatives: found.alternatives.iter().map(alternative).collect(),
        place: Some(old.place),
        edits: vec![Edit::Replace(old.id, Box::new(new.entry.clone()), found.card)],
        ..Fix::new(
            FixKind::Card,
            pass.decisions.key_of_card(&Topic::Line(old.id, Aspect::Card), found.card, catalog),
            old.entry.line,
            texts,
            reason.join(" "),
        )
    }
}
