//! The controls of an aid's form, filled in from the map or from the last roll.

use std::fmt::Display;

use adjutant_rules::{
    model::{
        clock::Turn,
        figures::combat::CombatRules,
        forces::{Force, Roster},
        map::Map,
    },
    state::sight::Sight,
};

use crate::web::page::{Choice, Control, Fields, Form};

/// What a game adds to the forces.
pub struct Ground<'a> {
    pub map: &'a Map,
    pub sight: Sight<'a>,
    pub turn: Turn,
}

pub struct Asking<'a> {
    pub form: Fields,
    pub query: &'a Form,
    /// Values that take the place of the query's.
    pub carried: &'a [(String, String)],
    pub forces: &'a Roster,
    pub rules: &'a CombatRules,
    pub ground: Option<Ground<'a>>,
}

pub struct Group {
    pub legend: String,
    pub controls: Vec<Control>,
    /// Seldom needed, and not in use.
    pub is_folded: bool,
}

impl Asking<'_> {
    fn kept(&self, name: &str, usual: String) -> String {
        let carried = self.carried.iter().find(|(field, _)| field == name).map(|(_, value)| value);
        carried.or(self.query.all(name).first()).cloned().unwrap_or(usual)
    }

    pub(super) fn text(&self, name: &str, label: &str) -> Control {
        self.form.text(name, label).value(self.kept(name, String::new()))
    }

    pub(super) fn number(&self, name: &str, label: &str, usual: Option<impl Display>) -> Control {
        let usual = usual.map(|number| number.to_string()).unwrap_or_default();
        self.form.input("number", name, label).value(self.kept(name, usual))
    }

    /// The map's distance in hexes is shown in the measure that he has chosen.
    pub(super) fn distance(&self, name: &str, label: &str, hexes: Option<u32>) -> Control {
        let (measure, each) = if self.query.text("measure") == "hexes" {
            ("hexes", 1)
        } else {
            ("inches", self.rules.inches_to_a_hex)
        };
        let label = if self.ground.is_some() { format!("{label}, in {measure}") } else { label.to_owned() };
        let on_the_map = hexes.filter(|_| self.ground.is_some()).map(|hexes| hexes * u32::from(each));
        let usual = on_the_map.map(|distance| distance.to_string()).unwrap_or_default();
        self.form.input("decimal", name, label).value(self.kept(name, usual))
    }

    pub(super) fn check(&self, name: &str, label: &str, usual: bool) -> Control {
        self.form.check(name, label).on(usual || self.query.has(name)).class("whole")
    }

    pub(super) fn select(&self, name: &str, label: &str, choices: Vec<Choice>, usual: &str) -> Control {
        self.form.select(name, label, choices).value(self.kept(name, usual.to_owned())).class("whole")
    }

    /// The first is the usual one.
    pub(super) fn one_of(&self, name: &str, label: &str, choices: &[(&str, &str)]) -> Control {
        self.select(name, label, choices.iter().map(|(value, words)| Choice::new(value, words)).collect(), "")
    }

    pub(super) fn picked(&self, field: &str) -> Option<&Force> {
        self.forces.get(&super::reading::picked(self.query, field))
    }
}
