//! This module learns the reminder texts of the game's keywords from a catalog's cards.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::{Catalog, Detail};
use crate::card::Face;
use crate::card::keyword::{is_a_reminder, without_reminders};
use crate::card::mechanic::{Filling, Mechanic, Usage};
use crate::parallel;
use crate::text::wording::{capitalised, number_word};
use crate::text::{pattern, span_of};

/// Words that end a sentence count as a keyword only if at least this many cards explain them alike.
const FEWEST_FOR_A_WORD: usize = 3;
/// Only this many wordings are considered, because each is tried on all the cards.
const MOST_WORDINGS: usize = 12;

/// A use is a keyword as it appears on one face.
#[derive(serde::Serialize, serde::Deserialize, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The definition has `N` and `COST` in place of the keyword's parameters.
    definition: String,
    usage: Usage,
    number: Option<String>,
    cost: Option<String>,
    kind: String,
    last: Option<String>,
    /// This is true on a spell with a target, where the reminders of some keywords say more.
    has_a_target: bool,
    /// This is true if the reminder names the card's own subtype, colour, size or cost.
    is_about_its_card: bool,
    /// This is the reminder that follows the keyword. It is empty if there is none.
    pub reminder: String,
}

/// This is what the cards teach about one keyword.
#[derive(serde::Serialize, serde::Deserialize, Debug, Default)]
struct Uses {
    bare: usize,
    reminded: Vec<Use>,
}

#[derive(serde::Serialize, serde::Deserialize, Debug, Default)]
pub struct Reminders(FxHashMap<(Usage, String), Uses>);

/// This tells how real cards explain a keyword.
pub struct Learnt {
    pub lesson: Lesson,
    /// This is true if most cards with the keyword print its reminder. It is false for flying, for example.
    pub is_usual: bool,
}

pub enum Lesson {
    /// One record serves every card. The string is the reminder for any other number.
    Record(Mechanic, String),
    /// The words depend on the kind of card, and these are right for the one that was asked about.
    ForThisCard(String),
}

fn ability() -> &'static Regex {
    pattern!(
        r"^([A-Za-z][A-Za-z'-]+(?: [A-Za-z][A-Za-z'-]*){0,4}?!?)(?: ([0-9]+|X))?(?:( ?— ?| )((?:\{[^{}]+\})+))?(?: — [0-9]+/[0-9]+)?$"
    )
}

fn action() -> &'static Regex {
    pattern!(
        r"^(?:then |you |may )*(?:(?:it|~) ([a-z]+)s|([A-Za-z]{4,}(?: [A-Za-z]{4,})?))(?: ([0-9]+|X))?$"
    )
}

impl Use {
    fn new(name: &str, usage: Usage, number: Option<&str>, face: &Filling<'static>) -> Self {
        Self {
            definition: capitalised(name) + if number.is_some() { " N" } else { "" },
            usage,
            number: number.map(str::to_owned),
            cost: None,
            kind: face.kind.to_owned(),
            last: face.last.clone(),
            reminder: String::new(),
            has_a_target: false,
            is_about_its_card: false,
        }
    }

    /// Returns every phrase that may be a keyword. Only a catalog can tell a keyword from other short phrases.
    pub fn all_of(face: &Face) -> Vec<Self> {
        let rules = face.without_own_name(&face.rules.plain()).replace('’', "'");
        let filling = Filling::of(face);
        let of_type = rules
            .lines()
            .find(|line| is_a_reminder(line))
            .map_or("", |line| &line[1..line.len() - 1]);
        let mut uses: Vec<Self> = face
            .subtypes()
            .filter(|word| {
                word.starts_with(char::is_alphabetic)
                    && (!of_type.is_empty() || !face.explains_its_type())
            })
            .map(|word| Self {
                reminder: of_type.to_owned(),
                ..Self::new(word, Usage::Type, None, &filling)
            })
            .collect();
        for line in rules.lines() {
            let text = without_reminders(line);
            let reminder = line.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
            let reminder = reminder.map_or("", |(_, reminder)| reminder);
            let text_of = |found: &Captures<'_>, group: usize| {
                found.get(group).map(|part| part.as_str().to_owned())
            };
            if text.contains(['.', ':']) {
                let clauses =
                    text.split([',', ':', '.', '—', '•']).flat_map(|clause| clause.split(" and "));
                uses.extend(clauses.filter_map(|clause| action().captures(clause.trim())).map(
                    |found| {
                        let name = text_of(&found, 1).or(text_of(&found, 2)).unwrap_or_default();
                        let reminder = if span_of(&text, &found[0]).end + 1 == text.len() {
                            reminder
                        } else {
                            ""
                        };
                        Self {
                            reminder: reminder.to_owned(),
                            ..Self::new(&name, Usage::Word, text_of(&found, 3).as_deref(), &filling)
                        }
                    },
                ));
                continue;
            }
            for found in text.split([',', ';']).filter_map(|item| ability().captures(item.trim())) {
                let mut one =
                    Self::new(&found[1], Usage::Ability, text_of(&found, 2).as_deref(), &filling);
                if let Some(joint) = found.get(3) {
                    one.definition += if joint.as_str() == " " { " COST" } else { " - COST" };
                }
                // If a line has several keywords, there is no telling which of them the reminder is for.
                let reminder = if found[0] == *text { reminder } else { "" };
                uses.push(Self { cost: text_of(&found, 4), reminder: reminder.to_owned(), ..one });
            }
        }
        for one in &mut uses {
            one.has_a_target =
                face.is_spell() && without_reminders(&rules).to_lowercase().contains("target");
            one.is_about_its_card = !one.reminder.is_empty() && one.names_details_of(face);
        }
        uses
    }

    fn names_details_of(&self, face: &Face) -> bool {
        let reminder = self.reminder.replace(self.cost.as_deref().unwrap_or("\n"), "");
        let mut details: Vec<String> =
            face.colors.iter().map(|color| color.word().to_lowercase()).collect();
        details.extend(face.size.iter().map(ToString::to_string));
        details.extend(face.cost.0.iter().map(ToString::to_string));
        if face.is_creature() && self.usage != Usage::Type {
            details.extend(face.subtypes().map(str::to_owned));
        }
        details.iter().any(|detail| reminder.contains(detail))
    }

    /// Says whether the card is a spell, is a creature and has a target, since a reminder may depend on these too.
    fn situation(&self) -> [bool; 3] {
        [self.kind == "spell", self.kind == "creature", self.has_a_target]
    }

    pub fn name(&self) -> &str {
        self.definition.trim_end_matches(" COST").trim_end_matches(" -").trim_end_matches(" N")
    }

    pub fn key(&self) -> (Usage, String) {
        (self.usage, self.definition.to_lowercase())
    }

    fn filled(&self, reminder: &str) -> String {
        let number = self.number.as_deref();
        let cost = self.cost.as_deref();
        let last = self.last.clone();
        Filling { number, cost, words: None, kind: &self.kind, last }.fill(reminder)
    }

    /// Returns the reminder with parameters for all that may differ from card to card, and then versions with fewer
    /// parameters, since a `{3}` or a "this creature" may be the same on every card.
    fn wordings(&self) -> Vec<String> {
        let mut wordings = vec![self.reminder.clone()];
        let mut also = |change: &dyn Fn(&str) -> String| {
            wordings
                .splice(0..0, wordings.iter().map(|text| change(text)).collect::<Vec<_>>())
                .count()
        };
        let whole = |text: &str, pattern: &Regex, old: &str, new: &str| {
            pattern
                .replace_all(text, |found: &Captures<'_>| {
                    if found[0] == *old { new } else { &found[0] }.to_owned()
                })
                .into_owned()
        };
        if let Some(cost) = &self.cost {
            also(&|text| whole(text, pattern!(r"(?:\{[^{}]+\})+"), cost, "COST"));
        }
        if let Some(number) = &self.number {
            also(&|text| whole(text, pattern!(r"\{[^{}]+\}|\b[0-9X]+\b"), number, "N"));
        }
        if let Some(word) = self
            .number
            .as_ref()
            .and_then(|number| number.parse().ok())
            .filter(|&number| number > 1)
            .and_then(number_word)
        {
            also(&|text| {
                let text = whole(text, pattern!(r"\b[a-z]+\b"), word, "<N>");
                pattern!(r"(<N>(?: [^ .,]+){0,6}? [A-Za-z]*[a-rt-z])s\b")
                    .replace_all(&text, "$1<s>")
                    .into_owned()
            });
        }
        if let Some(last) = &self.last {
            also(&|text| text.replace(&format!(" {last}."), " <last>."));
        }
        if self.kind != "spell" {
            also(&|text| text.replace(&format!("his {}", self.kind), "his <type>"));
        }
        wordings
    }
}

/// Returns the wording that fits the most of these cards, and their number. A tie goes to the most general wording.
fn most_usual<'a>(uses: impl Iterator<Item = &'a Use> + Clone) -> Option<(String, usize)> {
    let mut counts = BTreeMap::<String, usize>::new();
    for wording in uses.clone().flat_map(|one| one.wordings().into_iter().sorted_unstable().dedup())
    {
        *counts.entry(wording).or_default() += 1;
    }
    let mut common = Vec::from_iter(counts);
    common.sort_by_cached_key(|(_, count)| Reverse(*count));
    let tried = common.into_iter().take(MOST_WORDINGS).map(|(wording, _)| {
        let right = uses.clone().filter(|one| one.filled(&wording) == one.reminder).count();
        (wording, right)
    });
    tried.max_by_key(|(wording, right)| {
        (*right, pattern!(r"<\w+>|\bN\b|COST").find_iter(wording).count())
    })
}

/// Says whether a wording is right for most of these cards, and does not just repeat some cards' own details.
fn is_borne_out(wording: &str, uses: &[&Use]) -> bool {
    let right: Vec<&&Use> = uses.iter().filter(|one| one.filled(wording) == one.reminder).collect();
    let may_be_their_own = right.iter().all(|one| one.is_about_its_card)
        && (right.len() == 1 || right.len() < uses.len());
    right.len() * 2 > uses.len() && !may_be_their_own
}

/// Says whether a wording is borne out in each situation. A lone card is ignored, as it may differ by chance.
fn holds_everywhere(wording: &str, uses: &[&Use]) -> bool {
    let mut by_situation = BTreeMap::<[bool; 3], Vec<&Use>>::new();
    for one in uses {
        by_situation.entry(one.situation()).or_default().push(one);
    }
    is_borne_out(wording, uses)
        && by_situation.values().all(|alike| alike.len() == 1 || is_borne_out(wording, alike))
}

/// Returns the reminder for a use, as the cards in the same situation word it.
fn for_this_card(used: &Use, uses: &[&Use]) -> Option<String> {
    let alike: Vec<&Use> =
        uses.iter().copied().filter(|one| one.situation() == used.situation()).collect();
    let (wording, _) = most_usual(alike.iter().copied())?;
    is_borne_out(&wording, &alike).then(|| used.filled(&wording))
}

impl Reminders {
    fn of(catalog: &Catalog) -> Self {
        // Joke cards and playtest cards explain real keywords in ways of their own.
        let cards = catalog.iter().filter(|(key, known)| {
            known.detail == Detail::Full && catalog.is_for_tournaments(*key)
        });
        let faces: Vec<&Face> = cards.flat_map(|(_, known)| &known.card.faces).collect();
        let mut all = FxHashMap::<_, Uses>::default();
        for one in parallel::map(faces, Use::all_of).into_iter().flatten() {
            let uses = all.entry(one.key()).or_default();
            if one.reminder.is_empty() { uses.bare += 1 } else { uses.reminded.push(one) }
        }
        all.retain(|_, uses| !uses.reminded.is_empty());
        Self(all)
    }

    /// Works out the record for a use. If real cards word its number differently, the record is for that number alone.
    pub fn learn(&self, used: &Use) -> Option<Learnt> {
        let Uses { bare, reminded } = self.0.get(&used.key())?;
        // The number one often has a wording of its own, such as "the top card".
        let several = reminded.iter().filter(|one| one.number.as_deref() != Some("1"));
        let (general, _) = most_usual(several).or_else(|| most_usual(reminded.iter()))?;
        let mut reminder = general.clone();
        let right = most_usual(reminded.iter())?.1;
        let is_a_keyword = match used.usage {
            Usage::Ability => true,
            Usage::Word => {
                right >= FEWEST_FOR_A_WORD
                    && right * 3 > reminded.len()
                    && reminded.len() * 10 > *bare
            }
            Usage::Type => right >= FEWEST_FOR_A_WORD && right * 2 >= reminded.len() + bare,
        };
        let mut definition = reminded[0].definition.clone();
        let alike = reminded.iter().filter(|one| one.number == used.number);
        let mut evidence: Vec<&Use> =
            reminded.iter().filter(|one| one.number.as_deref() != Some("1")).collect();
        if evidence.is_empty() {
            evidence = reminded.iter().collect();
        }
        if let (Some(number), Some((own, right))) = (&used.number, most_usual(alike.clone()))
            && right > alike.clone().filter(|one| one.filled(&reminder) == one.reminder).count()
        {
            evidence = alike.collect();
            definition = pattern!(r"\bN\b").replace(&definition, number).into_owned();
            let words = Filling { number: Some(number), ..Filling::default() };
            reminder = pattern!(r"<N> ?\w?|<s>|\bN\b")
                .replace_all(&own, |found: &Captures<'_>| words.fill(&found[0]))
                .into_owned();
        }
        let mut mechanic = Mechanic::new(&definition, &reminder).filter(|_| is_a_keyword)?;
        mechanic.usage = used.usage;
        // A spell's keyword may work otherwise on a permanent, as a gift does.
        let has_a_precedent = used.usage == Usage::Word
            || used.kind == "spell"
            || evidence.iter().any(|one| one.kind != "spell");
        let lesson = if used.usage == Usage::Type
            || (has_a_precedent && holds_everywhere(&reminder, &evidence))
        {
            Lesson::Record(mechanic, general)
        } else {
            Lesson::ForThisCard(for_this_card(used, &evidence)?)
        };
        Some(Learnt { lesson, is_usual: reminded.len() >= *bare })
    }
}

impl Catalog {
    pub fn reminders(&self) -> &Reminders {
        self.worked_out(&self.reminders, "reminders", || Reminders::of(self))
    }
}
