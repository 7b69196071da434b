//! This module converts a deck to another format, and reports whatever that format cannot hold.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::Topic;
use super::losses::{header_text, losses};
use super::play::highlander::{self, Held};
use super::play::lineup;
use super::stand_in::StandIns;
use super::{
    Assumed, Decisions, FixKind, Review, Revised, Rules, Violation, ViolationKind, naming, review,
};
use crate::card::{CardId, Numbering};
use crate::catalog::{CardKey, Catalog};
use crate::deck::format::mtgo_binary::FoilBit;
use crate::deck::format::{self, Context, Title};
use crate::deck::{Deck, Entry, Format, Zone};
use crate::review::proposals::Confidence;
use crate::text::repair::tidy;
use crate::text::safe::printable;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};

pub struct Conversion<'a> {
    pub to: Format,
    /// This is the new file's name without its suffix. A PlayDeck must have the same name in its header.
    pub stem: &'a str,
    pub rules: &'a Rules,
    pub decisions: &'a Decisions,
    pub assumed: Assumed,
    pub foil_bit: FoilBit,
}

pub struct Converted {
    pub bytes: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Gives the lines the catalog's names, and adds up the lines that have the same card in the same zone.
pub fn resolved(lines: impl IntoIterator<Item = Held>, catalog: &Catalog) -> Vec<Held> {
    let named = |(mut entry, card): Held| {
        if let Some(card) = card {
            entry.name.clone_from(&catalog[card].card.name);
        }
        (entry, card)
    };
    added_up(lines.into_iter().map(named))
}

fn added_up<T>(lines: impl Iterator<Item = (Entry, T)>) -> Vec<(Entry, T)> {
    let mut sums: Vec<(Entry, T)> = Vec::new();
    let mut places = FxHashMap::default();
    for (entry, more) in lines {
        match *places
            .entry((entry.zone, entry.name.clone(), entry.id, entry.foil, entry.printing.clone()))
            .or_insert(sums.len())
        {
            place
                if place < sums.len()
                    && sums[place].0.count + entry.count <= crate::text::limits::COPIES =>
            {
                let sum = &mut sums[place].0;
                sum.count += entry.count;
                let more = entry.tags.iter().filter(|tag| !sum.tags.contains(tag));
                sum.tags = sum.tags.iter().chain(more).cloned().collect();
            }
            _ => sums.push((entry, more)),
        }
    }
    sums
}

impl Conversion<'_> {
    pub fn run(&self, deck: &Deck) -> Outcome<Converted> {
        let write = self.to.dialect().write.ok_or_else(|| {
            Diagnostic::error(format!("decks are not converted to {}", self.to.name()))
        })?;
        let mut decisions = self.decisions.clone();
        decisions.forget(&Topic::ForTheGame);
        if self.to.dialect().labelled_ids().is_some()
            && self.rules.catalog.has_ids(Numbering::Manalink)
        {
            decisions.choose(&Topic::ForTheGame, self.to.name());
        }
        let revised = review(deck, self.stem, self.rules, &decisions, self.assumed);
        let corrections = revised
            .review
            .fixes
            .iter()
            .filter(|fix| matches!(fix.kind, FixKind::Card | FixKind::StandIn) && fix.applied)
            // A fix that the user has accepted in the diff does not need reporting.
            .filter(|fix| !self.decisions.verdicts.contains_key(&fix.key));
        let mut diagnostics: Vec<Diagnostic> = corrections.map(|fix| fix.report()).collect();
        diagnostics.extend(revised.review.left_out(self.decisions));
        if deck.format.dialect().holds_serial_numbers && self.to == deck.format {
            return Ok(Converted { bytes: deck.revised(&revised.revision)?, diagnostics });
        }
        let lines = resolved(self.lines_of(deck, &revised), &self.rules.catalog);
        let entries = self.entries(deck, &revised, &lines, &mut diagnostics)?;
        diagnostics.extend(losses(deck, &lines, self.to));
        let title = self.to.dialect().title;
        let name = match title {
            Title::Header => Some(self.stem),
            Title::Any => deck.name.as_deref().or(Some(self.stem)),
            Title::Own => deck.name.as_deref(),
        };
        let mut comments: Vec<String> =
            deck.comments.iter().map(|comment| printable(comment).into_owned()).collect();
        if title != Title::Header {
            comments.extend(header_text(deck));
        }
        let name = name.map(|name| printable(name).into_owned());
        let new = Deck {
            format: self.to,
            name,
            entries,
            comments,
            diagnostics: Vec::new(),
            ..deck.clone()
        };
        let bytes = write(&new)?;
        if self.to.dialect().is_loaded_by_the_game {
            diagnostics.extend(self.refusals_of_the_game(&bytes));
        }
        Ok(Converted { bytes, diagnostics })
    }

    fn lines_of(&self, deck: &Deck, revised: &Revised) -> Vec<Held> {
        let catalog = &self.rules.catalog;
        if self.to.dialect().is_loaded_by_the_game && deck.format.dialect().is_loaded_by_the_game {
            return revised.lines();
        }
        // In a list with other comments, `// Commander` only names a category of the main deck. That is what the
        // programs that write such lists mean by it.
        let is_a_category = deck.comments.len() > 1 && lineup::has_commander_comment(deck);
        let mut lines = if is_a_category { revised.lines() } else { revised.held(catalog) };
        if self.to.dialect().is_loaded_by_the_game {
            highlander::fold_in(&mut lines, catalog);
        }
        lines
    }

    fn refusals_of_the_game(&self, bytes: &[u8]) -> Vec<Diagnostic> {
        let context =
            Context { known: &*self.rules.catalog, foil_bit: self.foil_bit, suffix: "dck" };
        let Ok(deck) = format::read(bytes, context) else {
            return Vec::new();
        };
        let plain = Rules { catalog: self.rules.catalog.clone(), ..Rules::default() };
        let review =
            review(&deck, self.stem, &plain, &Decisions::default(), Assumed::NOTHING).review;
        let stops_it = |violation: &&Violation| match violation.kind {
            ViolationKind::TooSmall => review.is_too_small_to_load,
            kind => matches!(kind, ViolationKind::TooManyEntries | ViolationKind::TooManyCards),
        };
        let warning = |violation: &Violation| {
            Diagnostic::warning(format!("the game will refuse it. {}", violation.message))
        };
        review.violations.iter().filter(stops_it).map(warning).collect()
    }

    fn entries(
        &self,
        deck: &Deck,
        revised: &Revised,
        lines: &[Held],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Outcome<Vec<Entry>> {
        let dialect = self.to.dialect();
        let catalog = &*self.rules.catalog;

        let is_in = |zone: Zone, name: &str| {
            lines.iter().any(|(entry, _)| entry.zone == zone && entry.name == name)
        };
        let mut entries = Vec::new();
        let mut lacking = Vec::new();
        let mut surest = None;
        let mut unusable_printings = 0;
        for (entry, card) in lines {
            let Some(zone) = (dialect.zone)(entry.zone).filter(|_| entry.count > 0) else {
                continue;
            };
            let near =
                card.is_none().then(|| suggestion(deck, &revised.review, entry, catalog)).flatten();
            let described = match near {
                Some((Confidence::Guess, name)) => {
                    format!("{} (a guess: {name})", entry.shown_name())
                }
                Some((_, name)) => format!("{} (did you mean {name}?)", entry.shown_name()),
                None => entry.shown_name().into_owned(),
            };
            let Some(new) = self.entry(deck, entry, *card) else {
                lacking.push((entry.line, described));
                surest = surest.max(near.map(|(confidence, _)| confidence));
                continue;
            };
            if card.is_none() && !catalog.is_empty() {
                diagnostics.push(
                    Diagnostic::warning(format!(
                        "{described} is not in the catalog, and is written as it stands"
                    ))
                    .at_line(entry.line),
                );
            }
            if card.is_none()
                && deck.format != self.to
                && naming::may_not_be_split(&entry.name, deck.format)
            {
                let message = format!(
                    "{} is written as a split card, but may be two-faced or an adventure",
                    entry.name
                );
                diagnostics.push(
                    Diagnostic::warning(message)
                        .with_hint("a catalog named with --cards tells which")
                        .at_line(entry.line),
                );
            }
            if entry.printing.is_some()
                && new.printing.is_none()
                && dialect.holds_printings
                && dialect.numbering().is_none()
            {
                unusable_printings += 1;
            }
            if dialect
                .labelled_ids()
                .zip(new.id)
                .and_then(|(numbering, id)| catalog.with_id(numbering, id))
                .is_some_and(|(_, identity)| identity.uncoded)
            {
                diagnostics.push(
                    Diagnostic::warning(format!(
                        "{described} is not coded, so the game cannot play it"
                    ))
                    .at_line(entry.line),
                );
            }
            // A companion is also a card of the sideboard, but must be listed there only once.
            let zones = match (entry.zone, zone) {
                // A CSV table also serves as a collection, where a second row would mean a second card.
                (Zone::Companion, _) if self.to == Format::Csv => vec![zone],
                (Zone::Side, _)
                    if self.to == Format::Csv
                        && entry.count == 1
                        && is_in(Zone::Companion, &entry.name) =>
                {
                    Vec::new()
                }
                (Zone::Companion, Zone::Companion) if !is_in(Zone::Side, &entry.name) => {
                    vec![zone, Zone::Side]
                }
                (Zone::Companion, other)
                    if other != Zone::Companion && is_in(Zone::Side, &entry.name) =>
                {
                    Vec::new()
                }
                _ => vec![zone],
            };
            entries.extend(zones.into_iter().map(|zone| (Entry { zone, ..new.clone() }, ())));
        }
        if !lacking.is_empty() {
            return Err(self.refusal(lacking, surest));
        }
        if unusable_printings > 0 {
            let codes = counted(unusable_printings, "set code");
            diagnostics.push(Diagnostic::note(format!(
                "{} cannot hold {codes} without a usable collector number",
                self.to.name()
            )));
        }
        let mut written = Vec::new();
        for (mut entry, ()) in added_up(entries.into_iter()) {
            while entry.count > dialect.most_on_a_line {
                written.push(Entry { count: dialect.most_on_a_line, ..entry.clone() });
                entry.count -= dialect.most_on_a_line;
            }
            written.push(entry);
        }
        Ok(written)
    }

    /// Returns the entry as the target format writes it, or None if that needs an id or a name that is not known.
    fn entry(&self, deck: &Deck, entry: &Entry, card: Option<CardKey>) -> Option<Entry> {
        let dialect = self.to.dialect();
        let catalog = &*self.rules.catalog;
        let known = card.map(|card| &catalog[card]);
        let mut name = known.map_or_else(
            || naming::respelt(&tidy(&printable(&entry.name)), self.to),
            |known| naming::name_for(known, self.to),
        );
        let mut printing = entry
            .printing
            .clone()
            .or_else(|| known?.printing.clone().filter(|_| dialect.needs_printings).map(Box::new));
        if let Some(number) = printing.as_mut().and_then(|printing| printing.number.as_mut()) {
            *number = crate::card::id::plain_number(number).to_owned();
        }
        if let Some(printing) = printing.as_mut().filter(|_| !dialect.keeps_old_set_codes) {
            printing.set = catalog.current_set_code(&printing.set).to_owned();
        }
        let id = match dialect.numbering() {
            None if name.is_empty() => return None,
            None => None,
            Some(numbering) => {
                let own = entry.id.filter(|_| {
                    deck.format.dialect().numbering() == Some(numbering)
                        && (card.is_some()
                            || !catalog.has_ids(numbering)
                            || dialect.trusts_unknown_ids())
                });
                let identity = known.and_then(|known| {
                    known.identity(
                        numbering,
                        printing.as_ref().map(|printing| printing.set.as_str()),
                    )
                });
                if let Some(known) = known {
                    name = naming::name_with(known, identity, self.to);
                }
                let foil =
                    if entry.foil && dialect.holds_foils { self.foil_bit.masks()[0] } else { 0 };
                Some(CardId(own.or(identity.map(|identity| identity.id))?.0 | foil))
            }
        };
        let printing = printing.filter(|printing| {
            dialect.holds_printings
                && dialect.numbering().is_none()
                && is_code(&printing.set)
                && printing.number.as_deref().map_or(!dialect.needs_numbers, is_code)
        });
        Some(Entry { name, id, printing, foil: entry.foil && dialect.holds_foils, ..entry.clone() })
    }

    /// Builds the error for cards that cannot be written. `surest` is the confidence of the best suggestion for them.
    fn refusal(&self, lacking: Vec<(usize, String)>, surest: Option<Confidence>) -> Diagnostic {
        let names: Vec<&str> =
            lacking.iter().map(|(_, name)| name.as_str()).sorted_unstable().dedup().collect();
        let count = counted(names.len(), "card");
        let listed = some_of(&names, 300);
        let numbering = self.to.dialect().numbering();
        let hint = match (numbering, surest) {
            (None, _) => "name a card map with --cards".to_owned(),
            (Some(numbering), _) if !self.rules.catalog.has_ids(numbering) => {
                format!("name {} with --cards", numbering.source())
            }
            (Some(Numbering::Manalink), None | Some(Confidence::Guess)) if self.rules.options.stand_ins == StandIns::Off => {
 "nothing was written; --stand-ins puts in the nearest cards that the game has".to_owned()
}
(Some(Numbering::Manalink), None) => {
 "nothing was written; replace them. A stand-in needs the card's text, which `catalog fetch` gets".to_owned()
}
(_, None) => {
                "nothing was written; replace them, or use a catalog that has them".to_owned()
            }
            (_, Some(Confidence::Guess)) => {
                "nothing was written; replace them, or take every guess with --accept all"
                    .to_owned()
            }
            _ => "accept the suggestions in the diff, or with --accept likely".to_owned(),
        };
        let wanted =
            numbering.map_or("name".to_owned(), |numbering| format!("{} id", numbering.word()));
        Diagnostic::error(format!("there is no {wanted} for {count}: {listed}"))
            .with_hint(hint)
            .at_line(lacking[0].0)
    }
}

/// Returns the card that an open fix offers for a line, and how sure that fix is.
fn suggestion<'a>(
    deck: &Deck,
    review: &Review,
    entry: &Entry,
    catalog: &'a Catalog,
) -> Option<(Confidence, &'a str)> {
    let is_for_it =
        |at: usize| (&deck.entries[at].name, deck.entries[at].id) == (&entry.name, entry.id);
    let fix = review
        .fixes
        .iter()
        .find(|fix| fix.kind == FixKind::Card && fix.place.is_some_and(is_for_it))?;
    Some((fix.confidence, &catalog[review.cards[fix.place?]?].card.name))
}

/// Says whether the text can be written as a set code or collector number in any format.
fn is_code(text: &str) -> bool {
    (1..=12).contains(&text.len())
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '★' | '†'))
}
