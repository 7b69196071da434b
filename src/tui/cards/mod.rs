//! The Cards tab shows the open set's cards, and the text that they are made from.

mod arranging;
mod art;
mod comparing;
mod completion;
mod cropping;
mod drafts;
mod editing;
mod editor;
mod exporting;
mod header;
mod highlight;
mod importing;
mod listing;
mod navigation;
mod needs;
mod precedent;
mod replacing;
mod reviewing;
mod saving;
mod session;
mod text_diff;
mod typing;
mod underlines;
mod view;
mod words;
mod wrapping;

use std::collections::BTreeSet;

use self::cropping::Cropping;
use self::session::Session;
use self::text_diff::Reviewing;
use super::card_list::CardList;
use super::command::Command;
use super::tab::Tab;
use crate::card::Card;
use crate::documents::set::OpenSet;
use crate::documents::set::order::{ListOrder, SetRow};
use crate::spoiler::{Listed, Place};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::spoiler_file::SpoilerFile;

pub use self::drafts::{ask_about_draft, on_drafts};
pub use self::importing::offer_import;
pub use self::navigation::on_proofread;
pub use self::saving::{discard, on_found, on_loaded, open, save};

const NO_SET: &str = "No set is open. N starts one, and I imports one.";

#[derive(Default)]
enum Mode {
    #[default]
    List,
    /// The list is shown until the set has been proofread and its review can open.
    AwaitingProofs,
    Editing(Box<Session>),
    Reviewing(Box<Reviewing>),
    Cropping(Box<Cropping>),
}

#[derive(Default)]
pub struct Cards {
    list: CardList<SetRow>,
    /// This says why the filter's text is not a valid search.
    fault: Option<Diagnostic>,
    order: ListOrder,
    /// These are the indexes of the marked cards.
    marks: BTreeSet<usize>,
    mode: Mode,
    /// Text that was copied or cut is kept here, so that it outlasts the editor that it came from.
    clipboard: String,
}

pub type CardTab<'a> = Tab<'a, Cards>;
type CardCommand = Command<Cards>;

pub const COMMANDS: &[&[CardCommand]] = &[
    saving::COMMANDS,
    reviewing::COMMANDS,
    editing::COMMANDS,
    precedent::COMMANDS,
    words::COMMANDS,
    exporting::COMMANDS,
    importing::COMMANDS,
    drafts::COMMANDS,
    comparing::COMMANDS,
    replacing::COMMANDS,
    art::COMMANDS,
    header::COMMANDS,
    cropping::COMMANDS,
    arranging::COMMANDS,
    navigation::COMMANDS,
];

impl CardTab<'_> {
    /// Returns a copy of the set as it stands, so that the document can be changed while the copy is in use.
    fn file(&self) -> Outcome<SpoilerFile> {
        self.open.set.file().cloned().ok_or_else(|| Diagnostic::note(NO_SET))
    }

    /// Sorts and filters the list again. The cursor goes to the record at the offset `near`, if that is given.
    fn relist(&mut self, near: Option<usize>) {
        listing::refresh(self.pane, &self.open.set, &self.open.decks.rules.catalog, near);
    }

    /// Replaces the set's text, and selects the record at the offset `select` of the new text.
    fn change_text(&mut self, text: String, select: usize) {
        self.pane.marks.clear();
        self.open.set.change(text, self.pane.offset(&self.open.set));
        self.relist(Some(select));
    }

    /// Replaces the set's text, and leaves the cursor on its row of the list.
    fn change_text_staying(&mut self, text: String) {
        let at = self.pane.list.cursor.at;
        self.change_text(text, self.pane.offset(&self.open.set));
        self.pane.list.cursor.at = at.min(self.pane.list.rows.len().saturating_sub(1));
    }
}

impl Cards {
    /// Says whether the set has unsaved changes, counting those that are still being typed or reviewed.
    pub fn is_unsaved(&self, set: &OpenSet) -> bool {
        set.is_unsaved()
            || match &self.mode {
                Mode::Editing(session) => session.changed,
                Mode::Reviewing(reviewing) => !reviewing.review().edits().is_empty(),
                _ => false,
            }
    }

    pub fn cropped_face(&self) -> Option<usize> {
        match &self.mode {
            Mode::Cropping(cropping) => Some(cropping.face),
            _ => None,
        }
    }

    fn session(&mut self) -> Option<&mut Session> {
        match &mut self.mode {
            Mode::Editing(session) => Some(session),
            _ => None,
        }
    }

    /// Returns the records under the cursor.
    fn places<'a>(&self, set: &'a OpenSet) -> &'a [Place] {
        self.list.row().zip(set.spoiler()).map_or(&[], |(row, spoiler)| row.places(spoiler))
    }

    /// Returns the offset at which the records under the cursor start.
    fn offset(&self, set: &OpenSet) -> usize {
        self.places(set).first().map_or(0, |place| place.span.start)
    }

    fn listed<'a>(&self, set: &'a OpenSet) -> Option<&'a Listed> {
        self.list.row()?.listed(set.spoiler()?)
    }

    /// Returns the card as it is being changed, or else the one under the cursor.
    fn card<'a>(&'a self, set: &'a OpenSet) -> Option<&'a Card> {
        match &self.mode {
            Mode::Cropping(cropping) => Some(&cropping.card),
            Mode::Editing(session) => session.card.as_ref(),
            Mode::Reviewing(reviewing) => reviewing.card.as_ref(),
            Mode::List | Mode::AwaitingProofs => Some(&self.list.row()?.example(set.file()?)?.card),
        }
    }

    /// Returns the indexes of the marked cards, or else of the one under the cursor.
    fn chosen(&self) -> Vec<usize> {
        match self.list.row() {
            Some(SetRow::Card(at)) if self.marks.is_empty() => vec![at],
            _ => self.marks.iter().copied().collect(),
        }
    }
}
