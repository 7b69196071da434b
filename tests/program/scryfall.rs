//! This small server stands in for Scryfall on the loopback address, and serves invented cards.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trouble {
    #[default]
    None,
    Busy,
    Cut,
    /// The cards have this field under another name.
    Renamed(&'static str),
    OneCard,
    Page,
    /// The server says nothing after it is asked for the file.
    Stalled,
    Forbidden,
}

#[derive(Default)]
pub struct State {
    pub trouble: Trouble,
    /// These are the days of the month on which the cards and the tags were made.
    pub days: [u8; 2],
    pub asked: Vec<String>,
}

pub struct Scryfall {
    pub base: String,
    state: Arc<Mutex<State>>,
}

fn cards(base: &str) -> Vec<Value> {
    let pictures = |name: &str| json!({ "large": format!("{base}/pictures/{name}") });
    let card = |name: &str, set: &str, own: Value| {
        let mut card = json!({
            "object": "card", "oracle_id": name, "name": name, "layout": "normal", "lang": "en", "set": set, "collector_number": "1",
            "rarity": "common", "released_at": "2020-01-01", "image_status": "highres_scan", "game_changer": false,
            "image_uris": pictures(&format!("{set}-{}", &name[..3])), "prices": { "usd": "5.00" },
            "legalities": { "commander": "legal", "modern": "legal", "vintage": "legal" },
        });
        card.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        card
    };
    let bolt = |more: Value| {
        let mut bolt =
            json!({ "mana_cost": "{R}", "type_line": "Instant", "oracle_text": "Invented text." });
        bolt.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        bolt
    };
    vec![
        card(
            "Lightning Bolt",
            "old",
            bolt(json!({ "released_at": "1999-01-01", "prices": { "usd": "0.50" } })),
        ),
        card("Lightning Bolt", "new", bolt(json!({ "rarity": "rare" }))),
        card(
            "Reed Queen",
            "tst",
            json!({
                "layout": "normal", "mana_cost": "{9}", "type_line": "Creature", "oracle_text": "A playtest card.", "oracle_id": "other",
                "released_at": "2025-01-01", "legalities": { "commander": "not_legal" },
            }),
        ),
        card(
            "Reed Queen",
            "new",
            json!({
                "mana_cost": "{2}{G}{G}", "type_line": "Legendary Creature — Elf", "power": "3", "toughness": "3", "game_changer": true,
                "oracle_text": "{T}: Add {G}.\nWhen Reed Queen enters, create a 1/1 green Reed creature token.", "produced_mana": ["G"],
                "legalities": { "commander": "legal", "modern": "banned", "vintage": "restricted" },
            }),
        ),
        card(
            "Reed",
            "tnew",
            json!({ "layout": "token", "type_line": "Token Creature — Reed", "power": "1", "toughness": "1", "colors": ["G"] }),
        ),
        card(
            "Bog Ox",
            "new",
            json!({ "mana_cost": "{3}{B}", "type_line": "Creature — Ox", "power": "2", "toughness": "5", "image_status": "missing" }),
        ),
        card(
            "Dawn Elk // Dusk Mire",
            "new",
            json!({ "layout": "modal_dfc", "image_uris": null, "card_faces": [
            { "name": "Dawn Elk", "mana_cost": "{1}{W}", "type_line": "Creature — Elk", "oracle_text": "Vigilance", "power": "2", "toughness": "2", "image_uris": pictures("front") },
            { "name": "Dusk Mire", "type_line": "Land", "oracle_text": "{T}: Add {B}.", "image_uris": pictures("back") },
        ] }),
        ),
    ]
}

fn tags() -> Vec<Value> {
    let tag = |slug: &str, parents: &[&str], cards: &[&str]| {
        let taggings: Value = cards.iter().map(|id| json!({ "oracle_id": id })).collect();
        json!({ "object": "tag", "id": slug, "slug": slug, "aliases": [format!("{slug} too")], "parent_ids": parents, "taggings": taggings })
    };
    vec![
        tag("ramp", &[], &[]),
        tag("tapper", &["mana-dork"], &[]),
        tag("mana-dork", &["ramp", "tapper"], &["Reed Queen"]),
        tag("removal", &[], &["Lightning Bolt", "other"]),
    ]
}

/// Returns the gzipped bulk file of this kind.
pub fn file(kind: &str, base: &str) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    for row in if kind == "oracle_tags" { tags() } else { cards(base) } {
        writeln!(packed, "{row}").unwrap();
    }
    packed.finish().unwrap()
}

fn reply(mut stream: TcpStream, base: &str, state: &Mutex<State>) -> std::io::Result<()> {
    let head: Vec<String> = BufReader::new(&stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let path = head[0].split(' ').nth(1).unwrap();
    let has = |header: &str| head.iter().any(|line| line.to_lowercase().starts_with(header));
    let (trouble, days) = {
        let mut state = state.lock().unwrap();
        state.asked.push(path.to_owned());
        (state.trouble, state.days)
    };
    let entry = |(kind, day): (&str, u8)| {
        json!({
            "type": kind, "updated_at": format!("2020-01-{:02}T09:00:00.000+00:00", day + 1),
            "jsonl_download_uri": format!("{base}/files/{kind}"), "compressed_size": file(kind, base).len(),
        })
    };
    let (status, body) = match path.strip_prefix("/files/") {
        _ if trouble == Trouble::Busy => (429, Vec::new()),
        _ if trouble == Trouble::Forbidden => {
            (403, br#"{"object": "error", "details": "This address is blocked."}"#.to_vec())
        }
        Some(_) if trouble == Trouble::Stalled => {
            return std::io::copy(&mut stream, &mut std::io::sink()).map(drop);
        }
        _ if !has("user-agent: cardwright") || !has("accept:") => (400, Vec::new()),
        Some(_) if trouble == Trouble::Page => (200, b"Please sign in\nto this network\n".to_vec()),
        Some("default_cards") if let Trouble::Renamed(field) = trouble => {
            let rows: Vec<String> = cards(base).iter().map(Value::to_string).collect();
            (
                200,
                (rows[1..].join("\n").replace(&format!("\"{field}\""), "\"other\"") + &rows[0])
                    .into_bytes(),
            )
        }
        Some("default_cards") if trouble == Trouble::OneCard => {
            (200, cards(base)[0].to_string().into_bytes())
        }
        Some(kind) => (200, file(kind, base)),
        None if path == "/bulk-data" => {
            let data: Value =
                ["default_cards", "oracle_tags"].into_iter().zip(days).map(entry).collect();
            (200, json!({ "data": data }).to_string().into_bytes())
        }
        None => {
            let mut picture = Cursor::new(Vec::new());
            image::RgbImage::from_pixel(67, 93, [200, 10, 120].into())
                .write_to(&mut picture, image::ImageFormat::Jpeg)
                .unwrap();
            (200, picture.into_inner())
        }
    };
    write!(
        stream,
        "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    )?;
    match trouble {
        Trouble::Cut if path.starts_with("/files/") => stream.write_all(&body[..body.len() / 2]),

        _ => stream.write_all(&body),
    }
}

impl Scryfall {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            base: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let base = server.base.clone();
        let state = Arc::clone(&server.state);
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|stream| _ = reply(stream, &base, &state))
        });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Returns the paths that were requested since the last call, sorted by name.
    pub fn take_asked(&self) -> String {
        let mut asked = std::mem::take(&mut self.state().asked);
        asked.sort();
        asked.join(" ")
    }

    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> std::process::Command {
        let mut command = sandbox.command(arguments);
        command.env("CARDWRIGHT_SCRYFALL", &self.base).env("NO_PROXY", "*").env("no_proxy", "*");
        command
    }

    pub fn run(&self, sandbox: &Sandbox, arguments: &str) -> Ran {
        self.command(sandbox, arguments).output().unwrap().into()
    }
}
