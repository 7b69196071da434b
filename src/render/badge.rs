//! A badge is a plate that carries a figure: a loyalty, an ability's loyalty cost, or a leveller's level or size.

use super::Renderer;
use super::font_file::FontRole;
use super::geometry::{Rect, Rgb};
use super::item::{Item, Lettering, Region};
use super::skin::Skin;
use super::symbol::Sprite;
use crate::card::ability::Badge;
use crate::card::{Face, ManaCost};

const PROTOTYPE_WIDTH: f32 = 1.7;
/// The colon after a loyalty cost takes this share of the plate's width.
const COLON: f32 = 0.16;
/// A level's plate is this many times as large as others, since it has two lines.
const LEVEL_SIZE: f32 = 1.3;
/// The ribbon's width is this share of a chapter medal's width.
const RIBBON_WIDTH: f32 = 0.72;

impl Renderer {
    pub(super) fn ribbon(&self, face: &Face, bands: Rect, medal: f32) -> Item {
        let width = medal * RIBBON_WIDTH;
        let rect =
            Rect { x: bands.x + self.theme.badges.margin + (medal - width) / 2.0, width, ..bands };
        let color = self.theme.palette(Skin::of(face)[0].line).deep()[2];
        Item::Sprite(Sprite::Enamel("ribbon", color), rect, Region::Badge)
    }

    fn medal(&self, name: &'static str, rect: Rect, figure: &str) -> [Item; 2] {
        let figure = Lettering {
            color: self.theme.text.color,
            ..self.figure(figure, rect.inset(rect.width * 0.04, 0.0), 0.0)
        };
        [
            Item::Sprite(Sprite::Enamel(name, self.theme.badges.medal), rect, Region::Badge),
            Item::Text(figure),
        ]
    }

    /// Places a prototype's cost above its size, at the right of `row`.
    fn prototype(&self, cost: &ManaCost, size: &str, row: Rect, width: f32) -> Vec<Item> {
        let room = width * PROTOTYPE_WIDTH;
        let middle = row.right() - self.theme.text.padding[0] / 2.0 - room / 2.0;
        let count = cost.0.len() as f32;
        let side = (row.height * 0.64).min(room / count);
        let symbols = cost.0.iter().enumerate().map(|(at, &symbol)| {
            let rect = [
                middle + side * (at as f32 - count / 2.0),
                row.y + row.height * 0.36 - side,
                side * 0.94,
                side * 0.94,
            ];
            Item::Sprite(Sprite::Mana(symbol), rect.into(), Region::Badge)
        });
        let plate = [middle - width * 0.6, row.y + row.height * 0.36, width * 1.2, row.height];
        symbols.chain(self.plate("plate", plate.into(), size)).collect()
    }

    /// Returns a badge's width and height beside text of this size. A badge shrinks with the text, but more slowly.
    pub(super) fn badge_size(&self, size: f32) -> (f32, f32) {
        let share = (size / self.theme.text.size).sqrt().min(size / 16.0);
        let [width, height] = self.theme.badges.size;
        (width * share, height * share)
    }

    /// Returns the width that a band's plates take at its left and at its right, and the height that they need.
    pub(super) fn badge_room(&self, badge: Option<&Badge>, size: f32) -> [f32; 3] {
        let (width, height) = self.badge_size(size);
        let gap = self.theme.badges.gap;
        let least = height * self.theme.badges.band;
        match badge {
            Some(Badge::Prototype(..)) => [0.0, width * PROTOTYPE_WIDTH, height * 1.7],
            Some(Badge::Loyalty(_)) => {
                [width * (1.0 + COLON) + gap, 0.0, least].map(|length| length.max(0.0))
            }
            Some(Badge::Range(_)) => [width + gap, 0.0, least].map(|length| length.max(0.0)),
            Some(Badge::Level { range, .. }) => {
                let plate = width * LEVEL_SIZE + gap;
                [if range.is_empty() { 0.0 } else { plate }, plate, least * LEVEL_SIZE]
                    .map(|length| length.max(0.0))
            }
            Some(Badge::Chapters(numerals)) => {
                [(height + gap).max(0.0), 0.0, height * numerals.len() as f32]
            }
            _ => [0.0; 3],
        }
    }

    /// Places the plates of one ability at the ends of `row`, which is as high as one plate.
    pub(super) fn badge(&self, face: &Face, badge: &Badge, row: Rect, width: f32) -> Vec<Item> {
        let margin = self.theme.badges.margin;
        let left = Rect { x: row.x + margin, width, ..row };
        let right = Rect { x: row.right() - margin - width, ..left };
        match badge {
            Badge::Loyalty(cost) => self.loyalty_cost(cost, left),
            Badge::Heading | Badge::Stage | Badge::Mutate => Vec::new(),
            Badge::Prototype(cost, size) => self.prototype(cost, size, row, width),
            Badge::Range(charge) if face.is_a("station") => {
                self.medal("station", left, charge).into()
            }
            Badge::Range(results) => self.plate("die", left, results).into(),
            Badge::Chapters(numerals) => {
                let top = row.y - row.height * (numerals.len() - 1) as f32 / 2.0;
                let place =
                    |at: usize| Rect { y: top + row.height * at as f32, width: row.height, ..left };
                numerals
                    .iter()
                    .enumerate()
                    .flat_map(|(at, numeral)| self.medal("chapter", place(at), numeral))
                    .collect()
            }
            Badge::Level { range, size } => {
                let grown = |plate: Rect, x: f32| Rect {
                    x,
                    width: width * LEVEL_SIZE,
                    ..plate.inset(0.0, plate.height * (1.0 - LEVEL_SIZE) / 2.0)
                };
                let mut items = if range.is_empty() {
                    Vec::new()
                } else {
                    self.level(range, grown(left, left.x))
                };
                if !size.is_empty() {
                    items.extend(self.plate(
                        "plate",
                        grown(right, right.right() - width * LEVEL_SIZE),
                        size,
                    ));
                }
                items
            }
        }
    }

    fn loyalty_cost(&self, cost: &str, rect: Rect) -> Vec<Item> {
        let name = match cost.chars().next() {
            Some('+') => "loyalty_up",
            Some('−') => "loyalty_down",
            _ => "loyalty_zero",
        };
        let beside = Rect { x: rect.right(), width: rect.width * COLON, ..rect };
        let figure = self.figure(":", beside.inset(-rect.width, 0.0), 0.04);
        let colon = Item::Text(Lettering { color: self.theme.text.color, ..figure });
        self.plate(name, rect, cost).into_iter().chain([colon]).collect()
    }

    fn level(&self, range: &str, rect: Rect) -> Vec<Item> {
        // The words keep out of the plate's point.
        let line = |top: f32, height: f32| Rect {
            y: rect.y + rect.height * top,
            height: rect.height * height,
            width: rect.width * 0.88,
            ..rect
        };
        vec![
            Item::Sprite(Sprite::Plate("level"), rect, Region::Badge),
            Item::Text(self.figure("LEVEL", line(0.1, 0.42), 0.0)),
            Item::Text(self.figure(range, line(0.25, 0.78), 0.0)),
        ]
    }

    /// Returns a dark plate with a pale figure on it. `name` is the plate's name among the theme's symbols.
    pub(super) fn plate(&self, name: &'static str, rect: Rect, figure: &str) -> [Item; 2] {
        let lift = self.theme.badges.lift.get(name).copied().unwrap_or(0.0);
        [
            Item::Sprite(Sprite::Plate(name), rect, Region::Badge),
            Item::Text(self.figure(figure, rect, lift)),
        ]
    }

    /// Sets a pale figure in the middle of a plate, raised by the share `lift` of the plate's height.
    pub(super) fn figure(&self, figure: &str, rect: Rect, lift: f32) -> Lettering {
        let style = &self.theme.badges;
        let text = self.fonts.shape(FontRole::Bold, figure);
        let size =
            (rect.height * style.figure[1]).min(rect.width * style.figure[0] / text.width.max(0.1));
        Lettering {
            x: rect.x + (rect.width - text.width * size) / 2.0,
            baseline: rect.y + rect.height * (0.5 - lift) + size * 0.31,
            text,
            size,
            color: Rgb::WHITE,
            shadow: 0.0,
            region: Region::Badge,
        }
    }
}
