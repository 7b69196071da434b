//! Each row that a form can have: how it reads, and what a key does to it.

use super::colors;
use super::keys::Direction;
use super::widgets::tail;
use crate::card::Border;

use crate::output::paper::Paper;

use crate::jobs::printable::PrintOptions;
use crate::render::Theme;
use crate::review::sort::Order;
use crate::review::{Rules, play};
use crate::text::wording::counted;
use crate::workspace::settings::Sorting;
use crate::workspace::{Settings, Workspace, lists, themes};

pub enum Row {
    Describe,
    ArtifactPercent,
    Sort,
    Substitute,
    MinSize,
    Format,
    Flat,
    /// A list of the lists folder, and whether its own file switches it on.
    OwnList {
        name: String,
        size: String,
        active: bool,
    },
    /// A shipped list, or a format of the catalog.
    OfferedList(String),
    Theme,
    Border,
    Colors,
    Mouse,
    Dpi,
    Number,
    Small,
    Paper,
    SkipBasics,
    Backs,
    NoMarks,
    Gap,
    Bleed,
    Sideboard,
    SkipMissing,
    Scans,
    Tokens,
    Copies,
    ShiftRight,
    ShiftUp,
}

/// Of each common, uncommon, rare and mythic.
const COPIES: [[usize; 4]; 4] = [[1, 1, 1, 1], [3, 2, 1, 1], [4, 2, 1, 1], [6, 3, 2, 1]];

/// What the rows show. The settings are stored as they change; the rest lasts as long as the form.
pub struct Values {
    settings: Settings,
    themes: Vec<String>,
    screen_themes: Vec<String>,

    pub number: bool,
    pub print: PrintOptions,
}

impl Values {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            settings: workspace.settings.clone(),
            themes: workspace.theme_names("", &Theme::SHIPPED),
            screen_themes: workspace.theme_names(themes::INTERFACE, &colors::SHIPPED),

            number: false,
            print: PrintOptions::default(),
        }
    }

    fn screen_theme(&self) -> &str {
        self.settings.colors.as_deref().unwrap_or(colors::SHIPPED[0])
    }

    fn switch(&self, list: &str) -> Option<bool> {
        self.settings.switch.as_ref()?.get(list).copied()
    }

    /// The names in the `legal` setting, each in full.
    fn chosen_lists(&self) -> Vec<String> {
        let full = |name: &String| {
            lists::shipped_name(name)
                .unwrap_or_else(|| format!("catalog:{}", name.trim_start_matches("catalog:")))
        };
        self.settings.legal.iter().flatten().map(full).collect()
    }
}

/// The folder's own lists, then the shipped ones, then the formats whose legalities the catalog has.
pub fn lists(rules: &Rules) -> Vec<Row> {
    let mut rows = Vec::new();
    for list in rules.lists.iter().filter(|list| !list.shipped) {
        let counts = [(list.limit_count(), "limit"), (list.trades.len(), "trade")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        let size: Vec<String> = counts.map(|(count, what)| counted(count, what)).collect();
        rows.push(Row::OwnList {
            name: list.name.clone(),
            size: size.join(", "),
            active: list.active,
        });
    }
    rows.extend(lists::shipped_names().into_iter().map(Row::OfferedList));
    rows.extend(
        rules.catalog.formats().iter().map(|format| Row::OfferedList(format!("catalog:{format}"))),
    );
    rows
}

impl Row {
    /// Its label and its value.
    pub fn shown(&self, values: &Values) -> (String, String) {
        let settings = &values.settings;
        let print = &values.print;
        let options = values.settings.options();
        let tick = |on: bool| if on { "[x]" } else { "[ ]" }.to_owned();
        let step = |value: &dyn std::fmt::Display| format!("‹ {} ›", tail(&value.to_string(), 24));
        let (label, value) = match self {
            Self::OwnList { name, size, active } => {
                return (
                    format!("List {name} ({size})"),
                    tick(values.switch(name).unwrap_or(*active)),
                );
            }
            Self::OfferedList(name) => {
                return (format!("List {name}"), tick(values.chosen_lists().contains(name)));
            }
            Self::Describe => ("Describe decks by their colours", tick(options.describe)),
            Self::ArtifactPercent => {
                ("Artifact share that counts, in percent", step(&options.artifact_percent))
            }
            Self::Sort => ("Sort", step(&Sorting(options.sort).word())),
            Self::Substitute => ("Substitute cards by the lists", tick(options.substitute)),
            Self::MinSize => ("Fewest cards in a deck", step(&options.min_size)),
            Self::Format => {
                ("Format of play", step(&settings.format.as_deref().unwrap_or(play::USUAL)))
            }
            Self::Flat => ("Write all decks into one folder", tick(settings.flat == Some(true))),
            Self::Theme => ("Card theme", step(&settings.theme.as_deref().unwrap_or("automatic"))),
            Self::Border => ("Border", step(&settings.border.unwrap_or_default().word())),
            Self::Colors => ("Screen colours", step(&values.screen_theme())),
            Self::Mouse => ("Mouse", tick(settings.mouse == Some(true))),

            Self::Dpi => ("Dots per inch", step(&settings.dpi())),
            Self::Number => ("Number the cards in order", tick(values.number)),
            Self::Small => ("Smaller files, more slowly", tick(settings.small == Some(true))),
            Self::Paper => ("Paper", step(&settings.paper.unwrap_or_default().word())),
            Self::SkipBasics => ("Skip basic lands", tick(print.skip_basics)),
            Self::Backs => ("Backs, for duplex", tick(print.backs)),
            Self::NoMarks => ("Leave out crop marks", tick(print.no_marks)),
            Self::Gap => ("Gap, in mm", step(&print.gap)),
            Self::Bleed => ("Bleed, in mm", step(&print.bleed)),
            Self::Scans => ("Download scans from Scryfall", tick(print.scans)),
            Self::Tokens => ("Add the tokens that they make", tick(print.tokens)),
            Self::Copies => (
                "Copies, from common to mythic",
                step(&print.copies.unwrap_or(COPIES[0]).map(|count| count.to_string()).join(" ")),
            ),
            Self::ShiftRight => ("Move the backs right, in mm", step(&print.back_shift.0)),
            Self::ShiftUp => ("Move the backs up, in mm", step(&print.back_shift.1)),
            Self::Sideboard => ("Sideboard too", tick(print.sideboard)),
            Self::SkipMissing => ("Skip cards that the catalog lacks", tick(print.skip_missing)),
        };
        (label.to_owned(), value)
    }

    /// Takes the next or the previous value. Returns the setting that has changed, if the row is one.
    pub fn change(&self, values: &mut Values, direction: Direction) -> Option<Settings> {
        let old = &values.settings;
        let options = values.settings.options();
        let mut new = Settings::default();
        let fives: Vec<u32> = (0..=100).step_by(5).collect();
        let half_step = if direction == Direction::Forward { 0.5 } else { -0.5 };
        match self {
            Self::Describe => new.describe = Some(!options.describe),
            Self::ArtifactPercent => {
                new.artifact_percent = Some(along(&fives, options.artifact_percent, direction))
            }
            Self::Sort => {
                let orders: Vec<Option<Order>> =
                    [None].into_iter().chain(Order::ALL.map(Some)).collect();
                new.sort = Some(Sorting(around(&orders, options.sort, direction)));
            }
            Self::Substitute => new.substitute = Some(!options.substitute),
            Self::MinSize => new.min_size = Some(along(&fives, options.min_size, direction)),
            Self::Format => {
                new.format = Some(
                    around(
                        &[&[play::USUAL, play::OFF], &play::names()[..]].concat(),
                        old.format.as_deref().unwrap_or(play::USUAL),
                        direction,
                    )
                    .to_owned(),
                )
            }
            Self::Flat => new.flat = Some(old.flat != Some(true)),
            Self::OwnList { name, active, .. } => {
                let mut switches = old.switch.clone().unwrap_or_default();
                switches.insert(name.clone(), !values.switch(name).unwrap_or(*active));
                new.switch = Some(switches);
            }
            Self::OfferedList(name) => {
                let mut chosen = values.chosen_lists();
                if chosen.contains(name) {
                    chosen.retain(|have| have != name);
                } else {
                    chosen.push(name.clone());
                }
                new.legal = Some(chosen);
            }
            Self::Theme => {
                new.theme =
                    Some(around(&values.themes, old.theme.clone().unwrap_or_default(), direction))
            }
            Self::Border => {
                new.border = Some(around(
                    &[Border::Black, Border::White],
                    old.border.unwrap_or_default(),
                    direction,
                ))
            }
            Self::Colors => {
                new.colors =
                    Some(around(&values.screen_themes, values.screen_theme().to_owned(), direction))
            }
            Self::Mouse => new.mouse = Some(old.mouse != Some(true)),
            Self::Dpi => {
                new.dpi = Some(along(&[75, 100, 150, 300, 600, 1200], old.dpi(), direction))
            }
            Self::Small => new.small = Some(old.small != Some(true)),
            Self::Paper => {
                new.paper = Some(around(
                    &[Paper::A4, Paper::Letter],
                    old.paper.unwrap_or_default(),
                    direction,
                ))
            }

            Self::Number => values.number = !values.number,
            Self::SkipBasics => values.print.skip_basics = !values.print.skip_basics,
            Self::Backs => values.print.backs = !values.print.backs,
            Self::NoMarks => values.print.no_marks = !values.print.no_marks,
            Self::Gap => values.print.gap = (values.print.gap + half_step).clamp(0.0, 10.0),
            Self::Bleed => values.print.bleed = (values.print.bleed + half_step).clamp(0.0, 10.0),
            Self::Scans => values.print.scans = !values.print.scans,
            Self::Tokens => values.print.tokens = !values.print.tokens,
            Self::Copies => {
                values.print.copies =
                    Some(around(&COPIES, values.print.copies.unwrap_or(COPIES[0]), direction))
            }
            Self::ShiftRight => {
                values.print.back_shift.0 =
                    (values.print.back_shift.0 + half_step).clamp(-10.0, 10.0)
            }
            Self::ShiftUp => {
                values.print.back_shift.1 =
                    (values.print.back_shift.1 + half_step).clamp(-10.0, 10.0)
            }
            Self::Sideboard => values.print.sideboard = !values.print.sideboard,
            Self::SkipMissing => values.print.skip_missing = !values.print.skip_missing,
        }
        values.settings = new.clone().or(values.settings.clone());
        (new != Settings::default()).then_some(new)
    }
}

/// The next value in a ring. From one that is not in it, that is the first.
fn around<T: PartialEq + Clone>(values: &[T], current: T, direction: Direction) -> T {
    let at = match (values.iter().position(|value| *value == current), direction) {
        (None, _) => 0,
        (Some(at), Direction::Forward) => (at + 1) % values.len(),
        (Some(at), Direction::Back) => (at + values.len() - 1) % values.len(),
    };
    values.get(at).cloned().unwrap_or(current)
}

/// The next number on a scale that has ends.
fn along(scale: &[u32], current: u32, direction: Direction) -> u32 {
    let next = match direction {
        Direction::Forward => scale.iter().find(|&&other| other > current),
        Direction::Back => scale.iter().rfind(|&&other| other < current),
    };
    next.copied().unwrap_or(current)
}
