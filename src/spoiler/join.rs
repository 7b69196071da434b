//! This module joins the records that make one card: flip halves, split halves and the two sides of a card.

use rustc_hash::FxHashMap;

use super::{Listed, Place, Style};
use crate::card::{Card, Layout};
use crate::text::{Diagnostic, pattern};

/// A draft is a card as read from one record, or from a few that are already joined.
pub struct Draft {
    pub card: Card,
    pub places: Vec<Place>,
    pub link: Link,
    pub states_rarity: bool,
}

/// A link holds what a record says about its ties to other records.
pub struct Link {
    pub stated_layout: Option<Layout>,
    /// This is true if the number has GenCard's label. Under any other label, a shared number is a mistake.
    pub number_joins: bool,
    pub number_line: usize,
    pub note: Option<String>,
}

impl Draft {
    fn join(&mut self, mut second: Self, layout: Layout) {
        let card = &mut self.card;
        let front = &mut second.card.faces[0];
        if layout != Layout::Split
            && front.colors.is_empty()
            && front.stated_frame.is_none()
            && !front.is_land()
        {
            front.colors = card.front().colors;
            front.stated_frame = card.front().stated_frame;
        }
        front.flipped = layout == Layout::Flip;
        if layout == Layout::Split {
            card.name = format!("{} // {}", card.name, second.card.name);
        }
        card.layout = layout;
        card.faces.append(&mut second.card.faces);
        self.absorb(second);
    }

    /// Takes over the other record's place, and the values that this one lacks.
    fn absorb(&mut self, second: Self) {
        let card = &mut self.card;
        let other = second.card;
        if !self.states_rarity {
            card.rarity = other.rarity;
            self.states_rarity = second.states_rarity;
        }
        if card.number.is_none() {
            card.number = other.number;
            self.link.number_joins = second.link.number_joins;
            self.link.number_line = second.link.number_line;
        }
        card.expansion = card.expansion.take().or(other.expansion);
        card.save_as = card.save_as.take().or(other.save_as);
        card.border = card.border.or(other.border);
        card.rulings = crate::card::RichText::new(
            [card.rulings.as_str(), other.rulings.as_str()].join("\n").trim(),
        );
        self.places.extend(second.places);
        self.places.sort_by_cached_key(|place| place.span.start);
    }
}

pub fn cards(records: Vec<Draft>, style: Style, diagnostics: &mut Vec<Diagnostic>) -> Vec<Listed> {
    let mut drafts: Vec<Draft> = Vec::new();
    for draft in records {
        let place = &draft.places[0];
        let stated =
            drafts.last().and_then(|last| last.link.stated_layout).or(draft.link.stated_layout);
        match drafts.last_mut().filter(|last| {
            place.flipped
                && stated != Some(Layout::Normal)
                && last.card.layout == Layout::Normal
                && last.places[0].lines.end + 1 == place.lines.start
        }) {
            Some(first) => first.join(draft, stated.unwrap_or(Layout::Flip)),
            None => drafts.push(draft),
        }
    }
    let mut drafts: Vec<Option<Draft>> = drafts.into_iter().map(Some).collect();
    join_by_number(&mut drafts, style, diagnostics);
    join_by_note(&mut drafts);
    let listed = |mut draft: Draft| {
        let card = &mut draft.card;
        if card.layout == Layout::TwoFaced {
            card.name = card.front().name.clone();
            for face in card.faces.iter_mut().filter(|face| face.name.is_empty()) {
                face.name.clone_from(&card.name);
            }
        }
        Listed { card: draft.card, places: draft.places }
    };
    drafts.into_iter().flatten().map(listed).collect()
}

fn join_by_number(drafts: &mut [Option<Draft>], style: Style, diagnostics: &mut Vec<Diagnostic>) {
    let mut first_with = FxHashMap::default();
    for at in 0..drafts.len() {
        let Some(number) = drafts[at]
            .as_ref()
            .and_then(|draft| draft.card.number.clone())
            .filter(|number| number.contains(|c: char| c.is_ascii_digit()))
        else {
            continue;
        };
        let earlier = *first_with.entry(number.clone()).or_insert(at);
        let Ok([Some(first), slot]) = drafts.get_disjoint_mut([earlier, at]) else {
            continue;
        };
        let Some(second) = slot.take() else { continue };
        let both = |test: &dyn Fn(&Draft) -> bool| test(first) && test(&second);
        // If a flip card is half of a split card, its stated layout applies only to its own two faces.
        let says = |draft: &Draft| {
            draft
                .link
                .stated_layout
                .filter(|&layout| draft.card.faces.len() == 1 || layout != draft.card.layout)
        };
        let stated = says(first).or(says(&second));
        let single = both(&|draft| matches!(draft.card.layout, Layout::Normal | Layout::Flip));
        let halves = both(&|draft| draft.link.number_joins)
            && (style.gencard || both(&|draft| draft.card.front().is_spell()));
        if both(&|draft| {
            draft.card.layout == Layout::TwoFaced && draft.card.faces[1].name.is_empty()
        }) {
            name_the_sides(first, second);
        } else if single
            && stated != Some(Layout::Normal)
            && (stated.is_some() || (halves && first.card.name != second.card.name))
        {
            first.join(second, stated.unwrap_or(Layout::Split));
        } else {
            if stated != Some(Layout::Normal) {
                let message = format!(
                    "{} has the number {number}, as has {}; they are kept apart",
                    second.card.name, first.card.name
                );
                diagnostics.push(
                    Diagnostic::warning(message)
                        .with_hint("for a split card add \"Layout: split\"")
                        .at_line(second.link.number_line),
                );
            }
            *slot = Some(second);
        }
    }
}

/// Joins two records that each hold both sides, but the name of only one. The front gets the name that its text uses.
fn name_the_sides(first: &mut Draft, mut second: Draft) {
    let names_itself = |draft: &Draft, side: usize| {
        draft.card.faces[side].rules.as_str().contains(&draft.card.name)
    };
    if (names_itself(&second, 0) || names_itself(first, 1)) && !names_itself(first, 0) {
        std::mem::swap(&mut first.card.faces[0].name, &mut second.card.faces[0].name);
    }
    first.card.faces[1].name = second.card.front().name.clone();
    first.absorb(second);
}

/// An Oracle dump lists each half as a card, with a note that names the other.
fn join_by_note(drafts: &mut [Option<Draft>]) {
    let noted = |(at, draft): (usize, &Option<Draft>)| {
        draft
            .as_ref()
            .filter(|draft| draft.link.note.is_some())
            .map(|draft| (draft.card.name.clone(), at))
    };
    let places: FxHashMap<String, usize> = drafts.iter().enumerate().filter_map(noted).collect();
    for at in 0..drafts.len() {
        let Some((name, note)) = drafts[at]
            .as_ref()
            .and_then(|draft| Some((draft.card.name.clone(), draft.link.note.clone()?)))
        else {
            continue;
        };
        let tie = pattern!(
            r"split card (.+) // (.+)\.\]|Flips into (.+)\.\]|Front face\. Transforms into (.+)\.\]"
        )
        .captures(&note);
        let Some((layout, other)) =
            tie.as_ref().and_then(|tie| match (tie.get(2), tie.get(3), tie.get(4)) {
                (Some(other), ..) => (tie[1] == name).then_some((Layout::Split, other)),
                (_, Some(other), _) => Some((Layout::Flip, other)),
                (.., other) => Some((Layout::TwoFaced, other?)),
            })
        else {
            continue;
        };
        let pair = places
            .get(other.as_str())
            .and_then(|&second| drafts.get_disjoint_mut([at, second]).ok());
        if let Some([Some(first), slot]) = pair
            && let Some(second) = slot.take()
        {
            first.join(second, layout);
        }
    }
}
