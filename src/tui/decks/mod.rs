//! The Decks tab: the list of the open decks, and the diff of the selected one.

mod adding;
mod catalogs;
mod choices;
mod choosing;
mod commands;
mod converting;
mod deciding;
mod diff;
mod editing;
mod files;
mod lines;
mod listing;
mod missing;
mod narrowing;
mod pasting;
mod refusals;
mod starting;
mod tuning;
mod view;

pub use self::commands::{answer, on_scan};
use self::diff::DeckDiff;
pub use self::files::{write_copies, write_in_place};
use self::lines::Grouping;
use self::listing::Listing;
pub use self::starting::NewDeck;
use super::diff::{Block, DiffPane};
use super::effect::Ui;
use super::pane::Part;
use crate::card::Card;
use crate::documents::decks::OpenDecks;
use crate::review::Fix;
use crate::review::editing::Target;
use crate::text::{Diagnostic, Outcome};

const NO_DECK: &str = "There is no deck here. Paste a list, or open another folder with O.";
const NO_LINE: &str = "Move to a card's line first.";

#[derive(Default)]
pub struct Decks {
    list: Listing,
    part: Part,
    diff: DiffPane,
    /// None leaves it to the deck.
    grouping: Option<Grouping>,
    cards: narrowing::Narrowing,
    beside: Beside,
    /// What the user has asked for that must wait for the scan.
    waiting: Waiting,
    /// The catalog files that the picker offers again, since the user has switched away from them.
    earlier_catalogs: std::collections::BTreeSet<std::path::PathBuf>,
}

/// What takes the place of the list of decks, beside the open one.
#[derive(Default)]
enum Beside {
    #[default]
    Nothing,
    Adding(Box<adding::Adding>),
    Figures(tuning::FiguresView),
}

#[derive(Default)]
struct Waiting {
    /// The key of a new deck, and the name of its format of play.
    started: Option<(String, Option<&'static str>)>,
    /// The key of a deck to select.
    selection: Option<String>,
    /// The key of a pasted list that has yet to be read.
    pasted: Option<String>,
    converting: Option<converting::Converting>,
    copies: bool,
}

/// All that a command of this tab works with.
pub struct DeckTab<'a> {
    pub pane: &'a mut Decks,
    pub decks: &'a mut OpenDecks,
    pub ui: &'a Ui<'a>,
}

impl DeckTab<'_> {
    fn selected(&self) -> Outcome<usize> {
        self.pane.list.selected().ok_or_else(|| Diagnostic::note(NO_DECK))
    }

    fn line(&self) -> Outcome<Target> {
        self.pane.target(self.decks).ok_or_else(|| Diagnostic::note(NO_LINE))
    }

    fn move_diff(&mut self, change: impl FnOnce(&mut DiffPane, &DeckDiff<'_>)) {
        self.pane.move_diff(self.decks, change);
    }

    fn show_first_fix(&mut self) {
        self.pane.diff =
            self.pane.subject(self.decks).map(|deck| DiffPane::at_start(&deck)).unwrap_or_default();
    }

    fn select(&mut self, key: &str) {
        self.pane.list.select(key, self.decks);
        self.show_first_fix();
    }
}

impl Decks {
    pub fn selected(&self) -> Option<usize> {
        self.list.selected()
    }

    pub fn waits_to_write(&self) -> bool {
        self.waiting.copies
    }

    /// The selected deck, as the diff shows it.
    fn subject<'a>(&self, decks: &'a OpenDecks) -> Option<DeckDiff<'a>> {
        let deck = &decks[self.list.selected()?];
        Some(DeckDiff::new(
            deck,
            decks.decisions_on(deck),
            &decks.rules.catalog,
            self.grouping,
            self.cards.test(),
        ))
    }

    fn move_diff(&mut self, decks: &OpenDecks, change: impl FnOnce(&mut DiffPane, &DeckDiff<'_>)) {
        if let Some(deck) = self.subject(decks) {
            change(&mut self.diff, &deck);
        }
    }

    /// The fix under the cursor.
    fn fix<'a>(&self, decks: &'a OpenDecks) -> Option<&'a Fix> {
        match self.diff.block(&self.subject(decks)?)? {
            Block::Proposal(at) => decks[self.list.selected()?].review.fixes.get(at),
            _ => None,
        }
    }

    /// The line under the cursor.
    fn target(&self, decks: &OpenDecks) -> Option<Target> {
        let deck = self.subject(decks).filter(|_| self.part == Part::Main)?;
        deck.target(self.diff.block(&deck)?)
    }

    /// That line's place in the file, if it has one.
    fn entry(&self, decks: &OpenDecks) -> Option<usize> {
        match self.target(decks)? {
            Target::Source(id) => Some(id.0),
            Target::Added(..) => None,
        }
    }

    /// The card of the line under the cursor, or from the list the deck's first.
    fn card<'a>(&'a self, decks: &'a OpenDecks) -> Option<&'a Card> {
        if let Beside::Adding(adding) = &self.beside {
            return adding.search.card();
        }
        let at = self.list.selected()?;
        let catalog = &decks.rules.catalog;
        let cards = &decks[at].review.cards;
        let entry = match (self.target(decks), self.fix(decks).and_then(|fix| fix.card.clone())) {
            (Some(Target::Added(_, name)), _) | (Some(_), Some(name)) => {
                return Some(&catalog[catalog.find(&name)?].card);
            }
            (Some(Target::Source(id)), None) => id.0,
            (None, _) => {
                cards.iter().position(Option::is_some).filter(|_| self.part == Part::List)?
            }
        };
        let printing = decks.source(at).ok()?.entries.get(entry)?.printing.as_deref();
        Some(catalog[(*cards.get(entry)?)?].printed_as(printing))
    }
}
