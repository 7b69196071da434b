//! This module makes a web page for each card's text and rulings, and an index that can be searched.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::card::rich_text::{Piece, typeset};
use crate::card::{Card, Face, ManaSymbol, RichText};
use crate::text::safe::document;

const STYLE: &str = "body{font:17px/1.5 Georgia,serif;max-width:58rem;margin:2rem auto;padding:0 1rem;color:#221d18;background:#faf7f0}\
a{color:#1d5c96}h1,h2{line-height:1.2}h2{border-bottom:1px solid #d8d0bf;padding-bottom:.2rem}\
main{display:flex;flex-wrap:wrap;gap:2rem;align-items:flex-start}article{flex:1 1 20rem}article h1:first-child{margin-top:0}\
.card{display:block;width:20rem;max-width:100%;margin-bottom:1rem}.symbol{height:1em;vertical-align:-.14em;margin:0 .04em}\
.faint{color:#6b6257}table{border-collapse:collapse;width:100%}td,th{text-align:left;padding:.25rem .6rem;border-bottom:1px solid #e4ddcd}\
input{font:inherit;width:100%;box-sizing:border-box;padding:.4rem .6rem;margin-bottom:1rem}";

const SEARCH: &str = "document.querySelector('input').oninput=e=>{const q=e.target.value.toLowerCase();\
for(const r of document.querySelectorAll('tbody tr'))r.hidden=!r.dataset.text.toLowerCase().includes(q)}";

/// This writes the pages, and notes which symbols they need icons for.
#[derive(Default)]
pub struct Pages {
    /// Each key is an icon's path, relative to the pages.
    pub icons: BTreeMap<String, ManaSymbol>,
}

/// Returns the path of a symbol's icon, relative to the pages.
pub fn icon_path(symbol: ManaSymbol) -> String {
    format!("icons/{}.png", symbol.code().replace('/', "-").replace('?', "unknown"))
}

fn page(title: &str, body: Markup) -> String {
    document(html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
            title { (title) }
            style { (PreEscaped(STYLE)) }
            (body)
        }
    })
}

impl Pages {
    /// Returns a card's page. `images` are the paths of its pictures, relative to the page.
    pub fn card(&mut self, card: &Card, images: &[String]) -> String {
        let facts =
            [Some(card.rarity.word()), card.number.as_deref(), card.front().artist.as_deref()];
        let body = html! {
            p { a href="index.html" { "All cards" } }
            main {
                div { @for image in images { img.card src=(image) alt=(card.name); } }
                article {
                    @for face in &card.faces { (self.face(face)) }
                    p.faint { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
                    h2 { "Rulings" }
                    @if card.rulings.is_empty() { p.faint { "None." } }
                    @else { ul { @for ruling in self.paragraphs(&card.rulings, false) { li { (ruling) } } } }
                }
            }
        };
        page(&card.name, body)
    }

    /// Returns the index page. Each of the `cards` comes with the name of its page, without the suffix.
    pub fn index(&mut self, title: &str, cards: &[(&Card, &str)]) -> String {
        let searched = |card: &Card| {
            let texts = card
                .faces
                .iter()
                .flat_map(|face| [face.name.clone(), face.type_line.clone(), face.rules.plain()]);
            texts.chain([card.rulings.plain()]).collect::<Vec<_>>().join(" ").replace('\n', " ")
        };
        let body = html! {
            h1 { (title) }
            input type="search" placeholder="Search names, text and rulings";
            table {
                thead { tr { th { "Card" } th { "Cost" } th { "Type" } th { "Rulings" } } }
                tbody {
                    @for (card, stem) in cards {
                        tr data-text=(searched(card)) {
                            td { a href={ (stem) ".html" } { (card.name) } }
                            td { (self.cost(card.front())) }
                            td { (typeset(&card.front().type_line)) }
                            td { @if !card.rulings.is_empty() { (card.rulings.as_str().lines().count()) } }
                        }
                    }
                }
            }
            script { (PreEscaped(SEARCH)) }
        };
        page(title, body)
    }

    fn face(&mut self, face: &Face) -> Markup {
        html! {
            h1 { (face.name) " " (self.cost(face)) }
            p { b { (typeset(&face.type_line)) @if let Some(size) = &face.size { " · " (size) } } }
            @for rule in self.paragraphs(&face.rules, false) { p { (rule) } }
            @for flavor in self.paragraphs(&face.flavor, true) { p { (flavor) } }
        }
    }

    fn cost(&mut self, face: &Face) -> Markup {
        html! { @for &symbol in &face.cost.0 { (self.icon(symbol)) } }
    }

    fn icon(&mut self, symbol: ManaSymbol) -> Markup {
        let path = icon_path(symbol);
        self.icons.insert(path.clone(), symbol);
        html! { img.symbol src=(path) alt=(symbol); }
    }

    fn paragraphs(&mut self, text: &RichText, italic: bool) -> Vec<Markup> {
        let mut piece = |piece| match piece {
            Piece::Symbol(symbol) => self.icon(symbol),
            Piece::Text { text, italic } => html! { @if italic { i { (text) } } @else { (text) } },
        };
        text.paragraphs(italic)
            .into_iter()
            .map(|pieces| html! { @for one in pieces { (piece(one)) } })
            .collect()
    }
}
