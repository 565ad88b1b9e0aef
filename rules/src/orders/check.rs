//! Whether an intent may be sent. Like any dispatch, it is judged only by what its writer knows.

use super::{Intent, Task, Verb};
use crate::{
    model::{forces::Level, map::Map, text},
    state::knowledge::{Friend, View},
};

pub const MOST_STEPS: usize = 12;
const MOST_YARDS: u32 = 125_000;
const UNKNOWN: &str = "it names a force that is not one of your side that you know of";

impl Intent {
    /// Returns it with each place under the name that the map gives it.
    pub fn checked(&self, view: &View, to: &Friend, in_person: bool, map: &Map) -> Result<Self, String> {
        if !(1..=MOST_STEPS).contains(&self.steps.len()) {
            return Err(format!("it needs from 1 to {MOST_STEPS} steps"));
        }
        for part in &self.leave {
            let part = view.addressee(part).map_err(|_| UNKNOWN)?;
            if !view.superiors(part).any(|above| above.id == to.id) {
                return Err(format!("{} cannot leave {} behind, who is not under him", to.name, part.name));
            }
        }
        let checked = |(number, step): (usize, &Task)| {
            step.checked(view, to, in_person, map).map_err(|why| format!("step {number}: {why}"))
        };
        Ok(Self { steps: (1..).zip(&self.steps).map(checked).collect::<Result<_, _>>()?, ..self.clone() })
    }
}

impl Task {
    /// Nothing may be said that would go unheeded, for the read-back would then mislead.
    fn check_shape(&self) -> Result<(), String> {
        let points = [self.place.is_some(), self.hex.is_some(), self.enemy.is_some()]
            .into_iter()
            .filter(|&is| is)
            .count();
        let has_ground =
            self.has_a_place() || self.by.is_some() || self.road.or(self.facing).or(self.line).is_some();
        let goes_by_its_front = points == 0 && matches!(self.verb, Verb::Move | Verb::Scout | Verb::Withdraw);
        if points > 1 || self.enemy.is_some() && self.direction.is_some() {
            Err("it can have only one of a place, a hex and an enemy, and an enemy takes no direction"
                .to_owned())
        } else if has_ground && !self.verb.takes_a_place() {
            Err(format!("to {} takes no place, road or facing", self.verb))
        } else if self.force.is_some() && !matches!(self.verb, Verb::Support | Verb::Attach) {
            Err("only to support or to attach names a force".to_owned())
        } else if self.facing.is_some() && self.line.is_some() {
            Err("give a facing or the run of the line, but not both".to_owned())
        } else if self.yards.is_some() && self.direction.is_none() && !goes_by_its_front {
            Err("a distance needs a direction".to_owned())
        } else if self.yards > Some(MOST_YARDS) {
            Err(format!("a distance is at most {MOST_YARDS} yards"))
        } else {
            Ok(())
        }
    }

    pub(super) fn checked(
        &self,
        view: &View,
        to: &Friend,
        in_person: bool,
        map: &Map,
    ) -> Result<Self, String> {
        let named = |name: &String| {
            let place = map
                .place(name)
                .ok_or_else(|| format!("there is no \"{}\" on the map", text::beginning(name)))?;
            Ok::<_, String>(place.name.to_owned())
        };
        if let Some(hex) = self.hex {
            in_person.then_some(()).ok_or("a hex can be named only in person")?;
            map.check(hex)?;
        }
        if self
            .enemy
            .is_some_and(|hex| self.verb != Verb::Attack || !view.foes.iter().any(|foe| foe.hex == hex))
        {
            return Err("only an attack can name an enemy, and only one that is on your map".to_owned());
        }
        self.check_shape()?;
        let friend = self.force.as_ref().map(|id| view.known(id).ok_or(UNKNOWN)).transpose()?;
        match (self.verb, friend) {
            (Verb::Move | Verb::Scout, _)
                if !self.has_a_place() && self.road.is_none() && self.yards.is_none() =>
            {
                return Err(format!("say where he is to {}", self.verb));
            }
            (Verb::Support | Verb::Attach, None) => return Err("it must name a friendly force".to_owned()),
            (Verb::Support | Verb::Attach, Some(friend)) if friend.id == to.id => {
                return Err("it must name another force than his own".to_owned());
            }
            (Verb::Attach, Some(command)) => check_attachment(view, to, command)?,
            _ => {}
        }
        Ok(Self {
            place: self.place.as_ref().map(named).transpose()?,
            by: self.by.as_ref().map(named).transpose()?,
            ..self.clone()
        })
    }
}

/// Rule 5. That a unit can be attached too is rule 9's.
fn check_attachment(view: &View, part: &Friend, command: &Friend) -> Result<(), &'static str> {
    match (part.level, command.level) {
        _ if view.own.level < Level::Corps => {
            Err("only a corps or army commander may attach a force to another command")
        }
        (Level::Division, Level::Corps)
        | (Level::Brigade, Level::Division)
        | (Level::Unit, Level::Brigade | Level::Division) => Ok(()),
        _ => Err(
            "a division can be attached to a corps, a brigade to a division, and a unit to a brigade or division",
        ),
    }
}
