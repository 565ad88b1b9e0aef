//! What each aid asks.

use adjutant_rules::model::forces::Force;

use super::{Asking, Group, Kind, figures::Figure};
use crate::{report::capitalised, web::page::Control};

pub(super) fn group(legend: &str, controls: impl IntoIterator<Item = Control>) -> Group {
    Group { legend: capitalised(legend), controls: controls.into_iter().collect(), is_folded: false }
}

impl Asking<'_> {
    /// None until he has picked the forces.
    pub fn groups(&self, kind: Kind) -> Vec<Group> {
        let Some(mut groups) = self.about(kind) else { return Vec::new() };
        let measure = (kind.has_distances() && self.ground.is_none())
            .then(|| self.one_of("measure", "Distances are in", &[("inches", "Inches"), ("hexes", "Hexes")]));
        let dice = kind.dice().map(|order| {
            let hint = format!("{order} Put spaces between them. The server rolls all that you leave out.");
            self.text("dice", "Your own dice, if you like").hint(hint).class("whole")
        });
        groups.push(group(
            if dice.is_some() { "The roll" } else { "The measure" },
            measure.into_iter().chain(dice),
        ));
        groups.retain(|group| !group.controls.is_empty());
        groups
    }

    fn about(&self, kind: Kind) -> Option<Vec<Group>> {
        let first = self.picked(kind.picks()[0].0)?;
        let own = |figures: &[Figure], more: Vec<Control>| {
            group(&first.name, self.figures(first, figures).into_iter().chain(more))
        };
        let junior = || {
            self.check("junior", "If he is wounded, a junior steps in", self.rules.gestures.juniors_step_in)
        };
        let count = [Figure::Influence, Figure::Benefit, Figure::Passes];
        Some(match kind {
            Kind::Manoeuvre => self.leaders(first),
            Kind::Fire => {
                let target = self.picked("enemy")?;
                let range = self
                    .distance("range", "Range", Some(first.position.hex.distance(target.position.hex)))
                    .required();
                let mut fired_on = self.fighter("enemy", target, kind);
                fired_on.controls.push(self.check(
                    "exposed",
                    "Taken in flank, or crossing",
                    self.is_in_flank(target, first),
                ));
                vec![own(&[Figure::Arm, Figure::Stands], vec![range]), fired_on]
            }
            Kind::Morale => vec![self.fighter("unit", first, kind)],
            Kind::Charge => self.charge(first, self.picked("enemy")?),
            Kind::Rally => {
                std::iter::once(own(&[Figure::Lame], Vec::new())).chain(self.stops(first)).collect()
            }
            Kind::Recovery => {
                let is_there = self.ground.as_ref().is_some_and(|ground| {
                    self.forces
                        .superiors(first)
                        .any(|him| him.position.hex == first.position.hex && him.is_at_his_post(ground.turn))
                });
                let officer = self.check("with-officer", "One of its officers is with it", is_there);
                vec![own(
                    &[Figure::Routed],
                    vec![officer.hint("A unit that is next to the enemy does not roll.")],
                )]
            }
            Kind::Casualty => vec![own(&[], vec![junior()])],
            Kind::Crossing => vec![own(&[], self.crossing(first))],
            Kind::Gesture => {
                self.picked("unit")?;
                let sets = [
                    ("on_to_richmond", "On To Richmond"),
                    ("fire_and_fury", "Fire and Fury"),
                    ("johnny_reb", "Johnny Reb"),
                ];
                let ways = [
                    ("melee", "As melee benefit"),
                    ("passes", "As morale passes"),
                    ("split", "Split: melee first, then a pass"),
                ];
                let taken = self.one_of("taken", "In On To Richmond, he takes his points", &ways);
                let taken = taken.hint("Under Morale passes he can move a point once he has seen the roll.");
                vec![own(&count, vec![self.one_of("rules", "The rules in use", &sets), taken, junior()])]
            }
            Kind::Points => {
                let deeds = [
                    ("spend_a_pass", "Spends a pass, to waive a test"),
                    ("move_to_passes", "Moves a point to his passes"),
                    ("move_to_melee", "Moves a point to melee"),
                ];
                let has = format!(
                    "His melee benefit is {}, and his passes stand at {}.",
                    first.officer.melee_benefit, first.officer.morale_passes
                );
                let deed = self.one_of("deed", "What he does", &deeds);
                vec![own(
                    &count,
                    vec![deed.hint(if self.ground.is_some() { &has } else { "For On To Richmond." })],
                )]
            }
        })
    }

    pub(super) fn troops(&self) -> impl Iterator<Item = &Force> {
        self.forces.troops().into_iter().filter(|unit| !unit.position.off_map)
    }

    fn crossing(&self, unit: &Force) -> Vec<Control> {
        // The far end is taken to be a hex nearer to the enemy than the unit is.
        let enemies = self.troops().filter(|other| other.side != unit.side);
        let nearest =
            enemies.map(|enemy| enemy.position.hex.distance(unit.position.hex).saturating_sub(1)).min();
        let fired = [
            ("nothing", "Nothing, or there is none"),
            ("disordered", "Disorders it"),
            ("thrown_back", "Throws it back"),
        ];
        vec![
            self.check("column", "It is in march column", unit.troops.is_in_column()),
            self.check("short", "It has less than half its move left", false),
            self.distance("range", "Nearest enemy to the far end", nearest).hint("Blank if there is none."),
            self.one_of("fired", "What enemy fire does to it", &fired),
            self.one_of(
                "forms",
                "If it had to fold, it forms again in",
                &[("line", "Line"), ("column", "Column")],
            ),
        ]
    }
}
