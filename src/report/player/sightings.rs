//! What a general sees of the enemy with his own eyes, as a turn opens.

use adjutant_rules::{model::clock::Light, reports::enemy};

use crate::report::{Desk, wording::officers::Pen};

pub fn in_words(desk: &Desk) -> String {
    let view = &desk.view;
    let light = match desk.rules.clock.light(view.now, desk.rules.sight.twilight_minutes) {
        Light::Day => "",
        Light::Twilight => "The light is poor. ",
        Light::Night => "It is dark. ",
    };
    let bodies = enemy::bodies(view.foes.iter().filter(|foe| foe.as_of == view.now), &[view.own.hex]);
    match (Pen { map: &desk.map, rules: &desk.rules }).bodies(&bodies) {
        Some(bodies) => format!("{light}Of the enemy you see {bodies}."),
        None => format!("{light}You see no enemy."),
    }
}
