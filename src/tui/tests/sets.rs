use crossterm::event::Event;
use insta::assert_snapshot;

use super::Session;

const SET: &str = "Set Name: Trial\nFormat: 2\n\nKeyword: Glow N\nReminder: Gain N life.\n\n\
    Card Name: Imp\nCost: 1B\nType: Creature - Imp\nRules Text: Glow 2\n\n\
    Card Name: Zap\nCost: R\nType: Instant\nRules Text: Find Imp. It glows 1.\nRarity: rare\n\n\
    Card Name: Elf\nType: Token Creature - Elf\n\nCard Name: Bog\nType: Land\n";

fn set() -> Session {
    Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), SET).unwrap())
}

fn saved(session: &mut Session, script: &str) -> String {
    session.press(script);
    session.press("<C-s>");
    session.read("set.txt")
}

#[test]
fn enter_starts_an_indented_ability_and_a_label_goes_back_to_the_margin() {
    let text = saved(
        &mut set(),
        "<Enter><Down><Down><Down><End><Enter>Haste<Enter>Notes: too strong<Enter><Enter>",
    );
    assert!(
        text.contains("Rules Text: Glow 2\n            Haste\nNotes: too strong\n\nCard Name: Zap"),
        "{text}"
    );
}

#[test]
fn pasted_paragraphs_become_abilities() {
    let mut session = set();
    session.press("<Enter><Down><Down><Down><End><Enter>");
    session.send(Event::Paste("Flying\n\n{T}: Draw a card.".into()));
    assert!(
        saved(&mut session, "<Esc>")
            .contains("Glow 2\n            Flying\n            {T}: Draw a card.\n")
    );
}

#[test]
fn a_card_of_two_faces_is_typed_with_enter_and_tab() {
    let script = "aadvent<Enter>Troll<Enter>3G<Enter>Tro<Enter>4/4<Enter>Vig<Tab>, gl<Tab> 1<Enter><Enter>my<Tab><Enter>Toll<Enter>G<Enter><Enter>Scry 1.";
    let text = saved(&mut set(), script).replace(' ', "");
    assert!(
        text.contains("CardName:Troll\nCost:3G\nType:Creature-Tro\nPow/Tgh:4/4\nRulesText:Vigilance,glow1\nRarity:mythic\n---\nCardName:Toll\nCost:G\nType:Sorcery-Adventure\nRulesText:Scry1.\n"),
        "{text}"
    );
}

#[test]
fn up_and_down_go_by_the_rows_of_a_wrapped_line() {
    let mut session = set();
    session.press("<Enter><Down><Down><Down><End>");
    assert!(session.send(Event::Paste(" and on".repeat(8))).contains("          ↳ "));
    assert!(
        saved(&mut session, "<Up>X").contains("Type: Creature - Imp\nRules Text: Glow 2 and on")
    );
    assert!(
        session.read("set.txt").lines().any(|line| line.starts_with("Rules") && line.contains('X'))
    );
}

#[test]
fn renaming_a_card_or_a_keyword_offers_the_rest_of_the_set() {
    let mut session = set();
    session.shows("<Enter><End>ling<Esc>", "Imp is now Impling");
    assert!(saved(&mut session, "yy<Enter>").contains("Find Impling."));
    session.shows("gj<Enter><End><BS><BS><BS><BS><BS><BS>Burn N<Esc>", "in 2 places");
    assert_snapshot!("replacing", session.press("yy"));
    let text = saved(&mut session, "n<Esc>");
    assert!(text.contains("Burn 2") && text.contains("It glows 1"));
}

#[test]
fn replacing_is_one_step_to_undo() {
    let mut session = set();
    assert_eq!(
        saved(&mut session, "<C-f>imp<Enter>orc<Enter><Enter>A<Enter>"),
        SET.replace("Imp", "Orc")
    );
    assert_eq!(saved(&mut session, "u"), SET);
}

#[test]
fn marked_cards_get_a_field_and_are_deleted_together() {
    let mut session = set();
    session.shows("  :set field<Enter>stat<Enter>cut<Enter><Esc>/status:cut<Enter>", "Cards 1/2");
    let text = saved(&mut session, ":mark all<Enter>d");
    assert!(!text.contains("Imp") && !text.contains("Zap") && text.contains("Bog"));
}

#[test]
fn cards_move_and_tokens_are_sorted_and_numbered_apart() {
    let names = |text: String| {
        crate::text::pattern!(r"Card (?:Name|Number): +(.+)")
            .captures_iter(&text)
            .map(|found| found[1].to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut session = set();
    assert_eq!(names(saved(&mut session, "JJK")), "Zap Imp Elf Bog");
    assert_eq!(
        names(saved(&mut session, "T:store<Enter>:number<Enter>")),
        "Bog 1/3 Imp 2/3 Zap 3/3 Elf T1/1"
    );
}

#[test]
fn a_cell_of_the_balance_filters_the_list() {
    let screen = set().press("ijjjll<Enter>");
    assert!(screen.contains("Cards 1/1") && screen.contains("▸○ Zap"), "{screen}");
}

#[test]
fn the_changes_since_the_last_save_are_shown_and_printed() {
    let mut session = set();
    assert_snapshot!("changes", session.press("<Enter><Down><End>B<Esc>GdC<Enter>"));
    session.shows("p", "Print 1 marked card");
}

#[test]
fn an_empty_folder_offers_both_jobs() {
    let screen = Session::prepared("empty/new", |demo| {
        std::fs::create_dir_all(demo.join("empty/new")).unwrap()
    })
    .screen();
    assert!(
        screen.contains("Design cards")
            && screen.contains("print a deck")
            && !screen.contains("Manalink.csv"),
        "{screen}"
    );
}

#[test]
fn a_picture_is_cropped_by_key() {
    let mut session = set();
    session.shows(":crop<Enter>llk++", "70% across, 40% down, zoom 120%");
    assert!(saved(&mut session, "<Enter>").contains("Glow 2\nCrop:        70 40 120\n"));
    assert_eq!(saved(&mut session, ":crop<Enter>:centre<Enter><Enter>"), SET);
}

#[test]
fn the_text_preview_shows_chapters_and_the_other_side() {
    let mut session = Session::prepared("Layouts.txt", |_| {});
    session.shows("", "I,II Each opponent");
    let screen = session.press("/low tide<Enter>");
    assert!(screen.contains("▲ Low Tide Ambush") && screen.contains("↺ Land"), "{screen}");
}

#[test]
fn a_card_that_is_renamed_at_once_keeps_its_label_and_its_art() {
    let mut session = Session::prepared("Lanternfall.txt", |demo| {
        std::fs::create_dir_all(demo.join("Artwork")).unwrap();
        image::RgbImage::new(8, 8).save(demo.join("Artwork/Beacon Warden.png")).unwrap();
    });
    session.shows("<Enter>s<C-s>", "Beacon Warden.png");
    session.press("<Esc>");
    let set = session.read("Lanternfall.txt");
    assert!(
        set.contains("Card Name:   Beacon Wardens")
            && set.contains("Artfile:     Beacon Warden.png"),
        "{set}"
    );
}

#[test]
fn home_stops_at_the_value_and_then_at_the_margin() {
    let text =
        saved(&mut set(), "<Enter><Down><Down><End><Home>Legendary <Down><End><Home><Home># ");
    assert!(text.contains("Type: Legendary Creature - Imp\n# Rules Text"), "{text}");
}

#[test]
fn enter_in_the_flavour_goes_on_to_an_empty_field() {
    let text = "Format: 2\n\nCard Name: Bog\nType: Land\nFlavor Text: Wet.\nRarity:\n";
    let mut session =
        Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), text).unwrap());
    let saved = saved(&mut session, "<Enter><Down><Down><End><Enter> rare");
    assert!(saved.ends_with("Flavor Text: Wet.\nRarity: rare\n"), "{saved}");
}

#[test]
fn a_wide_list_has_whole_types_and_shows_a_cards_text_once() {
    let mut session = set();
    session.size = (160, 50);
    let screen = session.screen();
    assert!(screen.contains("Token Creature — Elf") && !screen.contains("Rules Text"), "{screen}");
    session.shows("v", "Rules Text");
}

#[test]
fn a_picture_leaves_no_stripes_behind_a_dialog() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    session.size = (160, 50);
    assert!(session.screen().contains('▗'));
    assert!(!session.press("i").contains(['▀', '▗']));
}

#[test]
fn the_text_preview_has_no_invented_art() {
    let mut session = set();
    let screen = session.screen();
    assert!(
        screen.contains("no art yet") && !screen.contains('▀'.to_string().repeat(40).as_str()),
        "{screen}"
    );
    assert!(!Session::demo().press("2:catalog<Enter>").contains("no art yet"));
}

#[test]
fn the_crop_shows_the_true_window_as_large_as_it_fits() {
    let mut session = Session::prepared("saga.txt", |demo| {
        image::RgbImage::new(80, 80).save(demo.join("tale.png")).unwrap();
        std::fs::write(demo.join("saga.txt"), "Format: 2\n\nCard Name: Tale\nType: Enchantment - Saga\nRules Text: I - Scry 1.\nArtfile: tale.png\n").unwrap()
    });
    let screen = session.press(":crop<Enter>");
    let rows: Vec<_> =
        screen.lines().map(|line| line.matches('▀').count()).filter(|&cells| cells > 0).collect();
    assert!(rows.len() >= 18 && rows[0] < rows.len(), "{screen}");
}

#[test]
fn the_preview_can_be_switched_off() {
    let mut session = Session::prepared("Lanternfall.txt", |demo| {
        std::fs::write(demo.join("cardwright.toml"), "preview = \"off\"\n").unwrap()
    });
    let screen = session.screen();
    assert!(screen.contains("Rules Text") && !screen.contains('▗'), "{screen}");
}

#[test]
fn a_set_is_compared_with_its_last_commit() {
    let mut session = set();
    for arguments in [
        "init -q",
        "add set.txt",
        "-c user.name=A -c user.email=a@b -c commit.gpgsign=false commit -qm first",
    ] {
        let ran = std::process::Command::new("git")
            .args(arguments.split(' '))
            .current_dir(session.path(""))
            .status();
        let Ok(status) = ran else { return eprintln!("Skipped: git is not installed.") };
        assert!(status.success());
    }
    saved(&mut session, "<Enter><Down><End>B<Esc>");
    session.shows("Ccommit<Enter>", "Imp: 1B → 1BB");
}

#[test]
fn the_preview_shows_the_face_that_the_cursor_is_in() {
    let text = "Format: 2\n\nCard Name: Day\nType: Land\nLayout: transform\n---\nCard Name: Night\nType: Land\n";
    let mut session =
        Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), text).unwrap());
    session.shows("<Enter>", "▲ Day");
    session.shows("<Down><Down><Down><Down>", "▼ Night");
    session.shows("<Up><Up>", "▲ Day");
}
