//! The renderer turns a card, a theme and pictures into a layout of plain positioned items, and then into pixels.

mod artwork;
mod back;
mod badge;
mod bands;
pub mod cache;
pub mod canvas;
mod caption;
mod font;
mod font_file;
mod frame;
pub mod geometry;
mod item;
mod landmark;
mod layout;
mod legibility;
mod marks;
mod noise;
mod paint;
mod panel;
pub mod picture;
pub mod scan;
mod scenery;
pub mod set_symbol;
mod shape;
mod shaping;
mod sides;
mod skin;
mod slots;
mod symbol;
#[cfg(test)]
mod tests;
mod text_box;
mod text_fit;
mod texture;
pub mod theme;
mod vector;

use std::sync::Arc;

pub use canvas::Canvas;
pub use font_file::{FontFile, InstalledFonts};
pub use layout::Side;
pub use theme::Theme;

use crate::card::{Border, Card, Face};
use crate::text::{Diagnostic, Outcome};

/// A card has this width and height in pixels at 300 dpi. Every length of a theme is given in such pixels.
pub const WIDTH: f32 = 744.0;
pub const HEIGHT: f32 = 1042.0;
pub const BASE_DPI: u32 = 300;

pub fn pixel_size(dpi: u32) -> (u32, u32) {
    let scaled = |length: f32| (length * dpi as f32 / BASE_DPI as f32).round() as u32;
    (scaled(WIDTH), scaled(HEIGHT))
}

pub fn points(size: f32) -> f32 {
    size * 72.0 / BASE_DPI as f32
}

/// A mark is an expansion symbol that the user supplies.
#[derive(Clone)]
pub enum Mark {
    Picture(Canvas),
    /// Only the alpha of a shape counts, and the card's rarity gives the colour.
    Shape(Canvas),
}

pub trait Pictures: Sync {
    /// Returns a face's art, cropped to fill `size`, or None if the face has no art.
    fn art(&self, card: &Card, face: &Face, size: (u32, u32)) -> Outcome<Option<Canvas>>;
    /// Returns a card's expansion symbol, made to fit within `size`, or None if it has none.
    fn expansion(&self, card: &Card, size: (u32, u32)) -> Outcome<Option<Mark>>;
    /// Returns one of the set's own watermarks or mana symbols, in its original colours.
    fn symbol(&self, name: &str) -> Outcome<Arc<Canvas>>;

    /// Returns the bytes of the real card's picture from an address, if that picture is at hand.
    fn scan(&self, _address: &str) -> Option<Vec<u8>> {
        None
    }
}

type LoadTheme = Box<dyn Fn(&str) -> Outcome<Renderer> + Send + Sync>;

/// At most this many themes that single cards name stay loaded, because each has caches of its own.
const MOST_THEMES_OF_CARDS: u64 = 8;

/// A renderer draws cards in one theme. It caches frames, words, glyphs and symbols, and threads can share it.
pub struct Renderer {
    pub theme: Theme,
    /// Cards that name no border get this one.
    pub border: Border,
    /// This number changes when the theme's files do, where that is known.
    pub stamp: u64,
    /// This loads a theme that a card names. Without it, such a theme is ignored.
    pub load_theme: Option<LoadTheme>,
    of_cards: cache::Cache<String, Outcome<Self>>,
    fonts: font::Fonts,
    frames: frame::Frames,
    symbols: symbol::Sprites,
}

impl Renderer {
    pub fn new(theme: Theme, border: Option<Border>) -> Self {
        let fonts = font::Fonts::new(theme.font_files, theme.installed_fonts);
        Self {
            border: border.unwrap_or(theme.card.border_color),
            theme,
            stamp: 0,
            load_theme: None,
            of_cards: cache::Cache::new(MOST_THEMES_OF_CARDS),
            fonts,
            frames: frame::Frames::default(),
            symbols: symbol::Sprites::default(),
        }
    }

    /// Calls `work` with the renderer of the card's own theme, or else with this one. If the card's theme could not be
    /// loaded, `work` also gets the error.
    fn in_theme_of<T>(&self, card: &Card, work: impl FnOnce(&Self, Option<&Diagnostic>) -> T) -> T {
        let named = card.theme.as_ref().zip(self.load_theme.as_ref());
        match named.map(|(name, load)| self.of_cards.get(name.clone(), 1, || load(name))).as_deref()
        {
            Some(Ok(own)) => work(own, None),
            Some(Err(error)) => work(self, Some(error)),
            None => work(self, None),
        }
    }

    pub fn stamp_for(&self, card: &Card) -> u64 {
        self.in_theme_of(card, |renderer, _| renderer.stamp)
    }
}

/// This supplies no pictures, so every card gets generated art and the built-in mark.
#[cfg(any(test, fuzzing))]
pub struct NoPictures;

#[cfg(any(test, fuzzing))]
impl Pictures for NoPictures {
    fn art(&self, _: &Card, _: &Face, _: (u32, u32)) -> Outcome<Option<Canvas>> {
        Ok(None)
    }

    fn expansion(&self, _: &Card, _: (u32, u32)) -> Outcome<Option<Mark>> {
        Ok(None)
    }

    fn symbol(&self, name: &str) -> Outcome<Arc<Canvas>> {
        Err(Diagnostic::error(format!("{name} was not found")))
    }
}
