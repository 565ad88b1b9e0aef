//! Lines of sight. They are the same in both directions.

use std::{cell::RefCell, collections::BTreeMap};

use super::stacks::Stacks;
use crate::model::{
    clock::{Light, Moment},
    figures::Rules,
    forces::{Force, Piece, Roster},
    map::{Hex, Map},
};

pub struct Sight<'a> {
    map: &'a Map,
    pub range: u32,
    shared_within: u32,
}

impl<'a> Sight<'a> {
    pub fn at(moment: Moment, map: &'a Map, rules: &Rules) -> Self {
        let figures = &rules.sight;
        let range = match rules.clock.light(moment, figures.twilight_minutes) {
            Light::Day => figures.by_day,
            Light::Twilight => figures.in_twilight,
            Light::Night => figures.at_night,
        };
        Self { map, range: range.into(), shared_within: figures.friends_within.into() }
    }

    /// Woods and houses stand one level above their ground. They hide what is behind them, not what is at their edge.
    pub fn reaches(&self, one: Hex, other: Hex) -> bool {
        let length = one.distance(other);
        if length > self.range {
            return false;
        }
        let heights = [one, other].map(|hex| u32::from(self.map.height_at(hex)));
        let is_below_the_line = |[near, far]: [u32; 2], (step, hex): (u32, Hex)| {
            let (ground, line) =
                (u32::from(self.map.height_at(hex)) * length, near * (length - step) + far * step);
            ground + length <= line || ground <= line && !self.map.terrain_at(hex).is_cover()
        };
        // Most lines are blocked close to one end or the other.
        (1..).zip(other.between(one)).take(2).all(|point| is_below_the_line([heights[1], heights[0]], point))
            && (1..).zip(one.between(other)).all(|point| is_below_the_line(heights, point))
    }

    /// Rule 12: skirmishers stand in the hexes next to a force, and see one hex beyond them.
    pub fn sees(&self, force: &Force, hex: Hex) -> bool {
        force.troops.skirmishers && force.position.hex.distance(hex) <= 2
            || self.reaches(force.position.hex, hex)
    }

    /// The nearest of those in `stacks` that a force sees with its own eyes, and is not of its side.
    pub fn nearest_enemy(&self, force: &Force, forces: &Roster, stacks: &Stacks) -> Option<Piece> {
        let in_reach = |reach: u32| {
            let is_enemy = |&other: &Piece| forces[other].side != force.side;
            let lowest = |(_, there): (Hex, &[Piece])| {
                there.iter().copied().filter(is_enemy).min_by_key(|&other| forces[other].level)
            };
            let mut enemies: Vec<Piece> =
                stacks.within(force.position.hex, reach).filter_map(lowest).collect();
            enemies.sort_by_cached_key(|&enemy| forces[enemy].position.hex.distance(force.position.hex));
            enemies.into_iter().find(|&enemy| self.sees(force, forces[enemy].position.hex))
        };
        // In a battle one is usually close, which spares looking through the whole field.
        in_reach(self.range.clamp(2, 6)).or_else(|| in_reach(self.range))
    }
}

/// The field as it stands, for looking at. A line is traced once for a hex, and not once for each force in it.
pub struct Survey<'a> {
    forces: &'a Roster,
    sight: Sight<'a>,
    all: Stacks,
    conspicuous: Stacks,
}

/// All that one officer can see: from his own hex, and through the friends close by.
pub struct FieldOfView<'a> {
    survey: &'a Survey<'a>,
    officer: &'a Force,
    eyes: Vec<&'a Force>,
    /// Whether he sees each hex that has been asked about.
    traced: RefCell<BTreeMap<Hex, bool>>,
}

impl<'a> Survey<'a> {
    /// An enemy notices only the forces that are conspicuous.
    pub fn new(forces: &'a Roster, sight: Sight<'a>, is_conspicuous: impl Fn(Piece) -> bool) -> Self {
        Self {
            forces,
            sight,
            all: Stacks::of(forces, |_| true),
            conspicuous: Stacks::of(forces, is_conspicuous),
        }
    }

    pub fn nearest_enemy(&self, force: &Force) -> Option<&'a Force> {
        self.sight.nearest_enemy(force, self.forces, &self.conspicuous).map(|enemy| &self.forces[enemy])
    }

    /// For each force, whether it sees an enemy with its own eyes.
    pub fn who_sees_the_enemy(&self) -> Vec<bool> {
        let (mut by_post, mut last_seen) = (BTreeMap::new(), None);
        let mut sees = |force: &'a Force| {
            // Forces that follow one another stand together, and so mostly see the same enemy.
            if last_seen.is_some_and(|enemy: &Force| {
                enemy.side != force.side && self.sight.sees(force, enemy.position.hex)
            }) {
                return true;
            }
            *by_post.entry((force.position.hex, force.troops.skirmishers, &force.side)).or_insert_with(|| {
                let is_enemy = |&other: &Piece| self.forces[other].side != force.side;
                let near = self.conspicuous.within(force.position.hex, self.sight.range.max(2));
                let mut enemies =
                    near.filter_map(|(hex, there)| Some((hex, there.iter().copied().find(is_enemy)?)));
                let seen = enemies
                    .find(|&(hex, _)| self.sight.sees(force, hex))
                    .map(|(_, enemy)| &self.forces[enemy]);
                last_seen = seen.or(last_seen);
                seen.is_some()
            })
        };
        self.forces.iter().map(|force| !force.position.off_map && sees(force)).collect()
    }

    pub fn field_of_view(&'a self, officer: &'a Force) -> FieldOfView<'a> {
        let keenest = |(_, there): (Hex, &[Piece])| {
            there
                .iter()
                .map(|&piece| &self.forces[piece])
                .filter(|force| force.side == officer.side)
                .max_by_key(|force| force.troops.skirmishers)
        };
        FieldOfView {
            survey: self,
            officer,
            eyes: self
                .all
                .within(officer.position.hex, self.sight.shared_within)
                .filter_map(keenest)
                .collect(),
            traced: RefCell::default(),
        }
    }
}

impl<'a> FieldOfView<'a> {
    pub fn includes(&self, hex: Hex) -> bool {
        let sight = &self.survey.sight;
        let trace = || self.eyes.iter().any(|eye| sight.sees(eye, hex));
        hex.distance(self.officer.position.hex) <= sight.range.max(2) + sight.shared_within
            && *self.traced.borrow_mut().entry(hex).or_insert_with(trace)
    }

    /// Friend and foe.
    pub fn forces(&self) -> Vec<&'a Force> {
        let Survey { forces, sight, all, conspicuous } = self.survey;
        let in_view = all
            .within(self.officer.position.hex, sight.range.max(2) + sight.shared_within)
            .filter(|(hex, _)| self.includes(*hex));
        let is_noticed = |&piece: &Piece| {
            forces[piece].side == self.officer.side
                || conspicuous.at(forces[piece].position.hex).contains(&piece)
        };
        let noticed = in_view.flat_map(|(_, there)| there.iter().copied()).filter(is_noticed);
        noticed.map(|piece| &forces[piece]).filter(|force| force.id != self.officer.id).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn at(time: &str) -> Moment {
        Moment { turn: 1, time: format!("1862-12-31T{time}").parse().unwrap() }
    }

    /// Whether the ends of a file of hexes, running south, see each other.
    fn ends_see(terrain: &str, elevation: &str) -> bool {
        let rows = |letters: &str| letters.chars().map(String::from).collect();
        let map =
            Map { terrain: rows(terrain), elevation: rows(elevation), ..Map::blank(1, terrain.len() as u32) };
        Sight::at(at("12:00"), &map, &Rules::standard()).reaches(Hex(0, 0), Hex(0, terrain.len() as i32 - 1))
    }

    #[test]
    fn woods_town_and_higher_ground_block_sight_but_a_hill_looks_over_them() {
        assert!(ends_see(".dos.", "00000") && ends_see("f...t", "00000") && ends_see(".....", "10001"));
        assert!(!ends_see("..f..", "00000") && !ends_see("..t..", "00000") && !ends_see(".....", "00100"));
        assert!(ends_see(".f...", "20000") && !ends_see("...f.", "20000"));
        assert!(!ends_see(".....", "11000"), "the brow of a hill hides its foot");
    }

    #[test]
    fn sight_reaches_forty_hexes_by_day_four_in_twilight_and_one_at_night() {
        let (map, rules) = (Map::blank(1, 50), Rules::standard());
        let farthest =
            |time| (0..50).rfind(|&row| Sight::at(at(time), &map, &rules).reaches(Hex(0, 0), Hex(0, row)));
        let times = ["04:00", "05:00", "05:40", "06:00", "18:40", "19:00", "20:00"];
        assert_eq!(times.map(farthest), [1, 4, 4, 40, 40, 4, 1].map(Some));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_line_of_sight_runs_through_neighbours_and_is_the_same_from_either_end(from in (0..40, 0..40), to in (0..40, 0..40)) {
            let (from, to) = (Hex(from.0, from.1), Hex(to.0, to.1));
            prop_assume!(from != to);
            let line: Vec<Hex> = [from].into_iter().chain(from.between(to)).chain([to]).collect();
            prop_assert!(to.between(from).eq(line[1..line.len() - 1].iter().rev().copied()));
            prop_assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        }
    }
}
