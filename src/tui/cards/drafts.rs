//! Offers the unsaved text that earlier runs left behind.

use std::path::{Path, PathBuf};

use super::Cards;
use crate::text::wording::some_of;
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::Ui;
use crate::tui::keys::Context;
use crate::tui::pane::Pane;
use crate::tui::widgets::tail;
use crate::worker::Request;
use crate::workspace::Workspace;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::files;

#[derive(Default)]
pub struct Offers {
    pub left: Vec<LeftDraft>,
    /// The files of the drafts that the user has been shown.
    shown: Vec<PathBuf>,
    /// The draft that the user chose from the list, while its set is being opened.
    pub chosen: Option<PathBuf>,
    is_announced: bool,
}

impl Offers {
    fn take(&mut self, stored_at: &Path) -> Option<LeftDraft> {
        self.left
            .iter()
            .position(|left| left.stored_at == stored_at)
            .map(|at| self.left.remove(at))
    }
}

/// Whether a draft is of this folder, or has lost its own.
fn is_local(left: &LeftDraft, workspace: &Workspace) -> bool {
    left.set.starts_with(&workspace.folder) || !left.set.exists()
}

fn choice(left: &LeftDraft, workspace: &Workspace) -> Choice {
    let name = left
        .set
        .strip_prefix(&workspace.folder)
        .unwrap_or(&left.set)
        .to_string_lossy();
    let mut detail: String = if left.set.exists() {
        ""
    } else {
        "moved or gone, "
    }
    .to_owned();
    if let Ok(time) = jiff::Timestamp::try_from(left.time) {
        detail += &time
            .to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%-d %b %H:%M")
            .to_string();
    }
    Choice::new(
        tail(&name, 34),
        detail,
        CardAnswer::ChooseDraft(left.stored_at.clone()),
    )
}

impl Cards {
    pub fn draft_count(&self) -> usize {
        self.drafts.left.len()
    }

    pub fn on_drafts(&mut self, left: Vec<LeftDraft>, ui: &mut Ui<'_>) {
        let names: Vec<String> = left.iter().map(|left| files::name_of(&left.set)).collect();
        if !std::mem::replace(&mut self.drafts.is_announced, true) && !names.is_empty() {
            ui.say(format!(
                "There is unsaved text from an earlier run, of {}. On tab 2, D lists it.",
                some_of(&names, 5)
            ));
        }
        self.drafts.left = left;
    }

    /// Whether the folder has a set, or a draft of one.
    pub fn has_work(&self, workspace: &Workspace) -> bool {
        !self.sets.is_empty()
            || self
                .drafts
                .left
                .iter()
                .any(|left| is_local(left, workspace))
    }

    /// Asks only in the card list, so that keys meant for a deck, a dialog or the editor cannot answer.
    pub fn ask_about_draft(&mut self, ui: &mut Ui<'_>) {
        if self.context() != Context::CardList || self.loading.is_some() {
            return;
        }
        let offers = &self.drafts;
        let mut new = offers
            .left
            .iter()
            .filter(|left| !offers.shown.contains(&left.stored_at));
        let chosen = offers
            .left
            .iter()
            .find(|left| offers.chosen.as_ref() == Some(&left.stored_at));
        let own = self.document.as_ref().and_then(|document| {
            let file = &document.file;
            let left = chosen.or_else(|| {
                new.clone()
                    .find(|left| !document.is_unsaved() && left.is_of(&file.path, file.fingerprint))
            })?;
            Some((files::name_of(&file.path), left.stored_at.clone()))
        });
        if let Some((name, stored_at)) = own {
            self.drafts.chosen = None;
            self.drafts.shown.push(stored_at.clone());
            ui.open(
                Question::new(format!("{name} has unsaved text from an earlier run."))
                    .or(
                        'y',
                        "restore it",
                        CardAnswer::RestoreDraft(stored_at.clone()),
                    )
                    .or('d', "discard it", CardAnswer::DiscardDraft(stored_at)),
            );
        } else if self.has_looked
            && offers.shown.is_empty()
            && new.any(|left| is_local(left, ui.workspace))
        {
            self.list_drafts(ui);
        }
    }

    pub fn list_drafts(&mut self, ui: &mut Ui<'_>) {
        let offers = &mut self.drafts;
        if offers.left.is_empty() {
            ui.say("No run has left any unsaved text.");
            return;
        }
        offers
            .shown
            .extend(offers.left.iter().map(|left| left.stored_at.clone()));
        let choices: Vec<Choice> = offers
            .left
            .iter()
            .map(|left| choice(left, ui.workspace))
            .collect();
        ui.open(
            Picker::new("Drafts", "Sets with unsaved text from an earlier run.").among(choices),
        );
    }

    /// Opens a draft's set, and then asks what to do with the draft.
    pub fn choose_draft(&mut self, stored_at: PathBuf, ui: &mut Ui<'_>) {
        let Some(left) = self
            .drafts
            .left
            .iter()
            .find(|left| left.stored_at == stored_at)
        else {
            return;
        };
        let set = left.home_among(&self.sets, &ui.workspace.folder);
        if self.path() == Some(&set) {
            self.drafts.chosen = Some(stored_at);
        } else {
            self.leave_for(set, Some(stored_at), ui);
        }
    }

    pub fn restore_draft(&mut self, stored_at: &Path, ui: &mut Ui<'_>) {
        let (Some(LeftDraft { draft, .. }), Some(document)) =
            (self.drafts.take(stored_at), &mut self.document)
        else {
            return;
        };
        let first_change = document
            .file
            .text
            .bytes()
            .zip(draft.text.bytes())
            .take_while(|(old, new)| old == new)
            .count();
        // A draft of an older file must not replace the newer one unasked.
        document.changed_on_disk =
            draft.fingerprint != document.file.fingerprint && document.file.path.exists();
        document.file.fingerprint = draft.fingerprint;
        document.change(draft.text, first_change);
        self.marks.clear();
        self.relist(Some(first_change));
        self.store_draft(ui);
        ui.work(Request::SupersedeDraft(stored_at.to_owned()));
        ui.say("Restored. Ctrl-S saves it, and u takes it back.");
    }

    /// The draft passes through the document, so that undo can bring it back.
    pub fn discard_draft(&mut self, stored_at: &Path, ui: &mut Ui<'_>) {
        let (Some(left), Some(document)) = (self.drafts.take(stored_at), &mut self.document) else {
            return;
        };
        let current = document.file.text.to_string();
        document.change(left.draft.text, 0);
        document.change(current, 0);
        ui.work(Request::SupersedeDraft(stored_at.to_owned()));
        ui.say("Discarded. u brings it back.");
    }
}
