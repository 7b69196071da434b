//! The diff of a set's text: proposals to accept or reject, or what has changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::card::Card;
use crate::jobs::proofread::Proofread;
use crate::review::history::{History, Travel};
use crate::review::text::proof::Findings;
use crate::review::text::proof::soundness::Violation;
use crate::review::text::{self, TextFix, TextKind};
use crate::review::{Confidence, Decisions, Verdict};
use crate::text::Severity;
use crate::text::splice::{Edit, spliced};
use crate::tui::diff::{Block, DiffPane, Item, Subject};
use crate::tui::keys::Action;
use crate::workspace::spoiler_file::SpoilerFile;

const MOST_STEPS: usize = 200;

pub enum Purpose {
    Deciding,
    Proofreading,
    /// With the places of the cards that need printing again.
    Comparing(Vec<usize>),
}

pub struct Proposals {
    pub all: Vec<TextFix>,
    pub violations: Vec<Violation>,
    pub decisions: Decisions,
    pub purpose: Purpose,
    blocks: Vec<Block>,
    /// For the first block of each card.
    headings: FxHashMap<Block, String>,
}

pub struct Reviewing {
    pub title: String,
    pub proposals: Proposals,
    pub pane: DiffPane,
    /// As it will look with the accepted proposals, and the one under the cursor.
    pub card: Option<Card>,
    /// What the proposals are for.
    file: SpoilerFile,
    history: History<(Decisions, DiffPane)>,
    /// By their places, the proposals whose word the user has switched, as they first were. The word is among the decisions.
    switched: FxHashMap<usize, TextFix>,
}

impl Subject for Proposals {
    type Kind = TextKind;
    const KEY_FOR_OTHERS: &str = "Right";

    fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn proposals(&self) -> &[TextFix] {
        &self.all
    }

    fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    fn remark(&self, at: usize) -> (Severity, String) {
        (Severity::Warning, self.violations[at].message.clone())
    }

    fn item(&self, _: usize) -> Item {
        Item {
            text: String::new(),
            flag: "",
        }
    }

    fn heading(&self, block: Block) -> Option<&str> {
        self.headings.get(&block).map(String::as_str)
    }

    fn takes_verdicts(&self) -> bool {
        !matches!(self.purpose, Purpose::Comparing(_))
    }
}

impl Proposals {
    /// Each violation stands before the first proposal that is further down in the text.
    fn new(
        all: Vec<TextFix>,
        violations: Vec<Violation>,
        decisions: Decisions,
        purpose: Purpose,
    ) -> Self {
        let (mut blocks, mut waiting) = (Vec::new(), violations.iter().enumerate().peekable());
        for (at, fix) in all.iter().enumerate() {
            while let Some((remark, _)) =
                waiting.next_if(|(_, violation)| violation.line <= fix.line)
            {
                blocks.push(Block::Remark(remark));
            }
            blocks.push(Block::Proposal(at));
        }
        blocks.extend(waiting.map(|(remark, _)| Block::Remark(remark)));
        let owner = |block: &Block| match *block {
            Block::Proposal(at) => all[at].card.as_ref(),
            Block::Remark(at) | Block::Item(at) => Some(&violations[at].card),
        };
        let headings: FxHashMap<Block, String> = blocks
            .chunk_by(|first, next| owner(first) == owner(next))
            .filter_map(|run| Some((run[0], owner(&run[0])?.clone())))
            .collect();
        Self {
            all,
            violations,
            decisions,
            purpose,
            blocks,
            headings,
        }
    }
}

impl Reviewing {
    pub fn new(title: String, all: Vec<TextFix>, purpose: Purpose, file: &SpoilerFile) -> Self {
        Self::of(
            title,
            Proposals::new(all, Vec::new(), Decisions::default(), purpose),
            file,
        )
    }

    pub fn of_proofs(proofread: &Proofread) -> Self {
        let Findings { fixes, violations } = proofread.findings.clone();
        Self::of(
            "Proofreading".to_owned(),
            Proposals::new(
                fixes,
                violations,
                proofread.rejections.clone(),
                Purpose::Proofreading,
            ),
            &proofread.file,
        )
    }

    fn of(title: String, proposals: Proposals, file: &SpoilerFile) -> Self {
        let mut reviewing = Self {
            title,
            pane: DiffPane::at_start(&proposals),
            proposals,
            card: None,
            file: file.clone(),
            history: History::default(),
            switched: FxHashMap::default(),
        };
        reviewing.preview();
        reviewing
    }

    /// The place of the card that the cursor is on.
    pub fn place(&self) -> Option<usize> {
        match self.pane.block(&self.proposals)? {
            Block::Remark(at) => self.proposals.violations[at].place,
            _ => self.current()?.place,
        }
    }

    pub fn misspelt_word(&self) -> Option<String> {
        self.current()?
            .misspelt_word(&self.file.text)
            .map(str::to_owned)
    }

    /// Rejects every proposal to respell a word.
    pub fn reject_word(&mut self, word: &str) {
        let text = Arc::clone(&self.file.text);
        let is_about_it = |fix: &&TextFix| {
            fix.misspelt_word(&text)
                .is_some_and(|own| own.eq_ignore_ascii_case(word))
        };
        self.decide(|decisions, all| {
            decisions.verdicts.extend(
                all.iter()
                    .filter(is_about_it)
                    .map(|fix| (fix.key.clone(), Verdict::Rejected)),
            )
        });
        self.pane.go_to_open(&self.proposals);
        self.preview();
    }

    pub fn current(&self) -> Option<&TextFix> {
        match self.pane.block(&self.proposals)? {
            Block::Proposal(at) => self.proposals.all.get(at),
            _ => None,
        }
    }

    pub fn edits(&self) -> Vec<Edit> {
        text::edits(&self.proposals.all, &self.proposals.decisions, None)
    }

    fn preview(&mut self) {
        self.card = self.previewed();
    }

    /// The card under the cursor, with its accepted fixes and the current one made.
    fn previewed(&self) -> Option<Card> {
        let file = &self.file;
        let (place, key) = (self.place()?, self.current().map(|current| &current.key));
        let listed = file.spoiler.cards.get(place)?;
        let decisions = &self.proposals.decisions;
        let own = self.proposals.all.iter().filter(|other| {
            other.place == Some(place)
                && (Some(&other.key) == key || decisions.verdict(other).is_some())
        });
        let edits = text::edits(own, decisions, Some(Confidence::Guess));
        let start = listed.places[0].span.start;
        let records = &file.text[start..listed.places[listed.places.len() - 1].span.end];
        let moved: Vec<Edit> = edits
            .into_iter()
            .map(|(span, new)| (span.start - start..span.end - start, new))
            .collect();
        file.spoiler
            .parse_part(&spliced(records, moved), &file.simplify)
            .cards
            .into_iter()
            .next()
            .map(|listed| listed.card)
    }

    fn decide(&mut self, change: impl FnOnce(&mut Decisions, &[TextFix])) {
        self.history
            .record((self.proposals.decisions.clone(), self.pane));
        self.history.keep(MOST_STEPS);
        change(&mut self.proposals.decisions, &self.proposals.all);
    }

    /// A verdict on the word before it no longer holds.
    fn show_next_word(&mut self) {
        let Some(Block::Proposal(at)) = self.pane.block(&self.proposals) else {
            return;
        };
        let fix = self.proposals.all[at].clone();
        if let Some(next) = fix.alternatives.first() {
            self.decide(|decisions, _| {
                decisions.verdicts.remove(&fix.key);
                decisions.choices.insert(fix.key.clone(), next.name.clone());
            });
            self.switched.entry(at).or_insert(fix);
        }
    }

    fn follow_chosen_words(&mut self) {
        for (&at, first) in &self.switched {
            let word = self.proposals.decisions.choice(&first.key);
            let other = word.and_then(|word| first.with_alternative(word, &self.file.text));
            self.proposals.all[at] = other.unwrap_or_else(|| first.clone());
        }
    }

    fn travel(&mut self, travel: Travel) {
        if let Some((decisions, pane)) = self.history.take(travel) {
            let undone = (
                std::mem::replace(&mut self.proposals.decisions, decisions),
                std::mem::replace(&mut self.pane, pane),
            );
            self.history.taken(travel, undone);
        }
    }

    /// Returns whether this key left nothing to decide.
    pub fn act(&mut self, action: Action) -> bool {
        let key = self.current().map(|proposal| proposal.key.clone());
        match action {
            Action::Move(motion) => self.pane.go(motion, &self.proposals),
            Action::NextFix(direction) => self.pane.step(direction, &self.proposals),
            Action::Travel(travel) => self.travel(travel),
            Action::Change(_) => self.show_next_word(),
            Action::Decide(verdict) if let Some(key) = key.clone() => {
                self.decide(|decisions, _| _ = decisions.verdicts.insert(key, verdict))
            }
            Action::Toggle if let Some(key) = key => self.decide(|decisions, _| {
                let is_accepted = decisions.verdicts.get(&key) == Some(&Verdict::Accepted);
                decisions.verdicts.insert(key, Verdict::from(!is_accepted));
            }),
            Action::DecideRest(verdict) => {
                self.decide(|decisions, all| decisions.settle(all, verdict))
            }
            Action::AcceptSure => self.decide(|decisions, all| {
                decisions.settle(
                    all.iter().filter(|one| one.confidence == Confidence::Sure),
                    Verdict::Accepted,
                )
            }),
            _ => {}
        }
        self.follow_chosen_words();
        let is_done = matches!(
            action,
            Action::Decide(_) | Action::DecideRest(_) | Action::AcceptSure
        ) && !self.pane.go_to_open(&self.proposals);
        self.preview();
        is_done
    }
}
