//! This is the one list of commands. The keys, the footer, the `:` list, the help and the manual's page come from it.

use std::rc::Rc;
use std::sync::LazyLock;

use crossterm::event::KeyEvent;

use super::shell::{self, Shell, ShellCommand, ShellTab};
use super::{options, quitting, real_cards, viewer};
use crate::documents::Documents;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Command, NextStep, Readiness};
use crate::tui::dialog::form::Form;
use crate::tui::dialog::help::Help;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::{self, Dialog, DialogKey};
use crate::tui::effect::Effect;
use crate::tui::keys::{Binding, Context, NAVIGATION, name_of};
use crate::tui::tab::FollowsUp;
use crate::tui::widgets::Fuzzy;
use crate::tui::{browser, cards, decks, jobs};

type ShellTest<T> = Box<dyn Fn(&Shell, &Documents) -> T + Send + Sync>;
type Work = Box<dyn Fn(&mut ShellTab<'_>) -> Outcome<()> + Send + Sync>;

/// This wraps a command of any pane, and finds that pane in the shell by itself.
pub struct AnyCommand {
    pub binding: Binding,
    pub readiness: ShellTest<Readiness>,
    pub suits: ShellTest<bool>,
    pub as_a_step: ShellTest<Option<NextStep>>,
    pub wants_real_cards: bool,
    pub run: Work,
}

fn of_a_pane<P: FollowsUp>(
    commands: &'static [&'static [Command<P>]],
    pane: fn(&Shell) -> &P,
    pane_mut: fn(&mut Shell) -> &mut P,
) -> impl Iterator<Item = AnyCommand> {
    commands.iter().copied().flatten().map(move |command| AnyCommand {
        binding: command.binding,
        readiness: Box::new(move |shell, open| command.readiness(pane(shell), open)),
        suits: Box::new(move |shell, open| (command.suits)(pane(shell), open)),
        as_a_step: Box::new(move |shell, open| (command.as_a_step)(pane(shell), open)),
        wants_real_cards: command.wants_real_cards,
        run: Box::new(move |tab| tab.within(pane_mut, command.run)),
    })
}

impl FollowsUp for Shell {}

/// This lists every command. Those that the footer shows come first.
pub static ALL: LazyLock<Vec<AnyCommand>> = LazyLock::new(|| {
    const OF_THE_SHELL: &[&[ShellCommand]] = &[
        options::COMMANDS,
        real_cards::COMMANDS,
        viewer::COMMANDS,
        quitting::COMMANDS,
        shell::COMMANDS,
        COMMANDS,
    ];
    let mut all =
        Vec::from_iter(of_a_pane(decks::COMMANDS, |shell| &shell.decks, |shell| &mut shell.decks));
    all.extend(of_a_pane(cards::COMMANDS, |shell| &shell.cards, |shell| &mut shell.cards));
    all.extend(of_a_pane(&[browser::COMMANDS], |shell| &shell.browser, |shell| &mut shell.browser));
    all.extend(of_a_pane(&[jobs::COMMANDS], |shell| &shell.jobs, |shell| &mut shell.jobs));
    all.extend(of_a_pane(OF_THE_SHELL, |shell| shell, |shell| shell));
    all.sort_by_cached_key(|command| command.binding.footer.map_or(u8::MAX, |(rank, _)| rank));
    all
});

/// Returns the bindings of the commands, of the dialogs' own keys, and of the keys that move around.
pub fn bindings() -> Vec<Binding> {
    fn of<D: Dialog>(keys: &[DialogKey<D>]) -> impl Iterator<Item = Binding> {
        keys.iter().map(|key| key.binding)
    }
    ALL.iter()
        .map(|command| command.binding)
        .chain(of(dialog::balance::KEYS))
        .chain(of(dialog::comparison::KEYS))
        .chain(of(dialog::hand::KEYS))
        .chain(of(dialog::precedent::KEYS))
        .chain(of(Form::<()>::KEYS))
        .chain(NAVIGATION.iter().map(|(binding, _)| *binding))
        .collect()
}

/// Returns the commands that work on what is selected.
pub fn ready(shell: &Shell, open: &Documents) -> impl Iterator<Item = &'static AnyCommand> {
    let context = shell.shown().context();
    ALL.iter().filter(move |command| {
        command.binding.works_in(context) && (command.readiness)(shell, open).is_ok()
    })
}

pub const HELP: &str = "help";
pub const LIST: &str = "commands";

const COMMANDS: &[ShellCommand] = &[
    ShellCommand::new(
        LIST,
        ":",
        &[Context::Global],
        "List the commands that work here, and find one by name",
        list,
    )
    .footer(90, "commands"),
    ShellCommand::new(LIST, "F4", &[Context::Editor], "List the commands that work here", list)
        .footer(90, "commands"),
    ShellCommand::new(
        HELP,
        "? F1",
        &[Context::Global, Context::Dialog],
        "Explain this view and its keys",
        help,
    )
    .footer(91, "help"),
    ShellCommand::new(
        HELP,
        "F1",
        &[Context::Editor, Context::Adding],
        "Explain this view and its keys",
        help,
    )
    .footer(91, "help"),
];

fn help(tab: &mut ShellTab<'_>) -> Outcome<()> {
    tab.show(Help::of(tab.pane.shown().context(), bindings()))
}

fn list(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let mut others: Vec<_> = ready(tab.pane, tab.open)
        .filter(|command| ![LIST, ""].contains(&command.binding.name))
        .collect();
    others.sort_by_cached_key(|command| !(command.suits)(tab.pane, tab.open));
    let mut seen = std::collections::BTreeSet::new();
    others.retain(|command| seen.insert(command.binding.name));
    tab.ask(picker(others), |tab, command| {
        // The list closes even if the command is refused.
        command.perform(tab).or_else(|refusal| tab.ui.want(Effect::Say(refusal)))
    })
}

impl AnyCommand {
    pub fn perform(&'static self, tab: &mut ShellTab<'_>) -> Outcome<()> {
        if self.wants_real_cards && real_cards::is_to_be_offered(tab) {
            return real_cards::offer_before(tab, Some(Rc::new(|tab| self.perform(tab))));
        }
        (self.readiness)(tab.pane, tab.open).map_err(Diagnostic::note)?;
        (self.run)(tab)
    }
}

/// Explains why a key does nothing here, and where it does work if that is nearby.
pub fn excuse(context: Context, key: KeyEvent) -> String {
    let name = name_of(key);
    let (neighbour, way) = match context {
        Context::DeckList => (Context::Diff, "in a deck, which Enter opens"),
        Context::Diff => (Context::DeckList, "in the list of decks, which Esc returns to"),
        Context::TextDiff | Context::Changes | Context::Crop => {
            (Context::CardList, "in the list of cards, which Esc returns to")
        }
        other => (other, ""),
    };
    match ALL.iter().find(|command| command.binding.answers(key, neighbour)) {
        Some(command) if !command.binding.name.is_empty() => {
            format!("{name} ({}) works {way}.", command.binding.name)
        }
        _ => format!("{name} does nothing here. Press : to list the commands."),
    }
}

/// Ranks how well `typed` matches a command, where lower is better. From best to worst, it matches the whole name, the
/// start of the name, an alias, words of the name or the description, or letters of the name.
fn rank(command: &Binding, typed: &str) -> Option<u8> {
    let text = format!("{} {} {}", command.name, command.aliases, command.help).to_lowercase();
    let has_word = |start: &str| {
        text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(start))
    };
    let tests = [
        command.name == typed,
        command.name.starts_with(typed),
        command.aliases.split(' ').any(|alias| alias.starts_with(typed)),
        typed.split_whitespace().all(has_word),
        Fuzzy::new(typed).score(command.name).is_some(),
    ];
    (0..).zip(tests).find(|(_, holds)| *holds).map(|(rank, _)| rank)
}

fn picker(commands: Vec<&'static AnyCommand>) -> Picker<&'static AnyCommand> {
    let width = commands.iter().map(|command| command.binding.name.len()).max().unwrap_or(0);
    Picker::new("Commands", "").wide().searching(move |typed| {
        let typed = typed.to_lowercase();
        let mut found: Vec<_> = commands
            .iter()
            .filter_map(|command| Some((rank(&command.binding, &typed)?, command)))
            .collect();
        if found.is_empty() {
            return Err(crate::text::Diagnostic::note("No such command works here now."));
        }
        found.sort_by_cached_key(|(rank, _)| *rank);
        let choice = |command: &'static AnyCommand| {
            let binding = &command.binding;
            Choice::new(
                format!("{:width$}  {}", binding.name, binding.help),
                binding.first_key(),
                command,
            )
        };
        Ok(found.into_iter().map(|(_, command)| choice(command)).collect())
    })
}
