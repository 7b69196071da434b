//! The Decks tab shows the list of the open decks, and the diff of the selected one.

mod adding;
mod card_filter;
mod card_picker;
mod catalogs;
mod collection;
mod comparing;
mod converting;
mod cube;
mod deck_list;
mod diff;
mod editing;
mod exporting;
mod figures;
mod header;
mod lines;
mod missing;
mod missing_table;
mod navigation;
mod needs;
mod other_card;
mod pasting;
mod play_format;
mod progress;
mod saving;
mod starting;
mod tuning;
mod verdicts;
mod view;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use self::deck_list::ListedDecks;
use self::diff::DeckDiff;
use self::lines::Grouping;
use super::command::Command;
use super::diff::{Block, DiffPane, Subject};
use super::effect::Effect;
use super::pane::Part;
use super::tab::{Next, Tab};
use crate::card::Card;
use crate::documents::decks::{OpenDecks, Reread};
use crate::jobs::decks::Decided;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::{Fix, FixKind, Violation};
use crate::review::proposals::Confidence;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::files;

pub use self::navigation::on_scan;
pub use self::saving::{write_copies, write_in_place};

const NO_DECK: &str = "There is no deck here. Paste a list, or open another folder with O.";
const NO_LINE: &str = "Move to a card's line first.";

#[derive(Default)]
pub struct Decks {
    list: ListedDecks,
    part: Part,
    diff: DiffPane,
    grouping: Grouping,
    /// This is true if a deck under review shows its other lines too.
    is_unfolded: bool,
    cards: card_filter::Narrowing,
    beside: Beside,
    /// The user has asked for these actions, which must wait for the scan to end.
    waiting: VecDeque<Next<Decks>>,
    /// The user has switched away from these catalog files, so the picker offers them again.
    earlier_catalogs: std::collections::BTreeSet<std::path::PathBuf>,
}

/// This says what is shown beside the open deck, in place of the list of decks.
#[derive(Default)]
enum Beside {
    #[default]
    Nothing,
    Adding(Box<adding::Adding>),
    Figures(figures::FiguresView),
    /// The table of missing cards takes the place of the deck too.
    Missing(missing_table::MissingTable),
}

pub type DeckTab<'a> = Tab<'a, Decks>;
type DeckCommand = Command<Decks>;

pub const COMMANDS: &[&[DeckCommand]] = &[
    verdicts::COMMANDS,
    other_card::COMMANDS,
    editing::COMMANDS,
    adding::COMMANDS,
    figures::COMMANDS,
    tuning::COMMANDS,
    cube::COMMANDS,
    saving::COMMANDS,
    exporting::COMMANDS,
    comparing::COMMANDS,
    missing::COMMANDS,
    pasting::COMMANDS,
    starting::COMMANDS,
    converting::COMMANDS,
    play_format::COMMANDS,
    header::COMMANDS,
    catalogs::COMMANDS,
    collection::COMMANDS,
    navigation::COMMANDS,
];

impl DeckTab<'_> {
    fn selected(&self) -> Outcome<usize> {
        self.pane.list.selected().ok_or_else(|| Diagnostic::note(NO_DECK))
    }

    fn line(&self) -> Outcome<EditedLine> {
        self.pane.target(&self.open.decks).ok_or_else(|| Diagnostic::note(NO_LINE))
    }

    fn move_diff(&mut self, change: impl FnOnce(&mut DiffPane, &DeckDiff<'_>)) {
        self.pane.move_diff(&self.open.decks, change);
    }

    fn show_first_fix(&mut self) {
        self.pane.diff = self
            .pane
            .subject(&self.open.decks)
            .map(|deck| DiffPane::at_start(&deck))
            .unwrap_or_default();
    }

    fn being_converted(&self) -> Option<usize> {
        self.pane.list.selected().filter(|&at| self.open.decks.is_being_converted(at))
    }

    /// Returns a copy of the selected deck and its decisions that a job can own.
    fn decided(&self) -> Outcome<Decided> {
        Ok(self.open.decks.decided(&self.open.decks[self.selected()?]))
    }

    /// Puts something off until every deck has been read.
    fn once_read(
        &mut self,
        next: impl Fn(&mut DeckTab<'_>) -> Outcome<()> + 'static,
    ) -> Outcome<()> {
        self.pane.waiting.push_back(Rc::new(next));
        Ok(())
    }

    /// Waits until a new file of the folder is read, selects it, and calls `next` with its place among the decks.
    fn once_listed(
        &mut self,
        path: PathBuf,
        next: impl Fn(&mut DeckTab<'_>, usize) -> Outcome<()> + 'static,
    ) -> Outcome<()> {
        let key = files::name_of(&path);
        if !self.ui.workspace.paths.contains(&self.ui.workspace.folder) {
            self.ui.want(Effect::Include(path))?;
        }
        self.open.decks.rescan(Reread::Decks);
        self.once_read(move |tab| {
            tab.select(&key);
            tab.open.decks.position(&key).map_or(Ok(()), |at| next(tab, at))
        })
    }

    fn select(&mut self, key: &str) {
        self.pane.list.select(key, &self.open.decks);
        self.show_first_fix();
    }
}

impl Decks {
    pub fn selected(&self) -> Option<usize> {
        self.list.selected()
    }

    pub fn waits_for_the_scan(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn subject<'a>(&self, decks: &'a OpenDecks) -> Option<DeckDiff<'a>> {
        let deck = &decks[self.list.selected()?];
        Some(DeckDiff::new(
            deck,
            decks,
            self.grouping,
            self.is_unfolded || !matches!(self.beside, Beside::Nothing),
            self.cards.test(),
        ))
    }

    fn move_diff(&mut self, decks: &OpenDecks, change: impl FnOnce(&mut DiffPane, &DeckDiff<'_>)) {
        if let Some(deck) = self.subject(decks) {
            change(&mut self.diff, &deck);
        }
    }

    fn fix<'a>(&self, decks: &'a OpenDecks) -> Option<&'a Fix> {
        match self.diff.block(&self.subject(decks)?)? {
            Block::Proposal(at) => decks[self.list.selected()?].review.fixes.get(at),
            _ => None,
        }
    }

    fn violation(&self, decks: &OpenDecks) -> Option<Violation> {
        let deck = self.subject(decks)?;
        deck.violation(self.diff.block(&deck)?).cloned()
    }

    /// Says whether the cursor is on a line whose card is missing and has nothing proposed for it.
    fn is_on_a_missing_card(&self, decks: &OpenDecks) -> bool {
        self.subject(decks).is_some_and(
            |deck| matches!(self.diff.block(&deck), Some(Block::Item(at)) if deck.is_open(at)),
        )
    }

    /// Says whether the cursor is on an open fix that only guesses at the line's card.
    fn is_on_a_guess(&self, decks: &OpenDecks) -> bool {
        let is_open = |fix: &Fix| {
            self.list
                .selected()
                .is_some_and(|at| decks.decisions_on(&decks[at]).verdict(fix).is_none())
        };
        self.fix(decks).is_some_and(|fix| {
            fix.kind == FixKind::Card && fix.confidence == Confidence::Guess && is_open(fix)
        })
    }

    /// Returns the line under the cursor.
    fn target(&self, decks: &OpenDecks) -> Option<EditedLine> {
        let deck = self.subject(decks).filter(|_| self.part == Part::Main)?;
        deck.target(self.diff.block(&deck)?)
    }

    /// Returns the place in the file of the line under the cursor. An added line has none.
    fn entry(&self, decks: &OpenDecks) -> Option<usize> {
        match self.target(decks)? {
            EditedLine::Source(id) => Some(id.0),
            EditedLine::Added(..) => None,
        }
    }

    /// Returns the card under the cursor, or the deck's first card while the cursor is in the list of decks.
    fn card<'a>(&'a self, decks: &'a OpenDecks) -> Option<&'a Card> {
        if let Beside::Adding(adding) = &self.beside {
            return adding.search.card();
        }
        let at = self.list.selected()?;
        let catalog = &decks.rules.catalog;
        let cards = &decks[at].review.cards;
        let entry = match (self.target(decks), self.fix(decks).and_then(|fix| fix.card.clone())) {
            (Some(EditedLine::Added(_, name)), _) | (Some(_), Some(name)) => {
                return Some(&catalog[catalog.find(&name)?].card);
            }
            (Some(EditedLine::Source(id)), None) => id.0,
            (None, _) => {
                cards.iter().position(Option::is_some).filter(|_| self.part == Part::List)?
            }
        };
        let printing = decks.source(at).ok()?.entries.get(entry)?.printing.as_deref();
        Some(catalog[(*cards.get(entry)?)?].printed_as(printing))
    }
}
