//! Whether what an order waits for has come to pass. Nothing counts that the command's own troops cannot see.

use super::outlook::Outlook;
use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::Piece,
        ids::ForceId,
        intent::{Condition, Deed},
        map::{Heading, Hex},
    },
    state::{
        knowledge::rounded,
        plan::{Plan, Source, Watch},
    },
};

/// "At daylight", written before this hour, means the day that has already broken.
const MORNING_ENDS: u32 = 9;
/// Troops that shift by fewer hexes are only dressing their line.
const A_REAL_MOVE: u32 = 2;

pub struct Observer<'a> {
    board: &'a Board<'a>,
    command: &'a Command,
    eyes: Vec<Piece>,
    /// Those of the enemy whom it sees and who are not running, nearest first.
    foes: Vec<Piece>,
}

impl<'a> Observer<'a> {
    pub fn new(board: &'a Board<'a>, command: &'a Command) -> Self {
        let eyes: Vec<Piece> = command.troops().chain(command.members.first().copied()).collect();
        let mut observer = Self { board, command, foes: board.seen_by(&eyes, board.sight.range), eyes };
        let mut foes = std::mem::take(&mut observer.foes);
        foes.retain(|&foe| !board[foe].troops.routed);
        foes.sort_by_cached_key(|&foe| observer.distance(board.hex(foe)));
        Self { foes, ..observer }
    }

    /// From the nearest of its troops.
    fn distance(&self, hex: Hex) -> u32 {
        self.eyes.iter().map(|&own| self.board.hex(own).distance(hex)).min().unwrap_or(u32::MAX)
    }

    fn sees(&self, hex: Hex) -> bool {
        self.eyes.iter().any(|&eye| self.board.sight.sees(&self.board[eye], hex))
    }

    fn foes_within(&self, hexes: impl Into<u32>) -> impl Iterator<Item = Piece> {
        let hexes = hexes.into();
        self.foes.iter().copied().take_while(move |&foe| self.distance(self.board.hex(foe)) <= hexes)
    }

    fn nearest_regiment(&self) -> Option<Hex> {
        self.foes.iter().find(|&&foe| self.board.is_armed(foe)).map(|&foe| self.board.hex(foe))
    }

    /// What it sees of a friend: his troops, or himself if he has none.
    fn of_a_friend(&self, id: &ForceId) -> Vec<Piece> {
        let board = self.board;
        let mut his = board.forces.piece(id).map_or_else(Vec::new, |friend| board.command_of(friend));
        if his.iter().any(|&piece| board.is_troops(piece)) {
            his.retain(|&piece| board.is_troops(piece));
        }
        let is_at_hand = |hex: Hex| self.distance(hex) <= board.rules.sight.friends_within.into();
        his.retain(|&piece| {
            !board[piece].position.off_map && (is_at_hand(board.hex(piece)) || self.sees(board.hex(piece)))
        });
        his
    }

    fn middle(&self, pieces: &[Piece]) -> Option<Hex> {
        Hex::middle_of(pieces.iter().map(|&piece| self.board.hex(piece)))
    }

    fn is_at(&self, place: &str, mut hexes: impl Iterator<Item = Hex>) -> bool {
        let within = self.board.rules.tactics.orders.is_there_within.into();
        let place = self.board.map().place(place);
        place.is_some_and(|place| hexes.any(|hex| place.nearest_to(hex).distance(hex) <= within))
    }

    pub fn finds(&self, condition: &Condition, plan: &Plan) -> bool {
        let (board, watch, now) = (self.board, &plan.watch, self.board.now.time);
        let hexes = |pieces: Vec<Piece>| pieces.into_iter().map(|piece| board.hex(piece));
        let has_reached = |place| self.is_at(place, std::iter::once(self.command.middle(board)));
        match condition {
            Condition::Time { at } => now >= *at,
            Condition::Minutes { minutes } => {
                now.minutes_since(watch.began.unwrap_or(now)) >= i64::from(*minutes)
            }
            Condition::Daylight => {
                let is_for_tomorrow = matches!(plan.source, Source::Order { written, .. }
                    if written.time.hour() >= MORNING_ENDS && written.time.day() == now.day());
                !board.is_night() && !is_for_tomorrow
            }
            Condition::Dark => board.is_night(),
            Condition::Reached { place } => has_reached(place),
            Condition::Carried { place } => {
                has_reached(place)
                    && !self.is_at(place, hexes(self.foes_within(board.musket_range()).collect()))
            }
            Condition::Friend { force, does } => self.sees_him(force, *does, watch),
            Condition::FriendReaches { force, place } => self.is_at(place, hexes(self.of_a_friend(force))),
            Condition::EnemyAppears => self.foes_within(board.rules.tactics.heeds_within).next().is_some(),
            Condition::EnemyReaches { place } => self.is_at(place, hexes(self.foes.clone())),
            Condition::EnemyAttacks => self.is_attacked(plan),
            Condition::EnemyRetires => self.sees_him_retire(watch),
            Condition::EnemyTooStrong => self.is_outnumbered(),
            Condition::Pressed => self.is_pressed(plan),
            Condition::Ordered => watch.has_the_word,
        }
    }

    fn sees_him(&self, friend: &ForceId, deed: Deed, watch: &Watch) -> bool {
        let (board, his) = (self.board, self.of_a_friend(friend));
        let Some(now) = self.middle(&his) else { return false };
        let first = watch.friends.get(friend).copied().unwrap_or(now);
        let has_moved = first.distance(now) >= A_REAL_MOVE;
        let gap =
            |from: Hex| self.foes.iter().map(|&foe| board.hex(foe).distance(from)).min().unwrap_or(u32::MAX);
        let his_gap = his.iter().map(|&piece| gap(board.hex(piece))).min().unwrap_or(u32::MAX);
        let is_near = |within: u8| his.iter().any(|&piece| self.distance(board.hex(piece)) <= within.into());
        match deed {
            Deed::Arrives => is_near(board.rules.tactics.orders.friend_arrives_within),
            Deed::Moves => has_moved,
            Deed::Attacks => {
                // Of a fight that is already joined when he first looks, he cannot tell who began it.
                let is_found_at_grips = his_gap == 1 && !watch.friends.contains_key(friend);
                his_gap <= board.musket_range() + 1 && gap(now) < gap(first) || is_found_at_grips
            }
            Deed::Passes => {
                let (here, onward) = (self.command.middle(board), Heading::between(first, now));
                has_moved
                    && is_near(board.rules.tactics.heeds_within)
                    && onward.hexes_along(first, here) >= -1
                    && onward.hexes_along(here, now) > 0
            }
            Deed::IsPressed => {
                let shaken =
                    his.iter().filter(|&&piece| board[piece].troops.disrupted || board[piece].troops.routed);
                his_gap == 1
                    || his_gap <= board.rules.field.engages_within.into() && 3 * shaken.count() >= his.len()
            }
        }
    }

    /// The enemy has come on to within a hex of musket shot. That it has itself gone up to him does not count.
    fn is_attacked(&self, plan: &Plan) -> bool {
        let watch = &plan.watch;
        let is_attacking = plan.under_way(self.board.now).is_some_and(|step| step.verb().is_an_attack());
        self.foes.iter().find(|&&foe| self.board.is_armed(foe)).is_some_and(|&regiment| {
            let (foe, has_marched) =
                (self.board.hex(regiment), self.board[regiment].position.still_turns == 0);
            let has_come_on = match watch.enemy {
                Some(before) => has_marched && self.distance(foe) < self.distance(before),
                None => {
                    watch.began.is_some()
                        && self.command.troops().all(|own| self.board[own].position.still_turns > 0)
                }
            };
            self.distance(foe) <= self.board.musket_range() + 1 && has_come_on
                || self.distance(foe) == 1 && !is_attacking
        })
    }

    fn sees_him_retire(&self, watch: &Watch) -> bool {
        let before =
            watch.enemy.filter(|&hex| self.distance(hex) <= self.board.rules.tactics.heeds_within.into());
        before.is_some_and(|before| match self.nearest_regiment() {
            Some(foe) => self.distance(foe) >= self.distance(before) + A_REAL_MOVE && self.sees(before),
            None => self.sees(before),
        })
    }

    /// By the round numbers that a witness would give.
    fn is_outnumbered(&self) -> bool {
        let board = self.board;
        let men = |piece: Piece| board[piece].troops.men(board.rules.movement.stacking.men_to_a_gun);
        let his: u64 =
            self.foes_within(board.rules.field.deploys_within).map(|foe| u64::from(rounded(men(foe)))).sum();
        let own: u64 = self.command.troops().map(|own| u64::from(men(own))).sum();
        his > 0 && 100 * his >= own * u64::from(board.rules.tactics.orders.too_strong_percent)
    }

    /// A third of it is giving way under the enemy's eye, or a much stronger enemy has closed with it.
    fn is_pressed(&self, plan: &Plan) -> bool {
        let board = self.board;
        let outlooks: Vec<Outlook> =
            self.command.bodies.iter().map(|body| Outlook::of(board, body)).collect();
        let is_giving_way = |outlook: &&Outlook| {
            let ranks = &outlook.ranks;
            outlook.gap <= board.rules.field.deploys_within.into()
                && (ranks.is_shaken(board)
                    || ranks.is_spent(board)
                    || ranks.is_broken()
                    || outlook.is_turned(board))
        };
        let armed = outlooks.iter().filter(|outlook| outlook.ranks.is_armed(board)).count();
        3 * outlooks.iter().filter(is_giving_way).count() >= armed.max(1)
            || self.is_attacked(plan) && self.is_outnumbered()
    }

    /// What it will judge the next turn's changes by.
    pub fn take_note(&self, plan: &mut Plan) {
        plan.watch.enemy = self.nearest_regiment();
        for friend in
            plan.intent.steps().iter().flat_map(|step| step.conditions()).filter_map(Condition::friend)
        {
            if let Some(hex) = self.middle(&self.of_a_friend(friend)) {
                plan.watch.friends.entry(friend.clone()).or_insert(hex);
            }
        }
    }
}
