//! How a command goes about its order this turn.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battlefield::movement::budget::Share,
    model::{
        figures::blunders::Lapse,
        ids::ForceId,
        intent::{Care, Step, Verb},
    },
    state::plan::Plan,
};

/// What the turn's rolls and talk have done to the commands, by their heads.
#[derive(Default)]
pub struct Handling {
    /// Where it is not simply as written.
    pub manners: BTreeMap<ForceId, Manner>,
    /// Movement points.
    pub docked: BTreeMap<ForceId, u32>,
    /// Those to whom no commander can hand a share of his order, besides the players.
    pub spoken_for: BTreeSet<ForceId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// Of its movement.
    pub percent: u16,
    pub lapse: Option<Lapse>,
}

impl Default for Manner {
    fn default() -> Self {
        Self { percent: 100, lapse: None }
    }
}

/// How all the troops of one command move.
#[derive(Clone, Copy)]
pub(in crate::battlefield) struct Drill {
    pub share: Share,
    pub attacks: bool,
    pub withdraws: bool,
    pub holds: bool,
    /// It keeps well off from the enemy.
    pub scouts: bool,
    /// It gives ground to any enemy who comes within musket shot.
    pub yields: bool,
    /// Its skirmishers are out, whatever the ground.
    pub screens: bool,
    pub at_all_costs: bool,
    pub no_skirmishers: bool,
    /// In line or in column, whatever the enemy does.
    pub in_line: Option<bool>,
}

impl Drill {
    pub fn of(step: Option<&Step>, plan: Option<&Plan>, manner: Manner, docked: u32) -> Self {
        let verb = step.map(Step::verb);
        let care = step.and_then(|step| step.how.care);
        let is = |verbs: &[Verb]| verb.is_some_and(|verb| verbs.contains(&verb));
        let drill = Self {
            share: Share { percent: manner.percent.into(), docked },
            attacks: is(&[Verb::Attack, Verb::Pursue, Verb::Support]) && care.is_none(),
            withdraws: is(&[Verb::Withdraw, Verb::Rally]),
            holds: verb.is_none()
                || is(&[Verb::Hold, Verb::Screen, Verb::Reserve, Verb::Relieve, Verb::Bombard]),
            scouts: is(&[Verb::Scout]) && care.is_none() || care == Some(Care::AvoidAFight),
            yields: is(&[Verb::Screen]) || care == Some(Care::AvoidAFight),
            screens: is(&[Verb::Screen]) || care == Some(Care::FeelForward),
            at_all_costs: step.is_some_and(|step| step.how.at_all_costs),
            no_skirmishers: plan.is_some_and(|plan| plan.intent.forbids_skirmishers()),
            in_line: None,
        };
        match manner.lapse.or((care == Some(Care::FeelForward)).then_some(Lapse::FeelsForward)) {
            Some(Lapse::FeelsForward) => Self { in_line: Some(true), ..drill.at_half_speed() },
            Some(Lapse::Undeployed) => Self { in_line: Some(false), ..drill },
            _ => drill,
        }
    }

    /// With so many per cent of a whole move.
    pub fn at(self, percent: u32) -> Self {
        Self { share: Share { percent, ..self.share }, ..self }
    }

    pub fn at_half_speed(self) -> Self {
        self.at(self.share.percent / 2)
    }
}
