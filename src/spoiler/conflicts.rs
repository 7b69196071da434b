//! This module names the marks that git leaves where it could not merge two versions of a file.

use crate::text::Diagnostic;
use crate::text::lines::lines;

/// Puts one error for each conflict in place of all else that was said about its lines, which would mislead.
pub fn name(text: &str, diagnostics: &mut Vec<Diagnostic>) {
    if !text.contains("<<<<<<<") {
        return;
    }
    let mut first = None;
    for line in lines(text) {
        if line.text.starts_with("<<<<<<<") {
            first = Some(line.number);
        } else if let Some(first) = first.take_if(|_| line.text.starts_with(">>>>>>>")) {
            diagnostics
                .retain(|said| said.line.is_none_or(|own| !(first..=line.number).contains(&own)));
            let conflict = Diagnostic::error(format!(
                "git has left a merge conflict here, down to line {}",
                line.number
            ));
            diagnostics.push(
                conflict
                    .with_hint(
                        "keep one version, and delete the lines <<<<<<<, ======= and >>>>>>>",
                    )
                    .at_line(first),
            );
        }
    }
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.line);
}

#[cfg(test)]
mod tests {
    use crate::spoiler::Spoiler;

    #[test]
    fn a_conflict_is_one_error_in_a_set_and_in_an_old_list() {
        for header in ["Format: 2\n\n", "\n\n"] {
            let text = format!(
                "{header}Card Name: Imp\n<<<<<<< HEAD\nCost: W\n=======\nCost: 1W\n>>>>>>> other\nType: Instant\n"
            );
            let mut said = Spoiler::parse(&text, &Default::default()).diagnostics;
            said.retain(|said| (Some(4)..=Some(8)).contains(&said.line));
            assert!(matches!(&said[..], [only] if only.message.contains("conflict")), "{said:?}");
        }
    }
}
