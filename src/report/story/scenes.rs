//! The story's two maps: the field as it was, and as it seemed to one general.

use adjutant_rules::{
    model::forces::{Force, Level},
    state::{
        view::{Returns, View},
        world::World,
    },
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    format::redaction,
    report::map::{Known, Scene, Truth, marks},
    scenario::Battle,
};

/// A general who has a force within so many hexes of where it is has it about right.
pub const NEAR_ENOUGH: u32 = 2;

/// With a line from each of his chief officers to where that officer really was.
pub fn believed(world: &World, general: &Force, view: &View, battle: &Battle) -> Scene {
    let (side, returns) = (Truth::of(world, battle).side(&general.side), &Returns::default());
    let Battle { map, rules, objectives, .. } = battle;
    let mut scene = Known { view, returns, side, map, rules, objectives }.scene(None);
    let mut errors = Vec::new();
    let is_few = scene.things.len() < 40;
    for thing in &mut scene.things {
        let force = thing
            .force
            .as_ref()
            .and_then(|force| world.forces.get(&force.id))
            .filter(|force| !force.position.off_map);
        let Some((force, believed)) = force.zip(thing.hex) else { continue };
        if force.position.hex.distance(believed) > NEAR_ENOUGH {
            thing.about += &format!(" Really in hex {}.", force.position.hex);
            let is_his_concern = force.level as u8 + 2 >= general.level as u8
                && (force.level > Level::Brigade || is_few && force.level > Level::Unit);
            errors.extend(is_his_concern.then(|| marks::error(believed, force.position.hex)));
        }
    }
    scene.things.splice(..0, errors);
    scene
}

/// With no address in it, and [`inert`].
pub fn json(value: &impl Serialize) -> String {
    let mut json = serde_json::to_string(value).expect("its maps have words or numbers for keys");
    if redaction::is_suspect(&json) {
        json = redaction::all(serde_json::from_str::<Value>(&json).unwrap_or_default()).to_string();
    }
    inert(&json)
}

/// With no `<` in some JSON, nothing that a user has typed can end the element that holds it.
pub(super) fn inert(json: &str) -> String {
    json.replace('<', "\\u003c")
}
