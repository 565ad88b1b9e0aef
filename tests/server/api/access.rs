//! Who may do what.

use reqwest::Method;

use crate::harness::*;

#[test]
fn a_call_with_no_token_or_a_wrong_one_is_401() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let link = server.await_mail("palmer", "invitation").link();
    let (_, link_token) = link.rsplit_once('/').unwrap();
    for caller in
        [Api::anonymous(&server.url), Api::new(&server.url, "wrong"), Api::new(&server.url, link_token)]
    {
        let answer = caller.get(&game.path());
        assert_eq!(answer.headers["www-authenticate"], "Bearer");
        answer.refused(401);
        caller.post("/games", &skirmish()).refused(401);
    }
}

#[test]
fn to_a_player_the_moderators_routes_look_absent() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let own = palmer.write(&order(1, "palmer", "cruft", "Advance."));
    let absent = palmer.get("/nothing").refused(404);

    for (method, path, body) in [
        (Method::GET, "/dispatches", Value::Null),
        (Method::GET, &format!("/dispatches/{own}"), Value::Null),
        (Method::PUT, &format!("/dispatches/{own}/dice"), json!({"couriers": [[6, 6]]})),
        (Method::GET, "/forces/palmer", Value::Null),
        (Method::PATCH, "/forces/palmer", json!({"hex": [1, 1]})),
        (Method::GET, "/rulings", Value::Null),
        (Method::GET, "/turns/1/events", Value::Null),
        (Method::PUT, "/schedule", json!({"every_hours": 24})),
        (Method::POST, "/pause", Value::Null),
        (Method::POST, "/resume", Value::Null),
        (Method::POST, "/turns/1/close", Value::Null),
        (Method::POST, "/turns/1/publish", Value::Null),
        (Method::POST, "/turns/1/rewind", Value::Null),
        (Method::POST, "/end", Value::Null),
    ] {
        assert_eq!(palmer.call(method.clone(), path, &body).refused(404), absent);
        // The same call is good from the moderator, so it was refused for who made it.
        game.api.call(method, path, &body).ok();
    }
}

#[test]
fn a_player_cannot_read_or_act_for_another_seat() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    let absent = palmer.get("/forces/nobody/view").refused(404);

    for force in ["hazen", "cruft", "bragg"] {
        assert_eq!(palmer.get(&format!("/forces/{force}/view")).refused(404), absent);
        palmer.put(&format!("/forces/{force}/route"), &json!({"turn": 1, "stops": []})).refused(404);
        palmer.put(&format!("/forces/{force}/done"), &json!({"turn": 1, "done": true})).refused(404);
        palmer.post("/dispatches", &order(1, force, "grose", "Retire.")).refused(422);
    }
    let hazens = server.player(&game, "hazen").write(&message(1, "hazen", "palmer", "All quiet."));
    palmer.put(&format!("/dispatches/{hazens}"), &message(1, "hazen", "palmer", "Forged.")).refused(404);
    palmer.delete(&format!("/dispatches/{hazens}")).refused(404);
    assert_eq!(each(&game.file(), "text"), ["All quiet."]);
}

#[test]
fn a_seat_in_one_game_opens_nothing_in_another() {
    let server = Server::start();
    let own = server.game(&skirmish());
    let mut without_him = skirmish();
    without_him["forces"][0]["player"] = address("rival").into();
    let other = server.game(&without_him);
    let theirs = other.api.write(&order(1, "palmer", "cruft", "Advance."));
    let palmer = server.api("palmer");

    let there = palmer.under(&other.path());
    assert_eq!(there.get("").refused(404), palmer.get("/games/nothing").refused(404));
    there.get("/forces/palmer/view").refused(404);
    there.post("/dispatches", &order(1, "palmer", "grose", "Retire.")).refused(404);
    palmer.under(&own.path()).delete(&format!("/dispatches/{theirs}")).refused(404);
    assert_eq!(each(&palmer.get("/games").ok()["games"], "id"), [&own.id]);
    assert_eq!(each(&other.file(), "id"), [&theirs]);
}

#[test]
fn a_player_can_neither_make_a_game_nor_waive_a_rule() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.api("palmer");
    palmer.post("/games", &skirmish()).refused(404);

    let waived = with(order(1, "palmer", "cruft", "Go to hex 41,44."), json!({"waive": true}));
    assert_has(&palmer.under(&game.path()).post("/dispatches", &waived).refused(422), "moderator");
    game.api.post("/dispatches", &waived).is(201);
}
