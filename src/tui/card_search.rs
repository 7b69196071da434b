//! This module searches a catalog's cards, and narrows the list with each letter that is typed.

use std::sync::Arc;

use ratatui::text::{Line, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::card_list::{CardList, CardSource, Column, Shown};
use super::colors::ScreenColors;
use super::filter::Taken;
use super::keys::Input;
use super::widgets::wrapped;
use crate::card::Card;
use crate::catalog::{CardKey, Catalog};
use crate::text::wording::some_of;
use crate::text::{Diagnostic, fold, pattern};

#[derive(Default)]
pub struct CardSearch {
    /// The rows of the list are keys into this catalog.
    pub catalog: Arc<Catalog>,
    pub list: CardList<CardKey>,
    /// Only these cards may be listed. With None, every card may be.
    pub allowed: Option<FxHashSet<CardKey>>,
    /// This counts the matches that are left out because they are not allowed.
    pub left_out: usize,
    /// This says how many copies of each card the open deck has.
    pub copies: FxHashMap<CardKey, u32>,
    /// This says what is wrong with the search. Meanwhile the list keeps the matches of the last good search.
    fault: Option<Diagnostic>,
    /// These are the completions that the last Tab could not choose between.
    completions: Vec<String>,
}

impl CardSource for CardSearch {
    type Row = CardKey;
    const COLUMNS: &[Column] = &[Column::Size, Column::Type, Column::Kind, Column::Rarity];

    fn shown(&self, key: CardKey) -> Shown<'_> {
        Shown::Card(&self.catalog[key].card)
    }

    fn flag(&self, key: CardKey, colors: &ScreenColors) -> Span<'static> {
        let sign = |&copies: &u32| char::from_digit(copies, 10).unwrap_or('+');
        Span::styled(format!("{} ", self.copies.get(&key).map_or(' ', sign)), colors.accent)
    }

    fn remark_width(&self) -> usize {
        price_tag_width(&self.catalog)
    }

    fn remark(&self, key: CardKey) -> String {
        price_tag(key, &self.catalog)
    }

    fn sample(&self) -> impl Iterator<Item = &Card> + Clone {
        self.list.rows.iter().take(200).map(|&key| &self.catalog[key].card)
    }
}

impl CardSearch {
    pub fn card(&self) -> Option<&Card> {
        Some(&self.catalog[self.list.row()?].card)
    }

    /// Starts a search for `text`. Its `like:` may name one of the designer's `own` cards.
    pub fn search_for(&mut self, text: &str, catalog: &Arc<Catalog>, own: &[&Card]) {
        self.catalog = Arc::clone(catalog);
        self.list.rows.clear();
        self.list.filter.set(text);
        self.search(own);
    }

    pub fn search(&mut self, own: &[&Card]) {
        let typed = self.count_and_search().1;
        let query = match self.catalog.query(typed, own) {
            Ok(query) => query,
            Err(fault) => return self.fault = Some(fault),
        };
        let mut rows: Vec<CardKey> = self.catalog.search(&query).collect();
        if query.is_plain() && rows.is_empty() {
            rows.extend(self.catalog.named_like(typed));
            if rows.is_empty() {
                rows.extend(
                    self.catalog.near().within_slips(typed).into_iter().map(|(_, key)| key),
                );
            }
        } else if query.is_plain() {
            // The names that start with what is typed lie together, and come first.
            let start = fold(typed);
            let name = |key: &CardKey| fold(&self.catalog[*key].card.name);
            let first = rows.partition_point(|key| name(key) < start);
            let count = rows[first..].partition_point(|key| name(key).starts_with(&start));
            rows[..first + count].rotate_left(first);
        }
        let found = rows.len();
        if let Some(allowed) = &self.allowed {
            // If a card is named in full but is not allowed, cards whose names merely contain its name are hidden too.
            let is_barred = self.catalog.find(typed).is_some_and(|named| !allowed.contains(&named));
            let start = is_barred.then(|| fold(typed));
            rows.retain(|key| {
                allowed.contains(key)
                    && start
                        .as_ref()
                        .is_none_or(|start| fold(&self.catalog[*key].card.name).starts_with(start))
            });
        }
        if self.allowed.is_some() && !query.sorts() {
            let words = if query.is_plain() { typed } else { "" };
            rows = [self.catalog.take_likeliest(words, &mut rows), rows].concat();
        }
        self.left_out = found - rows.len();
        self.list.rows = rows;
        self.list.cursor = Default::default();
        self.fault = None;
    }

    /// Splits what is typed into a number of copies and the search that follows it.
    pub fn count_and_search(&self) -> (u32, &str) {
        let typed = self.list.filter.text();
        let parts = pattern!(r"^ *([0-9]{1,3})x? +(.*)$")
            .captures(typed)
            .filter(|_| self.allowed.is_some());
        parts
            .and_then(|found| Some((found[1].parse().ok()?, found.get(2)?.as_str())))
            .unwrap_or((1, typed))
    }

    /// Says whether the marked card is a match of this search, and not left over from an earlier one.
    pub fn is_current(&self) -> bool {
        self.fault.is_none()
    }

    pub fn take(&mut self, input: Input<'_>, own: &[&Card]) {
        self.completions.clear();
        match (self.list.filter.take(input), input) {
            (_, Input::Complete) => {
                self.completions = self.list.filter.complete(self.catalog.vocabulary());
                self.search(own);
            }
            (Taken::Changed, _) => self.search(own),
            (Taken::No, Input::Move(motion)) => self.list.go(motion),
            (Taken::No, Input::Click(row)) => self.list.cursor.click(row, self.list.rows.len()),
            _ => {}
        }
    }

    pub fn advice(&self, colors: &ScreenColors, width: u16) -> Option<Vec<Line<'static>>> {
        if self.completions.len() > 1 {
            return Some(wrapped(
                &format!("Tab: {}", some_of(&self.completions, 6)),
                colors.faint,
                width,
            ));
        }
        Some(wrapped(&self.fault.as_ref()?.explanation(), colors.base, width))
    }

    pub fn has_advice(&self) -> bool {
        self.fault.is_some() || self.completions.len() > 1
    }
}

fn price_tag_width(catalog: &Catalog) -> usize {
    let vocabulary = catalog.vocabulary();
    usize::from(vocabulary.has_prices[0]) * " $10.00".len()
        + usize::from(vocabulary.owned.is_some()) * " own".len()
}

/// Says whether the user owns a card, and what it costs. All tags of a catalog have the same width.
pub fn price_tag(key: CardKey, catalog: &Catalog) -> String {
    let is_owned = catalog
        .vocabulary()
        .owned
        .as_ref()
        .is_some_and(|owned| owned.contains_key(catalog.name_of(key)));
    let price = match catalog[key].price(None, false) {
        Some(usd @ 100.0..) => format!(" ${usd:.0}"),
        Some(usd) => format!(" ${usd:.2}"),
        None => String::new(),
    };
    let owned = if is_owned { " own" } else { "" };
    format!("{owned}{price:>0$}", price_tag_width(catalog) - owned.len())
}
