//! What a second order says of the first.

use super::*;

fn on_the_march(second: &'static str) -> Vec<Stage> {
    burke().order(1, "Burke", "Move to the Depot.").order(2, "Burke", second).play(1, 14)
}

#[test]
fn told_to_carry_on_he_goes_as_if_he_had_heard_nothing() {
    let undisturbed = burke().order(1, "Burke", "Move to the Depot.").play(1, 14);
    assert_eq!(track(&on_the_march("Carry on."), "Burke"), track(&undisturbed, "Burke"));
}

#[test]
fn what_is_added_comes_after_what_he_was_doing() {
    let goes_far = |order| {
        let stages = on_the_march(order);
        assert!(stages[14].is_at("Burke", CHURCH), "{stages:?}");
        stages.iter().any(|stage| stage.is_at("Burke", DEPOT))
    };
    assert!(goes_far("Keep to my last order. Then move to the Church.") && !goes_far("Move to the Church."));
}

#[test]
fn a_task_that_is_added_for_a_part_starts_at_once() {
    let field = dale().order(1, "Dale", "Move to the Depot.");
    let stages = field.order(2, "Dale", "Carry on. Send Eads to the Mill.").play(1, 9);
    assert!(stages[9].is_at("Eads", MILL) && stages[9].at("Burke").distance(DEPOT) <= 4, "{stages:?}");
    assert!(stages.iter().all(|stage| stage.at("Eads").0 < 25), "{stages:?}");
}

#[test]
fn a_cancelled_march_halts() {
    let way = track(&on_the_march("Cancel my last order."), "Burke");
    assert!(way[1] != way[0] && way[14].distance(way[1]) <= 1, "{way:?}");
}

#[test]
fn a_cancelled_order_takes_with_it_what_was_waiting_and_what_parts_were_doing() {
    let field = dale().order(1, "Dale", "Send Eads to the Depot. At 9:00, move to the Church.");
    let stages = field.order(2, "Dale", "Cancel my last order.").play(1, 9);
    assert!(stages[9].at("Eads").0 < 25 && sets_off(&stages, "Cole").is_none(), "{stages:?}");
}
