//! Saves a deck in another format.

use std::path::{Path, PathBuf};

use super::deck_file::DeckFile;
use super::made::Made;
use super::{Settings, files};
use crate::deck::Format;
use crate::review::convert::{Conversion, Converted};
use crate::review::{Confidence, Decisions, Rules};
use crate::text::{Diagnostic, Outcome, limits};

pub struct SaveAs<'a> {
    pub to: Format,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    pub decisions: &'a Decisions,
    pub accept: Option<Confidence>,
}

/// The name of a deck's file in another format.
pub fn file_name(source: &Path, to: Format) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(to.dialect().suffix)
}

impl SaveAs<'_> {
    /// The deck's bytes as the file `target` would have them.
    pub fn convert(&self, file: &DeckFile, target: &Path) -> Outcome<Converted> {
        let deck = file.deck.as_ref().map_err(Clone::clone)?;
        if file.is_substitute_list() {
            return Err(Diagnostic::error(
                "by its name this is a substitution list, whose ids and names differ on purpose",
            )
            .in_file(&file.path)
            .with_hint("rename it if it is a deck"));
        }
        let conversion = Conversion {
            to: self.to,
            stem: &files::stem_of(target),
            rules: self.rules,
            decisions: self.decisions,
            accept: self.accept,
            foil_bit: self.settings.foil_bit.unwrap_or_default(),
        };
        let Converted { bytes, diagnostics } = conversion
            .run(deck)
            .map_err(|error| error.in_file(&file.path))?;
        Ok(Converted {
            bytes,
            diagnostics: deck
                .diagnostics
                .iter()
                .cloned()
                .chain(diagnostics)
                .map(|diagnostic| diagnostic.in_file(&file.path))
                .collect(),
        })
    }

    /// Returns what was changed or lost on the way.
    pub fn write(&self, file: &DeckFile, target: &Path, made: &Made) -> Outcome<Vec<Diagnostic>> {
        if files::same_file(&file.path, target) {
            return Err(
                Diagnostic::error("this is the source itself, which is never changed")
                    .in_file(target)
                    .with_hint("choose another name"),
            );
        }
        let Converted {
            bytes,
            mut diagnostics,
        } = self.convert(file, target)?;
        if target.is_file() && !files::read(target, limits::DECK).is_ok_and(|old| old == bytes) {
            diagnostics.push(files::keep_as_backup(
                target,
                "the file that had this name",
            )?);
        }
        made.write(target, &bytes, &file.path).map(|()| diagnostics)
    }
}
