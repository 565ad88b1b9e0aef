//! What a witness sees of a turn's fighting.

use crate::{
    combat::scene::{Scene, Spectacle},
    model::{
        forces::Force,
        map::{Compass, Hex, Landmark, Map},
    },
    state::sight::FieldOfView,
};

/// In hexes: from the witness, and from a landmark.
const CLOSE_BY: u32 = 2;
const NEAR_A_LANDMARK: u32 = 5;

/// All that one officer saw, nearest first.
#[derive(Debug)]
pub struct Witnessed(pub Vec<Seen>);

#[derive(Debug)]
pub struct Seen {
    pub sight: Spectacle,
    pub is_ours: bool,
    pub place: Whereabouts,
}

/// A witness gives no hex.
#[derive(Debug)]
pub enum Whereabouts {
    CloseBy,
    Near(Landmark),
    Towards(Compass),
}

impl Whereabouts {
    fn of(hex: Hex, witness: Hex, map: &Map) -> Self {
        let away = |landmark: &&Landmark| landmark.hex.distance(hex);
        match map.landmarks.iter().filter(|landmark| away(landmark) <= NEAR_A_LANDMARK).min_by_key(away) {
            _ if hex.distance(witness) <= CLOSE_BY => Self::CloseBy,
            Some(landmark) => Self::Near(landmark.clone()),
            None => Self::Towards(witness.bearing_to(hex)),
        }
    }
}

/// None if he saw nothing.
pub(crate) fn witnessed(
    scenes: &[Scene],
    officer: &Force,
    field_of_view: &FieldOfView<'_>,
    map: &Map,
) -> Option<Witnessed> {
    let here = officer.position.hex;
    let is_told = |scene: &&Scene| {
        (scene.side == officer.side || !scene.sight.names_somebody()) && field_of_view.includes(scene.hex)
    };
    let mut told: Vec<&Scene> = scenes.iter().filter(is_told).collect();
    told.sort_by_key(|scene| (scene.hex.distance(here), scene.hex));
    let seen = |scene: &Scene| Seen {
        sight: scene.sight.clone(),
        is_ours: scene.side == officer.side,
        place: Whereabouts::of(scene.hex, here, map),
    };
    (!told.is_empty()).then(|| Witnessed(told.into_iter().map(seen).collect()))
}
