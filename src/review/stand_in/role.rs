//! The jobs that a card does in a deck, from `lists/words/roles.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

static ROLES: LazyLock<Vec<(String, Regex)>> = LazyLock::new(|| {
    let roles: BTreeMap<String, String> =
        toml::from_str(include_str!("../../../lists/words/roles.toml"))
            .expect("the shipped roles read");
    roles
        .into_iter()
        .map(|(words, pattern)| {
            (
                words,
                Regex::new(&pattern.replace(r"\b", r"(?-u:\b)"))
                    .expect("the shipped roles are patterns"),
            )
        })
        .collect()
});

/// A bit for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles(u64);

impl Roles {
    /// `rules` are in lower case, with `~` for the card's name.
    pub fn of(rules: &str) -> Self {
        Self(
            (0..64)
                .zip(ROLES.iter())
                .filter(|(_, (_, pattern))| pattern.is_match(rules))
                .map(|(bit, _)| 1 << bit)
                .sum(),
        )
    }

    /// How far two cards do the same jobs, from 0 to 1.
    pub fn agreement(self, other: Self) -> f32 {
        (self.0 & other.0).count_ones() as f32 / (self.0 | other.0).count_ones().max(1) as f32
    }

    pub fn shared_with(self, other: Self) -> Vec<&'static str> {
        (0..64)
            .zip(ROLES.iter())
            .filter(|(bit, _)| (self.0 & other.0) >> bit & 1 == 1)
            .map(|(_, (words, _))| words.as_str())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Roles;

    #[test]
    fn two_wordings_of_one_job_share_a_role() {
        let [shrink, destroy, grow] = [
            "target creature gets -5/-5 until end of turn.",
            "destroy target tapped creature.",
            "target creature gets +5/+5 until end of turn.",
        ]
        .map(Roles::of);
        assert_eq!(shrink.shared_with(destroy), ["removes a creature"]);
        assert_eq!(shrink.agreement(grow), 0.0);
    }
}
