//! This module reads a face's rules from only those fields that its stylesheet uses, since other fields may be left
//! over from an earlier frame.

use super::tags::{Slant, plain, rich};
use super::tree::Keys;
use crate::card::Face;
use crate::card::ability::{NUMERALS, chapters};
use crate::text::pattern;

/// The option `chapter_textboxes` spells its counts with these words.
pub const BOX_COUNTS: [&str; 7] = ["one", "two", "three", "four", "five", "six", "seven"];

pub struct MseRules<'a> {
    pub card: &'a Keys<'a>,
    /// The stylesheet's name is in lower case.
    pub stylesheet: &'a str,
    pub options: &'a Keys<'a>,
    /// The suffix is empty for the first face, and then `_2` and so on.
    pub suffix: &'a str,
}

impl MseRules<'_> {
    fn text(&self, key: &str) -> String {
        rich(&self.card.text(key), Slant::Upright)
    }

    fn own(&self, key: &str) -> String {
        self.text(&format!("{key}{}", self.suffix))
    }

    /// Returns how many levels and costs belong to earlier faces. That is 8 for a back, but 4 in the templates of 2023.
    fn skipped(&self) -> usize {
        match self.suffix {
            "" => 0,
            _ if self.text("level_9_text").is_empty() => 4,
            _ => 8,
        }
    }

    fn level(&self, number: usize) -> String {
        self.text(&format!("level_{}_text", self.skipped() + number))
    }

    fn has_option(&self, key: &str, word: &str) -> bool {
        self.options.text(key).split(',').any(|have| have.trim() == word)
    }

    fn with_loyalty_cost(&self, number: usize, text: &str) -> String {
        match plain(&self.card.text(&format!("loyalty_cost_{}", self.skipped() + number))) {
            cost if cost.is_empty() || text.is_empty() => text.to_owned(),
            cost => format!("{cost}: {}", text.trim_start_matches([':', ' '])),
        }
    }

    fn style(&self) -> String {
        self.options.text(if self.suffix.is_empty() { "front_style" } else { "back_style" })
    }

    /// Returns the levels that the frame has boxes for. A level that older templates use for the back is left to the
    /// back.
    fn levels(&self) -> std::ops::RangeInclusive<usize> {
        let stated = self.options.text("chapter_textboxes");
        let boxes = BOX_COUNTS.iter().position(|word| *word == stated.trim()).map(|at| at + 1);
        let of_style = self.style().split(' ').next().and_then(|count| count.parse().ok());
        let usual = if self.stylesheet.contains("dfc")
            && self.text("level_9_text").is_empty()
            && !self.style().starts_with("auto")
        {
            4
        } else {
            8
        };
        1..=of_style.or(boxes).unwrap_or(usual).min(8)
    }

    /// Returns the text above a saga's chapters. On two-faced cards it is in a field of the stylesheet's own.
    fn above_chapters(&self) -> String {
        let key = if self.suffix.is_empty() { "chapter_text" } else { "chapter_text_back" };
        let stylesheets = self.card.within("extra_data").0;
        let extra = stylesheets
            .iter()
            .map(|own| own.keys().text(key))
            .find(|text| !text.is_empty())
            .unwrap_or_default();
        Some(self.own("chapter_text"))
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| rich(&extra, Slant::Upright))
    }

    fn planeswalker(&self, face: &mut Face) -> Vec<String> {
        let levels: Vec<String> = self
            .levels()
            .map(|number| self.with_loyalty_cost(number, &self.level(number)))
            .collect();
        if self.stylesheet.contains("mainframe") && levels.iter().any(|level| !level.is_empty()) {
            return levels
                .iter()
                .map(|level| pattern!(r"(?m)^\{(0|X)\}:").replace_all(level, "$1:").into_owned())
                .collect();
        }
        let mut lines: Vec<String> = self.own("rule_text").lines().map(str::to_owned).collect();
        if !face.flavor.is_empty() && self.with_loyalty_cost(lines.len() + 1, "…") != "…" {
            lines.push(std::mem::take(&mut face.flavor).plain());
        }
        (1..).zip(&lines).map(|(number, line)| self.with_loyalty_cost(number, line)).collect()
    }

    fn saga(&self, is_creature: bool) -> Vec<String> {
        let reminder = self.above_chapters();
        let joined = self.own("special_text").replace("\n---", "");
        let boxes: Vec<usize> = self
            .options
            .text(if self.suffix.is_empty() {
                "snap_chapter_to_box"
            } else {
                "snap_chapter_to_back_box"
            })
            .split(',')
            .filter_map(|number| number.trim().parse().ok())
            .collect();
        if boxes.is_empty() && joined.lines().any(|line| chapters(line).is_some()) {
            return vec![
                if joined.starts_with('(') || joined.starts_with(&reminder) {
                    String::new()
                } else {
                    reminder
                },
                joined,
            ];
        }
        let chapter = |number: usize| {
            let text = Some(self.level(number)).filter(|text| !text.is_empty())?;
            let numerals: Vec<&str> = NUMERALS
                .iter()
                .zip(&boxes)
                .filter(|(_, own)| **own == number)
                .map(|(numeral, _)| *numeral)
                .collect();
            Some(format!(
                "{} — {text}",
                if numerals.is_empty() {
                    NUMERALS[number - 1].to_owned()
                } else {
                    numerals.join(", ")
                }
            ))
        };
        let all: Vec<String> = self.levels().filter_map(chapter).collect();
        if all.is_empty() {
            vec![self.own("rule_text")]
        } else {
            // A creature's own abilities stand below its chapters.
            let below =
                (!self.stylesheet.contains("dfc") && is_creature).then(|| self.text("rule_text_2"));
            [vec![reminder], all, Vec::from_iter(below)].concat()
        }
    }

    fn class(&self) -> Vec<String> {
        let mut lines = vec![self.own("chapter_text"), self.level(1)];
        for number in (2..=4).filter(|&number| !self.level(number).is_empty()) {
            let cost = self.level(number + 7);
            lines.push(if cost.contains("Level") {
                cost
            } else {
                format!("{}: Level {number}", cost.trim_end_matches(':'))
            });
            lines.push(self.level(number));
        }
        lines
    }

    /// `top` is the text above the levels, and `below` gives the text of each.
    fn leveller(&self, top: String, below: impl Fn(usize) -> String) -> Vec<String> {
        let mut lines = vec![top];
        for number in 1..=4 {
            let [range, power, toughness] = [
                format!("level_{number}"),
                format!("power_{}", number + 1),
                format!("toughness_{}", number + 1),
            ]
            .map(|key| plain(&self.card.text(&key)));
            if !range.is_empty() {
                lines.extend([
                    format!("LEVEL {range}"),
                    if power.is_empty() { power } else { format!("{power}/{toughness}") },
                    below(number + 1),
                ]);
            }
        }
        lines
    }

    pub fn rules(&self, face: &mut Face) -> String {
        let has = |word: &str| self.stylesheet.contains(word) || self.style().contains(word);
        let is_staged = has("saga") || has("class") || has("dfc");
        let lines = match () {
            () if has("planeswalker")
                || ((has("dfc") || has("doublefaced-")) && face.has_type("planeswalker")) =>
            {
                self.planeswalker(face)
            }
            () if is_staged
                && (face.has_subtype("class") || self.has_option("other_options", "class"))
                && !self.level(1).is_empty() =>
            {
                self.class()
            }
            () if is_staged
                && (face.has_subtype("case") || self.has_option("other_options", "case")) =>
            {
                (1..=4).map(|number| self.level(number)).collect()
            }
            () if has("saga") || (is_staged && face.has_subtype("saga")) => {
                self.saga(face.is_creature())
            }
            () if has("leveler") => self.leveller(self.own("rule_text"), |number| {
                self.text(&format!("rule_text_{number}"))
            }),
            () if self.has_option("frames", "leveler") => {
                self.leveller(self.level(1), |number| self.level(number))
            }
            () if self.has_option("frames", "prototype") || self.has_option("frames", "mutate") => {
                vec![self.level(1), self.own("rule_text")]
            }
            () => vec![self.own("rule_text")],
        };
        let lines: Vec<String> = lines.into_iter().filter(|line| !line.is_empty()).collect();
        if lines.is_empty() { self.own("rule_text") } else { lines.join("\n") }
    }
}
