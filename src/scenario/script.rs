//! A file of orders, by which an author tries a plan in a simulated battle.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    clock::Turn,
    forces::{Force, Roster},
    ids::{ForceId, SideId},
    side::Side,
    text, values,
};
use serde::Deserialize;
use serde_json::Value;

use super::{File, decode, loose, read::Written, sheet, sheet::Names, syntax::parse};
use crate::report::wording::Worded;

#[derive(Default)]
pub struct Script {
    /// The seats that no automatic general plays.
    pub held: BTreeSet<ForceId>,
    pub orders: Vec<Scripted>,
}

pub struct Scripted {
    pub turn: Turn,
    pub from: ForceId,
    pub to: ForceId,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    /// Officers or whole sides who give no orders but those of the file.
    #[serde(default)]
    seats: Vec<String>,
    #[serde(default)]
    orders: Vec<TypedOrder>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedOrder {
    #[serde(default = "first_turn")]
    turn: Turn,
    from: String,
    to: String,
    text: String,
}

fn first_turn() -> Turn {
    1
}

impl Script {
    /// Lists every fault.
    pub fn read(file: &File, forces: &Roster, sides: &[Side]) -> Result<Self, Vec<String>> {
        let placed = |fault: String| Written::placed(file, vec![fault]);
        let text = decode(&file.bytes);
        let mut value = parse(&text, file.extension() == "json").map_err(|why| {
            let has_curly_quotes = text.lines().any(|line| {
                line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('“'))
            });
            placed(if has_curly_quotes {
                format!("{why}. Use straight quotes (\") in place of curly ones.")
            } else {
                why
            })
        })?;
        loose::tidy("", &mut value);
        if let Some(why) = usual_slip(&value) {
            return Err(vec![file.says(why)]);
        }
        let typed: Typed = values::read(value).map_err(|why| vec![file.says(why.words())])?;

        let (names, mut script, mut faults) =
            (Names::new(forces.iter(), |_| true), Self::default(), Vec::new());
        for name in &typed.seats {
            match sheet::side_named(sides, name.trim()) {
                Some(side) => script.held.extend(
                    forces
                        .iter()
                        .filter(|force| force.seat && force.side == side.id)
                        .map(|force| force.id.clone()),
                ),
                None => match named(&names, name, None) {
                    Ok(force) => script.held.extend([force.id.clone()]),
                    Err(why) => {
                        let sides =
                            text::listed(&sides.iter().map(|side| side.name.clone()).collect::<Vec<_>>());
                        faults.push(file.says(format!("seats: {why}. Its sides are {sides}.")))
                    }
                },
            }
        }
        for (place, order) in (1..).zip(typed.orders) {
            match order.checked(&names) {
                Ok(order) => {
                    script.held.insert(order.from.clone());
                    script.orders.push(order);
                }
                Err(why) => faults.push(file.says(format!("order {place}: {why}"))),
            }
        }
        if faults.is_empty() { Ok(script) } else { Err(faults) }
    }
}

/// Those for which the names of the fields would not tell the cause.
fn usual_slip(file: &Value) -> Option<&'static str> {
    let any_order = |is_such: fn(&Value) -> bool| {
        file["orders"].as_array().is_some_and(|orders| orders.iter().any(is_such))
    };
    Some(match () {
        () if file["orders"].is_object() => "begin each order with [[orders]], in double brackets",
        () if any_order(|order| order.get("seats").is_some()) => {
            "put `seats` at the top of the file, before the first order"
        }
        () if any_order(|order| order["turn"].as_str().is_some_and(|turn| turn.contains(':'))) => {
            "`turn` is the number of a turn, from 1. Put an hour in the order's text, as in \"At 7:20, attack\""
        }
        () => return None,
    })
}

impl TypedOrder {
    fn checked(self, names: &Names<'_>) -> Result<Scripted, String> {
        if self.turn == 0 {
            return Err("turns are counted from 1".to_owned());
        }
        let from = named(names, &self.from, None)?;
        let to = named(names, &self.to, Some(&from.side))?;
        Ok(Scripted { turn: self.turn, from: from.id.clone(), to: to.id.clone(), text: self.text })
    }
}

fn named<'a>(names: &Names<'a>, name: &str, side: Option<&SideId>) -> Result<&'a Force, String> {
    let hint =
        if name.contains([',', '&']) || name.contains(" and ") { "; name one officer at a time" } else { "" };
    names
        .find(name, side)?
        .ok_or_else(|| format!("there is no \"{}\" in this battle{hint}", text::beginning(name)))
}
