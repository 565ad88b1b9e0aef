//! A game's set-up as a scenario, from which another can be made.

use adjutant_rules::model::{clock::GameTime, figures::Rules, forces::Roster};
use serde_json::{Map as Object, Value};

use crate::{
    scenario::{Battle, FORMAT, Scenario},
    schedule::Schedule,
};

pub fn scenario(
    name: String,
    start: GameTime,
    battle: Battle,
    forces: &Roster,
    schedule: Schedule,
) -> anyhow::Result<Scenario> {
    let Battle { description, battlefield, sides, map, rules, objectives, mut plans, last_turn } = battle;
    for plan in &mut plans {
        plan.orders.retain(|order| forces.get(&order.to).is_some_and(|reader| reader.side == plan.side));
    }
    Ok(Scenario {
        format: FORMAT,
        name,
        description,
        start,
        sides,
        map: (*map).clone(),
        forces: forces.iter().cloned().collect(),
        objectives,
        plans,
        last_turn,
        rules: differences(serde_json::to_value(rules)?, &serde_json::to_value(Rules::standard())?),
        battlefield,
        // A new game counts its hours from its own first deadline.
        schedule: Schedule { counted_from: None, ..schedule },
        setup: false,
        sealed: false,
    })
}

/// The overrides that make `own` of `standard`.
fn differences(own: Value, standard: &Value) -> Object<String, Value> {
    let Value::Object(own) = own else { return Object::new() };
    let differing = own.into_iter().filter(|(key, value)| standard[key] != *value);
    differing
        .map(|(key, value)| match &standard[&key] {
            section @ Value::Object(_) if value.is_object() => (key, differences(value, section).into()),
            _ => (key, value),
        })
        .collect()
}

pub fn toml(scenario: &Scenario) -> anyhow::Result<String> {
    Ok(toml::to_string(scenario)?)
}
