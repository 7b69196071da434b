//! This module gets from the renderer what a preview needs.

use crate::card::{Card, Face};
use crate::render::points;
use crate::render::{BASE_DPI, Canvas, Pictures, Renderer, Side, pixel_size};
use crate::text::Diagnostic;

/// A fit says how well a card's text fits in the real layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    pub points: f32,
    pub template: String,
    pub warnings: Vec<Diagnostic>,
}

fn side_of(renderer: &Renderer, card: &Card, side: usize) -> Side {
    let mut sides = renderer.layout(card);
    sides.swap_remove(side.min(sides.len() - 1))
}

pub fn fit(renderer: &Renderer, card: &Card, side: usize) -> Fit {
    let side = side_of(renderer, card, side);
    Fit { points: points(side.text_size), template: side.template, warnings: side.warnings }
}

/// This draws one side of a card, and gathers what is wrong with its pictures.
pub struct Easel<'a> {
    renderer: &'a Renderer,
    card: &'a Card,
    number: usize,
    side: Side,
    pictures: &'a dyn Pictures,
    pub warnings: Vec<Diagnostic>,
}

/// Returns the resolution at which a card is as large as fits in `room` pixels.
fn dpi_for(room: (u32, u32)) -> u32 {
    let (width, height) = pixel_size(BASE_DPI);
    (room.0 * BASE_DPI / width).min(room.1 * BASE_DPI / height).clamp(10, BASE_DPI)
}

impl<'a> Easel<'a> {
    pub fn new(
        renderer: &'a Renderer,
        card: &'a Card,
        number: usize,
        pictures: &'a dyn Pictures,
    ) -> Self {
        Self {
            renderer,
            card,
            number,
            side: side_of(renderer, card, number),
            pictures,
            warnings: Vec::new(),
        }
    }

    pub fn scan(&self, room: (u32, u32)) -> Option<Canvas> {
        crate::render::scan::scanned(self.card, self.number, self.pictures, dpi_for(room))
    }

    pub fn whole(&mut self, room: (u32, u32)) -> Canvas {
        self.renderer.paint(self.card, &self.side, self.pictures, dpi_for(room), &mut self.warnings)
    }

    /// Draws only the card's own art, if it has any.
    pub fn art(&mut self, size: (u32, u32)) -> Option<Canvas> {
        self.renderer.own_art(self.card, &self.side, 0, self.pictures, size, &mut self.warnings)
    }

    /// Draws a face's own art in the shape that it has on the card, as large as fits in `room` pixels.
    pub fn window(&mut self, face: &Face, room: (u32, u32)) -> Option<Canvas> {
        let place =
            self.side.art.iter().position(|place| place.faces[0].name == face.name).unwrap_or(0);
        let shape = self.side.art.get(place)?.shape;
        let width = (room.1 as f32 * shape).min(room.0 as f32);
        let size = [width, width / shape].map(|length| (length as u32).max(1));
        self.renderer.own_art(
            self.card,
            &self.side,
            place,
            self.pictures,
            size.into(),
            &mut self.warnings,
        )
    }
}
