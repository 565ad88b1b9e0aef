//! One figure or table of the rules, as a form shows it and reads it back.

use std::sync::LazyLock;

use adjutant_rules::model::{figures::Rules, text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    app::{Error, Result},
    report::moderator::{
        odds,
        odds::{Odds, Throw},
    },
    web::page::Form,
};

#[derive(Deserialize)]
pub struct Labels {
    pub sections: Vec<Section>,
}

#[derive(Deserialize)]
pub struct Section {
    pub title: String,
    settings: Vec<Vec<String>>,
}

pub static LABELS: LazyLock<Labels> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/rule-labels.toml"))
        .expect("the compiled-in labels are tested")
});

pub struct Setting {
    /// Its place in the rules, such as `courier.modifiers.night`.
    pub key: String,
    pub label: String,
    pub value: Value,
    pub standard: Value,
    pub is_published: bool,
}

fn value_at(rules: &Value, key: &str) -> Value {
    key.split('.').fold(rules, |rules, part| &rules[part]).clone()
}

/// A labelled group of figures, such as one for each rating, becomes one setting for each.
pub fn settings(section: &Section, rules: &Rules) -> Vec<Setting> {
    let (rules, standard) = (json!(rules), json!(Rules::standard()));
    let mut all = Vec::new();
    for labelled in &section.settings {
        let [key, label, marks @ ..] = labelled.as_slice() else { continue };
        let parts: Vec<(String, String)> = match value_at(&rules, key) {
            Value::Object(group) => {
                group.keys().map(|part| (format!("{key}.{part}"), format!("{label} {part}"))).collect()
            }
            _ => vec![(key.clone(), label.clone())],
        };
        all.extend(parts.into_iter().map(|(key, label)| Setting {
            value: value_at(&rules, &key),
            standard: value_at(&standard, &key),
            is_published: !marks.is_empty(),
            key,
            label,
        }));
    }
    all
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(words) if words.parse::<chrono::NaiveTime>().is_ok() => words.chars().take(5).collect(),
        Value::String(words) => words.clone(),
        Value::Array(_) if Throw::of(value).is_some() => {
            odds::rows(value).iter().map(|row| format!("{}: {}\n", row.rolls, row.result)).collect()
        }
        Value::Array(words) => words.iter().map(as_typed).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

impl Setting {
    pub fn typed(&self) -> String {
        as_typed(&self.value)
    }

    pub fn is_long(&self) -> bool {
        self.value.is_array() || self.key.starts_with("wording.")
    }

    pub fn hint(&self) -> String {
        let source = if self.is_published { "Published" } else { "Standard" };
        match () {
            () if self.value != self.standard && Throw::of(&self.value) == Some(Throw::Hundred) => {
                let (own, standard) = (self.typed(), as_typed(&self.standard));
                let replaced: Vec<&str> =
                    standard.lines().filter(|row| !own.lines().any(|own| own == *row)).collect();
                format!("{source}, where yours differs: {}", replaced.join("; "))
            }
            () if self.value != self.standard => {
                format!("{source}: {}", as_typed(&self.standard).trim().replace('\n', "; "))
            }
            () if self.is_published => "The published figure.".to_owned(),
            () => String::new(),
        }
    }

    pub fn odds(&self) -> Option<Odds> {
        Odds::of(&self.key, &self.value)
    }

    pub fn height(&self) -> &'static str {
        if self.typed().lines().count() > 3 { "tall" } else { "low" }
    }

    /// How a setting that has odds is typed.
    pub fn form_of_it(&self) -> String {
        Throw::of(&self.standard).map_or_else(
            || "One number for each step, with commas between.".to_owned(),
            |throw| format!("One row to a line, covering every roll {}.", throw.rolls()),
        )
    }

    pub fn read(&self, form: &Form) -> Result<Value> {
        let typed = text::tidy(form.text(&self.key));
        let fault = |why: &str| Error::invalid(format!("{}: {why}", self.label));
        Ok(match &self.value {
            Value::Bool(_) => json!(!typed.is_empty()),
            Value::Number(_) => {
                json!(form.number::<i32>(&self.key, &self.label)?.ok_or_else(|| fault("it needs a number"))?)
            }
            _ if text::is_too_long(&typed) => return Err(fault("it holds at most 20,000 characters")),
            Value::Array(_) if self.standard[0].is_number() => {
                let number = |word: &str| {
                    word.parse::<u8>().ok().filter(|&number| number <= 100).ok_or_else(|| {
                        fault(&format!("\"{}\" is not a whole number from 0 to 100", text::beginning(word)))
                    })
                };
                let words = typed.split([',', ' ', '%', '\n']).filter(|word| !word.is_empty());
                json!(words.map(number).collect::<Result<Vec<u8>>>()?)
            }
            Value::Array(_) => match Throw::of(&self.standard) {
                Some(throw) => throw.read(&typed).map_err(|why| fault(&why.to_string()))?,
                None => typed.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty()).collect(),
            },
            _ => json!(typed),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_offers_every_rule_once() {
        let rules = Rules::standard();
        let mut rebuilt = json!({});
        for setting in LABELS.sections.iter().flat_map(|section| settings(section, &rules)) {
            let place = setting.key.split('.').fold(&mut rebuilt, |rules, part| &mut rules[part]);
            assert!(std::mem::replace(place, setting.value).is_null(), "{} is offered twice", setting.key);
        }
        assert_eq!(rebuilt, json!(rules));
    }
}
