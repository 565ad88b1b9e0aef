//! What an aid tells the moderator besides its rolls.

use adjutant_rules::{
    log::{
        aid::{Points, RuleSet},
        remark::{
            Benefits, ChargeEnd, Charged, Crossed, Influence, NoBonus, Passage, PointsUsed, Remark, Response,
            Sequel,
        },
    },
    model::{figures::fight_results::Morale, text::count},
};

use super::Worded;

impl Worded for Remark {
    fn words(&self) -> String {
        match self {
            Self::NoBonus { officer, why } => {
                let why = match why {
                    NoBonus::Wounded => "wounded",
                    NoBonus::AttachedElsewhere => "attached to another brigade",
                    NoBonus::OutOfRange => "out of range",
                    NoBonus::OutOfSight => "out of sight",
                };
                format!("{} is {why}, and gives no leader's bonus.", officer.name)
            }
            Self::ChiefTooFar { inches, within } => {
                format!("The chief is {inches} inches off, and lends his chart only within {within}.")
            }
            Self::Stock { stands, size, is_guns, markers, routed, disrupted } => {
                let order = match (routed, disrupted) {
                    (true, _) => "routed",
                    (_, true) => "disrupted",
                    _ => "in good order",
                };
                let size = if *is_guns { count(size, "gun") } else { format!("{size} men") };
                let (stands, markers) = (count(stands, "stand"), count(markers, "marker"));
                format!("It is left with {stands} ({size}) and {markers}, and is {order}.")
            }
            Self::Crossing(crossed) => crossed.words(),
            Self::CrossesAsAColumn => "Enemy fire at it while it crosses treats it as a column.".to_owned(),
            Self::JoinsTheMelee { inches } => format!("It is {inches} inches off, and joins."),
            Self::StaysOut { inches } => {
                format!("It is {inches} inches off, but is not deployed, and stays out.")
            }
            Self::Charge(charged) => charged.words(),
            Self::HalfRide { inches } => format!("He has half his movement: {inches} inches."),
            Self::RideEnds { left, next, inches } => {
                format!("He has {left} inches left, and {} is {inches} further on.", next.name)
            }
            Self::GoesTo { unit, hex } => format!("He joins {} in hex {hex}.", unit.name),
            Self::Influence(influence) => influence.words(),
            Self::InfluenceHolds => {
                "His influence holds for the rest of this turn, and again once he is back.".to_owned()
            }
            Self::Heart { rule_set, points, each } => {
                format!("{}, for this turn and the next.", heart(*rule_set, (*points).into(), (*each).into()))
            }
            Self::Lamed => "As an optional extra, he has half his movement from now on.".to_owned(),
            Self::Points(used) => used.words(),
        }
    }
}

/// What can be seen of it, to follow the unit's name.
impl Worded for Passage {
    fn words(&self) -> String {
        let words = match self {
            Self::Halts => "halts at the crossing",
            Self::ThrownBack => "is thrown back from the crossing",
            Self::MustCharge { .. } => "must charge across",
            Self::InDisorder(_) => "crosses in disorder",
            Self::InColumn | Self::Folds(_) => "crosses",
        };
        words.to_owned()
    }
}

impl Worded for Crossed {
    fn words(&self) -> String {
        let ruling = match self.passage {
            Passage::Halts => "It needs half its move left to fold into column and cross.".to_owned(),
            Passage::ThrownBack => "It re-forms on its own side, as it was.".to_owned(),
            Passage::MustCharge { enemy_within } => format!(
                "An enemy is within {enemy_within} inches of the far end, so it goes in column, under fire. \
                 If it wins it may form line or double line, and it never breaks through."
            ),
            Passage::InDisorder(beyond) => format!("It still forms on the far side, in {beyond}."),
            Passage::InColumn => "It is in march column already, and goes on as usual.".to_owned(),
            Passage::Folds(beyond) => {
                format!("It folds into column, and ends its move just beyond, in {beyond}.")
            }
        };
        format!("{} {}. {ruling}", self.unit.name, self.passage.words())
    }
}

impl Worded for Charged {
    fn words(&self) -> String {
        let end = match &self.end {
            ChargeEnd::Melee { winner, loser_flees } => format!(
                "{} wins the melee. The losing side flees {loser_flees} inches, disrupted.",
                winner.name
            ),
            ChargeEnd::ShotToPieces(unit) => format!("{} is shot to pieces before any melee.", unit.name),
            ChargeEnd::Repulsed(unit, response) => {
                format!("{} fails to close. {}", unit.name, response.words())
            }
            ChargeEnd::GaveWay(unit, response) => {
                format!("{} gives way before any melee. {}", unit.name, response.words())
            }
        };
        let sequel = match self.sequel {
            Some(Sequel::FormsBeyondTheCrossing) => {
                " The attacker may form line or double line beyond the crossing, and does not break through."
            }
            Some(Sequel::BreaksThrough) => {
                " The cavalry may break through into a further enemy, as a new charge."
            }
            None => "",
        };
        end + sequel
    }
}

impl Worded for Response {
    fn words(&self) -> String {
        let (words, hex) = (self.result.words(), u32::from(self.inches_to_a_hex));
        match self.result {
            Morale::Withdraw1 => format!("{words} That is {hex} inches."),
            Morale::Withdraw2 => format!("{words} That is {} inches.", 2 * hex),
            Morale::VeerLeft | Morale::VeerRight => format!("{words} That is 45°, or one hexside."),
            _ => words,
        }
    }
}

fn heart(rule_set: RuleSet, points: i32, each: i32) -> String {
    match rule_set {
        RuleSet::OnToRichmond => {
            format!("On To Richmond: {:+} on its morale rolls and {points:+} in melee", points * each)
        }
        RuleSet::FireAndFury => format!("Fire and Fury: {points:+} on its manoeuvre and charge rolls"),
        RuleSet::JohnnyReb => format!("Johnny Reb: {:+} on all its morale rolls", -points),
    }
}

impl Worded for Influence {
    fn words(&self) -> String {
        match *self {
            Self::OnToRichmond { gain, in_all } => format!(
                "On To Richmond: {} on his melee benefit, attacking and defending, and {} on his morale passes. {}",
                signed(gain.melee),
                signed(gain.passes),
                in_all.words()
            ),
            Self::FireAndFury { gain, in_all } => {
                format!("Fire and Fury: {gain:+} on his charge modifier. His gestures now give {in_all:+}.")
            }
            Self::JohnnyReb { gain, in_all } => format!(
                "Johnny Reb: {:+} on his modifier to a regiment's basic morale point. His gestures now give {:+}.",
                -i32::from(gain),
                -i32::from(in_all)
            ),
        }
    }
}

impl Worded for PointsUsed {
    fn words(&self) -> String {
        let done = match self.how {
            Points::SpendAPass => "He spends a pass, and one morale test is waived.",
            Points::MoveToPasses | Points::MoveToMelee => "He takes a point the other way.",
        };
        format!("{done} {}", self.left.words())
    }
}

impl Worded for Benefits {
    fn words(&self) -> String {
        format!("His melee benefit is now {}, and his passes stand at {}.", signed(self.melee), self.passes)
    }
}

pub(super) fn signed(points: i8) -> String {
    if points == 0 { "0".to_owned() } else { format!("{points:+}") }
}
