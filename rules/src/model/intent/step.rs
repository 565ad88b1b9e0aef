//! One step of an order: who, what, where, from when, until when, and how.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use super::{
    aim::{Aim, Front, Goal, Way},
    condition::{Condition, Trigger},
    how::How,
    who::Who,
};
use crate::model::ids::ForceId;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub who: Option<Who>,
    pub task: Task,
    pub trigger: Trigger,
    pub until: Option<Condition>,
    pub how: How,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Move(Aim),
    /// With no goal, he goes to where the order was written.
    Join(Aim),
    Hold(Aim),
    /// With no goal, he goes for the nearest enemy. So he does to demonstrate, bombard or pursue.
    Attack(Aim),
    Withdraw(Aim),
    Scout(Aim),
    Screen(Aim),
    Demonstrate(Aim),
    Bombard(Aim),
    Pursue(Aim),
    /// With no goal, he stands behind the rest of the command that he belongs to.
    Reserve(Aim),
    Delay(Aim),
    Rally(Aim),
    Support(ForceId),
    Follow(ForceId),
    Relieve(ForceId),
    Detach,
    Rejoin,
    Attach(ForceId),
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
    Follow,
    Screen,
    Demonstrate,
    Bombard,
    Pursue,
    Relieve,
    Reserve,
    Delay,
    Rally,
}

impl Verb {
    pub(crate) fn takes_a_place(self) -> bool {
        !self.takes_a_friend() && !self.is_of_the_chain()
    }

    pub(crate) fn takes_a_friend(self) -> bool {
        matches!(self, Self::Support | Self::Follow | Self::Relieve | Self::Attach)
    }

    /// It changes whom he answers to.
    pub(crate) fn is_of_the_chain(self) -> bool {
        matches!(self, Self::Detach | Self::Rejoin | Self::Attach)
    }

    pub fn is_aimed_at_the_enemy(self) -> bool {
        matches!(self, Self::Attack | Self::Demonstrate | Self::Bombard | Self::Pursue)
    }

    pub(crate) fn is_an_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Pursue)
    }

    /// It goes on after he has come to its place, unless another step follows.
    pub(crate) fn lasts(self) -> bool {
        use Verb::*;
        matches!(self, Hold | Support | Follow | Screen | Demonstrate | Bombard | Relieve | Reserve | Delay)
    }
}

/// Serves for a task that is borrowed either way.
macro_rules! aim_of {
    ($task:expr) => {{
        use Task::*;
        match $task {
            Move(aim) | Join(aim) | Hold(aim) | Attack(aim) | Withdraw(aim) | Scout(aim) | Screen(aim)
            | Demonstrate(aim) | Bombard(aim) | Pursue(aim) | Reserve(aim) | Delay(aim) | Rally(aim) => {
                Some(aim)
            }
            Support(_) | Follow(_) | Relieve(_) | Detach | Rejoin | Attach(_) => None,
        }
    }};
}

impl Step {
    /// For the whole command, on receipt, and in the usual way.
    pub fn plain(task: Task) -> Self {
        Self { who: None, task, trigger: Trigger::InTurn, until: None, how: How::default() }
    }

    pub fn verb(&self) -> Verb {
        match self.task {
            Task::Move(_) => Verb::Move,
            Task::Join(_) => Verb::Join,
            Task::Hold(_) => Verb::Hold,
            Task::Attack(_) => Verb::Attack,
            Task::Withdraw(_) => Verb::Withdraw,
            Task::Scout(_) => Verb::Scout,
            Task::Screen(_) => Verb::Screen,
            Task::Demonstrate(_) => Verb::Demonstrate,
            Task::Bombard(_) => Verb::Bombard,
            Task::Pursue(_) => Verb::Pursue,
            Task::Reserve(_) => Verb::Reserve,
            Task::Delay(_) => Verb::Delay,
            Task::Rally(_) => Verb::Rally,
            Task::Support(_) => Verb::Support,
            Task::Follow(_) => Verb::Follow,
            Task::Relieve(_) => Verb::Relieve,
            Task::Detach => Verb::Detach,
            Task::Rejoin => Verb::Rejoin,
            Task::Attach(_) => Verb::Attach,
        }
    }

    pub fn aim(&self) -> Option<&Aim> {
        aim_of!(&self.task)
    }

    pub(crate) fn aim_mut(&mut self) -> Option<&mut Aim> {
        aim_of!(&mut self.task)
    }

    pub fn goal(&self) -> Option<&Goal> {
        self.aim()?.goal.as_ref()
    }

    pub fn way(&self) -> Option<&Way> {
        self.aim()?.way.as_ref()
    }

    pub fn front(&self) -> Option<Front> {
        self.aim()?.front
    }

    /// A distance alone is no place.
    pub(crate) fn has_a_place(&self) -> bool {
        self.goal().is_some_and(|goal| !matches!(goal, Goal::Straight { .. }))
    }

    /// It stands outside the order's sequence, with those that follow on it, until its moment comes.
    pub fn stands_by(&self) -> bool {
        match self.trigger {
            Trigger::If(_) | Trigger::When(Condition::Ordered) => true,
            Trigger::At(_) | Trigger::When(_) => self.who.is_some(),
            Trigger::InTurn | Trigger::Meanwhile => false,
        }
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.trigger.condition().into_iter().chain(&self.until)
    }

    /// Every name that it takes from the map.
    pub(crate) fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let awaited = match &mut self.trigger {
            Trigger::When(condition) | Trigger::If(condition) => Some(condition),
            Trigger::InTurn | Trigger::Meanwhile | Trigger::At(_) => None,
        };
        let of_conditions = awaited.into_iter().chain(&mut self.until).filter_map(Condition::place_mut);
        let of_aim = aim_of!(&mut self.task).into_iter().flat_map(Aim::names_mut);
        of_aim.chain(of_conditions).chain(&mut self.how.not_beyond)
    }

    /// Every friend whom it names, other than those who are to do it.
    pub(crate) fn friends(&self) -> impl Iterator<Item = &ForceId> {
        let beside = match self.goal() {
            Some(Goal::Beside(beside)) => Some(&beside.force),
            _ => None,
        };
        let named = self.task.friend().into_iter().chain(beside).chain(&self.how.keeps_with);
        named.chain(self.conditions().filter_map(Condition::friend))
    }
}

impl Task {
    pub fn friend(&self) -> Option<&ForceId> {
        match self {
            Self::Support(friend) | Self::Follow(friend) | Self::Relieve(friend) | Self::Attach(friend) => {
                Some(friend)
            }
            _ => None,
        }
    }
}
