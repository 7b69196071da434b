//! This module lets `-`, or a pipe that the command line names, stand for any input file.
//!
//! A pipe can be read only once, while a file is opened once to tell its kind and again to read it. So its bytes are
//! kept. A pipe that merely lies in a folder is never opened, since that could wait for ever.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::text::limits;

const PIECE_BYTES: u64 = 64 << 10;

#[derive(Default)]
struct Kept {
    source: Option<Box<dyn Read + Send>>,
    bytes: Vec<u8>,
}

/// This reads a pipe from its start, however much of it other readers have taken.
pub struct PipeReader {
    kept: &'static Mutex<Kept>,
    position: usize,
}

static NAMED: OnceLock<FxHashMap<PathBuf, Mutex<Kept>>> = OnceLock::new();

/// Says whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[cfg(unix)]
fn is_a_system_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path == Path::new("/dev/stdin")
        || path.metadata().is_ok_and(|about| about.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_a_system_pipe(_: &Path) -> bool {
    false
}

/// Takes note of the pipes among the words of the command line. None is read until it is opened as an input.
pub fn allow(words: &[OsString]) {
    let path_in = |word: &OsString| {
        let value = word.to_str().and_then(|word| word.strip_prefix("--")?.split_once('='));
        value.map_or_else(|| PathBuf::from(word), |(_, value)| value.into())
    };
    let pipes =
        words.iter().map(path_in).filter(|path| is_standard(path) || is_a_system_pipe(path));
    _ = NAMED.set(pipes.map(|path| (path, Mutex::default())).collect());
}

pub fn is_pipe(path: &Path) -> bool {
    NAMED.get().is_some_and(|named| named.contains_key(path))
}

/// Returns None unless the path is a pipe that the command line names.
pub fn open(path: &Path) -> Option<io::Result<PipeReader>> {
    let kept = NAMED.get()?.get(path)?;
    let source = &mut kept.lock().unwrap_or_else(PoisonError::into_inner).source;
    if source.is_none() && is_standard(path) {
        *source = Some(Box::new(io::stdin()));
    } else if source.is_none() {
        match File::open(path) {
            Ok(pipe) => *source = Some(Box::new(pipe)),
            Err(error) => return Some(Err(error)),
        }
    }
    Some(Ok(PipeReader { kept, position: 0 }))
}

impl Read for PipeReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Kept { source, bytes } = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(source) = source.as_mut().filter(|_| self.position == bytes.len()) {
            limits::PIPE.check(bytes.len() as u64).map_err(io::Error::other)?;
            source.take(PIECE_BYTES).read_to_end(bytes)?;
        }
        let length = (&bytes[self.position..]).read(buffer)?;
        self.position += length;
        Ok(length)
    }
}
