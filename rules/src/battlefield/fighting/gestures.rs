//! The Grand Gesture on the board.

use super::fray::Fray;
use crate::{
    battlefield::board::Board,
    combat::{morale, scene::Spectacle},
    model::forces::{Personality, Piece},
};

pub(super) fn make(board: &mut Board<'_>, fray: &mut Fray<'_>, officer: Piece, unit: Piece) {
    let (name, before) = (board[officer].name.clone(), board[unit].name.clone());
    let gesture = fray.umpire.gesture(&mut board.forces, officer, unit);
    fray.gestured.insert(officer);
    fray.show(&board[unit], Spectacle::Gesture { officer: name, before, account: gesture.account.clone() });
}

/// A non-player firebrand makes a gesture when a unit of his that is at hand is about to break.
pub(super) fn steady(board: &mut Board<'_>, fray: &mut Fray<'_>, unit: Piece) {
    let (forces, rules, turn) = (&board.forces, &board.rules.combat, board.now.turn);
    if !rules.gestures.in_use
        || morale::modifiers(&forces[unit], turn, &rules.morale).sum() > rules.gestures.about_to_break.into()
    {
        return;
    }
    let is_moved = |&officer: &Piece| {
        let him = &forces[officer];
        let is_free = !fray.is_human(him) && !fray.gestured.contains(&officer) && him.is_at_his_post(turn);
        is_free
            && him.officer.personality == Some(Personality::Firebrand)
            && him.position.hex.distance(board.hex(unit))
                <= board.rules.tactics.officers.gestures_within.into()
    };
    if let Some(officer) = std::iter::successors(Some(unit), |&part| forces.above(part)).find(is_moved) {
        make(board, fray, officer, unit);
    }
}
