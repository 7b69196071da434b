//! The `convert` command writes decks in another format.

use std::path::PathBuf;

use super::console::{self, Console};
use super::decks::{each_deck, read_deck};
use super::{Ending, args};
use crate::deck::Format;
use crate::jobs::convert::{Convert, Destination};
use crate::jobs::decks::{Decided, StoredDecisions};
use crate::review::deck::Assumed;
use crate::review::deck::Rules;
use crate::review::deck::convert::Converted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::DeckFile;
use crate::workspace::ledger::Records;
use crate::workspace::pipes::{is_pipe, is_standard};
use crate::workspace::{Home, Settings, Workspace, files};

pub fn run(args: &args::Convert, console: &mut Console) -> Outcome<Ending> {
    let to = Format::named(&args.to)?;
    let settings = Settings { format: args.format.clone(), ..args.catalog.settings() };
    let workspace = Workspace::open(&args.files, settings, Home::find())?;
    let (mut rules, _) = super::rules(&workspace)?;
    if args.stand_ins {
        rules.options.stand_ins = crate::review::deck::stand_in::StandIns::Applied;
    }
    let stored = StoredDecisions::new(&workspace.home);
    let decks: Vec<Decided> =
        sources(&workspace, &rules)?.into_iter().map(|file| stored.decide(file)).collect();
    console::tell_all(&stored.notes());
    let convert = Convert::new(to, &rules, Assumed::corrections(args.accept.least()), &workspace);
    let reports = match (target(args, &workspace), decks.as_slice()) {
        (None | Some(Destination::File(_)), [_, _, ..]) => {
            return Err(Diagnostic::error("several decks cannot go to one file")
                .with_hint("give --out a folder"));
        }
        (Some(target), _) => convert.write(&decks, &target)?,
        (None, _) => {
            let Converted { bytes, diagnostics } =
                convert.bytes(&decks[0], &files::stem_of(&decks[0].file.relative))?;
            console.bytes(&bytes);
            console::tell_all(&diagnostics);
            return Ok(Ending::with_findings(diagnostics.iter().any(Diagnostic::is_problem)));
        }
    };
    let mut has_findings = false;
    for report in &reports {
        let diagnostics = match report {
            Ok(report) => {
                // Without its full stop, the line ends with the path.
                console.line(report.summary.strip_suffix('.').unwrap_or(&report.summary));
                &report.diagnostics
            }
            Err(error) => std::slice::from_ref(error),
        };
        console::tell_all(diagnostics);
        has_findings |= diagnostics.iter().any(Diagnostic::is_problem);
    }
    Ok(if matches!(reports.as_slice(), [Err(_)]) {
        Ending::Failed
    } else {
        Ending::with_findings(has_findings)
    })
}

/// Returns the decks to convert, of which there is at least one. A file that an earlier conversion wrote is left out
/// unless the command names it.
fn sources(workspace: &Workspace, rules: &Rules) -> Outcome<Vec<DeckFile>> {
    if let [path] = workspace.paths.as_slice()
        && !path.is_dir()
    {
        return Ok(vec![read_deck(path, rules, workspace)]);
    }
    let mut records = Records::default();
    let mut decks = each_deck(workspace, rules, Clone::clone)?.0;
    decks.retain(|deck| workspace.paths.contains(&deck.path) || !records.is_derived(&deck.path));

    if decks.is_empty() {
        return Err(Diagnostic::error("the decks here were all written by convert")
            .with_hint("name the files to convert them again"));
    }
    Ok(decks)
}

/// Returns where the decks are to be written, or None for standard output.
fn target(args: &args::Convert, workspace: &Workspace) -> Option<Destination> {
    let Some(out) = args.out.clone() else {
        return (!args.files.iter().all(|file| is_pipe(file)))
            .then(|| Destination::Folder(workspace.deck_output()));
    };
    let is_folder = |out: &PathBuf| {
        out.is_dir()
            || out.to_string_lossy().ends_with(['/', '\\'])
            || (out.extension().is_none() && !out.is_file())
    };
    match out {
        out if is_standard(&out) => None,
        out if is_folder(&out) => Some(Destination::Folder(out)),
        out => Some(Destination::File(out)),
    }
}
