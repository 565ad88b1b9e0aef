//! How long he reckons that a command will take to get somewhere, and what it will meet on the way.

use super::council::Council;
use crate::model::{
    forces::Arm,
    map::{Direction, Hex},
};

/// An enemy within so many hexes of a way is in it.
const IN_THE_WAY: u32 = 3;

pub struct March {
    pub who: usize,
    pub turns: u32,
    pub hexes: Vec<Hex>,
    /// A bridge or ford that it is to go round by.
    pub by: Option<String>,
    /// It has to force a crossing.
    pub is_opposed: bool,
}

impl March {
    pub fn passes(&self, hex: Hex) -> bool {
        self.hexes.iter().any(|own| own.distance(hex) <= IN_THE_WAY)
    }
}

impl Council<'_> {
    /// By the straightest way, unless the enemy holds a crossing on that and another is open.
    pub fn march(&self, who: usize, goal: Hex) -> Option<March> {
        let direct = self.march_through(who, &[goal])?;
        if !direct.is_opposed {
            return Some(direct);
        }
        let is_a_crossing =
            |hex: Hex| Direction::ALL.into_iter().any(|side| self.ground.is_crossing(hex, side));
        let others = self
            .general
            .map
            .landmarks
            .iter()
            .filter(|ford| is_a_crossing(ford.hex) && !direct.passes(ford.hex));
        let mut fords: Vec<_> =
            others.filter(|ford| self.general.enemy_within(ford.hex, IN_THE_WAY) == 0).collect();
        fords.sort_by_key(|ford| ford.hex.distance(self.forces[who].hex) + ford.hex.distance(goal));
        let round = fords.into_iter().take(2).filter_map(|ford| {
            let march = self.march_through(who, &[ford.hex, goal]).filter(|march| !march.is_opposed)?;
            Some(March { by: Some(ford.name.clone()), ..march })
        });
        round.min_by_key(|march| march.turns).filter(|round| round.turns <= direct.turns + 5).or(Some(direct))
    }

    fn march_through(&self, who: usize, stages: &[Hex]) -> Option<March> {
        let (general, own) = (self.general, &self.forces[who]);
        let mut hexes = vec![own.hex];
        for &stage in stages {
            hexes.extend(self.way(hexes[hexes.len() - 1], stage)?);
        }
        let is_held = |pair: &[Hex]| {
            self.ground.is_crossing(pair[0], pair[0].side_toward(pair[1]))
                && general.enemy_within(pair[1], IN_THE_WAY) > own.men / 3
        };
        let pace = u32::from(general.figures().hexes_in_a_march).max(1)
            * if own.arm == Arm::Cavalry { 3 } else { 2 }
            / 2;
        let turns = (hexes.len() as u32 - 1).div_ceil(pace);
        Some(March { who, turns, is_opposed: hexes.windows(2).any(is_held), hexes, by: None })
    }

    /// It searches only where the straight way is barred.
    fn way(&self, from: Hex, to: Hex) -> Option<Vec<Hex>> {
        let (costs, straight): (_, Vec<Hex>) =
            (&self.general.rules.movement.column, from.line_to(to).collect());
        let is_open =
            |(one, next): (&Hex, &Hex)| self.ground.cost(*one, one.side_toward(*next), costs).is_some();
        if [from].iter().chain(&straight).zip(&straight).all(is_open) {
            return Some(straight);
        }
        let dry = |hex: Hex| {
            [hex].into_iter().chain(hex.neighbours()).find(|&hex| self.ground.can_enter(hex, costs))
        };
        Some(self.ground.way(dry(from)?, dry(to)?, costs)?.into_iter().map(|(hex, _)| hex).collect())
    }
}
