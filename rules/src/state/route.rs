//! The ride that a player plans for his own officer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::dispatch::Kind;
use crate::model::{
    ids::ForceId,
    intent::{FlatIntent, Intent},
    map::Hex,
};

/// A hex, or a friendly force with or without something to say to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "struct Stop")]
#[schema(as = Stop)]
pub struct FlatStop {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<Hex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force: Option<ForceId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What an order means, as steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intent: Option<FlatIntent>,
    /// On the built-in battlefield: if any stop has this, his command follows him until he gives a route without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leading: bool,
}

/// A stop that has been checked.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub hex: Option<Hex>,
    pub force: Option<ForceId>,
    pub kind: Option<Kind>,
    pub text: Option<String>,
    pub intent: Option<Intent>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leading: bool,
}

impl Stop {
    pub fn flat(&self) -> FlatStop {
        let Self { hex, force, kind, text, intent, leading } = self.clone();
        FlatStop { hex, force, kind, text, intent: intent.as_ref().map(Intent::flat), leading }
    }
}
