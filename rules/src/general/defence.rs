//! He breaks off what is beaten, heeds a call for help, and guards his flanks and what he holds.

use super::{council::Council, marches::March, saying::Reason};
use crate::{
    model::{
        forces::Arm,
        intent::Wing,
        map::{Heading, Hex},
    },
    state::memory::{Duty, Mission},
};

/// Help that is more turns away than this would come too late.
const FARTHEST_HELP: u32 = 5;

impl Council<'_> {
    pub fn break_off(&mut self) {
        let general = self.general;
        for who in self.all() {
            let own = &self.forces[who];
            let Some(mission) = self.mission(who).filter(|mission| !mission.is_over).cloned() else {
                continue;
            };
            let is_attacking = matches!(mission.duty, Duty::Attack | Duty::Outflank | Duty::Seize);
            let close = general.enemy_within(own.hex, general.rules.field.engages_within.into());
            if own.is_beaten() && close > own.men && (is_attacking || mission.duty == Duty::Planned) {
                let away =
                    general.nearest_foe(own.hex).map_or(Heading::between(mission.hex, mission.from), |foe| {
                        Heading::between(foe, own.hex)
                    });
                self.give(
                    who,
                    Duty::Withdraw,
                    own.hex.stepped(away, general.near().into(), 0),
                    Reason::Beaten,
                );
                self.memory.checks.push((mission.hex, general.turn()));
            } else if is_attacking && self.is_busy(who) && self.is_hopeless(&mission) {
                self.give(who, Duty::Stand, own.hex, Reason::TooStrong);
                self.memory
                    .checks
                    .extend((mission.duty != Duty::Seize).then_some((mission.hex, general.turn())));
            }
        }
    }

    /// What he has learned since would never have let him begin it.
    fn is_hopeless(&self, mission: &Mission) -> bool {
        let is_in_it = |who: &usize| {
            let his = self.memory.missions.get(&self.forces[*who].friend.id);
            his.is_some_and(|his| {
                his.hex == mission.hex && matches!(his.duty, Duty::Attack | Duty::Outflank | Duty::Seize)
            })
        };
        let ours: u64 = self.all().filter(is_in_it).map(|who| u64::from(self.forces[who].punch)).sum();
        let theirs = u64::from(
            self.general.enemy_within(mission.hex, self.general.figures().same_place_within.into()),
        );
        ours * 100 < theirs * u64::from(self.general.odds()) * 2 / 3
    }

    /// Whoever is on his way to stand by it.
    pub fn helper_of(&self, pressed: usize) -> Option<usize> {
        let is_help = |mission: &Mission| {
            matches!(mission.duty, Duty::BackUp | Duty::FormOn(..) | Duty::Guard)
                && mission.hex.distance(self.forces[pressed].hex) <= self.general.near()
        };
        self.all().find(|&who| who != pressed && self.is_busy(who) && self.mission(who).is_some_and(is_help))
    }

    /// `wing` is the flank that is in danger, if that is the trouble.
    pub fn help(&mut self, pressed: usize, wing: Option<Wing>) {
        let (friend, hex) = (self.forces[pressed].friend, self.forces[pressed].hex);
        let is_attacking = self.is_busy(pressed)
            && self
                .mission(pressed)
                .is_some_and(|mission| matches!(mission.duty, Duty::Attack | Duty::Outflank | Duty::Planned));
        if self.helper_of(pressed).is_some() || is_attacking || self.forces[pressed].arm != Arm::Infantry {
            return;
        }
        let has_refused =
            self.mission(pressed).is_some_and(|mission| matches!(mission.duty, Duty::Refuse(_)));
        let may_refuse =
            !has_refused && !self.forces[pressed].is_entrenched && !self.forces[pressed].is_beaten();
        // For a line that is giving way he will give up an attack that has yet to begin.
        let helper = self.quickest_to(hex, |who| who != pressed, wing.is_none());
        match (helper, wing) {
            (Some(march), None) => {
                self.give(march.who, Duty::BackUp, self.behind(hex), Reason::Pressed(friend.into()));
            }
            (Some(march), Some(wing)) => {
                self.give(
                    march.who,
                    Duty::FormOn(friend.id.clone(), wing),
                    hex,
                    Reason::Flank(friend.into(), wing),
                );
            }
            (None, Some(wing)) if !self.is_busy(pressed) && may_refuse => {
                self.give(pressed, Duty::Refuse(wing), hex, Reason::OwnFlank(wing));
            }
            (None, _) => {}
        }
    }

    /// The richest first.
    pub fn guard(&mut self) {
        let (general, mut ours) = (self.general, self.objectives(true));
        ours.sort_by_key(|(_, points)| std::cmp::Reverse(*points));
        for (prize, _) in ours {
            let enemy = general.enemy_within(prize.hex, general.near() * 3 / 2);
            let is_there = |&who: &usize| {
                let is_coming = self.is_busy(who)
                    && self
                        .mission(who)
                        .is_some_and(|mission| mission.hex.distance(prize.hex) <= general.near());
                is_coming || self.forces[who].hex.distance(prize.hex) <= general.near()
            };
            if general.enemy_within(prize.hex, general.figures().same_place_within.into()) > 0
                && !self.all().any(|who| self.forces[who].distance(prize.hex) <= 2)
            {
                // The enemy will be there first.
                continue;
            }
            let guards =
                self.all().filter(is_there).map(|who| self.forces[who].men).fold(0, u32::saturating_add);
            if enemy > guards.saturating_mul(3) / 2
                && let Some(March { who, by, .. }) = self.quickest_to(prize.hex, |who| !is_there(&who), false)
                && (enemy / 2..enemy.saturating_mul(6)).contains(&guards.saturating_add(self.forces[who].men))
            {
                let is_manned = self
                    .forces
                    .iter()
                    .any(|own| own.arm == Arm::Infantry && !own.is_beaten() && own.distance(prize.hex) <= 2);
                let hex = if is_manned { self.behind(prize.hex) } else { prize.hex };
                self.give(who, Duty::Guard, hex, Reason::Threatened { prize, enemy }).by = by;
            } else if let Some(who) = self.to_close_on(prize.hex) {
                self.give(who, Duty::Guard, prize.hex, Reason::Threatened { prize, enemy });
            }
        }
    }

    /// Cavalry that is idle watches any place that is worth a third of all that he holds, or a raid would take it.
    pub fn garrison(&mut self) {
        let (general, ours) = (self.general, self.objectives(true));
        let all: u64 = ours.iter().map(|(_, points)| u64::from(*points)).sum();
        for (prize, _) in ours.iter().filter(|(_, points)| ours.len() > 2 && 3 * u64::from(*points) >= all) {
            let is_watching = |who: usize| {
                let is_sent = self
                    .mission(who)
                    .is_some_and(|mission| mission.duty == Duty::Garrison && mission.hex == prize.hex);
                is_sent && !self.forces[who].is_beaten()
                    || self.forces[who].distance(prize.hex) <= general.near()
            };
            let riders =
                self.free().filter(|&who| self.forces[who].arm == Arm::Cavalry && !self.is_tied(who));
            if let Some(who) = riders
                .min_by_key(|&who| self.forces[who].hex.distance(prize.hex))
                .filter(|_| !self.all().any(is_watching))
            {
                self.give(who, Duty::Garrison, prize.hex, Reason::Precious(prize.clone()));
            }
        }
    }

    /// Ground for a second line.
    pub fn behind(&self, hex: Hex) -> Hex {
        let (general, depth) = (self.general, i64::from(self.general.figures().same_place_within) + 1);
        let enemy = Hex::middle_of(
            general.fresh_foes().map(|foe| foe.hex).filter(|foe| foe.distance(hex) <= 2 * general.near()),
        );
        enemy
            .filter(|&enemy| enemy != hex)
            .map_or(hex, |enemy| hex.stepped(Heading::between(enemy, hex), depth, 0))
    }

    /// A command that is near a place, if the enemy is nearer to it than any of ours and there is time to get there first.
    fn to_close_on(&self, hex: Hex) -> Option<usize> {
        let general = self.general;
        let is_covered = |who: usize| {
            let is_coming =
                self.mission(who).is_some_and(|mission| mission.duty == Duty::Guard && mission.hex == hex);
            is_coming || !self.forces[who].is_guns() && self.forces[who].distance(hex) <= 2
        };
        let enemy = general.enemy_within(hex, general.near());
        (!self.all().any(is_covered)).then_some(())?;
        let near = self.free().filter(|&who| {
            self.forces[who].distance(hex) <= general.near()
                && enemy > self.forces[who].men / 6
                && !self.is_tied(who)
        });
        near.min_by_key(|&who| self.forces[who].hex.distance(hex))
    }

    /// Of the infantry that can be spared, and can get there without forcing a crossing.
    fn quickest_to(&self, hex: Hex, suits: impl Fn(usize) -> bool, recalls: bool) -> Option<March> {
        let is_recalled = |who: usize| {
            let is_attacking = self
                .mission(who)
                .is_some_and(|mission| matches!(mission.duty, Duty::Planned | Duty::Attack | Duty::Outflank));
            let own = &self.forces[who];
            let is_in_reach = self
                .general
                .enemy_where(|hex| own.distance(hex) <= self.general.rules.field.engages_within.into())
                > 0;
            recalls && is_attacking && !is_in_reach && !self.has_a_new_task(who)
        };
        let reach = FARTHEST_HELP * u32::from(self.general.figures().hexes_in_a_march);
        let spared = self.all().filter(|&who| {
            let own = &self.forces[who];
            let is_fit = own.arm == Arm::Infantry && self.is_fit(who) && own.hex.distance(hex) <= reach;
            suits(who) && is_fit && (!self.is_busy(who) || is_recalled(who)) && !self.is_tied_from(who, hex)
        });
        let marches = spared
            .filter_map(|who| self.march(who, hex))
            .filter(|march| !march.is_opposed && march.turns <= FARTHEST_HELP);
        marches.min_by_key(|march| (self.is_busy(march.who), march.turns))
    }
}
