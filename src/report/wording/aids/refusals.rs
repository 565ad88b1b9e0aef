//! Why an aid cannot be used as it was asked. These have no full stop, since some go on in a longer sentence.

use adjutant_rules::{
    combat::{aid::AidFault, umpire::Misfit},
    model::text,
    turn::Unapplied,
};

use crate::report::wording::Worded;

impl Worded for AidFault {
    fn words(&self) -> String {
        match self {
            Self::TooManyUses { most } => format!("A turn holds at most {most} uses of the aids"),
            Self::TooManyDice { most } => format!("Give at most {most} dice"),
            Self::TooManyNear { most } => format!("List at most {most} other units"),
            Self::NumberOfStops { most } => {
                format!("Give the distance to each unit that he is to visit: from 1 to {most} of them")
            }
            Self::NoSuchForce(id) => format!("There is no force \"{}\"", text::beginning(id.as_str())),
            Self::OffTheField(name) => format!("{name} is not on the field"),
            Self::HasNoMen(name) => format!("{name} has no men of his own. Choose one of his units"),
            Self::NotAnOfficer(name) => format!("{name} is a unit. Choose the officer who is with it"),
            Self::Wounded(name) => format!("{name} is wounded, and away from his post"),
            Self::Enemies(one, other) => format!("{one} and {other} are enemies"),
            Self::Friends(one, other) => format!("{one} and {other} are of the same side"),
            Self::AboveABrigade(name) => format!("{name} commands more than a brigade. Roll for each of his"),
            Self::NothingToManoeuvre(name) => {
                format!("{name} has no infantry or cavalry, and batteries do not roll")
            }
            Self::NotAbove { officer, brigade } => format!("{officer} is not above {brigade} in its chain"),
            Self::CannotFire(name) => format!("{name} cannot fire"),
            Self::OutOfRange { firer, range, inches } => {
                format!("{firer} reaches {range} inches, and the target is {inches} off")
            }
            Self::CannotCharge(name) => {
                format!("{name} cannot charge: only infantry and cavalry do, and not in rout")
            }
            Self::VisitedTwice(name) => {
                format!("{name} is on his ride twice, and after a failure he must ride on")
            }
            Self::InGoodOrder(name) => format!("{name} is in good order already"),
            Self::NoPassToSpend(name) => format!("{name} has no morale pass to spend"),
            Self::NoPassToMove(name) => format!("{name} has no point of morale passes to move"),
            Self::NoBenefitToMove(name) => format!("{name} has no point of melee benefit to move"),
        }
    }
}

impl Worded for Misfit {
    fn words(&self) -> String {
        let (sides, roll) = (self.test.die().sides(), self.test.to_string().replace('-', " "));
        format!("Your {} falls to the {roll} roll, and a d{sides} has no such face", self.face)
    }
}

impl Worded for Unapplied {
    fn words(&self) -> String {
        match self {
            Self::Aid(fault) => fault.words(),
            Self::Change(fault) => fault.words(),
        }
    }
}
