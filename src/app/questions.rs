//! A player's questions to the moderator: outside the game, and free.

use super::{App, Caller, Error, Question, Result, access::Visit, desk};
use crate::{
    game::{dispatch::writing::checked_text, ids::ForceId},
    report::mails,
    store::{Db, questions},
};

/// Each question mails the moderator, so there must be an end to them.
const MOST_UNANSWERED: usize = 10;

impl App {
    pub async fn ask(&self, caller: &Caller, game: &str, force: &ForceId, text: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        self.store_question(&mut tx, &visit, force, text).await?;
        self.commit(tx).await
    }

    pub(super) async fn store_question(
        &self,
        db: &mut Db,
        visit: &Visit,
        force: &ForceId,
        text: &str,
    ) -> Result<()> {
        let game = &visit.game.id;
        visit.require_force(force)?;
        if let Some(host) = &visit.game.host {
            return Err(Error::Conflict(format!(
                "This game is sealed, so it has no moderator to ask. For seats and deadlines, write to its host, {host}, who may be your opponent."
            )));
        }
        let (text, desk) = (checked_text(text)?, desk::load(db, &visit.game, force).await?);
        let earlier = questions::of_force(db, game, force).await?;
        if earlier.iter().any(|question| question.answer.is_none() && question.text == text) {
            return Ok(());
        }
        if earlier.iter().filter(|question| question.answer.is_none()).count() >= MOST_UNANSWERED {
            return Err(Error::invalid(format!(
                "You have {MOST_UNANSWERED} questions waiting. Ask again when one is answered."
            )));
        }
        questions::add(db, game, force, visit.game.shown_turn, &text).await?;
        self.tell_moderators(db, &visit.game, &format!("a question from {}", desk.view.own.name), &[text])
            .await?;
        Ok(())
    }

    /// Says whether there is a player in the seat to mail it to.
    pub async fn answer(&self, caller: &Caller, game: &str, id: &str, text: &str) -> Result<bool> {
        let mut tx = self.store.write().await?;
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
