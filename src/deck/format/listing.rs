//! This module reads the formats with one card on each line. It decides which lines are cards, and their zones.

use itertools::Itertools;

use super::card_line::{CardLine, zone_prefix};
use super::headings::settle_lines_without_counts;
use super::line_item::{LineItem, OwnLine};
use super::{Context, DeckReader, Format};
use crate::deck::{Deck, Zone};
use crate::text::limits::check_field;
use crate::text::lines::{Line, lines};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, pattern, span_of};

pub fn read(text: &str, context: Context<'_>) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Text);
    let mut items = Vec::new();
    let mut in_metadata = false;
    for line in without_double_spacing(text) {
        let item = check_field(line.text)
            .and_then(|()| classify(line.trimmed(), &mut in_metadata, &mut deck.format, context));
        let item = item.map_err(|error| error.at_line(line.number))?;
        if !matches!((&item, items.last()), (LineItem::Blank, Some((_, LineItem::Blank)))) {
            items.push((line, item));
        }
    }
    settle_lines_without_counts(&mut items, context, &mut deck.diagnostics);
    refuse_prose(&items, context)?;
    if let Some(at) = commander_comment(&items) {
        items[at].1 = LineItem::Zone(Zone::Commander);
    }
    let marked_lines = items
        .iter()
        .any(|(_, item)| matches!(item, LineItem::Card(card) if card.zone == Some(Zone::Side)));
    let sideboard_gap = sideboard_gap(&items, deck.format);
    let is_forges = items
        .iter()
        .any(|(line, _)| pattern!(r"(?i-u)^\[(?:metadata|main)\]$").is_match(line.trimmed()));
    let mut zone = Zone::Main;
    let mut set_by_comment = false;
    let mut after_category = false;
    let mut heading = Box::default();
    for (at, (line, item)) in items.into_iter().enumerate() {
        let follows_category =
            std::mem::replace(&mut after_category, matches!(item, LineItem::Category));
        match &item {
            LineItem::Category => heading = tags_of_heading(line.trimmed()),
            LineItem::Card(_) => {}
            _ if follows_category => {}
            _ => heading = Box::default(),
        }
        match item {
            LineItem::Card(card) => {
                // Archidekt lists its categories by the alphabet, with the sideboard among them.
                if follows_category && card.has_category && card.zone.is_none() {
                    zone = Zone::Main;
                }
                let mut entry = card.entry;
                // Once lines name their own categories, a line that names none does not take the heading's.
                if card.has_category {
                    heading = Box::default();
                }
                if entry.tags.is_empty() {
                    entry.tags.clone_from(&heading);
                }
                entry.zone = card.zone.unwrap_or(zone);
                entry.line = line.number;
                entry.spans.row = span_of(text, line.trimmed());
                deck.entries.push(entry);
            }
            LineItem::Blank if Some(at) == sideboard_gap => zone = Zone::Side,
            LineItem::Blank | LineItem::Category
                if matches!(zone, Zone::Commander | Zone::Companion)
                    && deck.entries.last().is_some_and(|last| last.zone == zone) =>
            {
                zone = Zone::Main
            }
            // A section that Forge does not know is no part of its deck. Elsewhere such a line heads a category.
            LineItem::Category if line.trimmed().starts_with('[') && is_forges => {
                zone = Zone::Maybe
            }
            LineItem::Category if line.trimmed().starts_with('[') && zone != Zone::Side => {
                zone = Zone::Main
            }
            // Among the deck's categories, "Tokens" heads cards that make tokens. After the sideboard it heads tokens.
            LineItem::Category
                if (matches!(zone, Zone::Side | Zone::Pile(_)) || line.trimmed() == "TOKENS:")
                    && let Some(pile) = Zone::named(without_tally(line.trimmed())) =>
            {
                zone = pile;
                after_category = true;
            }
            LineItem::Category
                if deck.entries.last().is_some_and(|last| last.zone == zone)
                    && zone == Zone::Maybe =>
            {
                zone = Zone::Main
            }
            LineItem::Zone(named) => {
                zone = named;
                set_by_comment = false;
            }
            LineItem::Comment(comment) => match zone_of_comment(comment)
                .filter(|&named| named != Zone::Side || !marked_lines)
            {
                Some(named) => {
                    zone = named;
                    set_by_comment = true;
                }
                None => {
                    zone = if set_by_comment && zone == Zone::Maybe { Zone::Main } else { zone };
                    deck.comments.push(comment.to_owned());
                }
            },
            LineItem::Name(name) => {
                deck.name = Some(name.to_owned()).filter(|name| !name.is_empty())
            }
            LineItem::Unknown => deck.keep_unknown(line.number, line.trimmed()),
            LineItem::Blank | LineItem::Category | LineItem::Setting => {}
        }
    }
    Ok(deck)
}

/// Some programs put a blank line after every line. Only a wider gap then parts anything, so one of each is left out.
fn without_double_spacing(text: &str) -> impl Iterator<Item = Line<'_>> {
    const ENOUGH_TO_TELL: usize = 6;
    let filled = || lines(text).map(|line| !line.trimmed().is_empty());
    let is_double_spaced = filled().tuple_windows().all(|(first, second)| !(first && second))
        && filled().filter(|&is_filled| is_filled).count() >= ENOUGH_TO_TELL;
    let mut is_spacing = false;
    lines(text).filter(move |line| {
        !std::mem::replace(&mut is_spacing, is_double_spaced && !line.trimmed().is_empty())
    })
}

fn classify<'a>(
    row: &'a str,
    in_metadata: &mut bool,
    format: &mut Format,
    context: Context<'_>,
) -> Outcome<LineItem<'a>> {
    // A surer sign of a format replaces a weaker one.
    let mut shows = |sign: Format| {
        if sign.dialect().sign_strength > format.dialect().sign_strength {
            *format = sign;
        }
    };
    if row.trim_matches([',', ';', '\t']).is_empty() {
        return Ok(LineItem::Blank);
    }
    for &owner in Format::ALL {
        let DeckReader::Lines(own_line) = owner.dialect().reader else {
            continue;
        };
        let item = match own_line(row) {
            None => continue,
            Some(OwnLine::Setting) => return Ok(LineItem::Setting),
            Some(OwnLine::OpensSettings) => LineItem::Setting,
            Some(OwnLine::Zone(zone)) => LineItem::Zone(zone),
            Some(OwnLine::Category) => LineItem::Category,
        };
        *in_metadata = matches!(item, LineItem::Setting);
        shows(owner);
        return Ok(item);
    }
    if !row.starts_with(|c: char| c.is_ascii_digit()) {
        let name = pattern!(r"(?i-u)^(?://\s*)?(?:deck ?)?name(?:\s*[:=]\s*|( +))")
            .captures(row)
            .filter(|found| *in_metadata || found.get(1).is_none());
        if let Some(found) = name {
            return Ok(LineItem::Name(&row[found[0].len()..]));
        }
        if let Some(comment) = ["//", "#", ">", ";"].iter().find_map(|mark| row.strip_prefix(mark))
        {
            shows(if row.starts_with("//") { Format::Apprentice } else { Format::Text });
            return Ok(LineItem::Comment(comment.trim()));
        }
        let heading = without_tally(row);
        let named = Zone::named(heading).filter(|&zone| zone != Zone::TOKENS);
        if let Some(zone) = named.filter(|_| row.ends_with(':') || !context.known.is_card(row)) {
            // Only Arena translates the heading, into Spanish, Italian, or a language with letters of its own.
            let is_translated = !row.is_ascii() || matches!(heading, "Mazo" | "Mazzo");
            let is_arenas = row == "Deck" || (zone == Zone::Main && is_translated);
            shows(if is_arenas { Format::Arena } else { Format::Text });
            *in_metadata = false;
            return Ok(LineItem::Zone(zone));
        }
        if *in_metadata {
            return Ok(LineItem::Setting);
        }
        if is_category(heading) || row.ends_with(':') {
            return Ok(LineItem::Category);
        }
        if let Some((Zone::Main, name)) = zone_prefix(row)
            .filter(|(_, rest)| !rest.starts_with(char::is_numeric) && !context.known.is_card(rest))
        {
            return Ok(LineItem::Name(name));
        }
    }
    *in_metadata = false;
    let card = CardLine::read(row, context.known)?;
    if card.has_count
        && (is_category(&card.entry.name) || card.entry.name.eq_ignore_ascii_case("cards"))
    {
        return Ok(LineItem::Category);
    }
    if !card.entry.name.contains(|c: char| c.is_alphabetic() || c == '_') {
        return Ok(LineItem::Unknown);
    }
    shows(card.format.filter(|_| !card.has_category).unwrap_or(Format::Text));
    Ok(LineItem::Card(card))
}

/// Turns `== Sideboard (15): ==` into `Sideboard`.
fn without_tally(heading: &str) -> &str {
    heading
        .trim_matches(|c: char| c.is_ascii_digit() || " \t:()=-*".contains(c))
        .trim_end_matches(" cards")
        .trim_end_matches(|c: char| c.is_ascii_digit() || " :(".contains(c))
}

/// A heading of the author's own is a tag of the cards below it, up to the next gap.
fn tags_of_heading(row: &str) -> Box<[String]> {
    let heading = without_tally(row);
    let is_own = !is_category(heading)
        && !row.starts_with(['[', '.'])
        && !heading.eq_ignore_ascii_case("cards");
    is_own.then(|| heading.to_owned()).filter(|tag| !tag.is_empty()).into_iter().collect()
}

fn is_category(heading: &str) -> bool {
    pattern!(r"(?i-u)^(?:creatures?|lands?|(?:other )?spells?|instants?|sorcer(?:y|ies)|instants (?:and|&) sorc(?:\.|eries)|artifacts?|enchantments?|planeswalkers?|battles?|tokens|other)$").is_match(heading)
}

/// A comment can open a sideboard or a maybeboard, but `// Commander` only heads a category of the main deck.
fn zone_of_comment(comment: &str) -> Option<Zone> {
    Zone::of_category(without_tally(comment))
        .filter(|zone| !matches!(zone, Zone::Commander | Zone::Companion))
}

fn heads_leaders(comment: &str) -> bool {
    matches!(Zone::named(without_tally(comment)), Some(Zone::Commander | Zone::Companion))
}

/// Finds ManaBox's `// COMMANDER`. It heads the first one or two cards, and no other comment heads the next block.
fn commander_comment(items: &[(Line<'_>, LineItem<'_>)]) -> Option<usize> {
    let is_card = |(_, item): &(Line<'_>, LineItem<'_>)| matches!(item, LineItem::Card(_));
    let first = items.iter().position(is_card)?;
    let size = items[first..].iter().take_while(|item| is_card(item)).count();
    let is_over_leaders = matches!(items[first.checked_sub(1)?].1, LineItem::Comment(comment) if Zone::named(without_tally(comment)) == Some(Zone::Commander));
    let ends_with_a_gap = matches!(
        items.get(first + size..first + size + 2)?,
        [(_, LineItem::Blank), (_, LineItem::Card(_))]
    );
    (is_over_leaders && size <= 2 && ends_with_a_gap).then(|| first - 1)
}

fn refuse_prose(items: &[(Line<'_>, LineItem<'_>)], context: Context<'_>) -> Outcome<()> {
    let tally = |wanted: &dyn Fn(&LineItem<'_>) -> bool| {
        items.iter().filter(|(_, item)| wanted(item)).count()
    };
    let cards = tally(&|item| matches!(item, LineItem::Card(_)));
    let unknown = tally(&|item| matches!(item, LineItem::Unknown));
    let counted = tally(&|item| matches!(item, LineItem::Card(card) if card.has_count));
    let bare_list_will_do = !super::is_deck_suffix(context.suffix) && context.suffix != "csv";
    if (counted > 0 && counted * 2 >= unknown) || (bare_list_will_do && cards > unknown * 2) {
        return Ok(());
    }
    let offender = items
        .iter()
        .find(|(_, item)| matches!(item, LineItem::Unknown))
        .or_else(|| items.iter().find(|(_, item)| matches!(item, LineItem::Card(_))));
    let error = match offender {
        Some((line, _)) => Diagnostic::error(format!(
            "it is no deck: {} is not a card line",
            quoted(line.trimmed())
        ))
        .at_line(line.number),
        None => Diagnostic::error("it is no deck: it lists no cards").at_line(1),
    };
    Err(error.with_hint("a card line is a count and a name, such as \"4 Lightning Bolt\""))
}

/// Where nothing else marks a zone, the one blank line between cards starts the sideboard.
fn sideboard_gap(items: &[(Line<'_>, LineItem<'_>)], format: Format) -> Option<usize> {
    let is_beyond = |(_, item): &(Line<'_>, LineItem<'_>)| {
        matches!(item, LineItem::Zone(Zone::Pile(_) | Zone::Maybe))
    };
    let has_side = items.iter().any(|(_, item)| matches!(item, LineItem::Zone(Zone::Side)));
    let items =
        &items[..items.iter().position(is_beyond).filter(|_| !has_side).unwrap_or(items.len())];
    let marks_a_zone = |item: &LineItem<'_>| match item {
        LineItem::Card(card) => card.zone.is_some() || card.has_category,
        LineItem::Zone(zone) => *zone == Zone::Side,
        LineItem::Comment(comment) => zone_of_comment(comment) == Some(Zone::Side),
        _ => false,
    };
    if !format.dialect().gap_starts_sideboard || items.iter().any(|(_, item)| marks_a_zone(item)) {
        return None;
    }
    let is_card = |(_, item): &(Line<'_>, LineItem<'_>)| matches!(item, LineItem::Card(_));
    let main_heading = items.iter().rposition(|(_, item)| matches!(item, LineItem::Zone(_)));
    if main_heading.is_some_and(|at| !matches!(items[at].1, LineItem::Zone(Zone::Main))) {
        return None;
    }
    // The gap after a block of commanders only ends that block.
    let leaders = items.iter().rposition(
        |(_, item)| matches!(item, LineItem::Comment(comment) if heads_leaders(comment)),
    );
    let after_leaders = leaders
        .and_then(|from| (from..items.len()).find(|&at| matches!(items[at].1, LineItem::Blank)));
    let first = (main_heading.max(after_leaders).unwrap_or(0)..items.len())
        .find(|&at| is_card(&items[at]))?;
    let mut gaps = (first..items.iter().rposition(is_card)?)
        .filter(|&at| matches!(items[at].1, LineItem::Blank));
    gaps.next().filter(|&gap| gaps.next().is_none() && is_card(&items[gap + 1]))
}
