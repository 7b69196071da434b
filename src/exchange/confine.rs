//! A set from someone else names no file outside its own folder, or it could put any of the user's pictures on a card.

use std::sync::Arc;

use regex::Captures;
use rustc_hash::FxHashMap;

use super::Imported;
use crate::spoiler::Field;
use crate::spoiler::set::write;
use crate::text::safe::file_stem;
use crate::text::wording::{quoted, some_of};
use crate::text::{Diagnostic, fingerprint, pattern};

/// The file's bare name, if its path starts at a root or climbs.
fn brought_inside(path: &str) -> Option<&str> {
    let leads_out = pattern!(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)").is_match(path);
    path.rsplit(['/', '\\', ':'])
        .next()
        .filter(|_| leads_out)
        .map(|name| name.trim_start_matches('.'))
}

impl Imported {
    /// Copies the art that `own_art` gives a name and bytes for, and cuts every other path that leads out to its file's name.
    pub fn confine(&mut self, own_art: impl Fn(&str) -> Option<(String, Vec<u8>)>) {
        let mut taken: FxHashMap<String, u64> = FxHashMap::default();
        let mut carry = |(name, bytes): (String, Vec<u8>)| {
            let (stem, suffix) = name.rsplit_once('.').unwrap_or((&name, ""));
            let (stem, own) = (file_stem(stem), fingerprint(&bytes));
            let mut name = format!("{stem}.{}", suffix.to_lowercase());
            // Two folders may each have a picture of this name.
            if taken
                .get(&name.to_lowercase())
                .is_some_and(|&other| other != own)
            {
                name = format!("{stem}-{:08x}.{}", own as u32, suffix.to_lowercase());
            }
            if taken.insert(name.to_lowercase(), own).is_none() {
                self.files.push((format!("Artwork/{name}"), bytes));
            }
            name
        };
        let mut outside = Vec::new();
        let mut inside = |path: &str| {
            let name = brought_inside(path);
            outside.extend(name.map(|_| quoted(path)));
            name.unwrap_or(path).to_owned()
        };
        for card in &mut self.cards {
            let confined = pattern!(r"(?m)^(?:(Artfile)|Expansion): +(.+)$").replace_all(
                card,
                |line: &Captures<'_>| {
                    let path = &line[2];
                    match line.get(1) {
                        Some(_) => write::line(
                            Field::ArtFile,
                            &own_art(path).map_or_else(|| inside(path), &mut carry),
                        ),
                        None => write::line(Field::Expansion, &inside(path)),
                    }
                },
            );
            *card = confined.into_owned();
        }
        let header = &mut Arc::make_mut(&mut self.preamble).header;
        for path in [&mut header.symbol, &mut header.theme]
            .into_iter()
            .flatten()
        {
            *path = inside(path);
        }
        if !outside.is_empty() {
            let message = format!(
                "not taken, since they lie outside the source's folder: {}",
                some_of(&outside, 5)
            );
            self.notes.push(
                Diagnostic::warning(message)
                    .with_hint("if they are meant, name their folder with --art"),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_leads_out_is_cut_to_its_name() {
        for path in [
            "../a.png",
            "/home/a.png",
            r"C:\art\a.png",
            r"x\..\..\a.png",
            r"\\host\a.png",
            "C:a.png",
        ] {
            assert_eq!(brought_inside(path), Some("a.png"), "{path}");
        }
        for path in ["a.png", "art/a..b.png", "https://example.org/a.png"] {
            assert_eq!(brought_inside(path), None, "{path}");
        }
    }
}
