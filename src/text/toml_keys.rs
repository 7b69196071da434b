//! This module finds the line that a TOML error is about.

use toml::de::{DeTable, DeValue, Error};

use super::Diagnostic;
use super::lines::LineCounter;

/// Returns the error with its line in `text`. An error that is found after parsing has no span, but names its key.
pub fn locate(error: &Error, text: &str) -> Diagnostic {
    let cause = error.message().trim();
    if let Some(span) = error.span() {
        return Diagnostic::error(cause).at_line(LineCounter::new(text).line_at(span.start));
    }
    let path = path_of(error);
    at_key(text, &path.iter().map(String::as_str).collect::<Vec<&str>>(), cause)
}

/// Returns the key that an error is about, after the tables that it is in.
pub fn path_of(error: &Error) -> Vec<String> {
    let mut path = Vec::new();
    if let Some((_, key)) = error.to_string().trim_end().rsplit_once("\nin `") {
        path.extend(key.trim_end_matches('`').split('.').map(str::to_owned));
    }
    if let Some(rest) = error.message().strip_prefix("unknown field `") {
        path.extend(rest.split('`').next().map(str::to_owned));
    }
    path
}

pub fn at_key(text: &str, path: &[&str], cause: &str) -> Diagnostic {
    if path.is_empty() {
        return Diagnostic::error(cause);
    }
    let error = Diagnostic::error(format!("{}: {cause}", path.join(".")));
    match line_of_key(text, path) {
        Some(line) => error.at_line(line),
        None => error,
    }
}

/// Returns the line of a key. If the text lacks the key, the innermost of its tables that the text has is used.
pub fn line_of_key(text: &str, path: &[&str]) -> Option<usize> {
    let document = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    offset(&document, path).map(|at| LineCounter::new(text).line_at(at))
}

fn offset(value: &DeValue<'_>, path: &[&str]) -> Option<usize> {
    match value {
        DeValue::Array(items) => items.iter().find_map(|item| offset(item.get_ref(), path)),
        DeValue::Table(table) => {
            let (first, rest) = path.split_first()?;
            // Settings may spell keys in any case, and with dashes.
            let is_it = |key: &str| key.replace('-', "_").eq_ignore_ascii_case(first);
            let (key, inner) = table.iter().find(|(key, _)| is_it(key.get_ref()))?;
            offset(inner.get_ref(), rest).or(Some(key.span().start))
        }
        _ => None,
    }
}
