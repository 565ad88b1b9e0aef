//! A field in three parts, with a river and a wood between each and the next.
//!
//! ```text
//! west, 0-19                  middle, 23-51             east, 55-74
//! Palmer, his brigades,       enemy brigades within     Thomas's corps, fighting Polk's
//! and Hardee's against them   his range, but unseen
//! ```
//!
//! On the built-in battlefield, automatic generals play Hazen, Negley and Ector.
//! Nothing can march from one part to another, and each has the nearest player to all that is in it.
//! So nothing in the middle or the east can rightly reach Palmer, unless it is addressed to him and arrives.

use std::ops::RangeInclusive;

use super::luck::Luck;
use crate::harness::*;

pub const EAST: RangeInclusive<u32> = 58..=71;
pub const MIDDLE: RangeInclusive<u32> = 24..=40;
pub const HIS_OWN: [&str; 2] = ["cruft", "hazen"];
pub const NEAR_ENEMIES: [&str; 2] = ["donelson", "chalmers"];
pub const FAR_FRIENDS: [&str; 3] = ["negley", "rousseau", "grose"];
pub const FAR_ENEMIES: [&str; 2] = ["ector", "rains"];
/// In one game an enemy, in another a friend whom Palmer has not heard of, in a third nobody.
pub const GHOST: &str = "zollicoffer";

fn brigade(id: &str, side: &str, commander: &str, hex: [u32; 2], luck: &Luck) -> Value {
    json!({
        "id": id, "side": side, "level": "brigade", "commander": commander, "hex": hex, "arm": "infantry",
        "strength": luck.number(300..=900), "rating": luck.pick(&["A", "C", "E"]), "fatigue": luck.number(0..=700),
        "personality": luck.pick(&["cautious", "aggressive", "firebrand"]),
    })
}

pub fn battle(built_in: bool, shared: &Luck, hidden: &Luck) -> Value {
    let mut forces = vec![
        json!({"id": "wood", "level": "army", "hex": [0, 0]}),
        json!({"id": "bragg", "side": "rebel", "level": "army", "hex": [19, 15]}),
        json!({"id": "palmer", "level": "division", "commander": "wood", "hex": shared.hex(6..=8), "player": address("palmer")}),
        json!({"id": "hardee", "side": "rebel", "level": "corps", "commander": "bragg", "hex": [17, 8]}),
        json!({"id": "thomas", "level": "corps", "commander": "wood", "hex": shared.hex(58..=60), "player": address("thomas")}),
        json!({"id": "polk", "name": hidden.word(), "side": "rebel", "level": "corps", "commander": "bragg", "hex": hidden.hex(69..=71), "player": address("polk")}),
    ];
    for (id, enemy, column) in [(HIS_OWN[0], NEAR_ENEMIES[0], 9), (HIS_OWN[1], NEAR_ENEMIES[1], 10)] {
        let (own, theirs) = (shared.hex(column..=column), shared.hex(column + 4..=column + 4));
        // Where the server fights, their mettle shows. A moderator keeps it to himself, but for what their returns tell.
        let luck = if built_in { shared } else { hidden };
        let mettle = json!({"rating": luck.pick(&["A", "C", "E"]), "seat": built_in && id == "hazen"});
        forces.push(with(brigade(id, "union", "palmer", own, shared), mettle));
        forces.push(with(brigade(enemy, "rebel", "hardee", theirs, luck), json!({"name": hidden.word()})));
    }
    // He knows where his friends began and how strong his own were, and no more.
    for (id, column) in FAR_FRIENDS.into_iter().zip(61..) {
        let commander = if id == "grose" && !built_in { "palmer" } else { "thomas" };
        let mut friend = brigade(id, "union", commander, shared.hex(column..=column), hidden);
        friend["seat"] = (built_in && id == "negley").into();
        if commander == "palmer" {
            friend["strength"] = shared.number(300..=900).into();
        }
        forces.push(friend);
    }
    let far = FAR_ENEMIES.into_iter().map(str::to_owned).zip(65..);
    let lurking =
        (0..hidden.number(1..=3)).map(|number| (hidden.word().to_lowercase(), MIDDLE.start() + number * 5));
    for (id, column) in far.into_iter().chain(lurking) {
        let enemy = brigade(&id, "rebel", "polk", hidden.hex(column..=column), hidden);
        let enemy = with(enemy, json!({"seat": built_in && id == "ector"}));
        // Even a place in the roster could show.
        let place = hidden.number(2..=forces.len() as u32) as usize;
        forces.insert(
            place,
            with(enemy, json!({"name": hidden.word(), "title": hidden.word(), "aliases": [hidden.word()]})),
        );
    }
    match hidden.number(0..=2) {
        0 => forces.push(brigade(GHOST, "rebel", "polk", [68, 8], hidden)),
        1 => forces.push(with(
            brigade(GHOST, "union", "thomas", [56, 8], hidden),
            json!({"arrives": "1862-12-31T12:20"}),
        )),
        _ => {}
    }
    for force in &mut forces {
        force["briefing"] = if force["id"] == "palmer" { shared.word() } else { hidden.word() }.into();
    }

    let row = format!("{}wff{}ffw{}", ".".repeat(20), ".".repeat(29), ".".repeat(20));
    let landmarks = json!([{"name": "Round Forest", "hex": [12, 8]}, {"name": "Cowan House", "hex": [3, 8]}, {"name": "Far Farm", "hex": [64, 8]}]);
    with(
        scenario(forces.into()),
        json!({
            "setup": true,
            "battlefield": if built_in { "built_in" } else { "moderator" },
            "sides": [{"id": "union", "name": "Union", "briefing": shared.word()}, {"id": "rebel", "name": "Confederate", "briefing": hidden.word()}],
            "map": {"width": 75, "height": 16, "terrain": vec![row; 16], "landmarks": landmarks},
            // A courier is captured only when the play says so, since chance could hand Palmer a secret.
            "rules": {"courier": {"loss_table": [{"rolls": "2-12", "result": "killed"}]}},
        }),
    )
}
