//! What other programs may call. It is promised for good, so it wraps the inner types and shows none of them.

use std::io::Read;
use std::sync::Arc;

use crate::deck::format::{self, Context};
use crate::export::{names, png};
use crate::render::{NoPictures, Renderer, Theme};
use crate::review::convert::Conversion;
use crate::review::{Decisions, Rules, review};
use crate::text::limits;
use crate::{Confidence, Diagnostic, Format, catalog, deck, spoiler};

/// The cards that decks are checked against. The default one has none.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Arc<catalog::Catalog>, Vec<Diagnostic>);

/// A deck in any of the [`Format`]s, with the bytes that it was read from.
#[derive(Clone, Debug)]
pub struct Deck(deck::Deck);

/// The cards of a spoiler list.
#[derive(Clone, Debug)]
pub struct Spoiler(spoiler::Spoiler);

/// A file's contents, and what there is to say about them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The contents.
    pub bytes: Vec<u8>,
    /// What was changed, lost or left wrong on the way.
    pub diagnostics: Vec<Diagnostic>,
}

impl Catalog {
    /// Reads any file that `--cards` takes.
    pub fn read(mut source: impl Read) -> Result<Self, Diagnostic> {
        let mut builder = catalog::Builder::default();
        let report = catalog::source::read(&mut source, &mut builder)?;
        Ok(Self(Arc::new(builder.finish()), report.diagnostics))
    }

    /// What was skipped or assumed in reading it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.1
    }

    fn rules(&self) -> Rules {
        Rules {
            catalog: Arc::clone(&self.0),
            ..Rules::default()
        }
    }
}

impl Deck {
    /// Reads a deck, and tells its format by its content. The catalog names the cards of a binary deck.
    pub fn read(bytes: &[u8], catalog: &Catalog) -> Result<Self, Diagnostic> {
        format::read(
            bytes,
            Context {
                known: &*catalog.0,
                foil_bit: Default::default(),
                suffix: "",
            },
        )
        .map(Self)
    }

    /// The format that it was read in.
    pub fn format(&self) -> Format {
        self.0.format
    }

    /// The deck in its own format, with the fixes that are at least as certain as `least`. Each fix leaves a note.
    /// Guesses, and the rules that the deck still breaks, are warnings. `name` is the file's name without its suffix,
    /// which a PlayDeck's header must repeat.
    pub fn fixed(
        &self,
        name: &str,
        catalog: &Catalog,
        least: Confidence,
    ) -> Result<Output, Diagnostic> {
        let revised = review(
            &self.0,
            name,
            &catalog.rules(),
            &Decisions::default(),
            Some(least),
        );
        let broken = revised
            .review
            .violations
            .iter()
            .map(|violation| Diagnostic {
                line: violation.line,
                ..Diagnostic::warning(&violation.message)
            });
        let applied = revised
            .review
            .fixes
            .iter()
            .filter(|fix| fix.applied)
            .map(|fix| fix.report());
        Ok(Output {
            bytes: self.0.revised(&revised.revision)?,
            diagnostics: self
                .0
                .diagnostics
                .iter()
                .cloned()
                .chain(applied)
                .chain(broken)
                .collect(),
        })
    }

    /// The deck in another format, with its sure fixes. A card that the format has no id for is an error.
    pub fn converted(
        &self,
        to: Format,
        name: &str,
        catalog: &Catalog,
    ) -> Result<Output, Diagnostic> {
        let conversion = Conversion {
            to,
            stem: name,
            rules: &catalog.rules(),
            decisions: &Decisions::default(),
            accept: Some(Confidence::Sure),
            foil_bit: Default::default(),
        };
        conversion.run(&self.0).map(|done| Output {
            bytes: done.bytes,
            diagnostics: done.diagnostics,
        })
    }
}

impl Spoiler {
    /// Reads a list in UTF-8, UTF-16 or Windows-1252. A bad record costs only its own card, and leaves a diagnostic.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        limits::SPOILER.check(bytes.len() as u64)?;
        let (text, _) = crate::text::encoding::decode(bytes)?;
        spoiler::check_length(&text)?;
        Ok(Self(spoiler::Spoiler::parse(&text, &Default::default())))
    }

    /// What is wrong with the list, in the order of its lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Draws the cards one at a time, in the classic theme and with generated art. Each item is a safe file name
    /// without a suffix, and a PNG. A two-faced card gives two.
    pub fn images(
        &self,
        dpi: u32,
    ) -> Result<impl Iterator<Item = Result<(String, Output), Diagnostic>> + '_, Diagnostic> {
        limits::check_dpi(dpi)?;
        let renderer = Renderer::new(Theme::shipped(Theme::SHIPPED[0])?, None);
        let cards = self.0.cards.iter().map(|listed| &listed.card);
        Ok(cards
            .clone()
            .zip(names::file_stems(cards, Default::default()))
            .flat_map(move |(card, stems)| {
                let draw = |(name, side): (String, crate::render::Side)| {
                    let mut diagnostics = side.warnings.clone();
                    let bytes = png::encode(
                        &renderer.paint(card, &side, &NoPictures, dpi, &mut diagnostics),
                        dpi,
                        png::Effort::Quick,
                    )?;
                    Ok((name, Output { bytes, diagnostics }))
                };
                stems
                    .into_iter()
                    .zip(renderer.layout(card))
                    .map(draw)
                    .collect::<Vec<_>>()
            }))
    }
}
