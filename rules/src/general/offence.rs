//! He takes what is unguarded, and masses on the one place where the odds are good.

use super::{council::Council, marches::March, saying::Reason};
use crate::{
    model::{
        forces::Arm,
        map::{Heading, Hex},
    },
    reports::Named,
    state::{memory::Duty, news::Prize, sight::Sight},
};

/// Only so many commands, the nearest, are considered for one place.
const MOST_CANDIDATES: usize = 5;
/// The turns that an assault takes once its troops are up.
const TO_FIGHT: u32 = 3;
/// An enemy whose line reaches farther than this from the place has no flank within reach.
const LONGEST_FLANK: i64 = 5;

struct Enterprise {
    prize: Prize,
    /// The quickest first.
    marches: Vec<March>,
    /// The men that he expects to meet. With none, it is a mere march.
    enemy: u32,
    worth: u64,
}

impl Council<'_> {
    pub fn take_the_offensive(&mut self) {
        let mut prizes = self.prizes();
        loop {
            let may_assault = self.may_assault();
            let open =
                prizes.iter().filter_map(|(prize, points)| self.enterprise(prize, *points, may_assault));
            let Some(best) = open.max_by_key(|enterprise| enterprise.worth) else { return };
            prizes.retain(|(prize, _)| prize.hex != best.prize.hex);
            self.launch(best);
        }
    }

    /// The objectives that nobody is yet going for. Where there are none at all, he seeks out the enemy.
    fn prizes(&self) -> Vec<(Prize, u32)> {
        let general = self.general;
        let mut prizes = self.objectives(false);
        if general.stakes.objectives.is_empty() {
            let middle = Hex(general.map.width as i32 / 2, general.map.height as i32 / 2);
            let hex = general.nearest_foe(general.view.own.hex).unwrap_or(middle);
            let is_there = self.forces.iter().any(|own| own.hex.distance(middle) <= 2) && hex == middle;
            prizes.extend((!is_there).then_some((Prize { name: None, hex }, 1)));
        }
        prizes.retain(|(prize, _)| {
            let is_aimed_at_it = |who: usize| {
                self.is_busy(who)
                    && self
                        .mission(who)
                        .is_some_and(|mission| mission.hex == prize.hex && mission.duty != Duty::Scout)
            };
            !self.all().any(is_aimed_at_it) && self.memory.checks.iter().all(|(hex, _)| *hex != prize.hex)
        });
        prizes
    }

    /// He makes one assault at a time, by day, and none that a lead in points makes needless.
    fn may_assault(&self) -> bool {
        let general = self.general;
        let is_assaulting = |who: usize| {
            self.is_busy(who)
                && self
                    .mission(who)
                    .is_some_and(|mission| matches!(mission.duty, Duty::Attack | Duty::Outflank))
        };
        let [ours, theirs] = [true, false].map(|are_ours| {
            self.objectives(are_ours).iter().map(|(_, points)| u64::from(*points)).sum::<u64>()
        });
        let is_winning = ours * 100 > theirs * (100 + 2 * u64::from(general.rules.field.wins_by_percent));
        !is_winning
            && !general.keeps_to_the_plan()
            && !general.rules.clock.is_night(general.view.now)
            && !self.all().any(is_assaulting)
    }

    /// What he supposes to be at a place of the enemy's that nobody has lately looked at. He takes the enemy's army to be as
    /// large as his own, and shares out among its objectives the men that he cannot account for.
    fn unseen_at(&self, hex: Hex) -> u32 {
        let general = self.general;
        let (sight, units) = (
            Sight::at(general.view.now, general.map, general.rules),
            general.returns.units(&general.view.own.id),
        );
        let mut eyes = units
            .map(|(_, unit)| unit)
            .filter(|unit| unit.state.is_some() && general.is_fresh(unit.as_of.turn));
        if eyes.any(|eye| eye.hex.distance(hex) <= general.near() * 3 / 2 && sight.reaches(eye.hex, hex)) {
            return 0;
        }
        let own = self.forces.iter().map(|own| own.men).fold(0, u32::saturating_add);
        let unaccounted = own.saturating_sub(general.enemy_where(|_| true)).max(own / 8);
        unaccounted / self.objectives(false).len().max(1) as u32
    }

    fn enterprise(&self, prize: &Prize, points: u32, may_assault: bool) -> Option<Enterprise> {
        let general = self.general;
        let mut near: Vec<usize> = self.free().collect();
        near.retain(|&who| {
            !self.is_tied(who)
                || may_assault && self.forces[who].hex.distance(prize.hex) <= 2 * general.near()
        });
        // Only cavalry goes far into the enemy's country.
        let is_his_country = general.stakes.objectives.iter().any(|objective| {
            objective.hex == prize.hex
                && objective.side.as_ref().is_some_and(|side| *side != general.view.side)
        });
        near.retain(|&who| {
            !is_his_country
                || self.forces[who].arm == Arm::Cavalry
                || self.forces[who].distance(prize.hex) <= 3 * general.near()
        });
        near.sort_by_key(|&who| self.forces[who].hex.distance(prize.hex));
        let mut marches: Vec<March> =
            near.into_iter().take(MOST_CANDIDATES).filter_map(|who| self.march(who, prize.hex)).collect();
        marches.retain(|march| march.turns < general.turns_left());
        marches.sort_by_key(|march| march.turns);

        let unseen = if is_his_country { self.unseen_at(prize.hex) } else { 0 };
        let met = |marches: &[March]| {
            let is_met = |hex: Hex| {
                hex.distance(prize.hex) <= general.rules.field.engages_within.into()
                    || marches.iter().any(|march| march.passes(hex))
            };
            general.enemy_where(is_met).max(unseen)
        };
        let is_a_walk = |march: &March| {
            !self.is_tied(march.who) && met(std::slice::from_ref(march)) <= self.forces[march.who].punch / 5
        };
        if let Some(place) = marches.iter().position(is_a_walk) {
            let march = marches.swap_remove(place);
            let worth = u64::from(points) * 1000 / u64::from(march.turns + 2);
            let marches = vec![march];
            return Some(Enterprise { prize: prize.clone(), enemy: met(&marches), marches, worth });
        }

        let has_foot = self.forces.iter().any(|own| own.arm == Arm::Infantry);
        marches.retain(|march| {
            (self.forces[march.who].arm == Arm::Infantry || !has_foot)
                && march.turns + TO_FIGHT <= general.turns_left()
        });
        may_assault.then_some(())?;
        // As the day runs out he takes what odds he can get.
        let wanted = u64::from(general.odds())
            * if general.turns_left() <= general.figures().gives_an_attack.into() { 4 } else { 5 }
            / 5;
        let odds = |marches: &[March]| {
            let punch = |march: &March| {
                u64::from(self.forces[march.who].punch) / if march.is_opposed { 2 } else { 1 }
            };
            marches.iter().map(punch).sum::<u64>() * 100 / u64::from(met(marches).max(1))
        };
        let needed = (1..=marches.len()).find(|&count| odds(&marches[..count]) >= wanted)?;
        let ready_in = marches[needed - 1].turns;
        // He adds what can be up about as soon, but keeps a reserve.
        let most = if self.forces.len() > MOST_CANDIDATES { needed + 1 } else { marches.len() };
        let count = (needed..=most.min(marches.len()))
            .rev()
            .find(|&count| marches[count - 1].turns <= ready_in + 2 && odds(&marches[..count]) >= wanted)?;
        marches.truncate(count);
        let worth = u64::from(points) * odds(&marches).min(300) * 2 / u64::from(ready_in + TO_FIGHT + 2);
        Some(Enterprise { prize: prize.clone(), enemy: met(&marches).max(1), marches, worth })
    }

    fn launch(&mut self, Enterprise { prize, marches, enemy, .. }: Enterprise) {
        let (hex, turn) = (prize.hex, self.general.turn());
        let named = |council: &Self, march: &March| Named::from(council.forces[march.who].friend);
        let outflanks = marches.len() > 1 && self.has_an_open_flank(hex, self.forces[marches[0].who].hex);
        let flanker = marches
            .last()
            .filter(|march| outflanks && march.by.is_none() && !march.is_opposed)
            .map(|march| march.who);
        let all_up = marches
            .iter()
            .map(|march| march.turns + u32::from(Some(march.who) == flanker))
            .max()
            .unwrap_or(0);
        for march in &marches {
            let with = marches
                .iter()
                .filter(|other| self.forces[other.who].through.id != self.forces[march.who].through.id)
                .map(|other| named(self, other))
                .collect();
            let (duty, reason) = match enemy {
                0 => (Duty::Seize, Reason::Unguarded(prize.clone())),
                _ if Some(march.who) == flanker => (
                    Duty::Outflank,
                    Reason::OpenFlank { prize: prize.clone(), pinned_by: named(self, &marches[0]) },
                ),
                _ => (Duty::Attack, Reason::Assault { prize: prize.clone(), enemy, with }),
            };
            // Those who are nearer wait, so that all go in together.
            let waits = if duty == Duty::Attack { all_up - march.turns } else { 0 };
            let mission = self.give(march.who, duty, hex, reason);
            (mission.by, mission.starts) = (march.by.clone(), turn + waits);
        }
        let guns: Vec<usize> = self
            .all()
            .filter(|&who| enemy > 0 && self.forces[who].is_guns() && !self.has_a_new_task(who))
            .collect();
        for who in guns {
            self.give(who, Duty::Bombard, hex, Reason::Guns(prize.clone()));
        }
    }

    /// Seen from where the attack starts, the enemy's line ends near the place on one side or the other.
    fn has_an_open_flank(&self, place: Hex, from: Hex) -> bool {
        let (general, across) = (self.general, Heading::between(from, place).to_the_right());
        let near = general.fresh_foes().filter(|foe| foe.hex.distance(place) <= 2 * general.near());
        let offsets: Vec<i64> = near.map(|foe| across.hexes_along(place, foe.hex)).collect();
        !offsets.is_empty()
            && [1, -1].into_iter().any(|side| offsets.iter().all(|offset| side * offset <= LONGEST_FLANK))
    }
}
