//! The `search` command finds decks by card, count or header text.

use serde::Serialize;
use serde_json::json;

use super::Ending;
use super::args::Search;
use super::console::{self, Console};
use super::decks::{each_deck, is_single_file, shown_path};
use crate::review::deck::search::Query;
use crate::review::deck::searchable::Searchable;
use crate::review::deck::{Assumed, Decisions};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, Workspace};

#[derive(Serialize)]
struct Hit {
    path: String,
    name: Option<String>,
    /// These cards made the deck match.
    cards: Vec<Copies>,
}

#[derive(Serialize)]
struct Copies {
    name: String,
    count: u32,
}

pub fn run(args: &Search, console: &mut Console) -> Outcome<Ending> {
    let workspace = Workspace::open(&args.paths, args.catalog.settings(), Home::find())?;
    let (mut rules, _) = super::rules(&workspace)?;
    let query = Query::parse(&args.query)?;
    rules.options = Default::default();
    let (results, _) = each_deck(&workspace, &rules, |file| {
        let deck = file.deck.as_ref().map_err(Clone::clone)?;
        let review = file
            .review(&rules, &Decisions::default(), Assumed::AS_SHOWN)
            .map(|revised| revised.review)
            .unwrap_or_default();
        let copies = |(entry, count): (u32, u32)| Copies {
            name: deck.entries[entry as usize].shown_name().into_owned(),
            count,
        };
        let found =
            query.find(&Searchable::new(deck, &file.key(), &file.stem(), &review, &rules.catalog));
        Outcome::Ok(found.map(|cards| Hit {
            path: shown_path(file),
            name: deck.name.clone(),
            cards: cards.into_iter().map(copies).collect(),
        }))
    })?;
    let failures: Vec<&Diagnostic> =
        results.iter().filter_map(|result| result.as_ref().err()).collect();
    let hits: Vec<&Hit> = results.iter().flatten().flatten().collect();
    for failure in failures.iter() {
        console::tell(failure);
    }
    if args.json {
        console.json(&json!({ "decks": hits, "diagnostics": failures }));
    } else {
        for hit in &hits {
            let cards: Vec<String> =
                hit.cards.iter().map(|card| format!("{} {}", card.count, card.name)).collect();
            console.line(format!("{}: {}", hit.path, cards.join("; ")).trim_end_matches(": "));
        }
        console.finish()?;
        console::tell(&Diagnostic::note(format!(
            "found {} of {}",
            hits.len(),
            counted(results.len(), "deck")
        )));
    }
    Ok(if is_single_file(&workspace) && !failures.is_empty() {
        Ending::Failed
    } else {
        Ending::with_findings(!failures.is_empty())
    })
}
