//! The `tune` command proposes cards to add to decks, and cards to cut.

use crossterm::style::Color;
use serde::Serialize;
use serde_json::json;

use super::console::{self, Console};
use super::decks::{self, is_single_file, shown_path};
use super::{Ending, args};
use crate::jobs::decks::{Sources, StoredDecisions, each_deck};
use crate::jobs::tune::{self, Tuned};
use crate::review::deck::tuning::Wishes;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::ledger::{Ledger, Records};
use crate::workspace::{Home, Settings, Workspace};

#[derive(Serialize)]
struct TunedDeck {
    path: String,
    #[serde(flatten)]
    tuned: Tuned,
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
}

pub fn run(args: &args::Tune, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings { format: args.format.clone(), ..args.catalog.settings() };
    let workspace = Workspace::open(&args.paths, flags, Home::find())?;
    let (rules, _) = super::rules_with_catalog(&workspace)?;
    let wishes = Wishes { swaps: args.swaps, max_price: args.max_price, only_owned: args.owned };
    let (mut found, problems) = decks::find(&workspace);
    let mut records = Records::default();
    found.retain(|found| workspace.paths.contains(&found.path) || !records.is_derived(&found.path));
    let ledger = args.out.as_deref().map(Ledger::open).transpose()?;
    let sources = Sources::of(found.iter().map(|found| &found.path));
    let stored = StoredDecisions::new(&workspace.home);
    let results = each_deck(&found, &workspace, &rules, &console::progress(), |file| {
        let deck = stored.decide(file);
        let tuned = tune::tune(&deck, &rules, wishes, args.top)
            .map_err(|error| error.in_file(&deck.file.path))?;
        let written = ledger
            .as_ref()
            .map(|ledger| tune::write(deck.clone(), &tuned.proposals, &rules, ledger, &sources))
            .transpose()?;
        Outcome::Ok(TunedDeck {
            path: shown_path(&deck.file),
            tuned,
            written: written.map(|path| path.display().to_string()),
        })
    })?;
    let failures: Vec<Diagnostic> =
        results.iter().filter_map(|result| result.as_ref().err()).cloned().collect();
    let tuned: Vec<&TunedDeck> = results.iter().flatten().collect();
    if tuned.is_empty() || (is_single_file(&workspace) && !failures.is_empty()) {
        return Err(failures[0].clone());
    }
    console::tell_all(
        &[
            stored.notes(),
            ledger.map(|ledger| ledger.take_notes()).unwrap_or_default(),
            failures.clone(),
        ]
        .concat(),
    );
    if args.json {
        console.json(&json!({ "decks": tuned, "diagnostics": failures }));
    } else {
        tuned.iter().for_each(|deck| describe(deck, console));
    }
    Ok(Ending::with_findings(!failures.is_empty() || problems.iter().any(Diagnostic::is_problem)))
}

fn describe(TunedDeck { path, tuned, written }: &TunedDeck, console: &mut Console) {
    console.colored_line(path, Color::DarkCyan);
    tuned.notes.iter().for_each(|note| console.line(&format!("  {note}")));
    for offer in &tuned.proposals {
        for (lines, (sign, color)) in
            offer.lines().iter().zip([('-', Color::DarkRed), ('+', Color::DarkGreen)])
        {
            lines.lines().for_each(|line| console.colored_line(&format!("  {sign} {line}"), color));
        }
        console.line(&format!("    {}", offer.reason));
    }
    for (title, advice) in [("The best to add", &tuned.add), ("The first to cut", &tuned.cut)]
        .into_iter()
        .filter(|(_, advice)| !advice.is_empty())
    {
        console.line(&format!(
            "  {title}: {}",
            Vec::from_iter(advice.iter().map(|card| card.name.as_str())).join("; ")
        ));
    }
    console.line(&written.as_ref().map_or(
        "  Nothing was written. --out DIR writes the deck with these changes.".to_owned(),
        |path| format!("  Wrote {path}."),
    ));
}
