//! This target fuzzes catalogs of every kind. The seeds choose which.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardwright::invariants::catalog(bytes));
