//! Gives a deck's file another name. Its decisions go with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Decks, Reread};
use crate::review::Decisions;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{DeckAnswer, Seen};
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::{Effect, Ui};
use crate::worker::Request;
use crate::workspace::decisions::{Change, SavedDecisions, key_of};
use crate::workspace::files;

/// Windows refuses these in a name.
const REFUSED: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

fn renamed(path: &Path, stem: &str) -> PathBuf {
    let mut new: PathBuf = path.with_file_name(stem);
    new.add_extension(path.extension().unwrap_or_default());
    new
}

impl Decks {
    pub(super) fn ask_for_name(&self, ui: &mut Ui<'_>) {
        if let (Some(deck), Some(seen)) = (self.current(), self.seen()) {
            let picker: Picker = Picker::new("Rename this deck", "Its file is renamed at once.");
            ui.open(
                picker
                    .starting_with(&deck.file.stem())
                    .or_typed(move |name| DeckAnswer::Rename(seen.clone(), name)),
            );
        }
    }

    pub(super) fn rename(&mut self, seen: &Seen, name: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        self.still_current(seen)?;
        let Some(deck) = self.current() else {
            return Ok(());
        };
        if name.is_empty() || name.starts_with('.') || name.contains(REFUSED) {
            return Err(Diagnostic::error(
                "a name cannot be empty, start with a dot, or hold any of / \\ : * ? \" < > |",
            ));
        }
        let (old, new): (PathBuf, PathBuf) =
            (deck.file.path.clone(), renamed(&deck.file.path, name));
        let key: String = key_of(&renamed(&deck.file.relative, name));
        let saved: SavedDecisions =
            SavedDecisions::new(&deck.file, self.decisions_on(deck).clone());
        files::rename(&old, &new)?;
        let change: Change = Change {
            before: Decisions::default(),
            after: saved.clone(),
        };
        ui.work(Request::StoreDecisions(BTreeMap::from([(
            new.clone(),
            change,
        )])));
        self.decisions.remove(&seen.key);
        self.decisions.insert(key.clone(), saved);
        // Its steps name the deck by the old key.
        self.history = Default::default();
        self.awaited = Some(key);
        ui.say(format!("It is now {}.", files::name_of(&new)));
        ui.want(Effect::Moved { from: old, to: new });
        self.rescan(Reread::Decks, ui);
        Ok(())
    }
}
