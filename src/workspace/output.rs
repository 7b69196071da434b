//! Writes corrected copies of decks into their categories, and a log of the run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::deck_file::DeckFile;
use super::ledger::Ledger;
use super::progress::Report;
use super::{Workspace, files};
use crate::review::category::Category;
use crate::review::{Confidence, Decisions, Rules};
use crate::text::safe::printable;
use crate::text::wording::{counted, grouped, some_of};
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

/// A run that writes decks. Threads can share it.
pub struct Output<'a> {
    folder: PathBuf,
    flat: bool,
    ledger: Ledger,
    rules: &'a Rules,
}

/// What became of one deck.
pub struct Written {
    /// None if it could not be written.
    pub category: Option<Category>,
    pub applied: usize,
    pub left: usize,
    pub violations: usize,
    /// Cards that the catalog has nothing for.
    pub lacking: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    log: String,
}

impl<'a> Output<'a> {
    pub fn open(workspace: &Workspace, rules: &'a Rules) -> Outcome<Self> {
        let folder = workspace.deck_output();
        let holds = |source: &PathBuf| {
            files::resolved(&folder).is_ok_and(|out| {
                files::resolved(source).is_ok_and(|source| source.starts_with(out))
            })
        };
        if let Some(source) = workspace.paths.iter().find(|source| holds(source)) {
            let error = Diagnostic::error(format!(
                "the output folder is or contains the source, {}",
                source.display()
            ));
            return Err(error
                .in_file(&folder)
                .with_hint("sources are never changed; choose another folder with --out"));
        }
        if let Some(deck) = workspace.users_deck_in(&folder, &rules.catalog) {
            let error = Diagnostic::error(format!(
                "the output folder holds decks of your own, such as {}",
                files::name_of(&deck)
            ));
            return Err(error
                .in_file(&folder)
                .with_hint("choose an empty folder with --out"));
        }
        Ok(Self {
            ledger: Ledger::open(&folder)?,
            folder,
            flat: workspace.settings.flat.unwrap_or(false),
            rules,
        })
    }

    pub fn write(
        &self,
        file: &DeckFile,
        decisions: &Decisions,
        undecided: Option<Confidence>,
    ) -> Written {
        let revised = file.review(self.rules, decisions, undecided);
        let review = revised.as_ref().map(|revised| &revised.review);
        let category = review.map_or(Category::Invalid, Category::of);
        let bytes = match (&file.deck, &revised) {
            (Ok(deck), Some(revised)) => deck
                .revised(&revised.revision)
                .map_err(|error| error.in_file(&file.path)),
            _ => files::read(&file.path, limits::DECK),
        };
        let mut diagnostics = file.diagnostics_with(review);
        let stored = bytes
            .and_then(|bytes| self.store(file, category, &bytes))
            .map(|more| diagnostics.extend(more));
        diagnostics.extend(
            stored
                .clone()
                .err()
                .filter(|error| !file.diagnostics().contains(error)),
        );
        let (fixes, violations) = review.map_or((&[][..], &[][..]), |review| {
            (&review.fixes, &review.violations)
        });
        let applied = fixes.iter().filter(|fix| fix.applied).count();
        let mut log = format!(
            "{}: {}\n",
            printable(&file.relative.to_string_lossy()),
            if stored.is_ok() {
                category.folder()
            } else {
                "not written"
            }
        );
        for fix in fixes {
            let fate = if fix.applied {
                "changed"
            } else if decisions.verdicts.contains_key(&fix.key) {
                "rejected"
            } else {
                "not accepted"
            };
            log += &format!(
                "  line {}: {fate} ({}): {}\n",
                fix.line,
                fix.confidence.word(),
                printable(&fix.reason)
            );
            log.extend(fix.marked_lines().map(|line| format!("    {line}\n")));
        }
        log.extend(violations.iter().map(|violation| {
            format!(
                "  {}: {}\n",
                violation.kind.word(),
                printable(&violation.message)
            )
        }));
        log.extend(diagnostics.iter().map(|diagnostic| {
            format!("  {}: {}\n", diagnostic.severity.word(), diagnostic.brief())
        }));
        let lacking = violations
            .iter()
            .filter(|violation| violation.lacking)
            .filter_map(|violation| violation.card.clone())
            .collect();
        Written {
            category: stored.ok().map(|()| category),
            applied,
            left: fixes.len() - applied,
            violations: violations.len(),
            lacking,
            diagnostics,
            log,
        }
    }

    /// As [`Self::write`], for a deck that was read a while ago: decisions on it hold only for the bytes that were seen.
    pub fn write_if_unchanged(&self, file: &DeckFile, decisions: &Decisions) -> Written {
        if file.deck.is_err()
            || files::read(&file.path, limits::DECK)
                .is_ok_and(|bytes| fingerprint(&bytes) == file.fingerprint)
        {
            return self.write(file, decisions, None);
        }
        let error =
            Diagnostic::error("it changed on disk after it was reviewed, and is not written")
                .in_file(&file.path)
                .with_hint("review it again");
        Written {
            category: None,
            applied: 0,
            left: 0,
            violations: 0,
            lacking: Vec::new(),
            log: format!("{error}\n"),
            diagnostics: vec![error],
        }
    }

    fn store(&self, file: &DeckFile, category: Category, bytes: &[u8]) -> Outcome<Vec<Diagnostic>> {
        let own = if self.flat { "" } else { category.folder() };
        let kept = self
            .ledger
            .write(&Path::new(own).join(&file.relative), bytes, &file.path)?;
        let others = Category::ALL
            .map(Category::folder)
            .into_iter()
            .chain([""])
            .filter(|folder| *folder != own);
        Ok(kept
            .into_iter()
            .chain(others.filter_map(|folder| {
                self.ledger
                    .remove_own(&Path::new(folder).join(&file.relative), &file.path)
            }))
            .collect())
    }

    /// Writes the log, which opens with `notes` on the catalog and the lists.
    pub fn finish(self, decks: &[Written], notes: &[Diagnostic]) -> Report {
        for category in Category::ALL {
            self.ledger.prune(category.folder());
        }
        let mut tally: BTreeMap<Category, usize> = BTreeMap::new();
        decks
            .iter()
            .filter_map(|deck| deck.category)
            .for_each(|category| *tally.entry(category).or_default() += 1);
        let categories: Vec<String> = tally
            .iter()
            .map(|(category, count)| format!("{} {}", grouped(*count), category.folder()))
            .collect();
        let total = |count: fn(&Written) -> usize| decks.iter().map(count).sum::<usize>();
        let summary = format!(
            "Wrote {} with {} to {} ({}). {} not accepted, {}.",
            counted(tally.values().sum(), "deck"),
            counted(total(|deck| deck.applied), "fix"),
            printable(&self.folder.to_string_lossy()),
            categories.join(", "),
            counted(total(|deck| deck.left), "fix"),
            counted(total(|deck| deck.violations), "violation"),
        );
        let lacking = lacking_cards(decks);
        let sections = [
            summary.clone(),
            notes.iter().map(|note| format!("{note}\n")).collect(),
            some_of(&lacking, usize::MAX),
        ];
        let [head, notes, cards] = sections.map(|section| section.trim().to_owned());
        let cards = if cards.is_empty() {
            cards
        } else {
            format!(
                "The catalog lacks {}: {cards}",
                counted(lacking.len(), "card")
            )
        };
        let opening: String = [head, notes, cards]
            .into_iter()
            .filter(|section| !section.is_empty())
            .map(|section| section + "\n\n")
            .collect();
        let log = opening
            + &decks
                .iter()
                .map(|deck| deck.log.as_str())
                .collect::<String>();
        let path = files::unused(
            &self.folder.join(format!(
                "{}.log",
                jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S")
            )),
            "",
        );
        let mut diagnostics: Vec<Diagnostic> = decks
            .iter()
            .flat_map(|deck| deck.diagnostics.iter().cloned())
            .collect();
        diagnostics.extend(files::write(&path, log.as_bytes()).err());
        diagnostics.extend((!lacking.is_empty()).then(|| {
            Diagnostic::warning(format!(
                "the catalog lacks {}: {}",
                counted(lacking.len(), "card"),
                some_of(&lacking, 40)
            ))
        }));
        Report {
            summary: format!("{summary} The log is {}.", files::name_of(&path)),
            diagnostics,
        }
    }
}

/// Each lacking card once, with the number of decks that want it if that is more than one.
fn lacking_cards(decks: &[Written]) -> Vec<String> {
    let mut wanted: BTreeMap<&str, usize> = BTreeMap::new();
    for deck in decks {
        deck.lacking
            .iter()
            .collect::<std::collections::BTreeSet<&String>>()
            .into_iter()
            .for_each(|card| *wanted.entry(card).or_default() += 1);
    }
    wanted
        .into_iter()
        .map(|(card, decks)| {
            if decks > 1 {
                format!("{} ({decks} decks)", printable(card))
            } else {
                printable(card).into_owned()
            }
        })
        .collect()
}
