//! One body's move to its post: the guide goes first, and the rest follow it in column or dress on it in line.

use super::{approach, assault::Chargers, deployment, drill::Drill, stance};
use crate::{
    battlefield::{
        board::Board,
        command::Body,
        movement::{
            march::Halt,
            moves::{Journey, Moves},
        },
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::plan::Post,
};

/// A command has the greatest of its bodies'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    FoughtOut,
    Arrived,
    NoWay,
    Stalled,
    /// By the enemy.
    Stopped,
    Moving,
}

/// What all the bodies of a command are to do.
pub struct Advance<'a> {
    pub waypoints: &'a [Hex],
    pub front: Heading,
    pub drill: Drill,
    /// The troops that stay out of it.
    pub held_back: &'a [Piece],
}

/// What a body makes of things before it moves.
struct Outlook {
    start: Hex,
    /// Where it sees the enemy, nearest first.
    known: Vec<Hex>,
    /// To the nearest of them.
    gap: u32,
    /// The enemy whom it goes for.
    quarry: Option<Hex>,
    /// Of the enemy, or of the place that it is to attack.
    is_near: bool,
    in_line: bool,
    /// It is as near to its post as it will go.
    is_settled: bool,
}

/// How its guide's move has ended.
#[derive(Clone, Copy)]
struct Lead {
    halt: Halt,
    here: Hex,
    has_arrived: bool,
}

impl Advance<'_> {
    pub fn move_body(
        &self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        chargers: &mut Chargers,
        body: &Body,
        post: &mut Post,
    ) -> Progress {
        if self.drill.attacks && is_fought_out(board, body) {
            stance::stand_by(board, moves, body, self.drill, true, |_, _| None);
            return Progress::FoughtOut;
        }
        let before: Vec<Hex> = body.troops.iter().map(|&piece| board.hex(piece)).collect();
        let outlook = self.outlook(board, body, *post);
        let lead = self.move_guide(board, moves, body, post, &outlook);
        self.bring_up_the_rest(board, moves, body, post.hex, &outlook, lead);
        if outlook.quarry.is_some() {
            chargers
                .push(body.troops.iter().copied().filter(|piece| !self.held_back.contains(piece)).collect());
        }

        let has_moved = body.troops.iter().zip(before).any(|(&piece, hex)| board.hex(piece) != hex);
        let is_closed_up = body.troops.iter().all(|&piece| board.hex(piece).distance(lead.here) <= 3);
        let has_gained = has_moved
            && (lead.here != outlook.start || outlook.gap > board.rules.field.deploys_within.into());
        match lead.halt {
            _ if lead.has_arrived && (is_closed_up || !has_moved) => Progress::Arrived,
            Halt::NoWay => Progress::NoWay,
            _ if has_gained || self.drill.share.percent < 100 || moves.budget.is_checked(body.guide()) => {
                Progress::Moving
            }
            Halt::Enemy | Halt::HeldCrossing { .. } => Progress::Stopped,
            _ if outlook.is_near => Progress::Stopped,
            _ => Progress::Stalled,
        }
    }

    fn outlook(&self, board: &Board<'_>, body: &Body, post: Post) -> Outlook {
        let (drill, guide, start) = (self.drill, &board[body.guide()].troops, board.hex(body.guide()));
        let known = board.enemy_known_to(&body.troops);
        let quarry = quarry(board, start, post, &known).filter(|_| drill.attacks && guide.bears_arms());
        let gap = known.first().map_or(u32::MAX, |enemy| enemy.distance(start));
        // Once deployed it is slower to form column again, or it would change at every glimpse.
        let (deploys, is_deployed) = (u32::from(board.rules.field.deploys_within), !guide.is_in_column());
        let to_go = if post.passed < self.waypoints.len() { u32::MAX } else { start.distance(post.hex) };
        let is_near =
            gap <= deploys + if is_deployed { 2 } else { 0 } || drill.attacks && to_go <= deploys / 2;
        let in_line = drill.in_line.unwrap_or(
            is_near && (is_deployed || !drill.withdraws) || is_deployed && to_go <= short_move(board),
        );
        // Under the enemy's eye nobody shuffles for the sake of a hex or two.
        let is_settled = quarry.is_none() && to_go <= if is_near && !drill.withdraws { 2 } else { 0 };
        Outlook { start, known, gap, quarry, is_near, in_line, is_settled }
    }

    fn move_guide(
        &self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        body: &Body,
        post: &mut Post,
        outlook: &Outlook,
    ) -> Lead {
        let (guide, drill, in_column, known) = (body.guide(), self.drill, !outlook.in_line, &outlook.known);
        let halt = match outlook.quarry {
            _ if self.held_back.contains(&guide) => Halt::Short,
            _ if outlook.is_settled => Halt::Arrived,
            Some(enemy) => {
                approach::go(board, moves, guide, Journey { stages: &[enemy], in_column, known }, drill).0
            }
            None => {
                let drill = if has_stragglers(board, body) { drill.at_half_speed() } else { drill };
                let stages: &Vec<Hex> =
                    &self.waypoints.iter().skip(post.passed).copied().chain([post.hex]).collect();
                let (halt, passed) =
                    approach::go(board, moves, guide, Journey { stages, in_column, known }, drill);
                post.passed += passed;
                halt
            }
        };
        let here = board.hex(guide);
        let is_crowded_out = halt == Halt::Short
            && here == outlook.start
            && here.distance(post.hex) <= short_move(board)
            && drill.share.percent > 0
            && !moves.budget.is_checked(guide);
        let has_arrived = outlook.quarry.is_none()
            && post.passed >= self.waypoints.len()
            && (halt == Halt::Arrived || here.distance(post.hex) <= 1 || is_crowded_out);
        Lead { halt, here, has_arrived }
    }

    fn bring_up_the_rest(
        &self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        body: &Body,
        goal: Hex,
        outlook: &Outlook,
        lead: Lead,
    ) {
        let (drill, Lead { halt, here, has_arrived }) = (self.drill, lead);
        let facing = self.facing(board, goal, outlook, lead);
        let deploys = drill.in_line != Some(false) && (has_arrived || outlook.in_line);
        let places = if deploys {
            deployment::places_in_line(board, body, facing)
        } else {
            deployment::places_in_column(board, body, goal)
        };
        for (piece, hex) in places.into_iter().filter(|(piece, _)| !self.held_back.contains(piece)) {
            let own = board.hex(piece);
            let is_well_enough = own.distance(here) <= 3
                && (outlook.is_near && outlook.is_settled
                    || !drill.withdraws && has_a_field_of_fire(board, piece));
            if !is_well_enough {
                let in_column = !outlook.in_line && (!has_arrived || own.distance(hex) > short_move(board));
                approach::go(
                    board,
                    moves,
                    piece,
                    Journey { stages: &[hex], in_column, known: &outlook.known },
                    drill,
                );
            }
        }
        for &piece in &body.troops {
            let is_up = deploys && board.hex(piece).distance(here) <= short_move(board);
            stance::take_post(
                board,
                moves,
                piece,
                is_up.then_some(facing),
                has_arrived || halt != Halt::Short,
                drill,
            );
        }
    }

    /// Toward an enemy who threatens it; else the way that it was told, or on the march the way that it is going.
    fn facing(&self, board: &Board<'_>, goal: Hex, outlook: &Outlook, lead: Lead) -> Heading {
        let heeds =
            if lead.has_arrived { short_move(board) } else { board.rules.field.deploys_within.into() };
        let nearest = outlook.known.first().copied().filter(|enemy| enemy.distance(lead.here) <= heeds);
        match outlook.quarry.or(nearest) {
            Some(enemy) => Heading::between(lead.here, enemy),
            None if lead.has_arrived => self.front,
            None => Heading::between(outlook.start, goal),
        }
    }
}

fn short_move(board: &Board<'_>) -> u32 {
    board.rules.tactics.short_move.into()
}

/// Such a body goes into no further attack, wherever that would lead.
fn is_fought_out(board: &Board<'_>, body: &Body) -> bool {
    board[body.guide()].troops.bears_arms()
        && body.troops.iter().all(|&piece| board.is_spent(piece) || !board[piece].troops.bears_arms())
}

/// The enemy whom an attacking body goes for: one close at hand, or in its way.
fn quarry(board: &Board<'_>, here: Hex, post: Post, known: &[Hex]) -> Option<Hex> {
    let engages = u32::from(board.rules.field.engages_within);
    let reach = if post.is_reserve { engages / 2 } else { engages };
    known.iter().copied().filter(|enemy| enemy.distance(here) <= reach).find(|&enemy| {
        let is_ahead = Heading::between(here, enemy).agreement(Heading::between(here, post.hex)) > 0
            && here.distance(post.hex) > 1;
        is_ahead || enemy.distance(post.hex) <= short_move(board) || enemy.distance(here) <= 1
    })
}

fn has_stragglers(board: &Board<'_>, body: &Body) -> bool {
    body.troops.iter().any(|&piece| {
        let (troops, behind) = (&board[piece].troops, board.hex(piece).distance(board.hex(body.guide())));
        troops.bears_arms() && !troops.disrupted && behind > board.rules.tactics.straggling.into()
    })
}

fn has_a_field_of_fire(board: &Board<'_>, piece: Piece) -> bool {
    let battery = &board[piece].troops;
    battery.is_guns()
        && !battery.is_in_column()
        && !board.seen_by(&[piece], board.rules.tactics.good_range.into()).is_empty()
}
