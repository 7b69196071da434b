//! This module knows how each format spells a card's name.

use crate::card::{Layout, Variant};
use crate::catalog::{CardKey, Catalog, Detail, Identity, Known};
use crate::deck::{Deck, Entry, Format};
use crate::text::fold::unaccented;

pub fn name_for(known: &Known, format: Format) -> String {
    let dialect = format.dialect();
    let card = &known.card;
    let halves = || card.faces.iter().map(|face| face.name.as_str()).collect::<Vec<&str>>();
    let name = match card.layout {
        Layout::Split => {
            let own = dialect.aftermath_joint.filter(|_| card.variant == Some(Variant::Aftermath));
            halves().join(own.unwrap_or(dialect.split_joint))
        }
        Layout::Adventure if dialect.names_adventures => halves().join(" // "),
        _ => card.name.replace(" // ", dialect.split_joint),
    };
    if dialect.ascii_names { unaccented(&name).into_owned() } else { name }
}

/// Returns the name to write on a line that has this identity of the card, or that has no identity.
pub fn name_with(known: &Known, identity: Option<&Identity>, format: Format) -> String {
    match identity {
        Some(identity) if format.dialect().labelled_ids().is_some() => {
            known.spelling(identity).to_owned()
        }
        _ => name_for(known, format),
    }
}

/// Splits a name into its two halves, if it has two. `Summon: Choco/Mog` and `SP//dr` are not split.
pub fn halves(written: &str) -> Option<(&str, &str)> {
    let by_one_slash = || {
        written.split_once('/').filter(|(first, second)| {
            !first.contains(':') && second.trim_start().starts_with(char::is_uppercase)
        })
    };
    let (first, second) =
        written.split_once(" /// ").or_else(|| written.split_once(" // ")).or_else(by_one_slash)?;
    (!second.contains('/')).then(|| (first.trim(), second.trim()))
}

/// Rewrites a name that no catalog knows with the format's own separator between its halves.
pub fn respelt(written: &str, format: Format) -> String {
    let dialect = format.dialect();
    let joint = dialect
        .aftermath_joint
        .filter(|joint| written.contains(joint))
        .unwrap_or(dialect.split_joint);
    let name = halves(written)
        .map_or(written.to_owned(), |(first, second)| format!("{first}{joint}{second}"));
    if dialect.ascii_names { unaccented(&name).into_owned() } else { name }
}

/// Says whether a two-part name may be a two-faced or adventure card's, which most programs know by its front alone.
pub fn may_not_be_split(written: &str, from: Format) -> bool {
    halves(written).is_some()
        && !written.contains(" /// ")
        && !from.dialect().joins_only_split_cards
}

/// Says whether a deck in this format may spell the card this way without needing a fix.
pub fn is_accepted(written: &str, known: &Known, format: Format) -> bool {
    let card = &known.card;
    if written == card.name || written == name_for(known, format) {
        return true;
    }
    if format.dialect().refuses_joined_names && card.layout != Layout::Split && card.faces.len() > 1
    {
        return false;
    }
    if format.dialect().translates_names && known.other_names.iter().any(|name| name == written) {
        return true;
    }
    // A game's table has the spellings of its day, which are no better than the deck's.
    let forgiving = format.dialect().forgives_accents || known.detail < Detail::Full;
    let plain = |name: &str| {
        let name = if format.dialect().refuses_joined_names {
            name.to_owned()
        } else {
            name.replace(" / ", "/").replace(" /// ", "/")
        };
        let name = name.replace(" // ", "/");
        if forgiving { unaccented(&name).replace("AE", "Ae") } else { name }
    };
    let written = plain(written);
    let whole = card.faces.iter().map(|face| face.name.as_str()).collect::<Vec<&str>>().join("/");
    written == plain(&card.name)
        || written == plain(&whole)
        || (card.faces.len() == 1 && written.starts_with(&format!("{}/", plain(&card.name))))
}

/// Returns an entry like `old` for another card, with the name and id that this deck would write for it.
pub(super) fn entry_for(card: CardKey, old: &Entry, deck: &Deck, catalog: &Catalog) -> Entry {
    let identity = deck
        .format
        .dialect()
        .numbering()
        .and_then(|numbering| catalog[card].identity(numbering, None));
    let name = deck.writable(&name_with(&catalog[card], identity, deck.format));
    Entry {
        name,
        id: identity.map(|identity| identity.id).or(old.id.map(|_| crate::card::CardId(0))),
        printing: None,
        ..old.clone()
    }
}
