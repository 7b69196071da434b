//! Editing one card's record, or the whole file. Each key parses only the card at the cursor.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::{Modifier, Style};

use super::completion::{Completion, Surroundings};
use super::document::Document;
use super::editor::{Editor, Start};
use super::highlight::highlights;
use super::typing::{Scope, Typist};
use super::underlines::{self, Underline};
use super::{Cards, Row};
use crate::card::Card;
use crate::jobs::proofread::Proofread;
use crate::review::text::proof::soundness::Violation;
use crate::spoiler::Place;
use crate::spoiler::edit::{editable_lines, stretches, with_lines};
use crate::text::Diagnostic;
use crate::text::lines::line_ending;
use crate::tui::colors::Colors;
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::Action;
use crate::tui::line_input::LineInput;
use crate::tui::pane::Input;
use crate::worker::{DraftText, Request};
use crate::workspace::pictures::Folders;

/// How many lines on each side of the cursor are parsed and highlighted.
const REACH: usize = 70;

pub struct Session {
    pub editor: Editor,
    /// The stretch of the document that the editor holds.
    span: Range<usize>,
    pub typist: Typist,
    /// The names of the card's faces, or of the keyword, when the editor opened.
    pub names: Vec<String>,
    /// The card's records that lie elsewhere in the file: those before this one, and those after.
    elsewhere: [String; 2],
    /// Whether the editor's text differs from that stretch.
    pub changed: bool,
    pub card: Option<Card>,
    /// With their rows in the editor.
    pub problems: Vec<(usize, Diagnostic)>,
    /// The nearest to the cursor first.
    underlines: Vec<Underline>,
    /// Whether the last key changed the text.
    is_typing: bool,
    pub find: Option<LineInput>,
    pub completion: Option<Completion>,
    /// Which candidate Tab put in last, while no other key has followed.
    completed: Option<usize>,
}

impl Session {
    pub fn is_whole_file(&self) -> bool {
        self.typist.scope == Scope::WholeFile
    }

    /// The stretch as it would stand in the file.
    fn text(&self, document: &Document) -> String {
        with_lines(
            &document.file.text[self.span.clone()],
            &self
                .typist
                .meant(self.editor.lines())
                .flatten()
                .cloned()
                .collect::<Vec<String>>(),
            line_ending(&document.file.text, "\n"),
        )
    }

    /// The rows near the cursor, from the start of one record to the end of another.
    fn near_cursor(&self) -> Range<usize> {
        let (lines, row) = (self.editor.lines(), self.editor.row());
        let is_blank = |at: &usize| lines[*at].trim().is_empty();
        let start = if row > REACH {
            (row - REACH..row).find(is_blank).unwrap_or(row - REACH)
        } else {
            0
        };
        let end = if row + REACH < lines.len() {
            (row..row + REACH).rfind(is_blank).unwrap_or(row + REACH) + 1
        } else {
            lines.len()
        };
        start..end
    }

    /// The row of the next field, if the cursor is past a label or in a value that goes on over lines.
    fn next_field(&self) -> Option<usize> {
        let before: &str = self.editor.around_cursor().0;
        self.typist
            .next_field(&self.editor)
            .filter(|_| !before.trim().is_empty() && !before.ends_with(':'))
    }

    /// Takes input while the line of what to find is typed.
    fn search(&mut self, input: Input<'_>) {
        let Some(find) = &mut self.find else { return };
        match input {
            Input::Key(key) => find.on_key(key),
            Input::Paste(text) => find.insert(text),
            _ => {}
        }
        self.editor.search_for(find.text());
        match input {
            Input::Action(Action::Open | Action::Back) => self.find = None,
            Input::Action(Action::Move(_)) => {
                self.editor.find(Start::PastCursor);
            }
            _ => {
                self.editor.find(Start::AtCursor);
            }
        }
    }

    /// Parses the text around the cursor, and marks it up.
    fn refresh(&mut self, document: &Document, proofread: Option<&Proofread>, colors: &Colors) {
        let (rows, cursor) = (self.near_cursor(), self.editor.row());
        let lines = self.editor.lines()[rows.clone()].to_vec();
        let [before, after] = &self.elsewhere;
        let meant: Vec<&str> = self
            .typist
            .meant(&lines)
            .map(|line| line.map_or(" ", String::as_str))
            .collect();
        let text: String = format!("{before}{}\n\n{after}", meant.join("\n"));
        let parsed = document
            .file
            .spoiler
            .parse_part(&text, &document.file.simplify);
        let first_line = crate::text::lines::lines(before).count() + 1;
        let line_of_cursor = first_line + cursor - rows.start;
        let distance = |lines: &Range<usize>| {
            line_of_cursor
                .abs_diff(line_of_cursor.clamp(lines.start, lines.end.max(lines.start + 1) - 1))
        };
        let nearest = parsed.cards.iter().min_by_key(|listed| {
            listed
                .places
                .iter()
                .map(|place| distance(&place.lines))
                .min()
        });
        // A record that is broken for a moment leaves the last good card in view.
        self.card = nearest
            .map(|listed| listed.card.clone())
            .or(self.card.take());
        let row_of = |line: usize| -> Option<usize> {
            Some(
                line.checked_sub(first_line)
                    .filter(|&row| row < lines.len())?
                    + rows.start,
            )
        };
        let (underlines, violations): (Vec<Underline>, Vec<Violation>) = proofread
            .map(|proofread| underlines::find(proofread, &text, &parsed, &row_of))
            .unwrap_or_default();
        self.problems = parsed
            .diagnostics
            .into_iter()
            .filter_map(|diagnostic| Some((row_of(diagnostic.line?)?, diagnostic)))
            .collect();
        let underlined: Style = colors.warning.add_modifier(Modifier::UNDERLINED);
        let mut marks: Vec<(usize, Range<usize>, Style)> =
            highlights(&lines, &document.file.spoiler, colors)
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
        self.underlines
            .sort_by_key(|underline| underline.distance(&self.editor));
        for underline in self
            .underlines
            .iter()
            .filter(|underline| !(self.is_typing && underline.ends_at_cursor(&self.editor)))
        {
            marks.push((underline.row, underline.span.clone(), underlined));
            self.problems
                .push((underline.row, Diagnostic::warning(&underline.advice)));
        }
        self.problems
            .extend(violations.into_iter().filter_map(|violation| {
                Some((
                    row_of(violation.line)?,
                    Diagnostic::warning(violation.message),
                ))
            }));
        self.editor.highlight(rows.clone(), marks.into_iter());
    }
}

impl Cards {
    /// Opens the editor on the nth stretch of the selected card, or with None on the whole file.
    pub(super) fn open_editor(&mut self, stretch: Option<usize>, ui: &mut Ui<'_>) {
        let Some(document) = &self.document else {
            return;
        };
        let text = &document.file.text;
        let all = stretches(text, self.places());
        // A header or a keyword is shown at work on a card.
        let example: Vec<Place> = match self.row() {
            Some(Row::Other(_)) => self
                .example()
                .map_or(Vec::new(), |listed| stretches(text, &listed.places)),
            _ => Vec::new(),
        };
        let joined = |places: &[Place]| {
            places
                .iter()
                .map(|place| {
                    format!(
                        "{}\n\n",
                        editable_lines(&text[place.span.clone()]).join("\n")
                    )
                })
                .collect::<String>()
        };
        let (span, row, elsewhere) =
            match stretch.filter(|_| !all.is_empty()).map(|at| at % all.len()) {
                Some(at) => (
                    all[at].span.clone(),
                    0,
                    [
                        joined(&all[..at]),
                        joined(&all[at + 1..]) + &joined(&example),
                    ],
                ),
                None => (
                    0..text.len(),
                    all.first().map_or(0, |place| place.lines.start - 1),
                    Default::default(),
                ),
            };
        let style: crate::spoiler::Style = document.file.spoiler.style;
        let scope: Scope = if stretch.is_none() || all.is_empty() {
            Scope::WholeFile
        } else {
            Scope::Record
        };
        let mut session = Session {
            editor: Editor::new(editable_lines(&text[span.clone()]), row, style),
            span,
            typist: Typist::new(style, scope),
            names: if scope == Scope::Record {
                self.names()
            } else {
                Vec::new()
            },
            elsewhere,
            changed: false,
            card: None,
            problems: Vec::new(),
            underlines: Vec::new(),
            is_typing: false,
            find: None,
            completion: None,
            completed: None,
        };
        session.refresh(document, self.proofing.last.as_deref(), ui.colors);
        self.session = Some(session);
    }

    /// Puts the editor's text into the document. The editor stays open.
    pub(super) fn commit(&mut self) {
        let (Some(session), Some(document)) = (
            self.session.as_mut().filter(|session| session.changed),
            self.document.as_mut(),
        ) else {
            return;
        };
        let (new, start) = (session.text(document), session.span.start);
        let span = std::mem::replace(&mut session.span, start..start + new.len());
        let cursor = start
            + crate::text::lines::lines(&new)
                .nth(session.editor.row())
                .map_or(new.len(), |line| line.start);
        session.changed = false;
        let cards: usize = document.file.spoiler.cards.len();
        document.change(
            crate::text::splice::spliced(&document.file.text, vec![(span, new)]),
            start,
        );
        if document.file.spoiler.cards.len() != cards {
            self.marks.clear();
        }
        self.relist(Some(cursor));
    }

    pub fn close_editor(&mut self) {
        self.commit();
        self.session = None;
    }

    /// Closes the editor, and offers to carry a new name into the rest of the set.
    fn leave_editor(&mut self, ui: &mut Ui<'_>) {
        let old: Vec<String> = self
            .session
            .as_mut()
            .map(|session| std::mem::take(&mut session.names))
            .unwrap_or_default();
        self.close_editor();
        self.offer_renaming(&old, ui);
    }

    pub(super) fn edit(&mut self, input: Input<'_>, ui: &mut Ui<'_>) {
        let Some(session) = &mut self.session else {
            return;
        };
        if session.find.is_some() {
            session.search(input);
            self.refresh_editor(ui);
            return;
        }
        let completed: Option<usize> = session.completed.take();
        let has_changed: bool = match input {
            Input::Key(key) => session.typist.on_key(&mut session.editor, key),
            Input::Paste(text) => session.typist.paste(&mut session.editor, text),
            Input::Action(Action::Paste) => {
                session.typist.paste(&mut session.editor, &self.clipboard)
            }
            Input::Action(Action::Travel(travel)) => session.editor.travel(travel),
            Input::Action(Action::TakeFix) => {
                let nearest: Option<&Underline> = session.underlines.first();
                match nearest {
                    Some(underline) => underline.make(&mut session.editor),
                    None => ui.say("Proofreading has no fix for this text."),
                }
                nearest.is_some()
            }
            Input::Action(Action::Complete) => {
                self.complete(completed, ui);
                return;
            }
            Input::Action(take @ (Action::Copy | Action::Cut)) => {
                match if take == Action::Cut {
                    session.editor.cut()
                } else {
                    session.editor.copy()
                } {
                    Some(selected) => self.clipboard = selected,
                    None => ui.say(
                        "Nothing is selected. Shift and the arrows select; Esc leaves the editor.",
                    ),
                }
                take == Action::Cut
            }
            Input::Action(other) => {
                self.act_in_editor(other, ui);
                false
            }
            Input::Click(_) => false,
        };
        if let Some(session) = &mut self.session {
            session.is_typing = has_changed && matches!(input, Input::Key(_));
        }
        self.refresh_editor(ui);
        if has_changed {
            self.keep_typing(ui);
        }
    }

    fn act_in_editor(&mut self, action: Action, ui: &mut Ui<'_>) {
        let Some(session) = &mut self.session else {
            return;
        };
        match action {
            Action::Back => self.leave_editor(ui),
            Action::AddWord => {
                let word: Option<String> = session
                    .underlines
                    .iter()
                    .find_map(|underline| underline.misspelt.clone());
                if let Err(error) = self.add_word(word, ui) {
                    ui.complain(&error);
                }
            }
            Action::SelectAll => session.editor.select_all(),
            Action::Find => session.find = Some(LineInput::default()),
            Action::FindNext => {
                if !session.editor.find(Start::PastCursor) {
                    ui.say("Nothing is found. Ctrl-F asks what to find.");
                }
            }
            Action::NextCard(direction) => {
                self.leave_editor(ui);
                self.list.go(direction.motion(), self.rows.len());
                self.open_editor(Some(0), ui);
            }
            Action::Turn if session.elsewhere.iter().any(|records| !records.is_empty()) => {
                let next: usize = usize::from(session.elsewhere[0].is_empty());
                self.close_editor();
                self.open_editor(Some(next), ui);
                ui.want(Effect::TurnCard);
            }
            other => self.act(other, ui),
        }
    }

    /// Puts in the first candidate, or the next if Tab was the last key too.
    fn complete(&mut self, completed: Option<usize>, ui: &mut Ui<'_>) {
        let Some(session) = &mut self.session else {
            return;
        };
        let Some(mut completion) = session.completion.take() else {
            match session.next_field() {
                Some(row) => session.typist.go_to_field(&mut session.editor, row),
                None => {
                    session.editor.insert("\t");
                    self.keep_typing(ui);
                }
            }
            self.refresh_editor(ui);
            return;
        };
        let at = completed.map_or(0, |at| (at + 1) % completion.candidates.len());
        session
            .editor
            .replace_before_cursor(completion.typed, &completion.candidates[at]);
        completion.typed = completion.candidates[at].chars().count();
        self.refresh_editor(ui);
        self.keep_typing(ui);
        if let Some(session) = self
            .session
            .as_mut()
            .filter(|_| completion.candidates.len() > 1)
        {
            (session.completion, session.completed) = (Some(completion), Some(at));
        }
    }

    pub(super) fn mark_up_editor(&mut self, colors: &Colors) {
        if let (Some(session), Some(document)) = (&mut self.session, &self.document) {
            session.refresh(document, self.proofing.last.as_deref(), colors);
        }
    }

    /// Marks up the text, and finds what Tab would complete.
    fn refresh_editor(&mut self, ui: &mut Ui<'_>) {
        self.mark_up_editor(ui.colors);
        let (Some(session), Some(document)) = (&mut self.session, &self.document) else {
            return;
        };

        let ((before, after), near) = (
            session.editor.around_cursor(),
            session
                .editor
                .lines()
                .get(session.near_cursor())
                .filter(|_| !session.is_whole_file()),
        );
        let art =
            || Folders::new(&document.file.path, ui.workspace.settings.art.as_deref()).art_names();
        let surroundings: Surroundings<'_> = Surroundings {
            spoiler: &document.file.spoiler,
            field: session
                .typist
                .field(&session.editor)
                .map(|(field, _)| field),
            record: near.unwrap_or(&[]),
            art: &art,
        };
        session.completion = surroundings
            .at_cursor(before, after)
            .filter(|_| document.file.spoiler.style.labelled);
    }

    /// Stores the editor's text as the set's draft.
    fn keep_typing(&mut self, ui: &mut Ui<'_>) {
        let (Some(session), Some(document)) = (&mut self.session, &self.document) else {
            return;
        };
        let text: String = session.text(document);
        session.changed = text != document.file.text[session.span.clone()];
        let draft: DraftText = DraftText {
            fingerprint: document.file.fingerprint,
            base: Arc::clone(&document.file.text),
            edit: (session.span.clone(), text),
        };
        ui.work(Request::StoreDraft(
            document.file.path.clone(),
            (session.changed || document.is_unsaved()).then_some(draft),
        ));
    }
}
