//! An intent as a command carries it out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::line::Post;
use crate::model::{
    clock::{Moment, Turn},
    ids::{DispatchId, ForceId},
    intent::{Intent, Step},
    map::{Heading, Hex},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub source: Source,
    pub intent: Intent,
    pub since: Turn,
    /// The place in the intent of the step in hand. Past the last, the plan is done and the force stays where it is.
    pub step: usize,
    /// Where that step leads, once it is begun.
    pub course: Option<Course>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Order {
        id: DispatchId,
        from: ForceId,
        written: Moment,
        from_hex: Option<Hex>,
    },
    /// A player rides at the head of his command.
    Leading,
    /// The officer's own initiative, or an order that left him behind.
    Own,
}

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

impl Plan {
    pub fn new(source: Source, intent: Intent, since: Turn) -> Self {
        Self { source, intent, since, step: 0, course: None }
    }

    pub fn in_hand(&self) -> Option<&Step> {
        self.intent.steps().get(self.step)
    }

    pub fn is_done(&self) -> bool {
        self.in_hand().is_none()
    }

    pub fn order(&self) -> Option<&DispatchId> {
        match &self.source {
            Source::Order { id, .. } => Some(id),
            Source::Leading | Source::Own => None,
        }
    }

    pub fn go_to_step(&mut self, step: usize) {
        (self.step, self.course) = (step, None);
    }

    /// A later step whose hour has come cuts short those before it.
    pub fn keep_time(&mut self, now: Moment) {
        let due = self.intent.steps().iter().rposition(|step| step.trigger.has_fired(now.time));
        if let Some(due) = due.filter(|&due| due > self.step) {
            self.go_to_step(due);
        }
    }
}
