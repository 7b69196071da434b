//! These commands export a set as pictures, a PDF, booster packs, or another program's files.

use super::{CardCommand, CardTab, arranging, editing, needs};
use crate::exchange;
use crate::exchange::TARGETS;
use crate::jobs::Job;
use crate::jobs::boosters::{self, Boosters};
use crate::jobs::export::Export;
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, PrintSource};
use crate::jobs::render::Wanted;
use crate::output::sheet::Sheet;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::form::{Form, FormRow};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::forms::{self, PrintRow};
use crate::tui::keys::Context;
use crate::workspace::files;

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new("render", "", &[Context::CardList], "Render the set", |tab| {
        render(tab, Extent::WholeSet, Wanted::default())
    })
    .needs(&[needs::some_cards])
    .aliases("pictures png images draw"),
    CardCommand::new(
        "render card",
        "",
        &[Context::CardList, Context::Editor],
        "Render this card, or the marked ones",
        |tab| render(tab, Extent::ThisCard, Wanted::default()),
    )
    .needs(&[needs::chosen_cards]),
    CardCommand::new(
        "print",
        "p",
        &[Context::CardList],
        "Print the set, or the marked cards, to a PDF",
        ask_to_print,
    )
    .needs(&[needs::some_cards])
    .footer(7, "print")
    .aliases("pdf proxy"),
    CardCommand::new(
        "export",
        "x",
        &[Context::CardList],
        "Export pictures, a gallery, booster packs, or files for another program",
        ask_what_to_export,
    )
    .needs(&[needs::some_cards])
    .footer(6, "export")
    .aliases("publish cockatrice mse draft"),
];

/// Each of these choices says how many copies to print of each common, uncommon, rare and mythic.
const COPIES: [[usize; 4]; 4] = [[1, 1, 1, 1], [3, 2, 1, 1], [4, 2, 1, 1], [6, 3, 2, 1]];

#[derive(Clone, Copy)]
enum Extent {
    ThisCard,
    WholeSet,
}

#[derive(Clone)]
enum Product {
    Files(&'static exchange::ExportTarget),
    Packs(boosters::Wanted),
    Pictures(Extent, Wanted),
}

fn ask_what_to_export(tab: &mut CardTab<'_>) -> Outcome<()> {
    let pictures = |extent: Extent, sheet: Option<Sheet>, rulings: bool| {
        Product::Pictures(extent, Wanted { sheet, rulings, ..Wanted::default() })
    };
    let own = [
        ("24 packs, for a draft", Product::Packs(boosters::Wanted::Packs(24))),
        ("two sealed pools", Product::Packs(boosters::Wanted::Pools(2))),
        ("pictures of every card", pictures(Extent::WholeSet, None, false)),
        ("a picture of this card", pictures(Extent::ThisCard, None, false)),
        ("pages of nine", pictures(Extent::WholeSet, Some(Sheet::Page), false)),
        ("4x6 photos", pictures(Extent::WholeSet, Some(Sheet::Photo), false)),
        ("cards and rulings", pictures(Extent::WholeSet, None, true)),
    ];
    let all = TARGETS.iter().map(|target| (target.about, Product::Files(target))).chain(own);
    let choices = all.map(|(label, product)| Choice::new(label, "", product));
    tab.ask(Picker::new("Export", "").among(choices), |tab, product| match product {
        Product::Files(target) if target.is_hosted => ask_for_address(tab, target),
        Product::Files(target) => export(tab, target, String::new()),
        Product::Packs(wanted) => deal(tab, wanted),
        Product::Pictures(extent, wanted) => ask_how_to_render(tab, extent, wanted),
    })
}

fn ask_for_address(tab: &CardTab<'_>, target: &'static exchange::ExportTarget) -> Outcome<()> {
    let advice = "Type the web address that you will upload the export's folder to, or leave it empty for now.";
    tab.ask(Picker::of_text("Where will the pictures be?", advice), move |tab, address| {
        export(tab, target, address)
    })
}

/// Returns the marked cards, or else the whole set, with what to call them in a message.
fn marked_or_all(tab: &CardTab<'_>) -> Outcome<(String, PrintSource)> {
    let file = tab.file()?;
    Ok(if tab.pane.marks.is_empty() {
        (files::stem_of(&file.path), PrintSource::Set(file, None))
    } else {
        (arranging::chosen_words(tab.pane, &file), PrintSource::Set(file, Some(tab.pane.chosen())))
    })
}

fn export(
    tab: &CardTab<'_>,
    target: &'static exchange::ExportTarget,
    address: String,
) -> Outcome<()> {
    let (what, source) = marked_or_all(tab)?;
    let base_url = Some(address).filter(|address| !address.is_empty());
    let export = Export {
        source,
        target,
        out: None,
        base_url,
        dpi: None,
        skip_missing: false,
        scans: false,
    };
    tab.ui.start(format!("Export {what} to {}", target.name), Job::Export(export))
}

pub fn ask_to_print(tab: &mut CardTab<'_>) -> Outcome<()> {
    let title = match tab.pane.marks.len() {
        0 => "Print to PDF".to_owned(),
        marked => format!("Print {} to PDF", counted(marked, "marked card")),
    };
    let copies = PrintRow::choice(
        "Copies, from common to mythic",
        COPIES.to_vec(),
        COPIES[0],
        |copies| copies.map(|count| count.to_string()).join(" "),
        |form, copies| form.own.copies = Some(copies),
    );
    tab.fill_in(
        forms::print(&title, tab.ui.workspace, PrintOptions::default(), vec![copies]),
        |tab, options| {
            let (what, source) = marked_or_all(tab)?;
            tab.ui.start(format!("Print {what}"), Job::Print(Print { source, options, out: None }))
        },
    )
}

fn ask_how_to_render(tab: &CardTab<'_>, extent: Extent, wanted: Wanted) -> Outcome<()> {
    let settings = &tab.ui.workspace.settings;
    let mut rows = vec![forms::resolution(settings)];
    rows.extend(forms::looks(tab.ui.workspace));
    rows.extend([
        FormRow::<Wanted>::switch("Number the cards in order", false, |form, on| {
            form.own.number = on
        }),
        FormRow::<Wanted>::switch("Turn sideways cards upright", false, |form, on| {
            form.own.upright = on
        }),
        FormRow::switch("Smaller files, more slowly", settings.small == Some(true), |form, on| {
            form.change.small = Some(on)
        }),
    ]);
    tab.fill_in(Form::of_a_job("Pictures", settings, wanted, rows), move |tab, wanted| {
        render(tab, extent, wanted)
    })
}

/// Renders the text as it is on the screen, saved or not.
fn render(tab: &mut CardTab<'_>, extent: Extent, wanted: Wanted) -> Outcome<()> {
    editing::commit(tab);
    let file = tab.file()?;
    let (what, cards) = match extent {
        Extent::ThisCard => (arranging::chosen_words(tab.pane, &file), tab.pane.chosen()),
        Extent::WholeSet => (files::stem_of(&file.path), file.spoiler.uncut()),
    };
    if cards.is_empty() {
        return Err(Diagnostic::note("There is no card to render."));
    }
    tab.ui.start(format!("Render {what}"), Job::Render { file, cards, wanted })
}

fn deal(tab: &CardTab<'_>, wanted: boosters::Wanted) -> Outcome<()> {
    let file = tab.file()?;
    tab.ui.start(
        format!("Packs of {}", files::stem_of(&file.path)),
        Job::Boosters(Boosters {
            source: PrintSource::Set(file, None),
            wanted,
            seed: None,
            out: None,
        }),
    )
}
