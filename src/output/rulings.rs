//! A web page for each card's text and rulings, and an index that can be searched.

use std::collections::BTreeMap;

use crate::card::rich_text::{Paragraph, Piece, typeset};
use crate::card::{Card, Face, ManaSymbol, RichText};
use crate::text::safe::escaped;

const STYLE: &str = "body{font:17px/1.5 Georgia,serif;max-width:58rem;margin:2rem auto;padding:0 1rem;color:#221d18;background:#faf7f0}\
a{color:#1d5c96}h1,h2{line-height:1.2}h2{border-bottom:1px solid #d8d0bf;padding-bottom:.2rem}\
main{display:flex;flex-wrap:wrap;gap:2rem;align-items:flex-start}article{flex:1 1 20rem}article h1:first-child{margin-top:0}\
.card{display:block;width:20rem;max-width:100%;margin-bottom:1rem}.symbol{height:1em;vertical-align:-.14em;margin:0 .04em}\
.faint{color:#6b6257}table{border-collapse:collapse;width:100%}td,th{text-align:left;padding:.25rem .6rem;border-bottom:1px solid #e4ddcd}\
input{font:inherit;width:100%;box-sizing:border-box;padding:.4rem .6rem;margin-bottom:1rem}";

const SEARCH: &str = "document.querySelector('input').oninput=e=>{const q=e.target.value.toLowerCase();\
for(const r of document.querySelectorAll('tbody tr'))r.hidden=!r.dataset.text.toLowerCase().includes(q)}";

/// Writes pages, and notes which symbols they need icons for.
#[derive(Default)]
pub struct Pages {
    /// By their paths, relative to the pages.
    pub icons: BTreeMap<String, ManaSymbol>,
}

fn document(title: &str, body: &str) -> String {
    let head = "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">";
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n{head}\n<title>{}</title>\n<style>{STYLE}</style>\n{body}</html>\n",
        escaped(title)
    )
}

impl Pages {
    /// `images` are the card's pictures, relative to the page.
    pub fn card(&mut self, card: &Card, images: &[String]) -> String {
        let pictures: String = images
            .iter()
            .map(|image| {
                format!(
                    "<img class=\"card\" src=\"{}\" alt=\"{}\">",
                    escaped(image),
                    escaped(&card.name)
                )
            })
            .collect();
        let faces: String = card.faces.iter().map(|face| self.face(face)).collect();
        let rulings = if card.rulings.is_empty() {
            "<p class=\"faint\">None.</p>\n".to_owned()
        } else {
            format!("<ul>\n{}</ul>\n", self.text(&card.rulings, false, "li"))
        };
        let facts = [
            Some(card.rarity.word()),
            card.number.as_deref(),
            card.front().artist.as_deref(),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<&str>>()
        .join(" · ");
        let article = format!(
            "{faces}<p class=\"faint\">{}</p>\n<h2>Rulings</h2>\n{rulings}",
            escaped(&facts)
        );
        document(
            &card.name,
            &format!(
                "<p><a href=\"index.html\">All cards</a></p>\n<main>\n<div>{pictures}</div>\n<article>\n{article}</article>\n</main>\n"
            ),
        )
    }

    /// `cards` come with their pages' names, without suffix.
    pub fn index(&mut self, title: &str, cards: &[(&Card, &str)]) -> String {
        let mut row = |&(card, stem): &(&Card, &str)| {
            let texts = card.faces.iter().flat_map(|face| {
                [
                    face.name.clone(),
                    face.type_line.clone(),
                    face.rules.plain(),
                ]
            });
            let text = escaped(
                &texts
                    .chain([card.rulings.plain()])
                    .collect::<Vec<String>>()
                    .join(" "),
            );
            let (name, kind, count) = (
                escaped(&card.name),
                escaped(&typeset(&card.front().type_line)),
                card.rulings.as_str().lines().count(),
            );
            format!(
                "<tr data-text=\"{text}\"><td><a href=\"{}.html\">{name}</a><td>{}<td>{kind}<td>{}\n",
                escaped(stem),
                self.cost(card.front()),
                if count > 0 {
                    count.to_string()
                } else {
                    String::new()
                }
            )
        };
        let rows: String = cards.iter().map(&mut row).collect();
        let table = format!(
            "<table>\n<thead><tr><th>Card<th>Cost<th>Type<th>Rulings</thead>\n<tbody>\n{rows}</tbody>\n</table>"
        );
        document(
            title,
            &format!(
                "<h1>{}</h1>\n<input type=\"search\" placeholder=\"Search names, text and rulings\">\n{table}\n<script>{SEARCH}</script>\n",
                escaped(title)
            ),
        )
    }

    fn face(&mut self, face: &Face) -> String {
        let size = face
            .size
            .as_ref()
            .map(|size| format!(" · {size}"))
            .unwrap_or_default();
        let heading = format!(
            "<h1>{} {}</h1>\n<p><b>{}</b></p>\n",
            escaped(&face.name),
            self.cost(face),
            escaped(&(typeset(&face.type_line) + &size))
        );
        heading + &self.text(&face.rules, false, "p") + &self.text(&face.flavor, true, "p")
    }

    fn cost(&mut self, face: &Face) -> String {
        face.cost
            .0
            .iter()
            .map(|&symbol| self.icon(symbol))
            .collect()
    }

    fn icon(&mut self, symbol: ManaSymbol) -> String {
        let path = format!(
            "icons/{}.png",
            symbol.code().replace('/', "-").replace('?', "unknown")
        );
        let tag = format!("<img class=\"symbol\" src=\"{path}\" alt=\"{symbol}\">");
        self.icons.insert(path, symbol);
        tag
    }

    fn text(&mut self, text: &RichText, italic: bool, tag: &str) -> String {
        let mut piece = |piece: Piece| match piece {
            Piece::Symbol(symbol) => self.icon(symbol),
            Piece::Text { text, italic: true } => format!("<i>{}</i>", escaped(&text)),
            Piece::Text {
                text,
                italic: false,
            } => escaped(&text),
        };
        let paragraph = |paragraph: Paragraph| {
            format!(
                "<{tag}>{}</{tag}>\n",
                paragraph.into_iter().map(&mut piece).collect::<String>()
            )
        };
        text.paragraphs(italic).into_iter().map(paragraph).collect()
    }
}
