//! This dialog shows the real cards most like the one being edited, and their words for its sentence.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, DialogKey, Reply, press};
use crate::card::Card;
use crate::catalog::precedent::Wording;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input};
use crate::tui::widgets::{Cursor, Focus, clipped, cost, row, wrap};

/// A card takes two lines, and so does a wording.
const LINES_OF_ONE: u16 = 2;

pub struct Precedent {
    pub cards: Vec<Card>,
    /// There are none if the cursor is in no sentence of the rules.
    pub wordings: Vec<Wording>,
    pub cursor: Cursor,
}

impl Precedent {
    /// Returns how many cards and how many wordings there is room for.
    fn shares(&self, room: Size) -> (usize, u16) {
        let all = (room.height.saturating_sub(2) / LINES_OF_ONE).min(14);
        let wordings = (all / 2).min(self.wordings.len() as u16);
        ((all - wordings).into(), wordings)
    }
}

pub const KEYS: &[DialogKey<Precedent>] = &[DialogKey::new(
    "",
    "Enter",
    &[Context::Precedent],
    "Put the marked wording in place of the sentence",
    |dialog: &mut Precedent| {
        dialog
            .wordings
            .get(dialog.cursor.at)
            .map_or(Reply::Close, |wording| Reply::Answer(wording.text.clone()))
    },
)
.footer(1, "take this wording")];

impl Dialog for Precedent {
    type Answer = String;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        if let Input::Move(motion) = input {
            self.cursor.go(motion, self.wordings.len());
        }
        press(self, KEYS, input)
    }

    fn scroll(&mut self, room: Size, _: &ScreenColors) {
        self.cursor.follow(self.wordings.len(), self.shares(room).1);
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let (cards, wordings) = self.shares(room);
        let mut lines = Vec::new();
        for card in self.cards.iter().take(cards) {
            let face = card.front();
            let size = face.size.as_ref().map(|size| format!(" {size}")).unwrap_or_default();
            let mut right = vec![Span::styled(
                format!("{}{size}  ", clipped(&face.type_line, 30)),
                colors.faint,
            )];
            right.extend(cost(&face.cost, colors));
            right.push(Span::raw(format!(" {:>8}", card.rarity.word())));
            lines.push(row(
                Vec::new(),
                Span::styled(card.name.clone(), colors.accent),
                right,
                room.width,
            ));
            lines.push(Line::raw(clipped(
                &format!("  {}", face.nameless_rules().replace('\n', " · ")),
                room.width.into(),
            )));
        }
        let heading = match self.wordings.is_empty() {
            true => {
                "With the cursor in a sentence of the rules, this shows real cards' words for it."
            }
            false => "How real cards say this sentence:",
        };
        lines.extend([Line::default(), Line::styled(heading, colors.faint)]);
        for at in self.cursor.window(self.wordings.len(), wordings) {
            let Wording { text, card, lacking } = &self.wordings[at];
            let (mark, style) = self.cursor.marker(at, Focus::On);
            let mut words =
                vec![Span::styled(text, style), Span::styled(format!("  {card}"), colors.faint)];
            words.extend((!lacking.is_empty()).then(|| {
                Span::styled(format!("  without: {}", lacking.join(" ")), colors.warning)
            }));
            for (number, mut line) in
                wrap(words, room.width.saturating_sub(1)).into_iter().enumerate()
            {
                line.spans.insert(0, if number == 0 { mark.clone() } else { Span::raw(" ") });
                lines.push(line);
            }
        }
        ("Real cards like this one".to_owned(), lines)
    }

    fn context(&self) -> Context {
        Context::Precedent
    }

    fn widest(&self) -> u16 {
        110
    }
}
