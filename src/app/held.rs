//! A game that was restored or imported waits, since its players may know a later turn than it does.

use adjutant_rules::model::clock::State;
use chrono::DateTime;

use super::{App, Pace, Result};
use crate::store::{
    Db,
    games::{self, Game},
    host_deeds, outbox,
};

impl App {
    /// Lets the schedule run and the mail leave, and tells the players where the game stands, if it is running. Says if it did.
    pub(super) async fn let_go_on(&self, db: &mut Db, mut game: Game) -> Result<bool> {
        // As after a long pause, so that all have their full time to write again what was lost.
        (game.held, game.paused_at) = (false, Some(DateTime::UNIX_EPOCH));
        self.apply_pace(&mut game, Pace::Resume)?;
        if game.state == State::Ended {
            game.paused_at = None;
        }
        games::save(db, &game).await?;
        outbox::start_afresh(db, &game.id, self.now()).await?;
        let is_running = matches!(game.state, State::Open | State::Closed);
        if is_running {
            self.tell_of_going_on(db, &game).await?;
        }
        Ok(is_running)
    }

    async fn tell_of_going_on(&self, db: &mut Db, game: &Game) -> Result<()> {
        let turn = game.shown_turn;
        let news = format!("The game has been brought back from a saved copy, and goes on from turn {turn}.");
        if game.is_sealed() {
            host_deeds::add(db, &game.id, turn, &news).await?;
        }
        let advice = "Whatever was done after the copy was made is not in it. Look at your desk, and write again \
                      anything that is missing. Earlier links and mails may no longer work, so use this one.";
        self.tell_players(db, game, &format!("the game goes on from turn {turn}"), &[news, advice.to_owned()])
            .await
    }
}
