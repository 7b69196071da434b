//! This module gathers the cards of a deck or a set that are to be printed or exported, and counts their copies.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::decks::Decided;
use crate::card::is_basic_land;
use crate::card::{Card, Printing, Rarity, tokens};
use crate::catalog::{Catalog, Detail, Known};
use crate::deck::Zone;
use crate::review::deck::{Revised, Rules};
use crate::spoiler::set::Preamble;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome, fold};
use crate::workspace::Workspace;
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::themes::ThemeWish;

/// This many cards fill ten thousand pages. A deck that asks for more has a mistake in a count.
const MOST_CARDS: usize = 90_000;
const LACKING_HINT: &str = "nothing was written; `check` finds misspelt names, and `cardwright catalog fetch` new cards; or go on without them: --skip-missing, or \"Skip cards\" on the screen";

#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    pub sideboard: bool,
    pub skip_basics: bool,
    /// If this is set, cards that the catalog lacks are skipped and the rest are printed.
    pub skip_missing: bool,
    pub gap: f32,
    pub bleed: f32,
    pub no_marks: bool,
    pub backs: bool,
    /// The backs are moved this many millimetres to the right and up.
    pub back_shift: (f32, f32),
    /// This adds one of each token and emblem that the cards make.
    pub tokens: bool,
    /// This uses scans of a deck's real cards in place of drawn ones.
    pub scans: bool,
    /// A set is printed with this many copies of each common, uncommon, rare and mythic.
    pub copies: Option<[usize; 4]>,
    /// This picture replaces the built-in card back.
    pub back_picture: Option<PathBuf>,
    /// The cards of this older version of the deck are left out, since they are printed already.
    pub since: Option<Decided>,
    /// This limits a deck to the copies that the user's collection lacks.
    pub lacking: bool,
}

pub enum PrintSource {
    /// The list holds the positions of the cards that were asked for. None stands for the whole set.
    Set(SpoilerFile, Option<Vec<usize>>),
    Deck(Decided, Arc<Rules>),
}

impl PrintSource {
    pub fn path(&self) -> &Path {
        match self {
            Self::Set(file, _) => &file.path,
            Self::Deck(deck, _) => &deck.file.path,
        }
    }

    pub fn output(&self, workspace: &Workspace) -> PathBuf {
        match self {
            Self::Set(file, _) => workspace.image_output(&file.path),
            Self::Deck(..) => workspace.deck_output(),
        }
    }
}

/// This holds each distinct card once, with its number of copies.
pub struct Printable {
    pub cards: Vec<(Card, usize)>,
    /// For a position in `cards`, this counts the copies that are beside the deck, as in the sideboard.
    pub aside: FxHashMap<usize, usize>,
    pub pictures: Folders,
    pub theme: ThemeWish,
    pub preamble: Arc<Preamble>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A commander is printed with its deck, though its file may keep it in the sideboard.
fn in_played_zones(mut deck: Revised) -> Revised {
    for row in &mut deck.revision.rows {
        row.entry.zone = deck.review.lineup.zone_of(&row.entry);
    }
    deck
}

/// Takes away each copy that `older` has in a printed zone. A card that only changed zones need not be printed again.
fn leave_out(deck: &mut Revised, older: &Revised, is_printed: impl Fn(Zone) -> bool) {
    let mut printed = FxHashMap::default();
    for (row, card) in older
        .revision
        .rows
        .iter()
        .zip(&older.row_cards)
        .filter(|(row, _)| is_printed(row.entry.zone))
    {
        let copies: &mut u32 =
            printed.entry(card.ok_or_else(|| fold(&row.entry.name))).or_default();
        *copies = copies.saturating_add(row.entry.count);
    }
    for (row, card) in deck
        .revision
        .rows
        .iter_mut()
        .zip(&deck.row_cards)
        .filter(|(row, _)| is_printed(row.entry.zone))
    {
        if let Some(left) = printed.get_mut(&card.ok_or_else(|| fold(&row.entry.name))) {
            let spared = row.entry.count.min(*left);
            *left -= spared;
            row.entry.count -= spared;
        }
    }
}

fn leave_out_owned(deck: &mut Revised, catalog: &Catalog) -> Outcome<()> {
    let mut left = FxHashMap::clone(catalog.vocabulary().collection()?);
    for (row, card) in deck
        .revision
        .rows
        .iter_mut()
        .zip(&deck.row_cards)
        .filter(|(row, _)| row.entry.zone != Zone::Maybe)
    {
        if is_basic_land(&row.entry.name) {
            row.entry.count = 0;
        } else if let Some(left) = card.and_then(|card| left.get_mut(&catalog[card].card.name)) {
            let spared = row.entry.count.min(*left);
            *left -= spared;
            row.entry.count -= spared;
        }
    }
    Ok(())
}

/// Adds each token among `all` that the cards make, unless it is there already.
fn add_tokens<'a>(cards: &mut Vec<(Card, usize)>, all: impl Iterator<Item = &'a Card>) {
    let known: Vec<(usize, &Card)> =
        all.filter(|card| card.is_token() && !card.is_cut()).enumerate().collect();
    let made = cards
        .iter()
        .flat_map(|(card, _)| tokens::made_by(&card.faces, &known))
        .sorted_unstable()
        .dedup();
    for token in made.map(|at| known[at].1) {
        if !cards.iter().any(|(card, _)| card.faces == token.faces) {
            cards.push((token.clone(), 1));
        }
    }
}

/// Lists every token and emblem of a catalog. Several may have the same name, and so share an entry.
fn tokens_in(catalog: &Catalog) -> Vec<(&Known, &Card)> {
    let mut tokens = Vec::new();
    for (_, known) in catalog.iter() {
        let cards =
            [&known.card].into_iter().chain(known.namesakes.iter().map(|other| &other.card));
        tokens.extend(
            cards.filter(|card| card.is_token() && !card.is_cut()).map(|card| (known, card)),
        );
    }
    tokens
}

/// Works like [`add_tokens`], but from a catalog. `makers` has each card's entry there, and the printing that the deck
/// names. A card's tokens are those that its source names, or else those that its text describes.
fn add_real_tokens(
    cards: &mut Vec<(Card, usize)>,
    makers: &[Option<(&Known, Option<&Printing>)>],
    catalog: &Catalog,
    with_scans: bool,
) {
    let all = tokens_in(catalog);
    let candidates: Vec<(usize, &Card)> = all.iter().map(|(_, card)| *card).enumerate().collect();
    let mut made = Vec::new();
    for ((card, _), maker) in cards.iter().zip(makers) {
        match maker.and_then(|(known, printing)| catalog.tokens_of(known, printing)) {
            Some(named) => made.extend(
                named.iter().map(|(token, printing)| token.as_printed(Some(printing), with_scans)),
            ),
            None => {
                let described =
                    tokens::made_by(&card.faces, &candidates).into_iter().map(|at| all[at]);
                made.extend(described.map(|(known, token)| known.dressed(token, None, with_scans)));
            }
        }
    }
    let sameness = |card: &Card| (card.name.clone(), card.colors(), card.function());
    let mut seen: FxHashSet<_> = cards.iter().map(|(card, _)| sameness(card)).collect();
    cards.extend(
        made.into_iter().filter(|token| seen.insert(sameness(token))).map(|token| (token, 1)),
    );
}

impl Printable {
    pub fn of(
        source: &PrintSource,
        workspace: &Workspace,
        options: &PrintOptions,
    ) -> Outcome<Self> {
        match source {
            PrintSource::Set(file, _) if options.scans => {
                Err(Diagnostic::error("only a deck's real cards have scans, and this is a set")
                    .in_file(&file.path))
            }
            PrintSource::Deck(_, rules)
                if options.scans && !rules.catalog.vocabulary().has_dates =>
            {
                Err(Diagnostic::error("the catalog knows of no scans")
                    .with_hint("the cards of `cardwright catalog fetch` have them"))
            }
            PrintSource::Set(file, chosen) => {
                let chosen = chosen.clone().unwrap_or_else(|| file.spoiler.uncut());
                Ok(Self::of_set(file, &chosen, workspace, options))
            }
            PrintSource::Deck(deck, rules) => Self::of_deck(deck, rules, workspace, options),
        }
    }

    pub fn checked_total(&self) -> Outcome<usize> {
        let total: usize = self.cards.iter().map(|(_, copies)| copies).sum();
        if total == 0 || total > MOST_CARDS {
            return Err(Diagnostic::error(format!(
                "there are {}; a PDF or an export holds from 1 to 90,000",
                counted(total, "card")
            )));
        }
        Ok(total)
    }

    fn of_set(
        file: &SpoilerFile,
        chosen: &[usize],
        workspace: &Workspace,
        options: &PrintOptions,
    ) -> Self {
        let [commons, uncommons, rares, mythics] = options.copies.unwrap_or([1; 4]);
        let copies = |card: &Card| match card.rarity {
            _ if options.skip_basics && is_basic_land(&card.name) => 0,
            _ if card.is_token() => 1,
            Rarity::Common => commons,
            Rarity::Uncommon => uncommons,
            Rarity::Rare | Rarity::Special => rares,
            Rarity::Mythic => mythics,
        };
        let listed = chosen.iter().filter_map(|&at| file.spoiler.cards.get(at));
        let mut cards: Vec<(Card, usize)> = listed
            .map(|listed| (listed.card.clone(), copies(&listed.card)))
            .filter(|(_, copies)| *copies > 0)
            .collect();
        if options.tokens {
            add_tokens(&mut cards, file.spoiler.each_card());
        }
        Self {
            cards,
            aside: FxHashMap::default(),
            pictures: Folders::new(&file.path, workspace.settings.art.as_deref()),
            theme: file.theme(),
            preamble: Arc::clone(&file.spoiler.preamble),
            diagnostics: file.diagnostics().collect(),
        }
    }

    fn of_deck(
        deck @ Decided { file, decisions }: &Decided,
        rules: &Rules,
        workspace: &Workspace,
        options: &PrintOptions,
    ) -> Outcome<Self> {
        let mut revised = in_played_zones(deck.as_it_plays(rules)?);
        if let Some(older) = &options.since {
            leave_out(&mut revised, &in_played_zones(older.as_it_plays(rules)?), |zone| {
                zone.is_played() || (options.sideboard && zone != Zone::Maybe)
            });
        }
        if options.lacking {
            leave_out_owned(&mut revised, &rules.catalog)?;
        }
        let mut cards = Vec::new();
        let mut places = FxHashMap::default();
        let mut lacking = Vec::new();
        let mut aside = FxHashMap::default();
        let mut makers = Vec::new();
        let has_sideboard = revised.revision.rows.iter().any(|row| row.entry.zone == Zone::Side);
        let is_wanted = |zone: Zone| match zone {
            _ if zone.is_played() => true,
            Zone::Maybe => false,
            Zone::Companion => !(options.sideboard && has_sideboard),

            _ => options.sideboard,
        };
        for (row, card) in revised
            .revision
            .rows
            .iter()
            .zip(&revised.row_cards)
            .filter(|(row, _)| is_wanted(row.entry.zone) && row.entry.count > 0)
        {
            let known =
                card.map(|key| &rules.catalog[key]).filter(|known| known.detail > Detail::NameOnly);
            let printing = row.entry.printing.as_deref();
            let printed = known
                .map(|known| known.as_printed(printing, options.scans).with_italic_ability_words());
            match printed.or_else(|| Card::basic_land(&row.entry.name)) {
                _ if options.skip_basics && is_basic_land(&row.entry.name) => {}
                Some(card) => {
                    let place = *places.entry(card.clone()).or_insert_with(|| {
                        cards.push((card, 0));
                        makers.push(known.map(|known| (known, printing)));
                        cards.len() - 1
                    });
                    cards[place].1 += row.entry.count as usize;
                    if !row.entry.zone.is_played() {
                        *aside.entry(place).or_default() += row.entry.count as usize;
                    }
                }
                None => lacking.push(row.entry.shown_name().into_owned()),
            }
        }
        lacking.sort();
        lacking.dedup();
        let mut diagnostics = file.diagnostics().to_vec();
        diagnostics.extend(revised.review.left_out(decisions));
        if !lacking.is_empty() {
            let message = format!(
                "the catalog has no text for {}: {}",
                counted(lacking.len(), "card"),
                some_of(&lacking, 300)
            );
            if !options.skip_missing {
                return Err(Diagnostic::error(message).in_file(&file.path).with_hint(LACKING_HINT));
            }
            diagnostics.push(Diagnostic::warning(message).in_file(&file.path));
        }
        if options.tokens {
            add_real_tokens(&mut cards, &makers, &rules.catalog, options.scans);
        }
        // A deck of custom cards is drawn in the style of the set that they come from.
        let sets = workspace
            .catalog_files()?
            .into_iter()
            .filter(|path| is_spoiler(path))
            .filter_map(|path| SpoilerFile::read(&path).ok());
        let set = sets.max_by_key(|set| {
            set.spoiler
                .each_card()
                .filter(|own| cards.iter().take(100).any(|(card, _)| card.name == own.name))
                .count()
        });
        let beside =
            set.as_ref().filter(|set| set.spoiler.style.is_set).map_or(&file.path, |set| &set.path);
        Ok(Self {
            cards,
            aside,
            pictures: Folders::new(beside, workspace.settings.art.as_deref()),
            theme: set.as_ref().map(SpoilerFile::theme).unwrap_or_default(),
            preamble: set.map(|set| Arc::clone(&set.spoiler.preamble)).unwrap_or_default(),
            diagnostics,
        })
    }
}
