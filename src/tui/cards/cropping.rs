//! Moves and zooms a card's picture by key, while the preview follows.

use super::Cards;
use crate::card::crop::Crop;
use crate::card::{Card, Layout};
use crate::spoiler::{Field, Listed};
use crate::text::splice::{Edit, spliced};
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::{Action, Direction, Motion};

/// In percent.
const STEP: i16 = 10;

pub struct Cropping {
    pub card: Card,
    face: usize,
}

fn stepped(value: u16, direction: Direction, range: std::ops::RangeInclusive<u16>) -> u16 {
    value
        .saturating_add_signed(if direction == Direction::Forward {
            STEP
        } else {
            -STEP
        })
        .clamp(*range.start(), *range.end())
}

impl Cropping {
    fn describe(&self, ui: &mut Ui<'_>) {
        let Crop { across, down, zoom }: Crop = self.card.faces[self.face].crop;
        ui.say(format!(
            "{}: {across}% across, {down}% down, zoom {zoom}%.",
            self.card.faces[self.face].name
        ));
    }
}

impl Cards {
    pub(super) fn start_cropping(&mut self, ui: &mut Ui<'_>) {
        match self
            .listed()
            .filter(|_| self.spoiler().is_some_and(|spoiler| spoiler.style.is_set))
            .map(|listed| listed.card.clone())
        {
            Some(card) => {
                ui.want(Effect::ShowFace(0));
                self.cropping
                    .insert(Cropping { card, face: 0 })
                    .describe(ui);
            }
            None => {
                ui.say("Only a card of a set can have a crop. An old list has no field for it.")
            }
        }
    }

    pub(super) fn crop(&mut self, action: Action, ui: &mut Ui<'_>) {
        let Some(cropping) = &mut self.cropping else {
            return;
        };
        let crop: &mut Crop = &mut cropping.card.faces[cropping.face].crop;
        match action {
            Action::Change(direction) => crop.across = stepped(crop.across, direction, 0..=100),
            Action::Move(Motion::Up) => crop.down = stepped(crop.down, Direction::Back, 0..=100),
            Action::Move(Motion::Down) => {
                crop.down = stepped(crop.down, Direction::Forward, 0..=100)
            }
            Action::Zoom(direction) => crop.zoom = stepped(crop.zoom, direction, Crop::ZOOMS),
            Action::Delete => *crop = Crop::default(),
            Action::Turn => {
                cropping.face = (cropping.face + 1) % cropping.card.faces.len();
                ui.want(Effect::ShowFace(
                    if cropping.card.layout == Layout::TwoFaced {
                        cropping.face
                    } else {
                        0
                    },
                ));
            }
            Action::Open => {
                self.keep_crop(ui);
                return;
            }
            Action::Back => {
                self.cropping = None;
                return;
            }
            _ => {}
        }
        cropping.describe(ui);
    }

    fn keep_crop(&mut self, ui: &mut Ui<'_>) {
        let (Some(cropping), Some(file)) = (self.cropping.take(), self.file()) else {
            return;
        };
        let Some(Listed { card, places }) = self.listed() else {
            return;
        };
        let changed =
            (0..card.faces.len()).filter(|&at| card.faces[at].crop != cropping.card.faces[at].crop);
        let edits: Vec<Edit> = changed
            .filter_map(|at| {
                file.spoiler.setting(
                    &file.text,
                    &places[at..=at],
                    Field::Crop,
                    &cropping.card.faces[at].crop.to_string(),
                )
            })
            .collect();
        if !edits.is_empty() {
            self.change_text_staying(spliced(&file.text, edits), ui);
        }
    }
}
