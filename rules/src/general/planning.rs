//! What he wants of each of his officers.

use super::situation::General;
use crate::{
    model::{
        forces::Arm,
        map::{Heading, Hex},
    },
    state::{
        knowledge::Friend,
        memory::{Duty, Memory, Mission},
    },
};

impl General<'_> {
    pub(super) fn missions<'a>(
        &'a self,
        memory: &Memory,
        officers: &[&'a Friend],
    ) -> Vec<(&'a Friend, Mission)> {
        let missions = self.own_plan(memory, officers);
        let given = officers.iter().zip(missions).filter_map(|(&officer, mission)| Some((officer, mission?)));
        let guns =
            self.under_him().filter(|part| matches!(part.arm, Some(Arm::Artillery | Arm::HorseArtillery)));
        given.chain(guns.zip(self.for_the_guns().into_iter().cycle())).collect()
    }

    /// His guns keep by him until the enemy is near, and then go to a good range.
    fn for_the_guns(&self) -> Option<Mission> {
        let here = self.view.own.hex;
        let foe = self
            .nearest_foe(here)
            .filter(|foe| foe.distance(here) <= 2 * u32::from(self.figures.threatened_within))?;
        Some(self.mission(Duty::Hold, foe.stepped(Heading::between(foe, here), 5, 0)))
    }

    pub(super) fn take_stock(&self, memory: &mut Memory) {
        for (place, objective) in self.objectives.iter().enumerate() {
            let is_there = |friend: &Friend| {
                !friend.gone && self.is_fresh(friend.as_of) && friend.hex.distance(objective.hex) <= 2
            };
            let holds = memory.holds.entry(place).or_insert(objective.side.as_ref() == Some(&self.view.side));
            *holds =
                !self.is_threatened(objective.hex, 1) && (*holds || self.view.friends.iter().any(is_there));
        }
    }

    /// Each threatened objective is held by the nearest command. The others go for what the enemy has, or for the enemy.
    pub(super) fn own_plan(&self, memory: &Memory, officers: &[&Friend]) -> Vec<Option<Mission>> {
        let mut missions: Vec<Option<Mission>> = vec![None; officers.len()];
        let (mut ours, theirs): (Vec<_>, Vec<_>) =
            self.objectives.iter().enumerate().partition(|(place, _)| memory.holds.get(place) == Some(&true));
        ours.retain(|(_, objective)| self.is_threatened(objective.hex, self.figures.threatened_within));
        ours.sort_by_key(|(_, objective)| std::cmp::Reverse(objective.points));
        let spell = self.view.now.turn / u32::from(self.figures.repeats_an_order_after);
        for (_, objective) in
            ours.iter().take(if theirs.is_empty() { officers.len() } else { officers.len() / 2 })
        {
            let free = (0..officers.len()).filter(|&place| missions[place].is_none());
            if let Some(place) = free.min_by_key(|&place| officers[place].hex.distance(objective.hex)) {
                missions[place] = Some(self.mission(Duty::Hold, objective.hex));
            }
        }
        for (officer, mission) in officers.iter().zip(&mut missions).filter(|(_, mission)| mission.is_none())
        {
            // His fancy for one objective over another lasts, or he would march his men to and fro.
            let whim = |about: &str| u32::from((self.whim)(&format!("{}/{about}", officer.id)));
            let prize = theirs.iter().min_by_key(|(place, objective)| {
                objective.hex.distance(officer.hex) + 2 * whim(&place.to_string())
            });
            let middle = Hex(self.map.width as i32 / 2, self.map.height as i32 / 2);
            let sought = self.nearest_foe(officer.hex).or(self.objectives.is_empty().then_some(middle));
            *mission = match prize.map(|(_, objective)| objective.hex).or(sought) {
                Some(_)
                    if whim(&format!("caution/{spell}")) <= 5
                        && self.is_threatened(officer.hex, self.figures.threatened_within) =>
                {
                    Some(self.mission(Duty::Hold, officer.hex))
                }
                goal => goal.map(|goal| self.mission(Duty::Attack, goal)),
            };
        }
        missions
    }
}
