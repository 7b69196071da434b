//! This module decides whether a line without a count is a card, the author's own heading, or prose.

use super::Context;
use super::line_item::LineItem;
use crate::deck::Zone;
use crate::text::Diagnostic;
use crate::text::lines::Line;
use crate::text::wording::quoted;

/// Players give these names to categories, although each is also a card's name or half of one.
const CATEGORIES: [&str; 16] = [
    "burn",
    "ramp",
    "draw",
    "removal",
    "sacrifice",
    "protection",
    "recursion",
    "discard",
    "mill",
    "copy",
    "blink",
    "tutor",
    "evasion",
    "counters",
    "combo",
    "life",
];

pub fn settle_lines_without_counts<'a>(
    items: &mut [(Line<'a>, LineItem<'a>)],
    context: Context<'_>,
    notes: &mut Vec<Diagnostic>,
) {
    let is_counted = |item: &LineItem<'_>| matches!(item, LineItem::Card(card) if card.has_count);
    let any_counted = items.iter().any(|(_, item)| is_counted(item));
    let is_bare = |at: &usize| {
        let LineItem::Card(card) = &items[*at].1 else {
            return false;
        };
        !card.has_count
            && card.format.is_none()
            && card.zone.is_none()
            && card.entry.printing.is_none()
    };
    let is_known = |at: &usize| matches!(&items[*at].1, LineItem::Card(card) if context.known.is_card(&card.entry.name));
    let (known, unknown): (Vec<usize>, Vec<usize>) =
        (0..items.len()).filter(is_bare).partition(is_known);

    let first_card = (0..items.len())
        .find(|at| matches!(items[*at].1, LineItem::Card(_)) && (!is_bare(at) || is_known(at)))
        .unwrap_or(0);
    let opens_block =
        |at: usize| at < first_card || at == 0 || !matches!(items[at - 1].1, LineItem::Card(_));
    let next = |at: usize| items.get(at + 1).map(|(_, next)| next);
    // A card's name is a heading only where every such line stands like one: after a gap, and above counted cards.
    let stands_like_a_heading = |&at: &usize| {
        (at == 0 || matches!(items[at - 1].1, LineItem::Blank)) && next(at).is_some_and(is_counted)
    };
    let known = if known.iter().all(stands_like_a_heading) { known } else { Vec::new() };
    let all_open_blocks = any_counted && unknown.iter().all(|&at| opens_block(at));
    let has_other_headings = known.len() + unknown.len() > 1
        || items.iter().any(|(line, item)| {
            matches!(item, LineItem::Category | LineItem::Zone(Zone::Commander))
                && !line.trimmed().starts_with('[')
        });
    let is_category = |at: usize| {
        CATEGORIES.iter().any(|word| matches!(&items[at].1, LineItem::Card(card) if card.entry.name.eq_ignore_ascii_case(word)))
    };
    let is_heading = |at: usize| match next(at) {
        Some(LineItem::Card(next)) => {
            next.has_category || has_other_headings || (next.has_count && is_category(at))
        }
        _ => at < first_card,
    };
    let mut verdicts: Vec<(usize, bool)> =
        unknown.iter().chain(&known).map(|&at| (at, all_open_blocks && is_heading(at))).collect();
    verdicts.sort_unstable();
    let has_title = verdicts.first() == Some(&(0, true)) && !is_category(0) && !known.contains(&0);

    for (at, heading) in verdicts {
        // Archidekt repeats the heading on each line below it, which leaves no doubt.
        let is_repeated = matches!(items.get(at + 1), Some((_, LineItem::Card(next))) if next.entry.tags.iter().any(|tag| tag == items[at].0.trimmed()));
        let (line, item) = &mut items[at];
        if heading {
            if !is_repeated {
                notes.push(
                    Diagnostic::note(format!("{} is taken as a heading", quoted(line.trimmed())))
                        .at_line(line.number),
                );
            }
            *item = if at == 0 && has_title {
                LineItem::Name(line.trimmed())
            } else {
                LineItem::Category
            };
        } else if known.binary_search(&at).is_err()
            && matches!(item, LineItem::Card(card) if !looks_like_a_name(&card.entry.name, any_counted))
        {
            *item = LineItem::Unknown;
        }
    }
}

/// Card names are short, and every long word in them has a capital.
fn looks_like_a_name(text: &str, lower_case_will_do: bool) -> bool {
    let small = [
        "against", "among", "beyond", "through", "under", "without", "between", "across", "before",
        "within",
    ];
    let capitals = !text.starts_with(char::is_lowercase)
        && text.split(' ').all(|word| {
            word.len() <= 4 || !word.starts_with(char::is_lowercase) || small.contains(&word)
        });
    let words = text.split(' ').count();
    words <= 8
        && text.len() <= 80
        && !text.contains(['=', '{', '\t'])
        && !text.contains("://")
        && (capitals || (lower_case_will_do && words <= 3))
}
