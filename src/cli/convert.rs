//! `convert`: writes decks in another format.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Ending;
use super::args::Convert;
use super::console::{self, Console};
use super::decks::each_deck;
use crate::deck::Format;
use crate::review::{Decisions, Rules};
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, limits};
use crate::workspace::convert::{SaveAs, file_name};
use crate::workspace::deck_file::{self, DeckFile};
use crate::workspace::made::{Made, Records};
use crate::workspace::{Home, Workspace, files};

fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A deck from a file, or for `-` from standard input.
pub fn read_deck(path: &Path, rules: &Rules, workspace: &Workspace) -> DeckFile {
    if !is_standard(path) {
        return DeckFile::read(
            path,
            Path::new(path.file_name().unwrap_or_default()),
            &rules.catalog,
            &workspace.settings,
        );
    }
    let path = PathBuf::from("standard input");
    let bytes =
        files::read_from(std::io::stdin(), 0, limits::DECK).map_err(|error| error.in_file(&path));
    let deck = bytes
        .and_then(|bytes| deck_file::parse(&bytes, &path, &rules.catalog, &workspace.settings));
    let name = deck
        .as_ref()
        .ok()
        .and_then(|deck| deck.name.as_deref())
        .map_or("Deck".to_owned(), |name| file_stem(name).replace('_', " "));
    DeckFile {
        path,
        relative: name.into(),
        fingerprint: 0,
        deck,
    }
}

pub fn run(args: &Convert, console: &mut Console) -> Outcome<Ending> {
    let to = Format::named(&args.to)?;
    let workspace = Workspace::open(&args.files, args.catalog.settings(), Home::find())?;
    let (mut rules, _) = super::rules(&workspace, false)?;
    rules.options = Default::default();
    let decks = match args.files.as_slice() {
        [path] if !path.is_dir() => vec![read_deck(path, &rules, &workspace)],
        _ => {
            let (mut decks, records) = (
                each_deck(&workspace, &rules, Clone::clone)?.0,
                Records::default(),
            );
            decks.retain(|deck| args.files.contains(&deck.path) || !records.is_own(&deck.path));
            if decks.is_empty() {
                return Err(
                    Diagnostic::error("the decks here were all written by convert")
                        .with_hint("name the files to convert them again"),
                );
            }
            decks
        }
    };
    let save = SaveAs {
        to,
        rules: &rules,
        settings: &workspace.settings,
        decisions: &Decisions::default(),
        accept: args.accept.least(),
    };
    let piped = args
        .out
        .as_deref()
        .map_or(is_standard(&args.files[0]), is_standard);
    let out = args.out.clone().unwrap_or_else(|| workspace.deck_output());
    let names_a_file = args.out.is_some()
        && !out.is_dir()
        && !out.to_string_lossy().ends_with(['/', '\\'])
        && (out.extension().is_some() || out.is_file());
    if (piped || names_a_file) && decks.len() > 1 {
        return Err(Diagnostic::error("several decks cannot go to one file")
            .with_hint("give --out a folder"));
    }
    let made = Made::open(&out);
    let sources: FxHashSet<PathBuf> = decks
        .iter()
        .filter_map(|deck| files::resolved(&deck.path).ok())
        .collect();
    let (mut taken, mut failed, mut findings) = (FxHashSet::default(), 0, false);
    for deck in &decks {
        let named = out.join(deck.relative.with_file_name(file_name(&deck.relative, to)));
        let mut places = (1..).map(|number: u32| {
            if number == 1 {
                named.clone()
            } else {
                named.with_file_name(format!(
                    "{} {number}.{}",
                    files::stem_of(&named),
                    to.dialect().suffix
                ))
            }
        });
        let target = if names_a_file {
            out.clone()
        } else {
            places
                .find(|place| taken.insert(place.to_string_lossy().to_lowercase()))
                .unwrap_or_default()
        };
        let done = match () {
            () if piped => save.convert(deck, &target).map(|converted| {
                console.bytes(&converted.bytes);
                converted.diagnostics
            }),
            () if files::resolved(&target).is_ok_and(|target| sources.contains(&target)) => Err(
                Diagnostic::error("this is a source, which is never changed")
                    .in_file(&target)
                    .with_hint("choose another place with --out"),
            ),
            () => save
                .write(deck, &target, &made)
                .inspect(|_| console.line(&format!("Wrote {}", target.display()))),
        };
        failed += usize::from(done.is_err());
        for diagnostic in done.unwrap_or_else(|error| vec![error]) {
            findings |= diagnostic.is_problem();
            console::tell(&diagnostic);
        }
    }
    if !piped && !names_a_file {
        made.store()?;
    }
    Ok(if decks.len() == 1 && failed == 1 {
        Ending::Failed
    } else {
        Ending::with_findings(findings)
    })
}
