//! Running the turns that the schedule makes due.

use adjutant_rules::model::clock::State;
use chrono::TimeDelta;

use super::{Turns, save_closed};
use crate::{
    app::base::{Result, access::Moderated, post::notices::Notice},
    report::mails::Undone,
    schedule,
    store::{Db, games, requests},
};

/// A deadline missed by more than this was missed because the server was not running.
const OUTAGE: TimeDelta = TimeDelta::minutes(15);

impl Turns {
    pub async fn due_games(&self) -> Result<Vec<String>> {
        Ok(games::all_due(&mut *self.shared.store.glance().await?, self.shared.now()).await?)
    }

    /// Tells the moderator, once for each deadline, that a due turn stays open because of the mailbox.
    pub async fn tell_of_waiting(&self, id: &str) -> Result<()> {
        let mut tx = self.shared.write_in(id).await?;
        let Some(game) =
            games::due(&mut tx, id, self.shared.now()).await?.filter(|game| game.state == State::Open)
        else {
            return Ok(());
        };
        let key = format!("waiting/{id}/{}/{:?}", game.turn, game.deadline);
        if requests::earlier(&mut tx, &key).await?.is_none() {
            requests::record(&mut tx, &key, "", "").await?;
            let (turn, or_else) = if game.is_sealed() {
                (game.shown_turn, "")
            } else {
                (game.turn, "; or close the turn yourself")
            };
            let words = [format!(
                "Turn {turn} is due, but the server cannot read the mailbox, which may hold orders. It will close the turn as soon as it can. \
                 Tell the administrator, who can run `adjutant doctor`{or_else}."
            )];
            let subject = format!("turn {turn} waits for the mailbox");
            let notice = Notice::new(&subject, &words);
            self.shared.post.tell_moderators(&mut tx, &game, notice.undone(Undone::ByAnyRewind)).await?;
            self.shared.post.tell_host(&mut tx, &game, notice).await?;
        }
        self.shared.commit(tx).await
    }

    /// Runs one turn at most. The next deadline is reckoned from now, so an outage leaves no backlog.
    pub async fn run_due_game(&self, id: &str) -> Result<()> {
        let mut tx = self.shared.write_in(id).await?;
        let Some(game) = games::due(&mut tx, id, self.shared.now()).await? else { return Ok(()) };
        let mut game = Moderated::by_schedule(game);
        if game.close_on_schedule() {
            save_closed(&mut tx, &game).await?;
            self.tell_of_closing(&mut tx, &game).await?;
        }
        self.shared.commit(tx).await?;

        let mut change = self.shared.change(id).await;
        let mut snapshot = change.read().await?;
        let Some(game) =
            games::due(&mut snapshot, id, self.shared.now()).await?.filter(|game| game.publish_due)
        else {
            return Ok(());
        };
        // If the moderator has changed the draft meanwhile, the game is still due at the next step.
        self.play_and_store(&change, snapshot, &Moderated::by_schedule(game)).await.map(drop)
    }

    async fn tell_of_closing(&self, db: &mut Db, game: &Moderated) -> Result<()> {
        let (turn, zone) = (game.turn, game.schedule.zone);
        let outage = game.deadline.filter(|&deadline| self.shared.now() - deadline > OUTAGE).map(|deadline| {
            format!(
                "The server was not running at the deadline, {}, or could not read its mailbox. Turn {turn} was closed late, and no further turn is run to catch up. \
                 If players could not reach the server to write, rewind the turn.",
                schedule::in_words(deadline, zone)
            )
        });
        let (subject, words) = if game.publish_due {
            let Some(outage) = outage else { return Ok(()) };
            (format!("turn {turn} ran late"), vec![outage])
        } else {
            let work = if games::battle(db, &game.id).await?.is_built_in() {
                "Look over what the troops have done"
            } else {
                "Move the troops, enter what has changed"
            };
            let waiting = format!("Turn {turn} is closed and rolled. {work}, and publish it.");
            (format!("turn {turn} is waiting for you"), std::iter::once(waiting).chain(outage).collect())
        };
        let notice = Notice::new(&subject, &words).undone(Undone::ByAnyRewind);
        self.shared.post.tell_moderators(db, game, notice).await
    }
}
