//! Takes a deck out of the program: to the clipboard, to a PDF, or to another program.

use std::sync::Arc;

use super::{DeckCommand, DeckTab, needs};
use crate::deck::Format;
use crate::exchange::TARGETS;
use crate::jobs::Job;
use crate::jobs::export::Export;
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, PrintSource};
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::{Effect, Errand};
use crate::tui::forms::{self, PrintRow};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new("print", "p", &[Context::Decks], "Print this deck to a PDF", |tab| {
        ask_to_print(tab, "Print to PDF", PrintOptions::default())
    })
    .needs(&[needs::a_readable_deck])
    .with_real_cards()
    .rank(22),
    DeckCommand::new(
        "export",
        "x",
        &[Context::Decks],
        "Export this deck for Tabletop Simulator, a print service or the web",
        ask_for_target,
    )
    .needs(&[needs::a_readable_deck])
    .with_real_cards(),
    DeckCommand::new(
        "copy",
        "Y",
        &[Context::Decks],
        "Copy this deck to the clipboard, in any format",
        ask_to_copy,
    )
    .needs(&[needs::a_readable_deck]),
];

fn ask_to_copy(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let formats = Format::writable().filter(|format| format.dialect().has_names());
    let choices = formats.map(|format| Choice::new(format.name(), "", format));
    tab.ask(Picker::new("Copy to the clipboard as", "").among(choices), copy)
}

fn copy(tab: &mut DeckTab<'_>, format: Format) -> Outcome<()> {
    let (text, problems) =
        tab.open.decks.converter(format, tab.ui.workspace).text(&tab.decided()?)?;
    tab.ui.want(Effect::Errand(Errand::Copy(text)))?;
    tab.ui.tell(match problems.as_slice() {
        [] => Diagnostic::note(format!(
            "Copied {} as {}, if the terminal allows it.",
            tab.open.decks[tab.selected()?].label(),
            format.name()
        )),
        _ => Diagnostic::warning(format!("Copied, but {}.", some_of(&problems, 2))),
    });
    Ok(())
}

fn ask_for_target(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let targets = TARGETS.iter().filter(|target| ["tts", "mpc", "gallery"].contains(&target.name));
    let mut ways = vec![("", false, false), ("Skip cards that are unknown", true, false)];
    if tab.open.decks.rules.catalog.vocabulary().has_dates {
        ways.insert(1, ("With scans from Scryfall", false, true));
    }
    let choices = ways.into_iter().flat_map(|(about, skip_missing, scans)| {
        targets
            .clone()
            .map(move |target| Choice::new(target.about, about, (target, skip_missing, scans)))
    });
    tab.ask(
        Picker::new("Export this deck", "").among(choices),
        |tab, (target, skip_missing, scans)| {
            let (name, source) = source(tab)?;
            let export = Export {
                source,
                target,
                out: None,
                base_url: None,
                dpi: None,
                skip_missing,
                scans,
            };
            tab.ui.start(format!("Export {name}"), Job::Export(export))
        },
    )
}

/// The selected deck for a job, and its name.
fn source(tab: &DeckTab<'_>) -> Outcome<(String, PrintSource)> {
    let deck = tab.decided()?;
    Ok((deck.file.stem(), PrintSource::Deck(deck, Arc::clone(&tab.open.decks.rules))))
}

pub fn ask_to_print(tab: &DeckTab<'_>, title: &str, options: PrintOptions) -> Outcome<()> {
    let mut rows = vec![
        PrintRow::switch("Sideboard too", options.sideboard, |form, on| form.own.sideboard = on),
        PrintRow::switch("Skip cards that the catalog lacks", false, |form, on| {
            form.own.skip_missing = on
        }),
    ];
    if tab.ui.workspace.home.fetched().is_some() {
        rows.push(PrintRow::switch("Download scans from Scryfall", false, |form, on| {
            form.own.scans = on
        }));
    }
    tab.fill_in(forms::print(title, tab.ui.workspace, options, rows), |tab, options| {
        let (name, source) = source(tab)?;
        tab.ui.start(format!("Print {name}"), Job::Print(Print { source, options, out: None }))
    })
}
