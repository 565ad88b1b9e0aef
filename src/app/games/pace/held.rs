//! A game that was restored or imported waits, since its players may know a later turn than it does.

use super::Pacing;
use crate::{
    app::base::{Result, post::notices::Notice},
    store::{
        Db,
        games::{self, Game},
        host_deeds, outbox,
    },
};

impl Pacing {
    /// Lets the schedule run and the mail leave, and tells the players where the game stands, if it is running. Says if it did.
    pub(super) async fn let_go_on(&self, db: &mut Db, mut game: Game) -> Result<bool> {
        game.release(self.shared.now());
        games::save(db, &game).await?;
        outbox::start_afresh(db, &game.id, self.shared.now()).await?;
        if game.is_under_way() {
            self.tell_of_going_on(db, &game).await?;
        }
        Ok(game.is_under_way())
    }

    async fn tell_of_going_on(&self, db: &mut Db, game: &Game) -> Result<()> {
        let turn = game.shown_turn;
        let news = format!("The game has been brought back from a saved copy, and goes on from turn {turn}.");
        if game.is_sealed() {
            host_deeds::add(db, &game.id, turn, &news).await?;
        }
        let advice = "Whatever was done after the copy was made is not in it. Look at your desk, and write again \
                      anything that is missing. Earlier links and mails may no longer work, so use this one.";
        let (subject, words) = (format!("the game goes on from turn {turn}"), [news, advice.to_owned()]);
        self.shared.post.tell_players(db, game, Notice::new(&subject, &words)).await
    }
}
