//! This module walks a JSON catalog of any size, holding one card at a time.
//!
//! Scryfall has an array of cards, or a card a line. MTGJSON has them under `data`: in `cards`, in each set's
//! `cards`, or in an array for each name. So every object in such a place that has a name and no `cards` is a card.

use std::fmt;
use std::io::{BufRead, BufReader};

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::json_card::{FIELDS, JsonCards, TAG_FIELDS};
use crate::catalog::Builder;
use crate::text::stream::{ItemBytes, Metered};
use crate::text::{Diagnostic, Outcome, limits};

struct Walk<'a> {
    cards: JsonCards<'a>,
    item_bytes: ItemBytes,
    /// This says why the walk was stopped, since serde's own error cannot carry the reason.
    refusal: Option<Diagnostic>,
}

/// Only the names are kept of a card in another language.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Translation {
    name: Option<String>,
    face_name: Option<String>,
}

/// This is a place in the document where cards may be.
struct Place<'a, 'b> {
    walk: &'a mut Walk<'b>,
    /// Directly under `data`, any key may be a set's code or a card's name.
    any_key_leads_on: bool,
}

pub fn read(source: impl BufRead, builder: &mut Builder) -> Outcome<String> {
    let metered = Metered::new(source, limits::CATALOG);
    let mut walk = Walk {
        cards: JsonCards::new(builder),
        item_bytes: metered.item_bytes().clone(),
        refusal: None,
    };
    let mut reader =
        serde_json::Deserializer::from_reader(BufReader::with_capacity(1 << 16, metered));
    loop {
        if let Err(error) =
            (Place { walk: &mut walk, any_key_leads_on: false }).deserialize(&mut reader)
        {
            return Err(walk
                .refusal
                .map(|refusal| refusal.at_line(error.line()))
                .unwrap_or_else(|| failure(error)));
        }
        match reader.end() {
            Ok(()) => return walk.cards.finish(),
            Err(error) if error.is_io() => return Err(failure(error)),
            // Another document follows: these are JSON Lines.
            Err(_) => {}
        }
    }
}

fn failure(error: serde_json::Error) -> Diagnostic {
    let line = error.line();
    let said = error.to_string();
    match error.classify() {
        serde_json::error::Category::Io => super::unreadable(&error.into()),
        serde_json::error::Category::Eof => {
            Diagnostic::error("the JSON is cut short").at_line(line).with_hint("download it again")
        }
        _ => Diagnostic::error(format!(
            "the JSON is broken: {}",
            said.replace(&format!(" at line {line}"), " at")
        ))
        .at_line(line),
    }
}

impl<'de> DeserializeSeed<'de> for Place<'_, '_> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        self.walk.item_bytes.reset();
        reader.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($kind:ty)),*) => {
        $(fn $visit<E>(self, _: $kind) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Place<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("cards")
    }

    pass_over!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Place { walk: self.walk, any_key_leads_on: false })?.is_some()
        {
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut fields = Map::new();
        let mut holds_cards = self.any_key_leads_on;
        while let Some(key) = entries.next_key::<String>()? {
            // A set's own keys are words in camel case. Set codes, card names and UUIDs are not.
            let is_word = key.starts_with(char::is_lowercase)
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
            if matches!(key.as_str(), "data" | "cards" | "tokens")
                || (self.any_key_leads_on && !is_word)
            {
                holds_cards = true;
                entries
                    .next_value_seed(Place { walk: self.walk, any_key_leads_on: key == "data" })?;
            } else if key == "foreignData" {
                let translations =
                    entries.next_value::<Option<Vec<Translation>>>()?.unwrap_or_default();
                let names = translations
                    .into_iter()
                    .flat_map(|translation| [translation.name, translation.face_name])
                    .flatten();
                fields.insert(key, names.collect());
            } else if [FIELDS, TAG_FIELDS, super::json_edition::FIELDS]
                .iter()
                .any(|keys| keys.contains(&key.as_str()))
            {
                fields.insert(key, entries.next_value::<Value>()?);
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        if !holds_cards && let Err(refusal) = self.walk.cards.add(&Value::Object(fields)) {
            self.walk.refusal = Some(refusal);
            return Err(A::Error::custom("refused"));
        }
        Ok(())
    }
}
