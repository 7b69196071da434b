//! A subject supplies what a diff shows, so that the pane need not know what its rows are about.

use crate::card::{Card, ManaCost};
use crate::review::proposals::{Kind, Proposal, Verdict};
use crate::text::Severity;

/// A block is one row of a diff. Most blocks hold an index into the subject's own list of such things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Remark(usize),
    Proposal(usize),
    Item(usize),
    /// This stands for the given number of lines that need no change.
    Fold(usize),
}

/// A plain line is a line of the source for which nothing is proposed.
#[derive(Default)]
pub struct PlainLine {
    pub text: String,
    /// This word says what is wrong with the line, and is empty if nothing is.
    pub flag: &'static str,
    pub cost: ManaCost,
    /// This says what the user has done to the line.
    pub edit: String,
    /// This further text is shown where there is room.
    pub more: String,
}

/// A gist sums up a proposal in one row: what it is about, what it removes and what it puts in.
#[derive(Default)]
pub struct Gist {
    pub about: String,
    pub old: String,
    pub new: String,
}

impl Gist {
    /// Builds a gist from only the words that differ between two texts.
    pub fn of_texts(about: String, before: &str, after: &str) -> Self {
        let old: Vec<&str> = before.split_whitespace().collect();
        let new: Vec<&str> = after.split_whitespace().collect();
        let is_same = |(old, new): &(&&str, &&str)| old == new;
        let start = old.iter().zip(&new).take_while(is_same).count();
        let end =
            old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        // Words that are only added or only removed keep the word before them, which shows where the change is.
        let start = start.saturating_sub(usize::from(start + end == old.len().min(new.len())));
        Self {
            about,
            old: old[start..old.len() - end].join(" "),
            new: new[start..new.len() - end].join(" "),
        }
    }
}

pub trait Subject {
    type Kind: Kind;

    fn blocks(&self) -> &[Block];

    fn proposals(&self) -> &[Proposal<Self::Kind>];

    fn verdict(&self, proposal: &Proposal<Self::Kind>) -> Option<Verdict>;

    fn gist(&self, proposal: &Proposal<Self::Kind>) -> Gist;

    fn remark(&self, at: usize) -> (Severity, String);

    fn item(&self, _at: usize) -> PlainLine {
        PlainLine::default()
    }

    /// Returns the word shown before a proposal, which says how far the proposal can be trusted.
    fn label(&self, proposal: &Proposal<Self::Kind>) -> &'static str {
        proposal.label()
    }

    /// Says whether a proposal leaves the diff once it has a verdict.
    fn leaves_when_decided(&self, _proposal: &Proposal<Self::Kind>) -> bool {
        false
    }

    /// Returns a title, if a new part of the diff starts at this block.
    fn heading(&self, _block: Block) -> Option<&str> {
        None
    }

    /// Says whether this is a plain list, which needs no column for labels and may flow into several columns.
    fn is_a_list(&self) -> bool {
        false
    }

    /// Says what is wrong with a block's line, besides what a proposal says.
    fn note(&self, _block: Block) -> Option<String> {
        None
    }

    /// Returns the cards that explain a block. The card that it would put in comes last.
    fn cards(&self, _block: Block) -> Vec<&Card> {
        Vec::new()
    }

    /// Says whether an item needs the user's attention, though nothing is proposed for it.
    fn is_open(&self, _item: usize) -> bool {
        false
    }
}
