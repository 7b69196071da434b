//! This module runs the `check` and `fix` commands on sets.

use std::path::{Path, PathBuf};

use crossterm::style::Color;
use serde::Serialize;

use super::console::{self, Console};
use super::proposals::describe;
use super::{Ending, args};
use crate::catalog::Catalog;
use crate::jobs::proofread::Proofread;
use crate::review::set::TextFix;
use crate::review::set::proof::soundness::Violation;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::foreign::Foreign;
use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::originals::Rewrite;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Settings, Workspace, files};

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Findings,
}

#[derive(Serialize)]
pub struct Checked {
    path: String,
    status: Status,
    fixes: Vec<TextFix>,
    violations: Vec<Violation>,
    diagnostics: Vec<Diagnostic>,
}

/// Splits the paths into the sets and the others. A folder stands for its decks only, so it is among the others.
pub fn sets_and_others(paths: &[PathBuf]) -> Outcome<(Vec<PathBuf>, Vec<PathBuf>)> {
    if let Some(path) =
        paths.iter().find(|path| !path.is_dir() && Foreign::of(path) == Some(Foreign::Mse))
    {
        return Err(super::print::not_imported(path));
    }
    Ok(paths
        .iter()
        .cloned()
        .partition(|path| crate::workspace::files::is_input(path) && is_spoiler(path)))
}

fn opened(set: &Path, flags: Settings) -> Outcome<(Proofread, Catalog, Workspace)> {
    let workspace = Workspace::open(&[set.to_owned()], flags, Home::find())?;
    let opened = workspace.catalog()?;
    console::tell_all(&opened.diagnostics().collect::<Vec<Diagnostic>>());
    Ok((
        Proofread::of(SpoilerFile::read_with_cards(set)?, &opened.catalog, &workspace),
        opened.catalog,
        workspace,
    ))
}

impl Checked {
    fn of(proofread: &Proofread) -> Self {
        let fixes: Vec<TextFix> = proofread.open_fixes().cloned().collect();
        let diagnostics: Vec<Diagnostic> =
            proofread.file.diagnostics().chain(proofread.notes.iter().cloned()).collect();
        let is_clean = fixes.is_empty()
            && proofread.findings.violations.is_empty()
            && !diagnostics.iter().any(Diagnostic::is_problem);
        Self {
            path: proofread.file.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            status: if is_clean { Status::Ok } else { Status::Findings },
            fixes,
            violations: proofread.findings.violations.clone(),
            diagnostics,
        }
    }

    pub fn has_findings(&self) -> bool {
        self.status == Status::Findings
    }

    fn counts(&self) -> String {
        format!(
            "{}, {}",
            counted(self.fixes.len(), "fix"),
            counted(self.violations.len(), "violation")
        )
    }

    pub fn describe(&self, console: &mut Console) {
        console::tell_all(&self.diagnostics);
        for fix in &self.fixes {
            describe(fix, console);
        }
        for Violation { line, kind, message, .. } in &self.violations {
            console.colored_line(
                &format!("  line {line}, {}: {message}", <&str>::from(*kind)),
                Color::DarkYellow,
            );
        }
        console.line(&format!("{}: {}.", self.path, self.counts()));
    }
}

pub fn check(sets: &[PathBuf], flags: &Settings) -> Outcome<Vec<Checked>> {
    sets.iter().map(|set| Ok(Checked::of(&opened(set, flags.clone())?.0))).collect()
}

/// Writes a corrected copy of each set. With `--in-place` it only returns the new contents of each set that has a fix.
pub fn fix(
    sets: &[PathBuf],
    args: &args::Fix,
    flags: &Settings,
    console: &mut Console,
) -> Outcome<(Ending, Vec<Rewrite>)> {
    let mut has_findings = false;
    let mut rewrites = Vec::new();
    for set in sets {
        let (proofread, catalog, workspace) = opened(set, flags.clone())?;
        let out = if args.in_place {
            set.clone()
        } else {
            workspace.deck_output().join(crate::workspace::files::name_of_copy(set))
        };
        if !args.in_place && files::same_file(&out, set) {
            return Err(Diagnostic::error("the copy would replace the set")
                .with_hint("name another folder with --out, or use --in-place")
                .in_file(set));
        }
        let (made, left) = proofread.fixed(args.accept.least(), &catalog, &workspace);
        let checked = Checked::of(&left);
        console::tell_all(&checked.diagnostics);
        let rewrite = left.file.rewrite(&left.file.text)?;
        if !args.in_place {
            let ledger = Ledger::open(&workspace.deck_output())?;
            ledger.write(&rewrite.relative, &rewrite.bytes, Origin::new(set, MadeBy::Fix))?;
            console::tell_all(&ledger.take_notes());
        } else if !made.is_empty() {
            rewrites.push(rewrite);
        }
        for fix in &made {
            describe(fix, console);
        }
        console.line(&format!(
            "{} {} with {}. Left: {}.",
            if args.in_place { "Replacing" } else { "Wrote" },
            out.display(),
            counted(made.len(), "fix"),
            checked.counts()
        ));
        if checked.has_findings() {
            let more = if checked.fixes.is_empty() {
                ""
            } else {
                ", and --accept likely or all takes more fixes"
            };
            console.line(&format!("`cardwright check` on it lists them{more}."));
            has_findings = true;
        }
    }
    Ok((Ending::with_findings(has_findings), rewrites))
}
