//! Asks for what the user supplies where no fix will do: another card, a header field, or a format of play.

use super::{DeckTab, Decks, NO_LINE, choices, converting};
use crate::deck::{EntryId, Field};
use crate::documents::decks::{OpenDecks, Seen};
use crate::likeness::Comparison;
use crate::review::play;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::{Choice, Picker};

pub fn ask_for_card(tab: &DeckTab<'_>) -> Outcome<()> {
    let decks = &*tab.decks;
    let at = tab.selected()?;
    let entry = tab.pane.entry(decks).ok_or_else(|| Diagnostic::note(NO_LINE))?;
    let source = decks.source(at)?;
    let seen = decks.seen(at);
    let line = &source.entries[entry];
    let numbering = source.format.dialect().labelled_ids();
    let answer = move |name| DeckAnswer::Card { deck: seen.clone(), entry: EntryId(entry), name };
    let mut first = Vec::new();
    for card in decks.candidates(at, entry, tab.pane.fix(decks))? {
        let choice =
            first.push_mut(choices::card_choice(card, &decks.rules.catalog, numbering, &answer));
        if decks[at].stand_in_at(entry).is_some() {
            let Comparison { grade, reason } = decks.rules.comparison(&line.name, card);
            choice.detail = format!("{}: {reason}", grade.word());
        }
    }
    if decks.lacks_card(at, entry) {
        first.push(Choice::new(
            "Drop the line",
            "",
            DeckAnswer::DropLine(decks.seen(at), tab.line()?),
        ));
    }
    tab.ui.open(choices::card_picker(
        format!("Card for {}", line.shown_name()),
        decks,
        numbering,
        first,
        answer,
    ));
    Ok(())
}

pub fn choose_card(tab: &mut DeckTab<'_>, deck: &Seen, entry: EntryId, name: &str) -> Outcome<()> {
    let at = tab.decks.place_of(deck)?;
    let Some(key) = tab.decks.choose_card(at, entry, name, &tab.ui.workspace.home)? else {
        tab.ui.say(format!("That id is {name} in every binary deck, until e chooses another."));
        return Ok(());
    };
    tab.move_diff(|pane, deck| pane.go_to(&key, deck));
    let can_remember =
        tab.pane.fix(tab.decks).and_then(|fix| tab.decks.names_of(at, fix)).is_some();
    tab.ui.say(format!(
        "Chose {name}.{}",
        if can_remember { " m uses it for this name in every deck." } else { "" }
    ));
    converting::go_on(tab)
}

pub fn remember(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if let Some(fix) = tab.pane.fix(tab.decks).cloned()
        && let Some(names) = tab.decks.names_of(tab.selected()?, &fix)
    {
        tab.ui.say(tab.decks.remember(&fix, names, &tab.ui.workspace.home)?);
    }
    Ok(())
}

/// The places of the listed decks that have a header.
pub fn playdecks(pane: &Decks, decks: &OpenDecks) -> impl Iterator<Item = usize> {
    pane.list
        .shown
        .iter()
        .copied()
        .filter(|&at| decks[at].file.deck.as_ref().is_ok_and(|deck| deck.header.is_some()))
}

pub fn ask_for_field(tab: &DeckTab<'_>) {
    let open =
        Field::ALL.into_iter().filter(|field| !matches!(field, Field::Name | Field::Edition));
    let choices = open.map(|field| Choice::new(field.key(), "", DeckAnswer::Field(field)));
    let picker = Picker::new(
        "Set a header field",
        "In the decks that the list shows; filter first to narrow them.",
    );
    tab.ui.open(picker.among(choices.collect()));
}

pub fn ask_for_value(tab: &DeckTab<'_>, field: Field) {
    let decks = counted(playdecks(tab.pane, tab.decks).count(), "PlayDeck");
    let advice =
        format!("For the {decks} that the list shows. At most {} characters.", field.longest());
    let picker = Picker::new(format!("Set the {}", field.key()), advice);
    tab.ui.open(picker.or_typed(move |value| DeckAnswer::FieldValue(field, value)));
}

pub fn set_field(tab: &mut DeckTab<'_>, field: Field, value: &str) -> Outcome<()> {
    let listed: Vec<_> = playdecks(tab.pane, tab.decks).collect();
    let decks = counted(tab.decks.set_field(&listed, field, value)?, "deck");
    tab.ui.say(format!("Set the {} in {decks}. w writes them.", field.key()));
    Ok(())
}

pub fn ask_for_play_format(tab: &DeckTab<'_>) -> Outcome<()> {
    let seen = tab.decks.seen(tab.selected()?);
    let choice = |name: Option<&'static str>| {
        Choice::new(
            name.unwrap_or("as the options say"),
            "",
            DeckAnswer::PlayFormat(seen.clone(), name),
        )
    };
    let picker = Picker::new(
        "Judge this deck as",
        "auto goes by what the deck is, and none is for a cube or a collection.",
    );
    tab.ui.open(
        picker.among(
            [play::AUTO]
                .into_iter()
                .chain(tab.decks.rules.formats.iter().map(|format| format.name))
                .map(Some)
                .chain([None])
                .map(choice)
                .collect(),
        ),
    );
    Ok(())
}
