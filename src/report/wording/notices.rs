//! What a player's own officer has found out, as the player reads it.

use adjutant_rules::{
    model::text::count,
    state::notice::{Notice, Setback, Unsaid},
};

use super::Worded;

impl Worded for Notice {
    fn words(&self) -> String {
        match self {
            Self::GaveUp { why, unsaid } => {
                why.words() + &unsaid.iter().map(Worded::words).collect::<String>()
            }
            Self::Succeeded { predecessor, successor } => {
                format!("{predecessor} no longer commands. You go on as {successor}.")
            }
            Self::Wounded => {
                "You are wounded. Until you are back, your command counts as detached.".to_owned()
            }
            Self::Fled => "The enemy came upon you, and you had to ride for it.".to_owned(),
            Self::Attached { unit } => format!("You have attached yourself to {unit}, and go where it goes."),
            Self::CouldNotAttach => "You could not reach the troops that you meant to join.".to_owned(),
            Self::Rallied { units: 0 } => "You looked for men to rally, but steadied none.".to_owned(),
            Self::Rallied { units } => {
                format!("You rode among your men, and steadied {}.", count(*units, "unit"))
            }
        }
    }
}

impl Worded for Setback {
    fn words(&self) -> String {
        match self {
            Self::OffTheField => "You are not on the field, and gave up your ride.".to_owned(),
            Self::Enemy => "You came upon the enemy, and gave up your ride.".to_owned(),
            Self::NoWay(hex) => format!("You could find no way to hex {hex}, and gave up that stop."),
            Self::NoSuchForce => "You could not find a force on your route.".to_owned(),
            Self::Gone { name, hex } => format!("You rode to hex {hex}, but {name} had gone."),
        }
    }
}

impl Worded for Unsaid {
    fn words(&self) -> String {
        let to = self.hearer.as_ref().map_or(String::new(), |hearer| format!(" to {hearer}"));
        format!("\n\nYou could not say{to}:\n\n{}", self.text)
    }
}

#[cfg(test)]
mod tests {
    use adjutant_rules::model::map::Hex;

    use super::*;

    #[test]
    fn words_that_could_not_be_said_are_handed_back() {
        let why = Setback::Gone { name: "Cruft".to_owned(), hex: Hex(10, 15) };
        let unsaid = vec![Unsaid { hearer: Some("Cruft".to_owned()), text: "Hold.".to_owned() }];
        assert_eq!(
            Notice::GaveUp { why, unsaid }.words(),
            "You rode to hex 10,15, but Cruft had gone.\n\nYou could not say to Cruft:\n\nHold."
        );
    }
}
