//! This module runs the `diff`, `replace` and `balance` commands on sets.

use std::path::Path;

use crossterm::style::Color;
use serde_json::json;
use similar::ChangeTag;

use super::console::{self, Console};
use super::proposals::describe;
use super::{Ending, args};
use crate::analysis::balance::Balance;
use crate::jobs::printable::PrintSource;
use crate::review::deck::contents;
use crate::review::set::changes::{self, FieldChange};
use crate::review::set::replace::{PRINTED, Replacement};
use crate::review::set::{self};
use crate::spoiler::{Field, label};
use crate::text::difference::{self, words};
use crate::text::splice::spliced;
use crate::text::wording::{counted, unknown_name};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Settings, Workspace};

/// Returns the field's text with `[-removed words-]` and `{+added words+}` marked.
fn word_by_word(change: &FieldChange) -> String {
    let runs = difference::runs(&words(&change.before), &words(&change.after));
    let marked = |(tag, run): (ChangeTag, String)| match tag {
        ChangeTag::Equal => run,
        ChangeTag::Delete => format!("[-{run}-]"),
        ChangeTag::Insert => format!("{{+{run}+}}"),
    };
    runs.into_iter().map(marked).collect()
}

pub fn diff(args: &args::Diff, console: &mut Console) -> Outcome<Ending> {
    let before = SpoilerFile::read(&args.before)?;
    let after = SpoilerFile::read(&args.after)?;
    let changes = changes::between(&before.spoiler, &after.spoiler);
    console::tell_all(
        &before.diagnostics().chain(after.diagnostics()).collect::<Vec<Diagnostic>>(),
    );
    if args.json {
        console.json(&json!({ "changes": changes }));
        return Ok(Ending::with_findings(!changes.is_empty()));
    }
    for change in &changes {
        console.colored_line(
            format!("{:7}{}. {}", change.kind.word(), change.name, change.remark())
                .trim_end_matches(['.', ' ']),
            Color::DarkCyan,
        );
        for field in &change.fields {
            for (at, line) in word_by_word(field).lines().enumerate() {
                console.line(&format!("  {:13}{line}", if at == 0 { field.field } else { "" }));
            }
        }
    }
    console.line(&format!(
        "{}, {} to print again.",
        counted(changes.len(), "change"),
        counted(changes::to_reprint(&changes).len(), "card")
    ));
    Ok(Ending::with_findings(!changes.is_empty()))
}

pub fn replace(args: &args::Replace, console: &mut Console) -> Outcome<Ending> {
    let file = SpoilerFile::read_with_cards(&args.set)?;
    let field = |name: &String| {
        label::of_set(&format!("{name}:"))
            .map(|label| label.field)
            .ok_or_else(|| unknown_name("field", name, &Field::OF_A_FACE.map(Field::label)))
    };
    let fields = args.field.iter().map(field).collect::<Outcome<Vec<Field>>>()?;
    let replacement = Replacement::new(
        &args.find,
        &args.new,
        if fields.is_empty() { &PRINTED } else { &fields },
    )?;
    let proposals = replacement.proposals(&file.text, &file.spoiler)?;
    for proposal in &proposals {
        describe(proposal, console);
    }
    let Some(out) = &args.out else {
        console.line(&format!(
            "{}. Nothing was written; --out says where to.",
            counted(proposals.len(), "replacement")
        ));
        return Ok(Ending::with_findings(!proposals.is_empty()));
    };
    let edits = set::edits(&proposals, &Default::default(), args.accept.least());
    let made = edits.len();
    let workspace =
        Workspace::open(std::slice::from_ref(&args.set), Settings::default(), Home::find())?;
    let pictures = Folders::new(&file.path, workspace.settings.art.as_deref());
    let text = file.keeping_art(spliced(&file.text, edits), &pictures);
    console::tell_all(file.write_as(&text, out)?.as_slice());
    console.line(&format!(
        "Wrote {} with {made} of {}.",
        out.display(),
        counted(proposals.len(), "replacement")
    ));
    Ok(Ending::Clean)
}

pub fn balance(
    path: &Path,
    catalog: &super::flags::CatalogFlags,
    json: bool,
    console: &mut Console,
) -> Outcome<Ending> {
    let mut workspace = Workspace::open(&[path.to_owned()], catalog.settings(), Home::find())?;
    let balance = match super::print::source(path, Default::default(), &mut workspace)?.0 {
        PrintSource::Set(file, _) => file.balance()?,
        PrintSource::Deck(_, rules) if rules.catalog.is_empty() => {
            return Err(crate::workspace::catalogs::none_found());
        }
        PrintSource::Deck(cube, rules) => {
            let cube = contents::of(&cube.as_it_plays(&rules)?, &rules.catalog);
            let unknown = cube.played().filter(|line| !line.is_known);
            console::tell_all(&Vec::from_iter(unknown.map(|line| {
                Diagnostic::warning(format!("{} is unknown, and left out", line.card.name))
            })));
            Balance::of_a_list(&cube)
        }
    };
    if json {
        console.json(&balance);
    } else {
        crate::analysis::table::lines(&balance.table(80)).for_each(|line| console.line(&line));
    }
    Ok(Ending::Clean)
}
