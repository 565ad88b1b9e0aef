//! While the armies are apart, several turns are played on one set of orders.

use super::inputs::Context;
use crate::{log::ruling::Ruling, state::world::World};

/// `report_arrived`: a report of the enemy has reached a player during this turn.
pub fn halt_or_go_on(cx: &Context<'_>, next: &mut World, report_arrived: bool) {
    let played = cx.inputs.played;
    let mut players = played
        .iter()
        .filter(|id| next.operations.halts_play(id, played))
        .filter_map(|id| next.forces.get(id));
    let halts = report_arrived
        || players.any(|player| {
            player.position.enemy_in_sight
                || cx.is_built_in() && next.knowledge.sees_a_foe(&player.id, next.now)
        })
        || next.operations.score.verdict.is_some()
        || cx.inputs.rulings.has(&Ruling::Halt);
    let (is_opening, first) = (cx.start.is_opening(cx.rules), cx.start.shown_turn());
    let has_turns_left = next.now.turn - first < cx.rules.opening.turns.into();

    let opening = &mut next.opening;
    if cx.start.opening.batch_from.is_some() {
        opening.middle_turns.push(cx.now);
    } else {
        opening.middle_turns.clear();
    }
    opening.halted |= is_opening && halts;
    opening.batch_from = (is_opening && !halts && has_turns_left).then_some(first);
}
