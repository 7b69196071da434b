//! Adding, counting, removing and moving a deck's cards.

use std::sync::Arc;

use super::{Decks, choices};
use crate::catalog::{CardKey, Catalog};
use crate::deck::zone::SECTIONS;
use crate::deck::{Deck, Format, Zone};
use crate::review::editing::{self, Target};
use crate::review::play::highlander;
use crate::review::repair::Repair;
use crate::review::{Confidence, Decisions, Review, Revised, Violation};
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{DeckAnswer, Seen};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::Ui;
use crate::workspace::deck_file;

impl Decks {
    fn line_to_edit(&self) -> Outcome<Target> {
        self.target_under_cursor()
            .ok_or_else(|| Diagnostic::note("Move to a card's line first."))
    }

    /// Whether the current deck's file, written with these decisions, would read as the deck that is shown.
    fn can_hold(&self, decisions: &Decisions, ui: &Ui<'_>) -> bool {
        let reads_back = || -> Option<bool> {
            let (deck, source) = (self.current()?, self.current_deck()?);
            let Revised { revision, .. }: Revised =
                deck.file
                    .review(&self.rules, decisions, Some(Confidence::Likely))?;
            let written: Deck = deck_file::parse(
                &source.revised(&revision).ok()?,
                &deck.file.path,
                &self.rules.catalog,
                &ui.workspace.settings,
            )
            .ok()?;
            Some(editing::reads_back(&revision.rows, &written))
        };
        reads_back() == Some(true)
    }

    /// Makes an edit if the deck's file can hold it, and moves to the line that `change` returns.
    fn edit(
        &mut self,
        change: impl FnOnce(&Deck, &Review, &mut Decisions) -> Option<Target>,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        let (Some(deck), Some(source)) = (self.current(), self.current_deck()) else {
            return Ok(());
        };
        if deck.file.is_substitute_list() {
            return Err(Diagnostic::note(
                "A substitution list is edited in your own editor, with E.",
            ));
        }
        let mut decisions: Decisions = self.decisions_on(deck).clone();
        let line: Option<Target> = change(source, &deck.review, &mut decisions);
        if !self.can_hold(&decisions, ui) {
            return Err(Diagnostic::warning(
                "This file could not hold the deck after that change. s saves it in another format.",
            ));
        }
        self.change_current(|_, old| old.clone_from(&decisions), ui);
        if let Some(line) = line {
            self.move_diff(|pane, deck| {
                pane.go_to_block(deck, |block| deck.target(block).as_ref() == Some(&line))
            });
        }
        Ok(())
    }

    /// `count` is given the line's count.
    pub(super) fn change_count(
        &mut self,
        count: impl FnOnce(u32) -> u32,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        let line: Target = self.line_to_edit()?;
        self.edit(
            |deck, _, decisions| {
                line.set_count(count(line.count(deck, decisions)), deck, decisions);
                Some(line)
            },
            ui,
        )
    }

    pub(super) fn ask_to_add(&self, ui: &mut Ui<'_>) {
        let (Some(deck), Some(source), Some(seen)) =
            (self.current(), self.current_deck(), self.seen())
        else {
            return;
        };
        let zone: Zone = self.target_under_cursor().map_or(Zone::Main, |line| {
            line.zone(source, self.decisions_on(deck))
        });
        let answer = move |name: String| DeckAnswer::Add {
            deck: seen.clone(),
            zone,
            name,
        };
        ui.open(choices::card_picker(
            format!("Add to the {}", zone.in_a_sentence()),
            Arc::clone(&self.rules.catalog),
            source.format.dialect().numbering(),
            Vec::new(),
            answer,
        ));
    }

    pub(super) fn add_card(
        &mut self,
        seen: &Seen,
        zone: Zone,
        name: &str,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        self.still_current(seen)?;
        let catalog: Arc<Catalog> = Arc::clone(&self.rules.catalog);
        let card: CardKey = catalog
            .find(name)
            .ok_or_else(|| Diagnostic::error(format!("the catalog no longer has {name}")))?;
        self.edit(
            |deck, review, decisions| {
                Some(editing::add(
                    1,
                    card,
                    zone,
                    (deck, review),
                    &catalog,
                    decisions,
                ))
            },
            ui,
        )?;
        ui.say(format!("Added {name}. + and - change the count."));
        Ok(())
    }

    pub(super) fn ask_for_zone(&self, ui: &mut Ui<'_>) -> Outcome<()> {
        let (line, Some(deck), Some(source), Some(seen)) = (
            self.line_to_edit()?,
            self.current(),
            self.current_deck(),
            self.seen(),
        ) else {
            return Ok(());
        };
        let all = [
            Zone::Main,
            Zone::Side,
            Zone::Commander,
            Zone::Companion,
            Zone::Maybe,
        ]
        .into_iter()
        .chain(SECTIONS.into_iter().filter_map(Zone::section));
        let is_there = |zone: &Zone| -> bool {
            (source.format.dialect().zone)(*zone) == Some(*zone)
                || source.entries.iter().any(|entry| entry.zone == *zone)
                || (source.format == Format::Text && !matches!(zone, Zone::Section(_)))
        };
        let others = all
            .filter(is_there)
            .filter(|zone| *zone != line.zone(source, self.decisions_on(deck)));
        let fits = |zone: &Zone| -> bool {
            let mut decisions: Decisions = self.decisions_on(deck).clone();
            line.move_to(*zone, source, &mut decisions);
            self.can_hold(&decisions, ui)
        };
        let choice = |zone: Zone| -> Choice {
            let detail: &str = if zone == Zone::DEFAULT_SECTION {
                "shuffled into your own deck"
            } else {
                ""
            };
            Choice::new(
                zone.title(),
                detail,
                DeckAnswer::Move {
                    deck: seen.clone(),
                    line: line.clone(),
                    zone,
                },
            )
        };
        let leading = self.commander_marker().map(|_| Zone::Commander);
        let choices: Vec<Choice> = leading
            .into_iter()
            .chain(others.filter(fits))
            .map(choice)
            .collect();
        if choices.is_empty() {
            return Err(Diagnostic::note(
                "This file can hold no other zone. s saves the deck in another format.",
            ));
        }
        let sections: &str = "Manalink has no sideboard. A computer player adds a section such as vRed against that kind of opponent.";
        ui.open(
            Picker::new(
                "Move the line to",
                if source.format.dialect().is_loaded_by_the_game {
                    sections
                } else {
                    ""
                },
            )
            .among(choices),
        );
        Ok(())
    }

    pub(super) fn move_line(
        &mut self,
        seen: &Seen,
        line: &Target,
        zone: Zone,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        self.still_current(seen)?;
        let marker = self.commander_marker().filter(|_| zone == Zone::Commander);
        let catalog = Arc::clone(&self.rules.catalog);
        let change = |deck: &Deck, review: &Review, decisions: &mut Decisions| {
            let Some(marker) = marker else {
                return Some(line.move_to(zone, deck, decisions));
            };
            if !review.played.iter().any(|(card, _)| *card == marker) {
                editing::add(1, marker, Zone::Main, (deck, review), &catalog, decisions);
            }
            line.set_count(highlander::COMMANDER_COPIES, deck, decisions);
            Some(line.clone())
        };
        self.edit(change, ui)
    }

    /// The card that makes the current deck a Commander deck, if it is a Manalink deck and the game has that.
    fn commander_marker(&self) -> Option<CardKey> {
        self.current_deck()
            .filter(|deck| deck.format.dialect().is_loaded_by_the_game)?;
        self.rules
            .catalog
            .find(highlander::MARKER)
            .filter(|&card| self.rules.catalog[card].is_coded())
    }

    /// Repairs the violation under the cursor, or else the first that has a repair. Lands come last, once nothing more is to be cut.
    pub(super) fn repair(&mut self, ui: &mut Ui<'_>) -> Outcome<()> {
        let marked: Option<Violation> = self
            .current_diff()
            .and_then(|deck| deck.violation(self.diff.block(&deck)?).cloned());
        let all: Vec<Violation> = self
            .current()
            .map(|deck| deck.review.violations.clone())
            .unwrap_or_default();
        let first: Option<Repair<'_>> = all
            .iter()
            .filter_map(Repair::of)
            .min_by_key(|repair| matches!(repair, Repair::AddLands(_)));
        let repair: Repair<'_> = marked
            .as_ref()
            .and_then(Repair::of)
            .or(first)
            .ok_or_else(|| Diagnostic::note("Nothing here has a repair."))?;
        let catalog: Arc<Catalog> = Arc::clone(&self.rules.catalog);
        self.edit(
            |deck, review, decisions| {
                repair.make(deck, review, &catalog, decisions);
                None
            },
            ui,
        )?;
        ui.say(format!("That {}. u undoes it.", repair.words()));
        Ok(())
    }
}
