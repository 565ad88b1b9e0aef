//! The manoeuvre roll, an officer at risk and the ride to rally, as aids.

use super::Bench;
use crate::{
    combat::leaders,
    log::aid::{Attachment, Leader},
    model::{
        distance::Distance,
        forces::{Force, Level, Piece, Roster},
        ids::ForceId,
        text::count,
    },
};

const MOST_STOPS: usize = 20;

impl Attachment {
    pub fn of(officer: &Force, brigade: &Force, forces: &Roster) -> Self {
        match officer.officer.rides_with.as_ref().and_then(|id| forces.get(id)) {
            None => Self::Unattached,
            Some(unit) if unit.id == brigade.id || forces.is_under(unit, &brigade.id) => Self::ToThisBrigade,
            Some(_) => Self::Elsewhere,
        }
    }
}

impl Bench<'_> {
    pub(super) fn manoeuvre(&mut self, id: &ForceId, leaders: &[Leader]) -> Result<String, String> {
        let (brigade, rules, turn) = (self.force(id)?, &self.umpire.rules.leaders, self.umpire.now.turn);
        let (forces, are_troops) = (&*self.forces, self.forces.which_are_troops());
        if forces[brigade].level > Level::Brigade && !are_troops[brigade] {
            return Err(format!("{} commands more than a brigade. Roll for each of his", self.name(brigade)));
        }
        let is_of_it = |&unit: &Piece| {
            let force = &forces[unit];
            are_troops[unit]
                && force.troops.bears_arms()
                && !force.position.off_map
                && (unit == brigade || forces.is_under(force, id))
        };
        let units: Vec<Piece> = forces.pieces().filter(is_of_it).collect();
        let Some(leading) = units.first().map(|&unit| forces[unit].id.clone()) else {
            return Err(format!(
                "{} has no infantry or cavalry, and batteries do not roll",
                self.name(brigade)
            ));
        };
        let mut in_reach = Vec::new();
        for leader in leaders {
            let officer = self.force(&leader.officer)?;
            if !self.forces.is_under(&self.forces[brigade], &leader.officer) {
                return Err(format!(
                    "{} is not above {} in its chain",
                    self.name(officer),
                    self.name(brigade)
                ));
            }
            if Attachment::of(&self.forces[officer], &self.forces[brigade], self.forces) != leader.attachment
            {
                self.forces[officer].officer.rides_with =
                    (leader.attachment == Attachment::ToThisBrigade).then(|| leading.clone());
            }
            let why_not = match leader.attachment {
                _ if self.forces[officer].officer.is_wounded(turn) => "is wounded",
                Attachment::ToThisBrigade => continue,
                Attachment::Elsewhere => "is attached to another brigade",
                _ if leader.inches.is_none_or(|inches| !inches.is_within(rules.range)) => "is out of range",
                _ if !leader.is_in_sight => "is out of sight",
                Attachment::Unattached => {
                    in_reach.push(&leader.officer);
                    continue;
                }
            };
            // The influence of one who was hit in this turn holds until its end.
            let is_near =
                leader.is_in_sight && leader.inches.is_some_and(|inches| inches.is_within(rules.range));
            in_reach
                .extend((is_near && leader.attachment == Attachment::Unattached).then_some(&leader.officer));
            self.note(brigade, format!("{} {why_not}, and gives no leader's bonus.", self.name(officer)));
        }
        let modifiers = leaders::modifiers(self.forces, &self.forces[brigade], turn, rules, |him| {
            in_reach.contains(&&him.id)
        });
        let sum = modifiers.sum();
        let actions = self.umpire.actions(self.forces, brigade, &units, modifiers);
        let total = self.umpire.log.last().and_then(|event| event.roll.as_ref()).map_or(0, |roll| roll.total);
        if actions == 0 {
            self.show_deed(brigade, "hangs back");
        }
        Ok(format!("Its leaders give {sum:+}, and the roll comes to {total}: {}.", count(actions, "action")))
    }

    pub(super) fn casualty(&mut self, id: &ForceId) -> Result<String, String> {
        let officer = self.officer(id)?;
        let name = self.name(officer);
        if self.forces[officer].level == Level::Unit {
            return Err(format!("{name} is a unit. Choose the officer who is with it"));
        }
        Ok(format!("{name} is {}.{}", self.umpire.casualty(self.forces, officer), self.absence(officer)))
    }

    /// How long he is out, if he has just been wounded.
    pub(super) fn absence(&self, officer: Piece) -> String {
        let next = self.umpire.now.turn + 1;
        let back = self.forces[officer].officer.wounded_until.filter(|&back| back > next);
        back.map_or(String::new(), |back| {
            format!(" He is out for {}, and his command counts as detached.", count(back - next, "turn"))
        })
    }

    pub(super) fn rally(&mut self, id: &ForceId, stops: &[(ForceId, Distance)]) -> Result<String, String> {
        let officer = self.officer(id)?;
        if !(1..=MOST_STOPS).contains(&stops.len()) {
            return Err(format!(
                "Give the distance to each unit that he is to visit: from 1 to {MOST_STOPS} of them"
            ));
        }
        let mut legs: Vec<(Piece, Distance)> = Vec::new();
        for (unit, inches) in stops {
            let unit = self.unit(unit)?;
            self.require_sides(officer, unit, true)?;
            if legs.iter().any(|&(visited, _)| visited == unit) {
                return Err(format!(
                    "{} is on his ride twice, and after a failure he must ride on",
                    self.name(unit)
                ));
            }
            legs.push((unit, *inches));
        }
        let mut ride = u32::from(self.umpire.ride(&self.forces[officer]).0);
        if self.forces[officer].officer.lame {
            ride /= 2;
            self.note(officer, format!("He has half his movement: {ride} inches."));
        }
        let (mut left, mut reached, mut removed) = (Distance::inches(ride), 0, 0);
        for (unit, inches) in legs {
            let Some(rest) = left.checked_sub(inches) else {
                self.note(
                    officer,
                    format!("He has {left} inches left, and {} is {inches} further on.", self.name(unit)),
                );
                break;
            };
            (left, reached) = (rest, reached + 1);
            removed += u32::from(self.umpire.rally(self.forces, officer, unit));
            self.take_stock(unit);
        }
        self.show_deed(officer, "rides among his men to rally them");
        Ok(format!(
            "With a ride of {ride} inches he reaches {}, and removes {}.",
            count(reached, "unit"),
            count(removed, "marker")
        ))
    }
}
