//! From when, and until when. Each condition is tried where it is met, and where it nearly is.

use super::*;

/// Burke is to go to the Tavern on a condition that the first field meets, though not at once, and the second never.
#[track_caller]
fn hinges_on(orders: &[&'static str], met: &Exercise, unmet: &Exercise) {
    for &order in orders {
        let stages = met.clone().order(1, "Burke", order).play(1, 12);
        assert!(sets_off(&stages, "Burke").is_some_and(|turn| turn >= 3), "{order} {stages:?}");
        assert!(stages[12].is_at("Burke", TAVERN), "{order} {stages:?}");
        let stages = unmet.clone().order(1, "Burke", order).play(1, 12);
        assert_eq!(sets_off(&stages, "Burke"), None, "{order} {stages:?}");
    }
}

fn starts_in(field: Exercise, order: &'static str) -> Option<usize> {
    sets_off(&field.order(1, "Burke", order).play(1, 8), "Burke")
}

fn sims(order: &'static str) -> Exercise {
    burke().brigade("Sims", FARM, West).order(3, "Sims", order)
}

fn cole(hex: Hex, order: &'static str) -> Exercise {
    burke().brigade("Cole", hex, East).order(3, "Cole", order)
}

#[test]
fn a_clock_time_or_a_spell_starts_a_step_and_ends_one() {
    for (order, turn) in [
        ("At 9:00, move to the Tavern.", Some(4)),
        ("At 15:00, move to the Tavern.", None),
        ("Hold until 9:20, then move to the Tavern.", Some(5)),
        ("Hold for an hour, then move to the Tavern.", Some(4)),
        ("Hold for five hours, then move to the Tavern.", None),
        ("After 40 minutes, move to the Tavern.", Some(3)),
    ] {
        assert_eq!(starts_in(burke(), order), turn, "{order}");
    }
}

#[test]
fn a_march_until_an_hour_or_for_so_long_halts_then() {
    for order in ["Move to the Depot until 8:40.", "Move to the Depot for 40 minutes."] {
        let way = track(&burke().order(1, "Burke", order).play(1, 6), "Burke");
        assert!(way[2].0 > way[1].0 && way[6].distance(way[2]) <= 1 && way[6].0 < 38, "{order} {way:?}");
    }
}

#[test]
fn daylight_and_dark() {
    for (start, order, turn) in [
        ("1862-12-31T02:00", "At daylight, move to the Tavern.", Some(4)),
        ("1862-12-31T14:00", "At daylight, move to the Tavern.", None),
        ("1862-12-31T19:00", "At dark, move to the Tavern.", Some(4)),
        ("1862-12-31T19:00", "Hold until dark, then move to the Tavern.", Some(4)),
        ("1862-12-31T14:00", "At dark, move to the Tavern.", None),
    ] {
        assert_eq!(starts_in(Exercise { start, ..burke() }, order), turn, "{start} {order}");
    }
}

#[test]
fn he_has_reached_a_place() {
    let end = |order| burke().order(1, "Burke", order).after(12);
    let last = end("Move to the Depot. When you are at the Farm, move to the Church.");
    assert!(last.is_at("Burke", CHURCH), "{last:?}");
    let last = end("Move to the Depot. When you are at the Mill, move to the Church.");
    assert!(last.is_at("Burke", DEPOT), "{last:?}");
}

#[test]
fn he_has_carried_a_place() {
    let order = "Attack the Farm. When you are master of the Farm, move to the Church.";
    let field = burke().brigade("Sims", FARM, West).order(1, "Burke", order);
    let last = field.after(14);
    assert_eq!(last.gap("Burke", "Sims"), 1, "{last:?}");
    let stages = field.order(2, "Sims", "Withdraw to the Quarry.").play(1, 14);
    assert!(stages.iter().any(|stage| stage.at("Burke").distance(FARM) <= 3), "{stages:?}");
    assert!(stages[14].is_at("Burke", CHURCH), "{stages:?}");
}

#[test]
fn a_friend_arrives() {
    let orders =
        ["When Cole arrives, move to the Tavern.", "Hold until Cole arrives, then move to the Tavern."];
    hinges_on(&orders, &cole(CHURCH, "Form on Burke's right."), &cole(CHURCH, "Move 1000 yards east."));
}

#[test]
fn a_friend_moves() {
    let orders = ["When Cole moves, move to the Tavern."];
    hinges_on(&orders, &cole(CHURCH, "Move 1000 yards east."), &cole(CHURCH, "Entrench."));
}

#[test]
fn a_friend_attacks() {
    let field = |order| cole(CHURCH, order).brigade("Sims", Hex(25, 26), West);
    let orders = ["When Cole attacks, move to the Tavern."];
    hinges_on(&orders, &field("Attack the nearest enemy."), &field("Move 600 yards west."));
}

#[test]
fn a_friend_who_is_attacked_is_not_taken_to_attack() {
    let field = cole(CHURCH, "Hold your ground.").brigade("Sims", Hex(25, 26), West);
    let field = field.order(1, "Sims", "Attack the Church.");
    assert_eq!(starts_in(field, "When Cole attacks, move to the Tavern."), None);
}

#[test]
fn a_friend_passes() {
    let orders = ["When Cole passes, move to the Tavern."];
    let from = Hex(4, 21);
    hinges_on(&orders, &cole(from, "Move 2000 yards east."), &cole(from, "Move 500 yards east."));
    let far_off = cole(Hex(14, 21), "Move 800 yards south.");
    assert_eq!(starts_in(far_off, orders[0]), None, "he only goes away");
}

#[test]
fn a_friend_is_pressed() {
    let field =
        |order| cole(CHURCH, "Hold your ground.").brigade("Sims", Hex(22, 26), West).order(3, "Sims", order);
    let orders = ["If Cole is pressed, move to the Tavern."];
    hinges_on(&orders, &field("Attack the Church."), &field("Hold your ground."));
}

#[test]
fn a_friend_reaches_a_place() {
    let orders = ["When Cole reaches the Farm, move to the Tavern."];
    hinges_on(&orders, &cole(CHURCH, "Move to the Farm."), &cole(CHURCH, "Move 1000 yards east."));
}

#[test]
fn the_enemy_appears() {
    let field = |order| {
        let field = burke().ground(|hex| if (26..=27).contains(&hex.0) { 'f' } else { '.' });
        field.brigade("Sims", Hex(29, 15), West).order(3, "Sims", order)
    };
    let orders = [
        "If you see the enemy, withdraw to the Tavern.",
        "Hold until you see the enemy, then withdraw to the Tavern.",
    ];
    hinges_on(&orders, &field("Move to the Farm."), &field("Move 600 yards north."));
}

#[test]
fn the_enemy_reaches_a_place() {
    let orders = ["If the enemy reaches the Mill, withdraw to the Tavern."];
    hinges_on(&orders, &sims("Move to the Mill."), &sims("Move 800 yards south."));
}

#[test]
fn the_enemy_attacks() {
    let orders = ["Hold your ground. If the enemy attacks, withdraw to the Tavern."];
    hinges_on(&orders, &sims("Attack the Cabin."), &sims("Move 400 yards west."));
}

#[test]
fn an_enemy_whom_he_goes_up_to_has_not_attacked_him() {
    let order = "Attack the Farm. If the enemy attacks, withdraw to the Tavern.";
    let last = sims("Hold your ground.").order(1, "Burke", order).after(8);
    assert_eq!(last.gap("Burke", "Sims"), 1, "{last:?}");
}

#[test]
fn the_enemy_retires() {
    let orders = ["If the enemy retires, move to the Tavern."];
    hinges_on(&orders, &sims("Withdraw 1000 yards."), &sims("Move 300 yards west."));
}

#[test]
fn the_enemy_is_too_strong() {
    let field = |men: u32| sims("Move 400 yards west.").with("Sims", "strength", json!(men));
    hinges_on(&["If the enemy is too strong, withdraw to the Tavern."], &field(800), &field(400));
}

#[test]
fn he_is_pressed() {
    let field = |men: u32| sims("Attack the Cabin.").with("Sims", "strength", json!(men));
    hinges_on(&["Hold your ground. If pressed, withdraw to the Tavern."], &field(800), &field(300));
}

#[test]
fn what_he_is_to_be_ready_for_waits_for_the_word() {
    let [told, untold] = ["Go ahead.", "Carry on."].map(|word| burke().order(4, "Burke", word));
    let orders = ["Be ready to move to the Tavern.", "Hold your ground. On my word, move to the Tavern."];
    hinges_on(&orders, &told, &untold);
}

#[test]
fn a_standing_instruction_breaks_off_a_march() {
    let order = "Move to the Depot. If you see the enemy, move to the Church.";
    let last = burke().order(1, "Burke", order).after(10);
    assert!(last.is_at("Burke", DEPOT), "{last:?}");
    let last = burke().brigade("Sims", Hex(38, 6), West).order(1, "Burke", order).after(10);
    assert!(last.is_at("Burke", CHURCH), "{last:?}");
}

#[test]
fn a_part_goes_when_its_condition_is_met_and_the_rest_keep_their_ground() {
    let order = "Hold your ground. If the enemy reaches the Mill, send Eads to the Tavern.";
    let starts = |his| {
        let field = dale().brigade("Sims", Hex(26, 4), West).order(3, "Sims", his);
        let stages = field.order(1, "Dale", order).play(1, 9);
        ["Cole", "Eads"].map(|name| sets_off(&stages, name).is_some() && stages[9].is_at(name, TAVERN))
    };
    assert_eq!([starts("Move to the Mill."), starts("Move to the Depot.")], [[false, true], [false, false]]);
}
