//! This module finds where one clause of rules text ends and the next starts.

use crate::text::pattern;

/// Finds the last mark or word in a text at which another clause starts. The commas of a list start no clause.
pub fn last_joint(text: &str) -> Option<usize> {
    let masked = without_commas_of_lists(text);
    let joints = pattern!(concat!(
        r"(?i-u)[.,:;]| (?:then|if|unless|instead|but|when|whenever)\b",
        r"| (?:and|or)(?: +[\w~']+){0,3}? +",
        r"(?:(?:add|choose|create|deal|destroy|discard|draw|exile|gain|get|look|lose|mill|pay|put|remove|return|reveal",
        r"|sacrifice|scry|shuffle|tap|untap)s?|search(?:es)?|has|have|is|are|may|can't)\b"
    ));
    joints.find_iter(&masked).last().map(|joint| joint.start())
}

/// Replaces each comma of a list with a space.
pub fn without_commas_of_lists(text: &str) -> std::borrow::Cow<'_, str> {
    let lists = pattern!(
        r"(?i-u)(?:, [\w/+{}~'-]+(?: [\w/+'-]+){0,2})*, (?:and/or|and|or) |\bnon[\w-]+, non"
    );
    lists.replace_all(text, |list: &regex::Captures<'_>| list[0].replace(',', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_one_clause() {
        for text in [
            "target artifact, creature, or land",
            "each creature with power 1, 2, or 3",
            "target nonartifact, nonblack creature",
            "all artifacts and all creatures you control",
        ] {
            assert_eq!(last_joint(text), None, "{text}");
        }
    }

    #[test]
    fn a_further_action_or_a_condition_is_another_clause() {
        for text in [
            "all counters from it and remove all tokens",
            "a card on top, then put two tokens",
            "a counter on it and its controller puts a token",
            "it, draw a card, and put a token",
            "that card unless you pay {1}",
        ] {
            assert!(last_joint(text).is_some(), "{text}");
        }
    }
}
