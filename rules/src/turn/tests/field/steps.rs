//! Each step of an intent, and the order in which steps are taken.

use super::*;
use crate::{
    model::intent::{IntentFault, StepFault},
    orders::refusal::Refusal,
};

const FORK: [&str; 7] = [
    "A==============1",
    "=..............=",
    "=..............=",
    "=..............=",
    "=..............=",
    "=..............=",
    "=======2========",
];

fn after(row: &str, forces: &[&str], step: Value) -> Game {
    let mut game = field(&[row], forces);
    game.tell("A", &[step]);
    game.turns(5);
    game
}

#[test]
fn a_move_goes_to_a_landmark_or_so_far_in_a_direction() {
    let moved = |step| after("....A.......1.......", &["A infantry"], step).drawn().remove(0);
    assert_eq!(moved(step("move", 1)), "............A.......");
    assert_eq!(moved(json!({"do": "move", "direction": "west", "yards": 250})), "..A.........1.......");
    let beyond = json!({"do": "move", "place": "Farm 1", "direction": "east", "yards": 250});
    assert_eq!(moved(beyond), "............1.A.....");
}

#[test]
fn a_move_goes_by_the_landmark_or_road_that_it_names() {
    let goes_south = |by: Value| {
        let mut game = field(&FORK, &["A infantry column"]);
        let lane =
            json!({"name": "Long Lane", "kind": "road", "through": [[0, 0], [0, 6], [15, 6], [15, 0]]});
        game.map.roads.push(serde_json::from_value(lane).unwrap());
        let mut step = step("move", 1);
        step.as_object_mut().unwrap().extend(by.as_object().unwrap().clone());
        game.tell("A", &[step]);
        game.turns(1);
        let is_south = game.at("A").1 >= 5;
        game.turns(4);
        game.assert_near("A", 1, game.farm(1));
        is_south
    };
    let ways = [json!({}), json!({"by": "Farm 2"}), json!({"by": "Long Lane"}), json!({"road": "south"})];
    assert_eq!(ways.map(goes_south), [false, true, true, true]);
}

#[test]
fn a_hex_can_be_named_only_in_person() {
    let mut game = field(&["CA......"], &["A infantry"]);
    let intent = json!({"steps": [{"do": "move", "hex": [5, 0]}]});
    let fault = IntentFault::Step { number: 1, fault: StepFault::HexInWriting };
    assert_eq!(game.try_write("chief", "A", json!({"intent": intent})), Err(Refusal::BadIntent(fault)));
    game.route("chief", json!([{"force": "A", "kind": "order", "text": "Go there.", "intent": intent}]));
    game.turns(3);
    assert_eq!(game.drawn(), [".....A.."]);
}

#[test]
fn join_me_leads_to_where_the_writer_stood_or_to_the_landmark_that_he_names() {
    let joined = |step| {
        let mut game = field(&["1.....C.........A"], &["A infantry"]);
        game.tell("A", &[step]);
        game.route("chief", json!([{"hex": [3, 0]}]));
        game.turns(5);
        game.at("A").0
    };
    assert_eq!([joined(json!({"do": "join"})), joined(step("join", 1))], [6, 0]);
}

#[test]
fn a_hold_forms_line_at_its_place_and_faces_as_it_is_told() {
    let game = after(
        "A.......1...",
        &["A infantry column"],
        json!({"do": "hold", "place": "Farm 1", "facing": "south"}),
    );
    assert_eq!(
        (game.at("A"), game.get("A").position.front(), game.get("A").troops.is_in_column()),
        (game.farm(1), Direction::S, false)
    );
    assert_eq!(after("...A....1", &["A infantry"], json!({"do": "hold"})).drawn(), ["...A....1"]);
}

#[test]
fn an_attack_closes_with_the_enemy_and_a_move_or_scout_halts_short_of_him() {
    let gap = |step| after("A...........X..1", &["A infantry", "X infantry"], step).gap("A", "X");
    assert_eq!([gap(step("attack", 1)), gap(json!({"do": "attack", "enemy": [12, 0]}))], [1, 1]);
    assert!((2..=6).contains(&gap(step("move", 1))) && (2..=8).contains(&gap(step("scout", 1))));
}

#[test]
fn a_scout_reports_what_he_has_found() {
    let game =
        after("Cf.A......f.......X1", &["A cavalry column", "X infantry strength=430"], step("scout", 1));
    assert!(
        game.reports()
            .iter()
            .any(|report| report.contains("infantry: Some(Count { units: 1, size: Some(400) })")),
        "{:?}",
        game.reports()
    );
}

#[test]
fn a_withdrawal_breaks_off_from_the_enemy_and_ends_facing_him() {
    let game = after("..1......AX", &["A infantry", "X infantry"], step("withdraw", 1));
    game.assert_near("A", 1, game.farm(1));
    assert!([Direction::NE, Direction::SE].contains(&game.get("A").position.front()));
    let unsaid = after(".........AX", &["A infantry", "X infantry"], json!({"do": "withdraw"}));
    assert!(unsaid.gap("A", "X") >= 6, "{:?}", unsaid.drawn());
}

#[test]
fn a_support_keeps_with_its_friend_wherever_he_goes() {
    let mut game = after(
        "A........E............1",
        &["A infantry", "E infantry"],
        json!({"do": "support", "force": "E"}),
    );
    assert!(game.gap("A", "E") <= 3);
    game.tell("E", &[step("move", 1)]);
    game.turns(6);
    game.assert_near("AE", 3, game.farm(1));
}

#[test]
fn a_step_starts_when_the_one_before_is_done() {
    let mut game = field(&["2=======A=======1"], &["A infantry column"]);
    game.tell("A", &[step("move", 1), step("move", 2)]);
    game.turns(1);
    assert_eq!(game.at("A"), game.farm(1));
    game.turns(4);
    assert_eq!(game.at("A"), game.farm(2));
}

#[test]
fn a_timed_step_waits_for_its_hour() {
    let timed = json!({"do": "move", "place": "Farm 1", "at": "1862-12-31T09:00"});
    for steps in [vec![timed.clone()], vec![json!({"do": "hold"}), timed]] {
        let mut game = field(&["A...1"], &["A infantry"]);
        game.tell("A", &steps);
        game.turns(3);
        assert_eq!(game.drawn(), ["A...1"]);
        game.turns(1);
        assert_eq!(game.drawn(), ["....A"]);
    }
}

#[test]
fn a_part_that_is_left_behind_stays_until_a_later_order_takes_it_along() {
    let rows = ["BA............1.....2", "E...................."];
    let mut game = field(&rows, &["B brigade", "A infantry of=B", "E infantry of=B"]);
    game.write("chief", "B", json!({"intent": {"steps": [step("move", 1)], "leave": ["E"]}}));
    game.turns(9);
    assert_eq!((game.at("A"), game.at("E")), (game.farm(1), Hex(0, 1)));
    game.tell("B", &[step("move", 2)]);
    game.turns(9);
    game.assert_near("AE", 3, game.farm(2));
}

#[test]
fn an_order_with_no_intent_draws_a_query_and_the_standing_order_goes_on() {
    let mut game = field(&["A................1"], &["A infantry column"]);
    game.tell("A", &[step("move", 1)]);
    game.turns(1);
    game.order("chief", "A");
    game.turns(2);
    assert_eq!(game.at("A"), game.farm(1));
    assert_eq!(game.received("chief")[..2], ["A acknowledgement 1", "A query 2"]);
}

#[test]
fn a_finished_order_is_reported_once_and_only_when_it_is_finished() {
    let mut game = field(&["A................1"], &["A infantry column"]);
    game.tell("A", &[step("move", 1)]);
    game.turns(2);
    assert_eq!(game.reports(), [""; 0]);
    game.turns(6);
    let [report] = &game.reports()[..] else { panic!("{:?}", game.reports()) };
    assert!(
        report.contains("news: [Finished]") && report.contains("ordered: Some(Moment { turn: 1,"),
        "{report}"
    );
    assert!(report.contains(&format!("hex: {:?}", game.at("A"))), "{report}");
}

#[test]
fn a_force_that_can_find_no_way_says_so() {
    let game = after("A..w..1", &["A infantry"], step("move", 1));
    assert!(
        matches!(&game.reports()[..], [report] if report.contains("news: [NoWay]")),
        "{:?}",
        game.reports()
    );
}
