//! This module stores the work that must outlast a killed process or a dropped connection: decisions and drafts.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;
use crate::text::{Diagnostic, Outcome, Severity, limits};

/// This is added to the name of a file that could not be read.
pub const SET_ASIDE: &str = ".unreadable";

#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    pub version: u32,
    /// The work was done on this folder or file.
    pub subject: String,
    pub work: T,
}

/// Loads saved work, if there is any. What cannot be read is moved aside, so that it is neither lost nor in the way.
pub fn load<T: DeserializeOwned>(path: &Path, newest: u32) -> Outcome<Option<Envelope<T>>> {
    if !path.exists() {
        return Ok(None);
    }
    let cause =
        match serde_json::from_slice::<Envelope<T>>(&files::read(path, limits::SAVED_STATE)?) {
            Ok(envelope) if envelope.version <= newest => return Ok(Some(envelope)),
            Ok(_) => "it is from a newer Cardwright".to_owned(),
            Err(error) => error.to_string(),
        };
    let aside = files::unused(path, SET_ASIDE);
    std::fs::rename(path, &aside).map_err(|error| Diagnostic::io("move", path, &error))?;
    Err(Diagnostic::error(format!("saved work cannot be read, and is set aside: {cause}"))
        .with_severity(Severity::Warning)
        .in_file(&aside))
}

/// Reads only the start of a file of saved work, to find the folder or file that the work is on.
pub fn subject_of(path: &Path) -> Option<std::path::PathBuf> {
    let head = files::head(path).ok()?;
    let mut rest = serde_json::Deserializer::from_str(head.split_once("\"subject\":")?.1);
    std::path::PathBuf::deserialize(&mut rest).ok()
}

pub fn store<T: Serialize>(path: &Path, version: u32, subject: &Path, work: T) -> Outcome<()> {
    let envelope = Envelope { version, subject: subject.to_string_lossy().into_owned(), work };
    files::replace(path, files::Care::Private, |out| {
        serde_json::to_writer(out, &envelope).map_err(Into::into)
    })
}

pub fn remove(path: &Path) -> Outcome<()> {
    match std::fs::remove_file(path) {
        Err(error) if path.exists() => Err(Diagnostic::io("remove", path, &error)),
        _ => Ok(()),
    }
}
