//! The manual's pictures. `SCREENSHOTS=docs/images cargo test screenshots -- --ignored` renews them.

use std::{env, fs, path::PathBuf};

use super::{Battle, eventful_turn::NOTE, with_tame_dice};
use crate::harness::*;

/// A page with its map, at 1440 by 900.
const MOST_BYTES: usize = 900_000;

/// The tamed tables let a natural 2 pass, which would mislead a reader. So for the manual the game is
/// dealt again until the rolls in view would come out the same on the standard tables.
fn battle_with_likely_dice() -> (Battle, (String, String)) {
    let mut battle = Battle::new();
    loop {
        let orders = battle.write_eventful_orders();
        if env::var_os("SCREENSHOTS").is_none() {
            return (battle, orders);
        }
        battle.game.close(1);
        let entries = [&orders.0, &orders.1].map(|id| battle.game.entry(id));
        let unlikely = |event: &&Value| event["roll"]["total"].as_u64().is_some_and(|total| total < 6);
        // The blunder itself is the one low roll that is meant.
        if entries.iter().flat_map(|entry| entry["events"].as_array().unwrap()).filter(unlikely).count() == 1
        {
            battle.game.api.act("/turns/1/rewind").ok();
            return (battle, orders);
        }
        battle.server = Server::start();
        battle.game = battle.server.game(&with_tame_dice(stones_river()));
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_manuals_screenshots_are_taken_from_a_played_turn() {
    let spare = tempfile::tempdir().unwrap();
    let folder = env::var_os("SCREENSHOTS").map_or_else(|| spare.path().to_owned(), PathBuf::from);
    fs::create_dir_all(&folder).unwrap();
    let (battle, orders) = battle_with_likely_dice();
    let take = |name: &str, place: &str| {
        battle.browser.resize(1440, 900);
        let png = battle.browser.screenshot(place);
        fs::write(folder.join(format!("{name}.png")), &png).unwrap();
        assert!(png.len() < MOST_BYTES, "{name}.png has {} bytes", png.len());
    };

    battle.play_eventful_turn(orders, |stage, place| {
        if stage == "ready" {
            battle.open("/preview?force=mccook");
            assert_has(&battle.browser.text(), NOTE);
            take("preview", "body");
            battle.open("");
        } else {
            take(stage, place);
        }
    });
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_storys_screenshot_is_taken_from_a_fought_battle() {
    let folder = env::var_os("SCREENSHOTS").map(PathBuf::from);
    let turns = if folder.is_some() { 12 } else { 2 };
    let battle = Battle::fought_out(turns);
    battle.browser.resize(1100, 1150);
    battle.open(&format!("/story#turn-{}", turns / 2 + 1));
    battle.browser.await_map();
    battle.browser.click("#armies");
    battle.browser.await_text(&format!("Turn {}: ", turns / 2 + 1));
    let png = battle.browser.screenshot("body");
    if let Some(folder) = folder {
        fs::write(folder.join("story.png"), &png).unwrap();
    }
    assert!(png.len() < MOST_BYTES, "story.png has {} bytes", png.len());
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_desks_screenshot_is_taken_in_the_thick_of_a_battle() {
    let folder = env::var_os("SCREENSHOTS").map(PathBuf::from);
    let (battle, turns) = (Battle::left_to_the_generals(), if folder.is_some() { 5 } else { 1 });
    (1..turns).for_each(|turn| battle.game.play(turn));
    battle.game.api.put("/seats/hardee", &json!({"player": address("hardee")})).ok();
    battle.game.play(turns);
    battle.browser.resize(1440, 900);
    battle.play_as("hardee");
    battle.browser.choose("#write-to", "cleburne");
    battle.browser.type_in(
        "#write-text",
        "Attack 1000 yards north. If you are pressed, fall back to the Widow Smith house.",
    );
    battle.browser.await_text("withdraw to Widow Smith house.");
    let png = battle.browser.screenshot("body");
    if let Some(folder) = folder {
        fs::write(folder.join("desk.png"), &png).unwrap();
    }
    assert!(png.len() < MOST_BYTES, "desk.png has {} bytes", png.len());
}
