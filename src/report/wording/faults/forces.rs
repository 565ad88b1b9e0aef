//! What is wrong with a force, or with where it stands.

use adjutant_rules::{
    battlefield::soundness::Unsoundness,
    model::{
        forces::{ForceFault, ListedFault, MOST_FATIGUE, MOST_FORCES, MOST_SUPERIORS, RosterFault},
        placing::{CutOff, Misplaced, OddPlace},
    },
};

use crate::report::wording::Worded;

impl Worded for ForceFault {
    fn words(&self) -> String {
        match self {
            Self::OffMap(fault) => fault.to_string(),
            Self::Id => "an id is 1 to 80 letters, digits, hyphens, dots or underscores".to_owned(),
            Self::Name => "it needs a name of at most 200 characters".to_owned(),
            Self::LongTitle => "a title or alias holds at most 200 characters".to_owned(),
            Self::LongBriefing => "a briefing holds at most 20,000 characters".to_owned(),
            Self::Fatigue => format!("fatigue runs from 0 to {MOST_FATIGUE}"),
            Self::UnknownCommander(id) => format!("its commander \"{id}\" is not a force in this game"),
            Self::EnemyCommander(id) => format!("its commander \"{id}\" is of another side"),
            Self::RidesWithNoFriend(id) => {
                format!("it rides with \"{id}\", which is not the id of a force of its side")
            }
            Self::CommandsItself => "its chain of command is a loop that leads back to it".to_owned(),
            Self::ChainTooLong => {
                format!("its chain of command has a loop, or more than {MOST_SUPERIORS} levels")
            }
            Self::SharedId => "a later force has the same id".to_owned(),
            Self::NewIdOrSide => "a force keeps its id and its side".to_owned(),
            Self::NamesAPlayer => "a player is seated, not entered as a change to a force".to_owned(),
            Self::Unreadable(fault) => fault.words(),
        }
    }
}

impl Worded for RosterFault {
    fn words(&self) -> String {
        match self {
            Self::TooManyForces => format!("a game holds at most {MOST_FORCES} forces"),
            Self::IdTaken(id) => format!("there is already a force with the id \"{id}\""),
            Self::NoSuchForce(id) => format!("there is no force \"{id}\""),
            Self::Force { name, fault } => format!("{name}: {}", fault.words()),
        }
    }
}

impl Worded for ListedFault {
    fn words(&self) -> String {
        format!("force {} (\"{}\"): {}", self.place, self.id, self.fault.words())
    }
}

impl Worded for Misplaced<'_> {
    fn words(&self) -> String {
        let place = match self.place {
            OddPlace::Water => "in water".to_owned(),
            OddPlace::Blocked => "on blocked ground".to_owned(),
            OddPlace::With(enemy) => format!("with an enemy, {},", enemy.name),
        };
        format!("{}: it starts {place} at {}", self.force.name, self.force.position.hex)
    }
}

/// What it is, in a list of faults or at the head of a sentence.
impl Worded for CutOff<'_> {
    fn words(&self) -> String {
        self.force.map_or("an objective", |force| &force.name).to_owned()
    }
}

impl Worded for Unsoundness {
    fn words(&self) -> String {
        match self {
            Self::OnBarredGround(id, hex) => format!("{id} is on barred ground at {hex}"),
            Self::Crowded(id, hex) => format!("{id} is over the stacking limit, or with an enemy, at {hex}"),
            Self::Stuck { command, goal } => format!("{command} is stuck short of {goal}"),
            Self::GainedMen(id) => format!("{id} has gained men"),
        }
    }
}
