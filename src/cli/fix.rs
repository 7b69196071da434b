//! `fix`: writes corrected copies and a log.

use super::Ending;
use super::args::Fix;
use super::check::{each_deck, is_single_file};
use super::console::Console;
use super::flags::given;
use crate::review::Decisions;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::output::{Category, Output};
use crate::workspace::{Home, Settings, Workspace};

pub fn run(args: &Fix, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings {
        out: args.out.clone(),
        flat: given(args.flat),
        ..args.review.settings()?
    };
    let workspace = Workspace::open(&args.paths, flags, Home::find())?;
    if let [path] = args.paths.as_slice() {
        path.metadata()
            .map_err(|error| Diagnostic::io("read", path, &error))?;
    }
    let (rules, notes) = super::rules(&workspace, true)?;
    let output = Output::open(&workspace, &rules)?;
    let (decks, problems) = each_deck(&workspace, &rules, |file| {
        output.write(file, &Decisions::default(), args.accept.least())
    })?;
    let has_problems = console.report(&output.finish(&decks, &[notes, problems.clone()].concat()));
    if decks.iter().all(|deck| deck.category.is_none())
        || (is_single_file(&workspace) && decks[0].category == Some(Category::Invalid))
    {
        return Ok(Ending::Failed);
    }
    Ok(Ending::with_findings(
        has_problems
            || !problems.is_empty()
            || decks.iter().any(|deck| deck.left + deck.violations > 0),
    ))
}
