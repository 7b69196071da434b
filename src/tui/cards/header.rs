//! This command shows what applies to the whole set, such as its name and its symbol, and changes it.

use super::{CardCommand, CardTab, needs};
use crate::card::boosters::PLAY_BOOSTER;
use crate::render::Theme;
use crate::spoiler::{Field, Place};
use crate::text::splice::spliced;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::workspace::spoiler_file::SpoilerFile;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "header",
    "",
    &[Context::CardList],
    "Change the set's name, symbol, artist, numbers, skeleton or theme",
    ask_for_field,
)
.needs(&[needs::a_set, |_, open| {
    needs::of_the_set(open, |set| set.style.is_set, "An old list has no header.")
}])
.aliases("set name code symbol artist numbers skeleton copyright")];

const FIELDS: [(Field, &str); 9] = [
    (Field::SetName, "Type the set's name."),
    (Field::SetCode, "These few letters stand at the foot of each card."),
    (Field::Symbol, "Choose a picture from the Symbols folder beside the set."),
    (Field::Artist, "This artist is named on the cards that name no other."),
    (Field::Copyright, "This line stands at the foot of each card."),
    (Field::Numbers, "With auto, the cards are numbered by colour and name, as in a real set."),
    (Field::Skeleton, "A skeleton is the plan of a set's cards. The figures show its empty slots."),
    (Field::Theme, "A theme is the look of the cards."),
    (Field::Reminders, "Say which cards get their keywords' reminders."),
];
const NOTHING: &str = "(not set)";

fn header(file: &SpoilerFile) -> Outcome<&Place> {
    let header = file.spoiler.others.iter().find(|place| place.span_of(Field::Format).is_some());
    header.ok_or_else(|| Diagnostic::note("The set has no header."))
}

fn value_of(field: Field, file: &SpoilerFile) -> Option<&str> {
    Some(file.text[header(file).ok()?.span_of(field)?].trim())
}

fn ask_for_field(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let row = |(field, advice): (Field, &'static str)| {
        Choice::new(field.label(), value_of(field, &file).unwrap_or(NOTHING), (field, advice))
    };
    tab.ask(Picker::new("The set", "Choose what to change.").among(FIELDS.map(row)), ask_for_value)
}

fn ask_for_value(tab: &mut CardTab<'_>, (field, advice): (Field, &'static str)) -> Outcome<()> {
    let file = tab.file()?;
    let owned = |words: &[&str]| Vec::from_iter(words.iter().map(|word| (*word).to_owned()));
    let usual = match field {
        Field::Symbol => {
            tab.open.set.pictures.iter().flat_map(|pictures| pictures.symbol_names()).collect()
        }
        Field::Numbers => owned(&["auto"]),
        Field::Skeleton => owned(&[PLAY_BOOSTER]),
        Field::Theme => owned(&Theme::SHIPPED),
        Field::Reminders => owned(&["all", "common, uncommon", "none"]),
        _ => Vec::new(),
    };
    let picker = Picker::of_text(field.label(), advice);
    let picker = if usual.is_empty() {
        picker.starting_with(value_of(field, &file).unwrap_or(""))
    } else {
        let choices = usual.into_iter().map(|value| Choice::new(value.clone(), "", value));
        picker.among(choices.chain([Choice::new(NOTHING, "", String::new())]))
    };
    tab.ask(picker, move |tab, value| {
        let file = tab.file()?;
        let edit =
            file.spoiler.setting(&file.text, std::slice::from_ref(header(&file)?), field, &value);
        tab.change_text_staying(spliced(&file.text, Vec::from_iter(edit)));
        ask_for_field(tab)
    })
}
