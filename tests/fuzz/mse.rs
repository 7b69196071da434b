//! This target fuzzes Magic Set Editor's `set` files and symbols.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::mse(&String::from_utf8_lossy(
    bytes
)));
