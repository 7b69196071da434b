//! Hands a file to the user's own editor.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::text::{Diagnostic, Outcome};

pub fn edit(path: &Path, line: usize) -> Outcome<()> {
    let stated = ["VISUAL", "EDITOR"].iter().find_map(|name| {
        std::env::var(name)
            .ok()
            .filter(|editor| !editor.trim().is_empty())
    });
    let editor = stated.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let hint = "set EDITOR to the editor that you use";
    match command(&editor).args(place(&editor, path, line)).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(Diagnostic::error(format!("{editor} ended with {status}")).with_hint(hint))
        }
        Err(error) => {
            Err(Diagnostic::error(format!("cannot start {editor}: {error}")).with_hint(hint))
        }
    }
}

/// The variable may hold arguments and quotes. The file's name never passes through a shell as text.
fn command(editor: &str) -> Command {
    if cfg!(unix) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{editor} \"$@\""), "sh"]);
        return shell;
    }
    let (program, arguments) = match editor.trim().strip_prefix('"') {
        _ if Path::new(editor).is_file() => (editor, ""),
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => editor.trim().split_once(' ').unwrap_or((editor.trim(), "")),
    };
    // Windows finds an .exe by its bare name, but not the .cmd that some editors are.
    let mut command = Command::new(if program == "code" {
        "code.cmd"
    } else {
        program
    });
    command.args(arguments.split_whitespace());
    command
}

/// The arguments that open a file at a line.
fn place(editor: &str, path: &Path, line: usize) -> Vec<OsString> {
    let mut with_line = path.as_os_str().to_owned();
    with_line.push(format!(":{line}"));
    let lower = editor.to_lowercase();
    let is = |names: &[&str]| {
        lower
            .split(['/', '\\', ' ', '"', '.'])
            .any(|word| names.contains(&word))
    };
    match () {
        () if is(&["code", "codium"]) => vec!["--wait".into(), "--goto".into(), with_line],
        () if is(&["subl", "hx", "zed"]) => vec![with_line],
        () if is(&["notepad++"]) => vec![format!("-n{line}").into(), path.into()],
        () if is(&["notepad"]) => vec![path.into()],
        () => vec![format!("+{line}").into(), path.into()],
    }
}
