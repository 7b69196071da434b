//! This module takes what the user supplies where no fix will do: another card, a header field, or a format of play.

use super::decisions::Remembered;
use super::missing::Settlement;
use super::{OpenDecks, Reread};
use crate::catalog::CardKey;
use crate::deck::{Deck, EntryId, Field};
use crate::review::deck::key::{Aspect, FixKey, Topic};
use crate::review::deck::spelling::is_misspelling;
use crate::review::deck::{Fix, FixKind, stand_in};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fold};
use crate::workspace::Home;
use crate::workspace::settings::settable_field;

impl OpenDecks {
    /// Says whether the deck cannot be played with this line as it is.
    pub fn lacks_card(&self, at: usize, entry: usize) -> bool {
        let mut missing =
            self[at].review.violations.iter().filter(|violation| violation.is_of_a_missing_card());
        self[at].stand_in_at(entry).is_some()
            || missing.any(|violation| self[at].entry_of(violation) == Some(entry))
    }

    /// Says whether a line needs its stand-in for the game, and not only for a format's rules.
    fn lacks_card_of_the_game(&self, at: usize, entry: usize) -> bool {
        let is_it = |deck: &Deck| {
            stand_in::is_for_the_game(deck, self.decisions_on(&self[at]))
                || self.rules.catalog.find_or_front(&deck.entries[entry].name).is_none()
        };
        self.source(at).is_ok_and(is_it)
    }

    /// Returns the cards to offer first for a line. `fix` is the line's fix, if it has one.
    pub fn candidates(&self, at: usize, entry: usize, fix: Option<&Fix>) -> Outcome<Vec<CardKey>> {
        let deck = &self[at];
        let catalog = &self.rules.catalog;
        let is_stand_in = fix.is_some_and(|fix| fix.kind == FixKind::StandIn);
        let mut cards = Vec::from_iter(
            deck.review.cards.get(entry).copied().flatten().filter(|_| !is_stand_in),
        );
        cards.extend(fix.into_iter().flat_map(Fix::offered).filter_map(|name| catalog.find(name)));
        Ok(cards)
    }

    /// Chooses the card for a line, and returns the key of the fix that puts it in. A line of a binary deck gets no
    /// fix, because its id is added to the card map instead.
    pub fn choose_card(
        &mut self,
        at: usize,
        entry: EntryId,
        name: &str,
        home: &Home,
    ) -> Outcome<Option<FixKey>> {
        let source = self.source(at)?;
        if let Some(id) =
            source.entries[entry.0].id.filter(|_| !source.format.dialect().has_names())
        {
            home.add_to_card_map(id, name)?;
            self.rescan(Reread::CatalogToo);
            return Ok(None);
        }
        let subject = match self[at].stand_in_at(entry.0) {
            Some(_) if !self.lacks_card_of_the_game(at, entry.0) => {
                Topic::Line(entry, Aspect::StandIn)
            }
            Some(_) => self.check_coded(name).map(|()| Topic::Line(entry, Aspect::StandIn))?,
            None => Topic::Line(entry, Aspect::Card),
        };
        self.change(at, |_, decisions| decisions.choose(&subject, name));
        Ok(Some(subject.with(name)))
    }

    /// Returns the old and the new name of a fix that puts in a stand-in or corrects a name that the catalog lacks.
    pub fn names_of(&self, at: usize, fix: &Fix) -> Option<[String; 2]> {
        let entry = fix.place?;
        let catalog = &self.rules.catalog;
        let written = self.source(at).ok()?.entries.get(entry)?.name.clone();
        match fix.kind {
            FixKind::StandIn => Some([written, fix.card.clone()?]),
            FixKind::Card if !written.is_empty() && catalog.find(&written).is_none() => {
                Some([written, catalog[(*self[at].review.cards.get(entry)?)?].card.name.clone()])
            }
            _ => None,
        }
    }

    /// Uses a fix's card for the same name in every deck, and remembers the pair if it is a misspelling or a stand-in.
    /// Returns a message that says what it did.
    pub fn remember(&mut self, fix: &Fix, names: [String; 2], home: &Home) -> Outcome<String> {
        let [wrong, right] = names.clone();
        if fix.kind == FixKind::StandIn {
            return self.settle(None, Some(&wrong), &Settlement::Kept(right), home);
        }
        if !fix.applied {
            return Err(Diagnostic::note(
                "This card is not accepted. Accept it first, or choose another.",
            ));
        }
        let remembered = is_misspelling(&wrong, &right, &self.rules)
            .then(|| Remembered { file: home.spelling(), names });
        if let Some(pair) = &remembered {
            home.store_pair(&pair.file, &pair.names)?;
        }
        let key = fold(&wrong);
        let changed = self.changed(self.iter(), |deck, decisions| {
            for (at, entry) in
                deck.file.deck.iter().flat_map(|deck| deck.entries.iter().enumerate())
            {
                if entry.name.len().abs_diff(wrong.len()) < 8 && fold(&entry.name) == key {
                    decisions.choose(&Topic::Line(EntryId(at), Aspect::Card), &right);
                }
            }
        });
        let decks = counted(changed.len(), "deck");
        let message = match remembered {
            Some(_) => format!("{wrong} is {right} from now on. That changed {decks}."),
            None => format!(
                "{right} replaces {wrong} in {decks} more. It is another card, so it is not remembered as a spelling."
            ),
        };
        self.take_step(changed, remembered);
        self.rescan(Reread::Decks);
        Ok(message)
    }

    /// Returns how many of the decks changed.
    pub fn set_field(&mut self, decks: &[usize], field: Field, value: &str) -> Outcome<usize> {
        settable_field(field.key(), value)?;
        let changed = self.changed(decks.iter().map(|&at| &self[at]), |_, decisions| {
            decisions.choose(&Topic::Field(field), value)
        });
        Ok(self.take_step(changed, None))
    }

    /// Sets a deck's format of play. None leaves the choice to the settings.
    pub fn set_play_format(&mut self, at: usize, name: Option<&str>) {
        self.change(at, |_, decisions| match name {
            Some(name) => decisions.choose(&Topic::PlayFormat, name),
            None => decisions.forget(&Topic::PlayFormat),
        });
    }
}
