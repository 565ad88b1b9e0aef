//! What fire, a morale test and a charge ask about the units in them.

use adjutant_rules::{
    combat::morale,
    model::{
        forces::{Force, Level},
        map::{Direction, Terrain},
    },
};

use super::{Asking, Group, Kind, figures::Figure, questions::group, reading::SPARE_ROWS};
use crate::{
    report::capitalised,
    web::page::{Choice, Control},
};

const MOST_NEAR: usize = 30;
const FIGHTER: [Figure; 6] =
    [Figure::Arm, Figure::Stands, Figure::Markers, Figure::StandsLost, Figure::Heart, Figure::Column];

impl Asking<'_> {
    pub(super) fn is_in_flank(&self, target: &Force, enemy: &Force) -> bool {
        let is_in_front = |front: Direction| {
            (-1..=1).any(|turn| front.turned(turn) == target.position.hex.side_toward(enemy.position.hex))
        };
        target.position.hex != enemy.position.hex
            && target.position.facing.is_some_and(|front| !is_in_front(front))
    }

    /// A unit that may test its morale.
    pub(super) fn fighter(&self, role: &str, unit: &Force, kind: Kind) -> Group {
        let is_a_test = kind == Kind::Morale;
        let mut controls = self.figures(unit, if is_a_test { &FIGHTER[2..5] } else { &FIGHTER[..] });
        let division = self.forces.superiors(unit).find(|him| him.level == Level::Division);
        controls.extend(division.into_iter().flat_map(|him| self.figures(him, &[Figure::Chart])));
        if let Some(chief) =
            morale::chief_of(self.forces, unit).filter(|_| is_a_test || self.ground.is_some())
        {
            controls.extend(self.figures(chief, &[Figure::Chart]));
            let label = format!("Distance to {}", chief.name);
            let hint = format!("He may lend his chart within {} inches.", self.rules.morale.chief_within);
            let far = self.distance(
                &format!("{role}-chief"),
                &label,
                Some(chief.position.hex.distance(unit.position.hex)),
            );
            let choices = [
                ("chooses", "Takes the better chart"),
                ("lends", "Uses his own chart"),
                ("near", "Leaves the division's"),
            ];
            let choices = choices.map(|(value, words)| Choice::new(value, words)).into();
            let usual = if chief.officer.lends_chart { "lends" } else { "" };
            controls.extend([
                far.hint(hint),
                self.select(&format!("{role}-choice"), "If near enough, the chief", choices, usual),
            ]);
        }
        if is_a_test {
            return group(&unit.name, controls);
        }
        if role == "enemy" {
            let terrain = self.ground.as_ref().map(|ground| ground.map.terrain_at(unit.position.hex));
            let is_covered = terrain.is_some_and(|terrain| terrain.is_cover() || terrain == Terrain::Rough);
            controls.push(self.check("enemy-cover", "In cover", is_covered));
        }
        let is_with_it = |him: &Force| him.officer.rides_with.as_ref() == Some(&unit.id);
        let may_be = |him: &&Force| match &self.ground {
            Some(ground) => {
                him.is_at_his_post(ground.turn) && (is_with_it(him) || self.forces.is_under(unit, &him.id))
            }
            None => division.is_some_and(|commander| commander.id == him.id),
        };
        for him in self.forces.iter().filter(may_be) {
            let label = format!("{} is attached to it", capitalised(&him.name));
            controls.push(self.check(&format!("{role}-with-{}", him.id), &label, is_with_it(him)));
            controls.extend(self.figures(him, if kind == Kind::Charge { &[Figure::Benefit] } else { &[] }));
        }
        group(&unit.name, controls)
    }

    pub(super) fn charge(&self, attacker: &Force, defender: &Force) -> Vec<Group> {
        let manner = [
            self.check("flank", "It strikes a flank", self.is_in_flank(defender, attacker)),
            self.check("surprise", "The defender is surprised, and loses his first step", false),
            self.check("crossing", "It is over a bridge or ford", false),
            self.check("melee-only", "Skip the exchange, and go to the melee", false),
        ];
        let mut groups = vec![
            self.fighter("unit", attacker, Kind::Charge),
            self.fighter("enemy", defender, Kind::Charge),
            group("The charge", manner),
        ];
        let others = self.troops().filter(|unit| unit.id != attacker.id && unit.id != defender.id);
        if self.ground.is_none() {
            groups.extend(others.filter(|unit| unit.id.as_str().contains("support")).map(|unit| {
                let name = format!("near-{}", unit.id);
                let far = self
                    .distance(&name, "Distance from the defender", None)
                    .hint("Blank if there is no such unit.");
                let figures =
                    self.figures(unit, &[Figure::Arm, Figure::Stands, Figure::Markers, Figure::Column]);
                Group {
                    is_folded: !self.query.has(&name),
                    ..group(&unit.name, std::iter::once(far).chain(figures))
                }
            }));
            return groups;
        }
        let widest = self
            .rules
            .bound
            .radius
            .rows()
            .iter()
            .map(|row| self.rules.hexes(row.result.0))
            .max()
            .unwrap_or(0);
        let mut others: Vec<(u32, &Force)> =
            others.map(|unit| (unit.position.hex.distance(defender.position.hex), unit)).collect();
        others.sort_by_key(|&(hexes, _)| hexes);
        let (near, far) =
            others.split_at(others.partition_point(|&(hexes, _)| hexes <= widest).min(MOST_NEAR));
        let mut controls: Vec<Control> = near
            .iter()
            .map(|(hexes, unit)| self.distance(&format!("near-{}", unit.id), &unit.name, Some(*hexes)))
            .collect();
        let far: Vec<Choice> = far.iter().map(|(_, unit)| Choice::new(&unit.id, &unit.name)).collect();
        for row in (1..=SPARE_ROWS).take(far.len()) {
            controls
                .push(self.select(&format!("stop-{row}"), "Another unit", far.clone(), "").or_none("None"));
            controls.push(self.distance(&format!("leg-{row}"), "Its distance", None));
        }
        groups.push(group("Others, by distance from the defender; blank to leave one out", controls));
        groups
    }
}
