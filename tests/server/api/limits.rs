//! Each limit, from both sides.

use crate::harness::*;

#[test]
fn a_dispatch_holds_20_000_characters_however_many_bytes_they_take() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let post = |length| game.api.post("/dispatches", &message(1, "palmer", "cruft", &"é".repeat(length)));
    assert_has(&post(20_001).refused(413), "20,000");
    assert_eq!(game.file(), json!([]));
    post(20_000).is(201);
}

#[test]
fn a_route_holds_200_stops() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let put = |stops| {
        game.api
            .put("/forces/palmer/route", &json!({"turn": 1, "stops": vec![json!({"hex": [41, 44]}); stops]}))
    };
    assert_has(&put(201).refused(413), "200");
    assert_eq!(game.api.view("palmer")["route"], json!([]));
    put(200).ok();
}

#[test]
fn a_body_holds_1_mb_and_a_scenario_25() {
    let server = Server::start();
    let (admin, game) = (server.admin(), server.game(&skirmish()));
    let megabytes = |count: usize| "x".repeat(count << 20);
    assert_has(&game.api.patch("/forces/cruft", &json!({"name": megabytes(1)})).refused(413), "1 MB");
    assert_has(
        &admin.post("/games", &with(skirmish(), json!({"name": megabytes(25)}))).refused(413),
        "25 MB",
    );
    // This one is read, and fails on its merits.
    assert_has(&admin.post("/games", &with(skirmish(), json!({"name": megabytes(2)}))).refused(422), "name");
}

#[test]
fn a_game_holds_20_000_forces_on_a_map_of_1000_by_1000() {
    let server = Server::start();
    let admin = server.admin();
    let on_map = |width, height| with(skirmish(), json!({"map": {"width": width, "height": height}}));
    let unit = |number| json!({"id": format!("unit{number}"), "level": "unit", "hex": [1, 1]});

    assert_has(&admin.post("/games", &on_map(1001, 1000)).refused(422), "map");
    assert_has(&admin.post("/games", &on_map(1000, 1001)).refused(422), "map");
    assert_has(&admin.post("/games", &scenario((0..20_001).map(unit).collect())).refused(422), "at most 20");
    assert_eq!(admin.get("/games").ok()["games"], json!([]));
    admin.post("/games", &on_map(1000, 1000)).is(201);
}

#[test]
fn an_account_that_calls_too_fast_gets_429_and_others_are_still_served() {
    let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", "2").serve(&[]);
    let (hasty, patient) = (server.api("hasty"), server.api("patient"));
    hasty.get("/games").ok();
    hasty.get("/games").ok();

    let answer = hasty.get("/games");
    assert!(answer.headers.contains_key("retry-after"));
    answer.refused(429);
    patient.get("/games").ok();
}
