//! Starts and ends the reviews of a set: proofreading, find and replace, renaming, and comparing.

use std::path::PathBuf;

use super::reviewing::Reviewing;
use super::{CardTab, Mode};
use crate::documents::set::order::Row;
use crate::documents::set::review::{Purpose, TextReview};
use crate::review::text::changes::{self, Change};
use crate::review::text::replace::{PRINTED, Replacement};
use crate::spoiler::{Field, Spoiler};
use crate::text::splice::spliced;
use crate::text::wording::{counted, quoted};
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::Action;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{files, proofreading};

pub fn ask_what_to_find(ui: &Ui<'_>) {
    ui.open(
        Picker::new(
            "Find and replace",
            "What to find: text in any letter case, or a /regular expression/.",
        )
        .or_typed(CardAnswer::Find),
    );
}

pub fn ask_for_new_text(sought: String, ui: &Ui<'_>) -> Outcome<()> {
    Replacement::new(&sought, "", &[])?;
    let title = format!("Replace {}", quoted(&sought));
    let advice =
        if sought.starts_with('/') { "With what? $1 is the first group." } else { "With what?" };
    ui.open(
        Picker::new(title, advice)
            .or_typed(move |new| CardAnswer::ReplaceWith(sought.clone(), new)),
    );
    Ok(())
}

pub fn ask_for_fields(sought: &str, new: &str, ui: &Ui<'_>) -> Outcome<()> {
    let mut scopes = vec![
        ("All that is printed, and the keywords", PRINTED.to_vec()),
        ("Rules and reminders", vec![Field::Rules, Field::Reminder]),
        ("Everything, notes too", [&Field::OF_A_FACE[..], &Field::OF_A_KEYWORD].concat()),
    ];
    scopes.extend(Field::OF_A_FACE.map(|field| (field.label(), vec![field])));
    let choice = |(label, fields): (&str, Vec<Field>)| {
        Ok(Choice::new(label, "", CardAnswer::Replace(Replacement::new(sought, new, &fields)?)))
    };
    ui.open(
        Picker::new("In which fields?", "")
            .among(scopes.into_iter().map(choice).collect::<Outcome<Vec<Choice>>>()?),
    );
    Ok(())
}

pub fn review_replacing(tab: &mut CardTab<'_>, replacement: &Replacement) -> Outcome<()> {
    let file = tab.file()?;
    let proposals = replacement.proposals(&file.text, &file.spoiler)?;
    if proposals.is_empty() {
        tab.ui.say("Nothing is found there.");
    } else {
        tab.pane.mode = Mode::Reviewing(Reviewing::new(
            "Replace",
            TextReview::new(proposals, Purpose::Deciding, &file),
        ));
    }
    Ok(())
}

/// `old` are the names that the selected record had.
pub fn offer_renaming(tab: &CardTab<'_>, old: &[String]) {
    let (Some(file), Some(row)) = (tab.set.file(), tab.pane.list.row()) else {
        return;
    };
    let names = row.names(file);
    let is_gone = |name: &str| {
        !file.spoiler.each_card().flat_map(|card| &card.faces).any(|face| face.name == name)
    };
    for (old, new) in old.iter().zip(&names).filter(|(old, _)| !names.contains(old)) {
        let replacement = match row {
            Row::Other(_) => Replacement::of_keyword(old, new),
            _ if is_gone(old) => Replacement::of_card(old, new),
            _ => continue,
        };
        if let Ok(replacement) = replacement
            && let Ok(uses @ 1..) =
                replacement.proposals(&file.text, &file.spoiler).map(|found| found.len())
        {
            let question = format!(
                "{old} is now {new}. The set's text has the old name in {}.",
                counted(uses, "place")
            );
            return tab.ui.open(Question::new(question).or(
                'y',
                "review renaming it there",
                CardAnswer::Replace(replacement),
            ));
        }
    }
}

pub fn ask_what_to_compare(tab: &CardTab<'_>) {
    let others = tab.set.others().iter().filter(|path| Some(path.as_path()) != tab.set.path());
    let mut choices = vec![Choice::new("The last save", "", CardAnswer::Compare(None))];
    choices.extend(others.map(|path| {
        Choice::new(tab.ui.workspace.short(path), "", CardAnswer::Compare(Some(path.clone())))
    }));
    let folder = tab.ui.workspace.folder.clone();
    let picker =
        Picker::new("What has changed since", "Choose an older version, or type a file's path.")
            .among(choices);
    tab.ui.open(picker.or_typed(move |path| CardAnswer::Compare(Some(folder.join(path)))));
}

/// None is the text as it was last saved.
pub fn compare(tab: &mut CardTab<'_>, older: Option<PathBuf>) -> Outcome<()> {
    let Some(document) = &tab.set.document else {
        return Ok(());
    };
    let file = &document.file;
    let (since, old) = match older {
        Some(path) => (files::name_of(&path), SpoilerFile::read_with_cards(&path)?.spoiler),
        None => {
            ("the last save".to_owned(), Spoiler::parse(&document.saved, &file.simplify).into())
        }
    };
    let changes = changes::between(&old, &file.spoiler);
    if changes.is_empty() {
        tab.ui.say(format!("No card has changed since {since}."));
    } else {
        let shown = changes.iter().flat_map(Change::as_proposals).collect();
        let purpose = Purpose::Comparing(changes::to_reprint(&changes));
        tab.pane.mode = Mode::Reviewing(Reviewing::new(
            format!("Since {since}"),
            TextReview::new(shown, purpose, file),
        ));
    }
    Ok(())
}

pub fn review_proofs(tab: &mut CardTab<'_>) {
    tab.pane.mode = match tab.set.proofread() {
        None => Mode::AwaitingProofs,
        Some(read) if read.findings.fixes.is_empty() && read.findings.violations.is_empty() => {
            tab.ui.say("Proofreading finds nothing.");
            Mode::List
        }
        Some(read) => Mode::Reviewing(Reviewing::new("Proofreading", TextReview::of_proofs(read))),
    };
    show_side(tab);
}

fn show_side(tab: &CardTab<'_>) {
    if let Mode::Reviewing(reviewing) = &tab.pane.mode
        && let Some(side) = reviewing.side()
    {
        tab.ui.want(Effect::ShowFace(side));
    }
}

pub fn add_word(tab: &mut CardTab<'_>, word: &str) -> Outcome<()> {
    proofreading::add_word(&tab.file()?.path, word)?;
    tab.ui.say(format!("{} is now a word, in {}.", quoted(word), proofreading::FILE_NAME));
    tab.set.proofing.outdate();
    Ok(())
}

/// Makes the accepted changes, as one step that can be undone, and selects the card that the cursor was on.
pub fn finish(tab: &mut CardTab<'_>) {
    let (Mode::Reviewing(reviewing), Some(file)) = (&tab.pane.mode, tab.set.file()) else {
        return;
    };
    let edits = reviewing.review().edits();
    let card = reviewing.place();
    if !edits.is_empty() {
        tab.ui.say(format!("Made {}. Ctrl-S saves; u undoes.", counted(edits.len(), "change")));
        let text = tab.set.keeping_art(spliced(&file.text, edits));
        if matches!(reviewing.review().purpose, Purpose::Proofreading) {
            tab.set.proofing.follow_up(&reviewing.review().fixes);
        }
        tab.change_text_staying(text);
    }
    tab.pane.mode = Mode::List;
    if let Some(at) = tab.pane.list.rows.iter().position(|row| card.is_some() && row.card() == card)
    {
        tab.pane.list.cursor.at = at;
    }
}

pub fn act(tab: &mut CardTab<'_>, action: Action) -> Outcome<()> {
    let Mode::Reviewing(reviewing) = &mut tab.pane.mode else {
        return Ok(());
    };
    match (action, &reviewing.review().purpose) {
        (Action::Back | Action::Write, _) => finish(tab),
        (Action::Turn, _) => tab.ui.want(Effect::TurnCard),
        (Action::Open, _) => {
            let has_card = reviewing.card.is_some();
            finish(tab);
            if has_card {
                tab.ui.want(Effect::Act(Action::Open));
            }
        }
        (Action::Print, Purpose::Comparing(cards)) if cards.is_empty() => {
            return Err(Diagnostic::note("No card needs printing again."));
        }
        (Action::Print, Purpose::Comparing(cards)) => {
            tab.pane.marks = cards.iter().copied().collect();
            tab.pane.mode = Mode::List;
            tab.ui.want(Effect::Act(Action::Print));
        }
        (Action::AddWord, _) if let Some(word) = reviewing.misspelt_word() => {
            reviewing.reject_word(&word);
            add_word(tab, &word)?;
        }
        _ => {
            if reviewing.act(action) {
                tab.ui.say("All are decided. Enter makes the accepted changes.");
            }
            if matches!(reviewing.review().purpose, Purpose::Proofreading) {
                tab.set
                    .remember_rejections(&reviewing.review().fixes, &reviewing.review().decisions);
            }
            show_side(tab);
        }
    }
    Ok(())
}
