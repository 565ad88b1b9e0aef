//! What a player may choose to do in person in a fight.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::ids::ForceId;

/// His choices for one turn. What is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = Resolve)]
pub struct PersonalAction {
    /// A unit, or a brigade's leading unit, that he goes with until he leaves it or rides a route.
    pub attach: Option<ForceId>,
    pub leave: bool,
    pub rally: bool,
    /// The unit, or brigade, before which he makes a gesture.
    pub gesture: Option<ForceId>,
    /// For a commander-in-chief: whether units near him use his chart from now on.
    pub lend_chart: Option<bool>,
}
