//! What can be wrong with a scenario's opening plans.

use adjutant_rules::{
    model::{
        forces::{Force, Roster},
        side::Side,
        stakes::{OpeningOrder, OpeningPlan},
        text,
    },
    orders::{hex_numbers, hex_numbers::Finding, reader::Reader},
    state::{view::View, world::World},
};

use super::Battle;
use crate::report::wording::Worded;

const MOST_PLANS: usize = 100;

fn orders(plans: &[OpeningPlan]) -> impl Iterator<Item = (String, &OpeningPlan, &OpeningOrder)> {
    plans.iter().flat_map(|plan| {
        (1..).zip(&plan.orders).map(move |(number, order)| {
            (format!("plan \"{}\": order {number}", text::beginning(&plan.name)), plan, order)
        })
    })
}

pub(super) fn faults(plans: &[OpeningPlan], sides: &[Side], forces: &Roster) -> Vec<String> {
    let mut faults = Vec::from_iter(
        (plans.len() > MOST_PLANS).then(|| format!("plans: a scenario has at most {MOST_PLANS}")),
    );
    let strangers = plans.iter().filter(|plan| sides.iter().all(|side| side.id != plan.side));
    faults.extend(strangers.map(|plan| {
        format!(
            "plan \"{}\": its side \"{}\" is not one of the sides",
            text::beginning(&plan.name),
            plan.side
        )
    }));
    for (place, plan, order) in orders(plans) {
        let why = match forces.get(&order.to) {
            None => format!("there is no force with the id \"{}\"", order.to),
            Some(reader) if reader.side != plan.side => format!("{} is of another side", reader.name),
            Some(_) if order.text.trim().is_empty() || text::is_too_long(&order.text) => {
                "its text has 1 to 20,000 characters".to_owned()
            }
            Some(_) => continue,
        };
        faults.push(format!("{place}: {why}"));
    }
    faults
}

/// Warnings of the orders that would not be sent, or not wholly understood. A renamed landmark is enough for that, so they are no faults.
pub fn unread_orders(battle: &Battle, world: &World) -> Vec<String> {
    let why_not = |order: &OpeningOrder| {
        let reader = world.forces.get(&order.to)?;
        let chief: Option<&Force> = world.forces.superiors(reader).filter(|above| above.seat).last();
        let Some(view) = chief.map(|chief| View::of(world, chief, &battle.rules)) else {
            return Some(format!("no seat is above {}, so nobody would give it", reader.name));
        };
        let Ok(to) = view.addressee(&order.to) else {
            return Some(format!("{} is not on the field at the start", reader.name));
        };
        let read = Reader::new(&view, to, false, &battle.map).read(&order.text);
        match read.doubts.first() {
            _ if matches!(hex_numbers::find(&order.text, &battle.map), Finding::Named(_)) => {
                Some("a written order may not name a hex".to_owned())
            }
            Some(doubt) => Some(format!(
                "“{}” is not understood: {}",
                text::beginning(&doubt.words),
                doubt.reason.words()
            )),
            None => read.intent.is_none().then(|| "it holds no step".to_owned()),
        }
    };
    orders(&battle.plans)
        .filter_map(|(place, _, order)| Some(format!("{place}: {}", why_not(order)?)))
        .collect()
}
