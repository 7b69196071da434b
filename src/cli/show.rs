//! The `show` command prints a deck or a spoiler as it was understood.

use crossterm::style::Color;
use serde_json::{Value, json};

use super::Ending;
use super::args::Show;
use super::console::{self, Console};
use super::decks::read_deck;
use crate::card::{Card, Face, Size};
use crate::deck::{Deck, Entry, Field};
use crate::render::Theme;
use crate::review::deck::convert::resolved;
use crate::review::deck::{Assumed, Decisions, Rules};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Workspace};

pub fn run(args: &Show, console: &mut Console) -> Outcome<Ending> {
    let diagnostics =
        if is_spoiler(&args.file) { spoiler(args, console)? } else { deck(args, console)? };
    if !args.json {
        console.finish()?;
        console::tell_all(&diagnostics);
    }
    Ok(Ending::with_findings(diagnostics.iter().any(Diagnostic::is_problem)))
}

fn deck(args: &Show, console: &mut Console) -> Outcome<Vec<Diagnostic>> {
    let flags = args.catalog.settings();
    let asked_for_cards = flags.cards.is_some();
    let workspace = Workspace::open(std::slice::from_ref(&args.file), flags, Home::find())?;
    let mut rules = Rules::default();
    let mut file = read_deck(&args.file, &rules, &workspace);
    // Only a catalog tells a card without a count from a heading, and gives names to a file that has none.
    let needs_cards = |deck: &Deck| {
        !deck.format.dialect().has_names()
            || !deck.diagnostics.is_empty()
            || deck.entries.iter().any(|entry| entry.spans.count.is_empty())
    };
    if asked_for_cards || file.deck.as_ref().map_or(true, needs_cards) {
        let opened = workspace.catalog()?;
        console::tell_all(&Vec::from_iter(opened.diagnostics()));
        rules.catalog = opened.catalog.into();
        file = read_deck(&args.file, &rules, &workspace);
    }
    let deck = file.deck.as_ref().map_err(Clone::clone)?;
    let entries = match file
        .review(&rules, &Decisions::default(), Assumed::AS_IT_PLAYS)
        .ok()
        .filter(|_| asked_for_cards && deck.format.dialect().numbering().is_none())
    {
        Some(revised) => {
            resolved(revised.lines(), &rules.catalog).into_iter().map(|(entry, _)| entry).collect()
        }
        None => deck.entries.clone(),
    };
    let mut diagnostics = deck.diagnostics.clone();
    let unnamed = entries
        .iter()
        .filter(|entry| entry.name.is_empty() && !deck.format.dialect().has_names())
        .count();
    diagnostics.extend((unnamed > 0).then(|| {
        Diagnostic::warning(format!("there is no name for {}", counted(unnamed, "id")))
            .with_hint("name a card map with --cards")
            .in_file(&file.path)
    }));
    if args.json {
        console.json(&deck_json(deck, &entries, &diagnostics));
        return Ok(diagnostics);
    }
    console.line(&format!(
        "{} ({})",
        deck.name.clone().unwrap_or_else(|| file.stem()),
        deck.format.name()
    ));
    for zone in entries.chunk_by(|first, second| first.zone == second.zone) {
        console.colored_line(
            &format!(
                "{}: {}",
                zone[0].zone.title(),
                counted(zone.iter().map(|entry| entry.count as usize).sum(), "card")
            ),
            Color::DarkCyan,
        );
        for entry in zone {
            let id = entry
                .id
                .filter(|_| !entry.name.is_empty())
                .map(|id| format!(" (id {id})"))
                .unwrap_or_default();
            let set = entry
                .printing
                .as_ref()
                .map(|printing| format!(" [{}]", printing.set))
                .unwrap_or_default();
            console.line(&format!(
                "{:>4} {}{id}{set}{}{}",
                entry.count,
                entry.shown_name(),
                if entry.foil { " foil" } else { "" },
                entry.tags.iter().map(|tag| format!(" #{tag}")).collect::<String>()
            ));
        }
    }
    Ok(diagnostics)
}

fn deck_json(deck: &Deck, entries: &[Entry], diagnostics: &[Diagnostic]) -> Value {
    let entry = |entry: &Entry| {
        let printing = entry.printing.as_deref();
        json!({
            "zone": entry.zone.key(), "count": entry.count, "name": entry.shown_name(), "id": entry.id, "foil": entry.foil,
            "tags": entry.tags,
            "set": printing.map(|printing| &printing.set), "number": printing.and_then(|printing| printing.number.as_ref()),
        })
    };
    let header = deck.header.as_ref().map(|header| {
        Field::ALL.into_iter().map(|field| (field.key(), header.value(field))).collect::<Value>()
    });
    json!({
        "kind": "deck", "format": deck.format.name(), "name": deck.name, "header": header,
        "entries": entries.iter().map(entry).collect::<Value>(), "comments": deck.comments, "diagnostics": diagnostics,
    })
}

fn spoiler(args: &Show, console: &mut Console) -> Outcome<Vec<Diagnostic>> {
    let file = SpoilerFile::read_with_cards(&args.file)?;
    let cards = file.spoiler.cards.iter().map(|listed| &listed.card);
    let diagnostics = file.diagnostics().collect::<Vec<Diagnostic>>();
    if args.json {
        let theme = theme_of(&file);
        console.json(&json!({ "kind": "spoiler", "cards": cards.map(|card| card_json(card, theme.as_ref())).collect::<Value>(), "diagnostics": diagnostics }));
        return Ok(diagnostics);
    }
    for card in cards {
        for face in &card.faces {
            console
                .colored_line(format!("{} {}", face.name, face.cost).trim_end(), Color::DarkCyan);
            console.line(
                format!(
                    "  {} {}",
                    face.type_line,
                    face.size.as_ref().map(Size::to_string).unwrap_or_default()
                )
                .trim_end(),
            );
            for text in [&face.rules, &face.flavor].iter() {
                for line in text.plain().lines() {
                    console.line(&format!("  {line}"));
                }
            }
        }
        let layout = (card.faces.len() > 1).then(|| card.layout.word());
        console.line(&format!(
            "  ({})",
            [layout, Some(card.rarity.word()), card.number.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<&str>>()
                .join(", ")
        ));
        console.line("");
    }
    console.line(&counted(file.spoiler.cards.len(), "card"));
    Ok(diagnostics)
}

/// Returns the theme that the set would be drawn in. If that cannot be loaded, the output names none of its templates.
pub fn theme_of(file: &SpoilerFile) -> Option<Theme> {
    let workspace =
        Workspace::open(std::slice::from_ref(&file.path), Default::default(), Home::find()).ok()?;
    workspace.theme(&file.theme()).ok()
}

pub fn card_json(card: &Card, theme: Option<&Theme>) -> Value {
    let text = |text: String| Some(text).filter(|text| !text.is_empty());
    let templates = card.sides().into_iter().flat_map(|side| {
        let name = side.faces[0].template.as_deref().or_else(|| theme?.template_name(&side));
        std::iter::repeat_n(name, side.faces.len())
    });
    let face = |(face, template): (&Face, Option<&str>)| {
        let (power, toughness, loyalty, defense) = match &face.size {
            Some(Size::Body { power, toughness }) => (Some(power), Some(toughness), None, None),
            Some(Size::Loyalty(figure)) if face.has_type("battle") => {
                (None, None, Some(figure), Some(figure))
            }
            Some(Size::Loyalty(loyalty)) => (None, None, Some(loyalty), None),
            Some(Size::Defense(defense)) => (None, None, None, Some(defense)),
            None => (None, None, None, None),
        };
        json!({
            "name": face.name, "cost": text(face.cost.to_string()), "colors": face.colors.iter().map(|color| color.letter().to_string()).collect::<Value>(),
            "type": text(face.type_line.clone()), "rules": text(face.rules.plain()), "flavor": text(face.flavor.plain()),
            "power": power, "toughness": toughness, "loyalty": loyalty, "defense": defense, "artist": face.artist, "art": face.art_file, "template": template,
        })
    };
    json!({
        "name": card.name, "layout": card.layout.word(), "rarity": card.rarity.letter(), "number": card.number,
        "faces": card.faces.iter().zip(templates).map(face).collect::<Value>(), "expansion": card.expansion, "rulings": text(card.rulings.plain()),
        "notes": text(card.design.notes.clone()), "status": text(card.design.status.clone()), "tags": text(card.design.tags.clone()),
    })
}
