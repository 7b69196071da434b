//! Unsaved spoiler text.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Home, saved};
use crate::text::Outcome;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// Of the file that the text grew from.
    pub fingerprint: u64,
    pub text: String,
}

impl Home {
    pub fn draft(&self, spoiler: &Path) -> Outcome<Option<Draft>> {
        Ok(saved::load(&self.saved("drafts", spoiler), VERSION)?.map(|envelope| envelope.work))
    }

    /// Stores a spoiler's draft, or with None removes it.
    pub fn store_draft(&self, spoiler: &Path, draft: Option<Draft>) -> Outcome<()> {
        let path = self.saved("drafts", spoiler);
        draft.map_or_else(
            || saved::remove(&path),
            |draft| saved::store(&path, VERSION, spoiler, draft),
        )
    }
}
