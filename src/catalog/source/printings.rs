//! This module reads tables of printings, and tables of the codes that sets have had.

use super::columns::{NAME, OLD_SET_CODES, Rows, SET};
use super::joined::Joined;
use crate::card::{Numbering, Printing};
use crate::catalog::{Builder, Detail, Identity, Known};
use crate::text::Outcome;
use crate::text::table::{TextTable, whole_number};

pub fn printings(rows: &Rows, table: &TextTable<'_>, builder: &mut Builder) -> Outcome<String> {
    let titles = [
        NAME,
        SET,
        &["number", "collectornumber"],
        &["layout"],
        &["mtgoid", "catid"],
        &["mtgofoilid"],
    ];
    let columns = titles.map(|titles| table.header.column(titles));
    for (_, cells) in rows {
        let [name, set, number, layout, id, foil_id] = columns
            .map(|column| column.and_then(|column| cells.get(column)).map_or("", String::as_str));
        let identity = |id: &str| {
            Some(Identity {
                set: Some(set.to_owned()),
                ..Identity::new(Numbering::Mtgo, whole_number(id)?)
            })
        };
        let printing = (!set.is_empty()).then(|| Printing {
            set: set.to_owned(),
            number: Some(number.to_owned()).filter(|number| !number.is_empty()),
        });
        if !name.is_empty() {
            let card = Joined { name, layout, ..Joined::default() }.card();
            builder.add(Known {
                card,
                detail: Detail::NameOnly,
                ids: [id, foil_id].into_iter().filter_map(identity).collect(),
                printing,
                ..Known::default()
            })?;
        }
    }
    Ok("a table of printings with today's MTGO ids".to_owned())
}

pub fn set_codes(rows: &Rows, table: &TextTable<'_>, builder: &mut Builder) -> Outcome<String> {
    let cell = |cells: &[String], title: &str| {
        table
            .header
            .column(&[title])
            .and_then(|column| cells.get(column))
            .filter(|code| !code.is_empty())
            .cloned()
    };
    // A current code comes first, so that it is never taken for another set's old one.
    for title in ["code"].into_iter().chain(OLD_SET_CODES) {
        let pairs =
            rows.iter().filter_map(|(_, cells)| cell(cells, title).zip(cell(cells, "code")));
        for (old, current) in pairs {
            builder.add_set_code(&old, &current);
        }
    }
    Ok("a table of set codes".to_owned())
}
