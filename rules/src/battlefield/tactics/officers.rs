//! Non-player officers keep with their troops, and escorts with their generals.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    approach,
    drill::{Drill, Manner},
};
use crate::{
    battlefield::{
        board::Board,
        command::Command,
        conduct::Cue,
        movement::moves::{Journey, Moves},
        ranks::Ranks,
    },
    model::{
        forces::{Level, Piece},
        ids::{ForceId, SideId},
        map::{Heading, Hex},
    },
    state::plan::Plan,
};

fn ride(board: &mut Board<'_>, moves: &mut Moves, piece: Piece, to: Hex) {
    let journey = Journey { stages: &[to], in_column: true, known: &board.enemy_known_to(&[piece]) };
    approach::go(board, moves, piece, journey, Drill::of(None, None, Manner::default(), 0));
}

/// Juniors first, since a senior takes post by them. `joins` is where the head was told to come to.
pub(super) fn bring_up(
    board: &mut Board<'_>,
    moves: &mut Moves,
    command: &Command,
    played: &BTreeSet<ForceId>,
    is_on_the_move: bool,
    joins: Option<Hex>,
) {
    for &officer in command.members.iter().rev() {
        let force = &board[officer];
        if board.is_troops(officer)
            || played.contains(&force.id)
            || force.officer.rides_with.is_some()
            || command.troops().any(|piece| piece == officer)
        {
            continue;
        }
        let is_his =
            |&piece: &Piece| board.forces.above(piece) == Some(officer) && !board[piece].chain.escort;
        let guide = command.troops().find(is_his).filter(|_| force.level == Level::Brigade);
        let parts: Vec<Piece> = command.members.iter().copied().filter(is_his).collect();
        let own = command.bodies.iter().find(|body| body.head == officer && guide.is_some());
        let Some(middle) =
            own.map(|body| Ranks::of(board, body).line.centre).or_else(|| middle_of(board, &parts))
        else {
            continue;
        };
        let rides_ahead = board.rules.tactics.officers.rides_ahead_within.into();
        let joined = joins.filter(|hex| officer == command.head && hex.distance(middle) <= rides_ahead);
        let is_in_a_fight = || command.troops().any(|piece| board[piece].position.enemy_in_sight);
        let has_lost_touch = || match guide {
            Some(_) => middle.distance(force.position.hex) > if is_in_a_fight() { 1 } else { 3 },
            None => {
                let range = board.rules.tactics.posts.out_of_touch_beyond.into();
                middle.distance(force.position.hex) > range && is_in_a_fight()
            }
        };
        if is_on_the_move || has_lost_touch() || board.next_to(officer).is_some() {
            let post = if guide.is_some() { middle } else { behind(board, officer, middle) };
            ride(board, moves, officer, joined.unwrap_or(post));
        }
    }
}

/// An officer who has sent off all his troops on tasks of his giving keeps behind them.
pub fn follow_their_parts(
    board: &mut Board<'_>,
    moves: &mut Moves,
    commands: &[Command],
    plans: &BTreeMap<ForceId, Plan>,
    played: &BTreeSet<ForceId>,
) {
    for command in commands {
        let (officer, id) = (command.head, &board[command.head].id);
        let is_idle = plans
            .get(id)
            .is_some_and(|plan| plan.under_way(board.now).is_none_or(|step| !step.has_a_place()));
        let has_troops = command.troops().any(|piece| board.is_armed(piece));
        if !is_idle
            || has_troops
            || board.is_troops(officer)
            || played.contains(id)
            || board[officer].position.off_map
        {
            continue;
        }
        let sent = plans.iter().filter(|(_, plan)| plan.part_of.as_ref() == Some(id));
        let parts: Vec<Piece> = sent.filter_map(|(part, _)| board.forces.piece(part)).collect();
        let post = middle_of(board, &parts).map(|middle| behind(board, officer, middle));
        let range = board.rules.tactics.posts.out_of_touch_beyond.into();
        if let Some(post) = post.filter(|post| post.distance(board.hex(officer)) > range) {
            ride(board, moves, officer, post);
        }
    }
}

/// Of his junior officers, or of his units if he has none.
fn middle_of(board: &Board<'_>, parts: &[Piece]) -> Option<Hex> {
    let has_juniors = parts.iter().any(|&part| board[part].level != Level::Unit);
    let counted = parts.iter().filter(|&&part| !has_juniors || board[part].level != Level::Unit);
    Hex::heart_of(&counted.map(|&part| board.hex(part)).collect::<Vec<_>>())
}

/// With the enemy in sight, an officer above a brigade rides behind the middle of his command.
fn behind(board: &Board<'_>, officer: Piece, middle: Hex) -> Hex {
    let figures = &board.rules.tactics;
    board.seen_by(&[officer], u32::from(figures.heeds_within) / 2).first().map_or(middle, |&enemy| {
        middle.stepped(
            Heading::between(middle, board.hex(enemy)),
            -i64::from(figures.officers.behind_the_line),
            0,
        )
    })
}

/// Rule 13.
pub fn bring_up_escorts(
    board: &mut Board<'_>,
    moves: &mut Moves,
    side: &SideId,
    plans: &BTreeMap<ForceId, Plan>,
    played: &BTreeSet<ForceId>,
) {
    for piece in board.on_map() {
        let escort = &board[piece];
        if escort.chain.escort
            && escort.side == *side
            && !plans.contains_key(&escort.id)
            && !played.contains(&escort.id)
            && let Some(home) = board.home(piece, played)
        {
            moves.cue(piece, Cue::Returns(home));
            ride(board, moves, piece, home.hex);
        }
    }
}

/// An officer whose hex the enemy has entered gets away. Returns those who have had to.
pub fn escape(board: &mut Board<'_>) -> Vec<Piece> {
    let mut overrun = board.on_map();
    overrun.retain(|&piece| !board.is_troops(piece) && !board.has_room(piece, board.hex(piece)));
    for &piece in &overrun {
        let here = board.hex(piece);
        let is_safe =
            |hex: Hex| board.can_halt(piece, hex) && board.enemies_within(piece, hex, 1).next().is_none();
        let near = board.troops_within(here, board.rules.tactics.heeds_within.into());
        let friends = near.filter(|&other| !board.are_enemies(piece, other)).map(|friend| board.hex(friend));
        let refuge = friends.min_by_key(|hex| hex.distance(here)).unwrap_or(here);
        board.put(piece, board.nearest(refuge, is_safe).unwrap_or(here));
    }
    overrun
}
