//! This module hands a file to the user's own editor.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::text::{Diagnostic, Outcome};

pub fn edit(path: &Path, line: usize) -> Outcome<()> {
    let stated = ["VISUAL", "EDITOR"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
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

/// Builds the command for `editor`, which may hold arguments and quotes. No shell reads the file's name as code.
fn command(editor: &str) -> Command {
    if cfg!(unix) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{editor} \"$@\""), "sh"]);
        return shell;
    }
    let (program, arguments) = program_and_arguments(editor);
    // Windows finds an .exe by its bare name, but not the .cmd that some editors are.
    let mut command = Command::new(match program {
        "code" | "codium" => format!("{program}.cmd"),
        _ => program.to_owned(),
    });
    command.args(arguments.split_whitespace());
    command
}

fn program_and_arguments(editor: &str) -> (&str, &str) {
    match editor.trim().strip_prefix('"') {
        _ if Path::new(editor).is_file() => (editor, ""),
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => editor.trim().split_once(' ').unwrap_or((editor.trim(), "")),
    }
}

/// Returns the arguments that make this editor open a file at a line.
fn place(editor: &str, path: &Path, line: usize) -> Vec<OsString> {
    let mut with_line = path.as_os_str().to_owned();
    with_line.push(format!(":{line}"));
    let program = program_and_arguments(editor).0.to_lowercase();
    let name = program.rsplit(['/', '\\']).next().unwrap_or("");
    let is = |names: &[&str]| names.contains(&name.split('.').next().unwrap_or(""));
    match () {
        () if is(&["code", "codium"]) => vec!["--wait".into(), "--goto".into(), with_line],
        () if is(&["subl", "zed"]) => vec!["--wait".into(), with_line],
        () if is(&["hx"]) => vec![with_line],
        () if is(&["notepad++"]) => vec![format!("-n{line}").into(), path.into()],
        () if cfg!(windows) && !is(&["vi", "vim", "gvim", "nvim", "nano", "emacs", "micro"]) => {
            vec![path.into()]
        }
        () => vec![format!("+{line}").into(), path.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_editor_is_known_by_its_own_name_and_not_by_its_folder() {
        let arguments = |editor| place(editor, Path::new("a.txt"), 3).join(" ".as_ref());
        assert_eq!(arguments("/opt/code/vim -n"), "+3 a.txt");
        assert_eq!(arguments(r#""C:\Program Files\Notepad++.exe" -multiInst"#), "-n3 a.txt");
        assert_eq!(arguments("codium"), "--wait --goto a.txt:3");
    }
}
