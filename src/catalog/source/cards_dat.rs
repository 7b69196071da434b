//! This module reads Manalink's `Cards.dat`, which has counts, fixed records, strings and a bitmap of playable cards.

use super::manalink_csv::game_card;
use crate::catalog::Builder;
use crate::text::{Diagnostic, Outcome};

const RECORD: usize = 152;
const LONGEST_STRING: usize = 400;

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Outcome<String> {
    let [count, text_size] = [0, 4].map(|at| u64::from(word(bytes, at).unwrap_or(0)));
    let end = 8 + count * RECORD as u64 + text_size;
    if count == 0 || end > bytes.len() as u64 {
        return Err(Diagnostic::error(format!(
            "it is no text, and as a Cards.dat its {count} cards would end at offset {end}, but it has {} bytes",
            bytes.len()
        )));
    }
    let (records, rest) = bytes[8..].split_at(count as usize * RECORD);
    let (text, rest) = rest.split_at(text_size as usize);
    // Files older than Manalink 2.0 have no bitmap: every card is coded.
    let bitmap = match word(rest, 0) {
        Some(size) => Some(rest[4..].get(..size as usize).ok_or_else(|| {
            Diagnostic::error(format!("the bitmap at offset {end} is cut short"))
        })?),
        None => None,
    };
    for (at, record) in records.chunks_exact(RECORD).enumerate() {
        let string = |field: usize| {
            let rest = text.get(word(record, field)? as usize..)?;
            let length = rest.iter().take(LONGEST_STRING).position(|&byte| byte == 0)?;
            Some(encoding_rs::WINDOWS_1252.decode_without_bom_handling(&rest[..length]).0)
        };
        let name = string(4).ok_or_else(|| {
            Diagnostic::error(format!(
                "the name of the card at offset {} lies outside the text",
                8 + at * RECORD
            ))
        })?;
        let uncoded = bitmap
            .is_some_and(|bits| bits.get(at >> 3).is_none_or(|byte| byte >> (at & 7) & 1 == 0));
        let codes = [16, 20].map(|field| word(record, field));
        if let Some(known) = game_card(
            word(record, 0).unwrap_or(0),
            &name,
            uncoded,
            codes,
            &string(28).unwrap_or_default(),
        ) {
            builder.add(known)?;
        }
    }
    Ok("a Cards.dat".to_owned())
}
