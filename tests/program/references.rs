//! Each layout is compared with its reference image. `UPDATE_EXPECTED=1 cargo test references` redraws the images.

use image::GenericImageView;

use crate::sandbox::{Sandbox, distance};

fn assert_like_references(set: &str, theme: &str, cards: &[(&str, &str)]) {
    let sandbox = Sandbox::demo();
    sandbox.run(&format!("render {set} --dpi 75 --small --theme {theme}")).exits(0);
    for (layout, card) in cards {
        let drawn = format!("DPI075/{card}.png");
        let path = format!("{}/tests/references/{theme}-{layout}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            std::fs::write(&path, sandbox.bytes(&drawn)).unwrap();
        }
        let drawn = sandbox.picture(&drawn);
        let reference = image::open(&path).unwrap().into_rgba8();
        assert_eq!(drawn.dimensions(), reference.dimensions());
        // The cards are compared tile by tile, so that one moved word is not lost in the mean of a whole card.
        for (x, y) in (0..15).flat_map(|x| (0..21).map(move |y| (x * 12 + 3, y * 12 + 4))) {
            let [ours, theirs] =
                [&drawn, &reference].map(|picture| picture.view(x, y, 12, 12).to_image());
            assert!(distance(&ours, &theirs) < 2.0, "{path} differs near ({x}, {y})");
        }
    }
}

#[test]
fn classic_cards_look_as_they_did() {
    assert_like_references(
        "Lanternfall.txt",
        "classic",
        &[
            ("normal", "Beacon_Warden"),
            ("hybrid", "Bonfire_Reveler"),
            ("planeswalker", "Ysolde_Keeper_of_Lamps"),
            ("leveller", "Glowcap_Forager"),
            ("split", "Spark_and_Douse"),
            ("flip", "Moth_Tender"),
            ("back", "What_Walks_His_Round"),
            ("basic-land", "Forest"),
        ],
    );
}

#[test]
fn modern_cards_look_as_they_did() {
    assert_like_references(
        "Lanternfall.txt",
        "modern",
        &[
            ("artifact", "Clockwork_Lamplighter"),
            ("land", "Drowned_Lighthouse"),
            ("planeswalker", "Ysolde_Keeper_of_Lamps"),
            ("split", "Spark_and_Douse"),
            ("flip", "Moth_Tender"),
        ],
    );
}

#[test]
fn current_and_draft_cards_look_as_they_did() {
    let both = [
        ("saga", "The_Lamplighters_Strike"),
        ("legend", "Dawn_Made_Flesh"),
        ("battle", "Siege_of_the_Beacon"),
        ("station", "Lightship_Perpetua"),
        ("back", "Dusk_Entire"),
    ];
    assert_like_references("Layouts.txt", "draft", &both);
    let more = [
        ("room", "Oil_Cellar_and_Lamp_Gallery"),
        ("modal", "Tidal_Flats"),
        ("planeswalker", "Corvin_the_Snuffer"),
        ("token", "Soldier"),
    ];
    assert_like_references("Layouts.txt", "current", &[&both[..], &more].concat());
}
