//! These functions change several cards of a list at once, and leave every other byte as it was.

use std::ops::Range;

use super::edit::stretches;
use super::{Field, Listed, Place, Spoiler};
use crate::text::lines::line_ending;
use crate::text::splice::{Edit, spliced};

/// Puts these cards in this order, using the places that they already fill. Text between the cards stays where it is.
pub fn reordered(text: &str, order: &[&Listed]) -> String {
    let moved: Vec<Range<usize>> = order
        .iter()
        .flat_map(|listed| stretches(text, &listed.places))
        .map(|place| place.span)
        .collect();
    let mut slots = moved.clone();
    slots.sort_by_cached_key(|span| span.start);
    spliced(
        text,
        slots.into_iter().zip(moved).map(|(slot, span)| (slot, text[span].to_owned())).collect(),
    )
}

impl Spoiler {
    /// Returns the edit that sets a field in one of a card's records. An empty value removes the field.
    pub fn setting(&self, text: &str, places: &[Place], field: Field, value: &str) -> Option<Edit> {
        let ending = line_ending(text, "\n");
        let end = places.first()?.span.end;
        match places.iter().find_map(|place| place.span_of(field)) {
            Some(span) if value.is_empty() => {
                let line_start = text[..span.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
                Some((
                    text[..line_start].trim_end_matches(['\n', '\r']).len()..span.end,
                    String::new(),
                ))
            }
            Some(span) if text[..span.start].ends_with(':') => Some((span, format!(" {value}"))),
            Some(span) => Some((span, value.to_owned())),
            None if value.is_empty() => None,
            None => Some((end..end, format!("{ending}{}{value}", self.label_of(field)))),
        }
    }

    pub fn with_field(&self, text: &str, cards: &[&Listed], field: Field, value: &str) -> String {
        let is_of_a_face = matches!(
            field,
            Field::Cost | Field::Color | Field::Type | Field::Size | Field::Rules | Field::Flavor
        );
        let edit = |listed: &&Listed| {
            self.setting(
                text,
                if is_of_a_face { &listed.places[..1] } else { &listed.places },
                field,
                value,
            )
        };
        spliced(text, cards.iter().filter_map(edit).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SET: &str = "Format: 2\r\n\r\n# Reds\r\nCard Name: A\r\nStatus: new\r\n---\r\nCard Name: B\r\n\r\nCard Name: C\r\n";

    #[test]
    fn cards_change_places_and_comments_stay() {
        let set = Spoiler::parse(SET, &Default::default());
        assert_eq!(
            reordered(SET, &[&set.cards[1], &set.cards[0]]),
            "Format: 2\r\n\r\n# Reds\r\nCard Name: C\r\n\r\nCard Name: A\r\nStatus: new\r\n---\r\nCard Name: B\r\n"
        );
    }

    #[test]
    fn a_field_is_changed_added_or_removed() {
        let set = Spoiler::parse(SET, &Default::default());
        let cards: Vec<_> = set.cards.iter().collect();
        assert_eq!(
            set.with_field(SET, &cards, Field::Status, "cut"),
            SET.replace("new", "cut") + "Status:      cut\r\n"
        );
        assert_eq!(
            set.with_field(SET, &cards, Field::Status, ""),
            SET.replace("Status: new\r\n", "")
        );
        assert!(
            set.with_field(SET, &cards, Field::Tags, "x").contains("new\r\nTags:        x\r\n---")
        );
    }
}
