//! What each kind of roll can give, written out so that it can be read without the rules.

use std::{collections::BTreeMap, fmt::Display};

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{roll::RollName, test::Test};
use crate::model::{
    figures::{Execution, Initiative, Rules, Table, blunders::Errand, fight_results::Answer},
    forces::Personality,
};

/// Each result, with the lowest total that gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rows(Vec<(u8, String)>);

impl Rows {
    fn by<R: Display>(read: impl Fn(u8) -> R) -> Self {
        let mut rows: Vec<(u8, String)> = (0..100).map(|total| (total, read(total).to_string())).collect();
        rows.dedup_by(|later, earlier| later.1 == earlier.1);
        Self(rows)
    }

    pub fn of<R: Display, const LOW: u8, const HIGH: u8>(table: &Table<R, LOW, HIGH>) -> Self {
        Self::by(|total| table.read(total))
    }

    pub fn read(&self, total: u8) -> &str {
        self.0.iter().rfind(|(from, _)| *from <= total).map_or("", |(_, result)| result)
    }
}

/// A kind of roll has several where the field decides which is read, as with morale charts or cover.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tables(BTreeMap<String, Vec<Rows>>);

const HIT: &str = "hit";

fn kind(step: RollName) -> String {
    match step {
        RollName::Courier(_) | RollName::Reply => "courier".to_owned(),
        RollName::CourierLoss(_) | RollName::ReplyLoss => "courier-loss".to_owned(),
        RollName::Blunder(_) => "blunder".to_owned(),
        RollName::Fight(test, _) => test.to_string(),
        _ => step.to_string(),
    }
}

/// None where the result is the total itself.
fn fought(test: Test, rules: &Rules) -> Vec<Rows> {
    let (combat, bound) = (&rules.combat, &rules.combat.bound);
    let chances = |percents: &[u8]| {
        let rows = |&percent: &u8| Rows::by(|total| if total < percent { Answer::Yes } else { Answer::No });
        percents.iter().map(rows).collect()
    };
    let hits = |limits: &[u8]| {
        limits.iter().map(|&limit| Rows::by(|face| if face <= limit { HIT } else { "miss" })).collect()
    };
    match test {
        Test::Actions => vec![Rows::by(|total| {
            u8::from(total >= bound.one_action_from) + u8::from(total >= bound.two_actions_from)
        })],
        Test::Fire => hits(&[bound.hits_on, bound.hits_exposed_on, bound.hits_in_cover_on]),
        Test::Blows => hits(&[bound.melee_hits_on]),
        Test::Morale => Personality::iter().map(|chart| Rows::of(combat.morale.charts.of(chart))).collect(),
        Test::Acts => chances(&[bound.acts_percent]),
        Test::ExchangeEnds => chances(&bound.exchange_ends_percent),
        Test::Rally => chances(&[bound.rally_percent]),
        Test::Recovery => chances(&[bound.recovers_percent, bound.recovers_with_officer_percent]),
        Test::Radius => vec![Rows::of(&bound.radius)],
        Test::Ride => vec![Rows::of(&bound.ride)],
        Test::Casualty => vec![Rows::of(&combat.leaders.casualty)],
        Test::Multiplier | Test::Wound | Test::Junior | Test::Gesture => Vec::new(),
    }
}

impl Tables {
    pub fn of(rules: &Rules) -> Self {
        let from = |needed: u8| {
            vec![Rows::by(|total| if total >= needed { Initiative::Taken } else { Initiative::Missed })]
        };
        let with_no_enemy_in_sight = Rows::by(|total| match *rules.execution.table.read(total) {
            Execution::Panic => Execution::Blunder,
            result => result,
        });
        let errands = [Errand::March, Errand::Attack, Errand::Stand, Errand::Withdraw];
        let orders = [
            (RollName::Reply, vec![Rows::of(&rules.courier.table)]),
            (RollName::ReplyLoss, vec![Rows::of(&rules.courier.loss_table)]),
            (RollName::Implementation, vec![Rows::of(&rules.implementation.table)]),
            (RollName::Execution, vec![Rows::of(&rules.execution.table), with_no_enemy_in_sight]),
            (RollName::Blunder(1), errands.map(|errand| Rows::of(&rules.blunders.of(errand).list)).into()),
            (RollName::Initiative, from(rules.execution.initiative_from)),
            (RollName::Notice, from(rules.field.notices_from)),
            (RollName::Reaction, vec![Rows::of(&rules.opening.reactions)]),
            (RollName::FirstMove, Vec::new()),
        ];
        let fights = Test::iter().map(|test| (RollName::Fight(test, 1), fought(test, rules)));
        Self(orders.into_iter().chain(fights).map(|(step, rows)| (kind(step), rows)).collect())
    }

    /// Whether any table for this kind of roll gives the result.
    pub fn give(&self, step: RollName, dice: &[u8], total: u8, result: &str) -> bool {
        let Some(tables) = self.0.get(&kind(step)) else { return false };
        match step {
            _ if tables.is_empty() => result == total.to_string(),
            RollName::Fight(test, _) if test.is_a_handful() => tables.iter().any(|rows| {
                result == dice.iter().filter(|&&face| rows.read(face) == HIT).count().to_string()
            }),
            _ => tables.iter().any(|rows| rows.read(total) == result),
        }
    }
}
