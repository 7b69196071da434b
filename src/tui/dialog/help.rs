//! The help explains one place: the steps of its job, its marks, and its keys.

use ratatui::layout::Size;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Binding, Context, Input};
use crate::tui::widgets::{wrap, wrapped};

const KEYS_WIDTH: usize = 16;

/// Returns the steps of the job at hand, and what the marks mean.
fn guide(context: Context) -> &'static str {
    match context {
        Context::DeckList | Context::Diff => {
            "To repair decks, do what the last row says first. S accepts the sure fixes. Tab goes to the others, \
            where y accepts and n rejects. M finds stand-ins for missing cards. W saves. No file changes before that.\n\
            To build a deck, open it with Enter. a adds cards, + and - change a count, and i shows its figures.\n \n\
            ● has fixes to review     + has changes to save     ✓ is ready to play\n\
            ! breaks a rule           ✗ cannot be read          · is not checked\n \n\
            A fix is sure, likely or a guess. A stand-in is a similar card that the game has, and is close, fair or poor. \
            Before a fix, ✓ means accepted and ✗ rejected."
        }
        Context::Missing => {
            "These cards are in your decks, but not in the game. A stand-in is a similar card that the game has. \
            A accepts every close or fair one. Then look at the rest: y accepts, and e chooses another. Each choice holds for all decks.\n \n\
            A close stand-in does the same job, a fair one does most of it, and a poor one only fills the place."
        }
        Context::Adding => {
            "Type a card's name, or a search such as t:dragon mv<=5, and press Enter. 20 Mountain adds twenty. \
            A pasted list is added whole. The number before a card is how many the deck has."
        }
        Context::Figures => {
            "Move to a count, and Enter lists its cards. ! marks a colour with too few sources."
        }
        Context::CardList => {
            "Enter edits a card, and a adds one. P proofreads the set, Ctrl-S saves it, and x exports it.\n \n\
            ! has a problem     ✗ cannot be read     ● is marked"
        }
        Context::Editor => {
            "Type, and the card follows. Tab completes a word or goes to the next field. Underlined text has a problem, which \
            is explained below the text. Esc keeps your changes, and Ctrl-S saves them."
        }
        Context::TextDiff => {
            "y accepts a fix and n rejects it. Enter then makes the accepted changes, and Ctrl-S saves them. \
            ✓ means accepted and ✗ rejected. ! marks a problem that has no one fix."
        }
        Context::Changes => "Each row is one change. The pane below shows it in full.",
        Context::Catalog => {
            "Press / and type a name, or a search as on Scryfall, such as t:dragon c:r mv<=5."
        }
        Context::Jobs => {
            "Saving, printing and exporting run here while you work. Each job keeps its messages."
        }
        Context::Form => {
            "Move to a row, and change it with Space or the arrows. Enter ends the form."
        }
        _ => "",
    }
}

pub struct Help {
    of: Context,
    bindings: Vec<Binding>,
    skipped: usize,
    /// This many lines find no room.
    hidden: usize,
}

impl Help {
    pub fn of(context: Context, bindings: Vec<Binding>) -> Self {
        Self { of: context, bindings, skipped: 0, hidden: usize::MAX - 1 }
    }

    fn lines(&self, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
        let mut lines = wrapped(guide(self.of), colors.base, width);
        for context in self.of.chain() {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(Line::styled(context.title(), Modifier::BOLD));
            for binding in self.bindings.iter().filter(|binding| binding.places.contains(&context))
            {
                let mut keys = binding.ways();
                for mut line in
                    wrap(vec![Span::raw(binding.help)], width.saturating_sub(KEYS_WIDTH as u16))
                {
                    line.spans
                        .insert(0, Span::styled(format!("{keys:KEYS_WIDTH$}"), colors.accent));
                    lines.push(line);
                    keys.clear();
                }
            }
        }
        lines
    }
}

impl Dialog for Help {
    type Answer = ();

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        let Input::Move(motion) = input else { return Reply::Close };
        self.skipped = motion.from(self.skipped.min(usize::from(u16::MAX)), self.hidden + 1);
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, colors: &ScreenColors) {
        self.hidden = self.lines(room.width, colors).len().saturating_sub(room.height.into());
        self.skipped = self.skipped.min(self.hidden);
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let title = if self.skipped < self.hidden { "Help · j shows more" } else { "Help" };
        (title.to_owned(), self.lines(room.width, colors).into_iter().skip(self.skipped).collect())
    }

    fn context(&self) -> Context {
        Context::Moving
    }

    fn widest(&self) -> u16 {
        92
    }
}
