//! Here color-eyre reports the program's own faults: a panic on any thread, or an error that ends the screen.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use color_eyre::config::{HookBuilder, Theme};

const ADVICE: &str = "This is a fault in Cardwright, not in your files. A save is never left half done, so each file \
    is as it was last saved.";
/// A job that fails at every key must not fill the memory with its reports.
const MOST_HELD: usize = 5;

/// Reports wait here while the screen has the terminal. At other times this is None.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

fn held() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes color-eyre the reporter of this process.
pub fn install_reporter() {
    let wants_color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let theme = if wants_color { Theme::dark() } else { Theme::new() };
    let builder = HookBuilder::default().theme(theme).panic_section(ADVICE);
    let Ok((panics, errors)) = builder.try_into_hooks() else {
        return;
    };
    _ = errors.install();
    std::panic::set_hook(Box::new(move |panic| tell(panics.panic_report(panic).to_string())));
}

/// Prints a report, or holds it until the screen has given the terminal back.
pub fn tell(report: String) {
    match held().as_mut() {
        Some(reports) if reports.len() < MOST_HELD => reports.push(report),
        Some(_) => {}
        // The terminal may have hung up, and `eprintln!` would panic at that.
        None => _ = writeln!(io::stderr(), "{report}"),
    }
}

/// Reports are held back while this value lives, and are printed when it is dropped.
pub struct HeldReports(());

impl HeldReports {
    pub fn begin() -> Self {
        *held() = Some(Vec::new());
        Self(())
    }
}

impl Drop for HeldReports {
    fn drop(&mut self) {
        let reports = held().take();
        reports.into_iter().flatten().for_each(tell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A panic hook belongs to the whole process, so the test runs itself again as a child.
    #[test]
    fn a_workers_panic_is_reported_with_its_place_once_the_terminal_is_back() {
        if std::env::var_os("AS_THE_CHILD").is_some() {
            install_reporter();
            let _reports = HeldReports::begin();
            _ = std::thread::spawn(|| panic!("on purpose")).join();
            eprintln!("the terminal is back");
            return;
        }
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["crash::tests::a_workers_panic", "--nocapture"])
            .env("AS_THE_CHILD", "1")
            .output();
        let said = String::from_utf8(child.unwrap().stderr).unwrap();
        let report = said.strip_prefix("the terminal is back").expect(&said);
        assert!(report.contains("on purpose") && report.contains("crash.rs:"), "{said}");
    }

    #[test]
    fn each_package_that_the_program_is_built_on_is_a_dependency() {
        let manifest: toml::Table = include_str!("../Cargo.toml").parse().unwrap();
        let chosen = "ratatui crossterm tui-textarea csv image fontdue notify color-eyre";
        for package in chosen.split(' ') {
            assert!(manifest["dependencies"].get(package).is_some(), "{package}");
        }
    }
}
