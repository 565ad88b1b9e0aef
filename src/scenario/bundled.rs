//! The battles that are compiled in.

use super::Scenario;

pub struct Bundled {
    pub id: &'static str,
    pub title: &'static str,
    toml: &'static str,
}

pub const BUNDLED: [Bundled; 1] = [Bundled {
    id: "stones-river",
    title: "Stones River, 31 December 1862",
    toml: include_str!("../../config/scenarios/stones-river.toml"),
}];

pub fn bundled(id: &str) -> Option<Scenario> {
    super::from_bytes(BUNDLED.iter().find(|battle| battle.id == id)?.toml.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundled_battle_is_sound_and_has_seats() {
        for battle in BUNDLED {
            let checked = super::super::from_bytes(battle.toml.as_bytes()).unwrap().check().unwrap();
            assert!((6..=8).contains(&checked.forces.iter().filter(|force| force.seat).count()));
        }
    }
}
