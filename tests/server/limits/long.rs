//! The largest of everything, and the costliest files that are within the limits on size.

use super::{
    Capped, MEGABYTE,
    bodies::{assert_refused, padded},
    host, roster,
};
use crate::harness::*;

fn capped() -> Capped {
    Capped::within(2048, if cfg!(debug_assertions) { 900 } else { 120 })
}

/// Each side's commander writes an order, and the turn is played and reported.
fn play_a_turn(capped: &Capped, battle: &Value) {
    let game = capped.server.game(battle);
    for (from, to) in [("f0", "f2"), ("f1", "f3")] {
        let steps = json!({"intent": {"steps": [{"do": "move", "direction": "south"}]}});
        let order = order(1, from, to, "Move south.");
        game.send(&if battle["battlefield"] == "built_in" { with(order, steps) } else { order }, json!({}));
    }
    game.play(1);
    capped.server.await_mail("grant", "turn 2]");
    capped.moderator.open(&game.path()).ok();
    assert_eq!(game.summary()["turn"], 2);
}

#[test]
#[ignore = "a long run"]
fn a_game_of_20_000_forces_plays_a_turn_and_takes_no_more() {
    let capped = capped();
    play_a_turn(&capped, &host(20_000));
    let game = capped.server.game(&with(host(20_000), json!({"setup": true})));
    let force = json!({"id": "more", "name": "More", "side": "union", "level": "unit", "hex": [1, 1]});
    assert_has(
        &game.api.post("/rulings", &json!({"ruling": {"kind": "reinforce", "force": force}})).refused(422),
        "at most 20000",
    );
}

#[test]
#[ignore = "a long run"]
fn a_game_of_20_000_forces_plays_a_turn_on_the_built_in_battlefield() {
    play_a_turn(&capped(), &with(host(20_000), json!({"battlefield": "built_in"})));
}

#[test]
#[ignore = "a long run"]
fn a_roster_of_20_000_forces_becomes_a_game() {
    let capped = capped();
    let preview = capped.bring(roster(20_000).as_bytes()).ok();
    let made = preview.form("Open this battle").send(&[("name", "Host")]).press("Start the game");
    Game::find(&capped.server.admin(), made.url.path().split('/').nth(2).unwrap()).play(1);
}

#[test]
#[ignore = "a long run"]
fn a_wooded_map_of_1000_by_1000_plays_a_turn_on_either_battlefield() {
    let rows = |letters: &[u8]| -> Vec<String> {
        let letter =
            |x: usize, y: usize| char::from(letters[(x / 7 + y / 5 * 3 + x * y / 900) % letters.len()]);
        (0..1000).map(|y| (0..1000).map(|x| letter(x, y)).collect()).collect()
    };
    let pike = json!({"kind": "pike", "through": [[0, 1], [999, 998]]});
    let map = json!({"width": 1000, "height": 1000, "terrain": rows(b"..f.d.o"), "elevation": rows(b"0112"), "roads": [pike]});
    for battlefield in ["moderator", "built_in"] {
        play_a_turn(&capped(), &with(host(200), json!({"map": map, "battlefield": battlefield})));
    }
}

#[test]
#[ignore = "a long run"]
fn a_scenario_of_25_mb_is_taken_and_so_is_one_that_unpacks_to_250() {
    let capped = capped();
    let (status, made) = capped.post("/api/v1/games", padded(&skirmish(), 25 * MEGABYTE));
    assert_eq!(status, 201, "{made}");
    Game::find(&capped.server.admin(), made.parse::<Value>().unwrap()["id"].as_str().unwrap()).play(1);

    let unpacked = String::from_utf8(padded(&skirmish(), 250 * MEGABYTE)).unwrap();
    // The form's other fields count toward the limit.
    for file in [padded(&skirmish(), 25 * MEGABYTE - 2000), zipped(&[("a.json", &unpacked)])] {
        let made = capped.bring(&file).ok().press("Open this battle").press("Start the game");
        Game::find(&capped.server.admin(), made.url.path().split('/').nth(2).unwrap()).play(1);
    }
}

#[test]
#[ignore = "a long run"]
fn files_that_are_within_the_limits_and_hold_only_marks_are_refused() {
    let capped = capped();
    let filled = |start: &str, piece: &str, megabytes: usize| {
        start.to_owned() + &piece.repeat(megabytes * MEGABYTE / piece.len())
    };
    for (start, piece) in [
        ("{\"forces\": [", "0,"),
        ("{\"forces\": [", "{\"a\":0},"),
        ("name = 1\n", "[[a.b.c.d]]\n"),
        ("name = ", "a "),
    ] {
        assert_refused(capped.post("/api/v1/games", filled(start, piece, 24)), 422, "far more than a battle");
    }
    let attributes: String = ('a'..='z').map(|name| format!(" {name}=\"\"")).collect();
    for (name, start, piece, why) in [
        ("a.json", "{\"forces\": [", "0,", "far more than a battle"),
        ("a.map", "1\n9 9\n", "\n", "damaged or cut short"),
        ("a.scn", "9\nFord\n1862 9 17 6 0 0 0 1 36\n", "\n", "cut short"),
        ("a.oob", "3\n", "Union L 1 1 1 A\n", "more than 100000 entries"),
        ("a.csv", "Name,Side,Level,Hex\n", "a,b,c,d\n", "more than 20000 rows"),
        ("a.tmx", "<map>", &format!("<a{attributes}/>"), "far more than a map"),
    ] {
        assert_has(&capped.bring(&zipped(&[(name, &filled(start, piece, 249))])).is(422).refusal(), why);
    }
    capped.assert_untouched();
}

#[test]
#[ignore = "a long run"]
fn a_mail_of_25_mb_is_read_whatever_fills_it() {
    let capped = capped();
    let room = 25 * MEGABYTE - 1000;
    let filled = |line: &str| line.repeat(room / line.replace('\n', "\r\n").len());
    for part in [
        format!("image/png\nContent-Transfer-Encoding: base64\n\n{}", filled(&("AAAA".repeat(19) + "\n"))),
        format!("image/png\n{}", filled("a:\n")),
        format!("image/png\n\n{}", filled("--b\nContent-Type: text/html\n\n<br>\n")),
    ] {
        assert_has(&capped.exchange(&capped.order_with(&part)), "Order to Cruft: “Advance.");
    }
    assert_has(
        &capped.exchange(&capped.reply(&format!("To: Grose\n\n{}", "Hold the ford. ".repeat(room / 16)))),
        "20,000",
    );
    capped.game.play(1);
    assert_eq!(each(&capped.game.api.view("palmer")["sent"], "to"), ["cruft"]);
}
