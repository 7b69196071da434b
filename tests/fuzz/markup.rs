//! This target fuzzes symbols, italics and tags in card text.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::markup(
    &String::from_utf8_lossy(bytes)
));
