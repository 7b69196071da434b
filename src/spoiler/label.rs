//! The fields of a record, and the many ways in which lists label them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Name,
    Color,
    Cost,
    Type,
    Size,
    Rules,
    Flavor,
    Rarity,
    Number,
    ArtFile,
    Artist,
    Expansion,
    SaveAs,
    Rulings,
    Layout,
    Border,
    Loyalty,
    Defense,
    Template,
    Crop,
    Reminders,
    Notes,
    Status,
    Tags,
    SetName,
    SetCode,
    Format,
    Theme,
    Symbol,
    Copyright,
    Keyword,
    Reminder,
}

/// The fields that only a set has, as in [`LABELS`].
const SET_LABELS: [(Field, &str, &[&str]); 16] = [
    (Field::Crop, "Crop", &["crop"]),
    (Field::Loyalty, "Loyalty", &["loyalty"]),
    (Field::Defense, "Defense", &["defense", "defence"]),
    (Field::Template, "Template", &["template"]),
    (Field::Reminders, "Reminders", &["reminders"]),
    (Field::Notes, "Notes", &["notes", "note"]),
    (Field::Status, "Status", &["status"]),
    (Field::Tags, "Tags", &["tags", "tag"]),
    (Field::SetName, "Set Name", &["setname"]),
    (Field::SetCode, "Set Code", &["setcode"]),
    (Field::Format, "Format", &["format"]),
    (Field::Theme, "Theme", &["theme"]),
    (Field::Symbol, "Symbol", &["symbol", "setsymbol"]),
    (Field::Copyright, "Copyright", &["copyright"]),
    (Field::Keyword, "Keyword", &["keyword"]),
    (Field::Reminder, "Reminder", &["reminder", "remindertext"]),
];

/// Each field's own label, and the others that it goes by: lower-case letters and `#`.
const LABELS: [(Field, &str, &[&str]); 16] = [
    (
        Field::Name,
        "Card Name",
        &["cardname", "cardtitle", "name", "title"],
    ),
    (
        Field::Color,
        "Color",
        &["color", "cardcolor", "colour", "cardcolour"],
    ),
    (Field::Cost, "Cost", &["cost", "manacost", "castingcost"]),
    (
        Field::Type,
        "Type",
        &["type", "cardtype", "typeclass", "typeandclass", "typeline"],
    ),
    (
        Field::Size,
        "Pow/Tgh",
        &[
            "powtgh",
            "powtou",
            "pwrtgh",
            "powtough",
            "offdef",
            "loyalty",
            "pt",
            "powertoughness",
        ],
    ),
    (
        Field::Rules,
        "Rules Text",
        &["rulestext", "cardtext", "rules", "text", "oracletext"],
    ),
    (
        Field::Flavor,
        "Flavor Text",
        &["flavortext", "flavourtext", "flavor", "flavour"],
    ),
    (Field::Rarity, "Rarity", &["rarity", "setrarity"]),
    (
        Field::Number,
        "Card Number",
        &["cardnumber", "card#", "number", "setnumber", "cardno"],
    ),
    (Field::ArtFile, "Artfile", &["artfile"]),
    (
        Field::Artist,
        "Artist",
        &["artist", "artists", "illus", "illustrator"],
    ),
    (Field::Expansion, "Expansion", &["expansion"]),
    (Field::SaveAs, "Save As", &["saveas"]),
    (Field::Rulings, "Rulings", &["rulings"]),
    (Field::Layout, "Layout", &["layout"]),
    (Field::Border, "Border", &["border"]),
];

impl Field {
    #[rustfmt::skip]
    pub const OF_A_FACE: [Self; 24] = [
        Self::Name, Self::Cost, Self::Color, Self::Type, Self::Size, Self::Loyalty, Self::Defense, Self::Rules,
        Self::Flavor, Self::Rarity, Self::Number, Self::Notes, Self::Status, Self::Tags, Self::ArtFile, Self::Artist,
        Self::Crop, Self::Layout, Self::Template, Self::Reminders, Self::Rulings, Self::Expansion, Self::SaveAs, Self::Border,
    ];
    #[rustfmt::skip]
    pub const OF_A_HEADER: [Self; 9] = [
        Self::SetName, Self::SetCode, Self::Format, Self::Theme, Self::Symbol, Self::Artist, Self::Copyright,
        Self::Reminders, Self::Notes,
    ];
    pub const OF_A_KEYWORD: [Self; 3] = [Self::Keyword, Self::Reminder, Self::Notes];

    /// Those of an old list.
    pub fn all() -> impl Iterator<Item = Self> {
        LABELS.iter().map(|(field, ..)| *field)
    }

    pub fn label(self) -> &'static str {
        LABELS
            .iter()
            .chain(&SET_LABELS)
            .find(|(field, ..)| *field == self)
            .map_or("", |(_, label, _)| label)
    }

    /// Whether its value is paragraphs, not one line.
    pub fn is_text(self) -> bool {
        matches!(
            self,
            Self::Rules | Self::Flavor | Self::Rulings | Self::Notes
        )
    }

    /// Whether only lists written for GenCard, or for this program, have it.
    pub fn is_gencard(self) -> bool {
        matches!(
            self,
            Self::ArtFile
                | Self::Expansion
                | Self::SaveAs
                | Self::Rulings
                | Self::Layout
                | Self::Border
        )
    }

    /// The field of a label, which may be misspelt by a letter or have a stray word before it.
    pub fn labelled(label: &str) -> Option<Self> {
        let key = key(label);
        let near = |known: &str| {
            known.len() >= 5
                && known.len().abs_diff(key.len()) <= 1
                && crate::text::fold::slips_between(known, &key) == 1
        };
        let after_stray_word = |known: &str| {
            known.len() >= 6
                && key.len() <= known.len() + 4
                && key.ends_with(known)
                && label
                    .split_whitespace()
                    .all(|word| word.starts_with(char::is_uppercase))
        };
        matching(|known| known == key)
            .or_else(|| matching(|known| near(known) || after_stray_word(known)))
    }
}

fn key(label: &str) -> String {
    label
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '#')
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

fn matching(matches: impl Fn(&str) -> bool) -> Option<Field> {
    LABELS
        .iter()
        .find(|(.., keys)| keys.iter().any(|known| matches(known)))
        .map(|(field, ..)| *field)
}

/// A label at the start of a line.
#[derive(Clone, Debug)]
pub struct Label {
    pub field: Field,
    /// With its colon. The value is the rest of the line.
    pub span: Range<usize>,
}

/// The label of a line of a set. It starts the line, is spelt rightly, and has its colon.
pub fn of_set(line: &str) -> Option<Label> {
    let colon: usize = line.bytes().take(22).position(|byte| byte == b':')?;
    let written: &str = &line[..colon];
    if !written.starts_with(|c: char| c.is_ascii_alphabetic())
        || !written
            .chars()
            .all(|c| c.is_ascii_alphabetic() || " \t/&#_".contains(c))
    {
        return None;
    }
    let key: String = key(written);
    let (field, ..) = SET_LABELS
        .iter()
        .chain(&LABELS)
        .find(|(.., keys)| keys.contains(&key.as_str()))?;
    Some(Label {
        field: *field,
        span: 0..colon + 1,
    })
}

/// The label of a line of an old list.
pub fn find(line: &str) -> Option<Label> {
    const LONGEST: usize = 22;
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let start = line.len() - text.len();
    let head = &text[..text
        .chars()
        .take(LONGEST)
        .take_while(|&c| {
            c.is_ascii_alphabetic()
                || matches!(c, ' ' | '\u{A0}' | '\t' | '/' | '&' | '#' | '.' | '_')
        })
        .map(char::len_utf8)
        .sum()];
    let label = |field: Field, length: usize| Label {
        field,
        span: start..start + length,
    };
    if let Some(field) = text[head.len()..]
        .starts_with(':')
        .then(|| Field::labelled(head))
        .flatten()
    {
        return Some(label(field, head.len() + 1));
    }
    // Without a colon, only what cannot be the start of a sentence is a label.
    let mut ends = head
        .match_indices([' ', '\t'])
        .map(|(at, _)| at)
        .chain((head.len() == text.len()).then_some(head.len()))
        .take(3);
    ends.find_map(|end| {
        let key = key(&head[..end]);
        let field =
            matching(|known| known == key).filter(|_| head.starts_with(char::is_uppercase))?;
        let set_apart = text[end..].starts_with('\t') || text[end..].starts_with("  ");
        let unmistakable = head[..end].contains(['/', '#'])
            || head[..end].ends_with('.') && field == Field::Artist
            || head[..end]
                .split(' ')
                .filter(|word| word.starts_with(char::is_uppercase))
                .count()
                > 1;
        (set_apart || unmistakable || matches!(key.as_str(), "artist" | "rarity"))
            .then(|| label(field, end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(line: &str) -> Option<Field> {
        find(line).map(|label| label.field)
    }

    #[test]
    fn labels_may_be_aligned_misspelt_or_without_a_colon() {
        for line in [
            "     Artist: A",
            "Artist\t: A",
            "Artrist: A",
            "Illus. A",
            "Artist\tA",
            "ARTISTS: A",
        ] {
            assert_eq!(field(line), Some(Field::Artist), "{line}");
        }
    }

    #[test]
    fn sentences_are_no_labels() {
        assert_eq!(
            [
                "Name a card.",
                "Cost is paid: draw.",
                "Tap: Draw.",
                "text. Then",
                "of that color: draw"
            ]
            .map(field),
            [None; 5]
        );
    }
}
