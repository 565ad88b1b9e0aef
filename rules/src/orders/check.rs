//! Whether an intent may be sent. Like any dispatch, it is judged only by what its writer knows.

use crate::{
    model::{
        forces::Level,
        ids::ForceId,
        intent::{
            Condition, FlatIntent, FlatStep, Goal, Intent, IntentFault, MOST_MINUTES, MOST_STEPS, MOST_YARDS,
            Step, StepFault, Task, Who,
        },
        map::Map,
    },
    state::{knowledge::Friend, view::View},
};

/// The check of what one officer orders another to do.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    /// The writer's.
    pub view: &'a View,
    pub to: &'a Friend,
    pub in_person: bool,
    pub map: &'a Map,
}

impl Check<'_> {
    /// Each place comes out under the name that the map gives it.
    pub fn intent(&self, flat: &FlatIntent) -> Result<Intent, IntentFault> {
        if flat.steps.len() > MOST_STEPS || flat.steps.is_empty() && flat.last_order.is_none() {
            return Err(IntentFault::StepCount);
        }
        for part in &flat.leave {
            let part = self.view.addressee(part).map_err(|_| IntentFault::UnknownPart)?;
            if !self.is_under_him(part) {
                return Err(IntentFault::NotHisPart {
                    officer: self.to.name.clone(),
                    part: part.name.clone(),
                });
            }
        }
        let checked = |(number, step)| self.step(step).map_err(|fault| IntentFault::Step { number, fault });
        let steps = (1..).zip(&flat.steps).map(checked).collect::<Result<_, _>>()?;
        Ok(Intent::passed(steps, flat))
    }

    pub(super) fn is_under_him(&self, part: &Friend) -> bool {
        self.view.superiors(part).any(|above| above.id == self.to.id)
    }

    pub(super) fn step(&self, flat: &FlatStep) -> Result<Step, StepFault> {
        self.hexes(flat)?;
        let mut step = flat.parse()?;
        if step.goal().and_then(Goal::yards) > Some(MOST_YARDS) {
            return Err(StepFault::TooFar);
        }
        if step
            .conditions()
            .any(|condition| matches!(condition, &Condition::Minutes { minutes } if minutes > MOST_MINUTES))
        {
            return Err(StepFault::TooLong);
        }
        self.friends(&step)?;
        if step.who.as_ref().is_some_and(|who| !self.has(who))
            || matches!(step.task, Task::Bombard(_)) && !self.has_guns()
        {
            return Err(StepFault::NoSuchPart);
        }
        for name in step.names_mut() {
            let place = self.map.place(name).ok_or_else(|| StepFault::UnknownPlace(name.clone()))?;
            *name = place.name.to_owned();
        }
        Ok(step)
    }

    fn hexes(&self, flat: &FlatStep) -> Result<(), StepFault> {
        if let Some(hex) = flat.hex {
            self.in_person.then_some(()).ok_or(StepFault::HexInWriting)?;
            self.map.check(hex).map_err(StepFault::OffMap)?;
        }
        let is_known = |hex| self.view.foes.iter().any(|foe| foe.hex == hex);
        flat.enemy.is_none_or(is_known).then_some(()).ok_or(StepFault::BadEnemy)
    }

    /// As far as the writer knows.
    pub(super) fn has(&self, who: &Who) -> bool {
        let his = |is_such: &dyn Fn(&Friend) -> bool| {
            self.view.friends.iter().filter(|part| is_such(part) && self.is_under_him(part)).count()
        };
        match who {
            Who::Parts(parts) => {
                let is_his = |id| self.view.addressee(id).is_ok_and(|part| self.is_under_him(part));
                (1..=MOST_STEPS).contains(&parts.len()) && parts.iter().all(is_his)
            }
            &Who::SoMany { count, level } => (1..=his(&|part| part.level == level)).contains(&count.into()),
            _ => his(&|part| part.arm.is_some_and(|arm| who.is_of(arm))) > 0,
        }
    }

    fn has_guns(&self) -> bool {
        self.to.arm.is_some_and(|arm| Who::Guns.is_of(arm)) || self.has(&Who::Guns)
    }

    fn friends(&self, step: &Step) -> Result<(), StepFault> {
        let known = |id: &ForceId| self.view.known(id).ok_or(StepFault::UnknownFriend);
        // A part may be told to go by the rest of its command.
        let is_the_doer = |id: &ForceId| match &step.who {
            None => *id == self.to.id,
            Some(Who::Parts(parts)) => {
                parts.contains(id) && step.conditions().all(|cue| cue.friend() != Some(id))
            }
            Some(_) => false,
        };
        for id in step.friends() {
            known(id)?;
            (!is_the_doer(id)).then_some(()).ok_or(StepFault::NamesHimself)?;
        }
        match &step.task {
            Task::Attach(_) if step.who.is_some() => Err(StepFault::BadAttachment),
            Task::Attach(command) => self.attachment(known(command)?),
            Task::Relieve(friend) if known(friend)?.level > self.to.level => {
                Err(StepFault::TooSmallToRelieve)
            }
            _ => Ok(()),
        }
    }

    /// Rule 5. That a unit can be attached too is rule 9's.
    fn attachment(&self, command: &Friend) -> Result<(), StepFault> {
        match (self.to.level, command.level) {
            _ if self.view.own.level < Level::Corps => Err(StepFault::TooJuniorToAttach),
            (Level::Division, Level::Corps)
            | (Level::Brigade, Level::Division)
            | (Level::Unit, Level::Brigade | Level::Division) => Ok(()),
            _ => Err(StepFault::BadAttachment),
        }
    }
}
