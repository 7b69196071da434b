//! This module names the keys and the places where they work, and lists the keys that only move around.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

/// A pane or a dialog is given this when a key is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    Move(Motion),
    Back,
    /// This takes the line that was typed, or a question's first answer.
    Enter,
    Complete,
    /// The key means nothing else here, so it may be a letter that is typed.
    Key(KeyEvent),
    Paste(&'a str),
    /// The mouse has chosen the nth visible row of the list.
    Click(u16),
}

/// A context is a place where keys work. The first few are groups of places, which [`Context::chain`] lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Context {
    Global,
    Moving,
    Dialog,
    Decks,
    DeckList,
    Diff,
    Adding,
    Figures,
    Hand,
    Missing,
    Comparison,
    CardList,
    Catalog,
    Editor,
    TextDiff,
    Changes,
    Balance,
    Precedent,
    Crop,
    Jobs,
    Line,
    Form,
    Question,
}

impl Context {
    pub fn title(self) -> &'static str {
        match self {
            Self::Global => "Everywhere except in text",
            Self::Moving => "Moving around",
            Self::Dialog => "In a dialog",
            Self::Question => "A question",
            Self::Decks => "Decks",
            Self::DeckList => "The list of decks",
            Self::Diff => "A deck",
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
            Self::TextDiff => "Fixes for a set's text",
            Self::Changes => "Changes to a set",
            Self::Balance => "Balance",
            Self::Precedent => "Real cards like this one",
            Self::Crop => "Cropping a picture",
        }
    }

    /// Says whether a key that has no meaning here types its letter.
    pub fn is_typed_in(self) -> bool {
        matches!(self, Self::Editor | Self::Line | Self::Adding)
    }

    /// Returns this place, and the groups whose keys work here too.
    pub fn chain(self) -> Vec<Self> {
        match self {
            Self::Editor | Self::Line | Self::Adding | Self::Question | Self::Moving => vec![self],
            Self::Global | Self::Dialog => vec![self, Self::Moving],
            Self::DeckList | Self::Diff => vec![self, Self::Decks, Self::Global, Self::Moving],
            Self::Hand | Self::Comparison | Self::Balance | Self::Precedent | Self::Form => {
                vec![self, Self::Dialog, Self::Moving]
            }
            _ => vec![self, Self::Global, Self::Moving],
        }
    }

    /// Returns what a key means to a pane or a dialog in this place.
    pub fn input(self, key: KeyEvent) -> Input<'static> {
        let found = NAVIGATION.iter().find(|(binding, _)| binding.answers(key, self));
        found.map_or(Input::Key(key), |(_, input)| *input)
    }
}

/// A binding holds what the footer, the list of commands, the help and the manual say of a command or a key.
#[derive(Clone, Copy)]
pub struct Binding {
    /// The name says what the keys mean, wherever they work. A key that only moves the cursor has no name.
    pub name: &'static str,
    /// The names of the keys are separated by spaces. A command that is seldom used has no key.
    pub keys: &'static str,
    pub places: &'static [Context],
    pub help: &'static str,
    /// These are its rank and its words in the footer, which shows the lowest ranks first and as many as fit.
    pub footer: Option<(u8, &'static str)>,
    /// A player may type these other words after `:` to find the command.
    pub aliases: &'static str,
}

impl Binding {
    pub const fn new(
        name: &'static str,
        keys: &'static str,
        places: &'static [Context],
        help: &'static str,
    ) -> Self {
        Self { name, keys, places, help, footer: None, aliases: "" }
    }

    pub const fn footer(self, rank: u8, words: &'static str) -> Self {
        Self { footer: Some((rank, words)), ..self }
    }

    pub fn works_in(&self, context: Context) -> bool {
        context.chain().iter().any(|place| self.places.contains(place))
    }

    pub fn has(&self, key: KeyEvent) -> bool {
        let name = name_of(key);
        self.keys.split(' ').any(|own| own == name)
    }

    pub fn answers(&self, key: KeyEvent, context: Context) -> bool {
        self.works_in(context) && self.has(key)
    }

    /// Returns its keys, or what to type for a command that has none.
    pub fn ways(&self) -> String {
        if self.keys.is_empty() { format!(":{}", self.name) } else { self.keys.to_owned() }
    }

    pub fn first_key(&self) -> &'static str {
        self.keys.split(' ').next().unwrap_or("")
    }
}

const MOVING: &[Context] = &[Context::Moving];
const TYPING: &[Context] = &[Context::Line, Context::Adding];

/// Each pane and dialog handles these keys in its own way.
pub const NAVIGATION: &[(Binding, Input<'static>)] = &[
    (
        Binding::new(
            "",
            "Enter",
            &[Context::Line, Context::Question],
            "Take what is typed or marked",
        )
        .footer(1, "choose"),
        Input::Enter,
    ),
    (
        Binding::new(
            "",
            "Esc",
            &[Context::Moving, Context::Line, Context::Question],
            "Go back, or clear the filter",
        )
        .footer(60, "back"),
        Input::Back,
    ),
    (Binding::new("", "Left h", &[Context::Diff], "Go back to the list of decks"), Input::Back),
    (Binding::new("", "Tab", TYPING, "Complete the word"), Input::Complete),
    (Binding::new("", "Down", TYPING, "Go to the next match"), Input::Move(Motion::Down)),
    (Binding::new("", "Up", TYPING, "Go to the previous match"), Input::Move(Motion::Up)),
    (Binding::new("", "j Down", MOVING, "Go down"), Input::Move(Motion::Down)),
    (Binding::new("", "k Up", MOVING, "Go up"), Input::Move(Motion::Up)),
    (
        Binding::new("", "PageDown", &[Context::Moving, Context::Adding], "Go a page down"),
        Input::Move(Motion::PageDown),
    ),
    (
        Binding::new("", "PageUp", &[Context::Moving, Context::Adding], "Go a page up"),
        Input::Move(Motion::PageUp),
    ),
    (Binding::new("", "Home g", MOVING, "Go to the first"), Input::Move(Motion::First)),
    (Binding::new("", "End G", MOVING, "Go to the last"), Input::Move(Motion::Last)),
];

/// Returns the character that a key types, if any. AltGr reaches Windows programs as Ctrl and Alt together.
pub fn typed(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| {
        key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT)
    })
}

pub fn name_of(key: KeyEvent) -> String {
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
    /// Returns the position that this motion leads to from `at`, in a list of `length` rows.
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
