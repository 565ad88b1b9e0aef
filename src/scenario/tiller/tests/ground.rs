use std::collections::BTreeSet;

use adjutant_rules::model::map::{Map, RoadKind};

use super::*;

pub const PART: &str = "0\nFORD.map\n2 1 3 2\n0.5 1.5 1 0 0 Mill\n";

/// The rows of a layer of a map of 5 by 4, with each side marked in both its hexes.
fn layer(sides: &[(Hex, Direction)]) -> String {
    let mut rows = [[0_u8; 5]; 4];
    for &(hex, side) in sides {
        for (hex, side) in [(hex, side), (hex.beyond(side), side.opposite())] {
            if Map::blank(5, 4).contains(hex) {
                rows[hex.1 as usize][hex.0 as usize] |= 1 << side as u8;
            }
        }
    }
    let rows =
        rows.map(|row| row.map(|mask| char::from(mask + 32)).iter().chain(&['\n']).collect::<String>());
    format!("1\n{}", rows.concat())
}

fn with_layers(road: &[(Hex, Direction)], creek: &[(Hex, Direction)]) -> String {
    let ground = "1\n5 4\n0 10 0 0 0\n  f  \n     \nedtvb\ncorsw\n00000\n0129a\n00000\n00000\n";
    let labels = "2.4 0.75 2 0 1 Château Ford\n";
    format!("{ground}0\n{}0\n0\n0\n{}{}{labels}", layer(road), layer(creek), "0\n".repeat(6))
}

pub fn ford() -> String {
    let road = [(Hex(1, 0), Direction::N), (Hex(1, 0), Direction::S), (Hex(1, 1), Direction::SE)];
    with_layers(&road, &[(Hex(3, 1), Direction::S), (Hex(3, 1), Direction::SW)])
}

#[test]
fn a_map_gives_terrain_heights_roads_creeks_and_places() {
    let found = map(&file("ford.map", &ford()), &[]).unwrap();
    assert_eq!(
        (json!(found.value), found.warnings),
        (
            json!({
                "width": 5, "height": 4,
                "terrain": ["..f..", ".....", "ddttt", "torsw"],
                "elevation": ["00000", "0129a", "00000", "00000"],
                "roads": [{"kind": "road", "through": [[1, 0], [1, 1], [2, 1]]}],
                "obstacles": [{"kind": "creek", "along": ["2,1 NE", "3,1 S"]}],
                "landmarks": [{"name": "Château Ford", "hex": [2, 0]}],
            }),
            vec![]
        )
    );
}

#[test]
fn a_label_just_over_the_edge_is_kept_and_one_far_beyond_it_is_not() {
    let found = map(&file("a.map", &(ford() + "-0.2 4.1 1 0 0 Edge\n50 50 1 0 0 Far\n")), &[]).unwrap();
    assert_eq!(json!(found.value.landmarks[1..]), json!([{"name": "Edge", "hex": [0, 3]}]));
    assert!(found.warnings[0].contains("\"Far\" lies off the map"));
}

#[test]
fn rows_that_an_editor_has_trimmed_read_the_same() {
    let trimmed: String = ford().lines().map(|line| format!("{}\n", line.trim_end())).collect();
    assert_eq!(map(&file("a.map", &trimmed), &[]), map(&file("a.map", &ford()), &[]));
}

#[test]
fn a_map_that_is_cut_short_or_too_large_is_refused() {
    let fault = |text: &str| map(&file("a.map", text), &[]).unwrap_err().concat();
    assert!(fault(&ford()[..50]).contains("cut short"));
    assert!(fault(&ford().replace("5 4", "99999 99999")).contains("from 1 to 1000"));
}

#[test]
fn a_submap_is_a_window_on_its_parent_or_blank_without_it() {
    let part = file("part.map", PART);
    assert_eq!(wanted(&part), ["FORD.map"]);
    let window = map(&part, &[file("ford.map", &ford())]).unwrap().value;
    assert_eq!(json!([window.terrain, window.elevation]), json!([["...", "ttt"], ["29a", "000"]]));
    assert_eq!(json!(window.obstacles), json!([{"kind": "creek", "along": ["0,0 NE", "1,0 S"]}]));
    assert_eq!(json!(window.landmarks), json!([{"name": "Mill", "hex": [0, 1]}]));

    let alone = map(&part, &[]).unwrap();
    assert_eq!((alone.value.width, alone.value.height, alone.value.landmarks.len()), (3, 2, 1));
    assert!(alone.warnings[0].contains("FORD.map, which is missing"));
    let own_parent = file("ford.map", &PART.replace("2 1 3 2", "0 0 3 2"));
    assert!(map(&part, &[own_parent]).unwrap_err()[0].contains("parts of each other"));
}

#[test]
fn a_bridge_with_no_road_is_given_a_trail_however_its_side_is_written() {
    for side in [8, 3] {
        let scn = scn().replace("14 1 1", &format!("11 3 1 {side} 100"));
        let roads = read(&scn, OOB).unwrap().value.scenario.map.roads;
        assert_eq!((roads[0].kind, &roads[0].through), (RoadKind::Trail, &vec![Hex(3, 1), Hex(3, 2)]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_marked_side_is_in_one_road_or_obstacle_once(marks in prop::collection::vec((0..5, 0..4, 0..6_usize), 1..40)) {
        let sides: Vec<_> = marks.into_iter().map(|(x, y, side)| (Hex(x, y), Direction::ALL[side])).collect();
        let map = map(&file("a.map", &with_layers(&sides, &sides)), &[]).unwrap().value;
        let pair = |a: Hex, b: Hex| (a.min(b), a.max(b));
        let marked: BTreeSet<_> = sides.iter().map(|&(hex, side)| pair(hex, hex.beyond(side))).collect();

        let mut creek: Vec<_> = map.obstacles[0].along.iter().map(|at| pair(at.hex, at.hex.beyond(at.side))).collect();
        creek.sort();
        prop_assert!(creek.iter().eq(&marked));

        let mut steps: Vec<_> = map.roads.iter().flat_map(|road| road.through.windows(2)).map(|step| pair(step[0], step[1])).collect();
        steps.sort();
        prop_assert!(steps.iter().eq(marked.iter().filter(|(a, b)| map.contains(*a) && map.contains(*b))));
    }
}
