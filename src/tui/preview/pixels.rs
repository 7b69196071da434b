//! This module sends a rendered card to the terminal in its graphics protocol.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use ratatui_image::protocol::{Protocol as Encoded, iterm2::Iterm2, kitty::Kitty, sixel::Sixel};

use crate::render::Canvas;
use crate::tui::probe::{Graphics, Protocol};

/// Every picture of a run has the same id, so each replaces the last in the terminal's memory. Cells name the id by their
/// colour, and it is one of the 256 because tmux may round any other.
fn kitty_id() -> u8 {
    16 + (std::process::id() % 240) as u8
}

pub fn room(area: Rect, graphics: Graphics) -> (u32, u32) {
    (
        u32::from(area.width) * u32::from(graphics.cell.0),
        u32::from(area.height) * u32::from(graphics.cell.1),
    )
}

pub fn encode(card: &Canvas, graphics: Graphics) -> Option<Encoded> {
    let cell_width = u32::from(graphics.cell.0);
    let cell_height = u32::from(graphics.cell.1);
    let cells =
        Size::new(card.width.div_ceil(cell_width) as u16, card.height.div_ceil(cell_height) as u16);
    let picture =
        image::RgbaImage::from_raw(card.width, card.height, card.bytes().to_vec())?.into();
    match graphics.protocol? {
        Protocol::Kitty { compressed } => {
            Kitty::new(picture, cells, kitty_id().into(), graphics.through_tmux, compressed, false)
                .map(Encoded::Kitty)
        }
        Protocol::Sixel => Sixel::new(picture, cells, graphics.through_tmux).map(Encoded::Sixel),
        Protocol::Iterm2 => Iterm2::new(picture, cells, graphics.through_tmux).map(Encoded::ITerm2),
    }
    .ok()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, picture: &Encoded) {
    let size = picture.size();
    if size.width <= area.width && size.height <= area.height {
        frame.render_widget(
            ratatui_image::Image::new(picture),
            Rect::new(area.x + (area.width - size.width) / 2, area.y, size.width, size.height),
        );
        let naming = Color::Rgb(0, 0, kitty_id());
        for cell in frame.buffer_mut().content.iter_mut().filter(|cell| cell.fg == naming) {
            cell.fg = Color::Indexed(kitty_id());
        }
    }
}
