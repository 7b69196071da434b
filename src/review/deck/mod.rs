//! A review checks a deck against a catalog and lists, to find fixes and violations. The user's decisions on the fixes
//! then make a new deck.
//!
//! A review is a pure function. Each step sees the deck as the accepted fixes before it left it, so rejecting one
//! fix recomputes everything that depended on it.

mod assumed;
pub mod basics;
mod card_lines;
pub mod category;
pub mod compare;
pub mod contents;
pub mod convert;
mod copy_limit;
pub mod describe;
mod doubt;
pub mod editing;
pub mod fix;
mod header;
pub mod key;
pub mod kinship;
pub mod lists;
mod loading;
mod losses;
pub mod matching;
mod merging;
pub mod naming;
pub mod play;
pub mod repair;
pub mod replay;
mod resemblance;
pub mod search;
pub mod searchable;
pub mod sort;
pub mod spelling;
pub mod stand_in;
mod substitute;
#[cfg(test)]
mod tests;
pub mod tuning;
pub mod violation;
mod working_copy;

use std::collections::BTreeMap;

use self::key::FixKey;
use self::working_copy::{WorkingCopy, WorkingLine};
use super::proposals::Verdict;
use crate::card::{BasicLands, CardId, Numbering};
use crate::catalog::{CardKey, Catalog, Detail};
use crate::deck::revision::Revision;
use crate::deck::{Deck, Field, KnownCards, Zone};

pub use assumed::Assumed;
pub use fix::{Fix, FixKind};
pub use key::Decisions;
pub use violation::{Violation, ViolationKind};

/// The options say what a review does besides correcting cards and headers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub describe: bool,
    pub artifact_percent: u32,
    pub sort: Option<sort::SortOrder>,
    pub substitute: bool,
    pub min_size: u32,
    /// This is the name of a format of play, or `auto`.
    pub format: Option<String>,
    pub stand_ins: stand_in::StandIns,
    /// These header fields get the same value in every deck.
    pub set: BTreeMap<Field, String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            describe: false,
            artifact_percent: 30,
            sort: None,
            substitute: false,
            min_size: 40,
            format: None,
            stand_ins: stand_in::StandIns::Off,
            set: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Rules {
    pub catalog: std::sync::Arc<Catalog>,
    pub shelf: crate::catalog::Shelf,
    pub lists: Vec<lists::CardList>,
    /// These are the formats of play, including those that only the catalog knows.
    pub formats: Vec<play::PlayFormat>,
    /// Each format of play has its card pool here, under the format's name.
    pub pools: BTreeMap<&'static str, lists::CardList>,
    pub spelling: spelling::Spelling,
    /// These are the user's own stand-ins for this version of the game.
    pub kept_stand_ins: spelling::Spelling,
    pub rankings: std::sync::Arc<stand_in::Rankings>,
    pub options: Options,
}

impl Rules {
    pub fn format_named(&self, name: &str) -> Option<play::PlayFormat> {
        play::PlayFormat::named(name).or_else(|| {
            self.formats.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name))
        })
    }

    fn pool_of(&self, format: play::PlayFormat) -> Option<&lists::CardList> {
        self.pools.get(format.name)
    }

    /// Returns a list's limit on a card in a format. `leads` says whether the card is a commander.
    pub fn limit(
        &self,
        list: &lists::CardList,
        format: Option<play::PlayFormat>,
        (card, name): (Option<CardKey>, &str),
        leads: bool,
    ) -> Option<lists::Limit> {
        let limit = list.limit(card, name, &self.catalog);
        format.map_or(limit, |format| format.limit(&list.name, limit, leads))
    }

    /// Says whether a card is known to be legal in a format. A format without a pool allows every card.
    pub fn allows(&self, format: play::PlayFormat, card: CardKey, leads: bool) -> bool {
        self.pool_of(format).is_none_or(|pool| {
            let limit =
                self.limit(pool, Some(format), (Some(card), self.catalog.name_of(card)), leads);
            limit.is_none_or(|(_, copies)| copies > 0)
                && !pool.knows_nothing_of(card, &self.catalog)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub assumed: Assumed,
    pub fixes: Vec<Fix>,
    pub violations: Vec<Violation>,
    /// This counts the cards that are played, as the applied fixes leave the deck.
    pub size: usize,
    /// This is the size as the format counts it, without the extra cards by which the game marks a commander.
    pub judged_size: usize,
    /// These are the played cards that the catalog knows, each with its copies.
    pub played: Vec<(CardKey, u32)>,
    pub format: Option<play::PlayFormat>,
    pub lineup: play::lineup::Lineup,
    /// The notes tell what is worth knowing but breaks no rule.
    pub notes: Vec<crate::text::Diagnostic>,
    /// This is true if the game refuses the deck as too small, whatever least size the user has set.
    pub is_too_small_to_load: bool,
    /// For each entry of the source, this is the card that it names or that a fix proposes for it.
    pub cards: Vec<Option<CardKey>>,
}

fn basic_lands_among(cards: impl Iterator<Item = (CardKey, u32)>, catalog: &Catalog) -> BasicLands {
    BasicLands::among(cards.map(|(card, copies)| (catalog.name_of(card), copies)))
}

impl Review {
    pub fn basic_lands(&self, catalog: &Catalog) -> BasicLands {
        basic_lands_among(self.played.iter().copied(), catalog)
    }

    /// Drops the edits, and the texts that only a diff shows.
    pub fn abridge(&mut self) {
        for fix in &mut self.fixes {
            (fix.edits, fix.reason, fix.before, fix.after) = Default::default();
        }
        for violation in &mut self.violations {
            violation.message = String::new();
        }
        // Cloning frees the spare capacity. Shrinking in place would leave gaps in memory too small to be used again.
        self.fixes = self.fixes.clone();
        self.violations = self.violations.clone();
    }

    /// Reports the trades and edits that the user may expect in a written deck, but that were left out of it.
    pub fn left_out(&self, decisions: &Decisions) -> Vec<crate::text::Diagnostic> {
        use crate::text::{Diagnostic, wording::counted};
        let is_gone = |(key, verdict): &(&FixKey, &Verdict)| {
            **verdict == Verdict::Accepted
                && matches!(key, FixKey::Trade(_))
                && !self.fixes.iter().any(|fix| fix.key == **key)
        };
        let mut notes = Vec::new();
        if let gone @ 1.. = decisions.verdicts.iter().filter(is_gone).count() {
            let message = format!(
                "left out {} that the lists now in force do not offer",
                counted(gone, "accepted trade")
            );
            notes.push(Diagnostic::warning(message).with_hint(
                "switch substituting and its list on with o, which stores that for the folder",
            ));
        }
        if let asked @ 1.. =
            decisions.open(&self.fixes).filter(|fix| fix.kind == FixKind::Edit).count()
        {
            let message =
                format!("left out {} from before the file changed", counted(asked, "edit"));
            notes.push(
                Diagnostic::warning(message)
                    .with_hint("open the deck on the screen, which asks about each"),
            );
        }
        let open =
            decisions.open(&self.fixes).filter(|fix| fix.kind == FixKind::Substitution).count();
        if open > 0 && self.assumed.corrects_only {
            notes.push(Diagnostic::note(format!(
                "left out {} that nobody has accepted",
                counted(open, "trade")
            )));
        }
        notes
    }
}

/// This holds a review together with the deck that its applied fixes make.
pub struct Revised {
    pub review: Review,
    pub revision: Revision,
    /// Each row of the revision has its card here, or None while that is not settled.
    pub row_cards: Vec<Option<CardKey>>,
}

impl Revised {
    /// Returns the lines as they are written, each with its card.
    pub fn lines(&self) -> Vec<play::highlander::Held> {
        let entries = self.revision.rows.iter().map(|row| row.entry.clone());
        entries.zip(self.row_cards.iter().copied()).collect()
    }

    /// Returns the lines, each in the zone that it is played in.
    pub fn held(&self, catalog: &Catalog) -> Vec<play::highlander::Held> {
        self.review.lineup.applied_to(self.lines(), catalog)
    }

    pub fn untouched(deck: &Deck) -> Self {
        let (revision, row_cards) = WorkingCopy::of(deck).finish();
        Self {
            review: Review { cards: row_cards.clone(), ..Review::default() },
            revision,
            row_cards,
        }
    }
}

/// A pass holds the state of a review while its steps run.
struct Pass<'a> {
    deck: &'a Deck,
    stem: &'a str,
    rules: &'a Rules,
    decisions: &'a Decisions,
    copy: WorkingCopy,
    review: Review,
}

/// Reviews a deck. Each fix is applied if it is accepted, or if it has no verdict and is `assumed`.
pub fn review(
    deck: &Deck,
    stem: &str,
    rules: &Rules,
    decisions: &Decisions,
    assumed: Assumed,
) -> Revised {
    let mut pass = Pass {
        deck,
        stem,
        rules,
        decisions,
        copy: WorkingCopy::of(deck),
        review: Review { assumed, ..Review::default() },
    };
    for step in [
        card_lines::correct,
        editing::change_counts,
        play::lineup::decide,
        stand_in::offer,
        editing::change_tags,
        editing::move_lines,
        basics::propose,
        tuning::offer::propose,
        substitute::trade,
        sort::arrange,
        header::correct,
        loading::mend,
        loading::check,
        violation::find,
    ] {
        step(&mut pass);
    }
    pass.review.size = pass.played_lines().map(|line| line.row.entry.count as usize).sum();
    pass.review.played = pass.played_cards().collect();
    let Pass { copy, mut review, .. } = pass;
    review.judged_size = if review.format.is_some() { review.judged_size } else { review.size };
    review.fixes.sort_by_cached_key(|fix| !fix.kind.is_header());
    let (revision, row_cards) = copy.finish();
    Revised { review, revision, row_cards }
}

impl<'a> Pass<'a> {
    /// Returns the lists that are switched on, and the card pool of the deck's format.
    fn lists(&self) -> impl Iterator<Item = &'a lists::CardList> + use<'a> {
        let pool = self.review.format.and_then(|format| self.rules.pool_of(format));
        let active = || self.rules.lists.iter().filter(|list| list.active);
        let pool = pool.filter(|pool| !active().any(|list| list.name == pool.name));
        active().chain(pool)
    }

    fn played_lines(&self) -> impl Iterator<Item = &WorkingLine> {
        let is_played =
            |line: &&WorkingLine| self.review.lineup.zone_of(&line.row.entry).is_played();
        self.copy.lines.iter().filter(is_played)
    }

    fn played_cards(&self) -> impl Iterator<Item = (CardKey, u32)> {
        self.played_lines().filter_map(|line| Some((line.card?, line.row.entry.count)))
    }

    fn basic_lands(&self) -> BasicLands {
        basic_lands_among(self.played_cards(), &self.rules.catalog)
    }

    /// Returns the most copies allowed of an ordinary card, or None if there is no limit.
    fn usual_copies(&self) -> Option<u32> {
        self.review.format.map_or(Some(copy_limit::USUAL), |format| format.rules.copies)
    }

    /// Records a fix, and makes its edits if it is to be applied. Returns whether it was.
    fn propose(&mut self, mut fix: Fix) -> bool {
        let applied = self.review.assumed.applies(&fix, self.decisions, &self.rules.options);
        fix.applied = applied;
        if applied {
            for edit in &fix.edits {
                self.copy.apply(edit);
            }
        }
        self.review.fixes.push(fix);
        applied
    }

    fn text_of<'r>(&self, lines: impl IntoIterator<Item = &'r WorkingLine>) -> String {
        lines
            .into_iter()
            .map(|line| self.deck.row_text(&line.row))
            .collect::<Vec<String>>()
            .join("\n")
    }
}

impl KnownCards for Catalog {
    fn is_card(&self, name: &str) -> bool {
        // A search by folded name ignores punctuation, and so would overlook a foil's `+` or a misplaced number.
        let is_named = self.has_spelling(name)
            || (!self.is_empty() && !name.ends_with('+') && self.find(name).is_some());
        // A catalog that an earlier version kept still has the reminder card named Companion.
        is_named
            && !(Zone::named(name).is_some()
                && self.find(name).is_some_and(|card| self[card].detail == Detail::Token))
    }

    fn mapped(&self, id: CardId) -> Option<(&str, Option<&str>)> {
        self.with_id(Numbering::OldMtgo, id)
            .map(|(key, identity)| (self[key].card.name.as_str(), identity.set.as_deref()))
    }
}
