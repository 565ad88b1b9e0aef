//! A moderator's ending of his game.

use super::Games;
use crate::{
    app::{
        base::{Caller, Result},
        story::closing::close_the_record,
    },
    store::games,
};

impl Games {
    pub async fn end(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.shared.write_in(game).await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if !game.end()? {
            return Ok(());
        }
        games::save(&mut tx, &game).await?;
        close_the_record(
            &self.shared,
            &mut tx,
            &game,
            "the game has ended",
            "The moderator has ended the game.",
        )
        .await?;
        self.shared.commit(tx).await
    }
}
