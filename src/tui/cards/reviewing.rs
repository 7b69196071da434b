//! These commands proofread a set, and accept or reject the proposals for its text.

use super::text_diff::Reviewing;
use super::{CardCommand, CardTab, Cards, Mode, needs};
use crate::documents::Documents;
use crate::documents::set::review::{Purpose, TextReview};
use crate::review::proposals::history::Travel;
use crate::review::proposals::{Confidence, Verdict};
use crate::text::Outcome;
use crate::text::splice::spliced;
use crate::text::wording::counted;
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::diff::Block;
use crate::tui::effect::Effect;
use crate::tui::keys::{Context, Input};

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new(
        "propose",
        "P",
        &[Context::CardList],
        "Proofread the set: spelling, wording and soundness",
        review_proofs,
    )
    .needs(&[needs::a_set])
    .footer(4, "proofread")
    .aliases("proofread spell check templating"),
    CardCommand::new(
        "accept",
        "y",
        &[Context::TextDiff],
        "Accept this fix, and go on to the next",
        |tab| give(tab, Verdict::Accepted),
    )
    .footer(1, "accept")
    .suits(has_open_fixes)
    .step(taking_lines_as_a_step),
    CardCommand::new(
        "reject",
        "n",
        &[Context::TextDiff],
        "Reject this fix, and go on to the next",
        |tab| give(tab, Verdict::Rejected),
    )
    .footer(2, "reject")
    .suits(has_open_fixes),
    CardCommand::new(
        "accept rest",
        "A",
        &[Context::TextDiff],
        "Accept the rest, except guesses",
        |tab| decide_rest(tab, Confidence::Likely, Verdict::Accepted),
    )
    .footer(6, "accept the rest")
    .suits(has_open_fixes),
    CardCommand::new(
        "",
        "Enter",
        &[Context::TextDiff],
        "Make the accepted changes and return to the list, as Esc does",
        finish,
    )
    .footer(5, "make the changes")
    .step(finishing_as_a_step),
    CardCommand::new("accept sure", "S", &[Context::TextDiff], "Accept every sure fix", |tab| {
        decide_rest(tab, Confidence::Sure, Verdict::Accepted)
    })
    .footer(7, "accept all sure")
    .suits(has_open_fixes)
    .step(sure_fixes_as_a_step),
    CardCommand::new("reject rest", "", &[Context::TextDiff], "Reject the rest", |tab| {
        decide_rest(tab, Confidence::Guess, Verdict::Rejected)
    }),
    CardCommand::new(
        "edit",
        "",
        &[Context::TextDiff],
        "Make the accepted changes, and edit this card",
        edit,
    ),
    CardCommand::new("", "Enter", &[Context::Changes], "Edit this card", edit)
        .footer(1, "edit this card"),
    CardCommand::new(
        "choose",
        "e",
        &[Context::TextDiff],
        "Show another word that a misspelling may mean",
        |tab| on_proposal(tab, TextReview::take_next_word),
    )
    .footer(3, "another word")
    .needs(&[other_words]),
    CardCommand::new("next", "Tab", &[Context::TextDiff], "Go to the next fix", step),
    CardCommand::new("undo", "u", &[Context::TextDiff], "Undo a decision", |tab| {
        travel(tab, Travel::Undo)
    })
    .footer(8, "undo"),
    CardCommand::new(
        "redo",
        "Ctrl-Y",
        &[Context::TextDiff],
        "Do again what was taken back",
        |tab| travel(tab, Travel::Redo),
    ),
];

pub fn review_proofs(tab: &mut CardTab<'_>) -> Outcome<()> {
    tab.pane.mode = match tab.open.set.proofread() {
        None => Mode::AwaitingProofs,
        Some(read) if read.findings.fixes.is_empty() && read.findings.violations.is_empty() => {
            tab.ui.say("Proofreading finds nothing.");
            Mode::List
        }
        Some(read) => Mode::Reviewing(Reviewing::new("Proofreading", TextReview::of_proofs(read))),
    };
    show_side(tab)
}

fn show_side(tab: &CardTab<'_>) -> Outcome<()> {
    match &tab.pane.mode {
        Mode::Reviewing(reviewing) if let Some(side) = reviewing.side() => {
            tab.ui.want(Effect::ShowFace(side))
        }
        _ => Ok(()),
    }
}

/// Changes the open review or its cursor. The preview follows, and rejections are kept for the next proofreading.
fn change(tab: &mut CardTab<'_>, change: impl FnOnce(&mut Reviewing)) -> Outcome<()> {
    let Mode::Reviewing(reviewing) = &mut tab.pane.mode else { return Ok(()) };
    change(reviewing);
    reviewing.preview();
    let review = reviewing.review();
    if matches!(review.purpose, Purpose::Proofreading) {
        tab.open.set.remember_rejections(&review.fixes, &review.decisions);
    }
    show_side(tab)
}

fn on_proposal(tab: &mut CardTab<'_>, work: impl FnOnce(&mut TextReview, usize)) -> Outcome<()> {
    change(tab, |reviewing| {
        if let Some(at) = reviewing.current() {
            work(&mut reviewing.diff.review, at);
        }
    })
}

fn go_to_undecided(tab: &mut CardTab<'_>) -> Outcome<()> {
    let ui = tab.ui;
    change(tab, |reviewing| {
        if !reviewing.pane.go_to_open(&reviewing.diff) {
            ui.say("Every fix is decided.");
        }
    })
}

fn give(tab: &mut CardTab<'_>, verdict: Verdict) -> Outcome<()> {
    on_proposal(tab, |review, at| review.give(at, verdict))?;
    go_to_undecided(tab)
}

fn decide_rest(tab: &mut CardTab<'_>, least: Confidence, verdict: Verdict) -> Outcome<()> {
    change(tab, |reviewing| {
        let current = reviewing.current();
        reviewing.diff.review.decide_rest(current, least, verdict);
    })?;
    go_to_undecided(tab)
}

fn step(tab: &mut CardTab<'_>) -> Outcome<()> {
    change(tab, |reviewing| _ = reviewing.pane.go_to_next_open(&reviewing.diff))
}

fn has_open_fixes(pane: &Cards, _: &Documents) -> bool {
    matches!(&pane.mode, Mode::Reviewing(own) if own.review().has_open_fixes())
}

fn taking_lines_as_a_step(pane: &Cards, _: &Documents) -> Option<NextStep> {
    let Mode::Reviewing(own) = &pane.mode else { return None };
    let is_a_merge = matches!(own.review().purpose, Purpose::Merging(_));
    (is_a_merge && own.review().has_open_fixes())
        .then(|| (Stage::AtTheCursor, "take the + lines".to_owned()))
}

fn sure_fixes_as_a_step(pane: &Cards, _: &Documents) -> Option<NextStep> {
    let Mode::Reviewing(own) = &pane.mode else { return None };
    let review = own.review();
    let open = review.decisions.open(&review.fixes);
    let sure = open.filter(|fix| fix.confidence == Confidence::Sure).count();
    (sure > 1).then(|| (Stage::SureFixes, format!("accept {}", counted(sure, "sure fix"))))
}

fn finishing_as_a_step(pane: &Cards, open: &Documents) -> Option<NextStep> {
    let Mode::Reviewing(own) = &pane.mode else { return None };
    let words = match own.review().edits().len() {
        _ if matches!(own.review().purpose, Purpose::Merging(_)) => "save".to_owned(),
        0 => "return to the list".to_owned(),
        changes => format!("make {}", counted(changes, "change")),
    };
    (!has_open_fixes(pane, open)).then_some((Stage::Saving, words))
}

fn other_words(pane: &Cards, _: &Documents) -> Readiness {
    let has_some = |own: &Reviewing| {
        own.current().is_some_and(|at| !own.review().fixes[at].alternatives.is_empty())
    };
    require(
        matches!(&pane.mode, Mode::Reviewing(own) if has_some(own)),
        "This fix has no other word to offer.",
    )
}

fn travel(tab: &mut CardTab<'_>, travel: Travel) -> Outcome<()> {
    change(tab, |reviewing| {
        let current = reviewing.current();
        let stop = reviewing.diff.review.travel(current, travel).map(Block::Proposal);
        reviewing.pane.go_to_block(&reviewing.diff, |block| Some(block) == stop);
    })
}

pub fn handle(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
    match input {
        Input::Back => finish(tab),
        Input::Move(motion) => change(tab, |reviewing| reviewing.pane.go(motion, &reviewing.diff)),
        _ => Ok(()),
    }
}

fn edit(tab: &mut CardTab<'_>) -> Outcome<()> {
    let has_card = matches!(&tab.pane.mode, Mode::Reviewing(reviewing) if reviewing.card.is_some());
    finish(tab)?;
    if has_card { super::editing::open(tab, Some(0)) } else { Ok(()) }
}

/// Makes the accepted changes, as one step that can be undone, and selects the card that the cursor was on.
pub fn finish(tab: &mut CardTab<'_>) -> Outcome<()> {
    let (Mode::Reviewing(reviewing), Some(file)) = (&tab.pane.mode, tab.open.set.file()) else {
        return Ok(());
    };
    if matches!(reviewing.review().purpose, Purpose::Merging(_)) {
        return super::saving::finish_merging(tab).map(drop);
    }
    let edits = reviewing.review().edits();
    let card = reviewing.place();
    if !edits.is_empty() {
        tab.ui.say(format!(
            "Made {}. Press Ctrl-S to save, or u to undo.",
            counted(edits.len(), "change")
        ));
        let text = tab.open.set.keeping_art(spliced(&file.text, edits));
        if matches!(reviewing.review().purpose, Purpose::Proofreading) {
            tab.open.set.proofing.follow_up(&reviewing.review().fixes);
        }
        tab.change_text_staying(text);
    }
    tab.pane.mode = Mode::List;
    if let Some(at) = tab.pane.list.rows.iter().position(|row| card.is_some() && row.card() == card)
    {
        tab.pane.list.cursor.at = at;
    }
    Ok(())
}
