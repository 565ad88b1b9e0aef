//! Words on a route that cannot be said come back to the player in his report.

use crate::harness::*;

/// Palmer's next report, after he has set out to speak to Cruft and then to Grose.
fn report_after_ride(battle: &Value, meanwhile: impl Fn(&Game)) -> String {
    let server = Server::start();
    let game = server.game(battle);
    let stops =
        json!([{"force": "cruft", "text": "Burn the wagons."}, {"force": "grose", "text": "Save the guns."}]);
    game.api.put("/forces/palmer/route", &json!({"turn": 1, "stops": stops})).ok();
    meanwhile(&game);
    game.play(1);
    server.await_mail("palmer", "turn 2").text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn words_for_a_force_with_no_way_to_it_are_handed_back() {
    let mut battle = skirmish();
    // A river runs the length of the map, between Palmer and Cruft.
    battle["map"]["terrain"] = json!(vec![format!("{}w{}", ".".repeat(41), ".".repeat(158)); 100]);
    let report = report_after_ride(&battle, |_| ());
    assert_has(&report, "and gave up that stop. You could not say to Cruft: Burn the wagons.");
    assert_lacks(&report, "Save the guns.");
}

#[test]
fn words_for_every_stop_are_handed_back_when_the_enemy_or_the_moderator_ends_the_ride() {
    let mut barred = built_in_skirmish();
    barred["forces"][2]["hex"] = json!([50, 44]);
    let picket = |row: u32| json!({"id": format!("picket-{row}"), "name": format!("Picket {row}"), "side": "rebel", "level": "brigade", "commander": "polk", "hex": [45, row], "arm": "infantry", "strength": 400, "facing": "NW"});
    barred["forces"].as_array_mut().unwrap().extend((38..=50).map(picket));
    let off_the_map = |game: &Game| drop(game.api.patch("/forces/palmer", &json!({"off_map": true})).ok());
    for (report, why) in [
        (report_after_ride(&barred, |_| ()), "You came upon the enemy"),
        (report_after_ride(&skirmish(), off_the_map), "You are not on the field, and gave up"),
    ] {
        assert_has(&report, why);
        assert_has(
            &report,
            "You could not say to Cruft: Burn the wagons. You could not say to Grose: Save the guns.",
        );
    }
}
