//! The footer is the last row. It shows the key of the next step, and then as many of the other keys as fit.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::commands;
use super::shell::Shell;
use crate::documents::Documents;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Binding, NAVIGATION};
use crate::tui::tab::Asked;

/// A hint is a key, with the words that say what it does.
type Hint = (&'static str, String);

/// A key with this rank or a higher one is shown however little room there is.
const ALWAYS: u8 = 90;

fn usual(binding: &Binding) -> Option<(u8, Hint)> {
    let (rank, words) = binding.footer?;
    Some((rank, (binding.first_key(), words.to_owned())))
}

pub fn of_a_dialog(dialog: &Asked<Shell>) -> Vec<(u8, Hint)> {
    let bindings =
        commands::bindings().into_iter().filter(|binding| binding.works_in(dialog.context()));
    let mut hints: Vec<(u8, Hint)> = bindings.filter_map(|binding| usual(&binding)).collect();
    for (_, (_, words)) in hints.iter_mut().filter(|(_, (key, _))| *key == "Enter") {
        *words = dialog.words_for_enter().unwrap_or(words).to_owned();
    }
    hints
}

pub fn of_the_pane(shell: &Shell, open: &Documents) -> Vec<(u8, Hint)> {
    let ready: Vec<_> = commands::ready(shell, open).collect();
    let steps = ready.iter().filter_map(|command| {
        Some(((command.as_a_step)(shell, open)?, command.binding.first_key()))
    });
    let next = steps.min_by_key(|((stage, _), _)| *stage).map(|((_, words), key)| (key, words));
    let suiting =
        ready.iter().filter(|command| (command.suits)(shell, open)).map(|command| &command.binding);
    let pane = shell.shown();
    let moving = NAVIGATION
        .iter()
        .map(|(binding, _)| binding)
        .filter(|binding| binding.works_in(pane.context()) && pane.can_go_back());
    let mut hints: Vec<(u8, Hint)> = suiting.chain(moving).filter_map(usual).collect();
    if let Some(next) = next {
        hints.retain(|(_, (key, _))| *key != next.0);
        hints.insert(0, (0, next));
    }
    hints
}

pub fn line(mut hints: Vec<(u8, Hint)>, width: u16, colors: &ScreenColors) -> Line<'static> {
    hints.sort_by_cached_key(|(rank, _)| *rank);
    let cells = |(_, (key, words)): &(u8, Hint)| shown(key).width() + words.width() + 3;
    let (always, others): (Vec<_>, Vec<_>) =
        hints.into_iter().partition(|(rank, _)| *rank >= ALWAYS);
    let mut used: usize = always.iter().map(cells).sum();
    let fitting = others.into_iter().enumerate().take_while(|(at, hint)| {
        used += cells(hint);
        *at == 0 || used <= usize::from(width) + 1
    });
    let spans = |(_, (key, words)): (u8, Hint)| {
        let key = shown(key);
        [Span::styled(format!(" {key}"), colors.accent), Span::raw(format!(" {words} "))]
    };
    fitting.map(|(_, hint)| hint).chain(always).flat_map(spans).collect()
}

/// The names of the arrow keys would read as part of the words beside them.
fn shown(key: &str) -> &str {
    match key {
        "Left" => "←",
        "Right" => "→",
        other => other,
    }
}
