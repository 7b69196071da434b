//! `fix`: writes corrected copies and a log.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Ending;
use super::args::Fix;
use super::console::{self, Console};
use super::decks::{each_deck, is_single_file};
use super::flags::given;
use crate::review::Decisions;
use crate::review::category::Category;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::output::Output;
use crate::workspace::saved::FolderDecisions;
use crate::workspace::{Home, Settings, Workspace, files};

/// What the user has accepted and rejected on the screen, which a copy must not go back on.
fn saved_decisions(workspace: &Workspace) -> FolderDecisions {
    let folder = files::resolved(&workspace.folder).unwrap_or_else(|_| workspace.folder.clone());
    workspace
        .home
        .decisions(&folder)
        .inspect_err(console::tell)
        .unwrap_or_default()
}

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
    let saved = saved_decisions(&workspace);
    let followed = AtomicUsize::new(0);
    let (decks, problems) = each_deck(&workspace, &rules, |file| {
        let decisions = file.decisions_in(&saved);
        followed.fetch_add(usize::from(decisions.is_some()), Ordering::Relaxed);
        output.write(
            file,
            decisions.unwrap_or(&Decisions::default()),
            args.accept.least(),
        )
    })?;
    if let decks @ 1.. = followed.into_inner() {
        console::tell(&Diagnostic::note(format!(
            "the decisions made on the screen hold for {}",
            counted(decks, "deck")
        )));
    }
    let has_problems = console.report(&output.finish(&decks, &[notes, problems.clone()].concat()));
    if decks.iter().all(|deck| deck.category.is_none())
        || (is_single_file(&workspace) && decks[0].category == Some(Category::Invalid))
    {
        return Ok(Ending::Failed);
    }
    Ok(Ending::with_findings(
        has_problems
            || problems.iter().any(Diagnostic::is_problem)
            || decks.iter().any(|deck| deck.left + deck.violations > 0),
    ))
}
