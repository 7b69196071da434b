//! This module reads one line of a text deck, with whatever a program or a site puts around the name.

use super::Format;
use crate::card::Printing;
use crate::deck::{Entry, KnownCards, Spans, Zone, copies};
use crate::text::{Outcome, pattern, span_of, strip_prefix_any_case};

/// Splits a line such as `COMMANDER: 1 Sliver Queen` into its zone and the rest.
pub fn zone_prefix(row: &str) -> Option<(Zone, &str)> {
    let (prefix, rest) = row
        .split_once([':', '：'])
        .filter(|(prefix, _)| prefix.len() < 40 && !prefix.contains(char::is_numeric))?;
    Some((Zone::named(prefix)?, rest.trim_start()))
}

pub struct CardLine {
    pub entry: Entry,
    pub has_count: bool,
    /// This is set if the line itself names a zone.
    pub zone: Option<Zone>,
    /// This is the format that the line's marks belong to.
    pub format: Option<Format>,
    pub has_category: bool,
    has_tab_after_count: bool,
}

impl CardLine {
    /// Reads `row`. Its spans count from the row's start.
    pub fn read(row: &str, known: &dyn KnownCards) -> Outcome<Self> {
        let mut line = Self {
            entry: Entry { count: 1, ..Entry::default() },
            has_count: false,
            zone: None,
            format: None,
            has_category: false,
            has_tab_after_count: pattern!(r"^[0-9]+\t").is_match(row),
        };
        let mut rest = row;
        if let Some((zone, after)) = zone_prefix(row).filter(|_| !known.is_card(row)) {
            rest = after;
            line.zone = Some(zone);
            line.format = strip_prefix_any_case(row, "SB:").map(|_| Format::Apprentice);
        }
        let mut count = &rest[..0];
        let found =
            pattern!(r"^(?:[-*•] +)?(?:([0-9]+)(?:[xX×]\s+|\s+[xX×]\s+|\s*[,;\t]\s+|\s+)|([0-9]{1,2})[,;]|[xX]([0-9]+)\s+)").captures(rest);
        if let Some((found, digits)) =
            found.as_ref().and_then(|found| Some((found, found.iter().skip(1).flatten().next()?)))
        {
            // `1996 World Champion` is one card, and so is `70,000 Light-Years from Home`.
            let is_year = digits.len() == 4
                && ("1993".."2100").contains(&digits.as_str())
                && found[0].trim_end() == digits.as_str();
            let is_thousands = found.get(2).is_some()
                && rest[found[0].len()..].starts_with(|c: char| c.is_ascii_digit());
            if !(is_year || is_thousands || known.is_card(rest)) {
                count = digits.as_str();
                rest = &rest[found[0].len()..];
            }
        } else if let Some(found) =
            pattern!(r"\s+[xX]([0-9]{1,2})$").captures(rest).filter(|_| !known.is_card(rest))
        {
            count = &rest[rest.len() - found[1].len()..];
            rest = &rest[..rest.len() - found[0].len()];
        }
        if !count.is_empty() {
            line.entry.count = copies(count)?;
            line.has_count = true;
        }
        if let Some(found) = pattern!(r"^\[([^\]:#]{0,12})(?:[:#]([^\]]*))?\]\s*").captures(rest) {
            line.format = Some(if found.get(2).is_some() { Format::Xmage } else { Format::Mws });
            line.set_printing(&found[1], found.get(2).map(|number| number.as_str()));
            rest = &rest[found[0].len()..];
        }
        // No program writes this many marks, and each costs a pass over the line.
        for _ in 0..12 {
            let shorter =
                if known.is_card(rest) { None } else { line.without_last_mark(rest, known) };
            let Some(shorter) = shorter.filter(|name| !name.is_empty()) else {
                break;
            };
            rest = shorter.trim_end();
        }
        rest.clone_into(&mut line.entry.name);
        line.entry.spans =
            Spans { count: span_of(row, count), name: span_of(row, rest), ..Spans::default() };
        Ok(line)
    }

    fn add_tags(&mut self, tags: impl Iterator<Item = String>) {
        self.entry.tags = tags.chain(std::mem::take(&mut self.entry.tags)).collect();
    }

    fn set_printing(&mut self, set: &str, number: Option<&str>) {
        // Digits alone are a collector number.
        if !set.bytes().all(|byte| byte.is_ascii_digit()) && set != UNKNOWN_SET {
            self.entry.printing = Some(Box::new(Printing {
                set: set.to_owned(),
                number: number.map(|number| number.trim_start_matches('#').to_owned()),
            }));
        }
    }

    /// Takes note of the last mark after the name, and returns what is before it.
    fn without_last_mark<'a>(&mut self, text: &'a str, known: &dyn KnownCards) -> Option<&'a str> {
        // What follows a tab is a spreadsheet's further columns. A name with a tab in place of a space is still a name.
        if let Some((name, _)) = text
            .split_once('\t')
            .filter(|(name, _)| name.contains(char::is_alphabetic) && self.has_tab_after_count)
        {
            return Some(name);
        }
        if !text.contains(['#', '|', '^', '[', '<', '(', '*', '+']) {
            return None;
        }
        let before = |mark: &str| Some(&text[..text.len() - mark.len()]);
        if let Some(tags) = pattern!(r"\s+#(?:[^0-9].*)?$").find(text) {
            if tags.as_str().to_lowercase().contains("!commander") {
                self.zone = Some(Zone::Commander);
            }
            self.entry.foil |= tags.as_str().to_lowercase().contains("!foil");
            self.add_tags(super::tags::after_hashes(tags.as_str()));
            return before(tags.as_str());
        }
        if let Some((name, printing)) = text.split_once('|') {
            let mut parts = printing.split('|');
            let set = parts.next().unwrap_or("");
            let number = parts.find_map(|part| part.strip_prefix('[')?.strip_suffix(']'));
            self.set_printing(set.trim(), number);
            self.format = Some(Format::Forge);
            return Some(name);
        }
        if let Some(found) = pattern!(r"(?i-u)\s+(?:\*([A-Z]{1,5})\*|\((F|foil)\))$").captures(text)
        {
            match found.get(1).map(|flag| flag.as_str().to_uppercase()).as_deref() {
                Some("CMDR") => self.zone = Some(Zone::Commander),
                flag => self.entry.foil |= matches!(flag, None | Some("F" | "E" | "FOIL")),
            }
            return before(&found[0]);
        }
        if let Some(found) = pattern!(r"[)\]] +\S*[0-9]\S*( +[FE])$").captures(text) {
            self.entry.foil = true;
            return before(&found[1]);
        }
        // Shops add these words to describe a printing.
        let treatment = pattern!(
            r"(?i-u)\s+\((?:(?:borderless|showcase|retro|extended|alternate|full|frame|art|etched|foil|surge|galaxy|textured|rainbow|halo|anime|serialized|serial|numbered|promo|prerelease|textless|white|border|future|sight|schematic|jp)[ -]?)+\)$"
        );
        if let Some(found) = treatment.find(text) {
            self.entry.foil |= pattern!("(?i-u)foil|etched").is_match(found.as_str());
            return before(found.as_str());
        }
        // This matches `[FDN:140]`, `(FDN #140)`, `[FDN-140]` and `[FDN] 140`.
        let numbered = pattern!(
            r"\s+(?:[\[(]([A-Za-z0-9_]{2,6} ?[:#]|[A-Z0-9_]{2,6}[- ]) ?([A-Z0-9]{0,4}-?[0-9]{1,5}\S?)[\])]|\[([A-Za-z0-9_]{2,6})\]\s+(#?[0-9]{1,5}\S?))$"
        );
        if let Some(found) = numbered.captures(text) {
            let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
            let set = parts.next().unwrap_or("").trim_end_matches([' ', ':', '#', '-']);
            self.set_printing(set, parts.next());
            return before(&found[0]);
        }
        if let Some(found) = pattern!(r"\s+\[([^\[\]]*)\]$").captures(text) {
            self.read_brackets(&found[1]);
            return before(&found[0]);
        }
        if let Some(found) = pattern!(r"\s+(?:\^[^^]*\^|<[^<>]*>|\([0-9]{1,2}\))$").find(text) {
            return before(found.as_str());
        }
        // Without a number, `(Used)` is part of a name and `(DOM)` a set.
        let arena = pattern!(
            r"\s+\((?:([A-Za-z0-9_]{0,7})\)\s+([^\s(]\S*)|([A-Z0-9_]{0,4}|[a-z0-9]{3,4})\))$"
        );
        if let Some(found) = arena.captures(text) {
            let set = found.get(1).or(found.get(3)).map_or("", |set| set.as_str());
            self.set_printing(
                if set == "DAR" { "DOM" } else { set },
                found.get(2).map(|number| number.as_str()),
            );
            self.format = self.format.or(Some(Format::Arena));
            return before(&found[0]);
        }
        // Any other word in parentheses may be part of the name, unless the catalog knows the name without it.
        if let Some(found) = pattern!(r"\s+\(\w{1,8}\)$").find(text) {
            return before(found.as_str()).filter(|name| known.is_card(name));
        }
        let name = text.strip_suffix('+')?;
        self.entry.foil = true;
        Some(name)
    }

    /// Reads a set code or Archidekt's categories. The first category decides the zone.
    fn read_brackets(&mut self, inside: &str) {
        if ["foil", "etched", "f"].iter().any(|word| inside.eq_ignore_ascii_case(word)) {
            self.entry.foil = true;
            return;
        }
        if pattern!(r"^[A-Z0-9_]{2,6}$").is_match(inside) {
            return self.set_printing(inside, None);
        }
        self.has_category = true;
        self.add_tags(super::tags::listed(inside));
        let first = inside.split(',').next().unwrap_or("");
        let zone = Zone::of_category(first.split('{').next().unwrap_or(""));
        self.zone = zone.or(first.contains("{noDeck}").then_some(Zone::Maybe)).or(self.zone);
    }
}

/// This code is written where a format needs a set and none is known.
pub const UNKNOWN_SET: &str = "UNK";
