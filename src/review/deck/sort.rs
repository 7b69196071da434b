//! Orders the cards within each section.

use super::fix::Edit;
use super::key::FixKey;
use super::{Fix, FixKind, Pass, WorkingLine};
use crate::card::Color;
use crate::card::color::ColorGroup;
use crate::card::is_basic_land;
use crate::catalog::Catalog;
use crate::text::fold::unaccented;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SortOrder {
    #[strum(serialize = "colour")]
    Color,
    Quantity,
    Name,
    Id,
}

pub const COLOR_ORDER: [Color; 5] =
    [Color::Blue, Color::Black, Color::Red, Color::Green, Color::White];

impl SortOrder {
    pub const ALL: [Self; 4] = [Self::Color, Self::Quantity, Self::Name, Self::Id];

    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Returns a line's rank in this order. Lines of the same rank are sorted by name.
    fn rank(self, line: &WorkingLine, catalog: &Catalog) -> u32 {
        let entry = &line.row.entry;
        match self {
            Self::Name => 0,
            Self::Quantity => u32::MAX - entry.count,
            Self::Id => entry.id.map_or(u32::MAX, |id| id.0),
            Self::Color => match line.card.map(|card| ColorGroup::of(&catalog[card].card)) {
                _ if is_basic_land(&entry.name) => 8,
                Some(ColorGroup::Mono(color)) => {
                    COLOR_ORDER.iter().take_while(|&&other| other != color).count() as u32
                }
                Some(ColorGroup::Gold) => 5,
                Some(ColorGroup::Artifact) => 6,
                Some(ColorGroup::Land) => 7,
                None => 9,
            },
        }
    }
}

pub(super) fn arrange(pass: &mut Pass<'_>) {
    let Some(order) = pass.rules.options.sort else {
        return;
    };
    for block in pass.deck.blocks() {
        let [start, end] = [block.start, block.end]
            .map(|place| pass.copy.lines.partition_point(|line| line.row.place < place));
        let before = &pass.copy.lines[start..end];
        let mut sorted = before.to_vec();
        sorted.sort_by_cached_key(|line| {
            (order.rank(line, &pass.rules.catalog), unaccented(&line.row.entry.name).to_lowercase())
        });
        for (line, old) in sorted.iter_mut().zip(before) {
            line.row.place = old.row.place;
        }
        if sorted.iter().zip(before).all(|(line, old)| line.row == old.row) {
            continue;
        }
        let first = &pass.deck.entries[block.start];
        let texts = [pass.text_of(before), pass.text_of(&sorted)];
        let reason = format!(
            "Sorts {} by {}.",
            if first.zone == crate::deck::Zone::Main { "the deck" } else { first.zone.title() },
            order.word()
        );
        let key = FixKey::Sort(format!("{}:{}", block.start, order.word()));
        let order = Edit::Order(sorted.iter().map(|line| line.row.id).collect());
        pass.propose(Fix {
            place: Some(block.end - 1),
            ..Fix::new(FixKind::Sort, key, first.line, texts, reason).making(order)
        });
    }
}
