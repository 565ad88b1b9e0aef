//! One player against the automatic generals.

use adjutant_rules::model::{clock::State, ids::ForceId};
use serde_json::json;

use super::{SealedGames, hosting::hosted};
use crate::{
    app::base::{Caller, Error, Result, desk, request_key::RequestKey},
    report::mails,
    scenario::{Battlefield, Scenario},
    schedule::Schedule,
    store::sealed,
};

impl SealedGames {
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
        self.games.make(caller, alone, wants_mail, request).await
    }

    /// Says whether that was a change. His present report is mailed at once, so that he has one to answer.
    pub async fn set_mailing(&self, caller: &Caller, id: &str, wants_mail: bool) -> Result<bool> {
        let mut tx = self.shared.write_in(id).await?;
        let game = hosted(&mut tx, caller, id).await?;
        let was_quiet = sealed::is_quiet(&mut tx, id).await?;
        let was_quiet = was_quiet
            .ok_or_else(|| Error::conflict("A game that others have played in always sends its mail."))?;
        if was_quiet != wants_mail {
            return Ok(false);
        }
        sealed::set_quiet(&mut tx, id, !wants_mail).await?;
        if was_quiet && game.state != State::Setup {
            let desks = desk::load_all(&mut tx, &game).await?;
            self.shared.post.issue_reports(&mut tx, &desks, mails::report).await?;
        }
        self.shared.commit(tx).await.map(|()| true)
    }
}
