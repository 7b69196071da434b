//! This module builds the form of options, which are stored for the folder as they change.

use super::shell::{ShellCommand, ShellTab};
use crate::review::deck::sort::SortOrder;
use crate::review::deck::{Rules, play};
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::dialog::form::{Form, FormRow};
use crate::tui::keys::Context;
use crate::tui::{colors, forms};
use crate::workspace::settings::Sorting;
use crate::workspace::{Settings, lists, themes};

type OptionRow = FormRow<()>;

pub const COMMANDS: &[ShellCommand] = &[ShellCommand::new(
    "options",
    "o",
    &[Context::Decks, Context::CardList, Context::Catalog],
    "Change the options: lists of banned cards, looks and colours",
    show,
)
.aliases("settings preferences theme mouse")];

fn show(tab: &mut ShellTab<'_>) -> Outcome<()> {
    let workspace = tab.ui.workspace;
    let settings = &workspace.settings;
    let has_a_game = tab.open.decks.has_a_game();
    let mut rows = of_decks(settings);
    // Of these rows, only the first (the format of play) applies to decks that are not a game's.
    rows.truncate(if has_a_game { rows.len() } else { 1 });
    rows.extend(of_lists(settings, &tab.open.decks.rules));
    rows.extend(forms::looks(workspace));
    rows.extend([
        OptionRow::choice(
            "Screen colours",
            workspace.theme_names(themes::INTERFACE, &colors::SHIPPED),
            settings.colors.clone().unwrap_or(colors::SHIPPED[0].to_owned()),
            String::clone,
            |form, name| form.change.colors = Some(name),
        ),
        OptionRow::switch("Mouse", settings.mouse == Some(true), |form, on| {
            form.change.mouse = Some(on)
        }),
    ]);
    tab.fill_in(Form::of_options(settings, (), rows), |_, ()| Ok(()))
}

fn of_decks(settings: &Settings) -> Vec<OptionRow> {
    let options = settings.options();
    let fives = || (0..=100).step_by(5);
    let orders = [None].into_iter().chain(SortOrder::ALL.map(Some)).collect();
    let formats = [play::USUAL, play::OFF].into_iter().chain(play::names()).map(str::to_owned);
    vec![
        OptionRow::choice(
            "Format of play",
            formats.collect(),
            settings.format.clone().unwrap_or(play::USUAL.to_owned()),
            String::clone,
            |form, name| form.change.format = Some(name),
        ),
        OptionRow::switch("Describe decks by their colours", options.describe, |form, on| {
            form.change.describe = Some(on)
        }),
        OptionRow::scale(
            "Percent of artifacts that counts as a colour",
            fives(),
            options.artifact_percent,
            |form, percent| form.change.artifact_percent = Some(percent),
        ),
        OptionRow::choice(
            "Sort the lines",
            orders,
            options.sort,
            |&order| Sorting(order).word().to_owned(),
            |form, order| form.change.sort = Some(Sorting(order)),
        ),
        OptionRow::switch("Substitute cards by the lists", options.substitute, |form, on| {
            form.change.substitute = Some(on)
        }),
        OptionRow::scale("Fewest cards in a deck", fives(), options.min_size, |form, size| {
            form.change.min_size = Some(size)
        }),
        OptionRow::switch(
            "Save all copies in one folder",
            settings.flat == Some(true),
            |form, on| form.change.flat = Some(on),
        ),
    ]
}

/// Returns the full name of each list in the `legal` setting.
fn chosen_lists(settings: &Settings) -> Vec<String> {
    let full = |name: &String| {
        lists::shipped_name(name)
            .unwrap_or_else(|| format!("catalog:{}", name.trim_start_matches("catalog:")))
    };
    settings.legal.iter().flatten().map(full).collect()
}

/// Returns a switch for each list: the folder's own, the shipped ones, and the catalog's that the settings name.
fn of_lists(settings: &Settings, rules: &Rules) -> Vec<OptionRow> {
    let own = rules.lists.iter().filter(|list| !list.shipped).map(|list| {
        let counts = [(list.limit_count(), "limit"), (list.trades.len(), "trade")];
        let size: Vec<String> = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| counted(count, what))
            .collect();
        let name = list.name.clone();
        let stated = settings.switch.as_ref().and_then(|switches| switches.get(&name).copied());
        OptionRow::switch(
            format!("Apply your list {name} ({})", size.join(", ")),
            stated.unwrap_or(list.active),
            move |form, on| {
                let switches = form.settings.switch.clone().unwrap_or_default();
                form.change.switch.insert(switches).insert(name.clone(), on);
            },
        )
    });
    let of_the_catalog =
        chosen_lists(settings).into_iter().filter(|name| name.starts_with("catalog:"));
    let offered = lists::shipped_names().into_iter().chain(of_the_catalog).map(|name| {
        OptionRow::switch(
            format!("Ban or swap cards as in {name}"),
            chosen_lists(settings).contains(&name),
            move |form, on| {
                let others =
                    chosen_lists(&form.settings).into_iter().filter(|other| *other != name);
                form.change.legal = Some(others.chain(on.then(|| name.clone())).collect());
            },
        )
    });
    own.chain(offered).collect()
}
