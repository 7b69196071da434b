//! Adding, marking, moving and deleting cards, and setting a field in several.

use super::typing::Scope;
use super::{Cards, Order, Row};
use crate::spoiler::edit::{NEW_NAME, with_record, without};
use crate::spoiler::rearrange::reordered;
use crate::spoiler::set::starters;
use crate::spoiler::{Field, Listed, Place};
use crate::text::wording::counted;
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::Ui;
use crate::tui::keys::{Direction, Motion};
use crate::workspace::spoiler_file::SpoilerFile;

impl Cards {
    /// The places of the marked cards, or else of the one under the cursor.
    pub(super) fn chosen(&self) -> Vec<usize> {
        match self.row() {
            Some(Row::Card(at)) if self.marks.is_empty() => vec![at],
            _ => self.marks.iter().copied().collect(),
        }
    }

    fn chosen_in<'a>(&self, file: &'a SpoilerFile) -> Vec<&'a Listed> {
        self.chosen()
            .into_iter()
            .filter_map(|at| file.spoiler.cards.get(at))
            .collect()
    }

    /// A name for one card, and a count for more.
    pub(super) fn chosen_words(&self, file: &SpoilerFile) -> String {
        match self.chosen_in(file).as_slice() {
            [only] => only.card.name.clone(),
            several => counted(several.len(), "card"),
        }
    }

    pub(super) fn toggle_mark(&mut self) {
        if let Some(Row::Card(at)) = self.row()
            && !self.marks.remove(&at)
        {
            self.marks.insert(at);
        }
        self.list.go(Motion::Down, self.rows.len());
    }

    /// Marks the cards that are shown, or unmarks them if all are marked. Cut cards count only where no others are shown.
    pub(super) fn toggle_all_marks(&mut self) {
        let mut shown: Vec<usize> = self.rows.iter().filter_map(|row| row.card()).collect();
        let uncut = self
            .spoiler()
            .map(|spoiler| spoiler.uncut())
            .unwrap_or_default();
        let is_uncut = |at: &usize| uncut.binary_search(at).is_ok();
        if shown.iter().any(is_uncut) {
            shown.retain(is_uncut);
        }
        if shown.iter().all(|at| self.marks.contains(at)) {
            self.marks.clear();
        } else {
            self.marks.extend(shown);
        }
    }

    pub(super) fn ask_what_to_add(&mut self, file: &SpoilerFile, ui: &mut Ui<'_>) {
        if file.spoiler.style.is_set {
            let choices: Vec<Choice> = starters::all()
                .map(|(title, record)| Choice::new(title, "", CardAnswer::Add(record)))
                .collect();
            ui.open(Picker::new("Add", "").among(choices));
        } else {
            self.start_record(&file.spoiler.blank_record(&file.text), ui);
        }
    }

    /// Adds a record, and opens it with its name ready to be typed over.
    pub(super) fn start_record(&mut self, record: &str, ui: &mut Ui<'_>) {
        self.add_record(record, ui);
        self.open_editor(Some(0), ui);
        if let Some(session) = &mut self.session {
            session.typist.scope = Scope::NewRecord;
            session.names.clear();
            session.typist.go_to_field(&mut session.editor, 0);
            if !session.typist.style.labelled {
                session.editor.select_end_of_line(NEW_NAME.len());
            }
        }
    }

    /// Adds a card after the selected one, and a keyword after the other keywords.
    pub(super) fn add_record(&mut self, record: &str, ui: &mut Ui<'_>) {
        let Some(file) = self.file() else {
            ui.say("Press N to start a set first.");
            return;
        };
        let is_of_the_preamble: bool =
            record.starts_with(Field::Keyword.label()) || matches!(self.row(), Some(Row::Other(_)));
        let after: Option<&Place> = file
            .spoiler
            .others
            .last()
            .filter(|_| is_of_the_preamble)
            .or(self.places().last());
        let (text, span) = with_record(
            &file.text,
            after.map_or(file.text.len(), |place| place.span.end),
            record,
        );
        self.filter.clear();
        self.change_text(text, span.start, ui);
    }

    pub(super) fn delete(&mut self, file: &SpoilerFile, ui: &mut Ui<'_>) {
        let (what, places): (String, Vec<Place>) =
            match (self.chosen_in(file).as_slice(), self.places()) {
                ([], []) => return,
                ([], [header]) if header.span_of(Field::Format).is_some() => {
                    ui.say("A set needs its header.");
                    return;
                }
                ([], places) => ("the record".to_owned(), places.to_vec()),
                (cards, _) => (
                    self.chosen_words(file),
                    cards
                        .iter()
                        .flat_map(|listed| listed.places.clone())
                        .collect(),
                ),
            };
        ui.say(format!("Deleted {what}. u undoes it."));
        self.change_text_staying(without(&file.text, &places), ui);
    }

    /// Swaps the card with its neighbour in the list.
    pub(super) fn shift(&mut self, direction: Direction, file: &SpoilerFile, ui: &mut Ui<'_>) {
        if self.order != Order::File || !self.filter.text().is_empty() {
            ui.say(
                "Cards move only in the whole list, in the file's order. S stores the order shown.",
            );
            return;
        }
        let to: usize = direction.motion().from(self.list.at, self.rows.len());
        let [first, second] = [self.list.at.min(to), self.list.at.max(to)]
            .map(|at| self.rows.get(at)?.listed(&file.spoiler));
        if let (Some(first), Some(second), true) = (first, second, to != self.list.at) {
            self.change_text(reordered(&file.text, &[second, first]), self.offset(), ui);
            self.list.at = to;
        }
    }

    fn in_order<'a>(&self, file: &'a SpoilerFile) -> Vec<&'a Listed> {
        self.order
            .arrange(&file.spoiler)
            .into_iter()
            .filter_map(|row| row.listed(&file.spoiler))
            .collect()
    }

    pub(super) fn store_order(&mut self, file: &SpoilerFile, ui: &mut Ui<'_>) {
        if self.order == Order::File {
            ui.say("The list is in the file's order. s sorts it.");
            return;
        }
        ui.say(format!(
            "The file is now sorted by {}. u undoes it.",
            self.order.word()
        ));
        let text: String = reordered(&file.text, &self.in_order(file));
        self.order = Order::File;
        self.change_text_staying(text, ui);
    }

    pub(super) fn renumber(&mut self, file: &SpoilerFile, ui: &mut Ui<'_>) {
        let order: Vec<&Listed> = self.in_order(file);
        self.change_text_staying(file.spoiler.renumbered(&file.text, &order), ui);
        ui.say(format!(
            "Numbered {} by {}. u undoes it.",
            counted(order.len(), "card"),
            self.order.word()
        ));
    }

    pub(super) fn ask_for_field(&self, file: &SpoilerFile, ui: &mut Ui<'_>) {
        if !file.spoiler.style.labelled || self.chosen().is_empty() {
            ui.say("A field is set in cards whose lines have labels. Space marks a card.");
            return;
        }
        let mut fields: Vec<Field> = file.spoiler.style.fields();
        fields.retain(|field| *field != Field::Name);
        fields.sort_by_key(|field| {
            !matches!(
                field,
                Field::Status | Field::Rarity | Field::Tags | Field::Artist
            )
        });
        let choices: Vec<Choice> = fields
            .into_iter()
            .map(|field| Choice::new(field.label(), "", CardAnswer::Field(field)))
            .collect();
        ui.open(
            Picker::new(format!("Set a field of {}", self.chosen_words(file)), "").among(choices),
        );
    }

    pub(super) fn set_field(&mut self, field: Field, value: &str, ui: &mut Ui<'_>) {
        let Some(file) = self.file() else { return };
        ui.say(format!(
            "Set {} in {}. u undoes it.",
            field.label(),
            self.chosen_words(&file)
        ));
        let marks: std::collections::BTreeSet<usize> = self.marks.clone();
        self.change_text_staying(
            file.spoiler
                .with_field(&file.text, &self.chosen_in(&file), field, value),
            ui,
        );
        self.marks = marks;
    }
}
