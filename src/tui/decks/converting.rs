//! This command saves a deck in another format, and leads the user through whatever must be settled first.

use super::{DeckCommand, DeckTab, missing, needs};
use crate::card::Numbering;
use crate::deck::Format;
use crate::deck::format::KnownBy;
use crate::documents::decks::converting::ConversionStep;
use crate::text::Outcome;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::tui::pane::Part;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "save as",
    "",
    &[Context::Decks],
    "Save this deck in another format",
    ask_for_format,
)
.needs(&[needs::a_readable_deck])
.aliases("convert arena mtgo forge cockatrice xmage")];

/// Returns the formats to offer, with plain text first. Those that need ids are left out if the catalog has none.
pub fn formats(tab: &DeckTab<'_>) -> Outcome<Vec<Format>> {
    let own = tab.open.decks.source(tab.selected()?)?.format.dialect().labelled_ids();
    let has_ids = |numbering: Numbering| {
        Some(numbering) == own || tab.open.decks.rules.catalog.has_ids(numbering)
    };
    let is_possible = |format: &Format| match format.dialect().known_by {
        KnownBy::LabelledId(numbering) | KnownBy::Id(numbering) => has_ids(numbering),
        _ => true,
    };
    let mut formats: Vec<Format> = Format::writable().filter(is_possible).collect();
    formats.sort_by_cached_key(|format| (*format != Format::Text, *format != Format::Arena));
    Ok(formats)
}

pub fn ask_for_format(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let choice = |format: Format| {
        Choice::new(
            format.name(),
            format!(".{}", format.dialect().suffix),
            format.name().to_owned(),
        )
    };
    let picker = Picker::of_text(
        "Save as",
        "The new file gets the fixes that you accepted, and the sure ones.",
    );
    tab.ask(picker.among(formats(tab)?.into_iter().map(choice)), |tab, name| {
        start(tab, Format::named(&name)?)
    })
}

pub fn start(tab: &mut DeckTab<'_>, to: Format) -> Outcome<()> {
    let at = tab.selected()?;
    let step = tab.open.decks.convert(at, to)?;
    if tab.open.decks.is_being_converted(at) {
        tab.show_first_fix();
    }
    step.map_or(Ok(()), |step| take(tab, step))
}

/// Converts the selected list if it is waiting to be converted, or shows what still stands in the way.
pub fn go_on(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let step = tab.pane.list.selected().and_then(|at| tab.open.decks.conversion_step(at));
    step.map_or(Ok(()), |step| take(tab, step))
}

fn take(tab: &mut DeckTab<'_>, step: ConversionStep) -> Outcome<()> {
    match step {
        ConversionStep::Write(title, job) => return tab.ui.start(title, *job),
        ConversionStep::DecideNames => {
            tab.ui.say("Some names are in doubt. The Manalink deck is saved once they are decided.")
        }
        ConversionStep::SettleMissingCards { is_news: false } => {}
        ConversionStep::SettleMissingCards { is_news: true } => {
            tab.ui.say("The Manalink deck is saved once no card is missing.");
            _ = missing::show(tab);
        }
    }
    tab.pane.part = Part::Main;
    Ok(())
}
