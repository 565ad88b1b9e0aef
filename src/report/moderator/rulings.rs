//! The moderator's rulings in words, for his log.

use adjutant_rules::{
    log::ruling::{Overrule, Ruling},
    model::{
        forces::{Changes, Fields, Force, ForceChange, Level, Roster},
        ids::ForceId,
        map::{Hex, Map},
        text::{count, listed},
    },
};
use serde_json::Value;

use crate::report::wording::officers::terms;

use super::message_file::step_name;
use crate::report::{spaced, wording::steps};

pub fn in_words(ruling: &Ruling, forces: &Roster) -> String {
    match ruling {
        Ruling::Roll { subject, step, with } => {
            let whose = subject.force().map_or(String::new(), |force| format!(" of {}", forces.name(force)));
            format!("{}{whose}: {}", step_name(*step), overrule(with))
        }
        Ruling::BlunderList { number, list, .. } => {
            let rows: Vec<String> =
                list.rows().iter().map(|row| format!("{}: {}", row.rolls, row.result)).collect();
            format!("List of mistakes {number}. {}", rows.join(" / "))
        }
        Ruling::ReplyWording { reply, text, .. } => format!("The {reply} reads: “{text}”"),
        Ruling::Precedence { .. } => "The order is rolled for, whatever outranks it.".to_owned(),
        Ruling::Finished { .. } => "The order is finished.".to_owned(),
        Ruling::Note { text, .. } => text.clone(),
        Ruling::Waiver { refusal, .. } => format!("Let go in spite of: “{refusal}”"),
        Ruling::Initiative { force, chance } => {
            format!("Initiative rolled for {}: {chance}", forces.name(force))
        }
        Ruling::Dock { force, points, next_turn } => {
            format!(
                "{} loses {points} movement points {} turn.",
                forces.name(force),
                if *next_turn { "next" } else { "this" }
            )
        }
        Ruling::Change { forces: changed } => changes(changed, forces),
        Ruling::Reinforce { force } => format!("{} is added in hex {}.", force.name, force.position.hex),
        Ruling::Seen { by, force, .. } => {
            let observers: Vec<String> = by.iter().map(|observer| forces.name(observer)).collect();
            format!("Where {} stands is shown to {}.", forces.name(force), observers.join(", "))
        }
        Ruling::Muster { forces } => format!("Added from a roster: {}.", count(forces.len(), "force")),
        Ruling::Sightings { seen } => {
            let each = seen.iter().map(|(observer, seen)| {
                format!("{} is shown what he can see, {} in all", forces.name(observer), seen.len())
            });
            each.collect::<Vec<_>>().join("; ")
        }
        Ruling::Intent { .. } => {
            let steps = ruling
                .intent()
                .map(|intent| steps::for_the_record(&intent, &|id| forces.name(id), &Map::default()));
            format!("Its steps are: {}", steps.unwrap_or_default())
        }
        Ruling::Verdict { winner: Some(side), .. } => {
            format!("The battle ends with this turn, and is won by {side}.")
        }
        Ruling::Verdict { winner: None, .. } => "The battle ends with this turn, and is drawn.".to_owned(),
        Ruling::Aid { used } => crate::report::wording::aids::in_words(&used.aid, forces),
        Ruling::Halt => "The opening turns halt.".to_owned(),
    }
}

fn overrule(with: &Overrule) -> String {
    let parts = [
        with.dice.as_ref().map(|dice| format!("dice {dice}")),
        with.modifier.map(|modifier| format!("modifiers {modifier:+} in all")),
        with.distance.map(|distance| format!("distance {distance}")),
        with.result.as_ref().map(|result| format!("result “{}”", spaced(result))),
        with.arrives.map(|turn| format!("arrives in turn {turn}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The senior of the forces that a change moves, and his new hex, if it does nothing but march troops.
fn march<'a>(changes: &Changes, forces: &'a Roster) -> Option<(&'a Force, Hex)> {
    let is_a_step = |change: &ForceChange| {
        ForceChange { hex: None, facing: None, formation: None, ..change.clone() }.is_empty()
    };
    let moved = changes.iter().filter_map(|(id, change)| Some((forces.get(id)?, change.hex?)));
    moved.max_by_key(|(force, _)| force.level).filter(|_| changes.values().all(is_a_step))
}

/// What a change replaces, to be kept with it: for a march, only the hex from which it set out.
pub fn replaced(changed: &Changes, forces: &Roster) -> String {
    march(changed, forces).map_or_else(
        || changes(&forces.originals(changed), forces),
        |(head, _)| head.position.hex.to_string(),
    )
}

/// "McCown's Division moved from 23,56 to 21,55."
pub fn as_a_march(changes: &Changes, forces: &Roster, from: Hex) -> Option<String> {
    let (head, to) = march(changes, forces)?;
    let is_his = |id: &ForceId| forces.get(id).is_some_and(|part| forces.is_under(part, &head.id));
    let who = match changes.keys().filter(|id| **id != head.id).partition::<Vec<_>, _>(|id| is_his(id)) {
        (_, others) if !others.is_empty() => {
            format!("{} and {}", head.name, count(changes.len() - 1, "other"))
        }
        (his, _) if his.is_empty() && head.level > Level::Unit => head.name.clone(),
        _ => terms::troops(&head.into()),
    };
    Some(terms::sentence(&format!("{who} moved from {from} to {to}")))
}

pub fn changes(changes: &Changes, forces: &Roster) -> String {
    // A saved game can change a thousand.
    const MOST_LISTED: usize = 20;
    const MOST_NAMED: usize = 5;
    let mut alike: Vec<(String, Vec<String>)> = Vec::new();
    let mut unlisted = 0;
    for (id, changed) in changes {
        let (what, name) = (fields(&changed.fields()), forces.name(id));
        match alike.iter().position(|(other, _)| *other == what) {
            Some(place) => alike[place].1.push(name),
            None if alike.len() < MOST_LISTED => alike.push((what, vec![name])),
            None => unlisted += 1,
        }
    }
    let each = alike.into_iter().map(|(what, mut names)| {
        let others = names.split_off(MOST_NAMED.min(names.len())).len();
        names.extend((others > 0).then(|| count(others, "other")));
        format!("{}: {what}", listed(&names))
    });
    each.chain((unlisted > 0).then(|| format!("and {unlisted} more"))).collect::<Vec<_>>().join("; ")
}

fn fields(fields: &Fields) -> String {
    let each = fields.iter().map(|(name, set)| match (spaced(name), set) {
        (name, Value::Bool(true)) => name,
        (name, Value::Bool(false)) if name == "enemy in sight" || name == "skirmishers" => {
            format!("no {name}")
        }
        (name, Value::Bool(false)) => format!("not {name}"),
        (name, set) => format!("{name} {}", value(set)),
    });
    each.collect::<Vec<_>>().join(", ")
}

pub fn value(set: &Value) -> String {
    match set {
        Value::Null => "none".to_owned(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(value).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
