//! The bound, morale and melee on the map.

use super::{fixed_fights::*, *};

const START: Hex = Hex(4, 10);

/// The enemy is three hexes to the south of A, and the farm ten to the north.
fn under_fire(unit: &str) -> Game {
    let mut rows = ["........."; 15];
    (rows[0], rows[10], rows[13]) = ("....1....", "....A....", "....X....");
    battle(&rows, &[unit, "X infantry"])
}

/// A is hit, and then makes its own move toward the farm.
fn after(result: &str, unit: &str, verb: &str) -> Game {
    let mut game = under_fire(unit);
    game.tell("A", &[step(verb, 1)]);
    game.fight(&[REBELS_FIRST, "X fire-1 1", &format!("A morale {result}"), A_WINS[0], A_WINS[1]]);
    game
}

#[test]
fn a_rout_runs_a_full_move_and_a_withdrawal_two_hexes_or_one() {
    let ground_given = |result: &str| {
        let mut game = under_fire("A infantry");
        game.fight(&["X fire-1 1", &format!("A morale {result}")]);
        (game.gap("A", "X") - 3, game.get("A").troops.routed, game.get("A").troops.disrupted)
    };
    assert_eq!(
        ["rout", "withdraw_2", "withdraw_1", "no_effect"].map(ground_given),
        [(6, true, true), (2, false, true), (1, false, true), (0, false, false)]
    );
}

#[test]
fn a_stand_costs_the_next_move_and_half_speed_half_of_it() {
    let hexes = |result| {
        let mut game = after(result, "A infantry", "move");
        let first = game.at("A");
        game.fight(&[]);
        (START.distance(first), game.at("A") != first)
    };
    assert_eq!(["no_effect", "half_speed", "stand"].map(hexes), [(6, true), (3, true), (0, true)]);
}

#[test]
fn a_column_that_deploys_stops_and_forms_line() {
    let state = |result| {
        let game = after(result, "A infantry column", "withdraw");
        (game.at("A"), game.get("A").troops.is_in_column())
    };
    assert_eq!(["stand", "deploy"].map(state), [(START, true), (START, false)]);
}

#[test]
fn a_veer_is_one_hexside_off_its_course() {
    let course = |result| START.side_toward(after(result, "A infantry", "move").at("A"));
    assert_eq!(
        ["veer_left", "no_effect", "veer_right"].map(course),
        [Direction::NW, Direction::N, Direction::NE]
    );
}

#[test]
fn an_advance_moves_on_the_enemy_and_revenge_charges_him_whatever_the_order() {
    let game = after("advance", "A infantry", "move");
    assert_eq!((game.gap("A", "X"), game.melees().len()), (1, 0));
    let game = after("revenge", "A infantry", "move");
    assert_eq!((game.at("A"), game.melees().len()), (Hex(4, 13), 1));
}

#[test]
fn a_charge_that_is_checked_with_a_deploy_ends_in_line() {
    let mut game = battle(&["C.A.X....1"], &["A cavalry column", "X infantry"]);
    game.tell("A", &[step("attack", 1)]);
    game.fight(&["X acts yes", "A morale deploy"]);
    assert_eq!((game.gap("A", "X"), game.get("A").troops.is_in_column()), (1, false));
}

#[test]
fn the_side_that_wins_the_dice_fires_and_closes_first_and_both_rally_last() {
    let order = |rulings: &[&str]| {
        let mut game = battle(&["C..AX......1"], &LINES);
        game.tell("A", &[step("attack", 1)]);
        game.fight(&[&A_WINS[..], rulings].concat());
        let mut rolls = game.fight_rolls();
        rolls
            .retain(|roll| ["actions", "fire", "radius", "recovery"].iter().any(|kind| roll.ends_with(kind)));
        rolls.dedup();
        rolls.join(", ")
    };
    assert_eq!(order(&[]), "A actions, A fire, A radius, X actions, X fire, X recovery");
    assert_eq!(order(&[REBELS_FIRST]), "X actions, X fire, A actions, A fire, A radius, X recovery");
}

#[test]
fn an_action_is_half_a_move_or_one_fire() {
    let spent = |actions: u8, steps: &[Value]| {
        let mut game = under_fire("A infantry");
        game.tell("A", steps);
        game.fight(&[&format!("A actions {actions}")]);
        (START.distance(game.at("A")), game.fight_rolls().iter().filter(|roll| *roll == "A fire").count())
    };
    assert_eq!([0, 1, 2].map(|actions| spent(actions, &[step("move", 1)])), [(0, 0), (3, 0), (6, 0)]);
    assert_eq!([0, 1, 2].map(|actions| spent(actions, &[json!({"do": "hold"})])), [(0, 0), (0, 1), (0, 2)]);
}

#[test]
fn muskets_reach_three_hexes_and_guns_twelve_with_no_roll_for_actions() {
    let rolls = |unit: &str, hexes: usize| {
        let mut game = battle(&[&format!("CA{}X", ".".repeat(hexes - 1))], &[unit, "X wagons"]);
        game.fight(&[]);
        (game.has_rolled("A fire"), game.has_rolled("A actions"))
    };
    assert_eq!([3, 4].map(|hexes| rolls("A infantry", hexes).0), [true, false]);
    assert_eq!([12, 13].map(|hexes| rolls("A artillery", hexes)), [(true, false), (false, false)]);
}

#[test]
fn a_brigade_stops_short_of_the_enemy_and_one_of_its_units_closes() {
    let rows = ["...........", "..B..w.....", "..A..X....1", "..D..w.....", "..........."];
    let regiments = ["b brigade at=A", "A infantry of=b", "B infantry of=b", "D infantry of=b", "X infantry"];
    let mut game = battle(&rows, &regiments);
    game.tell("b", &[step("attack", 1)]);
    game.fight(&["X acts yes", "A morale stand", "B morale stand", "D morale stand"]);
    assert_eq!(game.fight_rolls().iter().filter(|roll| *roll == "X acts").count(), 1);
    assert_eq!(["A", "B", "D"].map(|id| game.gap(id, "X")).into_iter().min(), Some(1));
    game.fight(&[]);
    assert_eq!(game.melees(), [[1, 1]]);
}

#[test]
fn every_deployed_unit_within_the_radius_joins_and_only_the_loser_in_contact_loses_a_stand() {
    for (radius, units) in [(0, [1, 1]), (6, [2, 1]), (12, [3, 2])] {
        let others = ["E infantry", "F infantry", "G infantry", "Y infantry column", "Z infantry"];
        let mut game = battle(&["CGF.EAXY..Z.....1"], &[&LINES[..], &others].concat());
        game.tell("A", &[step("attack", 1)]);
        game.fight(&[A_WINS[0], A_WINS[1], &format!("A radius {radius}")]);
        assert_eq!(game.melees(), [units]);
        let state = |id| {
            (game.get(id).position.hex.0, game.get(id).troops.disrupted, game.get(id).troops.stands_lost)
        };
        let far = if radius == 12 { (12, true, 0) } else { (10, false, 0) };
        assert_eq!(["X", "Z"].map(state), [(8, true, 1), far]);
    }
}

#[test]
fn winning_cavalry_breaks_through_into_a_further_enemy_and_infantry_does_not() {
    let melees = |unit| {
        let mut game = battle(&["CA.X.Y.....1"], &[unit, "X infantry", "Y infantry"]);
        game.tell("A", &[step("attack", 1)]);
        game.fight(&[A_WINS[0], A_WINS[1], "Y multiplier 1"]);
        game.melees().len()
    };
    assert_eq!(["A cavalry column", "A infantry"].map(melees), [2, 1]);
}

#[test]
fn a_unit_next_to_the_enemy_does_not_recover() {
    let is_disrupted = |row| {
        let mut game = battle(&[row], &["A infantry disrupted", "X infantry"]);
        game.fight(&["A recovery yes"]);
        game.get("A").troops.disrupted
    };
    assert_eq!(["C.AX", "CA.X"].map(is_disrupted), [true, false]);
}

#[test]
fn with_the_bound_switched_off_the_troops_move_but_nothing_is_fought() {
    let mut game = battle(&["CA..X....1"], &LINES);
    game.rules.combat.bound.in_use = false;
    game.tell("A", &[step("attack", 1)]);
    game.fight(&[]);
    assert_eq!((game.gap("A", "X"), game.fight_rolls().len()), (1, 0));
}
