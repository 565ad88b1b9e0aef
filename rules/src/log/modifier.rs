//! What is added to a roll, and why.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::named::Named;
use crate::model::forces::{Personality, Rating};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    ReceiverMoving,
    ReceiverStill,
    LongRide {
        turns: u32,
    },
    Night,
    InCommand,
    Detached,
    OutsideChain,
    InPerson,
    Confirmed,
    Eager,
    Fatigued,
    Disrupted,
    Routed,
    Rating(Rating),
    Personality(Personality),
    LeaderAttached(Named),
    LeaderInRange(Named),
    LeaderExceptional(Named),
    Influence(Named),
    Gestures,
    Markers,
    MarkersOnWorstUnit,
    StandsLost,
    Flanked,
    FriendsRunning,
    Unready,
    Supported,
    GoodGround,
    Entrenched,
    ChargingCover,
    ChargingWorks,
    /// An audit must know it in the rolls of every release, so it keeps the key that the first one stored.
    #[serde(rename = "by the moderator")]
    Moderator,
    /// As earlier releases stored a cause, and as the API gives it.
    #[serde(untagged)]
    InWords(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifier {
    #[serde(rename = "name")]
    #[schema(value_type = String)]
    pub cause: Cause,
    pub value: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifiers(pub Vec<Modifier>);

impl Modifiers {
    pub fn with(mut self, applies: bool, cause: Cause, value: impl Into<i32>) -> Self {
        let value = value.into();
        if applies && value != 0 {
            self.0.push(Modifier { cause, value });
        }
        self
    }

    pub fn sum(&self) -> i32 {
        self.0.iter().map(|modifier| modifier.value).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_that_was_stored_in_words_is_written_again_just_as_it_was() {
        for stored in
            [r#""in command""#, r#""detached""#, r#""rated A""#, r#""by the moderator""#, r#""cautious""#]
        {
            let cause: Cause = serde_json::from_str(stored).unwrap();
            assert_eq!(serde_json::to_string(&cause).unwrap(), stored);
        }
    }
}
