//! This module draws a set's own marks: its watermarks, and the mana symbols that it has pictures for.

use std::sync::Arc;

use super::geometry::{Rgb, ease};
use super::symbol::Sprite;
use super::{Canvas, Mark, Pictures, Renderer, picture, set_symbol};
use crate::card::{Card, ManaSymbol};
use crate::text::Outcome;

/// A picture that covers less than this share of its square is taken for a drawing without a disc. It is then put on a
/// disc, at this share of the disc's width.
const DRAWING: f32 = 0.72;
/// These are the size of each half of a hybrid symbol and its distance from the corner, as shares of the whole symbol.
const HALF: (f32, f32) = (0.5, 0.09);

fn square(side: u32, share: f32) -> (u32, u32) {
    let length = ((side as f32 * share) as u32).max(1);
    (length, length)
}

/// Draws a disc. Each pixel has the colour that `ground` gives for its place, which runs from 0 to 1 each way.
fn disc(side: u32, ground: impl Fn(f32, f32) -> Rgb) -> Canvas {
    let pixel = |at: u32| {
        let [x, y] = [at % side, at / side].map(|along| (along as f32 + 0.5) / side as f32);
        let inside = (0.5 - (x - 0.5).hypot(y - 0.5)) * side as f32 + 0.5;
        let Rgb([red, green, blue]) = ground(x, y);
        [red, green, blue, (inside.clamp(0.0, 1.0) * 255.0) as u8]
    };
    Canvas { width: side, height: side, pixels: (0..side * side).map(pixel).collect() }
}

/// Removes the lighter disc or shield behind a dark drawing, since the two would otherwise become one blot.
fn without_its_ground(whole: &Canvas) -> Canvas {
    const DARK: u8 = 80;
    const LIGHTER: u8 = 140;
    let lightness = |&[red, green, blue, _]: &[u8; 4]| Rgb([red, green, blue]).lightness();
    let has_dark = whole.pixels.iter().any(|pixel| pixel[3] > 128 && lightness(pixel) < DARK);
    let kept = |pixel: &[u8; 4]| {
        if has_dark && lightness(pixel) > LIGHTER { [0; 4] } else { *pixel }
    };
    Canvas { pixels: whole.pixels.iter().map(kept).collect(), ..*whole }
}

impl Renderer {
    fn on_a_disc(&self, whole: &Canvas, side: u32) -> Canvas {
        let covered = whole.pixels.iter().filter(|pixel| pixel[3] > 128).count() as f32;
        let is_a_drawing = covered < DRAWING * whole.width.max(whole.height).pow(2) as f32;
        let fitted = picture::within(whole, square(side, if is_a_drawing { DRAWING } else { 1.0 }));
        let mut icon = disc(side, |_, _| self.theme.discs.generic);
        icon.draw(
            ((side as i32 - fitted.width as i32) / 2, (side as i32 - fitted.height as i32) / 2),
            &fitted,
        );
        icon
    }

    /// Draws a symbol from the set's own pictures. Returns None where the card uses the theme's drawing.
    pub(super) fn own_icon(
        &self,
        card: &Card,
        pictures: &dyn Pictures,
        symbol: ManaSymbol,
        side: u32,
    ) -> Outcome<Option<Canvas>> {
        if let Some(name) = card.own_symbols.get(&symbol.code()) {
            return Ok(Some(self.on_a_disc(&*pictures.symbol(name)?, side)));
        }
        let ManaSymbol::OwnHybrid(first, second) = symbol else {
            return Ok(None);
        };
        let half = |letter: char| -> Outcome<Canvas> {
            let own =
                ManaSymbol::parse_braced(&letter.to_string()).unwrap_or(ManaSymbol::Own(letter));
            let side = square(side, HALF.0).0;
            Ok(self
                .own_icon(card, pictures, own, side)?
                .unwrap_or_else(|| Canvas::clone(&self.icon(own, side))))
        };
        let halves = [half(first)?, half(second)?];
        // Each half of the disc has the colour of its symbol's rim.
        let [upper, lower] = halves.each_ref().map(|half| {
            let [red, green, blue, _] =
                half.pixels[(half.height / 2 * half.width + half.width / 14) as usize];
            Rgb([red, green, blue])
        });
        let mut icon = disc(side, |x, y| upper.mix(lower, (x + y - 1.0) * side as f32 + 0.5));
        let near = (side as f32 * HALF.1) as i32;
        let far = side as i32 - near - halves[1].width as i32;
        icon.draw((near, near), &halves[0]);
        icon.draw((far, far), &halves[1]);
        Ok(Some(icon))
    }

    /// Returns a symbol as this card shows it, which may be from the set's own picture.
    pub fn icon_on(
        &self,
        card: &Card,
        pictures: &dyn Pictures,
        symbol: ManaSymbol,
        side: u32,
    ) -> Arc<Canvas> {
        let own = self.own_icon(card, pictures, symbol, side).ok().flatten();
        own.map_or_else(|| self.icon(symbol, side), Arc::new)
    }

    /// Draws a card's watermark within `room`, in colours that blend from left to right.
    pub(super) fn watermark(
        &self,
        name: &str,
        card: &Card,
        pictures: &dyn Pictures,
        room: (u32, u32),
        [left, right]: [Rgb; 2],
    ) -> Outcome<Option<Canvas>> {
        let large = square(room.0.min(room.1), 1.0);
        let code = name.trim_matches(['{', '}']);
        let whole = match ManaSymbol::parse_braced(code).filter(|_| code.len() == 1 || code != name)
        {
            Some(symbol) if let Some(own) = card.own_symbols.get(&symbol.code()) => {
                pictures.symbol(own)?
            }
            Some(symbol) => self.sprite(Sprite::Bare(symbol), large),
            None if name.eq_ignore_ascii_case("set") => match pictures.expansion(card, room)? {
                Some(Mark::Picture(own) | Mark::Shape(own)) => Arc::new(own),
                None => self.sprite(Sprite::Plate("mark"), large),
            },
            None => pictures.symbol(name)?,
        };
        let mut mark = set_symbol::from_picture(&without_its_ground(&whole), room)?;
        for (at, pixel) in (0..).zip(&mut mark.pixels) {
            let Rgb([red, green, blue]) =
                left.mix(right, ease(0.3, 0.7, (at % mark.width) as f32 / mark.width as f32));
            *pixel = [red, green, blue, (f32::from(pixel[3]) * self.theme.text.watermark) as u8];
        }
        Ok(Some(mark))
    }
}
