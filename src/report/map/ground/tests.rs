use adjutant_rules::model::map::{Direction, Hexside, Obstacle, Road, RoadKind};
use kurbo::{Line, ParamCurveNearest};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn outline(ground: &Ground, ink: Ink) -> BezPath {
    ground
        .layers
        .iter()
        .filter(|layer| layer.ink == ink)
        .flat_map(|layer| &layer.shapes)
        .flat_map(|(_, shape)| shape)
        .collect()
}

fn road(through: impl IntoIterator<Item = Hex>) -> Road {
    Road { name: None, aliases: Vec::new(), kind: RoadKind::Road, through: through.into_iter().collect() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1862), ..ProptestConfig::default() })]

    #[test]
    fn the_middle_of_every_hex_is_drawn_as_what_it_is(rows in prop::collection::vec("[.ff]{9}|[..f]{9}", 8)) {
        let map = Map { terrain: rows, ..Map::blank(9, 8) };
        // As a browser gets it.
        let woods = BezPath::from_svg(&curves::in_brief(&outline(&Ground::of(&map), Ink::Forest))).unwrap();
        for hex in (0..9).flat_map(|column| (0..8).map(move |row| Hex(column, row))) {
            for nudge in [(0.1, 4.1), (0.1, -4.1), (4.1, 0.1), (-4.1, 0.1)] {
                prop_assert_eq!(woods.contains(centre(hex) + nudge), map.terrain_at(hex) == Terrain::Forest, "{}", hex);
            }
        }
    }
}

#[test]
fn a_road_that_was_drawn_hex_by_hex_along_a_ruler_is_straight() {
    for end in [Hex(30, 5), Hex(28, 17), Hex(9, 25)] {
        let start = Hex(2, 5);
        let map =
            Map { roads: vec![road([start].into_iter().chain(start.line_to(end)))], ..Map::blank(40, 40) };
        assert_eq!(outline(&Ground::of(&map), Ink::Road), Line::new(centre(start), centre(end)).to_path(0.1));
    }
}

#[test]
fn a_side_road_ends_on_the_road_that_it_joins() {
    let map = Map {
        roads: vec![road([Hex(2, 5), Hex(30, 5)]), road([Hex(9, 20), Hex(9, 5)])],
        ..Map::blank(40, 40)
    };
    let lines = &Ground::of(&map).roads.lines;
    let end = lines[1].1.current_position().unwrap();
    assert!(map.roads[0].hexes().contains(&Hex(9, 5)));
    assert!(lines[0].1.segments().any(|segment| segment.nearest(end, 0.1).distance_sq < 1.0));
}

#[test]
fn a_bridge_is_drawn_only_where_a_road_crosses_a_creek() {
    let along = (0..20)
        .flat_map(|row| [Direction::NE, Direction::SE].map(|side| Hexside { hex: Hex(10, row), side }));
    let creek =
        Obstacle { name: None, aliases: Vec::new(), kind: ObstacleKind::Creek, along: along.collect() };
    let roads = vec![road([Hex(4, 8), Hex(16, 8)]), road([Hex(10, 12), Hex(10, 18)])];
    let ground = Ground::of(&Map { obstacles: vec![creek], roads, ..Map::blank(20, 20) });
    let bridges: Vec<Point> =
        ground.things.iter().flat_map(|thing| &thing.pieces).map(|piece| piece.at).collect();
    assert_eq!(bridges.len(), 1);
    let water = outline(&ground, Ink::Creek);
    assert_eq!(
        water.elements().iter().filter(|element| matches!(element, kurbo::PathEl::MoveTo(_))).count(),
        1
    );
    assert!(curves::nearest(&water, bridges[0]).unwrap().0.distance(bridges[0]) < 5.0);
}

#[test]
fn a_crowded_map_names_its_farms_from_nearer_but_an_objective_at_any_distance() {
    let farms: Vec<_> =
        (0..60).map(|row| json!({"name": format!("Number {row} farm"), "hex": [5, row]})).collect();
    let map: Map = serde_json::from_value(json!({"width": 20, "height": 60, "landmarks": farms})).unwrap();
    let objective =
        serde_json::from_value(json!({"name": "Number 7 farm", "hex": [5, 7], "points": 10})).unwrap();
    let things = [
        places::of(&map, &roads::Roads::of(&map)),
        crate::report::map::marks::objectives(&[objective], &map),
    ]
    .concat();
    let named_at = |scale: f64| -> Vec<&str> {
        let labels = things.iter().flat_map(|thing| &thing.labels);
        labels.filter(|label| label.details.include(scale)).map(|label| label.text.as_str()).collect()
    };
    assert_eq!(named_at(0.2), ["Number 7 farm"]);
    assert_eq!(named_at(0.5).len(), 60);
}
