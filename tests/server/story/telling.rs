use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::ZlibDecoder;
use regex::Regex;
use scraper::Html;

use super::{download, eventful_skirmish, game_of_awkward_words, moderator};
use crate::harness::*;

/// What a browser without scripts shows.
fn words(html: &str) -> String {
    let page = Html::parse_document(&html.replace("noscript", "div"));
    page.root_element().text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The replay's reels and things, unpacked.
fn film(html: &str) -> Value {
    let (_, data) = html.split_once("id=\"film-data\">").unwrap();
    let film: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let unpack = |packed: &Value| -> Vec<Value> {
        let bytes = BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap();
        serde_json::from_reader(ZlibDecoder::new(&bytes[..])).unwrap()
    };
    let reels = film["reels"].as_object().unwrap().iter().map(|(id, reel)| (id.clone(), unpack(reel)));
    let things = film["parcels"].as_array().unwrap().iter().flat_map(unpack);
    json!({"reels": reels.collect::<Value>(), "things": things.collect::<Value>()})
}

#[test]
fn the_story_opens_at_the_end_to_the_games_people_and_to_nobody_else() {
    let server = Server::start();
    let game = eventful_skirmish(&server);
    let turn = server.visitor().sign_in(&server.admin_link()).follow("Moderate");
    turn.follow("People").form("Invite").send(&[("email", &address("watcher"))]);
    let [player, observer] =
        ["bragg", "watcher"].map(|name| server.visitor_by(&server.await_mail(name, "invitation").link()));
    let stranger = server.visitor_by(server.run(&["login", &address("stranger"), "--admin"]).ok().trim());
    let (moderator, nobody) = (moderator(&server), server.visitor());
    let statuses = || {
        [&player, &observer, &moderator, &stranger, &nobody].map(|visitor| {
            let all = ["", "/story.html", "/dice.jsonl"]
                .map(|part| visitor.open(&format!("{}/story{part}", game.path())).status);
            assert!(all.iter().all(|status| *status == all[0]), "{all:?}");
            all[0]
        })
    };
    assert_eq!(statuses(), [409, 409, 409, 404, 401]);
    assert_lacks(&player.open("/").text(), "whole story");

    assert_has(&turn.follow("Rewind or end").text_of("#end"), "the secret of the dice");
    game.api.act("/end").ok();
    assert_eq!(statuses(), [200, 200, 200, 404, 401]);
    for place in [
        "/".to_owned(),
        format!("{}/forces/bragg", game.path()),
        format!("{}/forces/bragg/reports", game.path()),
    ] {
        assert_eq!(player.open(&place).follow("Read the whole story").text_of("h1"), "Skirmish");
    }
    for name in ["palmer", "watcher", "moderator"] {
        let page = server.visitor().sign_in(&server.await_mail(name, "the game has ended").link());
        assert_eq!(page.url.path(), format!("{}/story", game.path()));
    }

    assert_has(&turn.follow("Rewind or end").text_of("#rewind"), "draws a new secret");
    game.api.act("/turns/4/rewind").ok();
    assert_eq!(statuses(), [409, 409, 409, 404, 401]);
    game.play(4);
    game.api.act("/end").ok();
    assert_has(&words(&download(&player, &game, "story.html")), "in 4 turns");
}

#[test]
fn each_order_is_told_with_its_fate_and_the_figures_pick_the_right_ones() {
    let server = Server::start();
    let game = eventful_skirmish(&server);
    game.api.write(&order(4, "bragg", "polk", "Too late."));
    game.api.act("/end").ok();
    let story = words(&download(&moderator(&server), &game, "story.html"));
    for told in [
        "Turn 1: 12:00, 31 December 1862",
        "March to the Round Forest.It arrived at once. He blundered.",
        "Blunder, 12:00 (turn 1). Overruled. The server had",
        "(“He had the map upside down.”)",
        "Attack at noon.It never arrived: the courier was killed.",
        "We are few.It never arrived: the courier was captured. Bragg of the enemy read it.",
        "Too late.It had not left when the game ended.",
        "The slowest dispatch Palmer’s order to Grose, 12:00Come back at once. It was 40 minutes on the road.",
        "The order that never came Bragg’s order to Polk",
        "The worst blunder Palmer’s order to Cruft",
        "Most in the dark Bragg",
        "The busiest pen Palmer He sent 3 dispatches.",
    ] {
        assert_has(&story, told);
    }
}

#[test]
fn a_captured_reply_is_not_told_as_a_captured_order() {
    let server = Server::start();
    let game = server.game(&skirmish());
    game.send(&order(1, "palmer", "cruft", "Hold."), json!({"reply": [1, 1, 1, 1]}));
    game.play(1);
    game.api.act("/end").ok();
    let story = download(&moderator(&server), &game, "story.html");
    assert_has(&story, "The reply was lost. Bragg of the enemy read the reply.");
}

#[test]
fn the_replay_sends_only_changes_and_keeps_belief_apart_from_truth() {
    let server = Server::start();
    let game = eventful_skirmish(&server);
    game.api.act("/end").ok();
    let film = film(&download(&moderator(&server), &game, "story.html"));
    // The things that come or go in a turn, on one man's map or on the true one.
    let changes = |reel: &str, turn: usize, about: &str| -> Vec<Value> {
        let steps = film["reels"][reel][turn - 1].as_array().unwrap().iter();
        let things = steps.scan(0, |number, step| {
            *number += step.as_u64().unwrap() as usize;
            Some(film["things"][*number].clone())
        });
        things.filter(|thing| thing["about"].as_str().is_some_and(|text| text.contains(about))).collect()
    };
    let hexes = |things: Vec<Value>| things.iter().map(|thing| thing["hex"].clone()).collect::<Vec<_>>();
    let [before, after] = hexes(changes("", 2, "Polk")).try_into().unwrap();
    assert_ne!(before, after);
    assert_eq!(changes("", 3, "Polk"), [] as [Value; 0]);
    // He finds Polk gone from where he stood, and never learns where to.
    assert_eq!(hexes(changes("bragg", 2, "Polk")), [before.clone(), before]);
    let everything = film["things"].to_string();
    assert_has(&everything, ", killed.");
    assert_has(&everything, ", captured.");
}

#[test]
fn the_files_hold_no_address_or_key_and_refer_to_nothing_outside() {
    let server = Server::start();
    let game = game_of_awkward_words(&server);
    let visitor = moderator(&server);
    let [file, record] = ["story.html", "dice.jsonl"].map(|name| download(&visitor, &game, name));
    let private = Regex::new(r"\S@\w|private\.test|example\.test|/link/|/calendar/|127\.0\.0\.1").unwrap();
    for text in [&file, &film(&file).to_string(), &record] {
        assert_eq!(private.find(text).map(|found| &text[found.start() - 20..found.end() + 20]), None);
        assert_lacks(text, &game.id);
        assert_has(text, "(address removed)");
    }
    let page = Html::parse_document(&file.replace("noscript", "div"));
    let elements = || page.root_element().descendent_elements();
    let outside = elements().filter_map(|element| element.attr("src").or(element.attr("href")));
    let outside =
        outside.filter(|place| !place.starts_with('#')).map(|place| place.split(',').next().unwrap());
    assert_eq!(outside.collect::<Vec<_>>(), ["data:", "data:image/png;base64"]);
    let scripts = elements().filter(|element| element.value().name() == "script");
    let kinds: Vec<_> = scripts.map(|script| script.attr("type").unwrap()).collect();
    assert_eq!(kinds, [&["application/json"; 4][..], &["module"]].concat());
    assert_has(&words(&file), "<img src=x onerror=window.isBroken=1> <!-- chapters --> (address removed)");
    assert_has(&film(&file)["things"].to_string(), "</script><b>");
    assert_has(&super::dice::verify(&server, &record).ok(), "the dice check out");

    // The page has the note's picture, and the other side may now see it.
    let bragg = server.visitor_by(&server.await_mail("bragg", "invitation").link());
    let page = String::from_utf8(bragg.download(&format!("{}/story", game.path()))).unwrap();
    let address = page.split('"').find(|part| part.starts_with("pictures/")).unwrap();
    assert_eq!(bragg.download(&format!("{}/{address}", game.path())), picture());
}
