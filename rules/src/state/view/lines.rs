//! How an officer believes a command of his side to be drawn up.

use super::View;
use crate::{
    model::{
        forces::{Arm, Level},
        ids::ForceId,
        map::{Compass, Heading, Hex},
    },
    state::{knowledge::Friend, line::Line},
};

/// What a force with no regiments of its own is taken to cover.
const USUAL_WIDTH: i64 = 3;
/// A regiment that is farther from the middle has strayed, and is no part of the line.
const STRAYS_BEYOND: u32 = 12;

impl View {
    /// None for a force that he has not heard of.
    pub fn line_of(&self, command: &ForceId) -> Option<Line> {
        let head = self.known(command)?;
        let is_in_line = |unit: &&Friend| {
            let is_a_regiment = unit.level == Level::Unit && unit.arm.is_none_or(Arm::bears_arms);
            is_a_regiment && !unit.gone
        };
        let mut units: Vec<&Friend> = self.all_under(command).filter(is_in_line).collect();
        let centre =
            Hex::heart_of(&units.iter().map(|unit| unit.hex).collect::<Vec<_>>()).unwrap_or(head.hex);
        units.retain(|unit| unit.hex.distance(centre) <= STRAYS_BEYOND);

        let faced =
            Heading::mean(units.iter().chain([&head]).filter_map(|unit| unit.facing).map(Heading::from));
        let front = faced.or_else(|| self.toward_the_enemy(centre)).unwrap_or(Compass::North.into());
        let offsets = || units.iter().map(|unit| front.to_the_right().hexes_along(centre, unit.hex));
        let width =
            offsets().max().zip(offsets().min()).map_or(USUAL_WIDTH, |(right, left)| right - left + 1);
        Some(Line { centre, front, width: width as u8 })
    }

    pub fn nearest_foe(&self, hex: Hex) -> Option<Hex> {
        self.foes.iter().map(|foe| foe.hex).min_by_key(|foe| foe.distance(hex))
    }

    fn toward_the_enemy(&self, hex: Hex) -> Option<Heading> {
        self.nearest_foe(hex).map(|foe| Heading::between(hex, foe))
    }
}
