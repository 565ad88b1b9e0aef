//! An officer's own part in a fight.

use crate::harness::*;

fn conduct(turn: u32, chosen: Value) -> Value {
    json!({"turn": turn, "conduct": chosen})
}

#[test]
fn conduct_is_checked_against_what_he_knows_and_no_hidden_fact_changes_the_answer() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let put = |chosen| palmer.put("/forces/palmer/conduct", &conduct(1, chosen));
    let unknown = put(json!({"attach": "nobody"})).refused(422);
    for other in ["polk", "bragg", "palmer"] {
        assert_eq!(put(json!({"gesture": other})).refused(422), unknown);
    }
    assert_has(&put(json!({"lend_chart": true})).refused(422), "Only a commander-in-chief");
    put(json!({"attach": "cruft", "rally": true})).refused(422);
    put(json!({"charge": true})).refused(422);
    palmer.put("/forces/hazen/conduct", &conduct(1, json!({}))).refused(404);
    palmer.put("/forces/palmer/conduct", &conduct(2, json!({}))).refused(409);
    let hazen = server.player(&game, "hazen");
    assert_eq!(
        hazen.put("/forces/hazen/conduct", &conduct(1, json!({"attach": "cruft"}))).refused(422),
        unknown
    );
    server.player(&game, "bragg").put("/forces/bragg/conduct", &conduct(1, json!({"lend_chart": true}))).ok();

    game.api.patch("/forces/grose", &json!({"hex": [100, 5], "off_map": true})).ok();
    put(json!({"attach": "grose"})).ok();
    game.play(1);
    assert_has(&palmer.view("palmer")["inbox"].to_string(), "You could not reach the troops");
    assert_eq!(game.api.view("bragg")["lends_chart"], true);
}

#[test]
fn a_system_that_is_not_in_use_is_refused() {
    let server = Server::start();
    let off = json!({"in_use": false});
    let rules = json!({"rules": {"combat": {"leaders": off, "bound": off, "morale": off, "gestures": off}}});
    let game = server.game(&with(skirmish(), rules));
    for (force, chosen) in [
        ("palmer", json!({"attach": "cruft"})),
        ("palmer", json!({"gesture": "cruft"})),
        ("palmer", json!({"rally": true})),
        ("bragg", json!({"lend_chart": true})),
    ] {
        assert_has(
            &game.api.put(&format!("/forces/{force}/conduct"), &conduct(1, chosen)).refused(422),
            "in this game",
        );
    }
}

#[test]
fn a_rewind_keeps_that_turns_conduct_and_drops_what_came_later() {
    let server = Server::start();
    let game = server.game(&skirmish());
    game.api.put("/forces/palmer/conduct", &conduct(1, json!({"attach": "cruft"}))).ok();
    game.play(1);
    assert_fields(&game.api.view("palmer"), json!({"rides_with": "cruft", "hex": [42, 44]}));
    assert_eq!(game.api.view("palmer")["conduct"]["attach"], Value::Null);
    game.api.put("/forces/palmer/conduct", &conduct(2, json!({"leave": true}))).ok();
    game.api.act("/turns/1/rewind").ok();
    assert_eq!(game.api.view("palmer")["conduct"]["attach"], "cruft");
    game.play(1);
    game.play(2);
    assert_eq!(game.api.view("palmer")["rides_with"], "cruft");
}

#[test]
fn a_gesture_is_made_once_in_a_batch_and_its_roll_is_listed_and_overruled() {
    let server = Server::start();
    let game = server.game(&with(skirmish(), json!({"rules": {"opening": {"turns": 3}}})));
    game.api.put("/forces/palmer/conduct", &conduct(1, json!({"gesture": "cruft"}))).ok();
    game.close(1);
    game.fix_roll("palmer", "gesture-1", &[71]);
    let events = game.api.get("/turns/1/events").ok();
    assert_fields(&events["events"][0]["roll"], json!({"step": "gesture-1", "dice": [71]}));
    game.publish(1);
    (2..=3).for_each(|turn| game.play(turn));
    assert_eq!(game.api.get("/turns/1/events").ok(), events);
    assert_eq!(game.force("palmer")["influence"], 2);
    assert_has(&game.api.view("palmer")["inbox"].to_string(), "A ball goes through his hat.");
}
