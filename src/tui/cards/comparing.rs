//! This module shows how a set differs from its last save, or from another file.

use std::path::PathBuf;

use super::text_diff::Reviewing;
use super::{CardCommand, CardTab, Mode, exporting, needs};
use crate::documents::set::review::{Purpose, TextReview};
use crate::review::set::changes::{self, CardChange};
use crate::spoiler::Spoiler;
use crate::text::{Diagnostic, Outcome};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{files, git};

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new(
        "compare",
        "C",
        &[Context::CardList],
        "Show what has changed since the last save, the last commit or another file",
        ask,
    )
    .needs(&[needs::a_set])
    .aliases("changes diff"),
    CardCommand::new(
        "print",
        "p",
        &[Context::Changes],
        "Mark the cards that need printing again, and print them",
        print_changed,
    )
    .footer(2, "print the changed cards"),
];

#[derive(Clone)]
enum Older {
    Saved,
    Committed,
    File(PathBuf),
}

fn ask(tab: &mut CardTab<'_>) -> Outcome<()> {
    let others =
        tab.open.set.others().iter().filter(|path| Some(path.as_path()) != tab.open.set.path());
    let mut choices = vec![Choice::new("The last save", "", Older::Saved)];
    let is_in_git = tab.open.set.path().is_some_and(git::is_in_a_repository);
    choices.extend(is_in_git.then(|| Choice::new("The last commit", "git", Older::Committed)));
    choices.extend(
        others.map(|path| Choice::new(tab.ui.workspace.short(path), "", Older::File(path.clone()))),
    );
    let folder = tab.ui.workspace.folder.clone();
    let picker =
        Picker::new("What has changed since", "Choose an older version, or type a file's path.");
    tab.ask(picker.among(choices).or_typed(move |path| Older::File(folder.join(path))), compare)
}

fn compare(tab: &mut CardTab<'_>, older: Older) -> Outcome<()> {
    let Some(document) = &tab.open.set.document else {
        return Ok(());
    };
    let file = &document.file;
    let (since, old) = match older {
        Older::File(path) => (files::name_of(&path), SpoilerFile::read_with_cards(&path)?.spoiler),
        Older::Committed => (
            "the last commit".to_owned(),
            Spoiler::parse(&git::last_commit_of(&file.path)?, &file.simplify).into(),
        ),
        Older::Saved => {
            ("the last save".to_owned(), Spoiler::parse(&document.saved, &file.simplify).into())
        }
    };
    let changes = changes::between(&old, &file.spoiler);
    if changes.is_empty() {
        tab.ui.say(format!("No card has changed since {since}."));
    } else {
        let shown = changes.iter().flat_map(CardChange::as_proposals).collect();
        let purpose = Purpose::Comparing(changes::to_reprint(&changes));
        tab.pane.mode = Mode::Reviewing(Reviewing::new(
            format!("Since {since}"),
            TextReview::new(shown, purpose, file),
        ));
    }
    Ok(())
}

fn print_changed(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Mode::Reviewing(reviewing) = &tab.pane.mode else { return Ok(()) };
    let Purpose::Comparing(cards) = &reviewing.review().purpose else { return Ok(()) };
    if cards.is_empty() {
        return Err(Diagnostic::note("No card needs printing again."));
    }
    tab.pane.marks = cards.iter().copied().collect();
    tab.pane.mode = Mode::List;
    exporting::ask_to_print(tab)
}
