//! This target fuzzes banned, restricted, substitution and spelling lists.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::list(&String::from_utf8_lossy(
    bytes
)));
