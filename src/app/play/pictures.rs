//! The pictures in notes: who may see one, and at what size.

use adjutant_rules::model::clock::State;

use super::Play;
use crate::{
    app::base::{Caller, Error, Field, Result, compute},
    report::{Reader, map::Scan},
    store::{Db, notes},
};

#[derive(Clone, Copy, PartialEq)]
pub enum PictureSize {
    Whole,
    ForAPage,
}

/// A picture of no more than this is shown as it came, and so keeps its crispness or its motion.
const SMALL_ALREADY: usize = 300_000;
const PIXELS_ON_A_PAGE: u32 = 1200;

/// A picture is shown to the moderator, and to those to whom its note has been told. The end opens it to all.
async fn require_reader(db: &mut Db, caller: &Caller, game: &str, id: &str) -> Result<()> {
    let visit = caller.visit(db, game).await?;
    let note = notes::with_picture(db, game, id).await?.ok_or(Error::NotFound)?;
    let field = Field::load(db, game, visit.game.shown_turn).await?;
    let reaches_him = |reader: &Reader| match reader {
        Reader::Observers => visit.is_observer(),
        _ => field.world.forces.iter().any(|force| reader.includes(force) && visit.viewer(&force.id).is_ok()),
    };
    caller.require(
        visit.is_moderator()
            || visit.game.state == State::Ended
            || note.told_turn.is_some() && note.readers.iter().any(reaches_him),
    )
}

impl Play {
    pub async fn require_picture(&self, caller: &Caller, game: &str, id: &str) -> Result<()> {
        require_reader(&mut *self.shared.store.read().await?, caller, game, id).await
    }

    /// With its media type. One that cannot be made smaller comes whole.
    pub async fn picture(
        &self,
        caller: &Caller,
        game: &str,
        id: &str,
        size: PictureSize,
    ) -> Result<(String, Vec<u8>)> {
        let (mut tx, key) = (self.shared.store.read().await?, id.to_owned());
        require_reader(&mut tx, caller, game, id).await?;
        if let Some(small) = self.small_pictures.get(&key).filter(|_| size == PictureSize::ForAPage) {
            return Ok((small.media_type.to_owned(), small.bytes.clone()));
        }
        let whole = notes::picture(&mut tx, game, id).await?.ok_or(Error::NotFound)?;
        drop(tx);
        if size == PictureSize::Whole || whole.bytes.len() <= SMALL_ALREADY {
            return Ok((whole.media_type, whole.bytes));
        }
        let cache = self.small_pictures.clone();
        compute(move || match Scan::within(&whole.bytes, PIXELS_ON_A_PAGE) {
            Ok(small) if small.bytes.len() < whole.bytes.len() => {
                let file = (small.media_type.to_owned(), small.bytes.clone());
                cache.put(key, small.into(), file.1.len());
                file
            }
            _ => (whole.media_type, whole.bytes),
        })
        .await
    }
}
