//! This module explains one row of a diff, with its lines before and after, the reason, and its cards.

use ratatui::layout::Size;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use similar::ChangeTag;

use super::subject::{Block, Subject};
use crate::card::{Card, RichText, keyword};
use crate::review::proposals::{Kind, Proposal, Stress};
use crate::text::difference::{self, characters, words};
use crate::text::safe::printable;
use crate::tui::card_list::card_lines;
use crate::tui::colors::ScreenColors;
use crate::tui::widgets::{card_text, clipped, hanging, wrap, wrapped};

/// From this width on, two cards stand side by side.
const ROOM_FOR_TWO: u16 = 50;
/// From this height on, the second card stands below the first, and each has the whole width.
const ROOM_FOR_ONE_BELOW_THE_OTHER: u16 = 30;
/// A card is easier to read if its lines are no longer than this.
const WIDEST_CARD: u16 = 62;
/// With fewer lines left than this, only the card that comes in is shown, and as one paragraph.
const LEAST_CARD_LINES: usize = 4;
/// This many unchanged words stay on each side of a change in a long line.
const CONTEXT_WORDS: usize = 5;

/// Returns a source line, with its columns lined up if tabs separate them.
fn tidied(row: &str) -> String {
    match row.splitn(3, '\t').collect::<Vec<&str>>().as_slice() {
        [first, second, rest] => format!("{first:<6} {second:>2}  {}", printable(rest)),
        _ => printable(row).into_owned(),
    }
}

/// Marks the characters that differ between two lines. If the lines have little in common, it marks whole words.
fn marked(before: &str, after: &str, [removed, added]: [Style; 2]) -> [Vec<Span<'static>>; 2] {
    let mut runs = difference::runs(&characters(before), &characters(after));
    let same = runs.iter().filter(|(tag, _)| *tag == ChangeTag::Equal);
    let same_runs: usize = same.clone().count();
    let same_bytes: usize = same.map(|(_, run)| run.len()).sum();
    if same_runs > 4 || 8 * same_bytes < 3 * (before.len() + after.len()) {
        runs = difference::runs(&words(before), &words(after));
    }
    [(ChangeTag::Delete, removed), (ChangeTag::Insert, added)].map(|(own, style)| {
        let span = |(tag, run): &(ChangeTag, String)| {
            if *tag == own && !run.trim().is_empty() {
                Span::styled(run.clone(), style.add_modifier(Modifier::BOLD | Modifier::UNDERLINED))
            } else {
                Span::raw(run.clone())
            }
        };
        runs.iter().filter(|(tag, _)| [own, ChangeTag::Equal].contains(tag)).map(span).collect()
    })
}

/// Returns both lines without the words at either end that are far from the change.
fn near_the_change(before: &str, after: &str) -> [String; 2] {
    let [old, new]: [Vec<&str>; 2] = [before, after].map(|line| line.split(' ').collect());
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let same_start = old.iter().zip(&new).take_while(is_same).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let [head, tail] = [same_start, ends.take_while(is_same).count()]
        .map(|same| if same > 2 * CONTEXT_WORDS { same - CONTEXT_WORDS } else { 0 });
    let dots = |left_out: usize| -> &[&str] { if left_out > 0 { &["…"] } else { &[] } };
    [old, new]
        .map(|line| [dots(head), &line[head..line.len() - tail], dots(tail)].concat().join(" "))
}

pub fn of(
    subject: &impl Subject,
    block: Block,
    room: Size,
    colors: &ScreenColors,
) -> Vec<Line<'static>> {
    let text = |text: &str| wrapped(text, colors.base, room.width.min(2 * WIDEST_CARD));
    let mut lines = match block {
        Block::Remark(at) => text(&subject.remark(at).1),
        Block::Fold(_) => text("Enter shows the whole deck."),
        Block::Item(_) => Vec::new(),
        Block::Proposal(at) => {
            let proposal = &subject.proposals()[at];
            let reason = text(&proposal.reason);
            let mut lines = change(proposal, room.width, colors);
            let most = usize::from(room.height).saturating_sub(reason.len()).max(2);
            if lines.len() > most {
                lines.truncate(most - 1);
                lines.push(Line::raw("  …"));
            }
            [lines, reason].concat()
        }
    };
    lines.extend(subject.note(block).iter().flat_map(|note| text(note)));
    let mut lines = with_cards(lines, &subject.cards(block), room, colors);
    if lines.len() > room.height.into()
        && let Some(last) = lines.get_mut(usize::from(room.height).wrapping_sub(1))
    {
        *last = Line::styled(
            clipped(&format!("{} …", last.to_string().trim_end()), room.width.into()),
            last.spans.first().map_or(colors.base, |span| span.style),
        );
    }
    lines
}

/// Adds one or two cards below an explanation, after a gap if there is room for one.
pub fn with_cards(
    mut lines: Vec<Line<'static>>,
    cards: &[&Card],
    room: Size,
    colors: &ScreenColors,
) -> Vec<Line<'static>> {
    let shown = match cards {
        [] => Vec::new(),
        [.., new] if lines.len() + LEAST_CARD_LINES > room.height.into() => {
            in_one_paragraph(new, room.width, colors)
        }
        [old, new] if room.height >= ROOM_FOR_ONE_BELOW_THE_OTHER => {
            let [old, new] =
                [old, new].map(|card| card_lines(card, room.width.min(WIDEST_CARD), colors));
            [old, vec![Line::styled("↓", colors.faint)], new].concat()
        }
        [old, new] if room.width >= ROOM_FOR_TWO => side_by_side([old, new], room.width, colors),
        [.., new] => card_lines(new, room.width.min(WIDEST_CARD), colors),
    };
    if !lines.is_empty() && lines.len() + shown.len() < room.height.into() {
        lines.push(Line::default());
    }
    [lines, shown].concat()
}

fn in_one_paragraph(card: &Card, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
    let face = card.front();
    let size = face.size.as_ref().map(|size| format!(" {size}")).unwrap_or_default();
    let rules = keyword::without_reminders(face.rules.as_str()).replace('\n', " · ");
    let text = RichText::new(
        format!("{} {}{size}: {rules}", face.cost, face.type_line)
            .trim_matches([' ', ':'])
            .to_owned(),
    );
    card_text(&text, false, colors.faint, colors, width)
}

fn side_by_side(cards: [&Card; 2], width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
    let half = (width.saturating_sub(3) / 2).min(WIDEST_CARD);
    let [left, right] = cards.map(|card| card_lines(card, half, colors));
    let joined = |at: usize| {
        let mut line = left.get(at).cloned().unwrap_or_default();
        line.spans.push(Span::raw(" ".repeat(usize::from(half + 1).saturating_sub(line.width()))));
        line.spans.push(Span::styled(if at == 0 { "→ " } else { "│ " }, colors.faint));
        line.spans.extend(right.get(at).cloned().unwrap_or_default().spans);
        line
    };
    (0..left.len().max(right.len())).map(joined).collect()
}

/// Returns a proposal's `-` and `+` lines.
fn change<K: Kind>(
    proposal: &Proposal<K>,
    width: u16,
    colors: &ScreenColors,
) -> Vec<Line<'static>> {
    const MOST_LINES: usize = 100;
    const LONGEST_MARKED: usize = 500;
    let stress = proposal.kind.stress();
    let shown = |line: &str| {
        if stress == Stress::Spacing {
            printable(&line.replace('\t', "→")).into_owned()
        } else {
            tidied(line)
        }
    };
    let [before, after]: [Vec<String>; 2] = [&proposal.before, &proposal.after]
        .map(|text| text.lines().take(MOST_LINES).map(shown).collect());
    let signed = |sign: &'static str, spans: Vec<Span<'static>>, style: Style| {
        hanging(wrap(spans, width.saturating_sub(2)), &Span::styled(sign, style))
    };
    if before.len() == after.len() && !before.is_empty() && stress != Stress::Order {
        let pair = |(old, new): (&String, &String)| {
            let [old, new] = near_the_change(old, new);
            let [old, new] = if old.len().max(new.len()) < LONGEST_MARKED {
                marked(&old, &new, [colors.base, colors.added])
            } else {
                [old, new].map(|line| vec![Span::raw(line)])
            };
            [signed("- ", old, colors.removed), signed("+ ", new, colors.added)].concat()
        };
        return before.iter().zip(&after).flat_map(pair).collect();
    }
    let removed = before
        .into_iter()
        .filter(|_| stress != Stress::Order)
        .map(|line| ("- ", line, colors.removed));
    let added = after.into_iter().map(|line| ("+ ", line, colors.added));
    removed
        .chain(added)
        .flat_map(|(sign, line, style)| signed(sign, vec![Span::raw(line)], style))
        .collect()
}
