//! What a dialog can come back with, by who is to act on it.

use std::path::PathBuf;

use super::decks::NewDeck;
use super::keys::Action;
use crate::deck::{EntryId, Field, Format, Zone};
use crate::documents::decks::Seen;
use crate::documents::decks::missing::Settlement;
use crate::jobs::import::Existing;
use crate::jobs::printable::PrintOptions;
use crate::jobs::render::Wanted;
use crate::review::editing::Target;
use crate::review::text::replace::Replacement;
use crate::spoiler;
use crate::workspace::Settings;

#[derive(Clone, Debug)]
pub enum Answer {
    Decks(DeckAnswer),
    Cards(CardAnswer),
    Quit(QuitAnswer),
    Download,
    ShowScans,
    /// As if its key had been pressed.
    Act(Action),
    /// Leaves for another folder or file.
    GoTo(PathBuf),
    /// Only the settings that change.
    Settings(Box<Settings>),
}

#[derive(Clone, Debug)]
pub enum DeckAnswer {
    Card {
        deck: Seen,
        entry: EntryId,
        name: String,
    },
    Tags(Seen, Target, String),
    List(crate::analysis::report::Listed),
    Collection(String),
    Move {
        deck: Seen,
        line: Target,
        zone: Zone,
    },
    DropLine(Seen, Target),
    /// A missing card in every deck, or with None all of them. `row` is where the table of them opens again.
    Settle {
        card: Option<String>,
        how: Settlement,
        row: usize,
    },
    AskStandIn {
        card: String,
        row: usize,
    },
    UndoInTable(usize),
    WriteInPlace,
    Restore,
    NameDeck(String),
    Rename(Seen, String),
    FormatOfNew(NewDeck),
    /// With its first card.
    NewDeck(NewDeck, String),
    Export {
        /// Its place among the targets.
        target: usize,
        skip_missing: bool,
        scans: bool,
    },
    /// None leaves it to the settings.
    PlayFormat(Seen, Option<&'static str>),
    Copy(Format),
    /// These two name the older deck by its key.
    Compare(String),
    PrintSince(String),
    Catalog(String),
    /// The new value of the `cards` setting.
    UseCatalogs(Vec<String>),
    SaveAs(String),
    Field(Field),
    FieldValue(Field, String),
    Pasted(String),
    KeepPasted {
        name: String,
        text: String,
    },
    Print(PrintOptions),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    ThisCard,
    WholeSet,
}

#[derive(Clone, Debug)]
pub enum CardAnswer {
    SaveThen(Action),
    DiscardThen(Action),
    SaveAsUtf8,
    KeepMine,
    TakeTheirs,
    /// These three name a draft by the file that it is stored in.
    ChooseDraft(PathBuf),
    RestoreDraft(PathBuf),
    DiscardDraft(PathBuf),
    NewSet(String),
    /// Opens another set, and asks first if this one is unsaved.
    SwitchTo(PathBuf),
    /// Opens another set, and leaves this one's changes as a draft.
    LeaveFor(PathBuf),
    /// Opens a set now that nothing can be lost, and then asks about a draft of it.
    Open {
        set: PathBuf,
        draft: Option<PathBuf>,
    },
    /// For the sentence under the editor's cursor.
    Wording(String),
    /// A record to start from.
    Add(String),
    Filter(String),
    Field(spoiler::Field),
    FieldValue(spoiler::Field, String),
    /// These three are the steps of find and replace.
    Find(String),
    ReplaceWith(String, String),
    Replace(Replacement),
    /// With an older version, or with None the last save.
    Compare(Option<PathBuf>),
    /// These three are the steps of an import: what, which of its cards, and whether into the open set.
    Import(PathBuf),
    ImportQuery(PathBuf, Existing),
    StartImport(PathBuf, Existing, String),
    /// To a target, by its place among them. The second has the address of the pictures.
    Export(usize),
    ExportHosted(usize, String),
    Boosters(crate::jobs::boosters::Wanted),
    /// The first leads to the form of resolution and looks, and that to the second.
    AskHowToRender(Extent, Wanted),
    Render(Extent, Wanted),
    Print(PrintOptions),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuitAnswer {
    Now,
    /// Though a draft or a decision could not be stored.
    Anyway,
    WhenIdle,
    AfterWriting,
    AfterWritingInPlace,
}

impl From<DeckAnswer> for Answer {
    fn from(answer: DeckAnswer) -> Self {
        Self::Decks(answer)
    }
}

impl From<CardAnswer> for Answer {
    fn from(answer: CardAnswer) -> Self {
        Self::Cards(answer)
    }
}

impl From<QuitAnswer> for Answer {
    fn from(answer: QuitAnswer) -> Self {
        Self::Quit(answer)
    }
}
