//! What an automatic general carries from one turn to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{clock::Turn, ids::ForceId, map::Hex};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// A superior has given him steps, and he gives no orders of his own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_under_orders: bool,
    /// He has told his superior that he will wait no longer.
    pub(crate) has_set_off: bool,
    pub(crate) given: BTreeMap<ForceId, Mission>,
    /// Whether he believes each objective to be his side's, by its place in the list.
    pub(crate) holds: BTreeMap<usize, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mission {
    #[serde(rename = "verb")]
    pub duty: Duty,
    pub hex: Hex,
    pub since: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Duty {
    Hold,
    Attack,
    Withdraw,
}
