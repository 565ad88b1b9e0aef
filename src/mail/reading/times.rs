//! The time on a dispatch, in all the ways that people type it.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// Minutes after midnight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeOfDay {
    minutes: u32,
    /// Written like "1:40", which may mean the afternoon.
    is_half_of_day_open: bool,
}

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) \b(?: (?:12(?::?00)?\s*)?(?<noon>noon) | 12(?::?00)?\s*(?<n>n) | (?:12\s*)?(?<midnight>midnight) )\b
            | \b(?<hour>[0-9]{1,2}?)(?:[:.h]?(?<minute>[0-9]{2}))?(?::00)?\s*(?:(?<half>[ap])\.?\s?m\b\.?|h(?:rs|ours)?\b|\b)",
    )
});

impl TimeOfDay {
    /// The first time in the text; a date before or after it is passed over.
    pub fn find(text: &str) -> Option<Self> {
        let mut times = TIME.captures_iter(text).filter_map(|time| {
            let has = |name: &str| time.name(name).is_some();
            if has("noon") || has("n") || has("midnight") {
                return Some(Self {
                    minutes: if has("midnight") { 0 } else { 12 * 60 },
                    is_half_of_day_open: false,
                });
            }
            let (hour, minute): (u32, u32) = (
                time["hour"].parse().ok()?,
                time.name("minute").map_or(Some(0), |minute| minute.as_str().parse().ok())?,
            );
            let hour = match time.name("half").map(|half| half.as_str().eq_ignore_ascii_case("p")) {
                Some(is_afternoon) if (1..=12).contains(&hour) => {
                    hour % 12 + if is_afternoon { 12 } else { 0 }
                }
                Some(true) if hour > 12 => hour,
                None if has("minute") || text.trim() == &time["hour"] => hour,
                _ => return None,
            };
            let is_half_of_day_open = !has("half") && !time["hour"].starts_with('0') && hour <= 12;
            (hour < 24 && minute < 60).then_some(Self { minutes: hour * 60 + minute, is_half_of_day_open })
        });
        times.next()
    }

    /// "07:20"
    pub fn clock(self) -> String {
        format!("{:02}:{:02}", self.minutes / 60, self.minutes % 60)
    }

    /// Whether it can mean this time, given as "13:40".
    pub fn can_mean(self, clock: &str) -> bool {
        let other_half = Self { minutes: (self.minutes + 12 * 60) % (24 * 60), ..self };
        self.clock() == clock || self.is_half_of_day_open && other_half.clock() == clock
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_its_time() {
        let spellings = [
            (
                "07:20",
                &[
                    "0720",
                    "720",
                    "7:20",
                    "07.20",
                    "0720 hrs",
                    "0720h",
                    "7:20 a.m.",
                    "31 Dec 1862, 7:20",
                    "07:20, 31 Dec",
                    "at 720am",
                ][..],
            ),
            ("09:20", &["920 AM"]),
            ("13:40", &["1:40 pm", "140PM", "1340", "13:40 pm"]),
            ("12:00", &["12 N", "12N", "noon", "12 Noon", "1200", "12 pm", "12:00 N"]),
            ("00:00", &["midnight", "12 am", "0000"]),
            ("15:00", &["3 pm", "15"]),
        ];
        for (clock, typed) in spellings {
            for typed in typed {
                assert_eq!(TimeOfDay::find(typed).map(TimeOfDay::clock).as_deref(), Some(clock), "{typed}");
            }
        }
        for typed in ["", "soon", "2500", "7:75", "31 December 1862"] {
            assert_eq!(TimeOfDay::find(typed), None, "{typed}");
        }
    }

    #[test]
    fn only_a_time_with_no_am_or_leading_zero_may_mean_the_afternoon() {
        let means = |typed| TimeOfDay::find(typed).unwrap().can_mean("13:40");
        assert_eq!(["1:40", "140", "0140", "1:40 am"].map(means), [true, true, false, false]);
    }
}
