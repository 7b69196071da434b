//! This module reads one of MSE's cards into one of ours.

use super::rules::MseRules;
use super::tags::{self, Slant, plain, rich};
use super::tree::Keys;
use crate::card::{
    Card, Color, Colors, Face, Frame, Layout, ManaCost, ManaSymbol, Rarity, RichText, Size, Variant,
};
use crate::spoiler::Field;
use crate::spoiler::set::text::{self, Voice};
use crate::spoiler::set::{LAYOUTS, Preamble, colors_by_cost};
use crate::text::pattern;
use crate::text::safe::file_stem;
use crate::text::splice::spliced;

/// This starts each line of a card's notes that holds a field which MSE lacks.
pub const OWN_FIELD: &str = "[Cardwright] ";

pub struct MseCardReader<'a> {
    pub card: &'a Keys<'a>,
    pub stylesheet: String,
    pub options: Keys<'a>,
    /// This lists what could not be carried over.
    pub lost: Vec<String>,
}

/// Finds symbols that are plain letters. MSE tags symbols as it loads a set, so a set built by a script has no tags.
fn with_symbols(rules: &str, face: &Face) -> String {
    let reader = text::CardTextReader {
        name: &face.name,
        voice: Voice::of(face),
        preamble: &Preamble::default(),
    };
    let braced = |symbols: Vec<ManaSymbol>| ManaCost(symbols).to_string();
    let paragraph = |line: &str| {
        let costs =
            reader.shorthand(line).into_iter().map(|(span, symbols)| (span, braced(symbols)));
        spliced(line, costs.collect())
    };
    rules.lines().map(paragraph).collect::<Vec<_>>().join("\n")
}

impl MseCardReader<'_> {
    /// Returns all the card's text fields, with their tags.
    fn texts(&self) -> String {
        self.card
            .0
            .iter()
            .filter(|node| node.key.contains("text"))
            .map(|node| node.text())
            .collect()
    }

    /// Returns the id of the card that is linked as this card's back face.
    pub fn back_link(&self) -> Option<String> {
        let is_back = |number: &usize| {
            self.line("linked_relation_", &number.to_string()).eq_ignore_ascii_case("back face")
        };
        (1..=4).find(is_back).map(|number| self.line("linked_card_", &number.to_string()))
    }

    fn shape(&self) -> Option<(Layout, Option<Variant>)> {
        let has = |word: &str| self.stylesheet.contains(word);
        Some(match () {
            () if has("adventure") || self.options.text("frames").contains("adventure") => {
                (Layout::Adventure, None)
            }
            () if has("aftermath") => (Layout::Split, Some(Variant::Aftermath)),
            () if has("room") => (Layout::Split, Some(Variant::Room)),
            () if has("split") => (Layout::Split, None),
            () if has("flip") => (Layout::Flip, None),
            () if has("meld") => (Layout::TwoFaced, Some(Variant::Meld)),
            () if has("dfc") || has("doublefaced") => (
                Layout::TwoFaced,
                self.options.text("dfc_type").contains("modal").then_some(Variant::Modal),
            ),
            () => return None,
        })
    }

    pub fn line(&self, key: &str, suffix: &str) -> String {
        plain(&self.card.text(&format!("{key}{suffix}")))
    }

    fn size(&mut self, face: &Face, suffix: &str) -> Option<Size> {
        let [power, toughness, loyalty] =
            ["power", "toughness", "loyalty"].map(|key| self.line(key, suffix));
        match () {
            () if face.has_type("battle") && !loyalty.is_empty() => Some(Size::Defense(loyalty)),
            () if (face.has_type("planeswalker") || self.stylesheet.contains("planeswalker"))
                && !loyalty.is_empty() =>
            {
                Some(Size::Loyalty(loyalty))
            }
            () if !power.is_empty() && !toughness.is_empty() => {
                Some(Size::Body { power, toughness })
            }
            () => {
                if face.is_creature() && power.len() + toughness.len() > 0 {
                    self.lost.push(format!("half a size, {power}/{toughness}"));
                }
                None
            }
        }
    }

    fn color(&self, face: &mut Face, front: Option<&Face>, suffix: &str) {
        let stated = self.line("card_color", suffix);
        let words: Vec<&str> = stated.split(',').map(str::trim).collect();
        let mut colors: Colors = words.iter().filter_map(|word| Color::from_word(word)).collect();
        if colors.is_empty() {
            colors = self
                .line("indicator", suffix)
                .split(',')
                .filter_map(|word| Color::from_word(word.trim()))
                .collect();
        }
        face.colors = colors_by_cost(face, front);
        let is_the_same = colors.len() == face.colors.len()
            && colors.iter().all(|color| face.colors.as_slice().contains(&color));
        if !colors.is_empty() && !is_the_same {
            face.colors = colors;
        }
        if words.contains(&"hybrid") && face.frame() == Frame::Gold && face.colors.len() == 2 {
            face.stated_frame = Some(Frame::Colored);
        } else if words.contains(&"multicolor") && face.colors.is_empty() && !face.is_land() {
            face.stated_frame = Some(Frame::Gold);
        }
    }

    fn face(&mut self, suffix: &str, front: Option<&Face>) -> Face {
        let cost = self.line("casting_cost", suffix);
        let types = self.line("super_type", suffix);
        let subtypes = self.line("sub_type", suffix);
        let given = |text: String| (!text.is_empty()).then_some(text);
        let mut face = Face {
            name: self.line("name", suffix),
            type_line: if subtypes.is_empty() {
                types
            } else {
                format!("{types} — {subtypes}").trim().to_owned()
            },
            flavor: RichText::new(rich(
                &self.card.text(&format!("flavor_text{suffix}")),
                Slant::Italic,
            )),
            art_file: given(self.card.text(&format!("image{suffix}")).trim().to_owned()).or_else(
                || given(self.card.text(&format!("mainframe_image{suffix}")).trim().to_owned()),
            ),
            artist: given(self.line("illustrator", suffix)).or_else(|| front?.artist.clone()),
            ..Face::default()
        };
        match tags::mana(&cost) {
            Some(symbols) => face.cost = ManaCost(symbols),
            None if cost == "-" => {}
            None => self.lost.push(format!("the cost {cost}")),
        }
        let rules = MseRules {
            card: self.card,
            stylesheet: &self.stylesheet,
            options: &self.options,
            suffix,
        }
        .rules(&mut face);
        let rules = if pattern!("<(?:no)?sym").is_match(&self.texts()) {
            rules
        } else {
            with_symbols(&rules, &face)
        };
        face.rules = RichText::new(
            rules.replace("CARDNAME", if face.name.is_empty() { "CARDNAME" } else { &face.name }),
        );
        face.size = self.size(&face, suffix);
        self.color(&mut face, front, suffix);
        face.template = ["token", "emblem"]
            .into_iter()
            .find(|kind| self.stylesheet.contains(kind) && !face.is_token())
            .map(str::to_owned);
        face
    }

    fn take_notes(&self, card: &mut Card) {
        let notes = self.card.text("notes").replace('\u{1}', "<");
        let mut kept = Vec::new();
        for line in notes.lines() {
            match line.strip_prefix(OWN_FIELD).and_then(|field| field.split_once(": ")) {
                Some((label, value))
                    if let Some(field) = Field::ALL
                        .iter()
                        .find(|field| field.is_plain() && field.label() == label) =>
                {
                    field.set_line(card, value.to_owned())
                }
                Some(("Template", name)) => card.faces[0].template = Some(name.to_owned()),
                Some(("Layout", word))
                    if let Some((_, shape)) = LAYOUTS.iter().find(|(own, _)| *own == word) =>
                {
                    (card.layout, card.variant) = *shape;
                    for face in &mut card.faces[1..] {
                        face.flipped = card.layout == Layout::Flip;
                    }
                }
                _ => kept.push(line),
            }
        }
        card.design.notes = kept.join("\n");
    }

    /// MSE keeps only a name, and takes the picture from its own templates.
    fn watermark(&self, suffix: &str) -> Option<String> {
        let name = self.line("watermark", suffix);
        let color = name.strip_prefix("mana symbol ").and_then(Color::from_word);
        match (name.as_str(), color) {
            ("" | "none", _) => None,
            ("set symbol", _) => Some("set".to_owned()),
            (_, Some(color)) => Some(ManaSymbol::Colored(color).to_string()),
            _ => Some(file_stem(
                &pattern!(r" *\(.*").replace(&name, "").to_lowercase().replace(' ', "-"),
            )),
        }
    }

    /// `untitled` is the name for a card that has none.
    pub fn read(&mut self, untitled: &str) -> Card {
        let mut card = Card::of(self.face("", None));
        if let Some(shape) = self.shape() {
            for suffix in
                ["_2", "_3", "_4"].into_iter().take(if shape.0 == Layout::Split { 3 } else { 1 })
            {
                let face = self.face(suffix, Some(card.front()));
                let is_bare = face.name.is_empty() && face.type_line.is_empty();
                if is_bare && suffix != "_2" {
                    // A line across the halves, such as fuse, belongs to each.
                    for half in &mut card.faces {
                        half.rules = RichText::new(
                            format!("{}\n{}", half.rules.as_str(), face.rules.as_str()).trim(),
                        );
                    }
                } else if !(is_bare && face.rules.is_empty()) {
                    card.faces.push(Face { flipped: shape.0 == Layout::Flip, ..face });
                    (card.layout, card.variant) = shape;
                }
            }
        }
        for (face, ending) in
            card.faces.iter_mut().zip(["", "b", "c", "d"]).filter(|(face, _)| face.name.is_empty())
        {
            face.name = format!("{untitled}{ending}");
        }
        card.name = card.front().name.clone();
        let rarity = self.line("rarity", "").replace("masterpiece", "special");
        card.rarity = Rarity::parse(&rarity).unwrap_or_default();
        card.number = Some(self.line("custom_card_number", "")).filter(|number| !number.is_empty());
        card.watermark = self.watermark("");
        for (face, suffix) in card.faces.iter_mut().skip(1).zip(["_2", "_3", "_4"]) {
            face.watermark =
                self.watermark(suffix).filter(|own| Some(own) != card.watermark.as_ref());
        }
        card.theme = (self.stylesheet == "old" || self.stylesheet.starts_with("old-"))
            .then(|| "classic".to_owned());
        self.take_notes(&mut card);

        let written = self.texts();
        for found in pattern!(r"<sym(?:-auto)?>([^<]*[A-Za-z][^<]*)</sym")
            .captures_iter(&written)
            .filter(|found| tags::mana(found[1].trim_start_matches(['+', '-', '−'])).is_none())
        {
            self.lost.push(format!("the symbol {}, which is now letters", &found[1]));
        }
        self.lost.dedup();
        card.with_italic_ability_words()
    }
}
