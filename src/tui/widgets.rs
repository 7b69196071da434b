//! Several views draw these small pieces.
//! Our lists do not use ratatui's `List` or `Table`. Those need an item for every row, where a catalog has tens of
//! thousands, and they cut a name without a mark. A `Cursor` makes only the rows in sight, and `row` ends a cut with
//! "…".

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::colors::{Depth, ScreenColors};
use super::keys::Motion;
use crate::card::rich_text::Piece;
use crate::card::{ManaCost, ManaSymbol, RichText};
use crate::text::safe::printable;
use crate::text::wording::grouped;

/// This says whether keys go to a pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    On,
    Off,
}

/// A cursor is a place in a list. It also remembers the first row that is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub at: usize,
    pub offset: usize,
}

impl Cursor {
    pub fn go(&mut self, motion: Motion, length: usize) {
        self.at = motion.from(self.at, length);
    }

    /// Returns a list's title, such as `Cards 3/21 by name /drake`.
    pub fn title(&self, what: &str, length: usize, order: &str, filter: &str) -> String {
        let slash = if filter.is_empty() { "" } else { " /" };
        format!(
            "{what} {}/{}{order}{slash}{filter}",
            grouped((self.at + 1).min(length)),
            grouped(length)
        )
    }

    /// Returns the rows to show in `height` lines. When the cursor leaves them, they jump by half their height, since a
    /// list that moves with every key must be sent anew with every key.
    pub fn window(&self, length: usize, height: u16) -> std::ops::Range<usize> {
        let height = usize::from(height);
        let is_in_sight = (self.offset..self.offset + height).contains(&self.at);
        let offset = if is_in_sight { self.offset } else { self.at.saturating_sub(height / 2) };
        let offset = offset.min(length.saturating_sub(height));
        offset..(offset + height).min(length)
    }

    /// Keeps the window where it now is, so that the list moves only when it must.
    pub fn follow(&mut self, length: usize, height: u16) {
        self.offset = self.window(length, height).start;
    }

    /// Goes to the nth row on the screen.
    pub fn click(&mut self, row: u16, length: usize) {
        self.at = (self.offset + usize::from(row)).min(length.saturating_sub(1));
    }

    /// Returns the mark and the style of a row, which show the cursor without colour.
    pub fn marker(&self, row: usize, focus: Focus) -> (Span<'static>, Style) {
        match focus {
            _ if row != self.at => (Span::raw(" "), Style::new()),
            Focus::On => (Span::raw("▸"), Style::new().add_modifier(Modifier::REVERSED)),
            Focus::Off => (Span::raw("▸"), Style::new().add_modifier(Modifier::BOLD)),
        }
    }
}

/// This scores names by how well their letters follow what was typed.
pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Fuzzy {
    pub fn new(typed: &str) -> Self {
        Self {
            pattern: Pattern::new(
                typed,
                CaseMatching::Ignore,
                Normalization::Smart,
                AtomKind::Fuzzy,
            ),
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    pub fn score(&mut self, name: &str) -> Option<u32> {
        self.pattern.score(Utf32Str::new(name, &mut self.buffer), &mut self.matcher)
    }
}

/// Returns the room within a pane's border.
pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

/// Draws a pane's border with its titles, and returns the room inside.
pub fn pane(
    frame: &mut Frame<'_>,
    area: Rect,
    colors: &ScreenColors,
    focus: Focus,
    [left, right]: [&str; 2],
) -> Rect {
    let room = usize::from(area.width)
        .saturating_sub(4 + if right.is_empty() { 0 } else { right.width() + 3 });
    let title = |text: String| {
        Line::styled(
            if text.is_empty() { text } else { format!(" {text} ") },
            if focus == Focus::On {
                colors.accent
            } else {
                colors.base.remove_modifier(Modifier::DIM)
            },
        )
    };
    let block =
        Block::bordered().border_type(BorderType::Rounded).border_style(if focus == Focus::On {
            colors.accent.remove_modifier(Modifier::BOLD)
        } else {
            colors.faint
        });
    let block =
        block.title(title(clipped(left, room))).title(title(right.to_owned()).right_aligned());
    let inner = block.inner(area);
    frame.render_widget(block, area);
    inner
}

pub fn put(frame: &mut Frame<'_>, area: Rect, lines: Vec<Line<'_>>) {
    frame.render_widget(Paragraph::new(lines), area);
}

/// Cuts a text to `width` cells, and makes it safe to show.
pub fn clipped(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text.into_owned();
    }
    let mut used = 0;
    let fits = |part: &&str| {
        used += part.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect()
}

/// Returns as much of the end of a text as fits in `width` cells.
pub fn tail(text: &str, width: usize) -> &str {
    let mut used = 0;
    let starts = text.grapheme_indices(true).rev().take_while(|(_, part)| {
        used += part.width();
        used <= width
    });
    &text[starts.last().map_or(text.len(), |(at, _)| at)..]
}

/// Makes a row of `width` cells from some marks, a name that is cut to fit, and something at its right end.
pub fn row<'a>(
    marks: Vec<Span<'a>>,
    name: Span<'_>,
    mut right: Vec<Span<'a>>,
    width: u16,
) -> Line<'a> {
    // The bar of a selected row stops short of what stands at the right, unless that is part of the bar.
    if let Some(first) = right.first() {
        let is_in_the_bar = first.style.add_modifier.contains(Modifier::REVERSED);
        right.insert(0, Span::styled(" ", if is_in_the_bar { name.style } else { Style::new() }));
    }
    let taken = marks.iter().chain(&right).map(Span::width).sum::<usize>();
    let room = usize::from(width).saturating_sub(taken);
    let text = clipped(&name.content, room);
    let gap = " ".repeat(room.saturating_sub(text.width()));
    Line::from([marks, vec![Span::styled(text + &gap, name.style)], right].concat())
}

/// Breaks spans into lines of `width` cells, at spaces where it can.
pub fn wrap(spans: Vec<Span<'_>>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(1));
    let mut words = vec![Vec::new()];
    for span in &spans {
        for part in printable(&span.content).split_inclusive(' ') {
            let mut rest = part;
            while !rest.is_empty() {
                // A word wider than the line is cut where the line ends.
                let fitting = if rest.trim_end().width() > width {
                    clipped(rest, width + 1).trim_end_matches('…').len()
                } else {
                    rest.len()
                };
                let (piece, after) =
                    rest.split_at(rest.ceil_char_boundary(fitting.clamp(1, rest.len())));
                if let Some(word) = words.last_mut() {
                    word.push(Span::styled(piece.to_owned(), span.style));
                }
                words.extend((piece.ends_with(' ') || !after.is_empty()).then(Vec::new));
                rest = after;
            }
        }
    }
    let mut lines = vec![Line::default()];
    let mut used = 0;
    for word in words {
        let length: usize = word.iter().map(Span::width).sum();
        if used > 0
            && used + length
                - usize::from(word.last().is_some_and(|end| end.content.ends_with(' ')))
                > width
            && length > 0
        {
            lines.push(Line::default());
            used = 0;
        }
        used += length;
        if let Some(line) = lines.last_mut() {
            line.spans.extend(word);
        }
    }
    lines
}

pub fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    text.lines().flat_map(|line| wrap(vec![Span::styled(line, style)], width)).collect()
}

/// A hybrid symbol has each half on its own colour.
fn symbol(
    symbol: ManaSymbol,
    colors: &ScreenColors,
    braces_without_color: bool,
) -> Vec<Span<'static>> {
    let code = symbol.code();
    let [first, last] = colors.mana(symbol);
    match code.split_once('/') {
        halves if colors.depth == Depth::None && (braces_without_color || halves.is_some()) => {
            vec![Span::raw(symbol.to_string())]
        }
        Some((left, right)) => {
            vec![Span::styled(format!("({left}"), first), Span::styled(format!("/{right})"), last)]
        }
        None => vec![Span::styled(code, first)],
    }
}

pub fn cost(cost: &ManaCost, colors: &ScreenColors) -> Vec<Span<'static>> {
    cost.0.iter().take(16).flat_map(|&each| symbol(each, colors, false)).collect()
}

pub fn card_text(
    text: &RichText,
    italic: bool,
    style: Style,
    colors: &ScreenColors,
    width: u16,
) -> Vec<Line<'static>> {
    let span = |piece: Piece| match piece {
        Piece::Symbol(each) => symbol(each, colors, true),
        Piece::Text { text, italic } => {
            vec![Span::styled(
                text,
                if italic { style.add_modifier(Modifier::ITALIC) } else { style },
            )]
        }
    };
    text.paragraphs(italic)
        .into_iter()
        .take(60)
        .flat_map(|paragraph| wrap(paragraph.into_iter().flat_map(span).collect(), width))
        .collect()
}

/// Puts `first` before the first line, and as much space before the others.
pub fn hanging(mut lines: Vec<Line<'static>>, first: &Span<'static>) -> Vec<Line<'static>> {
    for (at, line) in lines.iter_mut().enumerate() {
        line.spans
            .insert(0, if at == 0 { first.clone() } else { Span::raw(" ".repeat(first.width())) });
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::Color;
    use crate::card::color::ColorGroup;

    #[test]
    fn a_hybrid_symbol_shows_both_its_colours() {
        let colors = ScreenColors::shipped(Depth::True);
        let grounds: Vec<_> = cost(&ManaCost::parse("{R/G}").unwrap(), &colors)
            .iter()
            .map(|half| half.style)
            .collect();
        assert_eq!(
            grounds,
            [Color::Red, Color::Green].map(|color| colors.group(ColorGroup::Mono(color)))
        );
    }

    #[test]
    fn a_list_jumps_by_half_its_height() {
        let windows = [9, 10, 39].map(|at| Cursor { at, offset: 0 }.window(40, 10));
        assert_eq!(windows, [0..10, 5..15, 30..40]);
    }
}
