//! A deck as the diff pane shows it: its violations, its fixes, and its unchanged lines as context.

use crate::deck::format::{Dialect, KnownBy};
use crate::deck::{Deck, Entry, Zone};
use crate::review::{Decisions, Fix, FixKind, Review, ViolationKind};
use crate::text::{Diagnostic, Severity};
use crate::tui::diff::{Block, Item, Subject};
use crate::worker::scan::Reviewed;

pub struct DeckDiff<'a> {
    review: &'a Review,
    source: Option<&'a Deck>,
    decisions: &'a Decisions,
    diagnostics: Vec<Diagnostic>,
    blocks: Vec<Block>,
}

impl<'a> DeckDiff<'a> {
    pub fn new(deck: &'a Reviewed, decisions: &'a Decisions) -> Self {
        let (review, source): (&Review, Option<&Deck>) =
            (&deck.review, deck.file.deck.as_ref().ok());
        let mut lines: Vec<Option<(Option<usize>, Block)>> = (0..source
            .map_or(0, |deck| deck.entries.len()))
            .map(|at| Some((Some(at), Block::Item(at))))
            .collect();
        for (at, fix) in review.fixes.iter().enumerate() {
            if let Some(entry) = replaced_by(fix) {
                lines[entry] = None;
            }
            lines.push(Some((fix.place, Block::Proposal(at))));
        }
        lines.sort_by_key(|line| line.map(|(place, _)| place));
        let diagnostics: Vec<Diagnostic> = deck.file.diagnostics_with(Some(review));
        let mut blocks: Vec<Block> = (0..diagnostics.len() + review.violations.len())
            .map(Block::Remark)
            .collect();
        blocks.extend(lines.into_iter().flatten().map(|(_, block)| block));
        Self {
            review,
            source,
            decisions,
            diagnostics,
            blocks,
        }
    }
}

/// The source entry that a fix is shown in place of.
fn replaced_by(fix: &Fix) -> Option<usize> {
    fix.place.filter(|_| fix.kind == FixKind::Card)
}

impl Subject for DeckDiff<'_> {
    type Kind = FixKind;

    fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn proposals(&self) -> &[Fix] {
        &self.review.fixes
    }

    fn decisions(&self) -> &Decisions {
        self.decisions
    }

    fn remark(&self, at: usize) -> (Severity, String) {
        let Some(diagnostic) = self.diagnostics.get(at) else {
            return (
                Severity::Warning,
                self.review.violations[at - self.diagnostics.len()]
                    .message
                    .clone(),
            );
        };
        let place: String = diagnostic
            .line
            .map(|line| format!("Line {line}: "))
            .unwrap_or_default();
        (diagnostic.severity, place + &diagnostic.explanation())
    }

    fn item(&self, at: usize) -> Item {
        let is_unmatched: bool = self.review.cards.get(at) == Some(&None)
            && self
                .review
                .violations
                .iter()
                .any(|violation| violation.kind == ViolationKind::Unmatched);
        Item {
            text: self
                .source
                .map(|deck| entry_text(deck, &deck.entries[at]))
                .unwrap_or_default(),
            flag: if is_unmatched { "! no card" } else { "" },
        }
    }

    fn heading(&self, block: Block) -> Option<&str> {
        let at: usize = match block {
            Block::Item(at) => at,
            Block::Proposal(fix) => replaced_by(&self.review.fixes[fix])?,
            Block::Remark(_) => return None,
        };
        let entries: &[Entry] = &self.source?.entries;
        let before: Zone = at
            .checked_sub(1)
            .map_or(Zone::Main, |before| entries[before].zone);
        (before != entries[at].zone).then(|| entries[at].zone.title())
    }
}

fn entry_text(deck: &Deck, entry: &Entry) -> String {
    let dialect: &Dialect = deck.format.dialect();
    match dialect.known_by {
        KnownBy::LabelledId(_) | KnownBy::Id(_) => (dialect.row)(deck, entry),
        KnownBy::Name | KnownBy::NameAndId(_) => format!("{} {}", entry.count, entry.shown_name()),
    }
}
