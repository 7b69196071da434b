//! A deck as the diff pane shows it: its violations, its fixes, and its other lines.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::lines::{self, DeckLine, Group, Grouping};
use crate::card::Face;
use crate::catalog::Catalog;
use crate::deck::format::KnownBy;
use crate::deck::{Deck, Entry, EntryId, Zone};
use crate::review::deck::editing::EditedLine;
use crate::review::deck::key::FixKey;
use crate::review::deck::repair::Repair;
use crate::review::deck::{Decisions, Fix, FixKind, Review, Violation, ViolationKind};
use crate::review::proposals::Verdict;
use crate::text::{Diagnostic, Severity};
use crate::tui::diff::{Block, ListDetails, PlainLine, Subject};
use crate::worker::scan::Reviewed;

pub struct DeckDiff<'a> {
    review: &'a Review,
    source: Option<&'a Deck>,
    decisions: &'a Decisions,
    catalog: &'a Catalog,
    /// An item is a place among these.
    pub lines: Vec<DeckLine>,
    pub grouping: Grouping,
    /// The fixes that are shown: all but the user's own edits.
    pub fixes: usize,
    diagnostics: Vec<Diagnostic>,
    /// Those that stand at the top, after the diagnostics.
    violations: Vec<&'a Violation>,
    /// Those that stand at their line, by its last block.
    notes: FxHashMap<Block, &'a Violation>,
    headings: FxHashMap<Block, String>,
    blocks: Vec<Block>,
}

impl<'a> DeckDiff<'a> {
    /// Without a grouping, a deck with fixes is shown as written and any other by type. `is_shown` picks among the lines.
    pub fn new(
        deck: &'a Reviewed,
        decisions: &'a Decisions,
        catalog: &'a Catalog,
        grouping: Option<Grouping>,
        is_shown: Option<impl Fn(&DeckLine) -> bool>,
    ) -> Self {
        let review = &deck.review;
        let source = deck.file.deck.as_ref().ok();
        let is_proposed = |fix: &Fix| {
            fix.kind != FixKind::Edit || decisions.verdict(fix) != Some(Verdict::Accepted)
        };
        let proposed: Vec<usize> =
            (0..review.fixes.len()).filter(|&at| is_proposed(&review.fixes[at])).collect();
        let is_a_list = proposed.iter().all(|&at| review.fixes[at].kind == FixKind::Basics)
            && !catalog.is_empty();
        let mut diff = Self {
            review,
            source,
            decisions,
            catalog,
            lines: source
                .map(|source| lines::of(source, review, decisions, catalog))
                .unwrap_or_default(),
            grouping: grouping.unwrap_or(if is_a_list {
                Grouping::ByType
            } else {
                Grouping::AsWritten
            }),
            fixes: proposed.len(),
            diagnostics: deck.file.diagnostics_with(Some(review)),
            violations: Vec::new(),
            notes: FxHashMap::default(),
            headings: FxHashMap::default(),
            blocks: Vec::new(),
        };
        let mut blocks: Vec<Option<(Option<usize>, Block)>> =
            (0..diff.lines.len()).map(|at| Some((Some(at), Block::Item(at)))).collect();
        for at in proposed {
            if let Some(entry) = diff
                .entry_of(Block::Proposal(at))
                .filter(|&entry| diff.lines[entry].edit.is_empty())
            {
                blocks[entry] = None;
            }
            blocks.push(Some((
                review.fixes[at]
                    .place
                    .map(|place| place.min(diff.entries().len().saturating_sub(1))),
                Block::Proposal(at),
            )));
        }
        let mut blocks: Vec<(Option<usize>, Block)> = blocks.into_iter().flatten().collect();
        if let Some(is_shown) = &is_shown {
            blocks
                .retain(|(place, _)| place.and_then(|at| diff.lines.get(at)).is_some_and(is_shown));
        }
        let blocks = diff.arrange(blocks);
        diff.place_violations(&blocks);
        let remarks =
            if is_shown.is_some() { 0 } else { diff.diagnostics.len() + diff.violations.len() };
        diff.blocks = (0..remarks).map(Block::Remark).chain(blocks).collect();
        diff
    }

    fn entries(&self) -> &'a [Entry] {
        self.source.map_or(&[], |deck| &deck.entries)
    }

    /// The source entry that a block shows, or is shown in place of.
    fn entry_of(&self, block: Block) -> Option<usize> {
        match (block, self.target(block)?) {
            (Block::Proposal(at), _) if self.review.fixes[at].kind == FixKind::Substitution => None,
            (_, EditedLine::Source(EntryId(at))) => Some(at),
            (_, EditedLine::Added(..)) => None,
        }
    }

    pub fn target(&self, block: Block) -> Option<EditedLine> {
        match block {
            Block::Item(at) => Some(self.lines[at].target.clone()),
            Block::Proposal(at) => EditedLine::of(&self.review.fixes[at]),
            Block::Remark(_) => None,
        }
    }

    pub fn violation(&self, block: Block) -> Option<&'a Violation> {
        let Block::Remark(at) = block else {
            return None;
        };
        self.violations.get(at.checked_sub(self.diagnostics.len())?).copied()
    }

    fn face(&self, line: usize) -> Option<&'a Face> {
        Some(self.catalog[self.lines.get(line)?.card?].card.front())
    }

    /// Puts blocks in order by the lines that they stand at, and gives each group its heading.
    fn arrange(&mut self, mut blocks: Vec<(Option<usize>, Block)>) -> Vec<Block> {
        let is_grouped = self.grouping != Grouping::AsWritten;
        let group_of = |line: &DeckLine| -> (Zone, Group) {
            let zone = self.review.lineup.zone_of(&line.entry);
            let is_small = matches!(zone, Zone::Commander | Zone::Companion);
            (
                zone,
                if is_small {
                    Group::default()
                } else {
                    self.grouping.group_of(line, self.catalog)
                },
            )
        };
        let groups: Vec<(Zone, Group)> = self.lines.iter().map(group_of).collect();
        // As written, a line that is new to its zone follows the last that the file has there.
        let place = |at: usize| match self
            .entries()
            .get(at)
            .filter(|old| old.zone == self.lines[at].entry.zone)
        {
            Some(_) => at,
            None => self
                .entries()
                .iter()
                .rposition(|old| old.zone == self.lines[at].entry.zone)
                .unwrap_or(self.lines.len()),
        };
        let by_cost =
            |at: usize| (self.face(at).map(|face| face.cost.value()), &self.lines[at].entry.name);
        let is_a_line = |at: &usize| *at < self.lines.len();
        blocks.sort_by_cached_key(|(at, _)| {
            at.filter(is_a_line).map(|at| {
                (is_grouped.then(|| (&groups[at], by_cost(at))), place(at), groups[at].0, at)
            })
        });
        let lines =
            || blocks.iter().filter_map(|&(at, block)| Some((at.filter(is_a_line)?, block)));
        let mut sizes = BTreeMap::<&(Zone, Group), u64>::new();
        for at in lines().map(|(at, _)| at).collect::<std::collections::BTreeSet<_>>() {
            *sizes.entry(&groups[at]).or_default() += u64::from(self.lines[at].entry.count);
        }
        let mut last = &(Zone::Main, Group::default());
        for (at, block) in lines() {
            if std::mem::replace(&mut last, &groups[at]) != last {
                let title = match last {
                    (zone, (_, title)) if title.is_empty() => zone.title().to_owned(),
                    (Zone::Main, (_, title)) => title.clone(),
                    (zone, (_, title)) => format!("{}: {title}", zone.title()),
                };
                self.headings.insert(block, format!("{title} ({})", sizes[last]));
            }
        }
        blocks.into_iter().map(|(_, block)| block).collect()
    }

    fn place_violations(&mut self, lines: &[Block]) {
        let by_line: FxHashMap<usize, Block> = lines
            .iter()
            .filter_map(|&block| Some((self.entries()[self.entry_of(block)?].line, block)))
            .collect();
        for violation in &self.review.violations {
            match violation
                .line
                .filter(|_| violation.is_of_a_missing_card())
                .and_then(|line| by_line.get(&line))
            {
                Some(&block) => {
                    self.notes.insert(block, violation);
                }
                None => self.violations.push(violation),
            }
        }
    }
}

impl Subject for DeckDiff<'_> {
    type Kind = FixKind;

    fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn proposals(&self) -> &[Fix] {
        &self.review.fixes
    }

    fn verdict(&self, fix: &Fix) -> Option<Verdict> {
        self.decisions.verdict(fix)
    }

    fn remark(&self, at: usize) -> (Severity, String) {
        if let Some(violation) = self.violation(Block::Remark(at)) {
            let repair = match Repair::of(violation) {
                Some(repair) => format!(" f {}.", repair.words()),
                None if violation.kind == ViolationKind::LongName => " r does that.".to_owned(),
                None => String::new(),
            };
            return (Severity::Warning, violation.message.clone() + &repair);
        }
        let diagnostic = &self.diagnostics[at];
        let place = diagnostic.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        (diagnostic.severity, place + &diagnostic.explanation())
    }

    fn item(&self, at: usize) -> PlainLine {
        let flag = if self.notes.contains_key(&Block::Item(at)) { "! no card" } else { "" };
        let line = &self.lines[at];
        let face = self.face(at);
        let is_listed = self.is_a_list() || !line.edit.is_empty();
        let tags = line.entry.tags.iter().map(|tag| format!("#{tag} "));
        let listed = is_listed.then(|| ListDetails {
            cost: face.map(|face| face.cost.clone()).unwrap_or_default(),
            edit: line.edit.clone(),
            more: tags.chain(face.map(|face| face.type_line.clone())).collect(),
        });
        let text = match self.source.filter(|_| !self.is_a_list()) {
            Some(deck) => entry_text(deck, &line.entry),
            None => format!("{:>2} {}", line.entry.count, line.entry.shown_name()),
        };
        PlainLine { text, flag, listed }
    }

    fn is_a_list(&self) -> bool {
        self.grouping != Grouping::AsWritten
    }

    fn heading(&self, block: Block) -> Option<&str> {
        self.headings.get(&block).map(String::as_str)
    }

    fn note(&self, block: Block) -> Option<String> {
        // An open fix says itself that the card is missing.
        let is_said = matches!(block, Block::Proposal(at) if self.decisions.verdict(&self.review.fixes[at]).is_none());
        self.notes.get(&block).filter(|_| !is_said).map(|violation| violation.message.clone())
    }

    fn detail(&self, block: Block) -> Option<String> {
        let face = match block {
            Block::Proposal(at) if let Some(name) = &self.review.fixes[at].card => {
                self.catalog[self.catalog.find(name)?].card.front()
            }
            Block::Item(at) if self.is_a_list() || !self.lines[at].edit.is_empty() => return None,
            _ => self.face(self.entry_of(block)?)?,
        };
        Some(format!(
            "{:<6} {}",
            face.cost.0.iter().map(|symbol| symbol.code()).collect::<String>(),
            face.type_line
        ))
    }

    fn is_open(&self, item: usize) -> bool {
        self.notes.contains_key(&Block::Item(item))
            && !self.decisions.verdicts.contains_key(&FixKey::NoCard(EntryId(item)))
    }
}

fn entry_text(deck: &Deck, entry: &Entry) -> String {
    let dialect = deck.format.dialect();
    match dialect.known_by {
        KnownBy::LabelledId(_) | KnownBy::Id(_) => (dialect.row)(deck, entry),
        KnownBy::Name | KnownBy::NameAndId(_) => format!("{} {}", entry.count, entry.shown_name()),
    }
}
