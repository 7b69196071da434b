//! This module lets the user choose the catalog, or join another to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{DeckCommand, DeckTab};
use crate::card::Numbering;
use crate::text::Outcome;
use crate::tui::dialog::picker::{Choice, Picker, best};
use crate::tui::effect::Effect;
use crate::tui::keys::Context;
use crate::tui::tab::answer;
use crate::workspace::scan::is_scratch;
use crate::workspace::{Settings, Workspace, files};

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "catalog",
    "",
    &[Context::Decks],
    "Choose the catalog, or join another to the game's",
    ask,
)
.aliases("manalink csv database")];

/// Names a catalog as the `cards` setting does: a kept catalog by its name, and a file by its whole path.
fn setting_for(path: &Path, workspace: &Workspace) -> String {
    if path.starts_with(workspace.home.catalogs()) {
        return files::stem_of(path);
    }
    let whole = files::resolved(path).unwrap_or_else(|_| path.to_owned());
    whole.to_string_lossy().into_owned()
}

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let workspace = tab.ui.workspace.clone();
    let earlier = tab.pane.earlier_catalogs.clone();
    let picker = Picker::of_text(
        "Catalog",
        "Choose a catalog, or type the path of a Manalink.csv or another card file.",
    );
    tab.ask(
        picker.searching(move |typed| Ok(catalogs(typed, &workspace, &earlier))),
        |tab, name| choose(tab, &name),
    )
}

/// Switches to the chosen catalog. It asks before replacing a game's catalog with a file that is not another game's,
/// since the decks need the game's ids.
fn choose(tab: &mut DeckTab<'_>, name: &str) -> Outcome<()> {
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
        || !tab.open.decks.rules.catalog.has_ids(Numbering::Manalink)
    {
        return switch_to(tab, vec![new]);
    }
    let question = format!(
        "Join {} to the game's catalog? The game's ids then stay, and it adds what they lack, such as rules text.",
        files::name_of(&path)
    );
    let joined = [in_use, vec![new.clone()]].concat();
    tab.question(
        question,
        vec![
            answer('y', "use both", move |tab| switch_to(tab, joined.clone())),
            answer('r', "replace the game's catalog", move |tab| switch_to(tab, vec![new.clone()])),
        ],
    )
}

fn switch_to(tab: &mut DeckTab<'_>, names: Vec<String>) -> Outcome<()> {
    let kept = tab.ui.workspace.home.catalogs();
    let files = tab.open.decks.catalog.files.iter();
    tab.pane.earlier_catalogs.extend(files.filter(|file| !file.starts_with(&kept)).cloned());
    tab.ui.want(Effect::Change(Box::new(Settings { cards: Some(names), ..Settings::default() })))
}

/// Lists the kept catalogs, those used before, and the files of the folder that is typed or opened.
fn catalogs(
    typed: &str,
    workspace: &Workspace,
    earlier: &BTreeSet<PathBuf>,
) -> Vec<Choice<String>> {
    let (folder, name) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let of_file = |path: &PathBuf| path.to_string_lossy().into_owned();
    let mut known = Vec::new();
    if folder.is_empty() {
        known.extend(
            workspace
                .home
                .kept_catalogs()
                .into_iter()
                .map(|(name, _)| Choice::new(name.clone(), "kept", name)),
        );
    }
    if typed.is_empty() {
        known.extend(
            earlier
                .iter()
                .map(|path| Choice::new(files::name_of(path), "used before", of_file(path))),
        );
    }
    let place = match (folder.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(['/', '\\'])),
        _ if workspace.folder.join(folder).is_dir() => workspace.folder.join(folder),
        // The path is then taken from the folder where the program was started.
        _ => folder.into(),
    };
    let mut on_disk = Vec::new();
    let mut folders = Vec::new();
    for path in files::entries(&place).into_iter().filter(|path| !is_scratch(path)) {
        if path.is_dir() {
            folders.push(files::name_of(&path));
        } else if may_be_a_catalog(&path) {
            on_disk.push(Choice::new(
                format!("{folder}{}", files::name_of(&path)),
                "",
                of_file(&path),
            ));
        }
    }
    folders.push("..".to_owned());
    on_disk.extend(folders.iter().map(|name| Choice {
        label: format!("{folder}{name}/"),
        detail: String::new(),
        answer: None,
    }));
    let mut choices = best(name, known.into_iter(), |choice| &choice.label);
    choices.extend(best(name, on_disk.into_iter(), |choice| &choice.label[folder.len()..]));
    choices
}

/// Most text files are left out, because they are decks and would be read as lists of names.
fn may_be_a_catalog(path: &std::path::Path) -> bool {
    match files::suffix_of(path).as_str() {
        "csv" | "dat" | "json" | "jsonl" | "gz" | "xml" | "tsv" => true,
        "txt" => {
            files::stem_of(path).to_lowercase().contains("map")
                || crate::workspace::deck_file::is_spoiler(path)
        }
        _ => false,
    }
}
