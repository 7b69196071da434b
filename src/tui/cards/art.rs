//! This command chooses a card's picture from the set's folder of art.

use super::{CardCommand, CardTab, needs};
use crate::spoiler::Field;
use crate::text::splice::spliced;
use crate::text::{Diagnostic, Outcome, fold};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::workspace::files;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "art",
    "",
    &[Context::CardList],
    "Choose the card's picture from the Artwork folder",
    ask_for_face,
)
.needs(&[needs::a_card, |_, open| {
    needs::of_the_set(
        open,
        |set| set.style.labelled,
        "A picture is named in cards whose lines have labels.",
    )
}])
.aliases("artwork illustration image")];

fn ask_for_face(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Some(listed) = tab.pane.listed(&tab.open.set) else { return Ok(()) };
    if listed.places.len() == 1 {
        return ask_for_picture(tab, 0);
    }
    let faces =
        listed.card.faces.iter().enumerate().map(|(at, face)| Choice::new(&face.name, "", at));
    tab.ask(Picker::new("A picture for which face?", "").among(faces), ask_for_picture)
}

fn ask_for_picture(tab: &mut CardTab<'_>, face: usize) -> Outcome<()> {
    let file = tab.file()?;
    let stem = |name: &str| fold(&files::stem_of(name.as_ref()));
    let faces = file.spoiler.each_card().flat_map(|card| &card.faces);
    let users: rustc_hash::FxHashMap<String, &str> = faces
        .map(|face| {
            (face.art_file.as_deref().map_or_else(|| fold(&face.name), stem), face.name.as_str())
        })
        .collect();
    let names = tab.open.set.pictures.iter().flat_map(|pictures| pictures.art_names());
    let mut choices = Vec::from_iter(
        names.map(|name| Choice::new(&name, *users.get(&stem(&name)).unwrap_or(&""), name.clone())),
    );
    if choices.is_empty() {
        return Err(Diagnostic::note(
            "Put pictures in a folder named Artwork beside the set first.",
        ));
    }
    choices.sort_by_cached_key(|choice| !choice.detail.is_empty());
    let picker = Picker::new("Picture", "The pictures that no card has yet come first.");
    tab.ask(picker.among(choices), move |tab, name| {
        let file = tab.file()?;
        let place = tab.pane.places(&tab.open.set).get(face..=face).unwrap_or_default();
        let edit = file.spoiler.setting(&file.text, place, Field::ArtFile, &name);
        tab.change_text_staying(spliced(&file.text, Vec::from_iter(edit)));
        tab.ui.say("Type :crop to move or zoom the picture.");
        Ok(())
    })
}
