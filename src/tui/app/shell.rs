//! The shell holds all the panes, and has the commands that belong to none of them.

use crate::documents::Documents;
use crate::text::{Diagnostic, Outcome};
use crate::tui::browser::Browser;
use crate::tui::cards::{CardTab, Cards};
use crate::tui::command::{Command, Readiness, require};
use crate::tui::decks::{DeckTab, Decks};
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::{Effect, Errand};
use crate::tui::jobs::Jobs;
use crate::tui::keys::{Context, Input};
use crate::tui::pane::{Areas, Pane};
use crate::tui::preview::Preview;
use crate::tui::tab::{Next, Tab};
use crate::worker::JobId;
use crate::workspace::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabId {
    Decks,
    Cards,
    /// This is the second tab while it shows the catalog.
    Catalog,
    Jobs,
}

impl TabId {
    /// Returns which of the header's three tabs this one is shown under.
    pub fn numbered(self) -> Self {
        if self == Self::Catalog { Self::Cards } else { self }
    }
}

#[derive(Default)]
pub struct RealCards {
    pub has_offered: bool,
    /// This is true if the real cards have never been downloaded.
    pub are_lacking: bool,
    /// This is true until the download has been offered. In the demo, only a command that needs it offers it.
    pub is_to_be_suggested: bool,
    /// This is the job of the download while it runs.
    pub download: Option<JobId>,
    /// The download has interrupted this command, which was given in this place.
    pub resume: Option<(Context, Next<Shell>)>,
    /// The user's yes to scans holds for this run only, so that no file can make the program connect.
    pub shows_scans: bool,
    /// This is true if the user has left an open set for the catalog.
    pub is_preferred: bool,
}

pub struct Shell {
    pub decks: Decks,
    pub cards: Cards,
    pub browser: Browser,
    pub jobs: Jobs,
    pub preview: Preview,
    pub real: RealCards,
    pub tab: TabId,
    pub areas: Areas,
    /// This is true while the view key has swapped which panes are shown.
    pub is_swapped: bool,
    pub quits_when_idle: bool,
}

pub type ShellTab<'a> = Tab<'a, Shell>;
pub type ShellCommand = Command<Shell>;

pub const COMMANDS: &[ShellCommand] = &[
    ShellCommand::new("decks", "1", &[Context::Global], "Go to the decks", |tab| {
        tab.pane.switch_to(TabId::Decks)
    }),
    ShellCommand::new("cards", "2", &[Context::Global], "Go to the cards", |tab| {
        tab.pane.switch_to(TabId::Cards)
    }),
    ShellCommand::new("jobs", "3", &[Context::Global], "Go to the jobs", |tab| {
        tab.pane.switch_to(TabId::Jobs)
    }),
    ShellCommand::new(
        "view",
        "v",
        &[Context::Decks],
        "Show the card as a picture, or hide it",
        swap,
    ),
    ShellCommand::new(
        "view",
        "v",
        &[Context::CardList, Context::TextDiff, Context::Changes],
        "Show the card's record, or hide it",
        swap,
    )
    .needs(&[a_narrow_screen]),
    ShellCommand::new(
        "view",
        "F2",
        &[Context::Editor],
        "Show the card or the text, on a narrow screen",
        swap,
    )
    .needs(&[a_narrow_screen]),
    ShellCommand::new(
        "view",
        "v",
        &[Context::Catalog],
        "Show the card's printings and tags, on a narrow screen",
        swap,
    )
    .needs(&[a_narrow_screen])
    .footer(3, "printings"),
    ShellCommand::new("open", "O", &[Context::Decks], "Open another folder", ask_for_folder)
        .footer(41, "open a folder")
        .aliases("folder directory game"),
    ShellCommand::new("suspend", "", &[Context::Global], "Return to the shell until fg", |tab| {
        tab.ui.want(Effect::Errand(Errand::Suspend))
    }),
    ShellCommand::new(
        "redraw",
        "Ctrl-L",
        &[Context::Global, Context::Editor],
        "Redraw the screen",
        |tab| tab.ui.want(Effect::Errand(Errand::Redraw)),
    ),
];

fn a_narrow_screen(shell: &Shell, _: &Documents) -> Readiness {
    let Areas { list, main, card } = shell.areas;
    require(
        [list, main, card].iter().any(|area| area.is_empty()),
        "This window is wide enough to show everything.",
    )
}

fn swap(tab: &mut ShellTab<'_>) -> Outcome<()> {
    tab.pane.is_swapped = !tab.pane.is_swapped;
    Ok(())
}

fn ask_for_folder(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let advice = "Type its path, or drop it on this window. A game's folder brings its decks and its catalog.";
    tab.ask(Picker::of_text("Open another folder", advice), |tab, path| {
        tab.ui.want(Effect::GoTo(tab.ui.workspace.folder.join(files::typed_path(&path))))
    })
}

impl Shell {
    pub fn new(tab: TabId, preview: Preview) -> Self {
        Self {
            decks: Decks::default(),
            cards: Cards::default(),
            browser: Browser::default(),
            jobs: Jobs::default(),
            preview,
            real: RealCards::default(),
            tab,
            areas: Areas::default(),
            is_swapped: false,
            quits_when_idle: false,
        }
    }

    pub fn switch_to(&mut self, tab: TabId) -> Outcome<()> {
        self.tab = tab;
        self.is_swapped = false;
        Ok(())
    }

    pub fn shown(&self) -> &dyn Pane {
        match self.tab {
            TabId::Decks => &self.decks,
            TabId::Cards => &self.cards,
            TabId::Catalog => &self.browser,
            TabId::Jobs => &self.jobs,
        }
    }

    pub fn shown_mut(&mut self) -> &mut dyn Pane {
        match self.tab {
            TabId::Decks => &mut self.decks,
            TabId::Cards => &mut self.cards,
            TabId::Catalog => &mut self.browser,
            TabId::Jobs => &mut self.jobs,
        }
    }
}

impl ShellTab<'_> {
    pub fn on_decks(&mut self, work: impl FnOnce(&mut DeckTab<'_>) -> Outcome<()>) -> Outcome<()> {
        self.within(|shell| &mut shell.decks, work)
    }

    pub fn on_cards(&mut self, work: impl FnOnce(&mut CardTab<'_>) -> Outcome<()>) -> Outcome<()> {
        self.within(|shell| &mut shell.cards, work)
    }

    /// Hands a paste, a click, or a key that is not a command to the pane that is shown.
    pub fn give(&mut self, input: Input<'_>) -> Outcome<()> {
        match self.pane.tab {
            _ if input == Input::Back && !self.pane.shown().can_go_back() => {
                Err(Diagnostic::note("There is nothing to go back to. Press q to quit."))
            }
            TabId::Decks => self.on_decks(|tab| Decks::handle(tab, input)),
            TabId::Cards => self.on_cards(|tab| Cards::handle(tab, input)),
            TabId::Catalog => {
                self.within(|shell| &mut shell.browser, |tab| Browser::handle(tab, input))
            }
            TabId::Jobs => self.within(|shell| &mut shell.jobs, |tab| Jobs::handle(tab, input)),
        }
    }
}
