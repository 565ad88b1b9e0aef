//! What he makes of his view: who is under him, and where the enemy threatens.

use super::saying::Saying;
use crate::{
    model::{
        clock::Moment,
        figures::GeneralRules,
        forces::{Arm, Level},
        map::{Hex, Map},
        stakes::Objective,
        writes::Writes,
    },
    state::{
        knowledge::Friend,
        memory::{Duty, Mission},
        view::View,
    },
};

pub struct General<'a> {
    pub view: &'a View,
    pub map: &'a Map,
    pub figures: &'a GeneralRules,
    pub is_night: bool,
    pub objectives: &'a [Objective],
    /// Two dice for any question, which are his own and the same each time that he asks it.
    pub whim: &'a dyn Fn(&str) -> u8,
    pub clerk: &'a dyn Writes<Saying>,
}

impl General<'_> {
    pub(super) fn mission(&self, duty: Duty, hex: Hex) -> Mission {
        Mission { duty, hex: self.map.held_within(hex), since: self.view.now.turn }
    }

    pub(super) fn is_fresh(&self, news: Moment) -> bool {
        news.turn + u32::from(self.figures.trusts_news_for) >= self.view.now.turn
    }

    pub(super) fn is_same_place(&self, one: Hex, other: Hex) -> bool {
        one.distance(other) <= self.figures.same_place_within.into()
    }

    pub(super) fn nearest_foe(&self, to: Hex) -> Option<Hex> {
        let fresh = self.view.foes.iter().filter(|foe| self.is_fresh(foe.as_of));
        fresh.map(|foe| foe.hex).min_by_key(|hex| hex.distance(to))
    }

    pub(super) fn is_threatened(&self, hex: Hex, within: u8) -> bool {
        self.nearest_foe(hex).is_some_and(|foe| foe.distance(hex) <= within.into())
    }

    pub(super) fn under_him(&self) -> impl Iterator<Item = &Friend> {
        self.view.friends.iter().filter(|friend| friend.commander.as_ref() == Some(&self.view.own.id))
    }

    /// His formations, or his regiments if he has none.
    pub(super) fn officers(&self) -> Vec<&Friend> {
        let his =
            self.under_him().filter(|part| matches!(part.arm, None | Some(Arm::Infantry | Arm::Cavalry)));
        let (formations, units): (Vec<&Friend>, Vec<&Friend>) =
            his.partition(|friend| friend.level != Level::Unit);
        if formations.is_empty() { units } else { formations }
    }
}
