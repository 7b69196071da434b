//! Sets a face's rules and flavour in the text box, at the largest size that fits.

use super::Renderer;
use super::geometry::Rect;
use super::item::{ASCENT, DESCENT, Item, Lettering, Region};
use super::symbol::Sprite;
use super::text_fit::{Atom, SYMBOL_MARGIN, Word, lines, words};
use super::theme::{Align, Slot};
use crate::card::ability::Badge;
use crate::card::rich_text::{Paragraph, Piece};
use crate::card::{Face, ManaSymbol};

pub struct SetText {
    pub items: Vec<Item>,
    pub fit: Fit,
}

pub struct Fit {
    pub size: f32,
    /// Whether some text found no room even at the smallest size.
    pub cut: bool,
}

struct Band {
    badge: Option<Badge>,
    flavor: bool,
    /// Each paragraph's words, and whether it is an attribution.
    paragraphs: Vec<(Vec<Word>, bool)>,
}

struct Row<'a> {
    words: &'a [Word],
    rect: Rect,
}

/// The bands at one size, from a top of zero.
struct Attempt<'a> {
    rows: Vec<Row<'a>>,
    /// Each band's top and height.
    bands: Vec<(f32, f32)>,
    height: f32,
    too_wide: bool,
}

impl Renderer {
    /// The large symbols that a basic land shows in place of text.
    pub(super) fn set_land_symbols(&self, symbols: &[ManaSymbol], slot: &Slot) -> SetText {
        let width: f32 = slot.rect.width / symbols.len() as f32;
        let side: f32 = self
            .theme
            .text
            .land_symbol
            .min(slot.rect.height - 8.0)
            .min(width * 0.7)
            .max(1.0);
        let mut items: Vec<Item> = Vec::new();
        for (at, &symbol) in symbols.iter().enumerate() {
            let share: Rect = Rect {
                x: slot.rect.x + width * at as f32,
                width,
                ..slot.rect
            };
            let rect: Rect = share.inset((width - side) / 2.0, (share.height - side) / 2.0);
            items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::TextBox));
        }
        SetText {
            items,
            fit: Fit {
                size: self.theme.text.size,
                cut: false,
            },
        }
    }

    /// `avoid` is a plate that reaches into the box.
    pub(super) fn set_text(&self, face: &Face, slot: &Slot, avoid: Option<Rect>) -> SetText {
        let style = &self.theme.text;
        let area: Rect = slot.rect.inset(style.padding[0], style.padding[1]);
        let bands: Vec<Band> = self.bands(face);
        let centers_one_line: bool = slot
            .align
            .map_or(style.center_one_line, |align| align == Align::Center)
            && bands.iter().all(|band| band.badge.is_none());
        let mut size: f32 = slot.size.unwrap_or(style.size);
        loop {
            let mut attempt: Attempt<'_> = self.attempt(&bands, area, size);
            if centers_one_line && let [row] = attempt.rows.as_mut_slice() {
                row.rect.x = area.x + ((area.width - row.rect.width) / 2.0).max(0.0);
            }
            let collides = |top: f32| {
                avoid.is_some_and(|plate| {
                    attempt.rows.iter().any(|row| {
                        Rect {
                            y: row.rect.y + top,
                            ..row.rect
                        }
                        .overlaps(plate)
                    })
                })
            };
            let spare = area.height - attempt.height;
            let top = [0.5, 0.25, 0.0]
                .map(|share| area.y + spare.max(0.0) * share)
                .into_iter()
                .find(|&top| !collides(top));
            let fits = spare >= 0.0 && !attempt.too_wide && top.is_some();
            if fits || size <= style.smallest {
                let top = top.unwrap_or(area.y);
                let has_room = |row: &&Row<'_>| {
                    fits || (row.rect.bottom() + top
                        <= avoid.map_or(area.bottom(), |plate| plate.y.min(area.bottom()))
                        && row.rect.width <= area.width)
                };
                let mut items = if fits {
                    self.band_items(&bands, &attempt, slot.rect, top, size)
                } else {
                    Vec::new()
                };
                for row in attempt.rows.iter().filter(has_room) {
                    self.row_items(row, top, size, &mut items);
                }
                return SetText {
                    items,
                    fit: Fit { size, cut: !fits },
                };
            }
            size = (size - 1.0).max(style.smallest);
        }
    }

    fn bands(&self, face: &Face) -> Vec<Band> {
        let is_attribution = |paragraph: &Paragraph| matches!(paragraph.first(), Some(Piece::Text { text, .. }) if text.starts_with(['-', '–', '—', '―']));
        let band = |badge: Option<Badge>, paragraphs: Vec<Paragraph>, flavor: bool| {
            let paragraph = |mut paragraph: Paragraph| {
                let attribution = flavor && is_attribution(&paragraph);
                if let Some(Piece::Text { text, .. }) =
                    paragraph.first_mut().filter(|_| attribution)
                {
                    *text = format!("—{}", text.trim_start_matches(['-', '–', '—', '―', ' ']));
                }
                (
                    words(&paragraph, &self.fonts, &self.theme.text),
                    attribution,
                )
            };
            Band {
                badge,
                flavor,
                paragraphs: paragraphs.into_iter().map(paragraph).collect(),
            }
        };
        let abilities = face
            .abilities()
            .into_iter()
            .map(|ability| band(ability.badge, ability.text.paragraphs(false), false));
        abilities
            .chain(
                (!face.flavor.is_empty()).then(|| band(None, face.flavor.paragraphs(true), true)),
            )
            .collect()
    }

    fn attempt<'a>(&self, bands: &'a [Band], area: Rect, size: f32) -> Attempt<'a> {
        let style = &self.theme.text;
        let (line_height, (badge_width, badge_height)) =
            (size * style.leading, self.badge_size(size));
        let mut attempt = Attempt {
            rows: Vec::new(),
            bands: Vec::new(),
            height: 0.0,
            too_wide: false,
        };
        let banded = bands.iter().any(|band| band.badge.is_some());
        for (at, band) in bands.iter().enumerate() {
            let gap = if band.flavor {
                style.flavor_gap
            } else {
                style.paragraph_gap * if banded { 1.6 } else { 1.0 }
            };
            let (top, first_row) = (
                attempt.height + if at > 0 { gap * line_height } else { 0.0 },
                attempt.rows.len(),
            );
            let left = area.x
                + if band.badge.is_some() {
                    badge_width + self.theme.badges.gap
                } else {
                    0.0
                };
            let right = area.right()
                - if matches!(band.badge, Some(Badge::Level { .. })) {
                    badge_width + self.theme.badges.gap
                } else {
                    0.0
                };
            let mut y = top;
            for (number, (words, attribution)) in band.paragraphs.iter().enumerate() {
                y += if number > 0 && !band.flavor {
                    style.paragraph_gap * line_height
                } else {
                    0.0
                };
                for (range, width) in lines(words, (right - left) / size) {
                    attempt.too_wide |= width * size > right - left;
                    let x = if *attribution {
                        (right - width * size).max(left)
                    } else {
                        left
                    };
                    attempt.rows.push(Row {
                        words: &words[range],
                        rect: Rect {
                            x,
                            y,
                            width: width * size,
                            height: line_height,
                        },
                    });
                    y += line_height;
                }
            }
            let height = (y - top).max(if band.badge.is_some() {
                badge_height * self.theme.badges.band
            } else {
                0.0
            });
            for row in &mut attempt.rows[first_row..] {
                row.rect.y += (height - (y - top)) / 2.0;
            }
            attempt.bands.push((top, height));
            attempt.height = top + height;
        }

        attempt
    }

    fn row_items(&self, row: &Row<'_>, top: f32, size: f32, items: &mut Vec<Item>) {
        let style = &self.theme.text;
        let baseline = top + row.rect.y + (row.rect.height + size * (ASCENT - DESCENT)) / 2.0;
        let mut x = row.rect.x;
        for (at, word) in row.words.iter().enumerate() {
            x += if at > 0 { word.space * size } else { 0.0 };
            for (atom, width) in &word.atoms {
                let side = style.symbol * size;
                items.push(match atom {
                    Atom::Text(text) => Item::Text(Lettering {
                        text: text.clone(),
                        x,
                        baseline,
                        size,
                        color: style.color,
                        shadow: 0.0,
                        region: Region::TextBox,
                    }),
                    Atom::Symbol(symbol) => Item::Sprite(
                        Sprite::Mana(*symbol),
                        Rect {
                            x: x + SYMBOL_MARGIN * size,
                            y: baseline + style.symbol_drop * size - side,
                            width: side,
                            height: side,
                        },
                        Region::TextBox,
                    ),
                });
                x += width * size;
            }
        }
    }

    /// The stripes, rules and badges that set bands apart.
    fn band_items(
        &self,
        bands: &[Band],
        attempt: &Attempt<'_>,
        text_box: Rect,
        top: f32,
        size: f32,
    ) -> Vec<Item> {
        let (style, mut items) = (&self.theme.text, Vec::new());
        let (width, height) = self.badge_size(size);
        let banded = bands.iter().any(|band| band.badge.is_some());
        let boundary = |at: usize| {
            attempt
                .bands
                .get(at)
                .map_or(text_box.bottom() - 1.0, |&(start, _)| {
                    top + (attempt.bands[at - 1].0 + attempt.bands[at - 1].1 + start) / 2.0
                })
        };
        for (at, (band, &(start, extent))) in bands.iter().zip(&attempt.bands).enumerate() {
            if banded && at % 2 == 1 {
                items.push(Item::Wash(
                    Rect {
                        y: boundary(at),
                        height: boundary(at + 1) - boundary(at),
                        ..text_box.inset(1.0, 0.0)
                    },
                    self.theme.badges.stripe,
                ));
            } else if band.flavor && at > 0 && style.flavor_rule && !banded {
                items.push(Item::Wash(
                    Rect {
                        y: boundary(at) - 1.0,
                        height: 2.0,
                        ..text_box.inset(3.0 * style.padding[0], 0.0)
                    },
                    50,
                ));
            }
            if let Some(badge) = &band.badge {
                let row: Rect = Rect {
                    y: top + start + (extent - height) / 2.0,
                    height,
                    ..text_box
                };
                items.extend(self.badge(badge, row, width));
            }
        }
        items
    }
}
