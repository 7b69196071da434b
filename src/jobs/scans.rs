//! This module downloads real cards' pictures into the cache.

use super::Progress;
use crate::card::Card;
use crate::parallel;
use crate::render::picture;
use crate::scryfall::Client;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::scan_cache::ScanCache;

/// A crash or a full disk may have spoilt a kept picture, which is then fetched again.
fn is_kept(address: &str, cache: &ScanCache) -> bool {
    cache.touch(address) && cache.read(address).is_some_and(|file| picture::is_whole(&file))
}

/// Downloads a picture unless the cache has it, and says whether it is then available.
fn fetch(address: &str, client: &Client, cache: &ScanCache) -> Outcome<bool> {
    if is_kept(address, cache) {
        return Ok(true);
    }
    match client.picture(address)?.filter(|file| picture::is_whole(file)) {
        Some(file) => cache.keep(address, &file).map(|()| true),
        None => Ok(false),
    }
}

fn word_on_drawn(names: &[&str]) -> Option<Diagnostic> {
    let message = format!(
        "drawn for want of a scan: {}: {}",
        counted(names.len(), "card"),
        some_of(names, 12)
    );
    (!names.is_empty()).then(|| Diagnostic::note(message))
}

/// The cache is trimmed first, so that no picture of this job is removed before it is used.
pub fn fetch_all(cards: &[(Card, usize)], progress: &Progress) -> Outcome<Option<Diagnostic>> {
    let client = progress.client()?;
    let cache = ScanCache::find();
    for address in cards.iter().flat_map(|(card, _)| &card.scans) {
        cache.touch(address);
    }
    cache.trim();
    progress.begin(cards.len());
    let lacks_one = |(card, _): &(Card, usize)| {
        progress.go_on()?;
        let had: Vec<bool> = card
            .scans
            .iter()
            .map(|address| fetch(address, &client, &cache))
            .collect::<Outcome<_>>()?;
        progress.step();
        Ok(had.len() < card.sides().len() || had.contains(&false))
    };
    let lacking = parallel::try_map(cards.iter(), lacks_one)?;
    let drawn = cards.iter().zip(lacking).filter(|(_, lacks)| *lacks);
    Ok(word_on_drawn(&drawn.map(|((card, _), _)| card.name.as_str()).collect::<Vec<_>>()))
}

/// Downloads the one scan that a preview needs.
pub fn fetch_one(address: &str) -> Outcome<()> {
    let cache = ScanCache::find();
    if !is_kept(address, &cache) {
        cache.trim();
        fetch(address, &Client::new(Default::default())?, &cache)?;
    }
    Ok(())
}
