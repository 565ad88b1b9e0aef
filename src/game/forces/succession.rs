//! Who takes over when an officer falls.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Changes, Fields, Force, Level, Rating, Roster};
use crate::game::ids::ForceId;

/// An officer from outside the chain of command.
pub struct Newcomer {
    pub name: String,
    pub rating: Rating,
}

/// Puts a new officer at the head of `force`. With no newcomer the senior non-player officer under
/// it steps up, and his own place is filled in the same way. Players keep their own commands.
pub fn succeed(
    roster: &Roster,
    force: &Force,
    newcomer: Option<Newcomer>,
    played: &BTreeSet<ForceId>,
) -> Changes {
    if let Some(Newcomer { name, rating }) = newcomer {
        return Changes::from([(force.id.clone(), new_officer(&name, rating))]);
    }
    let mut changes = Changes::new();
    let mut vacant = force;
    let can_step_up = |part: &&Force| part.level != Level::Unit && !played.contains(&part.id);
    while let Some(senior) = roster.directly_under(&vacant.id).find(can_step_up) {
        let mut fields = senior.fields();
        fields.retain(|name, _| OF_THE_OFFICER.contains(&name.as_str()));
        changes.insert(vacant.id.clone(), fields);
        vacant = senior;
    }
    let unnamed = format!("Senior officer of {}'s command", vacant.name);
    changes.insert(vacant.id.clone(), new_officer(&unnamed, Rating::D));
    changes
}

/// The fields that go with the man, not with his command.
const OF_THE_OFFICER: [&str; 6] =
    ["name", "aliases", "rating", "personality", "exceptional", "wounded_until"];

fn new_officer(name: &str, rating: Rating) -> Fields {
    let values = [json!(name), json!([]), json!(rating), json!(null), json!(false), json!(null)];
    OF_THE_OFFICER.map(String::from).into_iter().zip(values).collect()
}
