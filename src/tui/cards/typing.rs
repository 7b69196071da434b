//! This module decides what Enter, Tab and a paste do in a record, so that each line ends up where it is meant to.

use crossterm::event::{KeyCode, KeyEvent};

use super::editor::Editor;
use super::wrapping::{value_column, value_start};
use crate::spoiler::{Field, Style};
use crate::tui::keys::typed;

/// An old list takes a line as a continuation only if it is indented at least this far.
const OLD_INDENT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The record has just been added, and Enter walks through its fields.
    NewRecord,
    Record,
    WholeFile,
}

pub struct Typist {
    pub style: Style,
    pub scope: Scope,
    /// This is true if the last key indented the new line automatically.
    has_indented: bool,
}

impl Typist {
    pub fn new(style: Style, scope: Scope) -> Self {
        Self { style, scope, has_indented: false }
    }

    /// Returns the field that the cursor is in, and the line that has its label.
    pub fn field<'a>(&self, editor: &'a Editor) -> Option<(Field, &'a str)> {
        let above = editor.lines()[..=editor.row()]
            .iter()
            .rev()
            .take(2000)
            .take_while(|line| !line.is_empty());
        above
            .filter(|_| self.style.labelled)
            .find_map(|line| Some((self.style.label(line)?.field, line.as_str())))
    }

    /// Returns the indent for a further paragraph of the cursor's value, or None if the value cannot have one.
    fn indent(&self, editor: &Editor) -> Option<String> {
        let (field, line) = self.field(editor)?;
        let (before, after) = editor.around_cursor();
        let is_in_value = self
            .style
            .label(&format!("{before}{after}"))
            .is_none_or(|label| before.len() >= label.span.end);
        let column = value_column(line, self.style);
        (field.is_text() && is_in_value && !before.is_empty()).then(|| {
            if self.style.is_set || column >= OLD_INDENT {
                " ".repeat(column)
            } else {
                "\t".to_owned()
            }
        })
    }

    /// Returns the row of the record's next field.
    pub fn next_field(&self, editor: &Editor) -> Option<usize> {
        let below = editor.row() + 1..editor.lines().len().min(editor.row() + 70);
        below.into_iter().find(|&row| self.style.label(&editor.lines()[row]).is_some())
    }

    /// Goes to the end of a field. In a new record, it selects a placeholder name, so that typing replaces it.
    pub fn go_to_field(&self, editor: &mut Editor, row: usize) {
        editor.go_to_end_of(row);
        let line = &editor.lines()[row];
        let value = &line[value_start(line, self.style)..];
        if self.scope == Scope::NewRecord && value.starts_with("New ") {
            editor.select_end_of_line(value.chars().count());
        }
    }

    /// Returns the row of the next field, if that is still to be filled in and the cursor ends a finished value.
    fn field_to_fill(&self, editor: &Editor) -> Option<usize> {
        let (before, after) = editor.around_cursor();
        let row = self.next_field(editor)?;
        let is_empty = |line: &str| value_start(line, self.style) == line.len();
        let field = self.style.label(before)?.field;
        let is_done = after.is_empty()
            && (!field.is_text()
                || field == Field::Flavor
                || (is_empty(before) && self.scope != Scope::WholeFile));
        (is_done
            && (self.scope == Scope::NewRecord
                || (row == editor.row() + 1 && is_empty(&editor.lines()[row]))))
        .then_some(row)
    }

    fn enter(&mut self, editor: &mut Editor) -> bool {
        let (before, after) = editor.around_cursor();
        if !before.is_empty() && before.trim().is_empty() && after.is_empty() {
            // A second Enter ends the value.
            let indent = before.chars().count();
            let next = self.next_field(editor);
            match (self.scope, next.filter(|_| editor.row() > 0)) {
                (Scope::WholeFile, _) => editor.replace_before_cursor(indent, "\n"),
                (_, None) => editor.replace_before_cursor(indent, ""),
                (_, Some(next)) => {
                    editor.replace_before_cursor(indent + 1, "");
                    self.go_to_field(editor, next - 1);
                }
            }
            return true;
        }
        if let Some(row) = self.field_to_fill(editor) {
            self.go_to_field(editor, row);
            return false;
        }
        let indent = self.indent(editor);
        self.has_indented = indent.is_some();
        editor.insert(&format!("\n{}", indent.unwrap_or_default()))
    }

    fn is_for_the_margin(&self, text: &str) -> bool {
        text == "---" || self.style.label(text).is_some_and(|label| text[label.span].ends_with(':'))
    }

    /// Handles a key, and returns whether the text changed.
    pub fn on_key(&mut self, editor: &mut Editor, key: KeyEvent) -> bool {
        let had_indented = std::mem::take(&mut self.has_indented);
        let indent = editor.around_cursor().0.chars().count();
        match (key.code, typed(key)) {
            (KeyCode::Enter, _) => return self.enter(editor),
            // Typing before a label would break the card, so only a second Home goes there.
            (KeyCode::Home, _) if key.modifiers.is_empty() => {
                let start = value_start(&editor.lines()[editor.row()], self.style);
                let is_past_it = editor.around_cursor().0.len() > start;
                editor.go_to_end_of(editor.row());
                editor.move_to(editor.row(), if is_past_it { start } else { 0 });
                return false;
            }
            (KeyCode::Backspace, _) if had_indented => {
                editor.replace_before_cursor(indent, "");
                return true;
            }
            // Text that is pasted as keys brings its own indents.
            (_, Some(' ')) if had_indented => editor.replace_before_cursor(indent, ""),
            _ => {}
        }
        let has_changed = editor.on_key(key);
        let before = editor.around_cursor().0.to_owned();
        let words = before.trim_start();
        let has_just_become_one =
            words == "---" || words.find(':').is_some_and(|at| at + 1 == words.len());
        if typed(key).is_some()
            && has_just_become_one
            && words != before
            && self.is_for_the_margin(words)
            && self
                .field(editor)
                .is_some_and(|(field, line)| field.is_text() && !line.starts_with(' '))
        {
            editor.replace_before_cursor(before.chars().count(), words);
        }
        has_changed
    }

    /// Pastes text. Paragraphs that are pasted into a value are indented so that they belong to it.
    pub fn paste(&mut self, editor: &mut Editor, text: &str) -> bool {
        self.has_indented = false;
        let is_a_record = text.lines().any(|line| self.is_for_the_margin(line));
        match self.indent(editor).filter(|_| !is_a_record) {
            Some(indent) => editor.insert(
                &crate::text::pattern!(r"\n[ \t\n]*").replace_all(text, format!("\n{indent}")),
            ),
            None => editor.insert(text),
        }
    }

    /// Returns the lines as they are to be parsed. In one card of a set, an empty line becomes None unless a new record
    /// follows, so that it does not split the card.
    pub fn meant<'a>(&self, lines: &'a [String]) -> impl Iterator<Item = Option<&'a String>> {
        let style = self.style;
        let is_tidied = self.style.is_set && self.scope != Scope::WholeFile;
        lines.iter().enumerate().map(move |(at, line)| {
            let starts_a_record = || {
                let next = lines[at..]
                    .iter()
                    .find(|line| !line.trim().is_empty() && !line.starts_with('#'));
                next.and_then(|line| style.label(line))
                    .is_some_and(|label| label.field.names_a_record())
            };
            (!is_tidied || !line.trim().is_empty() || starts_a_record()).then_some(line)
        })
    }
}
