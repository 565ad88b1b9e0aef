//! What came of a use of an aid, in a sentence or two.

use adjutant_rules::{
    combat::{
        aid::{Risked, Upshot},
        scene::Behaviour,
    },
    model::{figures::fight_results::Morale, text::count},
};

use crate::report::wording::{
    Worded,
    incidents::{DESTROYED, fate_of},
    remarks::signed,
};

impl Worded for Upshot {
    fn words(&self) -> String {
        match self {
            Self::Actions { from_leaders, total, actions } => format!(
                "Its leaders give {from_leaders:+}, and the roll comes to {total}: {}.",
                count(actions, "action")
            ),
            Self::Casualty(officer) => officer.words(),
            Self::Crossing(crossed) => crossed.words(),
            Self::Morale(response) => response.words(),
            Self::NoHits => "No hits.".to_owned(),
            Self::Hits { target, markers, response } => {
                let then = match response {
                    None => DESTROYED.to_owned(),
                    Some(response) if response.result == Morale::NoEffect => "Its morale holds.".to_owned(),
                    Some(response) => response.words(),
                };
                format!("{target} takes {}. {then}", count(markers, "marker"))
            }
            Self::Charge(charged) => charged.words(),
            Self::Rally { inches, units, markers } => format!(
                "With a ride of {inches} inches he reaches {}, and removes {}.",
                count(units, "unit"),
                count(markers, "marker")
            ),
            Self::NoRecovery { unit } => format!("{unit} does not recover."),
            Self::Recovery { unit, is_disrupted } => {
                let gain = if *is_disrupted { Behaviour::StopsRunning } else { Behaviour::RegainsOrder };
                format!("{unit} {}.", gain.words())
            }
            Self::Gesture { officer, influence, morale } => {
                format!("{} Influence {}, morale {}.", officer.words(), signed(*influence), signed(*morale))
            }
            Self::Points(used) => used.words(),
        }
    }
}

impl Worded for Risked {
    fn words(&self) -> String {
        let fate = fate_of(&self.name, self.fate);
        match self.turns_out {
            Some(turns) => {
                format!("{fate} He is out for {}, and his command counts as detached.", count(turns, "turn"))
            }
            None => fate,
        }
    }
}
