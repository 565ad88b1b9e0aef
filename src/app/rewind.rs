//! Reopening a closed or published turn.

use std::collections::BTreeSet;

use super::{App, Caller, Error, Field, Result};
use crate::{
    game::{
        clock::{State, Turn},
        text,
    },
    store::{
        Db, deliveries, dispatches, events,
        games::{self, Game},
        notes, outbox, reports, resolves, rulings,
        seats::{self, Tenure},
        worlds,
    },
};

pub struct Rewound {
    /// How many of the moderator's entries are offered back to him.
    pub shelved: usize,
    pub is_paused: bool,
}

impl App {
    /// The turn is open again with what was written for it, on the same field and, unless the game had
    /// ended, with the same dice. If it is open already, nothing happens.
    pub async fn rewind(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        reason: &str,
    ) -> Result<Option<Rewound>> {
        let mut tx = self.store.write().await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if game.state == State::Setup || !(1..=game.turn).contains(&turn) {
            return Err(Error::Conflict(format!("Turn {turn} has not been played.")));
        }
        if turn == game.turn && game.state == State::Open {
            return Ok(None);
        }
        let (id, now, shown_before) = (game.id.clone(), self.now(), (game.shown_turn, game.shown_state()));
        for (later, rider, stops) in dispatches::take_routes_after(&mut tx, &id, turn).await? {
            self.shelve_route(&mut tx, &id, later, &rider, stops).await?;
        }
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
        let abandoned = turn + 1..=game.turn;
        let shelved = rulings::shelve(&mut tx, &id, abandoned.clone(), now).await?
            + notes::shelve(&mut tx, &id, abandoned).await?;
        reports::withdraw_after(&mut tx, &id, turn, now).await?;
        outbox::withdraw_after(&mut tx, &id, turn).await?;
        seats::rewind(&mut tx, &id, world.shown_turn()).await?;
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
            self.tell_the_deskless(&mut tx, &game, &subject).await?;
        }
        self.commit(tx).await?;
        Ok(Some(Rewound { shelved, is_paused: game.paused_at.is_some() }))
    }

    /// Those who are away, or whose officer had not yet come, have read the withdrawn reports too.
    async fn tell_the_deskless(&self, db: &mut Db, game: &Game, subject: &str) -> Result<()> {
        let field = Field::load(db, &game.id, game.shown_turn).await?;
        let mut seated = seats::ever(db, &game.id).await?;
        seated.retain(|seat| seat.tenure != Tenure::Ended);
        let (with_desks, without): (Vec<_>, Vec<_>) = seated
            .iter()
            .partition(|seat| seat.tenure == Tenure::Holding && field.force(&seat.force).is_ok());
        let mut told: BTreeSet<&String> = with_desks.into_iter().map(|seat| &seat.email).collect();
        for seat in without.into_iter().filter(|seat| told.insert(&seat.email)) {
            let until = if seat.tenure == Tenure::Away {
                "you are back"
            } else {
                "your officer is in the game again"
            };
            let words = format!(
                "The moderator has gone back to turn {}. Any later report that you have read is withdrawn: \
                 please put it out of your mind. There is nothing for you to do until {until}.",
                game.shown_turn
            );
            self.tell_address(db, game, &seat.email, subject, &[words]).await?;
        }
        Ok(())
    }

    pub async fn rewinds(&self, caller: &Caller, game: &str) -> Result<Vec<games::Rewind>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(games::rewinds(&mut tx, game).await?)
    }
}
