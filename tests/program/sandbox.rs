//! Each test gets a folder of its own, which holds the demo's catalog and none of the user's settings.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cardwright");
pub const CATALOG: &[u8] = include_bytes!("../../demo/Manalink.csv");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Returns a PlayDeck with a valid header. Cards are written `id count name` and separated by `|`.
pub fn playdeck(name: &str, cards: &str) -> String {
    let line = |card: &str| format!(".{}\r\n", card.replacen(' ', "\t", 2));
    format!(";{name}\r\n;\r\n;\r\n;\r\n;\r\n;1\r\n;4th Edition\r\n;\r\n\r\n")
        + &cards.split('|').map(line).collect::<String>()
}

/// Returns the card lines of a Manalink deck in the form that [`playdeck`] takes.
pub fn cards_of(deck: &str) -> String {
    deck.lines()
        .filter_map(|line| line.strip_prefix('.'))
        .collect::<Vec<_>>()
        .join("|")
        .replace('\t', " ")
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns how much two pictures differ, as the mean difference of their samples, from 0 to 255.
pub fn distance(first: &[u8], second: &[u8]) -> f64 {
    assert_eq!(first.len(), second.len());
    first.iter().zip(second).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        / first.len() as f64
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn new() -> Self {
        let sandbox = Self::empty();
        sandbox.write("Manalink.csv", CATALOG);
        sandbox
    }

    pub fn demo() -> Self {
        let sandbox = Self::empty();
        sandbox.run("demo .").exits(0);
        sandbox
    }

    pub fn with_deck(cards: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("A.dck", playdeck("A", cards));
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        let read = fs::read(self.path(name));
        assert!(read.is_ok(), "no {name} among {:?}", self.files(""));
        read.unwrap()
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.bytes(name)).into_owned()
    }

    #[track_caller]
    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into_rgba8()
    }

    /// Lists every file below a folder, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| {
                entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")
            })
            .collect()
    }

    /// Lists the decks below the default output folder.
    pub fn written(&self) -> Vec<String> {
        self.files("cardwright-out")
            .into_iter()
            .filter(|name| !name.ends_with(".log") && !name.starts_with(".cardwright-"))
            .collect()
    }

    pub fn command_of(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.root())
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env("XDG_CACHE_HOME", self.path(".cache"))
            // This is not an address, so only a test with a server of its own can connect.
            .env("CARDWRIGHT_SCRYFALL", "no server")
            .env("CARDWRIGHT_FONTS", self.path("fonts"))
            .stdin(Stdio::null());
        command
    }

    /// Arguments are separated by spaces, and `~` stands for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.command_of(PROGRAM);
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs a shell line in which `$0` is the program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        self.command_of("sh").args(["-c", line, PROGRAM]).output().unwrap().into()
    }

    /// Returns what `check` says of `A.dck`.
    pub fn check(&self, flags: &str) -> Value {
        self.run(&format!("check A.dck --json {flags}")).json()["decks"][0].take()
    }

    /// Returns `A.dck` as `fix` writes it.
    #[track_caller]
    pub fn fixed(&self, flags: &str) -> String {
        let ran = self.run(&format!("fix A.dck --flat {flags}"));
        assert_ne!(ran.code, Some(2), "{ran:?}");
        self.read("cardwright-out/A.dck")
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "no {text:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Returns the entries of `show --json`, each as `zone count name`.
    #[track_caller]
    pub fn entries(&self) -> String {
        fields(&self.json()["entries"], &["zone", "count", "name"])
    }
}

/// Returns the named fields of each object in an array, with `|` between objects.
#[track_caller]
pub fn fields(array: &Value, keys: &[&str]) -> String {
    let word = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let row = |item: &Value| {
        keys.iter().filter_map(|key| item.get(key)).map(word).collect::<Vec<_>>().join(" ")
    };
    array.as_array().unwrap().iter().map(row).collect::<Vec<_>>().join("|")
}
