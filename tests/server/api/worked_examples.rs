//! The four examples that the rules themselves work through, with the same dice.

use crate::harness::*;

#[test]
fn an_order_to_a_brigade_close_by_is_carried_out_in_the_turn_it_is_sent() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let dice = json!({"couriers": [[5, 3]], "implementation": [2, 4], "execution": [6, 4]});
    let id = game.send(&order(1, "palmer", "cruft", "Hold the edge of the cedars."), dice);
    game.play(1);

    let entry = game.entry(&id);
    assert_fields(&entry, json!({"sent": 1, "rides": [{"fate": "on_time", "arrives": 1}], "arrives": 1}));
    assert_fields(
        &entry,
        json!({"implementation": "as_written", "implemented": 1, "execution": "as_written"}),
    );
    assert_eq!(game.inbox("palmer"), ["cruft acknowledgement 1"]);
    assert_has(&working(&server, &game, &id), "6 (2 and 4), +1 in command = 7");
}

#[test]
fn a_detached_company_on_the_move_gets_its_order_a_turn_late_and_blunders() {
    let forces = json!([
        {"id": "reynolds", "level": "corps", "hex": [10, 20], "player": address("reynolds")},
        {"id": "cavalry", "level": "unit", "commander": "reynolds", "hex": [34, 20], "still_turns": 0},
    ]);
    let server = Server::start();
    let game = server.game(&with(scenario(forces), json!({"start": "1863-07-01T08:40"})));
    let dice = json!({"couriers": [[1, 5]], "implementation": [5, 2], "execution": [1, 3]});
    let id = game.send(&order(1, "reynolds", "cavalry", "Join me at the seminary."), dice);

    for turn in [1, 2] {
        game.play(turn);
        let waiting =
            json!({"rides": [{"fate": "late", "arrives": 3}], "implementation": null, "execution": null});
        assert_fields(&game.entry(&id), waiting);
    }
    assert_eq!(game.summary()["time"], "1863-07-01T09:20");
    game.play(3);

    assert_fields(
        &game.entry(&id),
        json!({"implementation": "as_written", "implemented": 3, "execution": "blunder"}),
    );
    let working = working(&server, &game, &id);
    assert_has(&working, "7 (5 and 2), −1 detached = 6");
    assert_has(&working, "4 (1 and 3), −1 detached = 3");
}

#[test]
fn a_three_turn_ride_to_a_receiver_who_has_stood_still_is_rolled_at_minus_one() {
    let server = Server::start();
    let game = server.game(&scenario(json!([
        {"id": "rosecrans", "level": "army", "hex": [10, 20], "player": address("rosecrans")},
        {"id": "stanley", "level": "division", "commander": "rosecrans", "hex": [110, 20], "still_turns": 2},
    ])));
    // 6 is the lowest roll that is on time, so these two pin the net modifier from both sides.
    let by_two = with(message(1, "rosecrans", "stanley", "Report your strength."), json!({"couriers": 2}));
    let id = game.send(&by_two, json!({"couriers": [[3, 4], [3, 3]]}));
    game.close(1);

    let rides = json!([{"fate": "on_time", "arrives": 4}, {"fate": "late", "arrives": 5}]);
    assert_fields(&game.entry(&id), json!({"rides": rides, "arrives": 4}));
}

#[test]
fn a_general_speaks_to_three_forces_and_is_back_in_the_same_turn() {
    let server = Server::start();
    let game = server.game(&scenario(json!([
        {"id": "mccown", "level": "division", "hex": [40, 44], "player": address("mccown")},
        {"id": "battery", "level": "unit", "commander": "mccown", "hex": [41, 44]},
        {"id": "maney", "level": "brigade", "commander": "mccown", "hex": [42, 43], "player": address("maney")},
        {"id": "stewart", "level": "brigade", "commander": "mccown", "hex": [42, 45], "player": address("stewart")},
    ])));
    let stops = json!([
        {"force": "battery", "kind": "message", "text": "Lay your guns on hex 46,41."},
        {"force": "maney", "kind": "order", "text": "Advance to hex 44,43."},
        {"force": "stewart", "kind": "order", "text": "Keep abreast of Maney."},
        {"hex": [40, 44]},
    ]);
    server.player(&game, "mccown").put("/forces/mccown/route", &json!({"turn": 1, "stops": stops})).ok();
    game.play(1);

    assert_fields(&game.api.view("mccown"), json!({"hex": [40, 44], "route": []}));
    assert_eq!(game.inbox("mccown"), ["battery acknowledgement 1"]);
    assert_eq!(game.inbox("maney"), ["mccown order 1"]);
    assert_eq!(game.inbox("stewart"), ["mccown order 1"]);
    assert_has(&server.await_mail("maney", "turn 2").text, "Advance to hex 44,43.");
}

/// A dispatch's rolls, as the moderator's page words them.
fn working(server: &Server, game: &Game, dispatch: &str) -> String {
    server.visitor_by(&server.admin_link()).open(&format!("{}/file/{dispatch}", game.path())).ok().text()
}
