//! What stands at the head of every page and mail of a game.

use adjutant_rules::model::{
    clock::{Moment, State},
    dice::Dice,
};

use super::Result;
use crate::{
    report::Heading,
    secret,
    store::{Db, games::Game, worlds},
};

impl Game {
    pub(in crate::app) fn heading(&self, state: State, now: Moment) -> Heading {
        let paused = self.paused_at.is_some();
        let deadline = self.deadline.filter(|_| state == State::Open && !paused);
        Heading {
            id: self.id.clone(),
            name: self.name.clone(),
            state,
            now,
            deadline,
            has_moved_deadline: self.has_moved_deadline(),
            closes_early: self.schedule.close_early,
            is_mid_batch: state == State::Open && self.turn != self.shown_turn,
            paused,
            held: self.held,
            host: self.host.clone(),
            zone: self.schedule.zone,
            secret_hash: secret::hash(&self.secret),
            calendar: format!("/calendar/{}/{}/deadlines.ics", self.id, self.calendar_key()),
        }
    }

    /// A calendar program cannot sign in, so the feed's address is its key.
    pub(in crate::app) fn calendar_key(&self) -> String {
        Dice::new(&self.secret).id("calendar").to_string()
    }
}

pub async fn shown_heading(db: &mut Db, game: &Game) -> Result<Heading> {
    Ok(game.heading(game.shown_state(), worlds::moment(db, &game.id, game.shown_turn).await?))
}
