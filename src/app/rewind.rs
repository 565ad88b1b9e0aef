//! Reopening a closed or published turn.

use super::{App, Caller, Error, Field, Result, access::Moderated};
use crate::{
    game::{
        clock::{State, Turn},
        dispatch::{Dispatch, Origin},
        knowledge::View,
        text,
    },
    secret,
    store::{
        Db, deliveries,
        dispatches::{self, Status},
        events, games, notes, outbox, reports, resolves, seats, worlds,
    },
};

impl App {
    /// The turn is open again with what was written for it, on the same field and, unless the game had
    /// ended, with the same dice.
    pub async fn rewind(&self, caller: &Caller, game: &str, turn: Turn, reason: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if game.state == State::Setup || !(1..=game.turn).contains(&turn) {
            return Err(Error::Conflict(format!("Turn {turn} has not been played.")));
        }
        if turn == game.turn && game.state == State::Open {
            return Ok(());
        }
        let (id, now, shown_before) = (game.id.clone(), self.now(), (game.shown_turn, game.shown_state()));
        self.shelve_later_routes(&mut tx, &game, turn).await?;
        let world = worlds::get(&mut tx, &id, turn).await?;
        if world.operations.score.verdict.is_some() {
            return Err(Error::Conflict(format!(
                "The battle ended with turn {}. Rewind to that turn or an earlier one.",
                turn - 1
            )));
        }
        let map = games::battle(&mut tx, &id).await?.map;
        if let Some(force) = world.forces.iter().find(|force| !map.contains(force.hex)) {
            return Err(Error::Conflict(format!(
                "In turn {turn}, {} was in hex {}, which has since been cut off the map. Enlarge the map first.",
                force.name, force.hex
            )));
        }
        worlds::save(&mut tx, &id, &world).await?;
        dispatches::rewind(&mut tx, &id, turn).await?;
        resolves::rewind(&mut tx, &id, turn).await?;
        events::rewind(&mut tx, &id, turn).await?;
        deliveries::rewind(&mut tx, &id, turn).await?;
        notes::rewind(&mut tx, &id, turn).await?;
        reports::withdraw_after(&mut tx, &id, turn, now).await?;
        outbox::withdraw_after(&mut tx, &id, turn).await?;
        seats::clear_done(&mut tx, &id).await?;
        let new_secret = super::story::reopen(&mut tx, &mut game, turn).await?;
        games::log_rewind(&mut tx, &game, turn, reason, &game.by, now).await?;

        (game.turn, game.shown_turn) = (turn, world.shown_turn());
        (game.state, game.publish_due, game.deadline) = (State::Open, false, None);
        game.paused_at = game.schedule.is_set().then_some(now);
        games::save(&mut tx, &game).await?;

        // A rewind within a batch changes nothing that players have seen, so they are not told of it.
        if (game.shown_turn, game.shown_state()) != shown_before {
            let mut words = vec![match game.shown_state() {
                State::Open => format!(
                    "The moderator has reopened turn {turn}. What you wrote for it stands, and you may change it."
                ),
                _ => "The moderator is playing the last batch of turns again, on the same orders.".to_owned(),
            }];
            if game.shown_turn < shown_before.0 {
                words.push(format!(
                    "Every report after turn {} is withdrawn: please put it out of your mind. What you wrote for later turns is shelved on your desk.",
                    game.shown_turn
                ));
            }
            words.extend(new_secret);
            words.extend(Some(text::tidy(reason)).filter(|reason| !reason.is_empty()));
            let subject = format!("the game goes back to turn {}", game.shown_turn);
            self.tell_players(&mut tx, &game, &subject, &words).await?;
        }
        self.commit(tx).await
    }

    /// A later route is dropped, but what its rider meant to say is kept like any later dispatch.
    async fn shelve_later_routes(&self, db: &mut Db, game: &Moderated, turn: Turn) -> Result<()> {
        for (turn, rider, stops) in dispatches::take_routes_after(db, &game.id, turn).await? {
            let Field { battle, world } = Field::load(db, &game.id, turn).await?;
            let Some(rider) = world.forces.get(&rider) else { continue };
            let view = View::of(&world, rider, &battle.rules);
            for stop in stops {
                let Some((to, text)) =
                    stop.force.as_ref().and_then(|id| view.addressee(id).ok()).zip(stop.text)
                else {
                    continue;
                };
                let words = Dispatch::free(
                    secret::id().into(),
                    world.now,
                    &view.own,
                    to,
                    stop.kind.unwrap_or_default(),
                    text,
                    Origin::Route,
                );
                dispatches::save(db, &game.id, &words, self.now()).await?;
                dispatches::set_status(db, &game.id, &words.id, Status::Shelved).await?;
            }
        }
        Ok(())
    }

    pub async fn rewinds(&self, caller: &Caller, game: &str) -> Result<Vec<games::Rewind>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(games::rewinds(&mut tx, game).await?)
    }
}
