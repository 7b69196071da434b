//! This module works out which tokens and emblems a card's text makes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Card, Color, Face, keyword};
use crate::text::pattern;
use crate::text::wording::number_word;

/// A mention is a token as some rules text describes it.
#[derive(Debug, PartialEq, Eq)]
pub struct Mention {
    /// These are the words with a capital, which are the token's creature types or its name.
    pub kinds: Vec<String>,
    pub size: Option<String>,
    pub colors: Vec<Color>,
    /// These are its card types and supertypes, where the text gives them.
    pub types: Vec<&'static str>,
    pub name: Option<String>,
    /// These are its abilities, as the text words them.
    pub given: String,
    /// These are the words of the abilities that the token is given.
    abilities: BTreeSet<String>,
    /// This is None where the number of tokens depends on the game.
    count: Option<usize>,
}

/// Each of these keywords makes a token, which the words beside it describe.
const MAKERS: [(&str, &str); 9] = [
    ("investigate", "a Clue"),
    ("incubate", "an Incubator"),
    ("amass", "an Army"),
    ("fabricate", "X 1/1 Servo"),
    ("afterlife", "X 1/1 white and black Spirit"),
    ("mobilize", "X 1/1 red Warrior"),
    ("living weapon", "a 0/0 black Germ"),
    ("for mirrodin", "a 2/2 red Rebel"),
    ("job select", "a 1/1 Hero"),
];

const TYPES: [&str; 6] = ["Legendary", "Snow", "Enchantment", "Artifact", "Land", "Creature"];

pub fn mentions(face: &Face) -> Vec<Mention> {
    mentions_in(&keyword::without_reminders(&face.rules.plain()).replace(['“', '”'], "\""))
}

/// Returns the tokens that the face's keywords make without its text describing them.
fn implied(face: &Face) -> Vec<Mention> {
    let text = keyword::without_reminders(&face.rules.plain()).to_lowercase();
    let used = MAKERS.iter().filter(|(keyword, _)| text.contains(keyword));
    used.flat_map(|(_, token)| mentions_in(&format!("Create {token} token"))).collect()
}

/// Returns the abilities that follow the word "token", as in `with flying` or a further sentence like `It has "…"`.
fn given_after(rest: &str) -> &str {
    let given = pattern!(
        r#"^(?: named [^.]*?)?(?: with |\. (?:It has|They have) )((?:[^."\n]|"[^"\n]*")*)"#
    );
    given.captures(rest).and_then(|found| found.get(1)).map_or("", |words| words.as_str())
}

fn telling_words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words
        .filter(|word| !["", "and", "this", "token", "creature"].contains(&word.as_str()))
        .collect()
}

fn mentions_in(text: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for making in
        pattern!(r"(?-u:\b)(?:[Cc]reates?|[Pp]uts?) ([^.\n]*?token[^.\n]*)").captures_iter(text)
    {
        let described = pattern!(
            r"(?:^|(?-u:\b)(?:an?|and|or|two|three|four|five|many|X) )((?:[^ ]+ ){1,9}?)tokens?(?-u:\b)"
        );
        for found in described
            .captures_iter(&making[1])
            .filter(|found| !pattern!(r"counter|target|each|those|copy").is_match(&found[1]))
        {
            // A legend's name stands first, as in `create Ragavan, a legendary Monkey token`.
            let legend = pattern!(r"^(.+?), an? (legendary .*)").captures(&found[1]);
            let description = legend.as_ref().map_or(&found[1], |parts| &parts[2]);
            let words = || description.split([' ', ',']);
            let kinds: Vec<String> = words()
                .filter(|word| {
                    word.len() > 1 && word.starts_with(char::is_uppercase) && !word.contains('/')
                })
                .map(str::to_owned)
                .collect();
            let size =
                words().find(|word| pattern!(r"^[0-9]+/[0-9]+$").is_match(word)).map(str::to_owned);
            let mut before = making[1][..found.get(0).map_or(0, |all| all.end())].rsplit(' ');
            let count = before.find_map(|word| match word {
                "a" | "an" => Some(Some(1)),
                "X" | "many" | "number" => Some(None),
                _ => (2..=20).find(|&count| number_word(count) == Some(word)).map(Some),
            });
            let rest =
                &text[making.get(1).map_or(0, |all| all.start()) + found.get_match().end()..];
            let given = given_after(rest).to_owned();
            let name = pattern!(r"^ named ([^.,]+?)(?: with |[.,]|$)")
                .captures(rest)
                .as_ref()
                .or(legend.as_ref())
                .map(|named| named[1].to_owned());
            let types = TYPES
                .into_iter()
                .filter(|own| words().any(|word| word.eq_ignore_ascii_case(own)))
                .collect();
            if !kinds.is_empty() {
                mentions.push(Mention {
                    types,
                    name,
                    count: count.unwrap_or(Some(1)).filter(|_| !making[1].contains(" for each ")),
                    kinds,
                    size,
                    colors: words().filter_map(Color::from_word).collect(),
                    abilities: telling_words(&given),
                    given,
                });
            }
        }
    }
    mentions
}

impl Mention {
    /// Returns the size and the kinds, as in `1/1 Elf Warrior`.
    pub fn summary(&self) -> String {
        Vec::from_iter(self.size.iter().chain(&self.kinds).map(String::as_str)).join(" ")
    }

    /// Returns the place of the token that it means. If several fit, it prefers the one with the same colours, then the
    /// one with the fewest subtypes, and then the one with the nearest abilities.
    pub fn among(&self, tokens: &[(usize, &Card)]) -> Option<usize> {
        let fits = |face: &Face| {
            let has = |kind: &String| {
                face.has_subtype(kind) || face.name.split([' ', ',']).any(|word| word == kind)
            };
            self.kinds.iter().all(has)
                && self.size.as_ref().is_none_or(|size| {
                    face.size.as_ref().is_some_and(|own| own.to_string() == *size)
                })
        };
        let misfit = |face: &Face| {
            (
                face.colors.len() != self.colors.len()
                    || !face.colors.iter().all(|color| self.colors.contains(&color)),
                face.subtypes().count(),
                telling_words(&face.nameless_rules()).symmetric_difference(&self.abilities).count(),
                face.type_line.len(),
            )
        };
        tokens
            .iter()
            .filter(|(_, token)| fits(token.front()))
            .min_by_key(|(_, token)| misfit(token.front()))
            .map(|(at, _)| *at)
    }
}

pub fn among<'a>(cards: impl Iterator<Item = &'a Card>) -> Vec<(usize, &'a Card)> {
    cards.enumerate().filter(|(_, card)| card.is_token()).collect()
}

/// Returns the places of those of `tokens` that these faces make.
pub fn made_by(faces: &[Face], tokens: &[(usize, &Card)]) -> Vec<usize> {
    counts_made_by(faces, tokens).into_keys().collect()
}

/// Returns the place of each token that these faces make, and how many of it the first sentence about it makes. The
/// count is None where it depends on the game.
pub fn counts_made_by(faces: &[Face], tokens: &[(usize, &Card)]) -> BTreeMap<usize, Option<usize>> {
    let mut places = BTreeMap::new();
    for mention in faces.iter().flat_map(|face| [mentions(face), implied(face)]).flatten() {
        if let Some(at) = mention.among(tokens) {
            places.entry(at).or_insert(mention.count);
        }
    }
    for face in
        faces.iter().filter(|face| face.rules.as_str().contains("emblem") && !face.is_token())
    {
        let is_its_own = |emblem: &Face| {
            let first = emblem.rules.as_str().lines().next().unwrap_or("").trim_end_matches('.');
            emblem.is_a("emblem")
                && (emblem.name.starts_with(&face.name)
                    || (!first.is_empty() && face.rules.as_str().contains(first)))
        };
        places.extend(
            tokens
                .iter()
                .find(|(_, token)| is_its_own(token.front()))
                .map(|(at, _)| (*at, Some(1))),
        );
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spoiler::Spoiler;

    #[test]
    fn of_two_like_tokens_it_is_the_one_with_the_abilities_that_it_is_given() {
        let tokens = ["", "Flying, reach", "This token can't block."]
            .map(|rules| Card::invented(&format!("Bee||Token Creature — Bee|{rules}|1/1")));
        for (ending, right) in
            [(".", 0), (" with flying and reach.", 1), (". It has \"This token can't block.\"", 2)]
        {
            let maker =
                Card::invented(&format!("Hive||Sorcery|Create a 1/1 Bee creature token{ending}"));
            assert_eq!(made_by(&maker.faces, &among(tokens.iter())), [right], "{ending}");
        }
    }

    #[test]
    fn a_token_is_told_by_its_types_size_and_colour() {
        let token = |name: &str, color: &str, size: &str| {
            format!(
                "Card Name: {name}\nColor: {color}\nType: Token Creature - {name}\nPow/Tgh: {size}\n\n"
            )
        };
        let rules = "Create two 1/1 red Elf creature tokens and a Food token. Put a counter on target Ox token.";
        let text = [
            token("Elf", "Green", "1/1"),
            token("Elf", "Red", "2/2"),
            token("Elf", "Red", "1/1"),
            token("Food", "", ""),
            token("Ox", "", ""),
        ]
        .concat();
        let set = Spoiler::parse(
            &format!("Format: 2\n\n{text}Card Name: A\nRules Text: {rules}"),
            &Default::default(),
        );
        let tokens: Vec<_> = set.each_card().enumerate().take(5).collect();
        assert_eq!(
            counts_made_by(&set.cards[5].card.faces, &tokens),
            [(2, Some(2)), (3, Some(1))].into()
        );
    }
}
