//! One web page of a set, which works from a disk as well as from a server.

use super::{Order, url_escaped};
use crate::analysis::balance::TYPES;
use crate::card::boosters::Dealer;
use crate::card::color::ColorGroup;
use crate::card::rich_text::{Piece, typeset_types};
use crate::card::{Card, Face, RichText};
use crate::text::Outcome;
use crate::text::safe::escaped;

const PAGE: &str = include_str!("gallery.html");
const SAMPLE_PACKS: usize = 60;

fn paragraphs(text: &RichText, is_italic: bool) -> String {
    let piece = |piece: &Piece| -> String {
        match piece {
            Piece::Symbol(symbol) => format!("<b class=\"m {0}\">{0}</b>", escaped(&symbol.code())),
            Piece::Text { text, italic: true } => format!("<i>{}</i>", escaped(text)),
            Piece::Text { text, .. } => escaped(text),
        }
    };
    text.paragraphs(is_italic)
        .iter()
        .map(|pieces| format!("<p>{}</p>", pieces.iter().map(piece).collect::<String>()))
        .collect()
}

fn face(face: &Face) -> String {
    let size: String = face
        .size
        .as_ref()
        .map(|size| format!(" ({size})"))
        .unwrap_or_default();
    format!(
        "<div class=\"head\"><h2>{}</h2>{}</div><p class=\"type\">{}</p>{}{}",
        escaped(&face.name),
        paragraphs(&RichText::new(face.cost.to_string()), false),
        escaped(&(typeset_types(&face.type_line) + &size)),
        paragraphs(&face.rules, false),
        paragraphs(&face.flavor, true)
    )
}

fn article(order: &Order<'_>, at: usize, card: &Card) -> String {
    let mut colors: Vec<&str> = vec![ColorGroup::of(card).word()];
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
    let picture = |side: usize| -> String {
        format!(
            "<img src=\"{}\" alt=\"{}\" width=\"595\" height=\"834\" loading=\"lazy\">",
            url_escaped(&order.picture(at, side)),
            escaped(card.sides()[side].name)
        )
    };
    let has_more: bool = card.faces.len() > 1 && card.layout != crate::card::Layout::Adventure;
    format!(
        "<article data-color=\"{}\" data-rarity=\"{}\" data-type=\"{}\"><figure class=\"{}\">{}{}</figure><div class=\"text\">{}</div></article>\n",
        colors.join(" ").to_lowercase(),
        if card.is_token() {
            "token"
        } else {
            card.rarity.word()
        },
        types.join(" "),
        card.layout.word(),
        (0..order.stems[at].len()).map(picture).collect::<String>(),
        if has_more {
            "<button class=\"turn\">Turn</button>"
        } else {
            ""
        },
        card.faces
            .iter()
            .map(face)
            .collect::<Vec<String>>()
            .join("<hr>")
    )
}

pub fn write(order: &Order<'_>) -> Outcome<String> {
    let cards: Vec<&Card> = order.each_card().collect();
    let articles: String = cards
        .iter()
        .enumerate()
        .map(|(at, card)| article(order, at, card))
        .collect();
    let packs: Vec<Vec<usize>> = Dealer::new(&cards, 0)
        .map(|mut dealer| (0..SAMPLE_PACKS).map(|_| dealer.pack()).collect())
        .unwrap_or_default();
    // All places are filled in one pass, so that no user's text is taken for one.
    let page = crate::text::pattern!(r"@(NAME|CARDS|PACKS)@").replace_all(
        PAGE,
        |found: &regex::Captures<'_>| -> String {
            match &found[1] {
                "NAME" => escaped(order.name),
                "CARDS" => articles.clone(),
                _ => format!("{packs:?}"),
            }
        },
    );
    order.put_pictures()?;
    order.works.put("index.html", page.as_bytes())?;
    Ok("Open index.html in a browser. To share it, send the whole folder or put it on any web host.".to_owned())
}
