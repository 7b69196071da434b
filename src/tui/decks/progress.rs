//! This module says how much is left to do in the whole folder, and in each deck.

use ratatui::text::Span;

use crate::documents::decks::OpenDecks;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::worker::scan::Reviewed;

/// Returns the summary for the row above the footer.
pub fn of(decks: &OpenDecks) -> Option<String> {
    if decks.scan.is_running || decks.is_empty() {
        return None;
    }
    if decks.rules.catalog.is_empty() {
        let cause = decks.catalog.notes.first().map(|error| format!("{}. ", error.brief()));
        return Some(format!(
            "{}Cards are not checked until you type :download or :catalog.",
            cause.unwrap_or_default()
        ));
    }
    let tally = decks.tally();
    let lack = if tally.lacking == 1 { "lacks" } else { "lack" };
    let to_review = tally.open - tally.stand_ins - tally.offers;
    let parts = [
        (tally.changes, format!("{} to save", counted(tally.changes, "change"))),
        (to_review, format!("{} to review", counted(to_review, "fix"))),
        (tally.offers, format!("{} to review", counted(tally.offers, "offer"))),
        (tally.lacking, format!("{} {lack} cards", counted(tally.lacking, "deck"))),
        (tally.broken, counted(tally.broken, "faulty deck")),
    ];
    let parts: Vec<String> =
        parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words).collect();
    Some(match (parts.is_empty(), tally.without_a_format) {
        (false, _) => parts.join(" · "),
        (true, 0) => "Every deck is ready to play.".to_owned(),
        (true, _) => {
            "Nothing is wrong so far. F checks a deck for a format, such as Modern.".to_owned()
        }
    })
}

/// Returns a deck's mark in the list, and the number of its undecided fixes.
pub fn mark(decks: &OpenDecks, deck: &Reviewed, colors: &ScreenColors) -> (Span<'static>, usize) {
    let open = decks.undecided(deck).count();
    let (sign, style) = match () {
        () if deck.file.deck.is_err() => ("✗ ", colors.removed),
        () if open > 0 => ("● ", colors.accent),
        () if !deck.review.violations.is_empty() => ("! ", colors.warning),
        () if decks.has_accepted_fixes(deck) => ("+ ", colors.added),
        () if decks.rules.catalog.is_empty() => ("· ", colors.faint),
        () => ("✓ ", colors.added),
    };
    (Span::styled(sign, style), open)
}
