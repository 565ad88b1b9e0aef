//! What officers see with their own eyes, as a turn opens and as it ends.

use super::inputs::{Context, Inputs};
use crate::{
    battlefield::scenes,
    combat::scene::Scene,
    model::forces::Roster,
    post::deliveries::Deliveries,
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
    }
}

/// On the built-in battlefield, after review: who has come on the field, and who sees what.
pub fn look_out(cx: &Context<'_>, next: &mut World) {
    if cx.is_built_in() {
        let Inputs { played, map, rules, .. } = cx.inputs;
        let mut reports = next.report_arrivals(&cx.start.forces, played, map, rules);
        reports.extend(next.look_out(played, map, rules));
        next.operations.field_reports.extend(cx.write_reports(reports));
    }
}

/// Each player learns of the fighting that he could see from where he ends the turn.
pub fn tell_witnesses(cx: &Context<'_>, forces: &Roster, deliveries: &mut Deliveries<'_>, scenes: &[Scene]) {
    if scenes.is_empty() {
        return;
    }
    let map = cx.inputs.map;
    let survey = Survey::new(forces, Sight::at(cx.now, map, cx.rules), |_| false);
    for player in forces.among(cx.inputs.played) {
        if let Some(seen) = scenes::witnessed(scenes, player, &survey.field_of_view(player), map) {
            deliveries.notify(player, cx.inputs.clerk.write(&seen));
        }
    }
}
