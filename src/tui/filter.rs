//! A filter is the typed line that narrows a list.

use super::keys::Input;
use super::line_input::LineInput;
use crate::card::query::Vocabulary;
use crate::text::Outcome;

#[derive(Default)]
pub struct Filter {
    line: LineInput,
    is_typed_in: bool,
}

/// This says what a filter did with some input.
#[derive(PartialEq, Eq)]
pub enum Taken {
    Changed,
    Unchanged,
    /// The filter leaves the input to the list.
    No,
}

impl Filter {
    pub fn text(&self) -> &str {
        self.line.text()
    }

    /// Lets the keys type into the filter.
    pub fn start(&mut self) -> Outcome<()> {
        self.is_typed_in = true;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.line.set("");
    }

    pub fn set(&mut self, text: &str) {
        self.line.set(text);
    }

    /// Completes the last term of a card search. Returns the completions that there were to choose between.
    pub fn complete(&mut self, vocabulary: &Vocabulary) -> Vec<String> {
        let (whole, completions) = vocabulary.completed(self.text());
        self.set(&whole);
        completions
    }

    pub fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        self.is_typed_in.then_some((" / ", &self.line))
    }

    pub fn take(&mut self, input: Input<'_>) -> Taken {
        match input {
            Input::Back => *self = Self::default(),
            _ if !self.is_typed_in => return Taken::No,
            Input::Move(_) => return Taken::No,
            Input::Key(key) => self.line.on_key(key),
            Input::Paste(text) => self.line.insert(text),
            Input::Enter | Input::Complete | Input::Click(_) => {
                self.is_typed_in = input != Input::Enter;
                return Taken::Unchanged;
            }
        }
        Taken::Changed
    }
}
