//! This job opens a card's picture in the system's viewer, for a terminal that cannot show pictures.

use std::path::PathBuf;

use super::{Report, scans};
use crate::card::Card;
use crate::output::png::{self, Effort};
use crate::render::BASE_DPI;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::pictures::Folders;
use crate::workspace::themes::ThemeWish;
use crate::workspace::{Workspace, cache_folder, files};

pub struct View {
    pub card: Card,
    /// The card's art lies beside this file.
    pub source: PathBuf,
    pub theme: ThemeWish,
}

/// Over SSH, and on a machine without windows, there is no viewer to open.
pub fn has_a_desktop() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    is_set("DISPLAY")
        || is_set("WAYLAND_DISPLAY")
        || (cfg!(any(windows, target_os = "macos")) && !is_set("SSH_CONNECTION"))
}

impl View {
    pub fn run(self, workspace: &Workspace) -> Outcome<Report> {
        self.card.scans.iter().try_for_each(|address| scans::fetch_one(address))?;
        let pictures = Folders::new(&self.source, workspace.settings.art.as_deref());
        let (sides, diagnostics) =
            workspace.renderer(&self.theme)?.draw(&self.card, &pictures, BASE_DPI);
        let folder = cache_folder().join("viewed");
        // Only the last card is kept, so that the folder does not grow.
        files::clear(&folder);
        for ((canvas, _), shown) in sides.iter().zip(self.card.sides()) {
            let path = files::unused(&folder.join(format!("{}.png", file_stem(shown.name))), "");
            files::write_durably(&path, &png::encode(canvas, BASE_DPI, Effort::Quick)?)?;
            open::that_detached(&path).map_err(|error| Diagnostic::io("open", &path, &error))?;
        }
        Ok(Report {
            summary: format!("Opened {} in your picture viewer.", self.card.name),
            diagnostics,
        })
    }
}
