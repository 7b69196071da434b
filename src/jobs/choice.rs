//! This module decides which cards a job takes, and finds the sets that hold a deck's custom cards.

use std::path::Path;

use crate::catalog::Catalog;
use crate::review::set::changes;
use crate::text::Outcome;
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::files;
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;

/// A card is chosen only if it passes every test that is given here.
#[derive(Clone, Copy, Default)]
pub struct Choice<'a> {
    pub names: &'a [String],
    pub query: Option<&'a str>,
    pub since: Option<&'a Path>,
}

/// Returns the positions of the chosen cards, or None if nothing narrows the choice. A cut card must be asked for, by
/// its name or its status.
pub fn chosen(
    choice: Choice<'_>,
    file: &SpoilerFile,
    art: Option<&Path>,
) -> Outcome<Option<Vec<usize>>> {
    if choice.names.is_empty() && choice.query.is_none() && choice.since.is_none() {
        return Ok(None);
    }
    let mut chosen = match choice.since {
        Some(older) => changes::to_reprint(&changes::between(
            &SpoilerFile::read_with_cards(older)?.spoiler,
            &file.spoiler,
        )),
        None => (0..file.spoiler.cards.len()).collect(),
    };
    let own: Vec<_> = file.spoiler.each_card().collect();
    let query = Catalog::default().query_of_a_set(choice.query.unwrap_or(""), &own)?;
    let pictures = Folders::new(&file.path, art);
    let card = |at: usize| &file.spoiler.cards[at].card;
    if choice.names.is_empty() {
        chosen.retain(|&at| query.picks(card(at), &pictures));
    } else {
        let named = file.spoiler.named(choice.names).map_err(|error| error.in_file(&file.path))?;
        chosen.retain(|&at| named.contains(&at) && query.matches(card(at), &pictures));
    }
    Ok(Some(chosen))
}

/// Finds the sets in a folder, or else in the folder above. Without a catalog, a deck's cards are looked up there.
pub fn sets_near(folder: &Path) -> Vec<String> {
    let sets_in = |folder: &Path| -> Vec<String> {
        let texts =
            files::entries(folder).into_iter().filter(|path| files::suffix_of(path) == "txt");
        texts
            .filter(|path| is_spoiler(path))
            .map(|path| path.to_string_lossy().into_owned())
            .collect()
    };
    let here = files::resolved(folder).unwrap_or_else(|_| folder.to_owned());
    here.ancestors().take(2).map(sets_in).find(|sets| !sets.is_empty()).unwrap_or_default()
}
