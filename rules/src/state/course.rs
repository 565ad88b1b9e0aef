//! Where a step leads, once it is begun.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::line::Post;
use crate::model::{
    ids::ForceId,
    map::{Heading, Hex},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub goal: Hex,
    /// The way in which the command is to face there.
    pub front: Heading,
    pub waypoints: Vec<Hex>,
    /// Each body of troops, by its head, with its part in this.
    pub posts: BTreeMap<ForceId, Post>,
    #[serde(default)]
    pub phase: Phase,
    pub astray: Option<Astray>,
    /// Its waypoints lead round the enemy, whom it leaves alone until it has passed them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub goes_round: bool,
    /// It has yet to see the enemy whom it was sent against.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_seeking: bool,
    /// Where it must stop, and which way lies beyond.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<(Hex, Heading)>,
    /// Turns on end in which it has neither arrived nor gained ground, with no enemy to blame.
    pub stalled: u8,
    /// It has told its commander that it is in position, or that the enemy is in its way.
    pub has_told_of_arrival: bool,
    pub has_told_of_enemy: bool,
}

/// How far an attack has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Approaching,
    /// With the turns that it has spent so.
    Forming(u8),
    Bombarding(u8),
    GoingIn,
}

/// Where a command that has taken a wrong turn was meant to go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Astray {
    pub goal: Hex,
    pub front: Heading,
}
