//! What the Decks tab does with whole decks: starting, replacing, copying, comparing and handing them to an editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Decks, Reread, choices, view};
use crate::card::Numbering;
use crate::deck::Format;
use crate::jobs::Job;
use crate::jobs::convert::Convert;
use crate::jobs::decks::Decided;
use crate::review::convert::Converted;
use crate::review::{Confidence, Decisions, Verdict, play};
use crate::text::encoding::decode;
use crate::text::safe::file_stem;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{DeckAnswer, Seen};
use crate::tui::dialog::comparison::Comparison;
use crate::tui::dialog::form::Form;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Errand, Ui};
use crate::worker::scan::Reviewed;
use crate::workspace::deck_file::{self, DeckFile};
use crate::workspace::{OUTPUT_FOLDER, files};

impl Decks {
    fn has_accepted_fixes(&self, deck: &Reviewed) -> bool {
        deck.review
            .fixes
            .iter()
            .any(|fix| self.decisions_on(deck).verdict(fix) == Some(Verdict::Accepted))
    }

    pub(super) fn ask_to_replace(&self, ui: &mut Ui<'_>) {
        let names: Vec<&str> = self
            .items
            .iter()
            .map(|item| &item.deck)
            .filter(|deck| self.has_accepted_fixes(deck))
            .map(|deck| deck.key.as_str())
            .collect();
        if self.scanning {
            ui.say("Decks are still being read. Press W again in a moment.");
        } else if names.is_empty() {
            ui.say("No deck has an accepted fix or an edit to write.");
        } else {
            let question: String = format!(
                "This replaces {}: {}.\n\nThe originals are kept in a dated folder of {}, and U puts them back.",
                counted(names.len(), "deck"),
                some_of(&names, 12),
                Path::new(&files::name_of(&ui.workspace.folder))
                    .join(OUTPUT_FOLDER)
                    .display()
            );
            ui.open(Question::new(question).or('y', "write in place", DeckAnswer::WriteInPlace));
        }
    }

    pub(super) fn write_in_place(&mut self, ui: &mut Ui<'_>) {
        self.replacing = self
            .items
            .iter()
            .filter(|item| self.has_accepted_fixes(&item.deck))
            .map(|item| item.deck.key.clone())
            .collect();
        let decks: Vec<Decided> = self
            .items
            .iter()
            .map(|item| self.decided(&item.deck))
            .collect();
        let job: Job = Job::InPlace {
            decks,
            rules: Arc::clone(&self.rules),
            notes: self.notes.clone(),
        };
        ui.want(Effect::Start {
            title: "Write in place".to_owned(),
            job: Box::new(job),
            writes: self.decisions.clone(),
        });
    }

    pub(super) fn new_format(&self) -> Format {
        if self.rules.catalog.has_ids(Numbering::Manalink) {
            Format::Manalink
        } else {
            Format::Text
        }
    }

    pub(super) fn need_catalog(&self) -> Outcome<()> {
        if self.rules.catalog.is_empty() {
            return Err(Diagnostic::note(
                "Cards are picked from a catalog. Press c to choose one.",
            ));
        }
        Ok(())
    }

    /// No format has a deck without cards, so a new one starts with its first.
    pub(super) fn ask_for_first_card(&self, deck: String, ui: &mut Ui<'_>) {
        let answer = move |card: String| DeckAnswer::NewDeck {
            name: deck.clone(),
            card,
        };
        ui.open(choices::card_picker(
            "Its first card".to_owned(),
            Arc::clone(&self.rules.catalog),
            self.new_format().dialect().numbering(),
            Vec::new(),
            answer,
        ));
    }

    pub(super) fn start_deck(&mut self, name: &str, card: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        let stem: String = if name.is_empty() {
            "New deck".to_owned()
        } else {
            file_stem(name).replace('_', " ")
        };
        let path: PathBuf = files::unused(
            &ui.workspace
                .folder
                .join(format!("{stem}.{}", self.new_format().dialect().suffix)),
            "",
        );
        let deck = deck_file::parse(
            format!("1 {card}\n").as_bytes(),
            &path,
            &self.rules.catalog,
            &ui.workspace.settings,
        );
        let list: Decided = Decided {
            file: Arc::new(DeckFile {
                path: path.clone(),
                relative: PathBuf::new(),
                fingerprint: 0,
                deck,
            }),
            decisions: Decisions::default(),
        };
        let Converted { bytes, .. }: Converted = Convert::new(
            self.new_format(),
            &self.rules,
            Some(Confidence::Sure),
            ui.workspace,
        )
        .bytes(&list, &files::stem_of(&path))?;
        files::write_durably(&path, &bytes)?;
        if !ui.workspace.paths.contains(&ui.workspace.folder) {
            ui.want(Effect::Include(path.clone()));
        }
        self.awaited = Some(files::name_of(&path));
        self.rescan(Reread::Decks, ui);
        ui.say(format!(
            "Started {}. Enter opens it, a adds cards, and W writes them into it.",
            files::name_of(&path)
        ));
        Ok(())
    }

    pub(super) fn open_in_editor(&self, ui: &mut Ui<'_>) {
        let line: Option<usize> = self
            .entry_under_cursor()
            .and_then(|at| Some(self.current_deck()?.entries[at].line));
        if let Some(deck) = self.current() {
            ui.want(Effect::Errand(Errand::Edit(
                deck.file.path.clone(),
                line.unwrap_or(1),
            )));
        }
    }

    pub(super) fn ask_for_play_format(&self, ui: &mut Ui<'_>) {
        let Some(seen) = self.seen() else { return };
        let mut choices: Vec<Choice> = play::names()
            .into_iter()
            .map(|name| Choice::new(name, "", DeckAnswer::PlayFormat(seen.clone(), Some(name))))
            .collect();
        choices.push(Choice::new(
            "as the options say",
            "",
            DeckAnswer::PlayFormat(seen, None),
        ));
        ui.open(
            Picker::new(
                "Judge this deck as",
                "auto goes by what the deck is, and none is for a cube or a collection.",
            )
            .among(choices),
        );
    }

    pub(super) fn set_play_format(
        &mut self,
        seen: &Seen,
        name: Option<&str>,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        self.still_current(seen)?;
        self.change_current(
            |_, decisions| match name {
                Some(name) => decisions.choose(play::SUBJECT, name),
                None => decisions.forget(play::SUBJECT),
            },
            ui,
        );
        Ok(())
    }

    pub(super) fn ask_to_copy(ui: &mut Ui<'_>) {
        let formats = Format::writable().filter(|format| format.dialect().has_names());
        ui.open(
            Picker::new("Copy to the clipboard as", "").among(
                formats
                    .map(|format| Choice::new(format.name(), "", DeckAnswer::Copy(format)))
                    .collect(),
            ),
        );
    }

    pub(super) fn copy(&self, format: Format, ui: &mut Ui<'_>) -> Outcome<()> {
        let Some(deck) = self.current() else {
            return Ok(());
        };
        let Converted { bytes, diagnostics }: Converted =
            Convert::new(format, &self.rules, Some(Confidence::Sure), ui.workspace)
                .bytes(&self.decided(deck), &deck.file.stem())?;
        ui.want(Effect::Errand(Errand::Copy(decode(&bytes)?.0)));
        let problems: Vec<String> = diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_problem())
            .map(Diagnostic::explanation)
            .collect();
        match problems.as_slice() {
            [] => ui.say(format!(
                "Copied {} as {}, if the terminal allows it.",
                view::label(deck),
                format.name()
            )),
            _ => ui.complain(&Diagnostic::warning(format!(
                "Copied, but {}.",
                some_of(&problems, 2)
            ))),
        }
        Ok(())
    }

    pub(super) fn ask_to_compare(&self, ui: &mut Ui<'_>) {
        let Some(own) = self.current() else { return };
        let others = self
            .items
            .iter()
            .map(|item| &item.deck)
            .filter(|deck| deck.key != own.key && deck.file.deck.is_ok());
        let choices: Vec<Choice> = others
            .map(|deck| Choice::new(view::label(deck), "", DeckAnswer::Compare(deck.key.clone())))
            .collect();
        ui.open(
            Picker::new(
                format!("Compare {} with", view::label(own)),
                "The older deck.",
            )
            .among(choices),
        );
    }

    fn decided_by_key(&self, key: &str) -> Outcome<Decided> {
        let at: usize = self
            .position(key)
            .map_err(|_| Diagnostic::error(format!("{key} is gone")))?;
        Ok(self.decided(&self.items[at].deck))
    }

    pub(super) fn compare(&self, older: String, ui: &mut Ui<'_>) -> Outcome<()> {
        let Some(deck) = self.current() else {
            return Ok(());
        };
        let changes = self
            .decided_by_key(&older)?
            .changes_to(&self.decided(deck), &self.rules)?;
        ui.open(Comparison::new(
            format!("From {older} to {}", deck.key),
            older,
            changes,
        ));
        Ok(())
    }

    pub(super) fn print_since(&self, older: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        ui.open(Form::print_deck(ui.workspace).since(self.decided_by_key(older)?));
        Ok(())
    }
}
