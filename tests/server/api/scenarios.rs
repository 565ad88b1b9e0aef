//! Making a game from a scenario.

use crate::harness::*;

#[test]
fn a_new_game_opens_at_turn_one_and_each_player_gets_his_own_briefing() {
    let mut scenario = skirmish();
    scenario["sides"][0]["briefing"] = "Hold the turnpike.".into();
    scenario["sides"][1]["briefing"] = "Turn their right.".into();
    let server = Server::start();
    let game = server.game(&scenario);

    assert_fields(
        &game.summary(),
        json!({"name": "Skirmish", "turn": 1, "time": "1862-12-31T12:00", "state": "open"}),
    );
    for (player, own, enemys) in [("palmer", "turnpike", "their right"), ("bragg", "their right", "turnpike")]
    {
        let invitation = server.await_mail(player, "invitation");
        assert_eq!(invitation.recipients, [address(player)]);
        for body in [&invitation.text, &invitation.html] {
            assert_has(body, own);
            assert_lacks(body, enemys);
        }
    }
}

#[test]
fn a_broken_scenario_lists_every_fault_and_stores_nothing() {
    let broken = scenario(json!([
        {"id": "palmer", "level": "division", "hex": [40, 44], "player": address("palmer")},
        {"id": "astray", "level": "brigade", "hex": [400, 44]},
        {"id": "orphan", "level": "brigade", "hex": [1, 1], "commander": "nobody"},
        {"id": "zouave", "level": "unit", "hex": [1, 1], "side": "french"},
        {"id": "unreachable", "level": "unit", "hex": [1, 1], "player": "no address"},
    ]));
    let server = Server::start();
    let admin = server.admin();

    let answer = admin.post("/games", &broken);
    let faults: Vec<String> = serde_json::from_value(answer.body["faults"].clone()).unwrap();
    answer.refused(422);
    assert_eq!(faults.len(), 4, "{faults:#?}");
    for (force, cause) in
        [("astray", "400,44"), ("orphan", "nobody"), ("zouave", "french"), ("unreachable", "no address")]
    {
        assert!(
            faults.iter().any(|fault| fault.contains(force) && fault.contains(cause)),
            "{force}: {faults:#?}"
        );
    }
    assert_eq!(admin.get("/games").ok()["games"], json!([]));
    assert_eq!(
        server.visitor_by(&server.admin_link()).open("/admin/mail").ok().text_of("tbody"),
        "No mail has been written yet."
    );
}

#[test]
fn a_game_that_is_being_set_up_takes_no_orders_until_it_is_started() {
    let server = Server::start();
    let game = server.game(&with(skirmish(), json!({"setup": true})));
    let advance = order(1, "palmer", "cruft", "Advance.");
    assert_eq!(game.summary()["state"], "setup");
    game.api.post("/dispatches", &advance).refused(409);
    game.api.act("/turns/1/close").refused(409);

    game.api.act("/start").ok();
    server.await_mail("palmer", "invitation");
    game.api.post("/dispatches", &advance).is(201);
}
