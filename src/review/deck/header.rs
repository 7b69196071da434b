//! Brings a PlayDeck into the form that DeckBuilder writes.

use super::describe::description;
use super::fix::Edit;
use super::key::{FixKey, Topic};
use super::{Fix, FixKind, Pass};
use crate::analysis::statistics::Statistics;
use crate::deck::format::game_loader;
use crate::deck::header::{EDITION, HeaderLine, is_prose};
use crate::deck::revision::Mending;
use crate::deck::{Field, Header, Zone};
use crate::review::proposals::Confidence;
use crate::text::encoding::{Encoding, in_windows_1252};
use crate::text::safe::printable;

pub fn correct(pass: &mut Pass<'_>) {
    let deck = pass.deck;
    if deck.format.dialect().is_loaded_by_the_game {
        correct_encoding(pass);
    }
    let Some(header) = &deck.header else { return };
    if let Some(first) = header.strays.first() {
        let reason = "The game counts the header's lines from the top of the file, so nothing may stand above or among them.";
        let holds_text = header.strays.iter().any(|line| !line.value.is_empty());
        let fix = Fix::new(
            FixKind::Header,
            FixKey::Named("header:strays".into()),
            first.number,
            [lines_of(&header.strays, ""), String::new()],
            reason.into(),
        );
        let confidence = if holds_text { Confidence::Likely } else { Confidence::Sure };
        pass.propose(Fix { confidence, ..fix.making(Edit::Mend(Mending::DropStrayLines)) });
    }
    for field in Field::ALL {
        correct_field(pass, header, field);
    }
    if !header.blank_line_follows {
        let line = header.last_line().map_or(1, |line| line.number + 1);
        let fix = Fix::new(
            FixKind::Header,
            FixKey::Named("header:blank".into()),
            line,
            Default::default(),
            "A blank line must separate the header from the cards.".into(),
        );
        pass.propose(fix.making(Edit::Mend(Mending::AddBlankLine)));
    }
    correct_spacing(pass);
}

fn lines_of(lines: &[HeaderLine], mark: &str) -> String {
    lines.iter().map(|line| format!("{mark}{}", line.value)).collect::<Vec<String>>().join("\n")
}

/// DeckBuilder refuses a byte order mark, and the game cannot read UTF-16.
fn correct_encoding(pass: &mut Pass<'_>) {
    let deck = pass.deck;
    let Some(encoding) = deck.encoding().filter(|encoding| {
        encoding.is_utf16() || (encoding.byte_order_mark && deck.header.is_some())
    }) else {
        return;
    };
    let before = if encoding.is_utf16() {
        "UTF-16".to_owned()
    } else {
        "UTF-8 with a byte order mark".to_owned()
    };
    if Encoding::WINDOWS_1252.encode(deck.text()).is_ok() {
        let reason = "The game and DeckBuilder read only Windows-1252, without a byte order mark."
            .to_owned();
        let fix = Fix::new(
            FixKind::Encoding,
            FixKey::Named("encoding".into()),
            1,
            [before, "Windows-1252".into()],
            reason,
        );
        pass.propose(fix.making(Edit::Mend(Mending::UseGameEncoding)));
    } else {
        let message = format!(
            "The game cannot read {before}, and the deck has characters that Windows-1252 lacks."
        );
        pass.review.violations.push(super::Violation::new(super::ViolationKind::Encoding, message));
    }
}

fn correct_field(pass: &mut Pass<'_>, header: &Header, field: Field) {
    let line = header.line(field);
    let name = field.key();
    let written = header.value(field);
    let subject = Topic::Field(field);
    let set =
        pass.decisions.choice(&subject).or(pass.rules.options.set.get(&field).map(String::as_str));
    let surplus = if field == Field::Comments { header.surplus.as_slice() } else { &[] };
    let mut kind = FixKind::Header;
    let mut key = FixKey::Named(format!("header:{name}"));
    let (mut value, mut reason) = match (field, set) {
        (_, Some(value)) => {
            key = subject.with(value);
            (
                in_windows_1252(&printable(&crate::text::repair::repaired(value))),
                format!("Sets the {name}."),
            )
        }
        (Field::Name, _) if in_windows_1252(&printable(pass.stem)) == pass.stem => {
            (pass.stem.to_owned(), "The name must equal the file name.".to_owned())
        }
        (Field::Description, _)
            if pass.rules.options.describe
                && pass.copy.lines.iter().any(|line| line.card.is_some()) =>
        {
            kind = FixKind::Description;
            key = FixKey::Named("description".to_owned());
            (colors_of(pass), "Describes the deck by the colours of its cards.".to_owned())
        }
        (Field::Face, _) => {
            let face = written.trim().parse().ok().filter(|face: &u8| (1..=55).contains(face));
            let value = if face.is_some() && written.len() <= 2 && written.trim() == written {
                written.to_owned()
            } else {
                face.unwrap_or(1).to_string()
            };
            (value, "The face value must be a number from 1 to 55.".to_owned())
        }
        (Field::Edition, _) => {
            (EDITION.to_owned(), format!("The game needs this line to be exactly \"{EDITION}\"."))
        }
        _ if !surplus.is_empty() => {
            let parts = [written]
                .into_iter()
                .chain(surplus.iter().map(|line| line.value.trim()))
                .filter(|part| !part.is_empty());
            (
                parts.collect::<Vec<&str>>().join(" "),
                "The header has more than eight lines; the rest join the comments.".to_owned(),
            )
        }
        _ => (written.to_owned(), String::new()),
    };
    // Prose on the line of the face or the edition was written by the deck's author, and the fix would lose it.
    let replaces_prose =
        matches!(field, Field::Face | Field::Edition) && set.is_none() && is_prose(written);
    let mut confidence = if replaces_prose { Confidence::Likely } else { Confidence::Sure };
    if field != Field::Name && value.chars().count() > field.longest() {
        value = value.chars().take(field.longest()).collect();
        reason = format!(
            "{reason} DeckBuilder takes at most {} characters of the {name}.",
            field.longest()
        )
        .trim()
        .to_owned();
        confidence = Confidence::Likely;
    }
    if line.is_none() {
        reason = format!("The header lacks its line for the {name}. {reason}").trim().to_owned();
    } else if value == written && surplus.is_empty() {
        return;
    }
    let before: Vec<HeaderLine> = line.into_iter().chain(surplus).cloned().collect();
    let number = line
        .map(|line| line.number)
        .or(header.line_before(field).map(|line| line.number + 1))
        .unwrap_or(1);
    let mut fix =
        Fix::new(kind, key, number, [lines_of(&before, ";"), format!(";{value}")], reason)
            .making(Edit::Field(field, value));
    if !surplus.is_empty() {
        fix = fix.making(Edit::Mend(Mending::DropSurplusLines));
    }
    pass.propose(Fix { confidence, ..fix });
}

fn colors_of(pass: &Pass<'_>) -> String {
    let main = pass.copy.lines.iter().filter(|line| line.row.entry.zone == Zone::Main);
    let cards = main.filter_map(|line| {
        Some((&pass.rules.catalog[line.card?].card, line.row.entry.count as usize))
    });
    description(&Statistics::of(cards), pass.rules.options.artifact_percent)
}

fn correct_spacing(pass: &mut Pass<'_>) {
    let deck = pass.deck;
    // A line that the game would misread has a fix of its own.
    let is_loose = |entry: &&crate::deck::Entry| {
        let row = &deck.text()[entry.spans.row.clone()];
        let spans = &entry.spans;
        let has_tabs = &row[spans.id.end..spans.count.start] == "\t"
            && (entry.name.is_empty() || &row[spans.count.end..spans.name.start] == "\t");
        !has_tabs
            && game_loader::take(row)
                == game_loader::Taken::Card(entry.id.map(|id| (id, entry.count)))
    };
    let Some(first) = deck.entries.iter().find(is_loose) else {
        return;
    };
    let lines = crate::text::wording::counted(deck.entries.iter().filter(is_loose).count(), "line");
    let texts =
        [deck.text()[first.spans.row.clone()].to_owned(), (deck.format.dialect().row)(deck, first)];
    let fix = Fix::new(
        FixKind::Layout,
        FixKey::Named("layout".into()),
        first.line,
        texts,
        format!("DeckBuilder separates id, count and name by one tab each. This respaces {lines}."),
    );
    pass.propose(fix.making(Edit::Mend(Mending::UseTabs)));
}
