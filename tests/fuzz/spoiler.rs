//! This target fuzzes spoiler lists, `Simplify.txt` and edits to records.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::spoiler(
    &String::from_utf8_lossy(bytes)
));
