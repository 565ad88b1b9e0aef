//! What troops in trouble do of their own accord: rules 14 to 17, which come before any order.

use super::{approach, drill::Drill};
use crate::{
    battlefield::{
        board::Board,
        command::Command,
        conduct::Cue,
        movement::moves::{Journey, Moves},
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
};

pub fn see_to(board: &mut Board<'_>, moves: &mut Moves, command: &Command, piece: Piece, drill: Drill) {
    let keeps_off = board.rules.tactics.keeps_off.troops.into();
    let is_free = |fresh: &Piece| command.members.contains(fresh) && !moves.budget.has_begun(*fresh);
    if board[piece].troops.routed {
        if let Some(enemy) = too_near(board, piece) {
            moves.give_ground(board, piece, enemy, keeps_off);
        }
    } else if let Some(fresh) = board.relief(piece).filter(is_free) {
        moves.relieve(board, piece, fresh);
    } else if let Some(enemy) =
        board.next_to(piece).filter(|_| board.is_worn(piece)).map(|enemy| board.hex(enemy))
    {
        moves.cue(piece, Cue::FallsBackWorn);
        moves.give_ground(board, piece, enemy, 2);
    } else if let Some(enemy) = drives_off(board, piece, drill) {
        moves.give_ground(board, piece, enemy, keeps_off);
    } else if let Some(enemy) = board.threat_to_battery(piece) {
        save_the_guns(board, moves, piece, enemy, drill);
    }
}

fn too_near(board: &Board<'_>, piece: Piece) -> Option<Hex> {
    board
        .seen_by(&[piece], board.rules.tactics.keeps_off.troops.into())
        .first()
        .map(|&enemy| board.hex(enemy))
}

/// An enemy within musket range of a unit that is spent, and so leaves the firing line.
fn drives_off(board: &Board<'_>, piece: Piece, drill: Drill) -> Option<Hex> {
    let is_spent = board.is_spent(piece) && !drill.at_all_costs;
    let is_pinned = board[piece].troops.disrupted && board.next_to(piece).is_some();
    (is_spent && !is_pinned).then(|| too_near(board, piece)).flatten()
}

fn save_the_guns(board: &mut Board<'_>, moves: &mut Moves, battery: Piece, enemy: Piece, drill: Drill) {
    if drill.at_all_costs {
        return moves.cue(battery, Cue::HoldsAtAllCosts);
    }
    moves.cue(battery, Cue::LimbersUp);
    let (here, enemy) = (board.hex(battery), board.hex(enemy));
    let away = here.stepped(Heading::between(enemy, here), board.rules.tactics.good_range.into(), 0);
    let journey = Journey { stages: &[away], in_column: true, known: &[enemy] };
    approach::go(board, moves, battery, journey, Drill { withdraws: true, ..drill.at(100) });
    moves.keep_limbered(battery);
}
