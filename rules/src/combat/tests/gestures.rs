use super::*;
use crate::{
    combat::morale,
    log::aid::Chief,
    model::{figures::fight_results::OfficerFate, forces::CommandState},
};

fn division() -> Tabletop {
    tabletop(&["d division personality=firebrand", "u infantry of=b", "b brigade of=d", "x infantry"])
}

impl Tabletop {
    fn gesture(&mut self, faces: &[u8]) -> OfficerFate {
        self.throw(faces, |umpire, forces| umpire.gesture(forces, 0, 1).officer)
    }
}

#[test]
fn the_table_has_54_accounts_and_kills_about_one_general_in_ten() {
    let table = Rules::standard().combat.gestures.table;
    let accounts: BTreeSet<&String> = table.rows().iter().map(|row| &row.result.account).collect();
    let killed: Vec<u8> = (0..100).filter(|&roll| table.read(roll).officer == OfficerFate::Killed).collect();
    assert_eq!((accounts.len(), killed), (54, vec![16, 17, 32, 33, 38, 40, 53, 59, 60, 76]));
}

#[test]
fn out_six_turns_with_a_d6_of_3_the_junior_commands_on_the_sixth_and_he_is_back_on_the_seventh() {
    let mut table = division();
    table.set(json!({"gestures": {"juniors_step_in": true}}));
    let hit_in = table.now.turn;
    assert_eq!(table.gesture(&[12, 6, 3]), OfficerFate::Wounded);
    let chart = |later| {
        morale::chart(
            &table.forces,
            &table.forces[1],
            Chief::Away,
            hit_in + later,
            &table.rules.combat.morale,
        )
    };
    let (nobodys, juniors, his) = (Personality::Poltroon, Personality::Aggressive, Personality::Firebrand);
    assert_eq!([1, 5, 6, 7].map(chart), [nobodys, nobodys, juniors, his]);
}

#[test]
fn without_that_option_his_command_is_detached_until_he_is_back() {
    let mut table = division();
    table.gesture(&[12, 6]);
    let is_detached = |later| {
        let state =
            table.forces.command_state(&table.forces[2], &table.rules.command, table.now.turn + later);
        state == CommandState::Detached
    };
    assert_eq!([1, 6, 7].map(is_detached), [true, true, false]);
    assert_eq!(table.forces[0].name, "d");
}

#[test]
fn influence_adds_up_in_his_leader_modifier_and_dies_with_him() {
    let mut table = division();
    let modifiers = [71, 14, 11, 17].map(|row| {
        table.gesture(&[row]);
        table.leaders("b", &["d"])
    });
    assert_eq!(modifiers, [3, 4, 3, 1]);
}

#[test]
fn a_wounded_officers_influence_holds_for_that_turn_and_again_on_his_return() {
    let mut table = division();
    table.gesture(&[58, 2]);
    let modifiers = [1, 2, 3, 4].map(|turn| {
        table.now.turn = turn;
        table.leaders("b", &["d"])
    });
    assert_eq!(modifiers, [2, 0, 0, 3]);
}

#[test]
fn each_gestures_morale_holds_for_its_own_turn_and_the_next() {
    let mut table = division();
    table.gesture(&[97]);
    assert_eq!([1, 2, 3].map(|turn| table.forces[1].heart_in(turn)), [2, 2, 0]);
    table.now.turn = 2;
    table.gesture(&[93]);
    assert_eq!([2, 3, 4].map(|turn| table.forces[1].heart_in(turn)), [3, 1, 0]);
    table.gesture(&[93]);
    assert_eq!([2, 3, 4].map(|turn| table.forces[1].heart_in(turn)), [4, 2, 0]);
}

#[test]
fn a_point_of_morale_counts_one_in_a_melee() {
    // 4 × 5 would lose to 4 × 7, and 6 × 5 wins.
    assert!(tabletop(&["a infantry heart=2 heart_until=1", "x infantry"]).throw(&[9, 9, 5, 7], melee));
}

#[test]
fn row_56_halves_his_movement_if_the_extras_are_in_use() {
    for (extras, share) in [(true, 2), (false, 1)] {
        let mut table = division();
        table.set(json!({"gestures": {"extras": extras}}));
        table.gesture(&[56]);
        assert_eq!(
            table.forces[0].officer.movement(table.rules.route.movement) * share,
            u32::from(table.rules.route.movement)
        );
    }
}
