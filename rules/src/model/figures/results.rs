//! What a row of each table can say, in the words that the rules file uses.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::model::unreadable::Unreadable;

/// Splits "late 2" into its word and its turns.
fn with_turns(text: &str) -> (&str, Option<u8>) {
    let counted =
        text.trim().rsplit_once(' ').and_then(|(word, turns)| Some((word.trim(), turns.parse().ok()?)));
    counted.filter(|&(_, turns)| turns > 0).map_or((text.trim(), None), |(word, turns)| (word, Some(turns)))
}

#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub enum CourierResult {
    /// Roll again on the loss table.
    Lost,
    Killed,
    Captured,
    Late(u8),
    OnTime,
    Early(u8),
}

impl fmt::Display for CourierResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lost => f.write_str("lost"),
            Self::Killed => f.write_str("killed"),
            Self::Captured => f.write_str("captured"),
            Self::Late(turns) => write!(f, "late {turns}"),
            Self::OnTime => f.write_str("on_time"),
            Self::Early(turns) => write!(f, "early {turns}"),
        }
    }
}

impl FromStr for CourierResult {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        match with_turns(text) {
            ("lost", None) => Ok(Self::Lost),
            ("killed", None) => Ok(Self::Killed),
            ("captured", None) => Ok(Self::Captured),
            ("late", Some(turns)) => Ok(Self::Late(turns)),
            ("on_time" | "on time", None) => Ok(Self::OnTime),
            ("early", Some(turns)) => Ok(Self::Early(turns)),
            _ => Err(Unreadable::CourierResult(text.to_owned())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub enum ImplementationResult {
    Ignored,
    Verify,
    Delayed(u8),
    AsWritten,
    /// As written, with a bonus on Execution.
    Eager,
}

impl fmt::Display for ImplementationResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ignored => f.write_str("ignored"),
            Self::Verify => f.write_str("verify"),
            Self::Delayed(turns) => write!(f, "delayed {turns}"),
            Self::AsWritten => f.write_str("as_written"),
            Self::Eager => f.write_str("eager"),
        }
    }
}

impl FromStr for ImplementationResult {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        match with_turns(text) {
            ("ignored", None) => Ok(Self::Ignored),
            ("verify", None) => Ok(Self::Verify),
            ("delayed", Some(turns)) => Ok(Self::Delayed(turns)),
            ("as_written" | "as written", None) => Ok(Self::AsWritten),
            ("eager", None) => Ok(Self::Eager),
            _ => Err(Unreadable::Implementation(text.to_owned())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", parse_err_ty = Unreadable, parse_err_fn = not_an_execution)]
pub enum Execution {
    Panic,
    Blunder,
    Waver,
    #[serde(alias = "as written")]
    AsWritten,
    Inspired,
}

fn not_an_execution(text: &str) -> Unreadable {
    Unreadable::Execution(text.to_owned())
}

/// Whether a force takes a good move that is open to it.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "snake_case", parse_err_ty = Unreadable, parse_err_fn = not_an_initiative)]
pub enum Initiative {
    Taken,
    Missed,
}

fn not_an_initiative(text: &str) -> Unreadable {
    Unreadable::Initiative(text.to_owned())
}
