//! Times on the clock.

use chrono::{Datelike, Days, NaiveDate, Weekday};

use super::{cursor::Cursor, tokens::tokens};
use crate::{
    model::clock::GameTime,
    orders::reader::{doubt::Reason, lexicon::measures::UNITS},
};

/// A time that is less than this long ago is a slip, and does not mean tomorrow.
const LATELY_MINUTES: i64 = 180;

impl Cursor<'_> {
    /// The minutes after midnight that it can mean: two, for a time such as "7:20".
    fn clock(&mut self) -> Option<(Vec<u32>, Option<Weekday>)> {
        if let Some(hour) = self.choose(&[("noon|midday|12 noon", 12), ("midnight|12 midnight", 0)]) {
            return Some((vec![hour * 60], self.weekday()));
        }
        let past = self.choose(&[("half past", 30), ("quarter past|a quarter past", 15)]);
        let typed = self.word();
        let (hour, minute) = match self.spelt_number() {
            Some(hour) => {
                (hour, self.choose(&[("fifteen", 15), ("twenty", 20), ("thirty", 30), ("forty", 40)]))
            }
            None => {
                let in_one = || typed.split_at_checked(typed.len().checked_sub(2).filter(|&hour| hour > 0)?);
                let parts = typed.split_once([':', '.']).or_else(in_one);
                self.skip(1);
                match parts {
                    Some((hour, minute)) if minute.len() == 2 => {
                        (hour.parse().ok()?, Some(minute.parse().ok()?))
                    }
                    _ => (typed.parse().ok()?, None),
                }
            }
        };
        let minute = minute.or(past).unwrap_or(0);
        (hour < 24 && minute < 60).then_some(())?;
        self.take("o'clock|oclock|hours|hrs|h");
        let weekday = self.weekday();
        let halves = [
            ("am|a m|in the morning|this morning|morning", 0),
            (
                "pm|p m|in the afternoon|this afternoon|in the evening|this evening|tonight|to night|afternoon|evening",
                12,
            ),
        ];
        let hours = match self.choose(&halves) {
            Some(half) if hour <= 12 => vec![hour % 12 + half],
            None if hour <= 12 && !typed.starts_with('0') => vec![hour, (hour + 12) % 24],
            _ => vec![hour],
        };
        self.take("sharp|precisely|today|to day");
        Some((hours.into_iter().map(|hour| hour * 60 + minute).collect(), weekday.or_else(|| self.weekday())))
    }

    fn weekday(&mut self) -> Option<Weekday> {
        self.attempt(|words| {
            words.take("on");
            let day = words.word().parse().ok().filter(|_| words.word().ends_with("day"))?;
            words.skip(1);
            Some(day)
        })
    }

    /// The next such time, unless a day is given.
    pub fn time(&mut self, now: GameTime) -> Option<Result<GameTime, Reason>> {
        self.attempt(|words| {
            words.take("about|exactly|precisely|around");
            let counts_something = |words: &Self| {
                UNITS.iter().any(|(unit, _)| words.sees(unit))
                    || words.sees(
                        "of|minutes|brigade|brigades|regiments|divisions|place|point|hundred|st|nd|rd|th",
                    )
            };
            let (minutes, weekday) = words.clock().filter(|_| !counts_something(words))?;
            let today: NaiveDate = now.day().parse().ok()?;
            let tomorrow = today.checked_add_days(Days::new(1))?;
            let on = |day: NaiveDate, minutes: u32| {
                format!("{day}T{:02}:{:02}", minutes / 60, minutes % 60).parse::<GameTime>().ok()
            };
            let dated = words.attempt(|words| {
                words.need("on")?;
                let day = NaiveDate::parse_from_str(&words.first(3).typed(), "%d %B %Y").ok()?;
                words.skip(3);
                Some(day)
            });
            let named =
                weekday.and_then(|weekday| today.iter_days().take(7).find(|day| day.weekday() == weekday));
            if let Some(day) = dated.or(named.filter(|&day| day != today)).or_else(|| {
                words.take("tomorrow|tomorrow morning|to morrow|to morrow morning").then_some(tomorrow)
            }) {
                return on(day, *minutes.first()?).map(Ok);
            }
            let times = [today, tomorrow]
                .into_iter()
                .flat_map(|day| minutes.iter().filter_map(move |&minutes| on(day, minutes)));
            let time = times.filter(|time| time.minutes_since(now) > -LATELY_MINUTES).min()?;
            Some(if time < now { Err(Reason::HasPassed { time, now }) } else { Ok(time) })
        })
    }
}

/// Whether the time on the clock, with no date, would be read as this very time.
pub fn needs_no_date(time: GameTime, now: GameTime) -> bool {
    let clock = time.clock();
    time.day() == now.day() && Cursor::new(&clock, &tokens(&clock)).time(now) == Some(Ok(time))
}

/// An hour of today or of tomorrow.
pub fn hour_of(now: GameTime, days_on: u64, hour: u32) -> Option<GameTime> {
    let day = now.day().parse::<NaiveDate>().ok()?.checked_add_days(Days::new(days_on))?;
    format!("{day}T{hour:02}:00").parse().ok()
}
