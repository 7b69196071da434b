//! This module reads banned, restricted and substitution lists, whether they are written as decks or as text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ViolationKind;
use super::matching::Matcher;
use super::spelling::Spelling;
use crate::card::Numbering;
use crate::card::is_basic_land;
use crate::catalog::{CardKey, Catalog, Legality};
use crate::deck::{Deck, Entry};
use crate::review::proposals::Confidence;
use crate::text::lines::lines;
use crate::text::table::{cells, whole_number};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, fold, pattern, strip_prefix_any_case};

#[derive(Clone, Debug, Default)]
pub struct CardList {
    pub name: String,
    pub active: bool,
    /// This is true if the list came with the program or the catalog, and not from the lists folder.
    pub shipped: bool,
    /// This holds the most copies allowed by folded name, so that a card is caught even where the catalog lacks it.
    limits: FxHashMap<String, u32>,
    pub trades: Vec<Trade>,
    /// If the list is one of the catalog's formats of play, this is its index among them.
    format: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Trade {
    pub count: u32,
    pub outgoing: Option<CardKey>,
    pub outgoing_name: String,
    pub folded_name: String,
    pub incoming: CardKey,
}

/// A limit holds the rule that a card falls under, and the number of copies that the rule allows.
pub type Limit = (ViolationKind, u32);

/// Three kinds of list are written as decks. The start of the file's name tells which kind it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckList {
    Banned,
    Restricted,
    /// Its ids are the cards that come in and its names the cards that go out, so it must never be corrected.
    Substitute,
}

impl DeckList {
    pub fn of(stem: &str) -> Option<Self> {
        let kinds = [
            ("Banned", Self::Banned),
            ("Restricted", Self::Restricted),
            ("Substitute", Self::Substitute),
        ];
        kinds
            .into_iter()
            .find(|(start, _)| strip_prefix_any_case(stem, start).is_some())
            .map(|(_, kind)| kind)
    }
}

impl CardList {
    pub fn of_catalog(catalog: &Catalog, format: &str) -> Option<Self> {
        let at = catalog.formats().iter().position(|have| have.eq_ignore_ascii_case(format))?;
        Some(Self {
            name: catalog.formats()[at].clone(),
            active: true,
            format: Some(at),
            ..Self::default()
        })
    }

    pub fn limit_count(&self) -> usize {
        self.limits.len()
    }

    /// Says whether the list is one of the catalog's formats, and the card's legality in it is unknown.
    pub fn knows_nothing_of(&self, card: CardKey, catalog: &Catalog) -> bool {
        self.format.is_some_and(|format| catalog.legality(card, format) == Legality::Unknown)
    }

    pub fn limit(&self, card: Option<CardKey>, name: &str, catalog: &Catalog) -> Option<Limit> {
        match self.format {
            Some(format) => match catalog.legality(card?, format) {
                Legality::Legal | Legality::Unknown => None,
                Legality::NotLegal => Some((ViolationKind::NotLegal, 0)),
                Legality::Banned => Some((ViolationKind::Banned, 0)),
                Legality::Restricted => Some((ViolationKind::Restricted, 1)),
            },
            None if self.limits.is_empty() => None,
            None => self.limits.get(&fold(name)).map(|&most| {
                (if most == 0 { ViolationKind::Banned } else { ViolationKind::Restricted }, most)
            }),
        }
    }
}

/// This reads lists against one catalog, and reports each name that the catalog lacks only once.
pub struct ListReader<'a> {
    matcher: Matcher<'a>,
    reported: FxHashSet<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> ListReader<'a> {
    pub fn new(catalog: &'a Catalog, spelling: &'a Spelling) -> Self {
        Self {
            matcher: Matcher { catalog, spelling, must_have: None },
            reported: FxHashSet::default(),
            diagnostics: Vec::new(),
        }
    }

    fn card(
        &mut self,
        name: &str,
        id: Option<crate::card::CardId>,
        line: usize,
    ) -> Option<CardKey> {
        let found = self.matcher.find(name, id.map(|id| (Numbering::Manalink, id)));
        let card = found
            .as_ref()
            .filter(|found| found.confidence == Confidence::Sure)
            .map(|found| found.card);
        if card.is_none() && !self.matcher.catalog.is_empty() && self.reported.insert(fold(name)) {
            let lacking =
                Diagnostic::warning(format!("the catalog has no card named {}", quoted(name)))
                    .at_line(line);
            self.diagnostics.push(
                match found.filter(|found| found.confidence == Confidence::Likely) {
                    Some(near) => lacking.with_hint(format!(
                        "did you mean {}?",
                        self.matcher.catalog[near.card].card.name
                    )),
                    None => lacking,
                },
            );
        }
        card
    }

    fn add_limit(&mut self, list: &mut CardList, entry: &Entry, most: u32) {
        let card = self.card(&entry.name, entry.id, entry.line);
        let name = card.map_or(&entry.name, |card| &self.matcher.catalog[card].card.name);
        list.limits.entry(fold(name)).and_modify(|limit| *limit = most.min(*limit)).or_insert(most);
    }

    fn add_trade(&mut self, list: &mut CardList, outgoing: &Entry, incoming: Option<CardKey>) {
        let card = self.card(&outgoing.name, None, outgoing.line);
        if let Some(incoming) = incoming.filter(|&incoming| Some(incoming) != card) {
            list.trades.push(Trade {
                count: outgoing.count,
                outgoing: card,
                outgoing_name: outgoing.name.clone(),
                folded_name: fold(&outgoing.name),
                incoming,
            });
        }
    }

    pub fn deck(&mut self, name: &str, kind: DeckList, deck: &Deck) -> CardList {
        let mut list = CardList { name: name.to_owned(), active: true, ..CardList::default() };
        for entry in &deck.entries {
            match kind {
                DeckList::Substitute => {
                    let incoming = entry
                        .id
                        .and_then(|id| self.matcher.catalog.with_id(Numbering::Manalink, id))
                        .map(|(card, _)| card);
                    if incoming.is_none() && !self.matcher.catalog.is_empty() {
                        self.diagnostics.push(
                            Diagnostic::warning(format!(
                                "the id of the card that comes in for {} is not in the catalog",
                                entry.name
                            ))
                            .at_line(entry.line),
                        );
                    }
                    self.add_trade(&mut list, entry, incoming);
                }
                _ if is_basic_land(&entry.name) => {}
                _ => self.add_limit(&mut list, entry, u32::from(kind == DeckList::Restricted)),
            }
        }
        list
    }

    /// Reads a list from text. Returns None if the text has neither an activation line nor a rule, and so is no list.
    pub fn text(&mut self, name: &str, text: &str) -> Option<CardList> {
        let mut list = CardList { name: name.to_owned(), ..CardList::default() };
        let switch = |line: &str| {
            pattern!(r#"=\s*([A-Za-z0-9]+)[\s",;]*$"#)
                .captures(line)
                .map(|found| ["yes", "true", "1"].contains(&found[1].to_lowercase().as_str()))
        };
        let rows = || {
            lines(text).filter(|line| {
                !line.is_blank() && !line.trimmed().trim_start_matches('"').starts_with(';')
            })
        };
        let activation = rows().find_map(|line| Some((line.number, switch(line.trimmed())?)));
        list.active = activation.is_some_and(|(_, active)| active);
        let reported_before = (self.diagnostics.len(), self.reported.clone());
        for line in rows().filter(|line| activation.is_none_or(|(number, _)| line.number > number))
        {
            if !self.rule(&mut list, line.trimmed(), line.number) && activation.is_some() {
                self.diagnostics.push(
                    Diagnostic::warning("this is no rule")
                        .with_hint("write 0;Card, 1;Card or 4;Card out;Card in")
                        .at_line(line.number),
                );
            }
        }
        // Problems in a list that is switched off do not matter yet, so they are not reported.
        if !list.active {
            self.diagnostics.truncate(reported_before.0);
            self.reported = reported_before.1;
        }
        let has_rules = !list.limits.is_empty() || !list.trades.is_empty();
        if has_rules && activation.is_none() {
            self.diagnostics.push(
                Diagnostic::warning("the list has no activation line, so it is off")
                    .with_hint("put \"Active = yes\" above its rules"),
            );
        }
        (has_rules || activation.is_some()).then_some(list)
    }

    fn rule(&mut self, list: &mut CardList, row: &str, line: usize) -> bool {
        let Some(separator) = row.bytes().find(|byte| b";\t,|".contains(byte)) else {
            return false;
        };
        let mut cells = cells(row, separator);
        if separator == b','
            && cells.len() > 2
            && self.matcher.catalog.find(&cells[1..].join(", ")).is_some()
        {
            let name = cells.split_off(1).join(", ");
            cells.push(name);
        }
        let Some((count, names)) =
            cells.split_first().and_then(|(count, names)| Some((whole_number(count)?, names)))
        else {
            return cells.is_empty();
        };
        let entry = |name: &String| Entry { count, name: name.clone(), line, ..Entry::default() };
        match names {
            [name] => self.add_limit(list, &entry(name), count),
            [outgoing, incoming] => {
                let incoming = self.card(incoming, None, line);
                self.add_trade(list, &entry(outgoing), incoming);
            }
            _ => return false,
        }
        true
    }
}
