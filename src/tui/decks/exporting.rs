//! This module takes a deck out of the program: to the clipboard, to a PDF, or to another program.

use std::rc::Rc;
use std::sync::Arc;

use super::{DeckCommand, DeckTab, Decks, converting, needs};
use crate::deck::Format;
use crate::exchange::TARGETS;
use crate::jobs::Job;
use crate::jobs::decks::Decided;
use crate::jobs::export::Export;
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, PrintSource};
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::{Effect, Errand};
use crate::tui::forms::{self, PrintRow};
use crate::tui::keys::Context;
use crate::tui::tab::Next;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new("print", "p", &[Context::Decks], "Print this deck to a PDF", |tab| {
        ask_to_print(tab, "Print to PDF", PrintOptions::default())
    })
    .needs(&[needs::a_readable_deck])
    .with_real_cards().footer(36, "print").aliases("pdf proxy proxies"),
    DeckCommand::new("export", "x", &[Context::Decks], "Copy this deck, save it in another format, or export it for Tabletop Simulator, a print service or the web",
        ask_for_target,
    )
    .needs(&[needs::a_readable_deck])
    .with_real_cards().footer(35, "export").aliases("tts share convert"),
    DeckCommand::new("copy", "Y", &[Context::Decks], "Copy this deck to the clipboard, in any format",
        ask_to_copy,
    )
    .needs(&[needs::a_readable_deck]).aliases("clipboard arena mtgo moxfield"),
];

fn ask_to_copy(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let formats =
        converting::formats(tab)?.into_iter().filter(|format| format.dialect().has_names());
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
    let own = |label: &str, detail: &str, next: fn(&mut DeckTab<'_>) -> Outcome<()>| {
        Choice::<Next<Decks>>::new(label, detail, Rc::new(next))
    };
    let mut choices = vec![
        own("Copy to the clipboard", "for Arena, Moxfield and others", ask_to_copy),
        own("Save in another format", "", converting::ask_for_format),
        own("Print to a PDF", "", |tab| ask_to_print(tab, "Print to PDF", PrintOptions::default())),
    ];
    let mut ways = vec![("", false, false)];
    if tab.open.decks[tab.selected()?].review.cards.contains(&None) {
        ways.push(("without the unknown cards", true, false));
    }
    if tab.open.decks.rules.catalog.vocabulary().has_dates {
        ways.insert(1, ("with scans from Scryfall", false, true));
    }
    for (about, skip_missing, scans) in ways {
        for target in
            TARGETS.iter().filter(|target| ["tts", "mpc", "gallery"].contains(&target.name))
        {
            let export = move |tab: &mut DeckTab<'_>| {
                let (name, source) = source(tab, tab.decided()?);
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
            };
            choices.push(Choice::new(format!("Export {}", target.about), about, Rc::new(export)));
        }
    }
    tab.ask(Picker::new("Export this deck", "").among(choices), |tab, next| next(tab))
}

fn source(tab: &DeckTab<'_>, deck: Decided) -> (String, PrintSource) {
    (deck.file.stem(), PrintSource::Deck(deck, Arc::clone(&tab.open.decks.rules)))
}

pub fn ask_to_print(tab: &DeckTab<'_>, title: &str, options: PrintOptions) -> Outcome<()> {
    ask_to_print_list(tab, title, tab.decided()?, options)
}

pub fn ask_to_print_list(
    tab: &DeckTab<'_>,
    title: &str,
    deck: Decided,
    options: PrintOptions,
) -> Outcome<()> {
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
    tab.fill_in(forms::print(title, tab.ui.workspace, options, rows), move |tab, options| {
        let (name, source) = source(tab, deck.clone());
        tab.ui.start(format!("Print {name}"), Job::Print(Print { source, options, out: None }))
    })
}
