//! This module brings cards into a set from another program, from a catalog, or from a spreadsheet's pasted rows.

use std::path::{Path, PathBuf};

use super::{CardCommand, CardTab, arranging, saving};
use crate::exchange::sheet;
use crate::jobs::Job;
use crate::jobs::import::{Existing, Import, free_name};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::tui::tab::answer;
use crate::workspace::files;
use crate::workspace::foreign::Foreign;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "import",
    "I",
    &[Context::CardList, Context::Catalog],
    "Import an MSE set, a spreadsheet, or cards of a catalog",
    ask_what_to_import,
)
.footer(20, "import")
.aliases("mse csv")];

fn ask_what_to_import(tab: &mut CardTab<'_>) -> Outcome<()> {
    let workspace = tab.ui.workspace;
    let foreign = files::entries(&workspace.folder)
        .into_iter()
        .take(500)
        .filter(|path| Foreign::of(path).is_some());
    let kept = workspace.home.kept_catalogs().into_iter().map(|(_, path)| path);
    let catalogs = workspace.catalog_files().unwrap_or_default().into_iter().chain(kept);
    let all = foreign
        .map(|path| (path, "another program's set"))
        .chain(catalogs.map(|path| (path, "catalog")))
        .chain(tab.open.set.others().iter().map(|path| (path.clone(), "set or old list")));
    let choices = all.map(|(path, kind)| Choice::new(files::name_of(&path), kind, path));
    let folder = workspace.folder.clone();
    let picker = Picker::new(
        "Import",
        "Choose an MSE set, a spreadsheet, a catalog or an old list, or type its path.",
    );
    tab.ask(
        picker.among(choices).or_typed(move |path| folder.join(files::typed_path(&path))),
        offer_import,
    )
}

fn has_a_set(tab: &CardTab<'_>) -> bool {
    tab.open.set.spoiler().is_some_and(|spoiler| spoiler.style.is_set)
}

pub fn offer_import(tab: &mut CardTab<'_>, source: PathBuf) -> Outcome<()> {
    source.metadata().map_err(|error| Diagnostic::io("read", &source, &error))?;
    let new = files::name_of(&free_name(&source, &tab.ui.workspace.folder));
    let text =
        format!("Import {}? It is only read. A new set will be {new}.", files::name_of(&source));
    let searching = |letter: char, words: &'static str, existing: Existing| {
        let source = source.clone();
        answer(letter, words, move |tab| ask_for_query(tab, source.clone(), existing))
    };
    let mut answers = vec![searching('s', "search for some, as a new set", Existing::Refuse)];
    answers.extend(
        has_a_set(tab)
            .then(|| searching('a', "save the open set, and add some to it", Existing::AddTo)),
    );
    answers.insert(
        0,
        answer('y', "all its cards, as a new set", move |tab| {
            start(tab, source.clone(), Existing::Refuse, String::new())
        }),
    );
    tab.question(text, answers)
}

fn ask_for_query(tab: &CardTab<'_>, source: PathBuf, existing: Existing) -> Outcome<()> {
    let advice =
        "Type a card search, such as !Shock or t:goblin r:c, or leave it empty to take them all.";
    tab.ask(Picker::of_text("Which cards?", advice), move |tab, query| {
        start(tab, source.clone(), existing, query)
    })
}

fn start(tab: &mut CardTab<'_>, source: PathBuf, existing: Existing, query: String) -> Outcome<()> {
    let out = match tab.open.set.path().map(Path::to_owned).filter(|_| existing == Existing::AddTo)
    {
        Some(_) if tab.pane.is_unsaved(&tab.open.set) && !saving::save(tab)? => return Ok(()),
        Some(open) => open,
        None => tab.open.set.awaited.insert(free_name(&source, &tab.ui.workspace.folder)).clone(),
    };
    let title = format!("Import {}", files::name_of(&source));
    let art = tab.ui.workspace.settings.art.clone();
    let query = Some(query).filter(|query| !query.is_empty());
    tab.ui.start(
        title,
        Job::Import(Import { source, out, existing, query, mapping: Default::default(), art }),
    )
}

/// Adds cards from rows that were copied from a spreadsheet, together with their column titles.
pub fn paste_rows(tab: &mut CardTab<'_>, text: &str) -> Outcome<()> {
    match sheet::read_text(text, &Default::default())
        .ok()
        .filter(|imported| !imported.cards.is_empty())
    {
        Some(mut imported) if has_a_set(tab) => {
            imported.confine(|_, _| None, |_, _| false);
            arranging::add_record(tab, &imported.cards.join("\n\n"))?;
            let notes: Vec<_> = imported.notes.iter().map(|note| note.message.as_str()).collect();
            tab.ui.say(format!(
                "Added {}; {}.",
                counted(imported.cards.len(), "card"),
                notes.join("; ")
            ));
        }
        Some(_) => tab.ui.say("Rows go into a set. N starts one."),
        None => tab.ui.say(
            "Paste cards' records here, or a spreadsheet's rows with their titles. \
            Enter opens a card to paste text into; tab 1 takes deck lists.",
        ),
    }
    Ok(())
}
