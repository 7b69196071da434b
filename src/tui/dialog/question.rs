//! A question that one letter answers. Enter takes the first answer, so that one loses nothing.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::tui::answer::{Answer, QuitAnswer};
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, typed};
use crate::tui::widgets::wrapped;

pub struct Question {
    text: String,
    choices: Vec<(char, &'static str, Answer)>,
}

impl Question {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), choices: Vec::new() }
    }

    pub fn or(mut self, key: char, what: &'static str, answer: impl Into<Answer>) -> Self {
        self.choices.push((key, what, answer.into()));
        self
    }
}

impl Dialog for Question {
    fn on_key(&mut self, key: KeyEvent, action: Option<Action>) -> Reply {
        let by_letter = self.choices.iter().find(|(own, ..)| typed(key) == Some(*own));
        // Asking to quit twice is an answer too.
        let by_quitting = self.choices.iter().find(|(.., answer)| {
            action == Some(Action::Quit) && matches!(answer, Answer::Quit(QuitAnswer::Now))
        });
        let by_default = self.choices.first().filter(|_| key.code == KeyCode::Enter);
        match by_letter.or(by_quitting).or(by_default) {
            Some((.., answer)) => Reply::Answer(answer.clone()),
            None if action == Some(Action::Back) || typed(key) == Some('n') => Reply::Close,
            None => Reply::Stay,
        }
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let choice = |key: &str, what: &'static str| {
            Line::from(vec![Span::styled(format!("{key:>4}  "), colors.accent), Span::raw(what)])
        };
        let mut lines = wrapped(&self.text, colors.base, room.width);
        lines.push(Line::default());
        lines.extend(self.choices.iter().map(|(key, what, _)| choice(&key.to_string(), what)));
        if let Some(first) = lines.iter_mut().nth_back(self.choices.len().saturating_sub(1)) {
            first.spans.push(Span::styled("  (Enter)", colors.faint));
        }
        lines.push(choice("Esc", "go back"));
        (String::new(), lines)
    }
}
