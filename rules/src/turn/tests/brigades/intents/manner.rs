//! How.

use super::*;

fn against_the_farm(order: &'static str) -> Vec<Stage> {
    burke().brigade("Sims", FARM, West).order(1, "Burke", order).play(1, 9)
}

#[test]
fn one_who_is_to_avoid_a_fight_keeps_off_and_gives_way() {
    let gap = |order| least_gap(&against_the_farm(order), "Burke", "Sims");
    assert_eq!([gap("Move to the Farm."), gap("Move to the Farm, avoiding a fight.")], [3, 5]);

    let field = burke().brigade("Sims", FARM, West).order(1, "Sims", "Attack the Cabin.");
    let stages = field.order(1, "Burke", "Hold your ground, avoiding a fight.").play(1, 5);
    assert!(stages.iter().any(|stage| stage.at("Burke").0 <= POST.0 - 3), "{stages:?}");
}

#[test]
fn one_who_feels_forward_goes_slowly_in_line_and_does_not_close() {
    let [usual, wary] = ["Attack the Farm.", "Attack the Farm, feeling your way."].map(against_the_farm);
    assert!((POST.0 + 1..usual[1].at("Burke").0).contains(&wary[1].at("Burke").0), "{wary:?}");
    assert!(wary[1].regiments("Burke").iter().all(|its| its.is_deployed() && its.troops.skirmishers));
    assert_eq!([&usual, &wary].map(|stages| least_gap(stages, "Burke", "Sims")), [1, 3]);
}

#[test]
fn at_all_hazards_a_spent_brigade_keeps_its_ground() {
    let leaves = |order| {
        let field = burke().with("Burke", "stands_lost", json!(2)).brigade("Sims", Hex(17, 15), West);
        sets_off(&field.order(1, "Burke", order).play(1, 4), "Burke").is_some()
    };
    assert!(leaves("Hold your ground.") && !leaves("Hold your ground at all hazards."));
}

#[test]
fn the_quick_step_gains_ground_and_tires_the_men() {
    let [usual, quick] = ["Move to the Depot.", "Move to the Depot at the double quick."]
        .map(|order| burke().order(1, "Burke", order).after(2));
    assert!(quick.at("Burke").0 >= usual.at("Burke").0 + 2, "{usual:?}{quick:?}");
    assert!(quick.get("Burke1").troops.fatigue > usual.get("Burke1").troops.fatigue);
}

#[test]
fn a_march_out_of_sight_goes_behind_the_wood() {
    let field = country().ground(|hex| if hex.0 == 12 && (7..=23).contains(&hex.1) { 'f' } else { '.' });
    let field = field.brigade("Burke", MILL, South).brigade("Sims", Hex(28, 15), West);
    let column_midway = |order| {
        let stages = field.clone().order(1, "Burke", order).play(1, 10);
        assert!(stages[10].at("Burke").distance(CHURCH) <= 3, "{stages:?}");
        track(&stages, "Burke").into_iter().min_by_key(|hex| hex.1.abs_diff(15)).unwrap().0
    };
    assert!(column_midway("Move to the Church.") > 12);
    assert!(column_midway("Move to the Church, keeping out of sight.") < 12);
}

#[test]
fn a_line_out_of_sight_stands_back_from_the_edge_of_the_wood() {
    let is_seen = |order| {
        let field = burke().ground(|hex| if (10..=14).contains(&hex.0) { 'f' } else { '.' });
        let last = field.brigade("Sims", FARM, West).order(1, "Burke", order).after(4);
        last.regiments("Sims").iter().any(|regiment| regiment.position.enemy_in_sight)
    };
    assert!(is_seen("Hold your ground.") && !is_seen("Hold your ground, keeping out of sight."));
}

#[test]
fn one_who_keeps_in_touch_waits_for_a_slower_friend() {
    let lead = |order| {
        let field = dale().ground(|hex| if hex.1 >= 16 { 'f' } else { '.' });
        let stages = field.order(1, "Cole", "Move 2000 yards east.").order(1, "Burke", order).play(1, 5);
        assert!(stages[5].at("Burke").0 > 20, "{stages:?}");
        stages.iter().map(|stage| stage.at("Burke").0 - stage.at("Cole").0).max().unwrap()
    };
    assert!(lead("Move 2000 yards east.") > 4);
    assert!(lead("Move 2000 yards east, keeping in touch with Cole.") <= 2);
}

#[test]
fn one_who_holds_in_touch_goes_along_when_his_friend_moves() {
    let field = burke().brigade("Cole", Hex(14, 19), East).order(2, "Burke", "Hold the Farm facing east.");
    let stages = field.order(1, "Cole", "Hold your ground, keeping in touch with Burke.").play(1, 8);
    assert!(stages[8].is_at("Burke", FARM) && stages[8].gap("Cole", "Burke") <= 4, "{stages:?}");
}

#[test]
fn a_pursuit_stops_at_the_place_that_it_is_not_to_pass() {
    let farthest = |order| {
        let field = burke().brigade("Sims", Hex(20, 15), West).order(1, "Sims", "Withdraw to the Depot.");
        field.order(1, "Burke", order).play(1, 10).iter().map(|stage| stage.eastmost("Burke")).max().unwrap()
    };
    assert!(farthest("Pursue the enemy.") > 32);
    let column = farthest("Pursue the enemy, but go no farther than the Farm.");
    assert!(column.abs_diff(FARM.0) <= 1, "{column}");
}

#[test]
fn an_attack_that_is_not_to_cross_the_stream_stays_on_its_bank() {
    let farthest = |order| {
        let field = dale().stream("Cub Creek", "stream", 20).brigade("Sims", Hex(22, 15), West);
        let stages = field.order(4, "Sims", "Withdraw 400 yards.").order(1, "Dale", order).play(1, 10);
        stages.iter().map(|stage| stage.eastmost("Dale")).max().unwrap()
    };
    assert!(farthest("Attack the Farm.") > 20);
    let column = farthest("Attack the Farm, but do not cross the creek.");
    assert!((19..=20).contains(&column), "{column}");
}
