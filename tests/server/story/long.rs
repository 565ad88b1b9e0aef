//! The story of a very large game.

use std::time::Instant;

use super::{dice::verify, download, moderator};
use crate::harness::*;

/// 1,000 forces, of which 40 generals are players, on 209 by 101 hexes.
fn grand_game() -> Value {
    let mut forces = Vec::new();
    for general in 0..40 {
        let (side, column, row) =
            if general < 20 { ("union", 85, general * 5) } else { ("rebel", 120, (general - 20) * 5) };
        let name = format!("general-{general}");
        forces.push(json!({"id": name, "side": side, "level": "army", "hex": [column, row + 2], "player": address(&name)}));
        for brigade in 0..24 {
            let hex = [column - 3 + brigade % 6, row + brigade / 6];
            forces.push(json!({"id": format!("brigade-{general}-{brigade}"), "side": side, "level": "brigade", "commander": name, "hex": hex, "arm": "infantry", "strength": 4000}));
        }
    }
    let rules = json!({"allowance": {"army": 5}});
    with(
        scenario(forces.into()),
        json!({"battlefield": "built_in", "map": {"width": 209, "height": 101}, "rules": rules}),
    )
}

#[test]
#[ignore = "a long run: cargo test --release --test server -- --ignored long::"]
fn a_game_of_150_turns_and_1000_forces_is_told_and_checked() {
    let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", "0").serve(&[]);
    let game = server.game(&grand_game());
    let turns = std::env::var("STORY_TURNS").map_or(150, |turns| turns.parse().unwrap());
    for turn in 1..=turns {
        for (general, courier) in (0..40).flat_map(|general| (0..5).map(move |courier| (general, courier))) {
            let to = format!("brigade-{general}-{}", (turn * 5 + courier) % 24);
            let order = order(
                turn,
                &format!("general-{general}"),
                &to,
                "Advance to the middle of the field, drive off whatever you find there, and report to me.",
            );
            let steps = json!({"steps": [{"do": "move", "direction": if general < 20 { "east" } else { "west" }, "yards": 250}, {"do": "attack"}]});
            game.api.write(&with(order, json!({"intent": steps})));
        }
        game.play(turn);
    }
    game.api.act("/end").ok();
    let visitor = moderator(&server);
    let [story, record] = ["story.html", "dice.jsonl"].map(|name| {
        let started = Instant::now();
        let file = download(&visitor, &game, name);
        println!("{name}: {} kB in {:.1?}", file.len() / 1000, started.elapsed());
        file
    });
    assert_eq!(story.matches("<noscript class=\"chapter\">").count() as u32, turns + 1);
    assert!(story.len() < 700_000 * turns as usize + 2_000_000, "{} bytes", story.len());
    println!("{}", verify(&server, &record).ok().lines().next().unwrap());
}
