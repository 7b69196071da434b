//! This module looks after the user's own folder of settings, catalogs, themes and saved work.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::files;
use crate::text::{Diagnostic, Outcome, fingerprint};

#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

fn pair_line(first: &str, second: &str) -> String {
    let cell = |name: &str| {
        if name.contains([';', '"']) {
            format!("\"{}\"", name.replace('"', "\"\""))
        } else {
            name.to_owned()
        }
    };
    format!("{};{}", cell(first), cell(second))
}

impl Home {
    pub fn find() -> Self {
        let stated = std::env::var_os("XDG_CONFIG_HOME")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let base = stated
            .or_else(|| Some(etcetera::choose_base_strategy().ok()?.config_dir()))
            .unwrap_or_else(std::env::temp_dir);
        Self(base.join("cardwright"))
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join(super::settings::FILE_NAME)
    }

    /// Says whether something that is to happen only once has yet to happen, and notes it in an empty file.
    pub fn is_first_time(&self, what: &str) -> bool {
        let note = self.0.join(what);
        let is_first = !note.exists();
        if is_first {
            // If this cannot be written, it only happens again.
            _ = files::write(&note, b"");
        }
        is_first
    }

    pub fn catalogs(&self) -> PathBuf {
        self.0.join("catalogs")
    }

    pub fn themes(&self) -> PathBuf {
        self.0.join("themes")
    }

    pub fn spelling(&self) -> PathBuf {
        self.0.join("Spelling.txt")
    }

    pub fn card_map(&self) -> PathBuf {
        self.0.join("cardmap.txt")
    }

    /// Returns the file in which work of some `kind` on a folder or file is saved.
    pub fn saved(&self, kind: &str, subject: &Path) -> PathBuf {
        self.0
            .join(kind)
            .join(format!("{:016x}.json", fingerprint(subject.as_os_str().as_encoded_bytes())))
    }

    /// Runs a change while no other Cardwright is making one here.
    pub fn exclusively<T>(&self, change: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let path = self.0.join(".lock");
        let lock = fs::create_dir_all(&self.0)
            .and_then(|()| File::create(&path))
            .map_err(|error| Diagnostic::io("write", &path, &error))?;
        // Some network file systems have no locks; the change is then made without one.
        _ = lock.lock();
        change()
    }

    /// Returns the file of the user's stand-ins for the catalog's version of the game.
    pub fn stand_ins(&self, catalog: &crate::catalog::Catalog) -> PathBuf {
        self.0.join("stand-ins").join(format!("{:016x}.txt", catalog.game_version()))
    }

    /// Adds a written name and the card for it to the spelling list, or to a list of stand-ins.
    pub fn store_pair(&self, list: &Path, [written, card]: &[String; 2]) -> Outcome<()> {
        let pair = pair_line(written, card);
        self.change_lines(list, self.heading_of(list), Some(&pair), |line| line == pair)
    }

    pub fn forget_pair(&self, list: &Path, [written, card]: &[String; 2]) -> Outcome<()> {
        let pair = pair_line(written, card);
        self.change_lines(list, self.heading_of(list), None, |line| line == pair)
    }

    fn heading_of(&self, list: &Path) -> &'static str {
        if list == self.spelling() {
            ";Cardwright spelling list, version 1\n"
        } else {
            ";Cardwright stand-ins, version 1\n"
        }
    }

    /// Remembers which card an id of a binary deck is, in place of any earlier answer.
    pub fn add_to_card_map(&self, id: crate::card::CardId, name: &str) -> Outcome<()> {
        let row = format!("{id}\t\"{}\"", name.replace('"', "\"\""));
        self.change_lines(
            &self.card_map(),
            "# Cardwright card map, version 1\nid\tname\tset\n",
            Some(&row),
            |line| line.starts_with(&format!("{id}\t")),
        )
    }

    fn change_lines(
        &self,
        path: &Path,
        opening: &str,
        added: Option<&str>,
        outdated: impl Fn(&str) -> bool,
    ) -> Outcome<()> {
        self.exclusively(|| {
            let old = if path.exists() {
                files::read_text(path, crate::text::limits::SUPPORT_FILE)?
            } else {
                opening.to_owned()
            };
            let kept = crate::text::lines::lines(&old)
                .map(|line| line.text)
                .filter(|line| !outdated(line));
            files::write_durably(
                path,
                kept.chain(added).flat_map(|line| [line, "\n"]).collect::<String>().as_bytes(),
            )
        })
    }
}

/// Returns the folder for what can be made or downloaded again.
pub fn cache_folder() -> PathBuf {
    let stated =
        std::env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let base = stated.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir()));
    base.unwrap_or_else(std::env::temp_dir).join("cardwright")
}
