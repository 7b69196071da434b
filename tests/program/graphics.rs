//! A mock terminal for each graphics protocol decodes what it is sent, and finds the card in it.

use std::io::Read;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::RgbaImage;
use image::imageops::{crop_imm, thumbnail};
use regex::bytes::Regex;

use crate::sandbox::{PROGRAM, Sandbox, distance};
use crate::terminal::{Terminal, command};

type Decoder = fn(&[u8]) -> Vec<RgbaImage>;

const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62c";

fn kitty(sent: &[u8]) -> Vec<RgbaImage> {
    let mut pictures = Vec::new();
    let mut control = String::new();
    let mut data = Vec::new();
    for chunk in Regex::new(r"\x1b_G(q=2[^;]*);([^\x1b]*)\x1b\\").unwrap().captures_iter(sent) {
        control += &format!(",{}", String::from_utf8_lossy(&chunk[1]));
        data.extend(STANDARD.decode(&chunk[2]).unwrap());
        if control.ends_with("m=0") {
            let number = |key| {
                control.split(',').find_map(|pair| pair.strip_prefix(key)).unwrap().parse().unwrap()
            };
            let mut pixels = std::mem::take(&mut data);
            if control.contains("o=z") {
                flate2::read::ZlibDecoder::new(&std::mem::take(&mut pixels)[..])
                    .read_to_end(&mut pixels)
                    .unwrap();
            }
            pictures.push(RgbaImage::from_raw(number("s="), number("v="), pixels).unwrap());
            control.clear();
        }
    }
    pictures
}

fn sixel(sent: &[u8]) -> Vec<RgbaImage> {
    let decode = |found: regex::bytes::Match| {
        let picture = icy_sixel::SixelImage::decode(found.as_bytes()).unwrap();
        RgbaImage::from_raw(picture.width as u32, picture.height as u32, picture.pixels).unwrap()
    };
    Regex::new(r"\x1bP[0-9;]*q[^\x1b]*\x1b\\").unwrap().find_iter(sent).map(decode).collect()
}

fn iterm2(sent: &[u8]) -> Vec<RgbaImage> {
    let decode = |found: regex::bytes::Captures| {
        image::load_from_memory(&STANDARD.decode(&found[1]).unwrap()).unwrap().into_rgba8()
    };
    Regex::new(r"\x1b\]1337;File=[^:]*:([^\x07]*)\x07")
        .unwrap()
        .captures_iter(sent)
        .map(decode)
        .collect()
}

fn open(sandbox: &Sandbox, arguments: &[&str], answer: &'static str) -> Terminal {
    let mut terminal =
        Terminal::start(command(sandbox.root(), &[&[PROGRAM], arguments].concat()), (160, 40));
    terminal.answer = answer;
    terminal
}

fn nth_picture(terminal: &mut Terminal, decode: Decoder, at: usize) -> RgbaImage {
    terminal.until(|terminal| {
        !terminal.receive(Duration::from_millis(50)) && decode(&terminal.received).len() > at
    });
    decode(&terminal.received).swap_remove(at)
}

/// Says which of the demo's first three cards a picture shows.
fn card_in(picture: &RgbaImage, sandbox: &Sandbox) -> Option<&'static str> {
    let small = |card: &RgbaImage| {
        thumbnail(
            &*crop_imm(
                card,
                card.width() / 20,
                card.width() / 20,
                card.width() * 9 / 10,
                card.width() * 13 / 10,
            ),
            18,
            26,
        )
    };
    sandbox
        .run("render Lanternfall.txt --dpi 75 --card Beacon~Warden --card Herald~of~the~Ninth~Dawn --card Tideglass~Scholar")
        .exits(0);
    ["Herald_of_the_Ninth_Dawn", "Tideglass_Scholar", "Beacon_Warden"].into_iter().find(|name| {
        distance(&small(picture), &small(&sandbox.picture(&format!("DPI075/{name}.png")))) < 6.0
    })
}

fn assert_sends_the_card(flags: &[&str], answer: &'static str, decode: Decoder) {
    let sandbox = Sandbox::demo();
    let mut terminal = open(&sandbox, &[&["Lanternfall.txt"], flags].concat(), answer);
    assert_eq!(card_in(&nth_picture(&mut terminal, decode, 0), &sandbox), Some("Beacon_Warden"));
    terminal.send("j");
    assert_eq!(
        card_in(&nth_picture(&mut terminal, decode, 1), &sandbox),
        Some("Herald_of_the_Ninth_Dawn")
    );
}

#[test]
fn kitty_is_detected_and_sent_the_card() {
    assert_sends_the_card(&[], KITTY, kitty);
}

#[test]
fn kitty_is_sent_the_card_compressed_if_it_can_unpack_it() {
    assert_sends_the_card(&[], "\x1b_Gi=31;OK\x1b\\\x1b_Gi=32;OK\x1b\\", kitty);
}

#[test]
fn sixel_is_detected_and_sent_the_card() {
    assert_sends_the_card(&[], "\x1b[6;16;8t\x1b[?62;4;22c", sixel);
}

#[test]
fn iterm2_is_detected_and_sent_the_card() {
    assert_sends_the_card(&[], "\x1bP>|iTerm2 3.5\x1b\\\x1b[?62;4c", iterm2);
}

#[test]
fn the_flag_overrides_detection() {
    assert_sends_the_card(&["--preview", "sixel"], KITTY, sixel);
}

#[test]
fn a_burst_of_typing_sends_one_picture_and_keys_that_change_nothing_send_none() {
    for (preview, decode) in [("kitty", kitty as Decoder), ("sixel", sixel), ("iterm2", iterm2)] {
        let sandbox = Sandbox::demo();
        let mut terminal = open(&sandbox, &["Lanternfall.txt", "--preview", preview], "");
        let first = nth_picture(&mut terminal, decode, 0);
        terminal.shows("\r\x1b[B\x1b[A\x1b[F", "Ctrl-S");
        while terminal.receive(Duration::from_millis(600)) {}
        terminal.send(" of the Farthest Shore");
        assert!(nth_picture(&mut terminal, decode, 1) != first, "{preview}");
        terminal.shows("\x13", "Saved");
        while terminal.receive(Duration::from_millis(600)) {}
        assert_eq!(decode(&terminal.received).len(), 2, "{preview}");
    }
}

#[test]
fn a_decks_card_is_text_unless_it_has_art_of_its_own() {
    let sandbox = Sandbox::demo();
    std::fs::create_dir_all(sandbox.path("Artwork")).unwrap();
    image::RgbImage::new(8, 8).save(sandbox.path("Artwork/Serra Angel.png")).unwrap();
    let mut terminal = open(&sandbox, &["Angel Host.dck"], KITTY);
    terminal.shows("", "Savanah");
    terminal.shows("\rv", "▐ Savannah Lions");
    while terminal.receive(Duration::from_millis(600)) {}
    assert!(kitty(&terminal.received).is_empty());
    terminal.send("j");
    let picture = nth_picture(&mut terminal, kitty, 0);
    assert!((f64::from(picture.height()) / f64::from(picture.width()) - 1.4).abs() < 0.1);
}

#[test]
fn warp_gets_no_kitty_placeholders() {
    assert_sends_the_card(&[], "\x1b_Gi=31;OK\x1b\\\x1bP>|Warp(v0.2025)\x1b\\\x1b[?62c", iterm2);
}

/// Plays tmux, which answers for itself, and the terminal around it, which answers only if tmux passes the question on.
fn inside_tmux(sandbox: &Sandbox, outer_answer: Option<&'static str>) -> Terminal {
    let mut program = command(sandbox.root(), &[PROGRAM, "Lanternfall.txt"]);
    program.env("TERM", "tmux-256color");
    let mut terminal = Terminal::start(program, (160, 40));
    terminal.answer = "\x1bP>|tmux 3.4\x1b\\";
    terminal.wrapped_answer = outer_answer;
    terminal
}

#[test]
fn inside_tmux_the_terminal_around_it_is_asked_and_sent_the_card() {
    let sandbox = Sandbox::demo();
    let mut terminal = inside_tmux(&sandbox, Some(KITTY));
    let picture = Regex::new(r"\x1bPtmux;\x1b\x1b_G[^;]*a=T").unwrap();
    terminal.until(|terminal| picture.is_match(&terminal.received));
}

#[test]
fn the_setting_of_tmux_that_keeps_pictures_out_is_named_once() {
    let sandbox = Sandbox::demo();
    inside_tmux(&sandbox, None).shows("", "allow-passthrough");
    assert!(sandbox.path(".config/cardwright/tmux-advised").exists());
}

#[test]
fn a_plain_terminal_gets_ascii_without_colours_or_questions() {
    let sandbox = Sandbox::demo();
    let mut program = command(sandbox.root(), &[PROGRAM]);
    program.env("TERM", "vt100");
    program.env("LC_ALL", "C");
    let mut terminal = Terminal::start(program, (80, 24));
    terminal.shows("", ">* Angel Host");
    terminal.shows("2", "Beacon Warden");
    assert!(terminal.received.is_ascii());
    assert!(
        !Regex::new(r"\x1b_G|[\[;][34][0-8][;m]")
            .unwrap()
            .is_match(&Regex::new(r"\[[0-9;]*H").unwrap().replace_all(&terminal.received, b""))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_desktop_the_card_opens_in_the_systems_viewer() {
    let sandbox = Sandbox::demo();
    sandbox.write("bin/xdg-open", "#!/bin/sh\n/bin/cp \"$1\" part && /bin/mv part viewed.png\n");
    sandbox.shell("chmod +x bin/xdg-open").exits(0);
    let mut program = command(sandbox.root(), &[PROGRAM, "Lanternfall.txt"]);
    program.env("PATH", sandbox.path("bin"));
    program.env("DISPLAY", ":9");
    program.env("XDG_CACHE_HOME", sandbox.path(".cache"));
    let mut terminal = Terminal::start(program, (80, 24));
    terminal.shows("", "Beacon Warden");
    terminal.shows(":picture\r", "picture viewer.");
    terminal.until(|_| sandbox.path("viewed.png").exists());
    assert_eq!(card_in(&sandbox.picture("viewed.png"), &sandbox), Some("Beacon_Warden"));
}
