//! Completes field labels and the names of art files.

use crate::spoiler::{Field, label};

pub struct Completion {
    /// How many characters before the cursor each candidate replaces.
    pub typed: usize,
    pub candidates: Vec<String>,
}

/// What may follow the text before the cursor. `record` is the card's lines, and `art` lists the pictures.
pub fn at_cursor(
    before: &str,
    after: &str,
    record: &[String],
    art: impl FnOnce() -> Vec<String>,
) -> Option<Completion> {
    let starts_with =
        |whole: &str, start: &str| whole.to_lowercase().starts_with(&start.to_lowercase());
    let (typed, candidates): (&str, Vec<String>) =
        match label::find(before).filter(|label| before[label.span.clone()].ends_with(':')) {
            _ if !after.trim().is_empty() => return None,
            Some(label) if label.field == Field::ArtFile => {
                let typed = before[label.span.end..].trim_start();
                (
                    typed,
                    art()
                        .into_iter()
                        .filter(|name| starts_with(name, typed) && name != typed)
                        .collect(),
                )
            }
            None if !before.is_empty() && !before.starts_with([' ', '\t']) => {
                let present: Vec<Field> = record
                    .iter()
                    .filter_map(|line| label::find(line))
                    .map(|label| label.field)
                    .collect();
                let fits = |field: &Field| {
                    starts_with(field.label(), before)
                        || field
                            .label()
                            .split(' ')
                            .any(|word| starts_with(word, before))
                };
                // Fields that the card lacks come first.
                let (new, old): (Vec<Field>, Vec<Field>) = Field::all()
                    .filter(fits)
                    .partition(|field| !present.contains(field));
                (
                    before,
                    new.into_iter()
                        .chain(old)
                        .map(|field| format!("{}: ", field.label()))
                        .collect(),
                )
            }
            _ => return None,
        };
    (!candidates.is_empty()).then(|| Completion {
        typed: typed.chars().count(),
        candidates,
    })
}
