//! A brigade moves as one.

use super::*;

fn division() -> Exercise {
    let field = open_field().division("Dale", Hex(4, 15)).brigade("Burke", Hex(7, 13), Compass::East);
    field.brigade("Cole", Hex(7, 17), Compass::East).brigade("Eads", Hex(4, 15), Compass::East)
}

#[test]
fn a_line_goes_at_the_pace_of_its_slowest_and_keeps_its_order() {
    let field =
        open_field().brigade("Burke", Hex(16, 15), Compass::East).brigade("Sims", FARM, Compass::West);
    let field = field.without_fighting().order(1, "Burke", "Attack the Farm.");
    let wood_before_its_left = |hex: Hex| if hex.1 <= 14 && (17..=20).contains(&hex.0) { 'f' } else { '.' };
    let (quick, slow) = (field.after(1), field.ground(wood_before_its_left).after(1));
    assert!(slow.at("Burke").0 > 16 && slow.at("Burke").0 < quick.at("Burke").0, "{slow:?}{quick:?}");
    let hexes = slow.hexes("Burke");
    assert!(
        hexes.windows(2).all(|pair| pair[0].distance(pair[1]) == 1 && pair[0].1 <= pair[1].1),
        "{slow:?}"
    );
}

#[test]
fn a_division_comes_to_its_ground_in_line_with_a_reserve_and_its_general() {
    let stages = division().order(1, "Dale", "Hold the Farm facing east.").play(1, 8);
    assert!(stages.iter().all(Stage::is_whole), "{stages:?}");
    let last = &stages[8];
    assert_eq!(last.gap("Burke", "Cole"), 1, "{last:?}");
    let [left, right, reserve] = ["Burke", "Cole", "Eads"].map(|name| FARM.0 - last.at(name).0);
    assert!((left, right) == (0, 0) && (3..=4).contains(&reserve), "{last:?}");
    assert!(last.get("Dale").position.hex.distance(last.at("Dale")) <= 3);
}

#[test]
fn a_division_does_not_jam_on_a_bridge_or_in_a_wood() {
    let mut river = division().ground(|hex| if hex.0 == 14 { 'w' } else { '.' });
    river.map["roads"] = json!([{"kind": "road", "through": [[12, 15], [16, 15]]}]);
    let wood = division().ground(|hex| if (10..=19).contains(&hex.0) { 'f' } else { '.' });
    for field in [river, wood] {
        let field = field.battery("Gray", "Dale", Hex(5, 15)).order(1, "Dale", "Hold the Farm facing east.");
        let last = field.after(15);
        assert!(last.is_whole() && last.hexes("Dale").iter().all(|hex| hex.distance(FARM) <= 5), "{last:?}");
        assert!(last.get("Gray").position.hex.distance(FARM) <= 5);
    }
}

#[test]
fn a_brigade_does_not_run_ahead_of_one_that_it_is_to_keep_with() {
    let lead = |order| {
        let field = division().ground(|hex| if hex.1 >= 16 { 'f' } else { '.' });
        let field = field.order(1, "Cole", "Move 2000 yards east.").order(1, "Burke", order);
        field.play(1, 4).iter().map(|stage| stage.at("Burke").0 - stage.at("Cole").0).max().unwrap()
    };
    assert!(lead("Move 2000 yards east keeping abreast of Cole.") <= 2);
}
