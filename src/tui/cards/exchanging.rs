//! The jobs that the Cards tab starts: imports, exports, pictures, prints and boosters.

use std::path::{Path, PathBuf};

use super::{CardTab, arranging, editing, saving};
use crate::exchange::{TARGETS, sheet};
use crate::jobs::boosters::{Boosters, Wanted};
use crate::jobs::export::Export;
use crate::jobs::import::{Existing, Import, free_name};
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, Source};
use crate::jobs::{Job, render};
use crate::output::sheet::Sheet;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{CardAnswer, Extent};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::Ui;
use crate::workspace::files;
use crate::workspace::foreign::Foreign;

pub fn ask_for_query(source: PathBuf, existing: Existing, ui: &Ui<'_>) {
    let picker = Picker::new(
        "Which cards?",
        "A card search, such as !Shock or t:goblin r:c. Nothing takes them all.",
    );
    ui.open(picker.or_typed(move |query| CardAnswer::StartImport(source.clone(), existing, query)));
}

pub fn ask_what_to_export(ui: &Ui<'_>) {
    let pictures = |extent: Extent, sheet: Option<Sheet>, rulings: bool| {
        let wanted = render::Wanted { sheet, rulings, ..Default::default() };
        CardAnswer::AskHowToRender(extent, wanted)
    };
    let own = [
        ("24 packs, for a draft", CardAnswer::Boosters(Wanted::Packs(24))),
        ("two sealed pools", CardAnswer::Boosters(Wanted::Pools(2))),
        ("pictures of every card", pictures(Extent::WholeSet, None, false)),
        ("a picture of this card", pictures(Extent::ThisCard, None, false)),
        ("pages of nine", pictures(Extent::WholeSet, Some(Sheet::Page), false)),
        ("4x6 photos", pictures(Extent::WholeSet, Some(Sheet::Photo), false)),
        ("cards and rulings", pictures(Extent::WholeSet, None, true)),
    ];
    let choices: Vec<Choice> = TARGETS
        .iter()
        .enumerate()
        .map(|(at, target)| (target.about, CardAnswer::Export(at)))
        .chain(own)
        .map(|(label, answer)| Choice::new(label, "", answer))
        .collect();
    ui.open(Picker::new("Export", "").among(choices));
}

pub fn ask_what_to_import(tab: &CardTab<'_>) {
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
        .chain(tab.set.others().iter().map(|path| (path.clone(), "set or old list")));
    let choices =
        all.map(|(path, kind)| Choice::new(files::name_of(&path), kind, CardAnswer::Import(path)));
    let folder = workspace.folder.clone();
    let picker = Picker::new(
        "Import",
        "An MSE set, a spreadsheet, a catalog or an old list. Choose one, or type a path.",
    );
    tab.ui.open(
        picker
            .among(choices.collect())
            .or_typed(move |path| CardAnswer::Import(folder.join(files::typed_path(&path)))),
    );
}

fn has_a_set(tab: &CardTab<'_>) -> bool {
    tab.set.spoiler().is_some_and(|spoiler| spoiler.style.is_set)
}

pub fn offer_import(tab: &CardTab<'_>, source: PathBuf) -> Outcome<()> {
    source.metadata().map_err(|error| Diagnostic::io("read", &source, &error))?;
    let new = files::name_of(&free_name(&source, &tab.ui.workspace.folder));
    let mut question = Question::new(format!(
        "Import {}? It is only read. A new set will be {new}.",
        files::name_of(&source)
    ))
    .or(
        'y',
        "all its cards, as a new set",
        CardAnswer::StartImport(source.clone(), Existing::Refuse, String::new()),
    )
    .or(
        's',
        "search for some, as a new set",
        CardAnswer::ImportQuery(source.clone(), Existing::Refuse),
    );
    if has_a_set(tab) {
        question = question.or(
            'a',
            "save the open set, and add some to it",
            CardAnswer::ImportQuery(source, Existing::AddTo),
        );
    }
    tab.ui.open(question);
    Ok(())
}

pub fn start_import(tab: &mut CardTab<'_>, source: PathBuf, existing: Existing, query: String) {
    let out = match tab.set.path().map(Path::to_owned).filter(|_| existing == Existing::AddTo) {
        Some(_) if tab.pane.is_unsaved(tab.set) && !saving::save(tab) => return,
        Some(open) => open,
        None => tab.set.awaited.insert(free_name(&source, &tab.ui.workspace.folder)).clone(),
    };
    let title = format!("Import {}", files::name_of(&source));
    let art = tab.ui.workspace.settings.art.clone();
    let query = Some(query).filter(|query| !query.is_empty());
    tab.ui.start(
        title,
        Job::Import(Import { source, out, existing, query, mapping: Default::default(), art }),
    );
}

/// Rows that were copied from a spreadsheet, with their titles.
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

pub fn ask_for_address(tab: &CardTab<'_>, target: usize) -> Outcome<()> {
    if !TARGETS[target].is_hosted {
        return export(tab, target, String::new());
    }
    let picker = Picker::new(
        "Where will the pictures be?",
        "The web address that you will upload the export's folder to. Nothing leaves that for later.",
    );
    tab.ui.open(picker.or_typed(move |address| CardAnswer::ExportHosted(target, address)));
    Ok(())
}

/// With words for them.
fn marked_or_all(tab: &CardTab<'_>) -> Outcome<(String, Source)> {
    let file = tab.file()?;
    Ok(if tab.pane.marks.is_empty() {
        (files::stem_of(&file.path), Source::Set(file, None))
    } else {
        (arranging::chosen_words(tab.pane, &file), Source::Set(file, Some(tab.pane.chosen())))
    })
}

pub fn export(tab: &CardTab<'_>, target: usize, address: String) -> Outcome<()> {
    let (what, source) = marked_or_all(tab)?;
    let target = &TARGETS[target];
    let base_url = Some(address).filter(|address| !address.is_empty());
    let export = Export {
        source,
        target,
        out: None,
        base_url,
        dpi: None,
        skip_missing: false,
        scans: false,
    };
    tab.ui.start(format!("Export {what} to {}", target.name), Job::Export(export));
    Ok(())
}

pub fn print(tab: &CardTab<'_>, options: PrintOptions) -> Outcome<()> {
    let (what, source) = marked_or_all(tab)?;
    tab.ui.start(format!("Print {what}"), Job::Print(Print { source, options, out: None }));
    Ok(())
}

/// Renders the text as it is on the screen, saved or not.
pub fn render(tab: &mut CardTab<'_>, extent: Extent, wanted: render::Wanted) -> Outcome<()> {
    editing::commit(tab);
    let file = tab.file()?;
    let (what, cards) = match extent {
        Extent::ThisCard => (arranging::chosen_words(tab.pane, &file), tab.pane.chosen()),
        Extent::WholeSet => (files::stem_of(&file.path), file.spoiler.uncut()),
    };
    if cards.is_empty() {
        return Err(Diagnostic::note("There is no card to render."));
    }
    tab.ui.start(format!("Render {what}"), Job::Render { file, cards, wanted });
    Ok(())
}

pub fn deal(tab: &CardTab<'_>, wanted: Wanted) -> Outcome<()> {
    let file = tab.file()?;
    tab.ui.start(
        format!("Packs of {}", files::stem_of(&file.path)),
        Job::Boosters(Boosters { file, wanted, seed: None, out: None }),
    );
    Ok(())
}
