//! The field as one officer believes it to be. It is made from his view, which cannot reach the true world.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{figures::Rules, forces::Level, map::Map, stakes::Objective},
    reports::Named,
    state::{
        knowledge::{Doing, Friend, UnitState},
        view::{Returns, View},
    },
};
use kurbo::Point;

use super::{
    Ground,
    grid::{self, ROW, centre},
    marks,
    scene::{Frame, Overlay, Scene, Thing},
    sign::Sign,
    troops::{Marked, Troops, enemy::Enemy},
};
use crate::report::{Desk, wording::officers::Pen};

/// A regiment is taken to have gone with its commander, once he is known to be so far from where it was.
const LEFT_BEHIND: u32 = 6;
/// His map opens on those of his troops, and of the enemy in sight, who are within so many hexes of him.
const OPENS_ON_FRIENDS: u32 = 24;
const OPENS_ON_FOES: u32 = 12;

#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub view: &'a View,
    pub returns: &'a Returns,
    pub side: usize,
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub objectives: &'a [Objective],
}

impl<'a> Known<'a> {
    pub fn of(desk: &'a Desk) -> Self {
        let Desk { view, returns, side_place, map, rules, objectives, .. } = desk;
        Self { view, returns, side: *side_place, map, rules, objectives }
    }

    /// With what has changed since `before`, if he had an earlier report.
    pub fn scene(self, before: Option<&View>) -> Scene {
        let (view, ground) = (self.view, Ground::of(self.map));
        let troops = self.troops(&ground, |friend| self.about(friend));
        let friends: Vec<Point> =
            self.marked().filter(|friend| !friend.gone).map(|friend| centre(friend.hex)).collect();
        let enemy = Enemy {
            foes: &view.foes,
            side: usize::from(self.side == 0),
            now: view.now,
            map: self.map,
            friends: &friends,
        };
        let changes = before.map(|before| self.changes(before, &troops, &ground)).unwrap_or_default();
        let things = [marks::objectives(self.objectives, self.map), changes, enemy.things(), troops.things()];
        Scene { frame: self.frame(), things: things.into_iter().flatten().collect() }
    }

    fn marked(self) -> impl Iterator<Item = &'a Friend> {
        let view = self.view;
        let is_worth_marking = move |friend: &&Friend| {
            let is_his_own = friend.commander.as_ref() == Some(&view.own.id);
            if friend.level != Level::Unit {
                return !friend.gone
                    || is_his_own
                    || view.own.commander.as_ref() == Some(&friend.id)
                    || view.directly_under(&friend.id).any(|part| !part.gone);
            }
            let has_left =
                |head: &Friend| head.as_of > friend.as_of && head.hex.distance(friend.hex) > LEFT_BEHIND;
            !friend.gone && (is_his_own || !view.superiors(friend).next().is_some_and(has_left))
        };
        view.friends.iter().filter(is_worth_marking).chain((!view.is_off_map).then_some(&view.own))
    }

    fn state(self, unit: &Friend) -> Option<UnitState> {
        self.returns.units(&unit.id).find(|(id, _)| **id == unit.id).and_then(|(_, known)| known.state)
    }

    fn troops(self, ground: &Ground, about: impl Fn(&Friend) -> String) -> Troops<'a> {
        let marked = self.marked().map(|force| Marked {
            force,
            side: self.side,
            about: about(force),
            is_reader: force.id == self.view.own.id,
            beside: self.state(force).and_then(|state| match state.doing {
                Doing::Entrenched => Some(Sign::Works),
                Doing::Unready => Some(Sign::Tents),
                _ => None,
            }),
        });
        Troops::new(marked.collect(), self.view.now, ground, |hex| self.view.nearest_foe(hex))
    }

    fn about(self, friend: &Friend) -> String {
        let when = match friend.as_of {
            _ if friend.id == self.view.own.id => "You are here.".to_owned(),
            _ if friend.gone => "Looked for here, and not found.".to_owned(),
            as_of if as_of == self.view.now => "Here now.".to_owned(),
            as_of => format!("Last known to be here at {}.", as_of.time.stamp()),
        };
        let (pen, newly_lost) =
            (Pen { map: self.map, rules: self.rules }, self.returns.men_newly_lost(&friend.id));
        let faring = self.returns.strength(&friend.id).map(|strength| {
            format!(" {}", pen.with_losses(&Named::from(friend), &strength, self.view.now, Some(newly_lost)))
        });
        format!("{}. {when}{}", friend.label(), faring.unwrap_or_default())
    }

    fn frame(self) -> Frame {
        let (view, here) = (self.view, self.view.own.hex);
        if view.is_off_map {
            return Frame::default();
        }

        let his = self
            .marked()
            .filter(|friend| !friend.gone && friend.hex.distance(here) <= OPENS_ON_FRIENDS)
            .filter(|friend| view.is_under_him(friend));
        let foes =
            view.foes.iter().filter(|foe| foe.as_of == view.now && foe.hex.distance(here) <= OPENS_ON_FOES);
        Frame::around(his.map(|friend| friend.hex).chain(foes.map(|foe| foe.hex)).chain([here]).map(centre))
    }

    fn changes(self, before: &View, troops: &Troops<'_>, ground: &Ground) -> Vec<Thing> {
        let earlier = Known { view: before, ..self }.troops(ground, |_| String::new());
        let stood: BTreeMap<_, _> = earlier.brigades().map(|(id, at, _, as_of)| (id, (at, as_of))).collect();
        let moves = troops.brigades().filter_map(|(id, at, front, as_of)| {
            let &(from, _) =
                stood.get(id).filter(|(from, then)| *then < as_of && from.distance(at) > 1.5 * ROW)?;
            Some(marks::has_moved(from, at, (at - from).normalize().dot(front) < -0.3))
        });
        let fights = self.returns.units(&self.view.own.id).filter_map(|(_, unit)| {
            let state = unit.state.filter(|state| {
                state.doing == Doing::Engaged && unit.as_of > before.now && !unit.is_gone()
            })?;
            let ahead = state.facing.map(|side| grid::way(side.into()) * 0.6 * ROW).unwrap_or_default();
            Some(marks::smoke(centre(unit.hex) + ahead))
        });
        moves
            .chain(fights)
            .map(|thing| Thing { side: self.side, overlay: Some(Overlay::Changes), ..thing })
            .collect()
    }
}
