//! What opens over a tab and takes its keys.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::app::{App, Errand};
use super::form::Form;
use super::keys::{Action, Context, typed};
use super::picker::Picker;
use super::widgets::{pane, put, wrap, wrapped};
use crate::text::wording::counted;

pub enum Dialog {
    /// The keys of a context, and how far they are scrolled.
    Help(Context, usize),
    Ask {
        question: String,
        choices: Vec<(char, &'static str, Answer)>,
    },
    Pick(Box<Picker>),
    Form(Form),
    Statistics,
    /// Gathers a deck list in a terminal that sends a paste as keys.
    Paste(String),
}

/// What a question's choice does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Quit,
    QuitWhenIdle,
    WriteAndQuit,
    SaveAndQuit,
    DiscardAndQuit,
    SaveAsUtf8,
    KeepMine,
    TakeTheirs,
    /// Quits though a draft or a decision could not be stored.
    QuitAnyway,
    RestoreDraft(PathBuf),
    DiscardDraft(PathBuf),
    SaveThen(Action),
    /// Opens another set, and leaves this one's changes as a draft.
    LeaveFor(PathBuf),
}

impl Dialog {
    pub fn ask(
        question: impl Into<String>,
        choices: impl IntoIterator<Item = (char, &'static str, Answer)>,
    ) -> Self {
        Self::Ask {
            question: question.into(),
            choices: choices.into_iter().collect(),
        }
    }

    pub fn context(&self) -> Context {
        match self {
            Self::Pick(_) | Self::Paste(_) => Context::Line,
            Self::Form(_) => Context::Form,
            _ => Context::Global,
        }
    }

    pub fn draw(&self, app: &App, frame: &mut Frame<'_>, body: Rect) {
        let width = body.width.min(if matches!(self, Self::Help(..)) {
            92
        } else {
            68
        });
        let (room, most) = (width.saturating_sub(4), body.height.saturating_sub(2));
        let (title, lines) = match self {
            Self::Help(context, scroll) => {
                let lines = help(app, *context, room);
                let skipped = (*scroll).min(lines.len().saturating_sub(most.into()));
                (
                    if lines.len() > skipped + usize::from(most) {
                        "Keys · j for more"
                    } else {
                        "Keys"
                    }
                    .to_owned(),
                    lines.into_iter().skip(skipped).collect(),
                )
            }
            Self::Ask { question, choices } => {
                let choice = |key: String, what: &'static str| {
                    Line::from(vec![
                        Span::styled(format!("{key:>4}  "), app.colors.accent),
                        Span::raw(what),
                    ])
                };
                let choices = choices
                    .iter()
                    .map(|(key, what, _)| choice(key.to_string(), what))
                    .chain([choice("Esc".to_owned(), "go back")]);
                (
                    String::new(),
                    wrapped(question, app.colors.base, room)
                        .into_iter()
                        .chain([Line::default()])
                        .chain(choices)
                        .collect(),
                )
            }
            Self::Pick(picker) => (picker.title.clone(), picker.lines(app, room, most.min(16))),
            Self::Form(form) => (form.kind.title().to_owned(), form.lines(app, room, most)),
            Self::Statistics => (
                "The set".to_owned(),
                super::cards::view::statistics(app, room),
            ),
            Self::Paste(text) => {
                let advice = format!(
                    "Paste the list now, then press Ctrl-S. So far: {}.",
                    counted(text.lines().count(), "line")
                );
                (
                    "Paste a deck".to_owned(),
                    wrapped(&advice, app.colors.base, room),
                )
            }
        };
        let area = body.centered(
            Constraint::Length(width),
            Constraint::Length(lines.len().min(most.into()) as u16 + 2),
        );
        frame.render_widget(Clear, area);
        frame.buffer_mut().set_style(area, app.colors.base);
        let inner = pane(frame, area, &app.colors, true, [&title, ""]);
        put(frame, inner.inner(Margin::new(1, 0)), lines);
    }
}

fn help(app: &App, context: Context, width: u16) -> Vec<Line<'static>> {
    const KEYS: usize = 16;
    let mut lines = Vec::new();
    for context in context.chain() {
        lines.extend(
            [
                Line::default(),
                Line::styled(context.title(), app.colors.faint),
            ]
            .into_iter()
            .skip(usize::from(lines.is_empty())),
        );
        for binding in context.own_bindings() {
            for (at, mut line) in wrap(
                vec![Span::raw(binding.help)],
                width.saturating_sub(KEYS as u16),
            )
            .into_iter()
            .enumerate()
            {
                line.spans.insert(
                    0,
                    Span::styled(
                        format!("{:KEYS$}", if at == 0 { binding.keys } else { "" }),
                        app.colors.accent,
                    ),
                );
                lines.push(line);
            }
        }
    }
    lines
}

impl App {
    /// The dialog has been taken out of the app, and is put back if it stays open.
    pub fn on_dialog_key(&mut self, dialog: Dialog, key: KeyEvent, action: Option<Action>) {
        match (dialog, action) {
            (Dialog::Pick(picker), _) => self.on_picker_key(picker, key, action),
            (Dialog::Form(form), _) => self.on_form_key(form, action),
            (Dialog::Help(context, scroll), Some(Action::Move(motion))) => {
                let hidden = help(self, context, 72).len().saturating_sub(usize::from(
                    self.panes
                        .list
                        .height
                        .max(self.panes.main.height)
                        .saturating_sub(2),
                ));
                self.dialog = Some(Dialog::Help(context, motion.from(scroll, hidden + 1)));
            }
            (Dialog::Help(..) | Dialog::Statistics, _) | (Dialog::Paste(_), Some(Action::Back)) => {
            }
            (Dialog::Paste(text), _) if Context::Editor.action(key) == Some(Action::Save) => {
                self.offer_pasted_deck(&text)
            }
            (Dialog::Paste(mut text), _) => {
                text.extend(
                    typed(key)
                        .or(matches!(key.code, KeyCode::Enter | KeyCode::Char('j')).then_some('\n'))
                        .or((key.code == KeyCode::Tab).then_some('\t')),
                );
                self.dialog = Some(Dialog::Paste(text));
            }
            (Dialog::Ask { question, choices }, _) => {
                let has = |wanted: &Answer| {
                    choices
                        .iter()
                        .any(|(.., answer)| answer == wanted)
                        .then(|| wanted.clone())
                };
                let chosen = choices
                    .iter()
                    .find(|(own, ..)| typed(key) == Some(*own))
                    .map(|(.., answer)| answer.clone());
                match chosen.or_else(|| has(&Answer::Quit).filter(|_| action == Some(Action::Quit)))
                {
                    Some(answer) => self.answer(answer),
                    None if action == Some(Action::Back) || typed(key) == Some('n') => {}
                    None => self.dialog = Some(Dialog::Ask { question, choices }),
                }
            }
        }
    }

    pub fn on_dialog_paste(&mut self, dialog: Dialog, text: &str) {
        match dialog {
            Dialog::Paste(before) => self.offer_pasted_deck(&(before + text)),
            Dialog::Pick(mut picker) => {
                picker.input.insert(text);
                self.show_picker(picker);
            }
            other => self.dialog = Some(other),
        }
    }

    fn answer(&mut self, answer: Answer) {
        match answer {
            Answer::Quit => self.leave(),
            Answer::QuitAnyway => self.errand = Some(Errand::Quit),
            Answer::QuitWhenIdle | Answer::WriteAndQuit => {
                if answer == Answer::WriteAndQuit {
                    self.act_on_decks(Action::Write);
                }
                self.jobs.quit_when_idle = true;
                self.quit_if_idle();
            }
            Answer::SaveAndQuit => self.save_then(Action::Quit),
            Answer::SaveThen(action) => self.save_then(action),
            Answer::DiscardAndQuit => {
                self.discard_changes();
                self.quit();
            }
            Answer::SaveAsUtf8 => self.save_as_utf8(),
            Answer::KeepMine => self.keep_mine(),
            Answer::TakeTheirs => self.take_theirs(),
            Answer::RestoreDraft(stored_at) => self.restore_draft(&stored_at),
            Answer::DiscardDraft(stored_at) => self.discard_draft(&stored_at),
            Answer::LeaveFor(path) => _ = self.open_set(path),
        }
    }

    fn save_then(&mut self, action: Action) {
        if self.save_set() {
            self.act(action);
        }
    }
}
