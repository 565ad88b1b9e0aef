//! Values in a scenario file that are typed loosely, but can mean only one thing.

use adjutant_rules::model::figures::Rules;
use chrono::NaiveDateTime;
use serde_json::Value;

/// A date in figures with its year last is left out, since 1/9/1862 is two different days.
const DATES: [&str; 4] = ["%Y/%m/%d %H:%M", "%d %B %Y %H:%M", "%B %d, %Y %H:%M", "%B %d %Y %H:%M"];

/// Leaves what it cannot read as it is, for the fault to quote.
pub fn tidy(key: &str, value: &mut Value) {
    match value {
        _ if key == "rules" => tidy_like(&serde_json::json!(Rules::standard()), value),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| tidy(key, value)),
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(key, item)),
        _ => {
            if let Some(plain) = plain(key, value) {
                *value = plain;
            }
        }
    }
}

/// The standard rules show what kind of value each key has.
fn tidy_like(standard: &Value, value: &mut Value) {
    match (standard, &mut *value) {
        (Value::Object(standard), Value::Object(fields)) => {
            for (key, field) in fields {
                // A table's row may cover one total, and a cost may be given for ground that is usually barred.
                if key == "rolls" && field.is_u64() {
                    *field = field.to_string().into();
                } else if let Some(like) = standard.get(key).or(standard.values().next()) {
                    tidy_like(like, field);
                }
            }
        }
        (Value::Array(standard), Value::Array(items)) => {
            standard.iter().take(1).for_each(|like| items.iter_mut().for_each(|item| tidy_like(like, item)))
        }
        (Value::Number(_) | Value::Bool(_), Value::String(text)) => {
            let unquoted = text.trim().trim_start_matches('+').to_lowercase().parse::<Value>();
            *value =
                unquoted.ok().filter(|plain| plain.is_i64() || plain.is_boolean()).unwrap_or(value.take());
        }
        _ => {}
    }
}

fn plain(key: &str, value: &Value) -> Option<Value> {
    let text = value.as_str().map(str::trim);
    Some(match key {
        "level" | "arm" | "personality" | "command_state" | "formation" | "kind" | "battlefield" | "then" => {
            text?.to_lowercase().replace([' ', '-'], "_").into()
        }
        "rating" | "facing" => text?.to_uppercase().into(),
        "width" | "height" | "hex" | "through" | "strength" | "fatigue" | "still_turns" | "points"
        | "turn" | "last_turn" | "wounded_until" | "format" | "radius" | "every_hours" | "minimum_hours"
        | "remind_hours" => match text {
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
    fn a_rule_may_have_its_figure_in_quotes_and_its_words_stay_words() {
        let rules = |army: Value, night: Value, rolls: Value| {
            json!({"rules": {
                "allowance": {"army": army},
                "courier": {"modifiers": {"night": night}, "table": [{"rolls": rolls, "result": "lost"}]},
                "wording": {"query": "7"},
            }})
        };
        assert_eq!(tidied(rules(json!("9"), json!("+2"), json!(7))), rules(json!(9), json!(2), json!("7")));
    }

    #[test]
    fn what_could_mean_two_things_is_left_to_be_refused() {
        let doubtful =
            json!({"start": "9/1/1862 07:00", "arrives": "9/1/12 07:00", "strength": 1.000, "hex": 41.4});
        assert_eq!(tidied(doubtful.clone()), doubtful);
    }
}
