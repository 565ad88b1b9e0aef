//! Writing, changing and withdrawing dispatches.

use std::thread;

use crate::harness::*;

#[test]
fn requests_with_one_idempotency_key_act_once_even_at_the_same_moment_or_after_the_close() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer").with_header("idempotency-key", "first");
    let news = message(1, "palmer", "cruft", "The pike is clear.");

    let ids = thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| palmer.write(&news))).map(|call| call.join().unwrap())
    });
    assert_eq!(ids, [ids[0].as_str(); 4]);
    assert_eq!(palmer.view("palmer")["couriers_left"], 2);
    assert_has(
        &palmer.post("/dispatches", &message(1, "palmer", "cruft", "Other words.")).refused(422),
        "Idempotency-Key",
    );

    // A key is its caller's own.
    let hazens = server.player(&game, "hazen").with_header("idempotency-key", "first").write(&message(
        1,
        "hazen",
        "cruft",
        "Good day.",
    ));
    game.close(1);
    assert_eq!(palmer.write(&news), ids[0]);
    assert_eq!(each(&game.file(), "id"), [&ids[0], &hazens]);
}

#[test]
fn a_dispatch_can_be_changed_and_withdrawn_and_its_couriers_come_back() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let id = palmer.write(&with(order(1, "palmer", "cruft", "Advance."), json!({"couriers": 3})));
    let path = format!("/dispatches/{id}");
    assert_has(
        &palmer.post("/dispatches", &order(1, "palmer", "grose", "Follow.")).refused(422),
        "no couriers left",
    );

    palmer.put(&path, &order(1, "palmer", "grose", "Stand fast.")).ok();
    palmer.put(&path, &order(1, "palmer", "grose", "Go to (41, 44).")).refused(422);
    let view = palmer.view("palmer");
    assert_fields(&view["sent"][0], json!({"id": id, "to": "grose", "text": "Stand fast.", "couriers": 1}));
    assert_eq!(view["couriers_left"], 2);

    palmer.delete(&path).is(204);
    assert_fields(&palmer.view("palmer"), json!({"sent": [], "couriers_left": 3}));
    game.play(1);
    assert_eq!(game.file(), json!([]));
}

#[test]
fn once_its_turn_has_closed_a_dispatch_cannot_be_changed_or_withdrawn() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let path = format!("/dispatches/{}", palmer.write(&order(1, "palmer", "cruft", "Advance.")));

    game.close(1);
    palmer.post("/dispatches", &order(1, "palmer", "grose", "Follow.")).refused(409);
    palmer.put(&path, &order(1, "palmer", "cruft", "Halt.")).refused(409);
    palmer.delete(&path).refused(409);
    game.publish(1);
    palmer.put(&path, &order(2, "palmer", "cruft", "Halt.")).refused(409);
    palmer.delete(&path).refused(409);
    assert_eq!(each(&game.file(), "text"), ["Advance."]);
}

#[test]
fn words_spoken_to_a_player_reach_him_at_once_and_cannot_be_taken_back() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let spoken = |to| with(order(1, "palmer", to, "Hold hex 41,44."), json!({"in_person": true}));
    assert_has(&palmer.post("/dispatches", &spoken("cruft")).refused(422), "your own hex");
    let path = format!("/dispatches/{}", palmer.write(&spoken("hazen")));

    assert_has(&server.await_mail("hazen", "Palmer speaks to you").text, "Hold hex 41,44.");
    assert_eq!(game.inbox("hazen"), ["palmer order 1"]);
    assert_eq!(palmer.view("palmer")["couriers_left"], 3);
    palmer.put(&path, &spoken("hazen")).refused(409);
    palmer.delete(&path).refused(409);

    game.play(1);
    assert_eq!(game.inbox("hazen"), ["palmer order 1"]);
}

#[test]
fn a_second_order_to_one_force_cancels_the_first_and_a_message_cancels_nothing() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let first = game.send(&order(1, "palmer", "hazen", "Advance."), json!({}));
    game.send(&message(1, "palmer", "hazen", "Good luck."), json!({}));

    let second = palmer.post("/dispatches", &order(1, "palmer", "hazen", "Retire.")).is(201);
    assert_eq!(second["cancels"], json!([first]));
    assert_eq!(palmer.view("palmer")["couriers_left"], 1);
    game.fix_dice(second["id"].as_str().unwrap(), json!({}));
    game.play(1);

    assert_eq!(each(&game.api.view("hazen")["inbox"], "text"), ["Good luck.", "Retire."]);
    assert_fields(&game.entry(&first), json!({"cancelled": true, "arrives": null}));
}

#[test]
fn a_pair_that_could_be_a_hex_is_taken_with_a_warning_and_a_flag() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let post = |text| game.api.post("/dispatches", &message(1, "palmer", "cruft", text)).is(201);

    assert_eq!(post("I have 12,000 men at 9:20.")["warnings"], json!([]));
    let doubtful = post("Make for 41,44 at once.");
    assert_has(&doubtful["warnings"].to_string(), "41,44");
    assert_has(&game.entry(doubtful["id"].as_str().unwrap())["flag"].to_string(), "41,44");
}

#[test]
fn a_queried_order_is_confirmed_by_a_new_courier_at_plus_two() {
    let server = Server::start();
    let game = server.game(&skirmish());
    // In command, but disrupted and rated E: a 4 is a 3, and sent back.
    game.api.patch("/forces/cruft", &json!({"disrupted": true, "rating": "E"})).ok();
    let palmer = server.player(&game, "palmer");
    let queried = game.send(&order(1, "palmer", "cruft", "Advance."), json!({"implementation": [2, 2]}));
    let confirming =
        |turn| with(order(turn, "palmer", "cruft", "Advance, I say."), json!({"confirms": queried}));
    assert_has(&palmer.post("/dispatches", &confirming(1)).refused(422), "nothing to confirm");
    game.play(1);
    assert_fields(&palmer.view("palmer")["inbox"][0], json!({"kind": "query", "in_reply_to": queried}));

    let confirmed = palmer.write(&confirming(2));
    assert_eq!(palmer.view("palmer")["couriers_left"], 2);
    // Without the +2 this would be a 4, and delayed.
    game.fix_dice(&confirmed, json!({"implementation": [2, 3]}));
    game.play(2);
    assert_fields(&game.entry(&confirmed), json!({"implementation": "as_written", "implemented": 2}));
}

#[test]
fn a_receipt_carries_one_free_answer() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let hazen = server.player(&game, "hazen");
    let asking =
        game.send(&with(message(1, "palmer", "hazen", "Can you hold?"), json!({"receipt": true})), json!({}));
    let answer = |turn| with(message(turn, "hazen", "palmer", "Until dark."), json!({"answers": asking}));
    hazen.post("/dispatches", &answer(1)).refused(422);
    game.play(1);

    game.fix_dice(&hazen.write(&answer(2)), json!({}));
    assert_eq!(hazen.view("hazen")["couriers_left"], 2);
    assert_has(&hazen.post("/dispatches", &answer(2)).refused(422), "one answer");
    game.play(2);

    assert_eq!(game.inbox("palmer"), ["hazen receipt 2"]);
    assert_eq!(game.api.view("palmer")["inbox"][0]["in_reply_to"], asking);
    assert_has(&server.await_mail("palmer", "turn 3").text, "Until dark.");
}
