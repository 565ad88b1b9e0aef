//! How troops stand when they have moved, or have nowhere to go.

use super::{approach, drill::Drill};
use crate::{
    battlefield::{
        board::Board,
        command::Body,
        conduct::{Cue, Home},
        movement::moves::{Journey, Moves},
    },
    model::{
        forces::{Arm, Piece},
        map::{Heading, Hex},
    },
};

/// Ends its move: deployed and facing one way if that is given, with skirmishers out where it needs them.
pub fn take_post(
    board: &mut Board<'_>,
    moves: &mut Moves,
    piece: Piece,
    facing: Option<Heading>,
    has_halted: bool,
    drill: Drill,
) {
    if let Some(facing) = facing.filter(|_| board.is_troops(piece) && !moves.is_kept_limbered(piece)) {
        let deploys = match board[piece].troops.arm() {
            Arm::Infantry => true,
            Arm::Cavalry => has_halted && drill.holds,
            _ => has_halted || !moves.has_marched(piece),
        };
        if deploys {
            moves.deploy(board, piece, drill.share);
        }
        let close = board.next_to(piece).map(|enemy| board.hex(piece).side_toward(board.hex(enemy)));
        board.forces[piece].position.facing = Some(close.unwrap_or(facing.side()));
    }
    let is_closing = drill.attacks && !board.seen_by(&[piece], 2).is_empty();
    board.forces[piece].troops.skirmishers =
        !drill.no_skirmishers && !is_closing && board.needs_skirmishers(piece);
}

/// With no step in hand, troops keep their ground and face the enemy, and those that have a `home` go to it.
pub fn stand_by(
    board: &mut Board<'_>,
    moves: &mut Moves,
    body: &Body,
    drill: Drill,
    has_arrived: bool,
    home: impl Fn(&Board<'_>, Piece) -> Option<Home>,
) {
    let (known, deploys) = (&board.enemy_known_to(&body.troops), board.rules.field.deploys_within.into());
    let threat_to = |here: Hex| {
        known
            .iter()
            .copied()
            .min_by_key(|enemy| enemy.distance(here))
            .filter(|enemy| enemy.distance(here) <= deploys)
    };
    for &piece in &body.troops {
        let home = home(board, piece);
        if let Some(home) = home {
            moves.cue(piece, Cue::Returns(home));
            let here = board.hex(piece);
            let journey = Journey {
                stages: &[place_at(board, home, here)],
                in_column: threat_to(here).is_none(),
                known,
            };
            approach::go(board, moves, piece, journey, drill);
        }
        let here = board.hex(piece);
        // One that ended its march with too little left to form line does so now.
        let front = (has_arrived && home.is_none()).then(|| board[piece].position.front().into());
        let facing = threat_to(here).map(|enemy| Heading::between(here, enemy)).or(front);
        take_post(board, moves, piece, facing, true, drill);
    }
}

/// Well inside its home, on the side from which it comes.
fn place_at(board: &Board<'_>, home: Home, from: Hex) -> Hex {
    let ideal = home.hex.stepped(Heading::between(home.hex, from), (home.within / 2).into(), 0);
    board
        .same_bank(home.hex, home.within)
        .into_iter()
        .min_by_key(|hex| hex.distance(ideal))
        .unwrap_or(home.hex)
}
