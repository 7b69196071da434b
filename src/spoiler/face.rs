//! This module reads the values of one record into a card.

use super::compound::{self, Typed};
use super::join::{Draft, Link};
use super::markup::{Bare, Markup};
use super::paragraphs::{self, ValueLine};
use super::record::{Habits, Record};
use super::{Field, Simplify};
use crate::card::{Border, Card, Face, Layout, ManaCost, Rarity, RichText, Size};
use crate::text::fold::uninvert;
use crate::text::limits::check_field;
use crate::text::repair::{once_encoded, repaired, tidy};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, pattern};

pub struct FaceReading {
    pub draft: Option<Draft>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) struct FaceReader<'a> {
    pub record: &'a Record<'a>,
    pub habits: Habits,
    simplify: &'a Simplify,
    diagnostics: Vec<Diagnostic>,
}

pub fn read(record: &Record<'_>, simplify: &Simplify) -> FaceReading {
    let mut reader =
        FaceReader { record, habits: record.habits(), simplify, diagnostics: Vec::new() };
    let draft = reader.draft().map_err(|error| reader.diagnostics.push(error)).ok();
    FaceReading { draft, diagnostics: reader.diagnostics }
}

impl FaceReader<'_> {
    fn lines(&self, field: Field) -> Vec<ValueLine> {
        let Some(value) = self.record.value(field) else {
            return Vec::new();
        };
        let text = value.pieces.iter().map(|piece| piece.text).collect::<Vec<&str>>().join("\n");
        let mut text = self.simplify.apply(field, repaired(&once_encoded(&text)).into_owned());
        // A spreadsheet wraps a value in quotes and doubles those inside it.
        let wrapped = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if let Some(inside) = wrapped.filter(|inside| {
            !inside.replace("\"\"", "").contains('"')
                && (inside.contains("\"\"") || !matches!(field, Field::Flavor | Field::Name))
        }) {
            text = inside.replace("\"\"", "\"");
        }
        if ["n/a", "none"].iter().any(|nothing| {
            text.trim().eq_ignore_ascii_case(nothing)
                && (field != Field::Name || nothing.contains('/'))
        }) {
            return Vec::new();
        }
        let indents =
            value.pieces.iter().map(|piece| piece.indented).chain(std::iter::repeat(false));
        text.split('\n').map(|line| line.trim().to_owned()).zip(indents).collect()
    }

    pub(super) fn line(&self, field: Field) -> Option<String> {
        let text = tidy(
            &self.lines(field).into_iter().map(|(line, _)| line).collect::<Vec<String>>().join(" "),
        );
        Some(crate::text::safe::printable(&text).into_owned()).filter(|text| !text.is_empty())
    }

    fn warn(&mut self, field: Field, message: String, hint: &str) {
        let line = self.record.value(field).map_or(self.record.lines.start, |value| value.line);
        self.diagnostics.push(Diagnostic::warning(message).with_hint(hint).at_line(line));
    }

    /// Reads a field whose value is one of a few words. Any other word is reported.
    pub(super) fn choice<T>(
        &mut self,
        field: Field,
        parse: impl Fn(&str) -> Option<T>,
        hint: &str,
    ) -> Option<T> {
        let text = self.line(field)?;
        let value = parse(&text);
        if value.is_none() {
            self.warn(
                field,
                format!("the {} {} is not understood", field.label().to_lowercase(), quoted(&text)),
                hint,
            );
        }
        value
    }

    fn draft(&mut self) -> Outcome<Draft> {
        for value in &self.record.values {
            check_field(&value.pieces.iter().map(|piece| piece.text).collect::<String>())
                .map_err(|error| error.at_line(value.line))?;
        }
        let unnamed = || {
            Diagnostic::error("this card has no name")
                .with_hint("start it with a line such as \"Card Name: Armored Guard\"")
        };
        let name =
            self.line(Field::Name).ok_or_else(|| unnamed().at_line(self.record.lines.start))?;
        let name = uninvert(&name).into_owned();
        let [cost, type_line, size] = [Field::Cost, Field::Type, Field::Size]
            .map(|field| self.line(field).unwrap_or_default());
        let whole = Typed {
            name: name.clone(),
            cost,
            type_line,
            size,
            rules: self.lines(Field::Rules),
            indicator: None,
        };
        let link = self.link();
        let (layout, typed) = compound::faces(whole, link.stated_layout);
        let mut faces: Vec<Face> = typed.iter().map(|typed| self.face(typed, &name)).collect();
        self.color(layout, &typed, &mut faces);
        self.share_out_the_rest(layout, &mut faces);
        if layout == Layout::Normal && link.stated_layout != Some(layout) && name.contains(" // ") {
            self.warn(
                Field::Name,
                format!("the list holds only the first half of {name}"),
                "part the halves with // in cost, type and text",
            );
            compound::halves(&name, false)[0].clone_into(&mut faces[0].name);
        }

        let rarity = self.choice(Field::Rarity, Rarity::parse, "write C, U, R or M");
        let card = Card {
            name: if matches!(layout, Layout::Flip | Layout::Adventure) {
                faces[0].name.clone()
            } else {
                name.clone()
            },
            layout,
            variant: None,
            faces,
            rarity: rarity.unwrap_or_default(),
            number: self
                .line(Field::Number)
                .map(|number| number.trim_start_matches('#').trim().to_owned()),
            expansion: self.line(Field::Expansion),
            save_as: self.line(Field::SaveAs),
            border: self.choice(Field::Border, Border::parse, "write black or white"),
            rulings: self.prose(
                Field::Rulings,
                &self.lines(Field::Rulings),
                &name,
                Bare::ByTheManual,
            ),
            ..Card::default()
        };
        Ok(Draft { link, card, places: vec![self.record.place()], states_rarity: rarity.is_some() })
    }

    fn link(&mut self) -> Link {
        let layout = |text: &str| match crate::text::fold(text).as_str() {
            "normal" => Some(Layout::Normal),
            "split" => Some(Layout::Split),
            "flip" => Some(Layout::Flip),
            "adventure" => Some(Layout::Adventure),
            "twofaced" | "doublefaced" | "transform" | "modal" => Some(Layout::TwoFaced),
            _ => None,
        };
        Link {
            stated_layout: self.choice(
                Field::Layout,
                layout,
                "write normal, split, flip, adventure or two-faced",
            ),
            number_joins: self
                .record
                .value(Field::Number)
                .is_some_and(|value| value.label.to_lowercase().starts_with("card")),
            number_line: self.record.value(Field::Number).map_or(0, |value| value.line),
            note: self.record.note.map(str::to_owned),
        }
    }

    fn face(&mut self, typed: &Typed, card_name: &str) -> Face {
        // A brace that lost its partner, as in `3{B{B}`, leaves no doubt about the cost.
        let without_braces = || ManaCost::parse(&typed.cost.replace(['{', '}'], " "));
        let cost = ManaCost::parse(&typed.cost).or_else(without_braces).unwrap_or_else(|| {
            if !matches!(typed.cost.to_lowercase().as_str(), "-" | "--" | "land") {
                self.warn(
                    Field::Cost,
                    format!("the cost {} is not understood, and is left off", quoted(&typed.cost)),
                    "write it like 2WW or 1(R/W)",
                );
            }
            ManaCost::default()
        });
        let mut face = Face {
            name: typed.name.clone(),
            cost,
            type_line: typed.type_line.clone(),
            size: Size::parse(&typed.size),
            ..Face::default()
        };
        let is_misfit = match &face.size {
            Some(Size::Loyalty(_)) => !face.has_type("planeswalker") && !face.has_type("battle"),
            // A size with letters in it, such as `n/a4/5`, is a mistake in the list.
            Some(Size::Body { .. }) => pattern!(r"[a-w]").is_match(&typed.size),
            _ => false,
        };
        if is_misfit {
            if typed.size.contains(char::is_alphanumeric) {
                self.warn(
                    Field::Size,
                    format!("the size {} is not understood, and is left off", quoted(&typed.size)),
                    "write power and toughness like 2/3",
                );
            }
            face.size = None;
        }
        let bare = if self.habits.gencard { Bare::ByTheManual } else { Bare::Freely };
        let markup = Markup {
            card_name: if face.name.is_empty() { card_name } else { &typed.name },
            bare,
            planeswalker: face.is_planeswalker(),
        };
        face.rules =
            self.marked_up(Field::Rules, &markup, &paragraphs::of_rules(&typed.rules, self.habits));
        face
    }

    fn marked_up(&mut self, field: Field, markup: &Markup<'_>, paragraphs: &[String]) -> RichText {
        let (text, unknown) = markup.read(paragraphs);
        if let Some(tag) = unknown.first() {
            self.warn(
                field,
                format!("the tag {tag} means nothing, and is printed as typed"),
                "the tags are <i>, <br> and <this>",
            );
        }
        text
    }

    fn prose(
        &mut self,
        field: Field,
        lines: &[ValueLine],
        card_name: &str,
        bare: Bare,
    ) -> RichText {
        self.marked_up(
            field,
            &Markup { card_name, bare, planeswalker: false },
            &paragraphs::of_prose(lines, self.habits),
        )
    }

    /// Flavour, art and artist go to the first face, or to each where the value has a part for each.
    fn share_out_the_rest(&mut self, layout: Layout, faces: &mut [Face]) {
        let art = self.line(Field::ArtFile).unwrap_or_default();
        let artist = self.line(Field::Artist).unwrap_or_default();
        let flavor = self.lines(Field::Flavor);
        let flavors: Vec<&[ValueLine]> =
            flavor.splitn(faces.len(), |(line, _)| line.starts_with("//")).collect();
        let bare = if self.habits.gencard { Bare::ByTheManual } else { Bare::Never };
        let several = faces.len() > 1;
        for (at, face) in faces.iter_mut().enumerate() {
            let part = |value: &str| {
                if several { value.split("//").nth(at).map(str::trim) } else { Some(value) }
                    .filter(|part| !part.is_empty())
                    .map(str::to_owned)
            };
            face.flipped = layout == Layout::Flip && at == 1;
            face.art_file = part(&art);
            face.artist =
                part(&artist).or_else(|| Some(artist.clone()).filter(|artist| !artist.is_empty()));
            face.flavor = self.prose(
                Field::Flavor,
                flavors.get(at).copied().unwrap_or(&[]),
                &face.name,
                bare,
            );
        }
    }
}
