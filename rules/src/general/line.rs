//! What is left over: his cavalry scouts, one command is his reserve, and the rest keep the front.

use super::{council::Council, marches::March, saying::Reason};
use crate::{
    model::{forces::Arm, map::Hex},
    state::memory::Duty,
};

impl Council<'_> {
    /// Toward the nearest objective of which he has no news, if the way looks open.
    pub fn scout(&mut self) {
        let general = self.general;
        let riders: Vec<usize> =
            self.free().filter(|&who| self.forces[who].arm == Arm::Cavalry && !self.is_tied(who)).collect();
        for who in riders.into_iter().filter(|_| {
            !general.keeps_to_the_plan()
                && general.turns_left() > general.figures().changes_an_order_after.into()
        }) {
            let is_unknown = |hex: Hex| {
                let is_tried = |other: usize| self.mission(other).is_some_and(|mission| mission.hex == hex);
                let is_in_reach = |march: March| {
                    !march.is_opposed
                        && general.enemy_where(|foe| march.passes(foe)) <= self.forces[who].men / 2
                };
                general.nearest_foe(hex).is_none_or(|foe| foe.distance(hex) > general.near())
                    && !self.all().any(is_tried)
                    && self.march(who, hex).is_some_and(is_in_reach)
            };
            let unknown = self
                .objectives(false)
                .into_iter()
                .map(|(prize, _)| prize)
                .filter(|prize| is_unknown(prize.hex));
            if let Some(prize) = unknown.min_by_key(|prize| prize.hex.distance(self.forces[who].hex)) {
                self.give(who, Duty::Scout, prize.hex, Reason::Unknown(prize));
            }
        }
    }

    /// Infantry that is idle, and far from everything that he holds or faces, comes up behind the rest.
    pub fn gather_a_reserve(&mut self) {
        let general = self.general;
        let foot = || self.all().filter(|&who| self.forces[who].arm == Arm::Infantry);
        let is_posted = |who: usize| {
            general.keeps_to_the_plan()
                && self.mission(who).is_some_and(|mission| mission.duty == Duty::Stand)
        };
        let idle: Vec<usize> = self
            .free()
            .filter(|&who| self.forces[who].arm == Arm::Infantry && !self.is_tied(who) && !is_posted(who))
            .collect();
        let line: Vec<Hex> =
            foot().filter(|who| !idle.contains(who)).map(|who| self.forces[who].hex).collect();
        let Some(middle) = Hex::heart_of(&line) else { return };
        let is_idle_there = |hex: Hex| {
            line.iter().all(|own| own.distance(hex) > 2 * general.near())
                && self.objectives(true).iter().all(|(prize, _)| !general.is_same_place(prize.hex, hex))
        };
        let far: Vec<usize> = idle.into_iter().filter(|&who| is_idle_there(self.forces[who].hex)).collect();
        for who in far {
            self.give(who, Duty::Reserve, self.behind(middle), Reason::Reserve);
        }
    }

    /// His own guns open on the enemy who is nearest to his infantry.
    pub fn post_the_guns(&mut self) {
        let general = self.general;
        let gap = |hex: Hex| {
            self.forces.iter().filter(|own| own.arm == Arm::Infantry).map(|own| own.distance(hex)).min()
        };
        let mark = general
            .fresh_foes()
            .filter_map(|foe| Some((gap(foe.hex)?, foe.hex)))
            .min()
            .filter(|(gap, _)| *gap <= general.near());
        let Some((_, hex)) = mark else { return };
        let is_on_it =
            |who: usize| self.mission(who).is_some_and(|mission| mission.hex.distance(hex) <= general.near());
        let idle: Vec<usize> = self
            .all()
            .filter(|&who| self.forces[who].is_guns() && !self.is_busy(who) && !is_on_it(who))
            .collect();
        for who in idle {
            self.give(who, Duty::Bombard, hex, Reason::Target);
        }
    }

    /// Whoever has yet had no word from him holds his sector.
    pub fn keep_the_front(&mut self) {
        let untold: Vec<usize> =
            self.all().filter(|&who| self.mission(who).is_none() && !self.forces[who].is_guns()).collect();
        for who in untold {
            let (hex, near) = (self.forces[who].hex, self.general.near() * 3 / 2);
            let mut neighbours: Vec<_> = self
                .forces
                .iter()
                .filter(|other| other.arm == Arm::Infantry && (1..=near).contains(&other.hex.distance(hex)))
                .collect();
            neighbours.sort_by_key(|other| other.hex.distance(hex));
            let neighbours = neighbours.into_iter().take(2).map(|other| other.friend.into()).collect();
            self.give(who, Duty::Stand, hex, Reason::Sector(neighbours));
        }
    }

    /// An order goes again if it was queried, or if long after it the command is not heard of, or is seen where it was.
    pub fn repeat_orders(&mut self, is_queried: impl Fn(usize) -> bool) {
        let general = self.general;
        for who in self.all() {
            let own = &self.forces[who];
            let Some(mission) =
                self.mission(who).filter(|_| !self.has_a_new_task(who) && self.is_busy(who)).cloned()
            else {
                continue;
            };
            let due = mission.starts + u32::from(general.figures().repeats_an_order_after);
            let is_unanswered = own.heard_of_in <= mission.written && general.turn() >= due;
            let has_stayed = is_unanswered
                || own.is_halted && own.heard_of_in + 1 >= due && own.hex.distance(mission.from) <= 1;
            let is_unheeded = has_stayed
                && !general.is_same_place(own.hex, mission.hex)
                && !matches!(mission.duty, Duty::Bombard | Duty::Refuse(_));
            if mission.duty != Duty::Planned && (is_queried(who) || is_unheeded && !mission.is_repeated) {
                let again = self.give(who, mission.duty, mission.hex, Reason::Again);
                (again.by, again.is_repeated) = (mission.by, true);
            }
        }
    }
}
