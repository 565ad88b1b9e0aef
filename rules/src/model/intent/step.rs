//! One step of an order: a task, and what starts it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use super::aim::{Aim, Front, Goal, Way};
use crate::model::{clock::GameTime, ids::ForceId};

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub task: Task,
    pub trigger: Trigger,
    pub at_all_costs: bool,
    /// Only in a hold.
    pub entrenches: bool,
    /// A neighbour of whom he is not to run ahead.
    pub keeps_with: Option<ForceId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Move(Aim),
    /// With no goal, he goes to where the order was written.
    Join(Aim),
    Hold(Aim),
    /// With no goal, he goes for the nearest enemy.
    Attack(Aim),
    Withdraw(Aim),
    Scout(Aim),
    Support(ForceId),
    Detach,
    Rejoin,
    Attach(ForceId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// On receipt, or when the step before is done.
    InTurn,
    At(GameTime),
}

// A task without its particulars. A doc comment here would go into the API's description.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Move,
    Join,
    #[default]
    Hold,
    Attack,
    Withdraw,
    Scout,
    Support,
    Detach,
    Rejoin,
    Attach,
}

impl Verb {
    pub(crate) fn takes_a_place(self) -> bool {
        !matches!(self, Self::Support | Self::Detach | Self::Rejoin | Self::Attach)
    }
}

impl Step {
    /// On receipt, and in the usual way.
    pub fn plain(task: Task) -> Self {
        Self { task, trigger: Trigger::InTurn, at_all_costs: false, entrenches: false, keeps_with: None }
    }

    pub fn verb(&self) -> Verb {
        match self.task {
            Task::Move(_) => Verb::Move,
            Task::Join(_) => Verb::Join,
            Task::Hold(_) => Verb::Hold,
            Task::Attack(_) => Verb::Attack,
            Task::Withdraw(_) => Verb::Withdraw,
            Task::Scout(_) => Verb::Scout,
            Task::Support(_) => Verb::Support,
            Task::Detach => Verb::Detach,
            Task::Rejoin => Verb::Rejoin,
            Task::Attach(_) => Verb::Attach,
        }
    }

    pub fn goal(&self) -> Option<&Goal> {
        self.task.aim()?.goal.as_ref()
    }

    pub fn way(&self) -> Option<&Way> {
        self.task.aim()?.way.as_ref()
    }

    pub fn front(&self) -> Option<Front> {
        self.task.aim()?.front
    }

    /// A distance alone is no place.
    pub(crate) fn has_a_place(&self) -> bool {
        self.goal().is_some_and(|goal| !matches!(goal, Goal::Straight { .. }))
    }
}

impl Task {
    fn aim(&self) -> Option<&Aim> {
        match self {
            Self::Move(aim)
            | Self::Join(aim)
            | Self::Hold(aim)
            | Self::Attack(aim)
            | Self::Withdraw(aim)
            | Self::Scout(aim) => Some(aim),
            Self::Support(_) | Self::Detach | Self::Rejoin | Self::Attach(_) => None,
        }
    }

    pub(crate) fn aim_mut(&mut self) -> Option<&mut Aim> {
        match self {
            Self::Move(aim)
            | Self::Join(aim)
            | Self::Hold(aim)
            | Self::Attack(aim)
            | Self::Withdraw(aim)
            | Self::Scout(aim) => Some(aim),
            Self::Support(_) | Self::Detach | Self::Rejoin | Self::Attach(_) => None,
        }
    }

    pub(crate) fn friend(&self) -> Option<&ForceId> {
        match self {
            Self::Support(friend) | Self::Attach(friend) => Some(friend),
            _ => None,
        }
    }
}

impl Trigger {
    /// Whether its step may start, once those before it are done.
    pub(crate) fn allows(self, now: GameTime) -> bool {
        self == Self::InTurn || self.has_fired(now)
    }

    /// Whether its step must start, even if those before it are not done.
    pub(crate) fn has_fired(self, now: GameTime) -> bool {
        match self {
            Self::InTurn => false,
            Self::At(time) => time <= now,
        }
    }
}
