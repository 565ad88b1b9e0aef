//! What officers see with their own eyes, as a turn opens and as it ends.

use std::collections::BTreeMap;

use super::inputs::{Context, Inputs};
use crate::{
    combat::scene::Scene,
    log::ruling::Ruling,
    model::{forces::Force, ids::ForceId},
    post::deliveries::Deliveries,
    reports::account::Witnessed,
    state::{
        knowledge::Knowledge,
        sight::{Sight, Survey},
        world::World,
    },
};

/// Players keep what their officers saw about them as the turn opened.
pub fn look_around(cx: &Context<'_>, knowledge: &mut Knowledge) {
    for force in cx.inputs.played.iter().filter_map(|id| cx.start.forces.get(id)) {
        for seen in cx.start.look_around(force, cx.rules) {
            knowledge.observe(&force.id, seen);
        }
        note_those_at_hand(cx, cx.start, force, knowledge);
    }
}

fn note_those_at_hand(cx: &Context<'_>, world: &World, officer: &Force, knowledge: &mut Knowledge) {
    for (unit, found) in world.returns_at_hand(officer, cx.rules) {
        knowledge.note_return(officer, &unit, found);
    }
}

/// After review: what there is to see of the troops' doings, and who sees what.
pub fn look_out(cx: &Context<'_>, next: &mut World) {
    next.knowledge.first.count(&next.forces);
    let pairs =
        || cx.start.forces.iter().zip(next.forces.iter()).filter(|(before, _)| !before.position.off_map);
    let has_bled = |(before, after): &(&Force, &Force)| before.troops.strength > after.troops.strength;
    next.operations.engaged.extend(pairs().filter(has_bled).map(|(_, after)| after.id.clone()));
    if cx.is_built_in() {
        let Inputs { played, map, rules, .. } = cx.inputs;
        let moved = pairs().filter(|(before, after)| {
            before.position.hex != after.position.hex && next.knowledge.first.size(&after.id).is_some()
        });
        next.operations.came_from =
            moved.map(|(before, _)| (before.id.clone(), before.position.hex)).collect::<BTreeMap<_, _>>();
        next.look_out(played, map, rules);
    }
    for (observer, shown) in cx.inputs.rulings.iter().flat_map(shown_by_the_moderator) {
        let Some((observer, shown)) = next.forces.get(observer).zip(next.forces.get(shown)) else { continue };
        if let Some((unit, found)) = next.return_for(observer, shown, cx.rules) {
            next.knowledge.note_return(observer, &unit, found);
        }
    }
}

fn shown_by_the_moderator(ruling: &Ruling) -> Vec<(&ForceId, &ForceId)> {
    match ruling {
        Ruling::Sightings { seen } => {
            seen.iter().flat_map(|(observer, seen)| seen.iter().map(move |force| (observer, force))).collect()
        }
        Ruling::Seen { by, force, .. } => by.iter().map(|observer| (observer, force)).collect(),
        _ => Vec::new(),
    }
}

/// Each player learns of the fighting that he could see from where he ends the turn.
pub fn tell_witnesses(cx: &Context<'_>, next: &World, deliveries: &mut Deliveries<'_>, scenes: &[Scene]) {
    if scenes.is_empty() {
        return;
    }
    let survey = Survey::new(&next.forces, Sight::at(cx.now, cx.inputs.map, cx.rules), |_| false);
    for player in next.forces.among(cx.inputs.played) {
        let foes = next.knowledge.foes_in_sight(&player.id, next.now);
        if let Some(seen) = Witnessed::of(scenes, next, cx.now, player, &survey.field_of_view(player), &foes)
        {
            deliveries.notify(player, cx.inputs.clerk.write(&seen));
        }
    }
}
