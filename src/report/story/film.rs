//! Every scene of a game, for the story's single file. Each thing is kept once, and a turn adds only what has changed.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    io::Write,
};

use adjutant_rules::model::clock::Turn;
use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use serde_json::json;

use super::scenes;
use crate::report::map::{Frame, Thing};

/// A browser unpacks only the parcels that a turn needs, since all of a very large game would not fit in it.
const THINGS_IN_A_PARCEL: usize = 1000;

/// Read by `static/story-turns.js`.
#[derive(Default)]
pub struct Film {
    /// Each as JSON, with its number.
    things: HashMap<String, usize>,
    /// By the general's id; the true field has none.
    reels: BTreeMap<String, Reel>,
    /// Of the true field, in each turn.
    pub frames: Vec<Frame>,
}

#[derive(Default)]
struct Reel {
    /// For each turn, the things that come or go: each by how far its number is past the one before, which packs well.
    changes: Vec<Vec<usize>>,
    shown: BTreeSet<usize>,
}

fn packed(json: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes = packer.write_all(json.as_bytes()).and_then(|()| packer.finish());
    BASE64_STANDARD.encode(bytes.expect("it writes to memory"))
}

impl Film {
    pub fn show(&mut self, reel: &str, turn: Turn, things: &[Thing]) {
        let number = |thing: &Thing| {
            let next = self.things.len();
            *self.things.entry(scenes::json(thing)).or_insert(next)
        };
        let shown: BTreeSet<usize> = things.iter().map(number).collect();
        let reel = self.reels.entry(reel.to_owned()).or_default();
        reel.changes.resize(turn as usize - 1, Vec::new());
        let step = |last: &mut usize, &number: &usize| Some(number - std::mem::replace(last, number));
        reel.changes.push(shown.symmetric_difference(&reel.shown).scan(0, step).collect());
        reel.shown = shown;
    }

    pub fn json(self) -> String {
        let mut things: Vec<(String, usize)> = self.things.into_iter().collect();
        things.sort_unstable_by_key(|&(_, number)| number);
        let things: Vec<String> = things.into_iter().map(|(thing, _)| thing).collect();
        let parcels: Vec<String> = things
            .chunks(THINGS_IN_A_PARCEL)
            .map(|things| packed(&format!("[{}]", things.join(","))))
            .collect();
        let reels: BTreeMap<String, String> =
            self.reels.into_iter().map(|(id, reel)| (id, packed(&scenes::json(&reel.changes)))).collect();
        // Addresses were taken out before the packing.
        let film = json!({"reels": reels, "frames": self.frames, "inParcel": THINGS_IN_A_PARCEL, "parcels": parcels});
        scenes::inert(&film.to_string())
    }
}
