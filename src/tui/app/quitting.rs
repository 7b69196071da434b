//! This module asks about unfinished work before the program ends.

use super::shell::{Shell, ShellCommand, ShellTab};
use crate::documents::Documents;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::cards;
use crate::tui::command::{NextStep, Stage};
use crate::tui::decks::{self, DeckTab};
use crate::tui::dialog::question::Answer;
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::tui::tab::{Next, answer};

pub const COMMANDS: &[ShellCommand] = &[
    ShellCommand::new("quit", "q", &[Context::Global], "Quit", ask)
        .footer(70, "quit")
        .step(quitting_as_a_step)
        .aliases("exit"),
    ShellCommand::new(
        "quit",
        "Ctrl-C",
        &[Context::Global, Context::Editor, Context::Line, Context::Adding, Context::Dialog],
        "Quit",
        ask,
    ),
];

fn quitting_as_a_step(shell: &Shell, open: &Documents) -> Option<NextStep> {
    let has_repaired = matches!(shell.shown().context(), Context::DeckList | Context::Diff)
        && open.decks.has_been_saved
        && open.decks.has_a_game();
    has_repaired.then(|| (Stage::Done, "quit".to_owned()))
}

/// Asks about the first thing that quitting now would leave undone, if there is any.
fn ask(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let tally = tab.open.decks.tally();
    if tab.pane.cards.is_unsaved(&tab.open.set) {
        tab.question(
            "The set has unsaved changes.",
            vec![
                answer('s', "save and quit", save_and_ask_again),
                at_once('q', "quit, and keep them as a draft"),
                answer('d', "discard them and quit", |tab| {
                    tab.on_cards(cards::discard).and_then(|()| ask(tab))
                }),
            ],
        )
    } else if tally.unwritten > 0 && tally.accepted > 0 {
        ask_about_decks(tab)
    } else if tab.pane.jobs.running() > 0 {
        tab.question(
            "A job is still running.",
            vec![
                answer('w', "quit when it ends", |tab| after(tab, |_| Ok(()))),
                at_once('q', "quit now"),
            ],
        )
    } else {
        leave(tab)
    }
}

fn ask_about_decks(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let tally = tab.open.decks.tally();
    let mut answers =
        vec![answer('s', "save them and quit", |tab| after(tab, decks::write_in_place))];
    if tab.open.decks.has_a_game() {
        answers.push(answer('w', "save copies in another folder and quit", |tab| {
            after(tab, decks::write_copies)
        }));
    }
    let decks = counted(tally.accepted, "deck");
    // Enter must not make the changes again that the user has just had taken back.
    if tally.restored > 0 {
        answers.insert(0, at_once('q', "quit, and leave the files as they are"));
        let question = format!(
            "You put originals back. The changes to {decks} are not saved, and will be here next time."
        );
        return tab.question(question, answers);
    }
    answers.push(at_once('q', "quit, and find the changes here next time"));
    tab.question(
        format!("The changes to {decks} are not saved. Saving keeps the originals."),
        answers,
    )
}

fn at_once(letter: char, words: &'static str) -> Answer<Next<Shell>> {
    Answer { is_given_by_quitting: true, ..answer(letter, words, leave) }
}

fn save_and_ask_again(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let mut is_saved = false;
    tab.on_cards(|tab| cards::save(tab).map(|saved| is_saved = saved))?;
    if is_saved { ask(tab) } else { Ok(()) }
}

/// Starts some writing, and quits once every job is done.
fn after(tab: &mut ShellTab<'_>, write: fn(&mut DeckTab<'_>) -> Outcome<()>) -> Outcome<()> {
    tab.pane.quits_when_idle = true;
    tab.on_decks(write)
}

fn end(tab: &mut ShellTab<'_>) -> Outcome<()> {
    tab.ui.want(Effect::Errand(Errand::Quit))
}

/// Ends the program, but asks first if the drafts and decisions that the user expects to keep cannot be stored.
fn leave(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let Err(error) = tab.ui.finish_storing() else { return end(tab) };
    let mut answers = vec![at_once('r', "try again"), answer('d', "quit, and lose it", end)];
    if tab.pane.cards.is_unsaved(&tab.open.set) {
        answers.insert(0, answer('s', "save the set and quit", save_and_ask_again));
    }
    tab.question(format!("Your work cannot be kept for next time: {}.", error.message), answers)
}
