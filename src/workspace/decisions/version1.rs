//! This module reads version 1, which had a table for each kind of choice and a list's name in a trade's key.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::deck::{EntryId, Field};
use crate::review::deck::Decisions;
use crate::review::deck::key::{Aspect, FixKey, Topic};
use crate::review::proposals::Verdict;
use crate::text::pattern;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AnyVersion {
    verdicts: BTreeMap<String, Verdict>,
    choices: BTreeMap<Topic, String>,
    chosen: BTreeMap<usize, String>,
    fields: BTreeMap<String, String>,
}

impl From<AnyVersion> for Decisions {
    fn from(stored: AnyVersion) -> Self {
        let mut decisions = Self { verdicts: BTreeMap::new(), choices: stored.choices };
        for (entry, card) in stored.chosen {
            decisions.choices.insert(Topic::Line(EntryId(entry), Aspect::Card), card);
        }
        for (name, value) in stored.fields {
            decisions.choices.extend(Field::named(&name).map(|field| (Topic::Field(field), value)));
        }
        for (key, verdict) in stored.verdicts {
            let renewed = pattern!(r"^trade:.*?:[0-9]+:([A-Za-z]+):(.*)>(.*)$")
                .captures(&key)
                .map(|found| FixKey::trade(&found[1], &found[2], &found[3]));
            // A card's name may hold a colon, so only the choice tells where the name ends and the tags begin.
            let of_a_choice = |topic: &Topic| {
                let tags = key.strip_prefix(&format!("{topic}:"))?;
                Some(topic.with(tags))
            };
            let mut tagged = decisions
                .choices
                .keys()
                .filter(|topic| matches!(topic, Topic::TagsOfAdded(_)))
                .rev();
            let renewed = renewed.or_else(|| tagged.find_map(of_a_choice));
            // Where two keys become one, a rejection wins.
            let kept =
                decisions.verdicts.entry(renewed.unwrap_or_else(|| key.into())).or_insert(verdict);
            if verdict == Verdict::Rejected {
                *kept = verdict;
            }
        }
        decisions
    }
}

pub fn any_version<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Decisions, D::Error> {
    AnyVersion::deserialize(source).map(Decisions::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chosen_cards_fields_and_trades_of_version_1_are_kept() {
        let old = r#"{"verdicts": {"card:2:Terror": true, "set:player:Me": true, "trade:A:3:main:Mox Jet>Swamp": true, "trade:B:4:main:Mox Jet>Swamp": false},
            "chosen": {"2": "Terror"}, "fields": {"player": "Me"}}"#;
        let mut wanted = Decisions::default();
        wanted.choose(&Topic::Line(EntryId(2), Aspect::Card), "Terror");
        wanted.choose(&Topic::Field(Field::Player), "Me");
        wanted.verdicts.insert(FixKey::trade("main", "Mox Jet", "Swamp"), Verdict::Rejected);
        assert_eq!(Decisions::from(serde_json::from_str::<AnyVersion>(old).unwrap()), wanted);
    }

    #[test]
    fn the_tags_of_a_card_with_a_colon_in_its_name_are_read_back() {
        let mut decisions = Decisions::default();
        decisions.choose(&Topic::TagsOfAdded("CoP:Red".into()), "a:b");
        let stored: AnyVersion =
            serde_json::from_str(&serde_json::to_string(&decisions).unwrap()).unwrap();
        assert_eq!(Decisions::from(stored), decisions);
    }
}
