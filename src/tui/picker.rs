//! A typed line with a list of matches below it: for cards, catalogs, formats, sets and names.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crossterm::event::KeyEvent;
use ratatui::text::{Line, Span};

use super::app::App;
use super::dialog::Dialog;
use super::keys::Action;
use super::line_input::LineInput;
use super::widgets::{Cursor, Fuzzy, clipped, marker, row, wrapped};
use crate::catalog::CardKey;
use crate::deck::{Field, Format};
use crate::workspace::files;

const MOST_MATCHES: usize = 200;

pub enum Purpose {
    /// A card for an entry of the deck with this key, which had this fingerprint.
    Card {
        deck: String,
        fingerprint: u64,
        entry: usize,
        suggested: Vec<CardKey>,
    },
    Catalog,
    SaveAs,
    Field,
    FieldValue(Field),
    PastedDeck(String),
    NewSet,
    OpenSet,
    Draft,
}

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    pub detail: String,
    pub value: Value,
}

#[derive(Clone)]
pub enum Value {
    Card(CardKey),
    Path(PathBuf),
    /// The label says it all.
    Label,
}

pub struct Picker {
    pub title: String,
    pub advice: String,
    pub purpose: Purpose,
    pub input: LineInput,
    choices: Vec<Choice>,
    cursor: Cursor,
}

impl Picker {
    pub fn lines(&self, app: &App, width: u16, height: u16) -> Vec<Line<'static>> {
        let mut lines = wrapped(&self.advice, app.colors.faint, width);
        lines.push(Line::from(
            [
                vec![Span::styled("> ", app.colors.accent)],
                self.input.spans(width.saturating_sub(2)),
            ]
            .concat(),
        ));
        let has_list = !matches!(
            self.purpose,
            Purpose::FieldValue(_) | Purpose::PastedDeck(_) | Purpose::NewSet
        );
        let rows = if has_list {
            height.saturating_sub(lines.len() as u16)
        } else {
            0
        };
        let full = lines.len() + usize::from(rows);
        for at in self.cursor.window(self.choices.len(), rows) {
            let (choice, (mark, style)) = (&self.choices[at], marker(at == self.cursor.at, true));
            lines.push(row(
                vec![mark],
                Span::styled(&choice.label, style),
                vec![Span::styled(
                    clipped(&choice.detail, usize::from(width) / 2),
                    app.colors.faint,
                )],
                width,
            ));
        }
        lines.resize(full, Line::default());
        lines
    }
}

fn best<T>(typed: &str, items: impl Iterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<T> {
    let (mut fuzzy, whole) = (Fuzzy::new(typed), crate::text::fold(typed));
    let mut scored: Vec<(u32, T)> = items
        .filter_map(|item| Some((fuzzy.score(name(&item))?, item)))
        .collect();
    if !typed.is_empty() {
        scored.sort_by_key(|(score, item)| (std::cmp::Reverse(*score), name(item).len()));
    }
    let mut found: Vec<T> = scored
        .into_iter()
        .take(MOST_MATCHES)
        .map(|(_, item)| item)
        .collect();
    found.sort_by_cached_key(|item| crate::text::fold(name(item)) != whole);
    found
}

impl App {
    pub fn pick(
        &mut self,
        title: impl Into<String>,
        advice: impl Into<String>,
        purpose: Purpose,
        typed: &str,
    ) {
        let mut picker = Picker {
            title: title.into(),
            advice: advice.into(),
            purpose,
            input: LineInput::default(),
            choices: Vec::new(),
            cursor: Cursor::default(),
        };
        picker.input.set(typed);
        self.show_picker(Box::new(picker));
    }

    pub fn show_picker(&mut self, mut picker: Box<Picker>) {
        let typed = picker.input.text().trim();
        let labelled = |label: &str, detail: &str| Choice {
            label: label.to_owned(),
            detail: detail.to_owned(),
            value: Value::Label,
        };
        let matching =
            |choices: Vec<Choice>| best(typed, choices.into_iter(), |choice| &choice.label);
        picker.choices = match &picker.purpose {
            Purpose::Card { suggested, .. } => self.card_choices(typed, suggested),
            Purpose::Catalog => self.catalog_choices(typed),
            Purpose::SaveAs => matching(
                Format::writable()
                    .map(|format| labelled(format.name(), &format!(".{}", format.dialect().suffix)))
                    .collect(),
            ),
            Purpose::Field => matching(
                Field::ALL
                    .into_iter()
                    .filter(|field| !matches!(field, Field::Name | Field::Edition))
                    .map(|field| labelled(field.key(), ""))
                    .collect(),
            ),
            Purpose::Draft => {
                let choice = |left: &crate::workspace::drafts::LeftDraft| {
                    let name = left
                        .set
                        .strip_prefix(&self.workspace.folder)
                        .unwrap_or(&left.set)
                        .to_string_lossy();
                    let time = jiff::Timestamp::try_from(left.time).map(|time| {
                        time.to_zoned_datetime(jiff::tz::TimeZone::system())
                            .strftime("%-d %b %H:%M")
                            .to_string()
                    });
                    let gone = if left.set.exists() {
                        ""
                    } else {
                        "moved or gone, "
                    };
                    Choice {
                        value: Value::Path(left.stored_at.clone()),
                        ..labelled(
                            super::widgets::tail(&name, 34),
                            &format!("{gone}{}", time.unwrap_or_default()),
                        )
                    }
                };
                matching(self.cards.drafts.left.iter().map(choice).collect())
            }
            Purpose::OpenSet => {
                let below = |path: &Path| {
                    path.strip_prefix(&self.workspace.folder)
                        .unwrap_or(path)
                        .to_string_lossy()
                        .into_owned()
                };
                matching(
                    self.cards
                        .sets
                        .iter()
                        .map(|path| Choice {
                            value: Value::Path(path.clone()),
                            ..labelled(&below(path), "")
                        })
                        .collect(),
                )
            }
            Purpose::FieldValue(_) | Purpose::PastedDeck(_) | Purpose::NewSet => Vec::new(),
        };
        picker.cursor = Cursor::default();
        self.dialog = Some(Dialog::Pick(picker));
    }

    fn card_choices(&self, typed: &str, suggested: &[CardKey]) -> Vec<Choice> {
        let catalog = &self.decks.rules.catalog;
        let numbering = self
            .decks
            .current_deck()
            .and_then(|deck| deck.format.dialect().labelled_ids());
        let usable = |key: &CardKey| {
            numbering.is_none_or(|numbering| catalog[*key].identity(numbering, None).is_some())
        };
        let mut keys = if typed.is_empty() {
            suggested.to_vec()
        } else {
            best(
                typed,
                catalog
                    .iter()
                    .map(|(key, known)| (key, known.card.name.as_str()))
                    .filter(|(key, _)| usable(key)),
                |(_, name)| name,
            )
            .into_iter()
            .map(|(key, _)| key)
            .collect()
        };
        // A slip in what is typed should not hide the card.
        if keys.is_empty() {
            keys = catalog
                .near()
                .within_slips(typed)
                .into_iter()
                .map(|(_, key)| key)
                .filter(usable)
                .collect();
        }
        let choice = |key: CardKey| {
            let (known, face) = (&catalog[key], catalog[key].card.front());
            let id = numbering
                .and_then(|numbering| known.identity(numbering, None))
                .map(|identity| {
                    format!(
                        " .{}{}",
                        identity.id,
                        if identity.uncoded { " uncoded" } else { "" }
                    )
                });
            Choice {
                label: known.card.name.clone(),
                detail: format!("{}{}", clipped(&face.type_line, 18), id.unwrap_or_default()),
                value: Value::Card(key),
            }
        };
        keys.into_iter().map(choice).collect()
    }

    /// The kept catalogs, and the files of the folder that is typed or opened.
    fn catalog_choices(&self, typed: &str) -> Vec<Choice> {
        let (folder, name) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let kept = self
            .workspace
            .home
            .kept_catalogs()
            .into_iter()
            .filter(|_| folder.is_empty())
            .map(|(label, _)| Choice {
                label,
                detail: "kept".to_owned(),
                value: Value::Label,
            });
        let earlier = self
            .decks
            .earlier_catalogs
            .iter()
            .filter(|_| typed.is_empty());
        let kept = kept.chain(earlier.map(|path| Choice {
            label: files::name_of(path),
            detail: "used before".to_owned(),
            value: Value::Path(path.clone()),
        }));
        let may_be_one = |path: &PathBuf| {
            matches!(
                files::suffix_of(path).as_str(),
                "csv" | "dat" | "json" | "jsonl" | "gz" | "xml" | "tsv" | "txt"
            )
        };
        let place = match (folder.strip_prefix('~'), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest.trim_start_matches(['/', '\\'])),
            // A typed path may be from the opened folder or from where the program was started.
            _ => Some(self.workspace.folder.join(folder))
                .filter(|place| place.is_dir())
                .unwrap_or_else(|| folder.into()),
        };
        let (folders, others): (Vec<PathBuf>, Vec<PathBuf>) = files::entries(&place)
            .into_iter()
            .filter(|path| !crate::workspace::scan::is_scratch(path))
            .partition(|path| path.is_dir());
        let on_disk = others
            .into_iter()
            .filter(may_be_one)
            .map(|path| (files::name_of(&path), path))
            .chain(
                folders
                    .into_iter()
                    .map(|path| (files::name_of(&path) + "/", path)),
            )
            .chain([("../".to_owned(), place.join(".."))]);
        let on_disk = best(name, on_disk, |(name, _)| name)
            .into_iter()
            .map(|(name, path)| Choice {
                label: format!("{folder}{name}"),
                detail: String::new(),
                value: Value::Path(path),
            });
        best(name, kept, |choice| &choice.label)
            .into_iter()
            .chain(on_disk)
            .collect()
    }

    pub fn on_picker_key(
        &mut self,
        mut picker: Box<Picker>,
        key: KeyEvent,
        action: Option<Action>,
    ) {
        let marked = picker.choices.get(picker.cursor.at).cloned();
        let is_folder = marked
            .as_ref()
            .is_some_and(|choice| choice.label.ends_with('/'));
        match action {
            Some(Action::Back) => return,
            Some(Action::Move(motion)) => {
                picker.cursor.go(motion, picker.choices.len());
                return self.dialog = Some(Dialog::Pick(picker));
            }
            Some(Action::Open) if !is_folder => return self.on_picked(picker, marked),
            Some(Action::Open | Action::Complete) => marked
                .into_iter()
                .for_each(|choice| picker.input.set(&choice.label)),
            _ => picker.input.on_key(key),
        }
        self.show_picker(picker);
    }

    fn on_picked(&mut self, picker: Box<Picker>, marked: Option<Choice>) {
        let typed = picker.input.text().trim().to_owned();
        let outcome = match (&picker.purpose, marked) {
            (
                Purpose::Card {
                    deck,
                    fingerprint,
                    entry,
                    ..
                },
                Some(Choice {
                    value: Value::Card(card),
                    ..
                }),
            ) => self.choose_card((deck, *fingerprint), *entry, card),
            (
                Purpose::Catalog,
                Some(Choice {
                    value: Value::Path(path),
                    ..
                }),
            ) => self.use_catalog(&path.to_string_lossy()),
            (Purpose::Catalog, marked) => {
                self.use_catalog(&marked.map_or(typed, |choice| choice.label))
            }
            (Purpose::SaveAs, marked) => {
                Format::named(&marked.map_or(typed, |choice| choice.label))
                    .map(|format| self.save_deck_as(format))
            }
            (Purpose::Field, Some(choice)) => {
                return Field::named(&choice.label)
                    .into_iter()
                    .for_each(|field| self.ask_field_value(field));
            }
            (Purpose::FieldValue(field), _) => self.set_field(*field, &typed),
            (Purpose::PastedDeck(text), _) => self.keep_pasted_deck(&typed, text),
            (
                Purpose::Draft,
                Some(Choice {
                    value: Value::Path(stored_at),
                    ..
                }),
            ) => return self.choose_draft(stored_at),
            (Purpose::NewSet, _) => self.new_set(&typed),
            (
                Purpose::OpenSet,
                Some(Choice {
                    value: Value::Path(path),
                    ..
                }),
            ) => return self.switch_set(path),
            _ => return self.show_picker(picker),
        };
        if let Err(error) = outcome {
            self.complain(&error);
            self.dialog = Some(Dialog::Pick(picker));
        }
    }
}

/// A value's name on the command line, which is its name in the settings too.
pub fn word_of(value: impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}
