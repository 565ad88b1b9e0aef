//! What the ground costs, and how troops get over it.

use super::*;
use crate::battlefield::board::{Board, Going};

/// From one hex into the next, for a line, a column, cavalry and guns. Barred is 0.
fn costs(more: Value) -> [u32; 4] {
    let mut map = json!({"width": 1, "height": 2});
    map.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let (map, game): (Map, _) = (serde_json::from_value(map).unwrap(), game(&[]));
    let board = Board::new(game.world.forces, game.world.now, &map, &game.rules);
    [Going::Line, Going::Column, Going::Mounted, Going::Wheeled]
        .map(|going| board.stride(Hex(0, 0), Direction::S, going).map_or(0, |stride| stride.cost))
}

fn hexes_in_a_turn(ground: &str, force: &str) -> i32 {
    let mut game = field(&[&format!("A{}1", ground.repeat(30))], &[force]);
    game.tell("A", &[step("move", 1)]);
    game.turns(1);
    game.at("A").0
}

#[test]
fn each_terrain_road_and_obstacle_has_its_cost() {
    let into = |letter| costs(json!({"terrain": [".", letter]}));
    assert_eq!([".", "d", "o"].map(into), [[2, 2, 2, 2], [2, 2, 3, 2], [3, 3, 4, 6]]);
    assert_eq!(["f", "t"].map(into), [[5, 4, 6, 8], [4, 1, 2, 2]]);
    assert_eq!(["s", "r", "w", "x"].map(into), [[4, 4, 8, 0], [4, 4, 6, 0], [0; 4], [0; 4]]);

    let along =
        |kind| costs(json!({"terrain": [".", "f"], "roads": [{"kind": kind, "through": [[0, 0], [0, 1]]}]}));
    assert_eq!(
        ["road", "pike", "trail", "railway"].map(along),
        [[5, 1, 1, 1], [5, 1, 1, 1], [5, 2, 2, 2], [5, 2, 2, 2]]
    );

    let across = |kind| costs(json!({"obstacles": [{"kind": kind, "along": ["0,0 S"]}]}));
    assert_eq!(["stream", "fence"].map(across), [[3, 3, 4, 4]; 2]);
    assert_eq!(["wall", "embankment", "creek"].map(across), [[3, 3, 4, 8], [4, 4, 5, 8], [0; 4]]);
    assert_eq!(
        [["0", "1"], ["1", "0"]].map(|rows| costs(json!({"elevation": rows}))),
        [[3, 3, 4, 4], [2; 4]]
    );
}

#[test]
fn each_arm_has_its_allowance_and_pays_to_change_formation() {
    let on_a_road = |formation| {
        ["infantry", "cavalry", "artillery", "horse_artillery", "wagons"]
            .map(|arm| hexes_in_a_turn("=", &format!("A {arm} formation={formation}")))
    };
    assert_eq!(on_a_road("column"), [12, 24, 12, 24, 10]);
    assert_eq!(on_a_road("line"), [8, 18, 9, 21, 10]);
    assert_eq!([".", "o", "f"].map(|ground| hexes_in_a_turn(ground, "A infantry column")), [6, 4, 3]);
}

#[test]
fn a_hex_holds_a_thousand_men_or_eight_units_and_a_gun_counts_as_fifty() {
    let fits = |there: &[&str], comer: &str| {
        let mut game = field(&["A.E"], &[there, &[comer]].concat());
        game.map.landmarks = serde_json::from_value(json!([{"name": "Farm 1", "hex": [2, 0]}])).unwrap();
        game.tell("A", &[step("move", 1)]);
        game.turns(2);
        game.at("A") == Hex(2, 0)
    };
    let big = ["E infantry strength=700"];
    assert!(fits(&big, "A infantry strength=300") && !fits(&big, "A infantry strength=301"));
    assert!(fits(&big, "A artillery strength=6") && !fits(&big, "A artillery strength=7"));
    let small: Vec<String> =
        (0..8).map(|number| format!("small{number} infantry at=E strength=10")).collect();
    let small: Vec<&str> = small.iter().map(String::as_str).collect();
    assert!(fits(&small[..7], "A infantry") && !fits(&small, "A infantry"));
}

#[test]
fn entering_a_zone_of_control_ends_a_move_but_an_enemy_has_none_behind_him() {
    let ends = |facing: &str| {
        // In the dark he sees nobody until he is next to him. X stands just south of the road.
        let mut game =
            field(&["A==============1", "xxxxx.xxxxxxxxxx"], &["A infantry column", "X infantry at=A"]);
        game.world.now.time = "1862-12-31T22:00".parse().unwrap();
        (game.force("X").position.hex, game.force("X").position.facing) = (Hex(5, 1), facing.parse().ok());
        game.tell("A", &[step("move", 1)]);
        game.force_dice("chief", RollName::FirstMove, [6, 6]);
        game.force_dice("X", RollName::FirstMove, [1, 1]);
        game.turns(1);
        game.at("A").0
    };
    assert_eq!(["N", "NE", "SE", "S"].map(ends), [4, 5, 6, 12]);
}

#[test]
fn a_night_march_tires_troops_and_rest_restores_them() {
    let fatigue = |time: &str, start: u16| {
        let forces = [format!("A infantry column fatigue={start}"), format!("E infantry fatigue={start}")];
        let mut game = field(&["EA====================1"], &[&forces[0], &forces[1]]);
        game.world.now.time = format!("1862-12-31T{time}").parse().unwrap();
        game.tell("A", &[step("move", 1)]);
        game.turns(1);
        [game.get("A").troops.fatigue.cmp(&start), game.get("E").troops.fatigue.cmp(&start)]
            .map(|change| change as i8)
    };
    assert_eq!([fatigue("12:00", 300), fatigue("22:00", 300)], [[0, -1], [1, -1]]);
    assert_eq!([fatigue("22:00", 900), fatigue("12:00", 0)], [[0, -1], [0, 0]]);
}

#[test]
fn a_brigade_marches_in_column_on_the_road_and_forms_line_near_the_enemy() {
    let rows = [
        "........................................",
        "........................................",
        "EDA===================================X1",
        "........................................",
        "........................................",
    ];
    let mut game = field(
        &rows,
        &["b brigade at=A", "A infantry of=b", "D infantry of=b", "E infantry of=b", "X infantry"],
    );
    game.tell("b", &[step("attack", 1)]);
    game.turns(2);
    for regiment in ["A", "D", "E"].map(|id| game.get(id)) {
        assert!(
            regiment.troops.is_in_column() && regiment.position.hex.1 == 2 && regiment.position.hex.0 >= 16,
            "{:#?}",
            game.drawn()
        );
    }
    for _ in 0..6 {
        game.turns(1);
        let is_caught = |id| game.get(id).troops.is_in_column() && game.gap(id, "X") <= 3;
        assert!(!["A", "D", "E"].into_iter().any(is_caught), "{:#?}", game.drawn());
    }
    game.assert_near("ADE", 3, game.at("X"));
}

/// Two brigades whose regiments each fill a hex go to Farms 1 and 2.
fn both_get_through(rows: &[&str], turns: u32) {
    let regiments = ["Aa", "Ba", "Da", "Ee", "Fe", "Ge"]
        .map(|ids| format!("{} infantry column strength=900 of=of-{}", &ids[..1], &ids[1..]));
    let forces =
        ["of-a brigade at=A", "of-e brigade at=E"].into_iter().chain(regiments.iter().map(String::as_str));
    let mut game = field(rows, &forces.collect::<Vec<_>>());
    game.tell("of-a", &[step("move", 1)]);
    game.tell("of-e", &[step("move", 2)]);
    game.turns(turns);
    game.assert_near("ABD", 3, game.farm(1));
    game.assert_near("EFG", 3, game.farm(2));
}

#[test]
fn two_columns_that_cross_do_not_jam() {
    let mut rows = vec!["ffffffffffff=fffffffffffff"; 17];
    (rows[0], rows[1]) = ("ffffffffffff=GFE==ffffffff", "ffffffffffff=fffffffffffff");
    rows[8] = "DBA====================1==";
    rows[16] = "ffffffffffff2=ffffffffffff";
    both_get_through(&rows, 5);
}

#[test]
fn two_columns_that_share_a_bridge_do_not_jam() {
    let river = "...............w...............";
    both_get_through(&[river, river, "GFEDBA=========#====2======1===", river, river], 6);
    both_get_through(&[river, river, "=2=DBA=========#=========EFG=1=", river, river], 6);
}

#[test]
fn a_path_is_planned_without_knowledge_of_an_unseen_enemy() {
    let rows = ["A==============X=====1", "=ffffffffffffffffffff=", "======================"];
    let first_turn = |time: &str, forces: &[&str]| {
        let mut game = field(&rows, forces);
        game.world.now.time = format!("1862-12-31T{time}").parse().unwrap();
        game.tell("A", &[step("move", 1)]);
        game.turns(1);
        game.get("A").clone()
    };
    assert_eq!(
        first_turn("12:00", &["A infantry column", "X infantry"]).position.hex.1,
        2,
        "by day he goes round"
    );
    let unseen = first_turn("22:00", &["A infantry column", "X infantry"]);
    assert_eq!((unseen.position.hex, &unseen), (Hex(12, 0), &first_turn("22:00", &["A infantry column"])));
}
