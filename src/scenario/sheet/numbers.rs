//! Numbers and dates, as spreadsheets write them.

use std::sync::LazyLock;

use adjutant_rules::model::text;
use chrono::NaiveDateTime;
use regex::Regex;

/// With or without thousands marks, or decimals that are all zero.
pub fn whole(text: &str) -> Result<u64, String> {
    static WHOLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\+?([0-9]+|[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3})+)(?:[.,]00?)?$")
            .expect("it is a pattern")
    });
    let digits = WHOLE.captures(text).map(|found| found[1].replace(|c: char| !c.is_ascii_digit(), ""));
    let shown = text::beginning(text);
    match (digits.or_else(|| unrounded(text)), text.strip_suffix(".000")) {
        (Some(digits), Some(few)) if !few.contains('.') => {
            Err(format!("\"{shown}\" may be {few} or {digits}. Write it without the dot."))
        }
        (Some(digits), _) => digits.parse().map_err(|_| format!("\"{shown}\" is too large")),
        (None, _) => Err(format!("\"{shown}\" is not a whole number of 0 or more, written in full")),
    }
}

/// The digits of a number such as 1.250E+03, unless it has lost some, as 1.25E+03 may have.
fn unrounded(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['E', 'e'])?;
    let (first, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (kept, rest) = decimals.split_at_checked(exponent.parse().ok()?)?;
    let digits = format!("{first}{kept}");
    let is_whole = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    (is_whole && rest.bytes().all(|digit| digit == b'0')).then_some(digits)
}

/// A date and time in the spelling of a scenario file, if the text is one.
pub fn moment(text: &str) -> Result<Option<String>, String> {
    let dates =
        ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%d-%B-%Y", "%B %d %Y"];
    let (plain, shown) = (text::one_line(&text.replace(',', " ")), text::beginning(text));
    let forms = dates.iter().flat_map(|date| {
        ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"].map(|time| format!("{date} {time}"))
    });
    let mut readings: Vec<String> = forms
        .filter_map(|form| NaiveDateTime::parse_from_str(&plain, &form).ok())
        .map(|time| time.format("%Y-%m-%dT%H:%M").to_string())
        .collect();
    readings.dedup();
    match &readings[..] {
        [first, ..] if first.starts_with('0') => {
            Err(format!("\"{shown}\" needs its year in full, as in 1862-12-31 06:00"))
        }
        [one, other, ..] => Err(format!("\"{shown}\" may be {one} or {other}. Write it as one of those.")),
        _ => Ok(readings.pop()),
    }
}
