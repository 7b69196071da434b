//! The one table of keys. Dispatch, the footer, the list of commands, the help and the manual's page are all made from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::review::Verdict;
use crate::review::history::Travel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Decks,
    Cards,
    /// The second tab, when it shows the catalog.
    Catalog,
    Jobs,
}

impl Tab {
    /// The one of the header's three that it is shown under.
    pub fn numbered(self) -> Self {
        if self == Self::Catalog {
            Self::Cards
        } else {
            self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    pub fn motion(self) -> Motion {
        match self {
            Self::Forward => Motion::Down,
            Self::Back => Motion::Up,
        }
    }
}

/// Where a key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// Everywhere except in text.
    Global,
    /// Both the deck list and the diff.
    Decks,
    DeckList,
    Diff,
    CardList,
    Catalog,
    Editor,
    Jobs,
    /// A filter, a search or a name that is being typed.
    Line,
    Form,
    /// The table of missing cards.
    Missing,
    Comparison,
    /// Proposals for a set's text.
    TextDiff,
    /// What has changed in a set.
    Changes,
    Balance,
    Crop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Tab(Tab),
    Move(Motion),
    Open,
    Back,
    Filter,
    Help,
    Commands,
    Quit,
    Suspend,
    Redraw,
    Travel(Travel),
    Options,
    Print,
    /// Shows the card in place of a pane, where there is no room for both.
    View,
    /// Shows the other side of a two-faced card, or moves to a card's other record.
    Turn,
    Decide(Verdict),
    DecideRest(Verdict),
    Toggle,
    AcceptSure,
    NextFix(Direction),
    NextDeck(Direction),
    Choose,
    Remember,
    RejectGuesses,
    MissingCards,
    BasicLand,
    MoveLine,
    Repair,
    Write,
    WriteInPlace,
    Restore,
    NewDeck,
    Rename,
    PlayFormat,
    Compare,
    Catalog,
    Download,
    Scans,
    /// Switches between the open set and the catalog.
    Browse,
    SaveAs,
    SetField,
    PasteDeck,
    Add,
    Duplicate,
    Delete,
    Renumber,
    MarkAll,
    Shift(Direction),
    StoreOrder,
    Replace,
    Crop,
    Zoom(Direction),
    Sort,
    Statistics,
    RenderCard,
    RenderSet,
    Export,
    Import,
    OpenFolder,
    Proofread,
    TakeFix,
    AddWord,
    EditFile,
    EditOutside,
    NewSet,
    OpenSet,
    Drafts,
    Save,
    Find,
    FindNext,
    Complete,
    SelectAll,
    Copy,
    Cut,
    Paste,
    NextCard(Direction),
    Cancel,
    Change(Direction),
}

pub struct Binding {
    pub context: Context,
    /// Names separated by spaces, of which the footer shows the first. A command that is seldom used has none.
    pub keys: &'static str,
    pub action: Action,
    /// In the footer and the list of commands. Keys that only move the cursor have none.
    pub name: &'static str,
    pub help: &'static str,
}

const fn key(
    context: Context,
    keys: &'static str,
    action: Action,
    name: &'static str,
    help: &'static str,
) -> Binding {
    Binding {
        context,
        keys,
        action,
        name,
        help,
    }
}

/// The most used first, since the footer shows as many as fit.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Direction::{Back, Forward};
    use Verdict::{Accepted, Rejected};
    use Action as A;
    use Context::{Balance, CardList, Catalog, Changes, Comparison, Crop, DeckList, Decks, Diff, Editor, Form, Global, Jobs, Line, Missing, TextDiff};
    &[
        key(DeckList, "Enter Right l", A::Open, "open", "Open the deck's diff"),
        key(Diff, "y", A::Decide(Accepted), "accept", "Accept, then go on to the next fix and the next deck"),
        key(Diff, "n", A::Decide(Rejected), "reject", "Reject, then go on"),
        key(DeckList, "S", A::AcceptSure, "accept sure", "Accept every sure fix in every deck"),
        key(DeckList, "M", A::MissingCards, "missing", "List the cards that the game lacks, with stand-ins for all decks"),
        key(Diff, "e", A::Choose, "choose", "Choose another card for this line, or drop it"),
        key(Diff, "A", A::DecideRest(Accepted), "accept rest", "Accept the rest of this deck"),
        key(Diff, "f", A::Repair, "repair", "Repair a broken rule: cut to the limit, or fill up with basic lands"),
        key(Diff, "a", A::Add, "add", "Add a card"),
        key(Diff, "+ =", A::Change(Forward), "more", "One copy more"),
        key(Diff, "-", A::Change(Back), "fewer", "One copy fewer"),
        key(Diff, "z", A::MoveLine, "zone", "Move the line to another zone, such as the sideboard"),
        key(Decks, "Ctrl-S", A::Save, "save", "Save this deck to its own file, keeping the original"),
        key(Decks, "u", A::Travel(Travel::Undo), "undo", "Undo a decision"),
        key(Decks, "w", A::Write, "copies", "Write copies of all decks, with the accepted fixes"),
        key(Decks, "W", A::WriteInPlace, "in place", "Write the accepted fixes into the decks themselves, keeping the originals"),
        key(Decks, "F", A::PlayFormat, "format", "Set this deck's format of play, such as Commander"),
        key(Diff, "d Delete", A::Delete, "remove", "Remove the line"),
        key(DeckList, "P", A::PasteDeck, "paste", "Paste a deck list (pasting straight in works too)"),
        key(Decks, "N", A::NewDeck, "new deck", "Start a new deck"),
        key(Decks, "p", A::Print, "print", "Print this deck to a PDF"),
        key(Decks, "s", A::SaveAs, "save as", "Save this deck in another format"),
        key(Decks, "c", A::Catalog, "catalog", "Choose the catalog, or join another to the game's"),
        key(Decks, "O", A::OpenFolder, "folder", "Open another folder"),
        key(Decks, "o", A::Options, "options", "Options: describing, sorting, lists, looks"),
        key(Diff, "Space", A::Toggle, "switch", "Switch between accepted and rejected"),
        key(Diff, "m", A::Remember, "remember", "Use this card for the same name in every deck, and remember a misspelling or a stand-in"),
        key(Diff, "R", A::DecideRest(Rejected), "reject rest", "Reject the rest of this deck"),
        key(Diff, "S", A::AcceptSure, "accept sure", "Accept every sure fix in every deck"),
        key(Diff, "M", A::MissingCards, "missing", "List the cards that the game lacks, with stand-ins for all decks"),
        key(Diff, "Tab", A::NextFix(Forward), "next fix", "Next fix, or line with no card"),
        key(Diff, "Shift-Tab", A::NextFix(Back), "previous fix", "Previous fix"),
        key(Diff, "]", A::NextDeck(Forward), "next deck", "Next deck"),
        key(Diff, "[", A::NextDeck(Back), "previous deck", "Previous deck"),
        key(Diff, "Left h", A::Back, "", "Back to the list"),
        key(Decks, "T", A::Sort, "group", "Group the cards by type, or show them as written"),
        key(Decks, "v", A::View, "view card", "Show the card in place of the list, on a narrow screen"),
        key(Decks, "t", A::Turn, "turn", "Turn a two-faced card"),
        key(Decks, "x", A::Export, "export", "Export this deck for Tabletop Simulator, a print service or the web"),
        key(Decks, "Y", A::Copy, "copy", "Copy this deck to the clipboard, in any format"),
        key(Decks, "C", A::Compare, "compare", "Compare this deck with an older one"),
        key(Decks, "r", A::Rename, "rename", "Rename this deck's file"),
        key(Decks, "X", A::RejectGuesses, "reject guesses", "Reject every guess in every deck"),
        key(Decks, "U", A::Restore, "restore", "Put back the originals of the last writing in place"),
        key(Decks, "E", A::EditOutside, "editor", "Open this deck's file in $EDITOR"),
        key(Decks, "Ctrl-R", A::Travel(Travel::Redo), "redo", "Redo"),
        key(DeckList, "H", A::SetField, "header", "Set a header field in the decks that are listed"),
        key(Decks, "", A::Download, "download", "Download or update every real card, from Scryfall"),
        key(Decks, "", A::Scans, "scans", "Show real pictures in the preview, or stop"),
        key(CardList, "Enter", A::Open, "edit", "Edit the card"),
        key(CardList, "a", A::Add, "add", "Add a card of any layout, a token or a keyword"),
        key(CardList, "Ctrl-S w", A::Save, "save", "Save the list"),
        key(CardList, "P", A::Proofread, "proofread", "Proofread the set: spelling, wording and soundness"),
        key(CardList, "R", A::RenderSet, "render", "Render the set"),
        key(CardList, "p", A::Print, "print", "Print the set, or the marked cards, to a PDF"),
        key(CardList, "x", A::Export, "export", "Export pictures, a gallery, booster packs, or files for another program"),
        key(CardList, "u", A::Travel(Travel::Undo), "undo", "Undo a change to the list"),
        key(CardList, "i", A::Statistics, "balance", "Balance: counts by colour, rarity, cost, type and keyword"),
        key(CardList, "Space", A::Toggle, "mark", "Mark the card, or unmark it"),
        key(CardList, "F Ctrl-F", A::Replace, "replace", "Find and replace across the set"),
        key(CardList, "s", A::Sort, "sort", "Sort by file order, name, colour, cost, rarity or number"),
        key(CardList, "N", A::NewSet, "new set", "Start a new set"),
        key(CardList, "O", A::OpenSet, "open", "Open another set"),
        key(CardList, "I", A::Import, "import", "Import an MSE set, a spreadsheet, or cards of a catalog"),
        key(CardList, "D", A::Drafts, "drafts", "List the unsaved text of earlier runs"),
        key(CardList, "C", A::Compare, "changes", "What has changed since the last save, or another file"),
        key(CardList, "t", A::Turn, "turn", "Turn a two-faced card"),
        key(CardList, "z", A::Crop, "crop", "Move and zoom the card's picture"),
        key(CardList, "c", A::Duplicate, "duplicate", "Duplicate the card"),
        key(CardList, "d Delete", A::Delete, "delete", "Delete this card, or the marked ones"),
        key(CardList, "r", A::RenderCard, "render card", "Render this card, or the marked ones"),
        key(CardList, "*", A::MarkAll, "mark all", "Mark all cards shown, or unmark them"),
        key(CardList, "H", A::SetField, "set field", "Set a field of this card, or of the marked ones"),
        key(CardList, "J", A::Shift(Forward), "move down", "Move the card down"),
        key(CardList, "K", A::Shift(Back), "move up", "Move the card up"),
        key(CardList, "S", A::StoreOrder, "store order", "Store the order shown in the file"),
        key(CardList, "#", A::Renumber, "number", "Number all cards in the order shown, and tokens apart"),
        key(CardList, "Ctrl-R", A::Travel(Travel::Redo), "redo", "Redo"),
        key(CardList, "f", A::EditFile, "whole file", "Edit the whole file"),
        key(CardList, "E", A::EditOutside, "editor", "Open the file in $EDITOR at this card"),
        key(CardList, "o", A::Options, "options", "Options"),
        key(CardList, "v", A::View, "view", "Show the record or the card, on a narrow screen"),
        key(CardList, "", A::Browse, "catalog", "Browse and search the catalog"),
        key(CardList, "", A::Download, "download", "Download or update every real card, from Scryfall"),
        key(Catalog, "/ Enter", A::Filter, "search", "Search as on Scryfall; Tab completes keywords and tags"),
        key(Catalog, "t", A::Turn, "turn", "Turn a two-faced card"),
        key(Catalog, "v", A::View, "printings", "Show the card's printings and tags, on a narrow screen"),
        key(Catalog, "N", A::NewSet, "new set", "Start a new set"),
        key(Catalog, "O", A::OpenSet, "open set", "Open a set"),
        key(Catalog, "I", A::Import, "import", "Import an MSE set, a spreadsheet, or cards of a catalog"),
        key(Catalog, "D", A::Drafts, "drafts", "List the unsaved text of earlier runs"),
        key(Catalog, "o", A::Options, "options", "Options"),
        key(Catalog, "", A::Browse, "set", "Return to the open set"),
        key(Catalog, "", A::Download, "download", "Download or update every real card, from Scryfall"),
        key(Catalog, "", A::Scans, "scans", "Show real pictures in the preview, or stop"),
        key(Editor, "Ctrl-S", A::Save, "save", "Save"),
        key(Editor, "Esc", A::Back, "list", "Return to the list, keeping the changes"),
        key(Editor, "Ctrl-Z", A::Travel(Travel::Undo), "undo", "Undo"),
        key(Editor, "Ctrl-Y", A::Travel(Travel::Redo), "redo", "Redo"),
        key(Editor, "Ctrl-F", A::Find, "find", "Find"),
        key(Editor, "Ctrl-G F3", A::FindNext, "find next", "Find the next"),
        key(Editor, "Tab", A::Complete, "next field", "Complete a label, type, keyword, rarity, layout or art file; else go to the next field, or indent a new line"),
        key(Editor, "Ctrl-O F7", A::TakeFix, "fix", "Take the fix for the underlined text nearest to the cursor"),
        key(Editor, "Ctrl-D F8", A::AddWord, "add word", "Add the underlined word to the set's words"),
        key(Editor, "Ctrl-R", A::RenderCard, "render", "Render this card"),
        key(Editor, "Ctrl-N", A::NextCard(Forward), "next card", "Edit the next card"),
        key(Editor, "Ctrl-P", A::NextCard(Back), "previous card", "Edit the previous card"),
        key(Editor, "Ctrl-T", A::Turn, "turn", "Turn a two-faced card, or go to the card's other record"),
        key(Editor, "Ctrl-A", A::SelectAll, "select all", "Select all (Shift and the arrows select too)"),
        key(Editor, "Ctrl-C", A::Copy, "copy", "Copy"),
        key(Editor, "Ctrl-X", A::Cut, "cut", "Cut"),
        key(Editor, "Ctrl-V", A::Paste, "paste", "Paste what was copied or cut"),
        key(Editor, "F2", A::View, "view", "Show the card or the text, on a narrow screen"),
        key(Editor, "F1", A::Help, "help", "Help"),
        key(Editor, "Ctrl-Q", A::Quit, "quit", "Quit"),
        key(Editor, "F4", A::Commands, "commands", "List the commands that work here"),
        key(TextDiff, "y", A::Decide(Accepted), "accept", "Accept, then go on"),
        key(TextDiff, "n", A::Decide(Rejected), "reject", "Reject, then go on"),
        key(TextDiff, "A", A::DecideRest(Accepted), "accept rest", "Accept the rest"),
        key(TextDiff, "Enter w", A::Write, "done", "Make the accepted changes and return to the list, as Esc does"),
        key(TextDiff, "S", A::AcceptSure, "accept sure", "Accept every sure proposal"),
        key(TextDiff, "R", A::DecideRest(Rejected), "reject rest", "Reject the rest"),
        key(TextDiff, "Space", A::Toggle, "switch", "Switch between accepted and rejected"),
        key(TextDiff, "e", A::Open, "edit", "Make the accepted changes, and edit this card"),
        key(TextDiff, "Right l", A::Change(Forward), "other word", "Show another word that a misspelling may mean"),
        key(TextDiff, "Tab", A::NextFix(Forward), "next", "Next proposal"),
        key(TextDiff, "Shift-Tab", A::NextFix(Back), "previous", "Previous proposal"),
        key(TextDiff, "u", A::Travel(Travel::Undo), "undo", "Undo a decision"),
        key(TextDiff, "+", A::AddWord, "add word", "Add this word to the set's words, so that it is no mistake"),
        key(TextDiff, "Ctrl-R", A::Travel(Travel::Redo), "redo", "Redo"),
        key(TextDiff, "Ctrl-S", A::Save, "save", "Make the accepted changes, and save"),
        key(TextDiff, "t", A::Turn, "turn", "Turn a two-faced card"),
        key(TextDiff, "v", A::View, "view", "Hide the card, on a narrow screen"),
        key(Changes, "Enter", A::Open, "edit", "Edit this card"),
        key(Changes, "p", A::Print, "print the changed cards", "Mark the cards that need printing again, and print them"),
        key(Changes, "v", A::View, "view", "Hide the card, on a narrow screen"),
        key(Crop, "Enter", A::Open, "keep", "Keep the crop; Esc leaves it as it was"),
        key(Crop, "Left h", A::Change(Back), "left", "Show more of the picture's left; Up and Down work too"),
        key(Crop, "Right l", A::Change(Forward), "right", "Show more of its right"),
        key(Crop, "+ =", A::Zoom(Forward), "closer", "Zoom in"),
        key(Crop, "-", A::Zoom(Back), "further", "Zoom out"),
        key(Crop, "0", A::Delete, "centre", "Show the centre again"),
        key(Crop, "t Tab", A::Turn, "next face", "Go to the next face"),
        key(Balance, "Enter", A::Open, "list these cards", "Filter the list to the cell's cards"),
        key(Balance, "Right l", A::Change(Forward), "", "Next cell"),
        key(Balance, "Left h", A::Change(Back), "", "Previous cell"),
        key(Jobs, "x c Delete", A::Cancel, "cancel", "Cancel the job"),
        key(Jobs, "Enter", A::Open, "messages", "Move through the job's messages"),
        key(Line, "Enter", A::Open, "choose", "Take what is typed or marked"),
        key(Line, "Esc Ctrl-C", A::Back, "cancel", "Cancel"),
        key(Line, "Down Ctrl-N", A::Move(Motion::Down), "", "Next match"),
        key(Line, "Up Ctrl-P", A::Move(Motion::Up), "", "Previous match"),
        key(Line, "Tab", A::Complete, "", "Fill in the marked match"),
        key(Form, "Space Right l +", A::Change(Forward), "change", "Switch, or take the next value"),
        key(Form, "Left h -", A::Change(Back), "", "Take the previous value"),
        key(Form, "Enter", A::Open, "go", "Start the job; among the options, switch"),
        key(Missing, "y Enter", A::Decide(Accepted), "accept", "Put the stand-in shown in every deck that it fits; for the first, each deck's best"),
        key(Missing, "Right l", A::Change(Forward), "other", "Show the next stand-in"),
        key(Missing, "Left h", A::Change(Back), "", "Show the previous stand-in"),
        key(Missing, "e", A::Choose, "choose", "Choose any card, for every deck"),
        key(Missing, "b", A::BasicLand, "land", "Put in a basic land of each deck's colours"),
        key(Missing, "d Delete", A::Delete, "drop", "Drop the card's lines"),
        key(Missing, "m", A::Remember, "keep", "Accept the stand-in shown, and offer it first in this game version from now on"),
        key(Missing, "A", A::DecideRest(Accepted), "all", "Accept the best stand-in for every missing card"),
        key(Missing, "u", A::Travel(Travel::Undo), "undo", "Undo"),
        key(Comparison, "p Enter", A::Print, "print the new cards", "Print only the cards that the older deck lacks"),
        key(Global, "/", A::Filter, "filter", "Filter by name; decks also by card, count and header, and cards by a card search"),
        key(Global, "Esc", A::Back, "back", "Go back, or clear the filter"),
        key(Global, "q Ctrl-C", A::Quit, "quit", "Quit"),
        key(Global, "1", A::Tab(Tab::Decks), "decks", "Decks"),
        key(Global, "2", A::Tab(Tab::Cards), "cards", "Cards"),
        key(Global, "3", A::Tab(Tab::Jobs), "jobs", "Jobs"),
        key(Global, "j Down", A::Move(Motion::Down), "", "Down"),
        key(Global, "k Up", A::Move(Motion::Up), "", "Up"),
        key(Global, "PageDown", A::Move(Motion::PageDown), "", "A page down"),
        key(Global, "PageUp", A::Move(Motion::PageUp), "", "A page up"),
        key(Global, "g Home", A::Move(Motion::First), "", "First"),
        key(Global, "G End", A::Move(Motion::Last), "", "Last"),
        key(Global, "Ctrl-Z", A::Suspend, "suspend", "Suspend"),
        key(Global, "Ctrl-L", A::Redraw, "redraw", "Redraw the screen"),
        key(Global, "? F1", A::Help, "help", "Help"),
        key(Global, ":", A::Commands, "commands", "List the commands that work here, and find one by name"),
    ]
};

impl Context {
    pub fn title(self) -> &'static str {
        match self {
            Self::Global => "Everywhere except in text",
            Self::Decks => "Deck list and diff",
            Self::DeckList => "Deck list",
            Self::Diff => "Diff",
            Self::CardList => "Card list",
            Self::Catalog => "Catalog",
            Self::Editor => "Editor",
            Self::Jobs => "Jobs",
            Self::Line => "Filters and searches",
            Self::Form => "Options and exports",
            Self::Missing => "Missing cards",
            Self::Comparison => "Two decks compared",
            Self::TextDiff => "Diff of a set's text",
            Self::Changes => "Changes to a set",
            Self::Balance => "Balance",
            Self::Crop => "Cropping a picture",
        }
    }

    /// The contexts whose keys work here.
    pub fn chain(self) -> Vec<Self> {
        match self {
            Self::DeckList | Self::Diff => vec![self, Self::Decks, Self::Global],
            Self::Editor | Self::Line | Self::Global => vec![self],
            _ => vec![self, Self::Global],
        }
    }

    pub fn own_bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS
            .iter()
            .filter(move |binding| binding.context == self)
    }

    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        let chain = self.chain();
        let has_its_own = move |global: &Binding| {
            self.own_bindings()
                .any(|own| own.action == global.action && own.first_key() == global.first_key())
        };
        BINDINGS.iter().filter(move |binding| {
            chain.contains(&binding.context) && (binding.context == self || !has_its_own(binding))
        })
    }

    pub fn action(self, key: KeyEvent) -> Option<Action> {
        let name = name_of(key);
        self.bindings()
            .find(|binding| binding.has(&name))
            .map(|binding| binding.action)
    }

    /// Why a key that has no action here does nothing.
    pub fn excuse(self, key: KeyEvent) -> String {
        let name = name_of(key);
        let (neighbour, way) = match self {
            Self::DeckList => (Some(Self::Diff), "in a deck, which Enter opens"),
            Self::Diff => (
                Some(Self::DeckList),
                "in the list of decks, which Esc returns to",
            ),
            Self::TextDiff | Self::Changes | Self::Crop => (
                Some(Self::CardList),
                "in the list of cards, which Esc returns to",
            ),
            _ => (None, ""),
        };
        match neighbour
            .into_iter()
            .flat_map(Self::own_bindings)
            .find(|binding| binding.has(&name) && !binding.name.is_empty())
        {
            Some(binding) => format!("{name} ({}) works {way}.", binding.name),
            None => format!("{name} does nothing here. Press : to list the commands."),
        }
    }
}

impl Binding {
    fn has(&self, key: &str) -> bool {
        self.keys.split(' ').any(|own| own == key)
    }

    /// Its keys, or for a command that has none what to type.
    pub fn ways(&self) -> String {
        if self.keys.is_empty() {
            format!(":{}", self.name)
        } else {
            self.keys.to_owned()
        }
    }

    pub fn first_key(&self) -> &'static str {
        self.keys.split(' ').next().unwrap_or("")
    }
}

/// The character that a key types, if it types one. AltGr reaches Windows programs as Ctrl and Alt together.
pub fn typed(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| {
        key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT)
    })
}

fn name_of(key: KeyEvent) -> String {
    match (key.code, typed(key)) {
        (_, Some(' ')) => "Space".to_owned(),
        (_, Some(c)) => c.to_string(),
        (KeyCode::Char(c), None) => format!(
            "{}-{}",
            if key.modifiers.contains(KeyModifiers::CONTROL) {
                "Ctrl"
            } else {
                "Alt"
            },
            c.to_ascii_uppercase()
        ),
        (KeyCode::BackTab, _) => "Shift-Tab".to_owned(),
        (KeyCode::F(number), _) => format!("F{number}"),
        (code, _) => format!("{code:?}"),
    }
}

impl Motion {
    /// Where it leads from `at` in a list of `length`.
    pub fn from(self, at: usize, length: usize) -> usize {
        const PAGE: usize = 15;
        let to = match self {
            Self::Up => at.saturating_sub(1),
            Self::Down => at + 1,
            Self::PageUp => at.saturating_sub(PAGE),
            Self::PageDown => at + PAGE,
            Self::First => 0,
            Self::Last => length,
        };
        to.min(length.saturating_sub(1))
    }
}
