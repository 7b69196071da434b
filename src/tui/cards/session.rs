//! A session holds the open editor and what its text parses to. After a key, only records near the cursor are parsed.

use std::ops::Range;

use ratatui::style::{Modifier, Style};

use super::completion::Completion;
use super::editor::{Editor, Start};
use super::highlight::highlights;
use super::typing::{Scope, Typist};
use super::underlines::{self, Underline};
use crate::card::Card;
use crate::jobs::proofread::Proofread;
use crate::spoiler::Listed;
use crate::spoiler::edit::{editable_lines, with_lines};
use crate::text::Diagnostic;
use crate::text::lines::line_ending;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::Input;
use crate::tui::line_input::LineInput;
use crate::workspace::spoiler_file::SpoilerFile;

/// This many lines on each side of the cursor are parsed and highlighted.
const REACH: usize = 70;

pub struct Session {
    pub editor: Editor,
    /// The editor holds this stretch of the document.
    pub span: Range<usize>,
    pub typist: Typist,
    /// These are the names that the card's faces, or the keyword, had when the editor opened.
    pub names: Vec<String>,
    /// These are the card's records that lie elsewhere in the file: those before this one, and those after.
    pub elsewhere: [String; 2],
    /// This is true if the editor's text differs from its stretch of the document.
    pub changed: bool,
    pub card: Option<Card>,
    /// The cursor is in the record of this face of the card.
    pub face: Option<usize>,
    /// Each problem comes with its row in the editor.
    pub problems: Vec<(usize, Diagnostic)>,
    /// The underline that is nearest to the cursor comes first.
    pub underlines: Vec<Underline>,
    /// This is true if the last key changed the text.
    pub is_typing: bool,
    pub find: Option<LineInput>,
    pub completion: Option<Completion>,
    /// This is the index of the candidate that Tab put in last, until another key is pressed.
    pub completed: Option<usize>,
}

impl Session {
    /// Opens a stretch of the file, with the cursor at the end of the given row.
    pub fn new(file: &SpoilerFile, span: Range<usize>, row: usize, scope: Scope) -> Self {
        let mut editor =
            Editor::new(editable_lines(&file.text[span.clone()]), row, file.spoiler.style);
        editor.go_to_end_of(editor.row());
        Self {
            editor,
            span,
            typist: Typist::new(file.spoiler.style, scope),
            names: Vec::new(),
            elsewhere: Default::default(),
            changed: false,
            card: None,
            face: None,
            problems: Vec::new(),
            underlines: Vec::new(),
            is_typing: false,
            find: None,
            completion: None,
            completed: None,
        }
    }

    /// Returns the misspelt word that is nearest to the cursor.
    pub fn misspelt_word(&self) -> Option<String> {
        self.underlines.iter().find_map(|underline| underline.misspelt.clone())
    }

    pub fn is_whole_file(&self) -> bool {
        self.typist.scope == Scope::WholeFile
    }

    /// Returns the edited stretch as it would stand in the file.
    pub fn text(&self, file: &SpoilerFile) -> String {
        with_lines(
            &file.text[self.span.clone()],
            &self.typist.meant(self.editor.lines()).flatten().cloned().collect::<Vec<String>>(),
            line_ending(&file.text, "\n"),
        )
    }

    /// Returns the rows near the cursor, from the start of one record to the end of another.
    pub fn near_cursor(&self) -> Range<usize> {
        let lines = self.editor.lines();
        let row = self.editor.row();
        let is_blank = |at: &usize| lines[*at].trim().is_empty();
        let start =
            if row > REACH { (row - REACH..row).find(is_blank).unwrap_or(row - REACH) } else { 0 };
        let end = if row + REACH < lines.len() {
            (row..row + REACH).rfind(is_blank).unwrap_or(row + REACH) + 1
        } else {
            lines.len()
        };
        start..end
    }

    /// Returns the row of the next field, if the cursor is past a label or in a value that goes on over lines.
    pub fn next_field(&self) -> Option<usize> {
        let before = self.editor.around_cursor().0;
        self.typist
            .next_field(&self.editor)
            .filter(|_| !before.trim().is_empty() && !before.ends_with(':'))
    }

    /// Handles input while the user types the text to find.
    pub fn search(&mut self, input: Input<'_>) {
        let Some(find) = &mut self.find else { return };
        match input {
            Input::Key(key) => find.on_key(key),
            Input::Paste(text) => find.insert(text),
            _ => {}
        }
        self.editor.search_for(find.text());
        match input {
            Input::Enter | Input::Back => self.find = None,
            Input::Move(_) => {
                self.editor.find(Start::PastCursor);
            }
            _ => {
                self.editor.find(Start::AtCursor);
            }
        }
    }

    /// Parses the text around the cursor, and marks it up.
    pub fn refresh(
        &mut self,
        file: &SpoilerFile,
        proofread: Option<&Proofread>,
        colors: &ScreenColors,
    ) {
        let rows = self.near_cursor();
        let cursor = self.editor.row();
        let lines = self.editor.lines()[rows.clone()].to_vec();
        let [before, after] = &self.elsewhere;
        let meant: Vec<&str> =
            self.typist.meant(&lines).map(|line| line.map_or(" ", String::as_str)).collect();
        let text = format!("{before}{}\n\n{after}", meant.join("\n"));
        let parsed = file.spoiler.parse_part(&text, &file.simplify);
        let first_line = crate::text::lines::lines(before).count() + 1;
        let line_of_cursor = first_line + cursor - rows.start;
        let distance = |lines: &Range<usize>| {
            line_of_cursor
                .abs_diff(line_of_cursor.clamp(lines.start, lines.end.max(lines.start + 1) - 1))
        };
        let nearest = parsed
            .cards
            .iter()
            .min_by_key(|listed| listed.places.iter().map(|place| distance(&place.lines)).min());
        let face = |listed: &Listed| {
            (0..listed.places.len()).min_by_key(|&at| distance(&listed.places[at].lines))
        };
        self.face = nearest.and_then(face).or(self.face);
        // A record that is broken for a moment leaves the last good card in view.
        self.card = nearest.map(|listed| listed.card.clone()).or(self.card.take());
        let row_of = |line: usize| {
            Some(line.checked_sub(first_line).filter(|&row| row < lines.len())? + rows.start)
        };
        let (underlines, violations) = proofread
            .map(|proofread| underlines::find(proofread, &text, &parsed, &row_of))
            .unwrap_or_default();
        self.problems = parsed
            .diagnostics
            .into_iter()
            .filter_map(|diagnostic| Some((row_of(diagnostic.line?)?, diagnostic)))
            .collect();
        let underlined = Style::new()
            .underline_color(colors.warning.fg.unwrap_or_default())
            .add_modifier(Modifier::UNDERLINED | Modifier::BOLD);
        let mut marks: Vec<(usize, Range<usize>, Style)> =
            highlights(&lines, &file.spoiler, colors)
                .into_iter()
                .map(|(row, span, style)| (row + rows.start, span, style))
                .collect();
        marks.retain(|(row, ..)| !self.problems.iter().any(|(faulty, _)| faulty == row));
        marks.extend(
            self.problems
                .iter()
                .map(|(row, _)| (*row, 0..lines[row - rows.start].len(), underlined)),
        );
        self.underlines = underlines;
        self.underlines.sort_by_cached_key(|underline| underline.distance(&self.editor));
        for underline in self
            .underlines
            .iter()
            .filter(|underline| !(self.is_typing && underline.ends_at_cursor(&self.editor)))
        {
            marks.push((underline.row, underline.span.clone(), underlined));
            self.problems.push((underline.row, Diagnostic::warning(&underline.advice)));
        }
        self.problems.extend(violations.into_iter().filter_map(|violation| {
            Some((row_of(violation.line)?, Diagnostic::warning(violation.message)))
        }));
        self.editor.highlight(rows.clone(), marks.into_iter());
    }
}
