//! This module finds what differs between two texts.
//!
//! All comparisons use one function for one type, since each further copy of the algorithm adds seconds to a build.

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp, DiffTag};

/// Returns the steps that turn one list of parts into another.
pub fn steps(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
    steps.into_inner().into_inner().into_ops()
}

/// Merges both texts into runs of what was kept, removed and added.
pub fn runs(old: &[&str], new: &[&str]) -> Vec<(ChangeTag, String)> {
    let mut runs = Vec::new();
    for step in steps(old, new) {
        let went = old[step.old_range()].concat();
        let came = new[step.new_range()].concat();
        if step.tag() == DiffTag::Equal {
            runs.push((ChangeTag::Equal, went));
        } else {
            runs.extend([(ChangeTag::Delete, went), (ChangeTag::Insert, came)]);
        }
    }
    runs.retain(|(_, run)| !run.is_empty());
    runs
}

/// Splits a text into its words and the spaces between them.
pub fn words(text: &str) -> Vec<&str> {
    let parts = super::pattern!(r"\s+|\S+").find_iter(text);
    parts.map(|part| part.as_str()).collect()
}

pub fn characters(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_word_is_a_run_that_went_and_one_that_came() {
        let expected = [
            (ChangeTag::Equal, "Draw "),
            (ChangeTag::Delete, "2"),
            (ChangeTag::Insert, "two"),
            (ChangeTag::Equal, " cards."),
        ];
        assert_eq!(
            runs(&words("Draw 2 cards."), &words("Draw two cards.")),
            expected.map(|(tag, run)| (tag, run.to_owned()))
        );
    }
}
