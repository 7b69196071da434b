//! These tests check where art, expansion symbols and a theme's own files are found, and how they are placed.

use image::{ImageEncoder, Rgb, RgbImage};

use crate::rendering::with_set;
use crate::sandbox::Sandbox;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
/// These are places on a classic card at 75 dpi.
const ART: (u32, u32) = (93, 82);
const MARK: (u32, u32) = (162, 149);

fn save(sandbox: &Sandbox, name: &str, picture: RgbImage) {
    sandbox.write(name, "");
    image::DynamicImage::from(picture).save(sandbox.path(name)).unwrap();
}

fn paint(sandbox: &Sandbox, name: &str, color: [u8; 3]) {
    save(sandbox, name, RgbImage::from_pixel(16, 16, Rgb(color)));
}

/// Returns the colours at some places of the card named A, each rounded to a corner of the colour cube.
fn colors<const N: usize>(sandbox: &Sandbox, flags: &str, places: [(u32, u32); N]) -> [[u8; 3]; N] {
    sandbox.run(&format!("render set.txt --dpi 75 {flags}")).exits(0);
    let card = sandbox.picture("DPI075/A.png");
    let rounded = |sample| match sample {
        0..12 => 0,
        244.. => 255,
        other => other,
    };
    places.map(|place| [0, 1, 2].map(|channel| rounded(card[place][channel])))
}

fn card(fields: &str) -> Sandbox {
    with_set(&format!("Card Name: A\nCost: W\nType: Instant\n{fields}\n"))
}

#[test]
fn art_is_sought_in_artwork_before_the_lists_folder_and_png_before_jpeg_before_gif() {
    let sandbox = card("Artfile: Tower");
    for (name, color) in [
        ("tower.png", RED),
        ("artwork/TOWER.gif", GREEN),
        ("artwork/tower.JPG", BLUE),
        ("artwork/tower.png", RED),
    ] {
        paint(&sandbox, name, color);
        assert_eq!(colors(&sandbox, "", [ART]), [color], "{name}");
    }
}

#[test]
fn art_is_cut_from_the_centre() {
    let sandbox = card("Artfile: wide.png");
    save(
        &sandbox,
        "wide.png",
        RgbImage::from_fn(300, 46, |x, _| Rgb(if (116..184).contains(&x) { GREEN } else { RED })),
    );
    assert_eq!(colors(&sandbox, "", [(24, 82), (161, 82)]), [GREEN; 2]);
}

#[test]
fn art_of_570_by_460_is_placed_pixel_for_pixel() {
    let sandbox = card("Artfile: exact.png");
    let art =
        RgbImage::from_fn(570, 460, |x, y| Rgb([(x * 7) as u8, (y * 5) as u8, (x ^ y) as u8]));
    save(&sandbox, "exact.png", art.clone());
    sandbox.run("render set.txt").exits(0);
    let card = sandbox.picture("DPI300/A.png");
    assert!(art.enumerate_pixels().all(|(x, y, pixel)| card[(87 + x, 100 + y)].0[..3] == pixel.0));
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let sandbox = card("Artfile: photo");
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 100);
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec(),
        )
        .unwrap();
    encoder
        .encode_image(&RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { RED } else { BLUE })))
        .unwrap();
    sandbox.write("photo.jpg", bytes);
    assert_eq!(colors(&sandbox, "", [(140, 40), (40, 130)]), [RED, BLUE]);
}

#[test]
fn a_flip_card_has_its_second_art_turned_on_the_right() {
    let sandbox = card("Artfile: one\n---\nCard Name: B\nType: Land\nArtfile: two");
    paint(&sandbox, "one.png", RED);
    save(
        &sandbox,
        "two.png",
        RgbImage::from_fn(64, 40, |_, y| Rgb(if y < 20 { GREEN } else { BLUE })),
    );
    assert_eq!(colors(&sandbox, "", [(30, 100), (155, 100), (155, 160)]), [RED, BLUE, GREEN]);
}

#[test]
fn art_is_matched_by_card_name_in_the_art_folder() {
    let sandbox = card("");
    paint(&sandbox, "pictures/a.jpg", BLUE);
    assert_eq!(colors(&sandbox, "--art pictures", [ART]), [BLUE]);
}

#[test]
fn missing_art_is_a_warning_and_the_card_is_drawn() {
    card("Artfile: gone")
        .run("render set.txt --dpi 10")
        .exits(1)
        .says("set.txt:1")
        .says("was not found")
        .says("1 image");
}

#[test]
fn expansion_symbols_are_found_by_all_four_lookups() {
    for (fields, file) in [
        ("Expansion: ROOT/far/mark.png", "far/mark.png"),
        ("Expansion: mark.gif", "Symbols/mark.gif"),
        ("Expansion: Torment\nRarity: U", "Symbols/torment_uncommon.jpg"),
        ("Rarity: R", "set_rare.png"),
    ] {
        let sandbox = card(fields);
        sandbox.write(
            "set.txt",
            sandbox.read("set.txt").replace("ROOT", sandbox.root().to_str().unwrap()),
        );
        assert_ne!(colors(&card("Rarity: R"), "", [MARK]), [BLUE]);
        paint(&sandbox, file, BLUE);
        assert_eq!(colors(&sandbox, "", [MARK]), [BLUE], "{fields}");
    }
}

#[test]
fn a_users_theme_changes_colours_geometry_symbols_and_backgrounds() {
    let sandbox = card("Artfile: art");
    paint(&sandbox, "art.png", RED);
    paint(&sandbox, "look/ground.png", GREEN);
    paint(&sandbox, "look/sun.png", BLUE);
    sandbox.write(
        "look/mine.toml",
        "[card]\nblack = \"#0000ff\"\n[normal]\nart = [87, 100, 200, 200]\n[palettes.white]\npicture = \"ground.png\"\n[symbols.white]\npicture = \"sun.png\"\n",
    );
    let [border, art, beside_art, ground, symbol] =
        colors(&sandbox, "--theme look/mine.toml", [(3, 130), (40, 40), ART, (14, 200), (165, 15)]);
    assert_eq!([border, art, ground, symbol], [BLUE, RED, GREEN, BLUE]);
    assert_ne!(beside_art, RED);
}

#[test]
fn a_split_cards_art_is_found_under_its_joined_name() {
    let sandbox = with_set(
        "Card Name: Up // Down\nCost: R // U\nType: Instant // Instant\nRules Text: Rise. // Fall.\nSave As: A\n",
    );
    save(
        &sandbox,
        "Artwork/Up_Down.png",
        RgbImage::from_fn(260, 100, |x, _| Rgb(if x < 130 { RED } else { BLUE })),
    );
    assert_eq!(colors(&sandbox, "", [(55, 190), (55, 68)]), [RED, BLUE]);
}

#[test]
fn an_artist_is_credited_only_under_a_picture() {
    let drawn = |fields: &str, art: bool| {
        let sandbox = card(fields);
        if art {
            paint(&sandbox, "Artwork/A.png", RED);
        }
        sandbox.run("render set.txt --dpi 75 --rulings").exits(0);
        (sandbox.bytes("DPI075/A.png"), sandbox.read("Rulings/A.html"))
    };
    assert!(drawn("Artist: Someone", false) == drawn("", false));
    assert!(drawn("Artist: Someone", true).0 != drawn("", true).0);
}

#[test]
fn a_colour_profile_is_applied() {
    let sandbox = card("Artfile: art.png");
    let mut bytes = Vec::new();
    let mut swapped = moxcms::ColorProfile::new_srgb();
    swapped.cicp = None;
    std::mem::swap(&mut swapped.red_colorant, &mut swapped.blue_colorant);
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(swapped.encode().unwrap()).unwrap();
    encoder.write_image(&RED.repeat(16), 4, 4, image::ExtendedColorType::Rgb8).unwrap();
    sandbox.write("art.png", bytes);
    assert_eq!(colors(&sandbox, "", [ART]), [BLUE]);
}

#[test]
fn a_themes_error_names_the_line_of_its_own_key_where_the_key_repeats() {
    let sandbox = card("");
    sandbox.write(
        "mine.toml",
        "[text]\nsize = 30\n[normal.title]\nsize = 40\n[flip.title]\nsize = \"big\"\n",
    );
    sandbox.run("render set.txt --theme mine.toml").exits(2).says("mine.toml:6");
}
