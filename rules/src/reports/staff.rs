//! What a non-player officer finds out about his own command and its surroundings.

use std::collections::BTreeSet;

use super::{facts::Facts, named::Named};
use crate::{
    model::{
        figures::Rules,
        forces::{Force, Level, Piece},
        map::{Hex, Map},
    },
    state::{
        dispatch::Enclosure,
        knowledge::{Friend, Return},
        sight::Sight,
        stacks::Stacks,
        world::World,
    },
};

/// Only so many of his units, the nearest to a hex, are asked whether they see it.
const MOST_EYES: usize = 12;

pub struct Staff<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub is_built_in: bool,
    under: Vec<Vec<Piece>>,
    troops: Stacks,
    sight: Sight<'a>,
}

/// A unit's brigade, or the unit if it belongs to none.
pub fn brigade_of<'a>(world: &'a World, unit: &'a Force) -> &'a Force {
    let above = world.forces.superiors(unit).next();
    above.filter(|above| unit.level == Level::Unit && above.level == Level::Brigade).unwrap_or(unit)
}

impl<'a> Staff<'a> {
    pub fn new(world: &'a World, map: &'a Map, rules: &'a Rules, is_built_in: bool) -> Self {
        let (forces, is_troops) = (&world.forces, world.forces.which_are_troops());
        let mut under = vec![Vec::new(); is_troops.len()];
        forces
            .pieces()
            .for_each(|piece| forces.above(piece).into_iter().for_each(|above| under[above].push(piece)));
        let (troops, sight) =
            (Stacks::of(forces, |piece| is_troops[piece]), Sight::at(world.now, map, rules));
        Self { world, rules, is_built_in, under, troops, sight }
    }

    /// An officer with all who answer to him.
    pub fn command_of(&self, officer: Piece) -> Vec<Piece> {
        let (mut all, mut next) = (vec![officer], 0);
        while let Some(&piece) = all.get(next).filter(|_| all.len() <= self.under.len()) {
            all.extend(&self.under[piece]);
            next += 1;
        }
        all
    }

    /// Of the enemy he tells only those who are near enough to matter.
    pub fn facts(&self, officer: Piece) -> Facts {
        self.facts_of(officer, |_| true, self.rules.tactics.heeds_within.into())
    }

    /// He knows no more of his command than `is_with_him`, nor of the enemy than is within `reach` of that.
    pub fn facts_of(&self, officer: Piece, is_with_him: impl Fn(Piece) -> bool, reach: u32) -> Facts {
        let (world, forces) = (self.world, &self.world.forces);
        let (here, range) = (forces[officer].position.hex, self.rules.reports.knows_his_troops_within.into());
        let is_known =
            |piece: &Piece| forces[*piece].position.hex.distance(here) <= range && is_with_him(*piece);
        let returns_of = |head: Piece| {
            let known = self.command_of(head).into_iter().filter(is_known);
            known.filter_map(|piece| {
                Some((forces[piece].id.clone(), world.return_of(&forces[piece], self.rules)?))
            })
        };
        let command = self.command_of(officer);
        let present: Vec<&Force> = command
            .iter()
            .filter(|piece| is_known(piece))
            .map(|&piece| &forces[piece])
            .filter(|force| !force.position.off_map)
            .collect();
        let officers =
            present.iter().filter(|force| force.level != Level::Unit && force.id != forces[officer].id);
        let part = |&part: &Piece| {
            (Named::from(&forces[part]), returns_of(part).map(|(_, unit)| unit).collect::<Vec<Return>>())
        };
        let (sees, neighbours) = self.look_about(&forces[officer], &present, &command, reach);
        Facts {
            officer: forces[officer].id.clone(),
            named: (&forces[officer]).into(),
            temper: forces[officer].officer.personality,
            at: world.now,
            hex: here,
            // A moderator may move only the officers' counters.
            is_with_his_troops: self.is_built_in,
            known: Enclosure {
                sees: sees.into_iter().map(|enemy| world.sighting_of(enemy)).collect(),
                friends: officers.map(|force| Friend::seen(force, world.now)).collect(),
                returns: returns_of(officer).collect(),
                gists: Vec::new(),
            },
            parts: self.under[officer].iter().map(part).collect(),
            neighbours: neighbours
                .into_iter()
                .map(|unit| (brigade_of(world, unit).into(), unit.position.hex))
                .collect(),
        }
    }

    /// The enemy's troops and the regiments of friends that some of his own can see, in the order of their hexes.
    fn look_about(
        &self,
        officer: &Force,
        his: &[&Force],
        command: &[Piece],
        reach: u32,
    ) -> (Vec<&'a Force>, Vec<&'a Force>) {
        let forces = &self.world.forces;
        let (mut taken, mut eyes) = (BTreeSet::new(), his.to_vec());
        eyes.retain(|eye| taken.insert((eye.position.hex, eye.troops.skirmishers)));
        // A moderator's troops see no enemy until he says that they do.
        let may_see_the_enemy = self.is_built_in || his.iter().any(|force| force.position.enemy_in_sight);
        let beside = u32::from(self.rules.tactics.posts.out_of_touch_beyond);
        let spread =
            eyes.iter().map(|eye| eye.position.hex.distance(officer.position.hex)).max().unwrap_or(0);
        let is_seen = |hex: Hex, reach: u32| {
            let mut near: Vec<&&Force> =
                eyes.iter().filter(|eye| eye.position.hex.distance(hex) <= reach).collect();
            near.sort_by_key(|eye| eye.position.hex.distance(hex));
            near.into_iter().take(MOST_EYES).any(|eye| self.sight.sees(eye, hex))
        };
        let is_beside = |hex: Hex| eyes.iter().any(|eye| eye.position.hex.distance(hex) <= beside);

        let (mut enemies, mut friends) = (Vec::new(), Vec::new());
        for (hex, there) in self.troops.within(officer.position.hex, spread + reach.max(2 * beside)) {
            let is_a_neighbour = |piece: &&Piece| {
                let Force { side, troops, .. } = &forces[**piece];
                *side == officer.side && troops.bears_arms() && !troops.routed && !command.contains(piece)
            };
            let is_near = || is_beside(hex) || self.is_built_in && is_seen(hex, 3 * beside);
            friends
                .extend(there.iter().find(is_a_neighbour).filter(|_| is_near()).map(|&piece| &forces[piece]));
            let mut theirs: Vec<&Force> = there
                .iter()
                .map(|&piece| &forces[piece])
                .filter(|force| force.side != officer.side)
                .collect();
            if may_see_the_enemy && !theirs.is_empty() && is_seen(hex, reach) {
                theirs.sort_by_key(|enemy| self.world.sighting_of(enemy).foe);
                enemies.extend(theirs);
            }
        }
        (enemies, friends)
    }

    pub fn troops_within(&self, hex: Hex, reach: u32) -> impl Iterator<Item = Piece> {
        self.troops.within(hex, reach).flat_map(|(_, there)| there.iter().copied())
    }

    pub fn sees(&self, piece: Piece, hex: Hex) -> bool {
        self.sight.sees(&self.world.forces[piece], hex)
    }
}
