//! This module brings the changes that were made to the open set's file together with the unsaved ones.

use std::path::PathBuf;
use std::sync::Arc;

use super::OpenSet;
use super::review::{Purpose, TextReview};
use crate::review::set::merge::merge;
use crate::spoiler::Spoiler;
use crate::text::splice::spliced;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::spoiler_file::{self, SpoilerFile};

impl OpenSet {
    /// Returns the merge as a review, with a proposal for each card that both sides changed. It changes nothing yet.
    pub fn merge_with_disk(&self) -> Outcome<TextReview> {
        let document = self.document.as_ref().ok_or_else(|| Diagnostic::note("No set is open."))?;
        let theirs = SpoilerFile::read(&document.file.path)?;
        // Without the text that both came from, no card is removed, and every card that differs is asked about. A file
        // that has lost all its cards was more likely spoilt than edited, and is treated alike.
        let is_emptied = theirs.spoiler.cards.is_empty() && theirs.spoiler.broken.is_empty();
        let original =
            if document.is_of_an_older_file || is_emptied { "" } else { &document.saved };
        let mut merged = merge([original, &document.file.text, &theirs.text], &theirs.simplify);
        let spoiler = Spoiler::parse(&merged.text, &theirs.simplify);
        for clash in &mut merged.clashes {
            let start = clash.edits[0].0.start;
            clash.place =
                spoiler.cards.iter().position(|listed| listed.places[0].span.start == start);
        }
        let file = SpoilerFile {
            text: Arc::new(merged.text),
            spoiler: Arc::new(spoiler),
            ..theirs.clone()
        };
        Ok(TextReview::new(merged.clashes, Purpose::Merging(theirs.into()), &file))
    }

    /// Takes a merge as the unsaved text of the file on disk. If any card clashed, both versions are first kept beside
    /// the set, and their paths are returned.
    pub fn take_merge(&mut self, review: &TextReview) -> Outcome<Vec<PathBuf>> {
        let (Purpose::Merging(theirs), Some(mine)) = (&review.purpose, self.file()) else {
            return Ok(Vec::new());
        };
        let keep = |(whose, file): (&str, &SpoilerFile)| {
            spoiler_file::keep_beside(&file.path, whose, &file.rewrite(&file.text)?.bytes)
        };
        let versions = [("mine", mine), ("theirs", &**theirs)]
            .into_iter()
            .filter(|_| !review.fixes.is_empty());
        let kept = versions.map(keep).collect::<Outcome<_>>()?;
        self.show(SpoilerFile::clone(theirs));
        self.change(spliced(review.text(), review.edits()), 0);
        Ok(kept)
    }
}
