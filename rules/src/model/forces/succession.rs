//! Who takes over when an officer falls.

use std::collections::BTreeSet;

use super::{Changes, Fields, Force, Level, Officer, Rating, Roster};
use crate::model::{
    ids::{ForceId, SideId},
    map::Hex,
};

/// An officer from outside the chain of command.
#[derive(Clone)]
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
        return Changes::from([(force.id.clone(), new_officer(name, rating))]);
    }
    let mut changes = Changes::new();
    let mut vacant = force;
    let can_step_up = |part: &&Force| part.level != Level::Unit && !played.contains(&part.id);
    while let Some(senior) = roster.directly_under(&vacant.id).find(can_step_up) {
        changes.insert(vacant.id.clone(), officer_of(senior));
        vacant = senior;
    }
    let unnamed = match vacant.name.split_once("enior officer of ") {
        Some((rank, command)) => {
            format!("{}enior officer of {command}", if rank == "S" { "Next s" } else { "S" })
        }
        None => format!("Senior officer of {}'s command", vacant.name.chars().take(150).collect::<String>()),
    };
    changes.insert(vacant.id.clone(), new_officer(unnamed, Rating::D));
    changes
}

/// The fields that go with the man, not with his command.
const OF_THE_OFFICER: [&str; 12] = [
    "name",
    "aliases",
    "rating",
    "personality",
    "exceptional",
    "wounded_until",
    "wounded_in",
    "junior_from",
    "influence",
    "melee_benefit",
    "morale_passes",
    "lame",
];

fn officer_of(force: &Force) -> Fields {
    let mut fields = force.fields();
    fields.retain(|name, _| OF_THE_OFFICER.contains(&name.as_str()));
    fields
}

fn new_officer(name: String, rating: Rating) -> Fields {
    officer_of(&Force {
        officer: Officer { rating, ..Officer::default() },
        ..Force::new(ForceId::default(), name, SideId::default(), Level::Unit, Hex(0, 0))
    })
}
