//! This target fuzzes spreadsheets that are saved as text.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::sheet(
    &String::from_utf8_lossy(bytes)
));
