//! What he makes of his view: where the enemy is, and how strong.

use super::saying::Saying;
use crate::{
    model::{
        clock::Turn,
        figures::{GeneralRules, Rules},
        forces::{Arm, Personality, Troops},
        map::{Hex, Map},
        stakes::{OpeningPlan, Stakes},
        writes::Writes,
    },
    state::{
        knowledge::Foe,
        view::{Returns, View},
    },
};

pub struct General<'a> {
    pub view: &'a View,
    pub returns: &'a Returns,
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub stakes: Stakes<'a>,
    pub plan: Option<&'a OpeningPlan>,
    pub temper: Option<Personality>,
    pub clerk: &'a dyn Writes<Saying>,
}

impl General<'_> {
    pub(super) fn figures(&self) -> &GeneralRules {
        &self.rules.general
    }

    pub(super) fn turn(&self) -> Turn {
        self.view.now.turn
    }

    pub(super) fn turns_left(&self) -> u32 {
        self.stakes.last_turn.map_or(u32::MAX, |last| last.saturating_sub(self.turn()))
    }

    pub(super) fn keeps_to_the_plan(&self) -> bool {
        let turns = u32::from(self.figures().keeps_to_a_plan_for)
            .min(self.stakes.last_turn.map_or(u32::MAX, |last| last / 3));
        self.plan.is_some() && self.turn() <= turns
    }

    pub(super) fn is_fresh(&self, news: Turn) -> bool {
        news + u32::from(self.figures().trusts_news_for) >= self.turn()
    }

    pub(super) fn near(&self) -> u32 {
        self.figures().threatened_within.into()
    }

    pub(super) fn is_same_place(&self, one: Hex, other: Hex) -> bool {
        one.distance(other) <= self.figures().same_place_within.into()
    }

    pub(super) fn fresh_foes(&self) -> impl Iterator<Item = &Foe> {
        self.view.foes.iter().filter(|foe| self.is_fresh(foe.as_of.turn))
    }

    pub(super) fn nearest_foe(&self, to: Hex) -> Option<Hex> {
        self.fresh_foes().map(|foe| foe.hex).min_by_key(|hex| hex.distance(to))
    }

    /// In men, with each gun counted as it is for stacking. Troops that were on the move long ago have surely gone.
    pub(super) fn enemy_where(&self, is_there: impl Fn(Hex) -> bool) -> u32 {
        let men = |foe: &Foe| {
            let troops = Troops { arm: foe.arm, strength: foe.size, ..Troops::default() };
            let men = troops.men(self.rules.movement.stacking.men_to_a_gun);
            match foe.arm {
                Some(Arm::Wagons) => 0,
                _ if self.is_fresh(foe.as_of.turn) => men,
                _ if foe.going.is_some() => men / 4,
                _ => men / 4 * 3,
            }
        };
        self.view.foes.iter().filter(|foe| is_there(foe.hex)).map(men).fold(0, u32::saturating_add)
    }

    pub(super) fn enemy_within(&self, of: Hex, reach: u32) -> u32 {
        self.enemy_where(|hex| hex.distance(of) <= reach)
    }

    /// The odds that he wants for an attack, per cent.
    pub(super) fn odds(&self) -> u32 {
        let figures = self.figures();
        self.temper
            .and_then(|temper| figures.odds_by_personality.get(&temper).copied())
            .unwrap_or(figures.odds_percent)
            .into()
    }
}
