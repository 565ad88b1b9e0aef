//! Why a player may not do something in person.

use adjutant_rules::orders::personal_action::ActionFault;

use crate::report::wording::Worded;

impl Worded for ActionFault {
    fn words(&self) -> String {
        let words = match self {
            Self::NoAttaching => "Officers do not attach themselves to units in this game.",
            Self::NoRallying => "Officers do not ride to rally in this game.",
            Self::NoGestures => "Grand Gestures are not used in this game.",
            Self::NoCharts => "The morale charts are not used in this game.",
            Self::NotChief => "Only a commander-in-chief can lend his chart.",
            Self::OffMap => "You are not on the field.",
            Self::Wounded => "You are wounded, and cannot go among the troops until you are back.",
            Self::NotHisTroops => "That is not a unit or brigade of your own command.",
            Self::AttachesAndLeaves => {
                "You cannot attach yourself to a unit, and in the same turn leave it or ride to rally."
            }
        };
        words.to_owned()
    }
}
