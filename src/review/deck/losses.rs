//! This module reports what a deck loses when it is converted to another format.

use itertools::Itertools;

use super::play::highlander::Held;
use crate::deck::format::Title;
use crate::deck::{Deck, Entry, Field, Format, Zone};
use crate::text::safe::printable;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Severity};

pub(super) fn losses(deck: &Deck, lines: &[Held], to: Format) -> Vec<Diagnostic> {
    let dialect = to.dialect();
    let format = to.name();
    let entries = || lines.iter().map(|(entry, _)| entry);
    let cards = |wanted: &dyn Fn(&Entry) -> bool| {
        entries().filter(|entry| wanted(entry)).map(|entry| entry.count as usize).sum::<usize>()
    };
    let mut losses = Vec::new();
    for zone in entries().map(|entry| entry.zone).sorted_unstable().dedup() {
        let count = counted(cards(&|entry| entry.zone == zone), "card");
        let title = if matches!(zone, Zone::Section(_)) {
            zone.key().to_owned()
        } else {
            zone.title().to_lowercase()
        };
        losses.extend(match (dialect.zone)(zone) {
            None => Some(format!("{format} has no {title}: {count} left out")),
            Some(Zone::Main) if zone == Zone::DEFAULT_SECTION => None,
            Some(other) => (other != zone).then(|| {
                format!(
                    "{format} has no {title}: {count} put in the {}",
                    other.title().to_lowercase()
                )
            }),
        });
    }
    let mut losses: Vec<Diagnostic> = losses.into_iter().map(Diagnostic::warning).collect();
    let comments = deck.comments.iter().filter(|comment| !comment.is_empty()).count();
    let has_own_comments =
        deck.header.as_ref().is_some_and(|header| !header.value(Field::Comments).is_empty());
    let comments_fit = dialect.holds_comments
        && !(dialect.title == Title::Header
            && (has_own_comments
                || deck.comments.join(" ").chars().count() > Field::Comments.longest()));
    let details = [
        (cards(&|entry| entry.foil && !dialect.holds_foils), "foil mark", Severity::Warning),
        (
            entries().filter(|entry| entry.printing.is_some() && !dialect.holds_printings).count(),
            "set code",
            Severity::Note,
        ),
        (
            entries().filter(|_| !dialect.holds_tags).map(|entry| entry.tags.len()).sum(),
            "tag",
            Severity::Note,
        ),
        (if comments_fit { 0 } else { comments }, "comment", Severity::Warning),
        (
            header_text(deck).filter(|_| !dialect.holds_comments).count(),
            "header line",
            Severity::Warning,
        ),
        (
            if deck.format.dialect().holds_serial_numbers { cards(&|_| true) } else { 0 },
            "serial number",
            Severity::Note,
        ),
    ];
    let lost = details.into_iter().filter(|(count, ..)| *count > 0);
    losses.extend(lost.map(|(count, what, severity)| {
        Diagnostic::note(format!("{format} cannot hold {}", counted(count, what)))
            .with_severity(severity)
    }));
    losses
}

/// Turns what a PlayDeck's author wrote in its header into comments.
pub(super) fn header_text(deck: &Deck) -> impl Iterator<Item = String> + '_ {
    let fields = [Field::Description, Field::Player, Field::Email, Field::Date, Field::Comments];
    let values =
        fields.into_iter().filter_map(|field| Some((field, deck.header.as_ref()?.value(field))));
    values
        .filter(|(_, value)| !value.trim().is_empty())
        .map(|(field, value)| format!("{}: {}", field.key(), printable(value)))
}
