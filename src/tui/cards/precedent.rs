//! This module shows real cards beside the one being edited, and lets the user take their wording.

use std::ops::Range;

use super::session::Session;
use super::wrapping::value_start;
use super::{CardCommand, CardTab, editing};
use crate::catalog::precedent::sentences;
use crate::spoiler::Field;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::require;
use crate::tui::dialog::precedent::Precedent;
use crate::tui::keys::Context;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "precedent",
    "F5",
    &[Context::Editor],
    "Show the real cards most like this one, and how they word this sentence",
    show,
)
.needs(&[|_, open| {
    require(
        !open.decks.rules.catalog.is_empty(),
        "There is no catalog yet. The command download gets one.",
    )
}])
.with_real_cards()
.footer(11, "real cards like it")];

/// Returns the sentence of rules text that is nearest to the cursor, as a span of bytes in the cursor's line.
fn sentence_at_cursor(session: &Session) -> Option<Range<usize>> {
    let editor = &session.editor;
    session.typist.field(editor).filter(|(field, _)| *field == Field::Rules)?;
    let line = &editor.lines()[editor.row()];
    let cursor = editor.around_cursor().0.len();
    let start = value_start(line, session.typist.style);
    let spans = sentences(&line[start..]).map(|span| start + span.start..start + span.end);
    spans.min_by_key(|span| cursor.abs_diff(cursor.clamp(span.start, span.end)))
}

fn show(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Some((session, card)) =
        tab.pane.session().and_then(|session| Some((&*session, session.card.as_ref()?)))
    else {
        return Err(Diagnostic::note("This record is no card yet."));
    };
    let above = &session.editor.lines()[..session.editor.row()];
    let line = &session.editor.lines()[session.editor.row()];
    let named = above
        .iter()
        .rev()
        .find_map(|line| card.faces.iter().find(|face| line.ends_with(&face.name)));
    let wordings = sentence_at_cursor(session).map(|span| {
        tab.open.decks.rules.catalog.wordings(&line[span], named.unwrap_or(card.front()))
    });
    let cards: Vec<_> =
        tab.open.decks.rules.catalog.precedents(card).into_iter().cloned().collect();
    if cards.is_empty() && wordings.as_ref().is_none_or(Vec::is_empty) {
        return Err(Diagnostic::note("No real card is like it yet. It needs a type and rules."));
    }
    let dialog =
        Precedent { cards, wordings: wordings.unwrap_or_default(), cursor: Default::default() };
    tab.ask(dialog, |tab, wording| take(tab, &wording))
}

fn take(tab: &mut CardTab<'_>, wording: &str) -> Outcome<()> {
    let Some(session) = tab.pane.session() else {
        return Ok(());
    };
    if let Some(span) = sentence_at_cursor(session) {
        let row = session.editor.row();
        let length = session.editor.lines()[row][span.clone()].chars().count();
        let name = session
            .card
            .as_ref()
            .filter(|_| !session.typist.style.is_set)
            .map_or("~", |card| &card.name);
        session.editor.replace(row, span.start, length, &wording.replace('~', name));
        editing::refresh(tab, true);
    }
    Ok(())
}
