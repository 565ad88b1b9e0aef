//! A player's own officer rides from hex to hex, as far as his movement points go.

use crate::{
    battlefield::board::{Board, Going},
    model::{
        forces::{Force, Piece},
        map::{Hex, path::Costs},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// On a moderator's battlefield, where no troops slow him or bar his way.
    Alone,
    /// On the built-in one, a player who leads his command, or is his own troops, goes at their pace.
    Field { is_leading: bool },
}

/// Why he has not got there.
pub enum Hindrance {
    OutOfMovement,
    NoWay(Hex),
    /// Enemy troops stand in or command the next hex.
    Enemy,
}

pub struct Rider<'a> {
    board: &'a Board<'a>,
    piece: Piece,
    pace: Pace,
    costs: &'a Costs,
    points: u32,
    spent: u32,
    /// Once he has left the hex where he stood.
    reached: Option<Hex>,
}

impl<'a> Rider<'a> {
    pub fn new(board: &'a Board<'a>, piece: Piece, pace: Pace, docked: u32) -> Self {
        let is_his =
            |other: &Force| other.troops.bears_arms() && board.forces.is_under(other, &board[piece].id);
        let is_with_him = |&other: &Piece| match pace {
            Pace::Alone => false,
            Pace::Field { is_leading } => {
                board.is_troops(other) && (other == piece || is_leading && is_his(&board[other]))
            }
        };
        let slowest =
            board.on_map().into_iter().filter(is_with_him).min_by_key(|&other| board.allowance(other));
        let alone = board[piece].officer.movement(board.rules.route.movement);
        let points = slowest.map_or(alone, |troops| board.allowance(troops)).saturating_sub(docked);
        let costs = board.costs(slowest.map_or(Going::Mounted, |troops| board.going(troops, true)));
        Self { board, piece, pace, costs, points, spent: 0, reached: None }
    }

    pub fn hex(&self) -> Hex {
        self.reached.unwrap_or(self.board.hex(self.piece))
    }

    pub fn has_ridden(&self) -> bool {
        self.reached.is_some()
    }

    pub fn spent(&self) -> u32 {
        self.spent
    }

    /// A fresh rider can always take one step, or ground dearer than a whole turn would hold him for good.
    pub fn pay(&mut self, cost: u32) -> Result<(), Hindrance> {
        if self.spent + cost > self.points && (self.spent > 0 || self.points == 0) {
            return Err(Hindrance::OutOfMovement);
        }
        self.spent += cost;
        Ok(())
    }

    pub fn ride_to(&mut self, goal: Hex) -> Result<(), Hindrance> {
        let (board, piece) = (self.board, self.piece);
        let is_barred = |hex: Hex| {
            board.enemies_within(piece, hex, 0).next().is_some()
                || board.is_in_enemy_zone(piece, hex) && board.troops_at(hex).is_empty()
        };
        for (hex, cost) in board.ground.way(self.hex(), goal, self.costs).ok_or(Hindrance::NoWay(goal))? {
            if self.pace != Pace::Alone && is_barred(hex) {
                return Err(Hindrance::Enemy);
            }
            self.pay(cost)?;
            self.reached = Some(hex);
        }
        Ok(())
    }
}
