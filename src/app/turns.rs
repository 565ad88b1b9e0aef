//! Closing and publishing a turn.

use std::time::Duration;

use super::{
    App, Caller, Error, Result,
    access::Moderated,
    compute, desk,
    draft::{self, Materials},
    recall::{self, Recalled},
};
use crate::{
    game::{
        clock::{State, Turn},
        dice::record::Sealer,
        turn::Outcome,
        world::World,
    },
    report::{mails, prospect},
    store::{
        Db, Time, deliveries, dispatches, events,
        games::{self, Game},
        notes, seals, worlds,
    },
};

const WAIT_FOR_MAIL: Duration = Duration::from_secs(10);
const CHANGED: &str = "The draft has changed since you read it. Look it over again, and then publish.";

impl Game {
    pub(super) fn advance(&mut self, next: &World, now: Time) {
        (self.turn, self.shown_turn) = (next.now.turn, next.shown_turn());
        self.open_turn(now);
        if next.operations.score.verdict.is_some() {
            self.state = State::Ended;
            self.set_deadline(None, now);
        }
    }

    pub(super) fn open_turn(&mut self, now: Time) {
        (self.state, self.publish_due) = (State::Open, false);
        let deadline = if self.turn != self.shown_turn {
            // Nobody may write in the middle of a batch, so a schedule has nothing to wait for.
            self.schedule.is_set().then_some(now)
        } else if self.paused_at.is_some() {
            None
        } else {
            self.schedule.next_deadline(now)
        };
        self.set_deadline(deadline, now);
    }
}

pub(super) async fn close(db: &mut Db, game: &mut Moderated) -> Result<()> {
    game.state = State::Closed;
    games::save(db, game).await?;
    Ok(games::revise(db, &game.id).await?)
}

impl App {
    /// Returns the version of the draft, unless the turn is published. A repeat changes nothing.
    pub async fn close_turn(&self, caller: &Caller, game: &str, turn: Turn) -> Result<Option<i64>> {
        if caller.moderate(&mut *self.store.read().await?, game).await?.state == State::Open {
            // He may close a turn although the mailbox is down; what comes late goes to his tray.
            let _ = tokio::time::timeout(WAIT_FOR_MAIL, self.empty_mailbox()).await;
        }
        let mut tx = self.store.write().await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if (1..game.turn).contains(&turn) {
            return Ok(None);
        }
        game.require_current(turn)?;
        match game.state {
            State::Setup => return Err(Error::conflict("The game has not started.")),
            State::Open => close(&mut tx, &mut game).await?,
            State::Closed | State::Ended => {}
        }
        let version = games::get(&mut tx, &game.id).await?.map(|game| game.revision);
        tx.commit().await?;
        Ok(version)
    }

    /// With the version of the draft that the moderator saw, publishes only that. A repeat changes nothing.
    pub async fn publish_turn(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        seen: Option<i64>,
    ) -> Result<()> {
        for _ in 0..5 {
            let mut tx = self.store.read().await?;
            let game = caller.moderate(&mut tx, game).await?;
            if (1..game.turn).contains(&turn) {
                return Ok(());
            }
            game.require_current(turn)?;
            if game.state != State::Closed {
                return Err(Error::Conflict(format!("Turn {turn} is not closed. Close it first.")));
            }
            if seen.is_some_and(|version| version != game.revision) {
                break;
            }
            let materials = Materials::load(&mut tx, &game).await?;
            drop(tx);
            if self.publish(&game, materials).await? {
                return Ok(());
            }
        }
        Err(Error::conflict(CHANGED))
    }

    /// Plays the turn outside the write lock, and keeps it unless its inputs have changed meanwhile.
    pub(super) async fn publish(&self, read: &Moderated, materials: Materials) -> Result<bool> {
        let start = materials.start.clone();
        let draft = materials.play_to_publish().await?;
        let (outcome, next, latest, turn) =
            (draft.outcome.clone(), draft.outcome.next.clone(), start.stored.clone(), read.turn);
        let (world, (log, letters, (seal, index))) = tokio::try_join!(
            compute(move || worlds::Packed::new(&next, Some(&latest))),
            compute(move || {
                let Outcome { log, deliveries, .. } = &*outcome;
                (events::Packed::new(log), deliveries::Packed::new(turn, deliveries), Sealer::of(log))
            })
        )?;
        let (world, log, letters, outcome) = (world?, log?, letters?, &draft.outcome);

        let mut tx = self.store.write().await?;
        let mut game = games::get(&mut tx, &read.id).await?.ok_or(Error::NotFound)?;
        if (game.state, game.turn, game.revision) != (State::Closed, turn, draft.version) {
            return Ok(false);
        }
        dispatches::add_made(&mut tx, &game.id, &outcome.made, self.now()).await?;
        log.save(&mut tx, &game.id).await?;
        seals::add(&mut tx, &game.id, turn, &seal, &index).await?;
        game.advance(&outcome.next, self.now());
        games::save(&mut tx, &game).await?;
        letters.save(&mut tx, &game.id, (game.turn == game.shown_turn).then_some(game.turn)).await?;
        world.save(&mut tx, &game.id).await?;
        Recalled::of(start.field.battle, &start.stamps.battle, outcome.next.clone(), &world).keep(&game.id);
        self.tell_of_turn(&mut tx, &game, outcome).await?;
        self.commit(tx).await?;
        recall::forget(&game.id, turn);
        draft::forget(&game.id);
        Ok(true)
    }

    async fn tell_of_turn(&self, db: &mut Db, game: &Game, outcome: &Outcome) -> Result<()> {
        if game.turn == game.shown_turn {
            deliveries::tell(db, &game.id, game.turn).await?;
            notes::tell(db, &game.id, game.turn).await?;
            self.announce_turn(db, game).await?;
            let desks = desk::load_all(db, game).await?;
            self.issue_reports(db, &desks, mails::report).await?;
        }
        if let Some(verdict) = &outcome.next.operations.score.verdict {
            let sides = games::battle(db, &game.id).await?.sides;
            self.tell_moderators_of_turn(db, game, "the battle is over", &prospect::verdict(verdict, &sides))
                .await?;
            self.close_the_record(db, game, "the whole story", &prospect::outcome(verdict, &sides)).await?;
        }
        Ok(())
    }
}
