//! This module tells from its title what each column of a deck's or a collection's table means.

use crate::deck::Zone;
use crate::text::table::ColumnTitles;

/// Each list has the surest title first. Titles are lower-case letters and digits.
pub const NAME: &[&str] = &[
    "simplename",
    "englishname",
    "nameenglish",
    "nameen",
    "oraclename",
    "cardname",
    "name",
    "card",
    "cardtitle",
    "productname",
    "title",
];
const COUNT: &[&str] = &[
    "quantity",
    "count",
    "qty",
    "amount",
    "copies",
    "quantityx",
    "cardcount",
    "cardquantity",
    "owned",
    "quantityowned",
    "have",
    "anzahl",
    "cantidad",
    "quantité",
    "quantidade",
    "quantità",
];
const TOTAL: &[&str] = &["totalqty", "totalquantity", "totalcount"];
const PLAIN_COUNT: &[&str] = &[
    "regqty",
    "regularqty",
    "regularquantity",
    "regularcount",
    "normalqty",
    "normalquantity",
    "normalcount",
    "nonfoilqty",
    "nonfoilquantity",
    "nonfoilcount",
    "numberofnonfoil",
    "regular",
    "normal",
    "nonfoil",
    "mainqty",
    "mainquantity",
    "maincount",
    "main",
    "mainboard",
    "maindeck",
];
const FOIL_COUNT: &[&str] = &[
    "foilqty",
    "foilquantity",
    "foilcount",
    "qtyfoil",
    "quantityfoil",
    "countfoil",
    "numberoffoil",
    "foils",
    "specialfoilcount",
    "etchedqty",
    "etchedcount",
];
const SIDE_COUNT: &[&str] = &[
    "sideqty",
    "sidequantity",
    "sidecount",
    "sideboardqty",
    "sideboardquantity",
    "sideboardcount",
];
const SET: &[&str] =
    &["setcode", "editioncode", "setid", "expansioncode", "set", "edition", "expansion", "setname"];
const NUMBER: &[&str] =
    &["collectornumber", "collectorsnumber", "collector", "cardnumber", "number", "cn"];
const FOIL: &[&str] =
    &["foil", "premium", "finish", "isfoil", "foiling", "printing", "extras", "modifier"];
const BOARD: &[&str] = &["board", "section", "zone"];
const CATEGORY: &[&str] = &["category", "categories"];
/// These columns say yes or no to a zone. Some tables count copies in them instead.
const FLAGS: [(&str, Zone); 7] = [
    ("commander", Zone::Commander),
    ("iscommander", Zone::Commander),
    ("companion", Zone::Companion),
    ("maybeboard", Zone::Maybe),
    ("sideboarded", Zone::Side),
    ("sideboard", Zone::Side),
    ("side", Zone::Side),
];
/// A title with a `TELLING` word may say how many cards there are or where, unless it also has a `HARMLESS` word.
const TELLING: [&str; 6] = ["qty", "quantity", "count", "copies", "board", "foil"];
const HARMLESS: [&str; 8] =
    ["trade", "price", "value", "country", "discount", "account", "id", "wish"];

/// This is a column of counts, with what it says about the copies that it counts.
#[derive(Clone, Copy)]
pub struct Counted {
    pub column: usize,
    pub foil: bool,
    pub zone: Option<Zone>,
}

pub struct Columns {
    pub name: usize,
    /// The column of plain copies comes first. If there are no count columns, a row is one copy.
    pub counts: Vec<Counted>,
    /// This column sums a row's copies. If it is also the first of `counts`, that count is what the others leave over.
    pub total: Option<usize>,
    pub set: Option<usize>,
    pub number: Option<usize>,
    pub foil: Option<usize>,
    pub board: Option<usize>,
    pub category: Option<usize>,
    pub tags: Option<usize>,
    pub annotation: Option<usize>,
    pub binder_type: Option<usize>,
    pub flags: Vec<(usize, Zone)>,
}

impl Columns {
    /// Returns None if the header is not that of a deck.
    pub fn of(header: &ColumnTitles) -> Option<Self> {
        let name = header.column(NAME)?;
        let every = |titles: &'static [&'static str]| {
            titles.iter().filter_map(|title| header.column(&[title]))
        };
        let split = header.column(PLAIN_COUNT);
        let total = header.column(TOTAL).or(split.and(header.column(COUNT)));
        let plain = split.or(header.column(COUNT)).or(total);
        let counted =
            |column: usize, foil: bool, zone: Option<Zone>| Counted { column, foil, zone };
        let mut counts: Vec<Counted> =
            plain.into_iter().map(|column| counted(column, false, None)).collect();
        counts.extend(every(FOIL_COUNT).map(|column| counted(column, true, None)));
        // Beside a column "Regular", one titled "Foil" counts too.
        let foils = header
            .column(&["foil"])
            .filter(|_| header.column(&["regular", "normal", "nonfoil"]).is_some());
        counts.extend(foils.map(|column| counted(column, true, None)));
        counts.extend(every(SIDE_COUNT).map(|column| counted(column, false, Some(Zone::Side))));
        let mut flags: Vec<(usize, Zone)> = FLAGS
            .iter()
            .filter_map(|&(title, zone)| Some((header.column(&[title])?, zone)))
            .collect();
        // Beside a count for the main deck, a column for another zone counts too.
        if split.is_some_and(|column| header.titles()[column].starts_with("main")) {
            counts.extend(flags.drain(..).map(|(column, zone)| counted(column, false, Some(zone))));
        }
        let columns = Self {
            name,
            counts,
            total,
            flags,
            set: header.column(SET),
            number: header.column(NUMBER),
            foil: header.column(FOIL).filter(|&column| Some(column) != foils),
            board: header.column(BOARD),
            category: header.column(CATEGORY),
            tags: header.column(&["tags"]).filter(|_| header.column(CATEGORY).is_none()),
            annotation: header.column(&["annotation"]),
            binder_type: header.column(&["bindertype"]),
        };
        (!columns.counts.is_empty() || columns.set.is_some() || columns.board.is_some())
            .then_some(columns)
    }

    pub fn is_used(&self, column: usize) -> bool {
        [
            Some(self.name),
            self.total,
            self.set,
            self.number,
            self.foil,
            self.board,
            self.category,
            self.tags,
            self.annotation,
        ]
        .contains(&Some(column))
            || self.counts.iter().any(|counted| counted.column == column)
            || self.flags.iter().any(|(flag, _)| *flag == column)
    }
}

pub fn may_change_the_meaning(title: &str) -> bool {
    TELLING.iter().any(|word| title.contains(word))
        && !HARMLESS.iter().any(|word| title.replace("side", "").contains(word))
}
