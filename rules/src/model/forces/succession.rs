//! Who takes over when an officer falls.

use std::collections::BTreeSet;

use super::{Changes, Force, ForceChange, Level, Officer, Rating, Roster};
use crate::model::{ids::ForceId, text, writes::Writes};

/// An officer from outside the chain of command.
#[derive(Clone)]
pub struct Newcomer {
    pub name: String,
    pub rating: Rating,
}

/// A command with no known officer left to lead it. The one who takes it goes by a title.
#[derive(Debug)]
pub struct Vacancy {
    pub last_holder: String,
}

/// Puts a new officer at the head of `force`. With no newcomer the senior non-player officer under
/// it steps up, and his own place is filled in the same way. Players keep their own commands.
pub fn succeed(
    roster: &Roster,
    force: &Force,
    newcomer: Option<Newcomer>,
    played: &BTreeSet<ForceId>,
    titles: &dyn Writes<Vacancy>,
) -> Changes {
    if let Some(Newcomer { name, rating }) = newcomer {
        return Changes::from([(force.id.clone(), new_officer(&name, rating))]);
    }
    let mut changes = Changes::new();
    let mut vacant = force;
    let can_step_up = |part: &&Force| part.level != Level::Unit && !played.contains(&part.id);
    while let Some(senior) = roster.directly_under(&vacant.id).find(can_step_up) {
        changes
            .insert(vacant.id.clone(), bring(senior.name.clone(), senior.aliases.clone(), &senior.officer));
        vacant = senior;
    }
    let unnamed = titles.write(&Vacancy { last_holder: vacant.name.clone() });
    changes.insert(vacant.id.clone(), new_officer(&unnamed, Rating::D));
    changes
}

/// What goes with the man, and not with his command.
fn bring(name: String, aliases: Vec<String>, officer: &Officer) -> ForceChange {
    ForceChange {
        name: Some(name),
        aliases: Some(aliases),
        rating: Some(officer.rating),
        personality: Some(officer.personality),
        exceptional: Some(officer.exceptional),
        wounded_until: Some(officer.wounded_until),
        wounded_in: Some(officer.wounded_in),
        junior_from: Some(officer.junior_from),
        influence: Some(officer.influence),
        melee_benefit: Some(officer.melee_benefit),
        morale_passes: Some(officer.morale_passes),
        lame: Some(officer.lame),
        ..ForceChange::default()
    }
}

fn new_officer(name: &str, rating: Rating) -> ForceChange {
    bring(text::one_line(name), Vec::new(), &Officer { rating, ..Officer::default() })
}
