//! A picker asks for a line of text, and may list the matches below it.

use std::sync::Arc;

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::catalog::Catalog;
use crate::text::{Diagnostic, Outcome, fold};
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input};
use crate::tui::line_input::LineInput;
use crate::tui::widgets::{Cursor, Focus, Fuzzy, clipped, row, wrapped};

pub const MOST_MATCHES: usize = 200;
const TALLEST: u16 = 16;

#[derive(Clone)]
pub struct Choice<A> {
    pub label: String,
    pub detail: String,
    /// This is None where choosing only fills in the label, as for a folder.
    pub answer: Option<A>,
}

impl<A> Choice<A> {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, answer: A) -> Self {
        Self { label: label.into(), detail: detail.into(), answer: Some(answer) }
    }
}

type Search<A> = Box<dyn Fn(&str) -> Outcome<Vec<Choice<A>>>>;

pub struct Picker<A> {
    title: String,
    advice: String,
    search: Option<Search<A>>,
    /// This makes an answer of a text that matches nothing.
    as_typed: Option<Box<dyn Fn(String) -> A>>,
    /// If a card search is being typed, Tab completes it with this catalog's words.
    searched: Option<Arc<Catalog>>,
    input: LineInput,
    choices: Vec<Choice<A>>,
    /// This says why the typed text cannot be searched for.
    fault: Option<Diagnostic>,
    cursor: Cursor,
    widest: u16,
    /// A list that is known from the start takes no more rows than it has.
    most_rows: u16,
}

impl Picker<String> {
    /// Asks for a line of text, and offers no list.
    pub fn of_text(title: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::new(title, advice).or_typed(|typed| typed)
    }
}

impl<A: Clone + 'static> Picker<A> {
    pub fn new(title: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            advice: advice.into(),
            search: None,
            as_typed: None,
            searched: None,
            input: LineInput::default(),
            choices: Vec::new(),
            fault: None,
            cursor: Cursor::default(),
            widest: super::USUAL_WIDTH,
            most_rows: TALLEST,
        }
    }

    pub fn searching(mut self, search: impl Fn(&str) -> Outcome<Vec<Choice<A>>> + 'static) -> Self {
        self.search = Some(Box::new(search));
        self.refresh();
        self
    }

    pub fn among(mut self, choices: impl IntoIterator<Item = Choice<A>>) -> Self {
        let choices = Vec::from_iter(choices);
        self.most_rows = choices.len().min(TALLEST.into()) as u16;
        self.searching(move |typed| {
            Ok(best(typed, choices.iter(), |choice| &choice.label).into_iter().cloned().collect())
        })
    }

    pub fn or_typed(mut self, answer: impl Fn(String) -> A + 'static) -> Self {
        self.as_typed = Some(Box::new(answer));
        self
    }

    /// Lets Tab complete keywords, unless only a name is typed and a card has it.
    pub fn of_cards(self, catalog: &Arc<Catalog>) -> Self {
        Self { searched: Some(Arc::clone(catalog)), ..self }
    }

    pub fn wide(self) -> Self {
        Self { widest: 130, ..self }
    }

    pub fn starting_with(mut self, text: &str) -> Self {
        self.input.set(text);
        self.refresh();
        self
    }

    fn refresh(&mut self) {
        if let Some(search) = &self.search {
            let found = search(self.input.text().trim());
            self.fault = found.as_ref().err().cloned();
            self.choices = found.unwrap_or_default();
        }
        self.cursor = Cursor::default();
    }

    fn heading(&self, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
        let mut lines = wrapped(&self.advice, colors.faint, width);
        lines.push(Line::from(
            [vec![Span::styled("> ", colors.accent)], self.input.spans(width.saturating_sub(2))]
                .concat(),
        ));
        lines
    }

    fn list_height(&self, room: Size, colors: &ScreenColors) -> u16 {
        match self.search {
            Some(_) => room
                .height
                .min(TALLEST)
                .saturating_sub(self.heading(room.width, colors).len() as u16)
                .min(self.most_rows),
            None => 0,
        }
    }
}

impl<A: Clone + 'static> Dialog for Picker<A> {
    type Answer = A;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        match (input, self.choices.get(self.cursor.at)) {
            (Input::Back, _) => return Reply::Close,
            (Input::Move(motion), _) => {
                self.cursor.go(motion, self.choices.len());
                return Reply::Stay;
            }
            (Input::Enter, Some(Choice { answer: Some(answer), .. })) => {
                return Reply::Answer(answer.clone());
            }
            (Input::Enter, None) if let Some(answer) = &self.as_typed => {
                return Reply::Answer(answer(self.input.text().trim().to_owned()));
            }
            (Input::Complete, marked)
                if let Some(catalog) = &self.searched
                    && let (whole, completions) =
                        catalog.vocabulary().completed(self.input.text())
                    && !completions.is_empty()
                    && !self.input.text().ends_with(' ')
                    && (marked.is_none() || self.input.text().contains([':', '<', '>', '='])) =>
            {
                self.input.set(&whole)
            }
            (Input::Enter | Input::Complete, Some(choice)) => self.input.set(&choice.label),
            (Input::Key(key), _) => self.input.on_key(key),
            (Input::Paste(text), _) => self.input.insert(text),
            _ => {}
        }
        self.refresh();
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, colors: &ScreenColors) {
        self.cursor.follow(self.choices.len(), self.list_height(room, colors));
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let mut lines = self.heading(room.width, colors);
        let rows = self.list_height(room, colors);
        let full = lines.len() + usize::from(rows);
        for at in self.cursor.window(self.choices.len(), rows) {
            let choice = &self.choices[at];
            let (mark, style) = self.cursor.marker(at, Focus::On);
            let detail = Span::styled(
                format!(" {}", clipped(&choice.detail, usize::from(room.width) / 2)),
                colors.faint,
            );
            lines.push(row(
                vec![mark],
                Span::styled(&choice.label, style),
                vec![detail],
                room.width,
            ));
        }
        if let Some(fault) = &self.fault {
            lines.extend(wrapped(&fault.explanation(), colors.base, room.width));
        }
        lines.resize(full, Line::default());
        (self.title.clone(), lines)
    }

    fn context(&self) -> Context {
        Context::Line
    }

    fn widest(&self) -> u16 {
        self.widest
    }
}

/// Returns the items whose names follow what was typed, the best first.
pub fn best<T>(typed: &str, items: impl Iterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<T> {
    let mut fuzzy = Fuzzy::new(typed);
    let whole = fold(typed);
    let mut scored: Vec<(u32, T)> =
        items.filter_map(|item| Some((fuzzy.score(name(&item))?, item))).collect();
    if !typed.is_empty() {
        scored.sort_by_cached_key(|(score, item)| (std::cmp::Reverse(*score), name(item).len()));
    }
    let mut found: Vec<T> = scored.into_iter().take(MOST_MATCHES).map(|(_, item)| item).collect();
    found.sort_by_cached_key(|item| fold(name(item)) != whole);
    found
}
