//! This module offers to restore the unsaved text that earlier runs have left.

use std::path::{Path, PathBuf};

use super::{CardCommand, CardTab, saving};
use crate::documents::set::Offer;
use crate::text::Outcome;
use crate::text::wording::some_of;
use crate::tui::command::require;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::tui::pane::Pane;
use crate::tui::tab::answer;
use crate::tui::widgets::tail;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::files;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "drafts",
    "",
    &[Context::CardList, Context::Catalog],
    "List the unsaved text of earlier runs",
    list_drafts,
)
.needs(&[|_, open| require(!open.set.drafts.all().is_empty(), "No run has left any unsaved text.")])
.aliases("recover")];

pub fn on_drafts(tab: &mut CardTab<'_>, left: Vec<LeftDraft>) -> Outcome<()> {
    let names: Vec<_> = left.iter().map(|left| files::name_of(&left.set)).collect();
    if tab.open.set.drafts.on_listed(left) && !names.is_empty() {
        tab.ui.say(format!(
            "There is unsaved text from an earlier run, of {}. On tab 2, :drafts lists it.",
            some_of(&names, 5)
        ));
    }
    Ok(())
}

/// Asks about a draft, but only in the card list, so that keys meant for a deck, a dialog or the editor cannot answer.
pub fn ask_about_draft(tab: &mut CardTab<'_>) -> Outcome<()> {
    if tab.pane.context() != Context::CardList {
        return Ok(());
    }
    match tab.open.set.next_offer(&tab.ui.workspace.folder) {
        Some(Offer::Own(stored_at)) => {
            let name = tab.open.set.path().map(files::name_of).unwrap_or_default();
            let same = stored_at.clone();
            tab.question(
                format!("{name} has unsaved text from an earlier run."),
                vec![
                    answer('y', "restore it", move |tab| restore_draft(tab, &stored_at)),
                    answer('d', "discard it", move |tab| discard_draft(tab, &same)),
                ],
            )
        }
        Some(Offer::All) => list_drafts(tab),
        None => Ok(()),
    }
}

fn discard_draft(tab: &mut CardTab<'_>, stored_at: &Path) -> Outcome<()> {
    tab.open.set.discard_draft(stored_at);
    tab.ui.say("Discarded. u brings it back.");
    Ok(())
}

fn list_drafts(tab: &mut CardTab<'_>) -> Outcome<()> {
    let choice = |left: &LeftDraft| {
        let mut detail = if left.set.exists() { "" } else { "moved or gone, " }.to_owned();
        if let Ok(time) = jiff::Timestamp::try_from(left.time) {
            detail += &time
                .to_zoned_datetime(jiff::tz::TimeZone::system())
                .strftime("%-d %b %H:%M")
                .to_string();
        }
        Choice::new(tail(&tab.ui.workspace.short(&left.set), 34), detail, left.stored_at.clone())
    };
    let picker = Picker::new("Drafts", "These sets have unsaved text from an earlier run.");
    tab.ask(picker.among(tab.open.set.drafts.all().iter().map(choice)), choose_draft)?;
    tab.open.set.drafts.mark_all_offered();
    Ok(())
}

/// Opens a draft's set, and then asks what to do with the draft.
fn choose_draft(tab: &mut CardTab<'_>, stored_at: PathBuf) -> Outcome<()> {
    match tab
        .open
        .set
        .drafts
        .find(&stored_at)
        .map(|left| left.home_among(tab.open.set.others(), &tab.ui.workspace.folder))
    {
        Some(set) if tab.open.set.path() == Some(&set) => {
            tab.open.set.drafts.chosen = Some(stored_at)
        }
        Some(set) => saving::leave_for(tab, set, Some(stored_at))?,
        None => {}
    }
    Ok(())
}

fn restore_draft(tab: &mut CardTab<'_>, stored_at: &Path) -> Outcome<()> {
    if let Some(first_change) = tab.open.set.restore_draft(stored_at) {
        tab.pane.marks.clear();
        tab.relist(Some(first_change));
        tab.ui.say("Restored. Ctrl-S saves it, and u takes it back.");
    }
    Ok(())
}
