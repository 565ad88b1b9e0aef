//! A body's roll for its actions, and the leaders who help it.

use super::fray::Fray;
use crate::{
    battlefield::{board::Board, command::Body, movement::budget::Budget},
    combat::leaders,
    log::modifier::Modifiers,
    model::forces::{Force, Level, Piece},
};

pub fn roll(board: &Board<'_>, budget: &mut Budget, fray: &mut Fray<'_>, body: &Body, armed: &[Piece]) {
    let actions = fray.umpire.actions(&board.forces, body.head, armed, leaders_of(board, body));
    armed.iter().for_each(|&piece| budget.give_actions(piece, actions));
}

fn leaders_of(board: &Board<'_>, body: &Body) -> Modifiers {
    let rules = &board.rules.combat;
    let is_in_reach = |officer: &Force| {
        let (from, hexes) = (officer.position.hex, body.troops.iter().map(|&piece| board.hex(piece)));
        hexes
            .filter(|hex| hex.distance(from) <= rules.hexes(rules.leaders.range))
            .any(|hex| board.sight.reaches(from, hex))
    };
    // A regiment on its own is still of its brigade.
    let brigade = board
        .forces
        .above(body.head)
        .filter(|&above| board[body.head].level < board[above].level && board[above].level == Level::Brigade);
    // To regiments that are in no brigade, the head of their body is a leader like any other.
    let own = if board[body.head].level > Level::Brigade { body.guide() } else { body.head };
    leaders::modifiers(
        &board.forces,
        &board[brigade.unwrap_or(own)],
        board.now.turn,
        &rules.leaders,
        is_in_reach,
    )
}
