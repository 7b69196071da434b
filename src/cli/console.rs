//! Results go to standard output, and messages and progress to standard error. Only a terminal gets colour and bars.

use std::io::{self, BufWriter, IsTerminal, Write};

use crossterm::style::{Color, Stylize};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::jobs::Progress;
use crate::jobs::progress::{Cancel, Report};
use crate::text::safe::printable;
use crate::text::{Diagnostic, Outcome, Severity};

/// A run prints at most this many errors, and as many other messages. The rest are in its log.
const MOST_MESSAGES: usize = 60;

pub struct Console {
    out: BufWriter<io::Stdout>,
    colored: bool,
    failure: Option<io::Error>,
}

fn wants_color(stream: &impl IsTerminal) -> bool {
    #[cfg(windows)]
    let understood = crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    let understood = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    stream.is_terminal()
        && understood
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A closed standard error must not stop the work, so failures to write to it are passed over.
pub fn tell(diagnostic: &Diagnostic) {
    let color = match diagnostic.severity {
        Severity::Error => Color::Red,
        Severity::Warning => Color::DarkYellow,
        Severity::Note => Color::Reset,
    };
    let text = diagnostic.to_string();
    _ = if wants_color(&io::stderr()) {
        writeln!(io::stderr(), "{}", text.with(color))
    } else {
        writeln!(io::stderr(), "{text}")
    };
}

/// Returns a progress that is shown as a bar while a job runs, if standard error is a terminal.
pub fn progress() -> Progress {
    bar("", Cancel::default())
}

pub fn bar(unit: &str, cancel: Cancel) -> Progress {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}}{unit}"))
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    Progress::new(cancel, move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

impl Console {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout()),
            colored: wants_color(&io::stdout()),
            failure: None,
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(bytes).err();
        }
    }

    /// Prints a line of results, without any control characters that a terminal would obey.
    pub fn line(&mut self, text: &str) {
        self.colored_line(text, Color::Reset);
    }

    pub fn colored_line(&mut self, text: &str, color: Color) {
        let text = printable(text);
        if self.colored && color != Color::Reset {
            self.bytes(text.with(color).to_string().as_bytes());
        } else {
            self.bytes(text.as_bytes());
        }
        self.bytes(b"\n");
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        // JSON escapes the C0 controls itself, but not DEL or C1, which some terminals obey too.
        let text = serde_json::to_string(value).unwrap_or_default();
        let escaped = crate::text::pattern!(r"[\x7F-\x9F]").replace_all(
            &text,
            |found: &regex::Captures<'_>| {
                format!("\\u{:04x}", found[0].chars().next().map_or(0, u32::from))
            },
        );
        self.bytes(escaped.as_bytes());
        self.bytes(b"\n");
    }

    /// Prints a job's messages and its summary. Returns whether there were problems.
    pub fn report(&mut self, report: &Report) -> bool {
        let (errors, others): (Vec<&Diagnostic>, Vec<&Diagnostic>) =
            report.diagnostics.iter().partition(|diagnostic| {
                diagnostic.severity == Severity::Error || diagnostic.file.is_none()
            });
        for diagnostic in others.iter().take(MOST_MESSAGES).chain(errors.iter().take(MOST_MESSAGES))
        {
            tell(diagnostic);
        }
        let untold =
            others.len().saturating_sub(MOST_MESSAGES) + errors.len().saturating_sub(MOST_MESSAGES);
        if untold > 0 {
            tell(&Diagnostic::note(format!("the log has {untold} more messages")));
        }
        self.line(&report.summary);
        report.diagnostics.iter().any(Diagnostic::is_problem)
    }

    /// Works like [`Self::report`] but prints every message, because the job keeps no log.
    pub fn report_all(&mut self, report: &Report) -> bool {
        tell_all(&report.diagnostics);
        self.line(&report.summary);
        report.diagnostics.iter().any(Diagnostic::is_problem)
    }

    /// Flushes the results. A closed pipe is no error.
    pub fn finish(&mut self) -> Outcome<()> {
        match self.failure.take().or_else(|| self.out.flush().err()) {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::io("write", "standard output".as_ref(), &error))
            }
            _ => Ok(()),
        }
    }
}

pub fn tell_all(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        tell(diagnostic);
    }
}
