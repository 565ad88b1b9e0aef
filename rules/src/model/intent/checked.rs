//! Steps that may be carried out.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    aim::Aim,
    fault::StepFault,
    flat::{FlatIntent, FlatStep, LastOrder},
    step::{Step, Task, Verb},
};
use crate::model::{figures::blunders::Errand, ids::ForceId, map::Hex};

/// What an order means, once it has passed the check in `orders`. It is stored as a [`FlatIntent`],
/// and loading trusts what was stored, so a request is never read straight into this type.
#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    steps: Vec<Step>,
    no_skirmishers: bool,
    leave: Vec<ForceId>,
    last_order: Option<LastOrder>,
}

impl Intent {
    /// With no steps, a force stays where it is.
    pub(crate) const STAY: Self =
        Self { steps: Vec::new(), no_skirmishers: false, leave: Vec::new(), last_order: None };

    /// Only `orders` calls this, with steps that it has checked.
    pub(crate) fn passed(steps: Vec<Step>, flat: &FlatIntent) -> Self {
        Self {
            steps,
            no_skirmishers: flat.no_skirmishers,
            leave: flat.leave.clone(),
            last_order: flat.last_order,
        }
    }

    /// What an officer makes of orders that have each passed the check.
    pub(crate) fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self { steps, no_skirmishers: self.no_skirmishers, ..Self::STAY }
    }

    /// What passed the check before it was stored.
    pub(crate) fn stored(flat: &FlatIntent) -> Result<Self, StepFault> {
        let steps = flat.steps.iter().map(FlatStep::parse).collect::<Result<_, _>>()?;
        Ok(Self::passed(steps, flat))
    }

    /// An officer's own choice, which nobody wrote.
    pub(crate) fn attack(hex: Hex) -> Self {
        Self::only(Task::Attack(Aim::at(hex)))
    }

    /// An officer's own choice, which nobody wrote.
    pub(crate) fn hold(hex: Option<Hex>) -> Self {
        Self::only(Task::Hold(hex.map(Aim::at).unwrap_or_default()))
    }

    /// An officer's own choice, which nobody wrote.
    pub(crate) fn withdraw(hex: Hex) -> Self {
        Self::only(Task::Withdraw(Aim::at(hex)))
    }

    fn only(task: Task) -> Self {
        Self { steps: vec![Step::plain(task)], ..Self::STAY }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn forbids_skirmishers(&self) -> bool {
        self.no_skirmishers
    }

    /// Parts of the command that stay where they are.
    pub fn left_behind(&self) -> &[ForceId] {
        &self.leave
    }

    pub fn last_order(&self) -> Option<LastOrder> {
        self.last_order
    }

    /// It gives the command as a whole nothing to do for now.
    pub fn leaves_him_idle(&self) -> bool {
        let is_standing = |run: &[Step]| run[0].stands_by() || run.iter().all(|step| step.who.is_some());
        self.steps.chunk_by(|_, next| next.trigger.follows_on()).all(is_standing)
    }

    /// Which list of mistakes suits it.
    pub fn errand(&self) -> Errand {
        let Some(step) = self.steps.iter().find(|step| step.task != Task::Detach) else {
            return Errand::Stand;
        };
        match step.verb() {
            Verb::Attack | Verb::Pursue | Verb::Demonstrate => Errand::Attack,
            Verb::Withdraw | Verb::Delay => Errand::Withdraw,
            Verb::Bombard => Errand::Stand,
            Verb::Hold | Verb::Screen | Verb::Reserve | Verb::Rally if !step.has_a_place() => Errand::Stand,
            _ => Errand::March,
        }
    }

    pub fn flat(&self) -> FlatIntent {
        let steps = self.steps.iter().map(FlatStep::from).collect();
        FlatIntent {
            steps,
            no_skirmishers: self.no_skirmishers,
            leave: self.leave.clone(),
            last_order: self.last_order,
        }
    }
}

impl Serialize for Intent {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        self.flat().serialize(sink)
    }
}

impl<'de> Deserialize<'de> for Intent {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::stored(&FlatIntent::deserialize(source)?)
            .map_err(|fault| D::Error::custom(format_args!("a step makes no sense ({fault:?})")))
    }
}
