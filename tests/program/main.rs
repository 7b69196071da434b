//! These tests run the built program as users do. They are all in one crate, which keeps linking short.

mod analyser;
#[cfg(unix)]
mod belonging;
mod binary_decks;
mod building;
mod catalogs;
mod command_line;
mod converting;
mod designing;
mod exchanging;
#[cfg(unix)]
mod faults;
mod fetching;
mod fixing;
mod game;
#[cfg(unix)]
mod graphics;
mod growth;
#[cfg(target_os = "linux")]
mod guards;
mod keeping;
#[cfg(unix)]
mod lasting;
mod layers;
mod leading;
mod lineups;
mod misreading;
mod owning;
mod pictures;
mod playing;
mod printing;
mod printings;
mod privacy;
mod proofreading;
mod publishing;
mod reading;
mod references;
mod released_files;
mod rendering;
mod sandbox;
#[cfg(unix)]
mod screen;
mod scryfall;
mod sets;
#[cfg(unix)]
mod ssh;
mod standing_in;
#[cfg(unix)]
mod terminal;
mod tuning;
mod variants;
#[cfg(windows)]
mod windows;
