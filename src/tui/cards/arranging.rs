//! These commands add, mark, move and delete cards, and set a field in several cards at once.

use super::typing::Scope;
use super::{CardCommand, CardTab, Cards, editing, needs};
use crate::documents::Documents;
use crate::documents::set::order::{ListOrder, SetRow};
use crate::review::proposals::history::Travel;
use crate::spoiler::edit::{NEW_NAME, with_record, without};
use crate::spoiler::rearrange::reordered;
use crate::spoiler::set::starters;
use crate::spoiler::{Field, Listed};
use crate::text::splice::spliced;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Readiness, require};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::{Context, Direction, Motion};
use crate::workspace::spoiler_file::SpoilerFile;

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new(
        "add",
        "a",
        &[Context::CardList],
        "Add a card of any layout, a token or a keyword",
        ask_what_to_add,
    )
    .needs(&[needs::a_set])
    .footer(2, "add a card"),
    CardCommand::new("undo", "u", &[Context::CardList], "Undo a change to the list", |tab| {
        travel(tab, Travel::Undo)
    })
    .needs(&[|_, open| require(can_travel(open, Travel::Undo), "Nothing to undo.")])
    .footer(8, "undo"),
    CardCommand::new(
        "redo",
        "Ctrl-Y",
        &[Context::CardList],
        "Do again what was taken back",
        |tab| travel(tab, Travel::Redo),
    )
    .needs(&[|_, open| require(can_travel(open, Travel::Redo), "Nothing to redo.")]),
    CardCommand::new(
        "switch",
        "Space",
        &[Context::CardList],
        "Mark the card, or unmark it",
        toggle_mark,
    )
    .needs(&[needs::a_card])
    .footer(10, "mark")
    .aliases("mark select"),
    CardCommand::new(
        "mark all",
        "",
        &[Context::CardList],
        "Mark all cards shown, or unmark them",
        toggle_all_marks,
    )
    .needs(&[needs::some_cards]),
    CardCommand::new("duplicate", "", &[Context::CardList], "Duplicate the card", duplicate)
        .needs(&[needs::a_card])
        .aliases("copy clone"),
    CardCommand::new(
        "remove",
        "d Delete",
        &[Context::CardList],
        "Remove this card, or the marked ones",
        delete,
    )
    .needs(&[needs::a_set])
    .footer(12, "remove")
    .aliases("delete"),
    CardCommand::new(
        "set field",
        "",
        &[Context::CardList],
        "Set a field of this card, or of the marked ones",
        ask_for_field,
    )
    .needs(&[needs::chosen_cards, |_, open| {
        needs::of_the_set(
            open,
            |set| set.style.labelled,
            "A field is set in cards whose lines have labels.",
        )
    }])
    .aliases("rarity status artist"),
    CardCommand::new(
        "cut",
        "",
        &[Context::CardList],
        "Cut this card or the marked ones from the set, or bring them back",
        toggle_cut,
    )
    .needs(&[needs::chosen_cards, |_, open| {
        needs::of_the_set(
            open,
            |set| set.style.is_set,
            "An old list has no field for a card's status.",
        )
    }])
    .aliases("uncut shelve restore"),
    CardCommand::new("move down", "J", &[Context::CardList], "Move the card down", |tab| {
        shift(tab, Direction::Forward)
    })
    .needs(&[needs::a_card, the_files_order]),
    CardCommand::new("move up", "K", &[Context::CardList], "Move the card up", |tab| {
        shift(tab, Direction::Back)
    })
    .needs(&[needs::a_card, the_files_order]),
    CardCommand::new(
        "store order",
        "",
        &[Context::CardList],
        "Store the order shown in the file",
        store_order,
    )
    .needs(&[needs::a_set, |pane, _| {
        require(pane.order != ListOrder::File, "The list is in the file's order. T sorts it.")
    }]),
    CardCommand::new(
        "number",
        "",
        &[Context::CardList],
        "Number all cards in the order shown, and tokens apart",
        renumber,
    )
    .needs(&[needs::some_cards, |_, open| {
        needs::of_the_set(
            open,
            |set| !set.preamble.header.numbers_itself,
            "The set numbers itself, since its header has Numbers: auto.",
        )
    }]),
];

fn chosen_in<'a>(pane: &Cards, file: &'a SpoilerFile) -> Vec<&'a Listed> {
    pane.chosen().into_iter().filter_map(|at| file.spoiler.cards.get(at)).collect()
}

/// Returns the name of the chosen card, or a count if there are several.
pub fn chosen_words(pane: &Cards, file: &SpoilerFile) -> String {
    match chosen_in(pane, file).as_slice() {
        [only] => only.card.name.clone(),
        several => counted(several.len(), "card"),
    }
}

fn toggle_mark(tab: &mut CardTab<'_>) -> Outcome<()> {
    if let Some(SetRow::Card(at)) = tab.pane.list.row()
        && !tab.pane.marks.remove(&at)
    {
        tab.pane.marks.insert(at);
    }
    tab.pane.list.go(Motion::Down);
    Ok(())
}

fn travel(tab: &mut CardTab<'_>, travel: Travel) -> Outcome<()> {
    let offset = tab.open.set.travel(travel)?;
    tab.pane.marks.clear();
    tab.relist(Some(offset));
    Ok(())
}

fn can_travel(open: &Documents, travel: Travel) -> bool {
    open.set.document.as_ref().is_some_and(|document| document.can_travel(travel))
}

fn the_files_order(pane: &Cards, _: &Documents) -> Readiness {
    require(
        pane.order == ListOrder::File && pane.list.filter.text().is_empty(),
        "Cards move only in the whole list, in the file's order. :store order keeps the order shown.",
    )
}

/// Marks the cards that are shown, or unmarks them if all are marked. Cut cards count only where no others are shown.
fn toggle_all_marks(tab: &mut CardTab<'_>) -> Outcome<()> {
    let spoiler = tab.file()?.spoiler;
    let pane = &mut *tab.pane;
    let mut shown: Vec<_> = pane.list.rows.iter().filter_map(|row| row.card()).collect();
    let is_uncut = |at: &usize| !spoiler.cards[*at].card.is_cut();
    if shown.iter().any(is_uncut) {
        shown.retain(is_uncut);
    }
    if shown.iter().all(|at| pane.marks.contains(at)) {
        pane.marks.clear();
    } else {
        pane.marks.extend(shown);
    }
    Ok(())
}

pub fn ask_what_to_add(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    if !file.spoiler.style.is_set {
        return start_record(tab, &file.spoiler.blank_record(&file.text));
    }
    let choices = starters::all().map(|(title, record)| Choice::new(title, "", record));
    tab.ask(Picker::new("Add", "").among(choices), |tab, record| start_record(tab, &record))
}

/// Adds a record, and opens it with its name ready to be typed over.
pub fn start_record(tab: &mut CardTab<'_>, record: &str) -> Outcome<()> {
    add_record(tab, record)?;
    editing::open(tab, Some(0))?;
    if let Some(session) = tab.pane.session() {
        session.typist.scope = Scope::NewRecord;
        session.names.clear();
        session.typist.go_to_field(&mut session.editor, 0);
        if !session.typist.style.labelled {
            session.editor.select_end_of_line(NEW_NAME.len());
        }
    }
    Ok(())
}

/// Adds a card after the selected one, and a keyword after the other keywords.
pub fn add_record(tab: &mut CardTab<'_>, record: &str) -> Outcome<()> {
    let file = tab.file()?;
    let is_of_the_preamble = starters::is_of_the_preamble(record)
        || matches!(tab.pane.list.row(), Some(SetRow::Other(_)));
    let after = file
        .spoiler
        .others
        .last()
        .filter(|_| is_of_the_preamble)
        .or(tab.pane.places(&tab.open.set).last());
    let (text, span) =
        with_record(&file.text, after.map_or(file.text.len(), |place| place.span.end), record);
    tab.pane.list.filter.clear();
    tab.change_text(text, span.start);
    Ok(())
}

fn duplicate(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let copy =
        tab.pane.listed(&tab.open.set).map(|listed| file.spoiler.copy_of(&file.text, listed));
    copy.map_or(Ok(()), |copy| add_record(tab, &copy))
}

fn delete(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let (what, places) =
        match (chosen_in(tab.pane, &file).as_slice(), tab.pane.places(&tab.open.set)) {
            ([], []) => return Ok(()),
            ([], [header]) if header.span_of(Field::Format).is_some() => {
                return Err(Diagnostic::note("A set needs its header."));
            }
            ([], places) => ("the record".to_owned(), places.to_vec()),
            (cards, _) => (
                chosen_words(tab.pane, &file),
                cards.iter().flat_map(|listed| listed.places.clone()).collect(),
            ),
        };
    tab.ui.say(format!("Deleted {what}. Press u to undo that."));
    tab.change_text_staying(without(&file.text, &places));
    Ok(())
}

/// Swaps the card with its neighbour in the list.
fn shift(tab: &mut CardTab<'_>, direction: Direction) -> Outcome<()> {
    let file = tab.file()?;
    let list = &tab.pane.list;
    let from = list.cursor.at;
    let to = direction.motion().from(list.cursor.at, list.rows.len());
    if let [Some(first), Some(second)] =
        [from.min(to), from.max(to)].map(|at| list.rows.get(at)?.listed(&file.spoiler))
        && to != from
    {
        tab.change_text_staying(reordered(&file.text, &[second, first]));
        tab.pane.list.cursor.at = to;
    }
    Ok(())
}

fn in_order(order: ListOrder, file: &SpoilerFile) -> Vec<&Listed> {
    order.arrange(&file.spoiler).into_iter().filter_map(|row| row.listed(&file.spoiler)).collect()
}

fn store_order(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let order = std::mem::take(&mut tab.pane.order);
    tab.ui.say(format!("The file is now sorted by {}. Press u to undo that.", order.word()));
    tab.change_text_staying(reordered(&file.text, &in_order(order, &file)));
    Ok(())
}

fn renumber(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let order = tab.pane.order;
    tab.change_text_staying(file.spoiler.renumbered(&file.text, &in_order(order, &file)));
    tab.ui.say(format!(
        "Numbered {} by {}. Press u to undo that.",
        counted(file.spoiler.uncut().len(), "card"),
        order.word()
    ));
    Ok(())
}

/// Returns a card's status once it is cut or brought back. Neither loses what the status said.
fn turned_status(status: &str, is_cut: bool) -> String {
    match (is_cut, status.strip_prefix("cut, was ")) {
        (false, _) if status.is_empty() => "cut".to_owned(),
        (false, _) => format!("cut, was {status}"),
        (true, Some(earlier)) => earlier.to_owned(),
        (true, None) if status.eq_ignore_ascii_case("cut") => String::new(),
        (true, None) => format!("was {status}"),
    }
}

fn toggle_cut(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let chosen = chosen_in(tab.pane, &file);
    let are_cut = chosen.iter().all(|listed| listed.card.is_cut());
    let edit = |listed: &&Listed| {
        file.spoiler.setting(
            &file.text,
            &listed.places,
            Field::Status,
            &turned_status(&listed.card.design.status, are_cut),
        )
    };
    let edits =
        chosen.iter().filter(|listed| listed.card.is_cut() == are_cut).filter_map(edit).collect();
    let what = chosen_words(tab.pane, &file);
    tab.ui.say(if are_cut {
        format!("Brought back {what}.")
    } else {
        format!("Cut {what} from pictures and packs. :cut again takes that back.")
    });
    tab.change_text_staying(spliced(&file.text, edits));
    Ok(())
}

fn ask_for_field(tab: &mut CardTab<'_>) -> Outcome<()> {
    let file = tab.file()?;
    let mut fields = file.spoiler.style.fields();
    fields.retain(|field| *field != Field::Name);
    fields.sort_by_cached_key(|field| {
        !matches!(field, Field::Status | Field::Rarity | Field::Tags | Field::Artist)
    });
    let choices = fields.into_iter().map(|field| Choice::new(field.label(), "", field));
    let title = format!("Set a field of {}", chosen_words(tab.pane, &file));
    tab.ask(Picker::new(title, "").among(choices), ask_for_value)
}

fn ask_for_value(tab: &mut CardTab<'_>, field: Field) -> Outcome<()> {
    tab.ask(
        Picker::of_text(field.label(), "Type its value, or nothing to remove the field."),
        move |tab, value| set_field(tab, field, &value),
    )
}

fn set_field(tab: &mut CardTab<'_>, field: Field, value: &str) -> Outcome<()> {
    let file = tab.file()?;
    let marks = tab.pane.marks.clone();
    tab.ui.say(format!(
        "Set {} in {}. Press u to undo that.",
        field.label(),
        chosen_words(tab.pane, &file)
    ));
    tab.change_text_staying(file.spoiler.with_field(
        &file.text,
        &chosen_in(tab.pane, &file),
        field,
        value,
    ));
    tab.pane.marks = marks;
    Ok(())
}
