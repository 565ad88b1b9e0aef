//! A non-player force that has come in sight of the enemy rolls for what it does.

use std::collections::{BTreeMap, BTreeSet};

use super::{inputs::Context, replies};
use crate::{
    battlefield::tactics::drill::Manner,
    log::{
        event::Happening,
        modifier::{Cause, Modifiers},
        roll::RollName,
        subject::Subject,
        turn_log::TurnLog,
    },
    model::{
        forces::{Force, Personality},
        ids::{ForceId, SideId},
        text,
    },
    orders::reader::Asked,
    post::PostOffice,
    state::{
        dispatch::{Kind, Letter, Origin},
        world::Opening,
    },
};

/// In the opening turns on a moderator's battlefield. The first of a side to see the enemy also reports,
/// and if that report is lost, the next sends another.
pub fn on_first_sight(cx: &Context<'_>, opening: &mut Opening, post: &mut PostOffice<'_>, log: &mut TurnLog) {
    if !cx.start.is_opening(cx.rules) || cx.is_built_in() {
        return;
    }
    let forces = &cx.start.forces;
    let reports = post.couriers.on_their_way().filter(|letter| letter.is_sighting);
    let mut reported: BTreeSet<&SideId> =
        reports.filter_map(|letter| Some(&forces.get(&letter.paper.from)?.side)).collect();
    for force in forces.on_map().filter(|force| force.position.enemy_in_sight) {
        if cx.is_played(&force.id) || !opening.reacted.insert(force.id.clone()) {
            continue;
        }
        roll(cx, log, force, None);
        if !post.deliveries.has_reported_the_enemy() && reported.insert(&force.side) {
            report(cx, post, log, force);
        }
    }
}

/// On the built-in battlefield, where an officer's temper counts. A panic or blunder of this turn comes first.
pub fn on_the_field(
    cx: &Context<'_>,
    startled: &mut BTreeSet<ForceId>,
    manners: &mut BTreeMap<ForceId, Manner>,
    log: &mut TurnLog,
) {
    if !cx.is_built_in() {
        return;
    }
    let rules = &cx.rules.opening;
    for force in std::mem::take(startled).iter().filter_map(|id| cx.non_player(id)) {
        let reaction = roll(cx, log, force, force.officer.personality);
        let manner = manners.entry(force.id.clone()).or_default();
        manner.lapse = manner.lapse.or(rules.reactions.effect(&reaction, &rules.effects));
    }
}

fn roll(cx: &Context<'_>, log: &mut TurnLog, force: &Force, temper: Option<Personality>) -> String {
    let rules = &cx.rules.opening;
    let temper = temper.and_then(|temper| Some((temper, *rules.personality.get(&temper)?)));
    let modifiers = temper
        .into_iter()
        .fold(Modifiers::default(), |all, (name, value)| all.with(true, Cause::Personality(name), value));
    let cast = cx.roller.cast_for(force, RollName::Reaction);
    let (reaction, roll) = cx.roller.roll(cast, modifiers, |total| rules.reactions.read(total).clone());
    log.record(
        Subject::Force(force.id.clone()),
        Happening::Reaction { reaction: reaction.clone() },
        Some(roll),
    );
    reaction
}

fn report(cx: &Context<'_>, post: &mut PostOffice<'_>, log: &mut TurnLog, force: &Force) {
    let Some(player) = cx.start.forces.nearest(force, cx.inputs.played, |player| player.side == force.side)
    else {
        return;
    };
    let hex = force.position.hex;
    let place = cx
        .inputs
        .map
        .describe(hex)
        .unwrap_or_else(|| format!("to your {}", player.position.hex.bearing_to(hex)));
    let opening = text::fill(&cx.rules.wording.sighting, &[("place", &place)]);
    let (stands, encloses) =
        replies::how_he_stands(cx, force, &player.id, &Asked::default()).unwrap_or_default();
    let words = format!("{opening} {stands}").trim_end().to_owned();
    let report = post.register.make(force, player, Kind::Message, words, Origin::Sighting);
    post.couriers.send(log, Letter { encloses, ..report }, [RollName::Courier(1)]);
}
