//! The binary `.dec` of early Magic Online has a record of 16 bytes for each copy of a card.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Context, DeckReader, Dialect, Format, KnownBy};
use crate::card::{CardId, Numbering, Printing};
use crate::deck::{Deck, Entry, Row, Source, Zone};
use crate::text::encoding::looks_binary;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};

pub const DIALECT: Dialect = Dialect {
    name: "mtgo-binary",
    suffix: "dec",
    reader: DeckReader::Bytes(|bytes, context| {
        let is_damaged = looks_binary(bytes) && matches!(context.suffix, "dec" | "");
        (fits(bytes) || is_damaged).then(|| read(bytes, context))
    }),
    known_by: KnownBy::Id(Numbering::OldMtgo),
    keeps_old_set_codes: true,
    holds_serial_numbers: true,
    revise: Some(|deck, rows| revised(deck, &deck.source_bytes(), rows)),
    holds_foils: true,
    holds_printings: true,
    has_groups: false,
    row: |_, entry| {
        let set = entry
            .printing
            .as_ref()
            .map(|printing| format!(" [{}]", printing.set))
            .unwrap_or_default();
        format!(
            "{} {}{set}{}",
            entry.count,
            entry.shown_name(),
            if entry.foil { " (foil)" } else { "" }
        )
    },
    write: Some(|deck| {
        let copies = |zone: Zone| {
            deck.entries
                .iter()
                .filter(move |entry| entry.zone == zone)
                .flat_map(|entry| std::iter::repeat_n(new_record(entry), entry.count as usize))
                .take(TOO_MANY)
        };
        assemble(&Parts::default(), [copies(Zone::Main).collect(), copies(Zone::Side).collect()])
    }),
    ..Dialect::LINES
};

/// This picks the bit of an id's third byte that marks a foil. The only description of the format says "bit 4", which
/// can mean either of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FoilBit {
    /// Reading takes whichever bit leaves an id that the card map knows, and writing uses 0x08.
    #[default]
    #[serde(rename = "auto")]
    Auto,
    #[serde(rename = "0x08")]
    Low,
    #[serde(rename = "0x10")]
    High,
}

impl FoilBit {
    /// Returns the masks to try. The first is the one to write.
    pub fn masks(self) -> &'static [u32] {
        match self {
            Self::Auto => &[0x08_0000, 0x10_0000],
            Self::Low => &[0x08_0000],
            Self::High => &[0x10_0000],
        }
    }
}

type BinaryRecord = [u8; 16];

#[derive(Default)]
struct Parts<'a> {
    opening: [u8; 8],
    /// Two bytes of unknown meaning follow each count.
    after_count: [[u8; 2]; 2],
    zones: [&'a [BinaryRecord]; 2],
}

const ZONES: [Zone; 2] = [Zone::Main, Zone::Side];

fn parts(bytes: &[u8]) -> Outcome<Parts<'_>> {
    let cut = |needed: usize, what: &str| {
        let message = format!(
            "as a binary MTGO deck it is cut short at offset {}: {what} would end at offset {needed}",
            bytes.len()
        );
        Diagnostic::error(message)
    };
    let mut parts = Parts {
        opening: *bytes.first_chunk().ok_or_else(|| cut(12, "the header"))?,
        ..Parts::default()
    };
    let mut at = 8;
    for (zone, name) in ["main deck", "sideboard"].into_iter().enumerate() {
        let [low, high, unknown @ ..] = *bytes[at..]
            .first_chunk::<4>()
            .ok_or_else(|| cut(at + 4, &format!("the count of the {name}")))?;
        let count = usize::from(u16::from_le_bytes([low, high]));
        let end = at + 4 + 16 * count;
        let records = bytes
            .get(at + 4..end)
            .ok_or_else(|| cut(end, &format!("the {name}'s {}", counted(count, "card"))))?;
        parts.after_count[zone] = unknown;
        parts.zones[zone] = records.as_chunks().0;
        at = end;
    }
    if at < bytes.len() {
        let surplus = counted(bytes.len() - at, "byte");
        return Err(Diagnostic::error(format!(
            "as a binary MTGO deck it should end at offset {at}, but has {surplus} more"
        )));
    }
    Ok(parts)
}

/// Says whether the length is just what the two counts call for. UTF-16 text can fit by chance, and is ruled out.
pub fn fits(bytes: &[u8]) -> bool {
    let is_utf16 = || {
        crate::text::encoding::decode(bytes)
            .is_ok_and(|(text, encoding)| encoding.is_utf16() && !text.contains('\0'))
    };
    bytes.len().is_multiple_of(16) && parts(bytes).is_ok() && !is_utf16()
}

fn stored_id(record: &BinaryRecord) -> u32 {
    u32::from_le_bytes([record[0], record[1], record[2], record[3]])
}

/// Groups the records into entries by zone and stored id, in the order in which the ids first appear.
fn grouped(parts: &Parts<'_>) -> Vec<(Zone, VecDeque<BinaryRecord>)> {
    let mut groups = Vec::new();
    let mut places = FxHashMap::default();
    for (zone, records) in ZONES.into_iter().zip(parts.zones) {
        for record in records {
            let place = *places.entry((zone, stored_id(record))).or_insert_with(|| {
                groups.push((zone, VecDeque::new()));
                groups.len() - 1
            });
            groups[place].1.push_back(*record);
        }
    }
    groups
}

pub fn read(bytes: &[u8], context: Context<'_>) -> Outcome<Deck> {
    let mut deck =
        Deck { source: Source::Binary(bytes.to_vec()), ..Deck::empty(Format::MtgoBinary) };
    for (zone, records) in grouped(&parts(bytes)?) {
        let stored = stored_id(&records[0]);
        let cleared = || context.foil_bit.masks().iter().map(|mask| stored & !mask);
        let known = [stored]
            .into_iter()
            .chain(cleared())
            .find(|&id| context.known.mapped(CardId(id)).is_some());
        // If the card map knows none of the ids, only a setting can say that a bit means foil.
        let id = known
            .or_else(|| cleared().next().filter(|_| context.foil_bit != FoilBit::Auto))
            .unwrap_or(stored);
        let (name, set) = context.known.mapped(CardId(id)).unwrap_or(("", None));
        deck.entries.push(Entry {
            zone,
            count: records.len() as u32,
            name: name.to_owned(),
            id: Some(CardId(id)),
            foil: id != stored,
            printing: set.map(|set| Box::new(Printing { set: set.to_owned(), number: None })),
            line: deck.entries.len() + 1,
            ..Entry::default()
        });
    }
    Ok(deck)
}

/// Makes a record without a serial number. The id of a foil has its bit set already.
fn new_record(entry: &Entry) -> BinaryRecord {
    let mut record = [0; 16];
    record[..4].copy_from_slice(&entry.id.map_or(0, |id| id.0).to_le_bytes());
    record
}

/// Writes the deck with other rows. Copies that stay keep their serial numbers and unknown bytes.
pub fn revised(deck: &Deck, bytes: &[u8], rows: &[Row]) -> Outcome<Vec<u8>> {
    let same = |(at, (row, entry)): (usize, (&Row, &Entry))| {
        row.id.0 == at && row.entry.count == entry.count && row.entry.id == entry.id
    };
    if rows.len() == deck.entries.len() && rows.iter().zip(&deck.entries).enumerate().all(same) {
        return Ok(bytes.to_vec());
    }
    let parts = parts(bytes)?;
    let mut old = grouped(&parts);
    let mut zones = [Vec::new(), Vec::new()];
    for row in rows {
        let origin = deck.entry(row.id).filter(|old| old.id == row.entry.id).map(|_| row.id.0);
        let stored = origin
            .and_then(|at| old[at].1.front())
            .map_or(row.entry.id, |record| Some(CardId(stored_id(record))));
        let fresh = new_record(&Entry { id: stored, ..Entry::default() });
        let records = (0..row.entry.count)
            .map(|_| origin.and_then(|at| old[at].1.pop_front()).unwrap_or(fresh));
        let zone = &mut zones[usize::from(row.entry.zone == Zone::Side)];
        zone.extend(records.take(TOO_MANY - zone.len()));
    }
    assemble(&parts, zones)
}

/// A zone gets at most this many records, which is just enough to show that it is too large.
const TOO_MANY: usize = u16::MAX as usize + 1;

fn assemble(kept: &Parts<'_>, zones: [Vec<BinaryRecord>; 2]) -> Outcome<Vec<u8>> {
    let mut bytes = kept.opening.to_vec();
    for (records, unknown) in zones.iter().zip(kept.after_count) {
        let count = u16::try_from(records.len()).map_err(|_| {
            Diagnostic::error("a binary MTGO deck holds at most 65,535 cards a zone")
        })?;
        bytes.extend(count.to_le_bytes().into_iter().chain(unknown));
        bytes.extend(records.as_flattened());
    }
    Ok(bytes)
}
