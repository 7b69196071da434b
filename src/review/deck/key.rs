//! Decisions on a deck are filed under these keys. They are stored as text, such as `count:3` and `add:main:Shock:2`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::catalog::{CardKey, Catalog};
use crate::deck::{EntryId, Field, Zone};
use crate::review::proposals::Verdict;
use crate::review::proposals::verdicts::Verdicts;
use crate::text::{fold, pattern};

/// The decisions are the user's answers to the fixes of one deck, and their own edits of it.
pub type Decisions = Verdicts<FixKey, Topic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Aspect {
    Card,
    StandIn,
    Count,
    Zone,
    Tags,
}

/// A topic is something to which a fix or the user can give a value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub enum Topic {
    Line(EntryId, Aspect),
    /// Its value is the count of a card that the user has added to a zone.
    Added(Zone, String),
    TagsOfAdded(String),
    Field(Field),
    PlayFormat,
    /// Its value is the copies of each basic land, in the order of the colours.
    Basics,
    /// A list with this choice is to become a deck of the game.
    ForTheGame,
    /// Tuning keeps to the wishes that are this topic's value.
    Wishes,
    /// The value is one of tuning's offers, which come in the order of their numbers.
    Offer(u32),
    /// The user has turned down an offer to add or to cut this card.
    Declined(String),
    /// A stored topic that means nothing to this version is kept as it is.
    Unknown(String),
}

/// A verdict is filed under this key. The key names the new value, so that a yes never passes to a different change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub enum FixKey {
    Value(Topic, String),
    /// The line is to stay without a card.
    NoCard(EntryId),
    /// This holds the zone and both cards. It leaves out the list and its line, which change as the list is edited.
    Trade(String),
    /// This holds where the sorted lines start, and their order.
    Sort(String),
    /// This names a fix that a deck has at most once, such as the fix of its line ends.
    Named(String),
}

pub fn zone_of(key: &str) -> Option<Zone> {
    Zone::section(key).or_else(|| Zone::named(key))
}

impl Topic {
    pub fn with(&self, value: &str) -> FixKey {
        FixKey::Value(self.clone(), value.to_owned())
    }

    pub fn line(&self) -> Option<EntryId> {
        match self {
            Self::Line(line, _) => Some(*line),
            _ => None,
        }
    }

    /// Returns the same topic after the deck's lines have moved, or None if its line is gone.
    pub fn moved(&self, new_place: impl Fn(EntryId) -> Option<EntryId>) -> Option<Self> {
        match self {
            Self::Line(line, aspect) => Some(Self::Line(new_place(*line)?, *aspect)),
            other => Some(other.clone()),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once(':').unwrap_or((text, "")) {
            ("format", "") => Self::PlayFormat,
            ("basics", "") => Self::Basics,
            ("for-the-game", "") => Self::ForTheGame,
            ("wishes", "") => Self::Wishes,
            ("offer", number) => Self::Offer(number.parse().ok()?),
            ("declined", name) => Self::Declined(name.to_owned()),
            ("set", field) => Self::Field(Field::named(field)?),
            ("tags-of", name) => Self::TagsOfAdded(name.to_owned()),
            ("add", rest) => {
                let (zone, name) = rest.split_once(':')?;
                Self::Added(zone_of(zone)?, name.to_owned())
            }
            (aspect, line) => Self::Line(EntryId(line.parse().ok()?), aspect.parse().ok()?),
        })
    }
}

impl FixKey {
    pub fn trade(zone: &str, outgoing: &str, incoming: &str) -> Self {
        Self::Trade(format!("{zone}:{}>{}", fold(outgoing), fold(incoming)))
    }

    pub fn topic(&self) -> Option<&Topic> {
        match self {
            Self::Value(topic, _) => Some(topic),
            _ => None,
        }
    }

    pub fn line(&self) -> Option<EntryId> {
        match self {
            Self::NoCard(line) => Some(*line),
            other => other.topic()?.line(),
        }
    }

    /// Returns the same key after the deck's lines have moved, or None if its line is gone.
    pub fn moved(&self, new_place: impl Fn(EntryId) -> Option<EntryId>) -> Option<Self> {
        match self {
            Self::Value(topic, value) => Some(topic.moved(new_place)?.with(value)),
            Self::NoCard(line) => new_place(*line).map(Self::NoCard),
            other => Some(other.clone()),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (topic, value) = match text.split_once(':')? {
            ("no-card", line) => return Some(Self::NoCard(EntryId(line.parse().ok()?))),
            ("trade", rest) => return Some(Self::Trade(rest.to_owned())),
            ("sort", rest) => return Some(Self::Sort(rest.to_owned())),
            ("add", _) => text.rsplit_once(':')?,
            whole @ ("format" | "basics" | "for-the-game", _) => whole,
            // A colon in a card's name has a space after it, as in "Circle of Protection: Red".
            ("tags-of", _) => pattern!(r"(?s)^(tags-of:(?:[^:]|: )*):(.*)$")
                .captures(text)
                .map(|found| found.extract().1.into())?,
            (first, rest) => {
                let (second, value) = rest.split_once(':')?;
                (&text[..first.len() + 1 + second.len()], value)
            }
        };
        Some(Topic::parse(topic)?.with(value))
    }
}

impl Display for Topic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(EntryId(line), aspect) => write!(out, "{aspect}:{line}"),
            Self::Added(zone, name) => write!(out, "add:{}:{name}", zone.key()),
            Self::TagsOfAdded(name) => write!(out, "tags-of:{name}"),
            Self::Field(field) => write!(out, "set:{}", field.key()),
            Self::PlayFormat => out.write_str("format"),
            Self::Basics => out.write_str("basics"),
            Self::ForTheGame => out.write_str("for-the-game"),
            Self::Wishes => out.write_str("wishes"),
            Self::Offer(number) => write!(out, "offer:{number}"),
            Self::Declined(name) => write!(out, "declined:{name}"),
            Self::Unknown(text) => out.write_str(text),
        }
    }
}

impl From<Topic> for String {
    fn from(topic: Topic) -> Self {
        topic.to_string()
    }
}

impl From<String> for Topic {
    fn from(text: String) -> Self {
        Self::parse(&text).unwrap_or(Self::Unknown(text))
    }
}

impl From<FixKey> for String {
    fn from(key: FixKey) -> Self {
        match key {
            FixKey::Value(topic, value) => format!("{topic}:{value}"),
            FixKey::NoCard(EntryId(line)) => format!("no-card:{line}"),
            FixKey::Trade(rest) => format!("trade:{rest}"),
            FixKey::Sort(rest) => format!("sort:{rest}"),
            FixKey::Named(name) => name,
        }
    }
}

impl From<String> for FixKey {
    fn from(text: String) -> Self {
        Self::parse(&text).unwrap_or(Self::Named(text))
    }
}

impl Decisions {
    pub const NONE: &Self = &Self { verdicts: BTreeMap::new(), choices: BTreeMap::new() };

    /// Puts in a value of the user's own, and accepts the fix that it leads to.
    pub fn choose(&mut self, topic: &Topic, value: &str) {
        self.forget(topic);
        self.choices.insert(topic.clone(), value.to_owned());
        self.verdicts.insert(topic.with(value), Verdict::Accepted);
    }

    /// Drops the user's value for a topic, and the verdicts on all its values.
    pub fn forget(&mut self, topic: &Topic) {
        self.choices.remove(topic);
        self.verdicts.retain(|key, _| key.topic() != Some(topic));
    }

    fn decided<'a>(&'a self, topic: &Topic) -> impl Iterator<Item = (&'a str, Verdict)> {
        self.verdicts.range(topic.with("")..).map_while(move |(key, verdict)| match key {
            FixKey::Value(own, value) if own == topic => Some((value.as_str(), *verdict)),
            _ => None,
        })
    }

    /// Returns the value in force for a topic: the user's own unless it was later rejected, or else an accepted fix's.
    pub fn accepted<'a>(&'a self, topic: &Topic) -> Option<&'a str> {
        let stands = |&(value, verdict): &(&str, Verdict)| {
            verdict == Verdict::Accepted && self.choice(topic).is_none_or(|own| own == value)
        };
        self.decided(topic).find(stands).map(|(value, _)| value)
    }

    /// Returns the key of the fix that gives a topic a card. Catalogs spell some names differently, so it reuses a
    /// spelling that already has a verdict.
    pub fn key_of_card(&self, topic: &Topic, card: CardKey, catalog: &Catalog) -> FixKey {
        let decided =
            self.decided(topic).find(|(name, _)| catalog.find_or_front(name) == Some(card));
        topic.with(decided.map_or(&catalog[card].card.name, |(name, _)| name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_stored_spelling() {
        let circle = "Circle of Protection: Red";
        for (text, key) in [
            ("count:3:4", Topic::Line(EntryId(3), Aspect::Count).with("4")),
            (
                "stand-in:0:Circle of Protection: Red",
                Topic::Line(EntryId(0), Aspect::StandIn).with(circle),
            ),
            (
                "add:main:Circle of Protection: Red:2",
                Topic::Added(Zone::Main, circle.into()).with("2"),
            ),
            (
                "tags-of:Circle of Protection: Red:a:b, c",
                Topic::TagsOfAdded(circle.into()).with("a:b, c"),
            ),
            ("set:player: Me: myself", Topic::Field(Field::Player).with(" Me: myself")),
            ("tags:1:", Topic::Line(EntryId(1), Aspect::Tags).with("")),
            ("format:commander", Topic::PlayFormat.with("commander")),
            ("no-card:7", FixKey::NoCard(EntryId(7))),
            ("sort:0:name", FixKey::Sort("0:name".into())),
            ("header:name", FixKey::Named("header:name".into())),
        ] {
            assert_eq!(FixKey::from(text.to_owned()), key);
            assert_eq!(String::from(key), text);
        }
    }
}
