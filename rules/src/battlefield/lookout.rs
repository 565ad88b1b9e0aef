//! What is seen as a turn opens on the built-in battlefield: by every force, and by each player's own officer.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    model::{
        figures::Rules,
        forces::{Force, Level, Piece},
        ids::ForceId,
        map::Map,
    },
    state::{
        knowledge::Friend,
        sight::{Sight, Survey},
        world::World,
    },
};

impl World {
    /// Readies the first turn. An enemy who is in sight from the start is no news to anybody.
    pub fn take_the_field(&mut self, played: &BTreeSet<ForceId>, map: &Map, rules: &Rules) {
        self.look_out(played, map, rules);
        let in_sight = self.forces.on_map().filter(|force| force.position.enemy_in_sight);
        let commands =
            in_sight.flat_map(|force| [force].into_iter().chain(self.forces.superiors(force).take(1)));
        self.operations.last_contact = commands.map(|force| (force.id.clone(), self.now.turn)).collect();
    }

    pub(crate) fn look_out(&mut self, played: &BTreeSet<ForceId>, map: &Map, rules: &Rules) {
        let is_troops = self.forces.which_are_troops();
        let survey = Survey::new(&self.forces, Sight::at(self.now, map, rules), |piece| is_troops[piece]);
        let in_sight = survey.who_sees_the_enemy();
        let is_destroyed =
            |piece: &Piece| self.forces[*piece].troops.strength == Some(0) && is_troops[*piece];
        let destroyed: Vec<Piece> = self.forces.pieces().filter(is_destroyed).collect();
        let mut seen: BTreeMap<ForceId, Arc<Friend>> = BTreeMap::new();
        // Also for a seat that nobody holds, so that whoever takes it finds it up to date.
        for officer in self.forces.on_map().filter(|force| force.seat || played.contains(&force.id)) {
            let prospect = survey.field_of_view(officer);
            let (friends, enemies): (Vec<&Force>, Vec<&Force>) =
                prospect.forces().into_iter().partition(|force| force.side == officer.side);
            // Many officers see the same friends.
            let shared = |force: &&Force| {
                seen.entry(force.id.clone())
                    .or_insert_with(|| Arc::new(Friend::seen(force, self.now)))
                    .clone()
            };
            let there: Vec<Arc<Friend>> = friends.iter().map(shared).collect();
            self.knowledge.look_over(officer, self.now, &there, |hex| prospect.includes(hex));
            for enemy in enemies {
                self.knowledge.observe_foe(&officer.id, self.sighting_of(enemy));
            }
            let remains = destroyed
                .iter()
                .map(|&piece| &self.forces[piece])
                .filter(|unit| prospect.includes(unit.position.hex));
            for force in friends.into_iter().chain(remains) {
                if let Some((unit, found)) = self.return_for(officer, force, rules) {
                    self.knowledge.note_return(officer, &unit, found);
                }
            }
        }
        for (force, sees) in self.forces.iter_mut().zip(in_sight) {
            force.position.enemy_in_sight = sees;
        }
    }

    /// The heads of the commands that see the enemy, and have not for some time. `heads` has that of each force.
    pub(crate) fn note_first_contacts(
        &mut self,
        heads: &BTreeMap<Piece, Piece>,
        rules: &Rules,
    ) -> Vec<Piece> {
        let (forces, turn, last_contact) = (&self.forces, self.now.turn, &mut self.operations.last_contact);
        last_contact.retain(|_, last| turn <= *last + u32::from(rules.field.forgets_after));
        let mut commands: BTreeMap<Piece, Vec<Piece>> = BTreeMap::new();
        heads.iter().for_each(|(&member, &head)| commands.entry(head).or_default().push(member));
        commands.retain(|_, members| members.iter().any(|&member| forces[member].position.enemy_in_sight));
        let mut first = Vec::new();
        for (head, members) in commands {
            first.extend(
                (!members.iter().any(|&member| last_contact.contains_key(&forces[member].id)))
                    .then_some(head),
            );
            let marked =
                members.into_iter().filter(|&member| forces[member].level != Level::Unit || member == head);
            last_contact.extend(marked.map(|member| (forces[member].id.clone(), turn)));
        }
        first
    }
}
