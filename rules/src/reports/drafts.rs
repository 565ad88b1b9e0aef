//! Reports that are drafted from what a moderator has entered. They go only if he accepts them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    account::Account,
    situation::Situation,
    staff::{Staff, brigade_of},
    standing::Standing,
    unasked::fortune,
};
use crate::{
    model::{
        figures::Rules,
        forces::{Force, Level},
        ids::ForceId,
        map::Map,
    },
    state::{
        dispatch::Enclosure,
        news::{Episode, Feat},
        world::World,
    },
};

pub struct Draft {
    pub from: ForceId,
    pub to: ForceId,
    pub situation: Situation,
    pub encloses: Enclosure,
}

/// One for each non-player command that has lost men or order between the `start` of a turn and its `end`.
pub fn of(start: &World, end: &World, played: &BTreeSet<ForceId>, map: &Map, rules: &Rules) -> Vec<Draft> {
    let forces = &end.forces;
    let mut commands: BTreeMap<&ForceId, Vec<Episode>> = BTreeMap::new();
    for unit in
        forces.iter().filter(|unit| !played.contains(&unit.id) && rules.reports.drafts_for_the_moderator)
    {
        let Some(feat) = start.forces.get(&unit.id).and_then(|before| suffered(before, unit)) else {
            continue;
        };
        let unplayed = forces
            .superiors(unit)
            .take_while(|above| !played.contains(&above.id) && above.level <= Level::Division);
        let episode =
            Episode { at: start.now, force: brigade_of(end, unit).id.clone(), hex: unit.position.hex, feat };
        commands.entry(&unplayed.last().unwrap_or(unit).id).or_default().push(episode);
    }
    if commands.is_empty() {
        return Vec::new();
    }

    let staff = Staff::new(end, map, rules, false);
    let draft = |(id, episodes): (&ForceId, Vec<Episode>)| {
        let head = forces.piece(id).filter(|&head| !forces[head].position.off_map)?;
        let to = forces
            .superiors(&forces[head])
            .find(|above| played.contains(&above.id) && !above.position.off_map)?;
        let facts = staff.facts(head).in_his_telling(rules);
        let situation = Situation {
            news: vec![fortune(&episodes)],
            from_below: Vec::new(),
            account: Account::of(&episodes, forces, &[], []),
            ordered: None,
            standing: Standing::of(&facts, rules),
        };
        Some(Draft { from: id.clone(), to: to.id.clone(), situation, encloses: facts.known })
    };
    commands.into_iter().filter_map(draft).collect()
}

fn suffered(before: &Force, after: &Force) -> Option<Feat> {
    let (was, is) = (&before.troops, &after.troops);
    let has_lost_men = was.strength.zip(is.strength).is_some_and(|(was, is)| is < was);
    match () {
        () if before.position.off_map => None,
        () if has_lost_men && is.strength == Some(0) => Some(Feat::IsDestroyed(after.id.clone())),
        () if is.routed && !was.routed => Some(Feat::Breaks(after.id.clone())),
        () => (has_lost_men || is.disrupted && !was.disrupted).then_some(Feat::UnderFire),
    }
}
