//! The diff pane: a column of remarks, proposals and unchanged lines, with a cursor. It knows nothing of what they are about.

mod paint;

use ratatui::layout::Size;
use ratatui::text::Line;

use self::paint::Painter;
use super::colors::ScreenColors;
use super::keys::{Direction, Motion};
use super::widgets::{Cursor, Focus};
use crate::review::proposals::{Kind, Proposal, Verdict};
use crate::text::Severity;

/// Each holds a place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Remark(usize),
    Proposal(usize),
    Item(usize),
}

/// A line of the source that nothing is proposed for.
pub struct PlainLine {
    pub text: String,
    /// A word or two on what is wrong with it.
    pub flag: &'static str,
    /// For a line of a list that is shown for its own sake, and not as the context of proposals.
    pub listed: Option<ListDetails>,
}

#[derive(Default)]
pub struct ListDetails {
    pub cost: crate::card::ManaCost,
    /// What the user has done to it.
    pub edit: String,
    /// Shown where there is room.
    pub more: String,
}

/// What a diff shows.
pub trait Subject {
    type Kind: Kind;
    /// The key that leads to a proposal's alternatives.
    const KEY_FOR_OTHERS: &str = "e";

    fn blocks(&self) -> &[Block];
    fn proposals(&self) -> &[Proposal<Self::Kind>];
    fn verdict(&self, proposal: &Proposal<Self::Kind>) -> Option<Verdict>;
    fn remark(&self, at: usize) -> (Severity, String);
    fn item(&self, at: usize) -> PlainLine;
    /// The title of the part that starts at a block.
    fn heading(&self, block: Block) -> Option<&str>;

    /// Whether its items are a list of their own, which then needs no gutter.
    fn is_a_list(&self) -> bool {
        false
    }

    /// What is wrong with a block's line, said below it.
    fn note(&self, _block: Block) -> Option<String> {
        None
    }

    /// More about a block's line, for a wide screen.
    fn detail(&self, _block: Block) -> Option<String> {
        None
    }

    /// Whether its proposals are there to be decided, and not only to be seen.
    fn takes_verdicts(&self) -> bool {
        true
    }

    /// Whether an item needs the user, though nothing is proposed for it.
    fn is_open(&self, _item: usize) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DiffPane {
    cursor: Cursor,
}

fn proposal_at<S: Subject>(subject: &S, at: usize) -> Option<&Proposal<S::Kind>> {
    match subject.blocks().get(at)? {
        Block::Proposal(at) => subject.proposals().get(*at),
        _ => None,
    }
}

fn is_open(subject: &impl Subject, at: usize) -> bool {
    match subject.blocks()[at] {
        Block::Item(item) => subject.is_open(item),
        _ => proposal_at(subject, at).is_some_and(|proposal| subject.verdict(proposal).is_none()),
    }
}

impl DiffPane {
    /// On the first proposal without a verdict, or else on the first.
    pub fn at_start(subject: &impl Subject) -> Self {
        let all = || 0..subject.blocks().len();
        let first = all()
            .find(|&at| is_open(subject, at))
            .or_else(|| all().find(|&at| proposal_at(subject, at).is_some()));
        Self { cursor: Cursor { at: first.unwrap_or(0), offset: 0 } }
    }

    pub fn block(self, subject: &impl Subject) -> Option<Block> {
        subject.blocks().get(self.cursor.at).copied()
    }

    /// The place of the proposal under the cursor among those shown, from 1.
    pub fn number(self, subject: &impl Subject) -> Option<usize> {
        proposal_at(subject, self.cursor.at)?;
        Some((0..=self.cursor.at).filter(|&at| proposal_at(subject, at).is_some()).count())
    }

    pub fn go(&mut self, motion: Motion, subject: &impl Subject) {
        self.cursor.go(motion, subject.blocks().len());
    }

    /// Goes to the last block that passes a test, if any does.
    pub fn go_to_block(&mut self, subject: &impl Subject, test: impl Fn(Block) -> bool) {
        self.cursor.at =
            subject.blocks().iter().rposition(|block| test(*block)).unwrap_or(self.cursor.at);
    }

    pub fn go_to<S: Subject>(&mut self, key: &<S::Kind as Kind>::Key, subject: &S) {
        if let Some(at) = (0..subject.blocks().len())
            .find(|&at| proposal_at(subject, at).is_some_and(|proposal| proposal.key == *key))
        {
            self.cursor.at = at;
        }
    }

    /// Moves on to the next proposal without a verdict, and round to the top. Returns whether there is one.
    pub fn go_to_open(&mut self, subject: &impl Subject) -> bool {
        let length = subject.blocks().len();
        let from = self.cursor.at.min(subject.blocks().len());
        let next = (from..length).chain(0..from).find(|&at| is_open(subject, at));
        self.cursor.at = next.unwrap_or(self.cursor.at);
        next.is_some()
    }

    pub fn step(&mut self, direction: Direction, subject: &impl Subject) {
        let mut stops = (0..subject.blocks().len()).filter(|&at| {
            proposal_at(subject, at).is_some() || subject.note(subject.blocks()[at]).is_some()
        });
        let next = match direction {
            Direction::Forward => stops.find(|&at| at > self.cursor.at),
            Direction::Back => stops.rfind(|&at| at < self.cursor.at),
        };
        self.cursor.at = next.unwrap_or(self.cursor.at);
    }

    /// Shows the cursor's block and a line more. Without the focus, remarks at the top come first.
    pub fn scroll(
        &mut self,
        subject: &impl Subject,
        room: Size,
        focus: Focus,
        colors: &ScreenColors,
    ) {
        let blocks = subject.blocks();
        self.cursor.at = self.cursor.at.min(blocks.len().saturating_sub(1));
        if blocks.is_empty() || (focus == Focus::Off && matches!(blocks[0], Block::Remark(_))) {
            self.cursor.offset = 0;
            return;
        }
        let mut earliest = self.cursor.at;
        let mut used = 1;
        for at in (0..=self.cursor.at).rev() {
            used += self.paint(subject, at, room.width, focus, colors).len();
            if used > usize::from(room.height) {
                break;
            }
            earliest = at;
        }
        self.cursor.offset = self.cursor.offset.clamp(earliest, self.cursor.at);
    }

    pub fn lines(
        self,
        subject: &impl Subject,
        room: Size,
        focus: Focus,
        colors: &ScreenColors,
    ) -> Vec<Line<'static>> {
        (self.cursor.offset..subject.blocks().len())
            .flat_map(|at| self.paint(subject, at, room.width, focus, colors))
            .take(room.height.into())
            .collect()
    }

    fn paint(
        self,
        subject: &impl Subject,
        at: usize,
        width: u16,
        focus: Focus,
        colors: &ScreenColors,
    ) -> Vec<Line<'static>> {
        Painter { colors, width, is_selected: focus == Focus::On && at == self.cursor.at }
            .block(subject, subject.blocks()[at])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::proposals::Stress;
    use crate::review::set::TextDecisions;

    #[derive(Clone, Copy, Debug, serde::Serialize)]
    struct Spelling;

    impl Kind for Spelling {
        type Edit = ();
        type Key = String;

        fn stress(self) -> Stress {
            Stress::Words
        }
    }

    struct Poem(Vec<Proposal<Spelling>>, TextDecisions);

    impl Subject for Poem {
        type Kind = Spelling;

        fn blocks(&self) -> &[Block] {
            &[Block::Proposal(0), Block::Item(0), Block::Proposal(1)]
        }
        fn proposals(&self) -> &[Proposal<Spelling>] {
            &self.0
        }
        fn verdict(&self, proposal: &Proposal<Spelling>) -> Option<Verdict> {
            self.1.verdict(proposal)
        }
        fn remark(&self, _: usize) -> (Severity, String) {
            unreachable!()
        }
        fn item(&self, _: usize) -> PlainLine {
            PlainLine { listed: None, text: "are red".into(), flag: "" }
        }
        fn heading(&self, _: Block) -> Option<&str> {
            None
        }
    }

    #[test]
    fn the_pane_reviews_text_that_is_no_deck() {
        let proposal = |old: &str, new: &str| {
            Proposal::new(Spelling, new.into(), 1, [old.into(), new.into()], "Misspelt.".into())
        };
        let mut poem = Poem(
            vec![proposal("Rozes", "Roses"), proposal("Vilets", "Violets")],
            Default::default(),
        );
        let mut pane = DiffPane::at_start(&poem);
        poem.1.settle(&poem.0[..1], Verdict::Rejected);
        assert!(pane.go_to_open(&poem));
        let home = crate::workspace::Home(tempfile::tempdir().unwrap().path().to_owned());
        let workspace = crate::workspace::Workspace::open(&[], Default::default(), home).unwrap();
        let colors = ScreenColors::load(&workspace, crate::tui::colors::Depth::True).unwrap();
        let lines: Vec<String> = pane
            .lines(&poem, Size::new(40, 9), Focus::On, &colors)
            .iter()
            .map(Line::to_string)
            .collect();
        assert_eq!(
            [&lines[0], &lines[3], &lines[4]],
            [" ✗ sure   - Rozes", "            are red", "▸? sure   - Vilets"]
        );
    }
}
