//! This module merges two versions of a set that were made from one, card by card.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use similar::ChangeTag;

use super::{TextFix, TextKind};
use crate::review::proposals::Confidence;
use crate::spoiler::{Field, Place, Simplify, Spoiler};
use crate::text::difference;
use crate::text::lines::{line_ending, lines};

/// With more possible pairs than this, a renamed card counts as one that went and one that came.
const MOST_PAIRS: usize = 1_000_000;

pub struct Merged {
    /// Where both versions changed a card, this has the user's own, or else the one that still has the card.
    pub text: String,
    /// Each of these would take the other version of such a card.
    pub clashes: Vec<TextFix>,
}

/// A block is a card, a keyword or the header, with the comments that follow it.
#[derive(Default)]
struct Block {
    name: String,
    /// Its lines end in line feeds, whatever the file has.
    body: String,
    /// This many line ends part it from the next block.
    gap: usize,
}

/// One version's blocks, each with the index of the original block that it was made from.
struct Version {
    blocks: Vec<Block>,
    origins: Vec<Option<usize>>,
}

/// A row holds what the original and the two versions have of one card.
#[derive(Clone, Copy, Default)]
struct Trio<'a> {
    original: Option<&'a Block>,
    mine: Option<&'a Block>,
    theirs: Option<&'a Block>,
}

/// A card is known by its original block, or by its name and how many new ones of that name came before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Original(usize),
    New(&'a str, usize),
}

fn blocks(text: &str, simplify: &Simplify) -> Vec<Block> {
    let set = Spoiler::parse(text, simplify);
    let name_of =
        |place: &Place| place.span_of(Field::Name).map_or(place.title(text), |span| &text[span]);
    let places =
        set.cards.iter().flat_map(|listed| &listed.places).chain(&set.others).chain(&set.broken);
    let mut starts: Vec<(usize, &str)> = places
        .filter(|place| !place.flipped)
        .map(|place| (place.span.start, name_of(place)))
        .collect();
    starts.extend([(0, ""), (text.len(), "")]);
    starts.sort_unstable();
    let block = |pair: &[(usize, &str)]| {
        let whole: String = lines(&text[pair[0].0..pair[1].0])
            .flat_map(|line| [line.text, if line.ending.is_empty() { "" } else { "\n" }])
            .collect();
        let body = whole.trim_end_matches('\n');
        Block { name: pair[0].1.to_owned(), body: body.to_owned(), gap: whole.len() - body.len() }
    };
    starts.windows(2).map(block).filter(|block| !block.body.is_empty()).collect()
}

/// Says whether two blocks have half their lines in common, as a card and its renamed self do.
fn is_akin(one: &Block, other: &Block) -> bool {
    let shared = one.body.lines().filter(|line| other.body.lines().any(|own| own == *line)).count();
    shared > 0 && 2 * shared >= one.body.lines().count().max(other.body.lines().count())
}

impl Version {
    fn of(blocks: Vec<Block>, originals: &[Block]) -> Self {
        let mut origins = vec![None; blocks.len()];
        let mut is_free = vec![true; originals.len()];
        let keys: [fn(&Block) -> &str; 2] = [|block| &block.body, |block| &block.name];
        for key in keys {
            let mut waiting = FxHashMap::<&str, VecDeque<usize>>::default();
            for at in (0..originals.len()).filter(|&at| is_free[at]) {
                waiting.entry(key(&originals[at])).or_default().push_back(at);
            }
            for (block, origin) in
                blocks.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none())
            {
                *origin = waiting.get_mut(key(block)).and_then(VecDeque::pop_front);
                origin.inspect(|&at| is_free[at] = false);
            }
        }
        let mut free: Vec<usize> = (0..originals.len()).filter(|&at| is_free[at]).collect();
        if free.len() * origins.iter().filter(|origin| origin.is_none()).count() <= MOST_PAIRS {
            for (block, origin) in
                blocks.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none())
            {
                *origin = free
                    .iter()
                    .position(|&at| is_akin(block, &originals[at]))
                    .map(|at| free.remove(at));
            }
        }
        Self { blocks, origins }
    }

    fn identities(&self) -> Vec<Identity<'_>> {
        let mut seen = FxHashMap::<&str, usize>::default();
        let mut new = |name| {
            Identity::New(name, *seen.entry(name).and_modify(|count| *count += 1).or_default())
        };
        self.blocks
            .iter()
            .zip(&self.origins)
            .map(|(block, origin)| origin.map_or_else(|| new(&block.name), Identity::Original))
            .collect()
    }

    fn is_reordered(&self) -> bool {
        !self.origins.iter().flatten().is_sorted()
    }
}

/// Keeps the order of `leading`. What only `other` has follows the card that it follows there.
fn order<'a>(leading: &[Identity<'a>], other: &[Identity<'a>]) -> Vec<Identity<'a>> {
    let places: FxHashMap<Identity<'a>, usize> = leading.iter().copied().zip(1..).collect();
    let mut all: Vec<(usize, Identity<'a>)> = (1..).zip(leading.iter().copied()).collect();
    let mut after = 0;
    for &identity in other {
        match places.get(&identity) {
            Some(&place) => after = place,
            None => all.push((after, identity)),
        }
    }
    all.sort_by_cached_key(|(place, _)| *place);
    all.into_iter().map(|(_, identity)| identity).collect()
}

impl<'a> Trio<'a> {
    /// Returns the block to keep. If both versions changed it, this also returns the other choice and a reason.
    fn settle(self) -> (Option<&'a Block>, Option<(&'a str, &'static str)>) {
        let [original, mine, theirs] = [self.original, self.mine, self.theirs]
            .map(|block| block.map(|block| block.body.as_str()));
        match (mine, theirs) {
            _ if mine == original || mine == theirs => (self.theirs, None),
            _ if theirs == original => (self.mine, None),
            (Some(_), Some(theirs)) => (
                self.mine,
                Some((
                    theirs,
                    "It was changed both here and on disk. Accept to take the version on disk, or reject to keep yours.",
                )),
            ),
            (Some(_), None) => (
                self.mine,
                Some((
                    "",
                    "You changed it, and it was removed on disk. Accept to remove it, or reject to keep yours.",
                )),
            ),
            (None, _) => (
                self.theirs,
                Some((
                    "",
                    "You removed it, and it was changed on disk. Accept to remove it, or reject to keep the version on disk.",
                )),
            ),
        }
    }
}

/// Returns the lines that only one text has, for each of the two.
fn differing_lines(one: &str, other: &str) -> [String; 2] {
    let [one, other]: [Vec<&str>; 2] =
        [one, other].map(|text| text.split_inclusive('\n').collect());
    let runs = difference::runs(&one, &other);
    [ChangeTag::Delete, ChangeTag::Insert].map(|own| {
        runs.iter().filter(|(tag, _)| *tag == own).map(|(_, run)| run.as_str()).collect()
    })
}

/// Merges `mine` and `theirs`, which were both made from `original`. The result has the line ends of `theirs`.
pub fn merge([original, mine, theirs]: [&str; 3], simplify: &Simplify) -> Merged {
    let ending = line_ending(theirs, "\n");
    let originals = blocks(original, simplify);
    let [mine, theirs] = [mine, theirs].map(|text| Version::of(blocks(text, simplify), &originals));
    let [my_order, their_order] = [&mine, &theirs].map(Version::identities);
    let mut trios = FxHashMap::<Identity<'_>, Trio<'_>>::default();
    for (at, block) in originals.iter().enumerate() {
        trios.entry(Identity::Original(at)).or_default().original = Some(block);
    }
    for (identity, block) in my_order.iter().zip(&mine.blocks) {
        trios.entry(*identity).or_default().mine = Some(block);
    }
    for (identity, block) in their_order.iter().zip(&theirs.blocks) {
        trios.entry(*identity).or_default().theirs = Some(block);
    }
    let order = if mine.is_reordered() {
        order(&my_order, &their_order)
    } else {
        order(&their_order, &my_order)
    };
    let settled = order.iter().map(|identity| trios[identity].settle());
    let kept: Vec<_> = settled.filter_map(|(block, clash)| Some((block?, clash))).collect();

    let mut merged = Merged { text: String::new(), clashes: Vec::new() };
    for (at, &(block, clash)) in kept.iter().enumerate() {
        // A block that ended its file needs an empty line once another follows it.
        let was_last = [&mine, &theirs]
            .iter()
            .any(|version| version.blocks.last().is_some_and(|last| std::ptr::eq(last, block)));
        let gap = if at + 1 == kept.len() {
            theirs.blocks.last().map_or(1, |last| last.gap)
        } else if was_last {
            block.gap.max(2)
        } else {
            block.gap
        };
        let start = merged.text.len();
        merged.text += &block.body.replace('\n', ending);
        let end_of_body = merged.text.len();
        merged.text += &ending.repeat(gap);
        if let Some((other, reason)) = clash {
            let end = if other.is_empty() { merged.text.len() } else { end_of_body };
            let fix = TextFix::new(
                TextKind::Clash,
                at.to_string(),
                0,
                differing_lines(&block.body, other),
                reason.to_owned(),
            );
            let fix =
                TextFix { card: Some(block.name.clone()), confidence: Confidence::Guess, ..fix };
            merged.clashes.push(fix.making((start..end, other.replace('\n', ending))));
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::splice::spliced;

    /// `A1 B2` is a set with a card A that costs 1, and a card B that costs 2.
    fn set(cards: &str) -> String {
        let record = |card: &str| {
            format!(
                "\nCard Name: {}\nCost: {}\nType: Artifact\nNotes: {}\n",
                &card[..1],
                &card[1..],
                card[..1].to_uppercase()
            )
        };
        "Format: 2\n".to_owned() + &cards.split_whitespace().map(record).collect::<String>()
    }

    fn merged(versions: [&str; 3]) -> Merged {
        merge(versions.map(set).each_ref().map(String::as_str), &Simplify::default())
    }

    #[test]
    fn changes_to_different_cards_are_all_kept() {
        for (mine, theirs, both) in [
            ("A5 B2 C3", "A1 B6 C3", "A5 B6 C3"),
            ("a1 B2 C3", "A1 C3", "a1 C3"),
            ("A1 B2 C3 D4", "A1 B2 C7 E5", "A1 B2 C7 D4 E5"),
            ("C3 A1 B2", "A9 B2 C3", "C3 A9 B2"),
            ("A5 B2 C3", "A5 B2 C3", "A5 B2 C3"),
        ] {
            let merged = merged(["A1 B2 C3", mine, theirs]);
            assert!(merged.clashes.is_empty(), "{mine} and {theirs}");
            let sorted = |text: &str| {
                text.split("\n\n")
                    .map(|block| block.trim().to_owned())
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(sorted(&merged.text), sorted(&set(both)));
            assert!(mine.contains('D') || merged.text == set(both), "{}", merged.text);
        }
    }

    #[test]
    fn a_card_that_both_changed_is_a_choice() {
        for (mine, theirs, rejected, accepted) in [
            ("A5 B2", "A6 B7", "A5 B7", "A6 B7"),
            ("a1 B2", "A6 B2", "a1 B2", "A6 B2"),
            ("A5 B2", "B2", "A5 B2", "B2"),
            ("B2", "A6 B2", "A6 B2", "B2"),
            ("A1 B2 D4", "A1 B2 D5", "A1 B2 D4", "A1 B2 D5"),
        ] {
            let Merged { text, clashes } = merged(["A1 B2", mine, theirs]);
            assert_eq!((&text, clashes.len()), (&set(rejected), 1));
            assert_eq!(spliced(&text, clashes[0].edits.clone()), set(accepted));
        }
    }

    #[test]
    fn other_line_ends_on_disk_are_no_change() {
        let theirs = set("A1 B7").replace('\n', "\r\n");
        let merged = merge([&set("A1 B2"), &set("A5 B2"), &theirs], &Simplify::default());
        assert_eq!(merged.text, set("A5 B7").replace('\n', "\r\n"));
    }
}
