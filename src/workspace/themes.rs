//! This module looks for a theme as a file, then in the opened folder's `themes`, then among the user's own, and last
//! among the shipped ones.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{Workspace, files};
use crate::render::theme::{ThemeFiles, ThemeText, shipped_text};
use crate::render::{InstalledFonts, Renderer, Theme};
use crate::text::wording::unknown_name;
use crate::text::{Outcome, limits};

/// Themes for the terminal's own colours lie in this subfolder of each themes folder.
pub const INTERFACE: &str = "interface";

/// A wish is what the cards that are to be drawn say about their theme.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ThemeWish {
    pub named: Option<String>,
    pub is_a_set: bool,
    /// The path of a theme's file starts at this folder.
    pub folder: PathBuf,
}

impl Workspace {
    pub fn theme_folders(&self) -> [PathBuf; 2] {
        [self.folder.join("themes"), self.home.themes()]
    }

    /// Says whether a file may be a theme, or a font or picture of one.
    pub fn is_of_a_theme(&self, path: &Path) -> bool {
        let in_folder = self
            .theme_folders()
            .iter()
            .any(|folder| files::resolved(folder).is_ok_and(|folder| path.starts_with(folder)));
        in_folder || matches!(files::suffix_of(path).as_str(), "toml" | "ttf" | "otf")
    }

    /// Lists the shipped themes, and the user's themes in `subfolder` of the themes folders.
    pub fn theme_names(&self, subfolder: &str, shipped: &[&str]) -> Vec<String> {
        let own = self
            .theme_folders()
            .into_iter()
            .flat_map(|folder| files::entries(&folder.join(subfolder)))
            .filter(|path| files::suffix_of(path) == "toml");
        let mut names: Vec<String> = shipped.iter().map(|&name| name.to_owned()).collect();
        for name in own.map(|path| files::stem_of(&path)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// Reads a theme's text. `asked_by` is the theme that extends it, and is never returned as its own base.
    pub fn theme_text(
        &self,
        name: &str,
        subfolder: &str,
        shipped: &[&str],
        asked_by: Option<&Path>,
    ) -> Outcome<ThemeText> {
        let beside = asked_by.map(|asker| files::folder_of(asker).to_owned());
        let as_file = (files::suffix_of(Path::new(name)) == "toml")
            .then(|| beside.clone().unwrap_or_default().join(name));
        let folders =
            beside.into_iter().chain(self.theme_folders().map(|folder| folder.join(subfolder)));
        let mut own = folders.map(|folder| folder.join(format!("{name}.toml"))).filter(|path| {
            path.is_file() && asked_by.is_none_or(|asker| !files::same_file(asker, path))
        });
        // A shipped theme builds on shipped ones alone.
        let from_shipped = asked_by == Some(Path::new(""));
        match as_file.or_else(|| own.next().filter(|_| !from_shipped)) {
            Some(path) => Ok(ThemeText {
                text: files::read_text(&path, limits::SUPPORT_FILE)?
                    .replace("\r\n", "\n")
                    .replace('\r', "\n"),
                file: Some(path),
            }),
            None => match shipped_text(
                format!("{subfolder}/{}", name.to_lowercase()).trim_start_matches('/'),
            ) {
                Some(text) => Ok(ThemeText { text: text.to_owned(), file: None }),
                None => Err(unknown_name("theme", name, &self.theme_names(subfolder, shipped))),
            },
        }
    }

    /// The command line's theme overrides a set's own, which in turn overrides that of the settings.
    fn theme_name(&self, wish: &ThemeWish) -> String {
        match wish.named.as_ref().filter(|_| self.flags.theme.is_none()) {
            Some(name) if files::suffix_of(Path::new(name)) == "toml" => {
                wish.folder.join(name).to_string_lossy().into_owned()
            }
            Some(name) => name.clone(),
            None if wish.is_a_set && self.settings.theme.is_none() => Theme::FOR_SETS.to_owned(),
            None => self.settings.theme().to_owned(),
        }
    }

    pub fn theme(&self, wish: &ThemeWish) -> Outcome<Theme> {
        Theme::load(&self.theme_name(wish), &Stamping::new(self, wish))
    }

    pub fn renderer(&self, wish: &ThemeWish) -> Outcome<Renderer> {
        let name = self.theme_name(wish);
        let files = Stamping::new(self, wish);
        let mut renderer = Renderer::new(Theme::load(&name, &files)?, self.settings.border);
        let mut sum = files.sum.into_inner();
        (renderer.border, renderer.theme.font_files.map(|font| (font.bytes.len(), font.index)))
            .hash(&mut sum);
        renderer.stamp = sum.finish();
        if self.flags.theme.is_none() {
            let workspace = self.clone();
            let wish = wish.clone();
            renderer.load_theme = Some(Box::new(move |name| {
                workspace.renderer(&ThemeWish { named: Some(name.to_owned()), ..wish.clone() })
            }));
        }
        Ok(renderer)
    }
}

/// This hashes all that a theme reads, so that a change to any of it shows.
struct Stamping<'a> {
    workspace: &'a Workspace,
    sum: RefCell<DefaultHasher>,
    /// A theme's pictures may lie in the folders of the set, of art and of the user's settings, or beside `--theme`.
    folders: Vec<PathBuf>,
}

impl<'a> Stamping<'a> {
    fn new(workspace: &'a Workspace, wish: &ThemeWish) -> Self {
        let named = workspace
            .flags
            .theme
            .as_deref()
            .map(Path::new)
            .filter(|path| path.is_file())
            .map(|path| files::folder_of(path).to_owned());
        let usual = [workspace.folder.clone(), wish.folder.clone(), workspace.home.0.clone()];
        let folders =
            usual.into_iter().chain(workspace.settings.art.clone()).chain(named).collect();
        Self { workspace, sum: RefCell::default(), folders }
    }
}

impl ThemeFiles for Stamping<'_> {
    fn theme(&self, name: &str, asked_by: Option<&Path>) -> Outcome<ThemeText> {
        let theme = self.workspace.theme_text(name, "", &Theme::SHIPPED, asked_by)?;
        theme.text.hash(&mut *self.sum.borrow_mut());

        Ok(theme)
    }

    fn installed_fonts(&self) -> Option<&'static dyn InstalledFonts> {
        Some(&super::fonts::Installed)
    }

    fn picture(&self, path: &Path) -> Outcome<Vec<u8>> {
        let bytes = self.asset(path)?;
        if self.folders.iter().any(|folder| files::lies_under(path, folder)) {
            Ok(bytes)
        } else {
            Err(super::pictures::refusal_of_outside_picture(&files::name_of(path)))
        }
    }

    fn asset(&self, path: &Path) -> Outcome<Vec<u8>> {
        files::read(path, limits::SUPPORT_FILE)
            .inspect(|bytes| bytes.hash(&mut *self.sum.borrow_mut()))
    }
}
