//! The manual's pictures. `SCREENSHOTS=docs/images cargo test screenshots -- --ignored` renews them.

use std::{env, fs, path::PathBuf};

use super::{Battle, eventful_turn::NOTE, with_tame_dice};
use crate::harness::*;

const MOST_BYTES: usize = 400_000;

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
        // The sheet's table and the desk's map lie below the first screenful.
        let height = match name {
            "action-sheet" => 1400,
            "desk" => 1100,
            _ => 800,
        };
        battle.browser.resize(1100, height);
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

    battle.browser.press("Your games");
    battle.browser.press("Sign out");
    battle.browser.sign_in(&battle.server.await_mail("crittenden", "turn 2").link());
    assert_has(&battle.browser.text(), "From: Gen. Palmer");
    battle.browser.choose("#write-to", "t-wood");
    battle.browser.type_in("#write-text", "Do not cross the river. Support Palmer at the Round Forest.");
    take("desk", "body");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_storys_screenshot_is_taken_from_a_fought_battle() {
    let folder = env::var_os("SCREENSHOTS").map(PathBuf::from);
    let turns = if folder.is_some() { 12 } else { 2 };
    let battle = Battle::fought_out(turns);
    battle.browser.resize(1100, 1150);
    battle.open(&format!("/story#turn-{}", turns / 2 + 1));
    battle.browser.click("#armies");
    battle.browser.await_text(&format!("Turn {}: ", turns / 2 + 1));
    let png = battle.browser.screenshot("body");
    if let Some(folder) = folder {
        fs::write(folder.join("story.png"), &png).unwrap();
    }
    assert!(png.len() < 2 * MOST_BYTES, "story.png has {} bytes", png.len());
}
