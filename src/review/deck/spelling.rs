//! This module reads `Spelling.txt`, which lists known misspellings and the names that they stand for.

use rustc_hash::FxHashMap;

use crate::text::lines::lines;
use crate::text::table::cells;
use crate::text::{Diagnostic, fold};

#[derive(Clone, Debug, Default)]
pub struct Spelling(FxHashMap<String, String>);

/// Says whether `written` can be a misspelling of the card `name`, and so is safe to take for it everywhere.
pub fn is_misspelling(written: &str, name: &str, rules: &super::Rules) -> bool {
    use super::resemblance::{resembles, same_words, slips};
    let is_near = resembles(written, name)
        || same_words(written, name)
        || slips(written, name) * 4 <= fold(name).len().min(8);
    is_near && !rules.shelf.knows(written)
}

impl Spelling {
    /// Adds the `wrong;right` lines of a text. A later line replaces an earlier one.
    pub fn read(&mut self, text: &str) -> Vec<Diagnostic> {
        let rows = || {
            lines(text).filter(|line| !line.is_blank() && !line.trimmed().starts_with([';', '#']))
        };
        let separator = [b';', b'\t', b'|', b','].into_iter().find(|separator| {
            rows().filter(|line| line.text.as_bytes().contains(separator)).count() * 2
                >= rows().count()
        });
        let mut diagnostics = Vec::new();
        let mut begun = false;
        for line in rows() {
            match cells(line.trimmed(), separator.unwrap_or(b';')).as_slice() {
                [wrong, right] => {
                    self.0.insert(fold(wrong), right.clone());
                    begun = true;
                }
                // A title may stand above the first pair.
                [] => {}
                [_] if !begun => {}
                _ => diagnostics.push(
                    Diagnostic::warning("this is not a pair of names")
                        .with_hint("write wrong;right")
                        .at_line(line.number),
                ),
            }
        }
        diagnostics
    }

    pub fn correction(&self, written: &str) -> Option<&str> {
        if self.0.is_empty() { None } else { self.0.get(&fold(written)).map(String::as_str) }
    }
}
