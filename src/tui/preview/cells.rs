//! This module draws a card in terminal cells, with a coloured frame, art in half blocks, and text that can be read.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::Role;
use super::cell_text::{self, title};
use crate::card::rich_text::typeset_types;
use crate::card::{Card, Face, Facing, Layout, Shown};
use crate::render::geometry::{Rgb, ease};
use crate::render::{Canvas, Renderer};
use crate::tui::colors::{Depth, ScreenColors};
use crate::tui::widgets::{put, row};

const PAPER: Rgb = Rgb([238, 234, 222]);
const EMPTY_WINDOW: [Rgb; 2] = [Rgb([170, 170, 170]), Rgb([48, 48, 52])];
/// A card without a picture is at least this many lines high, so that most cards have the same height.
const LOWEST_CARD: u16 = 16;
/// This gives a card its shape, since a cell is about twice as high as it is wide.
const ROWS_PER_COLUMN: f32 = 0.7;

/// These parts of the card stay as they are until typing pauses, since changing them costs kilobytes over SSH.
#[derive(Default)]
pub struct Steady {
    frame: Option<[Rgb; 2]>,
    /// The art has given up this many lines to the text.
    ceded: u16,
}

impl Steady {
    pub fn settle(
        &mut self,
        room: Rect,
        (card, side): (&Card, usize),
        renderer: &Renderer,
        colors: &ScreenColors,
    ) {
        let faces = faces_of(card, side);
        let outline = outline(room);
        self.frame.get_or_insert_with(|| match card.layout {
            Layout::Split => [&faces[0], &faces[faces.len() - 1]]
                .map(|face| renderer.theme.frame_colors(face)[0]),
            _ => renderer.theme.frame_colors(&faces[0]),
        });
        // Art gives way to text, three lines at a time so that typing seldom moves it.
        let content = outline.inner(Margin::new(2, 1));
        let spare = content.height.saturating_sub(3 + art_rows(outline));
        let lines = text_of(&shown(card, side), colors, content.width.saturating_sub(2))
            .len()
            .min(500) as u16;
        self.ceded = self.ceded.max(lines.saturating_sub(spare).next_multiple_of(3));
    }
}

fn shown(card: &Card, side: usize) -> Shown<'_> {
    let sides = card.sides();
    sides[side.min(sides.len() - 1)]
}

fn faces_of(card: &Card, side: usize) -> &[Face] {
    shown(card, side).faces
}

fn text_of(shown: &Shown<'_>, colors: &ScreenColors, width: u16) -> Vec<Line<'static>> {
    cell_text::of(shown, colors.on(Rgb::BLACK, PAPER), colors, width)
}

/// Returns the area that the card takes within `room`, including its border.
fn outline(room: Rect) -> Rect {
    let width = room.width.min(52);
    Rect {
        x: room.x + (room.width - width) / 2,
        width,
        height: room.height.min((f32::from(width) * ROWS_PER_COLUMN) as u16 + 1),
        ..room
    }
}

fn art_rows(outline: Rect) -> u16 {
    outline.height.saturating_sub(5) * if outline.height < 28 { 9 } else { 12 } / 20
}

/// Returns the art's size in half blocks.
pub fn art_size(room: Rect) -> (u32, u32) {
    (
        u32::from(outline(room).width.saturating_sub(4)).max(1),
        u32::from(2 * art_rows(outline(room))).max(1),
    )
}

/// Draws the card, and returns how many lines it took.
pub fn draw(
    frame: &mut Frame<'_>,
    room: Rect,
    (card, side): (&Card, usize),
    role: Role,
    art: Option<&Canvas>,
    steady: &Steady,
    colors: &ScreenColors,
) -> u16 {
    let mut outline = outline(room);
    let has_colors = colors.depth >= Depth::Indexed;
    let has_a_window = has_colors && (art.is_some() || role == Role::Design);
    let paper = if has_colors { colors.on(Rgb::BLACK, PAPER) } else { Style::new() };
    let mut text =
        cell_text::of(&shown(card, side), paper, colors, outline.width.saturating_sub(6));
    if !has_a_window {
        outline.height = outline.height.min((text.len().min(500) as u16 + 5).max(LOWEST_CARD));
    }
    let faces = faces_of(card, side);
    let front = &faces[0];
    let inside = outline.inner(Margin::new(1, 1));
    let content = inside.inner(Margin::new(1, 0));
    let [left, right] = steady.frame.unwrap_or_default();
    let ground = |x: u16| {
        left.mix(
            right,
            (ease(0.3, 0.7, f32::from(x - outline.x) / f32::from(outline.width)) * 4.0).round()
                / 4.0,
        )
    };
    // The two halves of a frame may need different inks, so each cell has its own before anything is written.
    let ink = Style::new();
    frame.render_widget(
        Block::bordered().border_type(if has_colors {
            BorderType::QuadrantInside
        } else {
            BorderType::Rounded
        }),
        outline,
    );
    for place in outline.positions().filter(|_| has_colors) {
        let cell = &mut frame.buffer_mut()[place];
        if inside.contains(place) {
            cell.set_style(colors.on(ink_on(ground(place.x)), ground(place.x)))
        } else {
            cell.set_fg(colors.depth.color(ground(place.x)))
        };
    }

    let mark = match shown(card, side).reverse {
        Some((Facing::Front, _)) => "▲ ",
        Some((Facing::Back, _)) => "▼ ",
        None => "",
    };
    let dots = front.indicator().into_iter().flat_map(|own| own.iter());
    let mut indicator: Vec<Span<'static>> = dots
        .map(|color| {
            Span::styled(
                color.letter().to_string(),
                colors.group(crate::card::color::ColorGroup::Mono(color)),
            )
        })
        .collect();
    indicator.extend((!indicator.is_empty()).then(|| Span::raw(" ")));
    let art_height = if has_a_window { art_rows(outline).saturating_sub(steady.ceded) } else { 0 };
    let band = |from: u16, height: u16| {
        Rect { y: content.y + from, height, ..content }.intersection(content)
    };
    put(frame, band(0, 1), vec![title(mark, front, ink, colors, content.width)]);
    match art {
        Some(art) => draw_art(frame, band(1, art_height), art, colors),
        None => draw_empty_window(frame, band(1, art_height), colors),
    }
    put(
        frame,
        band(1 + art_height, 1),
        vec![row(
            indicator,
            Span::styled(typeset_types(&front.type_line), ink),
            vec![Span::styled(card.rarity.letter().to_string(), ink.add_modifier(Modifier::BOLD))],
            content.width,
        )],
    );
    let text_box = band(2 + art_height, content.height.saturating_sub(3 + art_height));
    if text.len() > text_box.height.into() {
        text.truncate(usize::from(text_box.height).saturating_sub(1));
        text.push(Line::raw("…"));
    }
    frame.buffer_mut().set_style(text_box, paper);
    put(frame, text_box.inner(Margin::new(1, 0)), text);
    let credit = [
        card.number.as_deref(),
        front.artist.as_deref().filter(|_| art.is_some() || role == Role::Real),
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<&str>>()
    .join(" · ");
    let size = front
        .size
        .iter()
        .map(|size| Span::styled(size.to_string(), ink.add_modifier(Modifier::BOLD)))
        .collect();
    put(
        frame,
        band(content.height.saturating_sub(1), 1),
        vec![row(Vec::new(), Span::styled(credit, ink), size, content.width)],
    );
    outline.height
}

/// Draws the art. If there are too few lines, the lowest are cut off, so that the rest need not be sent again.
fn draw_art(frame: &mut Frame<'_>, area: Rect, art: &Canvas, colors: &ScreenColors) {
    if art.width != u32::from(area.width) {
        return;
    }

    let color = |x: u16, y: usize| {
        art.pixels
            .get(y * art.width as usize + usize::from(x - area.x))
            .map(|&[red, green, blue, _]| colors.depth.color(Rgb([red, green, blue])))
    };
    for place in area.positions() {
        let row = 2 * usize::from(place.y - area.y);
        if let Some((upper, lower)) = color(place.x, row).zip(color(place.x, row + 1)) {
            frame.buffer_mut()[place].set_symbol("▀").set_fg(upper).set_bg(lower);
        }
    }
}

fn ink_on(ground: Rgb) -> Rgb {
    if ground.0.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 430 {
        Rgb::BLACK
    } else {
        Rgb::WHITE
    }
}

fn draw_empty_window(frame: &mut Frame<'_>, area: Rect, colors: &ScreenColors) {
    frame.buffer_mut().set_style(area, colors.on(EMPTY_WINDOW[0], EMPTY_WINDOW[1]));
    let middle = Rect { y: area.y + area.height / 2, height: 1, ..area }.intersection(area);
    put(frame, middle, vec![Line::raw("no art yet").centered()]);
}

/// Draws a card's art alone, in the middle of its room.
pub fn draw_window(frame: &mut Frame<'_>, room: Rect, art: Option<&Canvas>, colors: &ScreenColors) {
    let text = match art {
        _ if colors.depth < Depth::Indexed => {
            "This terminal has too few colours to show the picture."
        }
        None => "This card has no picture to crop yet.",
        Some(art) => {
            let [width, height] =
                [art.width, art.height / 2].map(|length| Constraint::Length(length as u16));
            return draw_art(frame, room.centered(width, height), art, colors);
        }
    };
    put(frame, room.centered_vertically(Constraint::Length(1)), vec![Line::raw(text).centered()]);
}
