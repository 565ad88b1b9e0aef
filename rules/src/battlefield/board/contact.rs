//! How a force stands to the enemy: whom it sees, whom it touches, and how fit it is to meet him.

use super::Board;
use crate::model::{
    forces::{Force, Piece},
    map::{Hex, Terrain},
};

impl Board<'_> {
    pub fn are_enemies(&self, one: Piece, other: Piece) -> bool {
        self[one].side != self[other].side
    }

    pub fn enemies_within(&self, of: Piece, hex: Hex, reach: u32) -> impl Iterator<Item = Piece> {
        self.troops_within(hex, reach).filter(move |&other| self.are_enemies(of, other))
    }

    /// An enemy in a neighbouring hex.
    pub fn next_to(&self, piece: Piece) -> Option<Piece> {
        self.enemies_within(piece, self.hex(piece), 1).next()
    }

    /// The enemy troops that any of some friends can see, nearest to the first of them first.
    pub fn seen_by(&self, eyes: &[Piece], reach: u32) -> Vec<Piece> {
        let Some(&first) = eyes.first() else { return Vec::new() };
        let is_seen = |&enemy: &Piece| eyes.iter().any(|&eye| self.sight.sees(&self[eye], self.hex(enemy)));
        let mut seen: Vec<Piece> =
            self.enemies_within(first, self.hex(first), reach).filter(is_seen).collect();
        seen.sort_by_key(|&enemy| self.hex(enemy).distance(self.hex(first)));
        seen
    }

    /// Where they see an enemy who is near enough to bear on how they move, nearest first.
    pub fn enemy_known_to(&self, eyes: &[Piece]) -> Vec<Hex> {
        let seen = self.seen_by(eyes, self.rules.tactics.heeds_within.into());
        let mut known: Vec<Hex> = seen.into_iter().map(|enemy| self.hex(enemy)).collect();
        known.dedup();
        known
    }

    pub fn nearest_seen(&self, piece: Piece) -> Option<Piece> {
        self.sight.nearest_enemy(&self[piece], &self.forces, &self.troops)
    }

    /// The three hexes in front of a formed unit.
    fn controls(&self, piece: Piece, hex: Hex) -> bool {
        let Force { troops, position, .. } = &self[piece];
        let is_formed = !troops.routed && (troops.bears_arms() || !troops.is_in_column());
        is_formed && (-1..=1).any(|turn| position.hex.beyond(position.front().turned(turn)) == hex)
    }

    pub fn is_in_enemy_zone(&self, of: Piece, hex: Hex) -> bool {
        self.enemies_within(of, hex, 1).any(|enemy| self.controls(enemy, hex))
    }

    /// An enemy on the near bank does not hold the far end of a bridge or ford.
    pub fn is_across(&self, enemy: Piece, bank: Hex, landing: Hex) -> bool {
        self.hex(enemy) != bank && self.same_bank(landing, 1).contains(&self.hex(enemy))
    }

    /// Against one who strikes from that hex.
    pub fn is_in_cover(&self, piece: Piece, from: Hex) -> bool {
        let hex = self.hex(piece);
        self[piece].troops.entrenched
            || self.gives_cover(hex)
            || self.ground.is_walled(hex, hex.side_toward(from))
    }

    pub fn gives_cover(&self, hex: Hex) -> bool {
        let terrain = self.map().terrain_at(hex);
        terrain.is_cover() || terrain == Terrain::Rough
    }

    /// Infantry or cavalry, and not a mere officer.
    pub fn is_armed(&self, piece: Piece) -> bool {
        self.is_troops(piece) && self[piece].troops.bears_arms()
    }

    /// In hexes.
    pub fn musket_range(&self) -> u32 {
        self.rules.combat.hexes(self.rules.combat.bound.small_arms_range)
    }

    pub fn is_night(&self) -> bool {
        self.rules.clock.is_night(self.now)
    }

    /// Whether it will go forward against the enemy at all.
    pub fn has_fight_left(&self, piece: Piece) -> bool {
        let troops = &self[piece].troops;
        !troops.disrupted
            && !troops.routed
            && troops.fatigue < self.rules.execution.high_fatigue
            && !self.is_spent(piece)
    }
}
