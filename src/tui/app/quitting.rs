//! What to ask before the program ends.

use super::shell::{Shell, ShellCommand, ShellTab};
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::cards;
use crate::tui::decks::{self, DeckTab};
use crate::tui::dialog::question::Answer;
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::tui::tab::{Next, answer};

pub const COMMANDS: &[ShellCommand] = &[
    ShellCommand::new("quit", "q Ctrl-C", &[Context::Global], "Quit", ask).rank(120),
    ShellCommand::new("quit", "Ctrl-Q", &[Context::Editor], "Quit", ask).rank(120),
];

/// Asks about the first thing that quitting now would leave undone, if there is any.
fn ask(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let tally = tab.open.decks.tally();
    if tab.pane.cards.is_unsaved(&tab.open.set) {
        tab.question(
            "The list has unsaved changes.",
            vec![
                answer('s', "save and quit", save_and_ask_again),
                at_once('q', "quit, and keep them as a draft"),
                answer('d', "discard them and quit", |tab| {
                    tab.on_cards(cards::discard).and_then(|()| ask(tab))
                }),
            ],
        )
    } else if tally.unwritten > 0 {
        let workspace = tab.ui.workspace;
        let text = format!(
            "Decisions on {} are not written. They are kept for next time. Copies go to {}.",
            counted(tally.unwritten, "deck"),
            workspace.short(&workspace.deck_output())
        );
        let mut answers =
            vec![answer('w', "write copies and quit", |tab| after(tab, decks::write_copies))];
        if tally.accepted > 0 && !tab.open.decks.scan.is_running {
            // Enter alone rewrites one deck at most.
            answers.insert(
                usize::from(tally.unwritten > 1),
                answer('s', "save to their own files, keep the originals, quit", |tab| {
                    after(tab, decks::write_in_place)
                }),
            );
        }
        answers.push(at_once('y', "quit without writing"));
        tab.question(text, answers)
    } else if tab.pane.jobs.running() > 0 {
        tab.question(
            "A job is still running.",
            vec![
                answer('w', "quit when it ends", |tab| after(tab, |_| Ok(()))),
                at_once('y', "quit now"),
            ],
        )
    } else {
        leave(tab)
    }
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

/// Ends the program, unless that would lose what the user was told is kept.
fn leave(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let Err(error) = tab.ui.finish_storing() else { return end(tab) };
    let mut answers = vec![at_once('r', "try again"), answer('d', "quit, and lose it", end)];
    if tab.pane.cards.is_unsaved(&tab.open.set) {
        answers.insert(0, answer('s', "save the set and quit", save_and_ask_again));
    }
    tab.question(format!("Your work cannot be kept for next time: {}.", error.message), answers)
}
