//! Who.

use super::*;

const BRIGADES: [&str; 3] = ["Burke", "Cole", "Eads"];

fn brigades_near(stage: &Stage, hex: Hex) -> Vec<&'static str> {
    BRIGADES.into_iter().filter(|name| stage.at(name).distance(hex) <= 4).collect()
}

#[test]
fn a_part_that_is_named_goes_and_the_others_stay() {
    let stages = dale().order(1, "Dale", "Send Cole to the Mill.").play(1, 6);
    assert!(stages[6].is_at("Cole", MILL), "{stages:?}");
    assert_eq!(["Burke", "Eads"].map(|name| sets_off(&stages, name)), [None, None], "{stages:?}");
}

#[test]
fn two_parts_that_are_sent_to_one_place_stand_side_by_side() {
    let last = dale().order(1, "Dale", "Burke and Cole are to hold the Farm facing east.").after(6);
    assert_eq!(brigades_near(&last, FARM), ["Burke", "Cole"], "{last:?}");
    assert!(last.is_whole() && last.gap("Burke", "Cole") == 1, "{last:?}");
    assert!(last.at("Burke").0 == last.at("Cole").0, "{last:?}");
}

#[test]
fn so_many_brigades_are_the_nearest_that_many() {
    for (order, place, sent) in [
        ("Send one brigade to the Church.", CHURCH, &["Cole"][..]),
        ("Send one brigade to the Tavern.", TAVERN, &["Eads"]),
        ("Send two brigades to the Farm.", FARM, &["Burke", "Cole"]),
    ] {
        let last = dale().order(1, "Dale", order).after(6);
        assert_eq!(brigades_near(&last, place), sent, "{last:?}");
    }
}

#[test]
fn the_guns_go_without_the_infantry() {
    let field = dale().battery("Gray", "Dale", Hex(12, 14)).battery("Hall", "Cole", Hex(13, 17));
    let stages = field.order(1, "Dale", "Send your guns to the Mill.").play(1, 8);
    assert!(stages[8].is_at("Gray", MILL) && stages[8].is_at("Hall", MILL), "{stages:?}");
    assert_eq!(BRIGADES.map(|name| sets_off(&stages, name)), [None; 3], "{stages:?}");
}

#[test]
fn the_cavalry_goes_without_the_infantry() {
    let field = dale().with("Eads", "arm", json!("cavalry"));
    let stages = field.order(1, "Dale", "Send your cavalry to the Mill.").play(1, 8);
    assert!(stages[8].is_at("Eads", MILL) && stages[8].is_whole(), "{stages:?}");
    assert!(stages[8].get("Eads").position.hex.distance(MILL) <= 3, "{stages:?}");
    assert_eq!(["Burke", "Cole"].map(|name| sets_off(&stages, name)), [None, None], "{stages:?}");
}

#[test]
fn the_rest_go_their_own_way_at_the_same_time() {
    let order = "Send Burke to the Mill. The rest are to move to the Church.";
    let stages = dale().order(1, "Dale", order).play(1, 8);
    assert_eq!(BRIGADES.map(|name| sets_off(&stages, name)), [Some(1); 3], "{stages:?}");
    assert_eq!(brigades_near(&stages[8], MILL), ["Burke"], "{stages:?}");
    assert_eq!(brigades_near(&stages[8], CHURCH), ["Cole", "Eads"], "{stages:?}");
}

#[test]
fn a_part_waits_for_its_own_hour_while_the_rest_hold() {
    let stages = dale().order(1, "Dale", "Hold your ground. At 9:00, send Eads to the Mill.").play(1, 9);
    assert_eq!(BRIGADES.map(|name| sets_off(&stages, name)), [None, None, Some(4)], "{stages:?}");
    assert!(stages[9].is_at("Eads", MILL), "{stages:?}");
}

#[test]
fn a_new_order_for_the_whole_calls_a_part_back() {
    let field = dale().order(1, "Dale", "Send Burke to the Mill.").order(4, "Dale", "Move to the Church.");
    let last = field.after(12);
    assert_eq!(brigades_near(&last, CHURCH), BRIGADES, "{last:?}");
}

#[test]
fn two_parts_that_are_to_attack_go_in_side_by_side() {
    let field = dale().brigade("Sims", Hex(24, 13), West).brigade("Tate", Hex(24, 17), West);
    let stages = field.order(1, "Dale", "Burke and Cole are to attack the Farm.").play(1, 7);
    let last = &stages[7];
    assert!(last.gap("Burke", "Zeller") == 1 && last.gap("Cole", "Zeller") == 1, "{stages:?}");
    assert!(last.gap("Burke", "Cole") > 0 && last.at("Eads").0 < POST.0 + 2, "{stages:?}");
}
