//! This module makes the text of `GenCard.log`, which lists what went wrong in a run and charts the set's mana curve.

use crate::analysis::statistics::Statistics;
use crate::text::Diagnostic;
use crate::text::safe::printable;
use crate::text::wording::counted;

pub const FILE_NAME: &str = "GenCard.log";

pub fn text(source: &str, files: usize, diagnostics: &[Diagnostic], cards: &Statistics) -> String {
    let problems = diagnostics.iter().filter(|diagnostic| diagnostic.is_problem()).count();
    let mut lines = vec![format!(
        "{}: {}, {} written, {}",
        printable(source),
        counted(cards.colors.values().sum(), "card"),
        counted(files, "file"),
        counted(problems, "problem")
    )];
    lines.extend(
        diagnostics
            .iter()
            .map(|diagnostic| format!("{}: {}", diagnostic.severity.word(), diagnostic.brief())),
    );
    let mut chart = |title: &str, rows: Vec<(String, usize)>| {
        let most = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(40);
        lines.push(format!("\n{title}"));
        lines.extend(rows.iter().map(|(label, count)| {
            format!("{label:>9} {count:>5}  {}", "#".repeat((count * 40).div_ceil(most)))
                .trim_end()
                .to_owned()
        }));
    };
    chart("Mana curve", cards.curve_rows().collect());
    chart(
        "Colours",
        cards.colors.iter().map(|(group, &count)| (group.word().to_owned(), count)).collect(),
    );
    chart(
        "Rarities",
        cards.rarities.iter().map(|(rarity, &count)| (rarity.word().to_owned(), count)).collect(),
    );
    lines.join("\n") + "\n"
}
