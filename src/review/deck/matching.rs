//! Weighs a line's name against its id to find the card that its author meant.

use super::resemblance::{has_an_initial, resembles, same_words, shares_initials, slips};
use super::spelling::Spelling;
use crate::card::{CardId, Numbering};
use crate::catalog::{CardKey, Catalog};
use crate::review::proposals::Confidence;
use crate::text::fold;

const MOST_ALTERNATIVES: usize = 5;
/// A name shorter than this is often one letter from another real card, so a near match is only a guess.
const SHORTEST_LIKELY: usize = 6;

#[derive(Clone, Debug)]
pub struct Match {
    pub card: CardKey,
    pub confidence: Confidence,
    pub evidence: Evidence,
    pub alternatives: Vec<CardKey>,
    /// This says why the match is only a guess, though the name is near.
    pub doubt: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Name,
    SpellingList,
    IdAndResemblance,
    Slips(usize),
    /// Several cards are this many slips away.
    Tie(usize),
    Words,
    /// The name is unknown, so the line takes the card of its id. This is the manual's last rule.
    IdAlone,
    Chosen,
}

pub struct Matcher<'a> {
    pub catalog: &'a Catalog,
    pub spelling: &'a Spelling,
    /// If this is set, only cards with an id in this numbering can be proposed.
    pub must_have: Option<Numbering>,
}

impl Matcher<'_> {
    pub fn can_hold(&self, card: CardKey) -> bool {
        self.must_have
            .is_none_or(|numbering| self.catalog[card].identity(numbering, None).is_some())
    }

    pub fn find(&self, written: &str, id: Option<(Numbering, CardId)>) -> Option<Match> {
        let by_id = id.and_then(|(numbering, id)| self.catalog.with_id(numbering, id));
        let found = |card: CardKey,
                     confidence: Confidence,
                     evidence: Evidence,
                     others: &[CardKey]| {
            let mut alternatives = Vec::new();
            for other in
                others.iter().copied().take(MOST_ALTERNATIVES).chain(by_id.map(|(card, _)| card))
            {
                alternatives
                    .extend((other != card && !alternatives.contains(&other)).then_some(other));
            }
            Some(Match { card, confidence, evidence, alternatives, doubt: String::new() })
        };
        // When two cards' names are the same after folding, the id says which is meant.
        let id_agrees = by_id.filter(|(card, identity)| {
            !self.catalog.has_spelling(written)
                && fold(self.catalog[*card].spelling(identity)) == fold(written)
        });
        let named = id_agrees.map(|(card, _)| card).or_else(|| self.catalog.find_or_front(written));
        if let Some(card) = named.filter(|&card| self.can_hold(card)) {
            return found(card, Confidence::Sure, Evidence::Name, &[]);
        }
        if let Some(card) = self
            .spelling
            .correction(written)
            .and_then(|right| self.catalog.find_or_front(right))
            .filter(|&card| self.can_hold(card))
        {
            return found(card, Confidence::Sure, Evidence::SpellingList, &[]);
        }
        let mut near = self.catalog.near().within_slips(written);
        near.retain(|&(slips, card)| self.can_hold(card) && slips * 3 <= fold(written).len());
        let nearest = near.first().map(|&(slips, _)| slips);
        let mut others: Vec<CardKey> = near.iter().map(|&(_, card)| card).collect();
        if let Some((card, identity)) = by_id {
            let name = self.catalog[card].spelling(identity);
            // A name that another source knows is a real card, unless the game's own spelling of it is a slip.
            let is_another_card = named.is_some()
                && (slips(written, name) > 1
                    || self.catalog[card].detail == crate::catalog::Detail::Full);
            if resembles(written, name) && !is_another_card {
                let rivalled =
                    nearest == Some(1) && slips(written, name) > 1 && !has_an_initial(written);
                return found(
                    card,
                    if rivalled { Confidence::Guess } else { Confidence::Sure },
                    Evidence::IdAndResemblance,
                    &others,
                );
            }
        }
        // `T.Island` is one letter from Island, and means another card.
        let trusted = if named.is_some()
            || has_an_initial(written)
            || fold(written).len() < SHORTEST_LIKELY
        {
            Confidence::Guess
        } else {
            Confidence::Likely
        };
        let tied = near.iter().filter(|&&(slips, _)| Some(slips) == nearest).count() > 1;
        if nearest == Some(1) {
            return if tied {
                found(others[0], Confidence::Guess, Evidence::Tie(1), &others)
            } else {
                found(others[0], trusted, Evidence::Slips(1), &others)
            };
        }
        let sharing = self
            .catalog
            .near()
            .sharing_a_word(self.catalog, written)
            .iter()
            .copied()
            .take(60)
            .filter(|&card| self.can_hold(card));
        let name = |card: &CardKey| self.catalog[*card].card.name.as_str();
        let (reworded, sharing): (Vec<CardKey>, Vec<CardKey>) = sharing.partition(|card| {
            shares_initials(written, name(card)) && same_words(written, name(card))
        });
        let (alike, mut sharing): (Vec<CardKey>, Vec<CardKey>) =
            sharing.into_iter().partition(|card| {
                shares_initials(written, name(card)) && resembles(written, name(card))
            });
        if reworded.is_empty() && alike.is_empty() && nearest.is_none() && by_id.is_none() {
            return None;
        }
        sharing.sort_by_cached_key(|card| {
            slips(&written[..written.floor_char_boundary(200)], name(card))
        });
        others.extend(reworded.iter().chain(&alike).chain(&sharing));
        match (reworded.as_slice(), nearest, alike.first(), by_id) {
            ([card], ..) => found(*card, trusted, Evidence::Words, &others),
            (_, Some(slips), ..) => found(
                others[0],
                Confidence::Guess,
                if tied { Evidence::Tie(slips) } else { Evidence::Slips(slips) },
                &others,
            ),
            ([card, ..], ..) | (_, _, Some(card), None) => {
                found(*card, Confidence::Guess, Evidence::Words, &others)
            }
            (.., Some((card, _))) => found(card, Confidence::Guess, Evidence::IdAlone, &others),
            _ => None,
        }
    }
}

impl Evidence {
    /// Says in a sentence why `written` is taken to be the card `name`. A plain match gets an empty text.
    pub fn sentence(self, written: &str, name: &str) -> String {
        let letters = |slips: usize| {
            if slips == 1 { "The name is one letter" } else { "The name is two letters" }
        };
        match self {
            Self::Name if written.trim_end_matches('*') == name => String::new(),
            Self::Name if fold(written) == fold(name) => {
                format!("It is {name} except for case, accents or punctuation.")
            }
            Self::Name => format!("The card goes by {name}."),
            Self::SpellingList => format!("The spelling list gives {name}."),
            Self::IdAndResemblance => {
                format!("The id is that of {name}, which the name resembles.")
            }
            Self::Slips(slips) => format!("{} from {name}.", letters(slips)),
            Self::Tie(slips) => {
                format!("{} from {name}, but other cards are as near.", letters(slips))
            }
            Self::Words => format!("It has the words of {name}."),
            Self::IdAlone if written.is_empty() => {
                format!("The line has no name, and its id is that of {name}.")
            }
            Self::IdAlone => format!(
                "The catalog has no {written}. Only the id points to {name}, which is a different card."
            ),
            Self::Chosen => format!("You chose {name}."),
        }
    }
}
