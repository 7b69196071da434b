//! The diff of a set's text: proposals to accept or reject, or what has changed.

use crate::card::Card;
use crate::review::history::{History, Travel};
use crate::review::text::{self, TextFix, TextKind};
use crate::review::{Confidence, Decisions, Verdict};
use crate::spoiler::Listed;
use crate::text::Severity;
use crate::text::splice::{Edit, spliced};
use crate::tui::diff::{Block, DiffPane, Item, Subject};
use crate::tui::keys::Action;
use crate::workspace::spoiler_file::SpoilerFile;

const MOST_STEPS: usize = 200;

pub enum Purpose {
    Deciding,
    /// With the places of the cards that need printing again.
    Comparing(Vec<usize>),
}

pub struct Proposals {
    pub all: Vec<TextFix>,
    pub decisions: Decisions,
    pub purpose: Purpose,
    blocks: Vec<Block>,
}

pub struct Reviewing {
    pub title: String,
    pub proposals: Proposals,
    pub pane: DiffPane,
    /// As it will look with the accepted proposals, and the one under the cursor.
    pub card: Option<Card>,
    history: History<(Decisions, DiffPane)>,
}

impl Subject for Proposals {
    type Kind = TextKind;

    fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn proposals(&self) -> &[TextFix] {
        &self.all
    }

    fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    fn remark(&self, _: usize) -> (Severity, String) {
        (Severity::Note, String::new())
    }

    fn item(&self, _: usize) -> Item {
        Item {
            text: String::new(),
            flag: "",
        }
    }

    fn heading(&self, block: Block) -> Option<&str> {
        let Block::Proposal(at) = block else {
            return None;
        };
        self.all[at]
            .card
            .as_deref()
            .filter(|_| at == 0 || self.all[at - 1].card != self.all[at].card)
    }

    fn takes_verdicts(&self) -> bool {
        matches!(self.purpose, Purpose::Deciding)
    }
}

impl Reviewing {
    pub fn new(title: String, all: Vec<TextFix>, purpose: Purpose, file: &SpoilerFile) -> Self {
        let proposals: Proposals = Proposals {
            blocks: (0..all.len()).map(Block::Proposal).collect(),
            all,
            decisions: Decisions::default(),
            purpose,
        };
        let mut reviewing: Self = Self {
            title,
            pane: DiffPane::at_start(&proposals),
            proposals,
            card: None,
            history: History::default(),
        };
        reviewing.preview(file);
        reviewing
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

    fn preview(&mut self, file: &SpoilerFile) {
        let previewed = || -> Option<Card> {
            let current: &TextFix = self.current()?;
            let listed: &Listed = file.spoiler.cards.get(current.place?)?;
            let decisions: &Decisions = &self.proposals.decisions;
            let own = self.proposals.all.iter().filter(|other| {
                other.place == current.place
                    && (other.key == current.key || decisions.verdict(other).is_some())
            });
            let edits: Vec<Edit> = text::edits(own, decisions, Some(Confidence::Guess));
            let start: usize = listed.places[0].span.start;
            let records: &str = &file.text[start..listed.places[listed.places.len() - 1].span.end];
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
        };
        self.card = previewed();
    }

    fn decide(&mut self, change: impl FnOnce(&mut Decisions, &[TextFix])) {
        self.history
            .record((self.proposals.decisions.clone(), self.pane));
        self.history.keep(MOST_STEPS);
        change(&mut self.proposals.decisions, &self.proposals.all);
    }

    fn travel(&mut self, travel: Travel) {
        if let Some((decisions, pane)) = self.history.take(travel) {
            let undone: (Decisions, DiffPane) = (
                std::mem::replace(&mut self.proposals.decisions, decisions),
                std::mem::replace(&mut self.pane, pane),
            );
            self.history.taken(travel, undone);
        }
    }

    /// Returns whether this key left nothing to decide.
    pub fn act(&mut self, action: Action, file: &SpoilerFile) -> bool {
        let Some(key) = self.current().map(|proposal| proposal.key.clone()) else {
            return false;
        };
        match action {
            Action::Move(motion) => self.pane.go(motion, &self.proposals),
            Action::NextFix(direction) => self.pane.step(direction, &self.proposals),
            Action::Travel(travel) => self.travel(travel),
            Action::Decide(verdict) => {
                self.decide(|decisions, _| _ = decisions.verdicts.insert(key, verdict))
            }
            Action::Toggle => self.decide(|decisions, _| {
                let is_accepted: bool = decisions.verdicts.get(&key) == Some(&Verdict::Accepted);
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
        let is_done: bool = matches!(
            action,
            Action::Decide(_) | Action::DecideRest(_) | Action::AcceptSure
        ) && !self.pane.go_to_open(&self.proposals);
        self.preview(file);
        is_done
    }
}
