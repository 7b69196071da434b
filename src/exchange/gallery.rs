//! One web page of a set, which works from a disk as well as from a server.

use maud::{Markup, html};

use super::{Order, url_escaped};
use crate::analysis::balance::TYPES;
use crate::card::boosters::Dealer;
use crate::card::color::ColorGroup;
use crate::card::rich_text::{Piece, typeset_types};
use crate::card::{Card, Face, RichText};
use crate::text::Outcome;
use crate::text::safe::{document, escaped};

const PAGE: &str = include_str!("gallery.html");
const SAMPLE_PACKS: usize = 60;

fn paragraphs(text: &RichText, is_italic: bool) -> Markup {
    html! {
        @for pieces in text.paragraphs(is_italic) {
            p {
                @for piece in pieces {
                    @match piece {
                        Piece::Symbol(symbol) => b class={ "m " (symbol.code()) } { (symbol.code()) },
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

fn article(order: &Order<'_>, at: usize, card: &Card) -> Markup {
    let mut colors = vec![ColorGroup::of(card).word()];
    colors.extend(
        card.colors()
            .iter()
            .filter(|_| !card.front().is_land())
            .map(|color| color.word()),
    );
    let types: Vec<&str> = TYPES
        .into_iter()
        .chain(["token"])
        .filter(|kind| {
            card.faces
                .iter()
                .any(|face| face.has_type(kind) || (*kind == "token" && face.is_token()))
        })
        .collect();
    let rarity = if card.is_token() {
        "token"
    } else {
        card.rarity.word()
    };
    html! {
        article data-color=(colors.join(" ").to_lowercase()) data-rarity=(rarity) data-type=(types.join(" ")) {
            figure class=(card.layout.word()) {
                @for (side, shown) in card.sides().iter().enumerate() {
                    img src=(url_escaped(&order.picture(at, side))) alt=(shown.name) width="595" height="834" loading="lazy";
                }
                @if card.faces.len() > 1 && card.layout != crate::card::Layout::Adventure { button.turn { "Turn" } }
            }
            div.text { @for (at, one) in card.faces.iter().enumerate() { @if at > 0 { hr; } (face(one)) } }
        }
        "\n"
    }
}

pub fn write(order: &Order<'_>) -> Outcome<String> {
    let cards: Vec<&Card> = order.each_card().collect();
    let articles: String = cards
        .iter()
        .enumerate()
        .map(|(at, card)| document(article(order, at, card)))
        .collect();
    let packs: Vec<Vec<usize>> = Dealer::new(&cards, 0)
        .map(|mut dealer| (0..SAMPLE_PACKS).map(|_| dealer.pack()).collect())
        .unwrap_or_default();
    // All places are filled in one pass, so that no user's text is taken for one.
    let page = crate::text::pattern!(r"@(NAME|CARDS|PACKS)@").replace_all(
        PAGE,
        |found: &regex::Captures<'_>| match &found[1] {
            "NAME" => escaped(order.name),
            "CARDS" => articles.clone(),
            _ => format!("{packs:?}"),
        },
    );
    order.put_pictures()?;
    order.works.put("index.html", page.as_bytes())?;
    Ok("Open index.html in a browser. To share it, send the whole folder or put it on any web host.".to_owned())
}
