//! Moves and zooms a card's picture by key, while the preview follows.

use super::{CardTab, Mode};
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
        .saturating_add_signed(if direction == Direction::Forward { STEP } else { -STEP })
        .clamp(*range.start(), *range.end())
}

impl Cropping {
    fn describe(&self, ui: &Ui<'_>) {
        let Crop { across, down, zoom } = self.card.faces[self.face].crop;
        ui.say(format!(
            "{}: {across}% across, {down}% down, zoom {zoom}%.",
            self.card.faces[self.face].name
        ));
    }
}

pub fn start(tab: &mut CardTab<'_>) {
    if let Some(listed) = tab.pane.listed(tab.set) {
        let cropping = Cropping { card: listed.card.clone(), face: 0 };
        tab.ui.want(Effect::ShowFace(0));
        cropping.describe(tab.ui);
        tab.pane.mode = Mode::Cropping(cropping.into());
    }
}

pub fn act(tab: &mut CardTab<'_>, action: Action) {
    let Mode::Cropping(cropping) = &mut tab.pane.mode else {
        return;
    };
    let crop = &mut cropping.card.faces[cropping.face].crop;
    match action {
        Action::Change(direction) => crop.across = stepped(crop.across, direction, 0..=100),
        Action::Move(Motion::Up) => crop.down = stepped(crop.down, Direction::Back, 0..=100),
        Action::Move(Motion::Down) => crop.down = stepped(crop.down, Direction::Forward, 0..=100),
        Action::Zoom(direction) => crop.zoom = stepped(crop.zoom, direction, Crop::ZOOMS),
        Action::Delete => *crop = Crop::default(),
        Action::Turn => {
            cropping.face = (cropping.face + 1) % cropping.card.faces.len();
            tab.ui.want(Effect::ShowFace(if cropping.card.layout == Layout::TwoFaced {
                cropping.face
            } else {
                0
            }));
        }
        Action::Open => return keep(tab),
        Action::Back => return tab.pane.mode = Mode::List,
        _ => {}
    }
    cropping.describe(tab.ui);
}

fn keep(tab: &mut CardTab<'_>) {
    let (Mode::Cropping(cropping), Some(file), Some(Listed { card, places })) =
        (std::mem::take(&mut tab.pane.mode), tab.set.file(), tab.pane.listed(tab.set))
    else {
        return;
    };
    let changed = cropping
        .card
        .faces
        .iter()
        .enumerate()
        .filter(|(at, face)| face.crop != card.faces[*at].crop);
    let edits: Vec<Edit> = changed
        .filter_map(|(at, face)| {
            file.spoiler.setting(&file.text, &places[at..=at], Field::Crop, &face.crop.to_string())
        })
        .collect();
    if !edits.is_empty() {
        tab.change_text_staying(spliced(&file.text, edits));
    }
}
