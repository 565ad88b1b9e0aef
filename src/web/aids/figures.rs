//! With no game, plain figures stand in for forces. Each force has the name of the field that would pick it.

use std::ops::RangeInclusive;

use adjutant_rules::model::{
    figures::combat::CombatRules,
    forces::{Arm, Chain, Force, Formation, Level, Personality, Roster},
    map::Hex,
};
use strum::IntoEnumIterator;

use super::{Asking, Kind};
use crate::{
    app::{Error, Result},
    report::capitalised,
    web::page::{Choice, Control, Form},
};

pub const STOPS: usize = 6;
const SUPPORTS: usize = 4;
const FULL_STANDS: i32 = 4;

#[derive(Clone, Copy)]
pub enum Figure {
    Arm,
    Stands,
    Markers,
    StandsLost,
    Heart,
    Column,
    Routed,
    Chart,
    Exceptional,
    Influence,
    Benefit,
    Passes,
    Lame,
}

impl Figure {
    /// The end of its field's name, and its label.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Arm => ("arm", "Arm"),
            Self::Stands => ("stands", "Stands"),
            Self::Markers => ("markers", "Markers"),
            Self::StandsLost => ("lost", "Stands lost"),
            Self::Heart => ("heart", "Morale from gestures"),
            Self::Column => ("column", "In march column"),
            Self::Routed => ("routed", "Routed, and not just disrupted"),
            Self::Chart => ("chart", "Commander's chart"),
            Self::Exceptional => ("exceptional", "Exceptional"),
            Self::Influence => ("influence", "Influence"),
            Self::Benefit => ("benefit", "Melee benefit"),
            Self::Passes => ("passes", "Morale passes"),
            Self::Lame => ("lame", "He has half his movement"),
        }
    }

    fn field(self, force: &Force) -> String {
        format!("{}-{}", force.id, self.words().0)
    }
}

impl Asking<'_> {
    /// In a game there are none to ask for.
    pub(super) fn figures(&self, force: &Force, figures: &[Figure]) -> Vec<Control> {
        let control = |&figure: &Figure| {
            let (name, label) = (figure.field(force), figure.words().1);
            match figure {
                Figure::Arm => {
                    self.select(&name, label, Choice::of([Arm::Infantry, Arm::Cavalry, Arm::Artillery]), "")
                }
                Figure::Chart => {
                    let mut charts = Choice::of(Personality::iter());
                    let is_chief = force.level == Level::Army;
                    charts.extend((!is_chief).then(|| Choice::new("none", "It has no commander")));
                    let label = if is_chief { "Chief's chart" } else { "Division commander's chart" };
                    self.select(&name, label, charts, &self.rules.morale.usual_chart.to_string())
                }
                Figure::Column | Figure::Routed | Figure::Exceptional | Figure::Lame => {
                    self.check(&name, label, false)
                }
                Figure::Stands => self.number(&name, label, Some(FULL_STANDS)),
                _ => self.number(&name, label, Some(0)),
            }
        };
        figures.iter().filter(|_| self.ground.is_none()).map(control).collect()
    }
}

pub fn forces(kind: Kind, query: &Form, rules: &CombatRules) -> Result<Roster> {
    let called = |field: &str| {
        kind.picks()
            .iter()
            .find(|(pick, _)| *pick == field)
            .map_or("the unit".to_owned(), |(_, label)| label.to_lowercase())
    };
    let force = |id: &str, name: &str, level: Level, commander: &str| Force {
        chain: Chain { commander: (!commander.is_empty()).then(|| commander.into()), ..Chain::default() },
        ..Force::new(id.into(), name.to_owned(), id.starts_with("enemy").to_string().into(), level, Hex(0, 0))
    };
    let chief = if kind == Kind::Morale { "the commander-in-chief" } else { "the army commander" };
    let mut forces = vec![
        force("army", chief, Level::Army, ""),
        force("corps", "the corps commander", Level::Corps, "army"),
        force("division", "the division commander", Level::Division, "corps"),
        force("brigade", "the brigade's commander", Level::Brigade, "division"),
        force("unit", &called("unit"), Level::Unit, "brigade"),
        force("officer", "the officer", Level::Division, "corps"),
        force("junior", "the next in rank", Level::Brigade, "officer"),
        force("enemy-division", "the division commander", Level::Division, ""),
        force("enemy-brigade", "the brigade's commander", Level::Brigade, "enemy-division"),
        force("enemy", &called("enemy"), Level::Unit, "enemy-brigade"),
    ];
    forces.extend(
        (1..=STOPS).map(|n| force(&format!("stop-{n}"), &format!("unit {n}"), Level::Unit, "junior")),
    );
    for (id, whose, commander) in
        [("support", "attacker", "division"), ("enemy-support", "defender", "enemy-division")]
    {
        let support =
            |n| force(&format!("{id}-{n}"), &format!("{whose}'s support {n}"), Level::Unit, commander);
        forces.extend((1..=SUPPORTS).map(support));
    }
    for force in &mut forces {
        fill_in(force, query, rules)?;
        force.troops.disrupted = kind == Kind::Recovery;
    }
    Ok(forces.into())
}

fn fill_in(force: &mut Force, query: &Form, rules: &CombatRules) -> Result<()> {
    let blank = force.clone();
    let number = |figure: Figure, range: RangeInclusive<i32>, usual: i32| {
        let label = format!("{}, {}", capitalised(&blank.name), figure.words().1.to_lowercase());
        let number = query.number(&figure.field(&blank), &label)?.unwrap_or(usual);
        let fault =
            || Error::invalid(format!("{label}: give a number from {} to {}.", range.start(), range.end()));
        range.contains(&number).then_some(number).ok_or_else(fault)
    };
    let has = |figure: Figure| query.has(&figure.field(&blank));
    let points = |figure: Figure| number(figure, -99..=99, 0).map(|points| points as i8);
    if force.level == Level::Unit {
        force.troops.arm = has(Figure::Arm).then(|| query.choice(&Figure::Arm.field(&blank))).transpose()?;
        let bound = &rules.bound;
        let to_a_stand = if force.troops.is_guns() {
            u32::from(bound.guns_to_a_stand)
        } else {
            bound.men_to_a_stand.into()
        };
        force.troops.strength = Some(number(Figure::Stands, 1..=99, FULL_STANDS)? as u32 * to_a_stand);
        force.troops.markers =
            number(Figure::Markers, 0..=i32::from(bound.marker_that_takes_a_stand) - 1, 0)? as u8;
        force.troops.stands_lost = number(Figure::StandsLost, 0..=99, 0)? as u8;
        (force.troops.heart, force.troops.heart_until) = (points(Figure::Heart)?, Some(1));
        (force.troops.formation, force.troops.routed) =
            (has(Figure::Column).then_some(Formation::Column), has(Figure::Routed));
        return Ok(());
    }
    match query.text(&Figure::Chart.field(&blank)) {
        "" => {}
        // Out for good, and with no junior in his place.
        "none" => force.officer.wounded_until = Some(u32::MAX),
        _ => force.officer.personality = Some(query.choice(&Figure::Chart.field(&blank))?),
    }
    (force.officer.exceptional, force.officer.lame) = (has(Figure::Exceptional), has(Figure::Lame));
    (force.officer.influence, force.officer.melee_benefit) =
        (points(Figure::Influence)?, points(Figure::Benefit)?);
    force.officer.morale_passes = points(Figure::Passes)?;
    Ok(())
}

/// What the next roll's form shows in place of what he typed: the officer's new count, and no dice.
pub fn carried(after: &Roster) -> Vec<(String, String)> {
    let count = after.get(&"officer".into()).into_iter().flat_map(|him| {
        [
            (Figure::Influence, him.officer.influence),
            (Figure::Benefit, him.officer.melee_benefit),
            (Figure::Passes, him.officer.morale_passes),
        ]
        .map(|(figure, points)| (figure.field(him), points.to_string()))
    });
    count.chain([("dice".to_owned(), String::new())]).collect()
}
