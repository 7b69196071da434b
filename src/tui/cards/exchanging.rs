//! Imports, exports and boosters, from the screen.

use std::path::{Path, PathBuf};

use super::Cards;
use crate::exchange::{Imported, TARGETS, sheet};
use crate::export::sheet::Sheet;
use crate::jobs::boosters::{Boosters, Wanted};
use crate::jobs::export::Export;
use crate::jobs::import::{Existing, Import, free_name};
use crate::jobs::printable::Source;
use crate::jobs::{Job, render};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{CardAnswer, Extent};
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::Ui;
use crate::workspace::files;
use crate::workspace::foreign::Foreign;

pub fn ask_for_query(source: PathBuf, existing: Existing, ui: &mut Ui<'_>) {
    let picker: Picker = Picker::new(
        "Which cards?",
        "A card search, such as !Shock or t:goblin r:c. Nothing takes them all.",
    );
    ui.open(picker.or_typed(move |query| CardAnswer::StartImport(source.clone(), existing, query)));
}

pub fn ask_what_to_export(ui: &mut Ui<'_>) {
    let pictures = |extent: Extent, sheet: Option<Sheet>, rulings: bool| -> CardAnswer {
        let wanted: render::Wanted = render::Wanted {
            sheet,
            rulings,
            ..Default::default()
        };
        CardAnswer::AskHowToRender(extent, wanted)
    };
    let own: [(&str, CardAnswer); 7] = [
        (
            "24 packs, for a draft",
            CardAnswer::Boosters(Wanted::Packs(24)),
        ),
        ("two sealed pools", CardAnswer::Boosters(Wanted::Pools(2))),
        (
            "pictures of every card",
            pictures(Extent::WholeSet, None, false),
        ),
        (
            "a picture of this card",
            pictures(Extent::ThisCard, None, false),
        ),
        (
            "pages of nine",
            pictures(Extent::WholeSet, Some(Sheet::Page), false),
        ),
        (
            "4x6 photos",
            pictures(Extent::WholeSet, Some(Sheet::Photo), false),
        ),
        ("cards and rulings", pictures(Extent::WholeSet, None, true)),
    ];
    let choices: Vec<Choice> = TARGETS
        .iter()
        .enumerate()
        .map(|(at, target)| (target.about, CardAnswer::Export(at)))
        .chain(own)
        .map(|(label, answer)| Choice::new(label, "", answer))
        .collect();
    ui.open(Picker::new("Export", "").among(choices));
}

impl Cards {
    pub(super) fn ask_what_to_import(&self, ui: &mut Ui<'_>) {
        let workspace = ui.workspace;
        let foreign = files::entries(&workspace.folder)
            .into_iter()
            .take(500)
            .filter(|path| Foreign::of(path).is_some())
            .map(|path| (path, "another program's set"));
        let catalogs = workspace
            .catalog_files()
            .unwrap_or_default()
            .into_iter()
            .chain(
                workspace
                    .home
                    .kept_catalogs()
                    .into_iter()
                    .map(|(_, path)| path),
            )
            .map(|path| (path, "catalog"));
        let own = self
            .sets
            .iter()
            .map(|path| (path.clone(), "set or old list"));
        let choices: Vec<Choice> = foreign
            .chain(catalogs)
            .chain(own)
            .map(|(path, kind)| Choice::new(files::name_of(&path), kind, CardAnswer::Import(path)))
            .collect();
        let folder: PathBuf = workspace.folder.clone();
        let picker: Picker = Picker::new(
            "Import",
            "An MSE set, a spreadsheet, a catalog or an old list. Choose one, or type a path.",
        )
        .among(choices);
        ui.open(
            picker.or_typed(move |path| CardAnswer::Import(folder.join(files::typed_path(&path)))),
        );
    }

    pub(super) fn offer_import(&self, source: PathBuf, ui: &mut Ui<'_>) -> Outcome<()> {
        source
            .metadata()
            .map_err(|error| Diagnostic::io("read", &source, &error))?;
        let text: String = format!(
            "Import {}? It is only read. A new set will be {}.",
            files::name_of(&source),
            files::name_of(&free_name(&source, &ui.workspace.folder))
        );
        let mut question: Question = Question::new(text)
            .or(
                'y',
                "all its cards, as a new set",
                CardAnswer::StartImport(source.clone(), Existing::Refuse, String::new()),
            )
            .or(
                's',
                "search for some, as a new set",
                CardAnswer::ImportQuery(source.clone(), Existing::Refuse),
            );
        if self.spoiler().is_some_and(|spoiler| spoiler.style.is_set) {
            question = question.or(
                'a',
                "save the open set, and add some to it",
                CardAnswer::ImportQuery(source, Existing::AddTo),
            );
        }
        ui.open(question);
        Ok(())
    }

    pub(super) fn start_import(
        &mut self,
        source: PathBuf,
        existing: Existing,
        query: String,
        ui: &mut Ui<'_>,
    ) {
        let out: PathBuf = match self
            .path()
            .map(Path::to_owned)
            .filter(|_| existing == Existing::AddTo)
        {
            Some(_) if self.is_unsaved() && !self.save_set(ui) => return,
            Some(open) => open,
            None => self
                .awaited
                .insert(free_name(&source, &ui.workspace.folder))
                .clone(),
        };
        let title: String = format!("Import {}", files::name_of(&source));
        ui.start(
            title,
            Job::Import(Import {
                source,
                out,
                existing,
                query: Some(query).filter(|query| !query.is_empty()),
                mapping: Default::default(),
                art: ui.workspace.settings.art.clone(),
            }),
        );
    }

    /// Rows that were copied from a spreadsheet, with their titles.
    pub(super) fn paste_rows(&mut self, text: &str, ui: &mut Ui<'_>) {
        let read: Option<Imported> = sheet::read_text(text, &Default::default())
            .ok()
            .filter(|imported| !imported.cards.is_empty());
        match read {
            Some(mut imported) if self.spoiler().is_some_and(|spoiler| spoiler.style.is_set) => {
                imported.confine(|_| None, |_| false);
                self.add_record(&imported.cards.join("\n\n"), ui);
                let notes: Vec<&str> = imported
                    .notes
                    .iter()
                    .map(|note| note.message.as_str())
                    .collect();
                ui.say(format!(
                    "Added {}; {}.",
                    counted(imported.cards.len(), "card"),
                    notes.join("; ")
                ));
            }
            Some(_) => ui.say("Rows go into a set. N starts one."),
            None => ui.say("Paste cards' records here, or a spreadsheet's rows with their titles. Enter opens a card to paste text into; tab 1 takes deck lists."),
        }
    }

    pub(super) fn ask_for_address(&self, target: usize, ui: &mut Ui<'_>) {
        if TARGETS[target].is_hosted {
            let picker: Picker = Picker::new(
                "Where will the pictures be?",
                "The web address that you will upload the export's folder to. Nothing leaves that for later.",
            );
            ui.open(picker.or_typed(move |address| CardAnswer::ExportHosted(target, address)));
        } else {
            self.export(target, String::new(), ui);
        }
    }

    pub(super) fn export(&self, target: usize, address: String, ui: &mut Ui<'_>) {
        if let Some((what, source)) = self.marked_or_all() {
            let export: Export = Export {
                source,
                target: &TARGETS[target],
                out: None,
                base_url: Some(address).filter(|address| !address.is_empty()),
                dpi: None,
                skip_missing: false,
            };
            ui.start(
                format!("Export {what} to {}", TARGETS[target].name),
                Job::Export(export),
            );
        }
    }

    /// With words for them.
    pub(super) fn marked_or_all(&self) -> Option<(String, Source)> {
        let file = self.file()?;
        let (what, cards) = if self.marks.is_empty() {
            (files::stem_of(&file.path), None)
        } else {
            (self.chosen_words(&file), Some(self.chosen()))
        };
        Some((what, Source::Set(file, cards)))
    }

    pub(super) fn deal(&self, wanted: Wanted, ui: &mut Ui<'_>) {
        if let Some(file) = self.file() {
            ui.start(
                format!("Packs of {}", files::stem_of(&file.path)),
                Job::Boosters(Boosters {
                    file,
                    wanted,
                    seed: None,
                    out: None,
                }),
            );
        }
    }
}
