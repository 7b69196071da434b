//! This module splits a face's text into bands of measured words, and sets them apart with stripes, lines and badges.

use super::Renderer;
use super::geometry::{Rect, Rgb};
use super::item::Item;
use super::skin::Skin;
use super::text_fit::{Word, words};
use super::theme::TemplatePart;
use crate::card::Size;
use crate::card::ability::{Ability, Badge};
use crate::card::keyword::{is_a_reminder, without_reminders};
use crate::card::rich_text::{Paragraph, Piece};
use crate::card::{Face, RichText};

/// The line under a strip is this thick.
const RULE: f32 = 3.0;
const DASHES: [char; 4] = ['-', '–', '—', '―'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Plain,
    /// The paragraph names who said the flavour text, and is aligned to the right.
    Attribution,
    /// The paragraph's further lines are indented to the word after the bullet.
    Bullet,
}

pub struct Band {
    pub badge: Option<Badge>,
    pub flavor: bool,
    pub paragraphs: Vec<(Vec<Word>, Shape)>,
}

impl Band {
    /// Says whether the band is a strip of its own, which takes no more height than it needs.
    pub fn is_a_strip(&self) -> bool {
        matches!(self.badge, Some(Badge::Heading | Badge::Prototype(..) | Badge::Mutate))
    }
}

pub fn is_banded(bands: &[Band]) -> bool {
    bands.iter().any(|band| band.badge.is_some())
}

fn abilities(face: &Face, part: TemplatePart) -> Vec<Ability> {
    let mut all = face.abilities();
    if let (Some(size @ Size::Body { .. }), [first, ..]) = (&face.size, all.as_mut_slice())
        && !face.has_a_size_box()
    {
        first.badge = Some(Badge::Level { range: String::new(), size: size.to_string() });
    }
    let chapters = all
        .iter()
        .rposition(|one| matches!(one.badge, Some(Badge::Chapters(_))))
        .map_or(all.len(), |at| at + 1);
    match part {
        TemplatePart::All => {}
        TemplatePart::Chapters => all.truncate(chapters),
        TemplatePart::AfterChapters => drop(all.drain(..chapters)),
        TemplatePart::Reminder
        | TemplatePart::NoReminder
        | TemplatePart::Fuse
        | TemplatePart::NoFuse => {
            for one in &mut all {
                let is_wanted = |line: &&str| match part {
                    TemplatePart::Fuse | TemplatePart::NoFuse => {
                        (without_reminders(line) == "Fuse") == (part == TemplatePart::Fuse)
                    }
                    _ => is_a_reminder(line) == (part == TemplatePart::Reminder),
                };
                one.text = RichText::new(
                    one.text.as_str().lines().filter(is_wanted).collect::<Vec<&str>>().join("\n"),
                );
            }
            all.retain(|one| !one.text.is_empty());
        }
    }
    all
}

impl Renderer {
    fn band(&self, badge: Option<Badge>, text: &RichText, flavor: bool) -> Band {
        let measured = |mut paragraph: Paragraph| {
            let shape = match paragraph.first_mut() {
                Some(Piece::Text { text, .. }) if flavor && text.starts_with(DASHES) => {
                    *text = format!("—{}", text.trim_start_matches(DASHES).trim_start());
                    Shape::Attribution
                }
                Some(Piece::Text { text, .. }) if text.starts_with("• ") => Shape::Bullet,
                _ => Shape::Plain,
            };
            (words(&paragraph, &self.fonts, &self.theme.text), shape)
        };
        Band {
            badge,
            flavor,
            paragraphs: text.paragraphs(flavor).into_iter().map(measured).collect(),
        }
    }

    pub(super) fn bands(&self, face: &Face, part: TemplatePart) -> Vec<Band> {
        let mut bands: Vec<Band> = abilities(face, part)
            .into_iter()
            .map(|one| self.band(one.badge, &one.text, false))
            .collect();
        if !face.flavor.is_empty()
            && !matches!(part, TemplatePart::Reminder | TemplatePart::Fuse | TemplatePart::Chapters)
        {
            bands.push(self.band(None, &face.flavor, true));
        }
        bands
    }

    /// Returns the stripes, lines and badges of the bands. `extents` holds each band's top and height.
    pub(super) fn band_items(
        &self,
        face: &Face,
        bands: &[Band],
        extents: &[(f32, f32)],
        text_box: Rect,
        size: f32,
    ) -> Vec<Item> {
        let style = &self.theme.text;
        let stripe = self.theme.badges.stripe;
        let (width, height) = self.badge_size(size);
        let alternates = is_banded(bands) && !bands.iter().any(Band::is_a_strip);
        let boundary =
            |at: usize| match (at.checked_sub(1).map(|before| extents[before]), extents.get(at)) {
                (None, _) => text_box.y + 1.0,
                (_, None) => text_box.bottom() - 1.0,
                (Some((top, height)), Some((next, _))) => (top + height + next) / 2.0,
            };
        let mut items = Vec::new();
        let mut badges = Vec::new();
        for (at, (band, &(top, extent))) in bands.iter().zip(extents).enumerate() {
            let across = Rect {
                y: boundary(at),
                height: boundary(at + 1) - boundary(at),
                ..text_box.inset(1.0, 0.0)
            };
            match &band.badge {
                Some(Badge::Heading) => {
                    items.push(Item::Wash(across, Rgb::BLACK, stripe.saturating_mul(2)))
                }
                Some(strip @ (Badge::Prototype(..) | Badge::Mutate)) => {
                    let hue = match strip {
                        Badge::Prototype(cost, _) => {
                            Skin::of(&Face { colors: cost.colors(), ..Face::default() })[0].text_box
                        }
                        _ => Skin::of(face)[0].text_box,
                    };
                    let palette = self.theme.palette(hue);
                    items.push(Item::Wash(
                        across,
                        palette.line.mix(palette.ground[1], 0.4),
                        stripe.saturating_mul(4),
                    ));
                    items.push(Item::Wash(
                        Rect { y: across.bottom() - RULE, height: RULE, ..across },
                        palette.deep()[1],
                        255,
                    ));
                }
                _ if alternates && at % 2 == 1 => {
                    items.push(Item::Wash(across, Rgb::BLACK, stripe))
                }
                _ if band.flavor && at > 0 && style.flavor_rule && !alternates => {
                    items.push(Item::Wash(
                        Rect {
                            y: boundary(at) - 1.0,
                            height: 2.0,
                            ..text_box.inset(3.0 * style.padding[0], 0.0)
                        },
                        Rgb::BLACK,
                        50,
                    ));
                }
                _ => {}
            }
            if let Some(badge) = &band.badge {
                badges.extend(self.badge(
                    face,
                    badge,
                    Rect { y: top + (extent - height) / 2.0, height, ..text_box },
                    width,
                ));
            }
        }
        let is_a_chapter = |band: &Band| matches!(band.badge, Some(Badge::Chapters(_)));
        if let (Some(first), Some(last)) =
            (bands.iter().position(is_a_chapter), bands.iter().rposition(is_a_chapter))
        {
            items.push(self.ribbon(
                face,
                Rect {
                    y: boundary(first),
                    height: boundary(last + 1) - boundary(first),
                    ..text_box
                },
                height,
            ));
        }
        items.extend(badges);
        items
    }
}
