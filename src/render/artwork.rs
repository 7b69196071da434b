//! This module gives the painter a card's pictures: the user's own where there are any, or else generated ones.

use std::sync::Arc;

use super::geometry::{Rect, Rgb, Rotation, ease};
use super::item::{ArtId, Item};
use super::layout::Side;
use super::paint::{Origin, Painter, Supply};
use super::scenery::landscape;
use super::skin::{Hue, Skin};
use super::symbol::Sprite;
use super::theme::Slot;
use super::{BASE_DPI, Canvas, Mark, Pictures, Renderer, set_symbol};
use crate::card::{Card, Face, ManaSymbol, Rarity};
use crate::text::{Diagnostic, Outcome, Severity};

struct Artwork<'a> {
    renderer: &'a Renderer,
    card: &'a Card,
    side: &'a Side,
    pictures: &'a dyn Pictures,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Renderer {
    /// Draws a side. A picture that cannot be read is reported, and the card is drawn without it.
    pub fn paint(
        &self,
        card: &Card,
        side: &Side,
        pictures: &dyn Pictures,
        dpi: u32,
        warnings: &mut Vec<Diagnostic>,
    ) -> Canvas {
        self.in_theme_of(card, |renderer, _| {
            renderer.paint_here(card, side, pictures, dpi, warnings)
        })
    }

    fn paint_here(
        &self,
        card: &Card,
        side: &Side,
        pictures: &dyn Pictures,
        dpi: u32,
        warnings: &mut Vec<Diagnostic>,
    ) -> Canvas {
        let scale = dpi as f32 / BASE_DPI as f32;
        let size = Rect::CARD.pixels(scale).1;
        // Most cards start with a frame of their own size, so there is nothing to clear first.
        let (mut canvas, items): (Canvas, &[Item]) = match side.items.split_first() {
            Some((Item::Frame(key), rest))
                if let frame = self.frames.get(&self.theme, *key, scale)
                    && frame.size() == size =>
            {
                (Canvas::clone(&frame), rest)
            }
            _ => (Canvas::filled(size, [0; 4]), &side.items),
        };
        Painter::new(self, scale).paint(
            &mut canvas,
            items,
            &mut Artwork { renderer: self, card, side, pictures, warnings },
        );
        canvas
    }

    /// Draws each side of a card. Returns the sides, each with the colour of its border, and any warnings.
    pub fn draw(
        &self,
        card: &Card,
        pictures: &dyn Pictures,
        dpi: u32,
    ) -> (Vec<(Canvas, crate::card::Border)>, Vec<Diagnostic>) {
        let mut sides = Vec::new();
        let mut warnings = Vec::new();
        for (at, mut side) in self.layout(card).into_iter().enumerate() {
            let canvas = super::scan::scanned(card, at, pictures, dpi).unwrap_or_else(|| {
                warnings.append(&mut side.warnings);
                self.paint(card, &side, pictures, dpi, &mut warnings)
            });
            sides.push((canvas, side.border));
        }
        (sides, warnings)
    }

    /// Draws only one of a side's pictures, without the card around it. Returns None if the card has no art of its own.
    pub fn own_art(
        &self,
        card: &Card,
        side: &Side,
        place: usize,
        pictures: &dyn Pictures,
        size: (u32, u32),
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Canvas> {
        let faces = side.art.get(place).map_or(&card.faces, |place| &place.faces);
        Artwork { renderer: self, card, side, pictures, warnings }.own(
            &faces[0],
            faces.get(1),
            size,
        )
    }

    pub fn generated_art(&self, face: &Face, size: (u32, u32)) -> Canvas {
        let [left, right] = Skin::of(face).map(|skin| match skin.ground {
            Hue::Artifact => self.theme.palette(skin.ground),
            _ => self.theme.palette(skin.line),
        });
        // Two colours share a picture: the first gives the land, the second the sky.
        let scene = [right.scene[0], right.scene[1], right.scene[2], left.scene[3]];
        landscape(&face.name, left.scenery, scene, size)
    }

    pub fn icon(&self, symbol: ManaSymbol, side: u32) -> Arc<Canvas> {
        self.sprite(Sprite::Mana(symbol), (side, side))
    }
}

impl Artwork<'_> {
    fn or_warn<T>(&mut self, found: Outcome<Option<T>>) -> Option<T> {
        found.unwrap_or_else(|error| {
            self.warnings.push(error.with_severity(Severity::Warning));
            None
        })
    }

    /// Returns the mark that was found. One that fails is left off, with a warning.
    fn or_leave_off<T>(&mut self, what: &str, found: Outcome<Option<T>>) -> Option<T> {
        let named = found.map_err(|error| Diagnostic {
            message: format!("{what} is left off: {}", error.message),
            ..error
        });
        let mark = self.or_warn(named);
        self.warnings.dedup();
        mark
    }

    /// Returns the user's own art. Where two faces share the picture, the first is upright on the left and the second
    /// is upside-down on the right.
    fn own(&mut self, first: &Face, second: Option<&Face>, size: (u32, u32)) -> Option<Canvas> {
        let upright = self.or_warn(self.pictures.art(self.card, first, size));
        let turned = second
            .filter(|second| second.art_file.is_none() || second.art_file != first.art_file)
            .and_then(|second| self.or_warn(self.pictures.art(self.card, second, size)));
        match (upright, turned) {
            (Some(mut upright), Some(mut turned)) => {
                turned.turn(Rotation::UpsideDown);
                upright.fade_into(&turned, |across| ease(0.4, 0.6, across), |_| 1.0);
                Some(upright)
            }
            (upright, turned) => upright.or(turned),
        }
    }
}

impl Supply for Artwork<'_> {
    fn art(&mut self, art: ArtId, size: (u32, u32)) -> (Canvas, Origin) {
        let place = self.side.art.get(art.0);
        let faces = place.map_or(&self.card.faces, |place| &place.faces);
        if let Some(own) = self.own(&faces[0], faces.get(1), size) {
            return (own, Origin::Own);
        }
        // A landscape is drawn for the part that shows, and its ground goes on under the rest.
        let open =
            ((size.1 as f32 * place.map_or(1.0, |place| place.open)) as u32).clamp(1, size.1);
        let mut canvas = self.renderer.generated_art(&faces[0], (size.0, open));
        let ground = canvas.pixels[canvas.pixels.len() - 1];
        canvas.pixels.resize(size.0 as usize * size.1 as usize, ground);
        canvas.height = size.1;
        (canvas, Origin::Generated)
    }

    fn icon(&mut self, symbol: ManaSymbol, side: u32) -> Arc<Canvas> {
        let own = self.renderer.own_icon(self.card, self.pictures, symbol, side);
        self.or_leave_off("the picture for a mana symbol", own)
            .map_or_else(|| self.renderer.icon(symbol, side), Arc::new)
    }

    fn watermark(&mut self, name: &str, room: (u32, u32), colors: [Rgb; 2]) -> Option<Canvas> {
        self.or_leave_off(
            "the watermark",
            self.renderer.watermark(name, self.card, self.pictures, room, colors),
        )
    }

    fn mark(&mut self, (width, height): (u32, u32)) -> Arc<Canvas> {
        let widest = (height as f32 * Slot::WIDEST_MARK) as u32;
        match self.or_warn(self.pictures.expansion(self.card, (width.min(widest), height))) {
            Some(Mark::Picture(own)) => Arc::new(own),
            Some(Mark::Shape(shape)) => {
                let outline = if self.card.rarity == Rarity::Common {
                    Rgb::WHITE
                } else {
                    self.renderer.theme.discs.ink
                };
                Arc::new(set_symbol::tinted(
                    &shape,
                    self.renderer.theme.rarities.of(self.card.rarity),
                    outline,
                ))
            }
            None => self.renderer.sprite(Sprite::Mark(self.card.rarity), (height, height)),
        }
    }
}
