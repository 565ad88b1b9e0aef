//! Who rolls for actions, and who fires on whom.

use crate::{
    battlefield::{
        board::Board,
        command::Command,
        fighting::{actions, fray::Fray, volley},
        movement::{budget::Budget, moves::Moves},
    },
    model::{forces::Piece, map::Hex},
};

/// Batteries do not roll, and a brigade with neither an order nor a target has nothing to roll for.
pub(super) fn roll_actions(
    board: &Board<'_>,
    budget: &mut Budget,
    fray: &mut Fray<'_>,
    command: &Command,
    has_an_order: bool,
) {
    for body in &command.bodies {
        let is_armed = |&piece: &Piece| board.is_troops(piece) && board[piece].troops.bears_arms();
        let armed: Vec<Piece> = body.troops.iter().copied().filter(is_armed).collect();
        let is_ready = armed.iter().all(|&piece| !board[piece].troops.unready);
        if is_ready && has_an_order && armed.iter().any(|&piece| board[piece].position.enemy_in_sight)
            || armed.iter().any(|&piece| target(board, fray, piece, None).is_some())
        {
            actions::roll(board, budget, fray, body, &armed);
        }
    }
}

/// Each unit spends on fire the actions that its move has left it.
pub fn open_fire(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, commands: &[Command]) {
    for &piece in commands.iter().flat_map(|command| &command.members) {
        let actions = if board.is_troops(piece) { moves.budget.actions_left(board, piece) } else { 0 };
        for action in 0..actions {
            let Some(target) = target(board, fray, piece, moves.marks.get(&piece).copied())
                .filter(|_| !board[piece].position.off_map)
            else {
                break;
            };
            let is_far =
                volley::inches(board, piece, target) > board.rules.combat.bound.slow_fire_beyond.into();
            if action > 0 && board[piece].troops.is_guns() && is_far {
                break;
            }
            volley::fire(board, moves, fray, piece, target);
        }
    }
}

/// The enemy that it can see and reach who is nearest to its mark, or else to itself. Muskets fire only to their front, and not through friends.
fn target(board: &Board<'_>, fray: &Fray<'_>, piece: Piece, mark: Option<Hex>) -> Option<Piece> {
    let firer = Some(&board[piece]).filter(|firer| firer.is_deployed() && !firer.troops.unready)?;
    let rules = &board.rules.combat;
    let has_friends = |hex: Hex| board.troops_at(hex).iter().any(|&other| !board.are_enemies(piece, other));
    let bears_on = |hex: Hex| {
        !firer.troops.bears_arms()
            || board.is_before(piece, hex) && !firer.position.hex.between(hex).any(has_friends)
    };
    let is_at_peace =
        |enemy: Piece| board.is_night() && !fray.is_an_assailant(piece) && !fray.is_an_assailant(enemy);
    // Distant guns would only wake him.
    let is_let_sleep = |enemy: Piece| {
        mark.is_none()
            && board[enemy].troops.unready
            && board.hex(enemy).distance(firer.position.hex) > board.musket_range()
    };
    let mut in_range = board.seen_by(&[piece], rules.bound.range(firer) / u32::from(rules.inches_to_a_hex));
    let is_at_the_muzzle =
        |enemy: Piece| board.hex(enemy).distance(firer.position.hex) <= board.musket_range();
    if let Some(mark) = mark {
        in_range.sort_by_key(|&enemy| (!is_at_the_muzzle(enemy), board.hex(enemy).distance(mark)));
    }
    in_range.into_iter().find(|&enemy| {
        !board[enemy].troops.routed
            && !is_at_peace(enemy)
            && !is_let_sleep(enemy)
            && bears_on(board.hex(enemy))
    })
}
