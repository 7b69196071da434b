//! `Simplify.txt` holds rules that rewrite a list before it is read.

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use super::Field;
use super::label::Label;
use crate::text::Diagnostic;
use crate::text::limits::FIELD_CHARACTERS;
use crate::text::lines::lines;

#[derive(Clone, Debug, Default)]
pub struct Simplify {
    rules: Vec<SimplifyRule>,
    /// This finds the rules whose text is in a value in one pass, however many rules there are.
    finder: Option<AhoCorasick>,
    /// This maps each label that a rule renames to the index of the first such rule.
    labels: FxHashMap<String, usize>,
}

impl PartialEq for Simplify {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

fn bare_label(text: &str) -> &str {
    text.trim().trim_end_matches(':')
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SimplifyRule {
    field: Option<Field>,
    from: String,
    to: String,
    whole_value: bool,
}

impl Simplify {
    pub fn parse(text: &str) -> (Self, Vec<Diagnostic>) {
        let mut rules = Vec::new();
        let mut diagnostics = Vec::new();
        let mut field = None;
        for line in lines(text).filter(|line| !line.is_blank() && !line.trimmed().starts_with('#'))
        {
            let arrow = ["=>", "->"]
                .into_iter()
                .filter_map(|arrow| Some((line.text.find(arrow)?, arrow)))
                .min();
            let scope = line.trimmed().strip_suffix(':').and_then(Field::labelled);
            match (arrow, scope) {
                (Some((at, arrow)), _) if at > 0 => {
                    let from = &line.text[..at];
                    let to = &line.text[at + 2..];
                    // Spaces count in `a ->b`, and are only padding in `a -> b`.
                    let padded = arrow == "=>"
                        || (from.ends_with(' ') && to.starts_with(' ') && !from.trim().is_empty());
                    let side = |text: &str| if padded { text.trim() } else { text }.to_owned();
                    rules.push(SimplifyRule {
                        field,
                        from: side(from),
                        to: side(to),
                        whole_value: arrow == "=>",
                    });
                }
                (None, Some(_)) => field = scope,
                _ => diagnostics.push(
                    Diagnostic::warning("this is neither a rule nor a field")
                        .with_hint("write A->B, A=>B or a label such as Rarity:")
                        .at_line(line.number),
                ),
            }
        }
        let general = rules.iter().enumerate().rev().filter(|(_, rule)| rule.field.is_none());
        let labels: FxHashMap<String, usize> =
            general.map(|(at, rule)| (bare_label(&rule.from).to_owned(), at)).collect();
        let finder = AhoCorasick::new(rules.iter().map(|rule| &rule.from))
            .ok()
            .filter(|_| !rules.is_empty());
        (Self { rules, finder, labels }, diagnostics)
    }

    pub fn apply(&self, field: Field, mut value: String) -> String {
        let Some(finder) = &self.finder else {
            return value;
        };
        let mut next = 0;
        while let Some(at) = finder
            .find_overlapping_iter(&value)
            .map(|found| found.pattern().as_usize())
            .filter(|&at| at >= next && self.rules[at].field.is_none_or(|only| only == field))
            .min()
        {
            let rule = &self.rules[at];
            next = at + 1;
            if rule.whole_value && value.trim() == rule.from {
                value.clone_from(&rule.to);
            } else if !rule.whole_value
                && value.len() + value.matches(&rule.from).count() * rule.to.len()
                    <= 8 * FIELD_CHARACTERS
            {
                value = value.replace(&rule.from, &rule.to);
            }
        }
        value
    }

    /// Returns the label of a line, if a rule turns the list's own label into a known one.
    pub fn label(&self, line: &str) -> Option<Label> {
        self.finder.as_ref()?;
        let written = line.split_inclusive(':').next().filter(|head| head.ends_with(':'))?;
        let rule = &self.rules[*self.labels.get(bare_label(written))?];
        Some(Label { field: Field::labelled(&rule.to)?, span: 0..written.len() })
    }
}
