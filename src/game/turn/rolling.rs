//! The one place where dice are thrown and the moderator's rulings on them take hold.

use std::{fmt::Display, str::FromStr};

use super::{
    Inputs, Play,
    log::{Event, Happening},
};
use crate::game::{
    clock::Moment,
    dice::{Dice, Modifiers, Roll, Step},
    dispatch::Letter,
    forces::Force,
    rules::modified,
    ruling::{Overrule, Rulings, Subject},
};

/// What a roll is for.
pub struct Cast {
    subject: Subject,
    step: Step,
    key: String,
}

impl Letter {
    pub(super) fn subject(&self) -> Subject {
        Subject::Dispatch(self.dispatch.clone())
    }

    pub(super) fn cast(&self, step: Step) -> Cast {
        Cast { subject: self.subject(), step, key: self.identity.key(step) }
    }
}

#[derive(Clone, Copy)]
pub struct Roller<'a> {
    dice: &'a Dice,
    rulings: &'a Rulings,
    now: Moment,
}

impl<'a> Roller<'a> {
    pub fn of(inputs: &Inputs<'a>, now: Moment) -> Self {
        Self { dice: inputs.dice, rulings: inputs.rulings, now }
    }

    pub fn cast_for(&self, force: &Force, step: Step) -> Cast {
        Cast {
            subject: Subject::Force(force.id.clone()),
            step,
            key: format!("{step}/{}/{}", self.now.turn, force.id),
        }
    }

    pub fn roll<R: Display + FromStr>(
        &self,
        cast: Cast,
        modifiers: Modifiers,
        read: impl Fn(u8) -> R,
    ) -> (R, Roll) {
        let overrule = self.rulings.overrule(&cast.subject, cast.step);
        let (original_dice, original_sum) = (self.dice.throw(&cast.key), modifiers.sum());
        let original = read(modified(original_dice.sum(), original_sum));

        let adjustment = overrule.modifier.map_or(0, |wanted| i32::from(wanted) - original_sum);
        let modifiers = modifiers.with(true, "by the moderator", adjustment);
        let dice = overrule.dice.unwrap_or(original_dice);
        let total = modified(dice.sum(), modifiers.sum());
        let ruled = overrule.result.as_ref().and_then(|result| result.parse().ok());
        let result = ruled.unwrap_or_else(|| read(total));

        let original_result = (overrule != Overrule::default()).then(|| original.to_string());
        let Cast { step, key, .. } = cast;
        let roll = Roll {
            step,
            key,
            dice,
            modifiers,
            total,
            result: result.to_string(),
            original_dice,
            original_result,
        };
        (result, roll)
    }
}

impl Play<'_> {
    pub(super) fn record(&mut self, subject: Subject, what: Happening, roll: Option<Roll>) {
        self.log.push(Event { at: self.now, subject, what, roll });
    }
}
