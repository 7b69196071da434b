//! This module finds the fonts installed on this machine. They are listed only once a theme or a letter calls for one.

use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, ID, Style, Weight};

use crate::render::theme::FontRole;
use crate::render::{FontFile, InstalledFonts};
use crate::text::fold;

/// This variable names folders to search in place of the system's. If it is empty, only the built-in fonts are used.
const FOLDERS_VARIABLE: &str = "CARDWRIGHT_FONTS";

static ALL: LazyLock<Database> = LazyLock::new(|| {
    let mut all = Database::new();
    match std::env::var_os(FOLDERS_VARIABLE) {
        Some(folders) => {
            for folder in std::env::split_paths(&folders).filter(|folder| folder.is_dir()) {
                all.load_fonts_dir(folder);
            }
        }
        None => all.load_system_fonts(),
    }
    all
});

#[derive(Debug)]
pub struct Installed;

fn file(id: ID) -> Option<FontFile> {
    ALL.with_face_data(id, FontFile::kept)
}

/// Measures how far a face is from what a role asks for. Its name settles a tie, so that the choice is always the same.
fn misfit(face: &FaceInfo, role: FontRole) -> (bool, bool, u16, String) {
    let weight = if matches!(role, FontRole::Title | FontRole::Bold) {
        Weight::BOLD
    } else {
        Weight::NORMAL
    };
    (
        (face.style != Style::Normal) != (role == FontRole::Italic),
        face.monospaced,
        face.weight.0.abs_diff(weight.0),
        face.post_script_name.clone(),
    )
}

impl InstalledFonts for Installed {
    fn of_family(&self, family: &str, role: FontRole) -> Option<FontFile> {
        let family = fold(family);
        let own =
            ALL.faces().filter(|face| face.families.iter().any(|(name, _)| fold(name) == family));
        // Upright letters are no stand-in for italics.
        file(
            own.min_by_key(|face| misfit(face, role))
                .filter(|face| {
                    role != FontRole::Italic
                        || face.style != Style::Normal
                        || family.contains("italic")
                })?
                .id,
        )
    }

    fn with_letter(&self, letter: char, role: FontRole) -> Option<FontFile> {
        let mut faces: Vec<&FaceInfo> = ALL.faces().collect();
        faces.sort_by_cached_key(|face| misfit(face, role));
        let has_it = |bytes: &[u8], index: u32| {
            let outlined =
                |face: ttf_parser::Face<'_>| face.glyph_bounding_box(face.glyph_index(letter)?);
            ttf_parser::Face::parse(bytes, index).ok().and_then(outlined).is_some()
        };
        file(faces.into_iter().find(|face| ALL.with_face_data(face.id, has_it) == Some(true))?.id)
    }
}
