//! This module finds cards' art and expansion symbols, in the order that the manual gives and in any letter case.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::files;
use crate::card::query::Standing;
use crate::card::{Card, Face, Layout, Rarity, Variant};
use crate::render::cache::Cache;
use crate::render::{Canvas, Mark, Pictures, picture, set_symbol};
use crate::text::fold::slips_between;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, fold, limits, pattern};

const SUFFIXES: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
const MOST_TO_COMPARE: usize = 500;
const MOST_MARKS_KEPT: u64 = 64;

/// A set may come from anyone, and what is drawn from it goes to others. So it cannot name the user's other pictures.
pub fn refusal_of_outside_picture(name: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the picture {} lies outside the set's folder, and is not taken",
        quoted(name)
    ))
    .with_hint("copy it there, or allow its folder with --art")
}

#[derive(Default)]
struct PictureListing {
    by_lower_case: FxHashMap<String, PathBuf>,
    /// The key is the folded stem of a picture's file.
    by_card: FxHashMap<String, PathBuf>,
}

type Fitted = FxHashMap<(PathBuf, (u32, u32)), Outcome<Mark>>;

/// This finds the pictures around one spoiler. It lists each folder once, so it sees no later change.
pub struct Folders {
    base: PathBuf,
    art: Option<PathBuf>,
    /// Cards that name no expansion get this one.
    default_expansion: String,
    listings: Mutex<FxHashMap<PathBuf, Arc<PictureListing>>>,
    symbols: Mutex<Fitted>,
    marks: Cache<String, Outcome<Arc<Canvas>>>,
}

/// A face has such a picture only because the file is named after it.
#[derive(PartialEq)]
pub struct NamedArt {
    pub name: String,
    /// This is true if the face shows half of the picture.
    pub is_halved: bool,
}

pub fn is_picture(path: &Path) -> bool {
    SUFFIXES.contains(&files::suffix_of(path).as_str())
}

impl Folders {
    /// `source` is the spoiler or deck, and `art` a further folder to look in first.
    pub fn new(source: &Path, art: Option<&Path>) -> Self {
        let default_expansion = pattern!(r"(?i-u)[-_ ]*spoilers?(?:[-_ ]?list)?$")
            .replace(&files::stem_of(source), "")
            .into_owned();
        Self {
            base: files::folder_of(source).to_owned(),
            art: art.map(Path::to_owned),
            default_expansion,
            listings: Mutex::default(),
            symbols: Mutex::default(),
            marks: Cache::new(MOST_MARKS_KEPT),
        }
    }

    fn listing(&self, folder: &Path) -> Arc<PictureListing> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut paths = files::entries(folder);
            paths.sort_by_cached_key(|path| {
                std::cmp::Reverse(
                    SUFFIXES.iter().position(|suffix| *suffix == files::suffix_of(path)),
                )
            });
            let card = |path: &PathBuf| {
                fold(files::stem_of(path).trim_end_matches(".full").trim_end_matches(".fullborder"))
            };
            let by_card = paths
                .iter()
                .filter(|path| is_picture(path))
                .map(|path| (card(path), path.clone()))
                .collect();
            Arc::new(PictureListing {
                by_card,
                by_lower_case: paths
                    .into_iter()
                    .map(|path| (files::name_of(&path).to_lowercase(), path))
                    .collect(),
            })
        }))
    }

    /// Finds a path below `folder` that is written with either kind of slash and in any letter case.
    fn below(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let step = |folder: PathBuf, part: Component<'_>| match part {
            Component::Normal(name) => {
                let listed = self
                    .listing(&folder)
                    .by_lower_case
                    .get(&name.to_string_lossy().to_lowercase())?
                    .clone();
                Some(
                    Some(folder.join(name))
                        .filter(|exact| *exact != listed && exact.exists())
                        .unwrap_or(listed),
                )
            }
            other => Some(folder.join(other)),
        };
        Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), step)
    }

    /// Finds the first of `names`, as it stands or with a picture's suffix. It looks in `first`, then in `subfolder`,
    /// and then beside the spoiler.
    fn find(&self, first: Option<&Path>, subfolder: &str, names: &[String]) -> Option<PathBuf> {
        let mut folders = first
            .map(Path::to_owned)
            .into_iter()
            .chain(self.below(&self.base, subfolder))
            .chain([self.base.clone()]);
        folders.find_map(|folder| {
            let spellings = names.iter().flat_map(|name| {
                (is_picture(Path::new(name)) || files::suffix_of(Path::new(name)) == "svg")
                    .then(|| name.clone())
                    .into_iter()
                    .chain(SUFFIXES.map(|suffix| format!("{name}.{suffix}")))
            });
            spellings.into_iter().find_map(|name| self.below(&folder, &name))
        })
    }

    /// Refuses a found picture if it lies outside both the set's folder and the folder of art.
    fn allowed(&self, path: PathBuf, name: &str) -> Outcome<PathBuf> {
        if self.holds(&path) { Ok(path) } else { Err(refusal_of_outside_picture(name)) }
    }

    fn named_like(&self, name: &str) -> Option<PathBuf> {
        self.art_folders()
            .find_map(|folder| self.listing(&folder).by_card.get(&fold(name)).cloned())
    }

    /// Finds a picture named after all of a card's faces, such as `Fire_Ice.jpg`. It serves both halves of a split
    /// card, and only the front of any other card.
    fn joined_art_file(&self, card: &Card, face: &Face) -> Option<PathBuf> {
        if card.faces.len() < 2 || (card.layout != Layout::Split && face.name != card.front().name)
        {
            return None;
        }
        let names: Vec<&str> = card.faces.iter().map(|face| face.name.as_str()).collect();
        [" ", " and "]
            .iter()
            .find_map(|joint| self.named_like(&names.join(joint)))
            .filter(|path| self.holds(path))
    }

    pub fn found_by_name(&self, card: &Card, face: &Face) -> Option<NamedArt> {
        let own = self.named_like(&face.name);
        let is_halved = own.is_none() && card.layout == Layout::Split;
        let path =
            own.or_else(|| self.joined_art_file(card, face)).filter(|_| face.art_file.is_none())?;
        Some(NamedArt { name: files::name_of(&path), is_halved })
    }

    /// Returns the card without the artists of faces that have no picture, and so get a generated one.
    pub fn credited(&self, card: &Card) -> Card {
        let mut credited = card.clone();
        for face in &mut credited.faces {
            if !matches!(self.art_file(face), Ok(Some(_)))
                && self.joined_art_file(card, face).is_none()
            {
                face.artist = None;
            }
        }
        credited
    }

    /// Suggests a picture with a similar name. A very large folder is skipped, since a likeness there would be chance.
    fn art_like(&self, name: &str) -> Option<String> {
        let stem = fold(&files::stem_of(Path::new(name)));
        self.art_folders().find_map(|folder| {
            let listing = Some(self.listing(&folder))
                .filter(|listing| listing.by_card.len() <= MOST_TO_COMPARE)?;
            let alike = listing
                .by_card
                .iter()
                .filter(|(have, _)| have.contains(&stem) || slips_between(have, &stem) <= 2);
            alike.map(|(_, path)| files::name_of(path)).min()
        })
    }

    fn art_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.art.clone().into_iter().chain(self.below(&self.base, "Artwork"))
    }

    fn art_file(&self, face: &Face) -> Outcome<Option<PathBuf>> {
        let Some(name) = &face.art_file else {
            let allowed = |path: PathBuf| {
                let name = files::name_of(&path);
                self.allowed(path, &name)
            };
            return self.named_like(&face.name).map(allowed).transpose();
        };
        let missing = || {
            let alike = self.art_like(name);
            Diagnostic::error(format!("the art {} of {} was not found", quoted(name), face.name))
                .with_hint(alike.map_or_else(
                    || {
                        "put a PNG, JPEG, GIF or WebP in the Artwork folder beside the list"
                            .to_owned()
                    },
                    |alike| format!("did you mean {}?", quoted(&alike)),
                ))
        };
        let found = self.find(self.art.as_deref(), "Artwork", std::slice::from_ref(name));
        self.allowed(found.ok_or_else(missing)?, name).map(Some)
    }

    fn expansion_file(&self, card: &Card) -> Outcome<Option<PathBuf>> {
        let stated = card.expansion.as_ref().or(card.symbol.as_ref());
        let name = stated.unwrap_or(&self.default_expansion);
        let rarities = [
            Some(card.rarity),
            matches!(card.rarity, Rarity::Mythic | Rarity::Special).then_some(Rarity::Rare),
        ];
        let trailed = rarities.into_iter().flatten().flat_map(|rarity| {
            [name.clone(), name.replace(' ', "_")].map(|name| format!("{name}_{}", rarity.word()))
        });
        match self.find(
            None,
            "Symbols",
            &trailed
                .chain(stated.into_iter().flat_map(|name| [name.clone(), format!("{name}.svg")]))
                .collect::<Vec<String>>(),
        ) {
            // A short name needs no file: the built-in mark stands in.
            None if stated.is_some()
                && (card.expansion.is_none()
                    || pattern!(r"\.[A-Za-z][-A-Za-z]{2,10}$").is_match(name)) =>
            {
                Err(Diagnostic::error(format!(
                    "the expansion symbol {} was not found",
                    quoted(name)
                ))
                .with_hint("put an SVG or PNG in the Symbols folder beside the list"))
            }
            found => found.map(|path| self.allowed(path, name)).transpose(),
        }
    }

    /// Finds the file of a watermark or a mana symbol.
    fn symbol_file(&self, name: &str) -> Outcome<PathBuf> {
        let found = self.find(None, "Symbols", &[name.to_owned(), format!("{name}.svg")]);
        let missing = || {
            Diagnostic::error(format!("{} was not found", quoted(name))).with_hint(
                if name.starts_with('{') {
                    "a watermark is one symbol, such as {R} or {R/G}"
                } else {
                    "put an SVG or PNG of that name in the Symbols folder beside the set"
                },
            )
        };
        self.allowed(found.ok_or_else(missing)?, name)
    }

    /// Returns the name and bytes of a watermark's or a mana symbol's file, if it is the set's own.
    pub fn own_mark(&self, name: &str) -> Option<(String, Vec<u8>)> {
        self.own(&self.symbol_file(name).ok()?)
    }

    /// Works like [`Pictures::art`], but returns None for a picture that is missing.
    pub fn found_art(&self, card: &Card, face: &Face, size: (u32, u32)) -> Option<Outcome<Canvas>> {
        self.art_file(face).ok()?;
        self.art(card, face, size).transpose()
    }

    /// Says whether a file lies under the source's folder or the folder of art, once links are followed.
    fn holds(&self, path: &Path) -> bool {
        self.art.iter().chain([&self.base]).any(|folder| files::lies_under(path, folder))
    }

    /// Returns a file's name and bytes, if it lies under the source's folder or the folder of art.
    fn own(&self, path: &Path) -> Option<(String, Vec<u8>)> {
        let bytes = self.holds(path).then(|| files::read(path, limits::PICTURE_FILE).ok())??;
        Some((files::name_of(path), bytes))
    }

    /// Says whether a mark's name finds a picture that is in the set's folder, but not among its symbols.
    pub fn is_beside_symbols(&self, name: &str) -> bool {
        self.symbol_file(name).is_ok_and(|path| {
            self.below(&self.base, "Symbols").is_none_or(|folder| !path.starts_with(folder))
        })
    }

    /// Returns the picture that an `Artfile` names, if it is the set's own.
    pub fn own_art(&self, name: &str) -> Option<(String, Vec<u8>)> {
        let path = self.find(self.art.as_deref(), "Artwork", &[name.to_owned()])?;
        self.own(&path).filter(|(_, bytes)| image::guess_format(bytes).is_ok())
    }

    /// Says whether a name finds a picture that is in the set's folder, but not among its art.
    pub fn is_beside_artwork(&self, name: &str) -> bool {
        let found = self.find(None, "Artwork", &[name.to_owned()]);
        found.is_some_and(|path| !self.art_folders().any(|folder| path.starts_with(folder)))
    }

    /// Returns the file that a card's symbol is drawn from, if it is the set's own.
    pub fn own_symbol(&self, card: &Card) -> Option<(String, Vec<u8>)> {
        self.own(&self.expansion_file(card).ok()??)
    }

    /// Returns an error for each picture of the card that is missing or lies outside the allowed folders.
    pub fn missing_art(&self, card: &Card) -> impl Iterator<Item = Diagnostic> {
        card.faces.iter().filter_map(|face| self.art_file(face).err())
    }

    pub fn lacks_art(&self, card: &Card) -> bool {
        let mut names = card.faces.iter().filter_map(|face| face.art_file.as_ref());
        names.any(|name| {
            self.find(self.art.as_deref(), "Artwork", std::slice::from_ref(name)).is_none()
        })
    }

    /// Returns a value that changes whenever a picture of the card does.
    pub fn stamp(&self, card: &Card) -> impl std::hash::Hash + use<> {
        let paths = card
            .faces
            .iter()
            .map(|face| self.art_file(face))
            .chain([self.expansion_file(card), Ok(self.joined_art_file(card, card.front()))])
            .chain(
                card.watermarks()
                    .chain(card.own_symbols.values())
                    .map(|name| self.symbol_file(name).map(Some)),
            )
            .map(|path| path.ok().flatten().unwrap_or_default());
        paths
            .map(|path| {
                (
                    std::fs::metadata(&path).ok().map(|about| (about.len(), about.modified().ok())),
                    files::name_of(&path),
                )
            })
            .collect::<Vec<_>>()
    }

    pub fn symbol_names(&self) -> Vec<String> {
        let all = self
            .below(&self.base, "Symbols")
            .into_iter()
            .flat_map(|folder| files::entries(&folder));
        all.filter(|path| is_picture(path) || files::suffix_of(path) == "svg")
            .map(|path| files::name_of(&path))
            .collect()
    }

    /// Lists the names of the pictures in the folder of art and then in `Artwork`, each in sorted order.
    pub fn art_names(&self) -> Vec<String> {
        self.art_folders()
            .flat_map(|folder| files::entries(&folder))
            .filter(|path| is_picture(path))
            .map(|path| files::name_of(&path))
            .collect()
    }
}

impl Standing for Folders {
    /// Halves that share a frame share a picture too, so only a second side needs one of its own.
    fn is_illustrated(&self, card: &Card) -> bool {
        let has_art = |face: &Face| {
            matches!(self.art_file(face), Ok(Some(_))) || self.joined_art_file(card, face).is_some()
        };
        let is_halved = card.layout == Layout::Split && card.variant != Some(Variant::Room);
        card.faces
            .iter()
            .take(if is_halved || card.layout == Layout::TwoFaced { usize::MAX } else { 1 })
            .all(has_art)
    }
}

impl Pictures for Folders {
    fn scan(&self, address: &str) -> Option<Vec<u8>> {
        super::scan_cache::ScanCache::find().read(address)
    }

    fn art(&self, card: &Card, face: &Face, size: (u32, u32)) -> Outcome<Option<Canvas>> {
        let own = self.art_file(face)?;
        let is_shared = own.is_none() && card.layout == Layout::Split;
        let Some(path) = own.or_else(|| self.joined_art_file(card, face)) else {
            return Ok(None);
        };
        let bytes = files::read(&path, limits::PICTURE_FILE)?;
        let decoded = if is_shared {
            picture::covering_half(
                &bytes,
                usize::from(face.name != card.front().name),
                size,
                face.crop,
            )
        } else {
            picture::covering(&bytes, size, face.crop)
        };
        decoded.map(Some).map_err(|error| error.in_file(&path))
    }

    fn symbol(&self, name: &str) -> Outcome<Arc<Canvas>> {
        let decode = || {
            let path = self.symbol_file(name)?;
            let bytes = files::read(&path, limits::PICTURE_FILE)?;
            let whole = if files::suffix_of(&path) == "svg" {
                set_symbol::drawn_svg(&bytes)
            } else {
                picture::whole(&bytes)
            };
            let side = set_symbol::DRAWN_SIDE;
            whole
                .map(|whole| Arc::new(picture::within(&whole, (side, side))))
                .map_err(|error| error.in_file(&path))
        };
        Outcome::clone(&self.marks.get(name.to_owned(), 1, decode))
    }

    fn expansion(&self, card: &Card, size: (u32, u32)) -> Outcome<Option<Mark>> {
        let Some(path) = self.expansion_file(card)? else {
            return Ok(None);
        };
        // A file for one rarity, or one that a card names, has its colours already.
        let is_shape = card.expansion.is_none()
            && card.symbol.is_some()
            && !pattern!(r"_(?:common|uncommon|rare|mythic|special)$")
                .is_match(&files::stem_of(&path).to_lowercase());
        let decode = || {
            let bytes = files::read(&path, limits::PICTURE_FILE)?;
            let mark = match files::suffix_of(&path).as_str() {
                "svg" => set_symbol::drawn_svg(&bytes)
                    .and_then(|whole| set_symbol::from_picture(&whole, size))
                    .map(Mark::Shape),
                _ if is_shape => picture::whole(&bytes)
                    .and_then(|whole| set_symbol::from_picture(&whole, size))
                    .map(Mark::Shape),
                _ => {
                    picture::whole(&bytes).map(|whole| Mark::Picture(picture::within(&whole, size)))
                }
            };
            mark.map_err(|error| error.in_file(&path))
        };
        self.symbols
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((path.clone(), size))
            .or_insert_with(decode)
            .clone()
            .map(Some)
    }
}
