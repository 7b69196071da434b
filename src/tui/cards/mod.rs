//! The Cards tab: a spoiler's cards, and the text that they are made from.

mod arranging;
mod commands;
mod completion;
mod cropping;
mod document;
mod drafts;
mod editing;
mod editor;
mod exchanging;
mod highlight;
mod list_view;
mod proofing;
mod reviewing;
mod revising;
mod saving;
mod session;
mod typing;
mod underlines;
mod view;
mod wrapping;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::document::Document;
use self::reviewing::Reviewing;
use self::session::Session;
use super::filter::Filter;
use super::widgets::{Cursor, Fuzzy};
use crate::card::Card;
use crate::card::color::ColorGroup;
use crate::card::keyword;
use crate::card::mechanic::Mechanic;
use crate::card::query::{Query, Unlisted};
use crate::spoiler::{Listed, Place, Spoiler};
use crate::text::fold;

use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    File,
    Name,
    Color,
    Cost,
    Rarity,
    Number,
}

/// A line of the list: a place among the spoiler's cards, its broken records, or its header and keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Card(usize),
    Broken(usize),
    Other(usize),
}

#[derive(Default)]
pub struct Cards {
    /// The spoilers of the workspace.
    sets: Vec<PathBuf>,
    /// Whether a scan has looked for them yet.
    has_looked: bool,
    document: Option<Document>,
    /// The set that is being read, and the generation of that request.
    loading: Option<PathBuf>,
    generation: u64,
    /// The set that an import is making, which is opened once it is there.
    awaited: Option<PathBuf>,
    drafts: drafts::Offers,
    /// The pictures around the set, as they were at the last change on disk.
    pictures: Option<Folders>,
    rows: Vec<Row>,
    list: Cursor,
    filter: Filter,
    order: Order,
    /// Places among the cards.
    marks: BTreeSet<usize>,
    session: Option<Session>,
    reviewing: Option<Reviewing>,
    pub proofing: proofing::Proofing,
    cropping: Option<cropping::Cropping>,
    /// Text that was copied or cut, which outlasts the editor that it came from.
    clipboard: String,
}

impl Order {
    fn word(self) -> &'static str {
        match self {
            Self::File => "file order",
            Self::Name => "name",
            Self::Color => "colour",
            Self::Cost => "cost",
            Self::Rarity => "rarity",
            Self::Number => "number",
        }
    }

    fn next(self) -> Self {
        match self {
            Self::File => Self::Name,
            Self::Name => Self::Color,
            Self::Color => Self::Cost,
            Self::Cost => Self::Rarity,
            Self::Rarity => Self::Number,
            Self::Number => Self::File,
        }
    }

    /// Tokens come last, and cards of one rank go by name.
    fn rank(self, card: &Card) -> (bool, Option<ColorGroup>, u32, String) {
        let number = || {
            card.number.as_deref().and_then(|number| {
                number
                    .split(|c: char| !c.is_ascii_digit())
                    .find(|digits| !digits.is_empty())?
                    .parse()
                    .ok()
            })
        };
        let amount = match self {
            Self::Cost => card.mana_value(),
            Self::Rarity => u32::MAX - card.rarity as u32,
            Self::Number => number().unwrap_or(u32::MAX),
            _ => 0,
        };
        (
            card.is_token(),
            (self == Self::Color).then(|| ColorGroup::of(card)),
            amount,
            fold(&card.name),
        )
    }

    fn arrange(self, spoiler: &Spoiler) -> Vec<Row> {
        let mut rows: Vec<Row> = (0..spoiler.cards.len())
            .map(Row::Card)
            .chain((0..spoiler.broken.len()).map(Row::Broken))
            .collect();
        match self {
            Self::File => rows.sort_by_key(|row| row.places(spoiler)[0].span.start),
            _ => rows.sort_by_cached_key(|row| {
                row.listed(spoiler).map(|listed| self.rank(&listed.card))
            }),
        }
        (0..spoiler.others.len())
            .map(Row::Other)
            .chain(rows)
            .collect()
    }
}

impl Row {
    fn card(self) -> Option<usize> {
        match self {
            Self::Card(at) => Some(at),
            _ => None,
        }
    }

    fn listed(self, spoiler: &Spoiler) -> Option<&Listed> {
        spoiler.cards.get(self.card()?)
    }

    fn places(self, spoiler: &Spoiler) -> &[Place] {
        match self {
            Self::Card(at) => &spoiler.cards[at].places,
            Self::Other(at) => std::slice::from_ref(&spoiler.others[at]),
            Self::Broken(at) => std::slice::from_ref(&spoiler.broken[at]),
        }
    }
}

impl Cards {
    fn spoiler(&self) -> Option<&Spoiler> {
        self.document
            .as_ref()
            .map(|document| &*document.file.spoiler)
    }

    fn row(&self) -> Option<Row> {
        self.rows.get(self.list.at).copied()
    }

    fn places(&self) -> &[Place] {
        self.row()
            .zip(self.spoiler())
            .map_or(&[], |(row, spoiler)| row.places(spoiler))
    }

    fn listed(&self) -> Option<&Listed> {
        self.row()?.listed(self.spoiler()?)
    }

    /// The keyword under the cursor.
    fn mechanic(&self) -> Option<&Mechanic> {
        let file: &SpoilerFile = &self.document.as_ref()?.file;
        let definition: &str = self.places().first()?.title(&file.text).trim();
        file.spoiler
            .preamble
            .keywords()
            .iter()
            .find(|own| own.definition == definition)
    }

    /// The selected card, or one that shows the selected keyword or header at work.
    fn example(&self) -> Option<&Listed> {
        let cards: &[Listed] = &self.spoiler()?.cards;
        match (self.row()?, self.mechanic()) {
            (Row::Other(_), Some(mechanic)) => {
                let name: String = mechanic.name().to_lowercase();
                cards
                    .iter()
                    .take(1000)
                    .find(|listed| keyword::is_in(&name, &keyword::searchable(&listed.card)))
            }
            (Row::Other(_), None) => cards.first(),
            _ => self.listed(),
        }
    }

    /// The file of the open set.
    pub fn path(&self) -> Option<&Path> {
        self.document
            .as_ref()
            .map(|document| document.file.path.as_path())
    }

    /// The theme that the open set names.
    pub fn theme(&self) -> Option<crate::workspace::themes::ThemeWish> {
        Some(self.document.as_ref()?.file.theme())
    }

    /// The card as it is being typed, or else the one under the cursor.
    fn card(&self) -> Option<&Card> {
        match (&self.session, &self.reviewing) {
            _ if let Some(cropping) = &self.cropping => Some(&cropping.card),
            (Some(session), _) => session.card.as_ref(),
            (_, Some(reviewing)) => reviewing.card.as_ref(),
            _ => self.example().map(|listed| &listed.card),
        }
    }

    /// The open list as it stands, for a job to take away.
    fn file(&self) -> Option<SpoilerFile> {
        self.document.as_ref().map(|document| document.file.clone())
    }

    pub fn is_unsaved(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_unsaved)
            || self.session.as_ref().is_some_and(|session| session.changed)
            || self
                .reviewing
                .as_ref()
                .is_some_and(|reviewing| !reviewing.edits().is_empty())
    }

    pub fn look_for_pictures(&mut self, art: Option<&Path>) {
        self.pictures = self
            .document
            .as_ref()
            .map(|document| Folders::new(&document.file.path, art));
    }

    /// What is wrong with the selected record.
    fn problems(&self) -> impl Iterator<Item = &crate::text::Diagnostic> {
        let of_text = self.spoiler().into_iter().flat_map(|spoiler| {
            self.places()
                .iter()
                .flat_map(|place| spoiler.diagnostics_of(&place.lines))
        });
        of_text.chain(
            self.listed()
                .into_iter()
                .flat_map(|listed| self.proofing.about(&listed.card)),
        )
    }

    /// Whether a row's text has a problem or a finding, or names art that is missing.
    fn is_troubled(&self, row: Row, spoiler: &Spoiler) -> bool {
        let mut diagnostics = row
            .places(spoiler)
            .iter()
            .flat_map(|place| spoiler.diagnostics_of(&place.lines));
        diagnostics.any(|diagnostic| diagnostic.is_problem())
            || row
                .listed(spoiler)
                .is_some_and(|listed| !self.proofing.about(&listed.card).is_empty())
            || self
                .pictures
                .as_ref()
                .zip(row.listed(spoiler))
                .is_some_and(|(pictures, listed)| pictures.lacks_art(&listed.card))
    }

    /// Sorts and filters the list. The cursor goes to the record at the offset `near`, or else to the top.
    fn relist(&mut self, near: Option<usize>) {
        let kept = self
            .row()
            .filter(|_| near.is_none() && self.filter.text().is_empty());
        let Some(spoiler) = self
            .document
            .as_ref()
            .map(|document| &*document.file.spoiler)
        else {
            self.rows.clear();
            return;
        };
        let mut rows = self.order.arrange(spoiler);
        let typed = self.filter.text().trim().to_lowercase();
        if !typed.is_empty() {
            let mut fuzzy = Fuzzy::new(&typed);
            let query: Option<Query> = Query::parse(&typed, &[])
                .ok()
                .filter(|query| !query.is_plain());
            let has = |text: &str| {
                text.as_bytes()
                    .windows(typed.len())
                    .any(|part| part.eq_ignore_ascii_case(typed.as_bytes()))
            };
            let in_text = |card: &Card| {
                typed.len() > 2
                    && card
                        .faces
                        .iter()
                        .any(|face| has(&face.type_line) || has(face.rules.as_str()))
            };
            let mut rank = |row: Row| match row.listed(spoiler) {
                _ if typed == "!" => self.is_troubled(row, spoiler).then_some(0),
                Some(listed) if let Some(query) = &query => {
                    (query.matches(&listed.card, &Unlisted) || has(&listed.card.name)).then_some(0)
                }
                Some(listed) => fuzzy
                    .score(&listed.card.name)
                    .map(|score| {
                        if has(&listed.card.name) {
                            u32::MAX
                        } else {
                            score + 1
                        }
                    })
                    .or_else(|| in_text(&listed.card).then_some(0)),
                None => None,
            };
            let mut ranked: Vec<(u32, Row)> = rows
                .into_iter()
                .filter_map(|row| Some((rank(row)?, row)))
                .collect();
            ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
            rows = ranked.into_iter().map(|(_, row)| row).collect();
        }
        let distance = |row: &Row, offset: usize| {
            row.places(spoiler)
                .iter()
                .map(|place| offset.abs_diff(offset.clamp(place.span.start, place.span.end)))
                .min()
        };
        let nearest = near
            .and_then(|offset| {
                rows.iter()
                    .enumerate()
                    .min_by_key(|(_, row)| distance(row, offset))
            })
            .map(|(at, _)| at);
        self.list.at = nearest
            .or_else(|| rows.iter().position(|row| Some(*row) == kept))
            .or_else(|| rows.iter().position(|row| row.card().is_some()))
            .unwrap_or(0);
        self.rows = rows;
    }

    /// Where the selected record starts.
    fn offset(&self) -> usize {
        self.places().first().map_or(0, |place| place.span.start)
    }
}
