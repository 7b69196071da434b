//! These commands move and zoom a card's picture, while the preview follows.

use super::{CardCommand, CardTab, Mode, needs};
use crate::card::crop::Crop;
use crate::card::{Card, Layout};
use crate::spoiler::{Field, Listed};
use crate::text::Outcome;
use crate::text::splice::{Edit, spliced};
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::{Context, Direction, Input, Motion};

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new("crop", "", &[Context::CardList], "Move and zoom the card's picture", start)
        .needs(&[needs::a_card, |_, open| {
            needs::of_the_set(
                open,
                |set| set.style.is_set,
                "Only a card of a set can have a crop. An old list has no field for it.",
            )
        }])
        .aliases("zoom"),
    CardCommand::new("", "Enter", &[Context::Crop], "Keep the crop; Esc leaves it as it was", keep)
        .footer(1, "keep"),
    CardCommand::new(
        "",
        "Left h",
        &[Context::Crop],
        "Show more of the picture's left; Up and Down work too",
        |tab| pan(tab, Direction::Back),
    )
    .footer(2, "↑ ↓ → move the picture"),
    CardCommand::new("", "Right l", &[Context::Crop], "Show more of its right", |tab| {
        pan(tab, Direction::Forward)
    }),
    CardCommand::new("more", "+ =", &[Context::Crop], "Zoom in", |tab| {
        zoom(tab, Direction::Forward)
    })
    .footer(3, "zoom in"),
    CardCommand::new("less", "-", &[Context::Crop], "Zoom out", |tab| zoom(tab, Direction::Back))
        .footer(4, "zoom out"),
    CardCommand::new("centre", "", &[Context::Crop], "Show the centre again", |tab| {
        adjust(tab, |crop| *crop = Crop::default())
    }),
    CardCommand::new("turn", "t", &[Context::Crop], "Go to the next face", next_face)
        .needs(&[needs::two_faces])
        .footer(5, "next face"),
];

/// One key moves or zooms the picture by this many percent.
const STEP: i16 = 10;

pub struct Cropping {
    pub card: Card,
    pub face: usize,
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

fn start(tab: &mut CardTab<'_>) -> Outcome<()> {
    if let Some(listed) = tab.pane.listed(&tab.open.set) {
        let cropping = Cropping { card: listed.card.clone(), face: 0 };
        tab.ui.want(Effect::ShowFace(0))?;
        cropping.describe(tab.ui);
        tab.pane.mode = Mode::Cropping(cropping.into());
    }
    Ok(())
}

fn adjust(tab: &mut CardTab<'_>, change: impl FnOnce(&mut Crop)) -> Outcome<()> {
    if let Mode::Cropping(cropping) = &mut tab.pane.mode {
        change(&mut cropping.card.faces[cropping.face].crop);
        cropping.describe(tab.ui);
    }
    Ok(())
}

fn pan(tab: &mut CardTab<'_>, direction: Direction) -> Outcome<()> {
    adjust(tab, |crop| crop.across = stepped(crop.across, direction, 0..=100))
}

fn tilt(tab: &mut CardTab<'_>, direction: Direction) -> Outcome<()> {
    adjust(tab, |crop| crop.down = stepped(crop.down, direction, 0..=100))
}

fn zoom(tab: &mut CardTab<'_>, direction: Direction) -> Outcome<()> {
    adjust(tab, |crop| crop.zoom = stepped(crop.zoom, direction, Crop::ZOOMS))
}

fn next_face(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Mode::Cropping(cropping) = &mut tab.pane.mode else { return Ok(()) };
    cropping.face = (cropping.face + 1) % cropping.card.faces.len();
    cropping.describe(tab.ui);
    let side = if cropping.card.layout == Layout::TwoFaced { cropping.face } else { 0 };
    tab.ui.want(Effect::ShowFace(side))
}

pub fn handle(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
    match input {
        Input::Move(Motion::Up) => tilt(tab, Direction::Back)?,
        Input::Move(Motion::Down) => tilt(tab, Direction::Forward)?,
        Input::Back => tab.pane.mode = Mode::List,
        _ => {}
    }
    Ok(())
}

fn keep(tab: &mut CardTab<'_>) -> Outcome<()> {
    let (Mode::Cropping(cropping), Some(file), Some(Listed { card, places })) =
        (std::mem::take(&mut tab.pane.mode), tab.open.set.file(), tab.pane.listed(&tab.open.set))
    else {
        return Ok(());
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
    Ok(())
}
