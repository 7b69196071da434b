//! Proposes a `Keyword` record for each of the game's keywords that a set uses and does not explain.

use rustc_hash::FxHashSet;

use crate::card::mechanic::Mechanic;
use crate::catalog::Catalog;
use crate::catalog::reminders::Use;
use crate::review::Confidence;
use crate::review::proposal::Proposal;
use crate::review::text::{TextFix, TextKind};
use crate::spoiler::Spoiler;
use crate::spoiler::set::header::MOST_KEYWORDS;
use crate::spoiler::set::write;
use crate::text::lines::line_ending;

/// A header that says nothing of reminders is offered only those that real cards usually print.
pub fn proposals(text: &str, spoiler: &Spoiler, catalog: &Catalog) -> Vec<TextFix> {
    let (header, own) = (&spoiler.preamble.header, spoiler.preamble.keywords());
    let Some(last) = spoiler.others.last().filter(|_| !catalog.is_empty()) else {
        return Vec::new();
    };
    let (mut asked, mut proposed, mut fixes) =
        (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for (place, card) in spoiler.each_card().enumerate() {
        if card.is_cut() || !card.design.reminders.unwrap_or(header.reminds(card.rarity)) {
            continue;
        }
        for used in card
            .faces
            .iter()
            .flat_map(Use::all_of)
            .filter(|used| used.reminder.is_empty())
        {
            let is_new = asked.insert((used.key(), used.number().map(str::to_owned)));
            let Some(learnt) = is_new.then(|| catalog.reminders().learn(&used)).flatten() else {
                continue;
            };
            let (new, is_wanted) = (
                learnt.mechanic,
                header.reminders.is_some() || card.design.reminders.is_some(),
            );
            // The record of one number stands beside those of others, and beside the real one for all numbers.
            let is_for_one = |one: &Mechanic| one.definition.contains(|c: char| c.is_ascii_digit());
            let stands_beside = |own: &Mechanic| {
                own.definition != new.definition
                    && (is_for_one(own) || is_for_one(&new) && own.reminder == learnt.general)
            };
            let is_defined = own
                .iter()
                .any(|own| own.name().eq_ignore_ascii_case(new.name()) && !stands_beside(own));
            if is_defined
                || !(is_wanted || learnt.is_usual)
                || !proposed.insert(new.definition.clone())
            {
                continue;
            }
            let record = format!("\n\n{}", write::record(&write::keyword(&new)))
                .replace('\n', line_ending(text, "\n"));
            let reason = format!(
                "Real cards explain {} like this. The record gives it to every card of the set.",
                new.name()
            );
            let shown = [
                new.definition.clone(),
                format!("{} ({})", new.definition, new.reminder),
            ];
            let fix = TextFix {
                confidence: Confidence::Likely,
                card: Some(new.definition.clone()),
                rule: Some("reminder".to_owned()),
                place: Some(place),
                ..Proposal::new(
                    TextKind::Reminder,
                    format!("reminder:{}", new.definition),
                    last.lines.end - 1,
                    shown,
                    reason,
                )
            };
            fixes.push(fix.making((last.span.end..last.span.end, record)));
        }
    }
    fixes.truncate(MOST_KEYWORDS - own.len());
    fixes
}
