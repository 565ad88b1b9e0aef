//! What a turn costs the moderator.

use fantoccini::key::Key;

use super::{
    Battle,
    eventful_turn::{NOTE, REASON},
};
use crate::harness::*;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_turn_with_no_exceptions_takes_at_most_3_clicks() {
    let battle = Battle::new();
    battle.write_routine_orders();
    battle.moderate();

    battle.browser.press("Close the turn and roll");
    assert_has(&battle.browser.text(), "Exceptions\nNone.");
    assert_has(&battle.browser.text(), "Move your division into the cedars");
    battle.browser.press("Publish the turn");

    let clicks = battle.browser.take_clicks();
    println!("A turn with no exceptions: {clicks} clicks");
    assert!(clicks <= 3, "{clicks} clicks");
    assert_fields(&battle.game.summary(), json!({"turn": 2, "state": "open"}));
    assert_has(&battle.server.await_mail("thomas", "turn 2").text, "From: Gen. Rousseau");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_turn_with_a_blunder_an_overrule_a_move_and_a_picture_takes_at_most_20_clicks() {
    let battle = Battle::new();
    let played = battle.play_eventful_turn(battle.write_eventful_orders(), |_, _| ());

    let clicks = battle.browser.take_clicks();
    println!("A turn with a blunder, an overrule, a move and a picture: {clicks} clicks and drags");
    assert!(clicks <= 20, "{clicks} clicks and drags");
    let Battle { game, server, browser } = &battle;
    assert_eq!(game.entry(&played.blundered)["execution"], "blunder");
    assert_eq!(game.entry(&played.overruled)["implementation"], "delayed");
    let hexes =
        ["mccown", "ector", "rains", "mcnair", "douglas", "cleburne"].map(|id| game.force(id)["hex"].take());
    assert_eq!(json!(hexes), json!([[23, 52], [22, 50], [18, 51], [26, 49], [22, 51], [29, 58]]));
    let report = server.await_mail("mccook", "turn 2");
    assert_has(&report.text, NOTE);
    assert!(report.files.contains(&played.picture));
    assert_lacks(&server.await_mail("thomas", "turn 2").text, NOTE);
    browser.press("Rulings");
    assert_has(&browser.text(), REASON);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_force_is_moved_with_the_keyboard_alone() {
    let battle = Battle::new();
    battle.game.close(1);
    battle.moderate();
    battle.open("/map");
    let Battle { browser, game, .. } = &battle;

    let tab_reaches_the_map = |_| {
        browser.keys(&[Key::Tab]);
        browser.run("return document.activeElement.ariaLabel", &[]) == "Map"
    };
    assert!((0..30).any(tab_reaches_the_map), "Tab is too long in reaching the map");
    browser.keys(&['s', 'c', 'r', 'i']);
    assert_eq!(browser.run("return document.activeElement.dataset.force", &[]), "scribner");
    browser.keys(&[Key::Left, Key::Escape, Key::Right, Key::Right, Key::Up, Key::Enter]);
    browser.await_text("is moved to hex 32,14.");

    assert_eq!(browser.take_clicks(), 0);
    game.publish(1);
    assert_eq!(game.force("scribner")["hex"], json!([32, 14]));
}
