//! What he gathers from his post and his map: who holds what, which tasks are over, and who is in trouble.

use super::{situation::General, subordinates::Subordinate};
use crate::{
    model::{
        ids::{DispatchId, ForceId},
        intent::Wing,
        letter_kind::LetterKind,
        map::Hex,
    },
    orders::reader::Asked,
    state::{
        memory::{Memory, Unread},
        news::{Gist, News},
    },
};

#[derive(Default)]
pub struct Stock {
    /// By the subordinate's place, with the flank if that is the trouble.
    pub troubles: Vec<(usize, Option<Wing>)>,
    /// Those who have asked for help in their own words, and are owed an answer.
    pub pleas: Vec<(ForceId, usize)>,
    /// The officers who have queried an order, with that order.
    pub queries: Vec<(ForceId, DispatchId)>,
}

impl General<'_> {
    pub(super) fn take_stock(&self, memory: &mut Memory, forces: &[Subordinate<'_>]) -> Stock {
        let mut stock = Stock::default();
        for (place, objective) in self.stakes.objectives.iter().enumerate() {
            memory.holds.entry(place).or_insert(objective.side.as_ref() == Some(&self.view.side));
        }
        for Unread { delivery, gists } in std::mem::take(&mut memory.tray) {
            let paper = delivery.paper;
            if paper.kind == LetterKind::Query {
                stock.queries.extend(paper.in_reply_to.map(|order| (paper.from, order)));
            } else if gists.is_empty() && Asked::of(&paper.text).calls_for_help {
                let Some(pressed) = self.meant_by(&paper.from, forces) else { continue };
                memory.pleas.insert(paper.from.clone(), self.turn());
                stock.troubles.push((pressed, None));
                stock.pleas.push((paper.from, pressed));
            } else {
                gists.iter().for_each(|gist| self.heed(gist, memory, forces, &mut stock));
            }
        }
        for (place, objective) in self.stakes.objectives.iter().enumerate() {
            let is_on_it = |hex: Hex| hex.distance(objective.hex) <= 1;
            let theirs = self.fresh_foes().filter(|foe| is_on_it(foe.hex)).map(|foe| foe.as_of).max();
            let own =
                self.returns.units(&self.view.own.id).filter(|(_, unit)| unit.stands() && is_on_it(unit.hex));
            let ours = own.map(|(_, unit)| unit.as_of).filter(|as_of| self.is_fresh(as_of.turn)).max();
            if ours != theirs {
                memory.holds.insert(place, ours > theirs);
            }
        }
        memory.pleas.retain(|_, when| self.turn() < *when + u32::from(self.figures().gives_an_attack));
        memory.checks.retain(|(_, when)| self.turn() < when + u32::from(self.figures().keeps_to_a_plan_for));
        stock
    }

    fn heed(
        &self,
        Gist { about, at, news }: &Gist,
        memory: &mut Memory,
        forces: &[Subordinate<'_>],
        stock: &mut Stock,
    ) {
        let concerned = self.meant_by(about, forces);
        match news {
            News::Won(prize) | News::Lost(prize) => {
                let place = self.stakes.objectives.iter().position(|objective| objective.hex == prize.hex);
                memory.holds.extend(place.map(|place| (place, matches!(news, News::Won(_)))));
            }
            News::NeedsHelp => stock.troubles.extend(concerned.map(|place| (place, None))),
            &News::FlankInTheAir(wing) | &News::Gap(wing) => {
                stock.troubles.extend(concerned.map(|place| (place, Some(wing))))
            }
            news if news.is_of_an_order() => {
                let mission = memory.missions.get_mut(about).filter(|mission| at.turn >= mission.starts);
                mission.into_iter().for_each(|mission| mission.is_over = true);
            }
            _ => {}
        }
    }

    /// The subordinate that a force is or belongs to, or else the one of its own that is nearest to the enemy.
    fn meant_by(&self, id: &ForceId, forces: &[Subordinate<'_>]) -> Option<usize> {
        let force = self.view.known(id)?;
        let is_it = |own: &Subordinate<'_>| {
            own.friend.id == *id || self.view.superiors(force).any(|above| above.id == own.friend.id)
        };
        let danger = |&place: &usize| self.enemy_within(forces[place].hex, self.near());
        forces
            .iter()
            .position(is_it)
            .or_else(|| (0..forces.len()).filter(|&place| forces[place].through.id == *id).max_by_key(danger))
    }
}
