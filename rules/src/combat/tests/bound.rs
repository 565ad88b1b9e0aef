use super::*;
use crate::{
    combat::melee::Contact,
    log::modifier::{Cause, Modifiers},
    model::figures::fight_results::Morale,
};

#[test]
fn actions_go_by_a_d10_with_leaders_and_gestures_less_the_worst_units_markers() {
    let actions = |second: &str, leaders: i8, face| {
        let leaders = Modifiers::default().with(true, Cause::Gestures, leaders);
        tabletop(&["b brigade", "u infantry of=b markers=1", second])
            .throw(&[face], |umpire, forces| umpire.actions(forces, 0, &[1, 2], leaders))
    };
    assert_eq!([1, 2, 4, 5, 10].map(|face| actions("v infantry", 1, face)), [0, 1, 1, 2, 2]);
    assert_eq!([1, 4, 5, 7, 8].map(|face| actions("v infantry markers=3", 0, face)), [0, 0, 1, 1, 2]);
    assert_eq!([3, 4].map(|face| actions("v infantry heart=2 heart_until=1", 0, face)), [1, 2]);
}

#[test]
fn fire_is_a_die_for_two_stands_rounded_up_and_double_for_guns_at_close_range() {
    let dice = |firer: &str, inches: u8| {
        let mut table = tabletop(&[firer, "x infantry"]);
        table.run(|umpire, forces| {
            umpire.fire(forces, 0, 1, Shot { inches: Distance::inches(inches), ..Shot::default() })
        });
        table.rolls[0].dice.len()
    };
    assert_eq!(
        [100, 200, 300, 400, 500].map(|men| dice(&format!("a infantry strength={men}"), 3)),
        [1, 1, 2, 2, 3]
    );
    assert_eq!([6, 9].map(|inches| dice("g artillery strength=6", inches)), [4, 2]);
}

#[test]
fn fire_hits_on_3_or_on_5_against_a_column_or_on_2_into_cover() {
    let hits = |is_exposed, is_into_cover| {
        let shot = Shot { inches: Distance::inches(3_u8), is_exposed, is_into_cover, is_enfilade: false };
        tabletop(&["a infantry strength=1200", "x infantry"])
            .throw(&[1, 2, 3, 4, 5, 6], |umpire, forces| umpire.fire(forces, 0, 1, shot))
    };
    assert_eq!([hits(false, false), hits(true, false), hits(false, true), hits(true, true)], [3, 5, 2, 3]);
}

/// Markers, stands lost, and men or guns after each of four hits.
fn four_hits(table: &mut Tabletop) -> [(u8, u8, u32); 4] {
    [(); 4].map(|()| {
        table.throw(&[1, 9], volley);
        (table.forces[1].troops.markers, table.forces[1].troops.stands_lost, table.forces[1].troops.size())
    })
}

#[test]
fn the_fourth_marker_takes_a_stand_and_clears_the_others() {
    assert_eq!(four_hits(&mut tabletop(&LINES)), [(1, 0, 390), (2, 0, 380), (3, 0, 370), (0, 1, 260)]);
    let battery = ["a infantry", "x artillery"];
    assert_eq!(four_hits(&mut tabletop(&battery)), [(1, 0, 4), (2, 0, 4), (3, 0, 4), (0, 1, 2)]);
}

#[test]
fn a_setting_makes_it_the_third() {
    let mut table = tabletop(&LINES);
    table.set(json!({"bound": {"marker_that_takes_a_stand": 3}}));
    assert_eq!(four_hits(&mut table), [(1, 0, 390), (2, 0, 380), (0, 1, 270), (1, 1, 260)]);
}

#[test]
fn a_unit_loses_no_more_men_than_it_has() {
    let mut table = tabletop(&["a infantry", "x infantry strength=35 markers=3"]);
    let lost = table.throw(&[1, 1], |umpire, forces| {
        volley(umpire, forces);
        umpire.lost.values().sum::<u32>()
    });
    assert_eq!((lost, table.forces[1].troops.size(), table.forces[1].position.off_map), (35, 0, true));
}

#[test]
fn the_defenders_fire_makes_the_attacker_test_even_if_it_misses() {
    let contact = |faces: &[u8]| tabletop(&LINES).throw(faces, exchange).contact;
    assert_eq!(contact(&[69, 9, 9, 20]), Contact::Repulsed(Morale::Stand));
    assert_eq!(contact(&[69, 9, 9, 60, 19]), Contact::Melee);
    assert_eq!(contact(&[70, 19]), Contact::Melee);
    assert_eq!(contact(&[70, 20, 0, 1, 9, 15]), Contact::DefenderGaveWay(Morale::Withdraw1));
}

#[test]
fn a_defender_taken_in_flank_spends_his_first_act_in_facing_about() {
    let in_flank = Charge { is_in_flank: true, ..charge() };
    let mut table = tabletop(&LINES);
    let found = table
        .throw(&[0, 99, 0, 5, 5, 99, 0, 9, 9, 60, 0], |umpire, forces| umpire.exchange(forces, in_flank));
    assert_eq!((found.has_deployed, found.steps, table.forces[1].troops.markers), (true, 3, 0));

    table.throw(&[99, 99, 0, 5, 5, 70, 0], |umpire, forces| umpire.exchange(forces, in_flank));
    assert_eq!(table.forces[1].troops.markers, 2, "he did not act, and so is hit on a 5");
}

#[test]
fn a_column_whose_morale_says_deploy_meets_the_charge_in_line() {
    let mut table = tabletop(&["a infantry", "x infantry formation=column"]);
    assert!(table.throw(&[99, 99, 0, 5, 9, 40, 0], exchange).has_deployed);
    assert!(!table.forces[1].troops.is_in_column());
}

#[test]
fn a_side_has_a_die_for_every_full_ten_points_of_its_deployed_units() {
    let dice = |first: &str, second: &str, is_crossing| {
        let mut table = tabletop(&[first, second, "x infantry"]);
        let sides = [Engaged::in_the_open(&[0, 1], is_crossing), Engaged::in_the_open(&[2], false)];
        table.run(|umpire, forces| umpire.melee(forces, sides[0], sides[1]));
        table.rolls[0].dice.len()
    };
    assert_eq!(dice("a infantry", "b infantry", false), 3);
    assert_eq!(dice("a infantry", "b cavalry", false), 4);
    assert_eq!(dice("a infantry", "b artillery", false), 2);
    assert_eq!(dice("a infantry", "b infantry formation=column", false), 1);
    assert_eq!(dice("a cavalry", "b infantry", true), 1);
}

#[test]
fn a_tie_is_rolled_again_and_the_loser_is_disrupted_and_loses_a_stand() {
    let mut table = tabletop(&["a infantry", "x infantry markers=1"]);
    // With the old marker and a new one it is 6 against 4: 12 all, and then 18 against 20.
    assert!(!table.throw(&[3, 4, 2, 3, 3, 5], melee));
    let state = |unit: &Force| (unit.troops.disrupted, unit.troops.stands_lost, unit.troops.size());
    assert_eq!([state(&table.forces[0]), state(&table.forces[1])], [(true, 1, 300), (false, 0, 390)]);
}

#[test]
fn an_officer_rallies_markers_until_he_fails_and_no_loss_returns() {
    let left = |faces: &[u8]| {
        let mut table = tabletop(&["d division", "u infantry of=d markers=3 stands_lost=1 strength=230"]);
        table.throw(faces, |umpire, forces| umpire.rally(forces, 0, 1));
        assert_eq!((table.forces[1].troops.stands_lost, table.forces[1].troops.size()), (1, 230));
        table.forces[1].troops.markers
    };
    assert_eq!([left(&[70]), left(&[69, 70]), left(&[0, 0, 0])], [3, 2, 0]);
}

#[test]
fn a_unit_recovers_one_step_on_50_or_on_70_with_an_officer() {
    let after = |state: &str, has_an_officer, face| {
        let mut table = tabletop(&[&format!("u infantry {state}")]);
        table.throw(&[face], |umpire, forces| umpire.recover(&mut forces[0], has_an_officer));
        (table.forces[0].troops.routed, table.forces[0].troops.disrupted)
    };
    assert_eq!([49, 50].map(|face| after("routed", false, face)), [(false, true), (true, false)]);
    assert_eq!([69, 70].map(|face| after("disrupted", true, face)), [(false, false), (false, true)]);
}
