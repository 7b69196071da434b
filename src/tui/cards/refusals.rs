//! Why a command of the Cards tab cannot work on what is selected.

use super::{Cards, Mode, NO_SET};
use crate::documents::set::OpenSet;
use crate::documents::set::order::Order;
use crate::review::history::Travel;
use crate::tui::keys::Action as A;
use crate::tui::pane::Pane;

const NO_WORD: &str = "There is no misspelt word here to add.";
const NO_CARD: &str = "Move to a card first.";

pub fn of(pane: &Cards, action: A, set: &OpenSet) -> Option<&'static str> {
    let unless = |holds: bool, why: &'static str| (!holds).then_some(why);
    let has_faces = || {
        unless(pane.card(set).is_some_and(|card| card.faces.len() > 1), "This card has one face.")
    };
    let document = match (&pane.mode, action, &set.document) {
        _ if pane.typed_line().is_some() => return None,
        (Mode::Editing(session), A::TakeFix, _) => {
            return unless(
                !session.underlines.is_empty(),
                "Proofreading has no fix for this text.",
            );
        }
        (Mode::Editing(session), A::AddWord, _) => {
            return unless(session.misspelt_word().is_some(), NO_WORD);
        }
        (Mode::Reviewing(reviewing), A::AddWord, _) => {
            return unless(reviewing.misspelt_word().is_some(), NO_WORD);
        }
        (Mode::Editing(_) | Mode::Reviewing(_) | Mode::Cropping(_), A::Filter, _) => {
            return Some("Only the list has a filter. Esc returns to it.");
        }
        (_, A::Turn, Some(_)) => return has_faces(),
        (Mode::Editing(_) | Mode::Reviewing(_) | Mode::Cropping(_), ..) => return None,
        (_, A::Drafts, _) => {
            return unless(!set.drafts.all().is_empty(), "No run has left any unsaved text.");
        }
        (_, A::OpenSet, _) => {
            return unless(!set.others().is_empty(), "This folder has no set. N starts one.");
        }
        (_, A::Back, _) => {
            return unless(
                !pane.marks.is_empty() || !pane.list.filter.text().is_empty(),
                "This is the top. q quits.",
            );
        }
        (_, A::Import | A::NewSet | A::Move(_), _) => return None,
        (_, _, None) => return Some(NO_SET),
        (_, _, Some(document)) => document,
    };
    let spoiler = &document.file.spoiler;
    let has_card = pane.listed(set).is_some();
    let is_as_filed = pane.order == Order::File;
    match action {
        A::Save => unless(
            document.is_unsaved() || !document.file.path.exists(),
            "There is nothing to save.",
        ),
        A::Travel(Travel::Undo) => unless(document.can_travel(Travel::Undo), "Nothing to undo."),
        A::Travel(Travel::Redo) => unless(document.can_travel(Travel::Redo), "Nothing to redo."),
        A::RenderSet
        | A::Print
        | A::Export
        | A::Statistics
        | A::MarkAll
        | A::Renumber
        | A::Sort
            if spoiler.cards.is_empty() =>
        {
            Some("The set has no cards yet. a adds one.")
        }
        A::Renumber => unless(
            !spoiler.preamble.header.numbers_itself,
            "The set numbers itself, since its header has Numbers: auto.",
        ),
        A::Duplicate | A::Toggle | A::Crop | A::Shift(_) if !has_card => Some(NO_CARD),
        A::RenderCard | A::SetField if pane.chosen().is_empty() => Some(NO_CARD),
        A::SetField => {
            unless(spoiler.style.labelled, "A field is set in cards whose lines have labels.")
        }
        A::Crop => unless(
            spoiler.style.is_set,
            "Only a card of a set can have a crop. An old list has no field for it.",
        ),
        A::Shift(_) => unless(
            is_as_filed && pane.list.filter.text().is_empty(),
            "Cards move only in the whole list, in the file's order. S stores the order shown.",
        ),
        A::StoreOrder => unless(!is_as_filed, "The list is in the file's order. s sorts it."),
        _ => None,
    }
}
