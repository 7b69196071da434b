//! This benchmark times the screen from a key to the frame that shows it, in a pseudo-terminal of 120 by 40.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::measure::PROGRAM;
use crate::terminal::{Terminal, command};
use crate::{Fallible, inputs};

const KEYS: usize = 300;
/// A fast typist takes this long between keys.
const BEAT: Duration = Duration::from_millis(40);

pub fn run(lists: &[PathBuf]) -> Fallible {
    let mut spoilers: Vec<(String, Vec<u8>)> = lists
        .iter()
        .map(|path| Ok((path.display().to_string(), fs::read(path)?)))
        .collect::<Fallible<_>>()?;
    if spoilers.is_empty() {
        spoilers.extend(
            [350, 13_305].map(|cards: usize| {
                (format!("{cards} cards"), inputs::spoiler(cards).into_bytes())
            }),
        );
    }
    for (title, text) in spoilers {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("set.txt"), text)?;
        println!("the editor on {title}");
        editor(folder.path())?;
    }
    let folder = tempfile::tempdir()?;
    inputs::decks(folder.path(), 30_000)?;
    println!("the deck list with 30,000 decks");
    decks(folder.path());
    let folder = tempfile::tempdir()?;
    inputs::decks_with_gaps(folder.path(), 30_000)?;
    println!("30,000 decks with 300,000 stand-ins");
    let terminal = open(folder.path(), ".", "/30,000");
    let id = terminal.child.process_id().ok_or("the process has ended")?;
    let status = fs::read_to_string(format!("/proc/{id}/status"))?;
    println!(
        "  most memory: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("").trim()
    );
    Ok(())
}

/// Each query is typed so that its last letters match little, and every card must be looked at.
pub fn picker(folder: &Path) -> Fallible {
    let card = |card: usize| {
        let object = serde_json::json!({"object": "card", "name": inputs::name(card), "mana_cost": "{2}{W}", "type_line": "Creature — Spirit", "oracle_text": inputs::rules(card), "power": "2", "toughness": "3"});
        format!("{object}\n")
    };
    fs::write(folder.join("cards.jsonl"), (0..35_000).map(card).collect::<String>())?;
    fs::write(folder.join("cardwright.toml"), "cards = \"cards.jsonl\"\n")?;
    fs::write(
        folder.join("deck.txt"),
        (1..100).map(|card| format!("1 {}\n", inputs::name(card))).collect::<String>(),
    )?;
    let mut terminal = open(folder, "deck.txt", "Decks 1/1");
    terminal.shows("\ri", "Curve");
    let edit = |at: usize| {
        (["+", "-"][at % 2].to_owned(), move |screen: &str| {
            screen.contains(&format!("{} Creatures", 100 - at % 2))
        })
    };
    terminal.shows("ijj", "");
    time(&mut terminal, "an edit to the figures of 100 cards", (0..KEYS).map(edit));
    for query in ["sarbelkelt", "t:spirit,o:zebra", "id<=w,pow>=2,c:r", "o:~zebra", "-c:r,zebra"] {
        terminal.shows("a", "Add to the");
        type_search(&mut terminal, query);
        terminal.until(|terminal| !terminal.text().contains("Add to the"));
    }
    println!("the catalog in the Cards tab");
    terminal.shows("2", "Catalog 1/");
    for query in ["sarbelkelt", "t:spirit,o:zebra", "m:ww,is:permanent", "pow>=2,order:mv"] {
        terminal.shows("/", "Enter choose");
        type_search(&mut terminal, query);
        terminal.until(|terminal| !terminal.text().contains("Enter choose"));
    }
    Ok(())
}

/// Rejects one offer after another. Each has the next most played card take its place.
pub fn offers(folder: &Path) {
    let mut terminal = open(folder, "deck.txt", "Decks 1/1");
    terminal.shows("P", "Spells to swap");
    terminal.shows("\r", "least played");
    let seen = std::cell::RefCell::new(terminal.text());
    let is_new = |screen: &str| seen.replace(screen.to_owned()) != screen;
    time(&mut terminal, "the next offer", (0..20).map(|_| ("n".to_owned(), is_new)));
}

/// Times each letter, and then leaves the search.
fn type_search(terminal: &mut Terminal, query: &str) {
    // A comma stands for a space, which shows nothing, and so goes with the letter after it.
    let mut from = 0;
    let letters = (1..=query.len()).filter(|&end| !query[..end].ends_with(',')).map(|end| {
        let key = query[std::mem::replace(&mut from, end)..end].replace(',', " ");
        let shown = format!("/ {}", query[..end].replace(',', " "));
        (key, move |screen: &str| screen.contains(&shown))
    });
    time(terminal, &format!("a letter of {}", query.replace(',', " ")), letters);
    terminal.send("\x1b");
}

fn open(folder: &Path, path: &str, ready: &str) -> Terminal {
    let mut command = command(folder, &[PROGRAM, path, "--preview", "text"]);
    command.env("COLORTERM", "truecolor");
    let began = Instant::now();
    let mut terminal = Terminal::start(command, (120, 40));
    terminal.shows("", "1 Decks");
    let first = began.elapsed();
    terminal.shows("", ready);
    println!("  first frame {first:.1?}, filled after {:.0?}", began.elapsed());
    while terminal.receive(Duration::from_millis(500)) {}
    terminal
}

/// Sends each key, and waits until the screen's text passes the test that goes with it.
fn time<T: Fn(&str) -> bool>(
    terminal: &mut Terminal,
    what: &str,
    keys: impl Iterator<Item = (String, T)>,
) {
    let mut times = Vec::new();
    let mut sizes = Vec::new();
    for (key, shown) in keys {
        let began = Instant::now();
        let before = terminal.received.len();
        terminal.send(&key);
        terminal.until(|terminal| shown(&terminal.text()));
        times.push(began.elapsed());
        while terminal.receive(BEAT) {}
        sizes.push(terminal.received.len() - before);
    }
    times.sort();
    sizes.sort();
    let [middle, high] = [times.len() / 2, times.len() * 99 / 100];
    println!(
        "  {what}: median {:.1?}, 99th percentile {:.1?}; median {} bytes, most {}",
        times[middle],
        times[high],
        sizes[middle],
        sizes[sizes.len() - 1]
    );
}

fn editor(folder: &Path) -> Fallible {
    let mut terminal = open(folder, "set.txt", "text at ");
    // A new card is added, so that the keys mean the same in any list.
    terminal.shows("aBench", "Bench");
    terminal.send(&"\x1b[B".repeat(4));
    // In a list without labels, the rules are a further line.
    let labelled = terminal.text().contains("Text:");
    terminal.send(if labelled { "\x1b[F" } else { "\x1b[F\r" });
    while terminal.receive(Duration::from_millis(500)) {}
    // Each letter is on the screen twice, in the editor and on the card. A space goes with the letter after it.
    let letter = |at: usize| {
        (if at.is_multiple_of(5) { " ø" } else { "ø" }.to_owned(), move |screen: &str| {
            screen.matches('ø').count() >= 2 * at
        })
    };
    time(&mut terminal, "key to editor and card text", (1..=KEYS).map(letter));

    // A new colour changes the whole frame.
    terminal.send("\x1b[1;5H\x1b[B\x1b[F");
    terminal.shows("47", "47");
    let cost = (0..KEYS / 3).map(|at| {
        let typed = at % 2 == 0;
        (if typed { "R" } else { "\x7f" }.to_owned(), move |screen: &str| {
            screen.contains("47R") == typed
        })
    });
    time(&mut terminal, "key in the cost", cost);
    terminal.send(if labelled { "\t\t\t" } else { "\x1b[1;5F" });
    while terminal.receive(Duration::from_millis(500)) {}

    let size = |screen: &str| {
        screen.split("text at ").nth(1).and_then(|rest| rest.get(..3)).map(str::to_owned)
    };
    let before = size(&terminal.text());
    terminal.send(&format!("\x1b[200~{}\x1b[201~", " and so on".repeat(20)));
    terminal.until(|terminal| size(&terminal.text()) != before);
    let fits = (0..KEYS / 3).map(|at| {
        (["\x1a", "\x19"][at % 2].to_owned(), {
            let before = &before;
            move |screen: &str| (size(screen) == *before) == (at % 2 == 0)
        })
    });
    time(&mut terminal, "undo or redo to the new font size", fits);

    while terminal.receive(Duration::from_secs(2)) {}
    let id = terminal.child.process_id().ok_or("the process has ended")?;
    let busy = cpu_time(id)?;
    std::thread::sleep(Duration::from_secs(3));
    println!("  CPU in three idle seconds: {:?}", cpu_time(id)?.saturating_sub(busy));
    let began = Instant::now();
    portable_pty::ChildKiller::kill(&mut *terminal.child.clone_killer())?;
    terminal.child.wait()?;
    println!("  a hang-up ends it in {:.0?}", began.elapsed());
    Ok(())
}

fn cpu_time(process: u32) -> Fallible<Duration> {
    let thread = |entry: std::io::Result<fs::DirEntry>| {
        let times = fs::read_to_string(entry?.path().join("schedstat"))?;
        Ok(Duration::from_nanos(times.split(' ').next().unwrap_or("").parse()?))
    };
    fs::read_dir(format!("/proc/{process}/task"))?.map(thread).sum()
}

fn decks(folder: &Path) {
    let mut terminal = open(folder, ".", "/30,000");
    let showing =
        |key: &str, text: String| (key.to_owned(), move |screen: &str| screen.contains(&text));
    time(&mut terminal, "next deck", (2..KEYS).map(|at| showing("j", format!("Decks {at}/"))));
    terminal.send("/");
    let query = "sarbel tkel";
    let letters =
        (1..=query.len()).filter(|&end| !query[..end].ends_with(' ')).scan(0, |from, end| {
            Some(showing(&query[std::mem::replace(from, end)..end], format!("/ {}", &query[..end])))
        });
    time(&mut terminal, "a letter of the filter", letters);
    terminal.shows("\x1b", "/30,000");
    time(&mut terminal, "accept every sure fix", [showing("S", "Accepted".to_owned())].into_iter());
}
