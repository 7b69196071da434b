//! The lines of one block of a diff.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use similar::ChangeTag;

use super::{Block, ListDetails, PlainLine, Subject};
use crate::review::proposals::{Confidence, Kind, Proposal, Stress, Verdict};
use crate::text::Severity;
use crate::text::difference::{self, characters, words};
use crate::text::safe::printable;
use crate::text::wording::some_of;
use crate::tui::colors::ScreenColors;
use crate::tui::widgets::{self, clipped, row, wrap, wrapped};

/// The cells before a line's text: the cursor, the verdict, the confidence and the sign.
const GUTTER: usize = 12;
/// From this width on, a line has its details, which start in this column.
const WIDE: u16 = 72;
const DETAIL_COLUMN: usize = 48;
/// How many unchanged words stay on each side of a change in a long line.
const CONTEXT_WORDS: usize = 5;
const MOST_LINES: usize = 200;
const MOST_SORTED_LINES: usize = 6;

pub struct Painter<'a> {
    pub colors: &'a ScreenColors,
    pub width: u16,
    pub is_selected: bool,
}

/// A source line, with its columns lined up if tabs separate them.
fn tidied(row: &str) -> String {
    match row.splitn(3, '\t').collect::<Vec<&str>>().as_slice() {
        [first, second, rest] => format!("{first:<6} {second:>2}  {}", printable(rest)),
        _ => printable(row).into_owned(),
    }
}

/// Both lines, with the characters that differ marked. Lines that have little in common are marked whole words at a time.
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
                Span::styled(run.clone(), style.add_modifier(Modifier::BOLD | Modifier::REVERSED))
            } else {
                Span::styled(run.clone(), style)
            }
        };
        runs.iter().filter(|(tag, _)| [own, ChangeTag::Equal].contains(tag)).map(span).collect()
    })
}

/// Both lines, without the words at either end that are far from what differs.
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

/// Puts `first` before the first line, and as much space before the others.
fn hanging(mut lines: Vec<Line<'static>>, first: &Span<'static>) -> Vec<Line<'static>> {
    for (at, line) in lines.iter_mut().enumerate() {
        line.spans
            .insert(0, if at == 0 { first.clone() } else { Span::raw(" ".repeat(first.width())) });
    }
    lines
}

impl Painter<'_> {
    pub fn block<S: Subject>(&self, subject: &S, block: Block) -> Vec<Line<'static>> {
        let mut lines = match block {
            Block::Remark(at) => {
                let (severity, text) = subject.remark(at);
                let (mark, style) = if severity == Severity::Error {
                    ("✗ ", self.colors.removed)
                } else {
                    ("! ", self.colors.warning)
                };
                hanging(
                    wrapped(&text, style, self.width.saturating_sub(3)),
                    &Span::styled(mark, style),
                )
            }
            Block::Proposal(at) => {
                let proposal = &subject.proposals()[at];
                let verdict = subject.verdict(proposal);
                let mark = if subject.takes_verdicts() {
                    self.mark(proposal.confidence, verdict)
                } else {
                    (" ", self.colors.accent)
                };
                self.proposal(proposal, verdict, mark, S::KEY_FOR_OTHERS)
            }
            Block::Item(at) => self.item(&subject.item(at), subject.is_a_list()),
        };
        // A proposal's second line is the one that comes in.
        let own_line = lines.get_mut(usize::from(matches!(block, Block::Proposal(_))));
        if let (Some(line), Some(detail)) = (
            own_line.filter(|line| self.width >= WIDE && line.width() < DETAIL_COLUMN),
            subject.detail(block),
        ) {
            line.spans.push(Span::raw(" ".repeat(DETAIL_COLUMN - line.width())));
            line.spans.push(Span::styled(
                clipped(&detail, usize::from(self.width) - DETAIL_COLUMN - 1),
                self.colors.faint,
            ));
        }
        if let Some(note) = subject.note(block) {
            lines.extend(hanging(
                wrapped(&note, self.colors.warning, self.width.saturating_sub(3)),
                &Span::raw("  "),
            ));
        }
        for (at, line) in lines.iter_mut().enumerate() {
            let cursor = match (self.is_selected, at) {
                (false, _) => " ",
                (true, 0) => "▸",
                (true, _) => "│",
            };
            line.spans.insert(0, Span::styled(cursor, self.colors.accent));
        }
        if let Some(heading) = subject.heading(block) {
            lines.insert(
                0,
                Line::styled(
                    format!("{:1$}{heading}", "", if subject.is_a_list() { 1 } else { GUTTER }),
                    self.colors.accent,
                ),
            );
        }
        lines
    }

    fn listed(
        &self,
        item: &PlainLine,
        ListDetails { cost, edit, more }: &ListDetails,
        gutter: usize,
    ) -> Line<'static> {
        const NAME: usize = 36;
        const COST: usize = 8;
        const LEAST_OF_MORE: usize = 14;
        let style = if self.is_selected {
            Style::new().add_modifier(Modifier::REVERSED)
        } else {
            Style::new()
        };
        let width = usize::from(self.width).saturating_sub(1);
        let mut right = vec![
            Span::styled(item.flag, self.colors.warning),
            Span::styled(format!("{edit} "), self.colors.added),
        ];
        right.extend(widgets::cost(cost, self.colors));
        let own = if more.is_empty() || width < gutter + NAME + COST + LEAST_OF_MORE {
            width
        } else {
            gutter + NAME + COST
        };
        let mut line = row(
            vec![Span::raw(" ".repeat(gutter))],
            Span::styled(tidied(&item.text), style),
            right,
            own as u16,
        );
        line.spans
            .push(Span::styled(clipped(&format!("  {more}"), width - own), self.colors.faint));
        line
    }

    fn item(&self, item: &PlainLine, is_a_list: bool) -> Vec<Line<'static>> {
        if let Some(listed) = &item.listed {
            return vec![self.listed(item, listed, if is_a_list { 0 } else { GUTTER - 1 })];
        }
        let style = if self.is_selected {
            Style::new().add_modifier(Modifier::BOLD)
        } else {
            self.colors.faint
        };
        let flag = Span::styled(format!("{:1$}", item.flag, GUTTER - 1), self.colors.warning);
        vec![Line::from(vec![flag, Span::styled(tidied(&item.text), style)])]
    }

    fn mark(&self, confidence: Confidence, verdict: Option<Verdict>) -> (&'static str, Style) {
        match verdict {
            Some(Verdict::Accepted) => ("✓", self.colors.added),
            Some(Verdict::Rejected) => ("✗", self.colors.removed),
            None if confidence == Confidence::Guess => {
                ("?", self.colors.warning.add_modifier(Modifier::BOLD))
            }
            None => ("?", self.colors.accent),
        }
    }

    fn proposal<K: Kind>(
        &self,
        proposal: &Proposal<K>,
        verdict: Option<Verdict>,
        (mark, style): (&str, Style),
        key_for_others: &str,
    ) -> Vec<Line<'static>> {
        let colors = self.colors;
        let change = hanging(
            self.change(proposal, verdict),
            &Span::styled(format!("{mark} {:<7}", proposal.label()), style),
        );
        let mut reason = proposal.reason.clone();
        let others: Vec<&str> =
            proposal.alternatives.iter().map(|other| other.name.as_str()).collect();
        if self.is_selected && proposal.confidence < Confidence::Sure && !others.is_empty() {
            let named = some_of(&others, 3);
            reason += &if reason.ends_with(&format!(" {named}.")) {
                format!(" {key_for_others} offers those.")
            } else {
                format!(" {key_for_others} offers: {named}.")
            };
        }
        let style = if self.is_selected { colors.base } else { colors.faint };
        let reason =
            hanging(wrapped(&reason, style, self.width.saturating_sub(3)), &Span::raw("  "));
        if proposal.kind.stress() == Stress::Order {
            [reason, change].concat()
        } else {
            [change, reason].concat()
        }
    }

    fn change<K: Kind>(
        &self,
        proposal: &Proposal<K>,
        verdict: Option<Verdict>,
    ) -> Vec<Line<'static>> {
        let [removed, added] = match verdict {
            Some(Verdict::Rejected) => {
                [self.colors.base, self.colors.faint.add_modifier(Modifier::CROSSED_OUT)]
            }
            _ => [self.colors.removed, self.colors.added],
        };
        let stress = proposal.kind.stress();
        let shown = |line: &str| {
            if stress == Stress::Spacing {
                printable(&line.replace('\t', "→")).into_owned()
            } else {
                tidied(line)
            }
        };
        let [mut before, mut after]: [Vec<String>; 2] = [&proposal.before, &proposal.after]
            .map(|text| text.lines().take(MOST_LINES).map(shown).collect());
        if stress == Stress::Words && before.len() == after.len() {
            for (old, new) in before.iter_mut().zip(&mut after) {
                [*old, *new] = near_the_change(old, new);
            }
        }
        let signed = |sign: &'static str, spans: Vec<Span<'static>>, style: Style| {
            hanging(
                wrap(spans, self.width.saturating_sub(GUTTER as u16)),
                &Span::styled(sign, style),
            )
        };
        match (before.as_slice(), after.as_slice()) {
            ([], []) => after.push("(a blank line)".to_owned()),
            (olds, news)
                if olds.len() == news.len()
                    && (olds.len() == 1 || stress == Stress::Words)
                    && olds.iter().chain(news).all(|line| line.len() < 500) =>
            {
                let pair = |(old, new): (&String, &String)| {
                    let [old, new] = marked(old, new, [removed, added]);
                    [signed("- ", old, removed), signed("+ ", new, added)].concat()
                };
                return olds.iter().zip(news).flat_map(pair).collect();
            }
            _ if stress == Stress::Order => {
                before.clear();
                if after.len() > MOST_SORTED_LINES && !self.is_selected {
                    after.truncate(MOST_SORTED_LINES - 1);
                    after.push("…".to_owned());
                }
            }
            _ => {}
        }
        let mut lines = Vec::new();
        for (sign, side, style) in [("- ", before, removed), ("+ ", after, added)] {
            lines.extend(
                side.into_iter()
                    .flat_map(|line| signed(sign, vec![Span::styled(line, style)], style)),
            );
        }
        lines
    }
}
