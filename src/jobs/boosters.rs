//! This module writes booster packs and sealed pools as deck lists.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Report;
use super::decks::Decided;
use super::printable::PrintSource;
use crate::card::Card;
use crate::card::boosters::{CUBE_PACK, cube_packs};
use crate::card::boosters::{Dealer, PACKS_IN_A_POOL};
use crate::review::deck::Rules;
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
    /// This is a set, or the list of a cube.
    pub source: PrintSource,
    pub wanted: Wanted,
    /// If no seed is given, the clock gives one.
    pub seed: Option<u64>,
    pub out: Option<PathBuf>,
}

/// The list names the cards in the order in which each was first dealt.
fn list(dealt: &[usize], names: &[String]) -> String {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &card in dealt {
        *counts.entry(card).or_default() += 1;
    }
    dealt
        .iter()
        .filter_map(|card| Some(format!("{} {}\n", counts.remove(card)?, names[*card])))
        .collect()
}

/// Each pack holds places among the names.
struct Deal {
    names: Vec<String>,
    packs: Vec<Vec<usize>>,
    diagnostics: Vec<Diagnostic>,
}

impl Deal {
    fn of_a_set(file: &SpoilerFile, packs: usize, seed: u64) -> Outcome<Self> {
        let cards: Vec<&Card> = file.spoiler.each_card().collect();
        let mut dealer =
            Dealer::new(&cards, file.spoiler.preamble.header.pack.unwrap_or_default(), seed)
                .ok_or_else(|| {
                    Diagnostic::error("it has only tokens, basic lands and cut cards")
                })?;
        Ok(Self {
            names: cards.iter().map(|card| card.name.clone()).collect(),
            packs: (0..packs).map(|_| dealer.pack()).collect(),
            diagnostics: file.diagnostics().collect(),
        })
    }

    fn of_a_cube(cube: &Decided, rules: &Rules, packs: usize, seed: u64) -> Outcome<Self> {
        let mut lines = cube.as_it_plays(rules)?.held(&rules.catalog);
        lines.retain(|(entry, _)| entry.zone.is_played());
        let copies = Vec::from_iter(lines.iter().map(|(entry, _)| entry.count as usize));
        let size: usize = copies.iter().sum();
        let too_few = || {
            Diagnostic::error(format!(
                "its {} fill only {} of {CUBE_PACK}",
                counted(size, "card"),
                counted(size / CUBE_PACK, "pack")
            ))
        };
        Ok(Self {
            names: lines.iter().map(|(entry, _)| entry.shown_name().into_owned()).collect(),
            packs: cube_packs(&copies, packs, seed).ok_or_else(too_few)?,
            diagnostics: cube.file.diagnostics().to_vec(),
        })
    }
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
        let set = self.source.path();
        let Deal { names, packs, mut diagnostics } = match &self.source {
            PrintSource::Set(file, _) => Deal::of_a_set(file, count * packs_in_one, seed),
            PrintSource::Deck(cube, rules) => {
                Deal::of_a_cube(cube, rules, count * packs_in_one, seed)
            }
        }
        .map_err(|error| error.in_file(set))?;
        let dealt: Vec<Vec<usize>> = packs.chunks(packs_in_one).map(<[_]>::concat).collect();
        let folder = self.out.clone().unwrap_or_else(|| {
            self.source.output(workspace).join(format!("{}-packs", files::stem_of(set)))
        });
        let mut lists: BTreeMap<String, String> = (1..)
            .zip(&dealt)
            .map(|(number, own)| (format!("{noun}-{number:02}.txt"), list(own, &names)))
            .collect();
        lists.insert(ALL.to_owned(), list(&dealt.concat(), &names));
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
        diagnostics.extend(ledger.take_notes());
        diagnostics.extend((cleared > 0).then(|| {
            Diagnostic::note(format!(
                "removed {} of an earlier deal; --out keeps deals apart",
                counted(cleared, "list")
            ))
        }));
        let catalog = match self.source {
            PrintSource::Set(..) => format!(" --cards \"{}\"", set.display()),
            PrintSource::Deck(..) => String::new(),
        };
        let summary = format!(
            "Wrote {} to {}, from the seed {seed}. To print them: cardwright print \"{}\"{catalog}",
            counted(count, noun),
            folder.display(),
            folder.join(ALL).display()
        );
        Ok(Report { summary, diagnostics })
    }
}
