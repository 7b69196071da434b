//! These commands name the user's collection, and copy or print the cards of a deck that it lacks.

use super::{DeckCommand, DeckTab, exporting, needs};
use crate::analysis::figures::Shortage;
use crate::jobs::decks::Decided;
use crate::jobs::joined::{is_the_collection, joined};
use crate::jobs::printable::PrintOptions;
use crate::review::deck::contents;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::worker::scan::Reviewed;
use crate::workspace::{Settings, files};

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "collection",
        "",
        &[Context::Decks],
        "Name the file of the cards that you own",
        ask,
    )
    .needs(&[needs::a_catalog])
    .aliases("own owned binder"),
    DeckCommand::new(
        "shopping list",
        "",
        &[Context::Decks],
        "Copy the cards that your collection lacks",
        |tab| for_one_or_all(tab, copy_shopping_list),
    )
    .needs(&[needs::a_readable_deck])
    .aliases("buy need price"),
    DeckCommand::new(
        "proxies",
        "",
        &[Context::Decks],
        "Print the cards that your collection lacks",
        |tab| for_one_or_all(tab, print_lacking),
    )
    .needs(&[needs::a_readable_deck]),
];

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let choice = |deck: &Reviewed| {
        Choice::new(
            deck.label(),
            counted(deck.review.size, "card"),
            deck.file.path.to_string_lossy().into_owned(),
        )
    };
    let mut largest: Vec<_> = tab.open.decks.iter().collect();
    largest.sort_by_cached_key(|deck| std::cmp::Reverse(deck.review.size));
    let picker = Picker::of_text(
        "Your collection",
        "Choose the list or table of the cards that you own, or type its path.",
    );
    tab.ask(picker.among(largest.into_iter().map(choice)), use_file)
}

fn use_file(tab: &mut DeckTab<'_>, typed: String) -> Outcome<()> {
    let path = tab.ui.workspace.folder.join(files::typed_path(&typed));
    let path = files::resolved(&path).map_err(|error| Diagnostic::io("open", &path, &error))?;
    tab.ui.say(format!(
        "{} is your collection. i shows what a deck lacks, and is:owned finds its cards.",
        files::name_of(&path)
    ));
    tab.ui
        .want(Effect::Change(Box::new(Settings { collection: Some(path), ..Settings::default() })))
}

/// Goes on with the selected deck, or with one list of the cards of all listed decks if the user prefers that.
fn for_one_or_all(
    tab: &mut DeckTab<'_>,
    next: fn(&mut DeckTab<'_>, Decided) -> Outcome<()>,
) -> Outcome<()> {
    let decks = &tab.open.decks;
    decks.rules.catalog.vocabulary().collection()?;
    let is_a_deck = |deck: &&Reviewed| {
        deck.file.deck.is_ok() && !is_the_collection(&deck.file, &tab.ui.workspace.settings)
    };
    let listed = tab.pane.list.shown.iter().map(|&at| &decks[at]).filter(is_a_deck);
    let all: Vec<Decided> = listed.map(|deck| decks.decided(deck)).collect();
    if all.len() < 2 {
        return next(tab, tab.decided()?);
    }
    let choices = [
        Choice::new(decks[tab.selected()?].label(), "", false),
        Choice::new(format!("All {} listed decks", all.len()), "a copy serves one deck", true),
    ];
    tab.ask(Picker::new("For which decks?", "").among(choices), move |tab, is_for_all| {
        let list = if is_for_all {
            joined(&all, &tab.open.decks.rules, tab.ui.workspace)
        } else {
            tab.decided()
        };
        next(tab, list?)
    })
}

fn shopping_list(tab: &DeckTab<'_>, deck: &Decided) -> Outcome<String> {
    let rules = &tab.open.decks.rules;
    let list =
        Shortage::of(&contents::of(&deck.as_it_plays(rules)?, &rules.catalog)).shopping_list();
    Some(list)
        .filter(|list| !list.is_empty())
        .ok_or_else(|| Diagnostic::note("You own every card that is needed."))
}

fn copy_shopping_list(tab: &mut DeckTab<'_>, deck: Decided) -> Outcome<()> {
    let list = shopping_list(tab, &deck)?;
    tab.ui.say(format!(
        "Copied {}, if the terminal allows it.",
        counted(list.lines().count(), "line")
    ));
    tab.ui.want(Effect::Errand(Errand::Copy(list)))
}

fn print_lacking(tab: &mut DeckTab<'_>, deck: Decided) -> Outcome<()> {
    shopping_list(tab, &deck)?;
    let options = PrintOptions { lacking: true, sideboard: true, ..PrintOptions::default() };
    exporting::ask_to_print_list(tab, "Print the cards that you lack", deck, options)
}
