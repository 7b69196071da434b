//! What the Decks tab does with whole decks: starting, writing, converting, comparing and handing them to an editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::DeckTab;
use crate::deck::Format;
use crate::documents::decks::{Reread, Seen};
use crate::exchange::TARGETS;
use crate::jobs::Job;
use crate::jobs::convert::Convert;
use crate::jobs::decks::Decided;
use crate::jobs::export::Export;
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, Source};
use crate::review::Confidence;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::comparison::Comparison;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Errand};
use crate::workspace::{OUTPUT_FOLDER, files};

pub fn selected(tab: &DeckTab<'_>) -> Outcome<Decided> {
    Ok(tab.decks.decided(&tab.decks[tab.selected()?]))
}

pub fn by_key(tab: &DeckTab<'_>, key: &str) -> Outcome<Decided> {
    let at = tab.decks.position(key).ok_or_else(|| Diagnostic::error(format!("{key} is gone")))?;
    Ok(tab.decks.decided(&tab.decks[at]))
}

pub fn converter(tab: &DeckTab<'_>, to: Format) -> Convert {
    Convert::new(to, &tab.decks.rules, Some(Confidence::Sure), tab.ui.workspace)
}

pub fn write_copies(tab: &mut DeckTab<'_>) {
    if tab.decks.scan.is_running {
        tab.pane.waiting.copies = true;
        tab.ui.say("Writing as soon as every deck is read…");
    } else {
        tab.ui.start_writing(
            format!("Write {}", counted(tab.decks.iter().count(), "deck")),
            tab.decks.write_copies(),
        );
    }
}

pub fn ask_to_replace(tab: &DeckTab<'_>) {
    let names: Vec<_> = tab
        .decks
        .iter()
        .filter(|deck| tab.decks.has_accepted_fixes(deck))
        .map(|deck| deck.key.as_str())
        .collect();
    let question = format!(
        "This replaces {}: {}.\n\nThe originals are kept in a dated folder of {}, and U puts them back.",
        counted(names.len(), "deck"),
        some_of(&names, 12),
        Path::new(&files::name_of(&tab.ui.workspace.folder)).join(OUTPUT_FOLDER).display()
    );
    tab.ui.open(Question::new(question).or('y', "write in place", DeckAnswer::WriteInPlace));
}

pub fn write_in_place(tab: &mut DeckTab<'_>) {
    tab.ui.start_writing("Write in place", tab.decks.write_in_place(None));
}

pub fn save(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    tab.ui.start_writing(format!("Save {}", tab.decks[at].key), tab.decks.write_in_place(Some(at)));
    Ok(())
}

pub fn ask_to_restore(tab: &DeckTab<'_>) {
    let question = Question::new(
        "This puts back the decks that were last written in place, except those edited since.",
    );
    tab.ui.open(question.or('y', "put them back", DeckAnswer::Restore));
}

/// Has a new file of the folder read and selected. Returns its key.
pub fn await_deck(tab: &mut DeckTab<'_>, path: PathBuf) -> String {
    let key = files::name_of(&path);
    if !tab.ui.workspace.paths.contains(&tab.ui.workspace.folder) {
        tab.ui.want(Effect::Include(path));
    }
    tab.pane.waiting.selection = Some(key.clone());
    tab.decks.rescan(Reread::Decks);
    key
}

pub fn ask_for_name(tab: &DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let picker = Picker::new("Rename this deck", "Its file is renamed at once.");
    let seen = tab.decks.seen(at);
    tab.ui.open(
        picker
            .starting_with(&tab.decks[at].file.stem())
            .or_typed(move |name| DeckAnswer::Rename(seen.clone(), name)),
    );
    Ok(())
}

pub fn rename(tab: &mut DeckTab<'_>, seen: &Seen, name: &str) -> Outcome<()> {
    let at = tab.decks.place_of(seen)?;
    let (key, to) = tab.decks.rename(at, name)?;
    tab.pane.waiting.selection = Some(key);
    tab.ui.say(format!("It is now {}.", files::name_of(&to)));
    tab.ui.want(Effect::Moved { from: tab.decks[at].file.path.clone(), to });
    Ok(())
}

pub fn open_in_editor(tab: &DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab
        .pane
        .entry(tab.decks)
        .and_then(|entry| Some(tab.decks.source(at).ok()?.entries[entry].line));
    tab.ui.want(Effect::Errand(Errand::Edit(tab.decks[at].file.path.clone(), line.unwrap_or(1))));
    Ok(())
}

pub fn ask_for_format(tab: &DeckTab<'_>) {
    let choice = |format: Format| {
        Choice::new(
            format.name(),
            format!(".{}", format.dialect().suffix),
            DeckAnswer::SaveAs(format.name().to_owned()),
        )
    };
    let picker =
        Picker::new("Save as", "With the fixes that are accepted, and the sure corrections.");
    tab.ui
        .open(picker.among(Format::writable().map(choice).collect()).or_typed(DeckAnswer::SaveAs));
}

pub fn ask_to_copy(tab: &DeckTab<'_>) {
    let formats = Format::writable().filter(|format| format.dialect().has_names());
    let choices = formats.map(|format| Choice::new(format.name(), "", DeckAnswer::Copy(format)));
    tab.ui.open(Picker::new("Copy to the clipboard as", "").among(choices.collect()));
}

pub fn copy(tab: &DeckTab<'_>, format: Format) -> Outcome<()> {
    let (text, problems) = converter(tab, format).text(&selected(tab)?)?;
    tab.ui.want(Effect::Errand(Errand::Copy(text)));
    tab.ui.tell(match problems.as_slice() {
        [] => Diagnostic::note(format!(
            "Copied {} as {}, if the terminal allows it.",
            tab.decks[tab.selected()?].label(),
            format.name()
        )),
        _ => Diagnostic::warning(format!("Copied, but {}.", some_of(&problems, 2))),
    });
    Ok(())
}

pub fn ask_to_compare(tab: &DeckTab<'_>) -> Outcome<()> {
    let own = &tab.decks[tab.selected()?];
    let others = tab.decks.iter().filter(|deck| deck.key != own.key && deck.file.deck.is_ok());
    let choices =
        others.map(|deck| Choice::new(deck.label(), "", DeckAnswer::Compare(deck.key.clone())));
    tab.ui.open(
        Picker::new(format!("Compare {} with", own.label()), "The older deck.")
            .among(choices.collect()),
    );
    Ok(())
}

pub fn compare(tab: &DeckTab<'_>, older: String) -> Outcome<()> {
    let changes = by_key(tab, &older)?.changes_to(&selected(tab)?, &tab.decks.rules)?;
    tab.ui.open(Comparison::new(
        format!("From {older} to {}", tab.decks[tab.selected()?].key),
        older,
        changes,
    ));
    Ok(())
}

pub fn ask_for_target(tab: &DeckTab<'_>) {
    let targets = TARGETS
        .iter()
        .enumerate()
        .filter(|(_, target)| ["tts", "mpc", "gallery"].contains(&target.name));
    let mut ways = vec![("", false, false), ("Skip cards that are unknown", true, false)];
    if tab.decks.rules.catalog.vocabulary().has_dates {
        ways.insert(1, ("With scans from Scryfall", false, true));
    }
    let choices = ways.into_iter().flat_map(|(about, skip_missing, scans)| {
        targets.clone().map(move |(target, own)| {
            Choice::new(own.about, about, DeckAnswer::Export { target, skip_missing, scans })
        })
    });
    tab.ui.open(Picker::new("Export this deck", "").among(choices.collect()));
}

/// The selected deck for a job, and its name.
fn source(tab: &DeckTab<'_>) -> Outcome<(String, Source)> {
    let deck = selected(tab)?;
    Ok((deck.file.stem(), Source::Deck(deck, Arc::clone(&tab.decks.rules))))
}

/// `target` is a place among the targets.
pub fn export(tab: &DeckTab<'_>, target: usize, skip_missing: bool, scans: bool) -> Outcome<()> {
    let (name, source) = source(tab)?;
    let export = Export {
        source,
        target: &TARGETS[target],
        out: None,
        base_url: None,
        dpi: None,
        skip_missing,
        scans,
    };
    tab.ui.start(format!("Export {name}"), Job::Export(export));
    Ok(())
}

pub fn print(tab: &DeckTab<'_>, options: PrintOptions) -> Outcome<()> {
    let (name, source) = source(tab)?;
    tab.ui.start(format!("Print {name}"), Job::Print(Print { source, options, out: None }));
    Ok(())
}
