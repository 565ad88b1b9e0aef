//! What the moderator entered in review describes the end of the turn.

use std::collections::BTreeSet;

use super::Play;
use crate::{log::ruling::Ruling, model::ids::ForceId};

impl Play<'_> {
    /// Returns why any entry could not be applied, as can happen to one that was kept over a rewind.
    pub(super) fn enter_review(&mut self) -> Vec<String> {
        let rulings = self.inputs.rulings;
        // Sightings come last, so that they show where forces ended, in whatever order he worked.
        let (sightings, entries): (Vec<&Ruling>, Vec<&Ruling>) = rulings
            .iter()
            .partition(|ruling| matches!(ruling, Ruling::Seen { .. } | Ruling::Sightings { .. }));
        let unapplied = entries
            .into_iter()
            .chain(sightings)
            .filter_map(|ruling| match ruling {
                Ruling::Aid { used } => self.use_aid(used).err(),
                _ => self.next.enter(ruling, self.inputs.map).err(),
            })
            .collect();
        self.count_still_turns();
        self.tell_of_new_officers();

        let docked = rulings
            .iter()
            .filter_map(Ruling::force)
            .map(|force| (force.clone(), rulings.docked(force, true)));
        self.next.docked = docked.filter(|&(_, points)| points > 0).collect();
        unapplied
    }

    /// Reinforcements whose time has come stand on the map as the next turn opens.
    pub(super) fn bring_on_reinforcements(&mut self) {
        let next = self.next.now.time;
        for force in self
            .next
            .forces
            .iter_mut()
            .filter(|force| force.position.arrives.is_some() && !force.position.unplaced)
        {
            // One that came early is not to come again.
            force.position.off_map =
                force.position.arrives.take_if(|time| *time <= next || !force.position.off_map).is_none();
        }
    }

    fn entered_by_hand(&self, field: &str) -> BTreeSet<ForceId> {
        let changes = self.inputs.rulings.iter().filter_map(|ruling| match ruling {
            Ruling::Change { forces } => Some(forces),
            _ => None,
        });
        changes.flatten().filter(|(_, fields)| fields.contains_key(field)).map(|(id, _)| id.clone()).collect()
    }

    fn count_still_turns(&mut self) {
        let (counted, placed) = (self.entered_by_hand("still_turns"), self.entered_by_hand("hex"));
        for force in self.next.forces.iter_mut().filter(|force| !counted.contains(&force.id)) {
            let Some(before) = self.start.forces.get(&force.id) else { continue };
            let rode = self.rode.contains(&force.id) && !placed.contains(&force.id);
            force.position.still_turns = if rode || force.position.hex != before.position.hex {
                0
            } else {
                before.position.still_turns.saturating_add(1)
            };
        }
    }

    fn tell_of_new_officers(&mut self) {
        for id in self.inputs.played {
            let Some((before, after)) = self.start.forces.get(id).zip(self.next.forces.get(id).cloned())
            else {
                continue;
            };
            if before.name != after.name {
                self.notify(
                    &after,
                    format!("{} no longer commands. You go on as {}.", before.name, after.name),
                );
            }
            if after.officer.is_wounded(self.next.now.turn) && !before.officer.is_wounded(self.now.turn) {
                self.notify(
                    &after,
                    "You are wounded. Until you are back, your command counts as detached.".to_owned(),
                );
            }
        }
    }
}
