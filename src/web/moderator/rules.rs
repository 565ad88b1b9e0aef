//! A game's own tables and figures, with the odds of each result.

use std::sync::LazyLock;

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::{Value, json};

use super::GamePath;
use crate::{
    app::{Amendment, Error, Result, Table},
    game::{
        rules::{Rules, Table as DiceTable},
        text,
    },
    report::spaced,
    scenario::Side,
    web::page::{Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Deserialize)]
struct Labels {
    sections: Vec<Section>,
}

#[derive(Deserialize)]
struct Section {
    title: String,
    settings: Vec<Vec<String>>,
}

static LABELS: LazyLock<Labels> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/rule-labels.toml"))
        .expect("the compiled-in labels are tested")
});

struct Setting {
    /// Its place in the rules, such as `courier.modifiers.night`.
    key: String,
    label: String,
    value: Value,
    standard: Value,
    is_published: bool,
}

fn value_at(rules: &Value, key: &str) -> Value {
    key.split('.').fold(rules, |rules, part| &rules[part]).clone()
}

/// A labelled group of figures, such as one for each rating, becomes one setting for each.
fn settings(section: &Section, rules: &Rules) -> Vec<Setting> {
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

fn as_table(value: &Value) -> Option<DiceTable<String>> {
    serde_json::from_value(value.clone()).ok()
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(words) if words.parse::<chrono::NaiveTime>().is_ok() => words.chars().take(5).collect(),
        Value::String(words) => words.clone(),
        Value::Array(words) => as_table(value).map_or_else(
            || words.iter().map(as_typed).collect::<Vec<_>>().join(", "),
            |table| table.as_lines(),
        ),
        other => other.to_string(),
    }
}

impl Setting {
    fn typed(&self) -> String {
        as_typed(&self.value)
    }

    fn is_long(&self) -> bool {
        self.value.is_array() || self.key.starts_with("wording.")
    }

    fn hint(&self) -> String {
        let source = if self.is_published { "Published" } else { "Standard" };
        match () {
            () if self.value != self.standard => {
                format!("{source}: {}", as_typed(&self.standard).trim().replace('\n', "; "))
            }
            () if self.is_published => "The published figure.".to_owned(),
            () => String::new(),
        }
    }

    /// The modifiers for which its odds are shown: only the three main tables take any.
    fn modifiers(&self) -> Vec<i32> {
        if self.key.ends_with(".table") { (-2..=2).collect() } else { vec![0] }
    }

    /// Each row with its chance, in per cent, at each modifier.
    fn odds(&self) -> Vec<(String, Vec<String>)> {
        let Some(table) = as_table(&self.value) else { return Vec::new() };
        let chances = |rolls| {
            self.modifiers().into_iter().map(move |modifier| crate::game::rules::chances(rolls, modifier))
        };
        let percent = |in_36: u32| format!("{:.0}%", f64::from(in_36) / 0.36);
        table
            .rows()
            .iter()
            .map(|row| {
                (format!("{}: {}", row.rolls, spaced(&row.result)), chances(row.rolls).map(percent).collect())
            })
            .collect()
    }

    fn read(&self, form: &Form) -> Result<Value> {
        let typed = text::tidy(form.text(&self.key));
        let fault = |why: &str| Error::invalid(format!("{}: {why}", self.label));
        Ok(match &self.value {
            Value::Bool(_) => json!(!typed.is_empty()),
            Value::Number(_) => {
                json!(form.number::<i32>(&self.key, &self.label)?.ok_or_else(|| fault("it needs a number"))?)
            }
            _ if text::is_too_long(&typed) => return Err(fault("it holds at most 20,000 characters")),
            Value::Array(_) if as_table(&self.value).is_some() => {
                json!(typed.parse::<DiceTable<String>>().map_err(|why| fault(&why))?)
            }
            Value::Array(_) => {
                typed.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty()).collect()
            }
            _ => json!(typed),
        })
    }
}

#[derive(Template)]
#[template(path = "moderator/rules.html")]
struct RulesPage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    sections: Vec<(&'a str, Vec<Setting>)>,
}

pub async fn show_rules(visitor: Visitor, Path(game): GamePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    let sections = LABELS
        .sections
        .iter()
        .map(|section| (section.title.as_str(), settings(section, &table.start.battle.rules)))
        .collect();
    show(&RulesPage { frame: super::frame(&visitor, table, "Rules"), table, path: table.path(), sections })
}

pub async fn save_rules(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let rules = app.table(caller, &game).await?.start.battle.rules;
    let section = LABELS
        .sections
        .iter()
        .find(|section| section.title == form.text("section"))
        .ok_or(Error::NotFound)?;
    let mut overrides = json!({});
    for setting in settings(section, &rules) {
        let (mut alone, value) = (json!({}), setting.read(&form)?);
        for all in [&mut overrides, &mut alone] {
            *setting.key.split('.').fold(all, |rules, part| &mut rules[part]) = value.clone();
        }
        // Tried alone, so that a fault is named by the label that he sees and not by a key.
        if let Err(fault) = rules.overridden(&alone) {
            return Err(Error::invalid(format!(
                "{}: {}",
                setting.label,
                fault.split_once(": ").map_or(fault.as_str(), |(_, why)| why)
            ))
            .into());
        }
    }
    app.amend(caller, &game, Amendment::Rules(overrides)).await?;
    Ok(Done::back("The rules are saved."))
}

pub async fn save_heading(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let side = |id: String| Side {
        name: text::one_line(form.text(&format!("name-{id}"))),
        briefing: form.filled::<String>(&format!("text-{id}")).map(|briefing| text::tidy(&briefing)),
        id: id.into(),
    };
    let sides = form.each("side").into_iter().map(side).collect();
    visitor
        .app
        .amend(&visitor.caller, &game, Amendment::Heading { name: form.text("name").to_owned(), sides })
        .await?;
    Ok(Done::back("The names and briefings are saved."))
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
