//! This module writes a custom set for Cockatrice: a card database, and pictures under the names that it looks for.

use maud::{Markup, PreEscaped, html};

use super::cockatrice_names::{DeckNames, Listing, Novelty, file_name, listings, parts};
use super::{ExportOrder, PLAY_DPI, jpeg};
use crate::card::rich_text::{typeset, typeset_types};
use crate::card::{Card, Face, Layout, Size, Variant, tokens};
use crate::deck::format::Format;
use crate::deck::{Deck, Entry, Zone};
use crate::text::safe::document;
use crate::text::wording::some_of;
use crate::text::{Outcome, pattern};

fn properties(card: &Card, faces: &[Face], side: usize) -> Markup {
    let joined = |value: &dyn Fn(&Face) -> String| {
        let mut values: Vec<String> =
            faces.iter().map(value).filter(|value| !value.is_empty()).collect();
        values.dedup();
        values.join(" // ")
    };
    let size = |is_body: bool| {
        joined(&|face| {
            face.size
                .iter()
                .filter(|size| matches!(size, Size::Body { .. }) == is_body)
                .map(Size::to_string)
                .collect()
        })
    };
    let layout = super::layout_word(card);
    let colors: crate::card::Colors =
        faces.iter().flat_map(|face| face.own_colors().iter()).collect();
    let mana_value = match card.variant {
        Some(Variant::Modal) => faces[0].cost.value(),
        _ => card.mana_value(),
    };
    let main_type = [
        "Planeswalker",
        "Creature",
        "Land",
        "Sorcery",
        "Instant",
        "Artifact",
        "Enchantment",
        "Battle",
    ]
    .into_iter()
    .find(|kind| faces[0].has_type(kind))
    .unwrap_or("");
    let cost = joined(&|face| {
        pattern!(r"\{([^/{}]+)\}").replace_all(&face.cost.to_string(), "$1").into_owned()
    });
    let [colors, identity, body, loyalty] =
        [colors.letters(), card.color_identity().letters(), size(true), size(false)];
    html! {
        @if !cost.is_empty() { manacost { (cost) } }
        cmc { (mana_value) }
        @if !colors.is_empty() { colors { (colors) } }
        @if !identity.is_empty() { coloridentity { (identity) } }
        type { (joined(&|face| typeset_types(&face.type_line))) }
        @if !main_type.is_empty() { maintype { (main_type) } }
        @if !body.is_empty() { pt { (body) } }
        @if !loyalty.is_empty() { loyalty { (loyalty) } }
        layout { (layout) }
        side { @if side == 0 { "front" } @else { "back" } }
    }
}

/// Cockatrice reads only `1` as true.
fn flags(card: &Card, face: &Face) -> Markup {
    let rows = [(face.is_land(), 0), (face.is_creature(), 2), (face.is_spell(), 3)];
    let enters_tapped = face.rules.as_str().lines().any(|line| {
        (line.starts_with(&face.name) || line.starts_with("This "))
            && pattern!(r" enters (?:the battlefield )?tapped\.").is_match(line)
    });
    html! {
        @if face.is_token() { token { "1" } }
        tablerow { (rows.into_iter().find(|(holds, _)| *holds).map_or(1, |(_, row)| row)) }
        // Cockatrice also uses this flag to lay a permanent sideways.
        @if enters_tapped || face.has_type("battle") || face.has_subtype("room") { cipt { "1" } }
        @if face.flipped { upsidedown { "1" } }
        @if super::lies_sideways(card, face) { landscapeOrientation { "1" } }
    }
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let real = order.works.real_cards();
    let listings = listings(order.each_card(), order.code, &real);
    let names = Vec::from_iter(listings.iter().map(|listing| &listing.names));
    let numbers = order.numbers();
    let code = order.code;
    let own_tokens = tokens::among(order.each_card());
    let xml = document(html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        cockatrice_carddatabase version="4" {
            sets { set { name { (code) } longname { (order.name) } settype { "Custom" } } }
            cards {
                @for (at, card) in order.each_card().enumerate() {
                    @for (side, faces) in parts(card).into_iter().enumerate() {
                        "\n"
                        card {
                            name { (names[at][side]) }
                            text { (faces.iter().map(|face| typeset(&face.rules.plain())).collect::<Vec<_>>().join("\n---\n")) }
                            prop { (properties(card, faces, side)) }
                            set rarity=(card.rarity.word()) num=(numbers[at]) uuid=(listings[at].uuid) { (code) }
                            @for other in names[at].iter().filter(|other| **other != names[at][side]) {
                                related attach="transform" { (other) }
                            }
                            @for (token, count) in tokens::counts_made_by(faces, &own_tokens) {
                                @let count = count.map_or("x".to_owned(), |count| count.to_string());
                                related count=[(count != "1").then_some(count)] { (names[token][0]) }
                            }
                            (flags(card, &faces[0]))
                        }
                    }
                }
            }
        }
    });
    order.draw_all(order.dpi.unwrap_or(PLAY_DPI), |at, side, canvas| {
        let shown = if order.cards[at].0.layout == Layout::Flip {
            &names[at][..]
        } else {
            &names[at][side..=side]
        };
        let bytes = jpeg(canvas)?;
        shown.iter().try_for_each(|name| {
            // Cockatrice before version 3 finds only the bare name. For a reprint, though, that name would replace the
            // picture of every printing.
            let path = match listings[at].novelty {
                Novelty::Reprint => format!("{code}/{}_{code}", file_name(name)),
                _ => file_name(name),
            };
            order.works.put(&format!("pics/CUSTOM/{path}.jpg"), &bytes)
        })
    })?;
    order.works.put(&format!("customsets/{}.xml", order.stem), xml.as_bytes())?;
    let mut advice =
        "Each player copies customsets and pics into Cockatrice's data folder, and restarts it."
            .to_owned();
    let changed = Vec::from_iter(
        listings.iter().filter(|listing| listing.is_renamed).flat_map(|listing| &listing.names),
    );
    if !changed.is_empty() {
        advice += &format!(
            " Repeated names and those of real cards are changed to: {}.",
            some_of(&changed, 3)
        );
    }
    if real.is_empty() {
        advice += " Without a catalog, names were not compared with real cards'.";
    }
    if order.is_a_deck {
        order.works.put(&format!("decks/{}.cod", order.stem), &deck(order, listings)?)?;
        advice += " The deck itself is in decks.";
    }
    Ok(advice)
}

fn deck(order: &ExportOrder<'_>, listings: Vec<Listing>) -> Outcome<Vec<u8>> {
    let mut deck = Deck { name: Some(order.name.to_owned()), ..Deck::empty(Format::Cockatrice) };
    for (at, (card, copies)) in
        order.cards.iter().enumerate().filter(|(_, (card, _))| !card.is_token())
    {
        let aside = order.aside.get(&at).copied().unwrap_or(0);
        let counts = [(Zone::Main, copies - aside), (Zone::Side, aside)]
            .into_iter()
            .filter(|(_, count)| *count > 0);
        deck.entries.extend(counts.map(|(zone, count)| Entry {
            zone,
            count: count as u32,
            name: super::cockatrice_names::name_in_a_deck(card),
            ..Entry::default()
        }));
    }
    let mut names = DeckNames::default();
    names.add(order.each_card(), listings);
    names.write(deck)
}
