//! One letter answers a question. Enter takes the first answer, so that answer must lose nothing.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input, name_of, typed};
use crate::tui::widgets::wrapped;

pub struct Question<A> {
    pub text: String,
    pub answers: Vec<Answer<A>>,
}

pub struct Answer<A> {
    pub letter: char,
    pub words: &'static str,
    pub value: A,
    /// Asking to quit a second time gives this answer too.
    pub is_given_by_quitting: bool,
}

impl<A: Clone> Dialog for Question<A> {
    type Answer = A;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        let given = match input {
            Input::Enter => self.answers.first(),
            Input::Key(key) => {
                let by_letter =
                    self.answers.iter().find(|answer| typed(key) == Some(answer.letter));
                let quits = matches!(name_of(key).as_str(), "q" | "Ctrl-C");
                by_letter
                    .or(self.answers.iter().find(|answer| quits && answer.is_given_by_quitting))
            }
            _ => None,
        };
        match (given, input) {
            (Some(answer), _) => Reply::Answer(answer.value.clone()),
            (None, Input::Back) => Reply::Close,
            (None, Input::Key(key)) if typed(key) == Some('n') => Reply::Close,
            (None, _) => Reply::Stay,
        }
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let choice = |key: &str, what: &'static str| {
            Line::from(vec![Span::styled(format!("{key:>8}  "), colors.accent), Span::raw(what)])
        };
        let mut lines = wrapped(&self.text, colors.base, room.width);
        lines.push(Line::default());
        for (at, answer) in self.answers.iter().enumerate() {
            let key = if at == 0 {
                format!("Enter, {}", answer.letter)
            } else {
                answer.letter.to_string()
            };
            lines.push(choice(&key, answer.words));
        }

        lines.push(choice("Esc", if self.answers.len() == 1 { "no, not now" } else { "go back" }));
        (String::new(), lines)
    }

    fn words_for_enter(&self) -> Option<&'static str> {
        self.answers.first().map(|answer| answer.words)
    }

    fn context(&self) -> Context {
        Context::Question
    }
}
