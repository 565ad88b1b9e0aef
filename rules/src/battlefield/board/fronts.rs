//! Which way troops face. A force's own facing is a hexside, and its brigade's line is finer than that.

use std::collections::BTreeMap;

use super::Board;
use crate::{
    model::{
        forces::{Level, Piece},
        ids::ForceId,
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// Agreements of two headings: within about 70 degrees, and within about 50.
const WITHIN_THE_ARC: i64 = 350;
pub const ROUGHLY_THE_SAME: i64 = 620;
/// A line that faces between two hexsides is 30 degrees off each.
pub const OF_THAT_HEXSIDE: i64 = 840;

impl Board<'_> {
    pub fn recall_lines(&mut self, lines: &BTreeMap<ForceId, Line>) {
        self.lines =
            lines.iter().filter_map(|(head, &line)| Some((self.forces.piece(head)?, line))).collect();
    }

    pub fn lines_to_keep(&self) -> BTreeMap<ForceId, Line> {
        let kept = self.lines.iter().filter(|&(&head, _)| !self[head].position.off_map);
        kept.map(|(&head, &line)| (self[head].id.clone(), line)).collect()
    }

    /// Its troops may have been moved off it since.
    pub fn line_drawn(&self, head: Piece) -> Option<Line> {
        self.lines.get(&head).copied()
    }

    pub fn draw_line(&mut self, head: Piece, line: Option<Line>) {
        match line {
            Some(line) => self.lines.insert(head, line),
            None => self.lines.remove(&head),
        };
    }

    pub fn front(&self, piece: Piece) -> Heading {
        let line = self.line_drawn(piece).or_else(|| self.line_drawn(self.forces.above(piece)?));
        let facing = self[piece].position.front();
        line.map(|line| line.front)
            .filter(|front| front.agreement(facing.into()) >= OF_THAT_HEXSIDE)
            .unwrap_or(facing.into())
    }

    /// Whether its muskets bear on a hex.
    pub fn is_before(&self, piece: Piece, hex: Hex) -> bool {
        self.front(piece).agreement(Heading::between(self.hex(piece), hex)) >= WITHIN_THE_ARC
    }

    /// The enemy is behind its line, or off to one side and drawn up across it. One that only overlaps it is not.
    pub fn is_in_flank(&self, target: Piece, enemy: Piece) -> bool {
        let front = self.front(target);
        let bearing = front.agreement(Heading::between(self.hex(target), self.hex(enemy)));
        let is_across = front.about().agreement(self.front(enemy)) < WITHIN_THE_ARC;
        bearing < -WITHIN_THE_ARC || bearing < ROUGHLY_THE_SAME && is_across
    }

    /// Its brigade is engaged in front, and so it cannot turn to meet a second attack.
    pub fn is_pinned(&self, piece: Piece) -> bool {
        let is_of_its_line = |&other: &Piece| {
            other == piece
                || self.is_armed(other)
                    && self[other].superior() == self[piece].superior()
                    && self.forces.above(piece).is_some()
        };
        let reach = self.rules.tactics.posts.most_abreast.into();
        self.troops_within(self.hex(piece), reach).filter(is_of_its_line).any(|own| {
            self.enemies_within(own, self.hex(own), self.musket_range()).any(|enemy| {
                let is_formed = self.is_armed(enemy) && !self[enemy].troops.routed;
                is_formed && self.is_before(own, self.hex(enemy)) && !self.is_in_flank(own, enemy)
            })
        })
    }

    /// Steady troops of another brigade stand close behind it.
    pub fn is_supported(&self, piece: Piece) -> bool {
        let own = Line { centre: self.hex(piece), front: self.front(piece), width: 1 };
        let reach = u32::from(self.rules.tactics.posts.reserve_behind) + 1;
        self.troops_within(own.centre, reach).any(|other| {
            let is_steady =
                || self.is_armed(other) && !self.are_enemies(piece, other) && self.has_fight_left(other);
            let is_another_brigade =
                || self[other].superior() != self[piece].superior() || self[other].level > Level::Unit;
            own.ahead(self.hex(other)) <= -2
                && is_steady()
                && is_another_brigade()
                && !self[other].troops.unready
        })
    }
}
