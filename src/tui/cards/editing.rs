//! Editing one card's record, or the whole file.

use std::sync::Arc;

use super::completion::Surroundings;
use super::editor::{Editor, Start};
use super::session::Session;
use super::typing::{Scope, Typist};
use super::underlines::Underline;
use super::{Cards, Row};
use crate::spoiler::Place;
use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::splice::spliced;
use crate::tui::colors::Colors;
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::Action;
use crate::tui::line_input::LineInput;
use crate::tui::pane::Input;
use crate::worker::{DraftText, Request};
use crate::workspace::pictures::Folders;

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
        session.editor.go_to_end_of(session.editor.row());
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
        let (mut new, start) = (session.text(document), session.span.start);
        let whole = spliced(
            &document.file.text,
            vec![(session.span.clone(), new.clone())],
        );
        let after = document.file.text.len() - session.span.end;
        let text = match &self.pictures {
            Some(pictures) => document.file.keeping_art(whole, pictures),
            None => whole,
        };
        // The editor shows the lines that a renamed card has gained.
        if let Some(stretch) = text
            .get(start..text.len() - after)
            .filter(|stretch| *stretch != new)
        {
            stretch.clone_into(&mut new);
            let row = session.editor.row();
            session.editor = Editor::new(editable_lines(&new), row, document.file.spoiler.style);
            session.editor.go_to_end_of(session.editor.row());
        }
        session.span = start..start + new.len();
        session.changed = false;
        let line = crate::text::lines::lines(&new).nth(session.editor.row());
        let cursor = start + line.map_or(new.len(), |line| line.start);
        let cards = document.file.spoiler.cards.len();
        document.change(text, start);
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
        // The preview keeps the art of a card whose name is being typed over.
        let old = self.listed().map(|listed| listed.card.clone());
        if let (Some(session), Some(old), Some(pictures)) = (&mut self.session, old, &self.pictures)
            && let Some(card) = session
                .card
                .as_mut()
                .filter(|card| card.name != old.name && !session.names.is_empty())
        {
            for (is, was) in card
                .faces
                .iter_mut()
                .zip(&old.faces)
                .filter(|(is, _)| is.art_file.is_none())
            {
                is.art_file = pictures.found_by_name(&old, was).map(|art| art.name);
            }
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
