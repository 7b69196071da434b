//! This module reads the user's proofreading words and rules, from a file in the config folder and one beside the set.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, value};

use super::{Home, files};
use crate::review::set::proof::Proofreader;
use crate::text::{Diagnostic, Outcome, limits};

pub const FILE_NAME: &str = "proofreading.toml";

fn file_in(folder: &Path) -> Option<PathBuf> {
    files::child_any_case(folder, FILE_NAME)
}

/// A file that cannot be used is an error among the diagnostics, and the rest still works.
pub fn proofreader(set: &Path, home: &Home) -> (Proofreader, Vec<Diagnostic>) {
    let mut reader = Proofreader::default();
    let mut notes = Vec::new();
    for path in [home.0.as_path(), files::folder_of(set)].into_iter().filter_map(file_in) {
        let learnt = files::read_text(&path, limits::SUPPORT_FILE)
            .and_then(|text| reader.learn(&text.replace("\r\n", "\n").replace('\r', "\n")));
        notes.extend(
            learnt.unwrap_or_else(|error| vec![error]).into_iter().map(|note| note.in_file(&path)),
        );
    }
    (reader, notes)
}

/// Adds a word to the file beside a set, and keeps the comments in that file.
pub fn add_word(set: &Path, word: &str) -> Outcome<()> {
    let (path, text) = match file_in(files::folder_of(set)) {
        Some(path) => (path.clone(), files::read_text(&path, limits::SUPPORT_FILE)?),
        None => (files::folder_of(set).join(FILE_NAME), "version = 1\n".to_owned()),
    };
    Proofreader::default().learn(&text).map_err(|error| error.in_file(&path))?;
    let broken = || Diagnostic::error("a word cannot be added to it").in_file(&path);
    let mut file: DocumentMut = text.parse().map_err(|_| broken())?;
    let words = file.entry("words").or_insert(value(Array::new()));
    words.as_array_mut().ok_or_else(broken)?.push(word);
    files::write_durably(&path, file.to_string().as_bytes())
}
