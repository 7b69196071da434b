//! What the user supplies where no fix will do: another card, or a header field.

use std::sync::Arc;

use super::{Decks, Remembered, Reread, choices};
use crate::card::Numbering;
use crate::catalog::{CardKey, Catalog};
use crate::deck::{Deck, Entry, EntryId, Field};
use crate::review::decisions::key_of;
use crate::review::fix::{card_subject, field_subject};
use crate::review::repair::basic_lands;
use crate::review::spelling::is_misspelling;
use crate::review::stand_in;
use crate::review::{Fix, FixKind};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fold};
use crate::tui::answer::{DeckAnswer, Seen, Settlement};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::Ui;
use crate::workspace::decisions::FolderDecisions;
use crate::workspace::settings::settable_field;

impl Decks {
    pub(super) fn ask_for_card(&self, ui: &mut Ui<'_>) {
        let (Some(seen), Some(deck), Some(source), Some(entry)) = (
            self.seen(),
            self.current(),
            self.current_deck(),
            self.entry_under_cursor(),
        ) else {
            ui.say("Move to a card's line first.");
            return;
        };
        let catalog: Arc<Catalog> = Arc::clone(&self.rules.catalog);
        let mut suggested: Vec<CardKey> = deck
            .review
            .cards
            .get(entry)
            .copied()
            .flatten()
            .into_iter()
            .collect();
        if let Some(fix) = self.fix_under_cursor() {
            if fix.kind == FixKind::StandIn {
                suggested.clear();
            }
            suggested.extend(
                fix.card
                    .iter()
                    .chain(fix.alternatives.iter().map(|other| &other.name))
                    .filter_map(|name| catalog.find(name)),
            );
        }
        let is_missing: bool = deck.review.violations.iter().any(|violation| {
            violation.is_of_a_missing_card() && violation.line == Some(source.entries[entry].line)
        });
        let is_stand_in: bool = self.stand_in_at(entry).is_some();
        if is_missing && !is_stand_in {
            suggested.extend(
                basic_lands(1, source, &deck.review, &catalog)
                    .into_iter()
                    .map(|(land, _)| land),
            );
        }
        let numbering: Option<Numbering> = source.format.dialect().labelled_ids();
        let drop_line: Choice =
            Choice::new("Drop the line", "", DeckAnswer::DropLine(seen.clone()));
        let answer = move |name: String| DeckAnswer::Card {
            deck: seen.clone(),
            entry: EntryId(entry),
            name,
        };
        let mut first: Vec<Choice> = Vec::new();
        for key in suggested {
            let choice: Choice = choices::card_choice(key, &catalog, numbering, &answer);
            first.push(if is_stand_in {
                Choice {
                    detail: stand_in::reason(&self.rules, &source.entries[entry].name, key),
                    ..choice
                }
            } else {
                choice
            });
        }
        first.extend((is_missing || is_stand_in).then_some(drop_line));
        ui.open(choices::card_picker(
            format!("Card for {}", source.entries[entry].shown_name()),
            catalog,
            numbering,
            first,
            answer,
        ));
    }

    /// The selected deck, if it is still the one that a dialog was opened on.
    pub(super) fn still_current(&self, seen: &Seen) -> Outcome<&Deck> {
        let is_same: bool = self
            .current()
            .is_some_and(|deck| deck.key == seen.key && deck.file.fingerprint == seen.fingerprint);
        self.current_deck().filter(|_| is_same).ok_or_else(|| {
            Diagnostic::error("the deck has changed on disk; press Esc and look at it again")
        })
    }

    pub(super) fn choose_card(
        &mut self,
        deck: &Seen,
        entry: EntryId,
        name: &str,
        ui: &mut Ui<'_>,
    ) -> Outcome<()> {
        let source: &Deck = self.still_current(deck)?;
        let line: &Entry = &source.entries[entry.0];
        if let Some(id) = line.id.filter(|_| !source.format.dialect().has_names()) {
            ui.workspace.home.add_to_card_map(id, name)?;
            ui.say(format!(
                "Id {id} is {name} in every binary deck, until e chooses another."
            ));
            self.rescan(Reread::CatalogToo, ui);
            return Ok(());
        }
        let is_misspelt: bool =
            self.rules.catalog.find(&line.name).is_none() && !line.name.is_empty();
        let subject: String = match self.stand_in_at(entry.0) {
            Some(_) => self.check_coded(name).map(|()| stand_in::subject(entry))?,
            None => card_subject(entry),
        };
        let is_misspelt: bool = is_misspelt || self.stand_in_at(entry.0).is_some();
        self.change_current(|_, decisions| decisions.choose(&subject, name), ui);
        self.go_to_fix(&key_of(&subject, name));
        ui.say(format!(
            "Chose {name}.{}",
            if is_misspelt {
                " m uses it for this name in every deck."
            } else {
                ""
            }
        ));
        self.convert_pasted_deck(ui);
        Ok(())
    }

    fn stand_in_at(&self, entry: usize) -> Option<&Fix> {
        self.current()?
            .review
            .fixes
            .iter()
            .find(|fix| fix.kind == FixKind::StandIn && fix.place == Some(entry))
    }

    /// The name that a fix corrects, if the catalog lacks it, and the name that it puts in.
    fn names_of(&self, fix: &Fix) -> Option<(String, String)> {
        let entry: usize = fix.place.filter(|_| fix.kind == FixKind::Card)?;
        let written: &String = &self.current_deck()?.entries[entry].name;
        let card: CardKey = (*self.current()?.review.cards.get(entry)?)?;
        (!written.is_empty() && self.rules.catalog.find(written).is_none())
            .then(|| (written.clone(), self.rules.catalog[card].card.name.clone()))
    }

    /// Takes the card of the fix under the cursor for its name in every deck, and for good if that is a misspelling.
    pub(super) fn remember_spelling(&mut self, ui: &mut Ui<'_>) -> Outcome<()> {
        if let Some(Fix {
            kind: FixKind::StandIn,
            card: Some(card),
            place: Some(entry),
            ..
        }) = self.fix_under_cursor()
            && let Some(source) = self.current_deck()
        {
            let (missing, how): (String, Settlement) = (
                source.entries[*entry].name.clone(),
                Settlement::Kept(card.clone()),
            );
            return self.settle(Some(&missing), &how, ui);
        }
        let Some((fix, (wrong, right))) = self
            .fix_under_cursor()
            .and_then(|fix| Some((fix, self.names_of(fix)?)))
        else {
            return Err(Diagnostic::note(
                "Move to the fix of a name that the catalog lacks first.",
            ));
        };
        if !fix.applied {
            return Err(Diagnostic::note(
                "This card is not accepted. Space accepts it, and e chooses another.",
            ));
        }
        let remembers: bool = is_misspelling(&wrong, &right, &self.rules);
        let pair: Remembered = Remembered {
            file: ui.workspace.home.spelling(),
            names: [wrong.clone(), right.clone()],
        };
        if remembers {
            ui.workspace.home.store_pair(&pair.file, &pair.names)?;
        }
        let key: String = fold(&wrong);
        let changed: FolderDecisions = self.changed(0..self.items.len(), |deck, decisions| {
            for (at, entry) in deck
                .file
                .deck
                .iter()
                .flat_map(|deck| deck.entries.iter().enumerate())
            {
                if entry.name.len().abs_diff(wrong.len()) < 8 && fold(&entry.name) == key {
                    decisions.choose(&card_subject(EntryId(at)), &right);
                }
            }
        });
        let decks: String = counted(changed.len(), "deck");
        self.take_step(changed, remembers.then_some(pair), ui);
        self.rescan(Reread::Decks, ui);
        if remembers {
            ui.say(format!(
                "{wrong} is {right} from now on. That changed {decks}."
            ));
        } else {
            ui.say(format!(
                "{right} replaces {wrong} in {decks} more. It is another card, so it is not remembered as a spelling."
            ));
        }
        Ok(())
    }

    pub(super) fn ask_for_field(ui: &mut Ui<'_>) {
        let open = Field::ALL
            .into_iter()
            .filter(|field| !matches!(field, Field::Name | Field::Edition));
        let choices: Vec<Choice> = open
            .map(|field| Choice::new(field.key(), "", DeckAnswer::Field(field)))
            .collect();
        ui.open(
            Picker::new(
                "Set a header field",
                "In the decks that the list shows; filter first to narrow them.",
            )
            .among(choices),
        );
    }

    pub(super) fn ask_field_value(&self, field: Field, ui: &mut Ui<'_>) {
        let advice: String = format!(
            "For the {} that the list shows. At most {} characters.",
            counted(self.listed_playdecks().len(), "PlayDeck"),
            field.longest()
        );
        ui.open(
            Picker::new(format!("Set the {}", field.key()), advice)
                .or_typed(move |value| DeckAnswer::FieldValue(field, value)),
        );
    }

    fn listed_playdecks(&self) -> Vec<usize> {
        self.shown
            .iter()
            .copied()
            .filter(|&at| {
                self.items[at]
                    .deck
                    .file
                    .deck
                    .as_ref()
                    .is_ok_and(|deck| deck.header.is_some())
            })
            .collect()
    }

    pub(super) fn set_field(&mut self, field: Field, value: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        settable_field(field.key(), value)?;
        let decks: usize = self.decide(
            self.changed(self.listed_playdecks(), |_, decisions| {
                decisions.choose(&field_subject(field), value)
            }),
            ui,
        );
        ui.say(format!(
            "Set the {} in {}. w writes them.",
            field.key(),
            counted(decks, "deck")
        ));
        Ok(())
    }
}
