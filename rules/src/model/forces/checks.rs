//! What a roster must be for a game to take it.

use super::{Force, ForceFault, ListedFault, MOST_SUPERIORS, Roster};
use crate::model::{ids, map::Map, text};

pub const MOST_FORCES: usize = 20_000;
pub const MOST_FATIGUE: u16 = 900;

impl Roster {
    pub fn faults(&self, map: &Map) -> Vec<ListedFault> {
        let mut faults = Vec::new();
        for (piece, force) in self.iter().enumerate() {
            let shared = (self.piece(&force.id) != Some(piece)).then_some(ForceFault::SharedId);
            let own = self.faults_of(force, map).into_iter().chain(shared);
            faults.extend(own.map(|fault| ListedFault { place: piece + 1, id: force.id.clone(), fault }));
        }
        faults
    }

    pub fn faults_of(&self, force: &Force, map: &Map) -> Vec<ForceFault> {
        let is_long = |name: &String| name.chars().count() > text::MOST_NAME_CHARACTERS;
        let mut faults: Vec<ForceFault> = [
            map.check(force.position.hex).err().map(ForceFault::OffMap),
            (!ids::is_plain(force.id.as_str())).then_some(ForceFault::Id),
            (!text::is_name(&force.name)).then_some(ForceFault::Name),
            force.title.iter().chain(&force.aliases).any(is_long).then_some(ForceFault::LongTitle),
            force.briefing.as_deref().is_some_and(text::is_too_long).then_some(ForceFault::LongBriefing),
            (force.troops.fatigue > MOST_FATIGUE).then_some(ForceFault::Fatigue),
        ]
        .into_iter()
        .flatten()
        .collect();
        for id in force.chain.commander.iter().chain(&force.chain.attached_to) {
            match self.get(id) {
                None => faults.push(ForceFault::UnknownCommander(id.clone())),
                Some(above) if above.side != force.side => {
                    faults.push(ForceFault::EnemyCommander(id.clone()))
                }
                Some(_) => {}
            }
        }
        let rides_with = force.officer.rides_with.clone();
        let stranger = rides_with.filter(|id| self.get(id).is_none_or(|unit| unit.side != force.side));
        faults.extend(stranger.map(ForceFault::RidesWithNoFriend));
        if self.is_under(force, &force.id) {
            faults.push(ForceFault::CommandsItself);
        } else if self.superiors(force).count() > MOST_SUPERIORS {
            faults.push(ForceFault::ChainTooLong);
        }
        faults
    }
}
