//! This module is the layer that all readers share. It handles encodings, lines, tables, names and diagnostics.

pub mod diagnostic;
pub mod difference;
pub mod encoding;
pub mod fold;
pub mod limits;
pub mod lines;
pub mod repair;
pub mod safe;
pub mod splice;
pub mod stream;
pub mod table;
pub mod toml_keys;
pub mod wording;
pub mod xml;

pub use diagnostic::{Diagnostic, Outcome, Severity};
pub use fold::fold;

/// Returns the FNV-1a hash of some bytes. It is stored in users' files, so it must never change.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Compiles a pattern that is written in the source, and does so only at its first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($source).expect("a pattern in the source is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Returns the rest of `text` if it starts with `prefix` in any letter case.
pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Returns where `part` lies in `whole`, of which it must be a slice.
pub fn span_of(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
