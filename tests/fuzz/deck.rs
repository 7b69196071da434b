//! This target fuzzes decks. If `FORMAT` is set, inputs of any other format are dropped, so only one reader runs.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};

static FORMAT: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("FORMAT").ok());

fuzz_target!(|bytes: &[u8]| -> Corpus {
    match cardwright::invariants::deck(bytes).zip(FORMAT.as_deref()) {
        Some((read, wanted)) if read != wanted => Corpus::Reject,
        _ => Corpus::Keep,
    }
});
