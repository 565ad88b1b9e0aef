//! Where forces stand when they come into a game.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;

use super::{
    forces::{Force, Roster},
    ids::ForceId,
    map::{Hex, Map, OffMap, Terrain},
    stakes::Objective,
};

/// So many hexes around a commander are tried for a free one. After that his troops share his own.
const HEXES_TRIED: usize = 400;

/// Troops that stand where none could halt. That is allowed, but it is mostly a mistyped hex.
pub struct Misplaced<'a> {
    pub force: &'a Force,
    pub place: OddPlace<'a>,
}

pub enum OddPlace<'a> {
    Water,
    Blocked,
    /// This enemy.
    With(&'a Force),
}

pub fn misplaced<'a>(forces: &'a Roster, map: &Map) -> Vec<Misplaced<'a>> {
    let (mut first_there, mut found) = (BTreeMap::<Hex, &Force>::new(), Vec::new());
    for force in forces
        .troops()
        .into_iter()
        .filter(|force| !force.position.off_map && force.position.arrives.is_none())
    {
        let first = *first_there.entry(force.position.hex).or_insert(force);
        let place = match map.terrain_at(force.position.hex) {
            Terrain::Water => OddPlace::Water,
            Terrain::Blocked => OddPlace::Blocked,
            _ if first.side != force.side => OddPlace::With(first),
            _ => continue,
        };
        found.push(Misplaced { force, place });
    }
    found
}

/// Something that lies off a map: a force, or else an objective.
pub struct CutOff<'a> {
    pub force: Option<&'a Force>,
    pub fault: OffMap,
}

pub fn cut_off<'a>(
    forces: impl Iterator<Item = &'a Force>,
    objectives: &[Objective],
    map: &Map,
) -> Vec<CutOff<'a>> {
    let forces = forces.map(|force| (Some(force), force.position.hex));
    let all = forces.chain(objectives.iter().map(|objective| (None, objective.hex)));
    all.filter_map(|(force, hex)| Some(CutOff { force, fault: map.check(hex).err()? })).collect()
}

/// An officer at `hex`, and each unplaced force under him on the free, dry ground nearest to its commander.
pub fn deploy<'a>(forces: &'a Roster, officer: &'a Force, hex: Hex, map: &Map) -> Vec<(&'a Force, Hex)> {
    let mut placed = BTreeMap::from([(&officer.id, hex)]);
    let mut taken: BTreeSet<Hex> = forces.on_map().map(|force| force.position.hex).chain([hex]).collect();
    let is_dry =
        |hex: &Hex| map.contains(*hex) && !matches!(map.terrain_at(*hex), Terrain::Water | Terrain::Blocked);
    let mut crowded = BTreeSet::new();
    for (_, force) in forces.in_chain_order() {
        let above = force.superior().filter(|_| force.position.unplaced).and_then(|above| placed.get(above));
        let Some(&centre) = above else { continue };
        let tried = if crowded.contains(&centre) { 0 } else { HEXES_TRIED };
        let around = bfs_reach(centre, |hex: &Hex| hex.neighbours().into_iter().filter(is_dry));
        let free = around.take(tried).find(|hex| !taken.contains(hex));
        taken.extend(free);
        crowded.extend(free.is_none().then_some(centre));
        placed.insert(&force.id, free.unwrap_or(centre));
    }
    placed.into_iter().filter_map(|(id, hex)| Some((forces.get(id)?, hex))).collect()
}

/// An unplaced force without which the game cannot start: a player's, or one of a side that has no other.
pub fn awaited<'a>(forces: &'a Roster, played: &BTreeSet<ForceId>) -> Option<&'a Force> {
    let present: BTreeSet<_> =
        forces.iter().filter(|force| !force.position.unplaced).map(|force| &force.side).collect();
    forces.unplaced().find(|force| played.contains(&force.id) || !present.contains(&force.side))
}

/// Puts each of these formations with the most central of its parts, or else with the first to arrive.
pub fn follow_parts(forces: &mut [Force], leaderless: Vec<usize>) {
    let mut under: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (place, force) in forces.iter().enumerate() {
        under.entry(force.chain.commander.clone()).or_default().push(place);
    }
    // Parts come after their formation, and must be settled before it.
    for place in leaderless.into_iter().rev() {
        let parts = under.get(&Some(forces[place].id.clone())).into_iter().flatten();
        let parts = parts.map(|&part| &forces[part]).filter(|part| !part.position.unplaced);
        let here = parts.clone().filter(|part| !part.position.off_map && part.position.arrives.is_none());
        let here: Vec<Hex> = here.map(|part| part.position.hex).collect();
        let coming = parts.filter_map(|part| Some((part.position.arrives?, part.position.hex))).min();
        let force = &mut forces[place];
        (force.position.hex, force.position.off_map, force.position.arrives) = match (central(&here), coming)
        {
            (Some(hex), _) => (hex, false, None),
            (None, Some((time, hex))) => (hex, true, Some(time)),
            (None, None) if force.position.unplaced => continue,
            (None, None) => (force.position.hex, true, None),
        };
        force.position.unplaced = false;
    }
}

fn central(hexes: &[Hex]) -> Option<Hex> {
    let mean = |part: fn(&Hex) -> i32| {
        let sum: i64 = hexes.iter().map(|hex| i64::from(part(hex))).sum();
        sum.checked_div(hexes.len() as i64).map(|mean| mean as i32)
    };
    let middle = Hex(mean(|hex| hex.0)?, mean(|hex| hex.1)?);
    hexes.iter().copied().min_by_key(|hex| hex.distance(middle))
}
