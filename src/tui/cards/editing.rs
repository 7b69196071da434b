//! These commands edit one card's record, or the whole file.

use super::completion::Surroundings;
use super::editor::{Editor, Start};
use super::session::Session;
use super::typing::Scope;
use super::{CardCommand, CardTab, Cards, Mode, needs, replacing};
use crate::documents::Documents;
use crate::documents::set::order::SetRow;
use crate::review::proposals::history::Travel;
use crate::spoiler::Place;
use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::splice::spliced;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Readiness, require};
use crate::tui::effect::Effect;
use crate::tui::keys::{Context, Direction, Input};
use crate::tui::line_input::LineInput;
use crate::workspace::pictures::Folders;

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new("", "Enter", &[Context::CardList], "Edit the card", |tab| {
        open(tab, Some(0))
    })
    .needs(&[needs::a_set]).footer(1, "edit"),
    CardCommand::new("whole file", "", &[Context::CardList], "Edit the whole file", |tab| {
        open(tab, None)
    })
    .needs(&[needs::a_set]),
    CardCommand::new("", "Esc", &[Context::Editor], "Return to the list, keeping the changes",
        leave,
    ).footer(5, "back"),
    CardCommand::new("undo", "Ctrl-Z", &[Context::Editor], "Take back what was typed", |tab| travel(tab, Travel::Undo)).footer(8, "undo"),
    CardCommand::new("redo", "Ctrl-Y", &[Context::Editor], "Type it again", |tab| travel(tab, Travel::Redo)),
    CardCommand::new("find", "Ctrl-F", &[Context::Editor], "Find some text", find),
    CardCommand::new("find next", "F3", &[Context::Editor], "Find it again", find_next),
    CardCommand::new("next", "Tab", &[Context::Editor], "Complete a label, type, keyword, rarity, layout or art file; else go to the next field, or indent a new line",
        complete,
    ).footer(1, "next field"),
    CardCommand::new("fix", "Ctrl-O", &[Context::Editor], "Take the fix for the underlined text nearest to the cursor",
        take_fix,
    )
    .needs(&[a_fix]).footer(0, "take the fix"),
    CardCommand::new("next card", "Ctrl-N", &[Context::Editor], "Edit the next card", |tab| {
        next_card(tab, Direction::Forward)
    }).footer(10, "next card"),
    CardCommand::new(
        "previous card",
        "Ctrl-P",
        &[Context::Editor],
        "Edit the previous card",
        |tab| next_card(tab, Direction::Back),
    ),
    CardCommand::new("turn", "Ctrl-T", &[Context::Editor], "Turn a two-faced card, or go to the card's other record",
        turn,
    )
    .needs(&[needs::two_faces]).footer(9, "other face"),
    CardCommand::new(
        "select all",
        "Ctrl-A",
        &[Context::Editor],
        "Select all (Shift and the arrows select too)",
        select_all,
    ),
    CardCommand::new("copy", "Alt-C", &[Context::Editor], "Copy the selection", copy),
    CardCommand::new("cut", "Ctrl-X", &[Context::Editor], "Cut the selection", cut),
    CardCommand::new("paste", "Ctrl-V", &[Context::Editor], "Paste what was copied or cut", paste),
];

/// Opens the editor on the nth stretch of the selected card's text or, if `stretch` is None, on the whole file.
pub fn open(tab: &mut CardTab<'_>, stretch: Option<usize>) -> Outcome<()> {
    let Some(file) = tab.open.set.file() else { return Ok(()) };
    let text = &file.text;
    let row = tab.pane.list.row();
    let all = stretches(text, tab.pane.places(&tab.open.set));
    // While a header or a keyword is edited, the preview shows its effect on an example card.
    let example =
        row.filter(|row| matches!(row, SetRow::Other(_))).and_then(|row| row.example(file));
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
    Ok(())
}

/// Puts the editor's text into the document. The editor stays open.
pub fn commit(tab: &mut CardTab<'_>) {
    let (Some(session), Some(file)) =
        (tab.pane.session().filter(|session| session.changed), tab.open.set.file())
    else {
        return;
    };
    let mut new = session.text(file);
    let start = session.span.start;
    let after = file.text.len() - session.span.end;
    let text =
        tab.open.set.keeping_art(spliced(&file.text, vec![(session.span.clone(), new.clone())]));
    // Renaming a card may add lines that keep its art, and the editor must show those too.
    if let Some(stretch) = text.get(start..text.len() - after).filter(|stretch| *stretch != new) {
        stretch.clone_into(&mut new);
        session.editor =
            Editor::new(editable_lines(&new), session.editor.row(), file.spoiler.style);
        session.editor.go_to_end_of(session.editor.row());
    }
    session.span = start..start + new.len();
    session.changed = false;
    let cursor = start
        + crate::text::lines::lines(&new)
            .nth(session.editor.row())
            .map_or(new.len(), |line| line.start);
    let cards = file.spoiler.cards.len();
    tab.open.set.change(text, start);
    if tab.open.set.spoiler().is_some_and(|spoiler| spoiler.cards.len() != cards) {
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
fn leave(tab: &mut CardTab<'_>) -> Outcome<()> {
    let old =
        tab.pane.session().map(|session| std::mem::take(&mut session.names)).unwrap_or_default();
    close(tab);
    replacing::offer_renaming(tab, &old, close)
}

/// Runs `work` on the editor and the clipboard, and marks up the text again. `work` says whether the text changed.
fn edit(
    tab: &mut CardTab<'_>,
    work: impl FnOnce(&mut Session, &mut String) -> Outcome<bool>,
) -> Outcome<()> {
    let Mode::Editing(session) = &mut tab.pane.mode else { return Ok(()) };
    session.completed = None;
    session.is_typing = false;
    let has_changed = work(session, &mut tab.pane.clipboard)?;
    refresh(tab, has_changed);
    Ok(())
}

pub fn handle(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
    edit(tab, |session, _| {
        Ok(match input {
            _ if session.find.is_some() => {
                session.search(input);
                false
            }
            Input::Key(key) => {
                session.is_typing = session.typist.on_key(&mut session.editor, key);
                session.is_typing
            }
            Input::Paste(text) => session.typist.paste(&mut session.editor, text),
            _ => false,
        })
    })
}

fn travel(tab: &mut CardTab<'_>, travel: Travel) -> Outcome<()> {
    edit(tab, |session, _| Ok(session.editor.travel(travel)))
}

fn a_fix(pane: &Cards, _: &Documents) -> Readiness {
    let has_one = matches!(&pane.mode, Mode::Editing(session) if !session.underlines.is_empty());
    require(has_one, "Proofreading has no fix for this text.")
}

fn take_fix(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, _| {
        Ok(session.underlines.first().map(|nearest| nearest.make(&mut session.editor)).is_some())
    })
}

fn nothing_selected() -> Diagnostic {
    Diagnostic::note("Nothing is selected. Shift and the arrows select; Esc leaves the editor.")
}

fn copy(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, clipboard| {
        *clipboard = session.editor.copy().ok_or_else(nothing_selected)?;
        Ok(false)
    })
}

fn cut(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, clipboard| {
        *clipboard = session.editor.cut().ok_or_else(nothing_selected)?;
        Ok(true)
    })
}

fn paste(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, clipboard| Ok(session.typist.paste(&mut session.editor, clipboard)))
}

fn select_all(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, _| {
        session.editor.select_all();
        Ok(false)
    })
}

fn find(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, _| {
        session.find = Some(LineInput::default());
        Ok(false)
    })
}

fn find_next(tab: &mut CardTab<'_>) -> Outcome<()> {
    edit(tab, |session, _| match session.editor.find(Start::PastCursor) {
        true => Ok(false),
        false => Err(Diagnostic::note("Nothing is found. Ctrl-F asks what to find.")),
    })
}

fn next_card(tab: &mut CardTab<'_>, direction: Direction) -> Outcome<()> {
    leave(tab)?;
    tab.pane.list.go(direction.motion());
    open(tab, Some(0))?;
    edit(tab, |_, _| Ok(false))
}

fn turn(tab: &mut CardTab<'_>) -> Outcome<()> {
    if let Some(session) = tab.pane.session()
        && session.elsewhere.iter().any(|records| !records.is_empty())
    {
        let next = usize::from(session.elsewhere[0].is_empty());
        close(tab);
        return open(tab, Some(next));
    }
    edit(tab, |_, _| Ok(false))?;
    tab.ui.want(Effect::TurnCard)
}

/// Puts in the first completion, or the next one if the previous key was Tab too.
fn complete(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Some(session) = tab.pane.session() else {
        return Ok(());
    };
    let completed = session.completed.take();
    let Some(mut completion) = session.completion.take() else {
        match session.next_field() {
            Some(row) => session.typist.go_to_field(&mut session.editor, row),
            None => _ = session.editor.insert("\t"),
        }
        refresh(tab, true);
        return Ok(());
    };
    let at = completed.map_or(0, |at| (at + 1) % completion.candidates.len());
    session.editor.replace_before_cursor(completion.typed, &completion.candidates[at]);
    completion.typed = completion.candidates[at].chars().count();
    refresh(tab, true);
    if let Some(session) = tab.pane.session().filter(|_| completion.candidates.len() > 1) {
        session.completion = Some(completion);
        session.completed = Some(at);
    }
    Ok(())
}

pub fn mark_up(tab: &mut CardTab<'_>) {
    let old = tab.pane.listed(&tab.open.set).map(|listed| &listed.card);
    let (Some(session), Some(file)) = (tab.pane.session(), tab.open.set.file()) else {
        return;
    };
    let face_before = session.face;
    session.refresh(file, tab.open.set.proofing.last.as_deref(), tab.ui.colors);
    if let Some(face) = session.face.filter(|_| session.face != face_before) {
        _ = tab.ui.want(Effect::ShowFace(face));
    }
    if let (Some(old), Some(card)) = (old, &mut session.card)
        && file.spoiler.preamble.header.numbers_itself
    {
        card.number.clone_from(&old.number);
    }
    // The preview keeps the art of a card whose name is being typed over.
    if let (Some(old), Some(pictures), Some(card)) =
        (old, &tab.open.set.pictures, &mut session.card)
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
    let (Some(session), Some(file)) = (tab.pane.session(), tab.open.set.file()) else {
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
        tab.open.set.store_draft(session.span.clone(), text);
    }
}
