//! Whole divisions on random ground: each gets where it is sent, whatever is in the way.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::model::{
    forces::Arm,
    map::{Landmark, Road, RoadKind},
};

const WIDTH: i32 = 26;
const HEIGHT: i32 = 18;
const RIVER: i32 = 13;

/// Patches of rough going, and a river with one bridge, which a road leads to from both edges.
fn ground(patches: &[(i32, i32, u32, char)], bridge: i32) -> Map {
    let letter = |hex: Hex| {
        let patch = patches.iter().find(|&&(column, row, reach, _)| Hex(column, row).distance(hex) <= reach);
        if hex.0 == RIVER { 'w' } else { patch.map_or('.', |patch| patch.3) }
    };
    let terrain =
        (0..HEIGHT).map(|row| (0..WIDTH).map(|column| letter(Hex(column, row))).collect()).collect();
    let through = (0..WIDTH).map(|column| Hex(column, bridge)).collect();
    let road = Road { name: Some("Pike".to_owned()), aliases: vec![], kind: RoadKind::Pike, through };
    Map { terrain, roads: vec![road], ..Map::blank(WIDTH as u32, HEIGHT as u32) }
}

/// Two brigades of three regiments, and a battery.
fn division(id: &str, hex: Hex) -> Vec<String> {
    let mut lines = vec![format!("{id} division {hex} chief"), format!("{id}-guns unit {hex} {id}")];
    for brigade in 1..=2 {
        lines.push(format!("{id}-{brigade} brigade {hex} {id}"));
        lines.extend((1..=3).map(|regiment| format!("{id}-{brigade}-{regiment} unit {hex} {id}-{brigade}")));
    }
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1862), failure_persistence: None, max_shrink_iters: 0, cases: 12, ..ProptestConfig::default() })]

    #[test]
    fn two_divisions_that_pass_each_other_on_one_bridge_both_arrive(
        patches in prop::collection::vec((0..WIDTH, 0..HEIGHT, 1..4_u32, prop::sample::select(&['f', 'f', 's', 'r', 't', 'o'][..])), 0..10),
        bridge in 0..HEIGHT,
        goals in [(RIVER + 1..WIDTH, 0..HEIGHT), (0..RIVER, 0..HEIGHT)],
        by_road in any::<bool>(),
    ) {
        let lines = [vec!["*chief army 0,0".to_owned()], division("a", Hex(2, bridge)), division("b", Hex(WIDTH - 3, bridge))].concat();
        let mut game = game(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        (game.map, game.objectives, game.rules.courier.close_at_hand) = (ground(&patches, bridge), Some(vec![]), 200);
        let orders = [("a", Hex(goals[0].0, goals[0].1)), ("b", Hex(goals[1].0, goals[1].1))].map(|(id, hex)| {
            game.force(&format!("{id}-guns")).troops.arm = Some(Arm::Artillery);
            game.map.landmarks.push(Landmark { name: format!("Farm {id}"), hex, radius: None, aliases: vec![] });
            game.tell(id, &[json!({"do": "move", "place": format!("Farm {id}"), "by": by_road.then_some("Pike")})]);
            (id, hex)
        });
        for _ in 0..30 {
            game.publish();
            prop_assert_eq!(game.world.unsoundness(&game.map, &game.rules), []);
            if game.world.operations.plans.values().all(|plan| plan.is_done()) {
                break;
            }
        }
        for (id, goal) in orders {
            prop_assert!(game.world.operations.plans[&id.into()].is_done(), "{} is still on its way", id);
            for unit in game.world.forces.iter().filter(|force| force.id.as_str().starts_with(id) && !force.troops.is_guns()) {
                prop_assert!(unit.position.hex.distance(goal) <= 8, "{} is at {}, far from {}", unit.id, unit.position.hex, goal);
            }
        }
    }
}

fn open_field(forces: &[&str]) -> Game {
    let mut game = game(forces);
    (game.objectives, game.rules.courier.close_at_hand) = (Some(vec![]), 200);
    game.rules.combat.bound.in_use = false;
    game
}

const BRIGADE: [&str; 4] = ["*chief army 0,0", "b brigade 40,40 chief", "x unit 40,40 b", "y unit 41,40 b"];

#[test]
fn a_distance_is_reckoned_from_the_regiments_and_not_from_a_stray_battery() {
    let mut game =
        open_field(&["*chief army 0,0", "d division 40,40 chief", "g unit 20,40 d", "b brigade 40,40 d"]);
    game.force("g").troops.arm = Some(Arm::Artillery);
    game.tell("d", &[json!({"do": "move", "direction": "north", "yards": 500})]);
    game.turns(4);
    game.assert_near("b", 1, Hex(40, 36));
}

#[test]
fn rule_6_a_stray_comes_to_its_marching_brigade_and_not_the_brigade_to_it() {
    let mut game = open_field(&BRIGADE);
    game.force("x").position.hex = Hex(40, 60);
    game.tell("b", &[json!({"do": "move", "direction": "north", "yards": 1000})]);
    game.turns(1);
    assert!(game.at("y").1 < 40 && game.at("b").1 < 40 && game.at("x").1 < 60);
}

#[test]
fn a_march_ends_in_line_however_little_is_left_and_a_hold_after_it_is_reported() {
    for (yards, then) in [(1000, vec![]), (1250, vec![]), (1000, vec![json!({"do": "hold"})])] {
        let mut game = open_field(&BRIGADE);
        game.tell("b", &[vec![json!({"do": "move", "direction": "north", "yards": yards})], then].concat());
        game.turns(8);
        assert!(!game.get("x").troops.is_in_column() && !game.get("y").troops.is_in_column());
        assert_eq!(game.reports().len(), 1, "{yards}");
    }
}

#[test]
fn a_reinforcement_gives_way_to_an_enemy_who_holds_its_place_of_entry() {
    let mut game = open_field(&["*chief army 0,0", "b brigade 40,40 chief", "!e brigade 40,40"]);
    (game.force("b").position.off_map, game.force("b").position.arrives) =
        (true, "1862-12-31T08:20".parse().ok());
    game.turns(1);
    assert_eq!((game.at("e"), game.gap("b", "e")), (Hex(40, 40), 1));
}

#[test]
fn a_place_in_a_lake_is_reached_on_the_near_shore() {
    let mut game = open_field(&["*chief army 0,0", "b brigade 4,10 chief"]);
    game.map = ground(&[(8, 10, 2, 'w')], 0);
    game.map.landmarks.push(Landmark {
        name: "Farm 1".to_owned(),
        hex: Hex(8, 10),
        radius: None,
        aliases: vec![],
    });
    game.tell("b", &[step("move", 1)]);
    game.turns(4);
    assert!(game.at("b").0 < 6, "{}", game.at("b"));
}
