//! This module handles a line's tags in Moxfield's style (`#ramp #!staple`) and Archidekt's (`[Ramp,Commander{top}]`).

use crate::deck::Zone;
use crate::text::pattern;

/// Says whether a tag only tells where the card is or how it is printed, and so is not one of the user's own.
fn is_a_mark(tag: &str) -> bool {
    let zone = tag.strip_prefix('!').and_then(Zone::named);
    zone == Some(Zone::Commander) || tag.eq_ignore_ascii_case("!foil")
}

fn hashed(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"\s#").split(text).skip(1).map(str::trim).filter(|tag| !tag.is_empty())
}

/// Reads the tags at the end of a line. `text` starts at the space before the first `#`.
pub fn after_hashes(text: &str) -> impl Iterator<Item = String> {
    hashed(text).filter(|tag| !is_a_mark(tag)).map(str::to_owned)
}

fn name_of(category: &str) -> &str {
    category.split('{').next().unwrap_or("").trim()
}

/// Reads the tags in a list of categories, or in what the user has typed. The name of a zone is not a tag.
pub fn listed(text: &str) -> impl Iterator<Item = String> {
    let names = text.split([',', ';', '#']).map(name_of);
    names.filter(|name| !name.is_empty() && Zone::of_category(name).is_none()).map(str::to_owned)
}

/// Rewrites a line with other tags, in the style that the line or its deck uses.
pub fn retagged(deck: &crate::deck::Deck, row: &str, tags: &[String]) -> String {
    let categories = pattern!(r"\s+\[([^\[\]]*[^\[\]A-Z0-9_:# -][^\[\]]*)\](\s+\^[^^]*\^)?$");
    let has_categories = |row: &str| {
        categories.captures(row).is_some_and(|found| !found[1].eq_ignore_ascii_case("foil"))
    };
    let written =
        || deck.entries.iter().filter_map(|entry| deck.text().get(entry.spans.row.clone()));
    let tail = pattern!(r"\s+#(?:[^0-9].*)?$").find(row);
    if tail.is_some() || !written().any(has_categories) {
        let start = tail.map_or(row.len(), |tail| tail.start());
        let marks = hashed(&row[start..]).filter(|tag| is_a_mark(tag));
        return marks
            .chain(tags.iter().map(String::as_str))
            .fold(row[..start].to_owned(), |row, tag| row + " #" + tag);
    }
    let found = categories.captures(row).filter(|_| has_categories(row));
    let part =
        |at: usize| found.as_ref().and_then(|found| found.get(at)).map_or("", |part| part.as_str());
    let old = || part(1).split(',');
    let as_written =
        |tag: &String| old().find(|category| name_of(category) == tag).unwrap_or(tag).to_owned();
    let zones =
        old().filter(|category| Zone::of_category(name_of(category)).is_some()).map(str::to_owned);
    let all: Vec<String> = zones.chain(tags.iter().map(as_written)).collect();
    let brackets = if all.is_empty() { String::new() } else { format!(" [{}]", all.join(",")) };
    format!("{}{brackets}{}", &row[..row.len() - part(0).len()], part(2))
}
