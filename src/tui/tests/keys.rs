use strum::IntoEnumIterator;

use crate::tui::app::commands::bindings;
use crate::tui::keys::{Binding, Context};

fn words(binding: &Binding) -> &'static str {
    binding.footer.map_or(binding.name, |(_, words)| words)
}

fn working_in(context: Context) -> impl Iterator<Item = Binding> {
    bindings().into_iter().filter(move |binding| binding.works_in(context))
}

#[test]
fn no_key_has_two_meanings_in_one_place() {
    for context in Context::iter() {
        let mut seen = std::collections::BTreeSet::new();
        for key in working_in(context).flat_map(|binding| binding.keys.split_whitespace()) {
            assert!(seen.insert(key), "{key} in {context:?}");
        }
    }
}

/// These keys move, open and leave, each in the way that its place suggests.
const MOVING: [&str; 8] = ["Enter", "Esc", "Left", "Right", "h", "l", "Tab", "Down"];

#[test]
fn a_key_has_one_meaning_wherever_it_works() {
    let mut names = std::collections::BTreeMap::new();
    for binding in bindings() {
        for key in binding.keys.split_whitespace().filter(|key| !MOVING.contains(key)) {
            assert_eq!(*names.entry(key).or_insert(binding.name), binding.name, "{key}");
        }
    }
}

#[test]
fn a_command_has_a_key_or_a_name_and_the_keys_stay_few() {
    for binding in bindings() {
        assert!(
            !binding.keys.is_empty() || (!binding.name.is_empty() && binding.footer.is_none()),
            "{}",
            binding.help
        );
    }
    let is_a_command = |binding: &Binding| !binding.name.is_empty() && !binding.keys.is_empty();
    let with_keys = bindings().into_iter().filter(is_a_command).count();
    assert!(with_keys <= 125, "{with_keys} bindings");
}

#[test]
fn letters_always_type_in_text() {
    assert!(
        [Context::Editor, Context::Line, Context::Adding]
            .into_iter()
            .flat_map(working_in)
            .flat_map(|binding| binding.keys.split_whitespace())
            .all(|key| key.len() > 1)
    );
}

#[test]
fn the_manuals_page_of_keys_is_the_table() {
    let mut page = "# Keys\n\nOn the screen, `?` says what each key does there, and `:` finds a command by a few letters. In a question, Enter takes\nthe first answer. This page is made from the list of commands.\n\n| Where | Keys |\n|---|---|\n".to_owned();
    for context in Context::iter() {
        let named = bindings()
            .into_iter()
            .filter(|binding| binding.places.contains(&context) && !words(binding).is_empty());
        if named.clone().next().is_none() {
            continue;
        }
        let entry = |binding: Binding| match binding.keys {
            "" => format!("`:{}`", binding.name),
            keys => format!("`{}` {}", keys.replace(' ', "`/`"), words(&binding)),
        };
        page += &format!(
            "| {} | {} |\n",
            context.title(),
            named.map(entry).collect::<Vec<_>>().join(", ")
        );
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), page);
}
