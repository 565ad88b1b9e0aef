//! What the moderator can do to several forces at once: move a command, or strike down an officer.

use std::collections::BTreeSet;

use crate::{
    model::{
        clock::Turn,
        figures::Rules,
        forces::{
            Changes, Force, ForceChange, succession,
            succession::{Newcomer, Vacancy},
        },
        ids::ForceId,
        map::{Hex, Map},
        placing,
        writes::Writes,
    },
    state::world::World,
};

#[derive(Clone)]
pub enum ForceEdit {
    /// With `whole`, all that an order to it would move keeps its place around it. An unplaced force
    /// brings those under it that have no place either.
    Move {
        to: Hex,
        whole: bool,
    },
    Wound {
        turns: u16,
    },
    /// With no newcomer, the senior officer under him steps up.
    Succeed(Option<Newcomer>),
}

impl ForceEdit {
    /// `turn` is the one being played, which in review is the one before the world's.
    pub fn changes(
        self,
        force: &Force,
        world: &World,
        played: &BTreeSet<ForceId>,
        (rules, map): (&Rules, &Map),
        turn: Turn,
        titles: &dyn Writes<Vacancy>,
    ) -> Changes {
        let put =
            |part: &Force, hex| (part.id.clone(), ForceChange { hex: Some(hex), ..ForceChange::default() });
        match self {
            Self::Move { to, whole: true } if force.position.unplaced => {
                let placed = placing::deploy(&world.forces, force, to, map).into_iter();
                placed.map(|(part, hex)| put(part, hex)).collect()
            }
            Self::Move { to, whole } => {
                let own_order =
                    |part: &Force| world.orders.get(&part.id).and_then(|book| book.standing.as_ref());
                let stays = |part: &Force| {
                    played.contains(&part.id) || own_order(part).is_some_and(|order| order.binds(turn, rules))
                };
                let parts = if whole { world.forces.moving_with(force, stays) } else { Vec::new() };
                parts
                    .into_iter()
                    .chain([force])
                    .map(|part| put(part, part.position.hex.shifted(force.position.hex, to)))
                    .collect()
            }
            Self::Wound { turns } => {
                let wounded_until = Some(Some(world.now.turn + u32::from(turns)));
                Changes::from([(force.id.clone(), ForceChange { wounded_until, ..ForceChange::default() })])
            }
            Self::Succeed(newcomer) => succession::succeed(&world.forces, force, newcomer, played, titles),
        }
    }
}
