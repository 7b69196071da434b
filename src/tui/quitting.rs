//! What to ask before the program ends.

use super::answer::{CardAnswer, QuitAnswer};
use super::dialog::question::Question;
use super::keys::Action;
use crate::documents::decks::Tally;
use crate::text::Diagnostic;
use crate::text::wording::counted;

/// What quitting now would leave undone.
pub struct Undone {
    pub has_unsaved_text: bool,
    pub decks: Tally,
    /// Whether some decks have yet to be read.
    pub is_reading: bool,
    /// Where copies of decks go.
    pub output: String,
    pub running_jobs: usize,
}

impl Undone {
    /// About the first of these, if there is any.
    pub fn question(&self) -> Option<Question> {
        let question = if self.has_unsaved_text {
            Question::new("The list has unsaved changes.")
                .or('s', "save and quit", CardAnswer::SaveThen(Action::Quit))
                .or('q', "quit, and keep them as a draft", QuitAnswer::Now)
                .or('d', "discard them and quit", CardAnswer::DiscardThen(Action::Quit))
        } else if self.decks.unwritten > 0 {
            let decks = counted(self.decks.unwritten, "deck");
            let question = Question::new(format!(
                "Decisions on {decks} are not written. They are kept for next time. Copies go to {}.",
                self.output
            ));
            let copies = |question: Question| {
                question.or('w', "write copies and quit", QuitAnswer::AfterWriting)
            };
            let in_place = |question: Question| match self.decks.accepted {
                1.. if !self.is_reading => question.or(
                    's',
                    "save to their own files, keep the originals, quit",
                    QuitAnswer::AfterWritingInPlace,
                ),
                _ => question,
            };
            // Enter alone rewrites one deck at most.
            let question = if self.decks.unwritten == 1 {
                copies(in_place(question))
            } else {
                in_place(copies(question))
            };
            question.or('y', "quit without writing", QuitAnswer::Now)
        } else if self.running_jobs > 0 {
            Question::new("A job is still running.")
                .or('w', "quit when it ends", QuitAnswer::WhenIdle)
                .or('y', "quit now", QuitAnswer::Now)
        } else {
            return None;
        };
        Some(question)
    }

    /// For when drafts or decisions could not be stored.
    pub fn question_on_failure(&self, error: &Diagnostic) -> Question {
        let mut question =
            Question::new(format!("Your work cannot be kept for next time: {}.", error.message));
        if self.has_unsaved_text {
            question =
                question.or('s', "save the set and quit", CardAnswer::SaveThen(Action::Quit));
        }
        question.or('r', "try again", QuitAnswer::Now).or(
            'd',
            "quit, and lose it",
            QuitAnswer::Anyway,
        )
    }
}
