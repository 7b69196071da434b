//! Offers the unsaved text that earlier runs left behind.

use std::path::{Path, PathBuf};

use crate::text::wording::some_of;
use crate::tui::app::{App, Tab};
use crate::tui::dialog::{Answer, Dialog};
use crate::tui::picker::Purpose;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::files;

#[derive(Default)]
pub struct Offers {
    pub left: Vec<LeftDraft>,
    /// The files of the drafts that the user has been shown.
    shown: Vec<PathBuf>,
    /// The draft that the user chose from the list, while its set is being opened.
    chosen: Option<PathBuf>,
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

impl App {
    pub fn on_drafts(&mut self, left: Vec<LeftDraft>) {
        let names: Vec<String> = left.iter().map(|left| files::name_of(&left.set)).collect();
        if !std::mem::replace(&mut self.cards.drafts.is_announced, true) && !names.is_empty() {
            self.say(format!(
                "There is unsaved text from an earlier run, of {}. On tab 2, D lists it.",
                some_of(&names, 5)
            ));
        }
        self.cards.drafts.left = left;
    }

    /// Whether a draft is of this folder, or has lost its own.
    pub fn is_local(&self, left: &LeftDraft) -> bool {
        left.set.starts_with(&self.workspace.folder) || !left.set.exists()
    }

    /// Asks only in the card list, so that keys meant for a deck, a dialog or the editor cannot answer.
    pub fn ask_about_draft(&mut self) {
        let cards = &self.cards;
        if self.tab != Tab::Cards
            || self.dialog.is_some()
            || self.filtering
            || cards.session.is_some()
            || cards.loading.is_some()
        {
            return;
        }
        let offers = &cards.drafts;
        let mut new = offers
            .left
            .iter()
            .filter(|left| !offers.shown.contains(&left.stored_at));
        let chosen = offers
            .left
            .iter()
            .find(|left| offers.chosen.as_ref() == Some(&left.stored_at));
        let own = cards.document.as_ref().and_then(|document| {
            let file = &document.file;
            let left = chosen.or_else(|| {
                new.clone()
                    .find(|left| !document.is_unsaved() && left.is_of(&file.path, file.fingerprint))
            })?;
            Some((files::name_of(&file.path), left.stored_at.clone()))
        });
        if let Some((name, stored_at)) = own {
            self.cards.drafts.chosen = None;
            self.cards.drafts.shown.push(stored_at.clone());
            self.dialog = Some(Dialog::ask(
                format!("{name} has unsaved text from an earlier run."),
                [
                    ('y', "restore it", Answer::RestoreDraft(stored_at.clone())),
                    ('d', "discard it", Answer::DiscardDraft(stored_at)),
                ],
            ));
        } else if !self.decks.scanning
            && offers.shown.is_empty()
            && new.any(|left| self.is_local(left))
        {
            self.list_drafts();
        }
    }

    pub fn list_drafts(&mut self) {
        let offers = &mut self.cards.drafts;
        if offers.left.is_empty() {
            return self.say("No run has left any unsaved text.");
        }
        offers
            .shown
            .extend(offers.left.iter().map(|left| left.stored_at.clone()));
        self.pick(
            "Drafts",
            "Sets with unsaved text from an earlier run.",
            Purpose::Draft,
            "",
        );
    }

    /// Opens a draft's set, and then asks what to do with the draft.
    pub fn choose_draft(&mut self, stored_at: PathBuf) {
        let Some(left) = self
            .cards
            .drafts
            .left
            .iter()
            .find(|left| left.stored_at == stored_at)
        else {
            return;
        };
        let set = left.home_among(&self.cards.sets, &self.workspace.folder);
        if self
            .cards
            .document
            .as_ref()
            .is_some_and(|document| document.file.path == set)
            || self.open_set(set)
        {
            self.cards.drafts.chosen = Some(stored_at);
        }
    }

    pub fn restore_draft(&mut self, stored_at: &Path) {
        let (Some(LeftDraft { draft, .. }), Some(document)) =
            (self.cards.drafts.take(stored_at), &mut self.cards.document)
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
        self.cards.relist(Some(first_change));
        self.store_draft();
        self.worker.saver.supersede(stored_at.to_owned());
        self.say("Restored. Ctrl-S saves it, and u takes it back.");
    }

    /// The draft passes through the document, so that undo can bring it back.
    pub fn discard_draft(&mut self, stored_at: &Path) {
        let (Some(left), Some(document)) =
            (self.cards.drafts.take(stored_at), &mut self.cards.document)
        else {
            return;
        };
        let current = document.file.text.to_string();
        document.change(left.draft.text, 0);
        document.change(current, 0);
        self.worker.saver.supersede(stored_at.to_owned());
        self.say("Discarded. u brings it back.");
    }
}
