//! This module draws each block of a diff as one row.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::subject::{Block, Gist, PlainLine, Subject};
use crate::review::proposals::Verdict;
use crate::text::Severity;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::widgets::{clipped, cost, row};

/// A mark and a label together take this many cells.
const LABEL_WIDTH: usize = 10;
/// In a list, a card's name and cost take this many cells, and its type gets what is left.
const NAME_AND_COST: usize = 46;

pub fn marked_label(mark: Span<'static>, label: &str) -> Vec<Span<'static>> {
    vec![mark, Span::raw(format!(" {label:0$}", LABEL_WIDTH - 2))]
}

/// Fits what a row is about and its old text into `width` cells. What is cut first is the start that the new text has
/// too, and then the end of `about`, so that the difference stays in sight.
fn old_side(about: &str, old: &str, new: &str, width: usize) -> String {
    const LEAST_OF_ABOUT: usize = 8;
    let whole = format!("{about} {old}").trim().to_owned();
    if whole.width() <= width || old.is_empty() {
        return clipped(&whole, width);
    }
    let is_the_same = |(old, new): &(&str, &str)| old == new;
    let words = old.split_inclusive(' ').zip(new.split_inclusive(' '));
    let shared: usize = words.take_while(is_the_same).map(|(word, _)| word.len()).sum();
    let old = if (1..old.len()).contains(&shared) {
        format!("…{}", &old[shared..])
    } else {
        old.to_owned()
    };
    let (name, colon) = about.strip_suffix(':').map_or((about, ""), |name| (name, ":"));
    let name = clipped(name, width.saturating_sub(old.width() + 2).max(LEAST_OF_ABOUT));
    clipped(format!("{name}{colon} {old}").trim(), width)
}

/// Builds a row from a cursor, a label and a gist. If it is too long, the old text is cut before the new.
pub fn labelled(
    (cursor, style): (Span<'static>, Style),
    label: Vec<Span<'static>>,
    Gist { about, old, new }: Gist,
    new_style: Style,
    width: u16,
) -> Line<'static> {
    const LEAST_OF_THE_OLD: usize = 14;
    let room = usize::from(width).saturating_sub(1 + label.iter().map(Span::width).sum::<usize>());
    let arrow = match (old.is_empty(), new.is_empty()) {
        (_, true) => "",
        (true, false) if about.is_empty() => "+ ",
        (true, false) => " + ",
        (false, false) => " → ",
    };
    let for_the_old =
        room.saturating_sub(arrow.width() + new.width()).max(LEAST_OF_THE_OLD.min(room / 4));
    let left = old_side(&about, &old, &new, for_the_old) + arrow;
    let new = clipped(&new, room.saturating_sub(left.width()));
    let gap = " ".repeat(room.saturating_sub(left.width() + new.width()));
    let new_style = if style.add_modifier.contains(Modifier::REVERSED) {
        style.add_modifier(Modifier::BOLD)
    } else {
        style.patch(new_style)
    };
    let text =
        vec![Span::styled(left, style), Span::styled(new, new_style), Span::styled(gap, style)];
    Line::from([vec![cursor], label, text].concat())
}

pub fn row_of(
    subject: &impl Subject,
    block: Block,
    marker: (Span<'static>, Style),
    width: u16,
    colors: &ScreenColors,
) -> Line<'static> {
    let plain = |about: String| Gist { about, ..Gist::default() };
    let alert = || Span::styled("!", colors.warning.add_modifier(Modifier::BOLD));
    match block {
        Block::Proposal(at) => {
            let proposal = &subject.proposals()[at];
            let (mark, new_style) = match subject.verdict(proposal) {
                Some(Verdict::Accepted) => (Span::styled("✓", colors.added), colors.added),
                Some(Verdict::Rejected) => (
                    Span::styled("✗", colors.removed),
                    colors.faint.add_modifier(Modifier::CROSSED_OUT),
                ),
                None => (Span::raw(" "), colors.added),
            };
            let label = match subject.label(proposal) {
                "" => Vec::new(),
                label => marked_label(mark, label),
            };
            labelled(marker, label, subject.gist(proposal), new_style, width)
        }
        Block::Remark(at) => {
            let (severity, text) = subject.remark(at);
            let mark = if severity == Severity::Error {
                Span::styled("✗", colors.removed)
            } else {
                alert()
            };
            labelled(marker, vec![mark, Span::raw(" ")], plain(text), colors.base, width)
        }
        Block::Fold(lines) => {
            let text = format!(
                "{} {} nothing.",
                counted(lines, "other line"),
                if lines == 1 { "needs" } else { "need" }
            );
            row(
                vec![marker.0, Span::raw("  ")],
                Span::styled(text, colors.faint.patch(marker.1)),
                Vec::new(),
                width,
            )
        }
        Block::Item(at) => match subject.item(at) {
            item if item.flag.is_empty() => listed(
                item,
                marker,
                if subject.is_a_list() { 0 } else { LABEL_WIDTH },
                width,
                colors,
            ),
            item => labelled(
                marker,
                marked_label(alert(), item.flag),
                plain(item.text),
                colors.base,
                width,
            ),
        },
    }
}

fn listed(
    item: PlainLine,
    (cursor, style): (Span<'static>, Style),
    indent: usize,
    width: u16,
    colors: &ScreenColors,
) -> Line<'static> {
    const LEAST_OF_MORE: usize = 14;
    let width = usize::from(width);
    let own =
        if width < indent + NAME_AND_COST + LEAST_OF_MORE { width } else { indent + NAME_AND_COST };
    let color = if item.edit.starts_with('-') { colors.removed } else { colors.added };
    let mut right = vec![Span::styled(format!("{} ", item.edit), color)];
    right.extend(cost(&item.cost, colors));
    let text = if indent == 0 { &item.text } else { item.text.trim_start() };
    let mut line = row(
        vec![cursor, Span::raw(" ".repeat(indent))],
        Span::styled(text, style),
        right,
        own as u16,
    );
    line.spans.push(Span::styled(clipped(&format!("  {}", item.more), width - own), colors.faint));
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_that_is_too_long_keeps_what_differs() {
        assert_eq!(old_side("1", "Ysolde, Grand Keepr", "Ysolde, Grand Keeper", 12), "1 …Keepr");
        assert_eq!(old_side("Herald of Dusk:", "he or she", "they", 19), "Herald …: he or she");
        assert_eq!(old_side("1", "Grand Keepr", "Grand Keeper", 13), "1 Grand Keepr");
    }
}
