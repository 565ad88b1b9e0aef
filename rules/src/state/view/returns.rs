//! What one officer knows of the strength of his side's forces. Like a view, it cannot reach the true world.

use foldhash::HashMap;

use super::View;
use crate::{
    model::{figures::Rules, forces::Arm, ids::ForceId},
    state::{knowledge::Return, strength::Strength, world::World},
};

/// By the force, with all that is under it. It leaves out a command of which he knows only a part.
/// They are only looked up, so their order cannot reach a result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Returns(HashMap<ForceId, Units>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Units {
    ids: Vec<ForceId>,
    returns: Vec<Return>,
    men_newly_lost: u32,
}

impl Returns {
    pub fn of(world: &World, view: &View, rules: &Rules) -> Self {
        let (first, chain) = (&world.knowledge.first, &view.chain);
        let heard_of = heard_of(world, view, rules);
        let size = |place: usize| first.size(&view.friends.at(place).id);
        let at_the_start = |place: usize| {
            let as_of = first.known_since.filter(|_| chain.upward(place).any(|above| above == chain.own))?;
            let friend = view.friends.at(place);
            let arm = friend.arm.unwrap_or(Arm::Infantry);
            Some((Return { as_of, hex: friend.hex, arm, size: size(place)?, lost: 0, state: None }, 0))
        };

        let (mut counted, mut unknown) = (Vec::new(), Vec::new());
        let mut is_whole = vec![false; chain.commanders.len()];
        for place in chain.others().chain([chain.own]) {
            match heard_of
                .get(&place)
                .copied()
                .filter(|_| size(place).is_some())
                .or_else(|| at_the_start(place))
            {
                Some(unit) => {
                    chain.upward(place).for_each(|command| is_whole[command] = true);
                    counted.push((place, unit));
                }
                None => unknown.push(place),
            }
        }
        for place in unknown {
            if chain.upward(place).any(|command| is_whole[command]) && size(place).is_some() {
                chain.upward(place).for_each(|command| is_whole[command] = false);
            }
        }

        let mut commands: HashMap<ForceId, Units> = HashMap::default();
        for (place, (unit, newly_lost)) in counted {
            for command in chain.upward(place).filter(|&command| is_whole[command]) {
                let units = commands.entry(view.friends.at(command).id.clone()).or_default();
                units.ids.push(view.friends.at(place).id.clone());
                units.returns.push(unit);
                units.men_newly_lost =
                    units.men_newly_lost.saturating_add(if unit.is_guns() { 0 } else { newly_lost });
            }
        }
        Self(commands)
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

/// By place among his friends: the last return of each unit, and what it has lost since his last report.
fn heard_of(world: &World, view: &View, rules: &Rules) -> HashMap<usize, (Return, u32)> {
    let own = &view.own.id;
    let placed = |(unit, known, newly_lost)| Some((view.friends.place(unit)?, (known, newly_lost)));
    let mut known: HashMap<usize, (Return, u32)> = world.knowledge.returns(own).filter_map(placed).collect();
    for (unit, seen) in world.forces.get(own).into_iter().flat_map(|own| world.returns_at_hand(own, rules)) {
        let Some(place) = view.friends.place(&unit) else { continue };
        let (lost, newly_lost) =
            known.get(&place).map_or((0, 0), |(old, newly_lost)| (old.lost, *newly_lost));
        known.insert(place, (seen, newly_lost.saturating_add(seen.lost.saturating_sub(lost))));
    }
    known
}
