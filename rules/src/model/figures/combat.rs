//! The figures and tables of `config/combat.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{
    RulesFault, Table,
    fight_results::{Morale, OfficerFate},
    gesture::Gesture,
    section::sections,
};
use crate::model::{
    forces::{Arm, Personality},
    unreadable::Unreadable,
};

pub type Percentile<R> = Table<R, 0, 99>;

/// A distance on the table.
#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Inches(pub u8);

impl std::fmt::Display for Inches {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Inches {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        text.trim().parse().map(Self).map_err(|_| Unreadable::Inches(text.to_owned()))
    }
}

sections! {
    pub struct CombatRules {
        pub inches_to_a_hex: u8,
        pub leaders: LeaderRules,
        pub bound: BoundRules,
        pub morale: MoraleRules,
        pub gestures: GestureRules,
    }

    pub struct LeaderRules {
        pub in_use: bool,
        pub range: u8,
        pub movement: u8,
        pub in_range: i8,
        pub attached: i8,
        pub exceptional: i8,
        pub at_risk_on: u8,
        pub casualty: Table<OfficerFate, 1, 10>,
    }

    pub struct BoundRules {
        pub in_use: bool,
        pub one_action_from: u8,
        pub two_actions_from: u8,
        pub men_to_a_stand: u16,
        pub guns_to_a_stand: u8,
        pub marker_that_takes_a_stand: u8,
        pub men_lost_to_a_hit: u16,
        pub stands_to_a_die: u8,
        pub hits_on: u8,
        pub hits_exposed_on: u8,
        pub hits_in_cover_on: u8,
        pub small_arms_range: u8,
        pub gun_range: u8,
        pub canister_range: u8,
        pub slow_fire_beyond: u8,
        pub acts_percent: u8,
        pub exchange_ends_percent: Vec<u8>,
        pub radius: Table<Inches, 1, 6>,
        pub points: BTreeMap<Arm, u8>,
        pub points_to_a_die: u8,
        pub melee_hits_on: u8,
        pub loser_flees: u8,
        pub stands_captured: u8,
        pub enfilade_dice: u8,
        pub ride: Table<Inches, 1, 6>,
        pub rally_percent: u8,
        pub recovers_percent: u8,
        pub recovers_with_officer_percent: u8,
        pub fatigue_for_a_hit: u16,
        pub fatigue_for_a_melee: u16,
        pub spent_at_percent_lost: u8,
    }

    pub struct MoraleRules {
        pub in_use: bool,
        pub chief_within: u8,
        pub usual_chart: Personality,
        pub each_marker: i8,
        pub each_stand_lost: i8,
        pub each_gesture_point: i8,
        pub flanked: i8,
        pub friends_running: i8,
        pub unready: i8,
        pub supported: i8,
        pub good_ground: i8,
        pub entrenched: i8,
        pub charging_cover: i8,
        pub charging_works: i8,
        pub charts: Charts,
    }

    pub struct Charts {
        pub poltroon: Percentile<Morale>,
        pub cautious: Percentile<Morale>,
        pub aggressive: Percentile<Morale>,
        pub firebrand: Percentile<Morale>,
        pub exceptional: Percentile<Morale>,
    }

    pub struct GestureRules {
        pub in_use: bool,
        pub extras: bool,
        pub juniors_step_in: bool,
        pub junior_after: u8,
        pub about_to_break: i8,
        pub table: Percentile<Gesture>,
    }
}

impl CombatRules {
    pub fn hexes(&self, inches: u8) -> u32 {
        (inches / self.inches_to_a_hex).into()
    }

    pub fn check(&self) -> Result<(), RulesFault> {
        let bound = &self.bound;
        let likeliest_end = bound.exchange_ends_percent.iter().copied().max().unwrap_or(0);
        let limited = [
            ("combat.leaders.at_risk_on", self.leaders.at_risk_on, 10),
            ("combat.bound.hits_on", bound.hits_on, 10),
            ("combat.bound.hits_exposed_on", bound.hits_exposed_on, 10),
            ("combat.bound.hits_in_cover_on", bound.hits_in_cover_on, 10),
            ("combat.bound.melee_hits_on", bound.melee_hits_on, 10),
            ("combat.bound.acts_percent", bound.acts_percent, 100),
            ("combat.bound.exchange_ends_percent", likeliest_end, 100),
            ("combat.bound.rally_percent", bound.rally_percent, 100),
            ("combat.bound.recovers_percent", bound.recovers_percent, 100),
            ("combat.bound.recovers_with_officer_percent", bound.recovers_with_officer_percent, 100),
        ];
        let over = limited.into_iter().find(|(_, figure, most)| figure > most);
        over.map_or(Ok(()), |(key, _, most)| Err(RulesFault::TooHigh { key, most }))
    }

    /// The figures that are divided by.
    pub fn divisors(&self) -> [(&'static str, u16); 6] {
        let bound = &self.bound;
        [
            ("combat.inches_to_a_hex", self.inches_to_a_hex.into()),
            ("combat.bound.men_to_a_stand", bound.men_to_a_stand),
            ("combat.bound.guns_to_a_stand", bound.guns_to_a_stand.into()),
            ("combat.bound.marker_that_takes_a_stand", bound.marker_that_takes_a_stand.into()),
            ("combat.bound.stands_to_a_die", bound.stands_to_a_die.into()),
            ("combat.bound.points_to_a_die", bound.points_to_a_die.into()),
        ]
    }
}

impl Charts {
    pub fn of(&self, personality: Personality) -> &Percentile<Morale> {
        [&self.poltroon, &self.cautious, &self.aggressive, &self.firebrand, &self.exceptional]
            [personality as usize]
    }
}
