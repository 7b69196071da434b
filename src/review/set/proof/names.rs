//! This module finds the names in rules text. Their words have no meaning in the rules, so they are never reworded.

use std::ops::Range;

use super::flow::Flow;
use super::survey::Survey;
use crate::card::keyword;
use crate::text::{pattern, span_of};

/// Finds the names in a flow, other than the card's own full name, which is `own`.
pub fn spans(flow: &Flow<'_>, own: &str, survey: &Survey) -> Vec<Range<usize>> {
    let text = flow.text.as_str();
    let short_names = crate::card::short_names(own).flat_map(|short| text.matches(short));
    // What stands before a dash names an ability or a mode.
    let titles = pattern!(r"(?m)^(?:• )?([A-Z][^.:\n—]*?) —").captures_iter(text);
    let titles = titles
        .filter_map(|found| Some(found.get(1)?.as_str()))
        .filter(|title| title.split(' ').skip(1).any(has_capital));
    let capitalised = pattern!(
        r"\p{Lu}[\w'-]*(?:,? (?:(?:of|the|to|and|from|in|into|a|an|for|or) )*\p{Lu}[\w'-]*)*"
    );
    let others = capitalised.find_iter(text).filter_map(|found| {
        let before = &text[..found.start()];
        let run = found.as_str();
        let is_introduced = before.ends_with("named ") || before.ends_with("artner with ");
        let is_keywords =
            run.split([',', ';']).flat_map(|part| part.split(" and ")).all(is_a_keyword);
        // A sentence's first word has its capital anyway.
        let telling = match flow.starts_a_sentence(found.start()) {
            true => run.trim_start_matches(|c| c != ' ').trim_start(),
            false => run,
        };
        match run {
            _ if is_introduced => Some(run),
            _ if is_keywords => None,
            _ if survey.has_name(run) => Some(run),
            _ if flow.style.is_set
                && (run.split(' ').all(is_of_the_rules)
                    || telling.split(' ').all(is_of_the_rules)) =>
            {
                None
            }
            _ => {
                (telling.split(' ').filter(|word| has_capital(word)).count() > 1).then_some(telling)
            }
        }
    });
    let names = short_names.chain(titles).chain(others);
    names.map(|name| span_of(text, name)).collect()
}

/// Says whether a word belongs to the rules. A run of such words is not a name, whatever capitals it has.
fn is_of_the_rules(word: &str) -> bool {
    pattern!(r"(?i-u)^(?:or|and|target|white|blue|black|red|green|token)$").is_match(word)
        || crate::card::types::is_known(word)
}

fn has_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn is_a_keyword(words: &str) -> bool {
    let lower = words.trim().to_lowercase();
    keyword::is_whole_ability(words.trim()) || keyword::names().any(|name| name == lower)
}

/// Says whether putting `new` in place of a span of `text` keeps every part of a name that the span covers.
pub fn are_kept(names: &[Range<usize>], text: &str, span: &Range<usize>, new: &str) -> bool {
    names.iter().all(|name| {
        let shared = name.start.max(span.start)..name.end.min(span.end);
        text.get(shared).is_none_or(|part| new.contains(part))
    })
}
