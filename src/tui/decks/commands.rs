//! What the keys of the Decks tab do, besides deciding.

use std::sync::Arc;

use crate::deck::Format;
use crate::jobs::Job;
use crate::jobs::decks::Decided;
use crate::jobs::print::PrintOptions;
use crate::jobs::print::{Print, Source};
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::app::App;
use crate::tui::dialog::Dialog;
use crate::tui::form::Kind;
use crate::tui::keys::{Action, Motion};
use crate::tui::picker::Purpose;
use crate::worker::scan::Reviewed;
use crate::workspace::decisions::FolderDecisions;
use crate::workspace::files;

impl App {
    pub fn act_on_decks(&mut self, action: Action) {
        let has_deck = self.decks.current_deck().is_some();
        match action {
            Action::Move(motion) => self.move_in_decks(motion, !self.decks.in_diff),
            Action::NextDeck(forward) => {
                self.move_in_decks(if forward { Motion::Down } else { Motion::Up }, true)
            }
            Action::Open => {
                self.decks.in_diff = self.decks.current().is_some();
                self.decks.show_first_fix();
            }
            Action::Back if self.decks.in_diff => self.decks.in_diff = false,
            Action::Back => self.change_filter(|filter| filter.set("")),
            Action::Decide(accepted) => self.decide_fix(Some(accepted)),
            Action::Toggle => self.decide_fix(None),
            Action::DecideRest(accepted) => self.decide_rest(accepted),
            Action::AcceptSure => self.accept_sure(),
            Action::NextFix(forward) => self.step_to_fix(forward),
            Action::Choose => self.ask_for_card(),
            Action::Remember => self.remember_spelling(),
            Action::Undo | Action::Redo => self.undo_decision(action == Action::Undo),
            Action::Write => self.write_decks(),
            Action::Catalog => self.pick(
                "Catalog",
                "A kept catalog, or the path of a Manalink.csv or other card file.",
                Purpose::Catalog,
                "",
            ),
            Action::SetField => self.pick(
                "Set a header field",
                "In the decks that the list shows; filter first to narrow them.",
                Purpose::Field,
                "",
            ),
            Action::PasteDeck => self.dialog = Some(Dialog::Paste(String::new())),
            Action::SaveAs if has_deck => self.pick(
                "Save as",
                "With the fixes that are accepted or sure.",
                Purpose::SaveAs,
                "",
            ),
            Action::Print if has_deck => self.open_form(Kind::Print),
            _ => {}
        }
        if matches!(
            action,
            Action::Decide(_) | Action::Toggle | Action::DecideRest(_)
        ) {
            self.convert_pasted_deck();
        }
    }

    fn decided(&self, deck: &Reviewed) -> Decided {
        Decided {
            file: Arc::clone(&deck.file),
            decisions: self.decks.decisions_on(deck).cloned().unwrap_or_default(),
        }
    }

    fn write_decks(&mut self) {
        if self.decks.scanning {
            self.decks.write_after_scan = true;
            return self.say("Writing as soon as every deck is read…");
        }
        if self.decks.items.is_empty() {
            return self.say("There are no decks to write.");
        }
        let decks: Vec<Decided> = self
            .decks
            .items
            .iter()
            .map(|item| self.decided(&item.deck))
            .collect();
        let export = Job::Fix {
            rules: Arc::clone(&self.decks.rules),
            notes: self.jobs.notes.clone(),
            decks,
        };
        self.start(
            format!("Write {}", counted(self.decks.items.len(), "deck")),
            export,
            self.decks.decisions.clone().unwrap_or_default(),
        );
    }

    pub fn use_catalog(&mut self, name: &str) -> Outcome<()> {
        let path = self.workspace.home.catalog_file(name)?;
        let is_kept = path.starts_with(self.workspace.home.catalogs());
        let kept = self.workspace.home.catalogs();
        let left = self
            .decks
            .catalog
            .files
            .iter()
            .filter(|file| !file.starts_with(&kept));
        self.decks.earlier_catalogs.extend(left.cloned());
        self.set(
            "cards",
            vec![if is_kept {
                name.to_owned()
            } else {
                files::resolved(&path)
                    .unwrap_or(path)
                    .to_string_lossy()
                    .into_owned()
            }],
        );
        self.rescan(true);
        self.worker.watch(&self.workspace);
        Ok(())
    }

    pub fn save_deck_as(&mut self, to: Format) {
        let Some(deck) = self.decks.current().map(|deck| self.decided(deck)) else {
            return;
        };
        self.start(
            format!("Save {} as {}", deck.file.stem(), to.name()),
            Job::Convert {
                deck,
                rules: Arc::clone(&self.decks.rules),
                to,
            },
            FolderDecisions::new(),
        );
    }

    pub fn print_deck(&mut self, options: PrintOptions) {
        let Some(deck) = self.decks.current().map(|deck| self.decided(deck)) else {
            return;
        };
        self.start(
            format!("Print {}", deck.file.stem()),
            Job::Print(Print {
                source: Source::Deck(deck, Arc::clone(&self.decks.rules)),
                options,
                out: None,
            }),
            FolderDecisions::new(),
        );
    }
}
