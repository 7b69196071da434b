//! This module sets a face's rules and flavour in the text box, at the largest size that fits.

use super::Renderer;
use super::bands::{Band, Shape, is_banded};
use super::geometry::Rect;
use super::item::{ASCENT, DESCENT, Item, Lettering, Region};
use super::symbol::Sprite;
use super::text_fit::{Atom, SYMBOL_MARGIN, Word, first_line, in_reading_order};
use super::theme::{Align, Slot};
use crate::card::{Face, ManaSymbol};

pub struct SetText {
    pub items: Vec<Item>,
    pub fit: Fit,
}

#[derive(Clone, Copy)]
pub struct Fit {
    pub size: f32,
    /// This is true if some text found no room even at the smallest size.
    pub cut: bool,
}

/// A room is the area for text, with the plates that reach into it.
#[derive(Clone, Copy)]
struct Room<'a> {
    area: Rect,
    avoided: &'a [Rect],
}

impl Room<'_> {
    /// Returns a line without the ends that plates take.
    fn narrowed(self, mut line: Rect) -> Rect {
        for plate in self.avoided {
            if plate.overlaps(line) && plate.x + plate.width / 2.0 > line.x + line.width / 2.0 {
                line.width = plate.x - line.x;
            } else if plate.overlaps(line) {
                line = Rect { x: plate.right(), width: line.right() - plate.right(), ..line };
            }
        }
        line
    }

    fn holds(self, row: &TextRow<'_>) -> bool {
        self.area.inset(-0.01, -0.01).holds(row.rect)
            && !self.avoided.iter().any(|plate| plate.inset(0.01, 0.0).overlaps(row.rect))
    }
}

struct TextRow<'a> {
    words: &'a [Word],
    rect: Rect,
}

/// An attempt is the result of setting the bands at one size.
#[derive(Default)]
struct Attempt<'a> {
    rows: Vec<TextRow<'a>>,
    /// Each pair is a band's top and height.
    bands: Vec<(f32, f32)>,
    bottom: f32,
}

impl Renderer {
    /// Places the large symbols that a basic land shows in place of text.
    pub(super) fn set_land_symbols(&self, symbols: &[ManaSymbol], slot: &Slot) -> SetText {
        let width = slot.rect.width / symbols.len() as f32;
        let side =
            self.theme.text.land_symbol.min(slot.rect.height - 8.0).min(width * 0.7).max(1.0);
        let mut items = Vec::new();
        for (at, &symbol) in symbols.iter().enumerate() {
            let share = Rect { x: slot.rect.x + width * at as f32, width, ..slot.rect };
            let rect = share.inset((width - side) / 2.0, (share.height - side) / 2.0);
            items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::TextBox));
        }
        SetText { items, fit: Fit { size: self.theme.text.size, cut: false } }
    }

    /// Sets a face's text in a slot, so that it flows round the plates that are `avoided`.
    pub(super) fn set_text(&self, face: &Face, slot: &Slot, avoided: &[Rect]) -> SetText {
        let style = &self.theme.text;
        let room = Room {
            area: slot.rect.inset(style.padding[0], style.padding[1].min(slot.rect.height / 8.0)),
            avoided,
        };
        let bands = self.bands(face, slot.part);
        let mut size = slot.size.unwrap_or(style.size);
        let (mut attempt, cut) = loop {
            match self.fitted(&bands, room, size) {
                Some(attempt) => break (attempt, false),
                None if size <= style.smallest => {
                    break (self.attempt(&bands, room, size, [0.0; 2]), true);
                }
                None => size = (size - 1.0).max(style.smallest),
            }
        };
        if let [row] = attempt.rows.as_mut_slice()
            && slot.align.map_or(style.center_one_line, |align| align == Align::Center)
            && !is_banded(&bands)
        {
            let centred = TextRow {
                rect: Rect {
                    x: room.area.x + (room.area.width - row.rect.width) / 2.0,
                    ..row.rect
                },
                ..*row
            };
            if room.holds(&centred) {
                *row = centred;
            }
        }
        let mut items = if cut {
            Vec::new()
        } else {
            self.band_items(face, &bands, &attempt.bands, slot.rect, size)
        };
        for row in attempt.rows.iter().filter(|row| room.holds(row)) {
            self.row_items(row, size, &mut items);
        }
        SetText { items, fit: Fit { size, cut } }
    }

    /// Sets the bands at one size, or returns None if they do not fit. If any band has a badge, spare height is shared
    /// among the bands. Otherwise it is left above and below the text.
    fn fitted<'a>(&self, bands: &'a [Band], room: Room<'_>, size: f32) -> Option<Attempt<'a>> {
        let fits = |attempt: &Attempt<'_>| {
            attempt.bottom <= room.area.bottom() + 0.01
                && attempt.rows.iter().all(|row| room.holds(row))
        };
        let tight = Some(self.attempt(bands, room, size, [0.0; 2])).filter(fits)?;
        let spare = (room.area.bottom() - tight.bottom).max(0.0);
        let growing = bands.iter().filter(|band| !band.is_a_strip()).count().max(1) as f32;
        let spacings: [[f32; 2]; 2] = if is_banded(bands) {
            [[0.0, spare / growing], [0.0, spare / growing / 2.0]]
        } else {
            [[spare / 2.0, 0.0], [spare / 4.0, 0.0]]
        };
        let mut spaced =
            spacings.into_iter().map(|spacing| self.attempt(bands, room, size, spacing));
        Some(
            spaced
                .find(|attempt| fits(attempt) && attempt.rows.len() == tight.rows.len())
                .unwrap_or(tight),
        )
    }

    /// Sets the bands at one size. `above` is left free at the top, and `higher` is added to each band that is no
    /// strip.
    fn attempt<'a>(
        &self,
        bands: &'a [Band],
        room: Room<'_>,
        size: f32,
        [above, higher]: [f32; 2],
    ) -> Attempt<'a> {
        let style = &self.theme.text;
        let line_height = size * style.leading;
        let mut attempt = Attempt { bottom: room.area.y + above, ..Attempt::default() };
        for (at, band) in bands.iter().enumerate() {
            let gap: f32 = if band.flavor {
                style.flavor_gap
            } else {
                style.paragraph_gap * if is_banded(bands) { 1.6 } else { 1.0 }
            };
            let top: f32 = attempt.bottom + if at > 0 { gap * line_height } else { 0.0 };
            let first_row: usize = attempt.rows.len();
            let [left, right, least] = self.badge_room(band.badge.as_ref(), size);
            let higher: f32 = if band.is_a_strip() { 0.0 } else { higher };
            let mut line: Rect = [
                room.area.x + left,
                top + higher / 2.0,
                room.area.width - left - right,
                line_height,
            ]
            .into();
            for (number, (words, shape)) in band.paragraphs.iter().enumerate() {
                if number > 0 && !band.flavor && *shape != Shape::Bullet {
                    line.y += style.paragraph_gap * line_height;
                }
                line.y = add_rows(words, *shape, line, room, size, &mut attempt.rows);
            }
            let own = line.y - top + higher / 2.0;
            let lacking = (least + higher - own).max(0.0);
            for row in &mut attempt.rows[first_row..] {
                row.rect.y += lacking / 2.0;
            }
            attempt.bands.push((top, own + lacking));
            attempt.bottom = top + own + lacking;
        }
        attempt
    }

    fn row_items(&self, row: &TextRow<'_>, size: f32, items: &mut Vec<Item>) {
        let style = &self.theme.text;
        let baseline = row.rect.y + (row.rect.height + size * (ASCENT - DESCENT)) / 2.0;
        let mut x = row.rect.x;
        for (word, space) in in_reading_order(row.words) {
            x += space * size;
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
}

/// Breaks a paragraph into rows, from `line` down. Returns where the next line would be.
fn add_rows<'a>(
    all: &'a [Word],
    shape: Shape,
    mut line: Rect,
    room: Room<'_>,
    size: f32,
    rows: &mut Vec<TextRow<'a>>,
) -> f32 {
    let hang = match (shape, all) {
        (Shape::Bullet, [bullet, next, ..]) => (bullet.width + next.space) * size,
        _ => 0.0,
    };
    let mut rest = all;
    while !rest.is_empty() {
        let indent: f32 = if rest.len() < all.len() { hang } else { 0.0 };
        let free = room.narrowed(Rect { x: line.x + indent, width: line.width - indent, ..line });
        let (count, width) = first_line(rest, free.width / size);
        let x = if (shape == Shape::Attribution) != all[0].is_in_leftward_text {
            (free.right() - width * size).max(free.x)
        } else {
            free.x
        };
        // A word that is too wide for a line between badges must not pass for one that fits.
        let excess = if width * size > line.width { room.area.width } else { 0.0 };
        rows.push(TextRow {
            words: &rest[..count],
            rect: Rect { x, width: width * size + excess, ..line },
        });
        rest = &rest[count..];
        line.y += line.height;
    }
    line.y
}
