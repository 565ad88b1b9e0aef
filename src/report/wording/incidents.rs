//! The rolls of a fight, and what follows from them, as lines of the message file.

use adjutant_rules::{
    log::incident::{Chance, Hits, Incident, Weight},
    model::{
        figures::fight_results::{Morale, OfficerFate},
        text::count,
    },
};

use super::Worded;

pub(super) const DESTROYED: &str = "Its last stand is gone.";

impl Worded for Incident {
    fn words(&self) -> String {
        match self {
            Self::Actions(actions) => format!("It has {}.", count(actions, "action")),
            Self::Fire { target, inches, hits } => {
                format!("At {}, {inches} inches off, {}.", target.name, hits.words())
            }
            Self::LosesAStand => "It loses a stand.".to_owned(),
            Self::LosesItsLastStand => DESTROYED.to_owned(),
            Self::Morale { chart, result } => format!("On the {chart} chart: {}", result.words()),
            Self::Closes { with } => format!("It closes with {}.", with.name),
            Self::Acts(chance) => either(*chance, "it acts", "it does nothing"),
            Self::Deploys => "It deploys to meet the charge.".to_owned(),
            Self::ExchangeEnds(chance) => either(*chance, "they come to grips", "the exchange goes on"),
            Self::Radius { inches: 0 } => "Only the two units fight.".to_owned(),
            Self::Radius { inches } => format!("Every deployed unit within {inches} inches joins."),
            Self::Blows { points, units, hits } => {
                format!("{} in {}, {}.", count(points, "point"), count(units, "unit"), hits.words())
            }
            Self::Product { weight, times } => {
                format!("({}) × {times} = {}.", weight.words(), weight.times(*times))
            }
            Self::LosesTheMelee { flees } => {
                format!("It loses the melee, and its side flees {flees} inches, disrupted.")
            }
            Self::BreaksThrough => "It breaks through.".to_owned(),
            Self::Casualty { name, fate } => fate_of(name, *fate),
            Self::Wound { turns, back_in } => {
                format!("He is out for {}, and back in turn {back_in}.", count(turns, "turn"))
            }
            Self::Junior { from } => format!("If he is still out, a junior commands from turn {from}."),
            Self::Succession { dead, successor } => format!("{successor} succeeds {dead}."),
            Self::NoSuccessor => "Nobody can succeed him.".to_owned(),
            Self::Ride { inches } => format!("He rides up to {inches} inches to rally his men."),
            Self::Rally { unit, chance } => either(
                *chance,
                &format!("he takes a marker off {}", unit.name),
                &format!("he fails with {}, and rides on", unit.name),
            ),
            Self::Recovery { was_routed, chance } => {
                let gain = if *was_routed {
                    "it stops running, and is disrupted"
                } else {
                    "it is in good order again"
                };
                either(*chance, gain, "it does not recover")
            }
            Self::Gesture { before, row } => format!("Before {}: {row}", before.name),
            Self::Aid(remark) => remark.words(),
        }
    }
}

fn either(chance: Chance, yes: &str, no: &str) -> String {
    format!("On {}%: {}.", chance.percent, if chance.comes_off { yes } else { no })
}

pub(super) fn fate_of(officer: &str, fate: OfficerFate) -> String {
    format!("{officer} is {fate}.")
}

impl Worded for Hits {
    fn words(&self) -> String {
        format!("hitting on 1 to {}: {}", self.up_to, count(self.markers, "marker"))
    }
}

impl Worded for Weight {
    fn words(&self) -> String {
        let Self { stands, markers, gestures } = *self;
        let more = if gestures == 0 { String::new() } else { format!(", {gestures:+} for gestures") };
        format!("{} + {} on the enemy{more}", count(stands, "stand"), count(markers, "marker"))
    }
}

impl Worded for Morale {
    fn words(&self) -> String {
        let words = match self {
            Self::Rout => "It runs a full move away, routed.",
            Self::Withdraw2 => "It falls back two hexes, disrupted.",
            Self::Withdraw1 => "It falls back one hex, disrupted.",
            Self::Stand => "It stops.",
            Self::Deploy => "It stops, and forms line.",
            Self::HalfSpeed => "It has half its next move.",
            Self::VeerRight => "It veers to the right.",
            Self::VeerLeft => "It veers to the left.",
            Self::NoEffect => "No effect.",
            Self::Advance => "It moves on the nearest enemy.",
            Self::Revenge => "It charges the nearest enemy.",
        };
        words.to_owned()
    }
}
