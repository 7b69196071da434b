//! `print`: a PDF of cards at true size.

use std::path::Path;

use super::Ending;
use super::args::Print;
use super::console::{self, Console};
use super::decks::read_deck;
use crate::card::query::{Query, Unlisted};
use crate::jobs::decks::{Decided, Stored};
use crate::jobs::print::{self, PrintOptions, Source};
use crate::review::text::changes;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Settings, Workspace, files};

/// The cards of a set that pass all of `--card`, `--query` and `--since`.
fn chosen(args: &Print, file: &SpoilerFile) -> Outcome<Vec<usize>> {
    let mut chosen: Vec<usize> = match &args.since {
        Some(older) => changes::to_reprint(&changes::between(
            &SpoilerFile::read_with_cards(older)?.spoiler,
            &file.spoiler,
        )),
        None => (0..file.spoiler.cards.len()).collect(),
    };
    if !args.card.is_empty() {
        let named: Vec<usize> = file
            .spoiler
            .named(&args.card)
            .map_err(|error| error.in_file(&file.path))?;
        chosen.retain(|at| named.contains(at));
    }
    if let Some(query) = &args.query {
        let query: Query = Query::parse(query, &[])?;
        chosen.retain(|&at| query.matches(&file.spoiler.cards[at].card, &Unlisted));
    }
    Ok(chosen)
}

/// Without a catalog, a deck's cards are sought in the sets beside it.
fn sets_in(folder: &Path) -> Vec<String> {
    let texts = files::entries(folder)
        .into_iter()
        .filter(|path| files::suffix_of(path) == "txt");
    texts
        .filter(|path| is_spoiler(path))
        .map(|path| path.to_string_lossy().into_owned())
        .collect()
}

pub fn run(args: &Print, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings {
        paper: args.paper,
        ..args.catalog.settings()
    }
    .or(args.look.settings()?);
    let mut workspace: Workspace =
        Workspace::open(std::slice::from_ref(&args.file), flags, Home::find())?;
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
    let mut options = PrintOptions {
        since: None,
        sideboard,
        skip_basics,
        skip_missing,
        gap,
        bleed,
        no_marks,
        backs,
        back_picture: args.back.clone(),
    };
    let source: Source = if is_spoiler(&args.file) {
        let file: SpoilerFile = SpoilerFile::read_with_cards(&args.file)?;
        let chosen: Vec<usize> = chosen(args, &file)?;
        if chosen.is_empty() && args.since.is_some() {
            console.line("No card has changed, so nothing was printed.");
            return Ok(Ending::Clean);
        }
        Source::Set(file, chosen)
    } else {
        if !args.card.is_empty() || args.query.is_some() {
            return Err(Diagnostic::error(
                "--card and --query choose among a set's cards, and this is a deck",
            )
            .in_file(&args.file));
        }
        if workspace.catalog_files()?.is_empty() {
            workspace.settings.cards = Some(sets_in(&workspace.folder));
        }
        let (rules, _) = super::rules(&workspace)?;
        let stored: Stored<'_> = Stored::new(&workspace.home);
        let deck: Decided = stored.decide(read_deck(&args.file, &rules, &workspace));
        options.since = args
            .since
            .as_ref()
            .map(|older| stored.decide(read_deck(older, &rules, &workspace)));
        console::tell_all(&stored.notes());
        Source::Deck(deck, rules.into())
    };
    let report = print::Print {
        source,
        options,
        out: args.out.clone(),
    }
    .run(&workspace, &console::progress())?;
    Ok(Ending::with_findings(console.report(&report)))
}
