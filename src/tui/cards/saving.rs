//! This module opens and saves a set, and asks the questions that come up on the way.

use std::path::PathBuf;

use super::text_diff::Reviewing;
use super::{CardCommand, CardTab, Cards, Mode, NO_SET, arranging, editing, needs, reviewing};
use crate::documents::Documents;
use crate::documents::set::OpenSet;
use crate::documents::set::review::{Purpose, TextReview};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Readiness, require};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::tui::tab::answer;
use crate::workspace::files;
use crate::workspace::spoiler_file::{SaveFailure, SpoilerFile};

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new("save", "Ctrl-S", &[Context::CardList], "Save the set", |tab| {
        save(tab).map(drop)
    })
    .needs(&[something_to_save])
    .footer(3, "save"),
    CardCommand::new(
        "save",
        "Ctrl-S",
        &[Context::Editor, Context::TextDiff],
        "Save the set, with the accepted changes",
        |tab| save(tab).map(drop),
    )
    .footer(4, "save"),
    CardCommand::new(
        "new",
        "N",
        &[Context::CardList, Context::Catalog],
        "Start a new set",
        ask_for_new_set,
    )
    .footer(19, "new set"),
    CardCommand::new(
        "open",
        "O",
        &[Context::CardList, Context::Catalog],
        "Open another set",
        ask_for_set,
    )
    .needs(&[|_, open| {
        require(!open.set.others().is_empty(), "This folder has no set. N starts one.")
    }])
    .footer(21, "open a set"),
    CardCommand::new(
        "editor",
        "E",
        &[Context::CardList],
        "Open the file in $EDITOR at this card",
        open_in_editor,
    )
    .needs(&[needs::a_set]),
];

/// Does something that may replace the document. The selection, and an open editor, stay with their card.
fn following<T>(tab: &mut CardTab<'_>, operation: impl FnOnce(&mut OpenSet) -> T) -> T {
    let edition = tab.open.set.edition;
    let offset = tab.pane.offset(&tab.open.set);
    let name = tab.pane.listed(&tab.open.set).map(|listed| listed.card.name.clone());
    let result = operation(&mut tab.open.set);
    if tab.open.set.edition == edition {
        return result;
    }
    let cards = tab.open.set.spoiler().map_or(&[][..], |spoiler| &spoiler.cards);
    let same = cards.iter().find(|listed| Some(&listed.card.name) == name.as_ref());
    let shown = same.or(cards.first().filter(|_| tab.pane.list.rows.is_empty()));
    let offset = shown.map_or(offset, |listed| listed.places[0].span.start);
    tab.open.set.look_for_pictures(tab.ui.workspace.settings.art.as_deref());
    tab.pane.marks.clear();
    tab.relist(Some(offset));
    match std::mem::take(&mut tab.pane.mode) {
        Mode::Editing(session) => _ = editing::open(tab, (!session.is_whole_file()).then_some(0)),
        Mode::Reviewing(_) => {
            tab.ui.tell(Diagnostic::warning("The file has changed on disk, so the diff is closed."))
        }
        _ => {}
    }
    result
}

/// Does the same as `following`, but for another set, in which nothing is selected yet.
fn afresh<T>(tab: &mut CardTab<'_>, operation: impl FnOnce(&mut OpenSet) -> T) -> T {
    tab.pane.mode = Mode::List;
    tab.pane.list = Default::default();
    let result = following(tab, operation);
    tab.relist(None);
    result
}

pub fn on_loaded(
    tab: &mut CardTab<'_>,
    generation: u64,
    loaded: Outcome<SpoilerFile>,
) -> Outcome<()> {
    let is_unsaved = tab.pane.is_unsaved(&tab.open.set);
    following(tab, |set| set.on_loaded(generation, loaded, is_unsaved))
}

pub fn on_found(tab: &mut CardTab<'_>, sets: Vec<PathBuf>) -> Outcome<()> {
    let may_go = !tab.ui.has_dialog && matches!(tab.pane.mode, Mode::List);
    if let Some(set) = tab.open.set.on_found(sets, may_go) {
        leave_for(tab, set, None)?;
    }
    Ok(())
}

fn ask_for_set(tab: &mut CardTab<'_>) -> Outcome<()> {
    let choice = |path: &PathBuf| Choice::new(tab.ui.workspace.short(path), "", path.clone());
    tab.ask(
        Picker::new("Open a set", "").among(tab.open.set.others().iter().map(choice)),
        switch_to,
    )
}

fn switch_to(tab: &mut CardTab<'_>, set: PathBuf) -> Outcome<()> {
    if !tab.pane.is_unsaved(&tab.open.set) {
        return open(tab, set, None);
    }
    tab.question(
        "This set has unsaved changes.",
        vec![
            answer('s', "save them, then choose again", |tab| save_then(tab, ask_for_set)),
            answer('k', "keep them as a draft", move |tab| leave_for(tab, set.clone(), None)),
        ],
    )
}

/// Opens another set, but only once this one's unsaved text is safe as a draft.
pub fn leave_for(tab: &mut CardTab<'_>, set: PathBuf, draft: Option<PathBuf>) -> Outcome<()> {
    if tab.pane.is_unsaved(&tab.open.set) {
        tab.ui.finish_storing()?;
    }
    open(tab, set, draft)
}

pub fn open(tab: &mut CardTab<'_>, path: PathBuf, draft: Option<PathBuf>) -> Outcome<()> {
    afresh(tab, |set| set.open(path, draft));
    Ok(())
}

fn ask_for_new_set(tab: &mut CardTab<'_>) -> Outcome<()> {
    if tab.pane.is_unsaved(&tab.open.set) {
        return tab.question(
            "This set has unsaved changes.",
            vec![answer('s', "save them, then start the new one", |tab| {
                save_then(tab, ask_for_new_set)
            })],
        );
    }
    tab.ask(
        Picker::of_text("New set", "Type its name. It becomes a text file in this folder."),
        |tab, name| {
            let folder = &tab.ui.workspace.folder;
            afresh(tab, |set| set.create(folder, &name))?;
            arranging::ask_what_to_add(tab)
        },
    )
}

fn open_in_editor(tab: &mut CardTab<'_>) -> Outcome<()> {
    if tab.pane.is_unsaved(&tab.open.set) {
        return tab.question(
            "Your editor reads the file, which lacks the unsaved changes.",
            vec![answer('s', "save, then open it", |tab| save_then(tab, open_in_editor))],
        );
    }
    let line = tab.pane.places(&tab.open.set).first().map_or(1, |place| place.lines.start);
    tab.ui.want(Effect::Errand(Errand::Edit(tab.file()?.path, line)))
}

/// Saves, and goes on only if that has worked.
fn save_then(
    tab: &mut CardTab<'_>,
    next: impl FnOnce(&mut CardTab<'_>) -> Outcome<()>,
) -> Outcome<()> {
    if save(tab)? { next(tab) } else { Ok(()) }
}

pub fn discard(tab: &mut CardTab<'_>) -> Outcome<()> {
    tab.pane.mode = Mode::List;
    tab.open.set.discard_changes();
    tab.relist(Some(0));
    Ok(())
}

fn something_to_save(_: &Cards, open: &Documents) -> Readiness {
    let document = open.set.document.as_ref().ok_or(NO_SET)?;
    require(document.is_unsaved() || !document.file.path.exists(), "There is nothing to save.")
}

/// Saves the set, and returns whether the file holds the text. If not, the user has been asked or told why.
pub fn save(tab: &mut CardTab<'_>) -> Outcome<bool> {
    if let Mode::Reviewing(own) = &tab.pane.mode
        && matches!(own.review().purpose, Purpose::Merging(_))
    {
        return finish_merging(tab);
    }
    reviewing::finish(tab)?;
    editing::commit(tab);
    let file = tab.file()?;
    let name = files::name_of(&file.path);
    let saved = tab.open.set.save();
    let is_saved = saved.is_ok();
    match saved {
        Ok(true) => tab.ui.want(Effect::Wrote(format!("Saved {}.", file.path.display())))?,
        Ok(false) => tab.ui.say("There is nothing to save."),
        Err(SaveFailure::CannotHold(c)) => {
            let question = format!(
                "{name} is in {}, which cannot hold the character {c}.",
                file.encoding.name()
            );
            let in_utf8 = |tab: &mut CardTab<'_>| {
                tab.open.set.switch_to_utf8();
                save(tab).map(drop)
            };
            tab.question(question, vec![answer('y', "save it as UTF-8", in_utf8)])?;
        }
        Err(SaveFailure::ChangedOnDisk) => return merge(tab),
        Err(SaveFailure::Other(error)) => tab.ui.tell(error),
    }
    Ok(is_saved)
}

/// Merges the changes on disk with the unsaved ones, and saves. If a card was changed in both, it asks first.
fn merge(tab: &mut CardTab<'_>) -> Outcome<bool> {
    let review = tab.open.set.merge_with_disk()?;
    if review.fixes.is_empty() {
        return save_merged(tab, &review);
    }
    tab.ui.say(format!(
        "The file has changed on disk too. Please choose a version of {}.",
        counted(review.fixes.len(), "card")
    ));
    tab.pane.mode = Mode::Reviewing(Reviewing::new("Changed here and on disk", review));
    Ok(false)
}

/// Saves a merge whose clashes are all decided. Any other is dropped, and the set stays as it was.
pub fn finish_merging(tab: &mut CardTab<'_>) -> Outcome<bool> {
    let Mode::Reviewing(own) = std::mem::take(&mut tab.pane.mode) else { return Ok(false) };
    if own.review().has_open_fixes() {
        return Err(Diagnostic::warning(
            "The set is not saved, since a card still has two versions. Ctrl-S asks again.",
        ));
    }
    save_merged(tab, own.review())
}

fn save_merged(tab: &mut CardTab<'_>, review: &TextReview) -> Outcome<bool> {
    let kept: Vec<String> = following(tab, |set| set.take_merge(review))?
        .iter()
        .map(|path| files::name_of(path))
        .collect();
    let is_saved = save(tab)?;
    if is_saved {
        let kept = if kept.is_empty() {
            String::new()
        } else {
            format!(" The two versions are kept as {}.", kept.join(" and "))
        };
        tab.ui.say(format!("Saved, together with the changes that were made on disk.{kept}"));
    }
    Ok(is_saved)
}
