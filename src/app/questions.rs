//! A player's questions to the moderator: outside the game, and free.

use adjutant_rules::{model::ids::ForceId, state::dispatch::writing::checked_text};

use super::{App, Caller, Error, Field, Question, Result, access::Visit, blotter::Blotter, desk};
use crate::{
    report::mails,
    store::{Db, games::Game, questions},
};

/// Each question mails the moderator, so there must be an end to them.
const MOST_UNANSWERED: usize = 10;

impl Visit {
    /// Gives the text to be stored, unless he has asked the same already. `unstored` has others of his.
    pub(super) async fn check_question(
        &self,
        db: &mut Db,
        force: &ForceId,
        text: &str,
        unstored: Vec<String>,
    ) -> Result<Option<String>> {
        self.require_force(force)?;
        if let Some(host) = &self.game.host {
            return Err(Error::Conflict(format!(
                "This game is sealed, so it has no moderator to ask. For seats and deadlines, write to its host, {host}, who may be your opponent."
            )));
        }
        let (text, earlier) = (checked_text(text)?, questions::of_force(db, &self.game.id, force).await?);
        Field::load(db, &self.game.id, self.game.shown_turn).await?.force(force)?;
        let stored = earlier.into_iter().filter(|question| question.answer.is_none());
        let unanswered: Vec<String> = stored.map(|question| question.text).chain(unstored).collect();
        if unanswered.contains(&text) {
            return Ok(None);
        }
        if unanswered.len() >= MOST_UNANSWERED {
            return Err(Error::invalid(format!(
                "You have {MOST_UNANSWERED} questions waiting. Ask again when one is answered."
            )));
        }
        Ok(Some(text))
    }
}

impl App {
    pub async fn ask(&self, caller: &Caller, game: &str, force: &ForceId, text: &str) -> Result<()> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        let mut blotter = Blotter::new(&visit, &field, false);
        blotter.ask(&mut tx, force, text).await?;
        blotter.store(self, &mut tx).await?;
        self.commit(tx).await
    }

    pub(super) async fn store_question(
        &self,
        db: &mut Db,
        game: &Game,
        force: &ForceId,
        text: &str,
    ) -> Result<()> {
        questions::add(db, &game.id, force, game.shown_turn, text).await?;
        let asker = Field::load(db, &game.id, game.shown_turn).await?.world.forces.name(force);
        self.tell_moderators(db, game, &format!("a question from {asker}"), &[text.to_owned()]).await?;
        Ok(())
    }

    /// Says whether there is a player in the seat to mail it to.
    pub async fn answer(&self, caller: &Caller, game: &str, id: &str, text: &str) -> Result<bool> {
        let mut tx = self.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        let text = checked_text(text)?;
        let question = questions::answer(&mut tx, &game.id, id, &text)
            .await?
            .ok_or_else(|| Error::conflict("That question has been answered."))?;
        let desk = desk::load(&mut tx, &game, &question.force).await?;
        let words = [format!("You asked: {}", question.text), format!("The moderator answers: {text}")];
        self.mail_holder(&mut tx, &desk, mails::notice(&desk, "the moderator's answer", &words)).await?;
        self.commit(tx).await.map(|()| desk.holder.is_some())
    }

    pub async fn unanswered_questions(&self, caller: &Caller, game: &str) -> Result<Vec<Question>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(questions::unanswered(&mut tx, game).await?)
    }
}
