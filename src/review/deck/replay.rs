//! Carries the decisions on a deck over to a later version of its file. They follow their card, not their place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Decisions;
use super::editing::EditedLine;
use super::key::{Aspect, FixKey, Topic, zone_of};
use crate::deck::format::tags;
use crate::deck::{Deck, Entry, EntryId};
use crate::review::proposals::Verdict;
use crate::text::fold;

/// This records a line that has decisions, as it was when they were made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenLine {
    name: String,
    zone: String,
    count: u32,
    /// This counts the earlier lines that have the same card and zone.
    twins: usize,
    /// These count the lines that have its card, first in its zone and then in the whole deck.
    peers: [usize; 2],
    /// Decisions that were stored in version 3 have no tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
}

/// Each line is filed under its place in the file.
pub type SeenLines = BTreeMap<usize, SeenLine>;

/// Returns the places of each card's lines, by the card's folded name.
fn places(deck: &Deck) -> BTreeMap<String, Vec<usize>> {
    let mut places = BTreeMap::<String, Vec<usize>>::new();
    for (at, entry) in deck.entries.iter().enumerate() {
        places.entry(fold(&entry.shown_name())).or_default().push(at);
    }
    places
}

pub fn seen_lines(decisions: &Decisions, deck: &Deck) -> SeenLines {
    let decided = decisions.verdicts.keys().filter_map(FixKey::line);
    let chosen = decisions.choices.keys().filter_map(Topic::line);
    let places = places(deck);
    let seen = |EntryId(at): EntryId| {
        let entry = deck.entries.get(at)?;
        let same_card = &places[&fold(&entry.shown_name())];
        let in_zone = same_card.iter().filter(|&&other| deck.entries[other].zone == entry.zone);
        let line = SeenLine {
            name: entry.shown_name().into_owned(),
            zone: entry.zone.key().to_owned(),
            count: entry.count,
            twins: in_zone.clone().filter(|&&other| other < at).count(),
            peers: [in_zone.count(), same_card.len()],
            tags: entry.tags.to_vec(),
        };
        Some((at, line))
    };
    decided.chain(chosen).filter_map(seen).collect()
}

/// Finds the new place of each seen line, in its own zone or else wherever its card has gone.
fn moved(seen: &SeenLines, deck: &Deck) -> BTreeMap<usize, usize> {
    let places = places(deck);
    let mut moved = BTreeMap::new();
    let same_card = |line: &SeenLine| places.get(&fold(&line.name)).map_or(&[][..], Vec::as_slice);
    for (&old, line) in seen {
        let mut in_zone =
            same_card(line).iter().filter(|&&at| deck.entries[at].zone.key() == line.zone);
        // If one of several lines with the same card has gone, nothing tells which, so none is followed.
        if in_zone.clone().count() >= line.peers[0] {
            moved.extend(in_zone.nth(line.twins).map(|&new| (old, new)));
        }
    }
    for (&old, line) in seen {
        if let [only] = *same_card(line)
            && line.peers[1] == 1
        {
            moved.insert(old, only);
        }
    }
    moved
}

/// Says whether there are any seen lines, and the deck has the card of every one.
pub fn has_seen_cards(seen: &SeenLines, deck: &Deck) -> bool {
    let places = places(deck);
    !seen.is_empty() && seen.values().all(|line| places.contains_key(&fold(&line.name)))
}

/// Takes back each yes except those to a line's card or the deck's format, so that the review asks again.
pub fn in_doubt(mut decisions: Decisions) -> Decisions {
    let holds = |key: &FixKey| {
        matches!(
            key,
            FixKey::NoCard(_)
                | FixKey::Value(
                    Topic::PlayFormat | Topic::Line(_, Aspect::Card | Aspect::StandIn),
                    _
                )
        )
    };
    decisions.verdicts.retain(|key, verdict| *verdict == Verdict::Rejected || holds(key));
    decisions
}

/// Returns the tags that the user wanted, plus those that the file has gained since, less those that it has lost.
fn merged_tags(was: &[String], wanted: &str, is: &[String]) -> String {
    let wanted: Vec<String> = tags::listed(wanted).collect();
    let kept = wanted.iter().filter(|tag| is.contains(tag) || !was.contains(tag));
    let gained = is.iter().filter(|tag| !was.contains(tag) && !wanted.contains(tag));
    Vec::from_iter(kept.chain(gained).cloned()).join(", ")
}

enum Fate {
    Holds,
    /// The file has made the same change as the user.
    Done,
    /// The file has made a different change.
    Clashes,
}

fn fate(was: &str, wanted: &str, is: &str) -> Fate {
    match is {
        _ if is == wanted => Fate::Done,
        _ if is == was => Fate::Holds,
        _ => Fate::Clashes,
    }
}

fn copies_in(deck: &Deck, added: &EditedLine) -> u32 {
    let is_it = |entry: &&Entry| matches!(added, EditedLine::Added(zone, name) if entry.zone == *zone && fold(&entry.name) == fold(name));
    deck.entries.iter().filter(is_it).map(|entry| entry.count).sum()
}

/// Returns the decisions as they apply to `deck`. An edit that clashes with the file's own change loses its verdict, so
/// that the review asks about it. `spent` means that the decisions were written into the deck's own file. Then only the
/// rejections, the format of play and what tuning still offers are kept.
pub fn replayed(old: &Decisions, seen: &SeenLines, spent: bool, deck: &Deck) -> Decisions {
    let moved = moved(seen, deck);
    let mut new = Decisions::default();
    let new_place = |EntryId(at): EntryId| moved.get(&at).copied().map(EntryId);
    let renewed = |topic: &Topic| topic.moved(new_place);
    for (key, &verdict) in &old.verdicts {
        let lasts =
            !spent || verdict == Verdict::Rejected || key.topic() == Some(&Topic::PlayFormat);
        // A verdict on a sort is dropped, since it was about lines that may not stand together any more.
        if lasts && !matches!(key, FixKey::Sort(_)) {
            new.verdicts.extend(key.moved(new_place).map(|key| (key, verdict)));
        }
    }
    for (topic, value) in old.choices.iter().filter(|(topic, _)| {
        !spent
            || matches!(
                topic,
                Topic::PlayFormat | Topic::Wishes | Topic::Offer(_) | Topic::Declined(_)
            )
    }) {
        let line = match *topic {
            Topic::Line(line, aspect) => {
                Some((aspect, seen.get(&line.0), new_place(line).and_then(|line| deck.entry(line))))
            }
            _ => None,
        };
        let mut value_now = value.clone();
        let (topic_now, fate) = match (line, EditedLine::of_topic(topic)) {
            (Some((Aspect::Tags, Some(was), Some(is))), _) => {
                value_now = merged_tags(&was.tags, value, &is.tags);
                let is_done = value_now == is.tags.join(", ");
                (renewed(topic), if is_done { Fate::Done } else { Fate::Holds })
            }
            (Some((Aspect::Count, Some(was), Some(is))), _) => {
                (renewed(topic), fate(&was.count.to_string(), value, &is.count.to_string()))
            }
            (Some((Aspect::Zone, Some(was), Some(is))), _) => {
                (renewed(topic), fate(&was.zone, value, is.zone.key()))
            }
            // The file has dropped a line that the user wants.
            (Some((Aspect::Count, Some(was), None)), _) if value != "0" => {
                (zone_of(&was.zone).map(|zone| Topic::Added(zone, was.name.clone())), Fate::Clashes)
            }
            (_, Some(added)) => {
                (Some(topic.clone()), fate("0", value, &copies_in(deck, &added).to_string()))
            }
            _ => (renewed(topic), Fate::Holds),
        };
        let Some(topic_now) = topic_now else {
            continue;
        };
        let verdict = old.verdicts.get(&topic.with(value)).copied();
        let verdict = match fate {
            Fate::Holds => verdict,
            Fate::Clashes if verdict != Some(Verdict::Rejected) => None,
            Fate::Clashes | Fate::Done => {
                new.forget(&topic_now);
                continue;
            }
        };
        new.forget(&topic_now);
        new.verdicts.extend(verdict.map(|verdict| (topic_now.with(&value_now), verdict)));
        new.choices.insert(topic_now, value_now);
    }
    new
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::catalog::Catalog;
    use crate::deck::Zone;
    use crate::review::deck::Assumed;
    use crate::review::deck::Rules;
    use crate::review::deck::review;

    fn deck(text: &str) -> Deck {
        let context = crate::deck::format::Context {
            known: &Catalog::default(),
            foil_bit: Default::default(),
            suffix: "txt",
        };
        crate::deck::format::read(text.as_bytes(), context).unwrap()
    }

    /// Replays three edits (three Ant, no Bee, an added Cat) on a text. Returns its lines and the count of open fixes.
    fn after(text: &str) -> (Vec<String>, usize) {
        let old = deck("4 Ant\n2 Bee\n9 Elk\n");
        let new = deck(text);
        let mut decisions = Decisions::default();
        EditedLine::Source(EntryId(0)).set_count(3, &old, &mut decisions);
        EditedLine::Source(EntryId(1)).set_count(0, &old, &mut decisions);
        EditedLine::Added(Zone::Main, "Cat".into()).set_count(1, &old, &mut decisions);
        let decisions = replayed(&decisions, &seen_lines(&decisions, &old), false, &new);
        let revised = review(&new, "", &Rules::default(), &decisions, Assumed::AS_SHOWN);
        let rows = revised.revision.rows.iter();
        let mut lines: Vec<String> =
            rows.map(|row| format!("{} {}", row.entry.count, row.entry.name)).collect();
        lines.sort();
        (lines, decisions.open(&revised.review.fixes).count())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn edits_follow_their_cards_in_any_order(lines in Just(vec!["4 Ant", "2 Bee", "8 Elk", "5 Fox", "// new"]).prop_shuffle()) {
            let (lines, asked) = after(&lines.join("\n"));
            prop_assert_eq!((lines.join(", "), asked), ("1 Cat, 3 Ant, 5 Fox, 8 Elk".to_owned(), 0));
        }
    }

    #[test]
    fn a_tag_edit_merges_with_the_files_own() {
        let old = deck("4 Ant #a #b #c\n");
        let mut decisions = Decisions::default();
        EditedLine::Source(EntryId(0)).set_tags("a, c, mine", &old, &mut decisions);
        let new = replayed(
            &decisions,
            &seen_lines(&decisions, &old),
            false,
            &deck("4 Ant #a #b #theirs\n"),
        );
        assert_eq!(new.accepted(&Topic::Line(EntryId(0), Aspect::Tags)), Some("a, mine, theirs"));
    }

    #[test]
    fn only_a_clash_is_asked_about_and_the_file_holds_until_then() {
        assert_eq!(after("1 Cat\n3 Ant\n"), (vec!["1 Cat".into(), "3 Ant".into()], 0));
        assert_eq!(
            after("1 Ant\n3 Bee\n2 Cat\n"),
            (vec!["1 Ant".into(), "2 Cat".into(), "3 Bee".into()], 3)
        );
        assert_eq!(after("9 Elk\n"), (vec!["1 Cat".into(), "9 Elk".into()], 1));
    }

    #[test]
    fn an_edit_never_passes_to_another_line_of_its_card_nor_comes_back_once_spent() {
        for text in ["2 Ant\nSideboard\n2 Ant\n", "2 Ant\n2 Ant\n"] {
            let old = deck(text);
            let mut decisions = Decisions::default();
            EditedLine::Source(EntryId(0)).set_count(0, &old, &mut decisions);
            let seen = seen_lines(&decisions, &old);
            let new = deck(&text[6..]);
            assert!(replayed(&decisions, &seen, false, &new).is_empty());
            EditedLine::Added(Zone::Main, "Cat".into()).set_count(1, &old, &mut decisions);
            assert!(replayed(&decisions, &seen, true, &new).is_empty());
        }
    }
}
