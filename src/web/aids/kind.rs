//! The aids, as the pages offer them.

use adjutant_rules::model::figures::combat::CombatRules;
use strum::{Display, EnumIter, EnumString};

use crate::report::moderator::aid_tables::Reference;

#[derive(Clone, Copy, PartialEq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Manoeuvre,
    Fire,
    Morale,
    Charge,
    Rally,
    Recovery,
    Casualty,
    Crossing,
    Gesture,
    Points,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Manoeuvre => "Manoeuvre roll",
            Self::Fire => "Fire",
            Self::Morale => "Morale test",
            Self::Charge => "Charge",
            Self::Rally => "Ride to rally",
            Self::Recovery => "Recovery",
            Self::Casualty => "Officer at risk",
            Self::Crossing => "Bridge or ford",
            Self::Gesture => "Grand Gesture",
            Self::Points => "Morale passes",
        }
    }

    pub fn button(self) -> &'static str {
        match self {
            Self::Crossing => "Give the ruling",
            Self::Points => "Count it",
            _ => "Roll",
        }
    }

    /// The order in which it takes his own dice; none if it rolls none.
    pub fn dice(self) -> Option<&'static str> {
        Some(match self {
            Self::Manoeuvre => "A d10.",
            Self::Fire => {
                "Each d10 of the fire; a d10 for any officer at risk, and another if he is wounded; then a d100 for morale."
            }
            Self::Morale | Self::Recovery => "A d100, from 00 to 99.",
            Self::Charge => {
                "For the melee alone: a d6 for the radius, the attacker's d10s, the defender's, and then a d10 each to multiply by. The exchange's dice come before those."
            }
            Self::Rally => "A d6 for the ride, then a d100 for each try.",
            Self::Casualty => "A d10; if he is wounded, a d10 for his turns out and a d6 for a junior.",
            Self::Gesture => "A d100; if he is wounded, a d10 for his turns out and a d6 for a junior.",
            Self::Crossing | Self::Points => return None,
        })
    }

    /// The forces that he picks, each as its field and its label.
    pub fn picks(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Manoeuvre => &[("brigade", "The brigade")],
            Self::Fire => &[("unit", "The firer"), ("enemy", "The target")],
            Self::Charge => &[("unit", "The attacker"), ("enemy", "The defender")],
            Self::Morale | Self::Recovery | Self::Crossing => &[("unit", "The unit")],
            Self::Rally | Self::Casualty | Self::Points => &[("officer", "The officer")],
            Self::Gesture => &[("officer", "The officer"), ("unit", "The unit")],
        }
    }

    pub fn has_distances(self) -> bool {
        !matches!(self, Self::Recovery | Self::Casualty | Self::Gesture | Self::Points)
    }

    pub fn references(self, rules: &CombatRules) -> Vec<Reference> {
        match self {
            Self::Manoeuvre => Reference::leaders(rules),
            Self::Fire => vec![Reference::fire(rules)],
            Self::Morale => Reference::morale(rules),
            Self::Charge => vec![Reference::radius(rules)],
            Self::Rally => vec![Reference::ride(rules)],
            Self::Casualty => vec![Reference::casualty(rules)],
            Self::Gesture => vec![Reference::gestures(rules)],
            Self::Recovery | Self::Crossing | Self::Points => Vec::new(),
        }
    }
}
