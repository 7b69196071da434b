//! The Jobs tab: exports with their progress and their messages.

use ratatui::Frame;
use ratatui::text::{Line, Span};

use super::app::{App, Errand};
use super::keys::Action;
use super::widgets::{Cursor, marker, pane, put, row, wrapped};
use crate::jobs::progress::{Cancel, Report};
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

struct Job {
    title: String,
    state: State,
    cancel: Cancel,
    /// The decisions that are written once it is done.
    writes: FolderDecisions,
}

#[derive(Default)]
pub struct Jobs {
    /// By id. The list shows the newest first, and last the notes.
    jobs: Vec<Job>,
    /// What there is to say about the catalog, the lists and the folders.
    pub notes: Vec<Diagnostic>,
    troubles: Vec<Diagnostic>,
    pub list: Cursor,
    pub in_messages: bool,
    first_message: usize,
    pub quit_when_idle: bool,
}

impl Jobs {
    pub fn running(&self) -> usize {
        self.jobs
            .iter()
            .filter(|job| matches!(job.state, State::Waiting | State::Running(..)))
            .count()
    }

    /// A few cells beside the tab's name.
    pub fn activity(&self) -> String {
        let running = self.jobs.iter().find_map(|job| {
            if let State::Running(done, total) = job.state {
                Some(format!("{done}/{total}"))
            } else {
                None
            }
        });
        let problems = self
            .notes
            .iter()
            .chain(&self.troubles)
            .any(Diagnostic::is_problem);
        running.unwrap_or_else(|| if problems { "!" } else { "" }.to_owned())
    }

    pub fn note_trouble(&mut self, trouble: Diagnostic) {
        self.troubles.retain(|have| *have != trouble);
        self.troubles.push(trouble);
    }

    pub fn on_progress(&mut self, JobId(id): JobId, done: usize, total: usize) {
        self.jobs[id].state = State::Running(done, total);
    }

    fn selected(&self) -> Option<&Job> {
        self.jobs.iter().rev().nth(self.list.at)
    }

    fn messages(&self) -> Vec<&Diagnostic> {
        match self.selected().map(|job| &job.state) {
            None => self.troubles.iter().chain(&self.notes).collect(),
            Some(State::Done(report)) => report.diagnostics.iter().collect(),
            Some(State::Failed(error)) => vec![error],
            Some(_) => Vec::new(),
        }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Move(motion) if self.in_messages => {
                self.first_message = motion.from(self.first_message, self.messages().len())
            }
            Action::Move(motion) => {
                self.list.go(motion, self.jobs.len() + 1);
                self.first_message = 0;
            }
            Action::Open | Action::Back => self.in_messages = action == Action::Open,
            Action::Cancel => self
                .selected()
                .into_iter()
                .for_each(|job| job.cancel.request()),
            _ => {}
        }
    }
}

impl App {
    pub fn start(&mut self, title: String, export: crate::jobs::Job, writes: FolderDecisions) {
        let cancel = self
            .worker
            .export(JobId(self.jobs.jobs.len()), &self.workspace, export);
        self.say(format!("{title}…"));
        self.jobs.jobs.push(Job {
            title,
            state: State::Waiting,
            cancel,
            writes,
        });
        (self.jobs.list.at, self.jobs.first_message) = (0, 0);
    }

    pub fn on_finished(&mut self, JobId(id): JobId, outcome: Outcome<Report>) {
        let job = &mut self.jobs.jobs[id];
        let (writes, cancelled) = (std::mem::take(&mut job.writes), job.cancel.is_requested());
        self.jobs.jobs[id].state = match outcome {
            Ok(report) => {
                let problems: Vec<&Diagnostic> = report
                    .diagnostics
                    .iter()
                    .filter(|diagnostic| diagnostic.is_problem())
                    .collect();
                self.status = Some(match problems.as_slice() {
                    [] => (Severity::Note, report.summary.clone()),
                    [only] => (
                        Severity::Warning,
                        format!("{} {}", report.summary, only.brief()),
                    ),
                    many => (
                        Severity::Warning,
                        format!(
                            "{} The Jobs tab has {}.",
                            report.summary,
                            counted(many.len(), "problem")
                        ),
                    ),
                });
                self.mark_written(writes);
                State::Done(report)
            }
            Err(_) if cancelled => {
                self.say("Cancelled.");
                State::Cancelled
            }
            Err(error) => {
                self.complain(&error);
                self.jobs.quit_when_idle = false;
                State::Failed(error)
            }
        };
        self.quit_if_idle();
    }

    pub fn quit_if_idle(&mut self) {
        if self.jobs.quit_when_idle && self.jobs.running() == 0 && !self.decks.write_after_scan {
            self.errand = Some(Errand::Quit);
        }
    }
}

pub fn draw(app: &App, frame: &mut Frame<'_>) {
    let (jobs, colors) = (&app.jobs, &app.colors);
    let inner = pane(
        frame,
        app.panes.list,
        colors,
        !jobs.in_messages,
        ["Jobs", ""],
    );
    let line = |at: usize| {
        let (mark, style) = marker(at == jobs.list.at, !jobs.in_messages);
        let job = jobs.jobs.iter().rev().nth(at);
        let state = match job.map(|job| &job.state) {
            None => Span::styled(
                counted(jobs.notes.len() + jobs.troubles.len(), "note"),
                colors.faint,
            ),
            Some(State::Waiting) => Span::styled("waiting", colors.faint),
            Some(&State::Running(done, total)) => Span::styled(
                format!(
                    "{:░<8} {done}/{total}",
                    "█".repeat((done * 8).checked_div(total).unwrap_or(0))
                ),
                colors.accent,
            ),
            Some(State::Done(report)) => match report
                .diagnostics
                .iter()
                .filter(|diagnostic| diagnostic.is_problem())
                .count()
            {
                0 => Span::styled("✓ done", colors.added),
                problems => Span::styled(
                    format!("! done, {}", counted(problems, "problem")),
                    colors.warning,
                ),
            },
            Some(State::Failed(_)) => Span::styled("✗ failed", colors.removed),
            Some(State::Cancelled) => Span::styled("cancelled", colors.faint),
        };
        row(
            vec![mark],
            Span::styled(job.map_or("Catalog and lists", |job| &job.title), style),
            vec![state],
            inner.width,
        )
    };
    put(
        frame,
        inner,
        jobs.list
            .window(jobs.jobs.len() + 1, inner.height)
            .map(line)
            .collect(),
    );

    let inner = pane(
        frame,
        app.panes.main,
        colors,
        jobs.in_messages,
        ["Messages", ""],
    );
    let mut lines: Vec<Line<'_>> = match jobs.selected().map(|job| &job.state) {
        Some(State::Done(report)) if jobs.first_message == 0 => {
            wrapped(&report.summary, colors.base, inner.width)
        }
        None if jobs.messages().is_empty() => wrapped(
            "Nothing to report. Writing, rendering and printing show up here as jobs.",
            colors.faint,
            inner.width,
        ),
        _ => Vec::new(),
    };
    for message in jobs
        .messages()
        .into_iter()
        .skip(jobs.first_message)
        .take(inner.height.into())
    {
        let style = [colors.faint, colors.warning, colors.removed][message.severity as usize];
        lines.extend(wrapped(
            &format!("{}: {}", message.severity.word(), message.brief()),
            style,
            inner.width,
        ));
    }
    put(frame, inner, lines);
}
