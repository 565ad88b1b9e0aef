//! Why something is added to a roll.

use adjutant_rules::log::modifier::Cause;

use super::Worded;

impl Worded for Cause {
    fn words(&self) -> String {
        let words = match self {
            Self::ReceiverMoving => "receiver on the move",
            Self::ReceiverStill => "receiver standing still",
            Self::Night => "night",
            Self::InCommand => "in command",
            Self::Detached => "detached",
            Self::OutsideChain => "sender not above him",
            Self::InPerson => "given in person",
            Self::Confirmed => "confirms a queried order",
            Self::Eager => "eager",
            Self::Fatigued => "fatigued",
            Self::Disrupted => "disrupted",
            Self::Routed => "routed",
            Self::Gestures => "gestures",
            Self::Markers => "markers",
            Self::MarkersOnWorstUnit => "markers on its worst unit",
            Self::StandsLost => "stands lost",
            Self::Flanked => "taken in flank",
            Self::FriendsRunning => "friends running past",
            Self::Unready => "caught unready",
            Self::Supported => "a second line behind it",
            Self::GoodGround => "good ground",
            Self::Entrenched => "behind breastworks",
            Self::ChargingCover => "charging cover",
            Self::ChargingWorks => "charging breastworks",
            Self::Moderator => "by the moderator",
            Self::InWords(words) => words,
            Self::LongRide { turns } => &format!("a ride of {turns} turns"),
            Self::Rating(rating) => &format!("rated {rating}"),
            Self::Personality(personality) => &personality.to_string(),
            Self::LeaderAttached(leader) => &format!("{} attached", leader.name),
            Self::LeaderInRange(leader) => &format!("{} in range", leader.name),
            Self::LeaderExceptional(leader) => &format!("{} exceptional", leader.name),
            Self::Influence(leader) => &format!("influence of {}", leader.name),
        };
        words.to_owned()
    }
}
