//! The rules of conduct, as questions put to the board. The built-in battlefield acts on the answers,
//! and a moderator who moves the troops himself is reminded of them.

use std::collections::BTreeSet;

use super::{
    board::{Board, Going},
    ranks::are_in_one_piece,
};
use crate::{
    combat::umpire::Setting,
    model::{
        forces::{Arm, CommandState, Force, Level, Piece, Roster},
        ids::ForceId,
        map::Hex,
    },
};

/// A rule of conduct that bears on a force just now.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    MovesWhole,
    OutOfRange,
    StaysAway,
    Attached,
    Returns(Home),
    Skirmishers,
    KeepsOutOfZones,
    StaysEngaged,
    FallsBackWorn,
    RelievedBy(ForceId),
    LimbersUp,
    HoldsAtAllCosts,
}

/// Where a unit belongs when it has no orders, and by which rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Home {
    pub rule: u8,
    pub hex: Hex,
    pub within: u32,
}

impl Board<'_> {
    /// Rule 2.
    fn is_out_of_range(&self, piece: Piece) -> bool {
        self.is_troops(piece)
            && self.forces.command_state(&self[piece], &self.rules.command, self.now.turn)
                == CommandState::Detached
    }

    fn is_battalion(&self, officer: Piece) -> bool {
        let mut parts = self.forces.iter().filter(|part| part.superior() == Some(&self[officer].id));
        self[officer].level == Level::Brigade && parts.all(|part| part.troops.is_guns())
    }

    /// Rules 6, 8, 9, 11 and 13: where a unit must go back to, if it is not there.
    pub fn home(&self, piece: Piece, played: &BTreeSet<ForceId>) -> Option<Home> {
        let unit = Some(&self[piece])
            .filter(|unit| unit.level == Level::Unit && !unit.chain.detached && !unit.troops.routed)?;
        let own = self.forces.above(piece)?;
        let is_leaderless = self[own].position.off_map && unit.troops.is_guns() && self.is_battalion(own);
        let commander = &self[std::iter::successors(Some(own), |&above| self.forces.above(above))
            .find(|&above| !self[above].position.off_map)?];
        let (hex, range) = (commander.position.hex, self.rules.command.range.of(commander.level).into());
        let home = match commander.level {
            _ if unit.chain.escort => Home { rule: 13, hex, within: 0 },
            Level::Division if is_leaderless => {
                Home { rule: 9, hex, within: self.rules.field.battalion_within.into() }
            }
            Level::Corps | Level::Army if unit.troops.is_guns() => {
                Home { rule: if is_leaderless { 9 } else { 11 }, hex, within: range }
            }
            _ if unit.troops.is_guns() => Home { rule: 8, hex, within: range },
            // A player may ride where he likes, so his regiments close on one another and not on him.
            _ if played.contains(&commander.id) && unit.troops.bears_arms() => {
                let fellows = self.forces.directly_under(&commander.id).filter(|other| {
                    !other.chain.detached && !other.troops.routed && other.troops.bears_arms()
                });
                let fellows: Vec<Hex> =
                    fellows.filter(|other| !other.chain.escort).map(|other| other.position.hex).collect();
                let central = fellows.iter().min_by_key(|&&one| {
                    (fellows.iter().map(|other| other.distance(one)).sum::<u32>(), one.distance(hex))
                });
                Home { rule: 6, hex: *central?, within: range }
            }
            _ => Home { rule: 6, hex, within: range },
        };
        (unit.position.hex.distance(home.hex) > home.within).then_some(home)
    }

    /// The other regiments of its brigade that are on the field, and not detached.
    fn fellows(&self, piece: Piece) -> impl Iterator<Item = &Force> {
        let unit = &self[piece];
        let brigade = self.forces.above(piece).filter(|&above| {
            self[above].level == Level::Brigade && unit.troops.bears_arms() && !unit.chain.detached
        });
        let all = brigade.into_iter().flat_map(|brigade| self.forces.directly_under(&self[brigade].id));
        all.filter(|other| {
            other.id != unit.id && other.troops.bears_arms() && !other.chain.detached && !other.chain.escort
        })
    }

    /// Rule 6: where a routed regiment goes. That is behind its brigade, or if all have run, to the rest of them.
    pub fn rallying_point(&self, piece: Piece) -> Option<Hex> {
        let (routed, standing): (Vec<&Force>, Vec<&Force>) =
            self.fellows(piece).partition(|other| other.troops.routed);
        let heart = |forces: &[&Force]| {
            Hex::heart_of(&forces.iter().map(|force| force.position.hex).collect::<Vec<_>>())
        };
        let Some(first) = standing.first() else { return heart(&routed) };
        let behind = i64::from(self.rules.tactics.posts.rallies_behind);
        Some(heart(&standing)?.stepped(self.front(self.forces.piece(&first.id)?), -behind, 0))
    }

    /// Only then can a routed regiment rally.
    pub fn is_with_its_brigade(&self, piece: Piece) -> bool {
        let standing = self.fellows(piece).filter(|other| !other.troops.routed);
        let mut hexes: Vec<Hex> = standing.map(|other| other.position.hex).collect();
        let is_scattered = !are_in_one_piece(&hexes);
        let is_near_one = hexes.iter().any(|hex| hex.distance(self.hex(piece)) <= self.musket_range());
        hexes.push(self.hex(piece));
        are_in_one_piece(&hexes) || is_scattered && is_near_one
    }

    /// Rule 12: it is in line, its view ahead is blocked, and no enemy is next to it.
    pub fn needs_skirmishers(&self, piece: Piece) -> bool {
        let (force, map) = (&self[piece], self.map());
        let blocks = |hex: Hex| {
            map.terrain_at(hex).is_cover() || map.height_at(hex) > map.height_at(force.position.hex)
        };
        let is_blind =
            (-1..=1).any(|turn| blocks(force.position.hex.beyond(force.position.front().turned(turn))));
        let is_in_line = self.is_troops(piece)
            && force.troops.bears_arms()
            && !force.troops.is_in_column()
            && !force.troops.routed
            && !force.troops.unready;
        is_in_line && is_blind && self.next_to(piece).is_none()
    }

    /// Rule 14.
    pub fn is_worn(&self, piece: Piece) -> bool {
        self[piece].troops.disrupted && self[piece].troops.fatigue >= self.rules.execution.high_fatigue
    }

    /// Rule 15: a fresh regiment of its brigade that is free to take a disrupted one's place in the firing line.
    pub fn relief(&self, piece: Piece) -> Option<Piece> {
        let unit = Some(&self[piece]).filter(|unit| {
            unit.troops.disrupted
                && !unit.troops.routed
                && unit.troops.bears_arms()
                && unit.level == Level::Unit
        })?;
        let reach = self.rules.tactics.relieves_within.into();
        let gap = |hex: Hex| {
            self.enemies_within(piece, hex, reach).map(|enemy| self.hex(enemy).distance(hex)).min()
        };
        let own_gap = gap(unit.position.hex).filter(|&gap| gap <= 2)?;
        let is_free = |&other: &Piece| {
            let fresh = &self[other];
            let is_fellow = fresh.superior().is_some()
                && fresh.superior() == unit.superior()
                && fresh.troops.arm() == unit.troops.arm()
                && !fresh.chain.escort;
            is_fellow
                && !fresh.troops.disrupted
                && !fresh.troops.routed
                && !fresh.chain.detached
                && gap(fresh.position.hex).is_none_or(|gap| gap > own_gap)
        };
        self.troops_within(unit.position.hex, reach)
            .filter(is_free)
            .min_by_key(|&other| self.hex(other).distance(unit.position.hex))
    }

    /// Rule 16: enemy infantry that a battery sees, that could be next to it within a turn, and that no friend stands against.
    pub fn threat_to_battery(&self, piece: Piece) -> Option<Piece> {
        let battery =
            Some(&self[piece]).filter(|battery| battery.troops.is_guns() && self.is_troops(piece))?;
        let is_foot = |other: Piece| self[other].troops.arm() == Arm::Infantry && !self[other].troops.routed;
        let points = self.rules.movement.allowance.get(&Arm::Infantry).map_or(0, |&points| points.into());
        let threatens = |&enemy: &Piece| {
            let (from, gap) = (self.hex(enemy), self.hex(enemy).distance(battery.position.hex));
            let covers = |friend: Piece| {
                let hex = self.hex(friend);
                !self.are_enemies(piece, friend)
                    && is_foot(friend)
                    && (hex == battery.position.hex || hex.distance(from) < gap)
            };
            let can_reach = || {
                let going = if self[enemy].troops.is_in_column() { Going::Column } else { Going::Line };
                let (way, cost) = self.way(enemy, battery.position.hex, going, &[], false)?;
                let last = way.len().checked_sub(2).and_then(|before| {
                    self.stride(way[before], way[before].side_toward(battery.position.hex), going)
                })?;
                Some(cost - last.cost <= points)
            };
            is_foot(enemy)
                && !self
                    .troops_within(battery.position.hex, self.rules.tactics.covers_guns_within.into())
                    .any(covers)
                && can_reach() == Some(true)
        };
        self.seen_by(&[piece], points + 1).into_iter().find(threatens)
    }
}

/// A force's order in force, as far as the rules of conduct care.
#[derive(Clone, Copy, Default)]
pub struct Told {
    pub has_its_own_order: bool,
    pub is_under_orders: bool,
    pub at_all_costs: bool,
    pub no_skirmishers: bool,
}

/// The rules that bear on each force as a turn starts, in the order of the roster.
pub(crate) fn reminders(
    Setting { rules, map, played, now, .. }: Setting<'_>,
    forces: &Roster,
    told: impl Fn(&ForceId) -> Told,
) -> Vec<Vec<Cue>> {
    let board = Board::new(forces.clone(), now, map, rules);
    let superiors: BTreeSet<Piece> =
        board.on_map().into_iter().filter_map(|piece| forces.above(piece)).collect();
    let cues = |piece: Piece| {
        let (force, told) = (&board[piece], told(&board[piece].id));
        let is_shaken = force.troops.disrupted && !force.troops.routed && board.is_troops(piece);
        let disrupted = match board.next_to(piece) {
            Some(_) if board.is_worn(piece) => Some(Cue::FallsBackWorn),
            Some(_) => Some(Cue::StaysEngaged),
            None => told.is_under_orders.then_some(Cue::KeepsOutOfZones),
        };
        let cues = [
            (told.has_its_own_order && superiors.contains(&piece)).then_some(Cue::MovesWhole),
            (told.is_under_orders && board.is_out_of_range(piece)).then_some(Cue::OutOfRange),
            force.chain.detached.then_some(Cue::StaysAway),
            force.chain.attached_to.as_ref().map(|_| Cue::Attached),
            board.home(piece, played).filter(|_| !told.has_its_own_order).map(Cue::Returns),
            (force.troops.formation.is_some() && !told.no_skirmishers && board.needs_skirmishers(piece))
                .then_some(Cue::Skirmishers),
            disrupted.filter(|_| is_shaken),
            board.relief(piece).map(|fresh| Cue::RelievedBy(board[fresh].id.clone())),
            board
                .threat_to_battery(piece)
                .map(|_| if told.at_all_costs { Cue::HoldsAtAllCosts } else { Cue::LimbersUp }),
        ];
        cues.into_iter().flatten().collect()
    };
    let is_his_to_move = |piece: Piece| !board[piece].position.off_map && !played.contains(&board[piece].id);
    forces.pieces().map(|piece| if is_his_to_move(piece) { cues(piece) } else { Vec::new() }).collect()
}
