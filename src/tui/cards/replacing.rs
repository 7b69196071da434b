//! This module finds and replaces text across a set, and carries a new name into the rest of the set.

use super::text_diff::Reviewing;
use super::{CardCommand, CardTab, Mode, needs};
use crate::documents::set::order::SetRow;
use crate::documents::set::review::{Purpose, TextReview};
use crate::review::set::replace::{PRINTED, Replacement};
use crate::spoiler::Field;
use crate::text::Outcome;
use crate::text::wording::{counted, quoted};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;
use crate::tui::tab::answer;

pub const COMMANDS: &[CardCommand] = &[CardCommand::new(
    "find",
    "Ctrl-F",
    &[Context::CardList],
    "Find and replace across the set",
    ask_what_to_find,
)
.needs(&[needs::a_set])
.aliases("replace")];

fn ask_what_to_find(tab: &mut CardTab<'_>) -> Outcome<()> {
    let advice = "Type the text to find, in any letter case, or a /regular expression/.";
    tab.ask(Picker::of_text("Find and replace", advice), ask_for_new_text)
}

fn ask_for_new_text(tab: &mut CardTab<'_>, sought: String) -> Outcome<()> {
    Replacement::new(&sought, "", &[])?;
    let title = format!("Replace {}", quoted(&sought));
    let advice =
        if sought.starts_with('/') { "With what? $1 is the first group." } else { "With what?" };
    tab.ask(Picker::of_text(title, advice), move |tab, new| {
        ask_for_fields(tab, sought.clone(), new)
    })
}

fn ask_for_fields(tab: &CardTab<'_>, sought: String, new: String) -> Outcome<()> {
    let mut scopes = vec![
        ("All that is printed, and the keywords", PRINTED.to_vec()),
        ("Rules and reminders", vec![Field::Rules, Field::Reminder]),
        ("Everything, notes too", [&Field::OF_A_FACE[..], &Field::OF_A_KEYWORD].concat()),
    ];
    scopes.extend(Field::OF_A_FACE.map(|field| (field.label(), vec![field])));
    let choices = scopes.into_iter().map(|(label, fields)| Choice::new(label, "", fields));
    tab.ask(Picker::new("In which fields?", "").among(choices), move |tab, fields| {
        review_replacing(tab, &Replacement::new(&sought, &new, &fields)?)
    })
}

fn review_replacing(tab: &mut CardTab<'_>, replacement: &Replacement) -> Outcome<()> {
    let file = tab.file()?;
    let proposals = replacement.proposals(&file.text, &file.spoiler)?;
    if proposals.is_empty() {
        tab.ui.say("Nothing is found there.");
    } else {
        tab.pane.mode = Mode::Reviewing(Reviewing::new(
            "Replace",
            TextReview::new(proposals, Purpose::Deciding, &file),
        ));
    }
    Ok(())
}

/// Offers to replace a changed name in the rest of the set. `old` are the names that the selected record had.
pub fn offer_renaming(
    tab: &CardTab<'_>,
    old: &[String],
    close_editor: fn(&mut CardTab<'_>),
) -> Outcome<()> {
    let (Some(file), Some(row)) = (tab.open.set.file(), tab.pane.list.row()) else {
        return Ok(());
    };
    let names = row.names(file);
    let is_gone = |name: &str| {
        !file.spoiler.each_card().flat_map(|card| &card.faces).any(|face| face.name == name)
    };
    for (old, new) in old.iter().zip(&names).filter(|(old, _)| !names.contains(old)) {
        let replacement = match row {
            SetRow::Other(_) => Replacement::of_keyword(old, new),
            _ if is_gone(old) => Replacement::of_card(old, new),
            _ => continue,
        };
        if let Ok(replacement) = replacement
            && let Ok(uses @ 1..) =
                replacement.proposals(&file.text, &file.spoiler).map(|found| found.len())
        {
            let question = format!(
                "{old} is now {new}. The set's text has the old name in {}.",
                counted(uses, "place")
            );
            let review = answer('y', "review renaming it there", move |tab| {
                close_editor(tab);
                review_replacing(tab, &replacement)
            });
            return tab.question(question, vec![review]);
        }
    }
    Ok(())
}
