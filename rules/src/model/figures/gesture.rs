//! The rows of the table of Grand Gestures.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::fight_results::OfficerFate;
use crate::model::unreadable::Unreadable;

const HALF_MOVEMENT: &str = "half movement";

/// One row of the table, written `wounded, +1, 0: The account.`
#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Gesture {
    pub officer: OfficerFate,
    pub influence: i8,
    pub morale: i8,
    /// An optional extra: the officer has half his movement from then on.
    pub lames: bool,
    pub account: String,
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [influence, morale] = [self.influence, self.morale]
            .map(|points| if points == 0 { "0".to_owned() } else { format!("{points:+}") });
        let extra = if self.lames { format!(", {HALF_MOVEMENT}") } else { String::new() };
        write!(f, "{}, {influence}, {morale}{extra}: {}", self.officer, self.account)
    }
}

impl FromStr for Gesture {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let read = || {
            let (figures, account) = text.split_once(':')?;
            let figures: Vec<String> =
                figures.split(',').map(|figure| figure.trim().replace('−', "-")).collect();
            let [officer, influence, morale, extra @ ..] = &figures[..] else { return None };
            let lames = extra.iter().all(|extra| extra == HALF_MOVEMENT).then_some(!extra.is_empty())?;
            Some(Self {
                officer: officer.parse().ok()?,
                influence: influence.parse().ok()?,
                morale: morale.parse().ok()?,
                lames,
                account: account.trim().to_owned(),
            })
        };
        read().ok_or_else(|| Unreadable::Gesture(crate::model::text::beginning(text)))
    }
}
