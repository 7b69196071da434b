//! The `check` command lists fixes and violations.

use crossterm::style::Color;
use serde::Serialize;

use super::args::Check;
use super::console::Console;
use super::decks::{each_deck, is_single_file, shown_path};
use super::proposals::describe_lines;
use super::{Ending, proofread};
use crate::jobs::decks::StoredDecisions;
use crate::review::deck::Assumed;
use crate::review::deck::{Fix, Violation};
use crate::review::proposals::Confidence;
use crate::text::wording::{counted, grouped};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, Workspace};

#[derive(Serialize)]
struct Checked {
    path: String,
    /// This is None for a file that is not a deck.
    format: Option<&'static str>,
    status: &'static str,
    /// This names the format of play that the deck was judged by.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static str>,
    fixes: Vec<Fix>,
    violations: Vec<Violation>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Results<'a> {
    decks: &'a [Checked],
    sets: &'a [proofread::Checked],
    diagnostics: &'a [Diagnostic],
}

pub fn run(args: &Check, console: &mut Console) -> Outcome<Ending> {
    let (sets, others) = proofread::sets_and_others(&args.paths)?;
    let sets = proofread::check(&sets, &args.review.settings()?)?;
    for set in sets.iter().filter(|_| !args.json) {
        set.describe(console);
    }
    let has_findings = sets.iter().any(proofread::Checked::has_findings);
    if others.is_empty() {
        if args.json {
            console.json(&Results { decks: &[], sets: &sets, diagnostics: &[] });
        }
        return Ok(Ending::with_findings(has_findings));
    }
    let workspace = Workspace::open(&others, args.review.settings()?, Home::find())?;
    let (mut rules, mut notes) = super::rules_with_catalog(&workspace)?;
    if args.stand_ins {
        rules.options.stand_ins = crate::review::deck::stand_in::StandIns::Offered;
    }
    let stored = StoredDecisions::new(&workspace.home);
    let (decks, problems) = each_deck(&workspace, &rules, |file| {
        let review = file
            .review(&rules, &stored.format_of(file), Assumed::AS_SHOWN)
            .map(|revised| revised.review)
            .unwrap_or_default();
        let diagnostics = file.diagnostics_with(Some(&review));
        let has_findings = !review.fixes.is_empty()
            || !review.violations.is_empty()
            || diagnostics.iter().any(Diagnostic::is_problem);
        let status = if file.deck.is_err() {
            "invalid"
        } else if has_findings {
            "findings"
        } else {
            "ok"
        };
        Checked {
            path: shown_path(file),
            format: file.deck.as_ref().ok().map(|deck| deck.format.name()),
            status,
            rules: review.format.map(|format| format.name),
            fixes: review.fixes,
            violations: review.violations,
            diagnostics,
        }
    })?;
    notes.extend(problems);
    if args.json {
        console.json(&Results { decks: &decks, sets: &sets, diagnostics: &notes });
    }
    if is_single_file(&workspace) && decks[0].format.is_none() {
        return Err(decks[0].diagnostics[0].clone());
    }
    if !args.json {
        for deck in decks.iter().filter(|deck| deck.status != "ok" || !deck.diagnostics.is_empty())
        {
            describe(deck, console);
        }
        console.line(&summary(&decks));
    }
    Ok(Ending::with_findings(
        has_findings
            || decks.iter().any(|deck| deck.status != "ok")
            || notes.iter().any(|note| note.severity == crate::text::Severity::Error),
    ))
}

fn describe(deck: &Checked, console: &mut Console) {
    console.colored_line(&deck.path, Color::DarkCyan);
    for fix in &deck.fixes {
        console.line(&format!("  line {}, {}: {}", fix.line, fix.confidence.word(), fix.reason));
        describe_lines(fix, console);
    }
    for violation in deck.violations.iter() {
        console.colored_line(
            &format!("  {}: {}", violation.kind.word(), violation.message),
            Color::DarkYellow,
        )
    }
    for diagnostic in &deck.diagnostics {
        let line = diagnostic.line.map(|line| format!("line {line}, ")).unwrap_or_default();
        console.colored_line(
            &format!(
                "  {line}{}: {}",
                if deck.format.is_none() { "invalid" } else { diagnostic.severity.word() },
                diagnostic.explanation()
            ),
            Color::DarkYellow,
        );
    }
}

fn summary(decks: &[Checked]) -> String {
    let fixes = || decks.iter().flat_map(|deck| &deck.fixes);
    let levels = [Confidence::Sure, Confidence::Likely, Confidence::Guess].map(|level| {
        format!(
            "{} {}",
            grouped(fixes().filter(|fix| fix.confidence == level).count()),
            level.word()
        )
    });
    let levels =
        if fixes().next().is_some() { format!(" ({})", levels.join(", ")) } else { String::new() };
    let violations = counted(decks.iter().map(|deck| deck.violations.len()).sum(), "violation");
    format!(
        "{}: {}{levels}, {violations}, {} invalid.",
        counted(decks.len(), "deck"),
        counted(fixes().count(), "fix"),
        grouped(decks.iter().filter(|deck| deck.format.is_none()).count())
    )
}
