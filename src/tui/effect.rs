//! An effect is something that a pane wants done, beyond changing itself.

use std::cell::RefCell;
use std::path::PathBuf;

use super::colors::ScreenColors;
use crate::jobs::Job;
use crate::text::{Diagnostic, Outcome};
use crate::worker::Saver;
use crate::workspace::decisions::FolderDecisions;
use crate::workspace::{Settings, Workspace};

/// An errand is something that only the loop that owns the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Quit,
    Suspend,
    Redraw,
    Edit(PathBuf, usize),
    /// This puts text on the clipboard of the machine that the user sits at.
    Copy(String),
    /// This turns the mouse on or off, as the settings say.
    Mouse,
}

pub enum Effect {
    Say(Diagnostic),
    /// This says where a file went, and says it again on the terminal if the program then ends.
    Wrote(String),

    /// `writes` are the decisions that are written once the job is done.
    Start {
        title: String,
        job: Box<Job>,
        writes: FolderDecisions,
    },
    Errand(Errand),

    Change(Box<Settings>),
    /// This leaves for another folder or file.
    GoTo(PathBuf),

    /// This makes a file part of the workspace.
    Include(PathBuf),
    /// A file has been renamed, and it may be one of those that were opened.
    Moved {
        from: PathBuf,
        to: PathBuf,
    },
    /// This offers to download the real cards, unless that has been offered or done.
    NeedCards,

    TurnCard,
    /// This shows one side of a two-faced card, where 0 is the front.
    ShowFace(usize),
}

/// This holds what a pane may read while it handles something, and the effects that it has asked for so far.
pub struct Ui<'a> {
    pub workspace: &'a Workspace,
    pub colors: &'a ScreenColors,
    /// While a dialog is open, the pane must keep what it shows, since the dialog may be about that.
    pub has_dialog: bool,
    saver: &'a Saver,
    effects: RefCell<Vec<Effect>>,
}

impl<'a> Ui<'a> {
    pub fn new(
        workspace: &'a Workspace,
        colors: &'a ScreenColors,
        saver: &'a Saver,
        has_dialog: bool,
    ) -> Self {
        Self { workspace, colors, has_dialog, saver, effects: RefCell::default() }
    }

    /// Waits until all drafts and decisions are safely on disk.
    pub fn finish_storing(&self) -> Outcome<()> {
        self.saver.finish()
    }

    /// Returns the effects in the order in which they were asked for.
    pub fn into_effects(self) -> Vec<Effect> {
        self.effects.into_inner()
    }

    /// Asks for an effect. It cannot fail, but returns an outcome because most commands end with it.
    pub fn want(&self, effect: Effect) -> Outcome<()> {
        self.effects.borrow_mut().push(effect);
        Ok(())
    }

    pub fn say(&self, message: impl Into<String>) {
        self.tell(Diagnostic::note(message.into()));
    }

    pub fn tell(&self, diagnostic: Diagnostic) {
        self.effects.borrow_mut().push(Effect::Say(diagnostic));
    }

    pub fn start(&self, title: impl Into<String>, job: Job) -> Outcome<()> {
        self.start_writing(title, (job, FolderDecisions::new()))
    }

    /// Starts a job, and notes the decisions that are written once it is done.
    pub fn start_writing(
        &self,
        title: impl Into<String>,
        (job, writes): (Job, FolderDecisions),
    ) -> Outcome<()> {
        self.want(Effect::Start { title: title.into(), job: Box::new(job), writes })
    }
}
