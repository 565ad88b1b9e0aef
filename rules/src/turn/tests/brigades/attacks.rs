//! The shape of an attack, and surprise.

use super::*;

/// Cole is far behind Burke.
fn straggling() -> Exercise {
    let field = open_field().brigade("Sims", FARM, Compass::West).division("Dale", Hex(8, 15));
    let field = field.brigade("Burke", Hex(13, 13), Compass::East).brigade("Cole", Hex(7, 17), Compass::East);
    field.brigade("Eads", Hex(3, 15), Compass::East).order(1, "Dale", "Attack the Farm.")
}

#[test]
fn a_division_forms_and_goes_in_together_with_its_reserve_behind() {
    let stages = straggling().without_fighting().play(1, 9);
    let contact = stages.iter().find(|stage| stage.gap("Dale", "Sims") <= 2).unwrap();
    let [left, right, reserve] = ["Burke", "Cole", "Eads"].map(|name| contact.at(name).0);
    assert!(left.abs_diff(right) <= 2 && reserve < left.min(right), "{stages:?}");
    assert!(contact.regiments("Dale").iter().all(|regiment| regiment.is_deployed()), "{stages:?}");
}

#[test]
fn its_guns_open_before_the_infantry_is_within_musket_shot() {
    let field = straggling().battery("Gray", "Dale", Hex(9, 15));
    let opened = |seed| {
        let stages = field.play(seed, 9);
        let last_far = stages.iter().take_while(|stage| stage.gap("Dale", "Sims") > 3).last().unwrap();
        !last_far.get("Gray").troops.is_in_column()
    };
    assert!((1..=10).all(opened));
}

#[test]
fn a_repulsed_attack_falls_back_out_of_musket_shot_in_one_piece() {
    let field = open_field().brigade("Sims", FARM, Compass::West).with("Sims", "entrenched", json!(true));
    let field = field.with("Sims", "strength", json!(900)).brigade("Burke", Hex(16, 15), Compass::East);
    let field = field.order(1, "Burke", "Attack the Farm.");
    let is_back = |&seed: &u64| {
        let stages = field.play(seed, 14);
        stages[14].lost("Burke") > 0
            && stages[14].is_whole()
            && stages[14].gap("Burke", "Sims") > 3
            && stages[14].at("Burke").0 < FARM.0
    };
    assert!((1..=20).filter(is_back).count() >= 16);
}

#[test]
fn a_brigade_that_is_engaged_in_front_does_not_turn_to_a_second_attack() {
    let turns_north = |field: Exercise| {
        let field = field.brigade("Sims", FARM, Compass::West).brigade("Cole", Hex(24, 9), Compass::South);
        field.without_fighting().after(2).front("Sims").agreement(Compass::North.into()) > 800
    };
    assert!(turns_north(open_field()));
    assert!(!turns_north(open_field().brigade("Burke", Hex(21, 15), Compass::East)));
}

#[test]
fn unready_troops_are_swept_away_where_ready_ones_would_mostly_stand() {
    let carried = |is_unready: bool| {
        let field =
            open_field().brigade("Sims", FARM, Compass::West).with("Sims", "unready", json!(is_unready));
        let field = field.brigade("Burke", Hex(18, 15), Compass::East).order(1, "Burke", "Attack the Farm.");
        (1..=40).filter(|&seed| field.play(seed, 4)[4].is_carried()).count()
    };
    let (unready, ready) = (carried(true), carried(false));
    assert!(unready >= 30 && ready <= 20, "{unready} and {ready}");
}

#[test]
fn unready_troops_stand_to_arms_when_they_are_ordered_or_when_the_time_is_up() {
    let field = open_field().brigade("Sims", FARM, Compass::West).with("Sims", "unready", json!(true));
    let turns_unready = |field: &Exercise| {
        field.play(1, 10).iter().skip(1).take_while(|stage| stage.get("Sims1").troops.unready).count()
    };
    assert_eq!(turns_unready(&field), 7);
    assert_eq!(turns_unready(&field.order(3, "Sims", "Hold your ground.")), 2);
}
