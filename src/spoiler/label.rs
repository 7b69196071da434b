//! This module recognises the many ways in which lists label a field.

use std::ops::Range;

use super::Field;

impl Field {
    /// Returns the field that a label names. The label may be wrong by a letter or have a stray word before it.
    pub fn labelled(label: &str) -> Option<Self> {
        let key = key(label);
        let near = |known: &str| {
            known.len() >= 5
                && known.len().abs_diff(key.len()) <= 1
                && crate::text::fold::slips_between(known, &key) == 1
        };
        let after_stray_word = |known: &str| {
            known.len() >= 6
                && key.len() <= known.len() + 4
                && key.ends_with(known)
                && label.split_whitespace().all(|word| word.starts_with(char::is_uppercase))
        };
        matching(|known| known == key)
            .or_else(|| matching(|known| near(known) || after_stray_word(known)))
    }
}

fn key(label: &str) -> String {
    label
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '#')
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

fn matching(matches: impl Fn(&str) -> bool) -> Option<Field> {
    Field::all().find(|field| field.keys().any(&matches))
}

#[derive(Clone, Debug)]
pub struct Label {
    pub field: Field,
    /// The span includes the label's colon. The value is the rest of the line.
    pub span: Range<usize>,
}

/// Finds the label in a line of a set. It must start the line, be spelt correctly and have its colon.
pub fn of_set(line: &str) -> Option<Label> {
    let colon = line.bytes().take(22).position(|byte| byte == b':')?;
    let written = &line[..colon];
    if !written.starts_with(|c: char| c.is_ascii_alphabetic())
        || !written.chars().all(|c| c.is_ascii_alphabetic() || " \t/&#_".contains(c))
    {
        return None;
    }
    let key = key(written);
    Some(Label {
        // "Loyalty" names two fields. Old lists mean the size, but a set means the later one in the table.
        field: *Field::ALL.iter().rfind(|field| field.keys().any(|own| own == key))?,
        span: 0..colon + 1,
    })
}

/// Finds the label in a line of an old list.
pub fn find(line: &str) -> Option<Label> {
    const LONGEST: usize = 22;
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let start = line.len() - text.len();
    let head = &text[..text
        .chars()
        .take(LONGEST)
        .take_while(|&c| {
            c.is_ascii_alphabetic()
                || matches!(c, ' ' | '\u{A0}' | '\t' | '/' | '&' | '#' | '.' | '_')
        })
        .map(char::len_utf8)
        .sum()];
    let label = |field: Field, length: usize| Label { field, span: start..start + length };
    if let Some(field) =
        text[head.len()..].starts_with(':').then(|| Field::labelled(head)).flatten()
    {
        return Some(label(field, head.len() + 1));
    }
    // Without a colon, only what cannot be the start of a sentence is a label.
    let mut ends = head
        .match_indices([' ', '\t'])
        .map(|(at, _)| at)
        .chain((head.len() == text.len()).then_some(head.len()))
        .take(3);
    ends.find_map(|end| {
        let key = key(&head[..end]);
        let field =
            matching(|known| known == key).filter(|_| head.starts_with(char::is_uppercase))?;
        let set_apart = text[end..].starts_with('\t') || text[end..].starts_with("  ");
        let unmistakable = head[..end].contains(['/', '#'])
            || head[..end].ends_with('.') && field == Field::Artist
            || head[..end].split(' ').filter(|word| word.starts_with(char::is_uppercase)).count()
                > 1;
        (set_apart || unmistakable || matches!(key.as_str(), "artist" | "rarity"))
            .then(|| label(field, end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(line: &str) -> Option<Field> {
        find(line).map(|label| label.field)
    }

    #[test]
    fn labels_may_be_aligned_misspelt_or_without_a_colon() {
        for line in
            ["     Artist: A", "Artist\t: A", "Artrist: A", "Illus. A", "Artist\tA", "ARTISTS: A"]
        {
            assert_eq!(field(line), Some(Field::Artist), "{line}");
        }
    }

    #[test]
    fn sentences_are_no_labels() {
        assert_eq!(
            [
                "Name a card.",
                "Cost is paid: draw.",
                "Tap: Draw.",
                "text. Then",
                "of that color: draw"
            ]
            .map(field),
            [None; 5]
        );
    }
}
