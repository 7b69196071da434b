//! What a pane may want done, beyond changing itself.

use std::path::PathBuf;

use super::answer::Answer;
use super::colors::Colors;
use super::dialog::Dialog;
use super::keys::Action;
use crate::jobs::Job;
use crate::text::Diagnostic;
use crate::worker::Request;
use crate::workspace::decisions::FolderDecisions;
use crate::workspace::{Settings, Workspace};

/// What only the loop that owns the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Quit,
    Suspend,
    Redraw,
    Edit(PathBuf, usize),
    /// Put text on the clipboard of the machine that the user sits at.
    Copy(String),
    /// Follow the setting for the mouse.
    Mouse,
}

pub enum Effect {
    Say(Diagnostic),

    Open(Box<dyn Dialog>),
    /// `writes` are the decisions that are written once the job is done.
    Start {
        title: String,
        job: Box<Job>,
        writes: FolderDecisions,
    },
    Work(Request),
    Errand(Errand),
    /// As if its key had been pressed.
    Act(Action),
    Change(Box<Settings>),
    /// Leaves for another folder or file.
    GoTo(PathBuf),
    /// Gives this answer once all drafts and decisions are safely on disk.
    OnceStored(Answer),
    /// Makes a file part of the workspace.
    Include(PathBuf),
    /// A file has another name, and may be one of those that were opened.
    Moved {
        from: PathBuf,
        to: PathBuf,
    },
    /// What there now is to say about the catalog, the lists and the folders.
    Notes(Vec<Diagnostic>),
    /// The spoilers that a finished scan has found.
    SetsFound(Vec<PathBuf>),
    TurnCard,
    /// Shows a side of a two-faced card: 0 is the front.
    ShowFace(usize),
}

/// What a pane may read while it handles something, and the effects that it has asked for so far.
pub struct Ui<'a> {
    pub workspace: &'a Workspace,
    pub colors: &'a Colors,
    /// An open dialog may be about what the pane shows, which must then stay.
    pub has_dialog: bool,
    effects: Vec<Effect>,
}

impl<'a> Ui<'a> {
    /// Lets a pane handle something, and returns what it wants done, in order.
    pub fn run(
        workspace: &'a Workspace,
        colors: &'a Colors,
        handle: impl FnOnce(&mut Self),
    ) -> Vec<Effect> {
        let mut ui: Self = Self {
            workspace,
            colors,
            has_dialog: false,
            effects: Vec::new(),
        };
        handle(&mut ui);
        ui.effects
    }

    pub fn want(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.want(Effect::Say(Diagnostic::note(message.into())));
    }

    pub fn complain(&mut self, diagnostic: &Diagnostic) {
        self.want(Effect::Say(diagnostic.clone()));
    }

    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.want(Effect::Open(Box::new(dialog)));
    }

    pub fn start(&mut self, title: String, job: Job) {
        self.want(Effect::Start {
            title,
            job: Box::new(job),
            writes: FolderDecisions::new(),
        });
    }

    pub fn work(&mut self, request: Request) {
        self.want(Effect::Work(request));
    }
}
