//! What to read again when files change on disk.

use std::path::{Path, PathBuf};

use super::app::App;
use super::colors::Colors;
use crate::workspace::pictures::is_picture;
use crate::workspace::{Settings, files, settings};

impl App {
    pub fn on_changed(&mut self, paths: &[PathBuf]) {
        let any = |test: &dyn Fn(&Path) -> bool| paths.iter().any(|path| test(path));
        let named = |name: &str| any(&|path| files::name_of(path).eq_ignore_ascii_case(name));

        // A folder that is new, moved or removed may hold anything.
        let folder_changed = any(&|path| path.is_dir() || path.extension().is_none());
        if named(settings::FILE_NAME) {
            self.reload_settings();
        }
        if folder_changed || any(&|path| self.workspace.is_of_a_theme(path)) {
            self.worker.load_renderer(&self.workspace);
            self.reload_colors();
        }
        if folder_changed || any(&Path::is_symlink) {
            self.worker.watch(&self.workspace);
        }
        if folder_changed || any(&is_picture) {
            self.cards
                .look_for_pictures(self.workspace.settings.art.as_deref());
            self.preview.forget();
        }
        let own_set = self
            .cards
            .document
            .as_ref()
            .map(|document| document.file.path.clone());
        if own_set.is_some()
            && (folder_changed
                || named("Simplify.txt")
                || any(&|path| Some(path) == own_set.as_deref()))
        {
            self.reload_set();
        }
        let catalog = any(&|path| self.decks.catalog.files.iter().any(|file| file == path))
            || [
                "Manalink.csv",
                "Cards.dat",
                "cardmap.txt",
                settings::FILE_NAME,
            ]
            .iter()
            .any(|name| named(name));
        if catalog
            || any(&|path| {
                !is_picture(path) && (Some(path) != own_set.as_deref() || !path.exists())
            })
        {
            self.rescan(catalog);
        }
    }

    /// Takes over what the folder's settings file now says.
    fn reload_settings(&mut self) {
        // A failure to store has been told already.
        _ = self.worker.saver.finish();
        match Settings::load(&self.workspace.folder, &self.workspace.home) {
            Ok(stored) => self.workspace.settings = self.workspace.flags.clone().or(stored),
            Err(error) => self.complain(&error),
        }
    }

    pub fn reload_colors(&mut self) {
        match Colors::load(&self.workspace, self.colors.depth) {
            Ok(colors) => self.colors = colors,
            Err(error) => self.complain(&error),
        }
    }
}
