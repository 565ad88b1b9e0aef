//! When a non-player command writes unasked, and what news it has.

use std::collections::BTreeMap;

use super::{episodes, staff::Staff, standing::Standing};
use crate::{
    combat::scene::{Scene, Spectacle},
    model::{
        forces::{Force, Level, Piece},
        stakes::Objective,
    },
    state::{
        news::{Episode, Feat, News, Prize},
        operations::Untold,
        world::World,
    },
};

/// A command that has nobody to write to keeps no more than these.
const MOST_EPISODES: usize = 100;

/// What a turn has done to the commands.
pub struct Aftermath<'a> {
    pub start: &'a World,
    /// Of the world as the turn has left it.
    pub staff: &'a Staff<'a>,
    pub scenes: &'a [Scene],
    /// The head of the command with which each force moved.
    pub heads: &'a BTreeMap<Piece, Piece>,
    pub objectives: &'a [Objective],
}

#[derive(Default)]
pub struct Tidings {
    pub news: Vec<News>,
    pub episodes: Vec<Episode>,
}

impl Aftermath<'_> {
    /// Adds to `news`, which is by the head of each command, and gives the commands that are to write now.
    pub fn tidings(
        &self,
        mut news: Vec<(Piece, News)>,
        writes: impl Fn(Piece) -> bool,
        untold: &mut Untold,
    ) -> BTreeMap<Piece, Tidings> {
        news.extend(self.arrivals().chain(self.fallen()).chain(self.changes_of_hands()));
        news.extend(self.worries(&writes, untold));
        let mut all: BTreeMap<Piece, Tidings> = BTreeMap::new();
        for (head, news) in news.into_iter().filter(|(head, _)| writes(*head)) {
            all.entry(head).or_default().news.push(news);
        }

        self.keep_count(&writes, untold);
        let (forces, turn) = (&self.staff.world.forces, self.start.now.turn);
        let is_recent =
            |reported: u32| reported > 0 && turn < reported + u32::from(self.staff.rules.field.reports_every);
        untold.fights.retain(|id, (reported, lost)| {
            let Some(head) = forces.piece(id).filter(|&head| writes(head)) else { return false };
            let is_telling = |one: &Episode| !matches!(one.feat, Feat::UnderFire | Feat::GivesGround);
            let has_closed = untold.episodes.get(id).is_some_and(|all| all.iter().any(is_telling));
            let is_due = !is_recent(*reported) || all.contains_key(&head);
            if is_due && (*lost >= self.staff.rules.reports.writes_of_losses_from.into() || has_closed) {
                let tidings = all.entry(head).or_default();
                tidings.episodes = untold.episodes.remove(id).unwrap_or_default();
                tidings.news.push(fortune(&tidings.episodes));
                (*reported, *lost) = (turn, 0);
            }
            is_recent(*reported) || *lost > 0
        });
        untold.episodes.retain(|id, episodes| {
            episodes.retain(|episode| is_recent(episode.at.turn));
            untold.fights.contains_key(id) && !episodes.is_empty()
        });
        all
    }

    fn head_of(&self, force: &Force) -> Option<Piece> {
        self.heads.get(&self.staff.world.forces.piece(&force.id)?).copied()
    }

    /// A command that goes on fighting writes of it only so often, and keeps count meanwhile.
    fn keep_count(&self, writes: impl Fn(Piece) -> bool, untold: &mut Untold) {
        let (world, to_a_gun) = (self.staff.world, self.staff.rules.movement.stacking.men_to_a_gun);
        for (&member, &head) in self.heads.iter().filter(|(_, head)| writes(**head)) {
            let lost = self.start.forces[member]
                .troops
                .men(to_a_gun)
                .saturating_sub(world.forces[member].troops.men(to_a_gun));
            if lost > 0 {
                let (_, so_far) = untold.fights.entry(world.forces[head].id.clone()).or_default();
                *so_far = so_far.saturating_add(lost);
            }
        }
        for (unit, episode) in self.scenes.iter().flat_map(|scene| episodes::of(scene, world, self.start.now))
        {
            let Some(id) = self.head_of(unit).filter(|&head| writes(head)).map(|head| &world.forces[head].id)
            else {
                continue;
            };
            untold.fights.entry(id.clone()).or_default();
            let kept = untold.episodes.entry(id.clone()).or_default();
            let is_new = kept.iter().all(|old| (&old.force, &old.feat) != (&episode.force, &episode.feat));
            kept.extend((is_new && kept.len() < MOST_EPISODES).then_some(episode));
        }
    }

    /// Each force that has come on the map, and whose commander has not come with it, reports for all that is under it.
    fn arrivals(&self) -> impl Iterator<Item = (Piece, News)> {
        let forces = &self.staff.world.forces;
        let has_come = |piece: Piece| {
            let before = self.start.forces.get(&forces[piece].id);
            !forces[piece].position.off_map && before.is_none_or(|before| before.position.off_map)
        };
        let heads = forces
            .pieces()
            .filter(move |&piece| has_come(piece) && !forces.above(piece).is_some_and(has_come));
        heads.map(|head| (head, News::Arrived))
    }

    fn fallen(&self) -> impl Iterator<Item = (Piece, News)> {
        self.scenes.iter().filter_map(|scene| {
            let Spectacle::Falls { officer, fate } = &scene.sight else { return None };
            let force = self.staff.world.forces.get(&scene.force)?;
            Some((
                self.head_of(force)?,
                News::Fallen { officer: officer.clone(), fate: *fate, successor: force.name.clone() },
            ))
        })
    }

    /// Of each side that it concerns, the command that is nearest to an objective and can see it.
    fn changes_of_hands(&self) -> impl Iterator<Item = (Piece, News)> {
        let (staff, forces) = (self.staff, &self.staff.world.forces);
        self.objectives.iter().enumerate().flat_map(move |(place, objective)| {
            let [old, new] =
                [self.start, staff.world].map(|world| world.operations.score.holder(place, objective));
            let prize = Prize { name: objective.name.clone(), hex: objective.hex };
            let told = [(old, News::Lost(prize.clone())), (new, News::Won(prize))];
            told.into_iter().filter(move |_| old != new).filter_map(move |(side, news)| {
                let near = staff.troops_within(objective.hex, staff.rules.tactics.heeds_within.into());
                let witnesses = near
                    .filter(|&piece| Some(&forces[piece].side) == side && staff.sees(piece, objective.hex));
                let nearest =
                    witnesses.min_by_key(|&piece| forces[piece].position.hex.distance(objective.hex))?;
                Some((*self.heads.get(&nearest)?, news))
            })
        })
    }

    fn worries(&self, writes: impl Fn(Piece) -> bool, untold: &mut Untold) -> Vec<(Piece, News)> {
        let (staff, forces, turn) = (self.staff, &self.staff.world.forces, self.start.now.turn);
        untold.worries.retain(|_, told| {
            told.retain(|(_, when)| turn < when + u32::from(staff.rules.reports.worries_again_after));
            !told.is_empty()
        });
        let is_in_danger = |member: Piece| {
            let Force { side, position, troops, level, .. } = &forces[member];
            let mut near = staff.troops_within(position.hex, staff.rules.field.deploys_within.into());
            *level == Level::Brigade
                && !troops.unready
                && position.enemy_in_sight
                && near.any(|other| forces[other].side != *side)
        };
        let mut heads: Vec<Piece> = self
            .heads
            .iter()
            .filter(|&(&member, &head)| writes(head) && is_in_danger(member))
            .map(|(_, &head)| head)
            .collect();
        heads.sort_unstable();
        heads.dedup();
        let mut news = Vec::new();
        for head in heads {
            let reach = staff.rules.field.engages_within.into();
            let facts = staff
                .facts_of(head, |piece| self.heads.get(&piece) == Some(&head), reach)
                .in_his_telling(staff.rules);
            for worry in Standing::of(&facts, staff.rules).worries(staff.rules) {
                let told = untold.worries.entry(forces[head].id.clone()).or_default();
                if told.iter().all(|(old, _)| *old != worry) {
                    told.push((worry.clone(), turn));
                    news.push((head, worry));
                }
            }
        }
        news
    }
}

/// How a fight has gone on the whole.
pub fn fortune(episodes: &[Episode]) -> News {
    let count = |is_such: fn(&Feat) -> bool| episodes.iter().filter(|episode| is_such(&episode.feat)).count();
    let has_attacked = count(|feat| matches!(feat, Feat::Carries | Feat::IsRepulsed)) > 0;
    let broken = if has_attacked { 0 } else { count(|feat| matches!(feat, Feat::Breaks(_))) / 2 };
    match (count(|feat| *feat == Feat::Carries), count(|feat| *feat == Feat::IsDriven) + broken) {
        (won, lost) if lost > won => News::Driven,
        (won, lost) if won > lost => News::Driving,
        _ => News::Engaged,
    }
}
