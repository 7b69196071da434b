//! Choosing the catalog, or joining another to it.

use std::path::Path;

use super::{DeckTab, choices};
use crate::card::Numbering;
use crate::text::Outcome;
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::Picker;
use crate::tui::dialog::question::Question;
use crate::tui::effect::Effect;
use crate::workspace::{Settings, Workspace, files};

/// As the `cards` setting has it: a kept catalog by its name, and a file by its whole path.
fn setting_for(path: &Path, workspace: &Workspace) -> String {
    if path.starts_with(workspace.home.catalogs()) {
        return files::stem_of(path);
    }
    let whole = files::resolved(path).unwrap_or_else(|_| path.to_owned());
    whole.to_string_lossy().into_owned()
}

pub fn ask(tab: &DeckTab<'_>) {
    let workspace = tab.ui.workspace.clone();
    let earlier = tab.pane.earlier_catalogs.clone();
    let picker =
        Picker::new("Catalog", "A kept catalog, or the path of a Manalink.csv or other card file.");
    tab.ui.open(
        picker
            .searching(move |typed| Ok(choices::catalogs(typed, &workspace, &earlier)))
            .or_typed(DeckAnswer::Catalog),
    );
}

/// A game's catalog gives way to another game's. Before any other file it asks, since the decks need its ids.
pub fn choose(tab: &mut DeckTab<'_>, name: &str) -> Outcome<()> {
    let path = tab.ui.workspace.home.catalog_file(name)?;
    let new = setting_for(&path, tab.ui.workspace);
    let in_use: Vec<String> = tab
        .ui
        .workspace
        .catalog_files()
        .unwrap_or_default()
        .iter()
        .map(|file| setting_for(file, tab.ui.workspace))
        .collect();
    let is_of_a_game = matches!(files::suffix_of(&path).as_str(), "csv" | "dat");
    if is_of_a_game
        || in_use.contains(&new)
        || !tab.decks.rules.catalog.has_ids(Numbering::Manalink)
    {
        switch_to(tab, vec![new]);
        return Ok(());
    }
    let question = format!(
        "Join {} to the game's catalog? The game's ids then stay, and it adds what they lack, such as rules text.",
        files::name_of(&path)
    );
    let joined = DeckAnswer::UseCatalogs([in_use, vec![new.clone()]].concat());
    let alone = DeckAnswer::UseCatalogs(vec![new]);
    tab.ui.open(Question::new(question).or('y', "use both", joined).or(
        'r',
        "replace the game's catalog",
        alone,
    ));
    Ok(())
}

pub fn switch_to(tab: &mut DeckTab<'_>, names: Vec<String>) {
    let kept = tab.ui.workspace.home.catalogs();
    let files = tab.decks.catalog.files.iter();
    tab.pane.earlier_catalogs.extend(files.filter(|file| !file.starts_with(&kept)).cloned());
    tab.ui.want(Effect::Change(Box::new(Settings { cards: Some(names), ..Settings::default() })));
}
