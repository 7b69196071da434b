//! `print`: a PDF of cards at true size.

use super::Ending;
use super::args::Print;
use super::console::{self, Console};
use super::decks::read_deck;
use crate::jobs::decks::{Decided, Stored};
use crate::jobs::print::{self, PrintOptions, Source};
use crate::text::Outcome;
use crate::workspace::deck_file::is_spoiler;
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
        if args.since.is_some() {
            return Err(crate::text::Diagnostic::error(
                "--since compares decks, and this is a spoiler list",
            )
            .in_file(&args.file));
        }
        Source::Set(SpoilerFile::read_with_cards(&args.file)?)
    } else {
        let (rules, _) = super::rules_with_catalog(&workspace)?;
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
