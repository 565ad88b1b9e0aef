use super::Table;
use crate::harness::*;

/// Palmer has written an order and a route.
fn busy_table() -> Table {
    let table = Table::new();
    table.order("cruft", "Advance at once.").submit().ok();
    let stops = json!([{"force": "grose", "kind": "message", "text": "Look to your left."}]);
    table.game.api.put("/forces/palmer/route", &json!({"turn": 1, "stops": stops})).ok();
    table
}

#[test]
fn the_invitation_lists_what_stands_for_the_turn() {
    let table = busy_table();
    let people = table.seating("palmer", Some("relief")).submit().ok();
    let invitation = table.server.await_mail("relief", "invitation").text;
    assert_has(&invitation, "Advance at once.");
    assert_has(&invitation, "Grose, to say: “Look to your left.”");
    assert_has(&people.notice(), "stands: 1 dispatch and a route");
}

#[test]
fn the_moderator_may_withdraw_the_outgoing_players_orders_and_their_words_are_kept() {
    let table = busy_table();
    table.order("hazen", "Stay by me.").set("in_person", "yes").submit().ok();
    assert_has(&table.page("/people").text(), "For this turn he has 1 dispatch and a route.");
    assert_has(&table.seating("palmer", None).send(&[("orders", "withdraw")]).notice(), "is withdrawn");
    table.game.play(1);
    assert_eq!(each(&table.game.file(), "text"), ["Stay by me."]);
    assert_eq!(table.game.force("palmer")["hex"], json!([40, 44]));

    table.seating("palmer", Some("relief")).submit().ok();
    let shelved = table.invited("relief").open(&table.desk_path("palmer")).text_of(".unsent");
    assert!(shelved.contains("Advance at once.") && shelved.contains("Look to your left."), "{shelved}");
}

#[test]
fn withdrawing_also_halts_a_ride_begun_in_an_earlier_turn() {
    let table = Table::new();
    table.game.api.put("/forces/palmer/route", &json!({"turn": 1, "stops": [{"hex": [140, 44]}]})).ok();
    table.game.play(1);
    let reached = table.game.force("palmer")["hex"].take();
    table.game.api.put("/seats/palmer", &json!({"change": "away", "orders": "withdraw"})).ok();
    table.game.play(2);
    assert_eq!(table.game.force("palmer")["hex"], reached);
}

#[test]
fn an_older_tab_saves_only_the_seat_that_was_changed_even_after_a_refusal() {
    let table = Table::new();
    let older = table.seating("palmer", None).set("email-palmer", "no address");
    table.seating("hazen", Some("relief")).submit().ok();
    let people = older.submit().is(422).form("Save the seats").send(&[("email-palmer", &address("ann"))]);
    assert!(table.reads("ann", "palmer") && table.reads("relief", "hazen"));
    assert_eq!(people.press("Save the seats").notice(), "No seat was changed.");
}

#[test]
fn a_start_with_no_players_says_that_nobody_was_mailed() {
    let server = Server::start();
    let forces = json!([{"id": "palmer", "level": "division", "hex": [40, 44], "seat": true}]);
    let game = server.game(&with(scenario(forces), json!({"setup": true})));
    let moderator = server.visitor_by(&server.admin_link());
    let [first, second] = [(); 2].map(|()| moderator.open(&game.path()));
    assert_has(&first.press("Start the game").notice(), "nobody was mailed");
    assert_eq!(second.press("Start the game").notice(), "The game had already started.");
}
