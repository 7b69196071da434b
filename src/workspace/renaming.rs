//! A card without an `Artfile` finds its art by its name. When the card is renamed, this module gives it an `Artfile`.

use rustc_hash::FxHashSet;

use super::pictures::Folders;
use super::spoiler_file::SpoilerFile;
use crate::card::Face;
use crate::spoiler::{Field, Listed, Spoiler};
use crate::text::fold;
use crate::text::splice::{Edit, spliced};

/// Returns the edits that let a renamed card keep its pictures. `text` is what `new` was read from.
fn art_lines(
    old: &Listed,
    new: &Listed,
    (text, spoiler): (&str, &Spoiler),
    pictures: &Folders,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, (was, is)) in old.card.faces.iter().zip(&new.card.faces).enumerate() {
        let place = new.places.get(at).filter(|_| new.places.len() == new.card.faces.len());
        let Some((place, art)) = place
            .or(new.places.first().filter(|_| at == 0))
            .zip(pictures.found_by_name(&old.card, was))
        else {
            continue;
        };
        if is.art_file.is_some() || pictures.found_by_name(&new.card, is).as_ref() == Some(&art) {
            continue;
        }
        let set = |field: Field, value: &str| {
            spoiler.setting(text, std::slice::from_ref(place), field, value)
        };
        edits.extend(set(Field::ArtFile, &art.name));
        if art.is_halved && is.crop == Face::default().crop && spoiler.style.is_set {
            edits.extend(set(Field::Crop, if at == 0 { "0 50" } else { "100 50" }));
        }
    }
    edits
}

impl SpoilerFile {
    /// Adds lines to a changed text of this set, so that each renamed card keeps its art.
    pub fn keeping_art(&self, text: String, pictures: &Folders) -> String {
        let new = Spoiler::parse(&text, &self.simplify);
        if new.cards.len() != self.spoiler.cards.len() || !new.style.labelled {
            return text;
        }
        let names = |listed: &Listed| {
            listed.card.faces.iter().map(|face| fold(&face.name)).collect::<Vec<String>>()
        };
        let known: FxHashSet<Vec<String>> = self.spoiler.cards.iter().map(names).collect();
        let renamed =
            self.spoiler.cards.iter().zip(&new.cards).filter(|(_, is)| !known.contains(&names(is)));
        let edits =
            renamed.flat_map(|(was, is)| art_lines(was, is, (&text, &new), pictures)).collect();
        spliced(&text, edits)
    }
}
