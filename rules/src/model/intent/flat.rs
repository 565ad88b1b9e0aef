//! Steps as JSON has them, in the API and in storage. Nothing in this form has been checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    aim::{Aim, Beside, Flank, Front, Goal, Hand, Point, Shape, Way, Wing},
    condition::{Condition, Trigger},
    how::{Care, How},
    step::{Step, Verb},
    who::Who,
};
use crate::model::{
    clock::GameTime,
    forces::Arm,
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
    /// With none, it takes the place of his last order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_order: Option<LastOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LastOrder {
    /// He keeps to it, and any steps are added to it.
    CarryOn,
    /// The same, and he starts what was waiting for the word.
    GoAhead,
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
    /// In place of `direction`: to his own left, right, front or rear.
    pub hand: Option<Hand>,
    /// On a friend's right or left, or before or behind him.
    pub beside: Option<Beside>,
    /// The other end of a line that starts at `place`.
    pub to: Option<String>,
    /// A road or stream that crosses `place`.
    pub crossing: Option<String>,
    /// To the far bank of `place`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub across: bool,
    /// Only in person.
    pub hex: Option<Hex>,
    /// Where the writer last knew an enemy to be.
    pub enemy: Option<Hex>,
    /// The enemy's flank or rear, to attack or to go round.
    pub flank: Option<Flank>,
    /// He is to go for enemy troops of this arm.
    pub arm: Option<Arm>,
    /// The name of a road or landmark to go by.
    pub by: Option<String>,
    /// Go by the road that runs this way from `by`, or from where the force stands.
    pub road: Option<Compass>,
    /// Come at the place from this side.
    pub from: Option<Compass>,
    pub facing: Option<Compass>,
    /// The way in which the line is to run. It faces whichever side the enemy is on.
    pub line: Option<Compass>,
    /// For a hold or a screen.
    pub shape: Option<Shape>,
    pub care: Option<Care>,
    /// At the quick step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub quick: bool,
    /// Out of the enemy's sight.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// The flank that is bent back.
    pub refuse: Option<Wing>,
    /// A landmark, road or stream at which he is to stop.
    pub not_beyond: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_all_costs: bool,
    /// For a hold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub entrench: bool,
    /// A neighbour of whom the force is not to run ahead, or lose touch.
    pub keep_with: Option<ForceId>,
    /// The friend to support, follow or relieve, or the command to be attached to.
    pub force: Option<ForceId>,
    /// When it starts. With none, on receipt or when the step before is done.
    pub at: Option<GameTime>,
    /// In place of `at`: what it waits for.
    pub when: Option<Condition>,
    /// With `when`: it is a standing instruction, for which he leaves whatever he is doing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub standing: bool,
    /// For a part: it starts together with the step before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub meanwhile: bool,
    /// What ends it.
    pub until: Option<Condition>,
    pub who: Option<Who>,
}

impl FlatStep {
    pub fn to(verb: Verb) -> Self {
        Self { verb, ..Self::default() }
    }

    pub(crate) fn has_a_point(&self) -> bool {
        self.place.is_some() || self.hex.is_some() || self.enemy.is_some() || self.beside.is_some()
    }

    pub(crate) fn has_a_place(&self) -> bool {
        self.has_a_point() || self.direction.is_some() || self.hand.is_some()
    }

    pub(crate) fn has_a_way(&self) -> bool {
        self.by.is_some() || self.road.is_some() || self.from.is_some()
    }

    pub(crate) fn has_a_front(&self) -> bool {
        self.facing.is_some() || self.line.is_some()
    }

    pub(crate) fn set_trigger(&mut self, trigger: Trigger) {
        (self.meanwhile, self.standing) = (trigger == Trigger::Meanwhile, matches!(trigger, Trigger::If(_)));
        self.when = trigger.condition().cloned();
        self.at = if let Trigger::At(time) = trigger { Some(time) } else { None };
    }

    pub(crate) fn set_goal(&mut self, goal: Option<&Goal>) {
        (self.place, self.hex, self.enemy, self.beside, self.to, self.crossing) = Default::default();
        (self.direction, self.hand, self.across, self.yards) =
            (None, None, false, goal.and_then(Goal::yards));
        match goal.and_then(Goal::point) {
            None => {}
            Some(Point::Named(name)) => self.place = Some(name.clone()),
            Some(&Point::Hex(hex)) => self.hex = Some(hex),
        }
        match goal.cloned() {
            None | Some(Goal::At(_) | Goal::Straight { .. }) => {}
            Some(Goal::Off { direction, .. }) => self.direction = Some(direction),
            Some(Goal::Own { hand, .. }) => self.hand = Some(hand),
            Some(Goal::Beside(beside)) => self.beside = Some(beside),
            Some(Goal::Between(one, other)) => (self.place, self.to) = (Some(one), Some(other)),
            Some(Goal::Crossing(one, other)) => (self.place, self.crossing) = (Some(one), Some(other)),
            Some(Goal::Across(stream)) => (self.place, self.across) = (Some(stream), true),
            Some(Goal::Enemy(hex)) => self.enemy = Some(hex),
        }
    }

    /// The step of this verb with these particulars, whether or not they suit it.
    pub(crate) fn with(mut self, aim: &Aim, how: &How) -> Self {
        self.set_goal(aim.goal.as_ref());
        match aim.way.clone() {
            None => {}
            Some(Way::By(name)) => self.by = Some(name),
            Some(Way::Road { from, direction }) => (self.by, self.road) = (from, Some(direction)),
            Some(Way::From(side)) => self.from = Some(side),
        }
        match aim.front {
            None => {}
            Some(Front::Facing(facing)) => self.facing = Some(facing),
            Some(Front::Line(line)) => self.line = Some(line),
        }
        let How { care, at_all_costs, is_quick, is_hidden, entrenches, refuses, keeps_with, not_beyond } =
            how.clone();
        Self {
            shape: aim.shape,
            flank: aim.flank,
            arm: aim.arm,
            care,
            at_all_costs,
            quick: is_quick,
            hidden: is_hidden,
            entrench: entrenches,
            refuse: refuses,
            keep_with: keeps_with,
            not_beyond,
            ..self
        }
    }
}

impl From<&Step> for FlatStep {
    fn from(step: &Step) -> Self {
        let (force, until, who) = (step.task.friend().cloned(), step.until.clone(), step.who.clone());
        let mut flat = Self { force, until, who, ..Self::to(step.verb()) };
        flat.set_trigger(step.trigger.clone());
        flat.with(step.aim().unwrap_or(&Aim::default()), &step.how)
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    /// Every verb of release 0.1.0, with every choice of its fields.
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
        Verb::iter().take(10).flat_map(move |verb| (0..1 << 12).map(move |fields| shape(verb, fields)))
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
