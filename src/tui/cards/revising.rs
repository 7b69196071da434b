//! Starts and ends the reviews of a set: find and replace, renaming, and comparing.

use std::path::PathBuf;

use super::reviewing::{Purpose, Reviewing};
use super::{Cards, Row};
use crate::review::text::TextFix;
use crate::review::text::changes::{self, Change};
use crate::review::text::replace::{PRINTED, Replacement};
use crate::spoiler::{Field, Spoiler};
use crate::text::splice::{Edit, spliced};
use crate::text::wording::{counted, quoted};
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::Ui;
use crate::tui::keys::Action;
use crate::workspace::files;
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;

pub fn ask_what_to_find(ui: &mut Ui<'_>) {
    ui.open(
        Picker::new(
            "Find and replace",
            "What to find: text in any letter case, or a /regular expression/.",
        )
        .or_typed(CardAnswer::Find),
    );
}

pub fn ask_for_new_text(sought: String, ui: &mut Ui<'_>) -> Outcome<()> {
    Replacement::new(&sought, "", &[])?;
    let title: String = format!("Replace {}", quoted(&sought));
    let advice: &str = if sought.starts_with('/') {
        "With what? $1 is the first group."
    } else {
        "With what?"
    };
    ui.open(
        Picker::new(title, advice)
            .or_typed(move |new| CardAnswer::ReplaceWith(sought.clone(), new)),
    );
    Ok(())
}

pub fn ask_for_fields(sought: &str, new: &str, ui: &mut Ui<'_>) -> Outcome<()> {
    let mut scopes: Vec<(&str, Vec<Field>)> = vec![
        ("All that is printed, and the keywords", PRINTED.to_vec()),
        ("Rules and reminders", vec![Field::Rules, Field::Reminder]),
        (
            "Everything, notes too",
            [&Field::OF_A_FACE[..], &Field::OF_A_KEYWORD].concat(),
        ),
    ];
    scopes.extend(Field::OF_A_FACE.map(|field| (field.label(), vec![field])));
    let choice = |(label, fields): (&str, Vec<Field>)| -> Outcome<Choice> {
        Ok(Choice::new(
            label,
            "",
            CardAnswer::Replace(Replacement::new(sought, new, &fields)?),
        ))
    };
    ui.open(
        Picker::new("In which fields?", "").among(
            scopes
                .into_iter()
                .map(choice)
                .collect::<Outcome<Vec<Choice>>>()?,
        ),
    );
    Ok(())
}

impl Cards {
    pub(super) fn review_replacing(
        &mut self,
        replacement: &Replacement,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        self.close_editor();
        let Some(file) = self.file() else {
            return Ok(());
        };
        let proposals: Vec<TextFix> = replacement.proposals(&file.text, &file.spoiler)?;
        if proposals.is_empty() {
            ui.say("Nothing is found there.");
        } else {
            self.reviewing = Some(Reviewing::new(
                "Replace".to_owned(),
                proposals,
                Purpose::Deciding,
                &file,
            ));
        }
        Ok(())
    }

    /// The names of the selected card's faces, or of the selected keyword.
    pub(super) fn names(&self) -> Vec<String> {
        match self.listed() {
            Some(listed) => listed
                .card
                .faces
                .iter()
                .map(|face| face.name.clone())
                .collect(),
            None => self
                .mechanic()
                .map(|mechanic| mechanic.name().to_owned())
                .into_iter()
                .collect(),
        }
    }

    /// `old` are the names that the selected record had.
    pub(super) fn offer_renaming(&self, old: &[String], ui: &mut Ui<'_>) {
        let (Some(file), new): (Option<SpoilerFile>, Vec<String>) = (self.file(), self.names())
        else {
            return;
        };
        let is_gone = |name: &str| -> bool {
            !file
                .spoiler
                .each_card()
                .flat_map(|card| &card.faces)
                .any(|face| face.name == name)
        };
        for (old, new) in old.iter().zip(&new).filter(|(old, _)| !new.contains(old)) {
            let replacement: Outcome<Replacement> = match self.row() {
                Some(Row::Other(_)) => Replacement::of_keyword(old, new),
                _ if is_gone(old) => Replacement::of_card(old, new),
                _ => continue,
            };
            if let Ok(replacement) = replacement
                && let Ok(uses @ 1..) = replacement
                    .proposals(&file.text, &file.spoiler)
                    .map(|found| found.len())
            {
                let question: String = format!(
                    "{old} is now {new}. The set's text has the old name in {}.",
                    counted(uses, "place")
                );
                ui.open(Question::new(question).or(
                    'y',
                    "review renaming it there",
                    CardAnswer::Replace(replacement),
                ));
                return;
            }
        }
    }

    pub(super) fn ask_what_to_compare(&self, ui: &mut Ui<'_>) {
        let mut choices: Vec<Choice> =
            vec![Choice::new("The last save", "", CardAnswer::Compare(None))];
        for path in self
            .sets
            .iter()
            .filter(|path| Some(path.as_path()) != self.path())
        {
            choices.push(Choice::new(
                path.strip_prefix(&ui.workspace.folder)
                    .unwrap_or(path)
                    .to_string_lossy(),
                "",
                CardAnswer::Compare(Some(path.clone())),
            ));
        }
        let folder: PathBuf = ui.workspace.folder.clone();
        let picker: Picker = Picker::new(
            "What has changed since",
            "Choose an older version, or type a file's path.",
        )
        .among(choices);
        ui.open(picker.or_typed(move |path| CardAnswer::Compare(Some(folder.join(path)))));
    }

    /// None is the text as it was last saved.
    pub(super) fn compare(&mut self, older: Option<PathBuf>, ui: &mut Ui<'_>) -> Outcome<()> {
        let Some(document) = &self.document else {
            return Ok(());
        };
        let file: &SpoilerFile = &document.file;
        let (since, changes): (String, Vec<Change>) = match older {
            Some(path) => (
                files::name_of(&path),
                changes::between(&SpoilerFile::read_with_cards(&path)?.spoiler, &file.spoiler),
            ),
            None => (
                "the last save".to_owned(),
                changes::between(
                    &Spoiler::parse(&document.saved, &file.simplify),
                    &file.spoiler,
                ),
            ),
        };
        if changes.is_empty() {
            ui.say(format!("No card has changed since {since}."));
        } else {
            let shown: Vec<TextFix> = changes.iter().flat_map(Change::as_proposals).collect();
            self.reviewing = Some(Reviewing::new(
                format!("Since {since}"),
                shown,
                Purpose::Comparing(changes::to_reprint(&changes)),
                file,
            ));
        }
        Ok(())
    }

    /// Makes the accepted changes, as one step that can be undone, and selects the card that the cursor was on.
    pub(super) fn finish_review(&mut self, ui: &mut Ui<'_>) {
        let (Some(reviewing), Some(file)) = (self.reviewing.take(), self.file()) else {
            return;
        };
        let edits: Vec<Edit> = reviewing.edits();
        if !edits.is_empty() {
            ui.say(format!(
                "Made {}. Ctrl-S saves; u undoes.",
                counted(edits.len(), "change")
            ));
            let pictures = Folders::new(&file.path, ui.workspace.settings.art.as_deref());
            self.change_text_staying(file.keeping_art(spliced(&file.text, edits), &pictures), ui);
            if matches!(reviewing.proposals.purpose, Purpose::Proofreading) {
                self.proofing.follow_up(&reviewing.proposals.all);
            }
        }
        let card: Option<usize> = reviewing.place();
        self.list.at = self
            .rows
            .iter()
            .position(|row| card.is_some() && row.card() == card)
            .unwrap_or(self.list.at);
    }

    /// A review holds places in a text, so it ends when that is replaced.
    pub(super) fn drop_review(&mut self, ui: &mut Ui<'_>) {
        if self.reviewing.take().is_some() {
            ui.complain(&Diagnostic::warning(
                "The file has changed on disk, so the diff is closed.",
            ));
        }
    }

    pub(super) fn act_in_review(&mut self, action: Action, ui: &mut Ui<'_>) {
        let Some(reviewing) = &mut self.reviewing else {
            return;
        };
        match (action, &reviewing.proposals.purpose) {
            (Action::Back | Action::Write, _) => self.finish_review(ui),
            (Action::Save | Action::Turn, _) => self.act(action, ui),
            (Action::Open, _) => {
                let has_card: bool = reviewing.card.is_some();
                self.finish_review(ui);
                if has_card {
                    self.open_editor(Some(0), ui);
                }
            }
            (Action::Print, Purpose::Comparing(cards)) if cards.is_empty() => {
                ui.say("No card needs printing again.")
            }
            (Action::Print, Purpose::Comparing(cards)) => {
                self.marks = cards.iter().copied().collect();
                self.reviewing = None;
                self.act(Action::Print, ui);
            }
            (Action::AddWord, _) => {
                let word: Option<String> = reviewing.misspelt_word();
                if let Err(error) = self.add_word(word, ui) {
                    ui.complain(&error);
                }
            }
            _ => {
                if reviewing.act(action) {
                    ui.say("All are decided. Enter makes the accepted changes.");
                }
                self.remember_rejections(ui);
            }
        }
    }
}
