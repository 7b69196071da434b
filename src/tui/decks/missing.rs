//! These commands settle each card that the game lacks, for all decks at once.

use super::missing_table::MissingTable;
use super::{Beside, DeckCommand, DeckTab, Decks, card_picker};
use crate::card::Numbering;
use crate::documents::Documents;
use crate::documents::decks::missing::Settlement;
use crate::text::wording::grouped;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::effect::Effect;
use crate::tui::keys::{Context, Input, Motion};

const HERE: &[Context] = &[Context::Missing];

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "missing",
        "M",
        &[Context::Decks],
        "List the cards that the game lacks, and settle each for all decks",
        show,
    )
    .needs(&[|_, open| {
        require(open.decks.tally().lacking > 0, "No deck has a card that the game lacks.")
    }])
    .suits(super::needs::has_a_game)
    .footer(10, "missing cards")
    .step(showing_as_a_step)
    .aliases("stand-ins substitute"),
    DeckCommand::new(
        "accept",
        "y Enter",
        HERE,
        "Put the stand-in shown into every deck that it fits",
        accept,
    )
    .needs(&[an_offer])
    .footer(1, "accept"),
    DeckCommand::new(
        "accept rest",
        "A",
        HERE,
        "Accept the best stand-in for every missing card, unless it is poor",
        |tab| settle(tab, None, &Settlement::Good),
    )
    .step(good_ones_as_a_step),
    DeckCommand::new("", "Right l", HERE, "Show the next stand-in", |tab| step(tab, Motion::Down))
        .needs(&[an_offer])
        .footer(3, "next stand-in"),
    DeckCommand::new("", "Left h", HERE, "Show the previous stand-in", |tab| step(tab, Motion::Up)),
    DeckCommand::new("choose", "e", HERE, "Choose any card, for every deck", ask_for_stand_in)
        .footer(2, "choose another"),
    DeckCommand::new(
        "basic land",
        "b",
        HERE,
        "Put in a basic land of each deck's colours",
        |tab| settle_marked(tab, &Settlement::BasicLand),
    )
    .footer(4, "basic land")
    .step(|pane, open| {
        an_offer(pane, open)
            .is_err()
            .then(|| (Stage::MissingCards, "put in a basic land".to_owned()))
    }),
    DeckCommand::new(
        "remove",
        "d Delete",
        HERE,
        "Remove the card's lines from every deck",
        |tab| settle_marked(tab, &Settlement::Drop),
    )
    .footer(5, "remove"),
    DeckCommand::new(
        "remember",
        "m",
        HERE,
        "Accept the stand-in shown, and offer it first from now on",
        remember,
    )
    .needs(&[an_offer]),
];

fn table(pane: &Decks) -> Option<&MissingTable> {
    if let Beside::Missing(table) = &pane.beside { Some(table) } else { None }
}

fn an_offer(pane: &Decks, _: &Documents) -> Readiness {
    require(
        table(pane).and_then(MissingTable::offered).is_some(),
        "This card has no stand-in. Choose a card, or remove it.",
    )
}

fn showing_as_a_step(pane: &Decks, open: &Documents) -> Option<NextStep> {
    let tally = open.decks.tally();
    let is_open = tally.stand_ins + tally.open_gaps > 0 && super::needs::has_a_game(pane, open);
    is_open.then(|| (Stage::MissingCards, "replace the missing cards".to_owned()))
}

fn good_ones_as_a_step(pane: &Decks, _: &Documents) -> Option<NextStep> {
    let good = table(pane)?.rows.iter().filter(|row| row.has_a_good_offer).count();
    (good > 0).then(|| (Stage::OtherFixes, format!("accept {} close or fair", grouped(good))))
}

pub fn show(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let table = MissingTable {
        rows: tab.open.decks.missing(tab.being_converted()),
        made_from: Some(tab.open.decks.version()),
        ..MissingTable::default()
    };
    if table.rows.is_empty() {
        return Err(Diagnostic::note(
            "The cards that are missing are not the game's. Tab goes to each.",
        ));
    }
    let is_blind = table.rows.iter().all(|row| tab.open.decks.rules.fullest(&row.name).is_none());
    tab.pane.beside = Beside::Missing(table);
    if is_blind && tab.ui.workspace.home.fetched().is_none() {
        tab.ui.want(Effect::NeedCards)?;
    }
    Ok(())
}

/// Makes the open table again if the decks have changed, and closes it once no card is missing.
pub fn keep_current(tab: &mut DeckTab<'_>) {
    let only = tab.being_converted();
    let decks = &tab.open.decks;
    let Beside::Missing(table) = &mut tab.pane.beside else { return };
    if decks.scan.is_running || table.made_from.replace(decks.version()) == Some(decks.version()) {
        return;
    }
    let marked = table.marked().map(|marked| marked.name.clone());
    let offered = table.offered().cloned();
    table.rows = decks.missing(only);
    let same = table.rows.iter().position(|row| Some(&row.name) == marked.as_ref());
    table.cursor.at = same.unwrap_or(table.cursor.at).min(table.rows.len().saturating_sub(1));
    let offers = same.map_or(&[][..], |at| &table.rows[at].offers);
    table.offer = offers.iter().position(|name| Some(name) == offered.as_ref()).unwrap_or(0);
    if table.rows.is_empty() {
        tab.pane.beside = Beside::Nothing;
    }
}

pub fn handle(tab: &mut DeckTab<'_>, input: Input<'_>) -> Outcome<()> {
    match (&mut tab.pane.beside, input) {
        (_, Input::Back) => tab.pane.beside = Beside::Nothing,
        (Beside::Missing(table), Input::Move(motion)) => {
            table.cursor.go(motion, table.rows.len());
            table.offer = 0;
        }
        _ => {}
    }
    Ok(())
}

fn step(tab: &mut DeckTab<'_>, motion: Motion) -> Outcome<()> {
    if let Beside::Missing(table) = &mut tab.pane.beside {
        table.offer =
            motion.from(table.offer, table.marked().map_or(0, |marked| marked.offers.len()));
    }
    Ok(())
}

/// Accepts the stand-in that is shown. If it does not fit some deck, the row stays and shows that deck's own stand-in.
fn accept(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let offered = table(tab.pane).and_then(MissingTable::offered).cloned();
    offered.map_or(Ok(()), |name| settle_marked(tab, &Settlement::Offered(name)))
}

fn remember(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let offered = table(tab.pane).and_then(MissingTable::offered).cloned();
    offered.map_or(Ok(()), |name| settle_marked(tab, &Settlement::Kept(name)))
}

fn marked_name(tab: &DeckTab<'_>) -> Outcome<String> {
    let marked = table(tab.pane).and_then(MissingTable::marked);
    marked.map(|marked| marked.name.clone()).ok_or_else(|| Diagnostic::note("No card is marked."))
}

fn ask_for_stand_in(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let card = marked_name(tab)?;
    let title = format!("Stand-in for {card} in every deck");
    let picker =
        card_picker::among(title, &tab.open.decks, Some(Numbering::Manalink), Vec::new(), |_| true);
    tab.ask(picker, move |tab, name| settle(tab, Some(&card), &Settlement::Chosen(name)))
}

fn settle_marked(tab: &mut DeckTab<'_>, how: &Settlement) -> Outcome<()> {
    settle(tab, Some(&marked_name(tab)?), how)
}

fn settle(tab: &mut DeckTab<'_>, card: Option<&str>, how: &Settlement) -> Outcome<()> {
    tab.ui.say(tab.open.decks.settle(tab.being_converted(), card, how, &tab.ui.workspace.home)?);
    Ok(())
}
