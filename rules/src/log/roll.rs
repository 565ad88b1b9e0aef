//! One roll with its working, as the message file shows it.

use std::{borrow::Cow, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::IntoEnumIterator;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{modifier::Modifiers, test::Test};
use crate::model::{dice::Faces, figures::fight_results::Morale, unreadable::Unreadable};

/// Which of a dispatch's or force's rolls is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub enum RollName {
    Courier(u8),
    /// The second roll, for a courier who is lost.
    CourierLoss(u8),
    Implementation,
    Execution,
    /// The first list of mistakes, or a further one.
    Blunder(u8),
    Reply,
    ReplyLoss,
    Initiative,
    Reaction,
    /// Which side moves first.
    FirstMove,
    /// Whether he notices that he is on the wrong road.
    Notice,
    /// A force's rolls of one kind are numbered through the turn.
    Fight(Test, u16),
}

impl PartialSchema for RollName {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl ToSchema for RollName {
    fn name() -> Cow<'static, str> {
        "Step".into()
    }
}

impl RollName {
    /// The roll that follows if this one loses its courier.
    pub fn loss(self) -> Self {
        match self {
            Self::Courier(number) => Self::CourierLoss(number),
            _ => Self::ReplyLoss,
        }
    }

    pub fn is_ride(self) -> bool {
        matches!(self, Self::Courier(_) | Self::Reply)
    }
}

impl fmt::Display for RollName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Courier(number) => write!(f, "courier-{number}"),
            Self::CourierLoss(number) => write!(f, "courier-loss-{number}"),
            Self::Implementation => f.write_str("implementation"),
            Self::Execution => f.write_str("execution"),
            Self::Blunder(number) => write!(f, "blunder-{number}"),
            Self::Reply => f.write_str("reply"),
            Self::ReplyLoss => f.write_str("reply-loss"),
            Self::Initiative => f.write_str("initiative"),
            Self::Reaction => f.write_str("reaction"),
            Self::FirstMove => f.write_str("first-move"),
            Self::Notice => f.write_str("notice"),
            Self::Fight(test, number) => write!(f, "{test}-{number}"),
        }
    }
}

impl FromStr for RollName {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let number = text.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(1).max(1);
        let numbered = [Self::Courier(number), Self::CourierLoss(number), Self::Blunder(number)];
        let single = [
            Self::Implementation,
            Self::Execution,
            Self::Reply,
            Self::ReplyLoss,
            Self::Initiative,
            Self::Reaction,
            Self::FirstMove,
            Self::Notice,
        ];
        let count = text.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(1);
        let fights = Test::iter().map(|test| Self::Fight(test, count));
        let step = numbered.into_iter().chain(single).chain(fights).find(|step| step.to_string() == text);
        step.ok_or_else(|| Unreadable::Roll(text.to_owned()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Roll {
    pub step: RollName,
    /// What the dice were keyed on.
    pub key: String,
    pub dice: Faces,
    pub modifiers: Modifiers,
    pub total: u8,
    pub result: String,
    /// The server's own dice, which differ from `dice` only by a ruling.
    pub original_dice: Faces,
    /// What the server's own dice and modifiers gave, if the moderator has ruled on this roll.
    pub original_result: Option<String>,
}

impl Roll {
    /// The result, if it was a test of morale.
    pub fn morale(&self) -> Option<Morale> {
        self.result.parse().ok().filter(|_| matches!(self.step, RollName::Fight(Test::Morale, _)))
    }
}
