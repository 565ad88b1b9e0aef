//! Directions, distances, times and hexes.

use chrono::{Days, NaiveDate};

use super::tokens::Cursor;
use crate::model::{
    clock::GameTime,
    map::{Compass, Hex, YARDS_IN_A_HEX},
};

const YARDS_IN_A_MILE: u64 = 1760;
/// A time that is less than this long ago is a slip, and does not mean tomorrow.
const LATELY_MINUTES: i64 = 180;

const POINTS: &[(&str, Compass)] = &[
    ("north|n|northward|northwards|northerly", Compass::North),
    ("south|s|southward|southwards|southerly", Compass::South),
    ("east|e|eastward|eastwards|easterly", Compass::East),
    ("west|w|westward|westwards|westerly", Compass::West),
    ("north east|northeast|ne|n e|northeastward|north eastward|northeasterly", Compass::NorthEast),
    ("south east|southeast|se|s e|southeastward|south eastward|southeasterly", Compass::SouthEast),
    ("south west|southwest|sw|s w|southwestward|south westward|southwesterly", Compass::SouthWest),
    ("north west|northwest|nw|n w|northwestward|north westward|northwesterly", Compass::NorthWest),
];
const NUMBERS: &str =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
/// In thousandths, as are all amounts here.
const FRACTIONS: &[(&str, u64)] = &[
    ("half|a half|one half|1/2|½", 500),
    ("quarter|a quarter|one quarter|1/4|¼", 250),
    ("three quarters|3/4|¾", 750),
    ("a third|one third|1/3", 333),
];
/// In yards.
const UNITS: &[(&str, u64)] = &[
    ("yards|yard|yds|yd|paces", 1),
    ("mile|miles|mi", YARDS_IN_A_MILE),
    ("hex|hexes", YARDS_IN_A_HEX as u64),
];

impl Cursor<'_> {
    pub fn direction(&mut self) -> Option<Compass> {
        self.attempt(|words| {
            words.take("to the|toward the|towards the|to your|due|the");
            words.choose(POINTS)
        })
    }

    /// "East to west", or one way alone after "running".
    pub fn line(&mut self) -> Option<Compass> {
        self.attempt(|words| {
            let is_running = words.take("running|extending");
            words.take("from");
            let one = words.direction()?;
            let other = words.attempt(|words| {
                words.take("to|and");
                words.direction()
            });
            other.map_or(is_running, |other| other == one.opposite()).then_some(one)
        })
    }

    fn spelt_number(&mut self) -> Option<u32> {
        let (number, _) = (1..).zip(NUMBERS.split(' ')).find(|(_, word)| *word == self.word())?;
        self.skip(1);
        Some(number)
    }

    fn amount(&mut self) -> Option<u64> {
        if let Some(fraction) = self.choose(FRACTIONS) {
            self.take("of a|a");
            return Some(fraction);
        }
        let mut amount = match self.spelt_number() {
            Some(number) => u64::from(number) * 1000,
            None if self.take("a") => 1000,
            None => {
                let (whole, part) = self.word().split_once('.').unwrap_or((self.word(), ""));
                let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
                let whole: u32 = whole.replace(',', "").parse().ok().filter(|_| is_grouped)?;
                self.skip(1);
                u64::from(whole) * 1000 + format!("{part:0<3.3}").parse::<u64>().ok()?
            }
        };
        amount *= self.choose(&[("hundred", 100), ("thousand", 1000)]).unwrap_or(1);
        Some(amount + self.and_a_fraction())
    }

    fn and_a_fraction(&mut self) -> u64 {
        let fraction = self.attempt(|words| {
            words.take("and");
            words.choose(FRACTIONS)
        });
        fraction.unwrap_or(0)
    }

    pub fn yards(&mut self) -> Option<u32> {
        self.attempt(|words| {
            words.take("for|by");
            words.take("about|some|roughly|around|approximately");
            let (amount, unit) = (words.amount()?, words.choose(UNITS)?);
            let amount = amount + if words.sees("and a") { words.and_a_fraction() } else { 0 };
            words.take("or so");
            Some(u32::try_from(amount.saturating_mul(unit) / 1000).unwrap_or(u32::MAX))
        })
    }

    pub fn hex(&mut self) -> Option<Hex> {
        self.attempt(|words| {
            words.take("hex");
            let length = if words.word().contains(',') { 1 } else { 3 };
            let typed: String = words.first(length).rest.iter().map(|token| token.word.as_str()).collect();
            let (column, row) = typed.split_once(',')?;
            words.skip(length);
            Some(Hex(column.parse().ok()?, row.parse().ok()?))
        })
    }

    /// The minutes after midnight that it can mean: two, for a time such as "7:20".
    fn clock(&mut self) -> Option<Vec<u32>> {
        if let Some(hour) = self.choose(&[("noon|midday|12 noon", 12), ("midnight|12 midnight", 0)]) {
            return Some(vec![hour * 60]);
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
        let halves = [
            ("am|a m|in the morning|this morning", 0),
            ("pm|p m|in the afternoon|this afternoon|in the evening|this evening", 12),
        ];
        let hours = match self.choose(&halves) {
            Some(half) if hour <= 12 => vec![hour % 12 + half],
            None if hour <= 12 && !typed.starts_with('0') => vec![hour, (hour + 12) % 24],
            _ => vec![hour],
        };
        self.take("sharp|precisely");
        Some(hours.into_iter().map(|hour| hour * 60 + minute).collect())
    }

    /// The next such time, unless a day is given.
    pub fn time(&mut self, now: GameTime) -> Option<Result<GameTime, String>> {
        self.attempt(|words| {
            let minutes = words.clock().filter(|_| !UNITS.iter().any(|(unit, _)| words.sees(unit)))?;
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
            if let Some(day) = dated.or_else(|| words.take("tomorrow|tomorrow morning").then_some(tomorrow)) {
                return on(day, *minutes.first()?).map(Ok);
            }
            let times = [today, tomorrow]
                .into_iter()
                .flat_map(|day| minutes.iter().filter_map(move |&minutes| on(day, minutes)));
            let time = times.filter(|time| time.minutes_since(now) > -LATELY_MINUTES).min()?;
            Some(if time < now {
                Err(format!("{} has passed, for it is now {}", time.clock(), now.clock()))
            } else {
                Ok(time)
            })
        })
    }
}
