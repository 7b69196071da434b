//! Each kind of card has a record to start from. These records are in `lists/words/starters.txt`.

use crate::spoiler::Field;
use crate::spoiler::edit::NEW_NAME;

use super::write;

/// Returns each starter with its title, in the order in which they are offered.
pub fn all() -> impl Iterator<Item = (&'static str, String)> {
    let records = include_str!("../../../lists/words/starters.txt").split("# ").skip(2);
    records.filter_map(|record| {
        let (title, fields) = record.split_once('\n')?;
        let line = |line: &str| match line.split_once(':') {
            Some((label, value)) if !line.starts_with(' ') => {
                let gap = if value.ends_with('-') { " " } else { "" };
                format!("{:<1$}{2}{gap}", format!("{label}:"), write::COLUMN, value.trim())
            }
            _ => line.to_owned(),
        };
        let mut lines: Vec<String> = fields.trim_end().lines().map(line).collect();
        if !is_of_the_preamble(fields) {
            lines.insert(0, write::line(Field::Name, NEW_NAME));
        }
        Some((title.trim_end(), lines.join("\n")))
    })
}

/// Says whether a record defines a keyword or a mana symbol.
pub fn is_of_the_preamble(record: &str) -> bool {
    [Field::Keyword, Field::ManaSymbol].iter().any(|field| record.starts_with(field.label()))
}
