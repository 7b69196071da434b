//! An imported set must name no file outside its own folder, or it could put any of the user's pictures on a card.

use std::sync::Arc;

use regex::Captures;
use rustc_hash::FxHashMap;

use super::Imported;
use crate::spoiler::set::{Preamble, write};
use crate::spoiler::{Field, label};
use crate::text::safe::file_stem;
use crate::text::wording::{quoted, some_of};
use crate::text::{Diagnostic, fingerprint, pattern};

/// Says whether a path starts at a root or climbs to a parent folder.
fn leads_out(path: &str) -> bool {
    pattern!(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)").is_match(path)
}

impl Imported {
    /// Copies the art and the marks for which `own` returns a name and bytes. Any other path is dropped if it leads out
    /// of the set's folder, or if `is_private` is true of it.
    pub fn confine(
        &mut self,
        own: impl Fn(Field, &str) -> Option<(String, Vec<u8>)>,
        is_private: impl Fn(Field, &str) -> bool,
    ) {
        let mut taken = FxHashMap::default();
        let mut carry = |field: Field, (name, bytes): (String, Vec<u8>)| {
            let folder = if field == Field::ArtFile { "Artwork" } else { "Symbols" };
            let (stem, suffix) = name.rsplit_once('.').unwrap_or((&name, ""));
            let stem = file_stem(stem);
            let own = fingerprint(&bytes);
            let mut name = format!("{stem}.{}", suffix.to_lowercase());
            // Two folders may each have a picture of this name.
            if taken.get(&(folder, name.to_lowercase())).is_some_and(|&other| other != own) {
                name = format!("{stem}-{:08x}.{}", own as u32, suffix.to_lowercase());
            }
            if taken.insert((folder, name.to_lowercase()), own).is_none() {
                self.files.push((format!("{folder}/{name}"), bytes));
            }
            name
        };
        let mut outside = Vec::new();
        // This returns the field's new value, or None to drop the field.
        let mut confined = |field: Field, path: &str| {
            // A path may point into its author's drive while the picture came with the set, so the bare name is tried
            // too.
            let mut paths = [path].into_iter().chain(path.rsplit(['/', '\\']).next());
            match paths.find_map(|path| own(field, path)) {
                Some(file) => Some(carry(field, file)),
                None if leads_out(path) || is_private(field, path) => {
                    outside.push(quoted(path));
                    None
                }
                None => Some(path.to_owned()),
            }
        };
        for card in &mut self.cards {
            let changed = pattern!(r"\n((?:Artfile|Expansion|Watermark|Theme):) +(.+)")
                .replace_all(card, |line: &Captures<'_>| {
                    let field = label::of_set(&line[1]).map(|label| label.field);
                    let kept = field
                        .and_then(|field| Some(write::line(field, &confined(field, &line[2])?)));
                    kept.map(|line| format!("\n{line}")).unwrap_or_default()
                });
            *card = changed.into_owned();
        }
        let Preamble { header, symbols, .. } = Arc::make_mut(&mut self.preamble);
        Arc::make_mut(symbols)
            .retain(|_, path| confined(Field::Picture, path).map(|kept| *path = kept).is_some());
        for (field, path) in [
            (Field::Symbol, &mut header.symbol),
            (Field::Theme, &mut header.theme),
            (Field::Skeleton, &mut header.skeleton),
        ] {
            *path = path.take().and_then(|path| confined(field, &path));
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
