//! What the moderator entered in review describes the end of the turn.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::Context;
use crate::{
    combat::{
        aid::{AidFault, Finding},
        scene::Scene,
    },
    log::{
        ruling::{Ruling, Rulings},
        turn_log::TurnLog,
    },
    model::{
        forces::{ForceChange, Roster, RosterFault},
        ids::ForceId,
    },
    post::deliveries::Deliveries,
    state::{notice::Notice, world::World},
};

/// Why one of the moderator's entries could not be applied, as can happen to one that was kept over a rewind.
#[derive(Debug, PartialEq)]
pub enum Unapplied {
    Aid(AidFault),
    Change(RosterFault),
}

#[derive(Default)]
pub struct Review {
    pub unapplied: Vec<Unapplied>,
    pub findings: BTreeMap<u16, Result<Finding, AidFault>>,
}

pub fn enter(
    cx: &Context<'_>,
    next: &mut World,
    log: &mut TurnLog,
    scenes: &mut Vec<Scene>,
    rode: &BTreeSet<ForceId>,
) -> Review {
    let (rulings, mut review) = (cx.inputs.rulings, Review::default());
    // Sightings come last, so that they show where forces ended, in whatever order he worked.
    let (sightings, entries): (Vec<&Ruling>, Vec<&Ruling>) =
        rulings.iter().partition(|ruling| matches!(ruling, Ruling::Seen { .. } | Ruling::Sightings { .. }));
    for ruling in entries.into_iter().chain(sightings) {
        let entered = match ruling {
            Ruling::Aid { used } => {
                let finding = used.play(&mut next.forces, cx.setting());
                review.findings.insert(used.number, finding.clone());
                finding.map_err(Unapplied::Aid).map(|finding| {
                    log.extend(finding.log);
                    scenes.extend(finding.scenes);
                    next.operations.score.add_losses(finding.lost);
                })
            }
            _ => next.enter(ruling, cx.inputs.map).map_err(Unapplied::Change),
        };
        review.unapplied.extend(entered.err());
    }
    count_still_turns(cx, &mut next.forces, rode);
    let docked =
        rulings.iter().filter_map(Ruling::force).map(|force| (force.clone(), rulings.docked(force, true)));
    next.docked = docked.filter(|&(_, points)| points > 0).collect();
    review
}

fn entered_by_hand(rulings: &Rulings, is_entered: fn(&ForceChange) -> bool) -> BTreeSet<ForceId> {
    let changes = rulings.iter().filter_map(|ruling| match ruling {
        Ruling::Change { forces } => Some(forces),
        _ => None,
    });
    changes.flatten().filter(|(_, change)| is_entered(change)).map(|(id, _)| id.clone()).collect()
}

fn count_still_turns(cx: &Context<'_>, forces: &mut Roster, rode: &BTreeSet<ForceId>) {
    let counted = entered_by_hand(cx.inputs.rulings, |change| change.still_turns.is_some());
    let placed = entered_by_hand(cx.inputs.rulings, |change| change.hex.is_some());
    for force in forces.iter_mut().filter(|force| !counted.contains(&force.id)) {
        let Some(before) = cx.start.forces.get(&force.id).map(|before| &before.position) else { continue };
        let has_moved =
            rode.contains(&force.id) && !placed.contains(&force.id) || force.position.hex != before.hex;
        force.position.still_turns = if has_moved { 0 } else { before.still_turns.saturating_add(1) };
    }
}

pub fn tell_of_new_officers(cx: &Context<'_>, next: &World, deliveries: &mut Deliveries<'_>) {
    for (before, after) in
        cx.inputs.played.iter().filter_map(|id| cx.start.forces.get(id).zip(next.forces.get(id)))
    {
        if before.name != after.name {
            let notice =
                Notice::Succeeded { predecessor: before.name.clone(), successor: after.name.clone() };
            deliveries.notify(after, cx.inputs.clerk.write(&notice));
        }
        if after.officer.is_wounded(next.now.turn) && !before.officer.is_wounded(cx.now.turn) {
            deliveries.notify(after, cx.inputs.clerk.write(&Notice::Wounded));
        }
    }
}
