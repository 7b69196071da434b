//! A deck as the diff pane shows it: its violations, its fixes, and its unchanged lines as context.

use rustc_hash::FxHashMap;

use crate::card::Face;
use crate::catalog::Catalog;
use crate::deck::format::KnownBy;
use crate::deck::{Deck, Entry, EntryId, Zone};
use crate::documents::decks::key_of_no_card;
use crate::review::editing::Target;
use crate::review::repair::Repair;
use crate::review::{Decisions, Fix, FixKind, Review, Violation, ViolationKind};
use crate::text::{Diagnostic, Severity};
use crate::tui::diff::{Block, Item, Subject};
use crate::worker::scan::Reviewed;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    AsWritten,
    ByType,
}

impl Grouping {
    pub fn next(self) -> Self {
        match self {
            Self::AsWritten => Self::ByType,
            Self::ByType => Self::AsWritten,
        }
    }
}

/// In the order shown. A card goes under the first that it is.
const TYPES: [(&str, &str); 8] = [
    ("creature", "Creatures"),
    ("planeswalker", "Planeswalkers"),
    ("instant", "Instants"),
    ("sorcery", "Sorceries"),
    ("land", "Lands"),
    ("artifact", "Artifacts"),
    ("enchantment", "Enchantments"),
    ("", "Other cards"),
];

pub struct DeckDiff<'a> {
    review: &'a Review,
    source: Option<&'a Deck>,
    decisions: &'a Decisions,
    catalog: &'a Catalog,
    diagnostics: Vec<Diagnostic>,
    /// Those that stand at the top, after the diagnostics.
    violations: Vec<&'a Violation>,
    /// Those that stand at their line, by its last block.
    notes: FxHashMap<Block, &'a Violation>,
    headings: FxHashMap<Block, String>,
    blocks: Vec<Block>,
}

impl<'a> DeckDiff<'a> {
    pub fn new(
        deck: &'a Reviewed,
        decisions: &'a Decisions,
        catalog: &'a Catalog,
        grouping: Grouping,
    ) -> Self {
        let (review, source) = (&deck.review, deck.file.deck.as_ref().ok());
        let diagnostics = deck.file.diagnostics_with(Some(review));
        let mut diff = Self {
            review,
            source,
            decisions,
            catalog,
            diagnostics,
            violations: Vec::new(),
            notes: FxHashMap::default(),
            headings: FxHashMap::default(),
            blocks: Vec::new(),
        };
        let mut lines: Vec<Option<(Option<usize>, Block)>> = (0..diff.entries().len())
            .map(|at| Some((Some(at), Block::Item(at))))
            .collect();
        for (at, fix) in review.fixes.iter().enumerate() {
            if let Some(entry) = diff.entry_of(Block::Proposal(at)) {
                lines[entry] = None;
            }
            lines.push(Some((fix.place, Block::Proposal(at))));
        }
        let mut lines: Vec<(Option<usize>, Block)> = lines.into_iter().flatten().collect();
        lines.sort_by_key(|(place, _)| {
            (
                place
                    .map(|at| diff.group_of(at, grouping))
                    .filter(|_| grouping == Grouping::ByType),
                *place,
            )
        });
        let lines: Vec<Block> = lines.into_iter().map(|(_, block)| block).collect();
        diff.place_violations(&lines);
        diff.place_headings(&lines, grouping);
        diff.blocks = (0..diff.diagnostics.len() + diff.violations.len())
            .map(Block::Remark)
            .chain(lines)
            .collect();
        diff
    }

    fn entries(&self) -> &'a [Entry] {
        self.source.map_or(&[], |deck| &deck.entries)
    }

    /// The source entry that a block shows, or is shown in place of.
    fn entry_of(&self, block: Block) -> Option<usize> {
        match (block, self.target(block)?) {
            (Block::Proposal(at), _) if self.review.fixes[at].kind == FixKind::Substitution => None,
            (_, Target::Source(EntryId(at))) => Some(at),
            (_, Target::Added(..)) => None,
        }
    }

    pub fn target(&self, block: Block) -> Option<Target> {
        match block {
            Block::Item(at) => Some(Target::Source(EntryId(at))),
            Block::Proposal(at) => Target::of(&self.review.fixes[at]),
            Block::Remark(_) => None,
        }
    }

    pub fn violation(&self, block: Block) -> Option<&'a Violation> {
        let Block::Remark(at) = block else {
            return None;
        };
        self.violations
            .get(at.checked_sub(self.diagnostics.len())?)
            .copied()
    }

    fn face(&self, entry: usize) -> Option<&'a Face> {
        Some(self.catalog[(*self.review.cards.get(entry)?)?].card.front())
    }

    /// Its zone, and its place among [`TYPES`] where those count.
    fn group_of(&self, entry: usize, grouping: Grouping) -> (Zone, Option<usize>) {
        let is_it = |(word, _): &(&str, &str)| {
            word.is_empty() || self.face(entry).is_some_and(|face| face.has_type(word))
        };
        (
            self.entries()
                .get(entry)
                .map_or(Zone::Maybe, |entry| entry.zone),
            TYPES
                .iter()
                .position(is_it)
                .filter(|_| grouping == Grouping::ByType),
        )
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

    fn place_headings(&mut self, lines: &[Block], grouping: Grouping) {
        let mut last = (Zone::Main, None);
        for &block in lines {
            let Some(group) = self
                .entry_of(block)
                .map(|entry| self.group_of(entry, grouping))
                .filter(|group| *group != last)
            else {
                continue;
            };
            let heading = match group {
                (Zone::Main, Some(at)) => TYPES[at].1.to_owned(),
                (zone, Some(at)) => format!("{}: {}", zone.title(), TYPES[at].1),
                (zone, None) => zone.title().to_owned(),
            };
            self.headings.insert(block, heading);
            last = group;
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

    fn decisions(&self) -> &Decisions {
        self.decisions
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
        let place = diagnostic
            .line
            .map(|line| format!("Line {line}: "))
            .unwrap_or_default();
        (diagnostic.severity, place + &diagnostic.explanation())
    }

    fn item(&self, at: usize) -> Item {
        let flag = if self.notes.contains_key(&Block::Item(at)) {
            "! no card"
        } else {
            ""
        };
        Item {
            text: self
                .source
                .map(|deck| entry_text(deck, &deck.entries[at]))
                .unwrap_or_default(),
            flag,
        }
    }

    fn heading(&self, block: Block) -> Option<&str> {
        self.headings.get(&block).map(String::as_str)
    }

    fn note(&self, block: Block) -> Option<String> {
        // An open fix says itself that the card is missing.
        let is_said = matches!(block, Block::Proposal(at) if self.decisions.verdict(&self.review.fixes[at]).is_none());
        self.notes
            .get(&block)
            .filter(|_| !is_said)
            .map(|violation| violation.message.clone())
    }

    fn detail(&self, block: Block) -> Option<String> {
        let face = match block {
            Block::Proposal(at) if let Some(name) = &self.review.fixes[at].card => {
                self.catalog[self.catalog.find(name)?].card.front()
            }
            _ => self.face(self.entry_of(block)?)?,
        };
        Some(format!(
            "{:<6} {}",
            face.cost
                .0
                .iter()
                .map(|symbol| symbol.code())
                .collect::<String>(),
            face.type_line
        ))
    }

    fn is_open(&self, item: usize) -> bool {
        self.notes.contains_key(&Block::Item(item))
            && !self.decisions.verdicts.contains_key(&key_of_no_card(item))
    }
}

fn entry_text(deck: &Deck, entry: &Entry) -> String {
    let dialect = deck.format.dialect();
    match dialect.known_by {
        KnownBy::LabelledId(_) | KnownBy::Id(_) => (dialect.row)(deck, entry),
        KnownBy::Name | KnownBy::NameAndId(_) => format!("{} {}", entry.count, entry.shown_name()),
    }
}
