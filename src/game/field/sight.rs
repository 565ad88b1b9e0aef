//! Lines of sight. They are the same in both directions.

use std::collections::BTreeMap;

use crate::game::{
    clock::{Light, Moment},
    forces::{Force, Roster},
    map::{Hex, Map},
    rules::Rules,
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
        let (from, to, length) = (one.min(other), one.max(other), one.distance(other));
        let [near, far] = [from, to].map(|hex| u32::from(self.map.height_at(hex)));
        let is_below_the_line = |(step, hex): (u32, Hex)| {
            let top = u32::from(self.map.height_at(hex)) + u32::from(self.map.terrain_at(hex).is_cover());
            top * length <= near * (length - step) + far * step
        };
        length <= self.range && (1..).zip(from.between(to)).all(is_below_the_line)
    }
}

/// Who stands where, so that a line is traced once for a hex and not once for each force in it.
pub struct Survey<'a> {
    sight: Sight<'a>,
    hexes: BTreeMap<Hex, Vec<&'a Force>>,
}

impl<'a> Survey<'a> {
    pub fn new(forces: &'a Roster, sight: Sight<'a>) -> Self {
        let mut hexes: BTreeMap<Hex, Vec<&Force>> = BTreeMap::new();
        for force in forces.on_map() {
            hexes.entry(force.hex).or_default().push(force);
        }
        Self { sight, hexes }
    }

    fn within(&self, of: Hex, reach: u32) -> impl Iterator<Item = (Hex, &Vec<&'a Force>)> {
        let columns = Hex(of.0 - reach as i32, 0)..Hex(of.0 + reach as i32 + 1, 0);
        self.hexes
            .range(columns)
            .map(|(&hex, forces)| (hex, forces))
            .filter(move |(hex, _)| hex.distance(of) <= reach)
    }

    /// The nearest enemy that a force sees with its own eyes.
    pub fn nearest_enemy(&self, force: &Force) -> Option<&'a Force> {
        let mut enemies: Vec<&Force> = (self.within(force.hex, self.sight.range))
            .filter_map(|(_, there)| {
                there.iter().copied().filter(|other| other.side != force.side).min_by_key(|other| other.level)
            })
            .collect();
        enemies.sort_by_key(|enemy| enemy.hex.distance(force.hex));
        enemies.into_iter().find(|enemy| self.sight.reaches(force.hex, enemy.hex))
    }

    /// Friend and foe, as an officer sees them from his own hex and through the friends close by.
    pub fn seen_by(&self, officer: &Force) -> Vec<&'a Force> {
        let is_friend = |force: &&Force| force.side == officer.side;
        let eyes: Vec<Hex> = (self.within(officer.hex, self.sight.shared_within))
            .filter_map(|(hex, there)| there.iter().any(is_friend).then_some(hex))
            .collect();
        self.within(officer.hex, self.sight.range + self.sight.shared_within)
            .filter(|(hex, _)| eyes.iter().any(|&eye| self.sight.reaches(eye, *hex)))
            .flat_map(|(_, there)| there.iter().copied())
            .filter(|force| force.id != officer.id)
            .collect()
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
        fn a_line_of_sight_runs_through_neighbours(from in (0..40, 0..40), to in (0..40, 0..40)) {
            let (from, to) = (Hex(from.0, from.1), Hex(to.0, to.1));
            prop_assume!(from != to);
            let line: Vec<Hex> = [from].into_iter().chain(from.between(to)).chain([to]).collect();
            prop_assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        }
    }
}
