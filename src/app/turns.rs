//! Closing and publishing a turn.

use std::time::Duration;

use adjutant_rules::{
    model::clock::{State, Turn},
    state::world::World,
    turn::Outcome,
};

use super::{
    App, Caller, Error, Field, Result,
    access::Moderated,
    compute,
    draft::{self, Materials},
    heavy::Change,
    preview::next_desks,
    recall::{self, Recalled},
};
use crate::{
    format::record::Sealer,
    report::{mails, wording::stakes},
    store::{
        Db, Snapshot, Time, deliveries, dispatches, events, games, games::Game, notes, rulings, seals, seats,
        seats::Tenure, worlds,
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
        let mut tx = self.write_in(game).await?;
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
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            if (1..game.turn).contains(&turn) {
                return Ok(());
            }
            game.require_current(turn)?;
            if game.state != State::Closed {
                return Err(Error::Conflict(format!("Turn {turn} is not closed. Close it first.")));
            }
            if seen.is_some_and(|version| version != game.revision) {
                return Err(Error::conflict(CHANGED));
            }
            if self.publish(&change, snapshot, &game).await? {
                return Ok(());
            }
        }
    }

    /// Plays the turn and writes its reports, and keeps them unless the game has changed meanwhile.
    pub(super) async fn publish(
        &self,
        change: &Change<'_>,
        mut snapshot: Snapshot,
        read: &Moderated,
    ) -> Result<bool> {
        let materials = Materials::load(&mut snapshot, read).await?;
        let Recalled { field: Field { battle, .. }, stored: latest, .. } = materials.start.clone();
        let (outcome, id, turn) = (materials.play_to_publish().await?.outcome, &read.id, read.turn);
        let (next, played) = (outcome.next.clone(), outcome.clone());
        // These run beside the writing of the reports.
        let packing = compute(move || {
            let Outcome { log, deliveries, .. } = &*played;
            let (log, letters, seal) =
                (events::Packed::new(log)?, deliveries::Packed::new(turn, deliveries)?, Sealer::of(log));
            Result::Ok((worlds::Packed::new(&next, Some(&latest))?, log, letters, seal))
        });

        let mut game = Game::clone(read);
        game.advance(&outcome.next, self.now());
        let corrections = rulings::corrections(&mut snapshot, id, game.turn, None).await?;
        let next = Recalled::unstored(battle, outcome.next.clone()).corrected(corrections).await?;
        let is_told = game.turn == game.shown_turn;
        let seats =
            if is_told { seats::of_game(&mut snapshot, id, Tenure::Holding).await? } else { Vec::new() };
        let desks = next_desks(&mut snapshot, &game, &next.field, &outcome.deliveries, &seats).await?;
        let reports = self.write_reports(&mut snapshot, &desks, mails::report).await?;
        let (world, log, letters, (seal, index)) = packing.await??;

        let Some(mut tx) = change.write(snapshot).await? else { return Ok(false) };
        dispatches::add_made(&mut tx, id, &outcome.made, self.now()).await?;
        log.save(&mut tx, id).await?;
        seals::add(&mut tx, id, turn, &seal, &index).await?;
        games::save(&mut tx, &game).await?;
        letters.save(&mut tx, id, is_told.then_some(game.turn)).await?;
        world.save(&mut tx, id).await?;
        Recalled { size: world.size, ..next.clone() }.keep_as_stored(&mut tx, id).await?;
        if is_told {
            deliveries::tell(&mut tx, id, game.turn).await?;
            notes::tell(&mut tx, id, game.turn).await?;
            self.announce_turn(&mut tx, &game).await?;
            self.store_reports(&mut tx, &reports).await?;
        }
        self.tell_of_verdict(&mut tx, &game, &next.field).await?;
        self.commit(tx).await?;
        recall::forget(id, turn);
        draft::forget(id);
        Ok(true)
    }

    async fn tell_of_verdict(&self, db: &mut Db, game: &Game, field: &Field) -> Result<()> {
        if let Some(verdict) = &field.world.operations.score.verdict {
            let sides = &field.battle.sides;
            self.tell_moderators_of_turn(db, game, "the battle is over", &stakes::verdict(verdict, sides))
                .await?;
            self.close_the_record(db, game, "the whole story", &stakes::outcome(verdict, sides)).await?;
        }
        Ok(())
    }
}
