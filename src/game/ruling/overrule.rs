//! A ruling on one roll.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::check_words;
use crate::game::{
    clock::Turn,
    dice::{Faces, Step},
    rules::{CourierResult, Execution, ImplementationResult, Initiative},
};

const MOST_TURNS_AHEAD: Turn = 1000;

/// What the moderator has put in place of any part of one roll.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Overrule {
    pub dice: Option<Faces>,
    /// The sum of all modifiers.
    pub modifier: Option<i8>,
    /// A result as the table words it.
    pub result: Option<String>,
    /// For a ride: the distance in hexes.
    pub distance: Option<u16>,
    /// For a ride: the turn of arrival.
    pub arrives: Option<Turn>,
}

impl Overrule {
    pub(super) fn check(&self, step: Step, turn: Turn) -> Result<(), String> {
        if *self == Self::default() {
            return Err(
                "Nothing was changed. Give dice, a modifier, a result, a distance or an arrival.".to_owned()
            );
        }
        if !step.is_ride() && (self.distance.is_some() || self.arrives.is_some()) {
            return Err("Only a courier's ride has a distance and an arrival.".to_owned());
        }
        if self.arrives.is_some_and(|arrives| !(turn..=turn + MOST_TURNS_AHEAD).contains(&arrives)) {
            return Err(format!(
                "A courier can arrive in turn {turn} or up to {MOST_TURNS_AHEAD} turns after it."
            ));
        }
        let Some(result) = &self.result else { return Ok(()) };
        match step {
            Step::Courier(_) | Step::CourierLoss(_) | Step::Reply | Step::ReplyLoss => {
                result.parse::<CourierResult>().map(drop)
            }
            Step::Implementation => result.parse::<ImplementationResult>().map(drop),
            Step::Execution => result.parse::<Execution>().map(drop),
            Step::FirstMove => result
                .parse::<u8>()
                .map(drop)
                .map_err(|_| "Give a number: the side with the highest moves first.".to_owned()),
            Step::Initiative | Step::Notice => result.parse::<Initiative>().map(drop),
            Step::Blunder(_) | Step::Reaction => check_words(result),
        }
    }

    /// New dice or modifiers ask for the table to be read again, so they lift an earlier result,
    /// and any of those lifts an earlier arrival.
    pub(super) fn then(&mut self, later: &Self) {
        let rolls_again = later.dice.is_some() || later.modifier.is_some() || later.distance.is_some();
        self.arrives = later.arrives.or(self.arrives.filter(|_| !rolls_again && later.result.is_none()));
        self.result = later.result.clone().or(self.result.take().filter(|_| !rolls_again));
        self.dice = later.dice.or(self.dice);
        self.modifier = later.modifier.or(self.modifier);
        self.distance = later.distance.or(self.distance);
    }
}
