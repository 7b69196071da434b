//! This module reads the word after `is:`. It names a state that the program knows, a mark of a printing, or a query
//! from `lists/rules/states.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use strum::VariantNames;

use super::values::needs;
use super::{Query, State, Test, Vocabulary};
use crate::card::edition::FLAGS;
use crate::text::wording::unknown_name;
use crate::text::{Diagnostic, Outcome};

const OWNED: &str = "owned";

static QUERIES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../lists/rules/states.toml"))
        .expect("the shipped states read")
});

pub fn words(vocabulary: &Vocabulary) -> Vec<&str> {
    let mut words = [State::VARIANTS, &[OWNED]].concat();
    words.extend(QUERIES.keys().map(String::as_str).chain(vocabulary.values_of("is")));
    words.sort_unstable();
    words.dedup();
    words
}

pub fn query(typed: &str, vocabulary: &Vocabulary) -> Outcome<Query> {
    let word = typed.replace(['-', '_'], "");
    if let Some(text) = QUERIES.get(&word) {
        // The place of a fault in the shipped query would mean nothing to the user.
        let without_place = |mut error: Diagnostic| {
            error.message =
                error.message.rsplit("of the query: ").next().unwrap_or_default().to_owned();
            error
        };
        return Query::parse(text, vocabulary).map_err(without_place);
    }
    let is_a_mark = word == "universesbeyond"
        || FLAGS.iter().any(|flag| flag.replace('_', "") == word)
        || vocabulary.values_of("is").any(|have| have == word);
    let test = match word.parse() {
        Ok(State::Coded) if !vocabulary.has_manalink_ids => {
            return Err(Diagnostic::error("only a game's catalog says which cards are coded")
                .with_hint("name its Manalink.csv with --cards"));
        }
        Ok(State::GameChanger) => needs(vocabulary.has_game_changers, "Game Changers")
            .map(|()| Test::Is(State::GameChanger))?,
        Ok(state) => Test::Is(state),
        Err(_) if word == OWNED => Test::Owned(vocabulary.collection()?.clone()),
        Err(_) if is_a_mark => super::printing::mark("is", &word, vocabulary)?,
        Err(_) => return Err(unknown_name("state", typed, &words(vocabulary))),
    };
    Ok(Query::Test(test))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::Card;
    use crate::card::query::Unlisted;

    #[test]
    fn every_shipped_state_is_a_query() {
        let vocabulary =
            Vocabulary { marks: ["frame:2015".to_owned()].into(), ..Vocabulary::default() };
        for word in QUERIES.keys() {
            assert_eq!(query(word, &vocabulary).err(), None, "{word}");
        }
    }

    #[test]
    fn a_land_is_of_just_its_own_cycle() {
        let cycles = ["dual", "shockland", "triome", "fetchland", "painland", "filterland"];
        for (row, right) in [
            ("A||Land — Island Forest|({T}: Add {G} or {U}.)", "dual"),
            ("A||Land — Island Forest|As A enters, you may pay 2 life.", "shockland"),
            ("A||Land — Plains Island Forest|Cycling {3}", "triome"),
            (
                "A||Land|{T}, Pay 1 life, Sacrifice this land: Search your library for an Island or Forest card.",
                "fetchland",
            ),
            ("A||Land|{T}: Add {G} or {U}. A deals 1 damage to you.", "painland"),
            ("A||Land|{G/U}, {T}: Add {G}{G}.", "filterland"),
        ] {
            let is_it = |word: &&str| {
                query(word, &Vocabulary::default())
                    .unwrap()
                    .matches(&Card::invented(row), &Unlisted)
            };
            assert_eq!(Vec::from_iter(cycles.into_iter().filter(is_it)), [right]);
        }
    }
}
