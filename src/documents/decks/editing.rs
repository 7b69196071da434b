//! This module adds, removes and moves a deck's cards, and changes their counts.

use super::OpenDecks;
use crate::analysis::contents::Contents;
use crate::catalog::{CardKey, Catalog};
use crate::deck::zone::SECTIONS;
use crate::deck::{Deck, Format, Row, Zone};
use crate::review::deck::editing::{self, EditedLine};
use crate::review::deck::key::Topic;
use crate::review::deck::play::highlander;
use crate::review::deck::repair::Repair;
use crate::review::deck::{Assumed, Decisions, Review, Violation, basics, contents};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Settings, deck_file};

const ZONES: [Zone; 5] = [Zone::Main, Zone::Side, Zone::Commander, Zone::Companion, Zone::Maybe];

impl OpenDecks {
    /// Returns a deck's rows after some decisions, and the deck that would be read back from a file with those rows.
    fn read_back(
        &self,
        at: usize,
        decisions: &Decisions,
        settings: &Settings,
    ) -> Option<(Vec<Row>, Deck)> {
        let file = &self[at].file;
        let revision = file.review(&self.rules, decisions, Assumed::AS_SHOWN).ok()?.revision;
        let bytes = file.revised(&revision, &self.rules.catalog).ok()?;
        let written = deck_file::parse(&bytes, &file.path, &self.rules.catalog, settings).ok()?;
        Some((revision.rows, written))
    }

    fn can_hold(&self, at: usize, decisions: &Decisions, settings: &Settings) -> bool {
        self.read_back(at, decisions, settings).is_some()
    }

    /// Sets a line's tags, which `typed` separates with commas.
    pub fn set_tags(
        &mut self,
        at: usize,
        line: &EditedLine,
        typed: &str,
        settings: &Settings,
    ) -> Outcome<()> {
        let source = self.source(at)?;
        let mut decisions = self.decisions_on(&self[at]).clone();
        line.set_tags(typed, source, &mut decisions);
        let tags = line.tags(source, &decisions);
        let holds = |(rows, written): (Vec<Row>, Deck)| {
            let is_it = |row: &&Row| {
                row.entry.tags == tags && (!tags.is_empty() || *line == EditedLine::Source(row.id))
            };
            editing::keeps_tags(rows.iter().filter(is_it), &written)
        };
        if !self.read_back(at, &decisions, settings).is_some_and(holds) {
            let format = source.format.name();
            return Err(Diagnostic::warning(format!(
                "This {format} file cannot hold such tags. A text list can, or a table with a column for them."
            )));
        }
        self.change(at, |_, old| old.clone_from(&decisions));
        Ok(())
    }

    /// Puts the best split of the basic lands among the deck's proposals.
    pub fn propose_basics(&mut self, at: usize) -> Outcome<()> {
        let split = basics::best(&self.contents(at)?)?;
        self.change(at, |_, decisions| _ = decisions.choices.insert(Topic::Basics, split.clone()));
        Ok(())
    }

    /// Returns the deck as the screen shows it, so that its figures can be worked out.
    pub fn contents(&self, at: usize) -> Outcome<Contents<'_>> {
        let deck = &self[at];
        let revised = deck.file.review(&self.rules, self.decisions_on(deck), Assumed::AS_SHOWN)?;
        Ok(contents::of(&revised, &self.rules.catalog))
    }

    /// Makes an edit if the deck's file can hold it.
    fn edit<T>(
        &mut self,
        at: usize,
        settings: &Settings,
        change: impl FnOnce((&Deck, &Review), &Catalog, &mut Decisions) -> T,
    ) -> Outcome<T> {
        let deck = &self[at];
        if deck.file.is_substitute_list() {
            return Err(Diagnostic::note("A substitution list is edited in your own editor."));
        }
        let mut decisions = self.decisions_on(deck).clone();
        let result = change((self.source(at)?, &deck.review), &self.rules.catalog, &mut decisions);
        if !self.can_hold(at, &decisions, settings) {
            return Err(Diagnostic::warning(
                "This file could not hold the deck after that change. Save it in another format first.",
            ));
        }
        self.change(at, |_, old| old.clone_from(&decisions));
        Ok(result)
    }

    /// Changes a line's count. `count` turns the old count into the new one.
    pub fn change_count(
        &mut self,
        at: usize,
        line: &EditedLine,
        count: impl FnOnce(u32) -> u32,
        settings: &Settings,
    ) -> Outcome<()> {
        self.edit(at, settings, |(deck, _), _, decisions| {
            line.set_count(count(line.count(deck, decisions)), deck, decisions)
        })
    }

    /// Adds the given copies of each card to its zone, as one step. Returns the line of the last card.
    pub fn add_cards(
        &mut self,
        at: usize,
        cards: &[(u32, CardKey, Zone)],
        settings: &Settings,
    ) -> Outcome<Option<EditedLine>> {
        self.edit(at, settings, |deck, catalog, decisions| {
            cards.iter().fold(None, |_, &(copies, card, zone)| {
                Some(editing::add(copies, card, zone, deck, catalog, decisions))
            })
        })
    }

    /// Puts as many copies of another card in the place of a line. Returns the new card's line.
    pub fn swap_card(
        &mut self,
        at: usize,
        line: &EditedLine,
        card: CardKey,
        settings: &Settings,
    ) -> Outcome<EditedLine> {
        self.edit(at, settings, |(deck, review), catalog, decisions| {
            let copies = line.count(deck, decisions);
            let zone = line.zone(deck, decisions);
            line.set_count(0, deck, decisions);
            editing::add(copies, card, zone, (deck, review), catalog, decisions)
        })
    }

    /// Returns the zones that the deck's format has, with the main deck first.
    pub fn zones(&self, at: usize) -> Outcome<Vec<Zone>> {
        let source = self.source(at)?;
        let is_there = |&zone: &Zone| {
            (source.format.dialect().zone)(zone) == Some(zone)
                || source.entries.iter().any(|entry| entry.zone == zone)
                || (source.format == Format::Text && !matches!(zone, Zone::Section(_)))
        };
        Ok(ZONES
            .into_iter()
            .chain(SECTIONS.into_iter().filter_map(Zone::section))
            .filter(is_there)
            .collect())
    }

    /// Returns the other zones in which the deck's file could hold a line.
    pub fn zones_for(
        &self,
        at: usize,
        line: &EditedLine,
        settings: &Settings,
    ) -> Outcome<Vec<Zone>> {
        let source = self.source(at)?;
        let decisions = self.decisions_on(&self[at]);
        let fits = |zone: Zone| {
            let mut decisions = decisions.clone();
            line.move_to(zone, source, &mut decisions);
            self.can_hold(at, &decisions, settings)
        };
        let others = self
            .zones(at)?
            .into_iter()
            .filter(|&zone| zone != line.zone(source, decisions) && fits(zone));
        Ok(self.commander_marker(at).map(|_| Zone::Commander).into_iter().chain(others).collect())
    }

    /// Moves a line to a zone, and returns the line as it is after the move.
    pub fn move_line(
        &mut self,
        at: usize,
        line: &EditedLine,
        zone: Zone,
        settings: &Settings,
    ) -> Outcome<EditedLine> {
        let marker = self.commander_marker(at).filter(|_| zone == Zone::Commander);
        self.edit(at, settings, |(deck, review), catalog, decisions| {
            let Some(marker) = marker else {
                return line.move_to(zone, deck, decisions);
            };
            if !review.played.iter().any(|(card, _)| *card == marker) {
                editing::add(1, marker, Zone::Main, (deck, review), catalog, decisions);
            }
            line.set_count(highlander::COMMANDER_COPIES, deck, decisions);
            line.clone()
        })
    }

    /// Returns the card that marks a Commander deck, if this is a Manalink deck and the game can play that card.
    fn commander_marker(&self, at: usize) -> Option<CardKey> {
        let catalog = &self.rules.catalog;
        let marker = catalog.find(highlander::MARKER).filter(|_| self[at].file.is_the_games());
        marker.filter(|&card| catalog[card].is_coded())
    }

    /// Repairs the marked violation, or else the first that has a repair, and says what it did.
    pub fn repair(
        &mut self,
        at: usize,
        marked: Option<&Violation>,
        settings: &Settings,
    ) -> Outcome<String> {
        let review = self[at].review.clone();
        let repair = Repair::among(&review, marked)
            .ok_or_else(|| Diagnostic::note("Nothing here has a repair."))?;
        self.edit(at, settings, |(deck, review), catalog, decisions| {
            repair.make(deck, review, catalog, decisions)
        })?;
        Ok(repair.words(&review))
    }
}
