//! A survey gathers the words and names of a whole set, which each card is then read against.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::spoiler::Spoiler;
use crate::text::fold;

#[derive(Default)]
pub struct Survey {
    /// This counts the cards that use each word. The words are in lower case.
    uses: FxHashMap<String, usize>,
    /// These are the words of the cards' names.
    own_words: FxHashSet<String>,
    pub keywords: FxHashSet<String>,
    /// These are the folded names of the cards' faces.
    names: FxHashSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2).map(str::to_lowercase)
}

impl Survey {
    pub fn of(spoiler: &Spoiler) -> Self {
        let mut survey = Self::default();
        survey
            .keywords
            .extend(spoiler.preamble.keywords().iter().flat_map(|keyword| words(keyword.name())));
        for card in spoiler.each_card() {
            let texts = card
                .faces
                .iter()
                .flat_map(|face| [&face.type_line, face.rules.as_str(), face.flavor.as_str()]);
            for word in texts.flat_map(words).collect::<FxHashSet<String>>() {
                *survey.uses.entry(word).or_default() += 1;
            }
            for face in &card.faces {
                survey.own_words.extend(words(&face.name));
                survey.names.insert(fold(&face.name));
            }
        }
        survey
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&fold(name))
    }

    pub fn is_own(&self, word: &str) -> bool {
        self.own_words.contains(word) || self.keywords.contains(word)
    }

    /// Says whether the set uses a word so often, compared with `other`, that it cannot be a slip for `other`.
    pub fn means(&self, word: &str, other: &str) -> bool {
        let uses = |word: &str| self.uses.get(word).copied().unwrap_or(0);
        uses(word) > 1 && uses(word) * 3 > uses(other)
    }
}
