//! This target fuzzes the card search.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::query(
    &String::from_utf8_lossy(bytes)
));
