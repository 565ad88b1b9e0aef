//! Non-player officers keep with their troops, and escorts with their generals.

use super::{advance::HEEDS_WITHIN, mistakes::Manner};
use crate::{
    battlefield::{bound::Bound, command::Command, conduct::Cue, movement::moves::Drill},
    model::{
        forces::{Level, Piece},
        ids::SideId,
        map::{Heading, Hex},
    },
};

/// How far behind the middle of his command an officer above a brigade rides, with the enemy in sight.
const BEHIND_THE_LINE: i64 = 2;
/// From this near, an officer who was told to join another rides on ahead to him.
const RIDES_AHEAD_WITHIN: u32 = 6;

impl Bound<'_> {
    fn ride(&mut self, piece: Piece, to: Hex) {
        let known: Vec<Hex> = self
            .board
            .seen_by(&[piece], HEEDS_WITHIN)
            .into_iter()
            .map(|enemy| self.board[enemy].position.hex)
            .collect();
        self.move_troops(piece, &[to], true, &known, Drill::of(None, None, Manner::default(), 0));
    }

    /// Juniors first, since a senior takes post by them. `joins` is where the head was told to come to.
    pub(crate) fn bring_up_officers(&mut self, command: &Command, is_on_the_move: bool, joins: Option<Hex>) {
        for &officer in command.members.iter().rev() {
            let force = &self.board[officer];
            if self.board.is_troops(officer)
                || self.played.contains(&force.id)
                || force.officer.rides_with.is_some()
                || command.troops().any(|piece| piece == officer)
            {
                continue;
            }
            let is_his = |&piece: &Piece| {
                self.board.forces.above(piece) == Some(officer) && !self.board[piece].chain.escort
            };
            let guide = command.troops().find(is_his).filter(|_| force.level == Level::Brigade);
            let parts: Vec<Piece> = command.members.iter().copied().filter(is_his).collect();
            let has_juniors = parts.iter().any(|&part| self.board[part].level != Level::Unit);
            let parts = parts
                .iter()
                .map(|&part| &self.board[part])
                .filter(|part| !has_juniors || part.level != Level::Unit);
            let Some(middle) = guide
                .map(|guide| self.board[guide].position.hex)
                .or(Hex::heart_of(&parts.map(|part| part.position.hex).collect::<Vec<_>>()))
            else {
                continue;
            };
            let enemy = self
                .board
                .seen_by(&[officer], HEEDS_WITHIN / 2)
                .first()
                .map(|&enemy| self.board[enemy].position.hex)
                .filter(|_| guide.is_none());
            let post = enemy
                .map_or(middle, |enemy| middle.stepped(Heading::between(middle, enemy), -BEHIND_THE_LINE, 0));
            let joined =
                joins.filter(|hex| officer == command.head && hex.distance(middle) <= RIDES_AHEAD_WITHIN);
            let has_lost_touch = || {
                command
                    .troops()
                    .filter(is_his)
                    .all(|piece| self.board[piece].position.hex.distance(force.position.hex) > 2)
                    && guide.is_some()
            };
            if is_on_the_move || has_lost_touch() || self.board.next_to(officer).is_some() {
                self.ride(officer, joined.unwrap_or(post));
            }
        }
    }

    /// Rule 13.
    pub(crate) fn bring_up_escorts(&mut self, side: &SideId) {
        for piece in self.board.on_map() {
            let escort = &self.board[piece];
            let is_free =
                !self.operations.plans.contains_key(&escort.id) && !self.played.contains(&escort.id);
            if let Some(home) = (escort.chain.escort && escort.side == *side && is_free)
                .then(|| self.board.home(piece, self.played))
                .flatten()
            {
                self.cue(piece, Cue::Returns(home));
                self.ride(piece, home.hex);
            }
        }
    }

    /// An officer whose hex the enemy has entered gets away.
    pub(crate) fn clear_overrun_officers(&mut self) {
        for piece in
            self.board.on_map().into_iter().filter(|&piece| !self.board.is_troops(piece)).collect::<Vec<_>>()
        {
            let here = self.board[piece].position.hex;
            if self.board.has_room(piece, here) {
                continue;
            }
            let is_safe = |hex: Hex| {
                self.board.can_halt(piece, hex) && self.board.enemies_within(piece, hex, 1).next().is_none()
            };
            let friends = self
                .board
                .troops_within(here, HEEDS_WITHIN)
                .filter(|&other| !self.board.are_enemies(piece, other));
            let refuge = friends
                .map(|friend| self.board[friend].position.hex)
                .min_by_key(|hex| hex.distance(here))
                .unwrap_or(here);
            self.board.put(piece, self.board.nearest(refuge, is_safe).unwrap_or(here));
            self.account
                .notices
                .push((piece, "The enemy came upon you, and you had to ride for it.".to_owned()));
        }
    }
}
