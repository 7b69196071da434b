//! Pictures with bleed for MakePlayingCards, and the order file that MPC Autofill uploads them by.

use super::Order;
use crate::output::png;
use crate::render::{BASE_DPI, Canvas};
use crate::text::Outcome;
use crate::text::safe::escaped;

/// A card of 63 by 88 mm with 0.12 inches on each side, at 300 dpi.
const WITH_BLEED: [u32; 2] = [816, 1110];
const MOST_IN_AN_ORDER: usize = 612;
const BACK: &str = "cardback.png";

/// The border goes on into the bleed, and the corners are square, since the printer cuts them.
fn bled(card: &Canvas, dpi: u32) -> Outcome<Vec<u8>> {
    let [red, green, blue, _] = card.pixels[card.width as usize / 2];
    let [width, height] = WITH_BLEED.map(|side| side * dpi / BASE_DPI);
    let mut whole = Canvas::filled((width, height), [red, green, blue, 255]);
    whole.draw(
        (
            (width - card.width) as i32 / 2,
            (height - card.height) as i32 / 2,
        ),
        card,
    );
    png::encode(&whole, dpi, png::Effort::Quick)
}

fn file(order: &Order<'_>, at: usize, side: usize) -> String {
    format!(
        "{}/{}.png",
        if side == 0 { "fronts" } else { "backs" },
        order.stems[at][side]
    )
}

/// `slots` has the place of the card in each slot of one order.
fn pictures(order: &Order<'_>, slots: &[usize], side: usize) -> String {
    let numbered: Vec<(usize, usize)> = slots.iter().copied().enumerate().collect();
    let entry = |run: &[(usize, usize)]| -> Option<String> {
        let (at, numbers): (usize, Vec<String>) = (
            run[0].1,
            run.iter().map(|(slot, _)| slot.to_string()).collect(),
        );
        let stem: String = escaped(order.stems[at].get(side)?);
        Some(format!(
            "    <card><id>{}</id><sourceType>Local File</sourceType><slots>{}</slots><name>{stem}.png</name><query>{stem}</query></card>\n",
            escaped(&order.folder.join(file(order, at, side)).to_string_lossy()),
            numbers.join(",")
        ))
    };
    numbered
        .chunk_by(|first, second| first.1 == second.1)
        .filter_map(entry)
        .collect()
}

pub fn write(order: &Order<'_>) -> Outcome<String> {
    let dpi = order.dpi.unwrap_or(BASE_DPI);
    order.draw_all(dpi, |at, side, canvas| {
        order.works.put(&file(order, at, side), &bled(canvas, dpi)?)
    })?;
    order
        .works
        .put(BACK, &bled(&order.works.card_back(dpi), dpi)?)?;
    let slots: Vec<usize> = order
        .cards
        .iter()
        .enumerate()
        .flat_map(|(at, (_, copies))| std::iter::repeat_n(at, *copies))
        .collect();
    for (number, slots) in (1..).zip(slots.chunks(MOST_IN_AN_ORDER)) {
        let xml: String = format!(
            "<order>\n  <details><quantity>{}</quantity><stock>(S30) Standard Smooth</stock><foil>false</foil></details>\n  \
             <fronts>\n{}  </fronts>\n  <backs>\n{}  </backs>\n  <cardback>{}</cardback>\n</order>\n",
            slots.len(),
            pictures(order, slots, 0),
            pictures(order, slots, 1),
            escaped(&order.folder.join(BACK).to_string_lossy())
        );
        order.works.put(
            &if number == 1 {
                "order.xml".to_owned()
            } else {
                format!("order-{number}.xml")
            },
            xml.as_bytes(),
        )?;
    }
    Ok("Run MPC Autofill's desktop tool in this folder. The order names the pictures by their whole paths, so do not move it.".to_owned())
}
