//! Settings come first from flags, then from the opened folder's `cardwright.toml`, and then from the user's own file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{Home, files};
use crate::card::Border;
use crate::deck::Field;
use crate::deck::format::mtgo_binary::FoilBit;
use crate::output::paper::Paper;
use crate::review::deck::Options;
use crate::review::deck::sort::SortOrder;
use crate::text::lines::lines;
use crate::text::toml_keys::locate;
use crate::text::{Diagnostic, Outcome, limits, wording};

pub const FILE_NAME: &str = "cardwright.toml";
const VERSION: i64 = 1;

/// This says how a card is shown beside its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preview {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Iterm2,
    Text,
    Off,
}

/// This holds a sort order. None turns sorting off, even if a lower layer of settings asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Sorting(pub Option<SortOrder>);

impl Sorting {
    const ALL: [Self; 5] = [
        Self(Some(SortOrder::Color)),
        Self(Some(SortOrder::Quantity)),
        Self(Some(SortOrder::Name)),
        Self(Some(SortOrder::Id)),
        Self(None),
    ];

    /// Returns the word as the settings and the command line spell it.
    pub fn word(self) -> &'static str {
        match self.0 {
            None => "none",
            Some(SortOrder::Color) => "color",
            Some(order) => order.word(),
        }
    }
}

impl From<Sorting> for &str {
    fn from(sorting: Sorting) -> Self {
        sorting.word()
    }
}

impl TryFrom<String> for Sorting {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let wanted = word.to_lowercase().replace("colour", "color");
        let found = Self::ALL.into_iter().find(|sorting| sorting.word() == wanted);
        found.ok_or_else(|| {
            wording::unknown_name("order", &word, &Self::ALL.map(Self::word)).explanation()
        })
    }
}

macro_rules! settings {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        /// This is one layer of settings, or several merged. What a layer does not say is None.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Settings {
            $($(#[$doc])* pub $key: Option<$kind>,)*
        }

        impl Settings {
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];

            pub fn or(self, below: Self) -> Self {
                Self { $($key: self.$key.or(below.$key),)* }
            }
        }
    };
}

settings! {
    cards: Vec<String>,
    /// This file lists the cards that the user owns. It may be any file that reads as a deck.
collection: PathBuf,
lists: PathBuf,
    legal: Vec<String>,
    /// These lists are turned on or off, whatever their files say.
    switch: BTreeMap<String, bool>,
    describe: bool,
    artifact_percent: u32,
    sort: Sorting,
    substitute: bool,
    min_size: u32,
    /// This is the name of a format of play, or `auto`.
    format: String,
    /// Every deck gets these header values, which are stored by the field's key.
    set: BTreeMap<String, String>,
    out: PathBuf,
    flat: bool,
    foil_bit: FoilBit,
    theme: String,
    border: Border,
    dpi: u32,
    small: bool,
    art: PathBuf,
    paper: Paper,
    preview: Preview,
    colors: String,
    mouse: bool,
    poll: bool,
}

impl Settings {
    pub fn load(folder: &Path, home: &Home) -> Outcome<Self> {
        let own =
            files::child_any_case(folder, FILE_NAME).map(|path| read(&path, None)).transpose()?;
        Ok(own.unwrap_or_default().or(Self::of_the_user(folder, home)?))
    }

    /// Reads what the file in the config folder says for a folder.
    pub fn of_the_user(folder: &Path, home: &Home) -> Outcome<Self> {
        let path = home.settings();
        if path.exists() { read(&path, Some(&folder_key(folder))) } else { Ok(Self::default()) }
    }

    pub fn check(&self) -> Outcome<()> {
        self.check_keyed().map_err(|(_, error)| error)
    }

    fn check_keyed(&self) -> Result<(), (&'static str, Diagnostic)> {
        limits::check_dpi(self.dpi()).map_err(|error| ("dpi", error))?;
        if let Some(name) = &self.format {
            crate::review::deck::play::check_name(name).map_err(|error| ("format", error))?;
        }
        if self.artifact_percent.is_some_and(|percent| percent > 100) {
            return Err((
                "artifact_percent",
                Diagnostic::error("the artifact percentage must be from 0 to 100"),
            ));
        }
        self.set
            .iter()
            .flatten()
            .try_for_each(|(key, value)| settable_field(key, value).map(drop))
            .map_err(|error| ("set", error))
    }

    pub fn options(&self) -> Options {
        let usual = Options::default();
        Options {
            describe: self.describe.unwrap_or(usual.describe),
            artifact_percent: self.artifact_percent.unwrap_or(usual.artifact_percent),
            sort: self.sort.and_then(|sorting| sorting.0),
            substitute: self.substitute.unwrap_or(usual.substitute),
            min_size: self.min_size.unwrap_or(usual.min_size),
            format: self.format.clone(),
            stand_ins: usual.stand_ins,
            set: self
                .set
                .iter()
                .flatten()
                .filter_map(|(key, value)| Some((Field::named(key)?, value.clone())))
                .collect(),
        }
    }

    pub fn dpi(&self) -> u32 {
        self.dpi.unwrap_or(crate::render::BASE_DPI)
    }

    pub fn theme(&self) -> &str {
        self.theme.as_deref().unwrap_or(crate::render::Theme::SHIPPED[0])
    }

    /// Says whether any setting is given that a deck's review depends on, besides the catalog.
    pub fn bears_on_reviews(&self) -> bool {
        let without = Self {
            lists: None,
            legal: None,
            switch: None,
            describe: None,
            artifact_percent: None,
            sort: None,
            substitute: None,
            min_size: None,
            format: None,
            set: None,
            ..self.clone()
        };
        without != *self
    }
}

/// Returns the header field of that name, if many decks at once may be given that value for it.
pub fn settable_field(key: &str, value: &str) -> Outcome<Field> {
    let open: Vec<&str> = Field::ALL
        .into_iter()
        .filter(|field| !matches!(field, Field::Name | Field::Edition))
        .map(Field::key)
        .collect();
    let field = Field::named(key)
        .filter(|field| open.contains(&field.key()))
        .ok_or_else(|| wording::unknown_name("header field to set", key, &open))?;
    if field == Field::Face && !value.parse().is_ok_and(|face: u8| (1..=55).contains(&face)) {
        return Err(Diagnostic::error("the face value must be a number from 1 to 55"));
    }
    if value.chars().count() > field.longest() {
        return Err(Diagnostic::error(format!(
            "DeckBuilder takes at most {} characters of the {}",
            field.longest(),
            field.key()
        )));
    }
    Ok(field)
}

fn folder_key(folder: &Path) -> String {
    files::resolved(folder).unwrap_or_else(|_| folder.to_owned()).to_string_lossy().into_owned()
}

fn plain_key(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

/// Reads a settings file, and mends what TOML refuses: a lone CR, and a Windows path's backslashes in double quotes.
fn read_toml(path: &Path) -> Outcome<String> {
    let text = files::read_text(path, limits::SUPPORT_FILE)?;
    let text: String =
        lines(&text).flat_map(|line| [line.text.trim_end_matches('\u{1A}'), "\n"]).collect();
    Ok(crate::text::pattern!(r#""((?:[A-Za-z]:|\.{1,2})\\[^\\"'\n][^"'\n]*)""#)
        .replace_all(&text, "'$1'")
        .into_owned())
}

/// Reads a settings file. Its `[folder."…"]` table for `folder` overrides the rest.
fn read(path: &Path, folder: Option<&str>) -> Outcome<Settings> {
    let text = read_toml(path)?;
    let layers = || {
        let mut table: Table = text.parse().map_err(|error| locate(&error, &text))?;
        if table
            .remove("version")
            .and_then(|version| version.as_integer())
            .is_some_and(|version| version > VERSION)
        {
            return Err(Diagnostic::error("these settings are from a newer Cardwright"));
        }
        let for_folder =
            table.remove("folder").and_then(|folders| folders.get(folder?)?.as_table().cloned());
        let base = files::folder_of(path);
        Ok(layer(for_folder.unwrap_or_default(), &text, base)?.or(layer(table, &text, base)?))
    };
    layers().map_err(|error: Diagnostic| error.in_file(path))
}

fn layer(table: Table, text: &str, base: &Path) -> Outcome<Settings> {
    let at_key = |error: Diagnostic, key: &str| {
        let line = lines(text)
            .find(|line| plain_key(line.trimmed().trim_start_matches('[')).starts_with(key));
        line.map_or(error.clone(), |line| error.at_line(line.number))
    };
    let mut plain = Table::new();
    for (key, value) in table {
        let key = plain_key(&key);
        if !Settings::KEYS.contains(&key.as_str()) {
            return Err(at_key(wording::unknown_name("setting", &key, Settings::KEYS), &key));
        }
        let value = match value {
            Value::String(_) if key == "cards" || key == "legal" => Value::Array(vec![value]),
            Value::String(word)
                if ["preview", "border", "paper", "foil_bit"].contains(&key.as_str()) =>
            {
                word.to_lowercase().into()
            }
            value => value,
        };
        plain.insert(key, value);
    }
    let mut settings: Settings = plain.try_into().map_err(|error| locate(&error, text))?;
    settings.check_keyed().map_err(|(key, error)| at_key(error, key))?;
    // Paths are relative to the file that names them.
    for path in
        [&mut settings.collection, &mut settings.lists, &mut settings.out, &mut settings.art]
            .into_iter()
            .flatten()
    {
        *path = base.join(&*path);
    }
    for name in
        settings.cards.iter_mut().flatten().chain(&mut settings.theme).chain(&mut settings.colors)
    {
        if base.join(&*name).is_file() {
            *name = base.join(&*name).to_string_lossy().into_owned();
        }
    }
    Ok(settings)
}

/// Stores some settings for a folder: in its `cardwright.toml` if it has one, else among the user's own settings.
pub fn store(folder: &Path, home: &Home, changed: &Settings) -> Outcome<()> {
    home.exclusively(|| {
        let own = files::child_any_case(folder, FILE_NAME);
        let path = own.clone().unwrap_or_else(|| home.settings());
        let text = if path.exists() { read_toml(&path)? } else { format!("version = {VERSION}\n") };
        let broken = |cause: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot store the setting: {cause}")).in_file(&path)
        };
        let mut document: toml_edit::DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| broken(&error.message()))?;
        let mut table = document.as_table_mut();
        for name in ["folder".to_owned(), folder_key(folder)].iter().filter(|_| own.is_none()) {
            table = table
                .entry(name)
                .or_insert(toml_edit::table())
                .as_table_mut()
                .ok_or_else(|| broken(&"folder is not a table"))?;
            table.set_implicit(true);
        }
        for (key, value) in Table::try_from(changed).map_err(|error| broken(&error))? {
            let written =
                table.iter().map(|(have, _)| have.to_owned()).find(|have| plain_key(have) == key);
            let value: toml_edit::Value = value
                .to_string()
                .parse()
                .map_err(|error: toml_edit::TomlError| broken(&error.message()))?;
            table[&written.unwrap_or(key)] = toml_edit::value(value);
        }
        files::write_durably(&path, document.to_string().as_bytes())
    })
}
