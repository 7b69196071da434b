//! This module writes a set as one web page, which works from a disk as well as from a server.

use maud::{Markup, html};

use super::{ExportOrder, lies_sideways, url_escaped};
use crate::analysis::balance::TYPES;
use crate::card::boosters::Dealer;
use crate::card::color::ColorGroup;
use crate::card::rich_text::{Piece, typeset_types};
use crate::card::{Card, Face, Layout, RichText};
use crate::output::rulings::icon_path;
use crate::text::Outcome;
use crate::text::safe::{document, escaped};

const PAGE: &str = include_str!("gallery.html");
const SAMPLE_PACKS: usize = 60;

const ICON_SIDE: u32 = 48;

fn paragraphs(text: &RichText, is_italic: bool) -> Markup {
    html! {
        @for pieces in text.paragraphs(is_italic) {
            p {
                @for piece in pieces {
                    @match piece {
                        Piece::Symbol(symbol) => img.m src=(url_escaped(&icon_path(symbol))) alt=(symbol);,
                        Piece::Text { text, italic: true } => i { (text) },
                        Piece::Text { text, .. } => (text),
                    }
                }
            }
        }
    }
}

fn face(face: &Face) -> Markup {
    html! {
        div.head { h2 { (face.name) } (paragraphs(&RichText::new(face.cost.to_string()), false)) }
        p.type { (typeset_types(&face.type_line)) @if let Some(size) = &face.size { " (" (size) ")" } }
        (paragraphs(&face.rules, false))
        (paragraphs(&face.flavor, true))
    }
}

fn article(order: &ExportOrder<'_>, at: usize, card: &Card) -> Markup {
    let mut colors = vec![ColorGroup::of(card).word()];
    colors
        .extend(card.colors().iter().filter(|_| !card.front().is_land()).map(|color| color.word()));
    let types: Vec<&str> = TYPES
        .into_iter()
        .chain(["token"])
        .filter(|kind| {
            card.faces
                .iter()
                .any(|face| face.has_type(kind) || (*kind == "token" && face.is_token()))
        })
        .collect();
    let rarity = if card.is_token() { "token" } else { card.rarity.word() };
    html! {
        article data-color=(colors.join(" ").to_lowercase()) data-rarity=(rarity) data-type=(types.join(" ")) {
            figure class=(card.layout.word()) {
                @for (side, shown) in card.sides().iter().enumerate() {
                    img.sideways[card.layout != Layout::Split && lies_sideways(card, &shown.faces[0])] src=(url_escaped(&order.picture(at, side))) alt=(shown.name) width="595" height="834" loading="lazy";
                }
                @if card.faces.len() > 1 && card.layout != Layout::Adventure { button.turn { "Turn" } }
            }
            div.text { @for (at, one) in card.faces.iter().enumerate() { @if at > 0 { hr; } (face(one)) } }
        }
        "\n"
    }
}

fn put_icons(order: &ExportOrder<'_>) -> Outcome<()> {
    let mut written = rustc_hash::FxHashSet::default();
    for (card, face) in
        order.each_card().flat_map(|card| card.faces.iter().map(move |face| (card, face)))
    {
        let pieces = [&face.rules, &face.flavor]
            .into_iter()
            .flat_map(|text| text.paragraphs(false))
            .flatten();
        let in_text =
            pieces.filter_map(
                |piece| {
                    if let Piece::Symbol(symbol) = piece { Some(symbol) } else { None }
                },
            );
        for symbol in in_text
            .chain(face.cost.0.iter().copied())
            .filter(|&symbol| written.insert(icon_path(symbol)))
        {
            order.works.put(&icon_path(symbol), &order.works.icon(card, symbol, ICON_SIDE)?)?;
        }
    }
    Ok(())
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let mut shown: Vec<(usize, &Card)> = order.each_card().enumerate().collect();
    if order.preamble.header.numbers_itself {
        shown.sort_by_cached_key(|(_, card)| {
            (card.is_token(), card.number.as_ref().map(|number| (number.len(), number)))
        });
    }
    let articles: String =
        shown.iter().map(|&(at, card)| document(article(order, at, card))).collect();
    let cards: Vec<&Card> = shown.into_iter().map(|(_, card)| card).collect();
    let packs: Vec<Vec<usize>> =
        Dealer::new(&cards, order.preamble.header.pack.unwrap_or_default(), 0)
            .map(|mut dealer| (0..SAMPLE_PACKS).map(|_| dealer.pack()).collect())
            .unwrap_or_default();
    // All placeholders are filled in one pass, so that the user's text is never taken for one.
    let page = crate::text::pattern!(r"@(NAME|CARDS|PACKS)@").replace_all(
        PAGE,
        |found: &regex::Captures<'_>| match &found[1] {
            "NAME" => escaped(order.name),
            "CARDS" => articles.clone(),
            _ => format!("{packs:?}"),
        },
    );
    order.put_pictures()?;
    put_icons(order)?;
    order.works.put("index.html", page.as_bytes())?;
    Ok("Open index.html in a browser. To share it, send the whole folder or put it on any web host.".to_owned())
}
