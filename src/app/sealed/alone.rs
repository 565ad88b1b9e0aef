//! One player against the automatic generals.

use std::time::Duration;

use adjutant_rules::model::{clock::State, ids::ForceId};
use serde_json::json;

use crate::{
    app::{App, Caller, Error, RequestKey, Result, desk, with_mail_limit},
    report::mails,
    scenario::{Battlefield, Scenario},
    schedule::Schedule,
    store::{
        games, sealed,
        seats::{self, Tenure},
    },
};

/// After this the scheduler plays the turn, as soon as it has read the mailbox.
const WAIT_FOR_MAIL: Duration = Duration::from_secs(10);

/// What came of a player's saying that he is done.
pub enum PlayedOn {
    No,
    Yes,
    /// The mailbox may hold an order of his, and cannot be read.
    WaitsForMail,
}

impl App {
    /// Starts a sealed game with the caller in one seat, and with no deadlines.
    pub async fn try_alone(
        &self,
        caller: &Caller,
        mut battle: Scenario,
        seat: &ForceId,
        wants_mail: bool,
        request: Option<&RequestKey>,
    ) -> Result<String> {
        let email = &caller.require_creator()?.email;
        if !battle.forces.iter().any(|force| force.seat && force.id == *seat) {
            return Err(Error::invalid("Choose one of the battle's seats."));
        }
        for force in &mut battle.forces {
            force.player = (force.id == *seat).then(|| email.clone());
        }
        if let Some(field) = battle.rules.entry("field").or_insert(json!({})).as_object_mut() {
            field.insert("automatic_generals".to_owned(), json!(true));
        }
        let alone = Scenario {
            sealed: true,
            setup: false,
            battlefield: Battlefield::BuiltIn,
            schedule: Schedule::default(),
            ..battle
        };
        self.make_game(caller, alone, wants_mail, request).await
    }

    /// Says whether that was a change. His present report is mailed at once, so that he has one to answer.
    pub async fn set_mailing(&self, caller: &Caller, id: &str, wants_mail: bool) -> Result<bool> {
        let mut tx = self.write_in(id).await?;
        let game = super::hosted(&mut tx, caller, id).await?;
        let was_quiet = sealed::is_quiet(&mut tx, id).await?;
        let was_quiet = was_quiet
            .ok_or_else(|| Error::conflict("A game that others have played in always sends its mail."))?;
        if was_quiet != wants_mail {
            return Ok(false);
        }
        sealed::set_quiet(&mut tx, id, !wants_mail).await?;
        if was_quiet && game.state != State::Setup {
            let desks = desk::load_all(&mut tx, &game).await?;
            self.issue_reports(&mut tx, &desks, mails::report).await?;
        }
        self.commit(tx).await.map(|()| true)
    }

    /// A sealed game's only player need not wait for the scheduler.
    pub async fn play_on_alone(&self, caller: &Caller, id: &str) -> Result<PlayedOn> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, id).await?;
        if !visit.game.is_sealed()
            || seats::of_game(&mut tx, id, Tenure::Holding).await?.len() != visit.seats.len()
        {
            return Ok(PlayedOn::No);
        }
        let may_have_replied =
            games::due(&mut tx, id, self.now()).await?.is_some() && sealed::has_mailed(&mut tx, id).await?;
        drop(tx);
        if may_have_replied && !self.has_read_the_mailbox().await {
            return Ok(PlayedOn::WaitsForMail);
        }
        // A batch of opening turns is played to its end.
        loop {
            let due = games::due(&mut *self.store.read().await?, id, self.now()).await?;
            if due.is_none() {
                let game = games::get(&mut *self.store.read().await?, id).await?.ok_or(Error::NotFound)?;
                return Ok(if game.shown_turn == visit.game.shown_turn {
                    PlayedOn::No
                } else {
                    PlayedOn::Yes
                });
            }
            self.run_due_game(id).await?;
        }
    }

    /// The answers to other people's mail do not count against the caller's limit.
    async fn has_read_the_mailbox(&self) -> bool {
        let reading = with_mail_limit(|| true, self.empty_mailbox());
        matches!(tokio::time::timeout(WAIT_FOR_MAIL, reading).await, Ok(Ok(())))
    }
}
