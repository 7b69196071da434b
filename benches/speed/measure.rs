//! This module measures what one run of a program costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Fallible;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cardwright");

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{:.3} s, {:.3} s of CPU, {:.0} MB",
            self.seconds, self.cpu_seconds, self.megabytes
        )
    }
}

/// Runs the program `runs` times, and returns the cost of the run that took the median time.
pub fn cost_of(program: &Path, folder: &Path, arguments: &str, runs: usize) -> Fallible<Cost> {
    let once = |_: usize| {
        let began = Instant::now();
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("XDG_CONFIG_HOME", folder.join(".config"))
            .env("XDG_CACHE_HOME", folder.join(".cache"));
        let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        if !matches!(ended.status.code(), Some(0 | 1)) {
            return Err(format!("{arguments} ended with {}", ended.status).into());
        }
        Ok(Cost {
            seconds: began.elapsed().as_secs_f64(),
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            megabytes: ended.rusage.maxrss as f64 / 1e6,
        })
    };
    let mut costs = (0..runs).map(once).collect::<Fallible<Vec<Cost>>>()?;
    costs.sort_by(|first, second| first.seconds.total_cmp(&second.seconds));
    Ok(costs[runs / 2])
}

pub fn cost(folder: &Path, arguments: &str, runs: usize) -> Fallible<Cost> {
    cost_of(Path::new(PROGRAM), folder, arguments, runs)
}
