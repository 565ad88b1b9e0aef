//! What an automatic general carries from one turn to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{dispatch::Delivery, news::Gist};
use crate::model::{clock::Turn, ids::ForceId, intent::Wing, map::Hex};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// A superior has given him steps, or he has taken his part of the opening plan.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_under_orders: bool,
    /// The reports, messages and queries that he has yet to act on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) tray: Vec<Unread>,
    /// How many orders of the opening plan he has sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sent_of_the_plan: Option<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) missions: BTreeMap<ForceId, Mission>,
    /// Whether he believes each objective to be his side's, by its place in the list.
    pub(crate) holds: BTreeMap<usize, bool>,
    /// The officers who have asked for help in their own words, and when.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) pleas: BTreeMap<ForceId, Turn>,
    /// Where he has called off an attack, and when.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks: Vec<(Hex, Turn)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unread {
    pub delivery: Delivery,
    /// None, if it is in somebody's own words.
    pub gists: Vec<Gist>,
}

/// What he has told a command to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub duty: Duty,
    pub hex: Hex,
    /// A bridge or ford.
    pub by: Option<String>,
    /// Where he believed it to be as he wrote.
    pub from: Hex,
    pub written: Turn,
    pub starts: Turn,
    pub is_over: bool,
    pub is_repeated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Duty {
    Stand,
    /// It is on the move under the opening plan.
    Planned,
    Guard,
    /// Of a place far from any enemy, for as long as it is his.
    Garrison,
    /// A place where he knows of no enemy.
    Seize,
    Attack,
    Outflank,
    Bombard,
    Scout,
    Reserve,
    Withdraw,
    /// On a line behind a command that is giving way.
    BackUp,
    FormOn(ForceId, Wing),
    Refuse(Wing),
}
