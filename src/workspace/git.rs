//! This module asks git for the version of a file that was last committed.

use std::path::Path;
use std::process::{Command, Stdio};

use super::files;
use crate::text::encoding::decode;
use crate::text::{Diagnostic, Outcome, limits};

pub fn is_in_a_repository(file: &Path) -> bool {
    files::resolved(file)
        .is_ok_and(|file| file.ancestors().any(|folder| folder.join(".git").exists()))
}

pub fn last_commit_of(file: &Path) -> Outcome<String> {
    // Unlike `git show`, this runs no program that the repository's own settings name.
    let ran = Command::new("git")
        .args(["cat-file", "blob", &format!("HEAD:./{}", files::name_of(file))])
        .current_dir(files::folder_of(file))
        .stdin(Stdio::null())
        .output()
        .map_err(|error| Diagnostic::error(format!("cannot start git: {error}")))?;
    if !ran.status.success() {
        let cause = String::from_utf8_lossy(&ran.stderr);
        return Err(
            Diagnostic::error(format!("git has no commit of it: {}", cause.trim())).in_file(file)
        );
    }
    limits::SPOILER.check(ran.stdout.len() as u64)?;
    Ok(decode(&ran.stdout)?.0)
}
