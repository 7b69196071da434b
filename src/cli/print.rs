//! `print`: a PDF of cards at true size.

use super::Ending;
use super::args::Print;
use super::console::{self, Console};
use super::convert::read_deck;
use crate::review::Decisions;
use crate::text::Outcome;
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::print::{PrintOptions, Printable, pdf_in};
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Settings, Workspace};

pub fn run(args: &Print, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings {
        paper: args.paper,
        ..args.catalog.settings()
    }
    .or(args.look.settings()?);
    let workspace = Workspace::open(std::slice::from_ref(&args.file), flags, Home::find())?;
    let Print {
        sideboard,
        skip_basics,
        skip_missing,
        gap,
        bleed,
        no_marks,
        backs,
        ..
    } = *args;
    let options = PrintOptions {
        sideboard,
        skip_basics,
        skip_missing,
        gap,
        bleed,
        no_marks,
        backs,
        back_picture: args.back.clone(),
    };
    let renderer = workspace.renderer()?;
    let (printable, folder) = if is_spoiler(&args.file) {
        (
            Printable::of_spoiler(
                &SpoilerFile::read_with_cards(&args.file)?,
                &workspace,
                &options,
            ),
            workspace.image_output(&args.file),
        )
    } else {
        let (mut rules, _) = super::rules(&workspace, true)?;
        rules.options = Default::default();
        (
            Printable::of_deck(
                &read_deck(&args.file, &rules, &workspace),
                &rules,
                &Decisions::default(),
                &workspace,
                &options,
            )?,
            workspace.deck_output(),
        )
    };
    let out = args.out.clone().unwrap_or(folder);
    let is_file = args.out.is_some() && !out.is_dir() && out.extension().is_some();
    let target = if is_file {
        out
    } else {
        pdf_in(&out, &args.file)
    };
    let report = printable.write(
        &target,
        &workspace,
        &renderer,
        &options,
        &console::progress(),
    )?;
    Ok(Ending::with_findings(console.report(&report)))
}
