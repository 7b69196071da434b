//! This module holds the flags that several commands share, and turns them into settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args as Flags;

use crate::card::Border;
use crate::deck::format::mtgo_binary::FoilBit;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Settings;
use crate::workspace::settings::{Preview, Sorting};

#[derive(Flags)]
pub struct CatalogFlags {
    /// A card file or a kept catalog; repeat it to join several
    #[arg(long, value_name = "FILE|NAME")]
    cards: Vec<String>,
    /// A list or table of the cards that you own, for is:owned and what a deck lacks
    #[arg(long, value_name = "FILE")]
    collection: Option<PathBuf>,
    /// Which bit marks a foil in a binary MTGO deck
    #[arg(long, value_name = "BIT", hide_short_help = true)]
    foil_bit: Option<FoilBit>,
}

#[derive(Flags)]
#[command(next_help_heading = "Deck options")]
pub struct ReviewFlags {
    #[command(flatten)]
    catalog: CatalogFlags,
    /// The folder of banned, restricted, substitution and spelling lists [default: Lists]
    #[arg(long, value_name = "DIR")]
    lists: Option<PathBuf>,
    /// Check a format's whole rules: modern, commander, brawl, oathbreaker, limited, …, or auto for what each deck is
    #[arg(long, value_name = "NAME|auto")]
    format: Option<String>,
    /// Check a card pool only: a shipped list (legacy, vintage, oldschool, moxes-out, …) or a format of the catalog; repeatable
    #[arg(long, value_name = "NAME")]
    legal: Vec<String>,
    /// Switch on a list of the lists folder, whatever its file says
    #[arg(long, value_name = "LIST")]
    enable: Vec<String>,
    /// Switch off a list of the lists folder
    #[arg(long, value_name = "LIST")]
    disable: Vec<String>,
    /// Describe each PlayDeck by its colours
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true, value_name = "BOOL")]
    describe: Option<bool>,
    /// The share of non-land cards above which a deck is "Artifact" [default: 30]
    #[arg(long, value_name = "N")]
    artifact_percent: Option<u32>,
    /// Sort each section: color, quantity, name, id or none
    #[arg(long, value_name = "ORDER")]
    sort: Option<String>,
    /// Trade cards by the substitution lists
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true, value_name = "BOOL")]
    substitute: Option<bool>,
    /// The fewest cards that a deck may have [default: 40]
    #[arg(long, value_name = "N")]
    min_size: Option<u32>,
    /// Set a header field in every PlayDeck: description, player, email, date, face or comments; repeatable
    #[arg(long, value_name = "FIELD=VALUE")]
    set: Vec<String>,
}

#[derive(Flags)]
#[command(next_help_heading = "Card options")]
pub struct LookFlags {
    /// The card style: classic, modern, one of your own, or a .toml file
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Dots per inch, up to 1200 [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<u32>,
    /// The border of cards that name none
    #[arg(long)]
    border: Option<Border>,
    /// A folder of art, matched by card name
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
}

#[derive(Flags)]
pub struct ScreenFlags {
    /// Where to write [default: cardwright-out for decks, the spoiler's folder for images]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write decks into one folder, not one per category
    #[arg(long)]
    flat: bool,
    /// How cards are shown [default: auto]
    #[arg(long)]
    preview: Option<Preview>,
    /// The screen's colours: terminal, dark, light, or one of your own
    #[arg(long, value_name = "NAME")]
    colors: Option<String>,
    /// Click and scroll with the mouse
    #[arg(long)]
    mouse: bool,
    /// Look for changes each second, for folders that do not report them
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    review: ReviewFlags,
    #[command(flatten)]
    look: LookFlags,
}

/// A switch that was not given leaves the settings to decide.
pub fn given(switch: bool) -> Option<bool> {
    switch.then_some(true)
}

fn unless_empty<T: IntoIterator + Clone>(values: T) -> Option<T> {
    values.clone().into_iter().next().map(|_| values)
}

impl CatalogFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            cards: unless_empty(self.cards.clone()),
            foil_bit: self.foil_bit,
            collection: self.collection.clone(),
            ..Settings::default()
        }
    }
}

impl ReviewFlags {
    pub fn settings(&self) -> Outcome<Settings> {
        let pair = |text: &String| {
            let (field, value) = text.split_once('=').ok_or_else(|| {
                Diagnostic::error(format!("--set {text} has no value"))
                    .with_hint("write it like player=Me")
            })?;
            Ok((field.to_owned(), value.to_owned()))
        };
        let switches = self
            .enable
            .iter()
            .map(|name| (name.clone(), true))
            .chain(self.disable.iter().map(|name| (name.clone(), false)));
        Ok(Settings {
            lists: self.lists.clone(),
            legal: unless_empty(self.legal.clone()),
            switch: unless_empty(switches.collect::<BTreeMap<String, bool>>()),
            describe: self.describe,
            artifact_percent: self.artifact_percent,
            sort: self
                .sort
                .clone()
                .map(Sorting::try_from)
                .transpose()
                .map_err(Diagnostic::error)?,
            substitute: self.substitute,
            min_size: self.min_size,
            format: self.format.clone(),
            set: unless_empty(
                self.set.iter().map(pair).collect::<Outcome<BTreeMap<String, String>>>()?,
            ),
            ..self.catalog.settings()
        })
    }
}

impl LookFlags {
    pub fn settings(&self) -> Outcome<Settings> {
        self.art.iter().try_for_each(|folder| {
            folder.read_dir().map(drop).map_err(|error| Diagnostic::io("read", folder, &error))
        })?;

        Ok(Settings {
            theme: self.theme.clone(),
            dpi: self.dpi,
            border: self.border,
            art: self.art.clone(),
            ..Settings::default()
        })
    }
}

impl ScreenFlags {
    pub fn settings(&self) -> Outcome<Settings> {
        let own = Settings {
            out: self.out.clone(),
            flat: given(self.flat),
            preview: self.preview,
            colors: self.colors.clone(),
            mouse: given(self.mouse),
            poll: given(self.poll),
            ..self.review.settings()?
        };
        Ok(own.or(self.look.settings()?))
    }
}
