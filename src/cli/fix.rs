//! The `fix` command writes corrected copies and a log.

use super::console::{self, Console};
use super::decks::{self, is_single_file};
use super::flags::given;
use super::{Ending, args, proofread};
use crate::jobs::decks::{Decks, StoredDecisions, each_deck};
use crate::jobs::fix::{FixJob, Fixed};
use crate::jobs::in_place::{self, Plan};
use crate::review::deck::category::Category;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::Found;
use crate::workspace::originals::{Originals, Rewrite};
use crate::workspace::{Home, Settings, Workspace, files};

pub fn run(args: &args::Fix, console: &mut Console) -> Outcome<Ending> {
    let flags =
        Settings { out: args.out.clone(), flat: given(args.flat), ..args.review.settings()? };
    let (sets, others) = proofread::sets_and_others(&args.paths)?;
    let (of_sets, rewrites) = proofread::fix(&sets, args, &flags, console)?;
    if others.is_empty() {
        if let Some(first) = rewrites.first() {
            let run = Originals::keep(files::folder_of(&first.path), &Vec::from_iter(&rewrites))?;
            rewrites.iter().try_for_each(|rewrite| run.replace(rewrite))?;
            console::tell(&run.how_to_undo());
        }
        return Ok(of_sets);
    }
    let workspace = Workspace::open(&others, flags, Home::find())?;
    if let [path] = others.as_slice()
        && !crate::workspace::pipes::is_pipe(path)
    {
        path.metadata().map_err(|error| Diagnostic::io("read", path, &error))?;
    }
    let (mut rules, notes) = super::rules_with_catalog(&workspace)?;
    if args.stand_ins {
        rules.options.stand_ins = crate::review::deck::stand_in::StandIns::Applied;
    }
    let (found, problems) = decks::find(&workspace);
    let fix = FixJob {
        rules: &rules,
        notes: &[notes, problems.clone()].concat(),
        accept: args.accept.least(),
    };
    let Fixed { decks, report, notes } = if args.in_place {
        in_place(&fix, &found, rewrites, &workspace, console)?
    } else {
        fix.run(Decks::Found(found), &workspace, &console::progress())?
    };
    console::tell_all(&notes);
    let has_problems = console.report(&report) || problems.iter().any(Diagnostic::is_problem);
    if decks.iter().all(|deck| deck.category.is_none())
        || (is_single_file(&workspace) && decks[0].category == Some(Category::Invalid))
    {
        return Ok(Ending::Failed);
    }
    Ok(Ending::with_findings(
        has_problems
            || matches!(of_sets, Ending::Findings)
            || decks.iter().any(|deck| deck.left + deck.violations > 0),
    ))
}

fn in_place(
    fix: &FixJob<'_>,
    found: &[Found],
    sets: Vec<Rewrite>,
    workspace: &Workspace,
    console: &mut Console,
) -> Outcome<Fixed> {
    let stored = StoredDecisions::new(&workspace.home);
    let mut plan = Plan::new(
        fix,
        each_deck(found, workspace, fix.rules, &console::progress(), |file| stored.decide(file))?,
    );
    for rewrite in plan.rewrites() {
        console.line(&format!("Replacing {}", rewrite.path.display()));
    }
    console.finish()?;
    plan.sets = sets;
    let mut fixed = plan.carry_out(workspace, &console::progress())?;
    fixed.notes.splice(..0, stored.notes());
    Ok(fixed)
}

pub fn restore(folder: &std::path::Path, console: &mut Console) -> Outcome<Ending> {
    Ok(Ending::with_findings(console.report(&in_place::restore(folder)?)))
}
