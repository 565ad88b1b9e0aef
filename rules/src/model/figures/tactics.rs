//! The figures by which non-player troops and automatic generals judge what to do. `config/rules.toml` explains each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::section::sections;
use crate::model::forces::Personality;

sections! {
    pub struct TacticsRules {
        pub heeds_within: u8,
        pub short_move: u8,
        pub straggling: u8,
        pub good_range: u8,
        pub relieves_within: u8,
        pub covers_guns_within: u8,
        pub keeps_off: KeepsOff,
        pub avoids: Avoids,
        pub posts: PostRules,
        pub attack: AttackRules,
        pub orders: OrderRules,
        pub roads: RoadRules,
        pub officers: OfficerRules,
        pub initiative: InitiativeRules,
        pub mistakes: MistakeRules,
    }

    pub struct KeepsOff {
        pub troops: u8,
        pub guns: u8,
        pub scouts: u8,
    }

    pub struct Avoids {
        pub an_enemy: u8,
        pub near_an_enemy: u8,
        pub a_friends_line: u8,
        pub woods_as_an_escort: u8,
        pub being_seen: u8,
    }

    pub struct PostRules {
        pub most_abreast: u8,
        pub reserve_behind: u8,
        pub support_behind: u8,
        pub follows_beyond: u8,
        pub beside_a_place: u8,
        pub seeks_ground_within: u8,
        pub out_of_touch_beyond: u8,
        pub rallies_behind: u8,
        pub gives_ground_by: u8,
        pub spent_keep_off: u8,
        pub retires_by: u8,
    }

    pub struct AttackRules {
        pub forms_at: u8,
        pub forms_in_cover_within: u8,
        pub waits_to_form_for: u8,
        pub bombards_for: u8,
        pub abreast_within: u8,
        pub regiments_that_close: u8,
    }

    pub struct OrderRules {
        pub is_there_within: u8,
        pub friend_arrives_within: u8,
        pub too_strong_percent: u16,
        pub goes_round_by: u8,
        pub delays_by: u8,
        pub fires_for_minutes: u16,
        pub quick_step_percent: u16,
    }

    pub struct RoadRules {
        pub starts_within: u8,
        pub looks_ahead: u8,
        pub between_waypoints: u8,
    }

    pub struct OfficerRules {
        pub behind_the_line: u8,
        pub rides_ahead_within: u8,
        pub gestures_within: u8,
    }

    pub struct InitiativeRules {
        pub ventures: u8,
        pub enemy_at_hand: u8,
    }

    pub struct MistakeRules {
        pub aside: u8,
        pub astray: u8,
    }

    pub struct GeneralRules {
        pub trusts_news_for: u8,
        pub awaits_orders_for: u8,
        pub changes_an_order_after: u8,
        pub repeats_an_order_after: u8,
        pub threatened_within: u8,
        pub same_place_within: u8,
        pub hexes_in_a_march: u8,
        pub keeps_to_a_plan_for: u8,
        pub gives_an_attack: u8,
        pub odds_percent: u16,
        pub odds_by_personality: BTreeMap<Personality, u16>,
    }

    pub struct ReportRules {
        pub says_how_he_stands: bool,
        pub answers_questions: bool,
        pub drafts_for_the_moderator: bool,
        pub knows_his_troops_within: u8,
        pub writes_of_losses_from: u16,
        pub worries_again_after: u8,
        pub enemy_percent: BTreeMap<Personality, u16>,
    }
}
