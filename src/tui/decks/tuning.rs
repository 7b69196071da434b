//! These commands ask for offers of cards to add to the selected deck, and to cut from it.

use super::{Beside, DeckCommand, DeckTab, Decks, needs};
use crate::documents::decks::OpenDecks;
use crate::review::deck::key::FixKey;
use crate::review::deck::tuning::{Wishes, offer};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::form::{Form, FormRow};
use crate::tui::dialog::picker::Picker;
use crate::tui::keys::Context;
use crate::tui::pane::Part;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "propose",
    "P",
    &[Context::Decks],
    "Tune the deck: propose cards to add, cards to cut, and its lands",
    ask,
)
.needs(&[needs::a_readable_deck, needs::a_catalog])
.with_real_cards()
.suits(|_, open| open.decks.rules.catalog.vocabulary().has_ranks)
.footer(19, "tune")
.aliases("tune improve upgrade suggest recommend edhrec fill budget")];

const PRICES: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 25.0];

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let decks = &tab.open.decks;
    let deck = &decks[tab.selected()?];
    let vocabulary = decks.rules.catalog.vocabulary();
    vocabulary.ranks()?;
    let mut wishes = offer::wishes(decks.decisions_on(deck));
    wishes.only_owned &= vocabulary.owned.is_some();
    let mut rows: Vec<FormRow<Wishes>> = vec![
        FormRow::scale("Spells to swap", [0, 3, 5, 10, 15, 20, 30], wishes.swaps, |form, swaps| {
            form.own.swaps = swaps
        }),
        FormRow::choice(
            "Highest price of a card",
            [None].into_iter().chain(PRICES.map(Some)).collect(),
            wishes.max_price,
            |price| price.map_or("any".to_owned(), |usd| format!("${usd:.2}")),
            |form, price| form.own.max_price = price,
        ),
    ];
    if vocabulary.owned.is_some() {
        rows.push(FormRow::<Wishes>::switch(
            "Only cards that I own",
            wishes.only_owned,
            |form, on| form.own.only_owned = on,
        ));
    }
    let title = format!("Tune {}", deck.label());
    tab.fill_in(Form::of_a_job(&title, &tab.ui.workspace.settings, wishes, rows), tune)
}

fn tune(tab: &mut DeckTab<'_>, wishes: Wishes) -> Outcome<()> {
    let (offers, notes) = tab.open.decks.tune(tab.selected()?, wishes)?;
    tab.pane.part = Part::Main;
    tab.pane.beside = Beside::Nothing;
    tab.pane.is_unfolded = false;
    tab.pane.cards.filter.clear();
    tab.show_first_fix();
    let summary = match offers {
        0 => "No card within those limits would suit the deck better.".to_owned(),
        _ => format!("{}.", counted(offers, "offer")),
    };
    tab.ui.say([vec![summary], notes].concat().join(" "));
    Ok(())
}

/// Returns the key of the offer under the cursor, if that swaps one spell for another.
pub fn marked_swap(pane: &Decks, decks: &OpenDecks) -> Option<FixKey> {
    let key = &pane.fix(decks)?.key;
    let (_, offer) = decks.offer(pane.list.selected()?, key)?;
    (!offer.is_of_lands && !offer.cut.is_empty()).then(|| key.clone())
}

pub fn ask_for_another_cut(tab: &mut DeckTab<'_>, key: FixKey) -> Outcome<()> {
    let at = tab.selected()?;
    let cuts = tab.open.decks.other_cuts(at)?;
    if cuts.is_empty() {
        return Err(Diagnostic::note("The deck has no other spell to cut."));
    }
    let catalog = &tab.open.decks.rules.catalog;
    let choices = cuts.iter().filter_map(|cut| {
        Some(super::card_picker::choice(catalog.find(&cut.name)?, catalog, None))
    });
    let seen = tab.open.decks.seen(at);
    let picker = Picker::new("Cut another card", "The least played cards come first.");
    tab.ask(picker.among(choices), move |tab, name| {
        tab.open.decks.change_cut(tab.open.decks.place_of(&seen)?, &key, &name)
    })
}
