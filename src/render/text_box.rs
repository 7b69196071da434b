//! Sets a face's rules and flavour in the text box, at the largest size that fits.

use super::Renderer;
use super::geometry::{Rect, Rgb};
use super::layout::{Item, Lettering, Region};
use super::symbol::Sprite;
use super::text_fit::{Atom, SYMBOL_MARGIN, Word, lines, words};
use super::theme::FontRole;
use crate::card::Face;
use crate::card::ability::Badge;
use crate::card::rich_text::{Paragraph, Piece};

/// How far letters reach above and below the baseline, in font sizes.
pub const ASCENT: f32 = 0.74;
pub const DESCENT: f32 = 0.24;

pub struct SetText {
    pub items: Vec<Item>,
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
    /// `avoid` is a plate that reaches into the box.
    pub(super) fn set_text(&self, face: &Face, text_box: Rect, avoid: Option<Rect>) -> SetText {
        let style = &self.theme.text;
        let area = text_box.inset(style.padding[0], style.padding[1]);
        let bands = self.bands(face);
        let mut size = style.size;
        loop {
            let attempt = self.attempt(&bands, area, size);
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
                    self.band_items(&bands, &attempt, text_box, top, size)
                } else {
                    Vec::new()
                };
                attempt
                    .rows
                    .iter()
                    .filter(has_room)
                    .for_each(|row| self.row_items(row, top, size, &mut items));
                return SetText {
                    items,
                    size,
                    cut: !fits,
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

    /// A badge's width and height. It shrinks with the text, but more slowly.
    fn badge_size(&self, size: f32) -> (f32, f32) {
        let share = (size / self.theme.text.size).sqrt().min(size / 16.0);
        (
            self.theme.text.badge[0] * share,
            self.theme.text.badge[1] * share,
        )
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
                    badge_width + 2.0
                } else {
                    0.0
                };
            let right = area.right()
                - if matches!(band.badge, Some(Badge::Level { .. })) {
                    badge_width + 2.0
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
                badge_height * 0.92
            } else {
                0.0
            });
            attempt.rows[first_row..]
                .iter_mut()
                .for_each(|row| row.rect.y += (height - (y - top)) / 2.0);
            attempt.bands.push((top, height));
            attempt.height = top + height;
        }
        if let ([row], true) = (
            attempt.rows.as_mut_slice(),
            style.center_one_line && !banded,
        ) {
            row.rect.x = area.x + ((area.width - row.rect.width) / 2.0).max(0.0);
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
                    26,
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
            let left = Rect {
                x: text_box.x + 8.0,
                y: top + start + (extent - height) / 2.0,
                width,
                height,
            };
            match &band.badge {
                Some(Badge::Loyalty(cost)) => {
                    let (plate, lift) = if cost.starts_with('+') {
                        ("loyalty_up", -0.04)
                    } else if cost.starts_with('−') {
                        ("loyalty_down", 0.05)
                    } else {
                        ("loyalty_zero", 0.0)
                    };
                    items.extend(self.plate(plate, left, cost, lift));
                }
                Some(Badge::Level { range, size }) => {
                    items.extend(self.plate("level", left, &format!("{range} "), 0.0));
                    items.extend(
                        self.plate(
                            "plate",
                            Rect {
                                x: text_box.right() - 8.0 - width,
                                ..left
                            },
                            size,
                            0.0,
                        )
                        .into_iter()
                        .filter(|_| !size.is_empty()),
                    );
                }
                None => {}
            }
        }
        items
    }

    /// A dark plate with a pale figure, which is raised by `lift` of the plate's height.
    pub(super) fn plate(
        &self,
        name: &'static str,
        rect: Rect,
        figure: &str,
        lift: f32,
    ) -> [Item; 2] {
        let text = self.fonts.shape(FontRole::Bold, figure);
        let size = (rect.height * 0.62).min(rect.width * 0.76 / text.width.max(0.1));
        let (x, baseline) = (
            rect.x + (rect.width - text.width * size) / 2.0,
            rect.y + rect.height * (0.5 - lift) + size * 0.31,
        );
        [
            Item::Sprite(Sprite::Plate(name), rect, Region::Badge),
            Item::Text(Lettering {
                text,
                x,
                baseline,
                size,
                color: Rgb::WHITE,
                shadow: 0.0,
                region: Region::Badge,
            }),
        ]
    }
}
