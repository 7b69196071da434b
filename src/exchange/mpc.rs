//! This module writes pictures with bleed for MakePlayingCards, and the order file that MPC Autofill needs.

use maud::{Markup, html};

use super::ExportOrder;
use crate::output::png;
use crate::render::{BASE_DPI, Canvas};
use crate::text::Outcome;
use crate::text::safe::document;

/// This is the size in pixels, at 300 dpi, of a card of 63 by 88 mm with 0.12 inches added on each side.
const WITH_BLEED: [u32; 2] = [816, 1110];
const MOST_IN_AN_ORDER: usize = 612;
const BACK: &str = "cardback.png";

/// Extends the border into the bleed. The corners are square, since the printer cuts them.
fn bled(card: &Canvas, dpi: u32) -> Outcome<Vec<u8>> {
    let [red, green, blue, _] = card.pixels[card.width as usize / 2];
    let [width, height] = WITH_BLEED.map(|side| side * dpi / BASE_DPI);
    let mut whole = Canvas::filled((width, height), [red, green, blue, 255]);
    whole.draw(((width - card.width) as i32 / 2, (height - card.height) as i32 / 2), card);
    png::encode(&whole, dpi, png::Effort::Quick)
}

fn file(order: &ExportOrder<'_>, at: usize, side: usize) -> String {
    format!("{}/{}.png", if side == 0 { "fronts" } else { "backs" }, order.stems[at][side])
}

/// `slots` has the index of the card in each slot of one order.
fn pictures(order: &ExportOrder<'_>, slots: &[usize], side: usize) -> Markup {
    let numbered: Vec<(usize, usize)> = slots.iter().copied().enumerate().collect();
    html! {
        @for run in numbered.chunk_by(|first, second| first.1 == second.1) {
            @if let Some(stem) = order.stems[run[0].1].get(side) {
                card {
                    id { (order.folder.join(file(order, run[0].1, side)).display()) }
                    sourceType { "Local File" }
                    slots { (run.iter().map(|(slot, _)| slot.to_string()).collect::<Vec<_>>().join(",")) }
                    name { (stem) ".png" }
                    query { (stem) }
                }
                "\n"
            }
        }
    }
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let dpi = order.dpi.unwrap_or(BASE_DPI);
    order.draw_all(dpi, |at, side, canvas| {
        order.works.put(&file(order, at, side), &bled(canvas, dpi)?)
    })?;
    order.works.put(BACK, &bled(&order.works.card_back(dpi), dpi)?)?;
    let slots: Vec<usize> = order
        .cards
        .iter()
        .enumerate()
        .flat_map(|(at, (_, copies))| std::iter::repeat_n(at, *copies))
        .collect();
    for (number, slots) in (1..).zip(slots.chunks(MOST_IN_AN_ORDER)) {
        let xml = document(html! {
            order {
                details { quantity { (slots.len()) } stock { "(S30) Standard Smooth" } foil { "false" } }
                fronts { (pictures(order, slots, 0)) }
                backs { (pictures(order, slots, 1)) }
                cardback { (order.folder.join(BACK).display()) }
            }
        });
        order.works.put(
            &if number == 1 { "order.xml".to_owned() } else { format!("order-{number}.xml") },
            xml.as_bytes(),
        )?;
    }
    Ok("Run MPC Autofill's desktop tool in this folder. The order names the pictures by their whole paths, so do not move it.".to_owned())
}
