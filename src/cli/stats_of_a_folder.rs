//! Given a folder, `stats` sums up each deck and says what the collection lacks for all of them together.

use serde::Serialize;
use serde_json::json;

use super::console::{self, Console};
use super::decks::{self, shown_path};
use super::{Ending, args};
use crate::analysis::contents::names;
use crate::analysis::figures::{Figures, Lacking, Shortage};
use crate::jobs::decks::{Decided, StoredDecisions, each_deck};
use crate::jobs::joined::{is_the_collection, joined};
use crate::parallel;
use crate::review::deck::{Rules, contents};
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Workspace;

#[derive(Serialize)]
struct DeckFigures {
    path: String,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip)]
    names: Vec<String>,
}

fn figures_of(deck: &Decided, rules: &Rules) -> Outcome<DeckFigures> {
    let contents = contents::of(&deck.as_it_plays(rules)?, &rules.catalog);
    let names = contents.lines.iter().map(|line| line.card.name.clone()).collect();
    Ok(DeckFigures { path: shown_path(&deck.file), figures: Figures::of(&contents), names })
}

/// Returns the readable decks of the opened folder. It reports the others, and says whether there were any.
pub fn read_all(workspace: &Workspace, rules: &Rules) -> Outcome<(Vec<Decided>, bool)> {
    let (found, problems) = decks::find(workspace);
    let stored = StoredDecisions::new(&workspace.home);
    let mut all =
        each_deck(&found, workspace, rules, &console::progress(), |file| stored.decide(file))?;
    all.retain(|deck| !is_the_collection(&deck.file, &workspace.settings));
    let failures =
        Vec::from_iter(all.iter().filter_map(|deck| deck.file.deck.as_ref().err().cloned()));
    all.retain(|deck| deck.file.deck.is_ok());
    console::tell_all(&[stored.notes(), failures.clone()].concat());
    Ok((all, failures.iter().chain(&problems).any(Diagnostic::is_problem)))
}

pub fn run(
    args: &args::Stats,
    workspace: &Workspace,
    rules: &Rules,
    console: &mut Console,
) -> Outcome<Ending> {
    if args.hands.is_some() || args.odds.is_some() {
        return Err(Diagnostic::error("--hands and --odds are for one deck, and this is a folder")
            .in_file(&args.deck));
    }
    let (all, has_problems) = read_all(workspace, rules)?;
    let decks = parallel::try_map(&all, |deck| figures_of(deck, rules))?;
    let together =
        contents::of(&joined(&all, rules, workspace)?.as_it_plays(rules)?, &rules.catalog);
    let shortage = Shortage::of(&together);
    let unknown = names(together.lines.iter().filter(|line| !line.is_known));
    console::tell_all(&Vec::from_iter(
        unknown.iter().map(|name| Diagnostic::warning(format!("{name} is unknown, and left out"))),
    ));
    if args.json {
        let mut output = json!(shortage);
        output["decks"] = json!(decks);
        console.json(&output);
    } else if args.shopping_list {
        shortage.shopping_list().lines().for_each(|line| console.line(line));
    } else {
        describe(&decks, &shortage, console);
    }
    Ok(Ending::with_findings(has_problems || !unknown.is_empty()))
}

fn describe(decks: &[DeckFigures], shortage: &Shortage, console: &mut Console) {
    for DeckFigures { path, figures, .. } in decks {
        let price = figures.usd.map(|price| format!(", ${:.2}", price.sum)).unwrap_or_default();
        console.line(&format!(
            "{path}: {}, {}{price}",
            counted(figures.cards, "card"),
            counted(figures.lands, "land")
        ));
    }
    let Some(lacking) = &shortage.lacking else { return };
    let price =
        shortage.lacking_usd.map(|price| format!(", for ${:.2}", price.sum)).unwrap_or_default();
    let count = counted(lacking.iter().map(|card| card.count).sum(), "card");
    console.line(&format!("To play all of them at once, you lack {count}{price}."));
    for Lacking { name, count } in lacking {
        let holders = Vec::from_iter(
            decks.iter().filter(|deck| deck.names.contains(name)).map(|deck| &deck.path),
        );
        console.line(&format!("{count:>3} {name}  (in {})", some_of(&holders, 3)));
    }
}
