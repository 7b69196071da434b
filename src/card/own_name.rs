//! This module finds where a card's text names the card itself. All code that reads rules gets `~` there from it.

use super::{Face, keyword};
use crate::text::pattern;

/// Returns what a legend's rules may call it, such as `Velna` for `Velna, Reed Queen` or `Velna the Wise`.
pub fn short_names(name: &str) -> impl Iterator<Item = &str> {
    let starts = [", ", " the ", " of "].map(|joint| name.split_once(joint));
    starts.into_iter().flatten().map(|(start, _)| start).filter(|start| start.len() > 2)
}

/// Returns a legend's name up to its comma or its title, if it has either.
pub fn short_name(name: &str) -> Option<&str> {
    let is_whole = |start: &&str| {
        start.rsplit(' ').next().is_some_and(|last| !last.starts_with(char::is_lowercase))
    };
    name.split_once(", ")
        .map(|(start, _)| start)
        .or_else(|| short_names(name).filter(is_whole).min_by_key(|start| start.len()))
}

/// Says whether the letters of a name at some place in a text really mean the card. They do not in `Flying` on a card
/// named Fly, in `Exile target creature` on one named Exile, or in the keyword on one named Lifelink.
fn is_the_name(text: &str, at: usize, name: &str) -> bool {
    let before = &text[..at];
    let after = &text[at + name.len()..];
    if before.ends_with(char::is_alphanumeric)
        || (name.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
    {
        return false;
    }
    let starts_a_line = before.is_empty() || before.ends_with('\n');
    let is_a_verb = !name.contains(' ')
        && (starts_a_line || before.ends_with(". ") || before.ends_with(": "))
        && ["target", "a", "all", "up to", "each", "the", "that"].iter().any(|word| {
            after
                .strip_prefix(' ')
                .and_then(|rest| rest.strip_prefix(word))
                .is_some_and(|rest| rest.starts_with(' '))
        });
    let line = text[at..].lines().next().unwrap_or("");
    let is_a_keyword = starts_a_line
        && keyword::is_an_ability(name)
        && keyword::is_whole_ability(&keyword::without_reminders(line));
    !is_a_verb && !is_a_keyword
}

fn with_mark_for(name: &str, text: String) -> String {
    if name.is_empty() || !text.contains(name) {
        return text;
    }
    let places = text.match_indices(name).filter(|&(at, _)| is_the_name(&text, at, name));
    crate::text::splice::spliced(
        &text,
        places.map(|(at, _)| (at..at + name.len(), "~".to_owned())).collect(),
    )
}

impl Face {
    /// Puts `~` in a text for this face's name and for a legend's short name.
    pub fn without_own_name(&self, text: &str) -> String {
        let short = short_names(&self.name).filter(|_| self.is_legendary());
        let names = [self.name.as_str()].into_iter().chain(short);
        names.fold(text.to_owned(), |text, name| with_mark_for(name, text))
    }

    /// Returns its rules without italics and reminders, and with `~` for its name.
    pub fn bare_rules(&self) -> String {
        self.without_own_name(&keyword::without_reminders(&self.rules.plain()))
    }

    /// Returns [`Self::bare_rules`] with `~` for "this creature" and the like too.
    pub fn nameless_rules(&self) -> String {
        let itself = pattern!(
            r"(?-u:\b)[Tt]his (?:creature|artifact|enchantment|land|permanent|planeswalker|battle|spell|card|token|Aura|Equipment|Vehicle|Spacecraft|Saga|Class|Case|Room|Siege)(?-u:\b)"
        );
        itself.replace_all(&self.bare_rules(), "~").into_owned()
    }
}

#[cfg(test)]
mod tests {
    use crate::card::Card;

    #[test]
    fn only_the_name_itself_is_the_name() {
        for (row, bare) in [
            ("Fly||Creature|Flying\nFly can't block.", "Flying\n~ can't block."),
            (
                "Exile||Instant|Exile target Ox. Exile deals 1 damage.",
                "Exile target Ox. ~ deals 1 damage.",
            ),
            ("Haste||Creature|Haste (It hurries.)\nHaste can't block.", "Haste\n~ can't block."),
            ("Ola, Reed Queen||Legendary Creature|Ola's Olafs untap.", "~'s Olafs untap."),
        ] {
            assert_eq!(Card::invented(row).front().bare_rules(), bare);
        }
    }
}
