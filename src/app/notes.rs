//! Situation notes with pictures, for one player, several or a side.

use std::collections::BTreeMap;

use adjutant_rules::model::{
    clock::{State, Turn},
    ids::ForceId,
    text,
};
use image::ImageFormat;

use super::{App, Caller, Error, Field, Result};
use crate::{
    report::Reader,
    store::{
        Db, games,
        notes::{self, Addressed},
        seats::{self, Tenure},
    },
};

const MOST_PICTURES: usize = 8;

/// Told by the first bytes and never by the name, so that nothing active can pass for a picture.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    let format =
        image::guess_format(bytes).ok().filter(|format| [Png, Jpeg, Gif, WebP, Bmp].contains(format))?;
    // Plenty of text starts with a bitmap's two letters, but none has its four reserved zeros.
    (format != Bmp || bytes.get(6..10) == Some(&[0; 4])).then(|| format.to_mime_type())
}

fn checked(typed: &str) -> Result<String> {
    let text = text::tidy(typed);
    if text::is_too_long(&text) {
        return Err(Error::TooLarge("A note holds at most 20,000 characters.".to_owned()));
    }
    Ok(text)
}

/// The notes for a turn's desks. A seat that has missed reports, having nobody in it, gets their notes as well.
pub(super) struct Due {
    turn: Turn,
    notes: Vec<Addressed>,
    unreported_from: BTreeMap<ForceId, Turn>,
}

impl Due {
    /// For one force, or for all that are played.
    pub async fn load(db: &mut Db, game: &str, turn: Turn, only: Option<&ForceId>) -> Result<Self> {
        let unreported_from = notes::unreported_from(db, game, turn, only).await?;
        let first = unreported_from.values().copied().fold(turn, Turn::min);
        let mut notes = notes::told_between(db, game, first, turn).await?;
        for addressed in &mut notes {
            addressed.note.kept_from = addressed.told_turn.filter(|told| *told < turn);
        }
        Ok(Self { turn, notes, unreported_from })
    }

    /// Not yet sifted by their readers.
    pub fn to(&self, force: &ForceId) -> &[Addressed] {
        let first = self.unreported_from.get(force).map_or(self.turn, |from| self.turn.min(*from));
        &self.notes[self.notes.partition_point(|note| note.told_turn < Some(first))..]
    }
}

impl App {
    /// The note goes out with its readers' next reports. Returns the names of those for whom it must wait.
    pub async fn add_note(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        readers: &[Reader],
        text: &str,
        pictures: &[&[u8]],
    ) -> Result<Vec<String>> {
        let mut tx = self.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        game.require_current(turn)?;
        let (text, field) = (checked(text)?, Field::load(&mut tx, &game.id, turn).await?);
        let exists = |reader: &Reader| {
            *reader == Reader::Observers || field.world.forces.iter().any(|force| reader.includes(force))
        };
        if readers.is_empty() || !readers.iter().all(exists) {
            return Err(Error::invalid("Tick who is to read the note: players, or a side that has forces."));
        }
        if text.is_empty() && pictures.is_empty() {
            return Err(Error::invalid("A note needs words or a picture."));
        }
        if pictures.len() > MOST_PICTURES {
            return Err(Error::TooLarge(format!("A note holds at most {MOST_PICTURES} pictures.")));
        }
        let note =
            notes::add(&mut tx, &game.id, if game.state == State::Setup { 0 } else { turn }, readers, &text)
                .await?;
        for (number, bytes) in (1..).zip(pictures) {
            let unknown = || {
                Error::invalid(format!(
                    "File {number} is not a PNG, JPEG, GIF, WebP or BMP picture. Choose the pictures again."
                ))
            };
            notes::add_picture(&mut tx, &note, media_type(bytes).ok_or_else(unknown)?, bytes).await?;
        }
        games::revise(&mut tx, &game.id).await?;
        let played = seats::played(&mut tx, &game.id).await?;
        let away = seats::of_game(&mut tx, &game.id, Tenure::Away).await?;
        tx.commit().await?;
        let unplayed = away.iter().filter(|seat| !played.contains(&seat.force));
        let forces = unplayed.filter_map(|seat| field.world.forces.get(&seat.force));
        Ok(forces
            .filter(|force| readers.iter().any(|reader| reader.includes(force)))
            .map(|force| force.name.clone())
            .collect())
    }

    /// Rewords a note that has not gone out; with no text, removes it.
    pub async fn change_note(&self, caller: &Caller, game: &str, id: &str, text: Option<&str>) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        if !notes::change(&mut tx, &game.id, id, text.map(checked).transpose()?.as_deref()).await? {
            return Err(Error::conflict("That note has gone out, or has been removed."));
        }
        games::revise(&mut tx, &game.id).await?;
        Ok(tx.commit().await?)
    }

    /// The notes that wait for a report.
    pub async fn waiting_notes(&self, caller: &Caller, game: &str) -> Result<Vec<Addressed>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(notes::told_in(&mut tx, game, None).await?)
    }
}
