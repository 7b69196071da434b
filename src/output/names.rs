//! This module chooses the file names of a set's cards.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::card::{Card, Layout};
use crate::text::pattern;
use crate::text::safe::file_stem;

/// Returns, for each card, a file name without suffix for each of its images. The names differ even where letter case
/// is ignored. No card gets a name that is in `taken`, whose names are in lower case.
pub fn file_stems<'a>(
    cards: impl IntoIterator<Item = &'a Card>,
    mut taken: FxHashSet<String>,
) -> Vec<Vec<String>> {
    let mut tries = FxHashMap::<String, usize>::default();
    let mut unique = |stem: String| {
        let tried = tries.entry(stem.to_lowercase()).or_insert(0);
        loop {
            *tried += 1;
            let name = if *tried == 1 { stem.clone() } else { format!("{stem}_{tried}") };
            if !name.eq_ignore_ascii_case("index")
                && sheet_number(&name).is_none()
                && taken.insert(name.to_lowercase())
            {
                return name;
            }
        }
    };
    cards.into_iter().map(|card| wanted(card).into_iter().map(&mut unique).collect()).collect()
}

/// Returns the kind and the number in a sheet's name, such as `page-03`. No card gets such a name.
pub fn sheet_number(stem: &str) -> Option<(&str, usize)> {
    let found = pattern!(r"(?i-u)^(page|photo)-([0-9]+)$").captures(stem)?;
    Some((found.get(1)?.as_str(), found[2].parse().ok()?))
}

fn wanted(card: &Card) -> Vec<String> {
    let own = card.save_as.as_deref().map(|name| name.strip_suffix(".png").unwrap_or(name));
    match (card.layout, own) {
        (Layout::TwoFaced, None) => {
            card.parts().iter().map(|part| file_stem(&part.faces[0].name)).collect()
        }
        (Layout::TwoFaced, Some(own)) => (0..card.parts().len())
            .map(|side| file_stem(own) + if side > 0 { "_back" } else { "" })
            .collect(),
        (_, Some(own)) => vec![file_stem(own)],
        (Layout::Split, None) => vec![file_stem(
            &card
                .parts()
                .iter()
                .map(|part| part.faces[0].name.as_str())
                .collect::<Vec<&str>>()
                .join(" and "),
        )],
        (_, None) => vec![file_stem(&card.name.replace(" // ", " and "))],
    }
}
