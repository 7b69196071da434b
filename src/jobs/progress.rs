//! This module lets a long job report its progress and learn that it has been cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::scryfall::Client;
use crate::text::{Diagnostic, Outcome};

/// This flag stops the job whose [`Progress`] it was given to.
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub Arc<AtomicBool>);

pub struct Progress {
    cancel: Cancel,
    done: AtomicUsize,
    total: AtomicUsize,
    report: Box<dyn Fn(usize, usize) + Send + Sync>,
}

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Progress {
    /// `report` is called with the steps done and the steps in all.
    pub fn new(cancel: Cancel, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self {
            cancel,
            done: AtomicUsize::new(0),
            total: AtomicUsize::new(0),
            report: Box::new(report),
        }
    }

    pub fn begin(&self, total: usize) {
        self.total.store(total, Relaxed);
        self.done.store(0, Relaxed);
        (self.report)(0, total);
    }

    pub fn step(&self) {
        (self.report)(self.done.fetch_add(1, Relaxed) + 1, self.total.load(Relaxed));
    }

    /// Returns a client that gives up as soon as the job is cancelled.
    pub fn client(&self) -> Outcome<Client> {
        Client::new(Arc::clone(&self.cancel.0))
    }

    /// Fails once the job is cancelled.
    pub fn go_on(&self) -> Outcome<()> {
        if self.cancel.is_requested() { Err(Diagnostic::error("cancelled")) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// This single line says what was written, and where.
    pub summary: String,
    pub diagnostics: Vec<Diagnostic>,
}
