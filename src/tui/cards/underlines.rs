//! This module finds what proofreading objects to in the editor's text, and places it on the editor's rows.

use std::ops::Range;

use super::editor::Editor;
use crate::jobs::proofread::Proofread;
use crate::review::set::TextFix;
use crate::review::set::proof::Findings;
use crate::review::set::proof::soundness::Violation;
use crate::spoiler::Spoiler;
use crate::text::lines::lines;
use crate::text::wording::quoted;

pub struct Underline {
    pub row: usize,
    /// These bytes of the row are underlined. Where a fix only adds text, they are the word before it.
    pub span: Range<usize>,
    /// The old text starts at this byte, and has `length` characters.
    start: usize,
    length: usize,
    new: String,
    pub advice: String,
    pub misspelt: Option<String>,
}

impl Underline {
    /// `row_of` gives the editor's row for a line of `text`.
    fn of(fix: &TextFix, text: &str, row_of: &dyn Fn(usize) -> Option<usize>) -> Option<Self> {
        let (old, new) = fix.edits.first()?;
        let line = lines(text).nth(fix.line - 1)?;
        let start = old.start.checked_sub(line.start).filter(|&start| start <= line.text.len())?;
        let word = line.text[..start].rfind(' ').map_or(0, |space| space + 1);
        let change = if new.trim().is_empty() {
            format!("removes {}", quoted(text[old.clone()].trim()))
        } else {
            format!("puts {}", quoted(new.trim()))
        };
        Some(Self {
            row: row_of(fix.line)?,
            span: if old.is_empty() { word } else { start }
                ..(start + old.len()).min(line.text.len()),
            start,
            length: text[old.clone()].chars().count(),
            new: new.clone(),
            advice: format!("{} Ctrl-O {change}.", fix.reason),
            misspelt: fix.misspelt_word(text).map(str::to_owned),
        })
    }

    pub fn distance(&self, editor: &Editor) -> (usize, usize) {
        let cursor = editor.around_cursor().0.len();
        (
            self.row.abs_diff(editor.row()),
            cursor.abs_diff(cursor.clamp(self.span.start, self.span.end)),
        )
    }

    /// Says whether the cursor is at the underline's end, as it is while the word or the sentence is being typed.
    pub fn ends_at_cursor(&self, editor: &Editor) -> bool {
        self.row == editor.row() && editor.around_cursor().0.trim_end().len() == self.span.end
    }

    pub fn make(&self, editor: &mut Editor) {
        editor.replace(self.row, self.start, self.length, &self.new);
    }
}

/// Proofreads the records of `text`, and returns underlines for the fixes in the editor, and the violations.
pub fn find(
    proofread: &Proofread,
    text: &str,
    parsed: &Spoiler,
    row_of: &dyn Fn(usize) -> Option<usize>,
) -> (Vec<Underline>, Vec<Violation>) {
    let mut all =
        Findings { fixes: proofread.reader.keywords(text, parsed), violations: Vec::new() };
    for own in (0..parsed.cards.len()).map(|at| proofread.reader.card(text, parsed, at)) {
        all.fixes.extend(own.fixes);
        all.violations.extend(own.violations);
    }
    (
        proofread
            .rejections
            .open(&all.fixes)
            .filter_map(|fix| Underline::of(fix, text, row_of))
            .collect(),
        all.violations,
    )
}
