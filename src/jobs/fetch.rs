//! This module downloads the real cards and their tags, and keeps them as a catalog.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use super::{Progress, Report};
use crate::catalog::{Builder, Catalog, source, stored};
use crate::scryfall::{BulkFile, Client, Download};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, catalogs, files};

const CARDS: &str = "default_cards";
const TAGS: &str = "oracle_tags";
/// This was the size of the two files in late 2026. The user is told it before any connection is made.
pub const ROUGH_SIZE: &str = "about 85 MB";
/// Progress is counted in megabytes.
const STEP: u64 = 1_000_000;

/// This download reports its progress. It also remembers why it stopped, because its reader sees only a broken file.
struct Watched<'a> {
    download: Download,
    piece: io::Cursor<Vec<u8>>,
    progress: &'a Progress,
    bytes: u64,
    failure: Option<Diagnostic>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = self
                .download
                .next_piece()
                .map_err(|error| io::Error::other(self.failure.get_or_insert(error).clone()))?;
            let before = self.bytes.div_ceil(STEP);
            self.bytes += piece.len() as u64;
            (before..self.bytes.div_ceil(STEP)).for_each(|_| self.progress.step());
            self.piece = io::Cursor::new(piece);
        }
        self.piece.read(buffer)
    }
}

fn download(
    client: &Client,
    file: &BulkFile,
    builder: &mut Builder,
    progress: &Progress,
) -> Outcome<()> {
    let mut watched = Watched {
        download: client.open(file),
        piece: io::Cursor::default(),
        progress,
        bytes: 0,
        failure: None,
    };
    let read = source::read(&mut watched, builder);
    let is_what_was_asked_for = |report: &source::Report| {
        report.kind.starts_with(source::SCRYFALL) && (report.cards > 0) == (file.kind == CARDS)
    };
    match (watched.failure, read) {
        (Some(failure), _) => Err(failure),
        (None, Ok(report)) if is_what_was_asked_for(&report) => Ok(()),
        (None, other) => {
            let cause = other.map_or_else(
                |error| error.message,
                |report| format!("it reads as {}", report.kind),
            );
            Err(Diagnostic::error(format!(
                "what was sent is not Scryfall's {}: {cause}",
                file.kind
            ))
            .with_hint("try again later"))
        }
    }
}

/// Refuses a download that is whole but of little use, as when Scryfall renames a field, so that good cards are kept.
fn check_whole(catalog: &Catalog, nameless: usize, cards_before: usize) -> Outcome<()> {
    let typeless =
        catalog.iter().filter(|(_, known)| known.card.front().type_line.is_empty()).count();
    let unreadable = nameless + typeless;
    if unreadable * 10 > catalog.len() + nameless {
        let message = format!("{} of the download cannot be read", counted(unreadable, "card"));
        return Err(Diagnostic::error(message).with_hint("try again later, or update Cardwright"));
    }
    if catalog.len() * 2 < cards_before {
        let message = format!(
            "the download has only {}, where the last had {cards_before}",
            counted(catalog.len(), "card")
        );
        return Err(Diagnostic::error(message).with_hint("try again later"));
    }
    Ok(())
}

/// Renames a catalog that the user made under the download's name, so that it is not lost.
fn move_aside(path: &Path) -> Outcome<Diagnostic> {
    let aside = files::unused(path, "-earlier");
    files::rename(path, &aside)?;
    Ok(Diagnostic::note(format!(
        "the catalog that had this name is now kept as {}",
        files::stem_of(&aside)
    )))
}

fn update(home: &Home, progress: &Progress) -> Outcome<Report> {
    let client = progress.client()?;
    let path = home.place_of_fetched();
    let offered = client.bulk_files(&[CARDS, TAGS])?;
    let dates: BTreeMap<String, String> =
        offered.iter().map(|file| (file.kind.clone(), file.updated_at.clone())).collect();
    let heading = catalogs::heading(&path).ok();
    let cards_before = heading
        .as_ref()
        .filter(|heading| !heading.fetched.is_empty())
        .map_or(0, |heading| heading.cards);
    let is_current = heading.as_ref().is_some_and(stored::Heading::is_current);
    let had = heading.map(|heading| heading.fetched);
    let has_the_cards = is_current
        && had.as_ref().is_some_and(|had| had.get(CARDS) == dates.get(CARDS))
        && catalogs::open(std::slice::from_ref(&path)).is_ok();
    if has_the_cards && had.as_ref() == Some(&dates) {
        return Ok(Report { summary: "The cards are up to date.".to_owned(), ..Report::default() });
    }
    // New cards need the tags to be downloaded again, since a catalog keeps only the tags of its own cards.
    let wanted = &offered[usize::from(has_the_cards)..];
    progress.begin(
        wanted
            .iter()
            .map(|file| file.compressed_size.div_ceil(STEP) as usize)
            .fold(0, usize::saturating_add),
    );
    let mut builder = Builder::default();
    if has_the_cards {
        source::read(&mut files::open(&path)?.0, &mut builder)?;
    }
    for file in wanted {
        download(&client, file, &mut builder, progress)?;
    }
    let nameless = builder.nameless;
    let mut catalog = builder.finish();
    check_whole(&catalog, nameless, cards_before)?;
    catalog.updated = dates.get(CARDS).cloned();
    let bytes = stored::write(&catalog, vec!["Scryfall".to_owned()], dates)
        .map_err(|error| Diagnostic::error(error.to_string()))?;
    progress.go_on()?;
    let mut diagnostics = Vec::new();
    if had.is_some_and(|had| had.is_empty()) {
        // The new file is written first, so that a full disk leaves everything as it was.
        let new = files::unused(&path, "-new");
        files::write_durably(&new, &bytes)?;
        diagnostics.push(move_aside(&path)?);
        files::rename(&new, &path)?;
    } else {
        files::write_durably(&path, &bytes)?;
    }
    let summary = format!(
        "Kept {} from Scryfall, with tags by Scryfall Tagger, in {}.",
        counted(catalog.len(), "card"),
        path.display()
    );
    Ok(Report { summary, diagnostics })
}

pub fn run(home: &Home, progress: &Progress) -> Outcome<Report> {
    update(home, progress).map_err(|error| {
        // An interrupt may also show as a broken connection.
        let mut error = progress.go_on().err().unwrap_or(error);
        if home.fetched().is_some() {
            error.message += "; the cards that you had are unchanged";
        }
        error
    })
}
