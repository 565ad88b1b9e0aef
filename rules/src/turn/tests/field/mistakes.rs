//! What the Order Execution table does to a move.

use super::*;

const ROAD: [&str; 1] = ["==============A========================1"];

fn executed(rows: &[&str], forces: &[&str], step: Value, result: &str) -> (Game, DispatchId) {
    let mut game = field(rows, forces);
    let order = game.tell("A", &[step]);
    game.overrule(&order, RollName::Execution, json!({"result": result}));
    (game, order)
}

fn blunder(rows: &[&str], forces: &[&str], step: Value, faces: [u8; 2]) -> Game {
    let (mut game, order) = executed(rows, forces, step, "blunder");
    game.dice(&order, RollName::Blunder(1), faces);
    game.turns(1);
    game
}

#[test]
fn a_waver_halves_the_first_turns_move_and_inspiration_adds_a_quarter() {
    let strides = |result| {
        let (mut game, _) = executed(&ROAD, &["A infantry column"], step("move", 1), result);
        game.turns(1);
        let first = game.at("A").0;
        game.turns(1);
        (first - 14, game.at("A").0 - first)
    };
    assert_eq!((strides("waver"), strides("inspired").0), ((6, 12), 15));
}

#[test]
fn in_a_panic_an_advance_stands_a_defence_gives_a_hex_and_a_withdrawal_runs() {
    let panic = |step| {
        let (mut game, _) = executed(&["........1.A....X"], &["A infantry", "X infantry"], step, "panic");
        game.turns(1);
        game.drawn().remove(0)
    };
    assert_eq!(panic(json!({"do": "attack"})), "........1.A....X");
    assert_eq!(panic(json!({"do": "hold"})), "........1A.....X");
    assert_eq!(panic(step("withdraw", 1)), "....A...1......X");
}

#[test]
fn a_blundered_march_goes_the_other_way_halts_short_or_overshoots_and_is_then_put_right() {
    let row = ["==========A==2=====1=========="];
    let march = |faces| {
        let mut game = blunder(&row, &["A infantry column"], step("move", 1), faces);
        let astray = game.at("A").0;
        game.turns(4);
        assert_eq!(game.at("A"), game.farm(1));
        astray
    };
    assert!(march([1, 1]) < 10 && march([6, 6]) > 19);
    assert_eq!(march([4, 4]), 13);
}

#[test]
fn a_blundered_stand_is_out_of_place_or_faces_the_wrong_way() {
    let mut rows = ["..............."; 9];
    rows[4] = "......A.......X";
    let stand =
        |faces| blunder(&rows, &["A infantry", "X infantry"], json!({"do": "hold"}), faces).get("A").clone();
    assert!(
        stand([1, 1]).position.hex.0 < 6
            && stand([6, 6]).position.hex.0 > 6
            && stand([4, 4]).position.hex.1.abs_diff(4) >= 2
    );
    assert!([Direction::NW, Direction::SW].contains(&stand([2, 2]).position.front()));
}

#[test]
fn a_blundered_attack_holds_back_a_part_or_goes_in_undeployed() {
    let rows = ["..E.......", "..AF.....X", ".........."];
    let forces = ["A brigade", "E infantry of=A column", "F infantry of=A column", "X infantry"];
    let attack = |faces| blunder(&rows, &forces, json!({"do": "attack"}), faces);
    let partly = attack([4, 4]);
    assert!((partly.at("E") == Hex(2, 0)) != (partly.at("F") == Hex(3, 1)), "{:#?}", partly.drawn());
    let rushed = attack([6, 6]);
    assert!(
        ["E", "F"].iter().all(|id| rushed.get(id).troops.is_in_column() && rushed.gap(id, "X") <= 3),
        "{:#?}",
        rushed.drawn()
    );
}

#[test]
fn a_blundered_withdrawal_goes_too_far_or_stays_to_fight() {
    let ends = |faces| {
        blunder(&["........1..A...X"], &["A infantry", "X infantry"], step("withdraw", 1), faces).at("A").0
    };
    assert!(ends([4, 4]) < 8);
    assert_eq!(ends([6, 6]), 11);
}

#[test]
fn a_wrong_turn_is_taken_at_the_first_fork_and_followed_until_he_notices() {
    let mut rows = ["fffffffff=ffffffffff"; 20];
    rows[0] = "A==================1";
    let mut game = blunder(&rows, &["A infantry column"], step("move", 1), [2, 2]);
    let astray = game.at("A");
    assert!(astray.0 == 9 && astray.1 > 0, "{:#?}", game.drawn());

    let mut noticed = game.clone();
    game.force_dice("A", RollName::Notice, [3, 3]);
    game.turns(1);
    assert!(game.at("A").1 > astray.1 + 6, "{:#?}", game.drawn());
    noticed.force_dice("A", RollName::Notice, [3, 4]);
    noticed.turns(1);
    assert!(noticed.at("A").1 == 0 && noticed.at("A").0 > 9, "{:#?}", noticed.drawn());
    noticed.turns(1);
    noticed.assert_near("A", 1, noticed.farm(1));
}

#[test]
fn an_idle_command_takes_a_chance_on_eight_or_more_and_one_under_orders_does_not_roll() {
    let moves = |row: &str, enemy: &[&str], faces, is_told_to_hold| {
        let mut game = field(&[row], &[&["A brigade"], enemy].concat());
        game.rules.execution.initiative_from = Rules::standard().execution.initiative_from;
        game.objectives =
            serde_json::from_value(json!([{"hex": [5, 0], "points": 10, "side": "rebel"}])).unwrap();
        if is_told_to_hold {
            game.tell("A", &[json!({"do": "hold"})]);
        }
        game.force_dice("A", RollName::Initiative, faces);
        game.turns(1);
        game.at("A").0 > 0
    };
    assert!(moves("A......", &[], [4, 4], false) && !moves("A......", &[], [4, 3], false));
    assert!(!moves("A......", &[], [6, 6], true));
    assert!(!moves("A..X...", &["X infantry"], [6, 6], false), "the objective is guarded");
    assert!(moves("A..X...", &["X infantry disrupted"], [6, 6], false));
}
