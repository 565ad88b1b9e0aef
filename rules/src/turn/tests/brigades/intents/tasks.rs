//! What.

use super::*;

#[test]
fn a_follower_keeps_behind_his_friend_round_a_corner() {
    let field = burke().brigade("Cole", Hex(9, 15), East).order(1, "Cole", "Follow Burke.");
    let stages = field.order(1, "Burke", "Move to the Farm. Then move to the Mill.").play(1, 10);
    assert!(stages.iter().any(|stage| stage.at("Cole").0 >= 18), "{stages:?}");
    assert!(stages[10].is_at("Burke", MILL), "{stages:?}");
    assert!((1..=5).contains(&stages[10].gap("Cole", "Burke")), "{stages:?}");
}

#[test]
fn a_screen_spreads_out_with_skirmishers() {
    let last = dale().order(1, "Dale", "Screen the Farm facing east.").after(7);
    let (north, south) = last.rows("Dale");
    assert!(south - north >= 13 && (north..south).contains(&FARM.1), "{last:?}");
    assert!(last.regiments("Dale").iter().all(|regiment| regiment.troops.skirmishers), "{last:?}");
}

#[test]
fn a_screen_gives_way_where_a_line_would_stand() {
    let column = |order| {
        let field = burke().brigade("Sims", Hex(22, 15), West).order(1, "Sims", "Attack the Tavern.");
        field.order(1, "Burke", order).after(4).at("Burke").0
    };
    assert_eq!(column("Hold your ground."), POST.0);
    assert!(column("Screen your front.") <= POST.0 - 3);
}

#[test]
fn a_demonstration_comes_within_musket_shot_and_never_closes() {
    let field = burke().brigade("Sims", FARM, West);
    let gap = |order| least_gap(&field.clone().order(1, "Burke", order).play(1, 8), "Burke", "Sims");
    assert_eq!([gap("Demonstrate against the Farm."), gap("Attack the Farm.")], [3, 1]);
}

#[test]
fn a_bombardment_brings_up_the_guns_alone_and_does_harm() {
    let field = country().with_fighting().brigade("Burke", TAVERN, East).battery("Gray", "Burke", Hex(3, 15));
    let field = field.brigade("Sims", Hex(34, 15), West);
    let is_hit = |stage: &Stage| {
        stage.lost("Sims") > 0 || stage.regiments("Sims").iter().any(|regiment| regiment.troops.markers > 0)
    };
    assert!(!field.play(1, 12).iter().any(is_hit));
    let stages = field.order(1, "Burke", "Bombard the enemy.").play(1, 12);
    assert!(stages.iter().any(is_hit) && sets_off(&stages, "Burke").is_none(), "{stages:?}");
    assert!(stages[12].at("Gray").0 > 8 && stages[12].get("Gray").is_deployed(), "{stages:?}");
}

#[test]
fn a_bombardment_has_its_time_before_the_attack_that_follows() {
    let field = burke().battery("Gray", "Burke", Hex(13, 15)).brigade("Sims", FARM, West);
    let stages = field.order(1, "Burke", "Bombard the Farm, then attack the Farm.").play(1, 8);
    assert_eq!((sets_off(&stages, "Burke"), least_gap(&stages, "Burke", "Sims")), (Some(3), 1), "{stages:?}");
}

#[test]
fn a_pursuit_goes_after_the_enemy_wherever_he_turns() {
    let field = burke().brigade("Sims", Hex(21, 15), West).order(1, "Sims", "Withdraw to the Quarry.");
    let stages = field.order(1, "Burke", "Pursue the enemy.").play(1, 12);
    assert!(stages[12].at("Sims").0 > 34 && stages[12].gap("Burke", "Sims") <= 2, "{stages:?}");
}

#[test]
fn a_relief_takes_the_ground_of_a_friend_who_goes_back() {
    let field = burke().brigade("Cole", Hex(6, 19), East).brigade("Sims", FARM, West);
    let stages = field.order(1, "Cole", "Relieve Burke.").play(1, 8);
    let last = &stages[8];
    assert!(last.at("Cole").distance(POST) <= 1 && last.faces("Cole", East), "{stages:?}");
    assert!(last.at("Burke").0 <= POST.0 - 3, "{stages:?}");
}

#[test]
fn a_reserve_stands_behind_the_rest_of_its_division() {
    let stages = dale().order(1, "Burke", "Stand in reserve.").play(1, 6);
    let last = &stages[6];
    assert!(last.at("Burke").0 <= last.at("Cole").0 - 3 && last.gap("Burke", "Cole") <= 7, "{stages:?}");
    assert!(last.faces("Burke", East) && last.hexes("Burke") == stages[5].hexes("Burke"), "{stages:?}");
}

#[test]
fn troops_that_delay_stand_until_the_enemy_comes_and_then_go_back_facing_him() {
    let field = burke().brigade("Sims", FARM, West).order(1, "Burke", "Delay the enemy.");
    let stages = field.order(4, "Sims", "Attack the Tavern.").play(1, 7);
    assert!(sets_off(&stages, "Burke").is_some_and(|turn| turn > 4), "{stages:?}");
    let last = &stages[7];
    assert!(last.at("Burke").0 <= POST.0 - 4 && last.gap("Burke", "Sims") <= 5, "{stages:?}");
    assert!(last.faces("Burke", East) && last.eastmost("Burke") < last.at("Sims").0, "{stages:?}");
}

#[test]
fn troops_that_rally_draw_off_and_go_on_only_when_they_are_in_order() {
    let field = burke().with_fighting().with("Burke", "disrupted", json!(true));
    let field = field.brigade("Sims", Hex(19, 15), West);
    let stages = field.order(1, "Burke", "Rally your men, then move to the Mill.").play(1, 14);
    let is_in_order = |stage: &Stage| stage.regiments("Burke").iter().all(|its| !its.troops.disrupted);
    let rallied = stages.iter().position(is_in_order).unwrap();
    assert!(stages[..=rallied].iter().all(|stage| stage.at("Burke").1 >= POST.1 - 1), "{stages:?}");
    assert!(stages[rallied].at("Burke").0 < POST.0 && stages[14].is_at("Burke", MILL), "{stages:?}");
}

#[test]
fn a_division_changes_front_where_it_stands() {
    let last = dale().order(1, "Dale", "Change front to the north.").after(5);
    assert!(["Burke", "Cole", "Eads"].iter().all(|name| last.faces(name, North)), "{last:?}");
    assert!(last.at("Dale").distance(POST) <= 3, "{last:?}");
}

#[test]
fn a_line_that_pivots_keeps_that_flank_where_it_was() {
    let stages = burke().order(1, "Burke", "Face north, pivoting on your left.").play(1, 4);
    let (pivot, last) = (stages[0].at("Burke1"), &stages[4]);
    assert!(last.faces("Burke", North) && last.at("Burke1").distance(pivot) <= 1, "{stages:?}");
    assert!(last.eastmost("Burke") >= pivot.0 + 3, "{stages:?}");
}

#[test]
fn a_line_extends_one_flank_and_keeps_the_other() {
    let stages = dale().order(1, "Dale", "Extend your right.").play(1, 5);
    let (before, after) = (stages[0].rows("Dale"), stages[5].rows("Dale"));
    assert!(after.0.abs_diff(before.0) <= 1 && after.1 >= before.1 + 2, "{stages:?}");

    let last = dale().order(1, "Dale", "Extend your left to the Mill.").after(6);
    let (north, south) = last.rows("Dale");
    assert!(north.abs_diff(MILL.1) <= 1 && south.abs_diff(before.1) <= 1, "{last:?}");
}

#[test]
fn a_refused_flank_bends_back_and_the_other_does_not() {
    for (order, bent, straight, way) in
        [("Refuse your left.", "Burke", "Cole", North), ("Refuse your right.", "Cole", "Burke", South)]
    {
        let last = dale().order(1, "Dale", order).after(4);
        assert!(last.front(bent).agreement(way.into()) > 400 && last.faces(straight, East), "{last:?}");
        assert!(last.at(bent).0 < POST.0 && last.gap(bent, straight) <= 2, "{last:?}");
    }
}

#[test]
fn troops_entrench_at_the_place_named_and_not_before() {
    let stages = burke().order(1, "Burke", "Entrench at the Farm.").play(1, 10);
    let is_dug = |stage: &&Stage| stage.regiments("Burke").iter().all(|regiment| regiment.troops.entrenched);
    assert!(stages.iter().find(is_dug).is_some_and(|stage| stage.is_at("Burke", FARM)), "{stages:?}");
}
