use super::*;
use crate::{combat::leaders, model::figures::fight_results::OfficerFate};

impl Tabletop {
    /// What a brigade gets from its leaders, of whom those named are in range and in sight.
    pub(super) fn leaders(&self, brigade: &str, in_reach: &[&str]) -> i32 {
        let (brigade, rules) = (self.forces.get(&brigade.into()).unwrap(), &self.rules.combat.leaders);
        let is_in_reach = |officer: &Force| in_reach.contains(&officer.id.as_str());
        leaders::modifiers(&self.forces, brigade, self.now.turn, rules, is_in_reach).sum()
    }
}

#[test]
fn the_published_example_gives_three_brigades_plus_3_and_a_fourth_plus_4() {
    let table = tabletop(&[
        "army army exceptional",
        "corps corps of=army rides_with=regiment",
        "near division of=corps",
        "far division of=corps",
        "first brigade of=near",
        "second brigade of=near",
        "third brigade of=near",
        "fourth brigade of=far",
        "regiment infantry of=fourth",
    ]);
    let modifier = |brigade| table.leaders(brigade, &["army", "corps", "near"]);
    assert_eq!(["first", "second", "third", "fourth"].map(modifier), [3, 3, 3, 4]);
}

#[test]
fn each_leader_adds_by_his_place_and_his_quality() {
    let modifier = |division: &str, brigade: &str, in_reach: &[&str]| {
        let others =
            ["u infantry of=b", "e brigade of=d", "v infantry of=e", "stranger division exceptional"];
        tabletop(&[&[division, brigade], &others[..]].concat()).leaders("b", in_reach)
    };
    let plain = "b brigade of=d";
    assert_eq!(modifier("d division", plain, &["b", "stranger"]), 0);
    assert_eq!(modifier("d division", "b brigade of=d exceptional", &[]), 1);
    assert_eq!(modifier("d division", plain, &["d"]), 1);
    assert_eq!(modifier("d division exceptional", plain, &["d"]), 2);
    assert_eq!(modifier("d division exceptional", plain, &[]), 0);
    assert_eq!(modifier("d division rides_with=u", plain, &["d"]), 2);
    assert_eq!(modifier("d division rides_with=u exceptional", plain, &["d"]), 3);
    assert_eq!(modifier("d division rides_with=v exceptional", plain, &["d"]), 0);
    assert_eq!(modifier("d division wounded_until=9 exceptional", plain, &["d"]), 0);
}

const ATTACHED: [&str; 3] = ["a infantry", "x infantry of=d", "d division rides_with=x"];

#[test]
fn only_a_10_against_his_own_unit_puts_an_officer_at_risk() {
    let risks = |forces: &[&str], faces: &[u8]| {
        let mut table = tabletop(forces);
        table.throw(faces, volley);
        table.rolls_of(Test::Casualty).count()
    };
    assert_eq!(risks(&ATTACHED, &[10, 9, 6]), 1);
    assert_eq!(risks(&ATTACHED, &[10, 10, 6]), 1);
    assert_eq!(risks(&ATTACHED, &[1, 9]), 0);
    assert_eq!(risks(&["a infantry", "x infantry of=d", "d division"], &[10, 10]), 0);
    assert_eq!(risks(&["a infantry of=d", "x infantry", "d division rides_with=a"], &[10, 10]), 0);
}

#[test]
fn a_10_in_a_melee_puts_him_at_risk_too() {
    let mut table = tabletop(&ATTACHED);
    table.throw(&[10, 9, 1, 5, 4], melee);
    assert_eq!(table.forces[2].name, r#"Vacancy { last_holder: "d" }"#);
    tabletop(&ATTACHED).throw(&[9, 10, 5, 4], melee);
}

#[test]
fn the_dice_that_destroy_his_unit_do_not_spare_him() {
    let forces = ["a infantry strength=500", "x infantry of=d strength=10", "d division rides_with=x"];
    let mut table = tabletop(&forces);
    table.throw(&[1, 10, 9, 3, 4], volley);
    assert!(table.forces[1].position.off_map && table.forces[2].officer.is_wounded(2));
    let mut table = tabletop(&forces);
    table.throw(&[1, 10, 3, 4, 9, 1], melee);
    assert!(table.forces[1].position.off_map && table.forces[2].officer.is_wounded(2));
}

#[test]
fn he_is_killed_on_1_or_2_and_wounded_on_3_to_5() {
    let fate = |faces: &[u8]| tabletop(&ATTACHED).throw(faces, |umpire, forces| umpire.casualty(forces, 2));
    assert_eq!([fate(&[1]), fate(&[2])], [OfficerFate::Killed; 2]);
    assert_eq!([fate(&[3, 1]), fate(&[5, 1])], [OfficerFate::Wounded; 2]);
    assert_eq!([fate(&[6]), fate(&[10])], [OfficerFate::Unhurt; 2]);
}

#[test]
fn with_leaders_switched_off_they_add_nothing_and_risk_nothing() {
    let mut table = tabletop(&ATTACHED);
    assert_eq!(table.leaders("x", &["d"]), 2);
    table.set(json!({"leaders": {"in_use": false}}));
    assert_eq!(table.leaders("x", &["d"]), 0);
    table.throw(&[10, 10], volley);
}
