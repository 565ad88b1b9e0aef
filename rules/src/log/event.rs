//! What happened in a turn, for the moderator's eyes only.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::{
    incident::Incident,
    roll::{Roll, RollName},
    subject::Subject,
};
use crate::model::{
    clock::{Moment, Turn},
    figures::Execution,
    ids::ForceId,
    letter_kind::LetterKind,
    map::Hex,
};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Event {
    pub at: Moment,
    pub subject: Subject,
    pub what: Happening,
    pub roll: Option<Roll>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Happening {
    /// A courier's first roll sent him to the loss table.
    Lost {
        distance: u32,
    },
    Ride {
        step: RollName,
        distance: u32,
        turns: u32,
        fate: RideFate,
        arrives: Option<Moment>,
    },
    /// The moderator moved the arrival of a courier already under way.
    Retimed {
        step: RollName,
        arrives: Moment,
    },
    Captured {
        by: Option<ForceId>,
    },
    Spoken,
    /// Its addressee has left the field.
    Undeliverable,
    Implementation {
        result: Implementation,
        implemented: Option<Moment>,
    },
    /// A stronger order kept it from being rolled, or cancelled it while it was delayed.
    Displaced {
        result: Implementation,
        by: ForceId,
    },
    Execution {
        result: Execution,
        percent: u16,
        account: Option<String>,
    },
    Blunder {
        mistake: String,
    },
    Reply {
        reply: LetterKind,
        text: String,
        on_the_spot: bool,
    },
    Initiative {
        chance: String,
        taken: bool,
    },
    Reaction {
        reaction: String,
    },
    Rode {
        from: Hex,
        to: Hex,
        points: u32,
        stops_left: usize,
    },
    /// On the built-in battlefield: an order with no intent, which draws a query.
    Unclear,
    FirstMove {
        total: u8,
    },
    WrongRoad {
        noticed: bool,
    },
    #[serde(rename = "incident")]
    Fight {
        #[schema(value_type = Object)]
        incident: Incident,
    },
    // The next two are how earlier releases stored an incident, and how the API gives one.
    /// Any roll or step of a fight.
    #[serde(rename = "fight")]
    FightInWords {
        words: String,
    },
    /// An officer is killed; the words say who succeeds him.
    #[serde(rename = "killed")]
    DeathInWords {
        words: String,
    },
    Melee {
        against: ForceId,
        hex: Hex,
        /// Engaged on the attacker's side, and on the defender's.
        units: [usize; 2],
        has_won: bool,
    },
    /// Something that a rider found on his route.
    Found {
        text: String,
    },
}

impl Happening {
    pub fn is_fighting(&self) -> bool {
        matches!(
            self,
            Self::Fight { .. } | Self::FightInWords { .. } | Self::DeathInWords { .. } | Self::Melee { .. }
        )
    }

    pub fn is_a_death(&self) -> bool {
        match self {
            Self::Fight { incident } => incident.is_a_death(),
            other => matches!(other, Self::DeathInWords { .. }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RideFate {
    OnTime,
    Late,
    Early,
    Killed,
    Captured,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Implementation {
    AsWritten,
    Delayed,
    Verify,
    Ignored,
    Superseded,
    Outranked,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Ride {
    pub fate: RideFate,
    pub arrives: Option<Turn>,
}

/// What has become of a dispatch, as far as it has been rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Fate {
    pub rides: Option<Vec<Ride>>,
    /// The turn in which the first copy arrives.
    pub arrives: Option<Turn>,
    pub implementation: Option<Implementation>,
    /// The turn for which it is implemented.
    pub implemented: Option<Turn>,
    pub execution: Option<Execution>,
}

impl Fate {
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut fate = Self::default();
        for event in events {
            match event.what {
                Happening::Ride { step: RollName::Courier(_), fate: ride, arrives, .. } => {
                    let arrives = arrives.map(|moment| moment.turn);
                    fate.rides.get_or_insert_default().push(Ride { fate: ride, arrives });
                    fate.arrives = fate.arrives.into_iter().chain(arrives).min();
                }
                Happening::Retimed { step: RollName::Courier(number), arrives } => {
                    if let Some(ride) =
                        fate.rides.iter_mut().flatten().nth(usize::from(number).saturating_sub(1))
                    {
                        ride.arrives = Some(arrives.turn);
                    }
                    fate.arrives = fate.rides.iter().flatten().filter_map(|ride| ride.arrives).min();
                }
                Happening::Spoken => (fate.rides, fate.arrives) = (Some(Vec::new()), Some(event.at.turn)),
                Happening::Implementation { result, implemented } => {
                    (fate.implementation, fate.implemented) =
                        (Some(result), implemented.map(|moment| moment.turn));
                }
                Happening::Unclear => fate.implementation = Some(Implementation::Verify),
                Happening::Displaced { result, .. } => {
                    (fate.implementation, fate.implemented) = (Some(result), None)
                }
                Happening::Execution { result, .. } => fate.execution = Some(result),
                _ => {}
            }
        }
        fate
    }
}
