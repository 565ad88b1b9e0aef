//! A ruling on one roll.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use utoipa::ToSchema;

use super::{
    dice,
    fault::{RulingFault, check_words},
};
use crate::{
    log::{roll::RollName, test::Test},
    model::{
        clock::Turn,
        dice::Faces,
        figures::{
            CourierResult, Execution, ImplementationResult, Initiative,
            fight_results::{Answer, Morale, OfficerFate},
        },
    },
};

pub const MOST_TURNS_AHEAD: Turn = 1000;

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
    pub(super) fn check(&self, step: RollName, turn: Turn) -> Result<(), RulingFault> {
        if *self == Self::default() {
            return Err(RulingFault::NothingChanged);
        }
        if !step.is_ride() && (self.distance.is_some() || self.arrives.is_some()) {
            return Err(RulingFault::NotARide);
        }
        if self.arrives.is_some_and(|arrives| !(turn..=turn + MOST_TURNS_AHEAD).contains(&arrives)) {
            return Err(RulingFault::Arrival { earliest: turn });
        }
        self.dice.iter().try_for_each(|faces| dice::check(faces, step)).map_err(RulingFault::Dice)?;
        let Some(result) = &self.result else { return Ok(()) };
        match step {
            RollName::Courier(_) | RollName::CourierLoss(_) | RollName::Reply | RollName::ReplyLoss => {
                result.parse::<CourierResult>().map(drop).map_err(RulingFault::Result)
            }
            RollName::Implementation => {
                result.parse::<ImplementationResult>().map(drop).map_err(RulingFault::Result)
            }
            RollName::Execution => result.parse::<Execution>().map(drop).map_err(RulingFault::Result),
            RollName::FirstMove => {
                result.parse::<u8>().map(drop).map_err(|_| RulingFault::FirstMoveNotANumber)
            }
            RollName::Initiative | RollName::Notice => {
                result.parse::<Initiative>().map(drop).map_err(RulingFault::Result)
            }
            RollName::Fight(test, _) => check_result(test, result),
            RollName::Blunder(_) | RollName::Reaction => check_words(result),
        }
    }

    /// New dice or modifiers ask for the table to be read again, so they lift an earlier result,
    /// and any of those lifts an earlier arrival.
    pub fn then(&mut self, later: &Self) {
        let rolls_again = later.dice.is_some() || later.modifier.is_some() || later.distance.is_some();
        self.arrives = later.arrives.or(self.arrives.filter(|_| !rolls_again && later.result.is_none()));
        self.result = later.result.clone().or(self.result.take().filter(|_| !rolls_again));
        self.dice = later.dice.clone().or(self.dice.take());
        self.modifier = later.modifier.or(self.modifier);
        self.distance = later.distance.or(self.distance);
    }
}

impl RollName {
    /// The results that a moderator may rule; none where any words will do.
    pub fn results(self) -> Vec<String> {
        let words: &[&str] = match self {
            Self::Courier(_) | Self::Reply | Self::CourierLoss(_) | Self::ReplyLoss => {
                &["on_time", "early 1", "late 1", "late 2", "late 3", "killed", "captured"]
            }
            Self::Implementation => {
                &["as_written", "eager", "delayed 1", "delayed 2", "delayed 3", "verify", "ignored"]
            }
            Self::Execution => &["as_written", "inspired", "waver", "blunder", "panic"],
            Self::FirstMove => &["12", "2"],
            Self::Initiative | Self::Notice => &["taken", "missed"],
            Self::Fight(test, _) => return test.results(),
            Self::Blunder(_) | Self::Reaction => &[],
        };
        words.iter().map(ToString::to_string).collect()
    }
}

impl Test {
    /// The results to choose from; none where the result is a number.
    fn results(self) -> Vec<String> {
        match self {
            Self::Morale => Morale::iter().map(|result| result.to_string()).collect(),
            Self::Casualty => [OfficerFate::Unhurt, OfficerFate::Wounded, OfficerFate::Killed]
                .map(|fate| fate.to_string())
                .into(),
            Self::Acts | Self::ExchangeEnds | Self::Rally | Self::Recovery => {
                [Answer::Yes, Answer::No].map(|answer| answer.to_string()).into()
            }
            Self::Actions => (0..=2).map(|actions: u8| actions.to_string()).collect(),
            _ => Vec::new(),
        }
    }
}

fn check_result(test: Test, result: &str) -> Result<(), RulingFault> {
    match test.results() {
        results if results.is_empty() && result.parse().is_ok_and(|number: u8| number < 100) => Ok(()),
        results if results.is_empty() => Err(RulingFault::ResultNotANumber(result.to_owned())),
        results if results.iter().any(|known| known == result) => Ok(()),
        results => Err(RulingFault::ResultNotAmong { given: result.to_owned(), results }),
    }
}
