//! The moderator's changes to forces: any field, all or nothing.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Force, Roster};
use crate::model::{ids::ForceId, map::Map};

/// New values for some of a force's fields, by the names that a scenario uses.
pub type Fields = BTreeMap<String, Value>;
pub type Changes = BTreeMap<ForceId, Fields>;

impl Force {
    pub fn fields(&self) -> Fields {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields.into_iter().collect(),
            _ => Fields::new(),
        }
    }

    fn with(&self, changed: &Fields) -> Result<Self, String> {
        let fields = self.fields().into_iter().chain(changed.clone()).collect();
        let mut force: Self = crate::model::values::read(Value::Object(fields))?;
        // A junior was rolled for one wound, and does not step in for the next.
        if force.officer.wounded_until != self.officer.wounded_until && !changed.contains_key("junior_from") {
            force.officer.junior_from = None;
        }
        if self.position.unplaced && (changed.contains_key("hex") || !force.position.off_map) {
            force.position.place();
            force.position.off_map =
                changed.get("off_map").and_then(Value::as_bool).unwrap_or(force.position.off_map);
        }
        force.position.off_map |= force.position.unplaced;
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
        for (id, fields) in changes {
            let force = self.get(id).ok_or_else(|| format!("there is no force \"{id}\""))?;
            changed.push(force.with(fields).map_err(|why| format!("{}: {why}", force.name))?);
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
        let original = |(id, changed): (&ForceId, &Fields)| {
            let mut fields = self.get(id)?.fields();
            fields.retain(|name, _| changed.contains_key(name));
            Some((id.clone(), fields))
        };
        changes.iter().filter_map(original).collect()
    }
}
