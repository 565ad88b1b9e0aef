//! A scenario's objectives, and whose they are.

use std::{cmp::Reverse, collections::BTreeMap};

use adjutant_rules::model::{
    forces::Force,
    ids::SideId,
    map::{Hex, Map},
    stakes::Objective,
};

use super::{command::Command, scn::Prize};
use crate::{
    report::wording::Worded,
    scenario::{File, notes::Notes},
};

const MOST_OBJECTIVES: usize = 1000;
/// Whoever stands on an objective all but surely holds it, which outweighs two that another is nearest to.
const STANDING_ON: u32 = 5;
const NEAREST_TO: u32 = 2;

/// A number by which the file gives the owner of some objectives. It is a nation's, but no file says which.
#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub number: u32,
    pub objectives: Vec<Hex>,
    pub side: Option<SideId>,
}

/// `chosen` gives a nation for a number, or any other word for nobody.
pub fn read(
    game: &File,
    prizes: &[Prize],
    (command, map): (&Command, &Map),
    chosen: &BTreeMap<u32, String>,
    notes: &mut Notes,
) -> (Vec<Objective>, Vec<Owner>) {
    if prizes.len() > MOST_OBJECTIVES {
        notes.fault(game.says(format!("it has more than {MOST_OBJECTIVES} objectives")));
        return Default::default();
    }
    let mut kept = Vec::new();
    for prize in prizes {
        match map.check(prize.hex).map_err(|off| off.words()) {
            Ok(()) => kept.push(prize),
            Err(why) => notes.warn(game.at(prize.line, format!("this objective is left out, since {why}"))),
        }
    }
    let mut owners = owners(&kept, &command.forces);
    for Owner { number, side, .. } in &mut owners {
        if let Some(nation) = chosen.get(number) {
            *side = of_nation(nation, command);
        }
    }
    let objective = |prize: &Prize| {
        let near = map.landmarks.iter().filter(|landmark| landmark.hex.distance(prize.hex) <= 2);
        let name = near
            .min_by_key(|landmark| landmark.hex.distance(prize.hex))
            .map(|landmark| landmark.name.clone());
        let side = match owners.iter().find(|owner| prize.owner.parse() == Ok(owner.number)) {
            Some(owner) => owner.side.clone(),
            None => of_nation(&prize.owner, command),
        };
        Objective { name, hex: prize.hex, points: prize.points, side }
    };
    (kept.into_iter().map(objective).collect(), owners)
}

fn of_nation(word: &str, command: &Command) -> Option<SideId> {
    let (_, name) = command.nations.iter().find(|(nation, _)| nation.eq_ignore_ascii_case(word))?;
    command.sides.iter().find(|side| side.name == *name).map(|side| side.id.clone())
}

fn owners(prizes: &[&Prize], forces: &[Force]) -> Vec<Owner> {
    let mut held: BTreeMap<u32, Vec<Hex>> = BTreeMap::new();
    for prize in prizes {
        prize.owner.parse().into_iter().for_each(|number| held.entry(number).or_default().push(prize.hex));
    }
    let mut sides: BTreeMap<&SideId, Vec<&Force>> = BTreeMap::new();
    forces.iter().for_each(|force| sides.entry(&force.side).or_default().push(force));
    // A side that is all still to come is counted from where it enters.
    for forces in sides.values_mut().filter(|forces| forces.iter().any(|force| !force.position.off_map)) {
        forces.retain(|force| !force.position.off_map);
    }
    let claims: Vec<Vec<&SideId>> = held.values().map(|hexes| likeliest(hexes, &sides)).collect();
    let owner = |((number, objectives), claimants): ((u32, Vec<Hex>), &Vec<&SideId>)| {
        // Of sides that are as near, one that already has a number gives way.
        let mut left = claimants.clone();
        left.retain(|side| claimants.len() == 1 || !claims.contains(&vec![*side]));
        Owner { number, objectives, side: if let [side] = left[..] { Some(side.clone()) } else { None } }
    };
    held.into_iter().zip(&claims).map(owner).collect()
}

/// The sides with the best claim to some objectives that have one owner.
fn likeliest<'a>(hexes: &[Hex], sides: &BTreeMap<&'a SideId, Vec<&Force>>) -> Vec<&'a SideId> {
    let mut claims = vec![(0, Reverse(0)); sides.len()];
    for hex in hexes {
        let away = |force: &&Force| force.position.hex.distance(*hex).max(force.position.off_map.into());
        let distances: Vec<u32> = sides.values().filter_map(|forces| forces.iter().map(away).min()).collect();
        for ((weight, Reverse(sum)), distance) in claims.iter_mut().zip(&distances) {
            *sum += distance;
            if distances.iter().min() == Some(distance) {
                *weight += if *distance == 0 { STANDING_ON } else { NEAREST_TO };
            }
        }
    }
    let best = claims.iter().max();
    sides.keys().zip(&claims).filter(|(_, claim)| Some(*claim) == best).map(|(side, _)| *side).collect()
}
