//! This module writes decks in another format.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Report;
use super::decks::{Decided, Sources};
use crate::deck::Format;
use crate::deck::format::cockatrice;
use crate::deck::format::mtgo_binary::FoilBit;
use crate::exchange::cockatrice_names::{DeckNames, listings};
use crate::exchange::code_of;
use crate::review::deck::convert::{Conversion, Converted};
use crate::review::deck::{Assumed, Rules};
use crate::text::encoding::decode;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::deck_file::{self, DeckFile};
use crate::workspace::ledger::{self, Ledger, MadeBy, Origin};
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Workspace, files};

pub struct Convert {
    to: Format,
    rules: Rules,
    assumed: Assumed,
    foil_bit: FoilBit,
    in_cockatrice: DeckNames,
}

pub enum Destination {
    /// A single deck can go to a file of its own.
    File(PathBuf),
    /// Each deck goes into the folder under its own name.
    Folder(PathBuf),
    /// Each deck goes into the folder, with a number after its name if a file has that name already.
    FreeNameIn(PathBuf),
}

/// Returns the names that an export for Cockatrice gives to the cards of the sets that serve as catalogs.
fn names_of_own_cards(workspace: &Workspace) -> DeckNames {
    let paths = workspace
        .catalog_files()
        .unwrap_or_default()
        .into_iter()
        .filter(|path| deck_file::is_spoiler(path));
    let real = std::cell::LazyCell::new(|| workspace.real_catalogs());
    let mut names = DeckNames::default();
    for set in paths.filter_map(|path| SpoilerFile::read(&path).ok()) {
        let header = &set.spoiler.preamble.header;
        let code = code_of(header, header.name.as_deref().unwrap_or(&files::stem_of(&set.path)));
        let cards = set.spoiler.each_card().filter(|card| !card.is_cut());
        names.add(cards.clone(), listings(cards, &code, &real));
    }
    names
}

impl Convert {
    pub fn new(to: Format, rules: &Rules, assumed: Assumed, workspace: &Workspace) -> Self {
        Self {
            to,
            rules: rules.clone(),
            assumed,
            foil_bit: workspace.settings.foil_bit.unwrap_or_default(),
            in_cockatrice: if to == Format::Cockatrice {
                names_of_own_cards(workspace)
            } else {
                DeckNames::default()
            },
        }
    }

    /// Returns the bytes of a new deck that holds the cards of a list.
    pub fn of_list(&self, list: &str, stem: &str, workspace: &Workspace) -> Outcome<Vec<u8>> {
        let path = PathBuf::from(stem);
        let deck =
            deck_file::parse(list.as_bytes(), &path, &self.rules.catalog, &workspace.settings);
        let file = DeckFile { path, relative: PathBuf::new(), fingerprint: 0, deck };
        Ok(self.bytes(&Decided { file: file.into(), decisions: Default::default() }, stem)?.bytes)
    }

    /// Returns the deck as text for the clipboard, with messages on what the conversion lost.
    pub fn text(&self, deck: &Decided) -> Outcome<(String, Vec<String>)> {
        let Converted { bytes, diagnostics } = self.bytes(deck, &deck.file.stem())?;
        let problems = diagnostics.iter().filter(|diagnostic| diagnostic.is_problem());
        Ok((decode(&bytes)?.0, problems.map(Diagnostic::explanation).collect()))
    }

    /// Converts the deck for a file whose name, without its suffix, is `stem`.
    pub fn bytes(&self, Decided { file, decisions }: &Decided, stem: &str) -> Outcome<Converted> {
        let deck = file.deck.as_ref().map_err(Clone::clone)?;
        if file.is_substitute_list() {
            let error = Diagnostic::error(
                "by its name this is a substitution list, whose ids and names differ on purpose",
            );
            return Err(error.in_file(&file.path).with_hint("rename it if it is a deck"));
        }
        let conversion = Conversion {
            to: self.to,
            stem,
            rules: &self.rules,
            decisions,
            assumed: self.assumed,
            foil_bit: self.foil_bit,
        };
        let Converted { bytes, diagnostics } =
            conversion.run(deck).map_err(|error| error.in_file(&file.path))?;
        let bytes = if self.in_cockatrice.is_empty() {
            bytes
        } else {
            self.in_cockatrice.write(cockatrice::read(&decode(&bytes)?.0)?)?
        };
        let all = deck.diagnostics.iter().cloned().chain(diagnostics);
        Ok(Converted {
            bytes,
            diagnostics: all.map(|diagnostic| diagnostic.in_file(&file.path)).collect(),
        })
    }

    /// Writes the decks, and reports for each where it went and what was changed or lost.
    pub fn write(&self, decks: &[Decided], target: &Destination) -> Outcome<Vec<Outcome<Report>>> {
        let ledger = match target {
            Destination::File(_) => None,
            Destination::Folder(out) | Destination::FreeNameIn(out) => Some(Ledger::open(out)?),
        };
        let sources = Sources::of(decks.iter().map(|deck| &deck.file.path));
        let mut taken = FxHashSet::default();
        let mut reports = Vec::new();
        for deck in decks {
            let path = self.path_for(&deck.file, target, &mut taken);
            // A hard link is the source too, under another name.
            let target =
                if files::same_file(&deck.file.path, &path) { &deck.file.path } else { &path };
            reports.push(
                sources.spare(target).and_then(|()| self.write_one(deck, &path, ledger.as_ref())),
            );
        }
        Ok(reports)
    }

    fn path_for(
        &self,
        file: &DeckFile,
        target: &Destination,
        taken: &mut FxHashSet<String>,
    ) -> PathBuf {
        let suffix = self.to.dialect().suffix;
        let named = file.relative.with_extension(suffix);
        match target {
            Destination::File(path) => path.clone(),
            Destination::FreeNameIn(folder) => {
                files::unused(&folder.join(named.file_name().unwrap_or_default()), "")
            }
            Destination::Folder(folder) => {
                let mut path = folder.join(&named);
                let mut number: u32 = 1;
                while !taken.insert(path.to_string_lossy().to_lowercase()) {
                    number += 1;
                    path.set_file_name(format!("{} {number}.{suffix}", files::stem_of(&named)));
                }
                path
            }
        }
    }

    fn write_one(&self, deck: &Decided, path: &Path, ledger: Option<&Ledger>) -> Outcome<Report> {
        let Converted { bytes, mut diagnostics } = self.bytes(deck, &files::stem_of(path))?;
        match ledger {
            Some(ledger) => {
                let name = path.strip_prefix(ledger.folder()).unwrap_or(path);
                ledger.write(name, &bytes, Origin::new(&deck.file.path, MadeBy::Convert))?;
                diagnostics.extend(ledger.take_notes());
            }
            None => diagnostics.extend(ledger::hand_over(path, &bytes)?),
        }
        Ok(Report { summary: format!("Wrote {}.", path.display()), diagnostics })
    }
}
