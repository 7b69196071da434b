//! Work that must outlast a kill or a dropped connection: decisions on decks, and unsaved spoiler text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Home, files};
use crate::review::Decisions;
use crate::text::{Diagnostic, Outcome, Severity, limits};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    /// The folder or file that the work is on, for whoever looks inside.
    subject: String,
    work: T,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedDecisions {
    /// Of the deck's bytes: the decisions hold for no others.
    pub fingerprint: u64,
    pub decisions: Decisions,
    /// Whether the deck has been written with just these.
    pub written: bool,
}

/// By the deck's path below the folder.
pub type FolderDecisions = BTreeMap<String, SavedDecisions>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// Of the file that the text grew from.
    pub fingerprint: u64,
    pub text: String,
}

/// Saved work, if any. What cannot be read is moved aside, so that it is neither lost nor in the way.
fn load<T: DeserializeOwned>(path: &Path) -> Outcome<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let cause =
        match serde_json::from_slice::<Envelope<T>>(&files::read(path, limits::SAVED_STATE)?) {
            Ok(envelope) if envelope.version <= VERSION => return Ok(Some(envelope.work)),
            Ok(_) => "it is from a newer Cardwright".to_owned(),
            Err(error) => error.to_string(),
        };
    let aside = files::unused(path, ".unreadable");
    std::fs::rename(path, &aside).map_err(|error| Diagnostic::io("move", path, &error))?;
    Err(Diagnostic::error(format!(
        "saved work cannot be read, and is set aside: {cause}"
    ))
    .with_severity(Severity::Warning)
    .in_file(&aside))
}

fn store<T: Serialize>(path: &Path, subject: &Path, work: Option<T>) -> Outcome<()> {
    let Some(work) = work else {
        return std::fs::remove_file(path).or_else(|error| {
            if path.exists() {
                Err(Diagnostic::io("remove", path, &error))
            } else {
                Ok(())
            }
        });
    };
    let envelope = Envelope {
        version: VERSION,
        subject: subject.to_string_lossy().into_owned(),
        work,
    };
    files::replace(path, files::Care::Private, |out| {
        serde_json::to_writer(out, &envelope).map_err(Into::into)
    })
}

impl Home {
    fn decisions_file(&self, folder: &Path) -> PathBuf {
        self.saved("decisions", folder)
    }

    pub fn decisions(&self, folder: &Path) -> Outcome<FolderDecisions> {
        load(&self.decisions_file(folder)).map(Option::unwrap_or_default)
    }

    /// Stores the decisions of some decks, and keeps what another Cardwright has stored for the rest.
    pub fn store_decisions(&self, folder: &Path, changed: FolderDecisions) -> Outcome<()> {
        self.exclusively(|| {
            let mut all = match self.decisions(folder) {
                Err(_) if !self.decisions_file(folder).exists() => FolderDecisions::new(),
                read => read?,
            };
            all.extend(changed);
            all.retain(|_, saved| !saved.decisions.is_empty());
            store(
                &self.decisions_file(folder),
                folder,
                Some(all).filter(|all| !all.is_empty()),
            )
        })
    }

    pub fn draft(&self, spoiler: &Path) -> Outcome<Option<Draft>> {
        load(&self.saved("drafts", spoiler))
    }

    /// Stores a spoiler's draft, or with None removes it.
    pub fn store_draft(&self, spoiler: &Path, draft: Option<Draft>) -> Outcome<()> {
        store(&self.saved("drafts", spoiler), spoiler, draft)
    }
}
