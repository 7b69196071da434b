//! What the user supplies where no fix will do: another card, or a header field.

use crate::catalog::CardKey;
use crate::deck::{EntryId, Field};
use crate::review::FixKind;
use crate::review::fix::{card_subject, field_subject};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fold};
use crate::tui::app::App;
use crate::tui::picker::Purpose;
use crate::workspace::settings::settable_field;

impl App {
    pub(super) fn ask_for_card(&mut self) {
        let (Some(deck), Some(source), Some(entry)) = (
            self.decks.current(),
            self.decks.current_deck(),
            self.decks.entry_under_cursor(),
        ) else {
            return self.say("Move to a card's line first.");
        };
        let catalog = &self.decks.rules.catalog;
        let alternatives = self
            .fix_under_cursor()
            .into_iter()
            .flat_map(|(_, fix)| &fix.alternatives)
            .filter_map(|other| catalog.find(&other.name));
        let suggested = deck
            .review
            .cards
            .get(entry)
            .copied()
            .flatten()
            .into_iter()
            .chain(alternatives)
            .collect();
        let purpose = Purpose::Card {
            deck: deck.key.clone(),
            fingerprint: deck.file.fingerprint,
            entry,
            suggested,
        };
        self.pick(
            format!("Card for {}", source.entries[entry].shown_name()),
            "Type to search the catalog.",
            purpose,
            "",
        );
    }

    pub fn choose_card(
        &mut self,
        (key, fingerprint): (&str, u64),
        entry: usize,
        card: CardKey,
    ) -> Outcome<()> {
        let same = self
            .decks
            .current()
            .filter(|deck| deck.key == key && deck.file.fingerprint == fingerprint);
        let source = same.and(self.decks.current_deck()).ok_or_else(|| {
            Diagnostic::error("the deck has changed on disk; press Esc and look at it again")
        })?;
        let (name, line) = (
            self.decks.rules.catalog[card].card.name.clone(),
            &source.entries[entry],
        );
        if let Some(id) = line.id.filter(|_| !source.format.dialect().has_names()) {
            self.workspace.home.add_to_card_map(id, &name)?;
            self.say(format!(
                "Id {id} is {name} in every binary deck, until e chooses another."
            ));
            self.rescan(true);
            return Ok(());
        }
        let is_misspelt =
            self.decks.rules.catalog.find(&line.name).is_none() && !line.name.is_empty();
        self.change_current(|_, decisions| decisions.choose(&card_subject(EntryId(entry)), &name));
        self.go_to_fix(&crate::review::decisions::key_of(
            &card_subject(EntryId(entry)),
            &name,
        ));
        self.say(format!(
            "Chose {name}.{}",
            if is_misspelt {
                " m uses it for this name in every deck."
            } else {
                ""
            }
        ));
        self.convert_pasted_deck();
        Ok(())
    }

    /// Takes the card of the fix under the cursor for its name in every deck, and for good if that is a misspelling.
    pub(super) fn remember_spelling(&mut self) {
        let catalog = &self.decks.rules.catalog;
        let pair = self
            .fix_under_cursor()
            .filter(|(_, fix)| fix.kind == FixKind::Card)
            .and_then(|(deck, fix)| {
                let written = &deck.file.deck.as_ref().ok()?.entries[fix.place?].name;
                Some((
                    written.clone(),
                    catalog[(*deck.review.cards.get(fix.place?)?)?]
                        .card
                        .name
                        .clone(),
                ))
                .filter(|_| !written.is_empty() && catalog.find(written).is_none())
            });
        let Some((wrong, right)) = pair else {
            return self.say("Move to the fix of a name that the catalog lacks first.");
        };
        if self.fix_under_cursor().is_some_and(|(_, fix)| !fix.applied) {
            return self.say("This card is not accepted. Space accepts it, and e chooses another.");
        }
        let remembers = crate::review::spelling::is_misspelling(&wrong, &right, &self.decks.rules);
        if remembers && let Err(error) = self.workspace.home.store_spelling(&wrong, &right, true) {
            return self.complain(&error);
        }
        let key = fold(&wrong);
        let changed = self.changed(0..self.decks.items.len(), |deck, decisions| {
            let unsettled = deck
                .file
                .deck
                .iter()
                .flat_map(|deck| deck.entries.iter().enumerate())
                .filter(|(_, entry)| {
                    entry.name.len().abs_diff(wrong.len()) < 8 && fold(&entry.name) == key
                });
            unsettled
                .for_each(|(entry, _)| decisions.choose(&card_subject(EntryId(entry)), &right));
        });
        let decks = changed.len();
        self.take_step(changed, remembers.then(|| (wrong.clone(), right.clone())));
        self.rescan(false);
        let decks = counted(decks, "deck");
        self.say(if remembers {
            format!("{wrong} is {right} from now on. That changed {decks}.")
        } else {
            format!("{right} replaces {wrong} in {decks} more. It is another card, so it is not remembered as a spelling.")
        });
    }

    pub fn ask_field_value(&mut self, field: Field) {
        let advice = format!(
            "For the {} that the list shows. At most {} characters.",
            counted(self.listed_playdecks().len(), "PlayDeck"),
            field.longest()
        );
        self.pick(
            format!("Set the {}", field.key()),
            advice,
            Purpose::FieldValue(field),
            "",
        );
    }

    fn listed_playdecks(&self) -> Vec<usize> {
        self.decks
            .shown
            .iter()
            .copied()
            .filter(|&at| {
                self.decks.items[at]
                    .deck
                    .file
                    .deck
                    .as_ref()
                    .is_ok_and(|deck| deck.header.is_some())
            })
            .collect()
    }

    pub fn set_field(&mut self, field: Field, value: &str) -> Outcome<()> {
        settable_field(field.key(), value)?;
        let decks = self.decide(self.changed(self.listed_playdecks(), |_, decisions| {
            decisions.choose(&field_subject(field), value)
        }));
        self.say(format!(
            "Set the {} in {}. w writes them.",
            field.key(),
            counted(decks, "deck")
        ));
        Ok(())
    }
}
