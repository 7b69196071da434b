//! This module reads the list of cards that a user owns. It may be far longer than a deck, and bad rows are skipped.

use super::card_line::CardLine;
use super::{Context, csv, is_xml, listing};
use crate::deck::Deck;
use crate::text::encoding::{decode, looks_binary};
use crate::text::lines::lines;
use crate::text::{Diagnostic, Outcome, Severity, limits};

const MOST_WARNINGS: usize = 20;

fn left_out(mut error: Diagnostic) -> Outcome<Diagnostic> {
    error.message += ", so this row is left out";
    Ok(error.with_severity(Severity::Warning))
}

/// Returns None if the text is not a table of cards.
pub fn read_table(text: &str) -> Option<Outcome<Deck>> {
    let (table, columns) = csv::table(text)?;
    Some(csv::read(text, &table, &columns, left_out))
}

fn read_list(text: &str, context: Context<'_>) -> Outcome<Deck> {
    let mut readable = String::with_capacity(text.len());
    let mut warnings = Vec::new();
    for line in lines(text) {
        match limits::check_field(line.text)
            .and_then(|()| CardLine::read(line.trimmed(), context.known))
        {
            Ok(_) => readable += line.text,
            Err(error) => warnings.push(left_out(error.at_line(line.number))?),
        }
        readable.push('\n');
    }
    let mut deck = listing::read(&readable, context)?;
    deck.diagnostics.extend(warnings);
    Ok(deck)
}

pub fn read(bytes: &[u8], context: Context<'_>) -> Outcome<Deck> {
    let text = if looks_binary(bytes) { String::new() } else { decode(bytes)?.0 };
    if text.trim_start().is_empty() || is_xml(&text) || super::manalink::recognises(&text) {
        return super::read(bytes, context);
    }
    limits::check_collection_lines(&text)?;
    let mut deck = read_table(&text).unwrap_or_else(|| read_list(&text, context))?;
    if let Some(more) = deck.diagnostics.len().checked_sub(MOST_WARNINGS + 1) {
        deck.diagnostics.truncate(MOST_WARNINGS);
        deck.diagnostics.push(Diagnostic::warning(format!("{} more rows have faults", more + 1)));
    }
    Ok(deck)
}
