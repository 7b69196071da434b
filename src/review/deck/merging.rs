//! Merges the lines that fixes have made agree.

use rustc_hash::FxHashMap;

use super::fix::Edit;
use super::{Pass, WorkingLine};
use crate::deck::{Deck, Entry, EntryId, Spans};

/// Returns what else a line says besides its id, count and name, such as a note. Merging would lose that.
fn remarks(deck: &Deck, entry: &Entry) -> String {
    let Spans { row, id, count, name } = &entry.spans;
    let written = deck.text().get(row.clone()).unwrap_or("").char_indices();
    written
        // The x of `4x` belongs to the count.
        .filter(|&(at, c)| c.is_alphanumeric() && !(at == count.end && matches!(c, 'x' | 'X')))
        .filter(|(at, _)| ![id, count, name].iter().any(|span| span.contains(at)))
        .map(|(_, c)| c)
        .collect()
}

/// Adds each fixed line to the first line of its zone with the same card. Lines that already agreed before the fixes
/// stay apart. `fixed` pairs each fixed line with the index of its fix.
pub(super) fn merge(pass: &mut Pass<'_>, fixed: &[(EntryId, usize)]) {
    let fix_of: FxHashMap<EntryId, usize> = fixed.iter().copied().collect();
    let deck = pass.deck;
    let mut lines: Vec<(&WorkingLine, &Entry)> =
        pass.copy.lines.iter().filter_map(|line| Some((line, deck.entry(line.row.id)?))).collect();
    // A line that was right keeps its place, wherever it stands.
    lines.sort_by_cached_key(|(line, _)| fix_of.contains_key(&line.row.id));
    let mut keepers = FxHashMap::default();
    let mut edits = Vec::new();
    for (WorkingLine { row, card }, source) in lines {
        let id = row.id;
        let entry = &row.entry;
        let sameness =
            (*card, entry.zone, entry.id, entry.foil, &entry.printing, remarks(deck, source));
        let (keeper, count) = keepers.entry(sameness).or_insert((id, entry.count));
        let total = *count + entry.count;
        if let Some(&fix) = fix_of.get(&id)
            && *keeper != id
            && ![*keeper, id].iter().any(|&line| super::editing::is_edited(line, pass.decisions))
            && total <= deck.format.dialect().most_on_a_line
        {
            *count = total;
            let joining = [Edit::Count(*keeper, total), Edit::Count(id, 0)];
            let fix = &mut pass.review.fixes[fix];
            fix.reason += &format!(
                " It joins line {}, which then has {total} copies.",
                deck.entries[keeper.0].line
            );
            fix.edits.extend(joining.clone());
            edits.extend(joining);
        }
    }
    for edit in &edits {
        pass.copy.apply(edit);
    }
}
