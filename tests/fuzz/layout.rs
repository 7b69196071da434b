//! This target fuzzes the fitting of text to a card.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::layout(
    &String::from_utf8_lossy(bytes)
));
