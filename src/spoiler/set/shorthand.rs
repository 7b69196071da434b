//! This module finds the symbols that a designer has typed without braces, where the letters can mean nothing else.

use std::collections::BTreeMap;
use std::ops::Range;

use super::text::{CardTextReader, Voice};
use crate::card::{ManaCost, ManaSymbol, keyword};
use crate::text::{pattern, span_of};

fn is_shorthand(text: &str, own: &BTreeMap<String, String>) -> bool {
    let is_a_symbol = |byte: u8| {
        b"0123456789WUBRGCXYZSTQP/() ".contains(&byte)
            || own.contains_key(&char::from(byte).to_string())
    };
    !text.is_empty() && text.bytes().all(is_a_symbol)
}

/// Finds the shorthand in an ability's cost: the items that the cost starts with, and a tap or an untap anywhere.
fn before_colons(paragraph: &str, own: &BTreeMap<String, String>) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let costs = pattern!(r#"(?:^|["“•]|— |- |\. |\()((?:[^.:"“•—()-]|\([^()]{1,5}\))+):"#)
        .captures_iter(paragraph);
    for cost in costs.filter_map(|found| found.get(1)) {
        let mut is_leading = true;
        for item in cost.as_str().split(',').map(str::trim) {
            if is_shorthand(item, own) && (is_leading || matches!(item, "T" | "Q")) {
                spans.push(span_of(paragraph, item));
            } else {
                is_leading &= item.starts_with('{');
            }
        }
    }
    spans
}

/// Says whether the words around a number or an X make it mana. In "pay 2 life" they do not.
fn is_an_amount_of_mana(before: &str, after: &str) -> bool {
    let is_paid = pattern!(r"(?i-u)\b(?:pay(?:s|ing)?|paid)(?: an additional)? $|^equip [a-z ]+ $|^ward ?-+ ?$|\bcost is (?:reduced|increased) by $")
        .is_match(before);
    let ends_there = pattern!(r#"^(?:$|[.;:)"”]|, [^0-9]| \(| (?:to|for|rather|and|when|as|during|instead|before|in|more|less)(?-u:\b))"#).is_match(after);
    let has_a_choice =
        after.starts_with(" or ") && !pattern!(r"^ or (?:more|less|[0-9])").is_match(after);
    let is_a_change_of_cost = pattern!(r"(?i-u)\bcosts?(?: an additional| up to)? $")
        .is_match(before)
        && pattern!(r"^ (?:less|more|to (?:cast|activate))(?-u:\b)").is_match(after);
    let is_the_cost_of_a_mode = before == "+ " && pattern!(r"^ (?:--?|—) ").is_match(after);
    (is_paid && (ends_there || has_a_choice)) || is_the_cost_of_a_mode || is_a_change_of_cost
}

/// Says whether a word with a letter for a colour or for energy stands for symbols. `1G` and `GG` always do, while `B`
/// and `BUG` depend on the words around them.
fn is_colored_mana(word: &str, before: &str, after: &str) -> bool {
    let is_repeated = word.len() > 1 && word.bytes().all(|letter| letter == word.as_bytes()[0]);
    is_repeated
        || pattern!(r"^[0-9X(]|/").is_match(word)
        || pattern!(r"(?i-u)\b(?:pay(?:s|ing)?|paid|add(?:s|ing)?|spends?(?: only)?|unspent|costs?|additional|gets?) $")
            .is_match(before)
        || pattern!(r"^ (?:was|wasn't) spent").is_match(after)
}

/// Finds mana within sentences, as in `you may pay 1G` and `Add W or U`.
fn in_sentences(paragraph: &str) -> Vec<Range<usize>> {
    let words =
        pattern!(r#"(?:^|[ "“—])((?:[2WUBRGC]/[WUBRGP]|\([2WUBRGC]/?[WUBRGP]\)|[0-9XWUBRGCE])+)"#);
    let mut spans: Vec<Range<usize>> = Vec::new();
    for word in words.captures_iter(paragraph).filter_map(|found| found.get(1)) {
        let before = &paragraph
            [paragraph.floor_char_boundary(word.start().saturating_sub(40))..word.start()];
        let after = &paragraph[word.end()..];
        if !pattern!(r#"^(?:$|[ ;:)"”]|[.,](?:$|[^0-9A-Za-z]))"#).is_match(after) {
            continue;
        }
        let is_joined = |last: &Range<usize>| {
            pattern!(r"^(?:,|,? (?:or|and|and/or)) $").is_match(&paragraph[last.end..word.start()])
        };
        let is_mana = if word.as_str().contains(['W', 'U', 'B', 'R', 'G', 'C', 'E']) {
            is_colored_mana(word.as_str(), before, after) || spans.last().is_some_and(is_joined)
        } else {
            is_an_amount_of_mana(before, after)
        };
        spans.extend(is_mana.then(|| word.range()));
    }
    spans
}

impl CardTextReader<'_> {
    /// Finds the shorthand in a paragraph, and returns each span with the symbols that it stands for.
    pub fn shorthand(&self, paragraph: &str) -> Vec<(Range<usize>, Vec<ManaSymbol>)> {
        if self.voice == Voice::Prose {
            return Vec::new();
        }
        // What stands in a leveller's band is read like a paragraph of its own.
        if let Some(band) = pattern!(r"(?i)^\[level [^\]]*\] *(.*?)(?: \| [^|]*)?$")
            .captures(paragraph)
            .and_then(|found| found.get(1))
        {
            let moved = |(span, symbols): (Range<usize>, _)| {
                (band.start() + span.start..band.start() + span.end, symbols)
            };
            return self.shorthand(band.as_str()).into_iter().map(moved).collect();
        }
        let mut spans = Vec::new();
        if paragraph.contains(':') {
            spans = before_colons(paragraph, &self.preamble.symbols);
            spans.retain(|span| {
                self.voice != Voice::Planeswalker
                    || !pattern!(r"^(?:[0-9]+|X):").is_match(&paragraph[span.start..])
            });
        }
        for finder in
            [keyword::shorthand_after_costed()].into_iter().chain(self.preamble.own_costs())
        {
            spans.extend(
                finder.captures_iter(paragraph).filter_map(|found| Some(found.get(1)?.range())),
            );
        }
        let is_in_the_name = |span: &Range<usize>| {
            paragraph
                .match_indices(self.name)
                .any(|(at, name)| (at..at + name.len()).contains(&span.start))
        };
        spans.extend(in_sentences(paragraph).into_iter().filter(|span| !is_in_the_name(span)));
        spans.sort_by_cached_key(|span| span.start);
        spans.dedup_by(|later, earlier| later.start < earlier.end);
        let is_own = |code: &str| self.preamble.symbols.contains_key(code);
        let symbols = |span: Range<usize>| {
            Some((span.clone(), ManaCost::parse_with(&paragraph[span], is_own)?.0))
        };
        spans.into_iter().filter_map(symbols).collect()
    }
}
