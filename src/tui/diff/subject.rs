//! What a diff shows. The pane knows nothing of what its rows are about.

use crate::card::{Card, ManaCost};
use crate::review::proposals::{Kind, Proposal, Verdict};
use crate::text::Severity;

/// One row. Most hold a place in their subject's own list of such things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Remark(usize),
    Proposal(usize),
    Item(usize),
    /// This stands for so many lines that need nothing.
    Fold(usize),
}

/// A line of the source that nothing is proposed for.
#[derive(Default)]
pub struct PlainLine {
    pub text: String,
    /// A word on what is wrong with it.
    pub flag: &'static str,
    pub cost: ManaCost,
    /// What the user has done to it.
    pub edit: String,
    /// This is shown where there is room.
    pub more: String,
}

/// A proposal in one row: what it is about, what goes and what comes.
#[derive(Default)]
pub struct Gist {
    pub about: String,
    pub old: String,
    pub new: String,
}

impl Gist {
    /// Only the words that differ between two texts.
    pub fn of_texts(about: String, before: &str, after: &str) -> Self {
        let old: Vec<&str> = before.split_whitespace().collect();
        let new: Vec<&str> = after.split_whitespace().collect();
        let is_same = |(old, new): &(&&str, &&str)| old == new;
        let start = old.iter().zip(&new).take_while(is_same).count();
        let end =
            old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        // Words that are only added or only removed keep a neighbour, which shows where.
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

    /// The word before a proposal, which says how far it can be trusted.
    fn label(&self, proposal: &Proposal<Self::Kind>) -> &'static str {
        proposal.label()
    }

    /// The title of the part that starts at a block.
    fn heading(&self, _block: Block) -> Option<&str> {
        None
    }

    /// Whether it is a list for its own sake, which needs no column for labels and may flow into several columns.
    fn is_a_list(&self) -> bool {
        false
    }

    /// What is wrong with a block's line, besides what a proposal says.
    fn note(&self, _block: Block) -> Option<String> {
        None
    }

    /// The cards that explain a block. The one that it would put in comes last.
    fn cards(&self, _block: Block) -> Vec<&Card> {
        Vec::new()
    }

    /// Whether an item needs the user, though nothing is proposed for it.
    fn is_open(&self, _item: usize) -> bool {
        false
    }
}
