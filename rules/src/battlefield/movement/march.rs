//! One force's move: it plans on what it has seen, and then meets what is really there.

use std::collections::BTreeMap;

use pathfinding::prelude::astar;

use crate::{
    battlefield::board::{Board, Going},
    model::{
        forces::{Arm, Formation, Piece},
        map::{Direction, Hex, Terrain},
    },
};

/// What a planner adds to a hex's cost. Nothing is barred outright, or a held bridge would leave no way at all.
const THROUGH_AN_ENEMY: u32 = 60;
const NEAR_AN_ENEMY: u32 = 6;
const INTO_WOODS_FOR_AN_ESCORT: u32 = 30;

#[derive(Clone, Copy)]
pub struct Gait<'a> {
    pub points: u32,
    /// It has not yet moved this turn.
    pub is_fresh: bool,
    pub in_column: bool,
    /// It comes no nearer than this to an enemy that it has seen.
    pub keeps_off: u32,
    /// Where it has seen the enemy.
    pub known: &'a [Hex],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Arrived,
    /// For want of movement or of room.
    Short,
    Enemy,
    /// The enemy stands so near the far end of a bridge or ford that it can only be charged.
    HeldCrossing {
        bank: Hex,
        landing: Hex,
    },
    NoWay,
}

pub struct Moved {
    pub halt: Halt,
    pub points_left: u32,
    /// Where it stood before the bridge or ford, if it ends its move just beyond one.
    pub bank: Option<Hex>,
}

impl Board<'_> {
    /// What it has for a whole turn, before anything is taken off.
    pub fn allowance(&self, piece: Piece) -> u32 {
        let by_arm = self.rules.movement.allowance.get(&self[piece].troops.arm()).copied().unwrap_or(0);
        if self.is_troops(piece) {
            by_arm.into()
        } else {
            self[piece].officer.movement(self.rules.route.movement)
        }
    }

    /// Changes formation if it can pay for that, and returns the points that are left.
    pub fn form(&mut self, piece: Piece, in_column: bool, points: u32) -> u32 {
        let cost = self.rules.movement.change.get(&self[piece].troops.arm()).map_or(0, |&cost| cost.into());
        if !self.is_troops(piece)
            || self[piece].troops.is_in_column() == in_column
            || self[piece].troops.arm() == Arm::Wagons
            || points < cost
        {
            return points;
        }
        self.forces[piece].troops.formation =
            Some(if in_column { Formation::Column } else { Formation::Line });
        points - cost
    }

    /// The cheapest way, with its first hex, and its cost.
    pub fn way(&self, piece: Piece, goal: Hex, going: Going, gait: Gait<'_>) -> Option<(Vec<Hex>, u32)> {
        let mut dread: BTreeMap<Hex, u32> = BTreeMap::new();
        for &enemy in gait.known.iter().filter(|&&enemy| enemy != goal) {
            dread.extend(
                enemy.neighbours().into_iter().filter(|_| gait.keeps_off > 1).map(|hex| (hex, NEAR_AN_ENEMY)),
            );
        }
        dread.extend(
            gait.known.iter().filter(|&&enemy| enemy != goal).map(|&enemy| (enemy, THROUGH_AN_ENEMY)),
        );
        let (dread, is_escort) = (&dread, self[piece].chain.escort);
        let onward = |&here: &Hex| {
            Direction::ALL.into_iter().zip(here.neighbours()).filter_map(move |(side, next)| {
                let woods = if is_escort && self.map().terrain_at(next) == Terrain::Forest {
                    INTO_WOODS_FOR_AN_ESCORT
                } else {
                    0
                };
                Some((next, self.stride(here, side, going)?.cost + woods + dread.get(&next).unwrap_or(&0)))
            })
        };
        let least = self.costs(going).least();
        astar(&self[piece].position.hex, onward, |here| here.distance(goal) * least, |&here| here == goal)
    }

    /// Moves it toward a hex as far as it can go and find room.
    pub fn march(&mut self, piece: Piece, goal: Hex, gait: Gait<'_>) -> Moved {
        let start = self[piece].position.hex;
        let stays = |halt| Moved { halt, points_left: gait.points, bank: None };
        let goal = match self.nearest(goal, |hex| self.can_stand(piece, hex)) {
            Some(goal) if goal == start => return stays(Halt::Arrived),
            Some(_) if gait.points == 0 => return stays(Halt::Short),
            Some(goal) => goal,
            None => return stays(Halt::NoWay),
        };
        // Only infantry moves deployed: cavalry mounts, and guns limber up.
        let in_column = gait.in_column || self[piece].troops.arm() != Arm::Infantry;
        let Some((way, _)) = self.way(piece, goal, self.going(piece, in_column), gait) else {
            return stays(Halt::NoWay);
        };
        if self.shies_from(piece, start, way[1], gait) {
            return stays(Halt::Enemy);
        }
        let points = self.form(piece, in_column, gait.points);
        if self.is_troops(piece)
            && self[piece].troops.arm() != Arm::Infantry
            && !self[piece].troops.is_in_column()
        {
            return stays(Halt::Short);
        }
        let (trail, halt) = self.walk(piece, &way, Gait { points, ..gait });
        let on_the_way = trail.iter().copied().rfind(|footing| self.can_halt(piece, footing.hex));
        let Some(end) = on_the_way
            .or_else(|| trail.iter().rev().find_map(|footing| self.place_beside(piece, footing, goal, gait)))
        else {
            return Moved {
                points_left: points,
                ..stays(if halt == Halt::Arrived { Halt::Short } else { halt })
            };
        };
        self.put(piece, end.hex);
        self.forces[piece].position.facing = Some(end.facing);
        let halt = if halt == Halt::Arrived && end.hex != goal { Halt::Short } else { halt };
        Moved {
            halt,
            points_left: end.points_left,
            bank: end.bank.filter(|bank| !self[piece].troops.is_in_column() || bank.distance(end.hex) <= 2),
        }
    }

    fn shies_from(&self, piece: Piece, from: Hex, to: Hex, gait: Gait<'_>) -> bool {
        let gap = |hex: Hex| gait.known.iter().map(|enemy| enemy.distance(hex)).min().unwrap_or(u32::MAX);
        let is_too_near = gap(to) < gait.keeps_off && gap(to) < gap(from);
        // Rule 14.
        let may_not_engage = self[piece].troops.disrupted || !self.is_troops(piece);
        is_too_near
            || self.enemies_within(piece, to, 0).next().is_some()
            || may_not_engage && self.is_in_enemy_zone(piece, to)
    }

    /// Each hex that it could reach along the way, and why it could go no farther.
    fn walk(&self, piece: Piece, way: &[Hex], gait: Gait<'_>) -> (Vec<Footing>, Halt) {
        let going = self.going(piece, self[piece].troops.is_in_column());
        let (mut trail, mut points, mut bank) = (Vec::<Footing>::new(), gait.points, None);
        // It can always reach one place to halt, or dear ground would hold it for good.
        let mut may_overdraw = gait.is_fresh;
        for (place, pair) in way.windows(2).enumerate() {
            let (from, hex, facing) = (pair[0], pair[1], pair[0].side_toward(pair[1]));
            let Some(stride) = self.stride(from, facing, going) else { return (trail, Halt::Short) };
            let is_dry = self.map().terrain_at(hex) != Terrain::Water;
            if stride.is_crossing && self.map().terrain_at(from) != Terrain::Water && self.is_troops(piece) {
                let landing = way[place + 1..]
                    .iter()
                    .copied()
                    .find(|&hex| self.map().terrain_at(hex) != Terrain::Water)
                    .unwrap_or(hex);
                if self
                    .enemies_within(piece, landing, 1)
                    .any(|enemy| !self[enemy].troops.routed && self.is_across(enemy, from, landing))
                {
                    return (trail, Halt::HeldCrossing { bank: from, landing });
                }
                if going == Going::Line && points * 2 < self.allowance(piece) && !may_overdraw {
                    return (trail, Halt::Short);
                }
            }
            if self.shies_from(piece, from, hex, gait) {
                return (trail, Halt::Enemy);
            }
            if stride.cost > points && !may_overdraw {
                return (trail, Halt::Short);
            }
            bank = Some(from)
                .filter(|_| stride.is_crossing && self.map().terrain_at(from) != Terrain::Water)
                .or(bank);
            // A line that has folded into column to cross ends its move just beyond.
            points = if bank.is_some() && is_dry && going == Going::Line {
                0
            } else {
                points.saturating_sub(stride.cost)
            };
            may_overdraw &= !is_dry;
            trail.push(Footing { hex, facing, points_left: points, bank });
            if is_dry && self.is_in_enemy_zone(piece, hex) {
                return (trail, if Some(&hex) == way.last() { Halt::Arrived } else { Halt::Enemy });
            }
        }
        (trail, Halt::Arrived)
    }

    /// An enemy on the near bank does not hold the far end.
    pub fn is_across(&self, enemy: Piece, bank: Hex, landing: Hex) -> bool {
        self[enemy].position.hex != bank && self.same_bank(landing, 1).contains(&self[enemy].position.hex)
    }

    /// Room off the way, so that a halted column does not block a road for good.
    fn place_beside(&self, piece: Piece, footing: &Footing, goal: Hex, gait: Gait<'_>) -> Option<Footing> {
        let (start, going) = (self[piece].position.hex, self.going(piece, self[piece].troops.is_in_column()));
        let has_first_step_only =
            start.distance(footing.hex) == 1 || footing.bank.is_some() && start.distance(footing.hex) == 2;
        let aside = Direction::ALL.into_iter().filter_map(|side| {
            let (hex, stride) = (footing.hex.beyond(side), self.stride(footing.hex, side, going)?);
            let is_gain = hex.distance(goal) < start.distance(goal)
                || hex.distance(start) > footing.hex.distance(start) && footing.hex != goal;
            let is_affordable =
                stride.cost <= footing.points_left || has_first_step_only && footing.hex != goal;
            let is_free = !stride.is_crossing
                && self.can_halt(piece, hex)
                && !self.is_in_enemy_zone(piece, footing.hex);
            (is_gain && is_affordable && is_free && !self.shies_from(piece, footing.hex, hex, gait)).then(
                || Footing { hex, points_left: footing.points_left.saturating_sub(stride.cost), ..*footing },
            )
        });
        aside.min_by_key(|footing| footing.hex.distance(goal))
    }

    /// Moves it up to so many hexes away from a threat, whatever they cost, and returns whether it got anywhere.
    pub fn fall_back(&mut self, piece: Piece, threat: Hex, hexes: u32) -> bool {
        let (start, going) = (self[piece].position.hex, self.going(piece, true));
        let (mut here, mut trail) = (start, Vec::new());
        // It may have to go a little farther to find room.
        while trail.len() < hexes as usize + 3
            && (trail.len() < hexes as usize || !self.can_halt(piece, here))
        {
            let open = Direction::ALL
                .into_iter()
                .filter_map(|side| Some((here.beyond(side), self.stride(here, side, going)?.cost)));
            let open = open.filter(|&(hex, _)| {
                hex != start && !trail.contains(&hex) && self.enemies_within(piece, hex, 0).next().is_none()
            });
            let away = open.filter(|&(hex, _)| hex.distance(threat) >= here.distance(threat));
            let rank = |&(hex, cost): &(Hex, u32)| {
                (
                    self.enemies_within(piece, hex, 1).next().is_some(),
                    hex.distance(threat) == here.distance(threat),
                    !self.has_room(piece, hex),
                    cost,
                )
            };
            let Some((next, _)) = away.min_by_key(rank) else { break };
            trail.push(next);
            here = next;
        }
        let end =
            trail.into_iter().rfind(|&hex| self.can_halt(piece, hex) && !self.is_in_enemy_zone(piece, hex));
        end.inspect(|&hex| self.put(piece, hex)).is_some()
    }
}

#[derive(Clone, Copy)]
struct Footing {
    hex: Hex,
    facing: Direction,
    points_left: u32,
    bank: Option<Hex>,
}
