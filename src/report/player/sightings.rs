//! What a general sees with his own eyes as a turn opens.

use adjutant_rules::{
    model::{clock::Light, forces::Level, text},
    state::knowledge::{Foe, Friend, rounded},
};

use crate::report::{Desk, wording::sightings::account};

/// So many of his own officers are placed one by one.
const MOST_PLACED: usize = 6;

pub fn in_words(desk: &Desk) -> Vec<String> {
    let (view, here) = (&desk.view, desk.view.own.hex);
    let light = match desk.rules.clock.light(view.now, desk.rules.sight.twilight_minutes) {
        Light::Day => "",
        Light::Twilight => "The light is poor. ",
        Light::Night => "It is dark. ",
    };
    let foes: Vec<&Foe> = view.foes.iter().filter(|foe| foe.as_of == view.now).collect();
    let enemy = match &account(&foes, here, &desk.map)[..] {
        [] => "You see no enemy.".to_owned(),
        bodies => format!("Of the enemy you see {}.", bodies.join("; ")),
    };

    let is_his = |friend: &&Friend| friend.commander.as_ref() == Some(&view.own.id);
    let has_officers = view.friends.iter().filter(is_his).any(|friend| friend.level != Level::Unit);
    let his =
        view.friends.iter().filter(is_his).filter(|friend| !has_officers || friend.level != Level::Unit);
    let (seen, unseen): (Vec<&Friend>, Vec<&Friend>) =
        his.partition(|friend| friend.as_of == view.now && !friend.gone);
    let placed = |friend: &&Friend| match friend.hex.distance(here) {
        0 | 1 => format!("{} beside you", friend.name),
        hexes => format!(
            "{} {} yards to the {}",
            friend.name,
            rounded(hexes * adjutant_rules::model::map::YARDS_IN_A_HEX),
            here.bearing_to(friend.hex)
        ),
    };
    let mut own = Vec::new();
    own.extend((!seen.is_empty()).then(|| {
        format!(
            "Of your own you see {}.",
            text::listed(&seen.iter().take(MOST_PLACED).map(placed).collect::<Vec<_>>())
        )
    }));
    let names: Vec<String> = unseen.iter().take(MOST_PLACED).map(|friend| friend.name.clone()).collect();
    own.extend((!names.is_empty()).then(|| format!("Out of your sight: {}.", text::listed(&names))));
    [format!("{light}{enemy}"), own.join(" ")].into_iter().filter(|line| !line.is_empty()).collect()
}
