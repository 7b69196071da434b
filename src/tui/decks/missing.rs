//! The cards that the game cannot play, across all decks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Decks, Remembered, Reread, choices};
use crate::card::Numbering;
use crate::catalog::Catalog;
use crate::deck::EntryId;
use crate::review::editing::Target;
use crate::review::{Decisions, Fix, FixKind, Verdict, is_basic_land, stand_in};
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome, fold};
use crate::tui::answer::{DeckAnswer, Settlement};
use crate::tui::dialog::missing::{Missing, MissingTable};
use crate::tui::effect::Ui;
use crate::worker::scan::Reviewed;
use crate::workspace::decisions::FolderDecisions;

const MOST_OFFERS: usize = 5;

/// A line whose card is missing.
struct Gap<'a> {
    name: &'a str,
    entry: EntryId,
    offer: Option<&'a Fix>,
}

fn gaps(deck: &Reviewed) -> impl Iterator<Item = Gap<'_>> {
    let missing = deck.review.violations.iter().filter(|violation| {
        violation.lacking || violation.kind == crate::review::ViolationKind::Uncoded
    });
    missing.filter_map(|violation| {
        let at: usize = deck
            .file
            .deck
            .as_ref()
            .ok()?
            .entries
            .iter()
            .position(|entry| Some(entry.line) == violation.line)?;
        let offer: Option<&Fix> = deck
            .review
            .fixes
            .iter()
            .find(|fix| fix.kind == FixKind::StandIn && fix.place == Some(at));
        Some(Gap {
            name: violation.card.as_deref()?,
            entry: EntryId(at),
            offer,
        })
    })
}

impl Gap<'_> {
    /// The stand-ins that fit its deck, the best first.
    fn offered(&self) -> impl Iterator<Item = &str> {
        self.offer
            .into_iter()
            .flat_map(|fix| {
                fix.card
                    .iter()
                    .chain(fix.alternatives.iter().map(|other| &other.name))
            })
            .map(String::as_str)
    }

    fn settle(&self, how: &Settlement, deck: &Reviewed, decisions: &mut Decisions) {
        let card: Option<&str> = match (how, self.offer, &deck.file.deck) {
            (Settlement::Best, Some(fix), _) => {
                decisions.settle([fix], Verdict::Accepted);
                None
            }
            (Settlement::Drop, _, Ok(source)) => {
                Target::Source(self.entry).set_count(0, source, decisions);
                None
            }
            (Settlement::Offered(name) | Settlement::Kept(name), ..) => {
                self.offered().find(|offered| offered == name)
            }
            (Settlement::Chosen(name), ..) => Some(name),
            (Settlement::BasicLand, ..) => self.offered().filter(|name| is_basic_land(name)).last(),
            _ => None,
        };
        if let Some(card) = card {
            decisions.choose(&stand_in::subject(self.entry), card);
        }
    }
}

impl Decks {
    /// The most wanted first, and among equals those that have a stand-in.
    fn missing(&self) -> Vec<Missing> {
        let mut by_card: BTreeMap<String, Vec<(usize, Gap<'_>)>> = BTreeMap::new();
        for (at, item) in self.items.iter().enumerate() {
            for gap in gaps(&item.deck) {
                by_card.entry(fold(gap.name)).or_default().push((at, gap));
            }
        }
        let mut rows: Vec<Missing> = Vec::new();
        for lines in by_card.into_values() {
            // Each deck's best comes before any deck's second best.
            let mut offers: Vec<String> = Vec::new();
            for rank in 0..MOST_OFFERS {
                for name in lines.iter().filter_map(|(_, gap)| gap.offered().nth(rank)) {
                    if offers.len() < MOST_OFFERS && !offers.iter().any(|have| have == name) {
                        offers.push(name.to_owned());
                    }
                }
            }
            rows.push(Missing {
                name: lines[0].1.name.to_owned(),
                decks: lines.chunk_by(|first, second| first.0 == second.0).count(),
                offers,
            });
        }
        rows.sort_by_key(|row| (std::cmp::Reverse(row.decks), row.offers.is_empty()));
        rows
    }

    /// `row` is where the cursor starts.
    pub(super) fn show_missing(&self, row: usize, ui: &mut Ui<'_>) -> Outcome<()> {
        let rows: Vec<Missing> = self.missing();
        if rows.is_empty() {
            return Err(Diagnostic::note("No deck has a card that the game lacks."));
        }
        ui.open(MissingTable::new(rows, row, Arc::clone(&self.rules)));
        Ok(())
    }

    pub(super) fn ask_for_stand_in(&self, card: String, row: usize, ui: &mut Ui<'_>) {
        let title: String = format!("Stand-in for {card} in every deck");
        let answer = move |name: String| DeckAnswer::Settle {
            card: Some(card.clone()),
            how: Settlement::Chosen(name),
            row,
        };
        ui.open(choices::card_picker(
            title,
            Arc::clone(&self.rules.catalog),
            Some(Numbering::Manalink),
            Vec::new(),
            answer,
        ));
    }

    pub(super) fn check_coded(&self, name: &str) -> Outcome<()> {
        let catalog: &Catalog = &self.rules.catalog;
        if catalog
            .find(name)
            .is_some_and(|card| catalog[card].is_coded())
        {
            return Ok(());
        }
        Err(Diagnostic::warning(format!(
            "The game cannot play {name} either."
        )))
    }

    /// Settles one missing card in every deck, or with None all of them.
    pub(super) fn settle(
        &mut self,
        card: Option<&str>,
        how: &Settlement,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        let mut remembered: Option<Remembered> = None;
        match (card, how) {
            (_, Settlement::Chosen(name)) => self.check_coded(name)?,
            (Some(card), Settlement::Kept(name)) => {
                let file = ui.workspace.home.stand_ins(&self.rules.catalog);
                let pair: Remembered = Remembered {
                    file,
                    names: [card.to_owned(), name.clone()],
                };
                ui.workspace.home.store_pair(&pair.file, &pair.names)?;
                remembered = Some(pair);
            }
            _ => {}
        }
        let key: Option<String> = card.map(fold);
        let is_meant =
            |gap: &Gap<'_>| -> bool { key.as_ref().is_none_or(|key| fold(gap.name) == *key) };
        let changed: FolderDecisions = self.changed(0..self.items.len(), |deck, decisions| {
            for gap in gaps(deck).filter(is_meant) {
                gap.settle(how, deck, decisions);
            }
        });
        let mut taken: Vec<String> = Vec::new();
        for deck in self.items.iter().map(|item| &item.deck) {
            let Some(saved) = changed.get(&deck.key) else {
                continue;
            };
            taken.extend(
                gaps(deck)
                    .filter(is_meant)
                    .filter_map(|gap| saved.decisions.accepted(&stand_in::subject(gap.entry)))
                    .map(str::to_owned),
            );
        }
        let (lines, decks): (usize, String) = (taken.len(), counted(changed.len(), "deck"));
        taken.sort();
        taken.dedup();
        let kept: &str = if remembered.is_some() {
            " It is offered first in this game version from now on."
        } else {
            ""
        };
        let message: String = match card {
            _ if changed.is_empty() && kept.is_empty() => {
                return Err(Diagnostic::note(
                    "No deck has such a stand-in on offer. e chooses a card, and d drops the lines.",
                ));
            }
            None => format!("Accepted {} in {decks}.", counted(lines, "stand-in")),
            Some(card) if matches!(how, Settlement::Drop) => {
                format!("Dropped {card} from {decks}.")
            }
            Some(card) if taken.is_empty() => {
                format!("No other deck can take it for {card}.{kept}")
            }
            Some(card) => format!("{} for {card} in {decks}.{kept}", some_of(&taken, 3)),
        };
        let must_reread: bool = remembered.is_some();
        self.take_step(changed, remembered, ui);
        if must_reread {
            self.rescan(Reread::Decks, ui);
        }
        ui.say(message);
        Ok(())
    }
}
