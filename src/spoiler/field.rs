//! Each field of a record is declared once, in the table of this module.

use crate::card::Card;

/// A plain value is one line of text, which a card may lack.
trait PlainValue {
    fn get(&self) -> Option<&str>;
    fn set(&mut self, value: String);
}

impl PlainValue for String {
    fn get(&self) -> Option<&str> {
        Some(self.as_str()).filter(|value| !value.is_empty())
    }

    fn set(&mut self, value: String) {
        *self = value;
    }
}

impl PlainValue for Option<String> {
    fn get(&self) -> Option<&str> {
        self.as_deref()
    }

    fn set(&mut self, value: String) {
        *self = Some(value);
    }
}

/// `FACE`, `HEADER`, `KEYWORD` and `SYMBOL` say which kinds of record may have a field.
const FACE: u8 = 1;
const HEADER: u8 = 1 << 1;
const KEYWORD: u8 = 1 << 2;
/// Old lists may have the field.
const OLD: u8 = 1 << 3;
/// Among old lists, only those written for GenCard have the field.
const GENCARD: u8 = 1 << 4;
/// The field's value may have several paragraphs.
const TEXT: u8 = 1 << 5;
const SYMBOL: u8 = 1 << 6;

type Getter = fn(&Card) -> Option<&str>;

macro_rules! fields {
    ($($name:ident $label:literal $keys:tt $($flag:ident)|+ $(=> $($place:ident).+)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field { $($name),* }

        const ROWS: &[(&str, &[&str], u8)] = &[$(($label, &$keys, $($flag)|+)),*];

        /// This lists the fields that are plain lines of the card, each with the function that gets its value.
        const PLAIN: &[(Field, Getter)] =
            &[$($((Field::$name, |card| PlainValue::get(&card.$($place).+)),)?)*];

        impl Field {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Returns the field's value, if the field is a plain line of the card.
            pub fn line_of(self, card: &Card) -> Option<&str> {
                PLAIN.iter().find(|(field, _)| *field == self).and_then(|(_, get)| get(card))
            }

            pub fn is_plain(self) -> bool {
                PLAIN.iter().any(|(field, _)| *field == self)
            }

            pub fn set_line(self, card: &mut Card, value: String) {
                match self {
                    $($(Self::$name => PlainValue::set(&mut card.$($place).+, value),)?)*
                    _ => {}
                }
            }
        }
    };
}

// Each row has a field's label, its other spellings (in lower-case letters and `#`), and the records that may have it.
// If a row ends with a place in the card, the field needs no other code to be read, written, compared, completed, and
// carried through spreadsheets and MSE.
fields! {
    Name "Card Name" ["cardname", "cardtitle", "name", "title"] FACE | OLD;
    Color "Color" ["color", "cardcolor", "colour", "cardcolour"] FACE | OLD;
    Cost "Cost" ["cost", "manacost", "castingcost"] FACE | OLD;
    Type "Type" ["type", "cardtype", "typeclass", "typeandclass", "typeline"] FACE | OLD;
    Size "Pow/Tgh" ["powtgh", "powtou", "pwrtgh", "powtough", "offdef", "loyalty", "pt", "powertoughness"] FACE | OLD;
    Loyalty "Loyalty" ["loyalty"] FACE;
    Defense "Defense" ["defense", "defence"] FACE;
    Rules "Rules Text" ["rulestext", "cardtext", "rules", "text", "oracletext"] FACE | OLD | TEXT;
    Flavor "Flavor Text" ["flavortext", "flavourtext", "flavor", "flavour"] FACE | OLD | TEXT;
    Rarity "Rarity" ["rarity", "setrarity"] FACE | OLD;
    Number "Card Number" ["cardnumber", "card#", "number", "setnumber", "cardno"] FACE | OLD => number;
    SetName "Set Name" ["setname"] HEADER;
    SetCode "Set Code" ["setcode"] HEADER;
    Format "Format" ["format"] HEADER;
    Theme "Theme" ["theme"] FACE | HEADER => theme;
    Symbol "Symbol" ["symbol", "setsymbol"] HEADER;
    Numbers   "Numbers"     ["numbers"] HEADER;
    Skeleton  "Skeleton"    ["skeleton"] HEADER;
    Pack      "Pack"        ["pack"] HEADER;
    ManaSymbol "Mana Symbol" ["manasymbol"] SYMBOL;
    Picture   "Picture"     ["picture"] SYMBOL;
    Keyword "Keyword" ["keyword"] KEYWORD;
    Reminder "Reminder" ["reminder", "remindertext"] KEYWORD;
    Usage     "Used As"     ["usedas"] KEYWORD;
    Notes "Notes" ["notes", "note"] FACE | HEADER | KEYWORD | SYMBOL | TEXT;
    Status "Status" ["status"] FACE => design.status;
    Tags "Tags" ["tags", "tag"] FACE => design.tags;
    ArtFile "Artfile" ["artfile"] FACE | OLD | GENCARD;
    Artist "Artist" ["artist", "artists", "illus", "illustrator"] FACE | HEADER | OLD;
    Copyright "Copyright" ["copyright"] HEADER;
    Crop "Crop" ["crop"] FACE;
    Layout "Layout" ["layout"] FACE | OLD | GENCARD;
    Template "Template" ["template"] FACE;
    Watermark "Watermark"   ["watermark"] FACE => watermark;
    Reminders "Reminders" ["reminders"] FACE | HEADER;
    Rulings "Rulings" ["rulings"] FACE | OLD | GENCARD | TEXT;
    Expansion "Expansion" ["expansion"] FACE | OLD | GENCARD => expansion;
    SaveAs "Save As" ["saveas"] FACE | OLD | GENCARD => save_as;
    Border "Border" ["border"] FACE | OLD | GENCARD;
}

const fn with<const N: usize>(flag: u8) -> [Field; N] {
    let mut fields = [Field::Name; N];
    let mut at = 0;
    let mut found = 0;
    while found < N {
        if ROWS[at].2 & flag != 0 {
            fields[found] = Field::ALL[at];
            found += 1;
        }
        at += 1;
    }
    fields
}

const fn count(flag: u8) -> usize {
    let mut at = 0;
    let mut found = 0;
    while at < ROWS.len() {
        found += (ROWS[at].2 & flag != 0) as usize;
        at += 1;
    }
    found
}

impl Field {
    pub const OF_A_FACE: [Self; count(FACE)] = with(FACE);
    pub const OF_A_HEADER: [Self; count(HEADER)] = with(HEADER);
    pub const OF_A_KEYWORD: [Self; count(KEYWORD)] = with(KEYWORD);
    pub const OF_A_SYMBOL: [Self; count(SYMBOL)] = with(SYMBOL);

    /// Returns the fields that an old list can have.
    pub fn all() -> impl Iterator<Item = Self> {
        const { with::<{ count(OLD) }>(OLD) }.into_iter()
    }

    pub fn label(self) -> &'static str {
        ROWS[self as usize].0
    }

    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        ROWS[self as usize].1.iter().copied()
    }

    /// Says whether a record starts with this field.
    pub fn names_a_record(self) -> bool {
        matches!(self, Self::Name | Self::Keyword | Self::ManaSymbol)
    }

    pub fn is_text(self) -> bool {
        ROWS[self as usize].2 & TEXT != 0
    }

    pub fn is_gencard(self) -> bool {
        ROWS[self as usize].2 & GENCARD != 0
    }
}
