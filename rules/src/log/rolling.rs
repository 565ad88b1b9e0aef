//! The one place where dice are thrown and the moderator's rulings on them take hold.

use std::{fmt::Display, str::FromStr};

use super::{
    modifier::Modifiers,
    roll::{Roll, RollName},
    ruling::{Overrule, Rulings},
    subject::Subject,
};
use crate::{
    log::modifier::Cause,
    model::{
        clock::Moment,
        dice::{Dice, Faces},
        figures::modified,
        forces::Force,
    },
};

/// What a roll is for.
pub struct Cast {
    subject: Subject,
    step: RollName,
    key: String,
}

impl Cast {
    pub(crate) fn new(subject: Subject, step: RollName, key: String) -> Self {
        Self { subject, step, key }
    }
}

#[derive(Clone, Copy)]
pub struct Roller<'a> {
    dice: &'a Dice,
    rulings: &'a Rulings,
    now: Moment,
}

impl<'a> Roller<'a> {
    pub fn new(dice: &'a Dice, rulings: &'a Rulings, now: Moment) -> Self {
        Self { dice, rulings, now }
    }

    pub fn cast_for(&self, force: &Force, step: RollName) -> Cast {
        Cast {
            subject: Subject::Force(force.id.clone()),
            step,
            key: format!("{step}/{}/{}", self.now.turn, force.id),
        }
    }

    /// What the server's own dice show. Only a fight throws other than two.
    pub fn faces(&self, cast: &Cast, count: usize) -> Faces {
        match cast.step {
            RollName::Fight(test, _) => self.dice.throw_some(&cast.key, test.die(), count).into(),
            _ => self.dice.throw(&cast.key),
        }
    }

    /// Two dice on a table.
    pub fn roll<R: Display + FromStr>(
        &self,
        cast: Cast,
        modifiers: Modifiers,
        read: impl Fn(u8) -> R,
    ) -> (R, Roll) {
        let thrown = self.faces(&cast, 2);
        self.roll_with(cast, thrown, modifiers, |_, total| read(total))
    }

    /// `thrown` are the server's own dice, or the moderator's in their place.
    pub fn roll_with<R: Display + FromStr>(
        &self,
        cast: Cast,
        thrown: Faces,
        modifiers: Modifiers,
        read: impl Fn(&[u8], u8) -> R,
    ) -> (R, Roll) {
        let overrule = self.rulings.overrule(&cast.subject, cast.step);
        let (original_dice, original_sum) = (self.faces(&cast, thrown.len()), modifiers.sum());
        let total_of = |dice: &Faces, modifier: i32| match cast.step {
            RollName::Fight(..) => i32::from(dice.sum()).saturating_add(modifier).clamp(0, 99) as u8,
            _ => modified(dice.sum(), modifier),
        };
        let is_ruled = overrule != Overrule::default() || thrown != original_dice;
        let original_result =
            is_ruled.then(|| read(&original_dice, total_of(&original_dice, original_sum)).to_string());

        let adjustment = overrule.modifier.map_or(0, |wanted| i32::from(wanted) - original_sum);
        let modifiers = modifiers.with(true, Cause::Moderator, adjustment);
        let dice = overrule.dice.unwrap_or(thrown);
        let total = total_of(&dice, modifiers.sum());
        let result =
            overrule.result.and_then(|result| result.parse().ok()).unwrap_or_else(|| read(&dice, total));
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
