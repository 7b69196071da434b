//! These tests run the real program in a pseudo-terminal.

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{PROGRAM, Sandbox};
use crate::terminal::{Terminal, command};

pub fn open(sandbox: &Sandbox, arguments: &[&str], variables: &[(&str, &str)]) -> Terminal {
    let mut command = command(sandbox.root(), &[&[PROGRAM], arguments].concat());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    Terminal::start(command, (80, 24))
}

pub fn signal(terminal: &Terminal, signal: Signal) {
    kill_process(Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap(), signal)
        .unwrap();
}

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    let screen = terminal.emulator.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(format!("{:?}", terminal.master.get_termios().unwrap().local_flags).contains("ICANON"));
}

/// Accepts the demo's first fix, rejects its second, and writes.
pub fn review_a_deck(terminal: &mut Terminal, sandbox: &Sandbox) {
    terminal.shows("", "Decks 1/13");
    terminal.shows("\r", "Savanah");
    terminal.shows("ynw", "Wrote 13 decks");
    assert_eq!(
        sandbox.read("cardwright-out/Unmatched/Angel Host.dck"),
        sandbox.read("Angel Host.dck").replace(".9\t4\tSavanah", ".213\t4\tSavannah")
    );
}

#[test]
fn a_deck_is_reviewed_and_written_and_the_terminal_given_back() {
    let sandbox = Sandbox::demo();
    let mut terminal = open(&sandbox, &["--mouse"], &[]);
    review_a_deck(&mut terminal, &sandbox);
    terminal.send("q");
    assert_eq!(terminal.exit_code(), 0);
    assert_restored(&terminal);
}

#[test]
fn a_signal_gives_the_terminal_back_and_keeps_unsaved_text() {
    for (sent, code) in [(Signal::TERM, 143), (Signal::HUP, 129), (Signal::INT, 130)] {
        let sandbox = Sandbox::demo();
        let mut terminal = open(&sandbox, &["Lanternfall.txt", "--mouse"], &[]);
        terminal.shows("", "Beacon Warden");
        terminal.shows("\r\x1b[F Prime", "Warden Prime");
        signal(&terminal, sent);
        assert_eq!(terminal.exit_code(), code);
        assert_restored(&terminal);
        open(&sandbox, &["Lanternfall.txt"], &[]).shows("", "unsaved text");
    }
}

#[test]
fn it_can_be_suspended_and_continued_from_a_shell() {
    let sandbox = Sandbox::demo();
    let mut terminal = Terminal::start(command(sandbox.root(), &["sh", "-i"]), (80, 24));
    terminal.shows(&format!("'{PROGRAM}' --preview text\r"), "Decks 1/13");
    terminal.shows(":suspend\r", "Stopped");
    assert!(!terminal.emulator.screen().alternate_screen());
    terminal.shows("fg\r", "Decks 1/13");
    terminal.shows("j", "Decks 2/13");
}

#[test]
fn the_outside_editor_has_the_keyboard_and_its_change_is_shown() {
    let sandbox = Sandbox::demo();
    sandbox.write(
        ".editor",
        "echo \"at $1\"; read name; sed \"s/Fogbound/$name/\" \"$2\" > .new; mv .new \"$2\"\n",
    );
    let mut terminal =
        open(&sandbox, &["Lanternfall.txt", "--preview", "text"], &[("EDITOR", "sh .editor")]);
    terminal.shows("", "Fogbound");
    terminal.shows("E", "at +9");
    terminal.shows("Mistbound\r", "Cards 1/21");
    terminal.shows("", "Mistbound");
}

#[test]
fn no_color_leaves_every_cell_uncoloured() {
    let sandbox = Sandbox::demo();
    let mut terminal = open(&sandbox, &["Lanternfall.txt"], &[("NO_COLOR", "1")]);
    terminal.shows("", "Vigilance");
    let mut cells = (0..24)
        .flat_map(|row| (0..80).map(move |column| (row, column)))
        .map(|(row, column)| terminal.emulator.screen().cell(row, column).unwrap());
    assert!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
}

#[test]
fn the_light_theme_paints_its_background_and_a_resize_redraws() {
    let sandbox = Sandbox::demo();
    let mut terminal = open(&sandbox, &["--colors", "light"], &[("COLORTERM", "truecolor")]);
    terminal.shows("", "Decks 1/13");
    terminal.emulator.screen_mut().set_size(50.try_into().unwrap(), 160.try_into().unwrap());
    terminal
        .master
        .resize(portable_pty::PtySize { rows: 50, cols: 160, ..Default::default() })
        .unwrap();
    terminal.until(|terminal| {
        matches!(
            terminal.emulator.screen().cell(49, 159).unwrap().bgcolor(),
            vt100::Color::Rgb(200.., 200.., 200..)
        )
    });
}

#[test]
fn corrupt_saved_decisions_are_set_aside() {
    let sandbox = Sandbox::demo();
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "Decks 1/13");
    terminal.shows("\ry", "✓ likely");
    signal(&terminal, Signal::HUP);
    terminal.exit_code();
    let folder = ".config/cardwright/decisions";
    sandbox.write(format!("{folder}/{}", sandbox.files(folder)[0]), "{\"version\":");
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "saved work cannot be read");
    assert_eq!(sandbox.read(&format!("{folder}/{}", sandbox.files(folder)[0])), "{\"version\":");
}

#[test]
fn a_folder_that_vanishes_leaves_the_screen_running() {
    let sandbox = Sandbox::empty();
    sandbox.run("demo inner");
    let mut terminal = open(&sandbox, &["inner"], &[]);
    terminal.shows("", "Decks 1/13");
    std::fs::rename(sandbox.path("inner"), sandbox.path("moved")).unwrap();
    terminal.shows("", "no such file");
    terminal.send("q");
    assert_eq!(terminal.exit_code(), 0);
    assert!(!sandbox.path("inner").exists());
}
