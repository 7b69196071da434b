//! How each format spells a card's name.

use crate::card::Layout;
use crate::catalog::{Detail, Known};
use crate::deck::Format;
use crate::text::fold::unaccented;

pub fn name_for(known: &Known, format: Format) -> String {
    let (dialect, card) = (format.dialect(), &known.card);
    let halves = || {
        card.faces
            .iter()
            .map(|face| face.name.as_str())
            .collect::<Vec<&str>>()
    };
    let name = match card.layout {
        Layout::Split => halves().join(dialect.split_joint),
        Layout::Adventure if dialect.names_adventures => halves().join(" // "),
        _ => card.name.replace(" // ", dialect.split_joint),
    };
    if dialect.ascii_names {
        unaccented(&name).into_owned()
    } else {
        name
    }
}

/// A name that no catalog knows, with the format's own joint between its halves.
pub fn respelt(written: &str, format: Format) -> String {
    let dialect = format.dialect();
    // `Summon: Choco/Mog` and `SP//dr` have one part each.
    let halves = written.split_once(" // ").or_else(|| {
        written.split_once('/').filter(|(first, second)| {
            !first.contains(':') && second.trim_start().starts_with(char::is_uppercase)
        })
    });
    let name = halves
        .filter(|(_, second)| !second.contains('/'))
        .map_or(written.to_owned(), |(first, second)| {
            format!("{}{}{}", first.trim(), dialect.split_joint, second.trim())
        });
    if dialect.ascii_names {
        unaccented(&name).into_owned()
    } else {
        name
    }
}

/// Whether a deck of the format may spell the card so, and needs no fix.
pub fn is_accepted(written: &str, known: &Known, format: Format) -> bool {
    let card = &known.card;
    if written == card.name {
        return true;
    }
    // A game's table has the spellings of its day, which are no better than the deck's.
    let forgiving =
        format.dialect().ascii_names || format == Format::Mtgo || known.detail < Detail::Full;
    let plain = |name: &str| {
        let name = name.replace(" // ", "/");
        if forgiving {
            unaccented(&name).replace("AE", "Ae")
        } else {
            name
        }
    };
    let (written, whole) = (
        plain(written),
        card.faces
            .iter()
            .map(|face| face.name.as_str())
            .collect::<Vec<&str>>()
            .join("/"),
    );
    written == plain(&card.name)
        || written == plain(&whole)
        || (card.faces.len() == 1 && written.starts_with(&format!("{}/", plain(&card.name))))
}
