//! This module writes a saved object for Tabletop Simulator, with its sheets of cards.

use serde_json::{Map, Value, json};

use super::{ExportOrder, jpeg};
use crate::card::Card;
use crate::parallel;
use crate::render::{Canvas, pixel_size};
use crate::text::Outcome;

/// At this resolution, a row of ten cards is just under the 4,096 pixels that Tabletop Simulator's manual advises.
const DPI: u32 = 165;
/// Tabletop Simulator takes no sheet over 8,192 pixels.
const HIGHEST_DPI: u32 = 300;
const COLUMNS: usize = 10;
const ON_A_SHEET: usize = 70;
const BACK: &str = "back.jpg";
/// This many cards are drawn at a time, before they are placed on a sheet.
const BATCH: usize = 16;

fn address(order: &ExportOrder<'_>, name: &str) -> String {
    order.hosted(name).unwrap_or_else(|| {
        format!("file:///{}", order.folder.join(name).to_string_lossy().trim_start_matches('/'))
    })
}

/// Returns the columns and rows of a sheet. Tabletop Simulator needs at least two of each.
fn grid(sides: usize) -> (usize, usize) {
    (sides.clamp(2, COLUMNS), sides.div_ceil(COLUMNS).max(2))
}

/// Says whether each side of the card has a scan, which every player can load from the scan's own address.
pub fn is_linked(card: &Card) -> bool {
    card.scans.len() >= card.sides().len()
}

fn sheet_about(order: &ExportOrder<'_>, face: &str, (columns, rows): (usize, usize)) -> Value {
    json!({
        "FaceURL": face, "BackURL": address(order, BACK), "NumWidth": columns, "NumHeight": rows,
        "BackIsHidden": true, "UniqueBack": false, "Type": 0,
    })
}

/// Writes the sheets of the cards that are drawn, and returns their descriptions by number.
fn sheets(order: &ExportOrder<'_>, dpi: u32) -> Outcome<Map<String, Value>> {
    let cards: Vec<&Card> =
        order.cards.iter().map(|(card, _)| card).filter(|card| !is_linked(card)).collect();
    let all: usize = cards.iter().map(|card| card.sides().len()).sum();
    let (width, height) = pixel_size(dpi);
    let mut described = Map::new();
    let mut sheet: Canvas = Canvas::filled((0, 0), [0; 4]);
    let mut placed: usize = 0;
    for batch in cards.chunks(BATCH) {
        let drawn = parallel::try_map(batch, |card| order.works.draw(card, dpi))?;
        for side in drawn.iter().flatten() {
            let place: usize = placed % ON_A_SHEET;
            let number: usize = placed / ON_A_SHEET + 1;
            let (columns, rows) = grid((all - (placed - place)).min(ON_A_SHEET));
            if place == 0 {
                sheet =
                    Canvas::filled((width * columns as u32, height * rows as u32), [0, 0, 0, 255]);
            }
            sheet.put(
                ((place % columns) as i32 * width as i32, (place / columns) as i32 * height as i32),
                side,
            );
            placed += 1;
            if placed == all || place + 1 == ON_A_SHEET {
                let name = format!("{}-{number}.jpg", order.stem);
                order.works.put(&name, &jpeg(&sheet)?)?;
                let about = sheet_about(order, &address(order, &name), (columns, rows));
                described.insert(number.to_string(), about);
            }
        }
    }
    Ok(described)
}

/// Lays an object face down, `across` units to the right.
fn transform(across: usize) -> Value {
    json!({
        "posX": across, "posY": 1, "posZ": 0,
        "rotX": 0, "rotY": 180, "rotZ": 180,
        "scaleX": 1, "scaleY": 1, "scaleZ": 1,
    })
}

/// `ids` has an id for each side: a hundred times the sheet's number, plus the place on that sheet. A card's back
/// becomes the object's second state.
fn card_object(card: &Card, ids: &[usize], sheets: &Map<String, Value>) -> Value {
    let mut sides = ids.iter().zip(card.sides()).map(|(id, shown)| {
        let sheet = (id / 100).to_string();
        let texts: Vec<String> = shown
            .faces
            .iter()
            .map(|face| format!("{} {}\n{}", face.type_line, face.cost, face.rules.plain()))
            .collect();
        let is_sideways = super::lies_sideways(card, &shown.faces[0]);
        json!({
            "Name": "Card",
            "Nickname": shown.name,
            "Description": texts.join("\n\n").trim(),
            "Transform": transform(0),
            "SidewaysCard": is_sideways,
            "CardID": id,
            "CustomDeck": { &sheet: sheets[&sheet] },
        })
    });
    let mut front = sides.next().unwrap_or_default();
    if let Some(back) = sides.next() {
        front["States"] = json!({ "2": back });
    }
    front
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let dpi = order.dpi.unwrap_or(DPI).min(HIGHEST_DPI);
    if order.dpi > Some(dpi) {
        order
            .works
            .warn(format!("the cards are drawn at {dpi} dpi, since a larger sheet would not load"));
    }
    let mut sheets = sheets(order, dpi)?;
    order.works.put(BACK, &jpeg(&order.works.card_back(dpi))?)?;
    let mut piles =
        ["", " sideboard", " tokens"].map(|pile| (format!("{}{pile}", order.name), Vec::new()));
    let mut placed = 0;
    for (at, (card, copies)) in order.cards.iter().enumerate() {
        let id = |side: usize| {
            if is_linked(card) {
                sheets.insert(
                    (sheets.len() + 1).to_string(),
                    sheet_about(order, &card.scans[side], (1, 1)),
                );
                return 100 * sheets.len();
            }
            placed += 1;
            100 * ((placed - 1) / ON_A_SHEET + 1) + (placed - 1) % ON_A_SHEET
        };
        let ids: Vec<usize> = (0..card.sides().len()).map(id).collect();
        let aside = order.aside.get(&at).copied().unwrap_or(0);
        let shares = if card.is_token() { [0, 0, *copies] } else { [copies - aside, aside, 0] };
        for ((_, pile), share) in piles.iter_mut().zip(shares) {
            pile.extend(std::iter::repeat_n(card_object(card, &ids, &sheets), share));
        }
    }
    let mut objects = Vec::new();
    for (name, mut cards) in piles.into_iter().filter(|(_, cards)| !cards.is_empty()) {
        let ids: Vec<Value> = cards.iter().map(|card| card["CardID"].clone()).collect();
        let mut object = if cards.len() == 1 {
            cards.remove(0)
        } else {
            json!({ "Name": "DeckCustom", "Nickname": name, "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards })
        };
        object["Transform"] = transform(3 * objects.len());
        objects.push(object);
    }
    order.works.put(
        &format!("{}.json", order.stem),
        format!("{:#}\n", json!({ "ObjectStates": objects })).as_bytes(),
    )?;
    let pictures = match order.base_url {
        Some(address) => format!("Upload the pictures to {address}."),
        None if placed == 0 => "Every player loads the faces from Scryfall. They see the back only if you host it and give --base-url.".to_owned(),
        None => "Other players see the cards only if you host this folder and give --base-url.".to_owned(),
    };
    Ok(format!(
        "Copy {}.json into Tabletop Simulator's Saves/Saved Objects. {pictures}",
        order.stem
    ))
}
