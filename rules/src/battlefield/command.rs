//! Which forces move together this turn: rules 1, 3, 4, 7 and 10.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
use crate::{
    model::{
        clock::Turn,
        forces::{Arm, Level, Piece},
        ids::ForceId,
        map::{Heading, Hex},
    },
    state::plan::{Plan, Source},
};

/// An officer with all that goes where he goes, in chain-of-command order. A lone unit is its own head.
pub struct Command {
    pub head: Piece,
    pub members: Vec<Piece>,
    pub bodies: Vec<Body>,
}

/// Troops that keep one line, such as the regiments of a brigade.
pub struct Body {
    pub head: Piece,
    /// The first is its guide: foot, and in good order, if any is.
    pub troops: Vec<Piece>,
    /// How many more of its regiments are routed.
    pub routed: usize,
}

impl Body {
    pub fn guide(&self) -> Piece {
        self.troops[0]
    }
}

impl Command {
    /// The parts of a command that are sent off together, each with the bodies that it will have by itself.
    pub fn of_parts(board: &Board<'_>, head: Piece, parts: &[Piece]) -> Self {
        let mut joint = Self { head, members: Vec::new(), bodies: Vec::new() };
        for &part in parts {
            let mut his = board.command_of(part);
            his.retain(|&piece| !board[piece].position.off_map);
            joint.bodies.extend(bodies(board, &his, part, &BTreeSet::new()));
            joint.members.extend(his);
        }
        joint
    }

    /// What it sees with: the guides, and its head.
    pub fn eyes(&self) -> Vec<Piece> {
        self.bodies.iter().map(Body::guide).chain(self.members.first().copied()).collect()
    }

    pub fn troops(&self) -> impl Iterator<Item = Piece> {
        self.bodies.iter().flat_map(|body| &body.troops).copied()
    }

    /// Where most of its regiments are, with the officers to tip the scale. A stray battery does not count.
    pub fn middle(&self, board: &Board<'_>) -> Hex {
        let heart = |only_armed: bool| {
            let counted = self.troops().filter(|&piece| !only_armed || board[piece].troops.bears_arms());
            let mut hexes: Vec<Hex> = counted.map(|piece| board.hex(piece)).collect();
            let regiments = hexes.clone();
            let is_with_them = |hex: &Hex| regiments.iter().any(|own| own.distance(*hex) <= 1);
            hexes.extend(
                self.members
                    .iter()
                    .filter(|&&piece| !board.is_troops(piece))
                    .map(|&officer| board.hex(officer))
                    .filter(is_with_them),
            );
            Hex::heart_of(&hexes)
        };
        heart(true).or_else(|| heart(false)).unwrap_or(board.hex(self.head))
    }

    pub fn nearest_enemy(&self, board: &Board<'_>) -> Option<Hex> {
        let middle = self.middle(board);
        let seen = self.eyes().into_iter().filter_map(|eye| board.nearest_seen(eye));
        seen.map(|enemy| board.hex(enemy)).min_by_key(|hex| hex.distance(middle))
    }

    /// Toward the enemy if it sees any, and else as it faces.
    pub fn front(&self, board: &Board<'_>) -> Heading {
        let faced = self.bodies.first().map_or(self.head, |body| body.guide());
        self.nearest_enemy(board)
            .map_or(board.front(faced), |enemy| Heading::between(self.middle(board), enemy))
    }
}

/// Also drops each plan that has given way to a newer one from above.
pub fn commands(
    board: &Board<'_>,
    plans: &mut BTreeMap<ForceId, Plan>,
    played: &BTreeSet<ForceId>,
    turn: Turn,
) -> Vec<Command> {
    sort_out(board, plans, played, turn, true)
}

/// Among these are officers who have only standing instructions, and who move with their commanders meanwhile.
pub fn with_orders_of_their_own(
    board: &Board<'_>,
    plans: &mut BTreeMap<ForceId, Plan>,
    played: &BTreeSet<ForceId>,
) -> Vec<Command> {
    let mut all = sort_out(board, plans, played, board.now.turn, false);
    all.retain(|command| plans.get(&board[command.head].id).is_some_and(|plan| !plan.is_done()));
    all
}

fn sort_out(
    board: &Board<'_>,
    plans: &mut BTreeMap<ForceId, Plan>,
    played: &BTreeSet<ForceId>,
    turn: Turn,
    is_for_moving: bool,
) -> Vec<Command> {
    let forces = &board.forces;
    let mut heads: Vec<Piece> = forces.pieces().collect();
    let mut members: BTreeMap<Piece, Vec<Piece>> = BTreeMap::new();
    for piece in forces.in_chain_order().into_iter().filter_map(|(_, force)| forces.piece(&force.id)) {
        let force = &board[piece];
        let above = forces.above(piece).map(|above| heads[above]);
        let goes_along = |&head: &Piece| {
            let binds = |own: &Plan| {
                !own.is_done()
                    && own.part_of.is_none()
                    && turn < own.since + u32::from(board.rules.implementation.binds_for_turns)
            };
            match (plans.get(&force.id), plans.get(&board[head].id)) {
                (Some(own), Some(above))
                    if above.source == Source::Leading
                        && own.in_hand().is_some_and(|step| step.how.at_all_costs) =>
                {
                    false
                }
                (Some(own), above) if own.only_stands_by() => {
                    is_for_moving && (above.is_some() || !played.contains(&board[head].id))
                }
                (Some(own), above) => !binds(own) && above.is_some_and(|above| above.since > own.since),
                // A player who does not lead his command moves none of it.
                (None, above) => above.is_some() || !played.contains(&board[head].id),
            }
        };
        if let Some(head) =
            above.filter(|_| !played.contains(&force.id) && !force.chain.detached).filter(goes_along)
        {
            heads[piece] = head;
            if !plans.get(&force.id).is_some_and(Plan::only_stands_by) {
                plans.remove(&force.id);
            }
        }
        members.entry(heads[piece]).or_default().extend((!force.position.off_map).then_some(piece));
    }
    let command = |(head, members): (Piece, Vec<Piece>)| Command {
        head,
        bodies: bodies(board, &members, head, played),
        members,
    };
    members.into_iter().filter(|(_, members)| !members.is_empty()).map(command).collect()
}

fn bodies(board: &Board<'_>, members: &[Piece], head: Piece, played: &BTreeSet<ForceId>) -> Vec<Body> {
    let superiors: BTreeSet<Piece> = members.iter().filter_map(|&piece| board.forces.above(piece)).collect();
    let mut bodies: Vec<Body> = Vec::new();
    for &piece in members {
        let force = &board[piece];
        // An escort goes with its general, and a routed unit only where its legs take it.
        let is_apart =
            played.contains(&force.id) || force.chain.escort && piece != head || force.troops.routed;
        if is_apart || !board.is_troops(piece) && superiors.contains(&piece) {
            continue;
        }
        let own_head = board
            .forces
            .above(piece)
            .filter(|_| force.level == Level::Unit && piece != head)
            .unwrap_or(piece);
        match bodies.iter_mut().rfind(|body| body.head == own_head) {
            Some(body) => body.troops.push(piece),
            None => bodies.push(Body { head: own_head, troops: vec![piece], routed: 0 }),
        }
    }
    for body in &mut bodies {
        let has_run = |&&piece: &&Piece| {
            board[piece].troops.routed
                && board.is_armed(piece)
                && board.forces.above(piece) == Some(body.head)
        };
        body.routed = members.iter().filter(has_run).count();
        let (officer, range) = (board.hex(body.head), board.rules.command.range.brigade.into());
        body.troops.sort_by_key(|&piece| {
            (
                board[piece].troops.arm() != Arm::Infantry,
                !board[piece].troops.bears_arms(),
                board.hex(piece).distance(officer) > range,
                board[piece].troops.disrupted,
                board.is_spent(piece),
            )
        });
    }
    bodies
}
