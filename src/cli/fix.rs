//! `fix`: writes corrected copies and a log.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::Ending;
use super::args::Fix;
use super::console::{self, Console};
use super::decks::{each_deck, is_single_file};
use super::flags::given;
use crate::review::Decisions;
use crate::review::category::Category;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::decisions::DecisionFiles;
use crate::workspace::output::Output;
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
    let saved = Mutex::new(DecisionFiles::new(&workspace.home));
    let saved = || saved.lock().unwrap_or_else(PoisonError::into_inner);
    let followed = AtomicUsize::new(0);
    let (decks, problems) = each_deck(&workspace, &rules, |file| {
        // A copy must not go back on what the user has accepted and rejected on the screen.
        let stored = saved()
            .of(&file.path)
            .filter(|stored| stored.fingerprint == file.fingerprint);
        let decisions = stored.as_ref().map(|stored| &stored.decisions);
        followed.fetch_add(usize::from(decisions.is_some()), Ordering::Relaxed);
        output.write(
            file,
            decisions.unwrap_or(&Decisions::default()),
            args.accept.least(),
        )
    })?;
    saved().troubles.iter().for_each(console::tell);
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
