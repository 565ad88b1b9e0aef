//! What JavaScript adds to a player's desk.

use super::Battle;
use crate::harness::*;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn clicking_a_landmark_puts_its_name_in_the_order() {
    let battle = Battle::new();
    battle.play_as("crittenden");
    let browser = &battle.browser;

    browser.click_hex([42, 17]);
    browser.type_in("#write-text", "Advance to the");
    browser.click_hex([40, 21]);
    assert_eq!(browser.value("#write-text"), "Advance to the Round Forest");
    browser.press("Save the dispatch");
    assert_fields(&battle.game.file()[0], json!({"to": "t-wood", "text": "Advance to the Round Forest"}));
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_landmarks_name_is_clicked_through_a_regiment_that_stands_on_it() {
    let server = Server::start();
    let game = server.game(&scenario(json!([
        {"id": "hazen", "level": "brigade", "hex": [42, 44], "player": address("hazen")},
        {"id": "ninth", "level": "unit", "commander": "hazen", "hex": [40, 44]},
    ])));
    let battle = Battle { game, server, browser: Chromium::start() };
    battle.play_as("hazen");
    battle.browser.click("[data-force=ninth] > text");
    assert_eq!(battle.browser.value("#write-text"), "Round Forest");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn clicking_hexes_plans_a_route_and_shows_its_movement_points() {
    let mut field = stones_river();
    // On open ground the cost is known: 2 a hex.
    field["map"].as_object_mut().unwrap().retain(|name, _| ["width", "height"].contains(&name.as_str()));
    let server = Server::start();
    let battle = Battle { game: server.game(&field), server, browser: Chromium::start() };
    battle.play_as("mccook");
    let browser = &battle.browser;

    browser.press("Plan a route");
    browser.click_hex([22, 32]);
    browser.await_text("Hex 22,32: 6 of 24 MP.");
    browser.click_hex([24, 32]);
    browser.await_text("Hex 24,32: 10 of 24 MP.");
    let marks =
        browser.run("return [...document.querySelectorAll('.stop-mark')].map(mark => mark.textContent)", &[]);
    assert_eq!(marks, json!(["6 MP", "10 MP"]));

    battle.game.play(1);
    assert_eq!(battle.game.force("mccook")["hex"], json!([24, 32]));
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_draft_survives_a_reload_and_is_gone_once_saved() {
    let battle = Battle::new();
    battle.play_as("thomas");
    let browser = &battle.browser;

    browser.choose("#write-to", "negley");
    browser.type_in("#write-text", "Hold the cedars.");
    browser.reload();
    assert_eq!([browser.value("#write-to"), browser.value("#write-text")], ["negley", "Hold the cedars."]);
    assert_eq!(battle.game.file(), json!([]));

    browser.press("Save the dispatch");
    assert_eq!(each(&battle.game.file(), "text"), ["Hold the cedars."]);
    assert_eq!(browser.value("#write-text"), "");
    browser.reload();
    assert_eq!(browser.value("#write-text"), "");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_landmark_is_also_taken_from_a_list_and_from_a_zoomed_map() {
    let battle = Battle::new();
    battle.play_as("crittenden");
    let browser = &battle.browser;
    let width = || browser.run("return document.querySelector('svg').clientWidth", &[]).as_u64().unwrap();

    browser.choose("#write-landmark", "Overall Creek");
    browser.click("#write-put");
    let before = width();
    browser.click("[data-zoom]");
    assert!(width() > before);
    browser.click_hex([40, 21]);
    assert_eq!(browser.value("#write-text"), "Overall Creek Round Forest");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_name_that_fits_two_places_is_settled_with_a_tap() {
    let (server, mut scenario) = (Server::start(), built_in_skirmish());
    let landmarks = scenario["map"]["landmarks"].as_array_mut().unwrap();
    landmarks.extend(
        [("Smith House", 30), ("Smith Mill", 34)].map(|(name, row)| json!({"name": name, "hex": [30, row]})),
    );
    let battle = Battle { game: server.game(&scenario), server, browser: Chromium::start() };
    battle.play_as("palmer");
    let browser = &battle.browser;

    browser.choose("#write-to", "cruft");
    browser.type_in("#write-text", "March to Smith's and entrench.");
    browser.await_text("I mean Smith Mill");
    browser.click("[data-choices] button:last-child");
    browser.await_text("Its steps: Move to Smith Mill. Then hold your ground behind breastworks.");
    assert_eq!(browser.value("#write-text"), "March to Smith Mill and entrench.");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn an_order_is_read_back_as_it_is_typed_and_its_steps_can_be_corrected() {
    let server = Server::start();
    let battle = Battle { game: server.game(&built_in_skirmish()), server, browser: Chromium::start() };
    battle.play_as("palmer");
    let browser = &battle.browser;

    browser.choose("#write-to", "cruft");
    browser.type_in("#write-text", "March to the Cowan House. If it rains, withdraw.");
    browser.await_text("Not read as a step: “If it rains, withdraw”");
    browser.click(".steps summary");
    assert_eq!(browser.value("#write-steps"), "Move to Cowan House.");
    browser.type_in("#write-steps", " Then face east.");
    browser.await_text("Its steps: Move to Cowan House. Then hold your ground facing east.");
    browser.resize(390, 800);
    assert_eq!((browser.serious_findings(), browser.overflow()), (Vec::new(), 0));

    browser.reload();
    browser.await_text("Then hold your ground facing east.");
    browser.press("Save the dispatch");
    let steps = json!([{"do": "move", "place": "Cowan House"}, {"do": "hold", "facing": "east"}]);
    assert_eq!(battle.game.file()[0]["intent"]["steps"], steps);
}
