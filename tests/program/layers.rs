//! These tests keep the folders of `src/` in the layers that `docs/architecture.md` gives them.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Returns the folders from the manual's table, lowest layer first. Those of one row may not use each other.
fn layers() -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let folder = Regex::new("`([a-z]+)/`").unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `")).skip(1);
    let first_cells = rows.map(|row| row.split('|').nth(1).unwrap());
    first_cells
        .map(|cell| folder.captures_iter(cell).map(|found| found[1].to_owned()).collect())
        .collect()
}

/// Returns each file's path below `src/`, and its text without its tests.
fn sources() -> Vec<(String, String)> {
    let src = Path::new(ROOT).join("src");
    let files = WalkDir::new(&src)
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|suffix| suffix == "rs"));
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&src).unwrap().to_string_lossy().replace('\\', "/");
        let text = std::fs::read_to_string(entry.path()).unwrap();
        (name, text.split("mod tests {").next().unwrap().to_owned())
    };
    files
        .map(read)
        .filter(|(name, _)| {
            name.contains('/') && !name.contains("tests") && !name.starts_with("invariants/")
        })
        .collect()
}

#[test]
fn no_folder_uses_one_above_it() {
    let layers = layers();
    let layer_of = |folder: &str| layers.iter().position(|row| row.iter().any(|own| own == folder));
    let path = Regex::new("crate::([a-z]+)").unwrap();
    for (file, text) in sources() {
        let own = file.split('/').next().unwrap();
        assert!(layer_of(own).is_some(), "the table lacks {own}/");
        for used in path.captures_iter(&text).map(|found| found[1].to_owned()) {
            assert!(used == own || layer_of(&used) < layer_of(own), "{file} uses {used}");
        }
    }
}

#[test]
fn within_a_folder_the_shared_parts_know_none_of_their_users() {
    let forbidden = [
        ("review/proposals/", "review::(deck|set)"),
        ("review/set/", "review::deck"),
        ("review/deck/", "review::set"),
        ("tui/dialog/", "tui::(app|decks|cards|tab|effect)\\b"),
        ("tui/decks/", "tui::(app|cards)\\b"),
        ("tui/cards/", "tui::(app|decks)\\b"),
    ];
    for (file, text) in sources() {
        for (_, pattern) in forbidden.iter().filter(|(folder, _)| file.starts_with(folder)) {
            assert_eq!(Regex::new(pattern).unwrap().find(&text), None, "in {file}");
        }
    }
}

#[test]
fn no_three_types_share_a_name() {
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut files_by_name = std::collections::BTreeMap::<String, Vec<String>>::new();
    for (file, text) in sources() {
        for found in definition.captures_iter(&text) {
            files_by_name.entry(found[1].to_owned()).or_default().push(file.clone());
        }
    }
    files_by_name.retain(|_, files| files.len() > 2);
    assert!(files_by_name.is_empty(), "{files_by_name:?}");
}
