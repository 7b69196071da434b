//! Panes and dialogs by themselves, with no app and no thread.

use std::sync::Mutex;

use crossterm::event::KeyCode;

use super::Bench;
use crate::jobs::Job;
use crate::review::{Rules, Verdict};
use crate::tui::answer::{Answer, CardAnswer};
use crate::tui::cards::Cards;
use crate::tui::decks::{Decks, Reread};
use crate::tui::dialog::form::Form;
use crate::tui::dialog::{Dialog, Reply};
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::{Action, Context, Direction};
use crate::tui::pane::{Input, Pane};
use crate::worker::Request;
use crate::workspace::Settings;

fn press(bench: &Bench, pane: &mut dyn Pane, action: Action) -> Vec<Effect> {
    Ui::run(&bench.workspace, &bench.colors, |ui| {
        pane.handle(Input::Action(action), ui)
    })
}

#[test]
fn the_deck_pane_asks_to_store_a_verdict_and_to_write_the_decks() {
    let (bench, mut decks) = (Bench::new(), Decks::default());
    let asked = Ui::run(&bench.workspace, &bench.colors, |ui| {
        decks.rescan(Reread::CatalogToo, ui)
    })
    .pop();
    let Some(Effect::Work(Request::Scan(generation, scan))) = asked else {
        panic!("no scan")
    };
    let steps = Mutex::new(Vec::new());
    scan.run(&bench.workspace, &Default::default(), &|step| {
        steps.lock().unwrap().push(step)
    });
    for step in steps.into_inner().unwrap() {
        Ui::run(&bench.workspace, &bench.colors, |ui| {
            decks.on_scan(generation, step, ui)
        });
    }
    assert!(press(&bench, &mut decks, Action::Open).is_empty() && decks.context() == Context::Diff);
    let effects = press(&bench, &mut decks, Action::Decide(Verdict::Accepted));
    assert!(
        matches!(&effects[..], [Effect::Work(Request::StoreDecisions(changes))] if changes.len() == 1)
    );
    let effects = press(&bench, &mut decks, Action::Write);
    assert!(
        matches!(&effects[..], [Effect::Start { job, writes, .. }] if matches!(**job, Job::Fix { .. }) && writes.len() == 1)
    );
}

#[test]
fn the_card_pane_asks_before_it_leaves_unsaved_text() {
    let (bench, mut cards) = (Bench::new(), Cards::default());
    let mut answer = |answer| {
        Ui::run(&bench.workspace, &bench.colors, |ui| {
            cards.answer(answer, ui).unwrap()
        })
    };
    answer(CardAnswer::NewSet("Mine".into()));
    answer(CardAnswer::Add("Card Name: Imp".into()));
    assert!(matches!(
        answer(CardAnswer::SwitchTo("Other.txt".into()))[..],
        [Effect::Open(_)]
    ));
    assert!(matches!(
        answer(CardAnswer::LeaveFor("Other.txt".into()))[..],
        [Effect::OnceStored(_)]
    ));
}

#[test]
fn a_form_answers_with_only_the_setting_that_changed() {
    let mut form = Form::options(&Bench::new().workspace, &Rules::default());
    let reply = form.on_key(
        KeyCode::Null.into(),
        Some(Action::Change(Direction::Forward)),
    );
    assert!(
        matches!(reply, Reply::Change(Answer::Settings(new)) if *new == Settings { describe: Some(true), ..Settings::default() })
    );
}
