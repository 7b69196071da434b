//! This module reads the formats of play, such as Modern and Commander, from `lists/rules/formats.toml`.

mod colors;
mod companion;
pub mod highlander;
mod leaders;
pub mod lineup;
pub(super) mod rules;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::ViolationKind;
use super::key::Topic;
use super::lists::Limit;
use crate::card::Card;
use crate::card::query::{Query, Unlisted, format_name};
use crate::catalog::Catalog;
use crate::text::Outcome;
use crate::text::wording::unknown_name;

/// With this choice, each deck's format is guessed from its zones and size.
pub const AUTO: &str = "auto";

/// With this choice, a deck that has a commander is judged as Commander, and any other gets the usual checks.
pub const USUAL: &str = "default";
/// With this choice, every deck gets only the usual checks, even one with a commander.
pub const OFF: &str = "off";

#[derive(Deserialize)]
struct FormatsFile {
    formats: Vec<Construction>,
    pairs: Vec<Pair>,
    companions: BTreeMap<String, companion::Condition>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Construction {
    names: Vec<String>,
    pub any_card: bool,
    pub least: usize,
    pub most: Option<usize>,
    pub sideboard: Option<usize>,
    pub copies: Option<u32>,
    leader: Option<Description>,
    signature: Option<Description>,
    one_basic_type: bool,
    restricted_cannot_lead: bool,
    uncommon_leads: bool,
    banned_companions: Vec<String>,
}

#[derive(Deserialize)]
struct Pair {
    first: Description,
    second: Description,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct Description(Query);

impl TryFrom<String> for Description {
    type Error = crate::text::Diagnostic;

    fn try_from(text: String) -> Outcome<Self> {
        Query::parse(&text, &Default::default()).map(Self)
    }
}

impl Description {
    fn fits(&self, card: &Card) -> bool {
        self.0.matches(&Card::of(card.front().clone()), &Unlisted)
    }
}

static TABLE: LazyLock<FormatsFile> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../lists/rules/formats.toml"))
        .expect("the shipped formats read")
});

#[derive(Clone, Copy, Debug)]
pub struct PlayFormat {
    pub name: &'static str,
    pub rules: &'static Construction,
}

impl PlayFormat {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE
            .formats
            .iter()
            .flat_map(|rules| rules.names.iter().map(move |name| Self { name, rules }))
    }

    /// Adjusts a list's limit on a card to this format. `leads` says whether the card is a commander.
    pub fn limit(self, list: &str, limit: Option<Limit>, leads: bool) -> Option<Limit> {
        match limit {
            _ if !self.rules.uncommon_leads || list != self.name => limit,
            // The pool lists uncommons as not legal or as restricted, but they are allowed in the command zone.
            Some((ViolationKind::NotLegal | ViolationKind::Restricted, _)) => {
                (!leads).then_some((ViolationKind::NotLegal, 0))
            }
            _ => limit,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::all().find(|format| format.name == format_name(&name))
    }

    /// Returns the shipped formats and those that only the catalog knows, which are little more than card pools.
    pub fn all_with(catalog: &Catalog) -> Vec<Self> {
        static POOL_ONLY: LazyLock<Construction> = LazyLock::new(|| Construction {
            copies: Some(super::copy_limit::USUAL),
            ..Construction::default()
        });
        let further = catalog.formats().iter().filter(|name| Self::named(name).is_none());
        // The names are leaked so that every review can hold its format's name. A catalog has at most 64 of them.
        Self::all()
            .chain(further.map(|name| Self { name: name.clone().leak(), rules: &POOL_ONLY }))
            .collect()
    }
}

/// Returns a copy of the decisions that keeps only the choice of the deck's format.
pub fn format_alone(decisions: &super::Decisions) -> super::Decisions {
    let mut alone = super::Decisions::default();
    if let Some(format) = decisions.choice(&Topic::PlayFormat) {
        alone.choose(&Topic::PlayFormat, format);
    }
    alone
}

/// Lists the names that `--format` takes.
pub fn names() -> Vec<&'static str> {
    [AUTO].into_iter().chain(PlayFormat::all().map(|format| format.name)).collect()
}

pub fn is_a_way_to_choose(name: &str) -> bool {
    [AUTO, USUAL, OFF].iter().any(|way| way.eq_ignore_ascii_case(name))
}

/// Refuses a misspelt name before any catalog is read. Any other word may be one of the catalog's formats.
pub fn check_name(name: &str) -> Outcome<()> {
    let is_near = |known: &&str| crate::text::fold::slips_between(known, &name.to_lowercase()) <= 2;
    if is_a_way_to_choose(name) || PlayFormat::named(name).is_some() || !names().iter().any(is_near)
    {
        return Ok(());
    }
    Err(unknown_name("format of play", name, &names()))
}
