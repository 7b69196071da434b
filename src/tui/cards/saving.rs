//! What is asked and said in opening and saving a set, and in taking up a draft.

use std::path::{Path, PathBuf};

use super::{CardTab, Mode, editing, revising};
use crate::documents::set::{Offer, OpenSet};
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::{Action, Context};
use crate::tui::pane::Pane;
use crate::tui::widgets::tail;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::files;
use crate::workspace::spoiler_file::{SaveFailure, SpoilerFile};

/// Does something that may replace the document. The selection, and an open editor, stay with their card.
fn following<T>(tab: &mut CardTab<'_>, operation: impl FnOnce(&mut OpenSet) -> T) -> T {
    let edition = tab.set.edition;
    let offset = tab.pane.offset(tab.set);
    let name = tab.pane.listed(tab.set).map(|listed| listed.card.name.clone());
    let result = operation(tab.set);
    if tab.set.edition == edition {
        return result;
    }
    let cards = tab.set.spoiler().map_or(&[][..], |spoiler| &spoiler.cards);
    let same = cards.iter().find(|listed| Some(&listed.card.name) == name.as_ref());
    let shown = same.or(cards.first().filter(|_| tab.pane.list.rows.is_empty()));
    let offset = shown.map_or(offset, |listed| listed.places[0].span.start);
    tab.set.look_for_pictures(tab.ui.workspace.settings.art.as_deref());
    tab.pane.marks.clear();
    tab.relist(Some(offset));
    match std::mem::take(&mut tab.pane.mode) {
        Mode::Editing(session) => editing::open(tab, (!session.is_whole_file()).then_some(0)),
        Mode::Reviewing(_) => {
            tab.ui.tell(Diagnostic::warning("The file has changed on disk, so the diff is closed."))
        }
        _ => {}
    }
    result
}

/// The same for another set, of which nothing is selected yet.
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
    let is_unsaved = tab.pane.is_unsaved(tab.set);
    following(tab, |set| set.on_loaded(generation, loaded, is_unsaved))
}

pub fn on_found(tab: &mut CardTab<'_>, sets: Vec<PathBuf>) {
    let may_go = !tab.ui.has_dialog && matches!(tab.pane.mode, Mode::List);
    if let Some(set) = tab.set.on_found(sets, may_go) {
        leave_for(tab, set, None);
    }
}

pub fn ask_for_set(tab: &CardTab<'_>) {
    let choice = |path: &PathBuf| {
        Choice::new(tab.ui.workspace.short(path), "", CardAnswer::SwitchTo(path.clone()))
    };
    tab.ui.open(Picker::new("Open a set", "").among(tab.set.others().iter().map(choice).collect()));
}

pub fn switch_to(tab: &mut CardTab<'_>, set: PathBuf) {
    if tab.pane.is_unsaved(tab.set) {
        let question = Question::new("This set has unsaved changes.").or(
            's',
            "save them, then choose again",
            CardAnswer::SaveThen(Action::OpenSet),
        );
        tab.ui.open(question.or('k', "keep them as a draft", CardAnswer::LeaveFor(set)));
    } else {
        open(tab, set, None);
    }
}

/// Opens another set, but only once this one's unsaved text is safe as a draft.
pub fn leave_for(tab: &mut CardTab<'_>, set: PathBuf, draft: Option<PathBuf>) {
    if tab.pane.is_unsaved(tab.set) {
        tab.ui.want(Effect::OnceStored(CardAnswer::Open { set, draft }.into()));
    } else {
        open(tab, set, draft);
    }
}

pub fn open(tab: &mut CardTab<'_>, path: PathBuf, draft: Option<PathBuf>) {
    afresh(tab, |set| set.open(path, draft));
}

pub fn ask_for_new_set(tab: &CardTab<'_>) {
    if tab.pane.is_unsaved(tab.set) {
        let question = Question::new("This set has unsaved changes.");
        tab.ui.open(question.or(
            's',
            "save them, then start the new one",
            CardAnswer::SaveThen(Action::NewSet),
        ));
    } else {
        tab.ui.open(
            Picker::new("New set", "Its name, which becomes a text file in this folder.")
                .or_typed(CardAnswer::NewSet),
        );
    }
}

pub fn new_set(tab: &mut CardTab<'_>, name: &str) -> Outcome<()> {
    let folder = &tab.ui.workspace.folder;
    afresh(tab, |set| set.create(folder, name))
}

pub fn open_in_editor(tab: &CardTab<'_>) -> Outcome<()> {
    if tab.pane.is_unsaved(tab.set) {
        let question =
            Question::new("Your editor reads the file, which lacks the unsaved changes.");
        tab.ui.open(question.or(
            's',
            "save, then open it",
            CardAnswer::SaveThen(Action::EditOutside),
        ));
    } else {
        let line = tab.pane.places(tab.set).first().map_or(1, |place| place.lines.start);
        tab.ui.want(Effect::Errand(Errand::Edit(tab.file()?.path, line)));
    }
    Ok(())
}

/// Returns whether the file now holds the text. If not, the user has been asked or told why.
pub fn save(tab: &mut CardTab<'_>) -> bool {
    revising::finish(tab);
    editing::commit(tab);
    let Ok(file) = tab.file() else { return false };
    let name = files::name_of(&file.path);
    let saved = tab.set.save();
    let is_saved = saved.is_ok();
    match saved {
        Ok(true) => tab.ui.want(Effect::Wrote(format!("Saved {}.", file.path.display()))),
        Ok(false) => tab.ui.say("There is nothing to save."),
        Err(SaveFailure::CannotHold(c)) => {
            let question = format!(
                "{name} is in {}, which cannot hold the character {c}.",
                file.encoding.name()
            );
            tab.ui.open(Question::new(question).or(
                'y',
                "save it as UTF-8",
                CardAnswer::SaveAsUtf8,
            ));
        }
        Err(SaveFailure::ChangedOnDisk) => {
            let question = format!(
                "{name} has changed on disk since it was opened. The version that you do not choose is kept beside it."
            );
            tab.ui.open(Question::new(question).or('m', "save mine", CardAnswer::KeepMine).or(
                't',
                "take the one on disk",
                CardAnswer::TakeTheirs,
            ));
        }
        Err(SaveFailure::Other(error)) => tab.ui.tell(error),
    }
    is_saved
}

pub fn keep_mine(tab: &mut CardTab<'_>) -> Outcome<()> {
    if let Some(beside) = tab.set.set_theirs_aside()?
        && save(tab)
    {
        tab.ui.say(format!("Saved. The other version is {}.", files::name_of(&beside)));
    }
    Ok(())
}

pub fn take_theirs(tab: &mut CardTab<'_>) -> Outcome<()> {
    if let Some(beside) = following(tab, OpenSet::take_theirs)? {
        tab.ui.say(format!("Your version is kept as {}.", files::name_of(&beside)));
    }
    Ok(())
}

pub fn on_drafts(tab: &mut CardTab<'_>, left: Vec<LeftDraft>) {
    let names: Vec<_> = left.iter().map(|left| files::name_of(&left.set)).collect();
    if tab.set.drafts.on_listed(left) && !names.is_empty() {
        tab.ui.say(format!(
            "There is unsaved text from an earlier run, of {}. On tab 2, D lists it.",
            some_of(&names, 5)
        ));
    }
}

/// Asks only in the card list, so that keys meant for a deck, a dialog or the editor cannot answer.
pub fn ask_about_draft(tab: &mut CardTab<'_>) {
    if tab.pane.context() != Context::CardList {
        return;
    }
    match tab.set.next_offer(&tab.ui.workspace.folder) {
        Some(Offer::Own(stored_at)) => {
            let name = tab.set.path().map(files::name_of).unwrap_or_default();
            let question = Question::new(format!("{name} has unsaved text from an earlier run."));
            tab.ui.open(
                question.or('y', "restore it", CardAnswer::RestoreDraft(stored_at.clone())).or(
                    'd',
                    "discard it",
                    CardAnswer::DiscardDraft(stored_at),
                ),
            );
        }
        Some(Offer::All) => list_drafts(tab),
        None => {}
    }
}

pub fn list_drafts(tab: &mut CardTab<'_>) {
    let choice = |left: &LeftDraft| {
        let mut detail = if left.set.exists() { "" } else { "moved or gone, " }.to_owned();
        if let Ok(time) = jiff::Timestamp::try_from(left.time) {
            detail += &time
                .to_zoned_datetime(jiff::tz::TimeZone::system())
                .strftime("%-d %b %H:%M")
                .to_string();
        }
        Choice::new(
            tail(&tab.ui.workspace.short(&left.set), 34),
            detail,
            CardAnswer::ChooseDraft(left.stored_at.clone()),
        )
    };
    let picker = Picker::new("Drafts", "Sets with unsaved text from an earlier run.");
    tab.ui.open(picker.among(tab.set.drafts.all().iter().map(choice).collect()));
    tab.set.drafts.mark_all_offered();
}

/// Opens a draft's set, and then asks what to do with the draft.
pub fn choose_draft(tab: &mut CardTab<'_>, stored_at: PathBuf) {
    match tab
        .set
        .drafts
        .find(&stored_at)
        .map(|left| left.home_among(tab.set.others(), &tab.ui.workspace.folder))
    {
        Some(set) if tab.set.path() == Some(&set) => tab.set.drafts.chosen = Some(stored_at),
        Some(set) => leave_for(tab, set, Some(stored_at)),
        None => {}
    }
}

pub fn restore_draft(tab: &mut CardTab<'_>, stored_at: &Path) {
    if let Some(first_change) = tab.set.restore_draft(stored_at) {
        tab.pane.marks.clear();
        tab.relist(Some(first_change));
        tab.ui.say("Restored. Ctrl-S saves it, and u takes it back.");
    }
}
