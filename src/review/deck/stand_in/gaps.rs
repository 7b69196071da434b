//! This module finds the lines of a deck that need a stand-in.

use std::sync::Arc;

use super::leaders::Leaders;
use super::ranking::{Ranking, Supply};
use crate::card::Numbering;
use crate::deck::Row;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::working_copy::WorkingLine;
use crate::review::deck::{FixKind, Pass, ViolationKind};
use crate::review::proposals::Confidence;

/// A gap is a line that needs a stand-in. Its `name` is that of the card which the line means.
pub struct Gap {
    pub row: Row,
    pub name: String,
    /// This says why a stand-in is needed, as a sentence without its full stop.
    pub cause: String,
    pub supply: Supply,
    pub ranking: Option<Arc<Ranking>>,
}

pub fn find(pass: &Pass<'_>, leaders: &Leaders<'_>) -> Vec<Gap> {
    let catalog = &pass.rules.catalog;
    let foreign = leaders.foreign_lines(pass);
    let is_judged = |line: &&WorkingLine| {
        let moved_to = || EditedLine::Source(line.row.id).zone(pass.deck, pass.decisions);
        let zone = if pass.decisions.choices.is_empty() { line.row.entry.zone } else { moved_to() };
        pass.deck.entry(line.row.id).is_some() && zone.is_judged()
    };
    let gap = |line: &WorkingLine| {
        let name = line.card.map_or(&line.row.entry.name, |card| &catalog[card].card.name);
        let (cause, supply) = match (lack(pass, line), line.card) {
            (Some(verb), _) => (format!("The game {verb} {name}"), Supply::Coded),
            (None, Some(_)) if !pass.deck.format.dialect().is_loaded_by_the_game => {
                let is_foreign = foreign.contains(&line.row.entry.line);
                let breach = ban(pass, line, leaders.has(line.row.id))
                    .or_else(|| is_foreign.then(|| "outside the commander's colours".to_owned()))?;
                (
                    format!("{name} is {breach}"),
                    if pass.is_for_the_game() { Supply::Coded } else { Supply::Any },
                )
            }
            _ => return None,
        };
        let ranking = pass.rules.ranking(name, supply, pass.review.format);
        Some(Gap { row: line.row.clone(), name: name.clone(), cause, supply, ranking })
    };
    pass.copy.lines.iter().filter(is_judged).filter_map(gap).collect()
}

/// If the game cannot play a line, returns the verb that says why.
fn lack(pass: &Pass<'_>, line: &WorkingLine) -> Option<&'static str> {
    let catalog = &pass.rules.catalog;
    let is_only_misspelt = || {
        let mut fixes = pass.review.fixes.iter().filter(|fix| fix.kind == FixKind::Card);
        fixes.any(|fix| fix.place == Some(line.row.id.0) && fix.confidence > Confidence::Guess)
    };
    match line.card.map(|card| catalog[card].identity(Numbering::Manalink, None)) {
        _ if !catalog.has_ids(Numbering::Manalink) => None,
        None => (!is_only_misspelt()).then_some("lacks"),
        Some(_) if !pass.is_for_the_game() => None,
        Some(None) => Some("lacks"),
        Some(Some(identity)) => identity.uncoded.then_some("cannot play"),
    }
}

/// If a list in force allows no copy of a line's card, says why.
fn ban(pass: &Pass<'_>, line: &WorkingLine, leads: bool) -> Option<String> {
    let catalog = &pass.rules.catalog;
    pass.lists().find_map(|list| {
        match pass.rules.limit(
            list,
            pass.review.format,
            (line.card, &catalog[line.card?].card.name),
            leads,
        )? {
            (ViolationKind::Banned, _) => Some(format!("banned by {}", list.name)),
            (ViolationKind::NotLegal, _) => Some(format!("not legal in {}", list.name)),
            _ => None,
        }
    })
}
