//! Proposes a reminder for each of the game's keywords that a set uses and does not explain.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::card::keyword;
use crate::card::mechanic::Mechanic;
use crate::catalog::Catalog;
use crate::catalog::reminders::{Learnt, Lesson, Use};
use crate::review::proposals::{Confidence, Proposal};
use crate::review::set::{TextFix, TextKind};
use crate::spoiler::set::header::MOST_KEYWORDS;
use crate::spoiler::set::write;
use crate::spoiler::{Field, Place, Spoiler};
use crate::text::lines::{LineCounter, line_ending, lines};
use crate::text::span_of;

fn likely(fix: TextFix, about: &str, place: usize) -> TextFix {
    TextFix {
        confidence: Confidence::Likely,
        card: Some(about.to_owned()),
        rule: Some("reminder".to_owned()),
        place: Some(place),
        ..fix
    }
}

/// Says whether the set already has a record that covers `new`. A record for one number can stand beside those for
/// other numbers, and beside the real record for all numbers, whose reminder is `general`.
fn is_defined(new: &Mechanic, general: &str, own: &[Mechanic]) -> bool {
    let is_for_one = |one: &Mechanic| one.definition.contains(|c: char| c.is_ascii_digit());
    let stands_beside = |own: &Mechanic| {
        own.definition != new.definition
            && (is_for_one(own) || is_for_one(new) && own.reminder == general)
    };
    own.iter().any(|own| own.name().eq_ignore_ascii_case(new.name()) && !stands_beside(own))
}

/// Adds a `Keyword` record after `last`.
fn record_fix(new: &Mechanic, last: &Place, text: &str) -> TextFix {
    let record = format!("\n\n{}", write::record(&write::keyword(new)))
        .replace('\n', line_ending(text, "\n"));
    let reason = format!(
        "Real cards explain {} like this. The record gives it to every card of the set.",
        new.name()
    );
    let shown = [new.definition.clone(), format!("{} ({})", new.definition, new.reminder)];
    let key = format!("reminder:{}", new.definition);
    Proposal::new(TextKind::Reminder, key, last.lines.end - 1, shown, reason)
        .making((last.span.end..last.span.end, record))
}

/// Adds a reminder to the paragraph of one face that has the keyword, unless that ends in a reminder already.
fn paragraph_fix(
    used: &Use,
    reminder: &str,
    face_name: &str,
    place: &Place,
    text: &str,
) -> Option<TextFix> {
    let name = used.name().to_lowercase();
    let mut paragraphs = lines(&text[place.span_of(Field::Rules)?]).map(|line| line.trimmed());
    let paragraph = paragraphs
        .find(|line| !line.starts_with('#') && keyword::is_in(&name, &line.to_lowercase()))?;
    if paragraph.ends_with(')') {
        return None;
    }
    let end = span_of(text, paragraph).end;
    let reason = format!("Real cards of this kind explain {} like this.", used.name());
    let shown = [paragraph.to_owned(), format!("{paragraph} ({reminder})")];
    let key = format!("{face_name}:reminder:{}", used.name());
    let fix =
        Proposal::new(TextKind::Reminder, key, LineCounter::new(text).line_at(end), shown, reason);
    Some(fix.making((end..end, format!(" ({reminder})"))))
}

/// Proposes the missing reminders. Unless the header or the card asks for reminders, it offers only those that real
/// cards usually print.
pub fn proposals(text: &str, spoiler: &Spoiler, catalog: &Catalog) -> Vec<TextFix> {
    let header = &spoiler.preamble.header;
    let own = spoiler.preamble.keywords();
    let Some(last) = spoiler.others.last().filter(|_| !catalog.is_empty()) else {
        return Vec::new();
    };
    let mut learnt = FxHashMap::<Use, Option<Learnt>>::default();
    let mut recorded = FxHashSet::default();
    let mut fixes: Vec<TextFix> = Vec::new();
    for (at, listed) in spoiler.cards.iter().enumerate() {
        let card = &listed.card;
        if card.is_cut() || !card.design.reminders.unwrap_or(header.reminds(card.rarity)) {
            continue;
        }
        let is_wanted = header.reminders.is_some() || card.design.reminders.is_some();
        for (face, place) in card.faces.iter().zip(&listed.places) {
            for used in Use::all_of(face).into_iter().filter(|used| used.reminder.is_empty()) {
                let found =
                    learnt.entry(used.clone()).or_insert_with(|| catalog.reminders().learn(&used));
                match found
                    .as_ref()
                    .filter(|found| is_wanted || found.is_usual)
                    .map(|found| &found.lesson)
                {
                    Some(Lesson::Record(new, general)) => {
                        let has_room = own.len() + recorded.len() < MOST_KEYWORDS;
                        if has_room
                            && !is_defined(new, general, own)
                            && recorded.insert(new.definition.clone())
                        {
                            fixes.push(likely(record_fix(new, last, text), &new.definition, at));
                        }
                    }
                    Some(Lesson::ForThisCard(reminder))
                        if !own.iter().any(|own| own.name().eq_ignore_ascii_case(used.name())) =>
                    {
                        let fix = paragraph_fix(&used, reminder, &face.name, place, text);
                        let is_new = |fix: &TextFix| {
                            !fixes.iter().any(|other| other.edits[0].0 == fix.edits[0].0)
                        };
                        let fix = fix.filter(is_new);
                        fixes.extend(fix.map(|fix| likely(fix, &card.name, at)));
                    }
                    _ => {}
                }
            }
        }
    }
    fixes
}
