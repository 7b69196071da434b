//! This module puts several cards on one picture, with marks to cut along.

use crate::render::geometry::{Rect, Rgb};
use crate::render::{BASE_DPI, Canvas, HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Sheet {
    /// A page holds nine cards, to print on A4 or Letter.
    Page,
    /// A photo of 4x6 inches holds two cards.
    Photo,
}

/// A page at a higher resolution would take gigabytes to compose.
pub const HIGHEST_DPI: u32 = 600;
const PAGE_MARGIN: f32 = 36.0;
/// A cutting mark stays this far from a card, so that no ink of it is left on the cut card.
const MARK_GAP: f32 = 8.0;

impl Sheet {
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Returns the sheet's size, and the left and top edges of its cards, at 300 dpi.
    fn grid(self) -> ((f32, f32), Vec<f32>, Vec<f32>) {
        let three = |length: f32| [0.0, 1.0, 2.0].map(|at| PAGE_MARGIN + at * length).to_vec();
        match self {
            Self::Page => (
                (3.0 * WIDTH + 2.0 * PAGE_MARGIN, 3.0 * HEIGHT + 2.0 * PAGE_MARGIN),
                three(WIDTH),
                three(HEIGHT),
            ),
            Self::Photo => ((1800.0, 1200.0), vec![104.0, 952.0], vec![79.0]),
        }
    }

    pub fn capacity(self) -> usize {
        let (_, columns, rows) = self.grid();
        columns.len() * rows.len()
    }

    pub fn compose(self, cards: impl Iterator<Item = Canvas>, dpi: u32) -> Canvas {
        let scale = dpi as f32 / BASE_DPI as f32;
        let ((width, height), columns, rows) = self.grid();
        let mut sheet =
            Canvas::filled(Rect { x: 0.0, y: 0.0, width, height }.pixels(scale).1, [255; 4]);
        let places: Vec<Rect> = rows
            .iter()
            .flat_map(|&y| {
                columns.iter().map(move |&x| Rect { x, y, width: WIDTH, height: HEIGHT })
            })
            .collect();
        let mut fill = |rect: Rect, color: Rgb| {
            let (corner, size) = rect.pixels(scale);
            sheet.wash(corner, size, color, 255);
        };
        // Every edge is ruled across the sheet, and then wiped where the cards will lie.
        for place in &places {
            for x in [place.x - 1.0, place.right() - 1.0] {
                fill(Rect { x, y: 0.0, width: 2.0, height }, Rgb::BLACK)
            }
            for y in [place.y - 1.0, place.bottom() - 1.0] {
                fill(Rect { x: 0.0, y, width, height: 2.0 }, Rgb::BLACK)
            }
        }
        for place in places.iter() {
            fill(place.inset(-MARK_GAP, -MARK_GAP), Rgb::WHITE);
        }
        for (place, card) in places.iter().zip(cards) {
            sheet.draw(place.pixels(scale).0, &card);
        }
        sheet
    }
}
