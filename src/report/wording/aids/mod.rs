//! The aids in words: what a use was, and what came of it.

mod refusals;
#[cfg(test)]
mod tests;
mod upshots;

use adjutant_rules::{
    combat::aid::Finding,
    log::{aid::Aid, roll::Roll},
    model::{figures::fight_results::Morale, forces::Roster},
};

use super::Worded;

pub fn in_words(aid: &Aid, forces: &Roster) -> String {
    let name = |id| forces.name(id);
    match aid {
        Aid::Manoeuvre { brigade, .. } => format!("Manoeuvre roll of {}.", name(brigade)),
        Aid::Casualty { officer, .. } => format!("Officer at risk: {}.", name(officer)),
        Aid::Crossing(crossing) => format!("{} at a bridge or ford.", name(&crossing.unit)),
        Aid::Morale(fighter) => format!("Morale test of {}.", name(&fighter.unit)),
        Aid::Fire { firer, target, .. } => format!("{} fires at {}.", name(firer), name(&target.unit)),
        Aid::Charge(assault) => {
            format!("{} charges {}.", name(&assault.attacker.unit), name(&assault.defender.unit))
        }
        Aid::Rally { officer, .. } => format!("{} rides to rally.", name(officer)),
        Aid::Recovery { unit, .. } => format!("{} tries to recover.", name(unit)),
        Aid::Gesture { officer, unit, .. } => {
            format!("Grand Gesture of {} before {}.", name(officer), name(unit))
        }
        Aid::Points { officer, .. } => format!("Melee benefit and morale passes of {}.", name(officer)),
    }
}

/// As the printed charts have it.
pub fn published_name(result: Morale) -> &'static str {
    match result {
        Morale::Rout => "Rout",
        Morale::Withdraw2 => "WD 2",
        Morale::Withdraw1 => "WD 1",
        Morale::Stand => "Stand",
        Morale::Deploy => "Deploy",
        Morale::HalfSpeed => "Half Speed",
        Morale::VeerRight => "Veer Right",
        Morale::VeerLeft => "Veer Left",
        Morale::NoEffect => "No Effect",
        Morale::Advance => "Advance",
        Morale::Revenge => "Revenge",
    }
}

/// Adds the chart's own name for the result, if the roll was for morale.
pub fn with_published_name(words: String, roll: Option<&Roll>) -> String {
    match roll.and_then(Roll::morale) {
        None | Some(Morale::NoEffect) => words,
        Some(result) => format!("{words} ({})", published_name(result)),
    }
}

pub fn upshot(finding: &Finding) -> String {
    with_published_name(
        finding.upshot.words(),
        finding.log.iter().rev().find_map(|event| event.roll.as_ref()),
    )
}
