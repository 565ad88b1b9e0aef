//! The manual's pictures. `SCREENSHOTS=docs/images cargo test screenshots -- --ignored` renews them.

use std::{env, fs, path::PathBuf};

use super::{Battle, eventful_turn::NOTE};
use crate::harness::*;

const MOST_BYTES: usize = 250_000;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_manuals_screenshots_are_taken_from_a_played_turn() {
    let spare = tempfile::tempdir().unwrap();
    let folder = env::var_os("SCREENSHOTS").map_or_else(|| spare.path().to_owned(), PathBuf::from);
    fs::create_dir_all(&folder).unwrap();
    let battle = Battle::new();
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

    battle.play_eventful_turn(|stage, place| {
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
