//! What a key can mean, and how its meaning is found in the table.

mod table;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::table::BINDINGS;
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
        if self == Self::Catalog { Self::Cards } else { self }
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
    /// The search beside a deck.
    Adding,
    /// The figures beside a deck.
    Figures,
    Hand,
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
    Precedent,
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
    /// Searches the catalog for the cards most like this one.
    Like,
    Tag,
    SampleHand,
    Mulligan,
    Odds,
    SplitLands,
    UseAsCollection,
    ShoppingList,
    PrintLacking,
    /// Lifts or restores the limit to a deck's format and colours.
    Widen,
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
    Precedent,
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

impl Context {
    pub fn title(self) -> &'static str {
        match self {
            Self::Global => "Everywhere except in text",
            Self::Decks => "Deck list and diff",
            Self::DeckList => "Deck list",
            Self::Diff => "Diff",
            Self::Adding => "Adding cards",
            Self::Figures => "A deck's figures",
            Self::Hand => "A sample hand",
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
            Self::Precedent => "Real cards like this one",
            Self::Crop => "Cropping a picture",
        }
    }

    /// Whether a key without an action types its letter.
    pub fn is_typed_in(self) -> bool {
        matches!(self, Self::Editor | Self::Line | Self::Adding)
    }

    /// The contexts whose keys work here.
    pub fn chain(self) -> Vec<Self> {
        match self {
            Self::DeckList | Self::Diff => vec![self, Self::Decks, Self::Global],
            Self::Editor | Self::Line | Self::Adding | Self::Global => vec![self],
            _ => vec![self, Self::Global],
        }
    }

    pub fn own_bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.context == self)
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
        self.bindings().find(|binding| binding.has(&name)).map(|binding| binding.action)
    }

    /// Why a key that has no action here does nothing.
    pub fn excuse(self, key: KeyEvent) -> String {
        let name = name_of(key);
        let (neighbour, way) = match self {
            Self::DeckList => (Some(Self::Diff), "in a deck, which Enter opens"),
            Self::Diff => (Some(Self::DeckList), "in the list of decks, which Esc returns to"),
            Self::TextDiff | Self::Changes | Self::Crop => {
                (Some(Self::CardList), "in the list of cards, which Esc returns to")
            }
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
        if self.keys.is_empty() { format!(":{}", self.name) } else { self.keys.to_owned() }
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
            if key.modifiers.contains(KeyModifiers::CONTROL) { "Ctrl" } else { "Alt" },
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
