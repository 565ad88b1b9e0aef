//! The Grand Gesture: an officer risks himself to inspire a unit.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{leaders::Fate, umpire::Umpire};
use crate::{
    log::{roll::Modifiers, test::Test},
    model::forces::{Piece, Roster},
};

const HALF_MOVEMENT: &str = "half movement";

/// One row of the table, written `wounded, +1, 0: The account.`
#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Gesture {
    pub officer: Fate,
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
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
        read().ok_or_else(|| format!("\"{}\" is not a gesture. Write the officer's fate, influence, morale and an account, such as \"wounded, +1, 0: He is hit.\"", crate::model::text::beginning(text)))
    }
}

impl<'a> Umpire<'a> {
    /// The influence stays with the officer, and the morale with the unit for this turn and the next.
    pub fn gesture(&mut self, forces: &mut Roster, officer: Piece, unit: Piece) -> &'a Gesture {
        let (rules, turn, name) = (&self.rules.gestures, self.now.turn, &forces[unit].name);
        let row = self.roll(
            &forces[officer],
            Test::Gesture,
            Modifiers::default(),
            |total| total,
            |&row| format!("Before {name}: {}", rules.table.read(row)),
        );
        let gesture = rules.table.read(row);
        let unit = &mut forces[unit];
        let earlier = unit.heart_in(turn);
        unit.troops.fading_heart = earlier.saturating_sub(unit.heart_in(turn + 1));
        (unit.troops.heart, unit.troops.heart_until) =
            (earlier.saturating_add(gesture.morale), Some(turn + 1));
        let him = &mut forces[officer];
        him.officer.influence = him.officer.influence.saturating_add(gesture.influence);
        him.officer.lame |= gesture.lames && rules.extras;
        self.befall(forces, officer, gesture.officer);
        gesture
    }
}
