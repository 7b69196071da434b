//! From a pasted list to a Manalink deck, by way of a review where a name is in doubt.

use std::path::Path;

use super::{Decks, Reread};
use crate::card::Numbering;
use crate::deck::Format;
use crate::review::{Confidence, ViolationKind};
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::{Effect, Ui};
use crate::tui::pane::Part;
use crate::workspace::{deck_file, files};

impl Decks {
    pub fn offer_pasted_deck(&mut self, text: &str, ui: &mut Ui<'_>) {
        match deck_file::parse(
            text.as_bytes(),
            Path::new("the pasted text"),
            &self.rules.catalog,
            &ui.workspace.settings,
        ) {
            Ok(deck) => {
                let cards = counted(
                    deck.entries.iter().map(|entry| entry.count as usize).sum(),
                    "card",
                );
                let picker: Picker = Picker::new(
                    "Name the pasted deck",
                    format!("{cards}. The list is kept here, and a Manalink deck is made of it."),
                );
                let text: String = text.to_owned();
                ui.open(
                    picker
                        .or_typed(move |name| DeckAnswer::KeepPasted {
                            name,
                            text: text.clone(),
                        })
                        .starting_with(deck.name.as_deref().unwrap_or("")),
                );
            }
            Err(error) => ui.complain(&error),
        }
    }

    /// Keeps a pasted list as a file of the folder, so that it can be reviewed like any other.
    pub fn keep_pasted_deck(&mut self, name: &str, text: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        let stem = if name.is_empty() {
            "Pasted".to_owned()
        } else {
            file_stem(name).replace('_', " ")
        };
        let path = files::unused(&ui.workspace.folder.join(format!("{stem}.txt")), "");
        files::write_durably(&path, text.as_bytes())?;
        if !ui.workspace.paths.contains(&ui.workspace.folder) {
            ui.want(Effect::Include(path.clone()));
        }
        self.awaited = Some(files::name_of(&path));
        self.pasted = self.awaited.clone();
        self.rescan(Reread::Decks, ui);
        Ok(())
    }

    /// Whether the selected deck is a pasted list that has yet to become a Manalink deck.
    pub(super) fn is_on_pasted_deck(&self) -> bool {
        self.current()
            .is_some_and(|deck| self.pasted.as_ref() == Some(&deck.key))
    }

    /// Converts the pasted list if it is selected and each of its names is settled, and else says what it waits for.
    pub(super) fn convert_pasted_deck(&mut self, ui: &mut Ui<'_>) {
        let Some(deck) = self.current().filter(|_| self.is_on_pasted_deck()) else {
            return;
        };
        let in_doubt = self
            .undecided(deck)
            .any(|fix| fix.confidence < Confidence::Sure);
        let unmatched = deck
            .review
            .violations
            .iter()
            .any(|violation| violation.kind == ViolationKind::Unmatched);
        if !self.rules.catalog.has_ids(Numbering::Manalink) {
            ui.complain(&Diagnostic::warning(
                "The list is kept. For a Manalink deck, choose the game's catalog with c.",
            ));
        } else if in_doubt {
            self.part = Part::Main;
            ui.say("Some names are in doubt. The Manalink deck is written once they are decided.");
        } else if unmatched {
            self.part = Part::Main;
            ui.say("The game has no card for the lines marked !. e chooses one for each.");
        } else {
            self.pasted = None;
            self.save_deck_as(Format::Manalink, ui);
        }
    }
}
