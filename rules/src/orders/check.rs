//! Whether an intent may be sent. Like any dispatch, it is judged only by what its writer knows.

use crate::{
    model::{
        forces::Level,
        ids::ForceId,
        intent::{
            FlatIntent, FlatStep, Goal, Intent, IntentFault, MOST_STEPS, MOST_YARDS, Step, StepFault, Task,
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
        if !(1..=MOST_STEPS).contains(&flat.steps.len()) {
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
        Ok(Intent::passed(steps, flat.no_skirmishers, flat.leave.clone()))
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
        self.friend(&step.task)?;
        step.keeps_with.iter().try_for_each(|neighbour| self.another(neighbour).map(drop))?;
        for name in step.task.aim_mut().into_iter().flat_map(|aim| aim.names_mut()) {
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

    fn friend(&self, task: &Task) -> Result<(), StepFault> {
        let Some(id) = task.friend() else { return Ok(()) };
        let friend = self.another(id)?;
        if matches!(task, Task::Attach(_)) { self.attachment(friend) } else { Ok(()) }
    }

    fn another(&self, id: &ForceId) -> Result<&Friend, StepFault> {
        let friend = self.view.known(id).ok_or(StepFault::UnknownFriend)?;
        if friend.id == self.to.id { Err(StepFault::NamesHimself) } else { Ok(friend) }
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
