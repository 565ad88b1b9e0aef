//! Values in a scenario file that are typed loosely, but can mean only one thing.

use chrono::NaiveDateTime;
use serde_json::Value;

/// A date in figures with its year last is left out, since 1/9/1862 is two different days.
const DATES: [&str; 4] = ["%Y/%m/%d %H:%M", "%d %B %Y %H:%M", "%B %d, %Y %H:%M", "%B %d %Y %H:%M"];

/// Leaves what it cannot read as it is, for the fault to quote.
pub fn tidy(key: &str, value: &mut Value) {
    match value {
        // Their keys are not the ones below.
        _ if ["rules", "schedule"].contains(&key) => {}
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| tidy(key, value)),
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(key, item)),
        _ => {
            if let Some(plain) = plain(key, value) {
                *value = plain;
            }
        }
    }
}

fn plain(key: &str, value: &Value) -> Option<Value> {
    let text = value.as_str().map(str::trim);
    Some(match key {
        "level" | "arm" | "personality" | "command_state" | "formation" | "kind" | "battlefield" => {
            text?.to_lowercase().replace([' ', '-'], "_").into()
        }
        "rating" | "facing" => text?.to_uppercase().into(),
        "width" | "height" | "hex" | "through" | "strength" | "fatigue" | "still_turns" | "points"
        | "last_turn" | "wounded_until" | "format" => match text {
            Some(text) => text.parse::<i64>().ok()?.into(),
            // Not 1.000 or 2.500, which may be thousands.
            None if key == "strength" => return None,
            None => {
                (value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e9)? as i64).into()
            }
        },
        "start" | "arrives" => {
            let time = DATES.iter().find_map(|form| NaiveDateTime::parse_from_str(text?, form).ok())?;
            // With a year of two figures, 9/1/12 would pass for the year 9.
            let time = Some(time).filter(|time| chrono::Datelike::year(time) >= 1000)?;
            format!("{}T{}", time.date(), time.time()).into()
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn tidied(mut value: Value) -> Value {
        tidy("", &mut value);
        value
    }

    #[test]
    fn case_spaces_quoted_numbers_and_spelled_dates_are_understood() {
        let loose = json!({"level": " BRIGADE ", "arm": "Horse Artillery", "rating": "b", "hex": ["4", 2.0], "name": "7"});
        let clean =
            json!({"level": "brigade", "arm": "horse_artillery", "rating": "B", "hex": [4, 2], "name": "7"});
        assert_eq!(tidied(json!({"forces": [loose]})), json!({"forces": [clean]}));
        for start in ["1862/09/01 07:00", "1 Sep 1862 07:00", "September 1, 1862 7:00"] {
            assert_eq!(tidied(json!({"start": start}))["start"], "1862-09-01T07:00:00");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_left_to_be_refused() {
        let doubtful =
            json!({"start": "9/1/1862 07:00", "arrives": "9/1/12 07:00", "strength": 1.000, "hex": 41.4});
        assert_eq!(tidied(doubtful.clone()), doubtful);
    }
}
