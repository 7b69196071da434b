//! This module turns the change from one frame to the next into as few bytes as it can, for slow connections.
//!
//! ratatui says which cells have changed. Its backend would send each with a whole address and with the codes of 256
//! colours, which is twice as long, and which a terminal of 8 colours does not know.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::colors::{Depth, NAMED};

/// Up to this many blanks are shorter as spaces than as the code that erases them and the jump past them.
const MOST_SPACES: u16 = 8;
const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];
/// These attributes can be seen on a space.
const SEEN_ON_A_SPACE: Modifier =
    Modifier::UNDERLINED.union(Modifier::REVERSED).union(Modifier::CROSSED_OUT);

/// The terminal writes with these colours and attributes until it is told others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    ink: Color,
    ground: Color,
    underline: Color,
    attributes: Modifier,
}

/// A wire knows what the terminal shows.
pub struct Wire {
    pub shown: Buffer,
    depth: Depth,
    pen: Pen,
    /// This is None where the place of the terminal's cursor is not certain.
    cursor: Option<Position>,
    out: String,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self {
            ink: cell.fg,
            ground: cell.bg,
            underline: cell.underline_color,
            attributes: cell.modifier,
        }
    }

    /// Says whether the cell would look right if it were written with this pen.
    fn suits(self, cell: &Cell) -> bool {
        self == Self::of(cell)
            || (is_blank(cell)
                && self.ground == cell.bg
                && !self.attributes.intersects(SEEN_ON_A_SPACE))
    }
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " "
        && cell.diff_option == CellDiffOption::None
        && !cell.modifier.intersects(SEEN_ON_A_SPACE)
}

/// Returns the code of a colour. `base` is 30 for letters, 40 for the ground and 50 for underlines.
fn code_of(color: Color, base: usize) -> String {
    match (color, NAMED.iter().position(|named| *named == color)) {
        (Color::Rgb(red, green, blue), _) => format!("{};2;{red};{green};{blue}", base + 8),
        (Color::Indexed(index), _) => format!("{};5;{index}", base + 8),
        (_, Some(index)) if base == 50 => format!("58;5;{index}"),
        (_, Some(index)) => (base + index % 8 + 60 * (index / 8)).to_string(),
        (_, None) => (base + 9).to_string(),
    }
}

impl Wire {
    pub fn new(depth: Depth) -> Self {
        Self {
            shown: Buffer::default(),
            depth,
            pen: Pen::default(),
            cursor: None,
            out: String::new(),
        }
    }

    /// Returns what to send so that the terminal shows the frame.
    pub fn update(&mut self, frame: &Buffer) -> String {
        let mut old = std::mem::replace(&mut self.shown, frame.clone());
        if old.area != frame.area {
            self.out += "\x1b[2J";
            old = Buffer::empty(frame.area);
        }
        let looks_the_same =
            |was: &Cell, is: &Cell| was != is && is_blank(was) && is_blank(is) && was.bg == is.bg;
        let mut changes = old
            .diff_iter(frame)
            .filter(|&(x, y, cell)| !looks_the_same(&old[(x, y)], cell))
            .peekable();
        let is_empty =
            |x: u16, y: u16| is_blank(&frame[(x, y)]) && frame[(x, y)].bg == Color::Reset;
        while let Some((x, y, cell)) = changes.next() {
            self.go_to(Position::new(x, y), frame);
            if !is_empty(x, y) {
                self.write(cell);
                continue;
            }
            let mut last = x;
            while let Some((next, ..)) =
                changes.next_if(|&(next, row, _)| row == y && (last..=next).all(|x| is_empty(x, y)))
            {
                last = next;
            }
            self.erase(last - x + 1);
        }
        self.take_up(Pen::default());
        self.cursor = None;
        std::mem::take(&mut self.out)
    }

    fn go_to(&mut self, place: Position, frame: &Buffer) {
        match self.cursor.replace(place).filter(|from| from.y == place.y && from.x <= place.x) {
            None => _ = write!(self.out, "\x1b[{};{}H", place.y + 1, place.x + 1),
            Some(from) => {
                // A few letters are shorter than the jump over them.
                let between = (from.x..place.x).map(|x| &frame[(x, place.y)]);
                let is_plain = |cell: &Cell| {
                    cell.symbol().len() == 1
                        && cell.diff_option == CellDiffOption::None
                        && self.pen.suits(cell)
                };
                if between.len() <= 3 && between.clone().all(is_plain) {
                    self.out.extend(between.map(Cell::symbol));
                } else {
                    _ = write!(self.out, "\x1b[{}C", place.x - from.x);
                }
            }
        }
    }

    fn write(&mut self, cell: &Cell) {
        if !self.pen.suits(cell) {
            self.take_up(Pen::of(cell));
        }
        self.out += cell.symbol();
        // Terminals disagree about wide letters, and a picture's code leaves the cursor anywhere.
        self.cursor = self
            .cursor
            .filter(|_| cell.symbol().width() == 1)
            .map(|at| Position { x: at.x + 1, ..at });
    }

    fn erase(&mut self, cells: u16) {
        // The oldest terminals cannot erase a part of a line.
        if cells <= MOST_SPACES || self.depth == Depth::None {
            return (0..cells).for_each(|_| self.write(&Cell::EMPTY));
        }
        if !self.pen.suits(&Cell::EMPTY) {
            self.take_up(Pen::default());
        }
        _ = write!(self.out, "\x1b[{cells}X");
    }

    fn take_up(&mut self, new: Pen) {
        let mut old = std::mem::replace(&mut self.pen, new);
        if old == new {
            return;
        }
        let mut codes = Vec::new();
        if !new.attributes.contains(old.attributes) || new == Pen::default() {
            codes.push("0".to_owned());
            old = Pen::default();
        }
        let added = ATTRIBUTES
            .iter()
            .filter(|(attribute, _)| (new.attributes - old.attributes).contains(*attribute));
        codes.extend(added.map(|(_, code)| code.to_string()));
        codes.extend((old.ink != new.ink).then(|| code_of(new.ink, 30)));
        codes.extend((old.ground != new.ground).then(|| code_of(new.ground, 40)));
        let has_another_underline = old.underline != new.underline && self.depth >= Depth::Indexed;
        codes.extend(has_another_underline.then(|| code_of(new.underline, 50)));
        if !codes.is_empty() {
            _ = write!(self.out, "\x1b[{}m", codes.join(";"));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 30, 3);

    fn frame(writings: &[(u16, u16, String, usize)]) -> Buffer {
        let styles = [
            Style::new(),
            Style::new().red(),
            Style::new().bold().on_blue(),
            Style::new().reversed(),
        ];
        let mut frame = Buffer::empty(AREA);
        for (x, y, text, style) in writings {
            frame.set_string(*x, *y, text, styles[*style]);
        }
        frame
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_terminal_ends_up_showing_each_frame(
            frames in prop::collection::vec(prop::collection::vec((0..28u16, 0..3u16, "[ab ─]{0,25}", 0..4usize), 0..6), 1..5)
        ) {
            let mut wire = Wire::new(Depth::True);
            let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 30.try_into().unwrap(), 0);
            for frame in frames.iter().map(|writings| frame(writings)) {
                terminal.process(wire.update(&frame).as_bytes());
                for place in AREA.positions() {
                    let seen = terminal.screen().cell(place.y, place.x).unwrap();
                    let meant = &frame[place];
                    prop_assert_eq!(seen.contents().trim(), meant.symbol().trim());
                    prop_assert_eq!(seen.inverse(), meant.modifier.contains(Modifier::REVERSED));
                    prop_assert_eq!(seen.bgcolor() == vt100::Color::Idx(4), meant.bg == Color::Blue);
                    prop_assert!(is_blank(meant) || (seen.fgcolor() == vt100::Color::Idx(1)) == (meant.fg == Color::Red));
                }
            }
        }
    }

    #[test]
    fn a_long_line_is_erased_with_one_code_and_an_unchanged_frame_costs_nothing() {
        let mut wire = Wire::new(Depth::True);
        wire.update(&frame(&[(0, 1, "a long line of some words".to_owned(), 1)]));
        assert_eq!(wire.update(&frame(&[])), "\x1b[2;1H\x1b[25X");
        assert_eq!(wire.update(&frame(&[])), "");
    }
}
