//! Why a ruling, or the moderator's own dice, cannot be taken.

use adjutant_rules::{
    log::ruling::{
        MOST_TURNS_AHEAD, RulingFault,
        dice::{DiceFault, Throw},
    },
    model::text::{beginning, count},
};

use crate::report::wording::Worded;

impl Worded for RulingFault {
    fn words(&self) -> String {
        match self {
            Self::NothingChanged => {
                "Nothing was changed. Give dice, a modifier, a result, a distance or an arrival.".to_owned()
            }
            Self::NotARide => "Only a courier's ride has a distance and an arrival.".to_owned(),
            Self::Arrival { earliest } => {
                format!("A courier can arrive in turn {earliest} or up to {MOST_TURNS_AHEAD} turns after it.")
            }
            Self::Dice(fault) => fault.words(),
            Self::DiceCount { thrown, given } => {
                format!("Give {} for that roll, not {given}.", count(thrown, "face"))
            }
            Self::Result(fault) => fault.words(),
            Self::FirstMoveNotANumber => "Give a number: the side with the highest moves first.".to_owned(),
            Self::ResultNotANumber(given) => {
                format!("The result of that roll is a number from 0 to 99, not \"{given}\".")
            }
            Self::ResultNotAmong { given, results } => {
                format!("\"{given}\" is not one of {}.", results.join(", "))
            }
            Self::ListZero => "Lists of mistakes are numbered from 1.".to_owned(),
            Self::TextLength => "The text must have from 1 to 20,000 characters.".to_owned(),
            Self::LabelLength => "A label has 1 to 200 characters.".to_owned(),
            Self::NoObserver => "Choose who sees it.".to_owned(),
            Self::Seated => "Add the force first, and then seat its player.".to_owned(),
        }
    }
}

impl Worded for DiceFault {
    fn words(&self) -> String {
        match self {
            Self::Hundred => {
                "The d100 runs from 00 to 99, and has no 100. Did you mean 00, the lowest roll, \
                or 99, the highest? Type the one that you mean."
                    .to_owned()
            }
            Self::NotAFace(word) => format!(
                "\"{}\" is not the face of a die. Give each face, with spaces between them, such as 7 10 3.",
                beginning(word)
            ),
            Self::Misfit(wanted) => asking_for(*wanted),
            Self::TypedMisfit { typed, wanted } => {
                format!("\"{typed}\" cannot be those dice. {}", asking_for(*wanted))
            }
        }
    }
}

fn asking_for(throw: Throw) -> String {
    let faces = match throw {
        Throw::One(_) => "one face",
        Throw::Two => "both faces, such as 3 4, each",
        Throw::Handful(_) => "the face of each die",
    };
    format!("Give {faces} from {} to {}.", throw.die().low, throw.die().high)
}
