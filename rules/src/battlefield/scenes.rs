//! Fighting as a witness would tell it: in prose, and with no dice.

use std::collections::BTreeMap;

use crate::{
    combat::scene::{Scene, Spectacle},
    model::{forces::Force, map::Map, text},
    state::sight::Prospect,
};

/// More than this would be no short account.
const MOST_TOLD: usize = 8;

/// What one officer saw of a turn's fighting; None if nothing. Like things are told once, with all their places.
pub fn witnessed(scenes: &[Scene], officer: &Force, prospect: &Prospect<'_>, map: &Map) -> Option<String> {
    let mut seen: Vec<&Scene> = scenes.iter().filter(|scene| prospect.includes(scene.hex)).collect();
    seen.sort_by_key(|scene| (scene.hex.distance(officer.position.hex), scene.hex));
    let mut places: BTreeMap<(&Spectacle, bool), Vec<String>> = BTreeMap::new();
    for scene in seen {
        let near = map
            .landmarks
            .iter()
            .filter(|landmark| landmark.hex.distance(scene.hex) <= 5)
            .min_by_key(|landmark| landmark.hex.distance(scene.hex));
        let place = match near {
            _ if scene.hex.distance(officer.position.hex) <= 2 => "close by you".to_owned(),
            Some(landmark) => format!("near {}", landmark.in_a_sentence()),
            None => format!("to the {}", officer.position.hex.bearing_to(scene.hex)),
        };
        let known = places.entry((&scene.sight, scene.side == officer.side)).or_default();
        known.extend((!known.contains(&place) && known.len() < 3).then_some(place));
    }
    let sentence = |((sight, is_ours), places): ((&Spectacle, bool), Vec<String>)| {
        let what = match (sight, is_ours) {
            (Spectacle::Gesture(words) | Spectacle::Falls(words) | Spectacle::Deed(words), _) => {
                return is_ours.then(|| words.clone());
            }
            (Spectacle::IsDestroyed, true) => "A unit of ours is cut to pieces",
            (Spectacle::IsDestroyed, false) => "A unit of the enemy's is cut to pieces",
            (Spectacle::Carries, true) => "Our men charge and drive the enemy",
            (Spectacle::Carries, false) => "The enemy charges and drives our men",
            (Spectacle::IsRepulsed, true) => "A charge of ours is thrown back",
            (Spectacle::IsRepulsed, false) => "An enemy charge is thrown back",
            (Spectacle::Routs, true) => "Some of our men break and run",
            (Spectacle::Routs, false) => "Some of the enemy break and run",
            (Spectacle::UnderFire, true) => "Our men are under fire",
            (Spectacle::UnderFire, false) => "The enemy is under our fire",
        };
        Some(format!("{what} {}.", text::listed(&places)))
    };
    let sentences: Vec<String> = places.into_iter().filter_map(sentence).take(MOST_TOLD).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
