//! This module describes a user's mistake as a value that can be passed on and shown.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::safe::printable;

/// An outcome is a result whose error can be shown to the user as it stands.
pub type Outcome<T> = Result<T, Diagnostic>;

#[derive(
    serde::Deserialize,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    /// A note says how something was understood.
    Note,
    /// The work was done, but may not be what was meant.
    Warning,
    /// Something could not be done.
    Error,
}

impl Severity {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// A diagnostic says what is wrong, where it is, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "lossy_path")]
    pub file: Option<PathBuf>,
    /// Lines are counted from 1.
    pub line: Option<usize>,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        Self { severity, file: None, line: None, message, hint: None }
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message.into())
    }

    /// Describes a failure to `verb` (read, write, create) the file at `path`.
    pub(crate) fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        let said = error.to_string();
        let cause = said.split(" (os error").next().unwrap_or(&said).to_lowercase();
        let failure = Self::error(format!("cannot {verb} it: {cause}")).in_file(path);
        // Windows refuses to replace an open file with one of these codes: access denied, and sharing violation.
        if cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32)) {
            return failure
                .with_hint("close the program that has it open, or check its permissions");
        }
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                failure.with_hint("free some space, then try again")
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                failure.with_hint("check the permissions of the file and its folder")
            }
            _ => failure,
        }
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        let shown = if path.as_os_str() == "-" { Path::new("standard input") } else { path };
        self.file.get_or_insert_with(|| shown.to_owned());
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.severity > Severity::Note
    }

    /// Words it for a narrow place, with the file's name but without its folder or the severity.
    pub(crate) fn brief(&self) -> String {
        let name = self.file.as_deref().and_then(Path::file_name);
        let place = match (name, self.line) {
            (Some(name), Some(line)) => format!("{}:{line}: ", name.display()),
            (Some(name), None) => format!("{}: ", name.display()),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        format!("{}{}", printable(&place), self.explanation())
    }

    pub(crate) fn explanation(&self) -> String {
        let hint = self.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        printable(&format!("{}{hint}", self.message)).into_owned()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| printable(&file.to_string_lossy()).into_owned());
        match (file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        write!(out, "{}: {}", self.severity.word(), self.explanation())
    }
}

impl std::error::Error for Diagnostic {}

fn lossy_path<S: Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_for_a_full_disk_fits_every_command() {
        let full = io::ErrorKind::StorageFull.into();
        assert_eq!(
            Diagnostic::io("write", Path::new("scryfall.jsonl"), &full).hint,
            Some("free some space, then try again".into())
        );
    }
}
