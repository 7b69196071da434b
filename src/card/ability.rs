//! This module finds the abilities that are set apart in the text box, such as loyalty abilities, levels and chapters.

use std::ops::Range;

use super::rich_text::ITALIC_SWITCH;
use super::{Face, ManaCost, RichText, Size, keyword};
use crate::text::pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Badge {
    /// The cost looks like `+1`, `−2` or `0`.
    Loyalty(String),
    Level {
        range: String,
        size: String,
    },
    /// The chapters are written as Roman numerals.
    Chapters(Vec<String>),
    /// This marks the line that gains a class's next level.
    Heading,
    /// This marks a case's condition or reward, which is drawn with only a stripe.
    Stage,
    /// A prototype has a second cost and a second size.
    Prototype(ManaCost, String),
    Mutate,
    /// This is a station's charge or the results of a die, such as `8+` or `1–9`.
    Range(String),
}

/// An ability is a piece of rules text with the badge that stands before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub badge: Option<Badge>,
    pub text: RichText,
}

impl Face {
    /// A leveller has a size beside each of its bands, and none in the corner.
    pub fn has_a_size_box(&self) -> bool {
        let is_a_leveller = || {
            matches!(
                self.abilities().as_slice(),
                [Ability { badge: None, .. }, Ability { badge: Some(Badge::Level { .. }), .. }, ..]
            )
        };
        matches!(self.size, Some(Size::Body { .. })) && !is_a_leveller()
    }

    pub fn is_planeswalker(&self) -> bool {
        self.has_type("planeswalker")
            || self.template.as_deref() == Some("planeswalker")
            || (matches!(self.size, Some(Size::Loyalty(_))) && !self.has_type("battle"))
    }

    /// Splits the rules text into bands. An ordinary card has one band, without a badge.
    pub fn abilities(&self) -> Vec<Ability> {
        let mut bands = Vec::new();
        let badged = if self.is_planeswalker() {
            loyalty
        } else if self.is_a("saga") {
            chapters
        } else if self.is_a("class") {
            class_level
        } else if self.is_a("case") {
            stage
        } else {
            by_its_words
        };
        let is_a_station = self.is_a("station");
        for line in self.rules.as_str().lines() {
            let badged = badged(line);
            match (badged, bands.last_mut()) {
                (Some((badge, text)), _) => bands.push((Some(badge), vec![text])),
                // Catalogs give a level's size a line of its own.
                (None, Some((Some(Badge::Level { size, .. }), _)))
                    if size.is_empty() && is_size(line) =>
                {
                    *size = line.into()
                }
                // Lists put the size at the end of the level's last line.
                (None, Some((Some(Badge::Level { size, .. }), lines)))
                    if let Some((text, last)) = line.rsplit_once(" | ")
                        && is_size(last) =>
                {
                    *size = last.into();
                    lines.push(text);
                }
                (None, Some((Some(_), lines))) if line.starts_with('•') => lines.push(line),
                (None, Some((None | Some(Badge::Level { .. }), lines))) => lines.push(line),
                (None, Some((Some(Badge::Range(_)), lines))) if is_a_station => lines.push(line),
                (None, _) => bands.push((None, vec![line])),
            }
        }
        let band = |(badge, lines): (Option<Badge>, Vec<&str>)| {
            let name = if matches!(badge, Some(Badge::Prototype(..))) { "Prototype " } else { "" };
            Ability { badge, text: RichText::new(format!("{name}{}", lines.join("\n")).trim()) }
        };
        bands.into_iter().map(band).collect()
    }
}

/// Finds the ability word or the name of a mode that a paragraph starts with. Returns its span, and where the text
/// after its dash starts.
pub fn ability_word(paragraph: &str) -> Option<(Range<usize>, usize)> {
    if !paragraph.contains(['-', '—', '–']) {
        return None;
    }
    let lead = pattern!(r"^(?:• *|[IVX]+(?:, ?[IVX]+)* +(?:--?|—|–) +)?").find(paragraph)?.end();
    let found = pattern!(r"^([A-Z][^ .:,{}()<>~\\\x{E000}—]*(?: [^ .:,{}()<>~\\\x{E000}—-][^ .:,{}()<>~\\\x{E000}—]*){0,4}) +(?:--?|—|–) +([^ ])")
        .captures(&paragraph[lead..])?;
    let word = found.get(1)?;
    let text = found.get(2)?;
    let is_plain = keyword::takes_a_dash(word.as_str())
        || pattern!(r"(?i-u)\bcho(?:ose|ice)|^[IVX]+$").is_match(word.as_str());
    (!is_plain).then(|| (lead..lead + word.end(), lead + text.start()))
}

pub fn with_italic_word(paragraph: &str) -> String {
    match ability_word(paragraph) {
        Some((word, end)) => format!(
            "{}{ITALIC_SWITCH}{}{ITALIC_SWITCH} — {}",
            &paragraph[..word.start],
            &paragraph[word],
            &paragraph[end..]
        ),
        None => paragraph.to_owned(),
    }
}

pub const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/// Reads a line such as `I, II — Scry 1.`
pub fn chapters(line: &str) -> Option<(Badge, &str)> {
    let found =
        pattern!(r"^([IVX]{1,4}(?:, ?[IVX]{1,4}){0,7}) *(?:--?|—|–|:)(?: +|$)").captures(line)?;
    Some((
        Badge::Chapters(found[1].split(',').map(|numeral| numeral.trim().to_owned()).collect()),
        &line[found[0].len()..],
    ))
}

fn class_level(line: &str) -> Option<(Badge, &str)> {
    pattern!(r"^[^:.]+: Level [0-9]+\.?$").is_match(line).then_some((Badge::Heading, line))
}

fn stage(line: &str) -> Option<(Badge, &str)> {
    pattern!(r"^(?:To solve|Solved) *[-—–]").is_match(line).then_some((Badge::Stage, line))
}

fn prototype(line: &str) -> Option<(Badge, &str)> {
    line.strip_prefix("Prototype ")?;
    let found =
        pattern!(r"^Prototype ([^ ]+) *[-—–] *([0-9*X]{1,2}/[0-9*X]{1,2}) *").captures(line)?;
    Some((
        Badge::Prototype(ManaCost::parse(&found[1])?, found[2].to_owned()),
        &line[found[0].len()..],
    ))
}

/// Reads the badges that a card of any type may have.
fn by_its_words(line: &str) -> Option<(Badge, &str)> {
    [level, range, prototype, mutate].into_iter().find_map(|badged| badged(line))
}

fn mutate(line: &str) -> Option<(Badge, &str)> {
    line.starts_with("Mutate {").then_some((Badge::Mutate, line))
}

/// Reads a line such as `8+ | Flying` or `1—9 | Scry 1.`
fn range(line: &str) -> Option<(Badge, &str)> {
    let (label, text) = line.split_once(" | ")?;
    let label = pattern!(r"^[0-9]{1,3}(?:\+| ?[-–—] ?[0-9]{1,3})?$").find(label)?.as_str();
    Some((Badge::Range(label.replace(['-', '—'], "–").replace(' ', "")), text))
}

fn is_size(text: &str) -> bool {
    pattern!(r"^[0-9*X]{1,2}/[0-9*X]{1,2}$").is_match(text)
}

fn loyalty(line: &str) -> Option<(Badge, &str)> {
    let found = pattern!(r"^\[?([-+−–]?(?:[0-9]{1,2}|X))\]? ?: *").captures(line)?;
    Some((Badge::Loyalty(found[1].replace(['-', '–'], "−")), &line[found[0].len()..]))
}

/// Reads a line such as `[Level 2-6] Flying | 3/3`, `{LEVEL 7+} 4/4. Flying` or a bare `LEVEL 2-6`.
fn level(line: &str) -> Option<(Badge, &str)> {
    crate::text::strip_prefix_any_case(line.trim_start_matches(['[', '{']), "level ")?;
    let found =
        pattern!(r"(?i-u)^[\[{]?level ([0-9]{1,2}(?:-[0-9]{1,2}|\+))[\]}:]? *").captures(line)?;
    let rest = line[found[0].len()..].trim();
    let last = rest.rsplit_once('|').map(|(text, size)| (size.trim(), text));
    let first = rest.split_once(' ').unwrap_or((rest, ""));
    let first = (first.0.trim_end_matches('.'), first.1);
    let (size, text) =
        last.into_iter().chain([first]).find(|(size, _)| is_size(size)).unwrap_or(("", rest));
    Some((Badge::Level { range: found[1].to_owned(), size: size.to_owned() }, text.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bands(type_line: &str, rules: &str) -> Vec<Ability> {
        Face { type_line: type_line.into(), rules: RichText::new(rules), ..Face::default() }
            .abilities()
    }

    #[test]
    fn levels_are_read_in_every_spelling() {
        let badge = Badge::Level { range: "2-6".into(), size: "3/3".into() };
        for spelling in [
            "[Level 2-6] Reach | 3/3",
            "{LEVEL 2-6} 3/3. Reach",
            "LEVEL 2-6\n3/3\nReach",
            "[Level 2-6]\nReach | 3/3",
        ] {
            let read = bands("Creature", &format!("Level up {{W}}\n{spelling}"));
            assert_eq!(
                read[1],
                Ability { badge: Some(badge.clone()), text: RichText::new("Reach") }
            );
        }
    }

    #[test]
    fn a_chapter_keeps_its_modes_and_only_a_saga_has_chapters() {
        let read = bands(
            "Enchantment - Saga",
            "(Read.)\nI, II - Choose one —\n• Rest.\nIII — Win.\nFlying",
        );
        assert_eq!(
            read[1],
            Ability {
                badge: Some(Badge::Chapters(vec!["I".into(), "II".into()])),
                text: RichText::new("Choose one —\n• Rest.")
            }
        );
        assert_eq!((read.len(), bands("Instant", "I - Rest.")[0].badge.clone()), (4, None));
    }

    #[test]
    fn only_planeswalkers_have_loyalty_costs() {
        assert_eq!(bands("Planeswalker", "-2: Rest.")[0].badge, Some(Badge::Loyalty("−2".into())));
        assert_eq!(bands("Artifact", "-2: Rest.")[0].badge, None);
    }
}
