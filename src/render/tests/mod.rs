//! These tests check the rules of the layout by reading its items.

mod layouts;
mod overlaps;

use std::sync::LazyLock;

use super::font_file::FontRole;
use super::frame::FrameKey;
use super::geometry::{Rect, Rotation};
use super::item::{Item, Lettering, Region, Transform};
use super::skin::Hue;
use super::symbol::Sprite;
use super::{Renderer, Side, Theme};
use crate::card::{Card, Color, ManaSymbol};
use crate::spoiler::Spoiler;

static CLASSIC: LazyLock<Renderer> =
    LazyLock::new(|| Renderer::new(Theme::shipped("classic").unwrap(), None));

fn card(fields: &str) -> Card {
    Spoiler::parse(&format!("Card Name: {fields}\n"), &Default::default()).cards.remove(0).card
}

fn side(fields: &str) -> Side {
    CLASSIC.layout(&card(fields)).remove(0)
}

fn frame(fields: &str) -> FrameKey {
    match side(fields).items[0] {
        Item::Frame(key) => key,
        _ => panic!("a card begins with its frame"),
    }
}

fn words(fields: &str, region: Region) -> Vec<Lettering> {
    let text = |item| match item {
        Item::Text(text) if text.region == region => Some(text),
        _ => None,
    };
    side(fields).items.into_iter().filter_map(text).collect()
}

fn sprites(fields: &str) -> Vec<(Sprite, Rect)> {
    let sprite = |item| match item {
        Item::Sprite(sprite, rect, _) => Some((sprite, rect)),
        _ => None,
    };
    side(fields).items.into_iter().filter_map(sprite).collect()
}

fn warnings(fields: &str) -> String {
    side(fields).warnings.iter().map(|warning| warning.message.clone()).collect()
}

fn right(word: &Lettering) -> f32 {
    word.x + word.text.width * word.size
}

#[test]
fn the_classic_card_has_gencards_measures() {
    let [art, text] =
        ["art", "text"].map(|slot| CLASSIC.theme.templates["normal"].slots[slot].rect);
    assert_eq!([art.width, art.height, text.width, text.height], [570.0, 460.0, 578.0, 306.0]);
    let symbols = sprites("A\nCost: W\nRules Text: T: Rest.");
    let mut sides: Vec<f32> = symbols.iter().map(|(_, rect)| rect.width.round()).collect();
    sides.sort_by(f32::total_cmp);
    assert_eq!(sides, [30.0, 36.0]);
}

#[test]
fn lines_are_38_apart_and_paragraphs_a_fifth_more() {
    let mut baselines: Vec<f32> =
        words(&format!("A\nRules Text: {}end.<br>Next.", "word ".repeat(9)), Region::TextBox)
            .iter()
            .map(|word| word.baseline)
            .collect();
    baselines.dedup();
    assert_eq!(
        [baselines[1] - baselines[0], baselines[2] - baselines[1]].map(|gap| (gap * 10.0).round()),
        [380.0, 456.0]
    );
}

#[test]
fn text_shrinks_until_it_fits_and_warns_when_tiny() {
    let text = |words| format!("A\nRules Text: {}", "word ".repeat(words));
    let sizes = [5, 80, 300].map(|words| side(&text(words)).text_size);
    assert!(sizes[0] > sizes[1] && sizes[1] > sizes[2]);
    assert_eq!(warnings(&text(80)), "");
    assert!(warnings(&text(300)).contains("is tiny") && warnings(&text(3900)).contains("is cut"));
}

#[test]
fn flavour_is_italic_even_without_rules_and_an_attribution_aligns_right() {
    let words = words("A\nFlavor Text: So it goes, they say.\n\t- Someone", Region::TextBox);
    let last = words.last().unwrap();
    assert!(words.iter().all(|word| word.text.role == FontRole::Italic));
    assert_eq!((last.text.text.as_str(), right(last).round()), ("—Someone", 644.0));
}

#[test]
fn a_long_name_shrinks_clear_of_the_cost_and_keeps_its_shadow() {
    let fields = "The Longest Name That Anyone Ever Gave\nCost: 9RRRRR";
    let title = words(fields, Region::Title).remove(0);
    assert!(title.shadow > 0.0 && sprites(fields).iter().all(|(_, cost)| right(&title) < cost.x));
}

#[test]
fn a_symbol_never_parts_from_its_punctuation() {
    for length in 0..40 {
        let fields =
            format!("A\nRules Text: Pay for {} this {{W}}, then rest.", "i".repeat(length));
        let comma =
            words(&fields, Region::TextBox).into_iter().find(|word| word.text.text == ",").unwrap();
        assert!((sprites(&fields)[0].1.bottom() - comma.baseline).abs() < 5.0);
    }
}

#[test]
fn text_is_kerned() {
    let width = |text| CLASSIC.fonts.shape(FontRole::Body, text).width;
    assert!(width("AV") < width("A") + width("V") - 0.02);
}

#[test]
fn all_of_windows_1252_has_glyphs_and_a_missing_one_is_a_warning() {
    let upper: Vec<u8> =
        (0x80..=0xFF).filter(|byte| ![0x81, 0x8D, 0x8F, 0x90, 0x9D].contains(byte)).collect();
    assert_eq!(
        warnings(&format!("A\nFlavor Text: {}", encoding_rs::WINDOWS_1252.decode(&upper).0)),
        ""
    );
    assert!(warnings("界").contains("no glyph for 界"));
}

#[test]
fn the_number_is_centred_at_the_bottom() {
    let number = words("A\nCard #: 1/45", Region::Credit).remove(0);
    assert!(((number.x + right(&number)) / 2.0 - 372.0).abs() < 0.5 && number.baseline > 980.0);
}

#[test]
fn a_basic_land_gets_the_large_symbol() {
    let (sprite, rect) = sprites("Swamp\nType: Basic Land - Swamp").remove(0);
    assert!(sprite == Sprite::Mana(ManaSymbol::Colored(Color::Black)) && rect.width > 200.0);
}

#[test]
fn a_dual_land_without_text_gets_both_symbols() {
    let drawn = sprites("Fen\nType: Land - Swamp Forest");
    assert!(drawn[0].0 == Sprite::Mana(ManaSymbol::Colored(Color::Black)));
    assert!(drawn[1].0 == Sprite::Mana(ManaSymbol::Colored(Color::Green)));
    assert!(drawn[0].1.right() < drawn[1].1.x);
}

#[test]
fn a_coloured_land_differs_only_in_its_text_box_and_line() {
    let [left, right] = frame("A\nColor: LandUB").skins[0];
    assert_eq!(
        [left.ground, left.text_box, right.line],
        [Hue::Land, Hue::Of(Color::Blue), Hue::Of(Color::Black)]
    );
}

#[test]
fn a_flip_card_wears_both_colours_and_turns_its_second_face() {
    let fields = "A\nColor: Red\n---\nCard Name: B\nColor: Blue";
    assert_eq!(
        frame(fields).skins.map(|[left, _]| left.ground),
        [Hue::Of(Color::Red), Hue::Of(Color::Blue)]
    );
    let Some(Item::Group(Transform::Turn(Rotation::UpsideDown), turned)) = side(fields).items.pop()
    else {
        panic!("nothing is turned")
    };
    assert!(matches!(&turned[..], [Item::Text(title)] if title.text.text == "B"));
}

#[test]
fn planeswalkers_and_levellers_get_badges() {
    let badges = |fields| {
        words(fields, Region::Badge)
            .iter()
            .map(|word| word.text.text.trim().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        badges("A\nType: Planeswalker\nLoyalty: 4\nRules Text: +1: Rise.\n\t-2: Fall."),
        "+1 : −2 : 4"
    );
    assert_eq!(
        badges("A\nType: Creature\nRules Text: Level up 1\n\t[Level 4+] Trample | 5/5"),
        "LEVEL 4+ 5/5"
    );
    assert_eq!(badges("A\nRules Text: Roll a d20.<br>1-9 | Rest.<br>10+ | Rise."), "1–9 10+");
    assert_eq!(badges("A\nRules Text: Prototype {1}{R} — 2/1"), "2/1");
}

#[test]
fn every_symbol_has_a_drawing_of_its_own() {
    let cost =
        card("A\nCost: {W}{U}{B}{R}{G}{T}{Q}{S}{C}{X}{Y}{Z}{0}{7}{10}{20}{W/U}{U/B}{2/W}{B/P}")
            .faces
            .remove(0)
            .cost;
    let icons: std::collections::BTreeSet<Vec<u8>> =
        cost.0.iter().map(|&symbol| CLASSIC.icon(symbol, 30).bytes().to_vec()).collect();
    assert_eq!(icons.len(), 20);
}

#[test]
fn the_rare_symbols_are_drawn_and_anything_else_in_braces_is_a_warning() {
    use crate::card::sign::Sign;
    assert!(Sign::ALL.iter().all(|sign| CLASSIC.theme.symbols.contains_key(sign.drawing())));
    let fields = "A\nCost: {HW}\nRules Text: Pay {TK}{CHAOS}{∞}{C/P}.";
    assert_eq!((sprites(fields).len(), warnings(fields).as_str()), (5, ""));
    assert!(warnings("A\nRules Text: Pay {ZORK}.").contains("{ZORK} in A is no symbol"));
    assert!(warnings("A\nCost: {?}").contains("cost of A is not understood"));
}

#[test]
fn generated_art_follows_the_name() {
    let art = |name| CLASSIC.generated_art(card(name).front(), (57, 46)).pixels;
    assert!(art("A") == art("A") && art("A") != art("B"));
}

#[test]
fn a_name_too_small_to_read_is_a_warning() {
    assert!(warnings(&"Very Long ".repeat(9)).contains("is too small to read"));
    assert_eq!(warnings("The Longest Name That Anyone Gave\nCost: 2WU"), "");
}

#[test]
fn right_to_left_text_is_ordered_by_letter_and_by_word_and_starts_at_the_right() {
    let glyphs = |text| {
        CLASSIC
            .fonts
            .shape(FontRole::Body, text)
            .glyphs
            .iter()
            .map(|(glyph, ..)| glyph.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(glyphs("אב12"), [glyphs("12"), glyphs("ב"), glyphs("א")].concat());
    let mut all = words("A\nRules Text: אב Red Ox גד.<br>דה", Region::TextBox);
    assert_eq!(right(&all.pop().unwrap()).round(), 644.0);
    all.sort_by(|one, other| one.x.total_cmp(&other.x));
    let read: Vec<_> =
        all.iter().map(|word| word.text.text.trim_start_matches('\u{200F}')).collect();
    assert_eq!(read, ["גד.", "Red", "Ox", "אב"]);
}

const ADVENTURE: &str = "Troll // Toll\nLayout: adventure\nCost: 3G // U\nType: Creature - Troll // Instant - Adventure\nPow/Tgh: 4/4\nRules Text: Reach // Draw.";

struct Own(&'static str);

impl super::theme::ThemeFiles for Own {
    fn theme(
        &self,
        name: &str,
        _: Option<&std::path::Path>,
    ) -> crate::text::Outcome<super::theme::ThemeText> {
        Ok(match super::theme::shipped_text(name) {
            Some(text) => super::theme::ThemeText { text: text.into(), file: None },
            None => super::theme::ThemeText { text: self.0.into(), file: Some("mine.toml".into()) },
        })
    }

    fn asset(&self, _: &std::path::Path) -> crate::text::Outcome<Vec<u8>> {
        unreachable!()
    }
}

fn lettering(theme: &'static str, fields: &str, text: &str) -> Lettering {
    let side = Renderer::new(Theme::load("mine", &Own(theme)).unwrap(), None)
        .layout(&card(fields))
        .remove(0);
    side.items
        .iter()
        .filter_map(Item::lettering)
        .find(|word| word.text.text == text)
        .unwrap()
        .clone()
}

#[test]
fn an_adventure_has_its_spell_on_the_left_in_its_own_colour() {
    let [name, spell, creature] =
        ["Toll", "Draw.", "Reach"].map(|text| lettering("", ADVENTURE, text));
    assert!(
        name.region == Region::Title
            && name.baseline > 625.0
            && right(&spell) < 372.0
            && creature.x > 372.0
    );
    assert_eq!(frame(ADVENTURE).second.unwrap().ground, Hue::Of(Color::Blue));
    assert_eq!(warnings(ADVENTURE), "");
}

#[test]
fn a_theme_adds_a_template_for_a_type_by_extending_another() {
    let theme = "[templates.wall]\nextends = \"normal\"\nwhen = { type = \"Wall\" }\nslots.title.rect = [200, 300, 400, 40]";
    assert_eq!(lettering(theme, "A\nType: Creature - Wall", "A").x, 200.0);
    assert_eq!(lettering(theme, "A\nType: Creature - Ox", "A").x, 74.0);
}

#[test]
fn a_theme_of_version_1_moves_one_end_of_a_line_and_keeps_the_other() {
    let theme = "version = 1\n[normal.title]\nleft = 174\nbaseline = 90\nalign = \"right\"";
    let title = lettering(theme, "A", "A");
    assert_eq!((right(&title).round(), title.baseline), (680.0, 90.0));
}

#[test]
fn a_theme_of_version_1_with_its_own_text_box_draws_an_adventure_as_one_face() {
    assert_eq!(
        lettering("[normal]\ntext = [83, 700, 578, 200]", ADVENTURE, "Toll").region,
        Region::TextBox
    );
}

#[test]
fn a_template_that_could_not_be_drawn_is_refused_at_its_line() {
    for (theme, cause) in [
        ("\n[templates.a]\nextends = \"a\"", "templates.a.extends"),
        ("\n[templates.normal.slots]\nx = { like = \"y\" }", "slots.x.like"),
        ("\n[templates.normal.slots]\nart = { content = \"card\" }", "no parts"),
        ("\n[templates.normal]\nwhen = { type = \"Ox\" }", "ordinary card"),
        ("\n[templates.flip.slots]\nart = { rotation = 45 }", "0, 90, 180 or 270"),
        ("\n[normal]\nart = [700, 0, 100, 100]", "normal.art: a rectangle"),
    ] {
        let error = Theme::load("mine", &Own(theme)).unwrap_err();
        assert!(error.message.contains(cause) && error.line == Some(3), "{error}");
    }
}

#[test]
fn a_rectangle_turned_onto_the_card_and_back_is_where_it_was() {
    let rect = Rect::from([10.0, 20.0, 30.0, 40.0]);
    assert!(Rotation::ALL.iter().all(|rotation| rotation.held(rotation.on_card(rect)) == rect));
    assert_eq!(Rotation::Left.on_card(rect), Rect::from([20.0, 1002.0, 40.0, 30.0]));
}

#[test]
fn a_name_ends_before_a_cost_that_a_theme_has_raised() {
    let name = "The Longest Name That Anyone Ever Gave";
    assert!(
        right(&lettering(
            "[normal]\ncost = { top = 38, size = 28 }",
            &format!("{name}\nCost: 9WUBRG"),
            name
        )) < 500.0
    );
}
