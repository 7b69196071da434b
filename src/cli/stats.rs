//! The `stats` command prints a deck's figures, odds and sample hands.

use serde_json::{Value, json};

use super::console::{self, Console};
use super::decks::read_deck;
use super::{Ending, args};
use crate::analysis::contents::{Contents, copies};
use crate::analysis::figures::Figures;
use crate::analysis::hand::Game;
use crate::analysis::{odds, report, table};
use crate::card::boosters::fresh_seed;
use crate::jobs::decks::StoredDecisions;
use crate::review::deck::contents;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::workspace::{Home, Settings, Workspace, catalogs};

pub fn run(args: &args::Stats, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings { format: args.format.clone(), ..args.catalog.settings() };
    let workspace = Workspace::open(std::slice::from_ref(&args.deck), flags, Home::find())?;
    let (rules, _) = super::rules(&workspace)?;
    if rules.catalog.is_empty() {
        return Err(catalogs::none_found());
    }
    if workspace.settings.collection.is_some() || args.shopping_list {
        rules.catalog.vocabulary().collection()?;
    }
    if args.deck.is_dir() {
        return super::stats_of_a_folder::run(args, &workspace, &rules, console);
    }
    let stored = StoredDecisions::new(&workspace.home);
    let decided = stored.decide(read_deck(&args.deck, &rules, &workspace));
    let revised = decided.as_it_plays(&rules)?;
    let source = decided.file.deck.as_ref().map_err(Clone::clone)?;
    console::tell_all(&[stored.notes(), source.diagnostics.clone()].concat());
    let deck = contents::of(&revised, &rules.catalog);
    let figures = Figures::of(&deck);
    let hands = args.hands.map(|count| hands(&deck, count, args.seed.unwrap_or_else(fresh_seed)));
    let found = args
        .odds
        .as_ref()
        .map(|query| contents::found(&deck, query, &rules.catalog))
        .transpose()?;
    let wanted = found.map(|found| copies(found.into_iter()));
    let odds = wanted
        .into_iter()
        .flat_map(|wanted| odds::by_turn(wanted, figures.cards, deck.has_leaders()));
    if args.json {
        let mut all = json!(figures);
        if let Some(hands) = hands {
            all["hands"] = json!(hands);
        }
        if wanted.is_some() {
            all["odds"] = odds
                .map(|(turn, chances)| json!({ "turn": turn, "at_least": chances }))
                .collect::<Value>();
        }
        console.json(&all);
    } else if args.shopping_list {
        figures.shortage.shopping_list().lines().for_each(|line| console.line(line));
        console::tell_all(
            &figures
                .unknown
                .iter()
                .map(|name| {
                    crate::text::Diagnostic::warning(format!("{name} is unknown, and left out"))
                })
                .collect::<Vec<_>>(),
        );
    } else {
        console.line(&format!(
            "{}: {} in the main deck",
            decided.file.stem(),
            counted(figures.cards, "card")
        ));
        table::lines(&report::table(&deck, &figures)).for_each(|line| console.line(&line));
        if let Some(wanted) = wanted {
            console.line(&format!("Odds for {}", counted(wanted, "card")));
        }
        odds.for_each(|(turn, chances)| {
            console.line(&format!(" by turn {turn:>2}   {}", odds::in_words(chances)))
        });
        hands.iter().flatten().for_each(|hand| console.line(&format!("Hand: {}", hand.join("; "))));
    }
    Ok(Ending::with_findings(!figures.unknown.is_empty()))
}

fn hands<'a>(deck: &'a Contents<'_>, count: u32, seed: u64) -> Vec<Vec<&'a str>> {
    let mut game = Game::new(deck, seed);
    let hand = |_| {
        game.deal(0);
        game.hand.iter().map(|&at| deck.lines[at].card.name.as_str()).collect()
    };
    (0..count).map(hand).collect()
}
