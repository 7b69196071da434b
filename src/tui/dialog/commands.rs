//! The commands that work in one place, found by a few letters.

use super::picker::{Choice, Picker};
use crate::tui::answer::Answer;
use crate::tui::keys::Binding;
use crate::tui::widgets::Fuzzy;

/// Lower is better: the name itself, the start of it, words of the name or the description, and letters of the name.
fn rank(command: &Binding, typed: &str) -> Option<u8> {
    let text = format!("{} {}", command.name, command.help).to_lowercase();
    let has_word = |start: &str| {
        text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(start))
    };
    let tests = [
        command.name == typed,
        command.name.starts_with(typed),
        typed.split_whitespace().all(has_word),
        Fuzzy::new(typed).score(command.name).is_some(),
    ];
    (0..).zip(tests).find(|(_, holds)| *holds).map(|(rank, _)| rank)
}

pub fn picker(commands: Vec<&'static Binding>) -> Picker {
    let width = commands.iter().map(|command| command.name.len()).max().unwrap_or(0);
    Picker::new("Commands", "").wide().searching(move |typed| {
        let typed = typed.to_lowercase();
        let mut found: Vec<_> =
            commands.iter().filter_map(|command| Some((rank(command, &typed)?, command))).collect();
        if found.is_empty() {
            return Err(crate::text::Diagnostic::note("No such command works here now."));
        }
        found.sort_by_key(|(rank, _)| *rank);
        let choice = |command: &Binding| {
            Choice::new(
                format!("{:width$}  {}", command.name, command.help),
                command.first_key(),
                Answer::Act(command.action),
            )
        };
        Ok(found.into_iter().map(|(_, command)| choice(command)).collect())
    })
}
