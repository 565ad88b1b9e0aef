//! One roll with its working, as the message file shows it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

/// Two dice, each from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "[u8; 2]")]
#[schema(value_type = Vec<u8>, examples(json!([3, 4])))]
pub struct Faces([u8; 2]);

impl Faces {
    /// One of the 36 throws, counted from 0.
    pub(super) fn of_throw(throw: u8) -> Self {
        Self([throw / 6 + 1, throw % 6 + 1])
    }

    pub fn sum(self) -> u8 {
        self.0[0] + self.0[1]
    }
}

impl TryFrom<[u8; 2]> for Faces {
    type Error = &'static str;

    fn try_from(faces: [u8; 2]) -> Result<Self, Self::Error> {
        if faces.iter().all(|face| (1..=6).contains(face)) {
            Ok(Self(faces))
        } else {
            Err("each die shows from 1 to 6")
        }
    }
}

impl From<Faces> for [u8; 2] {
    fn from(faces: Faces) -> Self {
        faces.0
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.0[0], self.0[1])
    }
}

impl FromStr for Faces {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits: Vec<u8> = text.chars().filter_map(|c| c.to_digit(10)).map(|digit| digit as u8).collect();
        let faces = <[u8; 2]>::try_from(digits).ok().and_then(|faces| faces.try_into().ok());
        faces.ok_or_else(|| {
            format!("\"{text}\" is not two dice. Give both faces, each from 1 to 6, such as 3 4.")
        })
    }
}

/// Which of a dispatch's or force's rolls is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub enum Step {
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
}

impl PartialSchema for Step {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl ToSchema for Step {}

impl Step {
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

impl fmt::Display for Step {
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
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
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
        let step = numbered.into_iter().chain(single).find(|step| step.to_string() == text);
        step.ok_or_else(|| {
            format!(
                "\"{text}\" is not a roll, such as courier-1, implementation, execution, blunder-1 or reply"
            )
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifier {
    pub name: String,
    pub value: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Modifiers(pub Vec<Modifier>);

impl Modifiers {
    pub fn with(mut self, applies: bool, name: &str, value: impl Into<i32>) -> Self {
        let value = value.into();
        if applies && value != 0 {
            self.0.push(Modifier { name: name.to_owned(), value });
        }
        self
    }

    pub fn sum(&self) -> i32 {
        self.0.iter().map(|modifier| modifier.value).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Roll {
    pub step: Step,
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
