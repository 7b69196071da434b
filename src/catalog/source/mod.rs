//! This module unpacks a source and tells from its content which kind of catalog it is.

mod card_map;
mod cards_dat;
mod cockatrice;
mod columns;
mod gzip;
mod joined;
mod json;
mod json_card;
mod json_edition;
mod manalink_csv;
mod printings;

use std::io::{Cursor, Read};

use super::{Builder, Detail, Known, stored};
use crate::spoiler::{Simplify, Spoiler};
use crate::text::encoding::{decode, decode_head, decode_stream, looks_binary};
use crate::text::limits::{self, SizeLimit};
use crate::text::{Diagnostic, Outcome};

pub const SCRYFALL: &str = "a Scryfall file";
pub const KEPT: &str = "a kept catalog";

#[derive(Debug)]
pub struct Report {
    /// This says in words which kind of file the source was taken for.
    pub kind: String,
    pub cards: usize,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(source: &mut dyn Read, builder: &mut Builder) -> Outcome<Report> {
    let mut diagnostics = Vec::new();
    let tags_before = builder.tags.0.len();
    let nameless_before = builder.nameless;
    let mut kind = read_unpacked(source, builder, &mut diagnostics, true)?;
    let tags = builder.tags.0.len() - tags_before;
    if tags > 0 {
        kind = format!("{SCRYFALL} with {}", crate::text::wording::counted(tags, "tag"));
    }
    let (cards, ids_passed_over) = builder.end_source();
    if cards + tags == 0 && !builder.has_set_codes() {
        return Err(Diagnostic::error(format!("it reads as {kind}, but holds no cards")));
    }
    if builder.nameless > nameless_before {
        let entries = crate::text::wording::counted(builder.nameless - nameless_before, "card");
        diagnostics.push(Diagnostic::warning(format!("left out {entries} without a name")));
    }
    if ids_passed_over {
        diagnostics.push(
            Diagnostic::warning("its Manalink ids are not used, since an earlier catalog has some")
                .with_hint("name one version of the game at a time"),
        );
    }
    Ok(Report { kind, cards, diagnostics })
}

fn unreadable(error: &std::io::Error) -> Diagnostic {
    let refusal = error.get_ref().and_then(|inner| inner.downcast_ref::<Diagnostic>()).cloned();
    refusal.unwrap_or_else(|| Diagnostic::error(format!("cannot read it: {error}")))
}

fn read_unpacked(
    source: &mut dyn Read,
    builder: &mut Builder,
    diagnostics: &mut Vec<Diagnostic>,
    may_be_packed: bool,
) -> Outcome<String> {
    let mut head = Vec::new();
    (&mut *source).take(1 << 16).read_to_end(&mut head).map_err(|error| unreadable(&error))?;
    let whole = Cursor::new(&head).chain(source);
    if may_be_packed && head.starts_with(&[0x1F, 0x8B, 0x08]) {
        return read_unpacked(&mut gzip::Unpacked::new(whole), builder, diagnostics, false);
    }
    if head.starts_with(stored::OPENING) {
        return stored::read(&all(whole, limits::SAVED_STATE)?, builder).map(|()| KEPT.to_owned());
    }
    let opening = decode_head(&head);
    match opening.trim_start().as_bytes() {
        _ if looks_binary(&head) => cards_dat::read(&all(whole, limits::TABLE)?, builder),
        [b'<', ..] => cockatrice::read(decode_stream(whole, &head), builder),
        [b'{', ..] | [b'[', b'{' | b']' | b' ' | b'\t' | b'\r' | b'\n', ..] => {
            json::read(decode_stream(whole, &head), builder)
        }
        _ => read_text(&decode(&all(whole, limits::TABLE)?)?.0, &opening, builder, diagnostics),
    }
}

fn read_text(
    text: &str,
    opening: &str,
    builder: &mut Builder,
    diagnostics: &mut Vec<Diagnostic>,
) -> Outcome<String> {
    if let Some(table) = manalink_csv::table(text) {
        return manalink_csv::read(text, &table, builder, diagnostics);
    }
    if card_map::has_header(text) || !crate::spoiler::recognises(opening) {
        return card_map::read(text, builder, diagnostics);
    }
    crate::spoiler::check_length(text)?;
    let spoiler = Spoiler::parse(text, &Simplify::default());
    diagnostics.extend(
        spoiler
            .diagnostics
            .into_iter()
            .filter(|diagnostic| diagnostic.severity == crate::text::Severity::Error),
    );
    for listed in spoiler.cards {
        builder.add(Known { card: listed.card, detail: Detail::Full, ..Known::default() })?;
    }
    Ok("a spoiler list".to_owned())
}

fn all(source: impl Read, limit: SizeLimit) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit.bytes + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    limit.check(bytes.len() as u64).map(|()| bytes)
}
