//! This module changes parts of a text and keeps every other byte.

use std::ops::Range;

/// An edit gives new text for a span. An empty span inserts the text.
pub type Edit = (Range<usize>, String);

/// Returns the text with the edits made. Insertions at one place keep their order. Where an edit overlaps an earlier
/// one, its span loses the part that overlaps.
pub fn spliced(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_cached_key(|(span, _)| (span.start, span.end));
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for (span, new) in edits {
        result.push_str(&text[done..span.start.max(done)]);
        result.push_str(&new);
        done = done.max(span.end);
    }
    result + &text[done..]
}
