//! This target fuzzes Magic Set Editor's tagged text.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::tags(&String::from_utf8_lossy(
    bytes
)));
