//! A deck's figures beside it, and the commands that build on them.

use std::sync::Arc;

use super::{Beside, DeckTab, files};
use crate::analysis::contents::{Contents, copies};
use crate::analysis::figures::{Figures, names};
use crate::analysis::odds;
use crate::analysis::report::{self, Listed};
use crate::analysis::table::Table;
use crate::documents::decks::OpenDecks;
use crate::review::{Confidence, contents};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::form::Form;
use crate::tui::dialog::hand::SampleHand;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::effect::{Effect, Errand};
use crate::tui::grid::Grid;
use crate::tui::keys::Action;
use crate::tui::pane::Part;
use crate::workspace::{self, Settings};

#[derive(Default)]
pub struct FiguresView {
    pub table: Table<Listed>,
    pub grid: Grid,
    pub has_focus: bool,
}

impl FiguresView {
    pub fn refresh(&mut self, decks: &OpenDecks, at: usize, height: u16) {
        let table = |deck: Contents<'_>| report::table(&deck, &Figures::of(&deck));
        self.table = decks.contents(at).map(table).unwrap_or_default();
        self.grid.scroll(&self.table, height);
    }
}

/// Opens the figures, or passes the keys between them and the deck.
pub fn switch(tab: &mut DeckTab<'_>) {
    tab.pane.part = Part::Main;
    match &mut tab.pane.beside {
        Beside::Figures(view) => view.has_focus = !view.has_focus,
        other => {
            *other = Beside::Figures(FiguresView { has_focus: true, ..FiguresView::default() })
        }
    }
}

/// Returns whether the action was for the figures.
pub fn act(tab: &mut DeckTab<'_>, action: Action) -> bool {
    let Beside::Figures(view @ FiguresView { has_focus: true, .. }) = &mut tab.pane.beside else {
        return false;
    };
    match (action, view.grid.marked(&view.table).cloned()) {
        (Action::Back, _) => tab.pane.beside = Beside::Nothing,
        (Action::Open, Some(listed)) => list(tab, listed),
        (Action::Move(_) | Action::Change(_), _) => view.grid.act(action, &view.table),
        _ => return false,
    }
    true
}

pub fn leave_figures(tab: &mut DeckTab<'_>) {
    if let Beside::Figures(view) = &mut tab.pane.beside {
        view.has_focus = false;
    }
}

pub fn list(tab: &mut DeckTab<'_>, listed: Listed) {
    leave_figures(tab);
    tab.pane.cards.list(listed);
    (tab.pane.part, tab.pane.diff) = (Part::Main, Default::default());
}

pub fn deal(tab: &DeckTab<'_>) -> Outcome<()> {
    tab.ui.open(SampleHand::new(&tab.decks.contents(tab.selected()?)?));
    Ok(())
}

pub fn propose_basics(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.decks.propose_basics(tab.selected()?)?;
    // The diff needs the width.
    tab.pane.beside = Beside::Nothing;
    tab.pane.cards.filter.clear();
    tab.show_first_fix();
    Ok(())
}

pub fn ask_for_odds(tab: &DeckTab<'_>) -> Outcome<()> {
    let decided = files::selected(tab)?;
    let rules = Arc::clone(&tab.decks.rules);
    let revised = decided.file.review(&rules, &decided.decisions, Some(Confidence::Likely));
    let search = move |typed: &str| {
        let Some(revised) = &revised else {
            return Ok(Vec::new());
        };
        let deck = contents::of(revised, &rules.catalog);
        let typed = if typed.is_empty() { "t:land" } else { typed };
        let found = contents::found(&deck, typed, &rules.catalog)?;
        let wanted = copies(found.iter().copied());
        let all = copies(deck.main());
        let listed = Listed { label: typed.to_owned(), names: names(found.into_iter()) };
        let row = |(turn, chances)| {
            Choice::new(
                format!("by turn {turn:>2}   {}", odds::in_words(chances)),
                format!("{wanted} of {all}"),
                DeckAnswer::List(listed.clone()),
            )
        };
        Ok(odds::by_turn(wanted, all, deck.has_leaders()).map(row).collect())
    };
    let picker = Picker::new(
        "Odds",
        "Of drawing one to four of the cards that a search finds, such as t:creature mv<=2. Until you type, of lands.",
    );
    tab.ui.open(picker.of_cards(&tab.decks.rules.catalog).searching(search));
    Ok(())
}

pub fn ask_for_collection(tab: &DeckTab<'_>) {
    let choice = |deck: &crate::worker::scan::Reviewed| {
        Choice::new(
            deck.label(),
            counted(deck.review.size, "card"),
            DeckAnswer::Collection(deck.file.path.to_string_lossy().into_owned()),
        )
    };
    let mut largest: Vec<_> = tab.decks.iter().collect();
    largest.sort_by_key(|deck| std::cmp::Reverse(deck.review.size));
    let picker = Picker::new(
        "Your collection",
        "A list or a site's table of the cards that you own: one of this folder, or any path.",
    );
    tab.ui.open(
        picker.among(largest.into_iter().map(choice).collect()).or_typed(DeckAnswer::Collection),
    );
}

pub fn use_collection(tab: &DeckTab<'_>, typed: &str) -> Outcome<()> {
    let path = tab.ui.workspace.folder.join(workspace::files::typed_path(typed));
    let path =
        workspace::files::resolved(&path).map_err(|error| Diagnostic::io("open", &path, &error))?;
    tab.ui.say(format!(
        "{} is your collection. i shows what a deck lacks, and is:owned finds its cards.",
        workspace::files::name_of(&path)
    ));
    tab.ui
        .want(Effect::Change(Box::new(Settings { collection: Some(path), ..Settings::default() })));
    Ok(())
}

fn shopping_list(tab: &DeckTab<'_>) -> Outcome<String> {
    tab.decks.rules.catalog.vocabulary().collection()?;
    let list = Figures::of(&tab.decks.contents(tab.selected()?)?).shopping_list();
    Some(list)
        .filter(|list| !list.is_empty())
        .ok_or_else(|| Diagnostic::note("You own every card of this deck."))
}

pub fn copy_shopping_list(tab: &DeckTab<'_>) -> Outcome<()> {
    let list = shopping_list(tab)?;
    tab.ui.say(format!(
        "Copied {}, if the terminal allows it.",
        counted(list.lines().count(), "line")
    ));
    tab.ui.want(Effect::Errand(Errand::Copy(list)));
    Ok(())
}

pub fn print_lacking(tab: &DeckTab<'_>) -> Outcome<()> {
    shopping_list(tab)?;
    tab.ui.open(Form::print_deck(tab.ui.workspace).lacking());
    Ok(())
}
