//! Whatever is written must read back as the deck that was meant.
//!
//! A plain list tells its zones by gaps and by order, so removing or moving one line can change the zone of others.
//! Such a list gets a heading above each line that would be misread.

use std::collections::BTreeMap;

use super::format::{self, Context};
use super::revision::Revision;
use super::{Deck, Entry, Source, Zone};
use crate::text::lines::line_ending;
use crate::text::{Diagnostic, Outcome};

/// Each heading settles one run of lines, and no list needs more of them than this.
const MOST_HEADINGS: usize = 16;

fn sizes_of_zones<'a>(entries: impl Iterator<Item = &'a Entry>) -> BTreeMap<Zone, u64> {
    let mut sizes = BTreeMap::new();
    for entry in entries.filter(|entry| entry.count > 0) {
        *sizes.entry(entry.zone).or_default() += u64::from(entry.count);
    }
    sizes
}

impl Deck {
    /// Returns the bytes of the revised deck, or an error if its format cannot hold that deck.
    pub fn written(&self, revision: &Revision, context: Context<'_>) -> Outcome<Vec<u8>> {
        let mut bytes = self.revised(revision)?;
        if matches!(self.source, Source::Binary(_)) || self.keeps_its_shape(revision) {
            return Ok(bytes);
        }
        let meant = self.in_written_order(revision);
        for _ in 0..MOST_HEADINGS {
            let Ok(read) = format::read(&bytes, context) else {
                break;
            };
            match read.first_misread(&meant) {
                Some((entry, zone)) => bytes = read.with_heading(entry, zone)?,
                None if sizes_of_zones(meant.iter().copied())
                    == sizes_of_zones(read.entries.iter()) =>
                {
                    return Ok(bytes);
                }
                None => break,
            }
        }
        Err(Diagnostic::error("this file cannot hold the deck after that change")
            .with_hint("save it in another format first"))
    }

    /// Says whether every line keeps its place, zone and count, as it does when only names and ids are corrected.
    fn keeps_its_shape(&self, revision: &Revision) -> bool {
        let shape = |entry: &Entry| (entry.zone, entry.count);
        let new = revision.rows.iter().map(|row| (row.place, shape(&row.entry)));
        new.eq(self.entries.iter().map(shape).enumerate())
    }

    /// The rows of zones that the source lacks come last, one zone after another.
    fn in_written_order<'a>(&self, revision: &'a Revision) -> Vec<&'a Entry> {
        let mut rows = Vec::from_iter(&revision.rows);
        rows.sort_by_cached_key(|row| (row.place >= self.entries.len()).then_some(row.entry.zone));
        rows.into_iter().map(|row| &row.entry).collect()
    }

    /// Finds the first line of a list that is read in the wrong zone, and returns it with the zone that was meant.
    fn first_misread(&self, meant: &[&Entry]) -> Option<(&Entry, Zone)> {
        if self.format.dialect().heading.is_none() || self.entries.len() != meant.len() {
            return None;
        }
        let mut pairs = self.entries.iter().zip(meant.iter().map(|entry| entry.zone));
        pairs.find(|(read, zone)| read.zone != *zone)
    }

    /// Returns the bytes of this list with a zone's heading added above one of its lines.
    fn with_heading(&self, entry: &Entry, zone: Zone) -> Outcome<Vec<u8>> {
        let mut text = self.text().to_owned();
        let start_of_line = |at: usize| text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let mut start = start_of_line(entry.spans.row.start);
        // A heading of the author's own must stay directly above the cards that it tags.
        let above = start_of_line(text[..start].trim_end().len());
        if entry.tags.iter().any(|tag| text[above..start].trim_start().starts_with(tag)) {
            start = above;
        }
        let heading = self.format.dialect().heading.map(|heading| heading(zone));
        let line = heading.unwrap_or_default() + line_ending(&text, "\n");
        text.insert_str(start, &line);
        let bytes = self.encoding().and_then(|encoding| encoding.encode(&text).ok());
        bytes.ok_or_else(|| Diagnostic::error("the file's encoding cannot hold a heading"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::catalog::Catalog;
    use crate::deck::EntryId;
    use crate::review::deck::Rules;
    use crate::review::deck::editing::EditedLine;
    use crate::review::deck::review;
    use crate::review::deck::{Assumed, Decisions};

    const LISTS: [&str; 7] = [
        "1 Ant\n9 Bee\n\n2 Cat\n3 Elk\n",
        "1 Ant\n\n9 Bee\n\n2 Cat\n3 Elk\n",
        "1 Ant\r\n\r\n9 Bee\r\n2 Cat\r\n3 Elk",
        "Commander\n1 Ant\n\n9 Bee\n2 Cat\n\nSideboard\n3 Elk\n",
        "// COMMANDER\n1 Ant\n\n9 Bee\n2 Cat\n3 Elk\n",
        "Ramp:\n1 Ant\n\nBurn:\n9 Bee\n2 Cat\n\n3 Elk\n",
        "Deck\n1 Ant\n9 Bee\n\n2 Cat\n\nMaybeboard\n3 Elk\n",
    ];

    type Cards = Vec<(Zone, u32, String)>;

    fn cards<'a>(entries: impl Iterator<Item = &'a Entry>) -> Cards {
        let mut cards: Vec<_> =
            entries.map(|entry| (entry.zone, entry.count, entry.name.clone())).collect();
        cards.sort();
        cards
    }

    /// Leaves, removes or moves each of a list's four lines. Returns the text, what it holds, and what was meant.
    fn edited(list: &str, steps: &[usize]) -> (String, [Cards; 2]) {
        let context =
            Context { known: &Catalog::default(), foil_bit: Default::default(), suffix: "txt" };
        let deck = format::read(list.as_bytes(), context).unwrap();
        let mut decisions = Decisions::default();
        for (at, &step) in steps.iter().enumerate() {
            let line = EditedLine::Source(EntryId(at));
            match [Zone::Main, Zone::Side, Zone::Commander, Zone::Maybe].get(step) {
                Some(&zone) => drop(line.move_to(zone, &deck, &mut decisions)),
                None if step == 4 && at != 1 => line.set_count(0, &deck, &mut decisions),
                None => {}
            }
        }
        let revision = review(&deck, "", &Rules::default(), &decisions, Assumed::NOTHING).revision;
        let bytes = deck.written(&revision, context).unwrap();
        let read = format::read(&bytes, context).unwrap();
        let meant = cards(revision.rows.iter().map(|row| &row.entry));
        (read.text().to_owned(), [cards(read.entries.iter()), meant])
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_list_holds_any_edit(list in 0..LISTS.len(), steps in prop::collection::vec(0..8_usize, 4)) {
            let (text, [read, meant]) = edited(LISTS[list], &steps);
            prop_assert_eq!(read, meant, "{}", text);
        }
    }

    #[test]
    fn a_list_gets_only_the_headings_that_it_needs() {
        assert_eq!(
            edited(LISTS[0], &[2]).0,
            "9 Bee\n\nSideboard\n2 Cat\n3 Elk\n\nCommander\n1 Ant\n"
        );
        assert_eq!(edited(LISTS[0], &[4]).0, "9 Bee\n\n2 Cat\n3 Elk\n");
    }

    #[test]
    fn a_gap_does_not_start_the_sideboard_when_the_last_marked_card_goes() {
        let (text, [read, meant]) = edited("// NAME: A\n1 Ant\n\n9 Bee\nSB: 2 Cat\n", &[7, 7, 4]);
        assert_eq!(read, meant, "{text}");
    }
}
