//! A non-player force rolls to take a good move that nobody has ordered.

use std::collections::BTreeMap;

use super::{inputs::Context, modifiers};
use crate::{
    battlefield::tactics::{drill::Manner, initiative::Chance},
    log::{event::Happening, roll::RollName, ruling::Ruling, subject::Subject, turn_log::TurnLog},
    model::{figures::Initiative, ids::ForceId},
};

/// For the chances that the moderator has named.
pub fn roll_as_ruled(cx: &Context<'_>, log: &mut TurnLog) {
    for (id, chance) in ruled(cx) {
        takes_the_chance(cx, log, id, chance);
    }
}

/// For those that the built-in battlefield finds. One roll a force, and none for a force with a new order.
pub fn roll_on_the_field(
    cx: &Context<'_>,
    log: &mut TurnLog,
    mut chances: Vec<Chance>,
    manners: &BTreeMap<ForceId, Manner>,
) -> Vec<Chance> {
    let ruled = ruled(cx);
    chances.retain(|Chance { force, opportunity, .. }| {
        !ruled.contains_key(force)
            && !cx.generals.contains_key(force)
            && !manners.contains_key(force)
            && takes_the_chance(cx, log, force, &cx.inputs.clerk.write(opportunity))
    });
    chances
}

/// Naming a force's chance again only rewords it.
fn ruled<'a>(cx: &Context<'a>) -> BTreeMap<&'a ForceId, &'a String> {
    let named = cx.inputs.rulings.iter().filter_map(|ruling| match ruling {
        Ruling::Initiative { force, chance } => Some((force, chance)),
        _ => None,
    });
    named.collect()
}

fn takes_the_chance(cx: &Context<'_>, log: &mut TurnLog, id: &ForceId, chance: &str) -> bool {
    let Some(force) = cx.start.forces.get(id) else { return false };
    let needed = cx.rules.execution.initiative_from;
    let read = |total: u8| if total >= needed { Initiative::Taken } else { Initiative::Missed };
    let cast = cx.roller.cast_for(force, RollName::Initiative);
    let (result, roll) = cx.roller.roll(cast, modifiers::execution(cx, force), read);
    let taken = result == Initiative::Taken;
    log.record(
        Subject::Force(id.clone()),
        Happening::Initiative { chance: chance.to_owned(), taken },
        Some(roll),
    );
    taken
}
