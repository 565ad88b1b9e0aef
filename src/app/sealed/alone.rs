//! One player against the automatic generals.

use serde_json::json;

use crate::{
    app::{App, Caller, Error, RequestKey, Result},
    game::ids::ForceId,
    scenario::{Battlefield, Scenario},
    schedule::Schedule,
    store::{
        games,
        seats::{self, Tenure},
    },
};

impl App {
    /// Starts a sealed game with the caller in one seat, and with no deadlines.
    pub async fn try_alone(
        &self,
        caller: &Caller,
        mut battle: Scenario,
        seat: &ForceId,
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
        self.create_game(caller, alone, request).await
    }

    /// A sealed game's only player need not wait for the scheduler. Says whether he has a new report.
    pub async fn play_on_alone(&self, caller: &Caller, id: &str) -> Result<bool> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, id).await?;
        if !visit.game.is_sealed()
            || seats::of_game(&mut tx, id, Tenure::Holding).await?.len() != visit.seats.len()
        {
            return Ok(false);
        }
        drop(tx);
        // A batch of opening turns is played to its end.
        loop {
            let due = games::due(&mut *self.store.read().await?, id, self.now()).await?;
            if due.is_none() {
                let game = games::get(&mut *self.store.read().await?, id).await?.ok_or(Error::NotFound)?;
                return Ok(game.shown_turn != visit.game.shown_turn);
            }
            self.run_due_game(id).await?;
        }
    }
}
