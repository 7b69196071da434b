use super::jobs::{self, Jobs};
use super::*;
use crate::card::Card;

fn card(row: &str) -> Card {
    Card::invented(row)
}

fn profile(row: &str) -> Profile {
    Profile::of(&card(row), "").unwrap()
}

const POOL: [&str; 9] = [
    "Ash Rain|1R|Sorcery|Ash Rain deals 2 damage to each creature.",
    "Singe|2R|Sorcery|Singe deals 3 damage to each opponent.",
    "Kiln Ox|2R|Creature — Ox||3/2",
    "Kiln Hawk|2R|Creature — Bird|Flying|2/2",
    "Moss Ridge||Land — Mountain Forest|",
    "Slag Pit||Artifact Land|{T}: Add {R}.",
    "Scree||Land|{T}, Sacrifice Scree: Search your library for a Mountain or Forest card and put it onto the battlefield.",
    "Ponder Long|2U|Sorcery|Draw two cards.",
    "Dull Idol|3|Artifact|Players can't cycle cards.",
];

fn best(row: &str) -> String {
    let index = Index::of(POOL.into_iter().map(|row| (row, profile(row))));
    let missing = profile(row);
    let (found, _) = index.card(index.near(&missing).min_by(Near::order).unwrap());
    let Comparison { grade, reason } =
        index.compare((&card(row), &missing), (&card(found), &profile(found)));
    format!("{}, {}: {reason}", card(found).name, grade.word())
}

#[test]
fn a_plain_creature_gets_a_creature_however_much_a_spell_is_played() {
    let pool = [
        ("Zap|R|Instant|Zap deals 3 damage to any target.", 1),
        ("Ox|2R|Creature — Ox||2/2", 25_000),
    ];
    let index = Index::of(pool.into_iter().map(|(row, rank)| {
        let mut own = profile(row);
        own.traits.rank = Some(rank);
        (row, own)
    }));
    let missing = profile("Pikeman|1R|Creature — Goblin||2/1");
    let worth = |mut near: Near| {
        near.points += index.for_its_grade(&missing, near);
        near
    };
    let first = index.near(&missing).map(worth).min_by(Near::order).unwrap();
    assert_eq!(index.card(first).0, pool[1].0);
}

#[test]
fn neither_a_wall_nor_a_spell_of_similar_words_is_a_fair_stand_in_for_an_attacker() {
    let grade = |own: &str, other: &str| {
        let index = Index::of(POOL.into_iter().chain([other]).map(|row| (row, profile(row))));
        index.compare((&card(own), &profile(own)), (&card(other), &profile(other))).grade
    };
    let hawk = "Hawk|3W|Creature — Bird|Flying|3/3";
    assert_eq!(grade(hawk, "Fence|3W|Creature — Wall|Defender, flying|3/3"), Grade::Poor);
    let hydra = "Hydra|5G|Creature — Hydra|Shuffle your hand into its owner's library.|6/6";
    assert_eq!(
        grade(hydra, "Stir|5G|Instant|Shuffle your hand into its owner's library."),
        Grade::Poor
    );
}

#[test]
fn the_job_comes_before_the_cost() {
    assert_eq!(
        best("Slag Gale|2R|Sorcery|Slag Gale deals 3 damage to each creature."),
        "Ash Rain, close: Both hit all creatures or permanents. It costs 1 less."
    );
}

#[test]
fn a_card_that_differs_only_in_name_and_creature_type_does_the_same() {
    assert_eq!(
        best("Kiln Imp|2R|Creature — Imp|Flying|2/2"),
        "Kiln Hawk, close: It does the same."
    );
}

#[test]
fn a_land_is_what_it_makes_or_fetches() {
    assert_eq!(
        best("Root Crag||Land|Root Crag enters tapped.\n{T}: Add {R} or {G}."),
        "Moss Ridge, close: It makes red or green too."
    );
    let fetching = "Rim||Land|{T}, Pay 2 life, Sacrifice Rim: Search your library for a Forest or Mountain card and put it onto the battlefield.";
    assert!(best(fetching).starts_with("Scree, close: It fetches red or green too"));
}

#[test]
fn a_card_without_the_main_job_is_poor_and_says_what_is_lost() {
    let offer = best(
        "Grave Call|3|Artifact|{T}: Return target creature card from your graveyard to the battlefield.",
    );
    assert!(offer.contains("poor: It does not return cards from the graveyard to play"), "{offer}");
}

#[test]
fn tags_decide_a_job_where_a_card_has_any() {
    let drawing = card("Peek On|U|Instant|Draw a card. Create a 1/1 blue Bird creature token.");
    let names =
        |tags| Jobs::of(&drawing, tags).iter().map(|job| job.name.as_str()).collect::<Vec<_>>();
    assert_eq!(names(""), ["draw", "tokens"]);
    assert_eq!(names(" ramp "), ["ramp", "tokens"]);
}

#[test]
fn removal_is_the_sum_of_its_parts_and_spares_your_own() {
    assert!(jobs::all().len() <= 64);
    assert!(Jobs::of(&card("Snap|W|Instant|Destroy target artifact."), "").has("removal"));
    assert!(
        !Jobs::of(&card("Hide|W|Instant|Exile target creature you control."), "").has("removal")
    );
}

#[test]
fn a_tribe_needs_many_creatures_and_a_card_that_names_them() {
    let [elf, lord] =
        ["Reed Elf|G|Creature — Elf||1/1", "Banner|2|Artifact|Elves you control get +1/+1."]
            .map(profile);
    let is_tribal =
        |deck: &[(&Traits, u32)]| elf.traits.is_of(&Traits::tribe(deck.iter().copied()));
    assert!(is_tribal(&[(&elf.traits, 12), (&lord.traits, 1)]));
    assert!(!is_tribal(&[(&elf.traits, 12)]) && !is_tribal(&[(&elf.traits, 4), (&lord.traits, 1)]));
}

#[test]
fn a_fetch_land_is_no_tutor_and_one_players_loss_is_no_mass_land_denial() {
    let has = |row: &str, tag: &str, job: &str| {
        super::jobs::Jobs::of(&crate::card::Card::invented(row), tag).has(job)
    };
    assert!(!has("A||Land|{T}: Search your library for an Island card.", " tutor ", "tutor"));
    assert!(has("A||Land|{T}: Search your library for an artifact card.", " tutor ", "tutor"));
    assert!(!has(
        "A|B|Planeswalker|Sort all permanents target player controls.",
        " mass-land-denial ",
        "mass land denial"
    ));
}
