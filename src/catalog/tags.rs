//! This module handles Scryfall Tagger's tags, which say what a card does. A tag may have several parents.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Known;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tag {
    id: String,
    slug: String,
    aliases: Option<Vec<String>>,
    parent_ids: Option<Vec<String>>,
    taggings: Vec<Tagging>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tagging {
    oracle_id: String,
}

/// The tags wait here until all sources are read, since their cards may come later.
#[derive(Default)]
pub struct Tags(pub Vec<Tag>);

impl Tags {
    /// Returns the names of a tag and of all the tags above it.
    fn lineage<'a>(tag: &'a Tag, by_id: &FxHashMap<&str, &'a Tag>) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        let mut waiting = vec![tag];
        while let Some(tag) = waiting.pop() {
            if names.insert(tag.slug.as_str()) {
                waiting.extend(
                    tag.parent_ids.iter().flatten().filter_map(|id| by_id.get(id.as_str())),
                );
            }
        }
        names
    }

    /// Gives the cards their tags and fills `names`, replacing any tags that either had.
    pub fn give_to(&self, cards: &mut [Known], names: &mut BTreeMap<String, String>) {
        if self.0.is_empty() {
            return;
        }
        let by_id = self.0.iter().map(|tag| (tag.id.as_str(), tag)).collect();
        let mut by_card: FxHashMap<&str, BTreeSet<&str>> = FxHashMap::default();
        for tag in &self.0 {
            let lineage = Self::lineage(tag, &by_id);
            for tagging in tag.taggings.iter().filter(|tagging| !tagging.oracle_id.is_empty()) {
                by_card.entry(&tagging.oracle_id).or_default().extend(&lineage);
            }
        }
        for known in cards {
            let own = by_card.get(known.facts.oracle_id.as_str());
            known.facts.tags = own
                .map(|own| own.iter().fold(" ".to_owned(), |all, tag| all + tag + " "))
                .unwrap_or_default();
        }
        let aliases = self
            .0
            .iter()
            .flat_map(|tag| tag.aliases.iter().flatten().map(move |alias| (alias, tag)));
        *names = aliases
            .chain(self.0.iter().map(|tag| (&tag.slug, tag)))
            .map(|(name, tag)| (name.to_lowercase().replace(' ', "-"), tag.slug.clone()))
            .collect();
    }
}
