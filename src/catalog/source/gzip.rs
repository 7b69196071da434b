//! This module unpacks gzip, and stops early if a file unpacks to far more than any catalog does.

use std::io::{self, Read, Take};

use flate2::read::MultiGzDecoder;

use crate::text::Diagnostic;

/// Real catalogs pack to about a tenth. Deflate can reach a thousandth, but only on a repeated pattern.
const MOST_GROWTH: u64 = 500;
const ALLOWED_ANYWAY: u64 = 16 << 20;

pub struct Unpacked<R: Read> {
    /// The `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<R>>,
    unpacked: u64,
}

impl<R: Read> Unpacked<R> {
    pub fn new(packed: R) -> Self {
        Self { decoder: MultiGzDecoder::new(packed.take(u64::MAX)), unpacked: 0 }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > ALLOWED_ANYWAY + packed * MOST_GROWTH {
            return Err(io::Error::other(
                Diagnostic::error("it unpacks to more than 500 times its size, the limit")
                    .with_hint("if it is a real catalog, unpack it first"),
            ));
        }
        let length = self.decoder.read(out)?;
        self.unpacked += length as u64;
        Ok(length)
    }
}
