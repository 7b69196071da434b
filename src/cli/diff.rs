//! The `diff` command shows how two decks differ.

use crossterm::style::Color;
use serde_json::json;

use super::console::{self, Console};
use super::decks::read_deck;
use super::{Ending, args};
use crate::jobs::decks::Decided;
use crate::review::deck::Decisions;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::{Home, Workspace, files};

pub fn run(args: &args::Diff, console: &mut Console) -> Outcome<Ending> {
    match [&args.before, &args.after].map(|path| is_spoiler(path)) {
        [true, true] => return super::sets::diff(args, console),
        [false, false] => {}
        _ if !files::is_input(&args.before) || !files::is_input(&args.after) => {
            return super::sets::diff(args, console);
        }
        _ => {
            return Err(Diagnostic::error("one of these is a set and the other is not")
                .with_hint("compare two decks, or two sets"));
        }
    }
    let workspace =
        Workspace::open(std::slice::from_ref(&args.before), args.catalog.settings(), Home::find())?;
    let (rules, _) = super::rules(&workspace)?;
    let [before, after] = [&args.before, &args.after].map(|path| Decided {
        file: read_deck(path, &rules, &workspace).into(),
        decisions: Decisions::default(),
    });
    let changes = before.changes_to(&after, &rules)?;
    console::tell_all(&[before.file.diagnostics(), after.file.diagnostics()].concat());
    if args.json {
        console.json(&json!({ "changes": changes }));
    } else if changes.is_empty() {
        console.line("The decks hold the same cards.");
    } else {
        for zone in changes.chunk_by(|first, second| first.zone == second.zone) {
            console.colored_line(zone[0].zone.title(), Color::DarkCyan);
            for change in zone {
                console.colored_line(
                    &format!("  {change}"),
                    if change.after > change.before { Color::DarkGreen } else { Color::DarkRed },
                );
            }
        }
    }
    Ok(Ending::with_findings(!changes.is_empty()))
}
