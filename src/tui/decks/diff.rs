//! A deck as a column of blocks: its violations, its fixes, and its unchanged lines as context.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use similar::{ChangeTag, TextDiff};

use crate::deck::format::{Dialect, KnownBy};
use crate::deck::{Deck, Entry};
use crate::review::proposal::{Kind, Stress};
use crate::review::{Confidence, Fix, FixKind, ViolationKind};
use crate::text::safe::printable;
use crate::tui::colors::Colors;
use crate::tui::widgets::{wrap, wrapped};
use crate::worker::scan::Reviewed;

/// The cells before a line's text: the cursor, the verdict, the confidence and the sign.
const GUTTER: usize = 12;
const MOST_SORTED_LINES: usize = 6;

/// Each holds a place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Diagnostic(usize),
    Violation(usize),
    Fix(usize),
    Entry(usize),
}

pub fn blocks(deck: &Reviewed) -> Vec<Block> {
    let (fixes, entries) = (
        &deck.review.fixes,
        deck.file.deck.as_ref().map_or(0, |deck| deck.entries.len()),
    );
    let mut replaced = vec![false; entries];
    fixes
        .iter()
        .filter(|fix| fix.kind == FixKind::Card)
        .filter_map(|fix| fix.place)
        .for_each(|entry| replaced[entry] = true);
    let mut lines: Vec<(Option<usize>, Block)> = (0..entries)
        .filter(|&entry| !replaced[entry])
        .map(|entry| (Some(entry), Block::Entry(entry)))
        .collect();
    lines.extend(
        fixes
            .iter()
            .enumerate()
            .map(|(at, fix)| (fix.place, Block::Fix(at))),
    );
    lines.sort_by_key(|(entry, _)| *entry);
    let opening = (0..deck.file.diagnostics().len() + deck.review.notes.len())
        .map(Block::Diagnostic)
        .chain((0..deck.review.violations.len()).map(Block::Violation));
    opening
        .chain(lines.into_iter().map(|(_, block)| block))
        .collect()
}

pub struct Painter<'a> {
    pub deck: &'a Reviewed,
    pub colors: &'a Colors,
    pub width: u16,
    pub verdict: &'a dyn Fn(&Fix) -> Option<bool>,
}

/// A source line with its columns lined up.
fn tidied(row: &str) -> String {
    match row.splitn(3, '\t').collect::<Vec<&str>>().as_slice() {
        [id, count, name] => format!("{id:<6} {count:>2}  {}", printable(name)),
        _ => printable(row).into_owned(),
    }
}

/// Both lines, with the characters that differ marked. Lines that have little in common are marked whole words at a time.
fn marked(before: &str, after: &str, [removed, added]: [Style; 2]) -> [Vec<Span<'static>>; 2] {
    let by_character = TextDiff::from_chars(before, after);
    let diff = if by_character.ops().len() > 7 || by_character.ratio() < 0.75 {
        TextDiff::from_words(before, after)
    } else {
        by_character
    };
    let side = |own: ChangeTag, style: Style| {
        let changes = diff
            .iter_all_changes()
            .filter(|change| change.tag() == own || change.tag() == ChangeTag::Equal);
        let mark = |changed: bool| {
            if changed {
                style.add_modifier(Modifier::BOLD | Modifier::REVERSED)
            } else {
                style
            }
        };
        changes
            .map(|change| {
                Span::styled(
                    change.value().to_owned(),
                    mark(change.tag() == own && !change.value().trim().is_empty()),
                )
            })
            .collect()
    };
    [
        side(ChangeTag::Delete, removed),
        side(ChangeTag::Insert, added),
    ]
}

impl Painter<'_> {
    pub fn lines(&self, block: Block, selected: bool) -> Vec<Line<'static>> {
        let note = |mark: &str, text: &str, style: Style| {
            self.indented(
                wrapped(text, style, self.width.saturating_sub(3)),
                Span::styled(format!("{mark} "), style),
                2,
            )
        };
        let source = self.deck.file.deck.as_ref().ok();
        let (mut lines, entry) = match (block, source) {
            (Block::Diagnostic(at), _) => {
                let diagnostic = &self.deck.file.diagnostics_with(Some(&self.deck.review))[at];
                let place = diagnostic
                    .line
                    .map(|line| format!("Line {line}: "))
                    .unwrap_or_default();
                (
                    note(
                        if source.is_none() { "✗" } else { "!" },
                        &(place + &diagnostic.explanation()),
                        if source.is_none() {
                            self.colors.removed
                        } else {
                            self.colors.warning
                        },
                    ),
                    None,
                )
            }
            (Block::Violation(at), _) => (
                note(
                    "!",
                    &self.deck.review.violations[at].message,
                    self.colors.warning,
                ),
                None,
            ),
            (Block::Fix(at), _) => {
                let fix = &self.deck.review.fixes[at];
                (
                    self.fix(fix, selected),
                    fix.place.filter(|_| fix.kind == FixKind::Card),
                )
            }
            (Block::Entry(at), Some(deck)) => {
                let style = if selected {
                    Style::new().add_modifier(Modifier::BOLD)
                } else {
                    self.colors.faint
                };
                let unmatched = self.deck.review.cards.get(at) == Some(&None)
                    && self
                        .deck
                        .review
                        .violations
                        .iter()
                        .any(|violation| violation.kind == ViolationKind::Unmatched);
                let mark = if unmatched { "! no card" } else { "" };
                (
                    vec![Line::from(vec![
                        Span::styled(format!("{mark:0$}", GUTTER - 1), self.colors.warning),
                        Span::styled(entry_text(deck, &deck.entries[at]), style),
                    ])],
                    Some(at),
                )
            }
            (Block::Entry(_), None) => (Vec::new(), None),
        };
        for (at, line) in lines.iter_mut().enumerate() {
            line.spans.insert(
                0,
                Span::styled(
                    if !selected {
                        " "
                    } else if at == 0 {
                        "▸"
                    } else {
                        "│"
                    },
                    self.colors.accent,
                ),
            );
        }
        // A zone's name stands above its first line.
        let opens_zone = |deck: &Deck, at: usize| {
            at.checked_sub(1)
                .map_or(crate::deck::Zone::Main, |before| deck.entries[before].zone)
                != deck.entries[at].zone
        };
        if let Some((deck, at)) = source.zip(entry).filter(|&(deck, at)| opens_zone(deck, at)) {
            lines.insert(
                0,
                Line::styled(
                    format!("{:GUTTER$}{}", "", deck.entries[at].zone.title()),
                    self.colors.accent,
                ),
            );
        }
        lines
    }

    fn indented(
        &self,
        mut lines: Vec<Line<'static>>,
        first: Span<'static>,
        indent: usize,
    ) -> Vec<Line<'static>> {
        for (at, line) in lines.iter_mut().enumerate() {
            line.spans.insert(
                0,
                if at == 0 {
                    first.clone()
                } else {
                    Span::raw(" ".repeat(indent))
                },
            );
        }
        lines
    }

    fn fix(&self, fix: &Fix, selected: bool) -> Vec<Line<'static>> {
        let (colors, verdict) = (self.colors, (self.verdict)(fix));
        let styles = if verdict == Some(false) {
            [
                colors.base,
                colors.faint.add_modifier(Modifier::CROSSED_OUT),
            ]
        } else {
            [colors.removed, colors.added]
        };
        let [before, after] = [&fix.before, &fix.after].map(|text| {
            text.lines()
                .take(200)
                .map(|line| {
                    if fix.kind.stress() == Stress::Spacing {
                        printable(&line.replace('\t', "→")).into_owned()
                    } else {
                        tidied(line)
                    }
                })
                .collect::<Vec<String>>()
        });
        let whole = |sign: &'static str, lines: &[String], style: Style| {
            lines
                .iter()
                .map(|line| (sign, style, vec![Span::styled(line.clone(), style)]))
                .collect::<Vec<_>>()
        };
        let rows = match (before.as_slice(), after.as_slice()) {
            ([before], [after]) if before.len() + after.len() < 1000 => {
                marked(before, after, styles)
                    .into_iter()
                    .zip(["- ", "+ "])
                    .zip(styles)
                    .map(|((spans, sign), style)| (sign, style, spans))
                    .collect()
            }
            ([], []) => whole("+ ", &["(a blank line)".to_owned()], styles[1]),
            _ if fix.kind.stress() == Stress::Order
                && after.len() > MOST_SORTED_LINES
                && !selected =>
            {
                whole(
                    "+ ",
                    &[&after[..MOST_SORTED_LINES - 1], &["…".to_owned()]].concat(),
                    styles[1],
                )
            }
            _ if fix.kind.stress() == Stress::Order => whole("+ ", &after, styles[1]),
            _ => [
                whole("- ", &before, styles[0]),
                whole("+ ", &after, styles[1]),
            ]
            .concat(),
        };
        let room = self.width.saturating_sub(GUTTER as u16);
        let lines = rows
            .into_iter()
            .flat_map(|(sign, style, spans)| {
                self.indented(wrap(spans, room), Span::styled(sign, style), 2)
            })
            .collect();
        let (mark, style) = match verdict {
            Some(true) => ("✓", colors.added),
            Some(false) => ("✗", colors.removed),
            None if fix.confidence == Confidence::Guess => {
                ("?", colors.warning.add_modifier(Modifier::BOLD))
            }
            None => ("?", colors.accent),
        };
        let mut lines = self.indented(
            lines,
            Span::styled(format!("{mark} {:<7}", fix.confidence.word()), style),
            GUTTER - 3,
        );
        let others: Vec<&str> = fix
            .alternatives
            .iter()
            .map(|other| other.name.as_str())
            .collect();
        let others = if selected && fix.confidence < Confidence::Sure && !others.is_empty() {
            format!(" e offers: {}.", crate::text::wording::some_of(&others, 3))
        } else {
            String::new()
        };
        let reason = wrapped(
            &format!("{}{others}", fix.reason),
            if selected { colors.base } else { colors.faint },
            self.width.saturating_sub(3),
        );
        let at = if fix.kind.stress() == Stress::Order {
            0
        } else {
            lines.len()
        };
        lines.splice(at..at, self.indented(reason, Span::raw("  "), 2));
        lines
    }
}

fn entry_text(deck: &Deck, entry: &Entry) -> String {
    let dialect: &Dialect = deck.format.dialect();
    match dialect.known_by {
        KnownBy::LabelledId(_) | KnownBy::Id(_) => tidied(&(dialect.row)(deck, entry)),
        KnownBy::Name | KnownBy::NameAndId(_) => {
            format!("{} {}", entry.count, printable(&entry.shown_name()))
        }
    }
}
