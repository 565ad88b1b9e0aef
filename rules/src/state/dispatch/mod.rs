//! What officers write and say to one another.

mod enclosure;
mod letter;

use std::sync::Arc;

pub use enclosure::Enclosure;
pub use letter::{Delivery, Identity, Letter, Paper};
use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::knowledge::{Friend, Sighting};
use crate::model::{
    clock::{Moment, Turn},
    ids::{DispatchId, ForceId},
    intent::Intent,
    sketch::Sketch,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    #[default]
    Order,
    Message,
}

/// How a dispatch came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Written,
    /// Said at a stop on a route.
    Route,
    /// A non-player officer's copy of an order, for a player under him.
    PassedOn,
    /// A non-player force's report of the enemy.
    Sighting,
    /// Its other reports: of a fight, a fallen officer or a finished order.
    Report,
    /// Written by an automatic general.
    Automatic,
}

/// An order or message from one force to another of its side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dispatch {
    pub id: DispatchId,
    /// The turn at whose close it leaves.
    pub turn: Turn,
    /// Its stamp: the start of `turn`, or of the middle turn as of which it was written.
    pub sent: Moment,
    pub from: ForceId,
    pub from_name: String,
    pub to: ForceId,
    pub to_name: String,
    pub kind: Kind,
    pub text: String,
    /// How many couriers carry it: none for words in person.
    pub couriers: u8,
    pub receipt: bool,
    pub in_person: bool,
    pub confirms: Option<DispatchId>,
    pub answers: Option<DispatchId>,
    pub origin: Origin,
    /// Said to a player, who had the words at once.
    pub heard: bool,
    pub flag: Option<Flag>,
    pub sees: Option<Sighting>,
    /// Of a drafted report that the moderator has accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encloses: Option<Box<Enclosure>>,
    pub intent: Option<Intent>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Arc<Sketch>>,
}

/// Why a dispatch may name a hex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// This pair of numbers in it.
    MayBeAHex(String),
    /// It passes on a spoken order, in which a hex is allowed.
    PassesOnAHex,
    /// As earlier releases stored it.
    #[serde(untagged)]
    InWords(String),
}

impl Dispatch {
    /// The turn from which it counts, if it was written in a later one.
    pub fn as_of(&self) -> Option<Turn> {
        (self.sent.turn != self.turn).then_some(self.sent.turn)
    }

    /// One that takes nothing from an allowance: words on a route, or what a non-player officer sends unasked.
    pub fn free(
        id: DispatchId,
        now: Moment,
        from: &Friend,
        to: &Friend,
        kind: Kind,
        text: String,
        origin: Origin,
    ) -> Self {
        let in_person = origin == Origin::Route;
        Self {
            id,
            turn: now.turn,
            sent: now,
            from: from.id.clone(),
            from_name: from.name.clone(),
            to: to.id.clone(),
            to_name: to.name.clone(),
            kind,
            text,
            couriers: (!in_person).into(),
            receipt: false,
            in_person,
            confirms: None,
            answers: None,
            origin,
            heard: false,
            flag: None,
            sees: None,
            encloses: None,
            intent: None,
            sketch: None,
        }
    }

    /// Couriers taken from the sender's allowance.
    pub fn cost(&self) -> u32 {
        if self.origin == Origin::Written && self.answers.is_none() { self.couriers.into() } else { 0 }
    }

    /// Whether writing `later` cancels this one.
    pub fn is_cancelled_by(&self, later: &Self) -> bool {
        let is_order = |dispatch: &Self| dispatch.kind == Kind::Order && dispatch.answers.is_none();
        let same_pair = (&self.from, &self.to, self.sent) == (&later.from, &later.to, later.sent);
        is_order(self) && is_order(later) && same_pair && !self.heard && self.id != later.id
    }
}
