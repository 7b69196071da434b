//! This module decides what becomes of a second card with a name that the catalog already has.

use super::{Detail, Known, Namesake};
use crate::card::{Card, Numbering};

/// Real files have a few dozen tokens of one name. These limits bound the work on any other file.
const MOST_NAMESAKES: usize = 200;
const MOST_PRINTINGS: usize = 500;
const MOST_EDITIONS: usize = 3000;
const MOST_OTHER_NAMES: usize = 60;

/// Says whether two printings are of one card. A face that has not been read yet matches any other.
pub fn is_same_card(first: &Card, second: &Card) -> bool {
    let one = first.front();
    let other = second.front();
    one.type_line.is_empty()
        || other.type_line.is_empty()
        || (&one.type_line, &one.rules, &one.size, &one.cost, one.colors)
            == (&other.type_line, &other.rules, &other.size, &other.cost, other.colors)
}

/// Works like [`is_same_card`], but the backs must agree too, since tokens with one front can have many backs.
pub fn is_same_on_both_sides(first: &Card, second: &Card) -> bool {
    is_same_card(first, second)
        && first.faces.last().map(|face| &face.name) == second.faces.last().map(|face| &face.name)
}

/// Notes a card that must be asked for by its printing.
pub fn add_namesake(namesakes: &mut Vec<Namesake>, new: &Known) {
    let Some(printing) = &new.printing else {
        return;
    };

    let same = namesakes.iter().position(|have| is_same_on_both_sides(&have.card, &new.card));
    match same.map(|at| &mut namesakes[at]) {
        Some(have) => {
            if texts(&new.card) > texts(&have.card) {
                have.card = new.card.clone();
            }
            if have.printings.len() < MOST_PRINTINGS && !have.printings.contains(printing) {
                have.printings.push(printing.clone());
            }
        }
        None => {
            if namesakes.len() < MOST_NAMESAKES {
                namesakes
                    .push(Namesake { card: new.card.clone(), printings: vec![printing.clone()] });
            }
        }
    }
}

fn texts(card: &Card) -> usize {
    card.faces.iter().filter(|face| !face.rules.is_empty() || face.size.is_some()).count()
}

/// `same_source` says whether both come from one file, in which another text means another card.
pub fn merge(have: &mut Known, mut new: Known, same_source: bool) {
    let is_a_designers =
        have.detail == Detail::Full && have.printing.is_none() && have.legalities.is_empty();
    if is_a_designers
        && !same_source
        && new.printing.is_some()
        && !is_same_card(&have.card, &new.card)
    {
        return;
    }
    for name in std::mem::take(&mut new.other_names) {
        if have.other_names.len() < MOST_OTHER_NAMES && !have.other_names.contains(&name) {
            have.other_names.push(name);
        }
    }
    have.namesakes
        .extend(new.namesakes.drain(..).take(MOST_NAMESAKES.saturating_sub(have.namesakes.len())));
    for edition in new.editions.drain(..) {
        match have.editions.iter().position(|own| own.printing == edition.printing) {
            Some(at) if have.editions[at].scans.is_empty() => have.editions[at] = edition,
            None if have.editions.len() < MOST_EDITIONS => have.editions.push(edition),
            _ => {}
        }
    }
    let is_variant = same_source
        && new.detail == have.detail
        && new.printing.is_some()
        && !is_same_card(&have.card, &new.card);
    if is_variant && new.is_played && !have.is_played {
        std::mem::swap(&mut have.card, &mut new.card);
        std::mem::swap(&mut have.printing, &mut new.printing);
        std::mem::swap(&mut have.facts, &mut new.facts);
    }
    have.is_played |= new.is_played;
    if is_variant || matches!(new.detail, Detail::Token | Detail::Reversible) {
        add_namesake(&mut have.namesakes, &new);
    }
    let are_both_tokens = have.detail == Detail::Token && new.detail == Detail::Token;
    if is_variant || (are_both_tokens && have.card.faces.len() < new.card.faces.len()) {
        return;
    }
    if new.detail != Detail::Token && have.detail == Detail::Token && new.detail > Detail::Token {
        have.printing = None;
    }
    if new.detail != Detail::Token || have.detail <= Detail::Token {
        have.printing = have.printing.take().or(new.printing.clone());
    }

    let lacks_their_tags =
        have.facts.oracle_id == new.facts.oracle_id && !new.facts.tags.is_empty();
    let has_no_facts =
        (have.facts.oracle_id.is_empty() || lacks_their_tags) && new.detail != Detail::Token;
    if !new.facts.oracle_id.is_empty() && (has_no_facts || new.detail > have.detail) {
        have.facts = std::mem::take(&mut new.facts);
    }
    let worth = |known: &Known| {
        (
            known.detail,
            texts(&known.card),
            known.card.faces.len(),
            !known.card.front().type_line.is_empty(),
        )
    };
    if worth(&new) > worth(have) {
        let old = std::mem::replace(&mut have.card, new.card);
        // A source without flavour text takes none away.
        if have.detail == Detail::GameTable && have.card.front().flavor.is_empty() {
            have.card.faces[0].flavor = old.front().flavor.clone();
        }
        if have.detail == Detail::Reversible && new.printing.is_some() {
            have.printing = new.printing;
        }
        have.detail = new.detail;
        for identity in
            have.ids.iter_mut().filter(|identity| identity.numbering == Numbering::Manalink)
        {
            identity.spelling.get_or_insert_with(|| old.name.clone());
        }
    }
}
