//! A lane is a thread that runs jobs one after another, and outlives any job that panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use super::{Event, Tell};
use crate::jobs::progress::Cancel;
use crate::text::{Diagnostic, Outcome};

type LaneWork = Box<dyn FnOnce() + Send>;

/// This counts the jobs that have been given to some lanes and have not ended.
#[derive(Clone, Default)]
pub struct Pending(Arc<AtomicUsize>);

pub struct Lane {
    name: String,
    jobs: mpsc::Sender<LaneWork>,
    pending: Pending,
    tell: Tell,
    helpers: Option<Arc<rayon::ThreadPool>>,
    latest: Cancel,
}

impl Pending {
    #[cfg(test)]
    pub fn is_none(&self) -> bool {
        self.0.load(Ordering::SeqCst) == 0
    }
}

/// Runs some work, and turns a panic in it into an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| panic.downcast_ref::<&str>().copied());
        Diagnostic::error(format!(
            "a job stopped at a fault in Cardwright: {}",
            cause.unwrap_or("unknown")
        ))
        .with_hint("the full report is printed when you quit")
    })
}

/// Lowers this thread's priority, so that the thread that reads keys goes first. Only Linux gives each thread a
/// priority of its own this way.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

impl Lane {
    pub fn new(name: &str, pending: Pending, tell: Tell) -> Self {
        let (jobs, queue) = mpsc::channel::<LaneWork>();
        if let Err(error) = std::thread::Builder::new()
            .name(name.to_owned())
            .spawn(move || queue.into_iter().for_each(|job| job()))
        {
            tell(Event::Trouble(Diagnostic::error(format!("cannot start a thread: {error}"))));
        }
        Self {
            name: name.to_owned(),
            jobs,
            pending,
            tell,
            helpers: None,
            latest: Cancel::default(),
        }
    }

    /// Gives the lane's parallel work threads of its own, at a low priority.
    pub fn with_helpers(mut self) -> Self {
        let name = self.name.clone();
        self.helpers = rayon::ThreadPoolBuilder::new()
            .thread_name(move |at| format!("{name}-{at}"))
            .start_handler(|_| give_way())
            .build()
            .ok()
            .map(Arc::new);
        self
    }

    /// Runs a job after those before it.
    pub fn queue(&self, job: impl FnOnce(&Cancel) + Send + 'static) -> Cancel {
        let cancel = Cancel::default();
        let pending = self.pending.clone();
        let tell = Arc::clone(&self.tell);
        let helpers = self.helpers.clone();
        let own = cancel.clone();
        pending.0.fetch_add(1, Ordering::SeqCst);
        _ = self.jobs.send(Box::new(move || {
            let run = || match &helpers {
                Some(pool) => pool.install(|| job(&own)),
                None => job(&own),
            };
            guarded(run).unwrap_or_else(|fault| tell(Event::Trouble(fault)));
            pending.0.fetch_sub(1, Ordering::SeqCst);
        }));
        cancel
    }

    /// Runs a job in place of the last one given, which is cancelled if it has begun and skipped if not.
    pub fn replace(&mut self, job: impl FnOnce(&Cancel) + Send + 'static) {
        self.latest.request();
        self.latest = self.queue(|cancel| {
            if !cancel.is_requested() {
                job(cancel);
            }
        });
    }

    /// Waits for the jobs given so far.
    pub fn finish(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.queue(move |_| drop(done));
        _ = wait.recv();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lane() -> (Lane, mpsc::Receiver<Event>) {
        let (sender, events) = mpsc::channel();
        (
            Lane::new("test", Pending::default(), Arc::new(move |event| _ = sender.send(event))),
            events,
        )
    }

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_one_runs() {
        let (lane, events) = lane();
        let (ran, runs) = mpsc::channel();
        lane.queue(|_| panic!("on purpose"));
        lane.queue(move |_| ran.send(()).unwrap());
        lane.finish();
        assert!(
            matches!(events.try_recv(), Ok(Event::Trouble(fault)) if fault.message.contains("on purpose"))
        );
        assert_eq!(runs.try_recv(), Ok(()));
    }

    #[test]
    fn only_the_latest_waiting_job_runs() {
        let (mut lane, _events) = lane();
        let (open, gate) = mpsc::channel::<()>();
        let (ran, runs) = mpsc::channel();
        lane.queue(move |_| _ = gate.recv());
        for number in 0..3 {
            let ran = ran.clone();
            lane.replace(move |_| ran.send(number).unwrap());
        }
        drop(open);
        lane.finish();
        assert_eq!(runs.try_iter().collect::<Vec<_>>(), [2]);
    }
}
