//! This module prints proposals as lines on the terminal.

use crossterm::style::Color;

use super::console::Console;
use crate::review::proposals::{Kind, Proposal};
use crate::review::set::TextFix;

pub fn describe_lines<K: Kind>(proposal: &Proposal<K>, console: &mut Console) {
    for line in proposal.marked_lines() {
        console.colored_line(
            &format!("    {line}"),
            if line.starts_with('+') { Color::DarkGreen } else { Color::DarkRed },
        );
    }
}

pub fn describe(fix: &TextFix, console: &mut Console) {
    let rule = fix.rule.as_ref().map(|rule| format!(" [{rule}]")).unwrap_or_default();
    let card = fix.card.as_deref().unwrap_or("");
    console.line(&format!(
        "  line {}, {card}, {}: {}{rule}",
        fix.line,
        fix.confidence.word(),
        fix.reason
    ));
    describe_lines(fix, console);
}
