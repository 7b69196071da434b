//! This module reads files that are too large to hold. Its reader counts lines and stops at the limits.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::rc::Rc;

use super::Diagnostic;
use super::limits::SizeLimit;

/// One card, element or value of a stream may take at most this many bytes.
const ITEM_BYTES: u64 = 8 << 20;

pub struct Metered<R> {
    inner: R,
    limit: SizeLimit,
    total: u64,
    item_bytes: ItemBytes,
    line: usize,
}

/// This counts the bytes of the current item. The caller resets it each time it lets go of an item.
#[derive(Clone, Default)]
pub struct ItemBytes(Rc<Cell<u64>>);

impl ItemBytes {
    pub fn reset(&self) {
        self.0.set(0);
    }
}

impl<R: BufRead> Metered<R> {
    pub fn new(inner: R, limit: SizeLimit) -> Self {
        Self { inner, limit, total: 0, item_bytes: ItemBytes::default(), line: 1 }
    }

    pub fn item_bytes(&self) -> &ItemBytes {
        &self.item_bytes
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Describes a failure to read, at the line that was reached.
    pub fn failure(&self, error: &io::Error) -> Diagnostic {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Diagnostic>()) {
            Some(refusal) => refusal.clone(),
            None => Diagnostic::error(format!("cannot read on: {error}")).at_line(self.line),
        }
    }
}

impl<R: BufRead> Read for Metered<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Metered<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.limit.check(self.total).map_err(io::Error::other)?;
        if self.item_bytes.0.get() > ITEM_BYTES {
            return Err(io::Error::other(
                Diagnostic::error("one entry runs on for more than 8 MB, the limit")
                    .at_line(self.line),
            ));
        }
        self.inner.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        if length == 0 {
            return;
        }
        if let Ok(buffered) = self.inner.fill_buf() {
            self.line += buffered.iter().take(length).filter(|&&byte| byte == b'\n').count();
        }
        self.total += length as u64;
        self.item_bytes.0.update(|bytes| bytes + length as u64);
        self.inner.consume(length);
    }
}
