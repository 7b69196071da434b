//! This module reads a theme, lays it over the themes that it extends, and checks it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use toml::{Table, Value};

use super::check::{self, Fault};
use super::inherit::{self, DEEPEST, overlay};
use super::{Theme, version1};
use crate::render::font_file::FontRole;
use crate::render::{FontFile, InstalledFonts, font, picture};
use crate::text::toml_keys::{self, line_of_key, locate};
use crate::text::{Diagnostic, Outcome};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes");
const VERSION: i64 = 2;

pub struct ThemeText {
    pub text: String,
    /// This is None for a shipped theme.
    pub file: Option<PathBuf>,
}

/// This supplies themes, and the fonts and pictures that they name.
pub trait ThemeFiles {
    /// Returns the theme of that name. A theme that extends its own name gets the shipped one.
    fn theme(&self, name: &str, asked_by: Option<&Path>) -> Outcome<ThemeText>;
    fn asset(&self, path: &Path) -> Outcome<Vec<u8>>;

    /// Works like [`Self::asset`], for a file whose content ends up on the cards.
    fn picture(&self, path: &Path) -> Outcome<Vec<u8>> {
        self.asset(path)
    }

    fn installed_fonts(&self) -> Option<&'static dyn InstalledFonts> {
        None
    }
}

/// Says whether a name in a list of fonts is a file's. Any other name is taken for a font family.
fn is_font_file(name: &str) -> bool {
    crate::text::pattern!(r"(?i-u)\.[ot]t[fc]$").is_match(name)
}

/// Returns the first of some fonts that is available. A missing file is an error, but a missing family is skipped.
fn first_font(names: &[String], role: FontRole, files: &dyn ThemeFiles) -> Outcome<FontFile> {
    for name in names {
        if let Some(bytes) = font::shipped(name) {
            return Ok(FontFile { bytes, index: 0 });
        }
        if names.len() == 1 || is_font_file(name) {
            let bytes = files.asset(Path::new(name)).and_then(font::checked);
            return bytes
                .map(|bytes| FontFile::kept(&bytes, 0))
                .map_err(|error| error.in_file(Path::new(name)));
        }
        if let Some(installed) = files.installed_fonts().and_then(|all| all.of_family(name, role)) {
            return Ok(installed);
        }
    }
    Err(Diagnostic::error(format!("none of these fonts is installed: {}", names.join(", ")))
        .with_hint("end the list with a built-in one, such as \"regular\""))
}

struct Shipped;

impl ThemeFiles for Shipped {
    fn theme(&self, name: &str, _: Option<&Path>) -> Outcome<ThemeText> {
        let text = shipped_text(name)
            .ok_or_else(|| crate::text::wording::unknown_name("theme", name, &Theme::SHIPPED))?;
        Ok(ThemeText { text: text.to_owned(), file: None })
    }

    fn asset(&self, path: &Path) -> Outcome<Vec<u8>> {
        Err(Diagnostic::error("a shipped theme cannot name a file").in_file(path))
    }
}

/// Returns the text of a file in `themes/`. `name` is its path there, without the suffix.
pub fn shipped_text(name: &str) -> Option<&'static str> {
    SHIPPED.get_file(format!("{name}.toml"))?.contents_utf8()
}

/// Reports a fault at its key in the theme's own text, where the key may have its version 1 spelling.
fn explain(fault: &Fault, text: &str) -> Diagnostic {
    let mut path: Vec<&str> = fault.path.iter().map(String::as_str).collect();
    let old_path = version1::old_path(&path);
    if line_of_key(text, &path).is_none() && line_of_key(text, &old_path).is_some() {
        path = old_path;
    }
    toml_keys::at_key(text, &path, &fault.cause)
}

impl Theme {
    pub const SHIPPED: [&'static str; 4] = ["classic", "modern", "current", "draft"];
    pub const FOR_SETS: &'static str = "current";

    pub fn shipped(name: &str) -> Outcome<Self> {
        Self::load(name, &Shipped)
    }

    pub fn load(name: &str, files: &dyn ThemeFiles) -> Outcome<Self> {
        let top = files.theme(name, None)?;
        let in_file = |error: Diagnostic| {
            top.file.as_deref().map_or(error.clone(), |file| error.in_file(file))
        };
        let written = merged(&top, files, 0).map_err(in_file)?;
        let at_key = |fault: Fault| {
            in_file(explain(
                &Fault { path: inherit::origin(&written, fault.path), ..fault },
                &top.text,
            ))
        };
        let mut table = written.clone();
        inherit::spell_out_templates(&mut table).map_err(at_key)?;
        let mut theme = table.try_into().map_err(|error: toml::de::Error| {
            at_key(Fault {
                path: toml_keys::path_of(&error),
                cause: error.message().trim().to_owned(),
            })
        })?;
        check::theme(&theme).map_err(at_key)?;
        theme.load_assets(files).map_err(in_file)?;
        Ok(theme)
    }

    fn load_assets(&mut self, files: &dyn ThemeFiles) -> Outcome<()> {
        let roles = [
            (&self.fonts.title, FontRole::Title),
            (&self.fonts.body, FontRole::Body),
            (&self.fonts.italic, FontRole::Italic),
            (&self.fonts.bold, FontRole::Bold),
            (&self.fonts.sans, FontRole::Sans),
        ];
        for (file, (names, role)) in self.font_files.iter_mut().zip(roles) {
            *file = first_font(names, role, files)?;
        }
        self.installed_fonts = files.installed_fonts();
        let grounds =
            self.palettes.all().into_iter().filter_map(|palette| palette.picture.as_ref());
        for name in
            grounds.chain(self.symbols.values().filter_map(|drawing| drawing.picture.as_ref()))
        {
            let decoded = files.picture(Path::new(name)).and_then(|bytes| picture::whole(&bytes));
            self.pictures
                .insert(name.clone(), decoded.map_err(|error| error.in_file(Path::new(name)))?);
        }
        Ok(())
    }
}

fn merged(theme: &ThemeText, files: &dyn ThemeFiles, depth: usize) -> Outcome<Table> {
    let in_file =
        |error: Diagnostic| theme.file.as_deref().map_or(error.clone(), |file| error.in_file(file));
    let mut own: Table =
        theme.text.parse().map_err(|error| in_file(locate(&error, &theme.text)))?;
    if own
        .remove("version")
        .and_then(|version| version.as_integer())
        .is_some_and(|version| version > VERSION)
    {
        return Err(in_file(Diagnostic::error("the theme is for a newer Cardwright")));
    }
    let folder = theme.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    own.iter_mut()
        .try_for_each(|(key, value)| settle(key, value, key == "fonts", folder))
        .map_err(in_file)?;
    let parent = match own.remove("extends") {
        Some(Value::String(parent)) if depth < DEEPEST => parent,
        Some(_) => {
            return Err(in_file(Diagnostic::error(
                "extends must name a theme that does not lead back to this one",
            )));
        }
        None if theme.file.is_some() => Theme::SHIPPED[0].to_owned(),
        None => return Ok(own),
    };
    let mut table = merged(
        &files.theme(&parent, Some(theme.file.as_deref().unwrap_or(Path::new(""))))?,
        files,
        depth + 1,
    )?;
    // A symbol is replaced whole: half of one drawing and half of another is neither.
    if let (Some(Value::Table(have)), Some(Value::Table(new))) =
        (table.get_mut("symbols"), own.get("symbols"))
    {
        have.retain(|name, _| !new.contains_key(name));
    }
    version1::apply(&mut own, &mut table);
    overlay(&mut table, own);
    Ok(table)
}

/// Makes file names relative to the theme's own folder, and refuses numbers that no card could use.
fn settle(key: &str, value: &mut Value, names_fonts: bool, folder: &Path) -> Outcome<()> {
    match value {
        // A stretch is not checked here, because the size that it leads to is checked later.
        _ if key == "stretch" => {}
        Value::String(name) if names_fonts => {
            let name = if font::shipped(name).is_some() {
                name.clone()
            } else {
                folder.join(&name).to_string_lossy().into_owned()
            };
            *value = Value::Array(vec![name.into()]);
        }
        Value::Array(names) if names_fonts => {
            for name in names {
                if let Some(file) = name.as_str().filter(|name| is_font_file(name)) {
                    *name = folder.join(file).to_string_lossy().into_owned().into();
                }
            }
        }
        Value::String(name) if key == "picture" => {
            *name = folder.join(&name).to_string_lossy().into_owned()
        }
        Value::Table(table) => {
            table.iter_mut().try_for_each(|(key, value)| settle(key, value, names_fonts, folder))?
        }
        Value::Array(items) => {
            items.iter_mut().try_for_each(|item| settle(key, item, false, folder))?
        }
        _ if value
            .as_float()
            .or(value.as_integer().map(|number| number as f64))
            .is_some_and(|number| !(-100.0..=1100.0).contains(&number)) =>
        {
            return Err(Diagnostic::error(format!("{key} is {value}, which is off the card")));
        }
        _ => {}
    }
    Ok(())
}
