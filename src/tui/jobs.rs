//! The Jobs tab lists the work of the background worker, with its progress and its messages.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::colors::ScreenColors;
use super::command::{Command, Readiness, require};
use super::effect::Ui;
use super::keys::{Context, Input};
use super::pane::{Areas, Pane, Part};
use super::tab::{FollowsUp, Tab};
use super::widgets::{Cursor, inside, pane, put, row, wrap, wrapped};
use crate::documents::Documents;
use crate::jobs::Report;
use crate::jobs::progress::Cancel;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, Severity};
use crate::worker::JobId;
use crate::workspace::decisions::FolderDecisions;

enum State {
    Waiting,
    Running(usize, usize),
    Done(Report),
    Failed(Diagnostic),
    Cancelled,
}

struct StartedJob {
    title: String,
    state: State,
    cancel: Cancel,
    /// These decisions are stored once the job is done.
    writes: FolderDecisions,
}

#[derive(Default)]
pub struct Jobs {
    /// A job's id is its index here. The list shows the newest job first, and the notes last.
    jobs: Vec<StartedJob>,
    /// These are about the catalog, the lists and the folders.
    notes: Vec<Diagnostic>,
    troubles: Vec<Diagnostic>,
    list: Cursor,
    part: Part,
    first_message: usize,
}

fn problems(report: &Report) -> Vec<&Diagnostic> {
    report.diagnostics.iter().filter(|diagnostic| diagnostic.is_problem()).collect()
}

impl Jobs {
    pub fn running(&self) -> usize {
        self.jobs
            .iter()
            .filter(|job| matches!(job.state, State::Waiting | State::Running(..)))
            .count()
    }

    /// Returns the few letters that stand beside the tab's name.
    pub fn activity(&self) -> String {
        for job in &self.jobs {
            if let State::Running(done, total) = job.state {
                return format!("{done}/{total}");
            }
        }
        let has_problems = self.notes.iter().chain(&self.troubles).any(Diagnostic::is_problem);
        if has_problems { "!" } else { "" }.to_owned()
    }

    /// Says which job is running, and how far it is.
    pub fn progress(&self) -> Option<String> {
        self.jobs.iter().find_map(|job| match job.state {
            State::Running(done, total) => Some(format!("{}: {done} of {total}", job.title)),
            _ => None,
        })
    }

    pub fn set_notes(&mut self, notes: Vec<Diagnostic>) {
        self.notes = notes;
    }

    pub fn note_trouble(&mut self, trouble: Diagnostic) {
        self.troubles.retain(|have| *have != trouble);
        self.troubles.push(trouble);
    }

    pub fn next_id(&self) -> JobId {
        JobId(self.jobs.len())
    }

    /// Lists a new job, and calls `start` with its id.
    pub fn add(
        &mut self,
        title: String,
        writes: FolderDecisions,
        start: impl FnOnce(JobId) -> Cancel,
    ) {
        self.jobs.push(StartedJob {
            title,
            state: State::Waiting,
            cancel: start(self.next_id()),
            writes,
        });
        self.list.at = 0;
        self.first_message = 0;
    }

    pub fn on_progress(&mut self, JobId(id): JobId, done: usize, total: usize) {
        self.jobs[id].state = State::Running(done, total);
    }

    /// Returns the decisions that the job has written.
    pub fn on_finished(
        &mut self,
        JobId(id): JobId,
        outcome: Outcome<Report>,
        ui: &Ui<'_>,
    ) -> FolderDecisions {
        let job = &mut self.jobs[id];
        let writes = std::mem::take(&mut job.writes);
        match outcome {
            Ok(report) => {
                match problems(&report).as_slice() {
                    [] => ui.say(&report.summary),
                    [only] => ui.tell(Diagnostic::warning(format!(
                        "{} One problem: {}",
                        report.summary,
                        only.brief()
                    ))),
                    many => ui.tell(Diagnostic::warning(format!(
                        "{} The Jobs tab has {}.",
                        report.summary,
                        counted(many.len(), "problem")
                    ))),
                }
                job.state = State::Done(report);
                writes
            }
            Err(_) if job.cancel.is_requested() => {
                ui.say("Cancelled.");
                job.state = State::Cancelled;
                FolderDecisions::new()
            }
            Err(error) => {
                ui.tell(error.clone());
                job.state = State::Failed(error);
                FolderDecisions::new()
            }
        }
    }

    fn listed(&self, at: usize) -> Option<&StartedJob> {
        self.jobs.iter().rev().nth(at)
    }

    fn messages(&self) -> Vec<&Diagnostic> {
        match self.listed(self.list.at).map(|job| &job.state) {
            None => self.troubles.iter().chain(&self.notes).collect(),
            Some(State::Done(report)) => report.diagnostics.iter().collect(),
            Some(State::Failed(error)) => vec![error],
            Some(_) => Vec::new(),
        }
    }

    fn state(&self, job: Option<&StartedJob>, colors: &ScreenColors) -> Span<'static> {
        match job.map(|job| &job.state) {
            None => {
                Span::styled(counted(self.notes.len() + self.troubles.len(), "note"), colors.faint)
            }
            Some(State::Waiting) => Span::styled("waiting", colors.faint),
            Some(&State::Running(done, total)) => Span::styled(
                format!(
                    "{:░<8} {done}/{total}",
                    "█".repeat((done * 8).checked_div(total).unwrap_or(0))
                ),
                colors.accent,
            ),
            Some(State::Done(report)) => match problems(report).len() {
                0 => Span::styled("✓ done", colors.added),
                problems => Span::styled(
                    format!("! done, {}", counted(problems, "problem")),
                    colors.warning,
                ),
            },
            Some(State::Failed(_)) => Span::styled("✗ failed", colors.removed),
            Some(State::Cancelled) => Span::styled("cancelled", colors.faint),
        }
    }

    fn message_lines(&self, room: Rect, colors: &ScreenColors) -> Vec<Line<'static>> {
        let mut lines = match self.listed(self.list.at).map(|job| &job.state) {
            Some(State::Done(report)) if self.first_message == 0 => {
                wrapped(&report.summary, colors.base, room.width)
            }
            None if self.messages().is_empty() => wrapped(
                "Nothing to report. Saving, exporting and printing show up here as jobs.",
                colors.faint,
                room.width,
            ),
            _ => Vec::new(),
        };
        for message in self.messages().into_iter().skip(self.first_message).take(room.height.into())
        {
            let style = match message.severity {
                Severity::Note => colors.faint,
                Severity::Warning => colors.warning,
                Severity::Error => colors.removed,
            };
            lines.extend(wrap(
                vec![
                    Span::styled(format!("{}: ", message.severity.word()), style),
                    Span::raw(message.brief()),
                ],
                room.width,
            ));
        }
        lines
    }
}

pub const COMMANDS: &[Command<Jobs>] = &[
    Command::<Jobs>::new("remove", "d Delete", &[Context::Jobs], "Cancel the job", |tab| {
        tab.pane.listed(tab.pane.list.at).inspect(|job| job.cancel.request());
        Ok(())
    })
    .needs(&[a_running_job])
    .footer(1, "cancel the job")
    .aliases("cancel stop"),
    Command::<Jobs>::new("", "Enter", &[Context::Jobs], "Move through the job's messages", |tab| {
        tab.pane.part = Part::Main;
        Ok(())
    })
    .footer(2, "read the messages"),
];

fn a_running_job(pane: &Jobs, _: &Documents) -> Readiness {
    let state = pane.listed(pane.list.at).map(|job| &job.state);
    require(
        matches!(state, Some(State::Waiting | State::Running(..))),
        "Only a job that runs or waits can be cancelled.",
    )
}

impl FollowsUp for Jobs {}

impl Pane for Jobs {
    fn context(&self) -> Context {
        Context::Jobs
    }

    fn part(&self) -> Part {
        self.part
    }

    fn can_go_back(&self) -> bool {
        true
    }

    fn handle(tab: &mut Tab<'_, Self>, input: Input<'_>) -> Outcome<()> {
        let pane = &mut *tab.pane;
        match input {
            Input::Move(motion) if pane.part == Part::Main => {
                pane.first_message = motion.from(pane.first_message, pane.messages().len())
            }
            Input::Move(motion) => {
                pane.list.go(motion, pane.jobs.len() + 1);
                pane.first_message = 0;
            }
            Input::Click(row) => {
                pane.list.click(row, pane.jobs.len() + 1);
                pane.first_message = 0;
            }
            Input::Back => pane.part = Part::List,
            _ => {}
        }
        Ok(())
    }

    fn scroll(&mut self, _: &Documents, areas: Areas, _: &ScreenColors) {
        self.list.follow(self.jobs.len() + 1, inside(areas.list).height);
    }

    fn draw(&self, _: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors) {
        let focus = self.part.focus_of(Part::List);
        let inner = pane(frame, areas.list, colors, focus, ["Jobs", ""]);
        let line = |at: usize| {
            let job = self.listed(at);
            let (mark, style) = self.list.marker(at, focus);
            row(
                vec![mark],
                Span::styled(job.map_or("Notes on the catalog and lists", |job| &job.title), style),
                vec![self.state(job, colors)],
                inner.width,
            )
        };
        put(frame, inner, self.list.window(self.jobs.len() + 1, inner.height).map(line).collect());
        let inner =
            pane(frame, areas.main, colors, self.part.focus_of(Part::Main), ["Messages", ""]);
        put(frame, inner, self.message_lines(inner, colors));
    }
}
