//! What accepting some files would do to the forces that a game has, in brief and in full.

use std::collections::BTreeMap;

use adjutant_rules::model::{
    forces::{CommandState, Force, Roster},
    text,
};

use crate::{
    app::{ImportPlan, Overview},
    report::{moderator::rulings::value, spaced},
};

/// The most names on a line of the summary.
const MOST_NAMED: usize = 6;

/// One force that would change.
pub struct Difference<'a> {
    /// With its commander, if another force has the same name.
    pub name: String,
    pub before: &'a Force,
    after: &'a Force,
    /// Its command state afterwards, if that is another.
    state: Option<CommandState>,
    pub how: Vec<String>,
}

/// In the order of the chain of command.
pub fn between<'a>(overview: &'a Overview, plan: &'a ImportPlan) -> Vec<Difference<'a>> {
    let forces = &overview.world().forces;
    let mut bearers = BTreeMap::<&str, usize>::new();
    forces.iter().for_each(|force| *bearers.entry(&force.name).or_default() += 1);
    let difference = |(_, before): (usize, &'a Force)| {
        let after = plan.world.forces.get(&before.id)?;
        let state = plan.world.forces.command_state(after, &plan.battle.rules.command, plan.world.now.turn);
        let state = (state != overview.command_state(before) && !after.position.off_map).then_some(state);
        let mut how = changed_fields(before, plan);
        how.extend(state.map(|state| format!("now {}", spaced(state))));
        (!how.is_empty()).then(|| Difference {
            name: name(before, forces, &bearers),
            before,
            after,
            state,
            how,
        })
    };
    overview.sides().into_iter().flat_map(|(_, forces)| forces).filter_map(difference).collect()
}

fn name(force: &Force, forces: &Roster, bearers: &BTreeMap<&str, usize>) -> String {
    match &force.chain.commander {
        Some(commander) if bearers[force.name.as_str()] > 1 => {
            format!("{} ({})", force.name, forces.name(commander))
        }
        _ => force.name.clone(),
    }
}

fn changed_fields(before: &Force, plan: &ImportPlan) -> Vec<String> {
    let Some(changed) = plan.changes.get(&before.id) else { return Vec::new() };
    let (old, changed) = (before.fields(), changed.fields());
    let worded = changed.iter().map(|(name, new)| match (name.as_str(), new.as_bool()) {
        ("off_map", Some(true)) => "leaves the map".to_owned(),
        ("off_map", Some(false)) => "enters the map".to_owned(),
        ("arrives", _) if new.is_null() => "no longer awaited".to_owned(),
        _ => {
            let old = old.get(name).map(value).unwrap_or_default();
            format!("{} {} → {}", spaced(name), text::beginning(&old), text::beginning(&value(new)))
        }
    });
    worded.collect()
}

/// Each kind of change that there is, with the forces that it touches.
pub fn summary(differences: &[Difference]) -> Vec<(&'static str, String)> {
    let line = |heading, is_of_kind: fn(&Difference) -> bool| {
        let names: Vec<&str> =
            differences.iter().filter(|one| is_of_kind(one)).map(|one| one.name.as_str()).collect();
        let forces = match names.len() {
            0 => return None,
            1..=MOST_NAMED => names.join(", "),
            all => format!("{}, among them {}", text::count(all, "force"), names[..MOST_NAMED].join(", ")),
        };
        Some((heading, forces))
    };
    let lines = [
        line("Moved", |one| {
            !one.before.position.off_map
                && !one.after.position.off_map
                && one.before.position.hex != one.after.position.hex
        }),
        line("Took losses", |one| {
            one.after.troops.strength.is_some() && one.after.troops.strength < one.before.troops.strength
        }),
        line("Arrived", |one| one.before.position.off_map && !one.after.position.off_map),
        line("Gone from the map", |one| !one.before.position.off_map && one.after.position.off_map),
        line("Out of command", |one| one.state.is_some_and(|state| state != CommandState::InCommand)),
        line("Back in command", |one| {
            !one.before.position.off_map && one.state == Some(CommandState::InCommand)
        }),
    ];
    lines.into_iter().flatten().collect()
}
