//! Splits an ability into its cost, trigger, conditions, effect and duration. It is not a full grammar, and reads only
//! the words and marks that join those parts.

use std::ops::Range;

use serde::Deserialize;

use super::clause::without_commas_of_lists;
use crate::card::keyword;
use crate::text::{pattern, span_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AbilityPart {
    Keywords,
    Cost,
    Trigger,
    Condition,
    /// An effect happens once, as a spell or an ability resolves.
    Effect,
    /// A static ability holds while its permanent is on the battlefield.
    Static,
    Duration,
}

#[derive(Clone, Debug)]
pub struct AbilityPiece {
    pub part: AbilityPart,
    pub span: Range<usize>,
    pub is_timed: bool,
}

/// Splits a paragraph into pieces, those of quoted abilities first. Unpaired quotes or brackets give no pieces.
pub fn split(paragraph: &str, is_a_spell: bool) -> Vec<AbilityPiece> {
    let mut pieces = Vec::new();
    let mut masked = paragraph.to_owned();
    for found in pattern!(r#"\([^()]{6,}\)|"[^"]*""#).find_iter(paragraph) {
        let text = found.as_str();
        let span = found.range();
        let mask = match text.strip_prefix('"').map(|rest| rest.trim_end_matches('"')) {
            Some(quoted) => {
                let moved = |piece: AbilityPiece| AbilityPiece {
                    span: span.start + 1 + piece.span.start..span.start + 1 + piece.span.end,
                    ..piece
                };
                pieces.extend(split(quoted, false).into_iter().map(moved));
                "_".repeat(text.len() - 1) + if quoted.ends_with('.') { "." } else { "_" }
            }
            None => " ".repeat(text.len()),
        };
        masked.replace_range(span, &mask);
    }
    if masked.contains('"') || masked.matches('(').count() != masked.matches(')').count() {
        return Vec::new();
    }
    let masked = without_commas_of_lists(&masked);
    let mut add = |part: AbilityPart, text: &str, is_timed: bool| {
        pieces.push(AbilityPiece { part, span: span_of(&masked, text), is_timed })
    };
    if keyword::is_whole_ability(paragraph[..masked.trim_end().len()].trim_end_matches('.')) {
        add(AbilityPart::Keywords, &masked, false);
        return pieces;
    }
    let label = pattern!(r"^(?:([•*] |[IVX, ]+ (?:--?|—) |[0-9][^|.+]{0,6}\| |\+ [^—]+— ))?(?:[^.:,]{1,40}?(?: --? | ?— ?| \| ))?").captures(&masked);
    let mut happens_once = is_a_spell || label.as_ref().is_some_and(|label| label.get(1).is_some());
    let mut rest = &masked[label.map_or(0, |label| label[0].len())..];
    if let Some((cost, effect)) =
        rest.split_once(':').filter(|(cost, _)| !cost.contains('.') && !is_a_trigger(cost))
    {
        add(AbilityPart::Cost, cost, false);
        rest = effect;
        happens_once = true;
    }
    for sentence in rest.split_inclusive('.').map(str::trim).filter(|sentence| !sentence.is_empty())
    {
        let clauses = clauses(sentence, &mut happens_once);
        let is_timed = clauses.iter().any(|(part, _)| *part == AbilityPart::Duration);
        clauses.into_iter().for_each(|(part, text)| add(part, text, is_timed));
    }
    pieces
}

fn is_a_trigger(text: &str) -> bool {
    pattern!(r"(?i-u)^(?:when|whenever|at) ").is_match(text)
}

fn clauses<'a>(mut sentence: &'a str, happens_once: &mut bool) -> Vec<(AbilityPart, &'a str)> {
    let mut clauses = Vec::new();
    *happens_once |= is_a_trigger(sentence);
    while let Some(found) = pattern!(r"(?i-u)^(?:then )?(?:(when|whenever|at)|(until|for as long as|this turn)|if|unless|as long as|during|as)\b").captures(sentence)
        && let Some((clause, rest)) = sentence.split_once(", ")
    {
        *happens_once |= found.get(1).is_some();
        let part = found.get(1).map(|_| AbilityPart::Trigger).or(found.get(2).map(|_| AbilityPart::Duration));
        clauses.push((part.unwrap_or(AbilityPart::Condition), clause));
        sentence = rest;
    }
    let main = if *happens_once { AbilityPart::Effect } else { AbilityPart::Static };
    let mut start = 0;
    let trailing = pattern!(
        r"(?i) (?:(until (?:the )?end of (?:the |your next )?\w+|this (?:turn|combat)|(?:until|for as long as) [^,.]+)|(?:if|unless|as long as) [^,.]+)"
    );
    for found in trailing.captures_iter(sentence) {
        let span = found.get_match().range();
        clauses.extend([
            (main, &sentence[start..span.start]),
            (
                found.get(1).map_or(AbilityPart::Condition, |_| AbilityPart::Duration),
                &sentence[span.clone()],
            ),
        ]);
        start = span.end;
    }
    clauses.push((main, &sentence[start..]));
    clauses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(paragraph: &str) -> String {
        let named =
            |piece: AbilityPiece| format!("{:?}[{}]", piece.part, paragraph[piece.span].trim());
        split(paragraph, false).into_iter().map(named).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_ability_splits_at_its_joints_and_not_in_a_list() {
        assert_eq!(
            parts(
                "Deep tide - Whenever an Elf, Ox, or Imp dies, if it flew, ~ gets +1/+1 until end of turn."
            ),
            "Trigger[Whenever an Elf, Ox, or Imp dies] Condition[if it flew] Effect[~ gets +1/+1] Duration[until end of turn] Effect[.]"
        );
        assert_eq!(
            parts("Flying, ward {2} (It is shy.)"),
            "Keywords[Flying, ward {2} (It is shy.)]"
        );
    }

    #[test]
    fn a_quoted_ability_is_split_by_itself_and_an_open_quote_stops_all() {
        assert_eq!(
            parts(r#"Elves have "{T}: Scry 1.""#),
            r#"Cost[{T}] Effect[Scry 1.] Static[Elves have "{T}: Scry 1."]"#
        );
        assert_eq!(parts(r#"Elves have "{T}: Scry 1."#), "");
    }
}
