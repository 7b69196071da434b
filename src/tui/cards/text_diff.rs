//! This diff of a set's text shows either proposals to accept or reject, or what has changed.

use crate::card::Card;
use crate::documents::set::review::{Purpose, TextReview};
use crate::review::proposals::Verdict;
use crate::review::set::{TextFix, TextKind};
use crate::text::Severity;
use crate::tui::diff::{Block, DiffPane, Gist, Subject};
use crate::tui::widgets::clipped;

pub struct TextDiff {
    pub review: TextReview,
    blocks: Vec<Block>,
}

pub struct Reviewing {
    pub title: String,
    pub diff: TextDiff,
    pub pane: DiffPane,
    /// This is the card as it will look with the accepted proposals and the one under the cursor.
    pub card: Option<Card>,
}

impl Subject for TextDiff {
    type Kind = TextKind;

    fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn proposals(&self) -> &[TextFix] {
        &self.review.fixes
    }

    fn verdict(&self, fix: &TextFix) -> Option<Verdict> {
        self.review.decisions.verdict(fix)
    }

    fn remark(&self, at: usize) -> (Severity, String) {
        let violation = &self.review.violations[at];
        let is_named = violation.message.contains(&violation.card);
        (
            Severity::Warning,
            if is_named {
                violation.message.clone()
            } else {
                format!("{}: {}", violation.card, violation.message)
            },
        )
    }

    fn gist(&self, fix: &TextFix) -> Gist {
        let card = fix.card.as_ref().map(|name| format!("{}:", clipped(name, 16)));
        let name = || fix.after.lines().next()?.split_once(':').map(|(_, name)| name.trim());
        match name().filter(|_| fix.kind == TextKind::Token) {
            Some(name) => Gist {
                about: card.unwrap_or_default(),
                old: String::new(),
                new: format!("the {name} token"),
            },
            None => Gist::of_texts(card.unwrap_or_default(), &fix.before, &fix.after),
        }
    }

    /// Returns no label in a comparison, whose changes are only looked at.
    fn label(&self, fix: &TextFix) -> &'static str {
        if matches!(self.review.purpose, Purpose::Comparing(_)) { "" } else { fix.label() }
    }
}

impl TextDiff {
    /// Orders the rows so that each violation stands before the first proposal at or below its line.
    fn of(review: TextReview) -> Self {
        let all = &review.fixes;
        let violations = &review.violations;
        let mut blocks = Vec::new();
        let mut waiting = violations.iter().enumerate().peekable();
        for (at, fix) in all.iter().enumerate() {
            while let Some((remark, _)) =
                waiting.next_if(|(_, violation)| violation.line <= fix.line)
            {
                blocks.push(Block::Remark(remark));
            }
            blocks.push(Block::Proposal(at));
        }
        blocks.extend(waiting.map(|(remark, _)| Block::Remark(remark)));
        Self { review, blocks }
    }
}

impl Reviewing {
    pub fn new(title: impl Into<String>, review: TextReview) -> Box<Self> {
        let diff = TextDiff::of(review);
        let mut reviewing =
            Self { title: title.into(), pane: DiffPane::at_start(&diff), diff, card: None };
        reviewing.preview();
        reviewing.into()
    }

    pub fn review(&self) -> &TextReview {
        &self.diff.review
    }

    /// Returns the index of the proposal under the cursor.
    pub fn current(&self) -> Option<usize> {
        match self.pane.block(&self.diff)? {
            Block::Proposal(at) => Some(at),
            _ => None,
        }
    }

    /// Returns the index of the card that the cursor's row is about.
    pub fn place(&self) -> Option<usize> {
        match self.pane.block(&self.diff)? {
            Block::Proposal(at) => self.review().fixes[at].place,
            Block::Remark(at) => self.review().violations[at].place,
            Block::Item(_) | Block::Fold(_) => None,
        }
    }

    /// Returns the side of the card that the cursor's row is about.
    pub fn side(&self) -> Option<usize> {
        let line = match self.pane.block(&self.diff)? {
            Block::Proposal(at) => self.review().fixes[at].line,
            Block::Remark(at) => self.review().violations[at].line,
            Block::Item(_) | Block::Fold(_) => return None,
        };
        Some(self.review().face_at(self.place()?, line).min(self.card.as_ref()?.sides().len() - 1))
    }

    pub fn misspelt_word(&self) -> Option<String> {
        self.review().misspelt_word(self.current()?).map(str::to_owned)
    }

    pub fn reject_word(&mut self, word: &str) {
        self.diff.review.reject_word(self.current(), word);
        self.pane.go_to_open(&self.diff);
        self.preview();
    }

    pub fn preview(&mut self) {
        self.card = self.place().and_then(|place| self.review().card(place, self.current()));
    }
}
