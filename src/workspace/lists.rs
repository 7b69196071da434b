//! This module gathers the rules for a review: the folder's lists, the shipped ones, and spellings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{Workspace, deck_file, files};
use crate::catalog::Catalog;
use crate::review::deck::Rules;
use crate::review::deck::lists::{CardList, DeckList, ListReader};
use crate::review::deck::play::{self, PlayFormat};
use crate::review::deck::spelling::Spelling;
use crate::text::wording::{counted, unknown_name};
use crate::text::{Diagnostic, Outcome, Severity, limits};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lists");

/// These short names stand for the lists that are most often meant.
const ALIASES: [(&str, &str); 4] = [
    ("legacy", "legacy-2026-08"),
    ("vintage", "vintage-2026-08"),
    ("oldschool", "oldschool-swedish"),
    ("old-school", "oldschool-swedish"),
];

pub fn shipped_names() -> Vec<String> {
    let mut names: Vec<String> = SHIPPED.files().map(|file| files::stem_of(file.path())).collect();
    names.sort();
    names
}

pub fn shipped_name(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let full =
        ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |(_, full)| full);
    // A date may be given to the year, the month or the day.
    let same_date = |long: &str, short: &str| {
        long.starts_with(short)
            && short.ends_with(|c: char| c.is_ascii_digit())
            && long[short.len()..].starts_with('-')
    };
    shipped_names()
        .into_iter()
        .find(|have| full == have || same_date(have, full) || same_date(full, have))
}

impl Workspace {
    /// Returns the rules, with notes on the lists that they came from.
    pub fn rules(&self, catalog: Arc<Catalog>) -> Outcome<(Rules, Vec<Diagnostic>)> {
        let folder = self.lists_folder();
        if self.settings.lists.is_some() {
            std::fs::read_dir(&folder).map_err(|error| Diagnostic::io("read", &folder, &error))?;
        }
        let is_spelling =
            |path: &PathBuf| files::stem_of(path).to_lowercase().starts_with("spelling");
        let visible = files::entries(&folder)
            .into_iter()
            .filter(|path| !path.is_dir() && !super::scan::is_scratch(path));
        let (spellings, list_files): (Vec<PathBuf>, Vec<PathBuf>) = visible.partition(is_spelling);
        let mut spelling = Spelling::default();
        let mut diagnostics = Vec::new();
        for path in
            spellings.into_iter().chain(Some(self.home.spelling()).filter(|path| path.exists()))
        {
            let found = files::read_text(&path, limits::SUPPORT_FILE)
                .map_or_else(|error| vec![error], |text| spelling.read(&text));
            diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.in_file(&path)));
        }
        let mut kept_stand_ins = Spelling::default();
        let kept = self.home.stand_ins(&catalog);
        if kept.exists() {
            let found = files::read_text(&kept, limits::SUPPORT_FILE)
                .map_or_else(|error| vec![error], |text| kept_stand_ins.read(&text));
            diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.in_file(&kept)));
        }
        let mut reader = ListReader::new(&catalog, &spelling);
        let mut lists = Vec::new();
        for path in &list_files {
            match self.list(path, &mut reader, &catalog) {
                Ok(list) => lists.extend(list),
                Err(error) => reader.diagnostics.push(error),
            }
            diagnostics
                .extend(reader.diagnostics.drain(..).map(|diagnostic| diagnostic.in_file(path)));
        }
        for (name, &on) in self.settings.switch.iter().flatten() {
            let known: Vec<String> =
                lists.iter().map(|list: &CardList| list.name.clone()).collect();
            match lists.iter_mut().find(|list| list.name.eq_ignore_ascii_case(name)) {
                Some(list) => list.active = on,
                None => diagnostics.push(
                    unknown_name("list in the lists folder", name, &known)
                        .with_severity(Severity::Warning),
                ),
            }
        }
        for name in self.settings.legal.iter().flatten() {
            let mut list = named_list(name, &mut reader, &catalog)?;
            list.shipped = true;
            let lacking = std::mem::take(&mut reader.diagnostics).len();
            diagnostics.extend((lacking > 0).then(|| {
                Diagnostic::note(format!(
                    "{} names {} that the catalog lacks",
                    list.name,
                    counted(lacking, "card")
                ))
            }));
            if !list.trades.is_empty() && self.settings.substitute != Some(true) {
                diagnostics.push(
                    Diagnostic::note(format!(
                        "{} trades cards, but substituting is off",
                        list.name
                    ))
                    .with_hint("add --substitute"),
                );
            }
            if PlayFormat::named(name).is_some() && self.settings.format.is_none() {
                diagnostics.push(
                    Diagnostic::note(format!("{name} is checked as a card pool only"))
                        .with_hint(format!("--format {name} checks its whole rules")),
                );
            }
            lists.push(list);
        }
        let formats = PlayFormat::all_with(&catalog);
        let pools = formats
            .iter()
            .filter(|format| !format.rules.any_card)
            .filter_map(|format| Some((format.name, pool(format.name, &catalog)?)))
            .collect();
        let rules = Rules {
            shelf: self.shelf(),
            kept_stand_ins,
            rankings: Arc::default(),
            formats,
            pools,
            lists,
            options: self.settings.options(),

            spelling,
            catalog,
        };
        match &self.settings.format {
            Some(name) if !play::is_a_way_to_choose(name) && rules.format_named(name).is_none() => {
                let known: Vec<&str> = rules.formats.iter().map(|format| format.name).collect();
                Err(unknown_name("format of play", name, &known))
            }
            _ => Ok((rules, diagnostics)),
        }
    }

    fn list(
        &self,
        path: &Path,
        reader: &mut ListReader<'_>,
        catalog: &Catalog,
    ) -> Outcome<Option<CardList>> {
        let name = files::stem_of(path);
        let suffix = files::suffix_of(path);
        let bytes = files::read(path, limits::DECK)?;
        let text = crate::text::encoding::decode(&bytes)?.0;
        if let Some(list) = (suffix != "dck" && !crate::text::encoding::looks_binary(&bytes))
            .then(|| reader.text(&name, &text))
            .flatten()
        {
            return Ok(Some(list));
        }
        match DeckList::of(&name) {
            Some(kind) => deck_file::parse(&bytes, path, catalog, &self.settings)
                .map(|deck| Some(reader.deck(&name, kind, &deck))),
            None if suffix == "dck" => Err(Diagnostic::warning("this deck is not used as a list")
                .with_hint("start its name with Banned, Restricted or Substitute")),
            None => Ok(None),
        }
    }
}

/// Returns a format's card pool from the catalog, which knows the sets too, or else from a shipped list.
fn pool(format: &str, catalog: &Catalog) -> Option<CardList> {
    // Older MTGJSON files call 100-card Brawl `historicbrawl`, and 60-card Brawl `brawl`.
    let is_older = catalog.formats().iter().any(|have| have == "historicbrawl");
    let name = match format {
        "brawl" if is_older => "historicbrawl",
        "standardbrawl" if is_older => "brawl",
        "historicbrawl" if !is_older => "brawl",
        other => other,
    };
    // A list's limits go by name, so the catalog need not be searched for them.
    let (no_cards, no_spellings): (Catalog, Spelling) = Default::default();
    CardList::of_catalog(catalog, name).or_else(|| {
        shipped_name(name)?;
        named_list(name, &mut ListReader::new(&no_cards, &no_spellings), &no_cards).ok()
    })
}

/// Finds a shipped list, or a format whose legalities the catalog carries. `catalog:legacy` asks for the latter.
fn named_list(name: &str, reader: &mut ListReader<'_>, catalog: &Catalog) -> Outcome<CardList> {
    let shipped = shipped_name(name).and_then(|name| {
        reader.text(&name, SHIPPED.get_file(format!("{name}.txt"))?.contents_utf8()?)
    });
    shipped
        .or_else(|| {
            CardList::of_catalog(
                catalog,
                crate::card::query::format_name(name.trim_start_matches("catalog:")),
            )
        })
        .ok_or_else(|| {
            let known: Vec<String> = ["legacy", "vintage", "oldschool"]
                .map(str::to_owned)
                .into_iter()
                .chain(shipped_names())
                .chain(catalog.formats().iter().cloned())
                .collect();
            unknown_name("list", name, &known)
        })
}
