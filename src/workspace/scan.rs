//! This module finds the files in a workspace that may be decks or spoilers.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::deck_file::{Found, FoundFile};
use super::ledger::{COPIES_FILE, Records};
use super::{OUTPUT_FOLDER, Workspace, files};
use crate::catalog::Catalog;
use crate::deck::format::is_deck_suffix;
use crate::text::{Diagnostic, pattern};

/// Says whether a file is hidden, or is one that an editor keeps beside the real one.
pub fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    matches!(name, [b'.', ..] | [b'#', .., b'#'] | [b'~', b'$', ..] | [.., b'~'] | b"4913")
        || [&b".swp"[..], b".tmp", b".bak"].iter().any(|suffix| name.ends_with(suffix))
}

/// Says whether this program writes folders of that name.
pub fn is_output_name(name: &str) -> bool {
    name == OUTPUT_FOLDER || name == "Rulings" || pattern!(r"^DPI[0-9]+$").is_match(name)
}

impl Workspace {
    /// Lists the files that may be decks or spoilers in order, and reports the folders that were not read.
    pub fn scan(&self) -> (Vec<Found>, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let mut diagnostics = Vec::new();
        let catalogs = self.catalog_files().unwrap_or_default();
        let mut outputs = Vec::new();
        for root in &self.paths {
            if !root.is_dir() {
                found.push(Found {
                    path: root.clone(),
                    relative: root.file_name().unwrap_or_default().into(),
                    claimed: true,
                });
                continue;
            }
            let prefix = if self.paths.len() > 1 {
                files::resolved(root).ok().and_then(|root| root.file_name().map(PathBuf::from))
            } else {
                None
            }
            .unwrap_or_default();
            for entry in self.walk(root, &mut outputs) {
                let path = match entry {
                    Ok(entry) if entry.file_type().is_dir() => continue,
                    Ok(entry) => entry.into_path(),
                    // A link that leads nowhere is listed like any deck that cannot be read.
                    Err(ref error)
                        if let Some(path) =
                            error.path().filter(|path| is_deck_suffix(&files::suffix_of(path))) =>
                    {
                        path.to_owned()
                    }
                    Err(error) => {
                        let path = error.path().unwrap_or(root);
                        diagnostics.push(error.io_error().map_or_else(
                            || {
                                Diagnostic::warning(
                                    "this link leads back to a folder above it, and is not followed",
                                )
                                .in_file(path)
                            },
                            |cause| Diagnostic::io("read", path, cause),
                        ));
                        continue;
                    }
                };
                let suffix = files::suffix_of(&path);
                let claimed = is_deck_suffix(&suffix);
                let is_support = || {
                    pattern!(
                        r"(?i)^(?:cardmap.*|manalink.*\.csv|(?:simplify|spelling|readme)\.txt)$"
                    )
                    .is_match(&files::name_of(&path))
                        || catalogs.iter().any(|catalog| files::same_file(catalog, &path))
                };
                if claimed || (matches!(suffix.as_str(), "txt" | "csv") && !is_support()) {
                    found.push(Found {
                        relative: prefix.join(path.strip_prefix(root).unwrap_or(&path)),
                        path,
                        claimed,
                    });
                }
            }
        }
        if self.paths.len() > 1 {
            keep_apart(&mut found);
        }
        diagnostics.extend(outputs.iter().map(|folder| {
            Diagnostic::note("an earlier run wrote its copies here, so this folder is passed over")
                .in_file(folder)
                .with_hint("name the folder itself to read it")
        }));
        (found, diagnostics)
    }

    /// Finds a deck that this program did not make, in a folder that it has never written copies to.
    pub fn users_deck_in(&self, folder: &Path, catalog: &Catalog) -> Option<PathBuf> {
        let place = files::resolved(folder)
            .ok()
            .filter(|_| !folder.join(COPIES_FILE).exists() && !folder.ends_with(OUTPUT_FOLDER))?;
        // If the folder lies in a source, later scans would skip everything below it, so all of it is searched.
        let is_within_a_source = self
            .paths
            .iter()
            .any(|path| files::resolved(path).is_ok_and(|source| place.starts_with(source)));
        let entries = WalkDir::new(folder)
            .max_depth(if is_within_a_source { usize::MAX } else { 1 })
            .sort_by_file_name();
        let mut records = Records::default();
        entries.into_iter().flatten().map(walkdir::DirEntry::into_path).find(|path| {
            let suffix = files::suffix_of(path);
            let found = Found {
                path: path.clone(),
                relative: PathBuf::new(),
                claimed: is_deck_suffix(&suffix),
            };
            let is_deck = || {
                found.claimed
                    || (matches!(suffix.as_str(), "txt" | "csv")
                        && matches!(found.read(catalog, &self.settings), FoundFile::Deck(_)))
            };
            path.is_file() && !is_scratch(path) && is_deck() && !records.is_derived(path)
        })
    }

    /// `outputs` gathers the folders that are left out only because copies were once written to them.
    fn walk(
        &self,
        root: &Path,
        outputs: &mut Vec<PathBuf>,
    ) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
        let shunned: Vec<PathBuf> = [self.deck_output(), self.lists_folder(), self.home.0.clone()]
            .iter()
            .filter_map(|folder| files::resolved(folder).ok())
            .collect();
        let mut is_shunned = move |folder: &Path| {
            let name = files::name_of(folder);
            if is_output_name(&name)
                || name.eq_ignore_ascii_case("Lists")
                || files::resolved(folder).is_ok_and(|folder| shunned.contains(&folder))
            {
                return true;
            }
            let was_output = folder.join(COPIES_FILE).exists();
            if was_output {
                outputs.push(folder.to_owned());
            }
            was_output
        };
        let walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by(|first, second| first.path().as_os_str().cmp(second.path().as_os_str()));
        walk.into_iter().filter_entry(move |entry| {
            entry.depth() == 0
                || !(is_scratch(entry.path())
                    || (entry.file_type().is_dir() && is_shunned(entry.path())))
        })
    }
}

/// Drops files that were named twice, and puts namesakes from different places in numbered folders.
fn keep_apart(found: &mut Vec<Found>) {
    let mut seen = FxHashSet::default();
    let mut taken = FxHashSet::default();
    found.retain(|file| {
        seen.insert(files::resolved(&file.path).unwrap_or_else(|_| file.path.clone()))
    });
    for file in found {
        let places = (1..).map(|number: u32| {
            if number == 1 {
                file.relative.clone()
            } else {
                Path::new(&number.to_string()).join(&file.relative)
            }
        });
        file.relative = places
            .into_iter()
            .find(|place| taken.insert(place.to_string_lossy().to_lowercase()))
            .unwrap_or_default();
    }
}
