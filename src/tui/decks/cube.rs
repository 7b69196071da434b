//! These commands show the balance of a cube, and deal its packs.

use std::sync::Arc;

use super::{DeckCommand, DeckTab, figures, needs};
use crate::analysis::balance::Balance;
use crate::analysis::contents::names;
use crate::analysis::report::CardGroup;
use crate::card::query::Unlisted;
use crate::jobs::Job;
use crate::jobs::boosters::{Boosters, Wanted};
use crate::jobs::printable::PrintSource;
use crate::text::Outcome;
use crate::tui::dialog::balance::{BalanceGrid, Chosen};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "balance",
        "",
        &[Context::Decks],
        "Count a cube's cards by colour, rarity, cost and type",
        show_balance,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .aliases("cube"),
    DeckCommand::new(
        "boosters",
        "",
        &[Context::Decks],
        "Deal packs or sealed pools from a cube",
        ask_what_to_deal,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .aliases("packs draft sealed cube"),
];

fn show_balance(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let balance = Balance::of_a_list(&tab.open.decks.contents(tab.selected()?)?);
    tab.ask(BalanceGrid::new(balance), |tab, chosen| {
        let Chosen::Search(label) = chosen else { return Ok(()) };
        let query = tab.open.decks.rules.catalog.query(&label, &[])?;
        let cube = tab.open.decks.contents(tab.selected()?)?;
        let names = names(cube.played().filter(|line| query.matches(&line.card, &Unlisted)));
        figures::list(tab, CardGroup { label, names })
    })
}

fn ask_what_to_deal(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let choices = [
        ("24 packs, for a draft of eight", Wanted::Packs(24)),
        ("12 packs, for a draft of four", Wanted::Packs(12)),
        ("two sealed pools", Wanted::Pools(2)),
    ];
    let picker = Picker::new("Deal", "")
        .among(choices.map(|(label, wanted)| Choice::new(label, "", wanted)));
    tab.ask(picker, |tab, wanted| {
        let cube = tab.decided()?;
        let title = format!("Packs of {}", cube.file.stem());
        let source = PrintSource::Deck(cube, Arc::clone(&tab.open.decks.rules));
        tab.ui.start(title, Job::Boosters(Boosters { source, wanted, seed: None, out: None }))
    })
}
