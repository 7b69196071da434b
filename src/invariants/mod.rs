//! These checks must hold for any input at all. The fuzz targets and the property tests both call them.
//!
//! Each function panics where its promise is broken. None is part of a normal build.

mod exchange;

use std::sync::{Arc, LazyLock};

use crate::card::query::{Query, Unlisted};
use crate::card::{Card, Face, RichText};
use crate::catalog;
use crate::catalog::Builder;
use crate::deck::format::{self, Context};
use crate::deck::{Deck, Format};
use crate::render::{Renderer, Theme};
use crate::review::deck::Assumed;
use crate::review::deck::convert::Conversion;
use crate::review::deck::lists::ListReader;
use crate::review::deck::sort::SortOrder;
use crate::review::deck::spelling::Spelling;
use crate::review::deck::{Decisions, Options, Rules, review};
use crate::review::proposals::Confidence;
use crate::spoiler::markup::{Bare, Markup};
use crate::spoiler::{Simplify, Spoiler, edit};
use crate::text::Outcome;

pub use exchange::{mse, sheet, tags};

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut builder = Builder::default();
    for mut source in [
        &include_bytes!("../../demo/Manalink.csv")[..],
        b"id\tname\tset\n1\tForest\tONS\n2\tTerror\tMRD\n",
    ] {
        catalog::source::read(&mut source, &mut builder).expect("the demo's catalog reads");
    }
    let catalog = Arc::new(builder.finish());
    let trades = ListReader::new(&catalog, &Spelling::default())
        .text("Trades", "Active = yes\n4;Wall of Wood;Wall of Brambles\n1;Forest;Mox Emerald\n");
    let options = Options {
        describe: true,
        substitute: true,
        sort: Some(SortOrder::Color),
        ..Options::default()
    };
    Rules { catalog, lists: trades.into_iter().collect(), options, ..Rules::default() }
});

static RENDERER: LazyLock<Renderer> =
    LazyLock::new(|| Renderer::new(Theme::shipped("modern").expect("a shipped theme loads"), None));

fn read_deck(bytes: &[u8]) -> Outcome<Deck> {
    format::read(
        bytes,
        Context { known: &*RULES.catalog, foil_bit: Default::default(), suffix: "" },
    )
}

/// Checks that a deck which can be read keeps its bytes when no fix is accepted, and that fixing or converting it never
/// panics. Returns the name of its format, or None if it was refused.
pub fn deck(bytes: &[u8]) -> Option<&'static str> {
    let deck = read_deck(bytes).ok()?;
    let decisions = Decisions::default();
    let written = |least: Option<Confidence>| {
        deck.revised(&review(&deck, "Deck", &RULES, &decisions, Assumed::fixes(least)).revision)
    };
    assert_eq!(written(None).as_deref(), Ok(bytes), "an untouched deck changed");
    _ = written(Some(Confidence::Guess));
    let plain = Rules { catalog: Arc::clone(&RULES.catalog), ..Rules::default() };
    let to =
        Format::writable().nth(bytes.len() % Format::writable().count()).unwrap_or(Format::Text);
    _ = Conversion {
        to,
        stem: "Deck",
        rules: &plain,
        decisions: &decisions,
        assumed: Assumed::AS_IT_PLAYS,
        foil_bit: Default::default(),
    }
    .run(&deck);
    Some(deck.format.name())
}

/// Checks that a catalog which can be read can also be stored and reopened.
pub fn catalog(mut bytes: &[u8]) {
    let mut first = Builder::default();
    let mut second = Builder::default();
    if catalog::source::read(&mut bytes, &mut first).is_ok() {
        let kept = catalog::stored::write(&first.finish(), Vec::new(), Default::default())
            .expect("a catalog can be kept");
        catalog::stored::read(&kept, &mut second).expect("a kept catalog reopens");
    }
}

/// Checks that any text can be read as a list and as a spelling list, and that a deck can be reviewed against both.
pub fn list(text: &str) {
    let mut spelling = Spelling::default();
    spelling.read(text);
    let lists = ListReader::new(&RULES.catalog, &spelling).text("List", text).into_iter().collect();
    let rules = Rules { lists, spelling, ..RULES.clone() };
    let deck = read_deck(include_bytes!("../../demo/Walls.dck")).expect("the demo's deck reads");
    let revised = review(
        &deck,
        "Walls",
        &rules,
        &Decisions::default(),
        Assumed::fixes(Some(Confidence::Guess)),
    );
    assert!(
        deck.revised(&revised.revision).is_ok_and(|bytes| read_deck(&bytes).is_ok()),
        "a list broke a deck"
    );
}

/// Checks that any text can be proofread and edited as a spoiler, and that an empty edit keeps every byte.
pub fn spoiler(text: &str) {
    let (rules, text) = text.split_once('\u{1}').unwrap_or(("", text));
    let spoiler = Spoiler::parse(text, &Simplify::parse(rules).0);
    let found =
        crate::review::set::proof::Proofreader::default().set(text, &spoiler, &RULES.catalog);
    crate::text::splice::spliced(
        text,
        crate::review::set::edits(&found.fixes, &Default::default(), Some(Confidence::Guess)),
    );
    spoiler.blank_record(text);
    spoiler.renumbered(text, &spoiler.cards.iter().collect::<Vec<_>>());
    for listed in spoiler.cards.iter().take(8) {
        spoiler.copy_of(text, listed);
        edit::without(text, &listed.places);
        for stretch in edit::stretches(text, &listed.places) {
            let record = &text[stretch.span];
            assert_eq!(edit::with_lines(record, &edit::editable_lines(record), "\n"), record);
        }
        RENDERER.layout(&listed.card);
    }
}

/// Checks that a search which can be read can also be run on a catalog and on a card.
pub fn query(text: &str) {
    if let Ok(query) = Query::parse(text, &Default::default()) {
        for key in RULES.catalog.search(&query).take(8) {
            query.matches(&RULES.catalog[key].card, &Unlisted);
        }
    }
}

/// Checks that any text can be read as markup, and gives no more paragraphs than it had.
pub fn markup(text: &str) {
    let paragraphs: Vec<String> = text.lines().map(str::to_owned).collect();
    for (bare, planeswalker) in
        [(Bare::Never, false), (Bare::ByTheManual, true), (Bare::Freely, false)]
    {
        let (read, _) = Markup { card_name: "Æther Scout", bare, planeswalker }.read(&paragraphs);
        assert!(read.paragraphs(false).len() <= paragraphs.len());
    }
}

/// Checks that no text lies outside its box, whatever a card says. `text` holds the name, type, size, cost, rules and
/// flavour, with `|` between them.
pub fn layout(text: &str) {
    let mut parts = text.split('|');
    let mut next = || parts.next().unwrap_or("");
    let face = Face {
        name: next().to_owned(),
        type_line: next().to_owned(),
        size: crate::card::Size::parse(next()),
        cost: crate::card::ManaCost::parse(next()).unwrap_or_default(),
        rules: RichText::new(next()),
        flavor: RichText::new(next()),
        ..Face::default()
    };
    let warnings = RENDERER.layout(&Card::of(face)).remove(0).warnings;
    assert!(
        warnings.iter().all(|warning| !warning.message.starts_with("some text of")),
        "{warnings:?}"
    );
}

#[cfg(test)]
mod tests;
