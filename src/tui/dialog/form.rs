//! A form has rows of values that keys change. The options are one, and so are the choices for pictures or a print.

use ratatui::layout::Size;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::{Dialog, DialogKey, Reply, press};
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Direction, Input};
use crate::tui::widgets::{Cursor, Focus, row, tail};
use crate::workspace::Settings;

/// A form's rows write to these values.
pub struct Values<T> {
    pub settings: Settings,
    /// This holds only the setting that the last key changed, which is stored at once.
    pub change: Settings,
    /// These values last only as long as the form.
    pub own: T,
}

type Setter<T> = Box<dyn Fn(&mut Values<T>, usize)>;

pub struct FormRow<T> {
    label: String,
    /// Each of its values is shown as one of these.
    shown: Vec<String>,
    at: usize,
    /// In a ring, the first value follows the last.
    is_a_ring: bool,
    set: Setter<T>,
}

impl<T: 'static> FormRow<T> {
    pub fn switch(
        label: impl Into<String>,
        is_on: bool,
        set: impl Fn(&mut Values<T>, bool) + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            shown: vec!["[ ]".to_owned(), "[x]".to_owned()],
            at: is_on.into(),
            is_a_ring: true,
            set: Box::new(move |values, at| set(values, at == 1)),
        }
    }

    /// Makes a row of several values. The current one is added if it is not among them.
    pub fn choice<V: PartialEq + Clone + 'static>(
        label: &str,
        mut all: Vec<V>,
        current: V,
        words: impl Fn(&V) -> String,
        set: fn(&mut Values<T>, V),
    ) -> Self {
        all.extend((!all.contains(&current)).then(|| current.clone()));
        Self {
            label: label.to_owned(),
            shown: all.iter().map(|value| format!("‹ {} ›", tail(&words(value), 24))).collect(),
            at: all.iter().position(|value| *value == current).unwrap_or(0),
            is_a_ring: true,
            set: Box::new(move |values, at| set(values, all[at].clone())),
        }
    }

    /// Makes a row of rising numbers, which has two ends.
    pub fn scale<V: PartialOrd + Copy + ToString + 'static>(
        label: &str,
        all: impl IntoIterator<Item = V>,
        current: V,
        set: fn(&mut Values<T>, V),
    ) -> Self {
        let mut all: Vec<V> = all.into_iter().filter(|value| *value != current).collect();
        all.insert(all.partition_point(|value| *value < current), current);
        Self { is_a_ring: false, ..Self::choice(label, all, current, V::to_string, set) }
    }
}

#[derive(Clone)]
pub enum Filled<T> {
    Changed(Box<Settings>),
    Done(T),
}

pub struct Form<T> {
    title: String,
    rows: Vec<FormRow<T>>,
    values: Values<T>,
    /// If this is false, Enter only closes the form.
    starts_a_job: bool,
    cursor: Cursor,
}

impl<T: Clone + 'static> Form<T> {
    pub const KEYS: &[DialogKey<Self>] = &[
        DialogKey::new(
            "switch",
            "Space",
            &[Context::Form],
            "Switch it on or off, or take the next value",
            |form: &mut Self| form.change(Direction::Forward),
        )
        .footer(2, "change"),
        DialogKey::new("", "Right l", &[Context::Form], "Take the next value", |form| {
            form.change(Direction::Forward)
        }),
        DialogKey::new("", "Left h", &[Context::Form], "Take the previous value", |form| {
            form.change(Direction::Back)
        }),
        DialogKey::new(
            "",
            "Enter",
            &[Context::Form],
            "Start the job, or close the options",
            |form: &mut Self| Reply::Answer(Filled::Done(form.values.own.clone())),
        )
        .footer(1, "start"),
    ];

    pub fn of_options(settings: &Settings, own: T, rows: Vec<FormRow<T>>) -> Self {
        let values = Values { settings: settings.clone(), change: Settings::default(), own };
        Self {
            title: "Options".to_owned(),
            rows,
            values,
            starts_a_job: false,
            cursor: Cursor::default(),
        }
    }

    pub fn of_a_job(title: &str, settings: &Settings, own: T, rows: Vec<FormRow<T>>) -> Self {
        Self {
            title: title.to_owned(),
            starts_a_job: true,
            ..Self::of_options(settings, own, rows)
        }
    }

    fn change(&mut self, direction: Direction) -> Reply<Filled<T>> {
        let row = &mut self.rows[self.cursor.at];
        let count = row.shown.len();
        row.at = match direction {
            _ if !row.is_a_ring => direction.motion().from(row.at, count),
            Direction::Forward => (row.at + 1) % count,
            Direction::Back => (row.at + count - 1) % count,
        };
        (row.set)(&mut self.values, row.at);
        let change = std::mem::take(&mut self.values.change);
        if change == Settings::default() {
            return Reply::Stay;
        }
        self.values.settings = change.clone().or(self.values.settings.clone());
        Reply::Change(Filled::Changed(Box::new(change)))
    }
}

impl<T: Clone + 'static> Dialog for Form<T> {
    type Answer = Filled<T>;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Filled<T>> {
        if let Input::Move(motion) = input {
            self.cursor.go(motion, self.rows.len());
        }
        press(self, Self::KEYS, input)
    }

    fn scroll(&mut self, room: Size, _: &ScreenColors) {
        self.cursor.follow(self.rows.len(), room.height);
    }

    fn content(&self, room: Size, _: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let line = |at: usize| {
            let own = &self.rows[at];
            let (mark, style) = self.cursor.marker(at, Focus::On);
            let value = Span::styled(own.shown[own.at].clone(), style.add_modifier(Modifier::BOLD));
            row(vec![mark], Span::styled(&own.label, style), vec![value], room.width)
        };
        (self.title.clone(), self.cursor.window(self.rows.len(), room.height).map(line).collect())
    }

    fn words_for_enter(&self) -> Option<&'static str> {
        (!self.starts_a_job).then_some("done")
    }

    fn context(&self) -> Context {
        Context::Form
    }
}
