//! This module reads the user's collection from a site's table, a workbook, or anything that reads as a deck.

use std::path::Path;

use super::files;
use crate::catalog::Catalog;
use crate::deck::format::{Context, collection};
use crate::deck::{Deck, Zone};
use crate::exchange::{packed, sheet};
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome, limits};

/// Reads the file's one list, or a list for each sheet of a workbook that holds cards.
fn lists_in(path: &Path, catalog: &Catalog) -> Outcome<Vec<Deck>> {
    let bytes = files::read(path, limits::COLLECTION)?;
    if !packed::is_zip(&bytes) {
        let context = Context {
            known: catalog,
            foil_bit: Default::default(),
            suffix: &files::suffix_of(path),
        };
        return Ok(vec![collection::read(&bytes, context)?]);
    }
    let sheets = sheet::as_tables(&bytes)?;
    let lists = sheets
        .iter()
        .filter_map(|text| collection::read_table(text))
        .collect::<Outcome<Vec<Deck>>>()?;
    if lists.is_empty() {
        return Err(Diagnostic::error("no sheet lists cards")
            .with_hint("title one column Name, and another Count"));
    }
    Ok(lists)
}

/// Tells the catalog which cards the user owns, and returns any notes on the file.
pub fn read(path: &Path, catalog: &mut Catalog) -> Outcome<Vec<Diagnostic>> {
    let lists = lists_in(path, catalog).map_err(|error| error.in_file(path))?;
    let owned = lists
        .iter()
        .flat_map(|list| &list.entries)
        .filter(|entry| !matches!(entry.zone, Zone::Maybe | Zone::TOKENS));
    let unknown = catalog
        .own(owned.map(|entry| (entry.name.as_str(), entry.printing.as_deref(), entry.count)));
    let mut notes: Vec<Diagnostic> =
        lists.iter().flat_map(|list| list.diagnostics.clone()).collect();
    if !unknown.is_empty() {
        let rows = counted(unknown.len(), "row");
        notes.push(Diagnostic::note(format!(
            "the catalog has no card for {rows} of the collection: {}",
            some_of(&unknown, 5)
        )));
    }
    Ok(notes.into_iter().map(|note| note.in_file(path)).collect())
}
