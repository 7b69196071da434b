//! This module shows a set's balance as rows of text, in which each count leads to its cards.

use super::balance::{Balance, Count, NOT_CUT};
use super::skeleton::{SkeletonPart, Slot};
use super::table::{Cell, Table};

pub enum Lead<'a> {
    /// This holds a number of cards and the search that finds them.
    Cards(usize, String),
    Empty(&'a SkeletonPart, &'a Slot),
}

impl Balance {
    /// Lays the balance out as rows of text. They stay within `width`, unless the grid is wider.
    pub fn table(&self, width: usize) -> Table<Lead<'_>> {
        let plain = Cell::plain;
        let lead = |count: &Count| Some(Lead::Cards(count.cards, count.query.clone()));
        let shown = |count: &Count, whole: String| {
            if count.cards == 0 { "·".to_owned() } else { whole }
        };
        let split = |count: &Count| {
            shown(count, format!("{}+{}", count.creatures, count.cards - count.creatures))
        };
        let last = &self.colors[self.colors.len() - 1];
        let wide =
            last.rarities.iter().map(|count| split(count).len() + 1).max().unwrap_or(0).max(6);
        let narrow = last
            .curve
            .iter()
            .map(|count| count.cards.to_string().len() + 1)
            .max()
            .unwrap_or(0)
            .max(3);
        let initial = |count: &Count| {
            if count.label == "all" { count.label.clone() } else { count.label[..1].to_uppercase() }
        };
        let titles: String =
            last.rarities.iter().map(|count| format!("{:>wide$}", initial(count))).collect();
        let values: String =
            last.curve.iter().map(|count| format!("{:>narrow$}", count.label)).collect();
        let mut rows = vec![
            vec![plain(format!(
                "{:8}{:>3$}  {:>4$}",
                "",
                "creatures + others",
                "mana value",
                titles.len(),
                values.len()
            ))],
            vec![plain(format!("{:8}{titles}  {values}", ""))],
        ];
        for row in &self.colors {
            let mut cells = vec![plain(format!("{:8}", row.color))];
            cells.extend(row.rarities.iter().map(|count| Cell {
                text: format!("{:>wide$}", split(count)),
                count: lead(count),
            }));
            cells.push(plain("  ".to_owned()));
            cells.extend(row.curve.iter().map(|count| Cell {
                text: format!("{:>narrow$}", shown(count, count.cards.to_string())),
                count: lead(count),
            }));
            rows.push(cells);
        }
        for (title, counts) in
            [("Pairs", &self.pairs), ("Types", &self.types), ("Keywords", &self.keywords)]
        {
            let cell = |count: &Count| Cell {
                text: format!("{:>3} {}", count.cards, count.label),
                count: lead(count),
            };
            rows.extend(flowed(plain(format!("{title:8}")), counts.iter().map(cell), width));
        }
        // The skeleton says what to design next, so it comes first.
        let mut all = self.skeleton_table(width);
        if !all.is_empty() {
            all.rotate_left(1);
        }
        all.extend(rows);
        all
    }

    fn skeleton_table(&self, width: usize) -> Table<Lead<'_>> {
        let mut rows = Vec::new();
        for parts in self.skeleton.chunk_by(|first, next| first.rarity == next.rarity) {
            let [have, want] = parts
                .iter()
                .fold([0; 2], |[have, want], part| [have + part.have, want + part.want]);
            rows.extend([
                Vec::new(),
                vec![Cell::plain(format!(
                    "Skeleton: {have} of {want} {}s, and the empty slots",
                    parts[0].rarity.word()
                ))],
            ]);
            for part in parts {
                let cards = Lead::Cards(part.have, format!("{} -is:token{NOT_CUT}", part.query()));
                let title = Cell {
                    text: format!("{:9}{:>3}/{:<3}", part.label(), part.have, part.want),
                    count: Some(cards),
                };
                let cells = part.empty.chunk_by(Slot::eq).map(|alike| {
                    let copies =
                        if alike.len() > 1 { format!(" ×{}", alike.len()) } else { String::new() };
                    Cell {
                        text: format!("[{}{copies}]", alike[0].label()),
                        count: Some(Lead::Empty(part, &alike[0])),
                    }
                });
                rows.extend(flowed(title, cells, width));
            }
        }
        rows
    }
}

/// Lays out cells after a title, in as many rows as they need.
fn flowed<T>(title: Cell<T>, cells: impl Iterator<Item = Cell<T>>, width: usize) -> Table<T> {
    let margin = title.text.chars().count();
    let mut rows = vec![vec![title]];
    let mut taken = margin;
    for cell in cells {
        let length = cell.text.chars().count() + 1;
        if taken + length > width + 1 && taken > margin {
            rows.push(vec![Cell::plain(" ".repeat(margin))]);
            taken = margin;
        }
        taken += length;
        let last = rows.len() - 1;
        rows[last].extend([cell, Cell::plain(" ")]);
    }
    rows
}
