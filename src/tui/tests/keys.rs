use crate::tui::keys::Context;

const CONTEXTS: [Context; 19] = [
    Context::Global,
    Context::DeckList,
    Context::Diff,
    Context::Decks,
    Context::Adding,
    Context::Figures,
    Context::Hand,
    Context::Missing,
    Context::Comparison,
    Context::CardList,
    Context::Catalog,
    Context::Editor,
    Context::TextDiff,
    Context::Changes,
    Context::Balance,
    Context::Crop,
    Context::Jobs,
    Context::Line,
    Context::Form,
];

#[test]
fn no_key_has_two_meanings_in_one_place() {
    for context in CONTEXTS {
        let mut seen = std::collections::BTreeSet::new();
        for key in context
            .bindings()
            .flat_map(|binding| binding.keys.split_whitespace())
        {
            assert!(seen.insert(key), "{key} in {context:?}");
        }
    }
}

#[test]
fn letters_always_type_in_text() {
    assert!(
        [Context::Editor, Context::Line, Context::Adding]
            .into_iter()
            .flat_map(Context::bindings)
            .flat_map(|binding| binding.keys.split(' '))
            .all(|key| key.len() > 1)
    );
}

#[test]
fn the_manuals_page_of_keys_is_the_table() {
    let mut page = "# Keys\n\nOn the screen, `:` lists the commands that work there, and finds one by a few letters. In a question, Enter takes the\nfirst answer.\n\nThis page is generated from the key table: `UPDATE_EXPECTED=1 cargo test keys` rewrites it.\n".to_owned();
    for context in CONTEXTS {
        page += &format!("\n## {}\n\n| Keys | Action |\n|---|---|\n", context.title());
        page.extend(context.own_bindings().map(|binding| {
            format!(
                "| `{}` | {} |\n",
                binding.ways().replace(' ', "` `"),
                binding.help
            )
        }));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        page
    );
}
