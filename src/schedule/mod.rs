//! When turns close, in real time. Deadlines lie on a fixed grid of local times, so they neither
//! drift with pauses nor move when the clocks change.

pub mod zones;

use chrono::{
    DateTime, Datelike, NaiveDateTime, NaiveTime, TimeDelta, TimeZone, Timelike, Utc, Weekday, WeekdaySet,
};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const MOST_HOURS: u32 = 24 * 366;

/// With neither weekdays nor hours, there are no deadlines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Schedule {
    #[schema(value_type = String, examples("America/New_York"))]
    #[serde(deserialize_with = "zones::read")]
    pub zone: Tz,
    #[schema(value_type = Vec<String>, examples(json!(["Wed", "Sun"])))]
    pub weekdays: Vec<Weekday>,
    /// The local time of the deadline on those weekdays, or that from which the hours are counted.
    #[schema(value_type = Option<String>, examples("20:00"))]
    pub time: Option<NaiveTime>,
    pub every_hours: Option<u32>,
    /// The local date and time from which `every_hours` counts; set by the first deadline.
    #[schema(value_type = Option<String>)]
    pub counted_from: Option<NaiveDateTime>,
    /// The least time to write. By default half the shortest gap between deadlines, and at most a day.
    pub minimum_hours: Option<u32>,
    /// How long before a deadline those not done are reminded: 24 by default, and 0 for never.
    pub remind_hours: Option<u16>,
    /// Close as soon as every player is done.
    pub close_early: bool,
    pub then: Then,
}

/// What follows when the schedule has closed a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Then {
    /// Mail the moderator, who has troops to move.
    #[default]
    Wait,
    Publish,
}

impl Schedule {
    pub fn is_set(&self) -> bool {
        self.close_early || self.every_hours.is_some() || !self.weekdays.is_empty()
    }

    /// With nobody to close or publish a turn, the schedule must do both.
    pub fn unattended(self) -> Self {
        Self { close_early: self.close_early || !self.is_set(), then: Then::Publish, ..self }
    }

    pub fn in_words(&self) -> String {
        let days: Vec<String> = self.weekdays.iter().map(Weekday::to_string).collect();
        let deadlines = match (self.every_hours, self.time) {
            (Some(1), _) => Some("every hour".to_owned()),
            (Some(hours), _) => Some(format!("every {hours} hours")),
            (None, Some(time)) if !days.is_empty() => Some(format!(
                "on {} at {}, {} time",
                days.join(", "),
                time.format("%H:%M"),
                zones::city(self.zone)
            )),
            _ => None,
        };
        match (deadlines, self.close_early) {
            (Some(when), true) => format!("A turn closes {when}, or as soon as every player is done."),
            (Some(when), false) => format!("A turn closes {when}."),
            (None, true) => {
                "There are no deadlines: a turn closes as soon as every player is done.".to_owned()
            }
            (None, false) => "There are no deadlines.".to_owned(),
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let fault = if self.every_hours.is_some() && !self.weekdays.is_empty() {
            "Choose either weekdays or a number of hours, not both."
        } else if !self.weekdays.is_empty() && self.time.is_none() {
            "Give the time of day at which turns close on those weekdays."
        } else if self.every_hours.is_some_and(|hours| !(1..=MOST_HOURS).contains(&hours)) {
            "The hours between deadlines must be from 1 to 8,784, which is a year."
        } else if self.minimum_hours.is_some_and(|hours| hours > MOST_HOURS) {
            "The least time to write can be at most 8,784 hours, which is a year."
        } else if self.counted_from.is_some_and(|from| !(1970..=9000).contains(&from.year())) {
            "The hours must be counted from a date of our own time."
        } else {
            return Ok(());
        };
        Err(fault.to_owned())
    }

    pub fn reminder(&self) -> Option<TimeDelta> {
        Some(self.remind_hours.unwrap_or(24))
            .filter(|&hours| hours > 0)
            .map(|hours| TimeDelta::hours(hours.into()))
    }

    pub fn minimum(&self) -> TimeDelta {
        let gap = self.every_hours.map_or_else(
            || if self.weekdays.iter().any(|day| self.weekdays.contains(&day.succ())) { 24 } else { 48 },
            |hours| hours.min(48),
        );
        self.minimum_hours.map_or(TimeDelta::hours(gap.into()) / 2, |hours| TimeDelta::hours(hours.into()))
    }

    /// The deadline of a turn that opens now. The first call fixes the grid of `every_hours`.
    pub fn next_deadline(&mut self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let local_now = now.with_timezone(&self.zone).naive_local();
        let earliest = now + self.minimum().max(TimeDelta::seconds(1));
        // A day's margin, since local and universal time do not step alike when the clocks change.
        let search_from = earliest.with_timezone(&self.zone).naive_local() - TimeDelta::days(1);
        let slots: Vec<NaiveDateTime> = if let Some(hours) = self.every_hours {
            let this_minute = NaiveTime::from_hms_opt(local_now.hour(), local_now.minute(), 0)?;
            let from =
                *self.counted_from.get_or_insert(local_now.date().and_time(self.time.unwrap_or(this_minute)));
            let first = (search_from - from).num_hours().div_euclid(hours.into());
            (first..first + 50).map(|step| from + TimeDelta::hours(step * i64::from(hours))).collect()
        } else {
            let (time, days) = (self.time?, search_from.date().iter_days().take(10));
            days.filter(|day| self.weekdays.contains(&day.weekday())).map(|day| day.and_time(time)).collect()
        };
        slots.into_iter().filter_map(|slot| instant(slot, self.zone)).find(|&deadline| deadline >= earliest)
    }

    /// Whether this time is one of its deadlines.
    pub fn gives(&self, deadline: DateTime<Utc>) -> bool {
        let mut unhurried = Self { minimum_hours: Some(0), ..self.clone() };
        unhurried.next_deadline(deadline - TimeDelta::seconds(1)) == Some(deadline)
    }

    /// Whether it gives the same deadlines as an earlier schedule, once it counts its hours from where that did.
    pub fn has_grid_of(&self, earlier: &Self) -> bool {
        let grid = |schedule: &Self| {
            let days: WeekdaySet = schedule.weekdays.iter().copied().collect();
            (schedule.zone, days, schedule.time, schedule.every_hours)
        };
        grid(self) == grid(earlier) && self.counted_from.is_none_or(|from| earlier.counted_from == Some(from))
    }

    /// A pause gives back the time to write that it took, up to the minimum, or else moves on to a later deadline.
    pub fn after_pause(
        &mut self,
        deadline: Option<DateTime<Utc>>,
        paused_at: DateTime<Utc>,
        now: DateTime<Utc>,
    ) -> Option<DateTime<Utc>> {
        let grace = TimeDelta::minutes(10);
        let still_fair = |&deadline: &DateTime<Utc>| {
            deadline > now && deadline - now + grace >= self.minimum().min(deadline - paused_at)
        };
        deadline.filter(still_fair).or_else(|| self.next_deadline(now))
    }
}

/// A local time that the clocks skip falls an hour later; one that they repeat, the first time.
pub fn instant(local: NaiveDateTime, zone: Tz) -> Option<DateTime<Utc>> {
    let at = |local: NaiveDateTime| zone.from_local_datetime(&local).earliest();
    at(local).or_else(|| at(local.checked_add_signed(TimeDelta::hours(1))?)).map(|time| time.to_utc())
}

/// A real time as pages and mail give it: "Wednesday 30 December 2026, 20:00 EST".
pub fn in_words(time: DateTime<Utc>, zone: Tz) -> String {
    time.with_timezone(&zone).format("%A %-d %B %Y, %H:%M %Z").to_string()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn schedule(settings: serde_json::Value) -> Schedule {
        serde_json::from_value(settings).unwrap()
    }

    fn at(time: &str) -> DateTime<Utc> {
        format!("{time}:00Z").parse().unwrap()
    }

    fn sundays() -> Schedule {
        schedule(json!({"zone": "America/New_York", "weekdays": ["Sun"], "time": "20:00"}))
    }

    #[test]
    fn a_deadline_holds_its_local_time_when_the_clocks_change() {
        let deadlines =
            ["2027-03-03T12:00", "2027-03-10T12:00"].map(|now| sundays().next_deadline(at(now)).unwrap());
        assert_eq!(deadlines, [at("2027-03-08T01:00"), at("2027-03-15T00:00")]);
        assert_eq!(in_words(deadlines[1], Tz::America__New_York), "Sunday 14 March 2027, 20:00 EDT");

        let mut every = schedule(json!({"zone": "America/New_York", "every_hours": 48, "time": "20:00"}));
        assert_eq!(every.next_deadline(at("2027-03-10T12:00")), Some(at("2027-03-13T01:00")));
        assert_eq!(every.next_deadline(at("2027-03-13T01:07")), Some(at("2027-03-15T00:00")));
    }

    #[test]
    fn a_skipped_or_repeated_hour_gives_one_deadline() {
        let mut night = schedule(json!({"zone": "America/New_York", "weekdays": ["Sun"], "time": "02:30"}));
        assert_eq!(night.next_deadline(at("2027-03-10T12:00")), Some(at("2027-03-14T07:30")));

        let mut night = schedule(
            json!({"zone": "America/New_York", "weekdays": ["Sun"], "time": "01:30", "minimum_hours": 0}),
        );
        assert_eq!(night.next_deadline(at("2027-11-03T12:00")), Some(at("2027-11-07T05:30")));
        assert_eq!(night.next_deadline(at("2027-11-07T05:30")), Some(at("2027-11-14T06:30")));
    }

    #[test]
    fn a_turn_published_late_skips_a_deadline_that_is_too_near() {
        assert_eq!(sundays().next_deadline(at("2027-01-10T01:00")), Some(at("2027-01-11T01:00")));
        assert_eq!(sundays().next_deadline(at("2027-01-10T01:01")), Some(at("2027-01-18T01:00")));
    }

    #[test]
    fn a_short_pause_keeps_the_deadline_and_a_long_one_stays_on_the_grid() {
        let (deadline, paused) = (Some(at("2027-01-11T01:00")), at("2027-01-10T20:00"));
        assert_eq!(sundays().after_pause(deadline, paused, at("2027-01-10T20:05")), deadline);
        assert_eq!(
            sundays().after_pause(deadline, paused, at("2027-01-11T00:30")),
            Some(at("2027-01-18T01:00"))
        );
        assert_eq!(
            sundays().after_pause(deadline, paused, at("2027-01-27T09:13")),
            Some(at("2027-02-01T01:00"))
        );
    }
}
