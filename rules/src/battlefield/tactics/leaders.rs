//! What non-player officers choose to do in a fight.

use std::collections::BTreeSet;

use super::assault::Chargers;
use crate::{
    battlefield::{board::Board, fighting::fray::Fray},
    model::{
        forces::{Force, Level, Personality, Piece},
        ids::ForceId,
    },
};

/// A firebrand goes in with a unit of his that is about to charge. Returns those who do.
pub fn attach_firebrands(
    board: &mut Board<'_>,
    chargers: &Chargers,
    played: &BTreeSet<ForceId>,
) -> Vec<Piece> {
    let closing: Vec<Piece> =
        chargers.iter().flatten().copied().filter(|&unit| board.next_to(unit).is_some()).collect();
    let mut attached = Vec::new();
    for officer in board.on_map().into_iter().filter(|_| board.rules.combat.leaders.in_use) {
        let him = &board[officer];
        let is_free = !played.contains(&him.id)
            && him.officer.rides_with.is_none()
            && him.is_at_his_post(board.now.turn);
        let is_his = |&&unit: &&Piece| {
            board.hex(unit).distance(him.position.hex) <= 1 && board.forces.is_under(&board[unit], &him.id)
        };
        if is_free
            && him.officer.personality == Some(Personality::Firebrand)
            && let Some(&unit) = closing.iter().find(is_his)
        {
            board.forces[officer].officer.rides_with = Some(board[unit].id.clone());
            attached.push(officer);
        }
    }
    attached
}

/// Every division commander whom no person plays rides to rally.
pub fn ride_unbidden(board: &Board<'_>, fray: &Fray<'_>) -> Vec<Piece> {
    let rides =
        |him: &Force| him.level == Level::Division && !fray.is_human(him) && him.officer.rides_with.is_none();
    board.on_map().into_iter().filter(|&officer| rides(&board[officer])).collect()
}
