//! Where.

use super::*;

#[test]
fn a_brigade_forms_on_the_side_of_a_friend_as_he_faces() {
    for (order, place, gap) in [
        ("Form on Burke's right.", Hex(14, 19), 1..=1),
        ("Form on Burke's left.", Hex(14, 11), 1..=1),
        ("Form behind Burke.", Hex(10, 15), 3..=4),
    ] {
        let last = burke().brigade("Cole", Hex(4, 22), North).order(1, "Cole", order).after(6);
        assert!(last.at("Cole").distance(place) <= 1 && last.faces("Cole", East), "{order} {last:?}");
        assert!(gap.contains(&last.gap("Cole", "Burke")), "{order} {last:?}");
    }
}

#[test]
fn it_forms_anew_when_the_friend_moves() {
    let field = burke().brigade("Cole", Hex(14, 19), East).order(1, "Cole", "Form on Burke's right.");
    let last = field.order(3, "Burke", "Hold the Farm facing east.").after(9);
    assert!(last.at("Cole").distance(Hex(24, 19)) <= 1, "{last:?}");
}

#[test]
fn a_line_stretches_from_one_place_to_another() {
    let last = dale().order(1, "Dale", "Hold a line from the Mill to the Church facing east.").after(6);
    let (north, south) = last.rows("Dale");
    assert!(north.abs_diff(MILL.1) <= 1 && south.abs_diff(CHURCH.1) <= 1, "{last:?}");
    assert!(last.hexes("Dale").iter().all(|hex| hex.0.abs_diff(MILL.0) <= 1), "{last:?}");
}

#[test]
fn a_line_lies_along_a_road() {
    let field = dale().road("Valley Pike", &[Hex(2, 23), Hex(40, 23)]);
    let last = field.order(1, "Dale", "Form along the Valley Pike facing south.").after(7);
    let is_on_it = |name: &&str| last.hexes(name).iter().all(|hex| hex.1.abs_diff(23) <= 1);
    assert_eq!(["Burke", "Cole", "Eads"].iter().copied().filter(is_on_it).count(), 2, "{last:?}");
    assert!(last.faces("Burke", South) && last.faces("Cole", South), "{last:?}");
}

#[test]
fn a_line_along_a_stream_keeps_to_its_own_bank() {
    let field = dale().stream("Cub Creek", "stream", 20);
    let last = field.order(1, "Dale", "Hold along Cub Creek.").after(7);
    assert!(["Burke", "Cole"].iter().all(|name| last.hexes(name).iter().all(|hex| hex.0 == 20)), "{last:?}");
}

#[test]
fn a_flank_rests_on_a_place() {
    let rows = |order| dale().order(1, "Dale", order).after(7).rows("Dale");
    let (left, far) = rows("Hold with your left on the Farm facing east.");
    assert!(left.abs_diff(FARM.1) <= 1 && far >= FARM.1 + 6, "{left} to {far}");
    let (far, right) = rows("Hold with your right flank on the Farm facing east.");
    assert!(right.abs_diff(FARM.1) <= 1 && far <= FARM.1 - 6, "{far} to {right}");
}

#[test]
fn his_own_left_right_front_and_rear_go_by_the_way_that_he_faces() {
    for (order, way) in [
        ("Move 750 yards to your left.", North),
        ("Move 750 yards to your right.", South),
        ("Move 750 yards to your front.", East),
        ("Move 750 yards to your rear.", West),
    ] {
        let last = burke().order(1, "Burke", order).after(5);
        let place = POST.stepped(way.into(), 6, 0);
        assert!(last.at("Burke").distance(place) <= 1 && last.faces("Burke", East), "{order} {last:?}");
    }
}

#[test]
fn a_march_up_a_road_follows_its_bend() {
    let field = burke().road("Valley Pike", &[Hex(14, 29), Hex(14, 10), Hex(30, 2)]);
    for order in ["Take the road north.", "Move north up the road."] {
        let last = field.clone().order(1, "Burke", order).after(6);
        assert!(last.at("Burke").0 >= 16 && last.at("Burke").1 <= 9, "{order} {last:?}");
    }
}

#[test]
fn a_brigade_finds_where_two_roads_cross() {
    let field = burke().road("Valley Pike", &[Hex(2, 23), Hex(40, 23)]);
    let field = field.road("Ridge Road", &[Hex(30, 2), Hex(30, 29)]);
    let last =
        field.order(1, "Burke", "Move to the crossing of the Valley Pike and the Ridge Road.").after(7);
    assert!(last.is_at("Burke", Hex(30, 23)), "{last:?}");
}

#[test]
fn a_division_crosses_the_river_by_its_bridge_and_stands_on_the_far_bank() {
    let field = dale().stream("Elk River", "creek", 20).road("Valley Pike", &[Hex(16, 22), Hex(24, 22)]);
    let last = field.order(1, "Dale", "Cross the river.").after(14);
    assert!(last.hexes("Dale").iter().all(|hex| (21..=28).contains(&hex.0)), "{last:?}");
}

#[test]
fn an_attack_on_a_flank_or_the_rear_comes_in_from_there() {
    type IsThere = fn(Hex) -> bool;
    let cases: [(_, IsThere); 3] = [
        ("Attack the enemy's right flank.", |hex| hex.1 <= 12 && hex.0 >= 23),
        ("Attack the enemy's left flank.", |hex| hex.1 >= 18 && hex.0 >= 23),
        ("Attack the enemy's rear.", |hex| hex.0 > FARM.0 && hex.1.abs_diff(FARM.1) <= 2),
    ];
    for (order, is_there) in cases {
        // Unready troops do not turn to meet it.
        let mut field = burke().brigade("Sims", FARM, West).with("Sims", "unready", json!(true));
        field.rules.field.unready_for = 50;
        let stages = field.order(1, "Burke", order).play(1, 16);
        let contact = stages.iter().find(|stage| stage.gap("Burke", "Sims") <= 2);
        assert!(contact.is_some_and(|stage| is_there(stage.at("Burke"))), "{order} {stages:?}");
    }
}

#[test]
fn an_attack_on_one_arm_passes_by_a_nearer_enemy() {
    let field = burke().brigade("Sims", Hex(23, 7), West).brigade("Tate", Hex(27, 23), West);
    let field = field.with("Tate", "arm", json!("cavalry"));
    for (order, struck, spared) in
        [("Attack the enemy's cavalry.", "Tate", "Sims"), ("Attack the enemy's infantry.", "Sims", "Tate")]
    {
        let stages = field.clone().order(1, "Burke", order).play(1, 7);
        let gaps = [struck, spared].map(|name| least_gap(&stages, "Burke", name));
        assert!(gaps[0] == 1 && gaps[1] > 4, "{order} {stages:?}");
    }
}

#[test]
fn the_pike_the_bridge_and_the_woods_are_those_that_are_plainly_nearest() {
    let field = burke().ground(|hex| if hex.distance(Hex(8, 6)) <= 1 { 'f' } else { '.' });
    let field = field.road("Valley Pike", &[Hex(2, 22), Hex(40, 22)]).stream("Elk River", "creek", 20);
    let field = field.drawn("landmarks", json!({"name": "Elk Bridge", "hex": Hex(20, 22)}));
    for (order, place) in [
        ("Move to the pike.", Hex(14, 22)),
        ("Move to the bridge.", Hex(20, 22)),
        ("Move to the woods north of the Tavern.", Hex(8, 6)),
    ] {
        let last = field.clone().order(1, "Burke", order).after(6);
        assert!(last.at("Burke").distance(place) <= 3, "{order} {last:?}");
    }
}
