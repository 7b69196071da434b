//! A set from someone else names no file outside its own folder, or it could put any of the user's pictures on a card.

use std::sync::Arc;

use regex::Captures;
use rustc_hash::FxHashMap;

use super::Imported;
use crate::spoiler::Field;
use crate::spoiler::set::{Preamble, write};
use crate::text::safe::file_stem;
use crate::text::wording::{quoted, some_of};
use crate::text::{Diagnostic, fingerprint, pattern};

/// Whether a path starts at a root or climbs.
fn leads_out(path: &str) -> bool {
    pattern!(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)").is_match(path)
}

impl Imported {
    /// Copies the art that `own_art` gives a name and bytes for. Any other path is dropped if it leads out of the set's
    /// folder, or to a picture that `is_private`.
    pub fn confine(
        &mut self,
        own_art: impl Fn(&str) -> Option<(String, Vec<u8>)>,
        is_private: impl Fn(&str) -> bool,
    ) {
        let mut taken = FxHashMap::default();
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
        let mut is_refused = |path: &str| {
            let is_refused = leads_out(path) || is_private(path);
            outside.extend(is_refused.then(|| quoted(path)));
            is_refused
        };
        for card in &mut self.cards {
            let confined = pattern!(r"\n(?:(Artfile)|Expansion|Watermark|Theme): +(.+)")
                .replace_all(card, |line: &Captures<'_>| {
                    // A picture that was on its author's drive may have come along.
                    let paths = [Some(&line[2]), line[2].rsplit(['/', '\\']).next()];
                    match line
                        .get(1)
                        .and_then(|_| paths.into_iter().flatten().find_map(&own_art))
                    {
                        Some(art) => format!("\n{}", write::line(Field::ArtFile, &carry(art))),
                        None if is_refused(&line[2]) => String::new(),
                        None => line[0].to_owned(),
                    }
                });
            *card = confined.into_owned();
        }
        let Preamble {
            header, symbols, ..
        } = Arc::make_mut(&mut self.preamble);
        symbols.retain(|_, path| !is_refused(path));
        for path in [&mut header.symbol, &mut header.theme, &mut header.skeleton] {
            path.take_if(|path| is_refused(path));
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
    fn a_path_leads_out_in_any_systems_spelling() {
        for path in [
            "../a.png",
            "/home/a.png",
            r"C:\art\a.png",
            r"x\..\..\a.png",
            r"\\host\a.png",
            "C:a.png",
        ] {
            assert!(leads_out(path), "{path}");
        }
        for path in ["a.png", "art/a..b.png", "https://example.org/a.png"] {
            assert!(!leads_out(path), "{path}");
        }
    }
}
