//! From a pasted list to a Manalink deck, by way of a review where a name is in doubt.

use std::path::Path;

use crate::card::Numbering;
use crate::deck::Format;
use crate::review::{Confidence, ViolationKind};
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::app::App;
use crate::tui::picker::Purpose;
use crate::workspace::{deck_file, files};

impl App {
    pub fn offer_pasted_deck(&mut self, text: &str) {
        match deck_file::parse(
            text.as_bytes(),
            Path::new("the pasted text"),
            &self.decks.rules.catalog,
            &self.workspace.settings,
        ) {
            Ok(deck) => {
                let cards = counted(
                    deck.entries.iter().map(|entry| entry.count as usize).sum(),
                    "card",
                );
                self.pick(
                    "Name the pasted deck",
                    format!("{cards}. The list is kept here, and a Manalink deck is made of it."),
                    Purpose::PastedDeck(text.to_owned()),
                    deck.name.as_deref().unwrap_or(""),
                );
            }
            Err(error) => self.complain(&error),
        }
    }

    /// Keeps a pasted list as a file of the folder, so that it can be reviewed like any other.
    pub fn keep_pasted_deck(&mut self, name: &str, text: &str) -> Outcome<()> {
        let stem = if name.is_empty() {
            "Pasted".to_owned()
        } else {
            file_stem(name).replace('_', " ")
        };
        let path = files::unused(&self.workspace.folder.join(format!("{stem}.txt")), "");
        files::write_durably(&path, text.as_bytes())?;
        if !self.workspace.paths.contains(&self.workspace.folder) {
            self.workspace.paths.push(path.clone());
        }
        self.decks.awaited = Some(files::name_of(&path));
        self.decks.pasted = self.decks.awaited.clone();
        self.rescan(false);
        Ok(())
    }

    /// Whether the selected deck is a pasted list that has yet to become a Manalink deck.
    pub(super) fn is_on_pasted_deck(&self) -> bool {
        self.decks
            .current()
            .is_some_and(|deck| self.decks.pasted.as_ref() == Some(&deck.key))
    }

    /// Converts the pasted list if it is selected and each of its names is settled, and else says what it waits for.
    pub(super) fn convert_pasted_deck(&mut self) {
        let Some(deck) = self.decks.current().filter(|_| self.is_on_pasted_deck()) else {
            return;
        };
        let in_doubt = self
            .decks
            .undecided(deck)
            .any(|fix| fix.confidence < Confidence::Sure);
        let unmatched = deck
            .review
            .violations
            .iter()
            .any(|violation| violation.kind == ViolationKind::Unmatched);
        let advice = match () {
            () if !self.decks.rules.catalog.has_ids(Numbering::Manalink) => {
                return self.complain(&Diagnostic::warning(
                    "The list is kept. For a Manalink deck, choose the game's catalog with c.",
                ));
            }
            () if in_doubt => {
                "Some names are in doubt. The Manalink deck is written once they are decided."
            }
            () if unmatched => {
                "The game has no card for the lines marked !. e chooses one for each."
            }
            () => {
                self.decks.pasted = None;
                return self.save_deck_as(Format::Manalink);
            }
        };
        self.decks.in_diff = true;
        self.say(advice);
    }
}
