//! All that one officer has to go on as he writes.

use std::collections::BTreeSet;

use super::named::Named;
use crate::{
    model::{
        clock::Moment,
        figures::Rules,
        forces::{Arm, Level, Personality, Roster},
        ids::ForceId,
        map::Hex,
        text,
    },
    state::{
        dispatch::Enclosure,
        knowledge::{Friend, Return, Sighting, rounded},
        strength::Strength,
        view::{Returns, View},
    },
};

pub struct Facts {
    pub officer: ForceId,
    pub named: Named,
    pub temper: Option<Personality>,
    pub at: Moment,
    /// Where he says that he is, if not among his troops.
    pub hex: Hex,
    pub is_with_his_troops: bool,
    /// His troops, his officers and the enemy.
    pub known: Enclosure,
    /// Those directly under him, each with the returns of its units.
    pub parts: Vec<(Named, Vec<Return>)>,
    /// The regiments of other commands, each by the name of its brigade.
    pub neighbours: Vec<(Named, Hex)>,
}

impl Facts {
    pub fn in_view(view: &View, returns: &Returns, temper: Option<Personality>, rules: &Rules) -> Self {
        let own = &view.own.id;
        let is_fresh = |news: Moment| news.turn + u32::from(rules.general.trusts_news_for) >= view.now.turn;

        let (his, others): (Vec<&Friend>, Vec<&Friend>) =
            view.friends.iter().filter(|friend| !friend.gone).partition(|friend| view.is_under_him(friend));
        let neighbour = |unit: &&Friend| {
            let is_armed = unit.level == Level::Unit && unit.arm.is_none_or(Arm::bears_arms);
            let brigade = view.superiors(unit).next().filter(|above| above.level == Level::Brigade);
            (is_armed && is_fresh(unit.as_of)).then(|| (brigade.unwrap_or(unit).into(), unit.hex))
        };
        let foes = view.foes.iter().filter(|foe| is_fresh(foe.as_of)).cloned();
        // He cannot tell one of them from another, so they go by number.
        let sees =
            (0..).zip(foes).map(|(number, foe)| Sighting { force: format!("{own}/{number}").into(), foe });
        let part = |part: &Friend| (part.into(), returns.units(&part.id).map(|(_, unit)| *unit).collect());
        Self {
            officer: own.clone(),
            named: (&view.own).into(),
            temper,
            at: view.now,
            hex: view.own.hex,
            is_with_his_troops: true,
            known: Enclosure {
                sees: sees.collect(),
                friends: his.into_iter().filter(|friend| friend.level != Level::Unit).cloned().collect(),
                returns: returns.units(own).map(|(id, unit)| (id.clone(), *unit)).collect(),
                gists: Vec::new(),
            },
            parts: view.directly_under(own).map(part).collect(),
            neighbours: others.iter().filter_map(neighbour).collect(),
        }
    }

    /// A poltroon sees more men than there are, and a firebrand fewer. Anybody can count guns.
    pub fn in_his_telling(mut self, rules: &Rules) -> Self {
        if let Some(&percent) = self.temper.and_then(|temper| rules.reports.enemy_percent.get(&temper)) {
            let foes = self.known.sees.iter_mut().map(|sighting| &mut sighting.foe);
            for foe in foes.filter(|foe| !foe.arm.is_some_and(Arm::is_guns)) {
                foe.size = foe.size.map(|men| rounded(men.saturating_mul(percent.into()) / 100));
            }
        }
        self
    }

    /// The formations under him whose officers a text names, as he knows them.
    pub fn named_in(&self, text: &str, forces: &Roster) -> Vec<(Named, Strength)> {
        let words: BTreeSet<String> =
            text.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect();
        let is_named = |officer: &&Friend| {
            let surname = text::last_word(&officer.name).to_lowercase();
            words.contains(&surname) && surname != officer.level.to_string()
                || text.to_lowercase().contains(&officer.name.to_lowercase())
        };
        let strength = |officer: &Friend| {
            let is_his = |id: &ForceId| {
                *id == officer.id || forces.get(id).is_some_and(|unit| forces.is_under(unit, &officer.id))
            };
            let units: Vec<Return> =
                self.known.returns.iter().filter(|(id, _)| is_his(id)).map(|(_, unit)| *unit).collect();
            Some((officer.into(), Strength::of(&units)?))
        };
        self.known.friends.iter().filter(is_named).filter_map(strength).collect()
    }

    /// Where his regiments stand, or his guns if he has none, or else he himself.
    pub fn ground(&self) -> Vec<Hex> {
        let hexes = |is_wanted: fn(&Return) -> bool| {
            let units = self
                .known
                .returns
                .iter()
                .map(|(_, unit)| unit)
                .filter(|unit| unit.stands() && is_wanted(unit));
            Some(units.map(|unit| unit.hex).collect::<Vec<_>>()).filter(|hexes| !hexes.is_empty())
        };
        hexes(Return::bears_arms).or_else(|| hexes(|_| true)).unwrap_or_else(|| vec![self.hex])
    }
}
