//! This module writes booster packs and sealed pools as deck lists.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Report;
use crate::card::Card;
use crate::card::boosters::{Dealer, PACKS_IN_A_POOL};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Workspace, files};

const MOST: usize = 1000;
const ALL: &str = "all.txt";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Packs(usize),
    Pools(usize),
}

pub struct Boosters {
    pub file: SpoilerFile,
    pub wanted: Wanted,
    /// If no seed is given, the clock gives one.
    pub seed: Option<u64>,
    pub out: Option<PathBuf>,
}

/// The list names the cards in the order in which each was first dealt.
fn list(dealt: &[usize], cards: &[&Card]) -> String {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &card in dealt {
        *counts.entry(card).or_default() += 1;
    }
    dealt
        .iter()
        .filter_map(|card| Some(format!("{} {}\n", counts.remove(card)?, cards[*card].name)))
        .collect()
}

impl Boosters {
    pub fn run(self, workspace: &Workspace) -> Outcome<Report> {
        let (count, noun, packs_in_one): (usize, &str, usize) = match self.wanted {
            Wanted::Packs(count) => (count, "pack", 1),
            Wanted::Pools(count) => (count, "pool", PACKS_IN_A_POOL),
        };
        if !(1..=MOST).contains(&count) {
            return Err(Diagnostic::error(format!(
                "the number of {noun}s must be from 1 to 1,000"
            )));
        }
        let seed = self.seed.unwrap_or_else(crate::card::boosters::fresh_seed);
        let set: &PathBuf = &self.file.path;
        let cards: Vec<&Card> = self.file.spoiler.each_card().collect();
        let mut dealer =
            Dealer::new(&cards, self.file.spoiler.preamble.header.pack.unwrap_or_default(), seed)
                .ok_or_else(|| {
                Diagnostic::error("it has only tokens, basic lands and cut cards").in_file(set)
            })?;
        let dealt: Vec<Vec<usize>> =
            (0..count).map(|_| (0..packs_in_one).flat_map(|_| dealer.pack()).collect()).collect();
        let folder = self.out.unwrap_or_else(|| {
            workspace.image_output(set).join(format!("{}-packs", files::stem_of(set)))
        });
        let mut lists: BTreeMap<String, String> = (1..)
            .zip(&dealt)
            .map(|(number, own)| (format!("{noun}-{number:02}.txt"), list(own, &cards)))
            .collect();
        lists.insert(ALL.to_owned(), list(&dealt.concat(), &cards));
        let ledger = Ledger::open(&folder)?;
        let origin = Origin::new(set, MadeBy::Boosters);
        for (name, text) in &lists {
            ledger.write(name, text.as_bytes(), origin)?;
        }
        let cleared = ledger.clear(origin, |name| {
            let name = name.to_string_lossy();
            crate::text::pattern!(r"^(?:pack|pool)-[0-9]+\.txt$").is_match(&name)
                && !lists.contains_key(&*name)
        });
        let mut diagnostics: Vec<Diagnostic> =
            self.file.diagnostics().chain(ledger.take_notes()).collect();
        diagnostics.extend((cleared > 0).then(|| {
            Diagnostic::note(format!(
                "removed {} of an earlier deal; --out keeps deals apart",
                counted(cleared, "list")
            ))
        }));
        let summary = format!(
            "Wrote {} to {}, from the seed {seed}. To print them: cardwright print \"{}\" --cards \"{}\"",
            counted(count, noun),
            folder.display(),
            folder.join(ALL).display(),
            set.display()
        );
        Ok(Report { summary, diagnostics })
    }
}
