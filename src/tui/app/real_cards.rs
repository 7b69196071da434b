//! The real cards on the screen: the offer to download them, their scans, and when the Cards tab shows them.

use std::borrow::Cow;

use super::App;
use crate::card::{Card, query};
use crate::jobs::{Job, fetch};
use crate::text::Diagnostic;
use crate::tui::answer::Answer;
use crate::tui::dialog::question::Question;
use crate::tui::effect::Effect;
use crate::tui::keys::{Action, Tab};
use crate::worker::JobId;

#[derive(Default)]
pub struct RealCards {
    has_offered: bool,
    /// The download that is running.
    pub download: Option<JobId>,
    /// A yes holds for this run only, so that no file can make the program connect.
    shows_scans: bool,
    /// Whether the user has left an open set for the catalog.
    pub is_preferred: bool,
}

impl App {
    fn lacks_cards(&self) -> bool {
        let decks = &self.open.decks;
        decks.catalog.files.is_empty() && !decks.scan.wants_catalog
    }

    /// For a command that needs cards. It asks once in a run, and says whether it has.
    pub(super) fn offer_cards(&mut self) -> bool {
        let offers = self.lacks_cards() && !self.real.has_offered;
        if offers {
            self.ask_to_download();
        }
        offers
    }

    pub(super) fn ask_to_download(&mut self) {
        self.real.has_offered = true;
        let what = match self.workspace.home.fetched() {
            Some(_) => "Update the real cards from Scryfall?",
            None => "Download every real card from Scryfall, to check, search and print with?",
        };
        let question = Question::new(format!(
            "{what} It is {}, and they then work offline.",
            fetch::ROUGH_SIZE
        ));
        self.dialog = Some(Box::new(question.or('y', "download", Answer::Download)));
    }

    pub(super) fn download(&mut self) {
        self.real.download = Some(self.panes.jobs.next_id());
        self.carry_out(Effect::Start {
            title: "Download the cards (MB)".to_owned(),
            job: Box::new(Job::Fetch),
            writes: Default::default(),
        });
    }

    pub(super) fn ask_about_scans(&mut self) {
        if self.real.shows_scans {
            return self.show_scans(false);
        }
        let question = Question::new(
            "Show real pictures in the preview? Until you quit, each card that you stop on is downloaded from Scryfall.",
        );
        self.dialog = Some(Box::new(question.or('y', "show scans", Answer::ShowScans)));
    }

    pub(super) fn show_scans(&mut self, shows: bool) {
        self.real.shows_scans = shows;
        self.status = Some(Diagnostic::note(if shows {
            "The preview shows scans."
        } else {
            "The preview draws the cards."
        }));
    }

    /// With the addresses of its pictures, if those are to be shown.
    pub(super) fn pictured<'a>(&self, card: &'a Card) -> Cow<'a, Card> {
        let catalog = &self.open.decks.rules.catalog;
        let is_wanted = self.real.shows_scans && self.tab != Tab::Cards;
        match is_wanted.then(|| catalog.find(&card.name)).flatten() {
            Some(key) => Cow::Owned(Card {
                scans: catalog[key].dressed(card, None, true).scans,
                ..card.clone()
            }),
            None => Cow::Borrowed(card),
        }
    }

    pub(super) fn refusal_about_real_cards(&self, action: Action) -> Option<&'static str> {
        let catalog = &self.open.decks.rules.catalog;
        match action {
            Action::Download if self.real.download.is_some() => {
                Some("The cards are being downloaded.")
            }
            Action::Scans if !catalog.vocabulary().has_dates => {
                Some("Only the cards from Scryfall have scans.")
            }
            Action::Scans if !self.preview.shows_pixels() => {
                Some("This terminal shows no pictures.")
            }
            Action::Like if self.pane().previewed(&self.open).is_none() => {
                Some("Move to a card first.")
            }
            Action::Browse | Action::Like | Action::Precedent if catalog.is_empty() => {
                Some("There is no catalog yet. The command download gets one.")
            }
            Action::Browse if self.open.set.document.is_none() => {
                Some("No set is open. N starts one.")
            }
            _ => None,
        }
    }

    pub(super) fn find_like(&mut self) {
        if let Some((card, _)) = self.pane().previewed(&self.open) {
            let search = query::like(&card.name);
            self.panes.browser.search_for(&search, &self.open);
            (self.tab, self.swapped, self.real.is_preferred) = (Tab::Catalog, false, true);
        }
    }

    /// The second tab is the catalog while no set is open, or the user has asked for it.
    pub(super) fn settle_tab(&mut self) {
        let set = &self.open.set;
        self.real.is_preferred &= set.loading.is_none();
        let has_no_set = set.document.is_none() && set.loading.is_none() && set.found.is_some();
        if matches!(self.tab, Tab::Cards | Tab::Catalog) {
            let browses =
                (has_no_set || self.real.is_preferred) && !self.open.decks.rules.catalog.is_empty();
            self.tab = if browses { Tab::Catalog } else { Tab::Cards };
        }
    }

    /// Whether Enter has nothing to open, and so offers the cards.
    pub(super) fn is_blank(&self) -> bool {
        let is_empty = match self.tab {
            Tab::Decks => {
                self.open.decks.is_empty() && !self.open.decks.scan.is_running && self.lacks_cards()
            }
            Tab::Cards => self.open.set.document.is_none() && self.open.set.loading.is_none(),
            Tab::Catalog | Tab::Jobs => false,
        };
        is_empty && self.real.download.is_none() && self.pane().typed_line().is_none()
    }
}
