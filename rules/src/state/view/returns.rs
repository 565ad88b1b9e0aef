//! What one officer knows of the strength of his side's forces. Like a view, it cannot reach the true world.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::View;
use crate::{
    model::{figures::Rules, forces::Arm, ids::ForceId},
    state::{knowledge::Return, strength::Strength, world::World},
};

/// By the force, with all that is under it. It leaves out a command of which he knows only a part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Returns(BTreeMap<ForceId, Units>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Units {
    ids: Vec<ForceId>,
    returns: Vec<Return>,
    men_newly_lost: u32,
}

impl Returns {
    pub fn of(world: &World, view: &View, rules: &Rules) -> Self {
        let (first, own) = (&world.knowledge.first, &view.own.id);
        let at_hand = world.forces.get(own).map(|own| world.returns_at_hand(own, rules)).unwrap_or_default();
        // These are only looked up, so their order cannot reach a result.
        let mut known: HashMap<&ForceId, (Return, u32)> = world
            .knowledge
            .returns(own)
            .map(|(unit, known, newly_lost)| (unit, (known, newly_lost)))
            .collect();
        for (unit, seen) in &at_hand {
            let (lost, newly_lost) =
                known.get(unit).map_or((0, 0), |(old, newly_lost)| (old.lost, *newly_lost));
            known.insert(unit, (*seen, newly_lost.saturating_add(seen.lost.saturating_sub(lost))));
        }

        let mut chains: HashMap<Option<&ForceId>, Vec<&ForceId>> = HashMap::default();
        let mut commands: HashMap<&ForceId, Units> = HashMap::default();
        let mut unknown = Vec::new();
        for friend in view.friends.iter().chain([&view.own]) {
            let above = chains
                .entry(friend.commander.as_ref())
                .or_insert_with(|| view.superiors(friend).map(|one| &one.id).collect());
            let chain = || [&friend.id].into_iter().chain(above.iter().copied());
            let at_the_start = || {
                let as_of = first.known_since.filter(|_| chain().any(|id| id == own))?;
                let (size, arm) = (first.size(&friend.id)?, friend.arm.unwrap_or(Arm::Infantry));
                Some((Return { as_of, hex: friend.hex, arm, size, lost: 0, state: None }, 0))
            };
            let heard_of = known.get(&friend.id).copied().filter(|_| first.size(&friend.id).is_some());
            let Some((unit, newly_lost)) = heard_of.or_else(at_the_start) else {
                unknown.push(friend);
                continue;
            };
            for command in chain() {
                let units = commands.entry(command).or_default();
                units.ids.push(friend.id.clone());
                units.returns.push(unit);
                units.men_newly_lost =
                    units.men_newly_lost.saturating_add(if unit.is_guns() { 0 } else { newly_lost });
            }
        }
        // Most of a large army is unknown to him, and lies in no command that he has counted.
        for friend in unknown {
            let chain = || [&friend.id].into_iter().chain(chains[&friend.commander.as_ref()].iter().copied());
            if chain().any(|command| commands.contains_key(command)) && first.size(&friend.id).is_some() {
                chain().for_each(|command| drop(commands.remove(command)));
            }
        }
        Self(commands.into_iter().map(|(command, units)| (command.clone(), units)).collect())
    }

    pub fn units(&self, force: &ForceId) -> impl Iterator<Item = (&ForceId, &Return)> {
        self.0.get(force).into_iter().flat_map(|units| units.ids.iter().zip(&units.returns))
    }

    pub fn strength(&self, force: &ForceId) -> Option<Strength> {
        Strength::of(&self.0.get(force)?.returns)
    }

    /// The losses that he has learned of since his last report.
    pub fn men_newly_lost(&self, force: &ForceId) -> u32 {
        self.0.get(force).map_or(0, |units| units.men_newly_lost)
    }
}
