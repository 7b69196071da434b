//! This module fills the text box of a card drawn in cells, with badges, further faces and a hint of the other side.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::card::ability::{Ability, Badge};
use crate::card::rich_text::typeset_types;
use crate::card::{Face, ManaCost, Shown};
use crate::tui::colors::ScreenColors;
use crate::tui::widgets::{card_text, cost, row};

pub fn title(
    mark: &'static str,
    face: &Face,
    style: Style,
    colors: &ScreenColors,
    width: u16,
) -> Line<'static> {
    row(
        vec![Span::styled(mark, style)],
        Span::styled(face.name.as_str(), style.add_modifier(Modifier::BOLD)),
        cost(&face.cost, colors),
        width,
    )
}

fn ability(
    Ability { badge, text }: &Ability,
    style: Style,
    colors: &ScreenColors,
    width: u16,
) -> Vec<Line<'static>> {
    let marked = style.add_modifier(Modifier::REVERSED);
    let label = match badge {
        Some(Badge::Loyalty(cost)) => format!("{cost:>3}"),
        Some(Badge::Chapters(numerals)) => format!("{:^3}", numerals.join(",")),
        Some(Badge::Level { range, size }) => format!("{range} {size}").trim().to_owned(),
        Some(Badge::Stage | Badge::Mutate) => " ".to_owned(),
        Some(Badge::Range(range)) => format!("{range:^3}"),
        Some(Badge::Prototype(cost, size)) => {
            format!("{} {size}", cost.to_string().replace(['{', '}'], ""))
        }
        Some(Badge::Heading) => return card_text(text, false, marked, colors, width),
        None => return card_text(text, false, style, colors, width),
    };
    let hang = label.chars().count();
    let mut lines = card_text(text, false, style, colors, width.saturating_sub(hang as u16 + 1));
    lines.resize(lines.len().max(1), Line::default());
    for (at, line) in lines.iter_mut().enumerate() {
        let lead =
            if at == 0 { Span::styled(label.clone(), marked) } else { Span::raw(" ".repeat(hang)) };
        line.spans.splice(0..0, [lead, Span::raw(" ")]);
    }
    lines
}

pub fn of(
    shown: &Shown<'_>,
    style: Style,
    colors: &ScreenColors,
    width: u16,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (at, face) in shown.faces.iter().enumerate() {
        if at > 0 {
            let size: Vec<Span<'static>> =
                face.size.iter().map(|size| Span::raw(size.to_string())).collect();
            lines.push(Line::raw("─".repeat(width.into())));
            lines.push(title("", face, style, colors, width));
            lines.push(row(Vec::new(), Span::raw(typeset_types(&face.type_line)), size, width));
        }
        lines.extend(
            face.abilities().iter().take(60).flat_map(|one| ability(one, style, colors, width)),
        );
        lines.extend(card_text(&face.flavor, true, style, colors, width));
    }
    if let Some((words, symbols)) = shown.hint() {
        lines.push(row(
            vec![Span::raw("↺ ")],
            Span::styled(words, style.add_modifier(Modifier::ITALIC)),
            cost(&ManaCost(symbols), colors),
            width,
        ));
    }
    lines
}
