//! The replay of a finished game.

use fantoccini::key::Key;

use super::Battle;
use crate::{
    harness::*,
    story::{eventful_skirmish, game_of_awkward_words},
};

impl Battle {
    /// Stones River, with every seat left to an automatic general.
    pub(super) fn left_to_the_generals() -> Self {
        let mut battle = with(stones_river(), json!({"battlefield": "built_in"}));
        battle["rules"]["field"]["automatic_generals"] = json!(true);
        battle["forces"].as_array_mut().unwrap().iter_mut().for_each(|force| force["player"] = Value::Null);
        let server = Server::start();
        Self { browser: Chromium::start(), game: server.game(&battle), server }
    }

    /// The same, fought for some turns and then ended, with its story open.
    pub(super) fn fought_out(turns: u32) -> Self {
        let battle = Self::left_to_the_generals();
        // What a tap finds depends on where the troops and their names have come to lie.
        Database::of(&battle.server).run(&format!("UPDATE games SET secret = '{:040}'", 2));
        (1..=turns).for_each(|turn| battle.game.play(turn));
        battle.game.api.act("/end").ok();
        battle.moderate();
        battle.browser.press("Read the whole story");
        battle
    }

    /// Opens the story's file from the disk, once the server is gone.
    fn open_file(server: Server, game: &Game) -> (Chromium, tempfile::TempDir) {
        let file =
            server.visitor_by(&server.admin_link()).download(&format!("{}/story/story.html", game.path()));
        drop(server);
        let (browser, folder) = (Chromium::start(), tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("story.html"), file).unwrap();
        browser.open(&format!("file://{}/story.html", folder.path().display()));
        (browser, folder)
    }
}

/// Touches a hex on one of the maps, and returns what the page then says of it.
fn touch(browser: &Chromium, map: &str, hex: [u32; 2]) -> String {
    browser.click_hex_on(&format!("{map} .map"), hex);
    browser.run("return document.getElementById('readout').textContent", &[]).as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_file_replays_a_game_from_the_disk_by_keyboard_touch_and_play_button() {
    let server = Server::start();
    let game = eventful_skirmish(&server);
    game.api.act("/end").ok();
    let (browser, _folder) = Battle::open_file(server, &game);
    browser.await_text("Turn 1: 12:00");
    assert_has(
        &touch(&browser, "#truth", [151, 80]),
        "A courier from Bragg to Polk, sent 12:00, 31 Dec, killed.",
    );

    browser.run("document.getElementById('slider').focus()", &[]);
    browser.keys(&[Key::End]);
    browser.await_text("The end: 13:00");
    assert_lacks(&browser.text(), "Turn 1: 12:00");
    browser.choose("#general", "bragg");
    assert_has(&touch(&browser, "#truth", [120, 60]), "Polk. Hex 120,60.");
    assert_has(
        &touch(&browser, "#belief", [152, 80]),
        "Polk. Looked for here, and not found. Really in hex 120,60. Hex 152,80.",
    );
    assert_lacks(&touch(&browser, "#belief", [40, 44]), "Palmer");

    browser.click("#figures .honour a");
    assert_has(
        browser.run("return document.activeElement.textContent", &[]).as_str().unwrap(),
        "Come back at once.",
    );
    browser.click("#only-his");
    let shown = "return document.getElementById('chapter').innerText";
    let shown = browser.run(shown, &[]).as_str().unwrap().to_owned();
    assert!(shown.contains("Attack at noon.") && !shown.contains("Come back at once."), "{shown}");

    browser.click("#play");
    browser.await_text("The end: 13:00");
    assert_eq!(browser.run("return document.getElementById('play').textContent", &[]), "Play");
    assert_eq!(browser.run("return performance.getEntriesByType('resource').filter(({name}) => !name.startsWith('data:')).length", &[]), 0);
    assert_eq!(browser.serious_findings(), [""; 0]);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn what_users_typed_stays_text_in_the_file() {
    let server = Server::start();
    let game = game_of_awkward_words(&server);
    let (browser, _folder) = Battle::open_file(server, &game);
    browser.await_text("Turn 1: 12:00");
    assert_has(&touch(&browser, "#truth", [40, 44]), "</script></noscript><img src=x");
    browser.open_every_fold();
    assert_has(&browser.text(), "<img src=x onerror=window.isBroken=1>");
    assert_eq!(browser.run("return document.querySelectorAll('img, i, u').length", &[]), 0);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_file_of_several_parcels_shows_what_the_server_shows() {
    let Battle { browser, game, server } = Battle::fought_out(2);
    let file = server.visitor_by(&server.admin_link()).download(&format!("{}/story/story.html", game.path()));
    let file = String::from_utf8(file).unwrap();
    let parcels = file.split_once("\"parcels\":[").unwrap().1.split_once(']').unwrap().0;
    assert!(parcels.contains(','), "there is only one parcel");
    let at_the_end = |browser: &Chromium| {
        browser.await_text("Turn 1: ");
        browser.run("document.getElementById('slider').focus()", &[]);
        browser.keys(&[Key::End]);
        browser.await_text("The end: ");
        let hexes = [[19, 45], [22, 35], [30, 35], [32, 14], [24, 42], [20, 50]];
        ["#truth", "#belief"].map(|map| hexes.map(|hex| touch(browser, map, hex)))
    };
    let served = at_the_end(&browser);
    assert!(served.iter().all(|map| map.concat().contains("McCook")), "{served:#?}");
    drop(browser);
    let (browser, _folder) = Battle::open_file(server, &game);
    assert_eq!(at_the_end(&browser), served);
}
