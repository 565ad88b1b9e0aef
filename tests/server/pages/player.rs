//! A turn at a player's desk.

use super::Table;
use crate::harness::*;

#[test]
fn a_player_writes_changes_and_withdraws_an_order() {
    let table = Table::new();
    let desk = table.order("cruft", "Advance.\nKeep to the pike.").set("couriers", "2").submit().ok();
    assert_has(&desk.notice(), "The order to Cruft is saved.");
    assert_has(&desk.text(), "1 of 3 couriers");

    let changing = desk.follow("Change").form("Save the dispatch");
    assert_eq!((changing.value("to"), changing.value("text")), ("cruft", "Advance.\nKeep to the pike."));
    let desk = changing.set("text", "Stand fast.").submit().ok();
    assert_eq!(each(&table.game.file(), "text"), ["Stand fast."]);

    assert_has(&desk.press("Withdraw").text(), "3 of 3 couriers");
    assert_eq!(table.game.file(), json!([]));
}

#[test]
fn the_page_says_that_a_second_order_cancels_the_first() {
    let table = Table::new();
    table.order("cruft", "Advance.").submit().ok();
    let desk = table.order("cruft", "Retire.").submit().ok();
    assert_has(&desk.notice(), "cancels your earlier order");
    assert_has(&desk.text_of(".unsent"), "Advance.");
}

#[test]
fn a_player_plans_a_route_stop_by_stop_and_rides_it_when_the_turn_closes() {
    let table = Table::new();
    let route = table.desk().follow("Plan a route").form("Save the route");
    let route = route.set("force-1", "cruft").set("text-1", "Take hex 44,44.").submit().ok();
    route.form("Save the route").set("hex-2", "43,45").submit().ok();
    assert_eq!(table.game.force("palmer")["hex"], json!([40, 44]));

    table.game.play(1);
    assert_eq!(table.game.force("palmer")["hex"], json!([43, 45]));
    assert_fields(
        &table.game.file()[0],
        json!({"to": "cruft", "text": "Take hex 44,44.", "in_person": true}),
    );
}

#[test]
fn words_said_in_person_are_on_the_hearers_desk_at_once() {
    let table = Table::new();
    let desk = table.order("hazen", "Hold hex 41,44.").set("in_person", "yes").submit().ok();
    assert_lacks(&desk.text_of("button"), "Withdraw");

    let link = table.server.await_mail("hazen", "speaks to you").link();
    assert_has(&table.server.visitor().sign_in(&link).text(), "Hold hex 41,44.");
}

#[test]
fn i_am_done_shows_on_the_moderators_page_and_can_be_taken_back() {
    let table = Table::new();
    let marks = || table.turn_page().text_of("td:last-child").lines().filter(|mark| *mark == "Done").count();
    let desk = table.desk().press("I am done");
    assert_eq!(marks(), 1);
    desk.press("I am not done after all");
    assert_eq!(marks(), 0);
}

#[test]
fn a_reply_is_on_the_desk_in_the_report_and_found_in_the_correspondence() {
    let table = Table::new();
    table.game.send(&order(1, "palmer", "cruft", "Advance."), json!({}));
    table.game.send(&message(1, "hazen", "palmer", "Ammunition is low."), json!({}));
    table.game.play(1);

    let desk = table.desk();
    for page in [&desk, &desk.follow("Reports")] {
        assert_has(&page.text_of(".acknowledgement"), "From: Cruft");
    }
    let found = desk.follow("Correspondence").form("Search").set("search", "ammunition").submit().ok();
    assert_eq!(found.text_of("article .prose"), "Ammunition is low.");
}

#[test]
fn writing_to_several_makes_a_dispatch_for_each_or_none() {
    let table = Table::new();
    let to_three = || table.order("cruft", "Advance.").fill(&[("also", "grose"), ("also", "hazen")]);
    to_three().set("couriers", "2").submit().is(422);
    assert_eq!(table.game.file(), json!([]));

    assert_has(&to_three().submit().ok().text(), "0 of 3 couriers");
    let file = table.game.file();
    let mut addressees = each(&file, "to");
    addressees.sort_unstable();
    assert_eq!(addressees, ["cruft", "grose", "hazen"]);
}

#[test]
fn a_reply_and_a_confirmation_are_each_one_click_away() {
    let table = Table::new();
    table
        .game
        .send(&order(1, "palmer", "cruft", "Advance."), json!({"implementation": [1, 2], "reply": [5, 5]}));
    table.game.api.patch("/forces/cruft", &json!({"disrupted": true})).ok();
    table.game.play(1);

    assert_eq!(table.desk().follow("Reply").form("Save the dispatch").value("to"), "cruft");
    let desk = table.desk().follow("Confirm the order").press("Save the dispatch");
    assert_has(&desk.text_of(".own"), "Confirms a queried order.");
}

#[test]
fn a_whole_route_is_dropped() {
    let table = Table::new();
    let route = table.desk().follow("Plan a route").form("Save the route").send(&[("hex-1", "43,45")]);
    route.press("Drop the whole route");
    table.game.play(1);
    assert_eq!(table.game.force("palmer")["hex"], json!([40, 44]));
}
