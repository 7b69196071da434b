//! These tests use the documents by themselves, with no screen and no worker thread.

use std::sync::Mutex;

use super::Documents;
use super::decks::Reread;
use crate::deck::Zone;
use crate::jobs::{Job, Progress};
use crate::review::proposals::history::Travel;
use crate::worker::Request;
use crate::workspace::spoiler_file::SaveFailure;
use crate::workspace::{Home, Settings, Workspace, demo};

struct Desk {
    open: Documents,
    workspace: Workspace,
    _root: tempfile::TempDir,
}

impl Desk {
    fn of_the_demo() -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("demo");
        demo::unpack(&folder).unwrap();
        let workspace =
            Workspace::open_existing(&folder, Settings::default(), Home(root.path().join("home")))
                .unwrap();
        let mut desk = Self { open: Documents::default(), workspace, _root: root };
        desk.scan();
        desk
    }

    fn scan(&mut self) {
        self.open.decks.rescan(Reread::CatalogToo);
        let Some(Request::Scan(_, scan)) = self.open.take_requests().pop() else {
            panic!("no scan")
        };
        let steps = Mutex::new(Vec::new());
        scan.run(&self.workspace, &Default::default(), &|step| steps.lock().unwrap().push(step));
        for step in steps.into_inner().unwrap() {
            self.open.decks.on_scan(step);
        }
    }
}

#[test]
fn the_sure_fixes_are_one_step_that_is_stored_and_can_be_undone() {
    let Desk { open, workspace, .. } = &mut Desk::of_the_demo();
    let before = open.decks.tally();
    let decks = open.decks.accept_sure();
    assert_eq!(open.decks.tally().open, before.open - before.sure);
    assert!(
        matches!(&open.take_requests()[..], [Request::StoreDecisions(changes)] if changes.len() == decks)
    );
    assert_eq!(open.decks.travel(Travel::Undo, &workspace.home).unwrap().len(), decks);
    assert_eq!(open.decks.tally().sure, before.sure);
    assert!(!open.decks.can_travel(Travel::Undo));
}

#[test]
fn saving_one_deck_writes_its_edit_once_and_restore_takes_it_back() {
    let mut desk = Desk::of_the_demo();
    let at = desk.open.decks.position("Kird Zoo.dck").unwrap();
    let path = desk.open.decks[at].file.path.clone();
    let original = std::fs::read(&path).unwrap();
    let run = |job: Job, desk: &Desk| {
        job.run(&desk.workspace, &Progress::new(Default::default(), |_, _| {})).unwrap()
    };
    desk.open.decks.accept_sure();
    let terror = desk.open.decks.rules.catalog.find("Terror").unwrap();
    desk.open.decks.add_cards(at, &[(1, terror, Zone::Main)], &desk.workspace.settings).unwrap();
    let (job, written) = desk.open.decks.write_in_place(Some(at));
    assert!(run(job, &desk).summary.contains("1 deck as"));
    desk.open.decks.mark_written(written);
    desk.scan();
    let decks = &desk.open.decks;
    assert!(decks.source(at).unwrap().entries.iter().any(|entry| entry.name == "Terror"));
    assert!(!decks.has_accepted_fixes(&decks[at]) && decks.tally().accepted > 0);
    run(Job::Restore, &desk);
    assert_eq!(std::fs::read(&path).unwrap(), original);
}

#[test]
fn a_changed_set_has_a_draft_until_it_is_saved_and_never_replaces_another_version() {
    let Desk { open, workspace, .. } = &mut Desk::of_the_demo();
    open.set.create(&workspace.folder, "Mine").unwrap();
    let file = open.set.file().unwrap().clone();
    open.set.change(format!("{}\nCard Name: Imp\n", file.text), 0);
    assert!(matches!(open.take_requests()[..], [Request::StoreDraft(_, Some(_))]));
    std::fs::write(&file.path, format!("{}\nCard Name: Ox\n", file.text)).unwrap();
    assert!(matches!(open.set.save(), Err(SaveFailure::ChangedOnDisk)));
    open.set.take_merge(&open.set.merge_with_disk().unwrap()).unwrap();
    assert!(matches!(open.set.save(), Ok(true)));
    let saved = std::fs::read_to_string(&file.path).unwrap();
    assert!(saved.contains("Name: Imp") && saved.contains("Name: Ox"));
    assert!(matches!(open.take_requests()[..], [.., Request::StoreDraft(_, None)]));
}

#[test]
fn a_verdict_on_a_sets_text_can_be_undone_and_leads_back_to_its_proposal() {
    use super::set::review::{Purpose, TextReview};
    use crate::review::set::replace::{PRINTED, Replacement};
    let Desk { open, workspace, .. } = &mut Desk::of_the_demo();
    open.set.create(&workspace.folder, "Mine").unwrap();
    let text = format!("{}\nCard Name: Imp\nType: Creature — Imp\n", open.set.file().unwrap().text);
    open.set.change(text, 0);
    let file = open.set.file().unwrap();
    let fixes = Replacement::new("Imp", "Elf", &PRINTED)
        .unwrap()
        .proposals(&file.text, &file.spoiler)
        .unwrap();
    let mut review = TextReview::new(fixes, Purpose::Deciding, file);
    review.give(1, crate::review::proposals::Verdict::Accepted);
    assert_eq!(review.card(0, None).unwrap().front().type_line, "Creature — Elf");
    assert_eq!(review.travel(None, Travel::Undo), Some(1));
    assert!(review.edits().is_empty());
}
