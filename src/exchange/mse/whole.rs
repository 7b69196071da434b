//! This module settles what depends on all cards of an MSE set: linked faces, the theme and the small print.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::card::MseCardReader;
use crate::card::{Card, Face, Layout, Variant, design};
use crate::spoiler::set::header::SetHeader;
use crate::text::wording::{counted, quoted, some_of};
use crate::text::{Diagnostic, pattern};

/// This holds a card, and what it says about other cards and about the set.
pub struct Read {
    pub card: Card,
    id: String,
    back: Option<String>,
    copyright: String,
    credit: String,
}

impl Read {
    pub fn new(card: Card, reader: &MseCardReader<'_>) -> Self {
        let [id, copyright, credit] =
            ["uid", "copyright", "card_code_text"].map(|key| reader.line(key, ""));
        Self { card, id, back: reader.back_link(), copyright, credit }
    }
}

/// Newer templates keep the two faces of a card as two cards.
pub fn join_linked_faces(cards: &mut Vec<Read>) {
    let by_id: FxHashMap<String, usize> =
        cards.iter().enumerate().map(|(at, read)| (read.id.clone(), at)).collect();
    let mut backs = FxHashSet::default();
    for front in 0..cards.len() {
        let back =
            cards[front].back.as_ref().filter(|id| !id.is_empty()).and_then(|id| by_id.get(id));
        let Some(&back) = back.filter(|&&back| back != front && !backs.contains(&front)) else {
            continue;
        };
        if cards[front].card.faces.len() + cards[back].card.faces.len() > 2 {
            continue;
        }
        backs.insert(back);
        let other = cards[back].card.clone();
        let card = &mut cards[front].card;
        card.design.notes += &format!("\n{}", other.design.notes);
        let own_mark =
            other.watermark.filter(|own| card.watermark.as_ref().is_some_and(|front| front != own));
        card.faces.extend(
            other.faces.into_iter().map(|face| Face { watermark: own_mark.clone(), ..face }),
        );
        let turns = card.faces.iter().any(|face| {
            pattern!("(?i)transform|daybound|convert|disturb|craft|meld")
                .is_match(face.rules.as_str())
        });
        let can_be_played = card.faces[1].is_land() || !card.faces[1].cost.0.is_empty();
        card.layout = Layout::TwoFaced;
        card.variant = (can_be_played && !turns).then_some(Variant::Modal);
    }
    let mut places = 0..;
    cards.retain(|_| places.next().is_some_and(|at| !backs.contains(&at)));
}

/// Gives the set the copyright line that most cards have. Other lines go to their cards' notes, and are reported.
pub fn settle_small_print(cards: &mut [Read], header: &mut SetHeader) -> Vec<Diagnostic> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for read in cards.iter().filter(|read| !read.copyright.is_empty()) {
        *uses.entry(&read.copyright).or_default() += 1;
    }
    if let Some((line, _)) = uses.into_iter().find(|(_, count)| count * 2 > cards.len()) {
        header.copyright = Some(line.to_owned());
    }
    let mut lost: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Read { card, copyright, credit, .. } in cards {
        for (kind, line) in [("copyright", &*copyright), ("credit", &*credit)] {
            if !line.is_empty() && header.copyright.as_ref() != Some(line) {
                card.design.notes += &format!("\nFrom MSE, the {kind} line: {line}");
                lost.entry(format!("the {kind} line {}", quoted(line)))
                    .or_default()
                    .push(card.name.clone());
            }
        }
    }
    let note = |(line, names): (String, Vec<String>)| {
        Diagnostic::note(format!("kept only as a note: {line} of {}", some_of(&names, 5)))
    };
    lost.into_iter().map(note).collect()
}

/// MSE numbers the cards as real sets do, unless that is switched off, and does not store those numbers.
pub fn settle_numbers(cards: &mut [Read], header: &mut SetHeader) {
    if cards.iter().all(|read| read.card.number.is_none()) {
        header.numbers_itself = true;
        return;
    }
    let stated: Vec<Option<String>> = cards.iter().map(|read| read.card.number.clone()).collect();
    design::number_as_real_sets(cards.iter_mut().map(|read| &mut read.card).collect());
    for (read, number) in cards.iter_mut().zip(stated).filter(|(_, number)| number.is_some()) {
        read.card.number = number;
    }
}

/// A theme that all cards have is the set's.
pub fn settle_theme(cards: &mut [Read], header: &mut SetHeader) {
    if cards.iter().all(|read| read.card.theme == cards[0].card.theme) {
        cards.iter_mut().for_each(|read| header.theme = read.card.theme.take());
    }
}

/// Returns a note for each watermark that needs a picture, naming the file that would supply it.
pub fn wanted_watermarks(cards: &[Read]) -> Vec<Diagnostic> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for name in cards.iter().flat_map(|read| read.card.watermarks()) {
        *uses.entry(name).or_default() += 1;
    }
    let note = |(name, cards): (&str, usize)| {
        let suffix = if name.contains('.') { "" } else { ".svg, or .png," };
        Diagnostic::note(format!(
            "MSE's file has no picture for the mark on {}. Symbols/{name}{suffix} would supply it",
            counted(cards, "card")
        ))
    };
    uses.into_iter()
        .filter(|(name, _)| *name != "set" && !name.starts_with('{'))
        .map(note)
        .collect()
}
