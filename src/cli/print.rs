//! The `print` command makes a PDF of cards at true size.

use std::path::Path;

use super::Ending;
use super::args::Print;
use super::console::{self, Console};
use super::decks::read_deck;
use crate::jobs::choice::{Choice, chosen, sets_near};
use crate::jobs::decks::{Decided, StoredDecisions};
use crate::jobs::print;
use crate::jobs::printable::{PrintOptions, PrintSource};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::foreign::Foreign;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Settings, Workspace};

pub fn not_imported(path: &Path) -> Diagnostic {
    Diagnostic::error("this is another program's set")
        .with_hint("make a set of it with `cardwright import`")
        .in_file(path)
}

/// Reads a set and chooses its cards, or reads a deck and any older deck that it is compared to.
pub fn source(
    path: &Path,
    choice: Choice<'_>,
    workspace: &mut Workspace,
) -> Outcome<(PrintSource, Option<Decided>)> {
    if is_spoiler(path) {
        let file = SpoilerFile::read_with_cards(path)?;
        let chosen = chosen(choice, &file, workspace.settings.art.as_deref())?;
        return Ok((PrintSource::Set(file, chosen), None));
    }
    if Foreign::of(path).is_some() {
        return Err(not_imported(path));
    }
    if !choice.names.is_empty() || choice.query.is_some() {
        return Err(Diagnostic::error(
            "--card and --query choose among a set's cards, and this is a deck",
        )
        .in_file(path));
    }
    if workspace.own_catalog_files()?.is_empty() {
        // A designer's deck may have real cards among its own.
        let real = workspace.home.fetched().map(|path| path.to_string_lossy().into_owned());
        workspace.settings.cards =
            Some(sets_near(&workspace.folder).into_iter().chain(real).collect());
    }
    let (rules, _) = super::rules(workspace)?;
    if path.is_dir() {
        let (decks, _) = super::stats_of_a_folder::read_all(workspace, &rules)?;
        return Ok((
            PrintSource::Deck(
                crate::jobs::joined::joined(&decks, &rules, workspace)?,
                rules.into(),
            ),
            None,
        ));
    }
    let stored = StoredDecisions::new(&workspace.home);
    let deck = stored.decide(read_deck(path, &rules, workspace));
    let older = choice.since.map(|older| stored.decide(read_deck(older, &rules, workspace)));
    console::tell_all(&stored.notes());
    Ok((PrintSource::Deck(deck, rules.into()), older))
}

pub fn run(args: &Print, console: &mut Console) -> Outcome<Ending> {
    let flags =
        Settings { paper: args.paper, ..args.catalog.settings() }.or(args.look.settings()?);
    let mut workspace = Workspace::open(std::slice::from_ref(&args.file), flags, Home::find())?;
    if args.file.is_dir() && !args.lacking {
        return Err(Diagnostic::error("it is a folder")
            .in_file(&args.file)
            .with_hint("name one deck, or add --lacking for what all its decks lack together"));
    }
    let choice =
        Choice { names: &args.card, query: args.query.as_deref(), since: args.since.as_deref() };
    let (source, since) = source(&args.file, choice, &mut workspace)?;
    if args.since.is_some()
        && matches!(&source, PrintSource::Set(_, Some(chosen)) if chosen.is_empty())
    {
        console.line("No card has changed, so nothing was printed.");
        return Ok(Ending::Clean);
    }
    let Print {
        sideboard,
        skip_basics,
        skip_missing,
        gap,
        bleed,
        no_marks,
        backs,
        tokens,
        copies,
        ..
    } = *args;
    let options = PrintOptions {
        lacking: args.lacking,
        since,
        sideboard,
        skip_basics,
        skip_missing,
        gap,
        bleed,
        no_marks,
        backs,
        tokens,
        copies,
        back_shift: args.shift_backs.unwrap_or_default(),
        scans: args.scans,
        back_picture: args.back.clone(),
    };
    let report = print::Print { source, options, out: args.out.clone() }
        .run(&workspace, &console::progress())?;
    Ok(Ending::with_findings(console.report_all(&report)))
}
