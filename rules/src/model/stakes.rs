//! What a battle is fought for, and how it comes out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    clock::Turn,
    figures::FieldRules,
    forces::Roster,
    ids::{ForceId, SideId},
    map::Hex,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub hex: Hex,
    pub points: u32,
    /// The side that holds it as the battle starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<SideId>,
}

/// How an automatic general may open the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpeningPlan {
    pub side: SideId,
    pub name: String,
    /// From the side's commander.
    pub orders: Vec<OpeningOrder>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpeningOrder {
    pub to: ForceId,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Stakes<'a> {
    pub objectives: &'a [Objective],
    pub plans: &'a [OpeningPlan],
    pub last_turn: Option<Turn>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    /// The objectives that have been taken, by their places in the list.
    taken: BTreeMap<usize, SideId>,
    /// Men, with each gun counted as it is for stacking.
    pub lost: BTreeMap<SideId, u32>,
    /// Once there is one, the battle is over.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Verdict {
    /// None for a draw.
    pub winner: Option<SideId>,
    pub tallies: Vec<Tally>,
    /// The moderator's own account, if he has ruled on the result.
    pub words: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tally {
    pub side: SideId,
    pub for_objectives: u32,
    pub for_losses_inflicted: u32,
    pub men_lost: u32,
}

impl Tally {
    pub fn points(&self) -> u64 {
        u64::from(self.for_objectives) + u64::from(self.for_losses_inflicted)
    }
}

impl Score {
    pub(crate) fn add_losses(&mut self, men: impl IntoIterator<Item = (SideId, u32)>) {
        for (side, men) in men {
            let lost = self.lost.entry(side).or_default();
            *lost = lost.saturating_add(men);
        }
    }

    pub fn holder<'a>(&'a self, place: usize, objective: &'a Objective) -> Option<&'a SideId> {
        self.taken.get(&place).or(objective.side.as_ref())
    }

    /// An objective goes to the one side that has unrouted troops on it or next to it.
    pub fn take_objectives(&mut self, objectives: &[Objective], forces: &Roster) {
        let troops = forces.troops();
        for (place, objective) in objectives.iter().enumerate() {
            let there = troops.iter().filter(|force| {
                !force.position.off_map
                    && !force.troops.routed
                    && force.position.hex.distance(objective.hex) <= 1
            });
            let mut sides: BTreeSet<&SideId> = there.map(|force| &force.side).collect();
            if let Some(side) = sides.pop_first().filter(|_| sides.is_empty()) {
                self.taken.insert(place, side.clone());
            }
        }
    }

    /// How the battle would come out if it ended now.
    pub fn reckon(&self, objectives: &[Objective], forces: &Roster, rules: &FieldRules) -> Verdict {
        let sides: BTreeSet<&SideId> = forces.iter().map(|force| &force.side).collect();
        let tally = |side: &SideId| {
            let held = objectives
                .iter()
                .enumerate()
                .filter(|(place, objective)| self.holder(*place, objective) == Some(side));
            let inflicted = self
                .lost
                .iter()
                .filter(|(loser, _)| *loser != side)
                .fold(0, |all: u32, (_, &men)| all.saturating_add(men));
            Tally {
                side: side.clone(),
                for_objectives: held.fold(0, |all: u32, (_, objective)| all.saturating_add(objective.points)),
                for_losses_inflicted: inflicted / u32::from(rules.men_for_a_point),
                men_lost: self.lost.get(side).copied().unwrap_or(0),
            }
        };
        let mut tallies: Vec<Tally> = sides.into_iter().map(tally).collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.points()));
        let needed =
            tallies.get(1).map_or(0, |second| second.points() * (100 + u64::from(rules.wins_by_percent)));
        let winner =
            tallies.first().filter(|first| first.points() * 100 > needed).map(|first| first.side.clone());
        Verdict { winner, tallies, words: None }
    }
}
