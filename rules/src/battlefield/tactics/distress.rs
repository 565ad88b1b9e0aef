//! What troops in trouble do of their own accord: rules 14 to 17, which come before any order.

use super::{approach, closing, drill::Drill, outlook::Outlook};
use crate::{
    battlefield::{
        board::Board,
        command::Command,
        conduct::Cue,
        movement::moves::{Journey, Moves},
    },
    model::{
        forces::{Level, Piece},
        map::{Heading, Hex},
    },
    state::line::Line,
};

pub fn see_to(board: &mut Board<'_>, moves: &mut Moves, command: &Command, piece: Piece, drill: Drill) {
    let keeps_off = board.rules.tactics.keeps_off.troops.into();
    let is_free = |fresh: &Piece| command.members.contains(fresh) && !moves.budget.has_begun(*fresh);
    if board[piece].troops.routed {
        if let Some(enemy) = too_near(board, piece) {
            moves.give_ground(board, piece, enemy, keeps_off);
        } else if let Some(hex) = board.rallying_point(piece).filter(|hex| hex.distance(board.hex(piece)) > 1)
        {
            let journey = Journey {
                stages: &[hex],
                in_column: board[piece].troops.is_in_column(),
                known: &board.enemy_known_to(&[piece]),
            };
            approach::go(board, moves, piece, journey, Drill { attacks: false, ..drill.at(100) });
        }
    } else if let Some(fresh) = board.relief(piece).filter(is_free) {
        moves.relieve(board, piece, fresh);
    } else if let Some(enemy) =
        board.next_to(piece).filter(|_| board.is_worn(piece)).map(|enemy| board.hex(enemy))
    {
        moves.cue(piece, Cue::FallsBackWorn);
        moves.give_ground(board, piece, enemy, 2);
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

/// A body falls back together if it is spent, if it is under fire and is shaken or was told not to fight, or if the enemy has got behind it.
/// Returns whether it does.
pub fn leaves_the_fight(board: &mut Board<'_>, moves: &mut Moves, outlook: &Outlook, drill: Drill) -> bool {
    let ranks = &outlook.ranks;
    let is_a_brigade =
        ranks.is_armed(board) && (ranks.core.len() > 1 || board[ranks.guide()].level > Level::Unit);
    let is_under_fire = outlook.gap <= board.musket_range();
    let is_spent = match ranks.is_armed(board) {
        true => ranks.is_spent(board) && outlook.is_pressed(board),
        false => ranks.core.iter().all(|&piece| board.is_spent(piece)) && is_under_fire,
    };
    let is_shaken = is_a_brigade && ranks.is_shaken(board) && is_under_fire && !ranks.is_entrenched(board);
    let is_turned = is_a_brigade && drill.holds && outlook.is_turned(board);
    // Rule 14 holds a disrupted regiment to the enemy, and its brigade with it until that is spent.
    let is_gripped = |&piece: &Piece| board[piece].troops.disrupted && board.next_to(piece).is_some();
    let is_held = ranks.core.iter().any(is_gripped) && (ranks.core.len() == 1 || !is_spent);
    let is_bound_to_stay = drill.at_all_costs && !drill.withdraws || is_held;
    let leaves = (is_spent || is_shaken || is_turned || drill.yields && is_under_fire) && !is_bound_to_stay;
    if leaves {
        give_ground(board, moves, outlook);
    }
    leaves
}

/// In line, and facing the way from which it has come.
pub fn give_ground(board: &mut Board<'_>, moves: &mut Moves, outlook: &Outlook) {
    let (ranks, Some(&foe)) = (&outlook.ranks, outlook.foes.first()) else { return };
    let hexes = board.rules.tactics.posts.gives_ground_by;
    let (from, guide) = (ranks.line.centre, ranks.guide());
    let front = outlook.rear(board).about();
    let back = (1..=i64::from(hexes)).map(|hexes| from.stepped(front, -hexes, 0));
    let is_open = |&hex: &Hex| {
        board.can_stand(guide, hex) && board.straight(from, hex, board.going(guide, true)).is_some()
    };
    let before = ranks.hexes(board);
    if let Some(centre) = back.take_while(is_open).last() {
        closing::fall_back_to(board, moves, ranks, Line { centre, front, ..ranks.line });
    }
    // With no room for a line behind it, each gets away as it can.
    let is_stuck = ranks.hexes(board) == before;
    for &piece in &ranks.core {
        if is_stuck {
            moves.give_ground(board, piece, foe, hexes.into());
        }
        moves.budget.use_up(piece);
    }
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
