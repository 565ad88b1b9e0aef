//! How troops stand when they have moved, or have nowhere to go.

use super::{approach, drill::Drill, outlook::Outlook};
use crate::{
    battlefield::{
        board::Board,
        command::Command,
        conduct::Home,
        fighting::fray::Fray,
        movement::moves::{Journey, Moves},
    },
    model::{
        forces::{Arm, Piece},
        map::{Heading, Hex},
    },
    state::line::Post,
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
        board.forces[piece].position.facing = Some(facing.side());
    }
    let is_on_picket = drill.screens
        && board.is_armed(piece)
        && board[piece].is_deployed()
        && board.next_to(piece).is_none();
    let is_closing = drill.attacks && !board.seen_by(&[piece], 2).is_empty();
    board.forces[piece].troops.skirmishers =
        !drill.no_skirmishers && !is_closing && (board.needs_skirmishers(piece) || is_on_picket);
}

/// Rules 6 to 13, for troops with no step in hand and no brigade to dress on.
pub fn go_home(
    board: &mut Board<'_>,
    moves: &mut Moves,
    piece: Piece,
    home: Home,
    known: &[Hex],
    drill: Drill,
) {
    let (here, deploys) = (board.hex(piece), board.rules.field.deploys_within.into());
    let in_column = known.iter().all(|foe| foe.distance(here) > deploys);
    approach::go(
        board,
        moves,
        piece,
        Journey { stages: &[place_at(board, home, here)], in_column, known },
        drill,
    );
}

/// A turn's work with the spade, if it is at its post and not under fire.
pub fn dig(board: &mut Board<'_>, outlook: &Outlook, post: &mut Post) {
    let ranks = &outlook.ranks;
    let centre = post.line(ranks.line.width, |_, _| None).centre;
    if !post.is_taken || ranks.line.centre.distance(centre) > 2 || outlook.gap <= board.musket_range() {
        return;
    }
    post.dug = post.dug.saturating_add(1);
    if post.dug >= board.rules.field.entrenches_in {
        for &piece in ranks.core.iter().chain(&ranks.train) {
            let is_in_the_line =
                board.hex(piece).distance(ranks.line.centre) <= u32::from(ranks.line.width / 2) + 1;
            board.forces[piece].troops.entrenched |= is_in_the_line && !board[piece].troops.is_in_column();
        }
    }
}

/// Unready troops stand to arms once their brigade has been struck at, or the alarm has had time to spread.
pub fn rouse(board: &mut Board<'_>, fray: &Fray<'_>, command: &Command) {
    let is_time = board.now.turn >= board.rules.field.unready_for.into();
    let struck: Vec<Option<Piece>> = (command.members.iter())
        .filter(|&&piece| fray.has_fought(piece))
        .map(|&piece| board.forces.above(piece))
        .collect();
    for &piece in &command.members {
        if board[piece].troops.unready && (is_time || struck.contains(&board.forces.above(piece))) {
            board.forces[piece].troops.unready = false;
        }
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
