//! This module holds all that touches the disk: finding files, settings, safe writes, saved work and watching.

pub mod catalogs;
pub mod changes;
mod collection;

pub mod decisions;
pub mod deck_file;
pub mod demo;
mod derived;
pub mod drafts;
pub mod files;
mod fonts;
pub mod foreign;
pub mod git;
pub mod home;

mod joined_catalog;
pub mod ledger;
mod links;
pub mod lists;
pub mod originals;
pub mod output;
pub mod pictures;
pub mod pipes;
pub mod proofreading;
mod renaming;

mod saved;
pub mod scan;
pub mod scan_cache;
pub mod settings;
pub mod spoiler_file;
pub mod themes;
pub mod watch;

use std::path::{Path, PathBuf};

pub use home::{Home, cache_folder};

pub use settings::Settings;

use crate::text::{Diagnostic, Outcome};

pub const OUTPUT_FOLDER: &str = "cardwright-out";

/// A workspace is what the user opened, with the settings that hold there.
#[derive(Clone, Debug)]
pub struct Workspace {
    /// The user gave these folders and files, in this form.
    pub paths: Vec<PathBuf>,
    /// This is the first path if that is a folder, and otherwise the folder that holds it.
    pub folder: PathBuf,
    pub home: Home,
    pub settings: Settings,
    /// These are the command line's own settings, which stay in force when the files are read again.
    pub flags: Settings,
    /// This is set if the screen was opened on another program's set.
    pub to_import: Option<PathBuf>,
    /// The demo has cards of its own, so it does not start by offering the download.
    pub is_the_demo: bool,
}

impl Workspace {
    /// `flags` are the settings of the command line, which override all others.
    pub fn open(paths: &[PathBuf], flags: Settings, home: Home) -> Outcome<Self> {
        let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
        let folder = if first.is_dir() { first } else { files::folder_of(first) }.to_owned();
        let settings = flags.clone().or(Settings::load(&folder, &home)?);
        settings.check()?;
        Ok(Self {
            paths: paths.to_vec(),
            folder,
            home,
            settings,
            flags,
            to_import: None,
            is_the_demo: false,
        })
    }

    /// Works like [`Self::open`], for a path that must exist.
    pub fn open_existing(path: &Path, flags: Settings, home: Home) -> Outcome<Self> {
        let path = files::resolved(path).map_err(|error| Diagnostic::io("open", path, &error))?;
        if foreign::Foreign::of(&path).is_none() {
            return Self::open(&[path], flags, home);
        }
        Ok(Self {
            to_import: Some(path.clone()),
            ..Self::open(&[files::folder_of(&path).to_owned()], flags, home)?
        })
    }

    /// Applies some settings, which override all others.
    pub fn change(&mut self, new: &Settings) {
        self.settings = new.clone().or(std::mem::take(&mut self.settings));
        self.flags = new.clone().or(std::mem::take(&mut self.flags));
    }

    /// Returns the workspace for a job whose output goes to other people. The folder's own settings may have come with
    /// someone else's set, so they cannot allow a folder of art that lies outside it.
    pub fn for_others(&self) -> Outcome<Self> {
        let mut workspace = self.clone();
        let is_outside =
            self.settings.art.as_ref().is_some_and(|art| !files::lies_under(art, &self.folder));
        if is_outside && self.flags.art.is_none() {
            workspace.settings.art = Settings::of_the_user(&self.folder, &self.home)?.art;
        }
        Ok(workspace)
    }

    pub fn deck_output(&self) -> PathBuf {
        self.settings.out.clone().unwrap_or_else(|| self.folder.join(OUTPUT_FOLDER))
    }

    pub fn image_output(&self, spoiler: &Path) -> PathBuf {
        self.settings.out.clone().unwrap_or_else(|| files::folder_of(spoiler).to_owned())
    }

    /// Returns the folder from the settings, or else the first non-empty `Lists` in the opened folder or the game's.
    pub fn lists_folder(&self) -> PathBuf {
        let lists_in = |folder: &Path| {
            files::child_any_case(folder, "Lists").filter(|lists| !files::entries(lists).is_empty())
        };
        let of_the_game = || self.game_folders().iter().find_map(|folder| lists_in(folder));
        let named = self.settings.lists.clone();
        named
            .or_else(|| lists_in(&self.folder))
            .or_else(of_the_game)
            .unwrap_or_else(|| self.folder.join("Lists"))
    }

    /// Returns a path relative to the opened folder, or unchanged if it lies elsewhere.
    pub fn short(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().into_owned()
    }
}
