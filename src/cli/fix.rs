//! `fix`: writes corrected copies and a log.

use super::console::{self, Console};
use super::decks::{self, is_single_file};
use super::flags::given;
use super::{Ending, args};
use crate::jobs::decks::Decks;
use crate::jobs::fix::{Fix, Fixed};
use crate::review::category::Category;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, Settings, Workspace};

pub fn run(args: &args::Fix, console: &mut Console) -> Outcome<Ending> {
    let flags: Settings = Settings {
        out: args.out.clone(),
        flat: given(args.flat),
        ..args.review.settings()?
    };
    let workspace: Workspace = Workspace::open(&args.paths, flags, Home::find())?;
    if let [path] = args.paths.as_slice() {
        path.metadata()
            .map_err(|error| Diagnostic::io("read", path, &error))?;
    }
    let (rules, notes) = super::rules_with_catalog(&workspace)?;
    let (found, problems) = decks::find(&workspace);
    let fix: Fix<'_> = Fix {
        rules: &rules,
        notes: &[notes, problems.clone()].concat(),
        accept: args.accept.least(),
    };
    let Fixed {
        decks,
        report,
        notes,
    }: Fixed = fix.run(Decks::Found(found), &workspace, &console::progress())?;
    console::tell_all(&notes);
    let has_problems: bool = console.report(&report) || problems.iter().any(Diagnostic::is_problem);
    if decks.iter().all(|deck| deck.category.is_none())
        || (is_single_file(&workspace) && decks[0].category == Some(Category::Invalid))
    {
        return Ok(Ending::Failed);
    }
    Ok(Ending::with_findings(
        has_problems || decks.iter().any(|deck| deck.left + deck.violations > 0),
    ))
}
