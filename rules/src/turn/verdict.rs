//! On the built-in battlefield: who holds what, and whether the battle is over.

use super::inputs::Context;
use crate::{
    log::ruling::Ruling,
    model::{forces::Roster, ids::SideId, stakes::Score},
};

pub fn reckon(cx: &Context<'_>, forces: &Roster, score: &mut Score) {
    let Some(stakes) = cx.inputs.built_in else { return };
    score.take_objectives(stakes.objectives, forces);

    let troops = forces.troops();
    let is_left = |side: &SideId| {
        troops
            .iter()
            .any(|force| force.side == *side && (!force.position.off_map || force.position.arrives.is_some()))
    };
    let is_over = stakes.last_turn.is_some_and(|last| cx.now.turn >= last) || !score.lost.keys().all(is_left);
    let ruled = cx.inputs.rulings.iter().rev().find_map(|ruling| match ruling {
        Ruling::Verdict { winner, text } => Some((winner.clone(), text.clone())),
        _ => None,
    });
    score.verdict =
        (is_over || ruled.is_some()).then(|| score.reckon(stakes.objectives, forces, &cx.rules.field));
    if let Some((verdict, (winner, text))) = score.verdict.as_mut().zip(ruled) {
        (verdict.winner, verdict.words) = (winner, Some(text).filter(|text| !text.is_empty()));
    }
}
