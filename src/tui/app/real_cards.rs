//! This module offers to download the real cards, shows their scans, and decides when the Cards tab lists them.

use super::shell::{Shell, ShellCommand, ShellTab, TabId};
use crate::card::{Card, query};
use crate::catalog::Catalog;
use crate::documents::Documents;
use crate::documents::decks::OpenDecks;
use crate::jobs::{Job, fetch};
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::keys::Context;
use crate::tui::tab::{Next, answer};

pub const COMMANDS: &[ShellCommand] = &[
    ShellCommand::new(
        "download",
        "D",
        &[Context::Decks, Context::Missing, Context::CardList, Context::Catalog],
        "Download or update every real card, from Scryfall",
        ask_to_download,
    )
    .needs(&[|shell, _| require(shell.real.download.is_none(), "The cards are being downloaded.")])
    .aliases("fetch")
    .step(download_as_a_step),
    ShellCommand::new(
        "scans",
        "",
        &[Context::Decks, Context::Catalog],
        "Show real pictures in the preview, or stop",
        ask_about_scans,
    )
    .needs(&[scans_to_show]),
    ShellCommand::new(
        "like",
        "",
        &[Context::CardList, Context::Catalog],
        "Find the real cards most like this one",
        find_like,
    )
    .needs(&[
        |shell, open| require(shell.shown().previewed(open).is_some(), "Move to a card first."),
        a_catalog,
    ]),
    ShellCommand::new("catalog", "", &[Context::CardList], "Browse and search the catalog", switch)
        .needs(&[a_catalog]),
    ShellCommand::new("set", "", &[Context::Catalog], "Return to the open set", switch)
        .needs(&[|_, open| require(open.set.document.is_some(), "No set is open. N starts one.")]),
];

/// Makes the download the next step until it has been offered. In the table of missing cards it stays the next step,
/// since that table is of little use without the real cards.
fn download_as_a_step(shell: &Shell, open: &Documents) -> Option<NextStep> {
    let is_due = shell.shown().context() == Context::Missing
        || (shell.tab == TabId::Decks
            && shell.real.is_to_be_suggested
            && open.decks.tally().sure == 0);
    let is_needed =
        shell.real.are_lacking && is_due && open.decks.has_cards_that_nothing_describes();
    is_needed.then(|| (Stage::RealCards, "download the real cards".to_owned()))
}

fn a_catalog(_: &Shell, open: &Documents) -> Readiness {
    require(
        !open.decks.rules.catalog.is_empty(),
        "There is no catalog yet. The command download gets one.",
    )
}

fn scans_to_show(shell: &Shell, open: &Documents) -> Readiness {
    require(
        open.decks.rules.catalog.vocabulary().has_dates,
        "Only the cards from Scryfall have scans.",
    )?;
    require(shell.preview.shows_pixels(), "This terminal shows no pictures.")
}

fn lacks_cards(decks: &OpenDecks) -> bool {
    decks.catalog.files.is_empty() && !decks.scan.wants_catalog
}

/// Says whether a command that needs the real cards should offer them, which happens only once in a run.
pub fn is_to_be_offered(tab: &ShellTab<'_>) -> bool {
    lacks_cards(&tab.open.decks) && !tab.pane.real.has_offered
}

pub fn offer_once(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let is_new = !tab.pane.real.has_offered && tab.ui.workspace.home.fetched().is_none();
    if is_new { ask_to_download(tab) } else { Ok(()) }
}

pub fn ask_to_download(tab: &mut ShellTab<'_>) -> Outcome<()> {
    offer_before(tab, None)
}

/// Offers the download. `resume` is what the user was about to do, which is taken up again afterwards.
pub fn offer_before(tab: &mut ShellTab<'_>, resume: Option<Next<Shell>>) -> Outcome<()> {
    tab.pane.real.has_offered = true;
    let what = match (tab.ui.workspace.home.fetched(), tab.open.decks.tally().lacking) {
        (Some(_), _) => "Update the real cards from Scryfall?".to_owned(),
        (None, 0) => "Cardwright needs the real cards to check, search and print decks. Get them from Scryfall now?".to_owned(),
        (None, decks) => format!("The game lacks cards of {}. With the real cards from Scryfall, Cardwright can offer a stand-in for each: a similar card that the game has.", counted(decks, "deck")),
    };
    let download = move |tab: &mut ShellTab<'_>| {
        let context = tab.pane.shown().context();
        tab.pane.real.resume = resume.clone().map(|next| (context, next));
        tab.pane.real.download = Some(tab.pane.jobs.next_id());
        tab.ui.start("Download the real cards (MB)", Job::Fetch)
    };
    tab.question(
        format!("{what}\n\nIt is {}, and the cards then work offline.", fetch::ROUGH_SIZE),
        vec![answer('y', "download", download)],
    )
}

/// Offers the download at the first start that needs it, and afterwards resumes the command that it interrupted.
pub fn when_idle(tab: &mut ShellTab<'_>, is_untouched: bool) -> Outcome<()> {
    let decks = &tab.open.decks;
    let real = &mut tab.pane.real;
    real.are_lacking = tab.ui.workspace.home.fetched().is_none();
    real.is_to_be_suggested = !real.has_offered && !tab.ui.workspace.is_the_demo;
    if real.download.is_none()
        && let Some((context, next)) = real.resume.take()
    {
        let is_still_there = tab.pane.shown().context() == context && !lacks_cards(decks);
        return if is_still_there { next(tab) } else { Ok(()) };
    }
    let is_needed = || {
        if lacks_cards(decks) {
            !decks.is_empty()
        } else {
            decks.has_cards_that_nothing_describes()
        }
    };
    let home = &tab.ui.workspace.home;
    if is_untouched
        && real.is_to_be_suggested
        && real.are_lacking
        && is_needed()
        && home.is_first_offer()
    {
        return ask_to_download(tab);
    }
    Ok(())
}

fn ask_about_scans(tab: &mut ShellTab<'_>) -> Outcome<()> {
    if tab.pane.real.shows_scans {
        return show_scans(tab, false);
    }
    tab.question("Show real pictures in the preview? Until you quit, each card that you stop on is downloaded from Scryfall.", vec![answer('y', "show scans", |tab| show_scans(tab, true))])
}

fn show_scans(tab: &mut ShellTab<'_>, shows: bool) -> Outcome<()> {
    tab.pane.real.shows_scans = shows;
    tab.ui.say(if shows { "The preview shows scans." } else { "The preview draws the cards." });
    Ok(())
}

fn switch(tab: &mut ShellTab<'_>) -> Outcome<()> {
    tab.pane.real.is_preferred = tab.pane.tab == TabId::Cards;
    Ok(())
}

fn find_like(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let Some((card, _)) = tab.pane.shown().previewed(tab.open) else { return Ok(()) };
    let search = query::like(&card.name);
    tab.pane.browser.search_for(&search, &tab.open.decks, &tab.open.set);
    tab.pane.real.is_preferred = true;
    tab.pane.switch_to(TabId::Catalog)
}

impl Shell {
    /// Gives a card the addresses of its scans, if those are to be shown.
    pub fn pictured(&self, card: &Card, catalog: &Catalog) -> Card {
        let is_wanted = self.real.shows_scans && self.tab != TabId::Cards;
        match is_wanted.then(|| catalog.find(&card.name)).flatten() {
            Some(key) => {
                Card { scans: catalog[key].dressed(card, None, true).scans, ..card.clone() }
            }
            None => card.clone(),
        }
    }

    /// Makes the second tab show the catalog while no set is open, or if the user has asked for it.
    pub fn settle_tab(&mut self, open: &Documents) {
        let set = &open.set;
        self.real.is_preferred &= set.loading.is_none();
        let has_no_set = set.document.is_none() && set.loading.is_none() && set.found.is_some();
        if matches!(self.tab, TabId::Cards | TabId::Catalog) {
            let browses =
                (has_no_set || self.real.is_preferred) && !open.decks.rules.catalog.is_empty();
            self.tab = if browses { TabId::Catalog } else { TabId::Cards };
        }
    }

    /// Says whether the tab has nothing for Enter to open, in which case Enter offers the download.
    pub fn is_blank(&self, open: &Documents) -> bool {
        let is_empty = match self.tab {
            TabId::Decks => {
                open.decks.is_empty() && !open.decks.scan.is_running && lacks_cards(&open.decks)
            }
            TabId::Cards => open.set.document.is_none() && open.set.loading.is_none(),
            TabId::Catalog | TabId::Jobs => false,
        };
        is_empty && self.real.download.is_none() && self.shown().typed_line().is_none()
    }
}
