//! The moderator's changes to forces: any field, all or nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::{Fields, Force, ForceChange, ForceFault, MOST_FORCES, Roster, RosterFault};
use crate::model::{ids::ForceId, map::Map, text, values};

pub type Changes = BTreeMap<ForceId, ForceChange>;

impl ForceChange {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Force {
    pub fn read_change(&self, fields: &Fields) -> Result<ForceChange, RosterFault> {
        values::read(serde_json::json!(fields)).map_err(|why| self.has_fault(ForceFault::Unreadable(why)))
    }

    fn has_fault(&self, fault: ForceFault) -> RosterFault {
        RosterFault::Force { name: self.name.clone(), fault }
    }

    fn with(&self, change: &ForceChange) -> Result<Self, ForceFault> {
        let mut force = self.clone();
        change.clone().lay_on(&mut force);
        force.name = text::one_line(&force.name);
        // A junior was rolled for one wound, and does not step in for the next.
        if force.officer.wounded_until != self.officer.wounded_until && change.junior_from.is_none() {
            force.officer.junior_from = None;
        }
        force.troops.entrenched &= force.position.hex == self.position.hex || change.entrenched.is_some();
        let position = &mut force.position;
        if self.position.unplaced && (change.hex.is_some() || !position.off_map) {
            position.place();
            position.off_map = change.off_map.unwrap_or(position.off_map);
        }
        position.off_map |= position.unplaced;
        if force.id != self.id || force.side != self.side {
            return Err(ForceFault::NewIdOrSide);
        }
        if force.player.is_some() {
            return Err(ForceFault::NamesAPlayer);
        }
        Ok(force)
    }
}

impl Roster {
    /// Adds all of them or none. They may command one another.
    pub fn add(&mut self, new: &[Force], map: &Map) -> Result<(), RosterFault> {
        if self.pieces().len() + new.len() > MOST_FORCES {
            return Err(RosterFault::TooManyForces);
        }
        let grown = Self::from(self.iter().chain(new).cloned().collect::<Vec<_>>());
        let mut ids = BTreeSet::new();
        for force in new {
            if self.get(&force.id).is_some() || !ids.insert(&force.id) {
                return Err(RosterFault::IdTaken(force.id.clone()));
            }
            if let Some(fault) = grown.faults_of(force, map).into_iter().next() {
                return Err(force.has_fault(fault));
            }
        }
        *self = grown;
        Ok(())
    }

    pub fn change(&mut self, changes: &Changes, map: &Map) -> Result<(), RosterFault> {
        let mut changed = Vec::new();
        for (id, change) in changes {
            let force = self.get(id).ok_or_else(|| RosterFault::NoSuchForce(id.clone()))?;
            changed.push(force.with(change).map_err(|fault| force.has_fault(fault))?);
        }
        self.swap(&mut changed);
        let fault = changed.iter().find_map(|before| {
            let fault = self.faults_of(self.get(&before.id)?, map).into_iter().next()?;
            Some(before.has_fault(fault))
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
