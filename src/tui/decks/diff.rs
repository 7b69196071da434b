//! This module lays out a deck for the diff pane, with its violations, its fixes and its other lines.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lines::{self, DeckLine, Group, Grouping};
use crate::card::is_basic_land;
use crate::card::{Card, Face};
use crate::deck::{Deck, Entry, EntryId, Zone};
use crate::documents::decks::OpenDecks;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::fix::Edit;
use crate::review::deck::key::FixKey;
use crate::review::deck::{Decisions, Fix, FixKind, Review, Rules, Violation};
use crate::review::proposals::Verdict;
use crate::text::wording::capitalised;
use crate::text::{Diagnostic, Severity, pattern};
use crate::tui::diff::{Block, Gist, PlainLine, Subject};
use crate::worker::scan::Reviewed;

pub struct DeckDiff<'a> {
    review: &'a Review,
    source: Option<&'a Deck>,
    decisions: &'a Decisions,
    rules: &'a Rules,
    decks: &'a OpenDecks,
    /// A `Block::Item` holds a place among these lines.
    pub lines: Vec<DeckLine>,
    pub grouping: Grouping,
    pub needs_a_review: bool,
    pub is_folded: bool,
    diagnostics: Vec<Diagnostic>,
    /// These violations stand at the top, after the diagnostics.
    violations: Vec<&'a Violation>,
    /// These violations stand at their own line, and are keyed by that line's last block.
    notes: FxHashMap<Block, &'a Violation>,
    headings: FxHashMap<Block, String>,
    blocks: Vec<Block>,
}

impl<'a> DeckDiff<'a> {
    /// A deck that needs a review shows only what is to be reviewed, unless it `is_unfolded`. `is_shown` is the filter
    /// that its lines must pass.
    pub fn new(
        deck: &'a Reviewed,
        decks: &'a OpenDecks,
        grouping: Grouping,
        is_unfolded: bool,
        is_shown: Option<impl Fn(&DeckLine) -> bool>,
    ) -> Self {
        let decisions = decks.decisions_on(deck);
        let rules = &*decks.rules;
        let catalog = &*rules.catalog;
        let review = &deck.review;
        let source = deck.file.deck.as_ref().ok();
        let is_proposed = |fix: &Fix| {
            fix.kind != FixKind::Edit || decisions.verdict(fix) != Some(Verdict::Accepted)
        };
        let proposed: Vec<usize> =
            (0..review.fixes.len()).filter(|&at| is_proposed(&review.fixes[at])).collect();
        let is_open = |&at: &usize| decisions.verdict(&review.fixes[at]).is_none();
        // A game's deck is opened for its fixes, so they stay in view once they are decided.

        let needs_a_review = proposed.iter().any(is_open)
            || (deck.file.is_the_games() && !proposed.is_empty())
            || review.violations.iter().any(Violation::is_of_a_missing_card);
        let is_folded = source.is_none() || (needs_a_review && !is_unfolded && is_shown.is_none());
        let mut diff = Self {
            review,
            source,
            decisions,
            rules,
            decks,
            lines: source
                .map(|source| lines::of(source, review, decisions, catalog))
                .unwrap_or_default(),
            grouping: if is_folded || catalog.is_empty() { Grouping::AsWritten } else { grouping },
            is_folded,
            needs_a_review,

            // Without a catalog the notes only say what was not checked, which the row of progress says too.
            diagnostics: deck.file.diagnostics_with(Some(review).filter(|_| !catalog.is_empty())),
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
        let mut blocks = diff.arrange(blocks);
        diff.place_violations(&blocks);
        if is_folded {
            let all = blocks.len();
            blocks.retain(|block| match *block {
                Block::Item(at) => {
                    diff.notes.contains_key(block) || !diff.lines[at].edit.is_empty()
                }
                _ => true,
            });
            blocks.extend((blocks.len() < all).then_some(Block::Fold(all - blocks.len())));
            diff.headings.clear();
        }
        let remarks =
            if is_shown.is_some() { 0 } else { diff.diagnostics.len() + diff.violations.len() };
        diff.blocks = (0..remarks).map(Block::Remark).chain(blocks).collect();
        diff
    }

    fn entries(&self) -> &'a [Entry] {
        self.source.map_or(&[], |deck| &deck.entries)
    }

    /// Returns the entry of the file that a block shows, or is shown in place of.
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
            Block::Remark(_) | Block::Fold(_) => None,
        }
    }

    pub fn violation(&self, block: Block) -> Option<&'a Violation> {
        let Block::Remark(at) = block else {
            return None;
        };
        self.violations.get(at.checked_sub(self.diagnostics.len())?).copied()
    }

    /// A user who has named a collection is told where the copies of a line's card are, or of an offered one.
    fn whereabouts(&self, block: Block) -> Option<String> {
        self.rules.catalog.vocabulary().owned.as_ref()?;
        let card = match block {
            Block::Item(at) => self.lines[at].card?,
            Block::Proposal(at)
                if let Fix { kind: FixKind::Tuning, card: Some(name), .. } =
                    &self.review.fixes[at] =>
            {
                self.rules.catalog.find(name)?
            }
            _ => return None,
        };
        self.decks.whereabouts(card).filter(|_| !is_basic_land(self.rules.catalog.name_of(card)))
    }

    fn face(&self, line: usize) -> Option<&'a Face> {
        Some(self.rules.catalog[self.lines.get(line)?.card?].card.front())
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
                    self.grouping.group_of(line, &self.rules.catalog)
                },
            )
        };
        let groups: Vec<(Zone, Group)> = self.lines.iter().map(group_of).collect();
        // In the file's order, a line that is new to its zone follows the last line that the file has in that zone.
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
        for at in lines().map(|(at, _)| at).sorted_unstable().dedup() {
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
            return (Severity::Warning, violation.message.clone());
        }
        let diagnostic = &self.diagnostics[at];
        let place = diagnostic.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        (diagnostic.severity, place + &capitalised(&diagnostic.explanation()))
    }

    fn item(&self, at: usize) -> PlainLine {
        let line = &self.lines[at];
        let face = self.face(at);
        let tags = line.entry.tags.iter().map(|tag| format!("#{tag} "));
        PlainLine {
            text: format!("{:>2} {}", line.entry.count, line.entry.shown_name()),
            flag: if self.notes.contains_key(&Block::Item(at)) { "missing" } else { "" },
            cost: face.map(|face| face.cost.clone()).unwrap_or_default(),
            edit: line.edit.clone(),
            more: tags.chain(face.map(|face| face.type_line.clone())).collect(),
        }
    }

    fn gist(&self, fix: &Fix) -> Gist {
        let replaced = fix.edits.iter().find_map(|edit| match edit {
            Edit::Replace(id, new, _) => Some((self.entries().get(id.0)?, new)),
            _ => None,
        });
        let named = |about: &str| Gist { about: about.to_owned(), ..Gist::default() };
        match (fix.kind, replaced) {
            (_, Some((old, new))) => match old.id.zip(new.id).filter(|_| old.name == new.name) {
                Some((was, is)) => Gist {
                    about: format!("{} {}:", old.count, old.name),
                    old: format!("id {was}"),
                    new: is.to_string(),
                },
                None => Gist {
                    about: old.count.to_string(),
                    old: old.shown_name().into_owned(),
                    new: new.name.clone(),
                },
            },
            (FixKind::Tuning, _) => {
                let cards = |lines: &str| {
                    Vec::from_iter(
                        lines.lines().map(|line| line.strip_prefix("1 ").unwrap_or(line)),
                    )
                    .join(", ")
                };
                let about = if fix.after.is_empty() { "Cut" } else { "" }.to_owned();
                Gist { about, old: cards(&fix.before), new: cards(&fix.after) }
            }
            (FixKind::Sort, _) => named("Sort the lines"),
            (FixKind::Basics, _) => named("Split the basic lands anew"),
            (FixKind::Layout, _) => named("Mend the spacing of the lines"),
            (FixKind::Encoding, _) => named("Use an encoding that the game reads"),
            (FixKind::Header | FixKind::Description, _) => {
                let field = fix.edits.iter().find_map(|edit| {
                    if let Edit::Field(field, _) = edit { Some(field.key()) } else { None }
                });
                match field {
                    Some(field) => Gist::of_texts(
                        format!("{}:", capitalised(field)),
                        fix.before.trim_start_matches(';'),
                        fix.after.trim_start_matches(';'),
                    ),
                    None => named("Tidy the header"),
                }
            }
            _ => {
                let without_ids = |text: &str| {
                    pattern!(r"(?m)^\.[0-9]+\s")
                        .replace_all(text, "")
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                Gist {
                    about: String::new(),
                    old: without_ids(&fix.before),
                    new: without_ids(&fix.after),
                }
            }
        }
    }

    /// A card that the user has picked for a line is neither sure nor a guess.
    fn label(&self, fix: &Fix) -> &'static str {
        let is_chosen = fix.key.topic().is_some_and(|topic| self.decisions.choice(topic).is_some());
        if is_chosen && matches!(fix.kind, FixKind::Card | FixKind::StandIn) {
            "yours"
        } else {
            fix.label()
        }
    }

    fn leaves_when_decided(&self, fix: &Fix) -> bool {
        matches!(fix.kind, FixKind::Tuning | FixKind::Basics)
    }

    fn is_a_list(&self) -> bool {
        !self.is_folded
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
            .map(|violation| violation.message.replace("`catalog fetch`, or ", ""))
            .or_else(|| self.whereabouts(block))
    }

    fn cards(&self, block: Block) -> Vec<&Card> {
        let catalog = &*self.rules.catalog;
        let line = match block {
            Block::Item(at) => Some(at),
            _ => self.entry_of(block),
        };
        let line = line.and_then(|at| self.lines.get(at));
        let lacking = || line.and_then(|line| self.rules.fullest(&line.entry.name));
        let known = match block {
            Block::Proposal(at)
                if let fix @ Fix { kind: FixKind::Tuning, .. } = &self.review.fixes[at] =>
            {
                let first = |lines: &str| catalog.find(lines.lines().next()?.split_once(' ')?.1);
                [&fix.before, &fix.after].map(|lines| {
                    first(lines)
                        .map(|card| &catalog[card])
                        .filter(|known| !is_basic_land(&known.card.name))
                })
            }
            Block::Proposal(at) if let Some(name) = &self.review.fixes[at].card => {
                [lacking(), catalog.find(name).map(|card| &catalog[card])]
            }
            _ => {
                [None, line.and_then(|line| line.card).map(|card| &catalog[card]).or_else(lacking)]
            }
        };
        known.into_iter().flatten().map(|known| &known.card).collect()
    }

    fn is_open(&self, item: usize) -> bool {
        self.notes.contains_key(&Block::Item(item))
            && !self.decisions.verdicts.contains_key(&FixKey::NoCard(EntryId(item)))
    }
}
