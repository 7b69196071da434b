//! Decides, once for each review, what a deck is: its format of play, and which of its lines lead it.
//!
//! Many programs have no command zone. They keep a commander in the sideboard, apart from the rest, or first.

use std::ops::Range;

use super::highlander::{self, Held};
use super::{AUTO, PlayFormat, USUAL, companion};
use crate::card::Card;
use crate::card::identity::ColorSet;
use crate::catalog::{Catalog, Detail};
use crate::deck::zone::Pile;
use crate::deck::{Entry, Zone};
use crate::review::deck::editing::EditedLine;
use crate::review::deck::key::Topic;
use crate::review::deck::{Decisions, Pass, Rules, Violation, ViolationKind, copy_limit};
use crate::text::lines::{Line, lines};
use crate::text::{Diagnostic, fold, pattern};

/// No deck is this large, so a list that is must be a cube or a collection.
const COLLECTION: usize = 150;
/// A list of about 100 cards is meant for Commander if it has at most `MOST_SURPLUS_COPIES` copies too many.
const NEARLY_100: Range<usize> = 90..111;
const MOST_SURPLUS_COPIES: u32 = 4;

const NO_KNOWN_COMMANDER: &str = "This looks like a Commander deck, but nothing says which card leads it. Put that card \
    under a line \"Commander\" (z on the screen), or name another format (--format, or F on the screen).";

/// A lineup lists the lines that are played in a different zone from the one that their file gives them.
#[derive(Clone, Debug, Default)]
pub struct Lineup(Vec<(LineMark, Zone)>);

/// A mark identifies a line of the source, whatever its card becomes. A line that the user moves gets a new mark.
type LineMark = (usize, usize, Zone);

fn mark_of(entry: &Entry) -> LineMark {
    (entry.line, entry.spans.row.start, entry.zone)
}

impl Lineup {
    pub fn zone_of(&self, entry: &Entry) -> Zone {
        let own = self.0.iter().find(|(mark, _)| *mark == mark_of(entry));
        own.map_or(entry.zone, |(_, zone)| *zone)
    }

    /// Gives each line the zone that it is played in.
    pub fn applied_to(&self, mut lines: Vec<Held>, catalog: &Catalog) -> Vec<Held> {
        for (entry, _) in &mut lines {
            entry.zone = self.zone_of(entry);
        }
        highlander::unfold(&mut lines, catalog);
        lines
    }
}

/// A seat holds one line while its zone is being worked out.
struct Seat<'a> {
    entry: &'a Entry,
    zone: Zone,
    card: Option<&'a Card>,
    /// This is true if the user put the line in its zone, so that it must stay there.
    is_placed: bool,
}

struct Seating<'a> {
    seats: Vec<Seat<'a>>,
    under_comment: Range<usize>,
    /// This is true if a card was taken as the commander only because it comes first.
    is_led_by_the_first: bool,
}

/// Finds the lines between `// Commander` and the next comment or gap, which programs read into the main deck.
fn lines_under_commander_comment(text: &str) -> Range<usize> {
    let is_heading = |line: &Line<'_>| {
        pattern!(r"(?i-u)^(?://|#)\s*commanders?[\s:()0-9]*$").is_match(line.trimmed())
    };
    let mut rest = lines(text).skip_while(|line| !is_heading(line));
    let first = rest.next().map_or(0, |heading| heading.number + 1);
    let cards = rest.take_while(|line| !line.is_blank() && !line.trimmed().starts_with(['/', '#']));
    first..first + cards.count()
}

pub fn has_commander_comment(deck: &crate::deck::Deck) -> bool {
    !lines_under_commander_comment(deck.text()).is_empty()
}

/// Returns the pile for a card such as a plane or a scheme. OCTGN keeps these in the command zone.
fn pile_of(card: &Card) -> Option<Pile> {
    let piles = [
        ("plane", Pile::Planes),
        ("phenomenon", Pile::Planes),
        ("scheme", Pile::Schemes),
        ("vanguard", Pile::Avatar),
        ("conspiracy", Pile::Conspiracies),
    ];
    piles.into_iter().find(|(kind, _)| card.front().has_type(kind)).map(|(_, pile)| pile)
}

impl<'a> Seating<'a> {
    fn of(pass: &'a Pass<'_>) -> Self {
        let seat = |line: &'a crate::review::deck::WorkingLine| {
            let entry = &line.row.entry;
            let is_added = pass.deck.entry(line.row.id).is_none();
            let zone = if is_added || pass.decisions.is_empty() {
                entry.zone
            } else {
                EditedLine::Source(line.row.id).zone(pass.deck, pass.decisions)
            };
            let known = line.card.map(|card| &pass.rules.catalog[card]);
            let card =
                known.filter(|known| known.detail > Detail::NameOnly).map(|known| &known.card);
            let pile = card.filter(|_| zone == Zone::Commander).and_then(pile_of);
            Seat {
                entry,
                zone: pile.map_or(zone, Zone::Pile),
                card,
                is_placed: is_added || zone != entry.zone,
            }
        };
        let under_comment = if pass.deck.comments.is_empty() {
            0..0
        } else {
            lines_under_commander_comment(pass.deck.text())
        };
        Self {
            seats: pass.copy.lines.iter().map(seat).collect(),
            under_comment,
            is_led_by_the_first: false,
        }
    }

    fn places(&self, is_wanted: impl Fn(&Seat<'_>) -> bool) -> Vec<usize> {
        (0..self.seats.len()).filter(|&at| is_wanted(&self.seats[at])).collect()
    }

    fn copies(&self, places: &[usize]) -> usize {
        places.iter().map(|&at| self.seats[at].entry.count as usize).sum()
    }

    fn size(&self, is_counted: impl Fn(Zone) -> bool) -> usize {
        self.copies(&self.places(|seat| is_counted(seat.zone)))
    }

    fn put(&mut self, places: &[usize], zone: Zone) {
        places.iter().for_each(|&at| self.seats[at].zone = zone);
    }

    fn has_the_games_marker(&self) -> bool {
        self.seats.iter().any(|seat| highlander::is_marker(&seat.entry.name))
    }

    fn names_a_commander(&self) -> bool {
        self.size(|zone| zone == Zone::Commander) > 0
            || !self.under_comment.is_empty()
            || self.has_the_games_marker()
    }

    fn has_one_of_each(&self) -> bool {
        let surplus = |seat: &Seat<'_>| {
            copy_limit::most_copies(&seat.entry.name, seat.card, Some(1))
                .map_or(0, |most| seat.entry.count.saturating_sub(most))
        };
        let judged = self.seats.iter().filter(|seat| seat.zone.is_judged());
        judged.map(surplus).fold(0, u32::saturating_add) <= MOST_SURPLUS_COPIES
    }

    /// Says whether a single gap after the commander has made all the other cards read as a sideboard.
    fn is_inside_out(&self) -> bool {
        (1..=2).contains(&self.size(Zone::is_played))
            && NEARLY_100.contains(&self.size(Zone::is_judged))
    }

    fn looks_like_commander(&self) -> bool {
        (NEARLY_100.contains(&self.size(Zone::is_played)) || self.is_inside_out())
            && self.has_one_of_each()
    }

    fn guess(&self, is_for_the_game: bool) -> Option<&'static str> {
        let leaders = self.places(|seat| seat.zone == Zone::Commander);
        let is_a_spell =
            |&at: &usize| self.seats[at].card.is_some_and(|card| card.front().is_spell());
        Some(match (leaders.len(), self.size(Zone::is_played)) {
            _ if self.has_the_games_marker() => "commander",
            _ if is_for_the_game => return None,
            (_, COLLECTION..) => "none",
            (2.., ..80) if leaders.iter().any(is_a_spell) => "oathbreaker",
            (1.., ..80) => "standardbrawl",
            (1.., _) => "commander",
            _ if self.looks_like_commander() => "commander",
            (0, 90..) if self.seats.len() * 3 > self.size(Zone::is_played) * 2 => "none",
            (0, 50..) => "constructed",
            (0, 35..) => "limited",
            (0, _) => "none",
        })
    }

    /// Returns the sideboard's lines and, apart from them, a companion found there. A card that can be a companion is
    /// taken for one, unless no other card could be the commander.
    fn sideboard(&self) -> (Vec<usize>, Option<usize>) {
        let companions = self.places(|seat| seat.zone == Zone::Companion);
        let is_the_companion = |seat: &Seat<'_>| {
            companions.iter().any(|&at| self.seats[at].entry.name == seat.entry.name)
        };
        let mut side = self.places(|seat| seat.zone == Zone::Side && !is_the_companion(seat));
        let may_have_one = companions.is_empty()
            && self.copies(&side) <= 3
            && self.size(|zone| matches!(zone, Zone::Side | Zone::Commander)) > 1;
        let companion = side
            .iter()
            .rposition(|&at| may_have_one && companion::is_one(&self.seats[at].entry.name));
        let companion = companion.map(|place| side.remove(place));
        (side, companion)
    }

    /// Says whether these are one or two cards that may each lead. The rules check later if they may lead together.
    fn may_lead(&self, places: &[usize], format: PlayFormat) -> bool {
        let may = |card: &Card| {
            format.rules.may_lead(card)
                || (places.len() == 2 && card.front().has_subtype("background"))
        };
        (1..=2).contains(&self.copies(places))
            && places
                .iter()
                .all(|&at| !self.seats[at].is_placed && self.seats[at].card.is_some_and(may))
    }

    /// Returns the first and the last run of lines, where gaps or headings divide the list.
    fn outer_blocks(&self) -> Vec<Vec<usize>> {
        let written =
            self.places(|seat| matches!(seat.zone, Zone::Main | Zone::Side) && !seat.is_placed);
        let line = |at: &usize| self.seats[*at].entry.line;
        let mut blocks = written.chunk_by(|first, second| line(second) <= line(first) + 1);
        blocks.next().into_iter().chain(blocks.next_back()).map(<[usize]>::to_vec).collect()
    }

    /// Takes the first card as the commander, or the first two if they go together. The order is no evidence if the
    /// list runs from A to Z, or if more than ten cards are outside the commander's colours.
    fn first_cards(&self, format: PlayFormat) -> Option<Vec<usize>> {
        const ENOUGH_TO_SHOW_ORDER: usize = 10;
        let main = self.places(|seat| seat.zone == Zone::Main && !seat.is_placed);
        let names = main.iter().take(ENOUGH_TO_SHOW_ORDER).map(|&at| &self.seats[at].entry.name);
        if main.len() > 2
            && (names.clone().is_sorted_by_key(|name| fold(name))
                || names.is_sorted_by_key(|name| name.to_lowercase()))
        {
            return None;
        }
        let suits = |places: &&[usize]| {
            let cards: Vec<&Card> = places.iter().filter_map(|&at| self.seats[at].card).collect();
            let colors = cards
                .iter()
                .map(|card| card.color_identity())
                .fold(ColorSet::default(), ColorSet::with);
            let foreign = self.places(|seat| {
                seat.zone == Zone::Main
                    && seat.card.is_some_and(|card| !card.color_identity().is_within(colors))
            });
            self.may_lead(places, format)
                && format.rules.fault_of_leaders(&cards).is_none()
                && self.copies(&foreign) <= 10
        };
        [2, 1].into_iter().filter_map(|count| main.get(..count)).find(suits).map(<[usize]>::to_vec)
    }

    /// Puts the commanders in their zone, and says whether there are any. Where the format `is_certain`, the cards of a
    /// small sideboard are taken for them whatever they are, so that the rules can say what is wrong.
    fn seat_leaders(&mut self, format: PlayFormat, is_certain: bool) -> bool {
        let (side, companion) = self.sideboard();
        let most = if format.rules.signature.is_some() { 4 } else { 2 };
        let is_few = |places: &Vec<usize>| (1..=most).contains(&self.copies(places));
        let leaders = if self.size(|zone| zone == Zone::Commander) > 0
            || self.has_the_games_marker()
        {
            Some(Vec::new())
        } else {
            let commented = Some(self.places(|seat| self.under_comment.contains(&seat.entry.line)))
                .filter(is_few);
            let apart = [side.clone()]
                .into_iter()
                .chain(self.outer_blocks())
                .find(|places| self.may_lead(places, format));
            commented.or(apart).or(Some(side).filter(|side| is_certain && is_few(side)))
        };
        let first = leaders.is_none().then(|| self.first_cards(format)).flatten();
        self.is_led_by_the_first = first.is_some();
        let Some(leaders) = leaders.or(first) else {
            return false;
        };
        if self.is_inside_out() && !leaders.is_empty() {
            self.put(&self.places(|seat| seat.zone == Zone::Side && !seat.is_placed), Zone::Main);
        }
        self.put(companion.as_slice(), Zone::Companion);
        self.put(&leaders, Zone::Commander);
        true
    }

    fn lineup(&self) -> Lineup {
        let moved =
            self.seats.iter().filter(|seat| !seat.is_placed && seat.zone != seat.entry.zone);
        Lineup(moved.map(|seat| (mark_of(seat.entry), seat.zone)).collect())
    }
}

/// Returns the format that the user has chosen for this deck, or else for all decks.
pub fn chosen<'a>(rules: &'a Rules, decisions: &'a Decisions) -> Option<&'a str> {
    let name = decisions.choice(&Topic::PlayFormat).or(rules.options.format.as_deref());
    name.filter(|name| !name.eq_ignore_ascii_case(USUAL))
}

/// Sets the review's format and its lineup. A deck without a format gets only the usual checks.
pub(in crate::review::deck) fn decide(pass: &mut Pass<'_>) {
    let is_for_the_game = pass.deck.format.dialect().is_loaded_by_the_game;
    let mut table = Seating::of(pass);
    let chosen = chosen(pass.rules, pass.decisions);
    let is_certain = chosen.is_some() || table.names_a_commander();
    let name = match chosen {
        Some(name) if name.eq_ignore_ascii_case(AUTO) => table.guess(is_for_the_game),
        Some(name) => Some(name),
        None if is_certain => {
            table.guess(is_for_the_game).filter(|name| *name == "oathbreaker").or(Some("commander"))
        }
        None => (!is_for_the_game
            && table.seats.iter().any(|seat| seat.card.is_some())
            && table.looks_like_commander())
        .then_some("commander"),
    };
    let format = name.and_then(|name| pass.rules.format_named(name));
    let lacks_leaders = format.is_some_and(|format| {
        format.rules.has_leaders() && !table.seat_leaders(format, is_certain)
    });
    let leaders = table.places(|seat| table.is_led_by_the_first && seat.zone == Zone::Commander);
    let note = |&at: &usize| {
        Diagnostic::note(format!(
            "{} comes first, and is taken as the commander",
            table.seats[at].entry.name
        ))
    };
    let notes: Vec<Diagnostic> = leaders.iter().map(note).collect();
    pass.review.lineup = table.lineup();
    pass.review.notes.extend(notes);
    if lacks_leaders && !is_certain {
        pass.review
            .violations
            .push(Violation::new(ViolationKind::Commander, NO_KNOWN_COMMANDER.to_owned()));
    } else {
        pass.review.format = format;
    }
}
