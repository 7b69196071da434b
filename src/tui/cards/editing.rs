//! Editing one card's record, or the whole file.

use super::completion::Surroundings;
use super::editor::{Editor, Start};
use super::session::Session;
use super::typing::Scope;
use super::{CardTab, Mode, revising};
use crate::documents::set::order::Row;
use crate::spoiler::Place;
use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::splice::spliced;
use crate::text::{Diagnostic, Outcome};
use crate::tui::effect::Effect;
use crate::tui::keys::Action;
use crate::tui::line_input::LineInput;
use crate::tui::pane::Input;
use crate::workspace::pictures::Folders;

/// Opens the editor on the nth stretch of the selected card, or with None on the whole file.
pub fn open(tab: &mut CardTab<'_>, stretch: Option<usize>) {
    let Some(file) = tab.set.file() else { return };
    let text = &file.text;
    let row = tab.pane.list.row();
    let all = stretches(text, tab.pane.places(tab.set));
    // A header or a keyword is shown at work on a card.
    let example = row.filter(|row| matches!(row, Row::Other(_))).and_then(|row| row.example(file));
    let example = example.map_or(Vec::new(), |listed| stretches(text, &listed.places));
    let joined = |places: &[Place]| {
        places
            .iter()
            .map(|place| editable_lines(&text[place.span.clone()]).join("\n") + "\n\n")
            .collect::<String>()
    };
    let session = match stretch.and_then(|at| at.checked_rem(all.len())) {
        Some(at) => Session {
            names: row.map(|row| row.names(file)).unwrap_or_default(),
            elsewhere: [joined(&all[..at]), joined(&all[at + 1..]) + &joined(&example)],
            ..Session::new(file, all[at].span.clone(), 0, Scope::Record)
        },
        None => Session::new(
            file,
            0..text.len(),
            all.first().map_or(0, |place| place.lines.start - 1),
            Scope::WholeFile,
        ),
    };
    tab.pane.mode = Mode::Editing(Box::new(session));
    mark_up(tab);
}

/// Puts the editor's text into the document. The editor stays open.
pub fn commit(tab: &mut CardTab<'_>) {
    let (Some(session), Some(file)) =
        (tab.pane.session().filter(|session| session.changed), tab.set.file())
    else {
        return;
    };
    let mut new = session.text(file);
    let start = session.span.start;
    let after = file.text.len() - session.span.end;
    let text = tab.set.keeping_art(spliced(&file.text, vec![(session.span.clone(), new.clone())]));
    // The editor shows the lines that a renamed card has gained.
    if let Some(stretch) = text.get(start..text.len() - after).filter(|stretch| *stretch != new) {
        stretch.clone_into(&mut new);
        session.editor =
            Editor::new(editable_lines(&new), session.editor.row(), file.spoiler.style);
        session.editor.go_to_end_of(session.editor.row());
    }
    (session.span, session.changed) = (start..start + new.len(), false);
    let cursor = start
        + crate::text::lines::lines(&new)
            .nth(session.editor.row())
            .map_or(new.len(), |line| line.start);
    let cards = file.spoiler.cards.len();
    tab.set.change(text, start);
    if tab.set.spoiler().is_some_and(|spoiler| spoiler.cards.len() != cards) {
        tab.pane.marks.clear();
    }
    tab.relist(Some(cursor));
}

pub fn close(tab: &mut CardTab<'_>) {
    commit(tab);
    if tab.pane.session().is_some() {
        tab.pane.mode = Mode::List;
    }
}

/// Closes the editor, and offers to carry a new name into the rest of the set.
fn leave(tab: &mut CardTab<'_>) {
    let old =
        tab.pane.session().map(|session| std::mem::take(&mut session.names)).unwrap_or_default();
    close(tab);
    revising::offer_renaming(tab, &old);
}

pub fn edit(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
    let (Mode::Editing(session), clipboard) = (&mut tab.pane.mode, &mut tab.pane.clipboard) else {
        return Ok(());
    };
    let completed = session.completed.take();
    let has_changed = match input {
        _ if session.find.is_some() => {
            session.search(input);
            false
        }
        Input::Key(key) => session.typist.on_key(&mut session.editor, key),
        Input::Paste(text) => session.typist.paste(&mut session.editor, text),
        Input::Action(Action::Paste) => session.typist.paste(&mut session.editor, clipboard),
        Input::Action(Action::Travel(travel)) => session.editor.travel(travel),
        Input::Action(Action::TakeFix) => {
            session.underlines.first().map(|nearest| nearest.make(&mut session.editor)).is_some()
        }
        Input::Action(Action::Complete) => {
            complete(tab, completed);
            return Ok(());
        }
        Input::Action(take @ (Action::Copy | Action::Cut)) => {
            let selected =
                if take == Action::Cut { session.editor.cut() } else { session.editor.copy() };
            *clipboard = selected.ok_or_else(|| {
                Diagnostic::note(
                    "Nothing is selected. Shift and the arrows select; Esc leaves the editor.",
                )
            })?;
            take == Action::Cut
        }
        Input::Action(other) => act(tab, other).map(|()| false)?,
        Input::Click(_) => false,
    };
    if let Some(session) = tab.pane.session() {
        session.is_typing = has_changed && matches!(input, Input::Key(_));
    }
    refresh(tab, has_changed);
    Ok(())
}

fn act(tab: &mut CardTab<'_>, action: Action) -> Outcome<()> {
    let Some(session) = tab.pane.session() else {
        return Ok(());
    };
    match action {
        Action::Back => leave(tab),
        Action::AddWord if let Some(word) = session.misspelt_word() => {
            revising::add_word(tab, &word)?
        }
        Action::Precedent => super::precedent::show(tab)?,
        Action::SelectAll => session.editor.select_all(),
        Action::Find => session.find = Some(LineInput::default()),
        Action::FindNext => {
            let is_found = session.editor.find(Start::PastCursor);
            is_found
                .then_some(())
                .ok_or_else(|| Diagnostic::note("Nothing is found. Ctrl-F asks what to find."))?;
        }
        Action::NextCard(direction) => {
            leave(tab);
            tab.pane.list.go(direction.motion());
            open(tab, Some(0));
        }
        Action::Turn => {
            if session.elsewhere.iter().any(|records| !records.is_empty()) {
                let next = usize::from(session.elsewhere[0].is_empty());
                close(tab);
                open(tab, Some(next));
            }
            tab.ui.want(Effect::TurnCard);
        }
        _ => {}
    }
    Ok(())
}

/// Puts in the first candidate, or the next if Tab was the last key too.
fn complete(tab: &mut CardTab<'_>, completed: Option<usize>) {
    let Some(session) = tab.pane.session() else {
        return;
    };
    let Some(mut completion) = session.completion.take() else {
        match session.next_field() {
            Some(row) => session.typist.go_to_field(&mut session.editor, row),
            None => _ = session.editor.insert("\t"),
        }
        return refresh(tab, true);
    };
    let at = completed.map_or(0, |at| (at + 1) % completion.candidates.len());
    session.editor.replace_before_cursor(completion.typed, &completion.candidates[at]);
    completion.typed = completion.candidates[at].chars().count();
    refresh(tab, true);
    if let Some(session) = tab.pane.session().filter(|_| completion.candidates.len() > 1) {
        (session.completion, session.completed) = (Some(completion), Some(at));
    }
}

pub fn mark_up(tab: &mut CardTab<'_>) {
    let old = tab.pane.listed(tab.set).map(|listed| &listed.card);
    let (Some(session), Some(file)) = (tab.pane.session(), tab.set.file()) else {
        return;
    };
    session.refresh(file, tab.set.proofing.last.as_deref(), tab.ui.colors);
    if let (Some(old), Some(card)) = (old, &mut session.card)
        && file.spoiler.preamble.header.numbers_itself
    {
        card.number.clone_from(&old.number);
    }
    // The preview keeps the art of a card whose name is being typed over.
    if let (Some(old), Some(pictures), Some(card)) = (old, &tab.set.pictures, &mut session.card)
        && card.name != old.name
        && !session.names.is_empty()
    {
        for (is, was) in
            card.faces.iter_mut().zip(&old.faces).filter(|(is, _)| is.art_file.is_none())
        {
            is.art_file = pictures.found_by_name(old, was).map(|art| art.name);
        }
    }
}

/// Marks up the text, finds what Tab would complete, and stores a changed text as the set's draft.
pub fn refresh(tab: &mut CardTab<'_>, has_changed: bool) {
    mark_up(tab);
    let (Some(session), Some(file)) = (tab.pane.session(), tab.set.file()) else {
        return;
    };
    let surroundings = Surroundings {
        spoiler: &file.spoiler,
        field: session.typist.field(&session.editor).map(|(field, _)| field),
        record: session
            .editor
            .lines()
            .get(session.near_cursor())
            .filter(|_| !session.is_whole_file())
            .unwrap_or(&[]),
        art: &|| Folders::new(&file.path, tab.ui.workspace.settings.art.as_deref()).art_names(),
    };
    let (before, after) = session.editor.around_cursor();
    session.completion =
        surroundings.at_cursor(before, after).filter(|_| file.spoiler.style.labelled);
    if has_changed {
        let text = session.text(file);
        session.changed = text != file.text[session.span.clone()];
        tab.set.store_draft(session.span.clone(), text);
    }
}
