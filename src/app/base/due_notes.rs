//! Which of the moderator's notes a desk shows.

use std::collections::BTreeMap;

use adjutant_rules::model::{clock::Turn, ids::ForceId};

use super::Result;
use crate::store::{
    Db,
    notes::{self, Addressed},
};

/// The notes for a turn's desks. A seat that has missed reports, having nobody in it, gets their notes as well.
pub struct DueNotes {
    turn: Turn,
    notes: Vec<Addressed>,
    unreported_from: BTreeMap<ForceId, Turn>,
}

/// Marks those that were told before `turn`.
pub fn dated(mut notes: Vec<Addressed>, turn: Turn) -> Vec<Addressed> {
    for addressed in &mut notes {
        addressed.note.kept_from = addressed.told_turn.filter(|told| *told < turn);
    }
    notes
}

impl DueNotes {
    /// For all the forces that are played.
    pub async fn load(db: &mut Db, game: &str, turn: Turn) -> Result<Self> {
        let unreported_from = notes::unreported_from(db, game, turn).await?;
        let first = unreported_from.values().copied().fold(turn, Turn::min);
        Ok(Self {
            turn,
            notes: dated(notes::told_between(db, game, first, turn).await?, turn),
            unreported_from,
        })
    }

    /// Not yet sifted by their readers.
    pub fn to(&self, force: &ForceId) -> &[Addressed] {
        let first = self.unreported_from.get(force).map_or(self.turn, |from| self.turn.min(*from));
        &self.notes[self.notes.partition_point(|note| note.told_turn < Some(first))..]
    }
}
