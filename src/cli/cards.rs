//! The `cards` command searches a catalog or a set.

use serde_json::{Value, json};

use super::console::{self, Console};
use super::show::{card_json, theme_of};
use super::{Ending, args};
use crate::card::Card;
use crate::catalog::Catalog;
use crate::parallel;
use crate::render::theme::Theme;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::workspace::catalogs::{self};
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Home, Workspace};

pub fn run(args: &args::Cards, console: &mut Console) -> Outcome<Ending> {
    if let Some(set) = &args.set {
        let file = SpoilerFile::read_with_cards(set)?;
        let workspace =
            Workspace::open(std::slice::from_ref(set), args.catalog.settings(), Home::find())?;
        let pictures = Folders::new(set, workspace.settings.art.as_deref());
        let mut cards: Vec<&Card> = file.spoiler.each_card().collect();
        // Only `like:` may need the catalog.
        let query = Catalog::default()
            .query_of_a_set(&args.query, &cards)
            .or_else(|_| workspace.catalog()?.catalog.query_of_a_set(&args.query, &cards))?;
        cards.retain(|card| query.matches(card, &pictures));
        let nearness = query.nearness();
        cards.sort_by_cached_key(|card| nearness(card));
        return Ok(list(&cards, || theme_of(&file), args, console));
    }
    let opened = Workspace::open(&[], args.catalog.settings(), Home::find())?.catalog()?;
    if opened.catalog.is_empty() {
        return Err(catalogs::none_found());
    }
    console::tell_all(&opened.diagnostics().collect::<Vec<_>>());
    let catalog = super::kept_to_the_end(opened.catalog);
    let query = catalog.query(&args.query, &[])?;
    let cards = parallel::map(catalog.search(&query), |key| &catalog[key].card);
    Ok(list(&cards, || Theme::shipped(Theme::SHIPPED[0]).ok(), args, console))
}

fn list(
    cards: &[&Card],
    theme: impl FnOnce() -> Option<Theme>,
    args: &args::Cards,
    console: &mut Console,
) -> Ending {
    if args.json {
        let theme = theme();
        console.json(&json!({ "cards": cards.iter().map(|card| card_json(card, theme.as_ref())).collect::<Value>() }));
    } else {
        for card in cards {
            let size =
                card.front().size.as_ref().map(|size| format!(" {size}")).unwrap_or_default();
            console.line(&format!(
                "{:<32} {:<14} {}{size}",
                card.name,
                card.front().cost.to_string(),
                card.front().type_line
            ));
        }
        console.line(&counted(cards.len(), "card"));
    }
    Ending::Clean
}
