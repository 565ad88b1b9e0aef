//! Game time, which has no time zone.

use std::{fmt, str::FromStr};

use chrono::{Datelike, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use utoipa::ToSchema;

use crate::model::unreadable::Unreadable;

pub type Turn = u32;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, ToSchema,
)]
#[schema(value_type = String, examples("1862-12-31T12:00"))]
pub struct GameTime(NaiveDateTime);

impl GameTime {
    /// "07:20"
    pub fn clock(self) -> String {
        format!("{:02}:{:02}", self.0.hour(), self.0.minute())
    }

    /// "31 December 1862"
    pub fn date(self) -> String {
        self.0.format("%-d %B %Y").to_string()
    }

    /// "1862-12-31"
    pub fn day(self) -> String {
        self.0.format("%Y-%m-%d").to_string()
    }

    /// "07:20, 31 Dec"
    pub fn stamp(self) -> String {
        self.0.format("%H:%M, %-d %b").to_string()
    }

    pub fn is_on_the_day_of(self, other: Self) -> bool {
        self.0.date() == other.0.date()
    }

    pub fn a_day_later(self) -> Self {
        Self(self.0 + TimeDelta::days(1))
    }

    pub fn hour(self) -> u32 {
        self.0.hour()
    }

    pub fn minutes_since(self, earlier: Self) -> i64 {
        (self.0 - earlier.0).num_minutes()
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A world holds thousands of these, and a format string is parsed anew for each.
        write!(f, "{}T{:02}:{:02}", self.0.date(), self.0.hour(), self.0.minute())
    }
}

impl FromStr for GameTime {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let joined = text.trim().replacen(' ', "T", 1);
        ["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"]
            .iter()
            .find_map(|form| NaiveDateTime::parse_from_str(&joined, form).ok())
            .filter(|time| (1..=9000).contains(&time.year()))
            // A time is stored to the minute, and must be the same before that as after.
            .and_then(|time| time.with_second(0)?.with_nanosecond(0))
            .map(Self)
            .ok_or_else(|| Unreadable::Time(text.to_owned()))
    }
}

/// Where a game stands in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    Setup,
    Open,
    Closed,
    Ended,
}

impl TryFrom<String> for State {
    type Error = strum::ParseError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// The start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct Moment {
    pub turn: Turn,
    pub time: GameTime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub day_minutes: u16,
    pub night_minutes: u16,
    pub night_from: NaiveTime,
    pub night_until: NaiveTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    Day,
    Twilight,
    Night,
}

impl Clock {
    /// Twilight is so many minutes on either side of the night.
    pub fn light(&self, moment: Moment, twilight_minutes: u16) -> Light {
        let is_night_in = |minutes: i64| {
            self.is_night(Moment { time: GameTime(moment.time.0 + TimeDelta::minutes(minutes)), ..moment })
        };
        let twilight = i64::from(twilight_minutes);
        match (is_night_in(0), is_night_in(twilight) || is_night_in(-twilight)) {
            (true, _) => Light::Night,
            (false, true) => Light::Twilight,
            (false, false) => Light::Day,
        }
    }

    pub fn is_night(&self, moment: Moment) -> bool {
        let time = moment.time.0.time();
        if self.night_from <= self.night_until {
            (self.night_from..self.night_until).contains(&time)
        } else {
            time >= self.night_from || time < self.night_until
        }
    }

    pub fn after(&self, from: Moment, turns: u32) -> Moment {
        (0..turns).fold(from, |moment, _| {
            let minutes = if self.is_night(moment) { self.night_minutes } else { self.day_minutes };
            let time = GameTime(moment.time.0 + TimeDelta::minutes(minutes.into()));
            Moment { turn: moment.turn + 1, time }
        })
    }

    /// The start of `turn`, or `now` if that is past: nothing happens in a turn already published.
    pub fn no_earlier(&self, now: Moment, turn: Turn) -> Moment {
        self.after(now, turn.saturating_sub(now.turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::figures::Rules;

    #[test]
    fn seconds_are_dropped() {
        for typed in ["1862-12-31T06:00:30", "1862-12-31 06:00:60"] {
            assert_eq!(typed.parse::<GameTime>(), "1862-12-31T06:00".parse());
        }
    }

    #[test]
    fn turns_last_an_hour_from_eight_at_night_until_five() {
        let clock = Rules::standard().clock;
        let dusk = Moment { turn: 1, time: "1862-12-31T19:40".parse().unwrap() };
        let times = [1, 2, 10, 11].map(|turns| clock.after(dusk, turns).time.clock());
        assert_eq!(times, ["20:00", "21:00", "05:00", "05:20"]);
    }
}
