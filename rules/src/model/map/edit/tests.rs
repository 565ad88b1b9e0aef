use super::*;
use crate::model::map::{Landmark, ObstacleKind, RoadKind, typed};

fn stroke(hexes: &str) -> Stroke {
    Stroke { blocks: typed::blocks(hexes).unwrap(), is_wide: false }
}

fn after(edits: impl IntoIterator<Item = Edit>) -> Map {
    edits.into_iter().fold(Map::blank(4, 7), |map, edit| map.edited(edit).unwrap())
}

fn pike(through: &[Hex]) -> Edit {
    let name = Some("Nashville Pike".to_owned());
    Edit::Road(Road { name, aliases: vec![], kind: RoadKind::Pike, through: through.to_vec() })
}

fn along(kind: ObstacleKind, sides: &str) -> Edit {
    Edit::Obstacle(Obstacle { name: None, aliases: vec![], kind, along: typed::hexsides(sides).unwrap() })
}

fn mill(name: &str, hex: Hex, aliases: &[&str]) -> Landmark {
    Landmark {
        name: name.to_owned(),
        hex,
        radius: None,
        aliases: aliases.iter().map(|&alias| alias.into()).collect(),
    }
}

fn placing(name: &str, hex: Hex) -> LandmarkEdit {
    LandmarkEdit { name: Some(name.to_owned()), hex: Some(hex), ..LandmarkEdit::default() }
}

fn resize(width: u32, height: u32) -> Edit {
    Edit::Resize { width: Some(width), height: Some(height) }
}

#[test]
fn painting_covers_hexes_and_ranges_and_painting_it_out_leaves_a_blank_map() {
    let map = after([Edit::Terrain(stroke("3,0 2,2-1,1"), Terrain::Forest), Edit::Height(stroke("0,1"), 11)]);
    assert_eq!(map.terrain[..4], ["...f", ".ff.", ".ff.", "...."]);
    assert_eq!(map.elevation[..2], ["0000", "b000"]);
    let cleared = map.edited(Edit::Terrain(stroke("0,0-3,6"), Terrain::Clear)).unwrap();
    assert_eq!(cleared.edited(Edit::Height(stroke("0,1"), 0)), Ok(Map::blank(4, 7)));
}

#[test]
fn a_wide_brush_stops_at_the_edge() {
    let map = after([Edit::Terrain(Stroke { is_wide: true, ..stroke("0,0") }, Terrain::Water)]);
    assert_eq!(map.terrain[..3], ["ww..", "ww..", "...."]);
}

#[test]
fn a_road_erased_in_the_middle_keeps_its_name_on_both_ends() {
    let cut = after([pike(&[Hex(1, 0), Hex(1, 5)]), Edit::EraseRoads(stroke("1,2"))]);
    assert_eq!(cut, after([pike(&[Hex(1, 0), Hex(1, 1)]), pike(&[Hex(1, 3), Hex(1, 4), Hex(1, 5)])]));
}

#[test]
fn a_hexside_is_the_same_from_either_hex() {
    let creek = || along(ObstacleKind::Creek, "1,1 S");
    assert_eq!(after([creek(), along(ObstacleKind::Creek, "1,2 N")]), after([creek()]));
    let both = after([creek(), along(ObstacleKind::Fence, "1,2 N")]);
    assert_eq!(both.obstacles.len(), 2);
    let erased = both.edited(Edit::EraseObstacles(typed::hexsides("1,2 N").unwrap()));
    assert_eq!(erased, Ok(Map::blank(4, 7)));
}

#[test]
fn a_moved_landmark_keeps_its_other_names() {
    let placed = [
        LandmarkEdit { aliases: Some(vec!["the works".to_owned()]), ..placing("Mill", Hex(1, 1)) },
        placing("MILL", Hex(2, 2)),
    ];
    assert_eq!(after(placed.map(Edit::Landmark)).landmarks, [mill("Mill", Hex(2, 2), &["the works"])]);
}

#[test]
fn resizing_keeps_every_hex_its_number() {
    let map = after([Edit::Terrain(stroke("1,1"), Terrain::Town), resize(6, 2)]);
    assert_eq!(map.terrain, ["......", ".t...."]);
}

#[test]
fn a_landmark_that_is_moved_keeps_its_radius() {
    let wide = Landmark { radius: Some(2), ..mill("Mill", Hex(3, 3), &[]) };
    let map = Map { landmarks: vec![wide], ..Map::blank(4, 7) };
    let map = map.edited(Edit::Landmark(placing("Mill", Hex(2, 2)))).unwrap();
    assert_eq!((map.landmarks[0].hex, map.landmarks[0].radius), (Hex(2, 2), Some(2)));
}
