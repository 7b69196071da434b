use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;

use super::{Session, events};

fn event() -> impl Strategy<Value = Event> {
    // R, x and p are left out, since drawing a whole set would take most of the time.
    let keys = events(
        "WUYCFMMXTzb+-123jkgG/?SHPynA emu[]wocsvtarid#fNO 界\u{301}:<Enter><Enter><Enter><Esc><Esc><Tab><Up><Down><End><BS><S-Right><C-s><C-z><C-y><C-f><C-n><C-t><C-a><C-x><C-v>",
    );
    let click = |(column, row)| {
        Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })
    };
    prop_oneof![
        30 => prop::sample::select(keys),
        3 => (0..170_u16, 0..55_u16).prop_map(|(width, height)| Event::Resize(width, height)),
        1 => (0..9_u16, 0..6_u16).prop_map(|(width, height)| Event::Resize(width, height)),
        1 => (0..170_u16, 0..55_u16).prop_map(click),
        1 => "(4 Terror|Card Name: |Type: Land|Æ界\u{301}\u{1b}|\r|\n|\t|---){0,8}".prop_map(Event::Paste),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::with_cases(24) })]

    #[test]
    fn random_keys_and_sizes_never_panic(on_cards: bool, script in prop::collection::vec(event(), 120)) {
        let mut session = Session::prepared(if on_cards { "Lanternfall.txt" } else { "" }, |_| {});
        for event in script {
            if let Event::Resize(width, height) = event {
                session.size = (width, height);
            }
            let screen = session.send(event);
            session.app.take_errand();
            prop_assert!(!screen.contains('\x1b') && !screen.contains("fault in"), "{}", screen);
        }
    }
}
