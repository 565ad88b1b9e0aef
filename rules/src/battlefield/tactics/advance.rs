//! One body's move: the guide goes first, and the rest follow it in column or dress on it in line.

use super::deployment;
use crate::{
    battlefield::{
        bound::Bound,
        command::Body,
        movement::{march::Halt, moves::Drill},
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::plan::Post,
};

/// Beyond this an enemy has no bearing on how a body moves.
pub(crate) const HEEDS_WITHIN: u32 = 16;
/// A move this short is not worth forming column for.
const SHORT_MOVE: u32 = 4;
/// A guide slows for regiments that are farther behind than this.
const STRAGGLING: u32 = 5;

/// A command has the greatest of its bodies'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Progress {
    FoughtOut,
    Arrived,
    NoWay,
    Stalled,
    /// By the enemy.
    Stopped,
    Moving,
}

impl Bound<'_> {
    /// The enemy whom an attacking body goes for: one close at hand, or in its way.
    fn quarry(&self, body: &Body, post: Post, known: &[Hex], drill: Drill) -> Option<Hex> {
        let (here, figures) = (self.board[body.guide()].position.hex, &self.board.rules.field);
        let reach =
            u32::from(if post.is_reserve { figures.engages_within / 2 } else { figures.engages_within });
        let is_in_the_way = |enemy: Hex| {
            let is_ahead = Heading::between(here, enemy).agreement(Heading::between(here, post.hex)) > 0
                && here.distance(post.hex) > 1;
            enemy.distance(here) <= reach
                && (is_ahead || enemy.distance(post.hex) <= SHORT_MOVE || enemy.distance(here) <= 1)
        };
        known
            .iter()
            .copied()
            .find(|&enemy| is_in_the_way(enemy))
            .filter(|_| drill.attacks && self.board[body.guide()].troops.bears_arms())
    }

    pub(crate) fn move_body(
        &mut self,
        body: &Body,
        post: &mut Post,
        waypoints: &[Hex],
        front: Heading,
        drill: Drill,
        held_back: &[Piece],
    ) -> Progress {
        let (guide, start) = (body.guide(), self.board[body.guide()].position.hex);
        // A body that is fought out goes into no further attack, wherever that would lead.
        if drill.attacks
            && self.board[guide].troops.bears_arms()
            && body
                .troops
                .iter()
                .all(|&piece| self.board.is_spent(piece) || !self.board[piece].troops.bears_arms())
        {
            self.stand_by(body, drill, true, true);
            return Progress::FoughtOut;
        }
        let before: Vec<Hex> = body.troops.iter().map(|&piece| self.board[piece].position.hex).collect();
        let known = self.enemy_known_to(body);
        let quarry = self.quarry(body, *post, &known, drill);
        let gap = known.first().map_or(u32::MAX, |enemy| enemy.distance(start));
        // Once deployed it is slower to form column again, or it would change at every glimpse.
        let (deploys, is_deployed) =
            (u32::from(self.board.rules.field.deploys_within), !self.board[guide].troops.is_in_column());
        let to_go = if post.passed < waypoints.len() { u32::MAX } else { start.distance(post.hex) };
        let is_near =
            gap <= deploys + if is_deployed { 2 } else { 0 } || drill.attacks && to_go <= deploys / 2;
        let in_line = drill
            .in_line
            .unwrap_or(is_near && (is_deployed || !drill.withdraws) || is_deployed && to_go <= SHORT_MOVE);

        // Under the enemy's eye nobody shuffles for the sake of a hex or two.
        let is_settled = quarry.is_none() && to_go <= if is_near && !drill.withdraws { 2 } else { 0 };
        let halt = match quarry {
            _ if held_back.contains(&guide) => Halt::Short,
            _ if is_settled => Halt::Arrived,
            Some(enemy) => self.move_troops(guide, &[enemy], !in_line, &known, drill).0,
            None => {
                let lags = |&piece: &Piece| {
                    self.board[piece].troops.bears_arms()
                        && !self.board[piece].troops.disrupted
                        && self.board[piece].position.hex.distance(start) > STRAGGLING
                };
                let drill = if body.troops.iter().any(lags) { drill.slowed(50) } else { drill };
                let stages: Vec<Hex> =
                    waypoints.iter().skip(post.passed).copied().chain([post.hex]).collect();
                let (halt, passed) = self.move_troops(guide, &stages, !in_line, &known, drill);
                post.passed += passed;
                halt
            }
        };

        let here = self.board[guide].position.hex;
        let is_crowded_out = halt == Halt::Short
            && here == start
            && here.distance(post.hex) <= SHORT_MOVE
            && drill.percent > 0
            && !self.is_checked(guide);
        let has_arrived = quarry.is_none()
            && post.passed >= waypoints.len()
            && (halt == Halt::Arrived || here.distance(post.hex) <= 1 || is_crowded_out);
        let threat = quarry.or(known
            .first()
            .copied()
            .filter(|enemy| enemy.distance(here) <= if has_arrived { SHORT_MOVE } else { deploys }));
        let facing = threat
            .map_or(if has_arrived { front } else { Heading::between(start, post.hex) }, |enemy| {
                Heading::between(here, enemy)
            });
        let deploys_now = drill.in_line != Some(false) && (has_arrived || in_line);
        let others = if deploys_now {
            deployment::places_in_line(&self.board, body, facing)
        } else {
            self.places_in_column(body, post.hex)
        };
        for (piece, hex) in others.into_iter().filter(|(piece, _)| !held_back.contains(piece)) {
            let own = self.board[piece].position.hex;
            let is_well_enough = is_near && is_settled && own.distance(here) <= 3
                || self.has_a_field_of_fire(piece, here, drill);
            if !is_well_enough {
                self.move_troops(
                    piece,
                    &[hex],
                    !in_line && (!has_arrived || own.distance(hex) > SHORT_MOVE),
                    &known,
                    drill,
                );
            }
        }
        for &piece in &body.troops {
            let is_up = deploys_now && self.board[piece].position.hex.distance(here) <= SHORT_MOVE;
            self.take_post(piece, is_up.then_some(facing), has_arrived || halt != Halt::Short, drill);
        }

        if quarry.is_some() {
            self.fray
                .chargers
                .push(body.troops.iter().copied().filter(|piece| !held_back.contains(piece)).collect());
        }
        let has_moved =
            body.troops.iter().zip(before).any(|(&piece, hex)| self.board[piece].position.hex != hex);
        let is_closed_up =
            body.troops.iter().all(|&piece| self.board[piece].position.hex.distance(here) <= 3);
        match halt {
            _ if has_arrived && (is_closed_up || !has_moved) => Progress::Arrived,
            Halt::NoWay => Progress::NoWay,
            _ if has_moved && (here != start || gap > deploys)
                || drill.percent < 100
                || self.is_checked(guide) =>
            {
                Progress::Moving
            }
            Halt::Enemy | Halt::HeldCrossing { .. } => Progress::Stopped,
            _ if is_near => Progress::Stopped,
            _ => Progress::Stalled,
        }
    }

    /// Each follows the guide, the nearest first. One that is already ahead of it waits.
    fn places_in_column(&self, body: &Body, goal: Hex) -> Vec<(Piece, Hex)> {
        let guide = self.board[body.guide()].position.hex;
        let is_ahead = |hex: Hex| hex.distance(goal) < guide.distance(goal) && hex.distance(guide) <= 2;
        let mut others: Vec<Piece> = body.troops[1..]
            .iter()
            .copied()
            .filter(|&piece| !is_ahead(self.board[piece].position.hex))
            .collect();
        others.sort_by_key(|&piece| self.board[piece].position.hex.distance(guide));
        others.into_iter().map(|piece| (piece, guide)).collect()
    }

    /// Nearest first.
    pub(crate) fn enemy_known_to(&self, body: &Body) -> Vec<Hex> {
        let mut known: Vec<Hex> = self
            .board
            .seen_by(&body.troops, HEEDS_WITHIN)
            .into_iter()
            .map(|enemy| self.board[enemy].position.hex)
            .collect();
        known.dedup();
        known
    }
}
