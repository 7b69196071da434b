//! Rows of values that keys change: the options, and the choices of an export or a print.

use std::collections::BTreeMap;

use ratatui::text::{Line, Span};

use super::app::{App, Errand, Tab};
use super::dialog::Dialog;
use super::keys::Action;
use super::picker::word_of;
use super::widgets::{Cursor, marker, row};
use crate::export::sheet::Sheet;
use crate::jobs::print::PrintOptions;
use crate::jobs::render::Wanted;
use crate::render::Theme;
use crate::review::sort::Order;
use crate::text::wording::counted;
use crate::workspace::{lists, themes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Options,
    Export,
    Print,
}

pub struct Form {
    pub kind: Kind,
    cursor: Cursor,
    /// An index into [`PRODUCTS`].
    product: usize,
    number: bool,
    print: PrintOptions,
}

const PRODUCTS: [&str; 5] = [
    "every card",
    "this card",
    "pages of nine",
    "4x6 photos",
    "cards and rulings",
];

/// What a row changes.
#[derive(Clone)]
enum Control {
    Switch(&'static str, bool),
    /// A setting, its value and the values that it steps through.
    Number(&'static str, u32, Vec<u32>),
    Word(&'static str, String, Vec<String>),
    OwnList(String, bool),
    ShippedList(String, bool),
    Product,
    Flag(fn(&mut Form) -> &mut bool, bool),
    Millimetres(fn(&mut Form) -> &mut f32, f32),
}

impl Kind {
    pub fn title(self) -> &'static str {
        [
            "Options",
            "Export · Enter starts",
            "Print to PDF · Enter starts",
        ][self as usize]
    }
}

/// The value after or before `current` in a ring.
fn step<T: PartialEq + Clone>(values: &[T], current: &T, forward: bool) -> T {
    let at = values
        .iter()
        .position(|value| value == current)
        .map_or(0, |at| {
            if forward {
                at + 1
            } else {
                at + values.len() - 1
            }
        });
    values
        .get(at % values.len().max(1))
        .unwrap_or(current)
        .clone()
}

impl Form {
    fn rows(&self, app: &App) -> Vec<(String, Control)> {
        let (settings, options) = (&app.workspace.settings, app.workspace.settings.options());
        let words = |words: &[&str]| {
            words
                .iter()
                .map(|&word| word.to_owned())
                .collect::<Vec<String>>()
        };
        let theme = (
            "Card theme",
            Control::Word(
                "theme",
                settings.theme().to_owned(),
                app.workspace.theme_names("", &Theme::SHIPPED),
            ),
        );
        let border = (
            "Border",
            Control::Word(
                "border",
                if settings.border == Some(crate::card::Border::White) {
                    "white"
                } else {
                    "black"
                }
                .to_owned(),
                words(&["black", "white"]),
            ),
        );
        let dpi = (
            "Dots per inch",
            Control::Number("dpi", settings.dpi(), vec![75, 100, 150, 300, 600, 1200]),
        );
        let rows = match self.kind {
            Kind::Options => vec![
                (
                    "Describe decks by their colours",
                    Control::Switch("describe", options.describe),
                ),
                (
                    "Artifact share that counts, in percent",
                    Control::Number(
                        "artifact_percent",
                        options.artifact_percent,
                        (0..=100).step_by(5).collect(),
                    ),
                ),
                (
                    "Sort",
                    Control::Word(
                        "sort",
                        options.sort.map_or("none".to_owned(), word_of),
                        ["none".to_owned()]
                            .into_iter()
                            .chain(Order::ALL.map(word_of))
                            .collect(),
                    ),
                ),
                (
                    "Substitute cards by the lists",
                    Control::Switch("substitute", options.substitute),
                ),
                (
                    "Fewest cards in a deck",
                    Control::Number("min_size", options.min_size, (0..=100).step_by(5).collect()),
                ),
                (
                    "Write all decks into one folder",
                    Control::Switch("flat", settings.flat == Some(true)),
                ),
                theme,
                border,
                (
                    "Screen colours",
                    Control::Word(
                        "colors",
                        settings
                            .colors
                            .clone()
                            .unwrap_or_else(|| super::colors::SHIPPED[0].to_owned()),
                        app.workspace
                            .theme_names(themes::INTERFACE, &super::colors::SHIPPED),
                    ),
                ),
                (
                    "Mouse",
                    Control::Switch("mouse", settings.mouse == Some(true)),
                ),
            ],
            Kind::Export => vec![
                ("What", Control::Product),
                dpi,
                theme,
                border,
                (
                    "Number the cards in order",
                    Control::Flag(|form| &mut form.number, self.number),
                ),
                (
                    "Smaller files, more slowly",
                    Control::Switch("small", settings.small == Some(true)),
                ),
            ],
            Kind::Print => {
                let of_deck = [
                    (
                        "Sideboard too",
                        Control::Flag(|form| &mut form.print.sideboard, self.print.sideboard),
                    ),
                    (
                        "Skip cards that the catalog lacks",
                        Control::Flag(|form| &mut form.print.skip_missing, self.print.skip_missing),
                    ),
                ];
                let common = [
                    (
                        "Paper",
                        Control::Word(
                            "paper",
                            word_of(settings.paper.unwrap_or_default()),
                            words(&["a4", "letter"]),
                        ),
                    ),
                    (
                        "Skip basic lands",
                        Control::Flag(|form| &mut form.print.skip_basics, self.print.skip_basics),
                    ),
                    (
                        "Backs, for duplex",
                        Control::Flag(|form| &mut form.print.backs, self.print.backs),
                    ),
                    (
                        "Leave out crop marks",
                        Control::Flag(|form| &mut form.print.no_marks, self.print.no_marks),
                    ),
                    (
                        "Gap, in mm",
                        Control::Millimetres(|form| &mut form.print.gap, self.print.gap),
                    ),
                    (
                        "Bleed, in mm",
                        Control::Millimetres(|form| &mut form.print.bleed, self.print.bleed),
                    ),
                ];
                common
                    .into_iter()
                    .chain(of_deck.into_iter().filter(|_| app.tab == Tab::Decks))
                    .chain([dpi, theme, border])
                    .collect()
            }
        };
        let mut rows: Vec<(String, Control)> = rows
            .into_iter()
            .map(|(label, control)| (label.to_owned(), control))
            .collect();
        if self.kind == Kind::Options {
            rows.splice(6..6, list_rows(app));
        }
        rows
    }

    pub fn lines(&self, app: &App, width: u16, height: u16) -> Vec<Line<'static>> {
        let rows = self.rows(app);
        let line = |at: usize| {
            let ((label, control), (mark, style)) = (&rows[at], marker(at == self.cursor.at, true));
            let value = match control {
                Control::Switch(_, on)
                | Control::OwnList(_, on)
                | Control::ShippedList(_, on)
                | Control::Flag(_, on) => if *on { "[x]" } else { "[ ]" }.to_owned(),
                Control::Number(_, value, _) => format!("‹ {value} ›"),
                Control::Word(_, value, _) => format!("‹ {} ›", super::widgets::tail(value, 24)),
                Control::Product => format!("‹ {} ›", PRODUCTS[self.product]),
                Control::Millimetres(_, value) => format!("‹ {value} ›"),
            };
            row(
                vec![mark],
                Span::styled(label, style),
                vec![Span::styled(value, app.colors.accent.patch(style))],
                width,
            )
        };
        self.cursor.window(rows.len(), height).map(line).collect()
    }
}

/// The folder's own lists, then the shipped ones, then the formats whose legalities the catalog has.
fn list_rows(app: &App) -> Vec<(String, Control)> {
    let (settings, rules) = (&app.workspace.settings, &app.decks.rules);
    let own = rules.lists.iter().filter(|list| !list.shipped).map(|list| {
        let on = settings
            .switch
            .as_ref()
            .and_then(|switch| switch.get(&list.name))
            .copied()
            .unwrap_or(list.active);
        let size = [(list.limit_count(), "limit"), (list.trades.len(), "trade")]
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| counted(count, what));
        (
            format!(
                "List {} ({})",
                list.name,
                size.collect::<Vec<String>>().join(", ")
            ),
            Control::OwnList(list.name.clone(), on),
        )
    });
    let offered = lists::shipped_names().into_iter().chain(
        rules
            .catalog
            .formats()
            .iter()
            .map(|format| format!("catalog:{format}")),
    );
    own.chain(offered.map(|name| {
        (
            format!("List {name}"),
            Control::ShippedList(name.clone(), chosen_lists(app).contains(&name)),
        )
    }))
    .collect()
}

/// The names in the `legal` setting, each in full.
fn chosen_lists(app: &App) -> Vec<String> {
    let full = |name: &String| {
        lists::shipped_name(name)
            .unwrap_or_else(|| format!("catalog:{}", name.trim_start_matches("catalog:")))
    };
    app.workspace
        .settings
        .legal
        .iter()
        .flatten()
        .map(full)
        .collect()
}

impl App {
    pub fn open_form(&mut self, kind: Kind) {
        self.dialog = Some(Dialog::Form(Form {
            kind,
            cursor: Cursor::default(),
            product: 0,
            number: false,
            print: PrintOptions::default(),
        }));
    }

    pub fn on_form_key(&mut self, mut form: Form, action: Option<Action>) {
        let rows = form.rows(self);
        let control = rows.get(form.cursor.at).map(|(_, control)| control.clone());
        match (action, form.kind, control) {
            (Some(Action::Back | Action::Quit), ..) => return,
            (Some(Action::Open), Kind::Export, _) => {
                let wanted = Wanted {
                    sheet: [Sheet::Page, Sheet::Photo]
                        .get(form.product.wrapping_sub(2))
                        .copied(),
                    rulings: form.product == 4,
                    number: form.number,
                };
                return self.export_images(form.product == 1, wanted);
            }
            (Some(Action::Open), Kind::Print, _) if self.tab == Tab::Decks => {
                return self.print_deck(form.print);
            }
            (Some(Action::Open), Kind::Print, _) => return self.print_set(form.print),
            (Some(Action::Move(motion)), ..) => form.cursor.go(motion, rows.len()),
            (Some(action @ (Action::Open | Action::Change(_))), _, Some(control)) => {
                self.change(&mut form, control, action != Action::Change(false))
            }
            _ => {}
        }
        self.dialog = Some(Dialog::Form(form));
    }

    fn change(&mut self, form: &mut Form, control: Control, forward: bool) {
        let (key, value): (&'static str, toml::Value) = match control {
            Control::Product => {
                return form.product = step(&[0, 1, 2, 3, 4], &form.product, forward);
            }
            Control::Flag(flag, on) => return *flag(form) = !on,
            Control::Millimetres(length, value) => {
                return *length(form) = (value + if forward { 0.5 } else { -0.5 }).clamp(0.0, 10.0);
            }
            Control::Switch(key, on) => (key, (!on).into()),
            Control::Word(key, value, values) => (key, step(&values, &value, forward).into()),
            Control::Number(key, value, values) => {
                let next = if forward {
                    values.iter().find(|&&other| other > value)
                } else {
                    values.iter().rfind(|&&other| other < value)
                };
                (key, next.copied().unwrap_or(value).into())
            }
            Control::OwnList(name, on) => {
                let mut switch: BTreeMap<String, bool> =
                    self.workspace.settings.switch.clone().unwrap_or_default();
                switch.insert(name, !on);
                ("switch", switch.into())
            }
            Control::ShippedList(name, on) => (
                "legal",
                chosen_lists(self)
                    .into_iter()
                    .filter(|have| *have != name)
                    .chain((!on).then(|| name.clone()))
                    .collect::<Vec<String>>()
                    .into(),
            ),
        };
        self.set(key, value);
        match key {
            "theme" | "border" => self.worker.load_renderer(&self.workspace),
            "colors" => self.reload_colors(),
            "mouse" => {
                self.errand = Some(Errand::Mouse(self.workspace.settings.mouse == Some(true)))
            }
            "dpi" | "paper" | "small" | "flat" => {}
            _ => self.rescan(false),
        }
    }
}
