//! The moderator's changes to forces: any field, all or nothing.

use std::collections::BTreeMap;

use super::{Fields, Force, ForceChange, Roster};
use crate::model::{ids::ForceId, map::Map, text, values};

pub type Changes = BTreeMap<ForceId, ForceChange>;

impl ForceChange {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Force {
    pub fn read_change(&self, fields: &Fields) -> Result<ForceChange, String> {
        values::read(serde_json::json!(fields)).map_err(|why| format!("{}: {why}", self.name))
    }

    fn with(&self, change: &ForceChange) -> Result<Self, String> {
        let mut force = self.clone();
        change.clone().lay_on(&mut force);
        force.name = text::one_line(&force.name);
        // A junior was rolled for one wound, and does not step in for the next.
        if force.officer.wounded_until != self.officer.wounded_until && change.junior_from.is_none() {
            force.officer.junior_from = None;
        }
        let position = &mut force.position;
        if self.position.unplaced && (change.hex.is_some() || !position.off_map) {
            position.place();
            position.off_map = change.off_map.unwrap_or(position.off_map);
        }
        position.off_map |= position.unplaced;
        if force.id != self.id || force.side != self.side {
            return Err("a force keeps its id and its side".to_owned());
        }
        if force.player.is_some() {
            return Err("a player is seated, not entered as a change to a force".to_owned());
        }
        Ok(force)
    }
}

impl Roster {
    pub fn change(&mut self, changes: &Changes, map: &Map) -> Result<(), String> {
        let mut changed = Vec::new();
        for (id, change) in changes {
            let force = self.get(id).ok_or_else(|| format!("there is no force \"{id}\""))?;
            changed.push(force.with(change).map_err(|why| format!("{}: {why}", force.name))?);
        }
        self.swap(&mut changed);
        let fault = changed.iter().find_map(|before| {
            let fault = self.faults_of(self.get(&before.id)?, map).into_iter().next()?;
            Some(format!("{}: {fault}", before.name))
        });
        fault.map_or(Ok(()), |fault| {
            self.swap(&mut changed);
            Err(fault)
        })
    }

    fn swap(&mut self, forces: &mut [Force]) {
        for force in forces {
            if let Some(held) = self.get_mut(&force.id) {
                std::mem::swap(held, force);
            }
        }
    }

    /// The values that `changes` would replace.
    pub fn originals(&self, changes: &Changes) -> Changes {
        changes
            .iter()
            .filter_map(|(id, change)| Some((id.clone(), change.originals_in(self.get(id)?))))
            .collect()
    }

    /// Only what would change something.
    pub fn news_in(&self, changes: Changes) -> Changes {
        let news = |(id, change): (ForceId, ForceChange)| match self.get(&id) {
            Some(force) => (id, change.news_to(force)),
            None => (id, change),
        };
        changes.into_iter().map(news).filter(|(_, change)| !change.is_empty()).collect()
    }
}
