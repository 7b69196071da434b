//! Changes parts of a text and keeps every other byte.

use std::ops::Range;

/// New text for a span. An empty span inserts.
pub type Edit = (Range<usize>, String);

/// The text with the edits made. Insertions at one place keep their order; an edit that overlaps an earlier one
/// loses the part that overlaps.
pub fn spliced(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for (span, new) in edits {
        result.push_str(&text[done..span.start.max(done)]);
        result.push_str(&new);
        done = done.max(span.end);
    }
    result + &text[done..]
}
