//! The `catalog` command keeps catalogs under names.

use std::path::PathBuf;

use serde_json::json;

use super::Ending;
use super::args::CatalogCommand;
use super::console::{self, Console};
use crate::jobs::progress::Cancel;
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, catalogs, files};

pub fn run(command: &CatalogCommand, console: &mut Console) -> Outcome<Ending> {
    match command {
        CatalogCommand::Add { words, name, force } => add(words, name.as_deref(), *force, console),
        CatalogCommand::Fetch => fetch(console),
        CatalogCommand::List { json } => Ok(list(*json, console)),
    }
}

/// The first Ctrl-C ends the download in good order, and a second ends the program at once.
fn stop_at_interrupt(cancel: &Cancel) {
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        _ = flag::register_conditional_shutdown(SIGINT, 2, cancel.0.clone());
        _ = flag::register(SIGINT, cancel.0.clone());
    }

    #[cfg(windows)]
    {
        let cancel = cancel.clone();
        _ = ctrlc::set_handler(move || cancel.request());
    }
}

fn fetch(console: &mut Console) -> Outcome<Ending> {
    let cancel = Cancel::default();
    stop_at_interrupt(&cancel);
    let report = crate::jobs::fetch::run(&Home::find(), &console::bar(" MB", cancel))?;
    console.report_all(&report);
    Ok(Ending::Clean)
}

fn add(
    words: &[PathBuf],
    name: Option<&str>,
    force: bool,
    console: &mut Console,
) -> Outcome<Ending> {
    let (name, sources) = match (name, words) {
        (Some(name), _) => (name.to_owned(), words),
        (None, [file]) => (file_stem(&files::stem_of(file)), words),
        // The name may also come after the files.
        (None, [sources @ .., name])
            if files::is_input(&sources[0]) && !name.exists() && name.extension().is_none() =>
        {
            (name.to_string_lossy().into_owned(), sources)
        }
        (None, [first, ..]) if files::is_input(first) => {
            return Err(Diagnostic::error("several files need a name to be kept under")
                .with_hint("write the name first"));
        }
        (None, _) => (words[0].to_string_lossy().into_owned(), &words[1..]),
    };
    let opened = Home::find().keep_catalog(&name, sources, force)?;
    for (path, report) in &opened.sources {
        console.line(&format!(
            "{}: {}, {}",
            path.display(),
            report.kind,
            counted(report.cards, "card")
        ));
    }
    let problems: Vec<Diagnostic> = opened.diagnostics().filter(Diagnostic::is_problem).collect();
    problems.iter().for_each(console::tell);
    let ids: String = opened
        .catalog
        .numberings()
        .iter()
        .map(|numbering| format!(", with {} ids", numbering.word()))
        .collect();
    console.line(&format!(
        "Kept {}{ids}. Use it with --cards {name}",
        counted(opened.catalog.len(), "card")
    ));
    Ok(Ending::with_findings(!problems.is_empty()))
}

fn list(as_json: bool, console: &mut Console) -> Ending {
    let kept = Home::find().kept_catalogs();
    let readable: Vec<_> = kept
        .iter()
        .filter_map(|(name, path)| {
            Some((name, catalogs::heading(path).inspect_err(console::tell).ok()?))
        })
        .collect();
    if as_json {
        let mut catalogs = Vec::new();
        for (name, heading) in &readable {
            let cards = heading.cards;
            let sources = &heading.sources;
            catalogs.push(json!({ "name": name, "cards": cards, "sources": sources }));
        }
        console.json(&json!({ "catalogs": catalogs }));
    } else if kept.is_empty() {
        console::tell(
            &Diagnostic::note("no catalog is kept")
                .with_hint("`cardwright catalog fetch` downloads every real card, and `catalog add NAME FILE` keeps a file"),
        );
    } else {
        for (name, heading) in readable.iter() {
            console.line(&format!(
                "{name}: {} from {}",
                counted(heading.cards, "card"),
                heading.sources.join(", ")
            ))
        }
    }
    Ending::with_findings(readable.len() < kept.len())
}
