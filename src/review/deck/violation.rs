//! This module finds the rules that a deck breaks, as its applied fixes leave it.

use serde::Serialize;

use super::copy_limit::{copies, may_exceed, most_copies};
use super::play::{self, highlander};
use super::stand_in::StandIns;
use super::{FixKind, Pass, WorkingLine};
use crate::card::Numbering;
use crate::catalog::CardKey;
use crate::deck::format::game_loader::FEWEST_CARDS;
use crate::deck::{Deck, Entry, Field, Zone};
use crate::review::proposals::Confidence;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ViolationKind {
    Unmatched,
    Unloadable,
    Banned,
    Restricted,
    NotLegal,
    Uncoded,
    Commander,
    ColorIdentity,
    Companion,
    TooSmall,
    TooLarge,
    SideboardSize,
    TooManyCopies,
    TooManyEntries,
    TooManyCards,
    LongName,
    Encoding,
}

impl ViolationKind {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl Serialize for ViolationKind {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.word())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Violation {
    pub kind: ViolationKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// `count` is how many the deck has, and `limit` is how many the rule asks for or allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    pub message: String,
    /// This is true if the catalog has no card that an unmatched line is likely to mean.
    #[serde(skip)]
    pub lacking: bool,
}

impl Violation {
    pub fn is_of_a_missing_card(&self) -> bool {
        matches!(self.kind, ViolationKind::Unmatched | ViolationKind::Uncoded)
    }

    pub fn new(kind: ViolationKind, message: String) -> Self {
        Self {
            kind,
            card: None,
            list: None,
            line: None,
            count: None,
            limit: None,
            message,
            lacking: false,
        }
    }

    pub(super) fn of(self, entry: &Entry) -> Self {
        Self {
            card: Some(entry.shown_name().into_owned()),
            line: Some(entry.line).filter(|&line| line > 0),
            ..self
        }
    }

    pub(super) fn counting(self, count: usize, limit: usize) -> Self {
        Self { count: Some(count), limit: Some(limit), ..self }
    }
}

pub(super) fn find(pass: &mut Pass<'_>) {
    let is_special = pass.review.format.is_some()
        || pass.copy.lines.iter().any(|line| {
            matches!(line.row.entry.zone, Zone::Companion | Zone::Commander)
                || highlander::is_marker(&line.row.entry.name)
        });
    let held = if is_special { play::rules::held(pass) } else { Vec::new() };
    if let Some(format) = pass.review.format {
        play::rules::check(pass, format, &held);
    }
    play::rules::check_companion(pass, &held);
    let mut found = std::mem::take(&mut pass.review.violations);
    found.extend(pass.copy.lines.iter().filter_map(|line| of_line(pass, line)));
    let mut lines: Vec<(&Entry, Option<CardKey>)> = if is_special {
        held.iter().map(|(entry, card)| (entry, *card)).collect()
    } else {
        pass.copy.lines.iter().map(|line| (&line.row.entry, line.card)).collect()
    };
    of_deck(pass, lines.iter().map(|(entry, _)| *entry), &mut found);
    fn sameness<'a>((entry, card): &(&'a Entry, Option<CardKey>)) -> Result<CardKey, &'a str> {
        card.ok_or(&entry.name)
    }
    lines.sort_by_cached_key(sameness);
    for same in lines
        .chunk_by(|first, second| sameness(first) == sameness(second))
        .filter(|same| sameness(&same[0]) != Err(""))
    {
        of_card(pass, same[0], copies(same.iter().map(|(entry, _)| *entry)), &mut found);
    }
    found.sort_by_cached_key(|violation| (violation.kind, violation.line));
    pass.review.violations = found;
    note_unknown_legalities(pass);
}

fn note_unknown_legalities(pass: &mut Pass<'_>) {
    let catalog = &pass.rules.catalog;
    for list in pass.lists() {
        let cards = pass
            .copy
            .lines
            .iter()
            .filter(|line| {
                line.row.entry.zone.is_judged() && !highlander::is_marker(&line.row.entry.name)
            })
            .filter_map(|line| line.card);
        let mut names: Vec<&str> = cards
            .filter(|&card| list.knows_nothing_of(card, catalog))
            .map(|card| catalog[card].card.name.as_str())
            .collect();
        names.sort_unstable();
        names.dedup();
        if !names.is_empty() {
            let message =
                format!("legality in {} is unknown for {}", list.name, some_of(&names, 12));
            pass.review.notes.push(
                Diagnostic::warning(message).with_hint("join a newer MTGJSON or Scryfall file"),
            );
        }
    }
}

fn of_line(pass: &Pass<'_>, line: &WorkingLine) -> Option<Violation> {
    let catalog = &pass.rules.catalog;
    let entry = &line.row.entry;
    let numbering = pass.deck.format.dialect().labelled_ids();
    let played = numbering.zip(entry.id).and_then(|(numbering, id)| catalog.with_id(numbering, id));
    if let Some(card) = line.card
        && numbering.is_none()
    {
        let is_lacking =
            entry.zone.is_judged() && pass.is_for_the_game() && !catalog[card].is_coded();
        return is_lacking.then(|| {
            Violation::new(ViolationKind::Uncoded, format!("The game cannot play {}.", entry.name))
                .of(entry)
        });
    }
    if line.card.is_some() {
        return played.filter(|(_, identity)| identity.uncoded).map(|_| {
            Violation::new(
                ViolationKind::Uncoded,
                format!("{} is not coded, so the game cannot play it.", entry.name),
            )
            .of(entry)
        });
    }
    if catalog.is_empty() && !entry.name.is_empty() {
        return None;
    }
    let fixes = &pass.review.fixes;
    let place = Some(line.row.id.0);
    let own = fixes[fixes.partition_point(|fix| fix.kind == FixKind::Card && fix.place < place)..]
        .first();
    let has_fix = own.is_some_and(|fix| {
        fix.kind == FixKind::Card && fix.place == place && fix.confidence > Confidence::Guess
    });
    let name = entry.shown_name();
    let mut message = match entry.id {
        Some(id) if entry.name.is_empty() && played.is_none() => {
            format!("No card has id {id} in the catalog.")
        }
        _ if has_fix => format!("{name} is left as written."),
        _ if let Some(numbering) = numbering
            && !catalog.has_ids(numbering) =>
        {
            format!(
                "{name} cannot be checked: the catalog has no {} ids. They come from {}.",
                numbering.word(),
                numbering.source()
            )
        }
        _ if pass.rules.options.stand_ins != StandIns::Off
            && catalog.has_ids(Numbering::Manalink)
            && !pass.rules.has_stand_ins_for(&name) =>
        {
            format!(
                "{name} is not in the catalog. Stand-ins need the real cards (`catalog fetch`, or :download)."
            )
        }
        _ => match catalog.advice_to_update() {
            Some(advice) => format!("{name} is not in the catalog. {advice}"),
            None => format!("{name} is not in the catalog."),
        },
    };
    if let Some((card, identity)) = played {
        message +=
            &format!(" The game will play {} in its place.", catalog[card].spelling(identity));
    }
    Some(Violation {
        lacking: !has_fix,
        ..Violation::new(ViolationKind::Unmatched, message).of(entry)
    })
}

fn of_card(
    pass: &Pass<'_>,
    (entry, key): (&Entry, Option<CardKey>),
    count: u32,
    found: &mut Vec<Violation>,
) {
    let card = key.map(|card| &pass.rules.catalog[card].card);
    let name = card.map_or(&entry.name, |card| &card.name);
    let held = || counted(count as usize, "copy");
    for list in pass.lists() {
        let Some((kind, limit)) = pass
            .rules
            .limit(list, pass.review.format, (key, name), entry.zone == Zone::Commander)
            .filter(|&(_, limit)| count > limit)
        else {
            continue;
        };
        let message = match kind {
            ViolationKind::Banned => format!("{name} is banned by {}.", list.name),
            ViolationKind::NotLegal => format!("{name} is not legal in {}.", list.name),
            _ => format!(
                "{name} is restricted to {limit} by {}; the deck has {}.",
                list.name,
                held()
            ),
        };
        found.push(Violation {
            list: Some(list.name.clone()),
            ..Violation::new(kind, message).of(entry).counting(count as usize, limit as usize)
        });
    }
    if let Some(limit) = may_exceed(name, count, pass.usual_copies())
        .then(|| most_copies(name, card, pass.usual_copies()))
        .flatten()
        .filter(|&limit| count > limit)
    {
        found.push(
            Violation::new(
                ViolationKind::TooManyCopies,
                format!("The deck has {} of {name}, and may have {limit}.", held()),
            )
            .of(entry)
            .counting(count as usize, limit as usize),
        );
    }
}

fn word_on_commented_cards(deck: &Deck) -> String {
    let is_card = |comment: &&String| pattern!(r"^\s*\.[0-9]+\s+[0-9]").is_match(comment);
    match deck.comments.iter().filter(is_card).count() {
        0 => String::new(),
        count => format!(" A semicolon switches off {}.", counted(count, "card line")),
    }
}

fn of_deck<'a>(
    pass: &Pass<'_>,
    entries: impl Iterator<Item = &'a Entry>,
    found: &mut Vec<Violation>,
) {
    let mut breach = |kind: ViolationKind, count: usize, limit: usize, message: String| {
        found.push(Violation::new(kind, message).counting(count, limit))
    };
    let size: usize =
        entries.filter(|entry| entry.zone.is_played()).map(|entry| entry.count as usize).sum();
    let games_own = if pass.review.is_too_small_to_load { FEWEST_CARDS } else { 0 };
    let least = games_own.max(
        pass.review
            .format
            .map_or(pass.rules.options.min_size as usize, |format| format.rules.least),
    );
    if size < least {
        breach(
            ViolationKind::TooSmall,
            size,
            least,
            format!(
                "The deck has {}, and needs at least {least}.{}",
                counted(size, "card"),
                word_on_commented_cards(pass.deck)
            ),
        );
    }
    let length = pass.stem.chars().count();
    let longest = Field::Name.longest();
    if pass.deck.header.is_some() && length > longest {
        breach(
            ViolationKind::LongName,
            length,
            longest,
            format!(
                "The name has {length} characters; DeckBuilder takes {longest}. Rename the file."
            ),
        );
    }
}
