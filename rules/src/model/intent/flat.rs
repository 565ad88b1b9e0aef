//! Steps as JSON has them, in the API and in storage. Nothing in this form has been checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    aim::{Aim, Front, Goal, Point, Way},
    fault::StepFault,
    step::{Step, Task, Trigger, Verb},
};
use crate::model::{
    clock::GameTime,
    ids::ForceId,
    map::{Compass, Hex},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "struct Intent")]
#[schema(as = Intent)]
pub struct FlatIntent {
    pub steps: Vec<FlatStep>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_skirmishers: bool,
    /// Parts of the command that stay where they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leave: Vec<ForceId>,
}

/// One step. Its place is `place`, or `yards` in a `direction` from that or from where the force stands.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "struct Task")]
#[schema(as = Task)]
pub struct FlatStep {
    #[serde(rename = "do")]
    pub verb: Verb,
    /// The name of a landmark, road or stream.
    pub place: Option<String>,
    pub direction: Option<Compass>,
    /// With no direction: ahead for a move or a scout, and to the rear for a withdrawal.
    pub yards: Option<u32>,
    /// Only in person.
    pub hex: Option<Hex>,
    /// For an attack: where the writer last knew an enemy to be.
    pub enemy: Option<Hex>,
    /// The name of a road or landmark to go by.
    pub by: Option<String>,
    /// Go by the road that runs this way from `by`, or from where the force stands.
    pub road: Option<Compass>,
    pub facing: Option<Compass>,
    /// The way in which the line is to run. It faces whichever side the enemy is on.
    pub line: Option<Compass>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_all_costs: bool,
    /// For a hold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub entrench: bool,
    /// For a move or an attack: a neighbour of whom the force is not to run ahead.
    pub keep_with: Option<ForceId>,
    /// The friend to support, or the command to be attached to.
    pub force: Option<ForceId>,
    /// When it starts. With none, on receipt or when the step before is done.
    pub at: Option<GameTime>,
}

impl FlatStep {
    pub fn to(verb: Verb) -> Self {
        Self { verb, ..Self::default() }
    }

    pub(crate) fn has_a_place(&self) -> bool {
        self.place.is_some() || self.direction.is_some() || self.hex.is_some() || self.enemy.is_some()
    }

    pub(crate) fn has_a_way(&self) -> bool {
        self.by.is_some() || self.road.is_some()
    }

    pub(crate) fn has_a_front(&self) -> bool {
        self.facing.is_some() || self.line.is_some()
    }

    /// Nothing may be said that would go unheeded, for the read-back would then mislead.
    /// Stored steps are loaded by this too, so it may never grow stricter: a new limit belongs in the check.
    pub(crate) fn parse(&self) -> Result<Step, StepFault> {
        self.refuse_surplus()?;
        let aim = Aim { front: self.front()?, goal: self.goal()?, way: self.way() };
        let friend = || self.force.clone().ok_or(StepFault::NeedsAFriend);
        let task = match self.verb {
            Verb::Move | Verb::Scout if aim.goal.is_none() && self.road.is_none() => {
                return Err(StepFault::NeedsAGoal(self.verb));
            }
            Verb::Move => Task::Move(aim),
            Verb::Join => Task::Join(aim),
            Verb::Hold => Task::Hold(aim),
            Verb::Attack => Task::Attack(aim),
            Verb::Withdraw => Task::Withdraw(aim),
            Verb::Scout => Task::Scout(aim),
            Verb::Support => Task::Support(friend()?),
            Verb::Detach => Task::Detach,
            Verb::Rejoin => Task::Rejoin,
            Verb::Attach => Task::Attach(friend()?),
        };
        let trigger = self.at.map_or(Trigger::InTurn, Trigger::At);
        Ok(Step {
            task,
            trigger,
            at_all_costs: self.at_all_costs,
            entrenches: self.entrench,
            keeps_with: self.keep_with.clone(),
        })
    }

    fn refuse_surplus(&self) -> Result<(), StepFault> {
        let has_a_point = self.place.is_some() || self.hex.is_some();
        if self.enemy.is_some() && self.verb != Verb::Attack {
            Err(StepFault::BadEnemy)
        } else if self.place.is_some() && self.hex.is_some()
            || self.enemy.is_some() && (has_a_point || self.direction.is_some())
        {
            Err(StepFault::ManyGoals)
        } else if !self.verb.takes_a_place() && (self.has_a_place() || self.has_a_way() || self.has_a_front())
        {
            Err(StepFault::TakesNoPlace(self.verb))
        } else if self.force.is_some() && !matches!(self.verb, Verb::Support | Verb::Attach) {
            Err(StepFault::TakesNoFriend)
        } else if self.entrench && self.verb != Verb::Hold {
            Err(StepFault::EntrenchesOnTheMove)
        } else if self.keep_with.is_some() && !matches!(self.verb, Verb::Move | Verb::Attack) {
            Err(StepFault::KeepsWithNobody)
        } else {
            Ok(())
        }
    }

    fn goal(&self) -> Result<Option<Goal>, StepFault> {
        let point = self.hex.map(Point::Hex).or_else(|| self.place.clone().map(Point::Named));
        let goes_straight = matches!(self.verb, Verb::Move | Verb::Scout | Verb::Withdraw);
        match (self.direction, self.yards) {
            (Some(direction), yards) => Ok(Some(Goal::Off { from: point, direction, yards })),
            (None, None) => Ok(point.map(Goal::At).or(self.enemy.map(Goal::Enemy))),
            (None, Some(yards)) if goes_straight && point.is_none() => Ok(Some(Goal::Straight { yards })),
            (None, Some(_)) => Err(StepFault::NeedsADirection),
        }
    }

    fn way(&self) -> Option<Way> {
        match self.road {
            Some(direction) => Some(Way::Road { from: self.by.clone(), direction }),
            None => self.by.clone().map(Way::By),
        }
    }

    fn front(&self) -> Result<Option<Front>, StepFault> {
        match (self.facing, self.line) {
            (Some(_), Some(_)) => Err(StepFault::TwoFronts),
            (facing, line) => Ok(facing.map(Front::Facing).or(line.map(Front::Line))),
        }
    }
}

impl From<&Step> for FlatStep {
    fn from(step: &Step) -> Self {
        let mut flat = Self::to(step.verb());
        (flat.at_all_costs, flat.force) = (step.at_all_costs, step.task.friend().cloned());
        (flat.entrench, flat.keep_with) = (step.entrenches, step.keeps_with.clone());
        match step.trigger {
            Trigger::InTurn => {}
            Trigger::At(time) => flat.at = Some(time),
        }
        match step.goal().and_then(Goal::point) {
            None => {}
            Some(Point::Named(name)) => flat.place = Some(name.clone()),
            Some(&Point::Hex(hex)) => flat.hex = Some(hex),
        }
        match step.goal() {
            None | Some(Goal::At(_)) => {}
            Some(&Goal::Off { direction, yards, .. }) => {
                (flat.direction, flat.yards) = (Some(direction), yards)
            }
            Some(&Goal::Straight { yards }) => flat.yards = Some(yards),
            Some(&Goal::Enemy(hex)) => flat.enemy = Some(hex),
        }
        match step.way() {
            None => {}
            Some(Way::By(name)) => flat.by = Some(name.clone()),
            Some(Way::Road { from, direction }) => (flat.by, flat.road) = (from.clone(), Some(*direction)),
        }
        match step.front() {
            None => {}
            Some(Front::Facing(facing)) => flat.facing = Some(facing),
            Some(Front::Line(line)) => flat.line = Some(line),
        }
        flat
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    /// Every verb, with every choice of fields.
    fn all_shapes() -> impl Iterator<Item = FlatStep> {
        let shape = |verb, fields: u32| {
            let has = |field: u32| fields >> field & 1 == 1;
            FlatStep {
                verb,
                place: has(0).then(|| "Round Forest".to_owned()),
                direction: has(1).then_some(Compass::North),
                yards: has(2).then_some(500),
                hex: has(3).then_some(Hex(1, 2)),
                enemy: has(4).then_some(Hex(3, 4)),
                by: has(5).then(|| "Nashville Pike".to_owned()),
                road: has(6).then_some(Compass::East),
                facing: has(7).then_some(Compass::South),
                line: has(8).then_some(Compass::West),
                at_all_costs: has(9),
                force: has(10).then(|| "cruft".into()),
                at: has(11).then(|| "1862-12-31T06:00".parse().unwrap()),
                ..FlatStep::default()
            }
        };
        Verb::iter().flat_map(move |verb| (0..1 << 12).map(move |fields| shape(verb, fields)))
    }

    #[test]
    fn every_step_that_can_be_stored_is_loaded_and_written_out_as_it_was() {
        let loaded: Vec<_> = all_shapes().filter_map(|flat| Some((flat.parse().ok()?, flat))).collect();
        assert_eq!(loaded.len(), 2752);
        for (step, flat) in loaded {
            assert_eq!(FlatStep::from(&step), flat);
        }
    }
}
