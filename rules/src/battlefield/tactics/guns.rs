//! A body's guns and wagons: behind it on the march, and where they have a field of fire when it halts.

use super::{approach, drill::Drill, stance};
use crate::{
    battlefield::{
        board::Board,
        movement::moves::{Journey, Moves},
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// How the regiments that they go with have ended their move.
#[derive(Clone, Copy)]
pub struct Posting {
    pub line: Line,
    pub is_formed: bool,
    pub has_halted: bool,
}

pub fn has_a_target(board: &Board<'_>, piece: Piece) -> bool {
    let seen = || board.seen_by(&[piece], board.rules.tactics.good_range.into());
    board[piece].troops.is_guns() && seen().into_iter().any(|enemy| !board[enemy].troops.unready)
}

pub fn is_in_action(board: &Board<'_>, piece: Piece) -> bool {
    !board[piece].troops.is_in_column() && has_a_target(board, piece)
}

pub fn keep_up(
    board: &mut Board<'_>,
    moves: &mut Moves,
    piece: Piece,
    posting: Posting,
    known: &[Hex],
    drill: Drill,
) {
    let Posting { line, is_formed, has_halted } = posting;
    let (here, reach) = (board.hex(piece), u32::from(board.rules.command.range.brigade));
    let is_with_it = here.distance(line.centre) <= reach && line.ahead(here) <= 0;
    let is_in_support = here.distance(line.centre) <= 2 * reach && line.ahead(here) <= 0 && !drill.withdraws;
    let is_placed = is_with_it && is_formed && has_halted && !board[piece].troops.is_in_column();
    if !(is_placed || is_in_support && is_in_action(board, piece)) {
        let hex = match board[piece].troops.is_guns() {
            true if is_formed && has_halted => best_place(board, piece, line),
            true if is_formed => line.stepped(-1, 0).centre,
            false if is_formed => line.stepped(-i64::from(reach), 0).centre,
            _ => line.centre,
        };
        approach::go(board, moves, piece, Journey { stages: &[hex], in_column: true, known }, drill);
    }
    let is_up = is_formed && board.hex(piece).distance(line.centre) <= 2 * reach;
    let unlimbers =
        has_halted && board.hex(piece).distance(line.centre) <= reach || has_a_target(board, piece);
    let facing = (is_up && (unlimbers || !board[piece].troops.is_in_column())).then_some(line.front);
    stance::take_post(board, moves, piece, facing, unlimbers, drill);
}

/// Goes to the nearest ground from which it sees the mark within its range, and unlimbers. Returns whether it is there.
pub fn bring_to_bear(
    board: &mut Board<'_>,
    moves: &mut Moves,
    piece: Piece,
    mark: Hex,
    known: &[Hex],
    drill: Drill,
) -> bool {
    let (here, combat) = (board.hex(piece), &board.rules.combat);
    let range = combat.hexes(combat.bound.gun_range);
    let bears = |board: &Board<'_>, hex: Hex| hex.distance(mark) <= range && board.sight.reaches(hex, mark);
    if !bears(board, here) {
        let ideal = mark.stepped(
            Heading::between(mark, here),
            here.distance(mark).min(range.saturating_sub(1)).into(),
            0,
        );
        let is_safe = |hex: Hex| {
            known
                .iter()
                .chain([&mark])
                .all(|foe| foe.distance(hex) >= board.rules.tactics.keeps_off.guns.into())
        };
        let near = board.same_bank(board.map().held_within(ideal), range / 2).into_iter();
        let place =
            near.filter(|&hex| board.can_halt(piece, hex) && is_safe(hex)).find(|&hex| bears(board, hex));
        let stages = [place.unwrap_or(board.map().held_within(ideal))];
        if stages != [here] {
            approach::go(board, moves, piece, Journey { stages: &stages, in_column: true, known }, drill);
        }
    }
    let is_there = bears(board, board.hex(piece)) || !moves.has_marched(piece);
    stance::take_post(
        board,
        moves,
        piece,
        is_there.then(|| Heading::between(board.hex(piece), mark)),
        true,
        drill,
    );
    moves.marks.insert(piece, mark);
    is_there
}

/// Just behind the line, or in it if they would see more of the ground before it from there.
fn best_place(board: &Board<'_>, piece: Piece, line: Line) -> Hex {
    let range = i64::from(board.rules.tactics.good_range);
    let marks = [(range / 2, -2), (range / 2, 0), (range / 2, 2), (range, -3), (range, 0), (range, 3)]
        .map(|(ahead, right)| board.map().held_within(line.stepped(ahead, right).centre));
    let places = [(-1, 0), (-1, 1), (-1, -1), (0, 0), (0, 1), (0, -1), (0, 2), (0, -2)];
    let places = places.into_iter().map(|(ahead, right)| line.stepped(ahead, right).centre);
    let is_open = |&hex: &Hex| {
        board.can_halt(piece, hex) && board.straight(line.centre, hex, board.going(piece, true)).is_some()
    };
    let blindness = |&hex: &Hex| {
        let unseen = marks.iter().filter(|&&mark| !board.sight.reaches(hex, mark)).count();
        (unseen, hex != board.hex(piece))
    };
    places.filter(is_open).min_by_key(blindness).unwrap_or(line.stepped(-1, 0).centre)
}
