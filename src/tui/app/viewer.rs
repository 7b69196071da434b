//! This command opens the card in the system's picture viewer.

use super::shell::{ShellCommand, ShellTab, TabId};
use crate::card::Card;
use crate::jobs::Job;
use crate::jobs::view::{View, has_a_desktop};
use crate::text::Outcome;
use crate::tui::command::require;
use crate::tui::keys::Context;
use crate::tui::tab::answer;

pub const COMMANDS: &[ShellCommand] = &[ShellCommand::new(
    "picture",
    "",
    &[Context::Decks, Context::CardList, Context::Editor, Context::Catalog],
    "Open this card in your picture viewer",
    view,
)
.needs(&[
    |shell, open| require(shell.shown().previewed(open).is_some(), "Move to a card first."),
    |_, _| require(has_a_desktop(), "There is no desktop here to open a picture on."),
])
.aliases("viewer image show")];

fn view(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let Some((card, source)) = tab.pane.shown().previewed(tab.open) else { return Ok(()) };
    let is_a_design = tab.pane.tab == TabId::Cards;
    let theme =
        tab.open.set.file().filter(|_| is_a_design).map(|file| file.theme()).unwrap_or_default();
    let catalog = &tab.open.decks.rules.catalog;
    let real = catalog.find(&card.name).filter(|_| !is_a_design);
    let scans = real.map(|key| catalog[key].dressed(card, None, true).scans).unwrap_or_default();
    let needs_a_yes = !scans.is_empty() && !tab.pane.real.shows_scans;
    let question = format!("Download the picture of {} from Scryfall?", card.name);
    let card = Card { scans, ..card.clone() };
    let source = source.to_owned();
    let start = move |tab: &mut ShellTab<'_>| {
        let view = View { card: card.clone(), source: source.clone(), theme: theme.clone() };
        tab.ui.start(format!("Open {}", card.name), Job::View(view.into()))
    };
    if needs_a_yes {
        tab.question(question, vec![answer('y', "download it", start)])
    } else {
        start(tab)
    }
}
